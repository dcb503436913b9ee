//! `rastrum render`.

use crate::run::rastrum;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use tempfile::TempDir;

const RED: [u8; 4] = [255, 0, 0, 255];
const FAINT_BLUE: [u8; 4] = [0, 0, 255, 128];

/// A folder with `MAP.TMX`, whose first and last cells hold a red tile that turns faint blue.
fn project(columns: usize, more_layers: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let mut encoder = png::Encoder::new(File::create(folder.path().join("a b.png")).unwrap(), 2, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data([RED, FAINT_BLUE].as_flattened()).unwrap();
    let map = format!(
        r#"<map width="{columns}" height="2" tilewidth="40" tileheight="35">
        <tileset firstgid="1" tilewidth="1" tileheight="1" tilerendersize="grid"><image source="a b.png"/>
        <tile id="0"><animation><frame tileid="0" duration="9"/><frame tileid="1" duration="9"/></animation></tile>
        </tileset><layer name="Ground"><data encoding="csv">1,{}1</data></layer>{more_layers}</map>"#,
        "0,".repeat(2 * columns - 2)
    );
    fs::write(folder.path().join("MAP.TMX"), map).unwrap();
    folder
}

fn command(folder: &TempDir, options: &str) -> crate::run::Run {
    let folder = folder.path();
    rastrum(&format!("render {options}")).with_paths(&[
        &folder.join("MAP.TMX"),
        Path::new("--out"),
        &folder.join("out.png"),
    ])
}

fn render(folder: &TempDir, options: &str) -> Vec<[u8; 4]> {
    assert_eq!(command(folder, options).output(), "");
    let file = BufReader::new(File::open(folder.path().join("out.png")).unwrap());
    let mut decoder = png::Decoder::new(file);
    decoder.ignore_checksums(false);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![[0; 4]; reader.output_buffer_size().unwrap() / 4];
    reader.next_frame(pixels.as_flattened_mut()).unwrap();
    reader.finish().unwrap();
    pixels
}

#[test]
fn a_map_may_be_wider_than_any_image() {
    let (width, pixels) = (36_000, render(&project(900, ""), ""));
    assert_eq!(pixels.len(), width * 70);
    for (at, pixel) in pixels.into_iter().enumerate() {
        let is_tile = matches!((at % width / 40, at / width / 35), (0, 0) | (899, 1));
        assert_eq!(pixel, if is_tile { RED } else { [0; 4] }, "{at}");
    }
}

#[test]
fn options_choose_the_time_the_layers_and_the_backend() {
    let folder = project(2, "");
    let later = render(&folder, "--time 10");
    assert_eq!(later[0], FAINT_BLUE);
    assert_eq!(render(&folder, "--time 10 --backend vulkan"), later);
    assert_eq!(render(&folder, "--hide-layer gROUND"), [[0; 4]; 80 * 70]);
}

#[test]
fn a_failure_leaves_the_old_picture() {
    let text = "<objectgroup><object><text>a</text></object></objectgroup>";
    let huge = r#"<imagelayer offsetx="2000000"/>"#;
    for (layer, cause) in [(text, "is text"), (huge, "past the limit"), ("<layer/>", "no data")] {
        let folder = project(2, layer);
        fs::write(folder.path().join("out.png"), "old").unwrap();
        command(&folder, "").fails_with(&["MAP.TMX", cause]);
        assert_eq!(fs::read(folder.path().join("out.png")).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    }
    assert_eq!(render(&project(2, text), "--skip-text")[0], RED);
}

#[test]
fn with_no_display_it_says_where_the_picture_is() {
    let folder = project(2, "");
    let mut run = rastrum("render").with_paths(&[&folder.path().join("MAP.TMX")]);
    let said = run.output();
    let (_, path) = said.trim_end().split_once(" is in ").unwrap();
    assert!(path.ends_with("rastrum-MAP.png") && Path::new(path).is_file(), "{said}");
}
