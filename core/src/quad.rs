//! A quad's geometry: its checks, its natural size, and the moves that scenes make.

use crate::abi::*;
use crate::area::Area;
use crate::error::known_flags;
use crate::images::Images;
use crate::simd::prefetch_ahead;
use crate::{Result, limit, require};

const KNOWN_FLAGS: u32 = (QUAD_UNPICKABLE << 1) - 1;

/// Where a checked quad lies.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    /// In world pixels, unclipped.
    pub area: Area,
    /// The image's slot, and the part of it that is drawn.
    pub source: Option<(u32, Area)>,
}

impl Quad {
    #[inline]
    pub(crate) fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// Checks all that does not depend on the target, and fills in the sizes left at zero.
    #[inline(always)]
    pub(crate) fn shape(&self, images: &Images) -> Result<Shape> {
        known_flags(self.flags, KNOWN_FLAGS)?;
        let Self { x, y, mut width, mut height, blend, filter, .. } = *self;
        require!(blend <= BLEND_MULTIPLY, "blend is {blend}, not an RST_BLEND_* value");
        require!(filter <= FILTER_SHARP, "filter is {filter}, not an RST_FILTER_* value");
        require!(width | height >= 0, "the size is {width}x{height}: it cannot be negative");
        limit!("the position", x.unsigned_abs().max(y.unsigned_abs()), MAX_COORDINATE);
        limit!("the size", width.max(height), MAX_COORDINATE);
        if self.has(QUAD_CLIP) {
            self.clip.checked("clip")?;
        }
        let mut source = None;
        if self.image.id != 0 {
            let slot = images.image(self.image, "image")?;
            let part = images[slot].area().part(self.source, "source")?;
            if width | height == 0 {
                (width, height) = self.oriented(part.width(), part.height());
            }
            source = Some((slot, part));
        }
        Ok(Shape { area: Area { left: x, top: y, right: x + width, bottom: y + height }, source })
    }

    /// A pair of values for the source's axes, put on the world's; or the other way round.
    #[inline]
    pub(crate) fn oriented<T>(&self, across: T, down: T) -> (T, T) {
        if self.has(QUAD_FLIP_DIAGONAL) { (down, across) } else { (across, down) }
    }

    /// The quad, checked and with its size spelled out, as the methods below need it.
    #[inline]
    pub(crate) fn sized(&self, images: &Images) -> Result<Self> {
        let area = self.shape(images)?.area;
        Ok(Self { width: area.width(), height: area.height(), ..*self })
    }

    /// The part of `area` that the quad's clip lets through.
    #[inline]
    pub(crate) fn clipped(&self, area: Area) -> Area {
        if self.has(QUAD_CLIP) { area.intersect(self.clip.into()) } else { area }
    }

    /// The world pixels that a quad which has passed [`Self::shape`] covers, unclipped.
    #[inline(always)]
    pub(crate) fn checked_area(&self, images: &Images) -> Area {
        if self.width | self.height == 0 && self.image.id != 0 {
            return self.natural_area(images);
        }
        Area { left: self.x, top: self.y, right: self.x + self.width, bottom: self.y + self.height }
    }

    fn natural_area(&self, images: &Images) -> Area {
        self.shape(images).map_or(Area::default(), |shape| shape.area)
    }

    /// The quad's place, if it covers `area`.
    #[inline(always)]
    pub(crate) fn frame(&self, area: Area) -> Frame {
        Frame { area, clip: self.has(QUAD_CLIP).then(|| self.clip.into()), flags: self.flags }
    }

    /// The place of a sized quad.
    #[inline(always)]
    pub(crate) fn own_frame(&self) -> Frame {
        let size = Area { left: 0, top: 0, right: self.width, bottom: self.height };
        self.frame(moved(size, Point { x: self.x, y: self.y }))
    }

    /// The world pixels that a sized quad can draw on. A marker has at least one.
    #[inline]
    pub fn reach(&self) -> Area {
        self.own_frame().reach()
    }

