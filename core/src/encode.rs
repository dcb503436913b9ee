//! Turns quads into commands: every check, cull and clip happens here, once for all backends.

use crate::abi::*;
use crate::area::Area;
use crate::batch::*;
use crate::color::{WHITE, alpha, scale};
use crate::images::{Images, Storage};
use crate::lookup::{Chain, Lookups};
use crate::palette::Colors;
use crate::quad::Shape;
use crate::sampling::{Narrowed, Sampling};
use crate::view::Mapping;
use crate::{Pool, Result, fail, limit, require};
use std::sync::atomic::Ordering;

/// The most commands that one quad is cut into so that its positions fit in 32 bits.
const MAX_PIECES: usize = 4096;

/// A batch that is being filled.
#[derive(Default)]
pub(crate) struct Recording {
    pub batch: Batch,
    /// Differs between any two batches of a renderer.
    pub serial: u64,
    pub lookups: Lookups,
    /// The target is RGBA, and is known to have alpha 255 everywhere after these commands.
    pub leaves_opaque: bool,
    /// The revision of the mapping whose axes were added last, and where they are.
    axes: Option<(u64, Point)>,
}

impl Recording {
    pub fn restart(&mut self) {
        let Batch { commands, samplers, tables, lookups, axes } = &mut self.batch;
        commands.clear();
        samplers.clear();
        tables.clear();
        lookups.clear();
        axes.clear();
        self.lookups.forget();
        (self.serial, self.axes) = (self.serial + 1, None);
    }

    /// Whether the batch should be drawn before more is added, to keep its memory bounded.
    pub fn is_full(&self) -> bool {
        let Batch { commands, samplers, tables, lookups, axes } = &self.batch;
        commands.len().max(samplers.len()).max(tables.len()) >= 1 << 16
            || lookups.len() >= 1 << 10
            || axes.len() >= 1 << 18
    }
}

/// Where quads go, and the defaults that they take.
#[derive(Clone, Copy)]
pub(crate) struct Destination<'a> {
    /// The target's slot, unless it is the game's memory.
    pub target: Option<u32>,
    pub indexed: bool,
    pub mapping: &'a Mapping,
    /// In target pixels, inside the mapping's bounds.
    pub clip: Area,
    pub palette: Palette,
    pub translucency: Table,
}

/// Adds quads for one destination to a recording.
pub(crate) struct Encoder<'a> {
    pub images: &'a Images,
    pub palettes: &'a Pool<Colors>,
    pub recording: &'a mut Recording,
    pub stats: &'a mut Stats,
    pub to: Destination<'a>,
}

/// How a checked quad's texels become pixels.
struct Coloring {
    chain: Chain,
    color: u32,
    silhouette: bool,
    combine: Combine,
    table: Option<TableBlend>,
}

/// A checked quad that is added in many places: the glyphs of a text, or the runs of a line.
pub(crate) struct Stamp<'e, 'a> {
    encoder: &'e mut Encoder<'a>,
    quad: Quad,
    image: Option<u32>,
    coloring: Coloring,
    mask: Option<u32>,
}

impl Stamp<'_, '_> {
    /// Adds the quad over a world area. If it has an image, `source` lies inside it.
    #[inline]
    pub fn add(&mut self, area: Area, source: Area) -> Result<()> {
        let shape = Shape { area, source: self.image.map(|image| (image, source)) };
        self.encoder.place(&self.quad, shape, &self.coloring, self.mask)
    }
}

impl<'a> Encoder<'a> {
    /// Runs `add`, and takes back the commands that it made if it fails.
    #[inline]
    pub fn all_or_nothing(mut self, add: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let Recording { batch, leaves_opaque, .. } = &*self.recording;
        let before = (batch.commands.len(), *leaves_opaque, *self.stats);
        add(&mut self).inspect_err(|_| {
            self.recording.batch.commands.truncate(before.0);
            (self.recording.leaves_opaque, *self.stats) = (before.1, before.2);
        })
    }

    /// Adds each quad of an array, naming the one that fails.
    pub fn add_all(&mut self, quads: &[Quad], name: &str) -> Result<()> {
        for (index, quad) in quads.iter().enumerate() {
            self.add(quad).map_err(|error| error.within(format_args!("{name}[{index}]")))?;
        }
        Ok(())
    }

    /// Adds a quad with no image over everything inside the clip, wherever the view is.
    pub fn add_everywhere(&mut self, paint: &Quad) -> Result<()> {
        let clip = self.to.clip;
        let mut plain = Encoder {
            to: Destination { mapping: &Mapping::identity(clip), ..self.to },
            recording: self.recording,
            stats: self.stats,
            ..*self
        };
        let Rect { x, y, width, height } = clip.into();
        plain.add(&Quad { x, y, width, height, ..*paint })
    }

    /// Checks a quad once, to add it in many places.
    pub fn stamp(&mut self, quad: &Quad) -> Result<Stamp<'_, 'a>> {
        let shape = quad.shape(self.images)?;
        let (coloring, mask) = self.check(quad, shape)?;
        let image = shape.source.map(|(image, _)| image);
        Ok(Stamp { encoder: self, quad: *quad, image, coloring, mask })
    }

