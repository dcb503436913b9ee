//! Flips, scaling and turning against plain geometry, which the fixed-point steps only approximate.

use rastrum_core::abi::*;
use rastrum_tests::random::{flags, real};
use rastrum_tests::*;

/// How near to a texel's edge, in texels, the rounding of the steps may decide either way.
const EDGE_DOUBT: f64 = 0.01;

#[test]
fn the_diagonal_flip_comes_first_in_all_eight() {
    on_each_backend(|rig| {
        let image = rig.image(&Bitmap::indices((3, 2), |x, y| b'a' + (3 * y + x) as u8));
        let pictures =
            ["abcdef", "cbafed", "defabc", "fedcba", "adbecf", "daebfc", "cfbead", "fcebda"];
        for (flags, expected) in (0..).zip(pictures) {
            let size = if flags & QUAD_FLIP_DIAGONAL == 0 { (3, 2) } else { (2, 3) };
            let target = rig.blank(Texels::Index, size);
            rig.draw(target, &[Quad { image, flags, ..Quad::default() }]);
            assert_eq!(rig.read(target.image).bytes, expected.as_bytes(), "flags {flags}");
        }
    });
}

#[test]
fn quarter_turns_are_flips() {
    let rig = &mut any_rig();
    let image = rig.image(&Bitmap::indices((5, 3), |x, y| (1 + 5 * y + x) as u8));
    let (x, y, diagonal) = (QUAD_FLIP_X, QUAD_FLIP_Y, QUAD_FLIP_DIAGONAL);
    for (angle, flags, left, top) in [
        (0.0, 0, 8, 8),
        (90.0, diagonal | x, 5, 8),
        (180.0, x | y, 3, 5),
        (-90.0, diagonal | y, 8, 3),
    ] {
        let target = rig.blank(Texels::Index, (16, 16));
        let turn = Transform { x: 8.0, y: 8.0, angle, ..Transform::default() };
        rig.call(|renderer| {
            renderer.draw_quads(target.canvas, &[renderer.transform(&turn, &sprite(image, 0, 0))?])
        });
        rig.expect(target, &[Quad { flags, ..sprite(image, left, top) }]);
        rig.check(target.image);
    }
}

#[test]
fn each_pixel_shows_the_texel_under_its_centre() {
    any_rig().for_seeds(0..300, |rig, rng| {
        let texels = Bitmap::indices((15, 11), |x, y| (1 + 15 * y + x) as u8);
        let (image, target) = (rig.image(&texels), rig.blank(Texels::Index, (64, 64)));
        let quad = Quad {
            image,
            flags: flags(rng, 2, &[QUAD_FLIP_X, QUAD_FLIP_Y, QUAD_FLIP_DIAGONAL]),
            ..Quad::default()
        };
        let [x, y, pivot_x, pivot_y] = [64.0, 64.0, 11.0, 11.0].map(|most| real(rng, 0.0, most));
        let [scale_x, scale_y] =
            [(); 2].map(|()| real(rng, 0.3, 4.0) * random::pick(rng, &[1.0, 1.0, -1.0]));
        let angle = if rng.bool() { 0.0 } else { real(rng, -720.0, 720.0) };
        let transform = Transform { x, y, pivot_x, pivot_y, scale_x, scale_y, angle };
        let placed = rig.call(|renderer| renderer.transform(&transform, &quad));
        rig.draw(target, &[placed]);
        let drawn = rig.read(target.image);

        let (sin, cos) = angle.to_radians().sin_cos();
        let has = |flag| quad.flags & flag != 0;
        let flipped = if has(QUAD_FLIP_DIAGONAL) { rect(0, 0, 11, 15) } else { texels.area() };
        let expected = Bitmap::indices((64, 64), |column, row| {
            let (dx, dy) = (f64::from(column) + 0.5 - x, f64::from(row) + 0.5 - y);
            let at = [
                pivot_x + (dx * cos + dy * sin) / scale_x,
                pivot_y + (dy * cos - dx * sin) / scale_y,
            ];
            let [i, j] = at.map(|position| position.floor() as i32);
            if at.iter().any(|position| (position - position.round()).abs() < EDGE_DOUBT) {
                return drawn.index(column, row);
            } else if !holds(flipped, i, j) {
                return 0;
            }
            let i = if has(QUAD_FLIP_X) { flipped.width - 1 - i } else { i };
            let j = if has(QUAD_FLIP_Y) { flipped.height - 1 - j } else { j };
            if has(QUAD_FLIP_DIAGONAL) { texels.index(j, i) } else { texels.index(i, j) }
        });
        rig.assert_same(&expected, &drawn);
    });
}

#[test]
fn huge_quads_and_extreme_zooms_keep_their_texels() {
    on_every_config(|rig| {
        rig.for_seeds(0..30, |rig, rng| {
            let image = rig.image(&random::bitmap(rng, Texels::Rgba, (61, 47)));
            let target = rig.blank(Texels::Rgba, (70, 40));
            let zoom = random::pick(rng, &[1.0 / 256.0, 0.01, 1.0, 37.5, 256.0]);
            rig.set_view(
                target,
                &View { x: real(rng, -9.0, 9.0), y: real(rng, -9.0, 9.0), zoom, ..View::default() },
            );
            for _ in 0..4 {
                let side = random::pick(rng, &[70_000, 3_000_000, MAX_COORDINATE]);
                let [u, v] = [(); 2].map(|()| rng.i64(-1 << 58..1 << 58));
                let [du_dx, dv_dx, du_dy, dv_dy] = [(); 4].map(|()| rng.i32(..) >> rng.u32(..31));
                let (flags, filter) = (rng.u32(..8), rng.u8(..=FILTER_SHARP));
                let corner = sprite(image, -rng.i32(0..side), -rng.i32(0..side));
                let huge = Quad { width: side, height: side, flags, filter, ..corner };
                let tiled = Quad { u, v, flags: flags | QUAD_REPEAT, ..huge };
                let stepped =
                    Quad { du_dx, dv_dx, du_dy, dv_dy, flags: tiled.flags | QUAD_STEPPED, ..tiled };
                let masked = Quad { mask: image, flags: flags | QUAD_REPEAT_MASK, ..huge };
                rig.draw(target, &[huge, tiled, stepped, masked]);
                rig.check(target.image);
            }
        });
    });
}
