//! Reads the PNG files that a demo's level names.

use crate::options::Size;
use anyhow::{Context, Result, ensure};
use png::{ColorType, Decoder, Transformations};
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

pub struct Decoded {
    pub size: Size,
    /// Straight RGBA.
    pub pixels: Vec<u8>,
    pub has_alpha: bool,
}

pub fn read(path: &Path) -> Result<Decoded> {
    decode(path).with_context(|| format!("cannot read {}", path.display()))
}

fn decode(path: &Path) -> Result<Decoded> {
    let mut decoder = Decoder::new(BufReader::new(File::open(path)?));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let (width, height) = reader.info().size();
    let longest = rastrum::MAX_IMAGE_SIDE as u32;
    ensure!(width.max(height) <= longest, "it is {width}x{height}, past {longest} a side");
    let mut samples = vec![0; reader.output_buffer_size().context("it is too large")?];
    let color = reader.next_frame(&mut samples)?.color_type;
    let pixels = samples.chunks_exact(color.samples()).flat_map(|pixel| match *pixel {
        [r, g, b, a] => [r, g, b, a],
        [r, g, b] => [r, g, b, 255],
        [grey, a] => [grey, grey, grey, a],
        _ => [pixel[0], pixel[0], pixel[0], 255],
    });
    let has_alpha = matches!(color, ColorType::Rgba | ColorType::GrayscaleAlpha);
    Ok(Decoded { size: Size { width, height }, pixels: pixels.collect(), has_alpha })
}
