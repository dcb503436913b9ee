//! Drawing a list, and the checks that hold for every scene.

use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_tests::{Bitmap, Config, Rig, Target, Texels, point, points, random, rect};

pub const BLACK: [u8; 4] = [0, 0, 0, 255];

/// For tests that no backend has a part in.
pub fn any_rig() -> Rig {
    Rig::new(Config::BACKENDS[0])
}

pub fn view_of(area: Rect) -> View {
    View { x: area.x.into(), y: area.y.into(), zoom: 1.0, viewport: Rect { x: 0, y: 0, ..area } }
}

pub fn fill(Rect { x, y, width, height }: Rect, color: Color) -> Quad {
    Quad { x, y, width, height, color, ..Quad::default() }
}

/// An opaque colour that stands for a number.
pub fn color_of(number: u64) -> Color {
    let [r, g, b, ..] = number.to_le_bytes();
    Color::new(r, g, b, 255)
}

/// The number that a pixel's colour stands for.
pub fn number_at(picture: &Bitmap, x: i32, y: i32) -> u64 {
    u64::from(u32::from_le_bytes(picture.get(x, y)) & 0xff_ffff)
}

fn black_target(rig: &mut Rig, view: &View) -> Target {
    let target = rig.blank(Texels::Rgba, (view.viewport.width, view.viewport.height));
    rig.call(|renderer| {
        renderer.clear(target.canvas, bytemuck::cast(BLACK), 0)?;
        renderer.set_view(target.canvas, view)
    });
    target
}

/// What `draw` puts on a black canvas with this view.
pub fn picture_by(rig: &mut Rig, view: &View, draw: impl FnOnce(&mut Rig, Canvas)) -> Bitmap {
    let target = black_target(rig, view);
    draw(rig, target.canvas);
    let picture = rig.read(target.image);
    rig.destroy_image(target.image);
    picture
}

pub fn picture(rig: &mut Rig, view: &View, quads: &[Quad]) -> Bitmap {
    picture_by(rig, view, |rig, canvas| rig.call(|renderer| renderer.draw_quads(canvas, quads)))
}

/// Fails unless each pick agrees with the picture, in which `color` gives each hit's colour.
pub fn check_picks(rig: &mut Rig, view: &View, quads: &[Quad], color: impl Fn(Hit) -> Color) {
    let (shown, target) = (picture(rig, view, quads), black_target(rig, view));
    let list = rig.call(|renderer| renderer.create_list());
    rig.call(|renderer| renderer.insert_quads(list, 0, quads));
    let mut hits = 0;
    for (x, y) in points(shown.area()).step_by(7) {
        let hit = rig.call(|renderer| renderer.pick(target.canvas, list, point(x, y)));
        let expected = if hit.index < 0 { BLACK } else { bytemuck::cast(color(hit)) };
        assert_eq!(shown.get(x, y), expected, "{}: {hit:?} at {x},{y}", rig.case);
        hits += usize::from(hit.index >= 0);
    }
    assert!(hits > 0, "nothing was picked");
}

/// Fails unless crops and zooms of an area, each with a list of its own, show what all of it does.
pub fn check_crops_and_zooms(
    rig: &mut Rig,
    rng: &mut Rng,
    area: Rect,
    mut list: impl FnMut(&mut Rig, View) -> Vec<Quad>,
) {
    let quads = list(rig, view_of(area));
    let whole = picture(rig, &view_of(area), &quads);
    for zoom in [1.0, 1.0, 1.0, 3.0, 0.5, 1.37] {
        let part = random::part(rng, area);
        let side = |pixels: i32| ((f64::from(pixels) * zoom) as i32).max(1);
        let view = View {
            zoom,
            viewport: rect(0, 0, side(part.width), side(part.height)),
            ..view_of(part)
        };
        let quads = list(rig, view);
        let actual = picture(rig, &view, &quads);
        let expected = Bitmap::colors(actual.size(), |x, y| {
            let world = view.to_world(point(x, y)).unwrap();
            match rastrum_tests::holds(area, world.x, world.y) {
                true => whole.get(world.x - area.x, world.y - area.y),
                false => actual.get(x, y),
            }
        });
        rig.assert_same(&expected, &actual);
    }
}
