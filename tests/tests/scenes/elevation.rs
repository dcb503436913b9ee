//! What an elevation world draws: blocks, objects, shadows, the tint and the overlay.

use crate::overworld::*;
use crate::stage::*;
use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_tests::{Bitmap, Rig, Texels, on_each_backend, point, points, random, rect};

#[test]
fn an_object_is_under_the_blocks_of_higher_elevations() {
    on_each_backend(|rig| {
        let mut game = town_route_and_cave(rig);
        game.blocksets.get_mut(&0).unwrap()[1].extend(quarters(0, 2, 1));
        game.look(rig, TOWN, view_of(centered_on(3, 1)));
        game.world.set_cells(TOWN, rect(3, 0, 1, 1), &[cell(1)]).unwrap();
        for (elevation, head) in [(0, 2), (1, 9)] {
            game.objects = vec![Object { elevation, ..figure(9, TOWN, (3, 1)) }];
            let sprite = *game.fill(rig).iter().find(|quad| quad.role == ROLE_ENTITY).unwrap();
            assert_eq!((sprite.x - 24, sprite.y), (24, 0));
            let shown = game.picture(rig);
            assert_eq!([number_at(&shown, 30, 8), number_at(&shown, 30, 24)], [head, 9]);
        }
    });
}

#[test]
fn shadows_come_first_and_then_objects_by_world_row() {
    let mut rig = any_rig();
    let mut game = town_route_and_cave(&mut rig);
    // Row 0 of Route is row 1 of Town. An offset has no part in the order.
    let cast = [
        (1, TOWN, (3, 2), 0),
        (2, TOWN, (3, 1), 30),
        (3, ROUTE, (0, 0), 0),
        (4, TOWN, (2, 1), 0),
        (5, TOWN, (3, 0), 0),
    ];
    game.objects.extend(cast.map(|(tag, map, at, y)| Object {
        offset: point(0, y),
        shadow: rect(0, -12, 16, 12),
        ..figure(tag, map, at)
    }));
    game.objects.push(Object { flags: ENTITY_HIDDEN as u16, ..figure(6, TOWN, (3, 1)) });
    game.look(&mut rig, TOWN, view_of(rect(0, 0, 96, 64)));
    let list = game.fill(&mut rig).to_vec();
    let last: Vec<_> = list[list.len() - 10..].iter().map(|quad| (quad.role, quad.tag)).collect();
    assert_eq!(
        last,
        [ROLE_OBJECT_SHADOW, ROLE_ENTITY]
            .map(|role| [5, 2, 3, 4, 1].map(|tag| (role, tag)))
            .concat()
    );

    let shadow = list[list.len() - 10];
    assert_eq!((shadow.x, shadow.y), (48, 4));
    let alpha = |(x, y)| rig.renderer.coverage(shadow.image, point(x, y)).unwrap();
    assert_eq!(
        [(0, 0), (1, 1), (2, 2), (6, 0), (0, 6), (15, 11)].map(alpha),
        [0, 0, 200, 200, 200, 0]
    );
}

#[test]
fn the_day_tint_is_the_worked_example_and_chases_the_clock() {
    on_each_backend(|rig| {
        let mut game = town_route_and_cave(rig);
        game.maps.get_mut(&TOWN).unwrap().0.flags = MAP_DAY_TINT;
        game.objects.push(figure(0x50_c8f0, TOWN, (3, 1)));
        game.frame.minute = 18 * 60 + 30;
        for (map, x, color) in [(TOWN, 48, [149, 115, 38, 255]), (ROUTE, -16, [240, 200, 80, 255])]
        {
            game.look(rig, map, view_of(rect(x, 8, 4, 4)));
            assert_eq!(game.picture(rig).get(0, 0), color);
        }

        // From 19:00 to 20:00 green falls from 0.46 to 0.32, which is 0.595 levels a minute.
        let mut green = |time, minute, flags| {
            game.frame = ElevationFrame { time, minute, flags, ..game.frame };
            game.look(rig, TOWN, view_of(rect(0, 0, 4, 4)));
            game.fill(rig).last().unwrap().color.g
        };
        assert_eq!(green(0, 19 * 60, FRAME_JUMP_TO_MINUTE), 117);
        let chase = [49, 50, 60, 9000, 9050, 9100].map(|time| green(time, 20 * 60, 0));
        assert_eq!(chase, [117, 116, 116, 116, 115, 114]);
        assert_eq!(green(9101, 20 * 60, FRAME_JUMP_TO_MINUTE), 81);
    });
}

