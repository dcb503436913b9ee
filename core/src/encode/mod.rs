//! Turns quads into commands: every check, cull and clip happens here, once for all backends.

mod coloring;
mod emit;
mod precedents;

use crate::abi::*;
use crate::area::Area;
use crate::batch::{Batch, Combine, Command, Sampler};
use crate::images::Images;
use crate::lookup::Lookups;
use crate::palette::Colors;
use crate::quad::Shape;
use crate::view::{Lattice, Mapping};
use crate::{Pool, Result, limit, require};
use coloring::Coloring;
use precedents::{Precedent, Precedents, is_plain};

/// A batch is full at half of this, so only a call that makes very many commands gets here.
const USUAL_COMMANDS: usize = 1 << 17;

/// A batch that is being filled.
#[derive(Default)]
pub(crate) struct Recording {
    pub batch: Batch,
    /// Differs between any two batches of a renderer.
    pub serial: u64,
    pub lookups: Lookups,
    /// The target is RGBA, and is known to have alpha 255 everywhere after these commands.
    pub leaves_opaque: bool,
    precedents: Precedents,
    /// The revision of the mapping whose axes were added last, and where they are.
    axes: Option<(u64, Point)>,
}

impl Recording {
    pub fn restart(&mut self) {
        let Batch { commands, samplers, tables, lookups, palettes, axes, .. } = &mut self.batch;
        commands.clear();
        samplers.clear();
        tables.clear();
        lookups.clear();
        palettes.clear();
        axes.clear();
        self.lookups.forget();
        (self.serial, self.axes) = (self.serial + 1, None);
    }

    /// Whether the batch should be drawn before more is added, to keep its memory bounded.
    pub fn is_full(&self) -> bool {
        let Batch { commands, samplers, tables, lookups, axes, .. } = &self.batch;
        commands.len().max(samplers.len()).max(tables.len()) >= USUAL_COMMANDS / 2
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

/// A checked quad that is added in many places: the glyphs of a text, or the runs of a line.
pub(crate) struct Stamp<'e, 'a> {
    encoder: &'e mut Encoder<'a>,
    quad: Quad,
    image: Option<u32>,
    coloring: Coloring,
    mask: Option<u32>,
    precedent: Option<Precedent>,
}

impl Stamp<'_, '_> {
    /// Adds the quad over a world area within 2^30. If it has an image, `source` lies inside it.
    #[inline(always)]
    pub fn add(&mut self, area: Area, source: Area) -> Result<()> {
        let to = &self.encoder.to;
        if let (Some(precedent), Some(image), Some(lattice)) =
            (&self.precedent, self.image, to.mapping.lattice)
            && let Some(command) = match lattice.shift {
                // Spelling out the usual shift lets the compiler drop it.
                0 => precedent.follow(
                    (Lattice { shift: 0, ..lattice }, to.clip),
                    0,
                    area,
                    (image, source),
                ),
                _ => precedent.follow((lattice, to.clip), 0, area, (image, source)),
            }
        {
            self.encoder.stats.quads += 1;
            if command.bounds.is_empty() {
                self.encoder.stats.culled += 1;
            } else {
                // The precedent has noted that the batch reads the image.
                self.encoder.recording.batch.commands.push(command);
            }
            return Ok(());
        }
        self.add_anew(Shape { area, source: self.image.map(|image| (image, source)) })
    }

    #[inline(never)]
    fn add_anew(&mut self, shape: Shape) -> Result<()> {
        self.encoder.check_room(1)?;
        let before = self.encoder.recording.batch.commands.len();
        self.encoder.place(&self.quad, shape, &self.coloring, self.mask)?;
        self.precedent = Precedent::of_last(self.encoder.recording, before);
        Ok(())
    }
}

impl<'a> Encoder<'a> {
    /// Runs `add`, and takes back the commands that it made if it fails.
    #[inline(always)]
    pub fn all_or_nothing(mut self, add: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let Recording { batch, leaves_opaque, .. } = &*self.recording;
        let before = (batch.commands.len(), *leaves_opaque, *self.stats);
        add(&mut self).inspect_err(|_| {
            self.recording.batch.commands.truncate(before.0);
            (self.recording.leaves_opaque, *self.stats) = (before.1, before.2);
        })
    }

    /// Refuses so many more commands if the batch would outgrow both its usual size and the budget.
    #[inline]
    pub fn check_room(&self, commands: usize) -> Result<()> {
        match self.recording.batch.commands.len() + commands {
            ..USUAL_COMMANDS => Ok(()),
            count => self.images.budget().check_growing::<(Command, Sampler)>(count),
        }
    }

    /// Adds each quad of an array, naming the one that fails.
    pub fn add_all(&mut self, quads: &[Quad], name: &str) -> Result<()> {
        self.check_room(quads.len())?;
        let mut index = 0;
        while index < quads.len() {
            if is_plain(&quads[index]) {
                index += self.add_by_precedents(&quads[index..]);
            }
            let Some(quad) = quads.get(index) else { break };
            let added = if is_plain(quad) { self.add_as_precedent(quad) } else { self.add(quad) };
            added.map_err(|error| error.within(format_args!("{name}[{index}]")))?;
            index += 1;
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

    /// Checks a quad with no flips, clip or steps once, to add it in many places.
    pub fn stamp(&mut self, quad: &Quad) -> Result<Stamp<'_, 'a>> {
        let shape = quad.shape(self.images)?;
        let (coloring, mask) = self.check(quad, shape)?;
        let image = shape.source.map(|(image, _)| image);
        Ok(Stamp { encoder: self, quad: *quad, image, coloring, mask, precedent: None })
    }

    /// Adds the commands for one quad. It is checked whether or not it can be seen.
    #[inline(never)]
    pub fn add(&mut self, quad: &Quad) -> Result<()> {
        let shape = quad.shape(self.images)?;
        if quad.has(QUAD_MARKER) {
            return Ok(());
        }
        let (coloring, mask) = self.check(quad, shape)?;
        self.place(quad, shape, &coloring, mask)
    }

    /// Checks a quad against the destination, and returns its colouring and its mask's slot.
    #[inline(always)]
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
    #[inline(always)]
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

    #[inline(always)]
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
}
