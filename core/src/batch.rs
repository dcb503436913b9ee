//! The finished form of quads: checked, clipped, in target pixels, and all that a backend sees.
//!
//! For each pixel of a command's bounds, a backend takes a *sample* from the source, which is
//! premultiplied RGBA or, for an indexed target, an index under an alpha. A texel that is not RGBA
//! becomes a sample through a [`Lookup`]. A pixel with no sample is left alone.
//!
//! Nothing in a command is measured from its bounds, so a backend may shrink them freely.

use crate::abi::Point;
use crate::area::Area;

/// One texel, in the fixed point of samplers.
pub const ONE: i32 = 1 << 16;

/// Commands for one target, in drawing order.
#[derive(Default)]
pub struct Batch {
    /// In drawing order.
    pub commands: Vec<Command>,
    /// Named by [`Source::Sampled`] and [`Command::mask`].
    pub samplers: Vec<Sampler>,
    /// Named by [`Combine::Table`].
    pub tables: Vec<TableBlend>,
    /// Named by [`Command::lookup`] and [`Sampler::lookup`].
    pub lookups: Vec<Lookup>,
    /// Named by [`Lookup::palette`]: premultiplied, as they were when the quads were given.
    pub palettes: Vec<[u32; 256]>,
    /// The world columns and rows of zoomed views, named by [`Sampler::axes`].
    pub axes: Vec<i32>,
    /// The pixels of the target that the commands have been cut away from, as a hint.
    pub kept_pixels: u64,
}

/// One clipped quad.
#[derive(Clone, Copy, Debug)]
pub struct Command {
    /// Not empty, and inside the target.
    pub bounds: Area,
    /// Where samples come from.
    pub source: Source,
    /// What samples do to the target.
    pub combine: Combine,
    /// On an RGBA target, multiplies each sample. On an indexed one, the index of a constant or a
    /// silhouette.
    pub color: u32,
    /// A sampler whose alpha weakens the sample; on an indexed target, drops it below 128.
    pub mask: Option<u32>,
    /// Only the sample's alpha counts: it stands for every channel, or for the index in `color`.
    pub silhouette: bool,
    /// Every pixel of the bounds gets a value that does not depend on what it held.
    pub overwrites: bool,
}

/// Where samples come from.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    /// Opaque white everywhere. Such a command is always a silhouette.
    Constant,
    /// One texel in every 2^n per pixel, on the image's own axes.
    Direct(Direct),
    /// An entry of [`Batch::samplers`].
    Sampled(u32),
}

/// A part of an image, unscaled or shrunk by a power of two, laid on the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direct {
    /// The image's slot.
    pub image: u32,
    /// An entry of [`Batch::lookups`], unless the image is RGBA.
    pub lookup: u32,
    /// The target pixel of the top-left corner, once flipped.
    pub corner: Point,
    /// The lowest column and row of the image that it shows, then its width and height in pixels.
    pub rect: [u16; 4],
    /// From one pixel to the next is `2^shift` texels.
    pub shift: u8,
    /// Columns run backward.
    pub flip_x: bool,
    /// Rows run backward.
    pub flip_y: bool,
}

impl Direct {
    /// The part of the image.
    #[inline]
    pub fn area(&self) -> Area {
        let [left, top, width, height] = self.rect.map(i32::from);
        Area::new(left, top, ((width - 1) << self.shift) + 1, ((height - 1) << self.shift) + 1)
    }

    /// The target pixels that it spans, across and down.
    #[inline]
    pub fn size(&self) -> [i32; 2] {
        [self.rect[2].into(), self.rect[3].into()]
    }

    /// The same source, as a sampler.
    pub fn sampler(&self) -> Sampler {
        let (rect, origin) = (self.area(), self.texel(0, 0));
        let step = |flipped: bool| (if flipped { -ONE } else { ONE }) << self.shift;
        let ramp =
            |texel: i32, per_x, per_y| Ramp { origin: texel.wrapping_mul(ONE), per_x, per_y };
        let (u, v) = (
            ramp(origin.x - rect.left, step(self.flip_x), 0),
            ramp(origin.y - rect.top, 0, step(self.flip_y)),
        );
        let Self { image, lookup, .. } = *self;
        Sampler { image, lookup, rect, u, v, edge: Edge::Unreached, sharpness: None, axes: None }
    }

    /// For an unshrunk source in rows of `stride` texels: the index of the texel at the top-left of
    /// `area`, and what that gains from one target row to the next, wrapping.
    #[inline(always)]
    pub fn rows(&self, area: Area, stride: usize) -> (usize, usize) {
        let texel = self.texel(area.left, area.top);
        let step = if self.flip_y { stride.wrapping_neg() } else { stride };
        (texel.y as usize * stride + texel.x as usize, step)
    }

    /// The texel of the image that a target pixel shows.
    #[inline]
    pub fn texel(&self, x: i32, y: i32) -> Point {
        let [left, top, width, height] = self.rect.map(i32::from);
        let (across, down) = (x - self.corner.x, y - self.corner.y);
        Point {
            x: left + ((if self.flip_x { width - 1 - across } else { across }) << self.shift),
            y: top + ((if self.flip_y { height - 1 - down } else { down }) << self.shift),
        }
    }
}

