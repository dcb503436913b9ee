//! An extra: real maps against Tiled's own pictures. They belong to others, so they are kept outside
//! the project, in `../shared/data/tiled` with a `manifest.tsv`.

use crate::project::{Loaded, Picture, frame};
use rastrum_core::Renderer;
use rastrum_core::abi::*;
use rastrum_core::color::premultiply;
use rastrum_tests::Config;
use rastrum_tiled::{Map, read_from_disk};
use std::fs;
use std::io::{Cursor, Write};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data/tiled");
/// Qt rounds its blends differently.
const LEVELS: u8 = 3;
/// Where tiles are turned or stretched, Qt picks the other of two texels for a few pixels.
const STRAY_SHARE: f64 = 0.0001;

#[test]
fn real_maps_match_their_pictures_on_every_backend() {
    let Ok(manifest) = fs::read_to_string(format!("{FOLDER}/manifest.tsv")) else {
        // Not `eprintln`, whose output a passing test hides.
        let notice = "\nNOT CHECKED: real Tiled maps, as ../shared/data/tiled is absent\n";
        return std::io::stderr().write_all(notice.as_bytes()).unwrap();
    };
    let mut renderers = Config::BACKENDS.map(|config| Renderer::new(config.open()).unwrap());
    let rows: Vec<Vec<_>> = manifest.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let [map, expected, flags, features, ..] = row[..] else { panic!("a short row: {row:?}") };
        let mut pictures = Vec::new();
        renderers = renderers.map(|mut renderer| {
            let map = Map::load(&mut renderer, &format!("{FOLDER}/{map}"), &mut read_from_disk);
            let mut loaded = Loaded { map: map.unwrap(), renderer };
            pictures.push(draw(&mut loaded, flags));
            loaded.map.destroy(&mut loaded.renderer).unwrap();
            loaded.renderer
        });
        assert!(pictures.iter().all(|picture| *picture == pictures[0]), "{map}: backends differ");
        let is_resampled = ["rotation", "tile-objects"].iter().any(|word| features.contains(word));
        let strays = stray_share(&pictures[0], expected);
        assert!(strays <= if is_resampled { STRAY_SHARE } else { 0.0 }, "{map}: {strays} differ");
    }
}

/// The picture that tmxrasterizer's flags ask for.
fn draw(loaded: &mut Loaded, flags: &str) -> Picture {
    let mut frame = frame(loaded.bounds());
    for (flag, value) in flags.split(" --").filter_map(|flag| flag.split_once(' ')) {
        if flag == "advance-animations" {
            frame.time = value.parse().unwrap();
            continue;
        }
        assert_eq!(flag, "hide-layer");
        for number in 0..loaded.map.layers().len() as u32 {
            let layer = loaded.map.layer(number).unwrap();
            let is_named =
                layer.name.to_str().unwrap().eq_ignore_ascii_case(value.trim_matches('\''));
            if is_named && layer.kind != TILED_LAYER_GROUP {
                loaded.map.show_layer(number, false).unwrap();
            }
        }
    }
    loaded.draw(&frame)
}

fn stray_share(picture: &Picture, expected: &str) -> f64 {
    let file = Cursor::new(fs::read(format!("{FOLDER}/{expected}")).unwrap());
    let mut decoder = png::Decoder::new(file);
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0_u32; reader.output_buffer_size().unwrap() / 4];
    let info = reader.next_frame(bytemuck::cast_slice_mut(&mut pixels)).unwrap();
    let size = (info.width as usize, info.height as usize, info.color_type);
    assert_eq!(size, (picture[0].len(), picture.len(), png::ColorType::Rgba), "{expected}");
    let strays = pixels.iter().zip(picture.iter().flatten()).filter(|&(&theirs, &ours)| {
        premultiply(theirs).to_le_bytes().iter().zip(ours).any(|(a, b)| a.abs_diff(b) > LEVELS)
    });
    strays.count() as f64 / pixels.len() as f64
}
