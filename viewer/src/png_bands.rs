//! An RGBA PNG, written a band of rows at a time while other threads compress the bands before.
//!
//! Each band is deflated by itself and ends on a byte, so that the bands join into one stream.

use crate::options::Size;
use anyhow::{Result, anyhow};
use flate2::Compression;
use flate2::write::DeflateEncoder;
use png::chunk::IDAT;
use simd_adler32::Adler32;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::thread;

const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
/// An empty deflate block that is marked as the last.
const LAST_BLOCK: [u8; 2] = [0x03, 0x00];
const UP_FILTER: u8 = 2;
/// In pixels. Deflate sees only 32 KiB back, so a wider row has to find its repeats within itself,
/// which takes a longer search.
const WIDE_ROW: u32 = 2048;
/// Bounds the memory that bands take.
const MOST_THREADS: usize = 8;

/// `draw` fills in the tightly packed rows from one on: `rows` of them, or as many as are left.
pub fn write(
    file: &File,
    Size { width, height }: Size,
    rows: u32,
    mut draw: impl FnMut(u32, &mut [u8]) -> Result<()>,
) -> Result<()> {
    let mut encoder = png::Encoder::new(BufWriter::new(file), width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut png = encoder.write_header()?;
    png.write_chunk(IDAT, &ZLIB_HEADER)?;
    let (pitch, mut checksum) = (width as usize * 4, Adler32::new());
    let threads = thread::available_parallelism()?.get().min(MOST_THREADS);
    let (mut pixels, mut pending, mut spare) = (Vec::new(), VecDeque::new(), Vec::new());
    let level = Compression::new(if width > WIDE_ROW { 4 } else { 2 });
    let mut above = vec![0; pitch];
    for top in (0..height).step_by(rows as usize) {
        pixels.resize(rows.min(height - top) as usize * pitch, 0);
        draw(top, &mut pixels)?;
        let mut lines = std::mem::take(&mut spare);
        filter(&pixels, &mut above, &mut lines);
        checksum.write(&lines);
        pending.push_back(thread::Builder::new().spawn(move || (deflate(&lines, level), lines))?);
        let may_wait = if top + rows < height { threads } else { 0 };
        for oldest in pending.drain(..pending.len().saturating_sub(may_wait)) {
            let deflated;
            (deflated, spare) = oldest.join().map_err(|_| anyhow!("compression failed"))?;
            png.write_chunk(IDAT, &deflated?)?;
        }
    }
    png.write_chunk(IDAT, &[&LAST_BLOCK[..], &checksum.finish().to_be_bytes()].concat())?;
    Ok(png.finish()?)
}

/// Gives each row as its difference from the one above, which keeps tiles' repeats as they are and
/// turns what is flat or stretched into zeros. Leaves the last row in `above`.
fn filter(pixels: &[u8], above: &mut [u8], lines: &mut Vec<u8>) {
    lines.clear();
    for row in pixels.chunks(above.len()) {
        lines.push(UP_FILTER);
        lines.extend(row.iter().zip(&*above).map(|(byte, above)| byte.wrapping_sub(*above)));
        above.copy_from_slice(row);
    }
}

fn deflate(lines: &[u8], level: Compression) -> io::Result<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), level);
    encoder.write_all(lines)?;
    encoder.flush()?;
    Ok(std::mem::take(encoder.get_mut()))
}