#[test]
fn an_animation_redoes_only_the_pictures_that_it_touches() {
    on_each_backend(|rig| {
        let mut game = town_route_and_cave(rig);
        let step = |shown: u8, time| TileStep {
            tile: b'R'.into(),
            shown: shown.into(),
            time,
            period: 1000,
        };
        game.tilesets.get_mut(&0).unwrap().1 = vec![step(b'1', 200), step(b'2', 700)];
        // Route's block has a second elevation, which the animation leaves alone.
        game.blocksets.get_mut(&0).unwrap()[usize::from(b'R')].push(quarters(0, 1, 3)[3]);
        let times = [
            (0, 'R', 5),
            (199, 'R', 5),
            (200, '1', 6),
            (699, '1', 6),
            (700, '2', 7),
            (1000, 'R', 8),
            (5200, '1', 9),
        ];
        for (time, letter, flattened) in times {
            game.frame.time = time;
            assert_eq!(
                game.letters(rig, TOWN, centered_on(3, 1))[1],
                format!("TTT{letter}{letter}")
            );
            assert_eq!((game.world.stats().flattened, game.world.stats().pictures), (flattened, 5));
        }
    });
}

/// One map of random blocks, from 40 translucent tilesets, with tiles and blocks of any size.
fn random_game(rig: &mut Rig, rng: &mut Rng) -> (Game, ElevationDesc) {
    let [tile_width, tile_height, block_columns, block_rows] =
        [12, 12, 4, 4].map(|end| rng.i32(1..end));
    let elevations = random::pick(rng, &[1, 3, 8, 40]);
    let desc = ElevationDesc {
        struct_size: 0,
        elevations,
        tile_width,
        tile_height,
        block_columns,
        block_rows,
    };
    let mut game = Game::new(rig, &desc);
    for id in 0..40 {
        let is_opaque = rng.bool();
        let texel = |_, _| {
            let color = random::color(rng);
            Color { a: if is_opaque { 255 } else { color.a }, ..color }
                .premultiplied()
                .to_le_bytes()
        };
        game.tilesets
            .insert(id, (Bitmap::colors((3 * tile_width + 1, 2 * tile_height), texel), Vec::new()));
    }
    let sub_layer = |rng: &mut Rng| SubLayer {
        tileset: rng.u32(..40),
        tile: rng.u32(..6),
        column: rng.u8(..block_columns as u8),
        row: rng.u8(..block_rows as u8),
        elevation: rng.u8(..elevations as u8),
        flags: rng.u8(..4),
    };
    for id in 0..2 {
        let blocks = (0..9).map(|_| (0..rng.u8(..30)).map(|_| sub_layer(rng)).collect()).collect();
        game.blocksets.insert(id, blocks);
    }
    game.add_map(0, (6, 5), 0, &[0; 4], &[]);
    for cell in &mut game.layouts.get_mut(&0).unwrap().1 {
        *cell = Cell { blockset: rng.u32(..2), block: rng.u16(..9), flags: 0 };
    }
    (game, desc)
}

#[test]
fn blocks_are_their_sub_layers_painted_in_order() {
    on_each_backend(|rig| {
        rig.for_seeds(0..6, |rig, rng| {
            let (mut game, desc) = random_game(rig, rng);
            let (tile, tiles) = (
                point(desc.tile_width, desc.tile_height),
                point(desc.block_columns, desc.block_rows),
            );
            let (width, height) = (tile.x * tiles.x, tile.y * tiles.y);
            game.look(rig, 0, view_of(rect(0, 0, 6 * width, 5 * height)));
            let actual = game.picture(rig);

            // The reference draws each elevation on a sheet of its own, and then the sheets.
            let images: Vec<_> =
                game.tilesets.values().map(|(tiles, _)| rig.image(tiles)).collect();
            let expected = rig.target(&Bitmap::colors(actual.size(), |_, _| BLACK));
            for elevation in 0..desc.elevations as u8 {
                let sheet = rig.blank(Texels::Rgba, actual.size());
                for ((x, y), cell) in points(rect(0, 0, 6, 5)).zip(&game.layouts[&0].1) {
                    let layers = game.blocksets[&cell.blockset][usize::from(cell.block)].iter();
                    let quads = layers.filter(|layer| layer.elevation == elevation).map(|layer| {
                        let (columns, number) = ((3 * tile.x + 1) / tile.x, layer.tile as i32);
                        Quad {
                            image: images[layer.tileset as usize],
                            source: rect(
                                number % columns * tile.x,
                                number / columns * tile.y,
                                tile.x,
                                tile.y,
                            ),
                            x: x * width + i32::from(layer.column) * tile.x,
                            y: y * height + i32::from(layer.row) * tile.y,
                            flags: layer.flags.into(),
                            ..Quad::default()
                        }
                    });
                    rig.expect(sheet, &quads.collect::<Vec<_>>());
                }
                rig.expect(expected, &[Quad { image: sheet.image, ..Quad::default() }]);
            }
            rig.assert_same(rig.reference.bitmap(expected.image), &actual);
        });
    });
}

