//! Changes to the scenery. Each touches only the rectangle around it.

use super::{Field, checked, terrain};
use crate::abi::*;
use crate::area::Area;
use crate::color::{alpha, over, scale};
use crate::error::{known_flags, unused};
use crate::scene::{check_point, for_each_named};
use crate::{Renderer, Result, limit, require};
use std::ops::Range;

impl Field {
    /// Clears the level and paints rectangles in order, each over those before it.
    pub fn set_terrain(&mut self, renderer: &mut Renderer, terrain: &[Terrain]) -> Result<()> {
        for_each_named(terrain, "terrain", |_, terrain @ &Terrain { area, style, .. }| {
            require!(style <= TERRAIN_MOUNTAIN, "style is {style}, not an RST_TERRAIN_* value");
            limit!("the size", area.width.max(area.height), MAX_IMAGE_SIDE);
            checked(area)?;
            self.check_laps(terrain::Painter::new(terrain).reach())
        })?;
        renderer.edit_texels(self.image, self.area(), |_, row| row.fill(0))?;
        terrain.iter().try_for_each(|terrain| {
            let painter = terrain::Painter::new(terrain);
            self.edit(renderer, painter.reach(), |from, row| painter.paint_row(from, row))
        })
    }

    /// Clears a disc: on each row dy from its centre, the pixels with dx * dx + dy * dy <= r * r.
    pub fn dig(&mut self, renderer: &mut Renderer, center: Point, radius: i32) -> Result<()> {
        require!(radius >= 0, "radius is {radius}, cannot be negative");
        limit!("radius", radius, MAX_IMAGE_SIDE);
        check_point(center, "the centre")?;
        let around =
            Area::new(center.x - radius, center.y - radius, 2 * radius + 1, 2 * radius + 1);
        // Of a pixel's repeats, the one nearest to the centre decides.
        let from =
            Point { x: center.x - self.across.length / 2, y: center.y - self.down.length / 2 };
        self.edit(renderer, self.one_lap(around, from), |from, row| {
            let reach = (radius * radius - (from.y - center.y).pow(2)).isqrt();
            let span = within(center.x - reach - from.x..center.x + reach + 1 - from.x, row.len());
            row[span].fill(0);
        })
    }

    /// Sets every pixel of a rectangle to a colour. A transparent one digs.
    pub fn build(&mut self, renderer: &mut Renderer, area: Rect, color: Color) -> Result<()> {
        let lap = self.one_lap(checked(area)?, Point { x: area.x, y: area.y });
        self.edit(renderer, lap, |_, row| row.fill(color.premultiplied()))
    }

    /// Puts an image into the scenery.
    pub fn stamp(&mut self, renderer: &mut Renderer, stamp: &Stamp) -> Result<()> {
        let Stamp { flags, position, mode, .. } = *stamp;
        known_flags(flags, QUAD_FLIP_X | QUAD_FLIP_Y)?;
        unused(stamp.reserved)?;
        require!(mode <= STAMP_STAIN, "mode is {mode}, not an RST_STAMP_* value");
        check_point(position, "the position")?;
        self.stamp.read(renderer, stamp.image, stamp.palette, stamp.source)?;
        let whole = Area::new(0, 0, self.stamp.width, self.stamp.height);
        self.check_laps(whole.shifted(position))?;
        self.edit(renderer, whole.shifted(position), |from, row| {
            let from = Point { x: from.x - position.x, y: from.y - position.y };
            self.stamp.paint_row(whole, flags, from, row, |source, scenery| match mode {
                STAMP_OVER => over(source, scenery),
                STAMP_BEHIND => over(scenery, source),
                STAMP_ERASE => scale(scenery, !alpha(source)),
                _ => stained(source, scenery),
            });
        })
    }

    fn check_laps(&self, area: Area) -> Result<()> {
        let laps = self.repeats(self.area(), area).take(MAX_LAPS as usize + 1).count();
        limit!("the number of repeats that it falls on", laps, MAX_LAPS);
        Ok(())
    }

    /// Gives `change` each run of the level that an area falls on, with where in the area it starts.
    fn edit(
        &self,
        renderer: &mut Renderer,
        area: Area,
        mut change: impl FnMut(Point, &mut [u32]),
    ) -> Result<()> {
        self.parts(area).try_for_each(|(part, corner)| {
            renderer.edit_texels(self.image, part, |y, row| {
                change(Point { x: part.left + corner.x, y: y + corner.y }, row);
            })
        })
    }
}

/// The part of a span that lies in a row.
fn within(span: Range<i32>, length: usize) -> Range<usize> {
    let clamp = |at: i32| (at.max(0) as usize).min(length);
    clamp(span.start)..clamp(span.end)
}

/// Source-atop, with the scenery's alpha kept exactly.
fn stained(source: u32, scenery: u32) -> u32 {
    let kept = scale(scenery, !alpha(source)).to_le_bytes();
    let added = scale(source, alpha(scenery)).to_le_bytes();
    let [r, g, b] = [0, 1, 2].map(|at| kept[at].saturating_add(added[at]).min(alpha(scenery)));
    u32::from_le_bytes([r, g, b, alpha(scenery)])
}
