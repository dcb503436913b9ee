//! Which maps are shown, asked for and released.

use crate::memory;
use crate::overworld::*;
use crate::stage::*;
use rastrum_core::abi::*;
use rastrum_tests::{on_each_backend, point, rect};
use std::collections::BTreeSet;

/// The events in the form "need map 1, show map 1".
fn told(events: Vec<ElevationEvent>) -> String {
    let say = |event: &ElevationEvent| {
        let kind = ["", "need", "release", "show", "hide", "enter"][event.kind as usize];
        format!(
            "{kind} {} {}",
            ["map", "layout", "blockset", "tileset"][event.asset as usize],
            event.id
        )
    };
    events.iter().map(say).collect::<Vec<_>>().join(", ")
}

#[test]
fn the_walk_from_town_shows_the_worked_example() {
    on_each_backend(|rig| {
        let mut game = town_route_and_cave(rig);
        assert_eq!(centered_on(1, 1), rect(-8, 0, 64, 48));
        assert_eq!(game.letters(rig, TOWN, centered_on(1, 1)), ["bTTTT", "dTTTT", "bTTTT"]);
        assert_eq!(game.letters(rig, TOWN, centered_on(3, 1)), ["TTTab", "TTTRR", "TTTRR"]);
        assert_eq!(game.letters(rig, ROUTE, centered_on(4, 0)), ["rrrrr", "RRRRC", "RRRRC"]);
    });
}

#[test]
fn the_walk_from_town_loads_and_releases_as_in_the_worked_example() {
    let mut rig = any_rig();
    let mut game = town_route_and_cave(&mut rig);
    let mut step = |map, x, y| {
        let events = told(game.look(&mut rig, map, view_of(centered_on(x, y))));
        (events, game.world.stats().maps, game.world.stats().layouts)
    };
    let first = "enter map 1, need map 1, need map 2, need layout 1, need blockset 0, show map 1, need tileset 0";
    assert_eq!(step(TOWN, 1, 1), (first.into(), 2, 1));
    assert_eq!(step(TOWN, 1, 1), (String::new(), 2, 1));
    assert_eq!(step(TOWN, 3, 1), ("need map 3, need layout 2, show map 2".into(), 3, 2));
    let last = "enter map 2, hide map 1, need layout 3, show map 3, release layout 1";
    assert_eq!(step(ROUTE, 4, 0), (last.into(), 3, 2));
}

#[test]
fn a_warp_keeps_what_both_places_use() {
    let mut rig = any_rig();
    let mut game = town_route_and_cave(&mut rig);
    game.add_map(9, (4, 4), 1, &[], &[]);
    game.look(&mut rig, TOWN, view_of(centered_on(1, 1)));
    assert_eq!(
        told(game.look(&mut rig, 9, view_of(centered_on(1, 1)))),
        "enter map 9, need map 9, hide map 1, need layout 9, show map 9, release map 1, release map 2, release layout 1"
    );
}

#[test]
fn whatever_is_never_supplied_leaves_the_world_usable() {
    let (mut rig, area) = (any_rig(), centered_on(3, 1));
    for (asset, id, row) in [
        (ASSET_MAP, ROUTE, "TTTcd"),
        (ASSET_LAYOUT, ROUTE, "TTTcd"),
        (ASSET_MAP, TOWN, "     "),
        (ASSET_BLOCKSET, 0, "     "),
        (ASSET_TILESET, 0, "     "),
    ] {
        let (mut game, whole) = (town_route_and_cave(&mut rig), town_route_and_cave(&mut rig));
        game.objects.push(figure(1, ROUTE, (5, 1)));
        match asset {
            ASSET_MAP => drop(game.maps.remove(&id)),
            ASSET_LAYOUT => drop(game.layouts.remove(&id)),
            ASSET_BLOCKSET => drop(game.blocksets.remove(&id)),
            _ => drop(game.tilesets.remove(&id)),
        }
        assert_eq!(game.letters(&mut rig, TOWN, area)[1], row);
        assert_eq!(game.look(&mut rig, TOWN, view_of(area)), [], "a request is made once");

        (game.maps, game.layouts) = (whole.maps, whole.layouts);
        (game.blocksets, game.tilesets) = (whole.blocksets, whole.tilesets);
        game.supply(&mut rig, asset, id);
        assert_eq!(game.letters(&mut rig, TOWN, area)[1], "TTTRR");
    }
}

