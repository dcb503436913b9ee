//! The strip at the foot of the window, with the backend, the frame time and the keys.

use crate::c_api::{Renderer, Target};
use crate::options::Size;
use anyhow::Result;
use rastrum::{Color, FIT_SCALE, Layer, Point, Stats};
use std::time::Duration;

/// Of the built-in font.
const GLYPH: u32 = 8;
const LINE: u32 = GLYPH + 4;
const MARGIN: u32 = 6;
const PANEL: Color = Color::new(10, 12, 30, 215);
const FIGURES: Color = Color::new(255, 220, 110, 255);
const KEYS: Color = Color::new(205, 210, 230, 255);
/// The figures are means over this long, so that they can be read.
const PERIOD: Duration = Duration::from_millis(500);

pub struct Overlay<'a> {
    renderer: &'a Renderer,
    target: Option<Target<'a>>,
    /// The renderer's totals at the start of this period.
    totals: Stats,
    figures: String,
}

impl<'a> Overlay<'a> {
    pub fn new(renderer: &'a Renderer) -> Self {
        Self { renderer, target: None, totals: Stats::default(), figures: String::new() }
    }

    fn update_figures(&mut self) -> Result<()> {
        let (now, then) = (self.renderer.stats()?, self.totals);
        let frames =
            now.frames_shown + now.frames_skipped - then.frames_shown - then.frames_skipped;
        let elapsed = Duration::from_nanos(now.frame_nanoseconds - then.frame_nanoseconds);
        if elapsed >= PERIOD {
            let mean = |field: fn(&Stats) -> u64| (field(&now) - field(&then)) / frames;
            let milliseconds = |nanoseconds| nanoseconds as f64 / 1e6;
            let whole = mean(|it| it.frame_nanoseconds);
            self.figures = format!(
                "{:.1} ms a frame, {:.1} of it waiting   {} quads, {} culled   {} KiB up",
                milliseconds(whole),
                milliseconds(mean(|it| it.wait_nanoseconds)),
                mean(|it| it.quads),
                mean(|it| it.culled),
                mean(|it| it.uploaded_bytes) >> 10,
            );
            self.totals = now;
        }
        Ok(())
    }

    /// Draws a heading, the figures and lines of keys, for a window of this size and display scale.
    pub fn draw(
        &mut self,
        heading: &str,
        keys: &[&str],
        window: Size,
        scale: f64,
    ) -> Result<Layer> {
        self.update_figures()?;
        let scale = scale.round().max(1.0) as u32;
        let height = (2 + keys.len() as u32) * LINE + 2 * MARGIN - (LINE - GLYPH);
        let size = Size { width: window.width.div_ceil(scale), height };
        let target = match self.target.take().filter(|target| target.size == size) {
            Some(target) => self.target.insert(target),
            None => self.target.insert(Target::new(self.renderer, size)?),
        };
        target.clear(PANEL)?;
        let lines = [(heading, FIGURES), (&self.figures, FIGURES)];
        for (row, (text, color)) in
            (0..).zip(lines.into_iter().chain(keys.iter().map(|&it| (it, KEYS))))
        {
            target.write(
                Point { x: MARGIN as i32, y: (MARGIN + row * LINE) as i32 },
                color,
                text,
            )?;
        }
        let offset = Point { x: 0, y: window.height as i32 - (height * scale) as i32 };
        Ok(Layer { fit: FIT_SCALE, scale: scale.into(), offset, ..target.layer() })
    }
}