    /// Moves a sized quad with its clip.
    #[inline]
    pub(crate) fn shift(&mut self, by: Point) {
        let mut frame = self.own_frame();
        frame.shift(by);
        frame.apply(self);
    }

    /// Narrows a sized quad's clip to `area`.
    #[inline]
    pub(crate) fn clip_to(&mut self, area: Area) {
        let mut frame = self.own_frame();
        frame.clip_to(area);
        frame.apply(self);
    }
}

/// Like [`Area::shifted`] but cheaper, for edges within 2^30. One that wraps is still far beyond
/// every view and every limit.
#[inline(always)]
pub(crate) fn moved(area: Area, by: Point) -> Area {
    Area {
        left: area.left.wrapping_add(by.x),
        top: area.top.wrapping_add(by.y),
        right: area.right.wrapping_add(by.x),
        bottom: area.bottom.wrapping_add(by.y),
    }
}

/// The few fields of a quad that placing it changes. A scene works on these, and copies the whole
/// quad once, when it knows that the quad can be seen.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    area: Area,
    clip: Option<Area>,
    pub flags: u32,
}

impl Frame {
    /// The world pixels that the quad can draw on. A marker has at least one.
    #[inline(always)]
    pub fn reach(self) -> Area {
        let mut area = self.area;
        if self.flags & QUAD_MARKER != 0 {
            area = Area::new(area.left, area.top, area.width().max(1), area.height().max(1));
        }
        self.clip.map_or(area, |clip| area.intersect(clip))
    }

    #[inline(always)]
    pub fn shift(&mut self, by: Point) {
        (self.area, self.clip) = (moved(self.area, by), self.clip.map(|clip| clip.shifted(by)));
    }

    /// Mirrors the quad and its clip about the line x = 0.
    #[inline(always)]
    pub fn mirror(&mut self) {
        let Area { left, right, .. } = self.area;
        (self.area.left, self.area.right) = (right.wrapping_neg(), left.wrapping_neg());
        self.clip = self.clip.map(Area::mirrored);
        self.flags ^= QUAD_FLIP_X;
    }

    #[inline(always)]
    pub fn clip_to(&mut self, area: Area) {
        self.clip = Some(self.clip.map_or(area, |clip| clip.intersect(area)));
    }

    /// Adds a copy of `quad` in this place to a list.
    #[inline(always)]
    pub fn push<'a>(self, quad: &Quad, list: &'a mut Vec<Quad>) -> &'a mut Quad {
        list.extend_from_slice(std::slice::from_ref(quad));
        prefetch_ahead(list.as_ptr_range().end);
        let added = list.last_mut().expect("a quad was just added");
        self.apply(added);
        added
    }

    #[inline(always)]
    fn apply(self, quad: &mut Quad) {
        let Area { left, top, right, bottom } = self.area;
        (quad.x, quad.y) = (left, top);
        (quad.width, quad.height) = (right.wrapping_sub(left), bottom.wrapping_sub(top));
        quad.flags = self.flags;
        if let Some(clip) = self.clip {
            (quad.clip, quad.flags) = (clip.into(), self.flags | QUAD_CLIP);
        }
    }
}

impl Paint {
    /// A quad with this paint and no place yet.
    pub(crate) fn quad(&self) -> Result<Quad> {
        const KEYS: u32 = QUAD_KEY | QUAD_NO_KEY | QUAD_KEY_REMAPPED | QUAD_KEY_RESULT;
        known_flags(self.flags, KEYS | QUAD_TINT | QUAD_SILHOUETTE | QUAD_COLOR_FROM_INDEX)
            .and(crate::error::unused(self.reserved))
            .map_err(|error| error.within("paint"))?;
        Ok(Quad {
            flags: self.flags,
            palette: self.palette,
            remap: self.remap,
            table: self.table,
            color: self.color,
            table_row: self.table_row,
            remap_row: self.remap_row,
            blend: self.blend,
            transparency: self.transparency,
            index: self.index,
            key: self.key,
            ..Quad::default()
        })
    }
}