#[test]
fn each_side_takes_its_offset_and_the_first_map_to_cover_a_cell_has_it() {
    let mut rig = any_rig();
    let mut game = Game::new(&mut rig, &ElevationDesc::default());
    let links = [
        link(SIDE_NORTH, 1, 1),
        link(SIDE_SOUTH, 2, -1),
        link(SIDE_WEST, 3, 1),
        link(SIDE_EAST, 4, -1),
    ];
    game.add_map(0, (2, 2), b'O'.into(), &[b'.'.into()], &links);
    for (id, size) in (1..).zip([(2, 1), (2, 1), (1, 2), (1, 2)]) {
        game.add_map(id, size, u16::from(b'0') + id as u16, &[], &[]);
    }
    assert_eq!(game.letters(&mut rig, 0, rect(-16, -16, 64, 64)), ["..11", ".OO4", "3OO.", "22.."]);
}

#[test]
fn the_search_does_not_pass_through_a_map_that_is_out_of_view() {
    let mut rig = any_rig();
    let mut game = Game::new(&mut rig, &ElevationDesc::default());
    game.add_map(0, (1, 1), b'A'.into(), &[], &[link(SIDE_SOUTH, 1, 0)]);
    game.add_map(1, (2, 1), b'B'.into(), &[], &[link(SIDE_NORTH, 2, 1)]);
    game.add_map(2, (1, 1), b'C'.into(), &[], &[]);
    assert_eq!(game.letters(&mut rig, 0, rect(0, 0, 32, 17)), ["AC", "BB"]);
    assert_eq!(game.letters(&mut rig, 0, rect(0, 0, 32, 16)), ["A "]);
    game.frame.margin = 1;
    assert_eq!(game.letters(&mut rig, 0, rect(0, 0, 32, 16)), ["AC"]);
}

#[test]
fn a_map_that_connects_to_itself_is_an_endless_corridor_and_is_released() {
    let mut rig = any_rig();
    let mut game = Game::new(&mut rig, &ElevationDesc::default());
    game.add_map(0, (3, 1), b'='.into(), &[], &[link(SIDE_EAST, 0, 0), link(SIDE_WEST, 0, 0)]);
    game.objects.push(figure(b'P'.into(), 0, (1, 0)));
    assert_eq!(game.letters(&mut rig, 0, rect(-96, 0, 240, 16)), ["=P=".repeat(5)]);
    game.objects[0].flags = OBJECT_ONCE;
    assert_eq!(game.letters(&mut rig, 0, rect(-48, 0, 144, 16)), ["====P===="]);
    let beyond = Location { map: 0, cell: point(3, 0) };
    assert_eq!(game.world.locate(beyond).unwrap(), Location::default());
    assert!(told(game.look(&mut rig, 77, view_of(rect(0, 0, 9, 9)))).contains("release map 0"));
}

#[test]
fn a_step_onto_a_map_that_is_not_loaded_is_an_error() {
    let mut rig = any_rig();
    let mut game = town_route_and_cave(&mut rig);
    game.maps.remove(&CAVE);
    game.look(&mut rig, ROUTE, view_of(centered_on(1, 0)));
    let step = |x, y| {
        game.world
            .locate(Location { map: ROUTE, cell: point(x, y) })
            .map_err(|error| error.to_string())
    };
    assert_eq!(step(-1, 1), Ok(Location { map: TOWN, cell: point(3, 2) }));
    assert_eq!(step(6, 0), Err("map 3 is not loaded".into()));
    assert!(step(2, -1).unwrap_err().contains("on neither map 2"));
}