#[test]
fn any_view_is_a_crop_or_a_scaling_of_a_larger_one() {
    any_rig().for_seeds(10..22, |rig, rng| {
        let (mut game, desc) = random_game(rig, rng);
        game.maps.get_mut(&0).unwrap().1 = vec![link(SIDE_EAST, 0, 0), link(SIDE_WEST, 0, 0)];
        game.frame.margin = 400;
        for tag in 1..20 {
            let mut object = figure(tag * 12, 0, (rng.i32(0..6), rng.i32(0..5)));
            (object.quad.width, object.quad.height) = (rng.i32(1..70), rng.i32(1..70));
            (object.offset, object.flags) =
                (point(rng.i32(-9..9), rng.i32(-9..9)), rng.u16(..2) * ENTITY_FLIP_X as u16);
            game.objects.push(Object {
                elevation: rng.u16(..desc.elevations as u16),
                shadow: rect(-9, -5, 30, 14),
                ..object
            });
        }
        check_crops_and_zooms(rig, rng, rect(-90, -50, 260, 200), |rig, view| {
            game.look(rig, 0, view);
            game.fill(rig).to_vec()
        });
    });
}

#[test]
fn a_tall_object_on_the_next_map_reaches_into_the_view() {
    let mut rig = any_rig();
    let mut game = town_route_and_cave(&mut rig);
    game.objects.push(Object {
        quad: fill(rect(0, 0, 112, 16), color_of(b'!'.into())),
        ..figure(1, ROUTE, (0, 0))
    });
    assert_eq!(game.letters(&mut rig, TOWN, rect(0, 16, 48, 16)), ["T!!"]);
}

#[test]
fn picks_agree_with_the_picture() {
    let mut rig = any_rig();
    let mut game = town_route_and_cave(&mut rig);
    game.objects = vec![figure(200, TOWN, (3, 1)), figure(201, ROUTE, (1, 1))];
    game.layouts.get_mut(&TOWN).unwrap().1[16..].fill(cell(99));
    (game.frame.flags, game.layouts.get_mut(&TOWN).unwrap().1[2 * 4 + 1]) =
        (FRAME_PICK_BLOCKS, cell(5));
    let view = View { zoom: 2.5, ..view_of(rect(-20, -10, 330, 200)) };
    game.look(&mut rig, TOWN, view);
    let list = game.fill(&mut rig).to_vec();
    check_picks(&mut rig, &view, &list, |hit| {
        color_of(match (hit.role as u8, (hit.tag >> 32) as u32, hit.tag as u32) {
            (ROLE_BORDER, ..) => 99,
            (ROLE_BLOCK, TOWN, 0x2_0001) => 5,
            (ROLE_BLOCK, TOWN, _) => b'T'.into(),
            (ROLE_BLOCK, ROUTE, _) => b'R'.into(),
            _ => hit.tag,
        })
    });
    game.frame.flags = 0;
    game.look(&mut rig, TOWN, view);
    assert!(
        game.fill(&mut rig)
            .iter()
            .all(|quad| (quad.flags & QUAD_UNPICKABLE == 0) == (quad.role == ROLE_ENTITY))
    );
}

#[test]
fn the_overlay_has_three_parts_at_five_times_the_resolution() {
    on_each_backend(|rig| {
        let mut game = town_route_and_cave(rig);
        game.layouts.get_mut(&TOWN).unwrap().1[4..8]
            .iter_mut()
            .for_each(|cell| cell.flags = CELL_IMPASSABLE);
        game.objects.push(Object { offset: point(-5, 0), ..figure(1, TOWN, (2, 1)) });
        game.look(rig, TOWN, view_of(rect(-16, 0, 80, 48)));
        let mut overlay = |rig: &mut Rig, flags, ground| {
            picture_by(rig, &view_of(rect(0, 0, 400, 240)), |rig, canvas| {
                rig.call(|renderer| renderer.clear(canvas, color_of(ground), 0));
                let overlay = ElevationOverlay { flags, scale: 5, struct_size: 0 };
                game.world
                    .draw_overlay(&mut rig.renderer, canvas, &overlay, &game.objects)
                    .unwrap();
            })
        };
        let status = overlay(rig, OVERLAY_STATUS, 0x64_6464);
        let colors = [(0, 0), (0, 1), (1, 1), (2, 1), (3, 1), (2, 2)]
            .map(|(x, y)| number_at(&status, 80 * x, 80 * y));
        assert_eq!(colors, [0xe0_7a3d, 0x29_7ae0, 0x29_29e0, 0x3d_e0e0, 0xe0_e0a3, 0x64_6464]);
        let grid = overlay(rig, OVERLAY_GRID, 0x64_6464);
        assert_eq!([78, 79, 80, 81].map(|x| grid.get(x, 40)[0]), [100, 0, 0, 100]);

        let expected = picture_by(rig, &view_of(rect(-3, -3, 80, 80)), |rig, canvas| {
            let paint = Paint { color: Color::WHITE, ..Paint::default() };
            rig.call(|renderer| {
                renderer.draw_text(canvas, &paint, &TextLayout::default(), b"map 1\n2,1\n7")
            });
        });
        assert!(overlay(rig, OVERLAY_TEXT, 0).crop(rect(240, 80, 80, 80)) == expected);
    });
}