/// What samples do to the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combine {
    /// Take its place. From an image that is not RGBA, an all-zero sample counts as none; on an
    /// indexed target, so does any whose alpha is below 128.
    Replace,
    /// Source-over.
    Over,
    /// A saturating sum.
    Add,
    /// Multiply, keeping the target's alpha.
    Multiply,
    /// Look up an entry of [`Batch::tables`], where [`Combine::Replace`] would write an index.
    Table(u32),
}

/// `d = table[row + s][d]`, for rows that the table has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableBlend {
    /// The table's slot.
    pub table: u32,
    /// Small enough that adding an index cannot overflow.
    pub row: i32,
    /// A result that is not written.
    pub skipped: Option<u8>,
}

/// What lies beyond a sampler's rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// No pixel of the command samples there.
    Unreached,
    /// Nothing.
    Cut,
    /// The rectangle again. No position is negative.
    Repeat,
}

/// A position along one axis of a source, in 1/65536 texels, as a function of the place sampled.
///
/// The arithmetic wraps, and the result is right for every pixel of the command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ramp {
    /// The value at place (0, 0).
    pub origin: i32,
    /// Gained per column.
    pub per_x: i32,
    /// Gained per row.
    pub per_y: i32,
}

impl Ramp {
    /// The position at a place.
    #[inline]
    pub fn at(self, place: Point) -> i32 {
        let (across, down) = (self.per_x.wrapping_mul(place.x), self.per_y.wrapping_mul(place.y));
        self.origin.wrapping_add(across).wrapping_add(down)
    }
}

/// A part of an image under any affine mapping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampler {
    /// The image's slot.
    pub image: u32,
    /// An entry of [`Batch::lookups`], unless the image is RGBA.
    pub lookup: u32,
    /// The part of the image that positions are measured in.
    pub rect: Area,
    /// Across the rectangle.
    pub u: Ramp,
    /// Down the rectangle.
    pub v: Ramp,
    /// What lies beyond it.
    pub edge: Edge,
    /// For bilinear sampling, how much steeper than linear the mix is on each axis.
    pub sharpness: Option<[u8; 2]>,
    /// Without this, a pixel's place is the pixel. With it, pixel (x, y) has the place
    /// `(axes[this.x + x], axes[this.y + y])` in [`Batch::axes`].
    pub axes: Option<Point>,
}

impl Sampler {
    /// The place at which a target pixel samples.
    #[inline]
    pub fn place(&self, axes: &[i32], x: i32, y: i32) -> Point {
        match self.axes {
            None => Point { x, y },
            Some(at) => Point { x: axes[(at.x + x) as usize], y: axes[(at.y + y) as usize] },
        }
    }

    /// The texel of the image nearest to what a target pixel samples, if there is one.
    pub fn texel(&self, axes: &[i32], x: i32, y: i32) -> Option<Point> {
        let place = self.place(axes, x, y);
        let along = |ramp: Ramp, size: i32| {
            let texel = ramp.at(place) >> 16;
            let texel = if self.edge == Edge::Repeat { texel % size } else { texel };
            (0..size).contains(&texel).then_some(texel)
        };
        Some(Point {
            x: self.rect.left + along(self.u, self.rect.width())?,
            y: self.rect.top + along(self.v, self.rect.height())?,
        })
    }
}

/// The sample for each value of a byte texel: key, remap and palette in one step, as they were
/// when the quad was given. Zero is no sample.
// In this order, so that the small fields share a cache line.
#[repr(C)]
pub struct Lookup {
    /// The entry of [`Batch::palettes`] that turns those into samples, if one does.
    pub palette: Option<u32>,
    /// The same from batch to batch for the same palette; and for the same remap row and keys.
    pub identity: [u64; 2],
    /// Of the palette and the remap. With the same identity, equal revisions mean equal samples.
    pub revisions: [u64; 2],
    /// The only texel that has no sample, if exactly one has none.
    pub key: Option<u8>,
    /// Every texel but `key` has a sample with alpha 255.
    pub solid: bool,
    /// Every sample is its own texel as an index.
    pub unchanged: bool,
    /// By texel.
    pub samples: [u32; 256],
    /// By texel, the index after the remap.
    pub indices: [u8; 256],
}

impl Batch {
    /// The slots of the bitmaps that a command reads: its source, its mask and its table.
    #[inline]
    pub fn reads(&self, command: &Command) -> [Option<u32>; 3] {
        let sampled = |sampler: u32| self.samplers[sampler as usize].image;
        let source = match command.source {
            Source::Constant => None,
            Source::Direct(direct) => Some(direct.image),
            Source::Sampled(sampler) => Some(sampled(sampler)),
        };
        let table = match command.combine {
            Combine::Table(blend) => Some(self.tables[blend as usize].table),
            _ => None,
        };
        [source, command.mask.map(sampled), table]
    }
}
