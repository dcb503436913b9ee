//! Where Tiled puts things, and in what colours. The expected values are worked out from its rules.

use crate::project::*;
use rastrum_core::abi::*;
use rastrum_tests::{points, rect};

#[test]
fn each_orientation_has_its_places_its_order_and_its_size() {
    let hexagons = r#"orientation="hexagonal" hexsidelength="2""#;
    let cases = [
        ("", [(1, 0, 0), (2, 8, 0), (3, 0, 4), (4, 8, 4)], (16, 8)),
        (r#"renderorder="right-up""#, [(3, 0, 4), (4, 8, 4), (1, 0, 0), (2, 8, 0)], (16, 8)),
        (r#"renderorder="left-down""#, [(2, 8, 0), (1, 0, 0), (4, 8, 4), (3, 0, 4)], (16, 8)),
        (r#"renderorder="left-up""#, [(4, 8, 4), (3, 0, 4), (2, 8, 0), (1, 0, 0)], (16, 8)),
        (r#"orientation="isometric""#, [(1, 4, 0), (3, 0, 2), (2, 8, 2), (4, 4, 4)], (16, 8)),
        (r#"orientation="staggered""#, [(1, 0, 0), (2, 8, 0), (3, 4, 2), (4, 12, 2)], (20, 6)),
        (
            r#"orientation="staggered" staggeraxis="x" staggerindex="even""#,
            [(2, 4, 0), (1, 0, 2), (4, 4, 4), (3, 0, 6)],
            (12, 10),
        ),
        (hexagons, [(1, 0, 0), (2, 8, 0), (3, 4, 3), (4, 12, 3)], (20, 7)),
        (
            &format!(r#"{hexagons} staggeraxis="x""#),
            [(1, 0, 0), (2, 5, 2), (3, 0, 4), (4, 5, 6)],
            (13, 10),
        ),
    ];
    for (attributes, tiles, (width, height)) in cases {
        let loaded = Project::of(attributes, &layer("", "1,2,3,4")).open();
        assert_eq!(loaded.tiles(), tiles, "{attributes}");
        assert_eq!(loaded.bounds(), rect(0, 0, width, height), "{attributes}");
    }
}

#[test]
fn diamonds_of_an_odd_height_lie_a_pixel_lower() {
    let map = tmx(r#"orientation="isometric""#, "BODY").replace('4', "5");
    let loaded = Project::new(map.replace("BODY", &[SHEET, &layer("", "1,2,0,4")].concat())).open();
    assert_eq!(loaded.tiles(), [(1, 4, 2), (2, 8, 4), (4, 4, 7)]);
}

#[test]
fn flips_swap_the_axes_first_and_keep_the_bottom_left_corner() {
    for flips in 0..8_u32 {
        let picture = Project::of("", &layer("", &format!("0,0,{},0", flips << 29 | 1))).picture();
        let (width, height) = if flips & 1 == 0 { (8, 4) } else { (4, 8) };
        for (x, y) in points(rect(0, 0, width, height)) {
            let u = if flips & 4 == 0 { x } else { width - 1 - x } as u32;
            let v = if flips & 2 == 0 { y } else { height - 1 - y } as u32;
            let expected = if flips & 1 == 0 { texel(u, v) } else { texel(v, u) };
            assert_eq!(picture[(8 - height + y) as usize][x as usize], expected, "{flips}");
        }
    }
}

#[test]
fn both_turns_of_a_hexagon_make_half_a_circle() {
    let picture = |bits: u32| {
        Project::of(r#"orientation="hexagonal""#, &layer("", &format!("{},0,0,0", bits | 2)))
            .picture()
    };
    assert_eq!(picture(TILED_FLIP_DIAGONAL | TILED_TURN_120), picture(TILED_FLIP_X | TILED_FLIP_Y));
    assert_ne!(picture(TILED_FLIP_DIAGONAL), picture(TILED_TURN_120));
}

#[test]
fn an_infinite_map_is_as_large_as_the_chunks_that_hold_tiles() {
    let chunks = r#"<layer><data encoding="csv"><chunk x="-2" y="16" width="2" height="1">0,3</chunk>
        <chunk x="64" y="64" width="1" height="1">0</chunk></data></layer>"#;
    let loaded = Project::of(r#"infinite="1""#, chunks).open();
    assert_eq!((loaded.tiles(), loaded.bounds()), (vec![(3, -8, 64)], rect(-128, 64, 128, 64)));
}

#[test]
fn groups_pass_on_offset_opacity_tint_and_visibility() {
    let inner = layer(r##"offsetx="1.5" opacity="0.5" tintcolor="#ff8000""##, "1,0,0,0");
    let layers = format!(
        r##"<group offsetx="1" offsety="-2" opacity="0.5" tintcolor="#80ffffff">{inner}</group>
        <group visible="0">{}</group>"##,
        layer(r#"offsety="5""#, "2,2,2,2")
    );
    let loaded = Project::of("", &layers).open();
    assert_eq!((loaded.tiles(), loaded.bounds()), (vec![(1, 3, -2)], rect(0, -2, 19, 15)));
    let quad = loaded.quads(&frame(loaded.bounds())).unwrap()[0];
    assert_eq!((quad.transparency, quad.color), (192, Color::new(255, 128, 0, 128)));
}

#[test]
fn a_tint_lightens_soft_edges() {
    let project = Project::of("", &layer(r##"tintcolor="#ff0000""##, "1,0,0,0"));
    let picture = project.with("maps/sheet.png", png(8, 4, |_, _| [0, 0, 0, 128])).picture();
    assert_eq!(picture[0][0], [64, 0, 0, 128]);
}

#[test]
fn a_sheet_has_a_margin_a_spacing_an_offset_and_a_key() {
    let set = r#"<tileset firstgid="5" tilewidth="8" tileheight="2" margin="1" spacing="2">
        <tileoffset x="1" y="-1"/><image source="sheet.png" trans="541ec8" width="9"/></tileset>"#;
    let picture = Project::new(tmx("", &format!("{set}{}", layer("", "6,0,0,0")))).picture();
    assert_eq!(picture[1][..4], [[0; 4], texel(11, 1), [0; 4], texel(13, 1)]);
}

#[test]
fn a_collection_cuts_and_fits_its_images() {
    let set = r#"<tileset firstgid="1" tilerendersize="grid" fillmode="preserve-aspect-fit">
        <tile id="7" x="3" y="1" width="2" height="2"><image source="sheet.png"/></tile></tileset>"#;
    let picture = Project::new(tmx("", &format!("{set}{}", layer("", "8,0,0,0")))).picture();
    let (clear, left, right) = ([0; 4], texel(3, 2), texel(4, 2));
    assert_eq!(picture[3][..8], [clear, clear, left, left, right, right, clear, clear]);
}

#[test]
fn an_image_layer_repeats_on_the_axes_that_it_names() {
    let image = r#"<imagelayer offsetx="3" offsety="1" repeatx="1"><image source="sheet.png"/></imagelayer>"#;
    let picture = Project::of("", image).open().draw(&frame(rect(-64, 0, 70, 6)));
    for (x, y) in points(rect(0, 0, 70, 6)) {
        let expected =
            if (1..5).contains(&y) { texel((x as u32 + 29) % 32, y as u32 - 1) } else { [0; 4] };
        assert_eq!(picture[y as usize][x as usize], expected);
    }
}

#[test]
fn objects_are_anchored_sorted_stretched_and_turned() {
    let objects = |order| {
        format!(
            r#"<objectgroup draworder="{order}"><object gid="1" x="2" y="8"/><object gid="2" y="4"/>
            <object gid="3" visible="0"/><object width="5" height="5"/></objectgroup>"#
        )
    };
    assert_eq!(Project::of("", &objects("topdown")).open().tiles(), [(2, 0, 0), (1, 2, 4)]);
    assert_eq!(Project::of("", &objects("index")).open().tiles(), [(1, 2, 4), (2, 0, 0)]);
    let isometric = Project::of(r#"orientation="isometric""#, &objects("index"));
    assert_eq!(isometric.open().tiles(), [(1, -2, 1), (2, 0, -2)]);

    let one = |object| {
        Project::of("", &format!("<objectgroup><object {object}/></objectgroup>")).picture()
    };
    assert_eq!(one(r#"gid="1" y="8" width="16" height="8""#)[7][13], texel(6, 3));
    assert_eq!(one(r#"gid="1" rotation="90""#)[6][1], texel(6, 2));
}

#[test]
fn a_frame_ends_once_its_duration_is_exceeded() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="100"/>
        <frame tileid="2" duration="LAST"/></animation></tile></tileset>"#;
    for (last, expected) in [("50", [1, 1, 2, 2, 1, 2]), ("0", [1, 1, 2, 2, 2, 2])] {
        let set = SHEET.replace("</tileset>", &frames.replace("LAST", last));
        let loaded = Project::new(tmx("", &(set + &layer("", "1,0,0,0")))).open();
        let shown = |time| {
            loaded.quads(&TiledFrame { time, ..frame(loaded.bounds()) }).unwrap()[0].source.x / 8
        };
        assert_eq!([0, 100, 101, 150, 151, 251].map(shown), expected);
    }
}
