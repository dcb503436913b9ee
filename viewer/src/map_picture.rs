//! A whole Tiled map as a PNG file. It is drawn in pieces, so it can be larger than any image.

use crate::c_api::{Map, Sheet};
use crate::options::Size;
use crate::{output_file, png_bands};
use anyhow::{Result, ensure};
use rastrum::{Color, FRAME_NO_PARALLAX, Rect, View};
use std::io::{IsTerminal, stderr};
use std::path::Path;
use std::time::{Duration, Instant};

const MAX_SIDE: u32 = 1 << 20;
const MAX_PIXELS: u64 = 1 << 34;
const PIECE_WIDTH: u32 = 4096;
/// A band of about this many pixels stays in the cache until it is compressed.
const BAND_PIXELS: u32 = 1 << 18;
/// Any fewer, and most of the work would be listing the same tiles again.
const LEAST_BAND_ROWS: u32 = 32;

pub fn write(map: &Map<'_>, path: &Path) -> Result<()> {
    let bounds = map.info.bounds;
    let (width, height) = (bounds.width as u32, bounds.height as u32);
    ensure!(
        width.max(height) <= MAX_SIDE && u64::from(width) * u64::from(height) <= MAX_PIXELS,
        "{}: the picture would be {width}x{height}, past the limit of {MAX_SIDE} pixels a side and \
         {MAX_PIXELS} in all",
        map.options.map
    );
    let rows = (BAND_PIXELS / width).max(LEAST_BAND_ROWS).min(height);
    let mut sheet = Sheet::new(map, Size { width: width.min(PIECE_WIDTH), height: rows })?;
    let mut progress = Progress::new();
    let pitch = width * 4;
    let draw_band = |top: u32, pixels: &mut [u8]| {
        let rows = pixels.len() as u32 / pitch;
        for left in (0..width).step_by(PIECE_WIDTH as usize) {
            let viewport = Rect::new(0, 0, PIECE_WIDTH.min(width - left) as i32, rows as i32);
            let (x, y) = (bounds.x + left as i32, bounds.y + top as i32);
            let view = View { x: x.into(), y: y.into(), zoom: 1.0, viewport };
            sheet.draw(view, FRAME_NO_PARALLAX, 0, Color::default())?;
            sheet.read(viewport, pitch, &mut pixels[left as usize * 4..])?;
        }
        progress.report(top + rows, height);
        Ok(())
    };
    output_file::replace(path, |file| {
        png_bands::write(file, Size { width, height }, rows, draw_band)
    })
}

/// Tells standard error how far long work has come: on one line of a terminal, or seldom in a log.
struct Progress {
    due: Instant,
    is_terminal: bool,
    has_spoken: bool,
}

impl Progress {
    fn new() -> Self {
        let due = Instant::now() + Duration::from_secs(1);
        Self { due, is_terminal: stderr().is_terminal(), has_spoken: false }
    }

    fn report(&mut self, done: u32, all: u32) {
        if Instant::now() >= self.due || (self.has_spoken && done == all) {
            let (start, end, wait) =
                if self.is_terminal { ("\r", "", 200) } else { ("", "\n", 5000) };
            eprint!("{start}Drawn {}% of {all} rows{end}", done * 100 / all);
            (self.due, self.has_spoken) = (Instant::now() + Duration::from_millis(wait), true);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.has_spoken && self.is_terminal {
            eprintln!();
        }
    }
}
