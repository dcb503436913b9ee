//! The commands for a quad that is checked, clipped and in sight.

use super::coloring::Coloring;
use super::{Encoder, Recording};
use crate::abi::*;
use crate::area::Area;
use crate::batch::*;
use crate::color::alpha;
use crate::images::Storage;
use crate::lookup::Chain;
use crate::quad::Shape;
use crate::sampling::{Narrowed, Sampling};
use crate::view::Mapping;
use crate::{Result, fail};
use std::sync::atomic::Ordering;

/// The most commands that one quad is cut into so that its positions fit in 32 bits.
const MAX_PIECES: usize = 4096;

impl Encoder<'_> {
    #[inline(always)]
    pub(super) fn emit(
        &mut self,
        quad: &Quad,
        shape: Shape,
        coloring: &Coloring,
        mask: Option<u32>,
        bounds: Area,
    ) -> Result<()> {
        let Coloring { chain, color, silhouette, combine, table } = *coloring;
        let mut command = Command {
            bounds,
            source: Source::Constant,
            combine,
            color,
            mask: None,
            silhouette,
            overwrites: false,
        };
        if let Some(table) = table {
            self.note_read(table.table);
            let tables = &mut self.recording.batch.tables;
            command.combine = Combine::Table(tables.len() as u32);
            tables.push(table);
        }

        // Whether every texel has a sample, and whether every sample is opaque too.
        let (mut whole, mut opaque) = (true, true);
        let mut sampled = None;
        if let Some((image, rect)) = shape.source {
            let lookup = self.read(image, chain)?;
            (whole, opaque) = match self.images[image].storage {
                Storage::Rgba => (!self.to.indexed, self.images[image].opaque),
                Storage::Index => {
                    let lookup = &self.recording.batch.lookups[lookup as usize];
                    (false, lookup.solid && lookup.key.is_none())
                }
                _ => (false, false),
            };
            match self.direct(quad, shape.area, rect) {
                Some(direct) => command.source = Source::Direct(Direct { image, lookup, ..direct }),
                None => sampled = Some((image, lookup, rect)),
            }
        }
        if command.combine == Combine::Over && opaque && alpha(color) == 255 && mask.is_none() {
            command.combine = Combine::Replace;
        }
        command.overwrites =
            command.combine == Combine::Replace && (whole || opaque) && mask.is_none();

        let paints_opaque = opaque && alpha(color) == 255 && !self.to.indexed;
        self.recording.leaves_opaque &= paints_opaque || command.combine != Combine::Replace;
        if sampled.is_some() || mask.is_some() {
            // Copies, so that the common path need not keep the originals in memory.
            return self.emit_with_samplers(&{ *quad }, shape.area, &{ command }, sampled, mask);
        }
        if command.overwrites && paints_opaque {
            let whole_target =
                self.to.target.is_some_and(|slot| self.images[slot].area() == bounds);
            self.recording.leaves_opaque |= whole_target;
        }
        self.recording.batch.commands.push(command);
        Ok(())
    }

    /// For a quad that covers `area`, and whose source (an image, its lookup and its part) or mask
    /// needs a sampler.
    #[inline(never)]
    fn emit_with_samplers(
        &mut self,
        quad: &Quad,
        area: Area,
        command: &Command,
        source: Option<(u32, u32, Area)>,
        mask: Option<u32>,
    ) -> Result<()> {
        let source = source
            .map(|(image, lookup, rect)| Sampling::of_source(quad, area, image, lookup, rect))
            .transpose()?;
        let mask = mask.map(|image| {
            let bitmap = &self.images[image];
            let lookup = self.read(image, Chain::of_coverage(bitmap));
            lookup.map(|lookup| Sampling::of_mask(quad, area, image, lookup, bitmap.area()))
        });
        self.emit_sampled(*command, [source, mask.transpose()?], &mut 0)
    }

    /// The source, but for its image and lookup, of a quad that has one texel to a world pixel, in
    /// a view that shows one of every 2^n of those.
    #[inline(always)]
    fn direct(&self, quad: &Quad, area: Area, rect: Area) -> Option<Direct> {
        if quad.has(QUAD_FLIP_DIAGONAL) {
            return None;
        }
        // From the texels' centres, where every filter gives the texel itself.
        let mut phase = [quad.u, quad.v];
        if quad.has(QUAD_STEPPED) {
            if [quad.du_dx, quad.dv_dx, quad.du_dy, quad.dv_dy] != [ONE, 0, 0, ONE] {
                return None;
            }
            phase = phase.map(|start| start.saturating_sub((ONE / 2).into()));
        }
        let within_texel = |phase: &i64| (i64::from(-ONE / 2)..i64::from(ONE / 2)).contains(phase);
        if phase[0] | phase[1] != 0
            && !(quad.filter == FILTER_NEAREST && phase.iter().all(within_texel))
        {
            return None;
        }
        self.to.mapping.lattice?.lay(quad.flags, area, rect)
    }

    /// Adds a command that has samplers, in halves while their positions are too far apart.
    fn emit_sampled(
        &mut self,
        mut command: Command,
        samplings: [Option<Sampling>; 2],
        pieces: &mut usize,
    ) -> Result<()> {
        let axes = self.axes();
        let mut samplers = [None; 2];
        for (sampler, sampling) in samplers.iter_mut().zip(&samplings) {
            match sampling.map(|sampling| sampling.narrow(self.to.mapping, command.bounds, axes)) {
                None => {}
                Some(Narrowed::Fits(fits)) => *sampler = Some(fits),
                Some(Narrowed::Missed) => return Ok(()),
                Some(Narrowed::TooWide) => {
                    *pieces += 1;
                    self.check_room(1)?;
                    if *pieces == MAX_PIECES {
                        fail!(
                            Limit,
                            "the visible part spans over {MAX_PIECES} blocks of 32768 texels"
                        );
                    }
                    return command.bounds.halves().into_iter().try_for_each(|bounds| {
                        self.emit_sampled(Command { bounds, ..command }, samplings, pieces)
                    });
                }
            }
        }
        let batch = &mut self.recording.batch;
        command.overwrites &= samplers[0].is_none_or(|source| source.edge != Edge::Cut);
        let [source, mask] = samplers.map(|sampler| {
            batch.samplers.push(sampler?);
            Some(batch.samplers.len() as u32 - 1)
        });
        command.source = source.map_or(command.source, Source::Sampled);
        batch.commands.push(Command { mask, ..command });
        Ok(())
    }

    /// Notes that the batch reads an image, and returns the lookup for its texels.
    #[inline(always)]
    fn read(&mut self, image: u32, chain: Chain) -> Result<u32> {
        self.note_read(image);
        if self.images[image].storage == Storage::Rgba {
            return Ok(0);
        }
        let Recording { batch, lookups, .. } = self.recording;
        lookups.find(chain, batch, self.images, self.palettes)
    }

    #[inline(always)]
    fn note_read(&self, slot: u32) {
        self.images[slot].read_by_batch.store(self.recording.serial, Ordering::Relaxed);
    }

    /// Where the batch holds a zoomed view's axes, which are added on first use.
    fn axes(&mut self) -> Option<Point> {
        let Mapping { bounds, columns, rows, revision, .. } = self.to.mapping;
        if !self.to.mapping.is_zoomed() {
            return None;
        }
        if self.recording.axes.is_none_or(|(added, _)| added != *revision) {
            let axes = &mut self.recording.batch.axes;
            let first = axes.len() as i32;
            axes.extend(columns.iter().chain(rows));
            let at = Point { x: first - bounds.left, y: first + bounds.width() - bounds.top };
            self.recording.axes = Some((*revision, at));
        }
        self.recording.axes.map(|(_, at)| at)
    }
}
