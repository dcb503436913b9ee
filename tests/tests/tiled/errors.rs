//! Faults and limits: each names the file and the cause.

use crate::project::*;
use crate::syntax::packed;
use rastrum_core::ErrorKind::{self, InvalidArgument, Limit};
use rastrum_core::abi::*;

fn check(kind: ErrorKind, cases: Vec<(Project, &str)>) {
    let mut renderer = software();
    for (project, cause) in cases {
        let error =
            project.load(&mut renderer).err().unwrap_or_else(|| panic!("accepted: {cause}"));
        let message = error.to_string();
        assert!(
            message.starts_with("maps/a.tmx: ") && message.contains(cause),
            "{cause}: {message}"
        );
        assert_eq!(error.kind(), kind, "{message}");
    }
}

fn with_data(compression: &str, text: &str) -> Project {
    let data = format!(r#"<data encoding="base64" compression="{compression}">{text}</data>"#);
    Project::of("", &format!("<layer>{data}</layer>"))
}

fn with_template() -> Project {
    Project::of("", r#"<objectgroup><object id="3" template="0"/></objectgroup>"#)
}

fn template(next: u32) -> String {
    format!(r#"<template><object template="{next}"/></template>"#)
}

#[test]
fn a_fault_is_refused() {
    let cells = |csv| Project::of("", &layer("", csv));
    let set = |from, to| Project::new(tmx("", &SHEET.replace(from, to)));
    let external = || Project::of("", r#"<tileset firstgid="9" source="b.tsx"/>"#);
    let frame = r#"<tile id="0"><animation><frame tileid="4" duration="1"/></animation></tileset>"#;
    let frame = frame.replace("</animation>", "</animation></tile>");
    check(
        InvalidArgument,
        vec![
            (set("sheet.png", "gone.png"), "image maps/gone.png: no such file"),
            (
                cells("1,1,1,1").with("maps/sheet.png", "text"),
                "image maps/sheet.png: it cannot be decoded",
            ),
            (external(), "tileset maps/b.tsx: no such file"),
            (external().with("maps/b.tsx", r#"<tileset source="b.tsx"/>"#), "yet another tileset"),
            (set(r#"tilewidth="8""#, r#"tilewidth="0""#), "the tile is 0x4"),
            (set("</tileset>", &frame), "tile 0: its animation names tile 4"),
            (cells("1,1,5,1"), "layer \"ground\": cell (0, 1): tile id 5 is unknown"),
            (
                Project::of("", r#"<objectgroup><object id="2" gid="9"/></objectgroup>"#),
                "object 2: tile id 9",
            ),
            (cells("1,1,1"), "the data has 3 cells, needs 4"),
            (cells("1,1,1,1,1"), "more than the 4 cells"),
            (cells("1,x,1,1"), "\"x\", not a tile id"),
            (with_data("", &packed("", &[0; 15])), "the data has 15 bytes, needs 16"),
            (with_data("zlib", &packed("zlib", &vec![0; 1 << 22])), "more than the 4 cells"),
            (with_data("gzip", &packed("zlib", &[0; 16])), "the data is damaged"),
            (with_data("", "!!!!"), "the data is damaged"),
            (with_data("lzma", ""), "compression \"lzma\" is not supported"),
            (with_template(), "object 3: template maps/0: no such file"),
            (
                with_template().with("maps/0", template(1)).with("maps/1", template(0)),
                "maps/0 is part of a loop",
            ),
            (
                Project::of(r#"orientation="oblique""#, ""),
                "orientation \"oblique\" is not supported",
            ),
            (Project::of("", &layer(r#"mode="screen""#, "")), "mode \"screen\" is not supported"),
            (Project::of("", &layer(r#"offsetx="NaN""#, "")), "offsetx is NaN"),
            (Project::of("", "<voxels/>"), "<voxels> is not supported"),
            (Project::new("<map>\n<layer>"), "line 2: the file ends"),
            (Project::new("{\"width\": "), "line 1"),
            (Project::new("<map/>"), "map has no width"),
            (Project::new(SHEET), "not a Tiled map"),
            (Project::new(""), "neither XML nor JSON"),
            (Project::new(png(1, 1, texel)), "not UTF-8"),
        ],
    );
}

#[test]
fn a_limit_is_refused_before_its_memory_is_spent() {
    let sized = |from, to| Project::new(tmx("", "").replace(from, to));
    let far = r#"<layer><data><chunk x="2000000000" y="0"/></data></layer>"#;
    let deep = format!(
        r#"{{"layers": [{}{}]}}"#,
        r#"{"type": "group", "layers": ["#.repeat(999),
        "]}".repeat(999)
    );
    let chain =
        (0..70).fold(with_template(), |all, at| all.with(&format!("maps/{at}"), template(at + 1)));
    // A TGA file's header alone.
    let image = |width: u16, height: u16| {
        let header =
            [[0, 2, 0, 0, 0, 0], [width, height, 32, 0, 0, 0]].map(|row| row.map(u16::to_le_bytes));
        let layer = r#"<imagelayer><image source="a.tga"/></imagelayer>"#;
        Project::of("", layer).with("maps/a.tga", header.as_flattened().as_flattened())
    };
    let specks = SHEET.replace(['8', '4'], "1");
    check(
        Limit,
        vec![
            (sized(r#" width="2""#, r#" width="2000000000""#), "RST_MAX_MAP_SIDE"),
            (sized(r#"tilewidth="8""#, r#"tilewidth="5000""#), "RST_MAX_TILE_SIDE"),
            (Project::of(r#"infinite="1""#, far), "RST_MAX_MAP_SIDE"),
            (Project::of("", &layer(r#"width="16384" height="16384""#, "")), "RST_MAX_TILED_CELLS"),
            (Project::of("", &layer(r#"offsety="1e30""#, "")), "RST_MAX_COORDINATE"),
            (Project::of("", &"<group>".repeat(100_000)), "RST_MAX_TILED_DEPTH"),
            (Project::new(deep), "RST_MAX_TILED_DEPTH"),
            (chain, "RST_MAX_TILED_DEPTH"),
            (Project::of("", &"<group/>".repeat(65537)), "RST_MAX_TILED_LAYERS"),
            (image(40000, 1), "RST_MAX_IMAGE_SIDE"),
            (image(20000, 20000), "RST_MAX_TILED_PIXELS"),
            (
                Project::new(tmx("", &specks))
                    .with("maps/sheet.png", png(2049, 2048, |_, _| [0; 4])),
                "RST_MAX_COUNT",
            ),
        ],
    );
}

#[test]
fn visible_text_is_refused_unless_it_is_skipped() {
    let text =
        r#"<objectgroup name="signs"><object id="4"><text>Shop</text></object></objectgroup>"#;
    let mut loaded = Project::of("", text).open();
    let whole = frame(loaded.bounds());
    let message = loaded.quads(&whole).unwrap_err().to_string();
    assert!(message.starts_with("maps/a.tmx: layer \"signs\": object 4 is text"), "{message}");
    assert!(loaded.quads(&TiledFrame { flags: FRAME_SKIP_TEXT, ..whole }).is_ok());
    loaded.map.show_layer(0, false).unwrap();
    assert!(loaded.quads(&whole).is_ok());
}
