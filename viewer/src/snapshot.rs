//! One frame of a demo as a PNG file.

use crate::c_api::{Controls, Demo, Renderer};
use crate::options::Size;
use crate::output_file;
use anyhow::Result;
use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

pub fn write(renderer: &Renderer, demo: &mut Demo<'_>, frame: u32, path: &Path) -> Result<()> {
    let size = demo.size();
    let mut pixels = vec![0; size.width as usize * size.height as usize * 3];
    renderer.compose(
        &demo.draw(frame, &Controls::default())?,
        size,
        rastrum::FORMAT_RGB24,
        &mut pixels,
    )?;
    output_file::replace(path, |file| encode(&pixels, size, file))
}

fn encode(pixels: &[u8], size: Size, file: &File) -> Result<()> {
    let mut encoder = png::Encoder::new(BufWriter::new(file), size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    Ok(writer.finish()?)
}
