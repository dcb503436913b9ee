//! Comparing two pictures, and leaving evidence when they differ.

use crate::{Bitmap, Texels, overlap, points, rect};
use std::fs;
use std::path::PathBuf;

/// How far the evidence reaches from the first wrong pixel.
const SHOWN_RADIUS: i32 = 1024;

/// Fails unless the pictures are the same in every byte. A failure names `case` and the first wrong
/// pixel, and writes the expected picture, the actual one and their difference as one PNG.
#[track_caller]
pub fn assert_same(case: &str, expected: &Bitmap, actual: &Bitmap) {
    assert_eq!((expected.size(), expected.texels), (actual.size(), actual.texels), "{case}");
    if expected.bytes == actual.bytes {
        return;
    }
    let mut wrong =
        points(expected.area()).filter(|&(x, y)| expected.get(x, y) != actual.get(x, y));
    let (x, y) = wrong.next().expect("the bytes differ");
    let around = rect(x - SHOWN_RADIUS, y - SHOWN_RADIUS, 2 * SHOWN_RADIUS, 2 * SHOWN_RADIUS);
    let shown = overlap(around, expected.area());
    let path = write_png(case, &side_by_side(&expected.crop(shown), &actual.crop(shown)));
    let size = expected.texels.size();
    panic!(
        "{case}: pixel ({x}, {y}) of {}x{} is {:?}, should be {:?}; {} more differ; see {}",
        expected.width,
        expected.height,
        &actual.get(x, y)[..size],
        &expected.get(x, y)[..size],
        wrong.count(),
        path.display()
    );
}

fn side_by_side(expected: &Bitmap, actual: &Bitmap) -> Bitmap {
    let visible = |[r, g, b, _]: [u8; 4]| match expected.texels {
        Texels::Rgba => [r, g, b, 255],
        _ => [r, r, r, 255],
    };
    Bitmap::colors((3 * expected.width, expected.height), |column, y| {
        let x = column % expected.width;
        match column / expected.width {
            0 => visible(expected.get(x, y)),
            1 => visible(actual.get(x, y)),
            _ if expected.get(x, y) == actual.get(x, y) => [0, 0, 0, 255],
            _ => [255, 0, 255, 255],
        }
    })
}

fn write_png(case: &str, picture: &Bitmap) -> PathBuf {
    // The test binary is in target/<profile>/deps.
    let binary = std::env::current_exe().unwrap();
    let folder = binary.ancestors().nth(3).unwrap().join("mismatches");
    fs::create_dir_all(&folder).unwrap();
    let name = format!("{} {case}", std::thread::current().name().unwrap_or_default());
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
    let path = folder.join(words.join("-") + ".png");
    let file = fs::File::create(&path).unwrap();
    let mut encoder = png::Encoder::new(file, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&picture.bytes).unwrap();
    path
}
