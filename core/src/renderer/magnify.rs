//! Draws a zoomed-in list at 1:1 and enlarges the result once.
//!
//! A zoomed view is the nearest scaling of the 1:1 picture, so the pixels are the same, provided
//! that what lies under the list is too. That is known straight after a clear.

use super::{Renderer, Scratch};
use crate::Result;
use crate::abi::*;
use crate::area::Area;
use crate::batch::{Command, Source};
use crate::color::alpha;
use crate::encode::{Destination, Encoder};
use crate::view::Mapping;

/// With fewer quads than one to this many pixels, enlarging costs more than it saves.
const PIXELS_PER_QUAD: u64 = 8192;

/// A list that is better drawn at 1:1.
pub(super) struct Magnified {
    canvas: u32,
    target: u32,
    /// The command that cleared the target.
    ground: Command,
    /// In target pixels.
    clip: Area,
    /// The world pixels that the clip shows.
    visible: Area,
}

impl Renderer {
    /// Whether a list, drawn now on the canvas in this slot, can and should be drawn at 1:1.
    pub(super) fn worth_magnifying(&self, canvas: u32, list: List) -> Option<Magnified> {
        let state = &self.canvases[canvas];
        let to = state.destination(&self.images).ok()?;
        let (target, clip, visible) = (to.target?, to.clip, to.visible());
        let ground = *self.recording.batch.commands.last()?;
        let quads = self.lists.get(list.id, "list").ok()?;
        // That is an error, which only the plain path sees.
        let reads_target = |quad: &Quad| state.draws_on(quad.image) || state.draws_on(quad.mask);
        (self.pending_target == Some(target)
            && matches!(ground.source, Source::Constant)
            && ground.overwrites
            && ground.bounds.contains(clip)
            && visible.width() <= clip.width()
            && visible.height() <= clip.height()
            && visible.pixels() < clip.pixels()
            && visible.left.abs().max(visible.top.abs()) <= MAX_COORDINATE
            && quads.len() as u64 * PIXELS_PER_QUAD >= clip.pixels()
            && !quads.iter().any(reads_target))
        .then_some(Magnified { canvas, target, ground, clip, visible })
    }

    /// Draws a list, or nothing if one of its quads is at fault.
    pub(super) fn draw_magnified(&mut self, plan: &Magnified, list: List) -> Result<()> {
        let Magnified { target, ground, clip, visible, .. } = *plan;
        let hidden_ground = self.recording.batch.commands.pop_if(|_| ground.bounds == clip);
        let drawn = self.draw_unzoomed(plan, list);
        self.aim_at(target)?;
        let (image, slot) = drawn.inspect_err(|_| {
            hidden_ground.into_iter().for_each(|ground| self.lay_ground(target, ground));
        })?;

        let Rect { x, y, width, height } = visible.into();
        let source = Rect { x: 0, y: 0, width, height };
        let picture =
            Quad { image, source, x, y, width, height, blend: BLEND_REPLACE, ..Quad::default() };
        let Self { images, palettes, recording, canvases, .. } = self;
        let to = canvases[plan.canvas].destination(images)?;
        Encoder { images, palettes, recording, stats: &mut Stats::default(), to }.add(&picture)?;
        recording.leaves_opaque |= images[slot].opaque && clip == images[target].area();
        Ok(())
    }

    /// Draws the visible part of the world in the corner of a scratch image, and returns that.
    fn draw_unzoomed(&mut self, plan: &Magnified, list: List) -> Result<(Image, u32)> {
        // The target's size, so that it need not be made again as the view scrolls and zooms.
        let (whole, storage) = (self.images[plan.target].area(), self.images[plan.target].storage);
        let (image, slot) = self.scratch(Scratch::Unzoomed, whole, storage)?;
        let corner = Area::new(0, 0, plan.visible.width(), plan.visible.height());
        self.aim_at(slot)?;
        // Sprites are drawn faster on an image that is known to be opaque, all of it.
        let settled = self.recording.leaves_opaque || storage.is_indexed();
        let bounds = if settled { corner } else { whole };
        self.lay_ground(slot, Command { bounds, ..plan.ground });

        let mapping =
            &Mapping::scrolled(corner, Point { x: plan.visible.left, y: plan.visible.top });
        let Self { images, palettes, recording, stats, canvases, lists, .. } = self;
        let shown = canvases[plan.canvas].destination(images)?;
        let to = Destination { target: Some(slot), mapping, clip: corner, ..shown };
        Encoder { images, palettes, recording, stats, to }
            .all_or_nothing(|encoder| encoder.add_all(lists.get(list.id, "list")?, "list"))?;
        Ok((image, slot))
    }

    /// Adds a constant that overwrites to the batch in hand, which is for `target`.
    fn lay_ground(&mut self, target: u32, ground: Command) {
        let (bitmap, recording) = (&self.images[target], &mut self.recording);
        recording.leaves_opaque = !bitmap.storage.is_indexed()
            && alpha(ground.color) == 255
            && (recording.leaves_opaque || ground.bounds == bitmap.area());
        recording.batch.commands.push(ground);
    }
}