#[test]
fn an_edit_is_one_maps_own_and_lasts_while_it_is_visible() {
    let mut rig = any_rig();
    let mut game = Game::new(&mut rig, &ElevationDesc::default());
    game.add_map(0, (2, 1), b'A'.into(), &[], &[link(SIDE_EAST, 1, 0)]);
    game.maps.insert(1, (MapDesc { id: 1, ..game.maps[&0].0 }, Vec::new()));
    game.blocksets.insert(5, vec![quarters(0, b'X'.into(), 0).to_vec()]);
    let both = rect(0, 0, 64, 16);
    assert_eq!(game.letters(&mut rig, 0, both), ["AAAA"]);
    assert_eq!(game.world.stats().layouts, 1);
    game.world.set_cells(1, rect(1, 0, 1, 1), &[Cell { blockset: 5, ..cell(0) }]).unwrap();
    assert_eq!(told(game.answer(&mut rig)), "need blockset 5");
    assert_eq!(game.letters(&mut rig, 0, both), ["AAAX"]);
    assert_eq!(
        told(game.look(&mut rig, 0, view_of(rect(0, 0, 32, 16)))),
        "hide map 1, release blockset 5"
    );
    assert_eq!(game.letters(&mut rig, 0, both), ["AAAA"]);
}

#[test]
fn a_walk_across_ten_thousand_maps_holds_memory_level_and_releases_everything() {
    const MAPS: u32 = 10_000;
    let mut rig = any_rig();
    let mut game = Game::new(&mut rig, &ElevationDesc::default());
    for id in 1..=MAPS {
        game.add_map(
            id,
            (3, 3),
            0,
            &[0],
            &[link(SIDE_WEST, id - 1, 0), link(SIDE_EAST, id + 1, 0)],
        );
        game.layouts.get_mut(&id).unwrap().1.iter_mut().for_each(|cell| cell.blockset = id / 3);
        game.blocksets.insert(id / 3, vec![quarters(id / 6, 0, 0).to_vec()]);
        let tile =
            rastrum_tests::Bitmap::colors((8, 8), |_, _| bytemuck::cast(color_of((id / 6).into())));
        game.tilesets.insert(id / 6, (tile, Vec::new()));
    }
    let (mut held, mut loads) = (BTreeSet::new(), 0);
    let mut track = |events: Vec<ElevationEvent>| {
        for ElevationEvent { kind, asset, id } in events {
            match kind {
                EVENT_NEEDED => assert!(held.insert((asset, id))),
                EVENT_RELEASED => assert!(held.remove(&(asset, id))),
                _ => {}
            }
            loads += u32::from((kind, asset) == (EVENT_NEEDED, ASSET_LAYOUT));
        }
    };
    let (mut early_peak, mut late_peak) = (isize::MIN, isize::MIN);
    for id in 1..=MAPS {
        track(game.look(&mut rig, id, view_of(centered_on(1, 1))));
        assert_eq!(game.fill(&mut rig).len(), 15);
        let peak = if id <= 100 { &mut early_peak } else { &mut late_peak };
        *peak = memory::live_bytes().max(*peak);
    }
    assert_eq!(number_at(&game.picture(&mut rig), 32, 24), u64::from(MAPS / 6));
    assert!(late_peak - early_peak < 4096, "memory grew by {} bytes", late_peak - early_peak);

    let pictures: Vec<_> = game.fill(&mut rig).iter().map(|quad| quad.image).collect();
    track(game.look(&mut rig, u32::MAX, view_of(centered_on(1, 1))));
    assert_eq!((loads, held), (MAPS, [(ASSET_MAP, u32::MAX)].into()));
    let stats = game.world.stats();
    assert_eq!(stats, ElevationStats { maps: 1, flattened: stats.flattened, ..Default::default() });
    assert!(pictures.iter().all(|&image| rig.renderer.describe_image(image).is_err()));
}
