//! The three styles of terrain.

use crate::playfield::{field, scenery};
use crate::stage::any_rig;
use rastrum_core::abi::*;
use rastrum_tests::{Bitmap, points, rect};

const LIGHT_GRASS: [u8; 4] = [119, 153, 0, 255];
const DARK_GRASS: [u8; 4] = [34, 102, 34, 255];
const ROCK: [[u8; 4]; 4] =
    [[102, 0, 0, 255], [136, 34, 17, 255], [170, 85, 17, 255], [204, 119, 0, 255]];

fn level(terrain: &[(TerrainStyle, Rect, u32)]) -> Bitmap {
    let mut rig = any_rig();
    let mut field = field(&mut rig, 0, 1000, 256);
    field.build(&mut rig.renderer, rect(0, 0, 1000, 256), Color::WHITE).unwrap();
    let terrain: Vec<_> =
        terrain.iter().map(|&(style, area, seed)| Terrain { area, style, seed }).collect();
    field.set_terrain(&mut rig.renderer, &terrain).unwrap();
    scenery(&mut rig, &field)
}

fn surface(level: &Bitmap, x: i32) -> i32 {
    (0..level.height).find(|&y| level.get(x, y)[3] != 0).unwrap()
}

#[test]
fn ice_is_bricks_with_glints_and_is_clipped_to_the_level() {
    let ice = level(&[(TERRAIN_ICE, rect(-32, 5, 96, 32), 0)]);
    let (edge, shade, glint, plain) =
        ([204, 255, 255, 255], [0, 32, 128, 255], [150, 224, 255, 255], [64, 160, 224, 255]);
    for (i, j, color) in [
        (32, 7, edge),
        (63, 0, edge),
        (32, 15, edge),
        (63, 7, shade),
        (40, 31, shade),
        (50, 2, glint),
        (49, 2, plain),
        (34, 2, plain),
    ] {
        assert_eq!(ice.get(i - 32, j + 5), color, "at {i},{j}");
    }
    assert_eq!(points(ice.area()).filter(|&(x, y)| ice.get(x, y)[3] != 0).count(), 64 * 32);
}

#[test]
fn grass_wanders_over_rock_with_straight_sides_and_bottom() {
    let ground = level(&[(TERRAIN_GRASS, rect(100, 100, 700, 120), 5)]);
    let surfaces: Vec<_> = (100..800).map(|x| surface(&ground, x)).collect();
    assert!(
        surfaces.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 1)
            && surfaces[0].abs_diff(100) <= 1
    );
    assert!(surfaces.iter().max().unwrap() - surfaces.iter().min().unwrap() > 5);
    for (x, top) in (100..).zip(surfaces) {
        let column: Vec<_> = (top..220).map(|y| ground.get(x, y)).collect();
        let run =
            |from: usize, color| column[from..].iter().take_while(|&&pixel| pixel == color).count();
        let light = run(1, LIGHT_GRASS);
        let dark = run(1 + light, DARK_GRASS);
        assert!(column[0] == DARK_GRASS && light <= 4 && (1..=4).contains(&dark));
        assert!(column[1 + light + dark..].iter().all(|pixel| ROCK.contains(pixel)));
        assert_eq!(ground.get(x, 220), [0; 4]);
    }
    assert_eq!([ground.get(99, 210), ground.get(800, 210)], [[0; 4]; 2]);
    for band in ROCK {
        let share =
            points(rect(100, 170, 700, 50)).filter(|&(x, y)| ground.get(x, y) == band).count();
        assert!(share > 700 * 50 / 10);
    }
}

#[test]
fn a_mountain_is_grass_under_a_bell_at_seven_tenths_of_its_width() {
    let area = rect(0, 190, 1000, 66);
    let (grass, mountain) =
        (level(&[(TERRAIN_GRASS, area, 2)]), level(&[(TERRAIN_MOUNTAIN, area, 2)]));
    for (x, height) in [(300, 0), (700 - 53, 50), (700, 100), (700 + 53, 50), (999, 0)] {
        assert!((surface(&grass, x) - surface(&mountain, x)).abs_diff(height) <= 1, "at {x}");
    }
}

#[test]
fn a_rectangle_depends_on_its_own_seed_alone_and_rock_on_its_place() {
    let (left, right) = (rect(0, 100, 400, 156), rect(500, 100, 400, 156));
    let alone = level(&[(TERRAIN_GRASS, left, 1)]);
    let half = rect(0, 0, 500, 256);
    assert!(
        level(&[(TERRAIN_MOUNTAIN, right, 9), (TERRAIN_GRASS, left, 1)]).crop(half)
            == alone.crop(half)
    );
    let (other, deep) =
        (level(&[(TERRAIN_GRASS, Rect { x: 7, ..left }, 2)]), rect(7, 200, 390, 56));
    assert!(other.crop(deep) == alone.crop(deep));
    assert!((0..390).any(|x| surface(&other, x + 7) != surface(&alone, x)));
}

/// Saved games and replays rely on these bytes, on every platform and in every version.
#[test]
fn a_seed_always_gives_the_same_bytes() {
    let all = level(&[
        (TERRAIN_GRASS, rect(-20, 180, 500, 90), 1),
        (TERRAIN_MOUNTAIN, rect(400, 170, 600, 86), u32::MAX),
        (TERRAIN_ICE, rect(350, 150, 128, 48), 0),
    ]);
    let hash = all
        .bytes
        .iter()
        .fold(0x811c_9dc5, |hash: u32, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    assert_eq!(hash, 3_155_632_430);
}