    /// Adds the commands for one quad. It is checked whether or not it can be seen.
    #[inline]
    pub fn add(&mut self, quad: &Quad) -> Result<()> {
        let shape = quad.shape(self.images)?;
        if quad.has(QUAD_MARKER) {
            return Ok(());
        }
        let (coloring, mask) = self.check(quad, shape)?;
        self.place(quad, shape, &coloring, mask)
    }

    /// Checks a quad against the destination, and returns its colouring and its mask's slot.
    #[inline]
    fn check(&self, quad: &Quad, shape: Shape) -> Result<(Coloring, Option<u32>)> {
        let storage = shape.source.map(|(image, _)| self.images[image].storage);
        let coloring = self.coloring(quad, shape, storage)?;
        let mask = match quad.mask.id {
            0 => None,
            _ => Some(self.images.image(quad.mask, "mask")?),
        };
        if let Some((image, rect)) = shape.source {
            self.check_readable(image, "image", quad.has(QUAD_REPEAT).then_some(rect))?;
        }
        if let Some(mask) = mask {
            let repeated = quad.has(QUAD_REPEAT_MASK).then(|| self.images[mask].area());
            self.check_readable(mask, "mask", repeated)?;
        }
        Ok((coloring, mask))
    }

    /// Clips a checked quad, and adds what is left of it.
    #[inline]
    fn place(
        &mut self,
        quad: &Quad,
        shape: Shape,
        coloring: &Coloring,
        mask: Option<u32>,
    ) -> Result<()> {
        self.stats.quads += 1;
        let bounds = self.to.mapping.to_target(quad.clipped(shape.area)).intersect(self.to.clip);
        let invisible = match self.to.indexed {
            // A constant is zero only if it was remapped to the key.
            true => quad.transparency == 255 || coloring.color == 0,
            false => coloring.color == 0 && coloring.combine != Combine::Replace,
        };
        if bounds.is_empty() || invisible || shape.source.is_some_and(|(_, rect)| rect.is_empty()) {
            self.stats.culled += 1;
            return Ok(());
        }
        self.emit(quad, shape, coloring, mask, bounds)
    }

    #[inline]
    fn check_readable(&self, slot: u32, name: &str, repeated: Option<Area>) -> Result<()> {
        require!(
            Some(slot) != self.to.target,
            "{name} is the canvas's own target: use rst_image_copy"
        );
        if let Some(rect) = repeated {
            let bytes = rect.height() as usize * self.images[slot].pitch();
            limit!(
                format_args!("the size in bytes of the repeated {name}"),
                bytes,
                MAX_REPEAT_BYTES
            );
        }
        Ok(())
    }

    #[inline]
    fn coloring(&self, quad: &Quad, shape: Shape, storage: Option<Storage>) -> Result<Coloring> {
        let has_indices = storage.is_some_and(Storage::is_indexed);
        let silhouette =
            quad.has(QUAD_SILHOUETTE) || matches!(storage, None | Some(Storage::Alpha));
        let uses_index = if self.to.indexed { silhouette } else { quad.has(QUAD_COLOR_FROM_INDEX) };

        let mut chain = Chain::default();
        if quad.remap.id != 0 {
            let (slot, row) = (self.images.table(quad.remap, "remap")?, quad.remap_row);
            let rows = self.images[slot].height;
            require!(i32::from(row) < rows, "remap_row is {row}, and the remap has {rows} rows");
            require!(has_indices || uses_index, "remap is set, but the source has no indices");
            chain.remap = Some((slot, row));
        }
        chain.remapped_key = quad.has(QUAD_KEY_REMAPPED).then_some(quad.key);
        if !self.to.indexed && (has_indices || uses_index) {
            let palette = if quad.palette.id == 0 { self.to.palette } else { quad.palette };
            if palette.id != 0 {
                chain.palette = Some(self.palettes.slot(palette.id, "palette")?);
            } else if uses_index || !silhouette {
                fail!(
                    InvalidArgument,
                    "indices need a palette: name one in the quad or the canvas"
                );
            }
        }
        // The constant goes through the remap and the palette, but the image's key is not its own.
        let constant = uses_index.then(|| chain.sample(quad.index, self.images, self.palettes));

        if quad.has(QUAD_KEY) {
            require!(
                has_indices,
                "RST_QUAD_KEY needs an indexed image; others are keyed at upload"
            );
            chain.key = Some(quad.key);
        } else if let Some((image, _)) = shape.source.filter(|_| !quad.has(QUAD_NO_KEY)) {
            chain.key = self.images[image].key_index();
        }
        if storage == Some(Storage::Alpha) {
            chain = Chain { is_alpha: true, ..Chain::default() };
        }

        let (color, combine, table) = if self.to.indexed {
            require!(
                silhouette || has_indices,
                "an RGBA image cannot go on an indexed target, except with RST_QUAD_SILHOUETTE"
            );
            (constant.unwrap_or(WHITE), Combine::Replace, self.table_blend(quad)?)
        } else {
            require!(quad.table.id == 0, "table is set, but the target is not indexed");
            let color = match silhouette || quad.has(QUAD_TINT) {
                true => constant.unwrap_or_else(|| quad.color.premultiplied()),
                false => WHITE,
            };
            let combine = match quad.blend {
                BLEND_OVER => Combine::Over,
                BLEND_REPLACE => Combine::Replace,
                BLEND_ADD => Combine::Add,
                _ => Combine::Multiply,
            };
            (
                if quad.transparency == 0 { color } else { scale(color, !quad.transparency) },
                combine,
                None,
            )
        };
        Ok(Coloring { chain, color, silhouette, combine, table })
    }

