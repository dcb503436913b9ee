//! The same map, written in every way that Tiled and people write it.

use crate::project::*;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use rastrum_core::abi::*;
use std::io::Read;

const CELLS: [u32; 4] = [1, 0, TILED_FLIP_X | 3, 4];
const CSV: &str = "1,0,\n2147483651,4\n";

fn expected() -> Picture {
    Project::of("", &layer("", CSV)).picture()
}

pub fn packed(compression: &str, bytes: &[u8]) -> String {
    let mut out = Vec::new();
    let mut stream: Box<dyn Read> = match compression {
        "zlib" => Box::new(ZlibEncoder::new(bytes, Compression::fast())),
        "gzip" => Box::new(GzEncoder::new(bytes, Compression::fast())),
        "zstd" => {
            // A frame with one stored block, of under 32 bytes.
            let length = bytes.len() as u8;
            out.extend([0x28, 0xb5, 0x2f, 0xfd, 0x20, length, length << 3 | 1, 0, 0]);
            Box::new(bytes)
        }
        _ => Box::new(bytes),
    };
    stream.read_to_end(&mut out).unwrap();
    base64(&out)
}

fn json(tileset: &str, layer: &str) -> String {
    format!(
        r#"{{"type": "map", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 4,
        "tilesets": [{{"firstgid": 1, {tileset}}}], "layers": [{{{layer}}}]}}"#
    )
}

const JSON_SHEET: &str = r#""image": "sheet.png", "tilewidth": 8, "tileheight": 4"#;

#[test]
fn every_encoding_gives_the_same_picture() {
    let tiles = r#"<layer><data><tile gid="1"/><tile/><tile gid="2147483651"></tile><tile gid="4"/></data></layer>"#;
    let json_cells =
        |data: &str| Project::new(json(JSON_SHEET, &format!(r#""type": "tilelayer", {data}"#)));
    let mut projects = vec![
        Project::of("", tiles),
        json_cells(&format!(r#""data": [{CSV}]"#)),
        json_cells(&format!(
            r#""chunks": [{{"x": 0, "y": 0, "width": 2, "height": 2, "data": [{CSV}]}}]"#
        )),
    ];
    for how in ["", "zlib", "gzip", "zstd"] {
        let data = packed(how, bytemuck::cast_slice(&CELLS));
        projects.push(json_cells(&format!(
            r#""encoding": "base64", "compression": "{how}", "data": "{data}""#
        )));
        let data = format!("<data encoding='base64' compression='{how}'>\n  {data}\n </data>");
        projects.push(Project::of("", &format!("<layer>{data}</layer>")));
    }
    assert_eq!(expected()[4][0], texel(23, 0));
    for (number, project) in projects.iter().enumerate() {
        assert_eq!(project.picture(), expected(), "{number}");
    }
}

#[test]
fn files_as_people_save_them_give_the_same_picture() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let map = tmx(
        "",
        &format!(r#"<tileset firstgid="1" source="..\Mes décors\R&amp;D.TSJ"/>{}"#, layer("", CSV)),
    );
    let map = saved(&format!(
        "<?xml version=\"1.0\"?>\n<!DOCTYPE map SYSTEM \"map.dtd\">\n<!-- é -->\n{map}\n"
    ));
    let set = format!("{{\n{}\n}}\n", JSON_SHEET.replace("sheet.png", r".\\art\\été 1.PNG"));
    let wide: Vec<u8> = map.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for map in [map.into_bytes(), wide] {
        let project = Project::new(map)
            .with("Mes décors/R&D.TSJ", saved(&set))
            .with("Mes décors/art/été 1.PNG", png(32, 4, texel));
        assert_eq!(project.picture(), expected());
    }
}

#[test]
fn an_image_may_be_embedded() {
    let image = format!(
        r#"format="png"><data encoding="base64">{}</data></image>"#,
        base64(&png(32, 4, texel))
    );
    let set = SHEET.replace(r#"source="sheet.png"/>"#, &image);
    assert_eq!(Project::new(tmx("", &(set + &layer("", CSV)))).picture(), expected());
}

#[test]
fn an_object_inherits_from_its_template_and_its_templates_tileset() {
    let xml = r#"<template><tileset firstgid="10" source="../maps/b.tsx"/>
        <object name="chest" type="loot" gid="12" width="16"><properties><property name="gold" type="int" value="1"/>
        <property name="note">a &lt; b</property></properties></object></template>"#;
    let in_json = r#"{"type": "template", "tileset": {"firstgid": 10, "source": "../maps/b.tsx"},
        "object": {"name": "chest", "type": "loot", "gid": 12, "width": 16, "properties": [
        {"name": "gold", "type": "int", "value": 1}, {"name": "note", "type": "string", "value": "a < b"}]}}"#;
    let object = r#"<objectgroup><object template="../kinds/chest" name="mine" x="1" y="4"><properties>
        <property name="gold" type="int" value="9"/></properties></object></objectgroup>"#;
    for (listed, gid) in [("", 7), (r#"<tileset firstgid="20" source="b.tsx"/>"#, 22)] {
        for template in [xml, in_json] {
            let project = Project::of("", &format!("{listed}{object}"));
            let loaded = project.with("kinds/chest", template).with("maps/b.tsx", SHEET).open();
            let object = loaded.map.object(0).unwrap();
            assert_eq!((&*object.name, &*object.class), (c"mine", c"loot"));
            assert_eq!(
                (object.gid, object.size, loaded.tiles()),
                (gid, [16.0, 4.0], vec![(3, 1, 0)])
            );
            let texts = object.properties.clone().map(|at| &*loaded.map.property(at).unwrap().text);
            assert_eq!(texts.collect::<Vec<_>>(), [c"9", c"a < b"]);
        }
    }
}

#[test]
fn json_has_shapes_and_nested_properties() {
    let group = r#""type": "group", "layers": [{"type": "objectgroup", "objects": [
        {"polygon": [{"x": 0, "y": -1.5}, {"x": 2, "y": 3}]}, {"ellipse": true}, {"text": {"text": "hi"}}]}],
        "properties": [{"name": "door", "type": "class", "value": {"lock": {"level": 2.5}}},
        {"name": "next", "type": "file", "value": "../b.tmx"}]"#;
    let map = Project::new(json(JSON_SHEET, group)).open().map;
    let [polygon, ellipse, text] = [0, 1, 2].map(|at| map.object(at).unwrap());
    assert_eq!(polygon.points, [[0.0, -1.5], [2.0, 3.0]]);
    assert_eq!(
        (ellipse.shape, text.shape, &*text.text),
        (TILED_SHAPE_ELLIPSE, TILED_SHAPE_TEXT, c"hi")
    );
    let [level, next] = [0, 1].map(|at| map.property(at).unwrap());
    assert_eq!(
        (&*level.name, level.kind, level.number),
        (c"door.lock.level", TILED_VALUE_FLOAT, 2.5)
    );
    assert_eq!(&*next.text, c"b.tmx");
}