    /// The table that a quad blends through on an indexed target, if any.
    #[inline]
    fn table_blend(&self, quad: &Quad) -> Result<Option<TableBlend>> {
        require!(
            quad.blend <= BLEND_REPLACE && quad.filter == FILTER_NEAREST && !quad.has(QUAD_TINT),
            "add, multiply, tint and filters need an RGBA target: on indices, use a table or a remap"
        );
        let skipped = quad.has(QUAD_KEY_RESULT).then_some(quad.key);
        if quad.table.id != 0 {
            limit!("table_row", quad.table_row, MAX_TABLE_ROWS);
            let table = self.images.table(quad.table, "table")?;
            return Ok(Some(TableBlend { table, row: quad.table_row, skipped }));
        }
        if matches!(quad.transparency, 0 | 255) {
            return Ok(None);
        }
        require!(
            self.to.translucency.id != 0,
            "transparency on an indexed target needs the quad's table or the canvas's translucency"
        );
        let table = self.images.table(self.to.translucency, "the canvas's translucency")?;
        let levels = self.images[table].height / 256;
        let level = (i32::from(!quad.transparency) * (levels + 1) + 127) / 255;
        Ok(Some(TableBlend { table, row: (level.clamp(1, levels) - 1) * 256, skipped }))
    }

    #[inline]
    fn emit(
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
        let mut sampling = None;
        if let Some((image, rect)) = shape.source {
            let lookup = self.read(image, chain);
            (whole, opaque) = match self.images[image].storage {
                Storage::Rgba => (!self.to.indexed, self.images[image].opaque),
                Storage::Index => {
                    let lookup = &self.recording.batch.lookups[lookup as usize];
                    (false, lookup.solid && lookup.key.is_none())
                }
                _ => (false, false),
            };
            match self.direct(quad, shape.area, rect) {
                Some((corner, rect)) => {
                    let (flip_x, flip_y) = (quad.has(QUAD_FLIP_X), quad.has(QUAD_FLIP_Y));
                    command.source =
                        Source::Direct(Direct { image, lookup, corner, rect, flip_x, flip_y });
                }
                None => {
                    let mut found = Sampling::of_source(quad, shape.area, image, rect)?;
                    found.lookup = lookup;
                    sampling = Some(found);
                }
            }
        }
        if command.combine == Combine::Over && opaque && alpha(color) == 255 && mask.is_none() {
            command.combine = Combine::Replace;
        }
        command.overwrites =
            command.combine == Combine::Replace && (whole || opaque) && mask.is_none();

        let mask = mask.map(|image| {
            let bitmap = &self.images[image];
            let mut found = Sampling::of_mask(quad, shape.area, image, bitmap.area());
            found.lookup = self.read(image, Chain::of_coverage(bitmap));
            found
        });
        let paints_opaque = opaque && alpha(color) == 255 && !self.to.indexed;
        self.recording.leaves_opaque &= paints_opaque || command.combine != Combine::Replace;
        if sampling.is_none() && mask.is_none() {
            if command.overwrites && paints_opaque {
                let whole_target =
                    self.to.target.is_some_and(|slot| self.images[slot].area() == bounds);
                self.recording.leaves_opaque |= whole_target;
            }
            self.recording.batch.commands.push(command);
            return Ok(());
        }
        self.emit_sampled(command, [sampling, mask], &mut 0)
    }

    /// The target corner and the source rectangle of a quad that takes one texel per pixel.
    #[inline]
    fn direct(&self, quad: &Quad, area: Area, rect: Area) -> Option<(Point, [u16; 4])> {
        let Mapping { scroll, .. } = self.to.mapping;
        let same_size = (area.width(), area.height()) == (rect.width(), rect.height());
        if self.to.mapping.is_zoomed() || !same_size || quad.has(QUAD_FLIP_DIAGONAL) {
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
        (phase == [0, 0] || quad.filter == FILTER_NEAREST && phase.iter().all(within_texel)).then(
            || {
                let corner = Point { x: area.left - scroll.x, y: area.top - scroll.y };
                (corner, [rect.left, rect.top, rect.width(), rect.height()].map(|n| n as u16))
            },
        )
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
    #[inline]
    fn read(&mut self, image: u32, chain: Chain) -> u32 {
        self.note_read(image);
        if self.images[image].storage == Storage::Rgba {
            return 0;
        }
        let Recording { batch, lookups, .. } = self.recording;
        lookups.find(chain, &mut batch.lookups, self.images, self.palettes)
    }

    #[inline]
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
