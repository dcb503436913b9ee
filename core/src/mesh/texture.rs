//! The host's copy of a texture.

use super::mips;
use crate::abi::*;
use crate::color::{ALPHA, alpha, unpremultiply};
use crate::{Budget, Claim, Result, known_flags, limit, require};
use std::sync::atomic::AtomicU64;

/// The alpha test of a keyed texture that names none.
const KEYED_THRESHOLD: u8 = 127;

/// A texture's mip levels, and its way of sampling.
pub struct Mipmaps {
    /// Premultiplied. Each level has one more column and one more row, which hold what lies past
    /// its edges, so that the four texels of a bilinear sample are always side by side.
    pub texels: Vec<u32>,
    /// The largest first.
    pub levels: Vec<Level>,
    /// Bilinear, and not nearest.
    pub linear: bool,
    /// Across and down: whether it is clamped, and not repeated.
    pub clamped: [bool; 2],
    /// From 1 to 16.
    pub anisotropy: u8,
    /// A pixel whose alpha is this or less is dropped.
    pub threshold: Option<u8>,
    /// Every texel has alpha 255.
    pub opaque: bool,
    /// The serial of the last batch that reads it.
    pub(crate) read_by_batch: AtomicU64,
    _claim: Claim,
}

/// One mip level.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// Where it starts in the texels.
    pub start: usize,
    /// In texels.
    pub width: usize,
    /// In texels.
    pub height: usize,
}

impl Level {
    /// Texels from one row to the next.
    #[inline]
    pub fn stride(&self) -> usize {
        self.width + 1
    }

    /// Where a row is in the texels.
    #[inline]
    pub fn row(&self, y: usize) -> std::ops::Range<usize> {
        let start = self.start + y * self.stride();
        start..start + self.width
    }

    fn end(&self) -> usize {
        self.start + self.stride() * (self.height + 1)
    }
}

impl Mipmaps {
    /// `read` is given zeroed rows, and the texels from one to the next, to put the image in.
    pub(crate) fn new(
        budget: &Budget,
        desc: &TextureDesc,
        image: &ImageDesc,
        read: impl FnOnce(&mut [u32], usize) -> Result<()>,
    ) -> Result<Self> {
        let TextureDesc { flags, filter, anisotropy, .. } = *desc;
        known_flags(flags, TEXTURE_KEY | TEXTURE_CLAMP_U | TEXTURE_CLAMP_V)?;
        require!(
            filter <= FILTER_LINEAR,
            "filter is {filter}, not RST_FILTER_NEAREST or RST_FILTER_LINEAR"
        );
        require!(anisotropy <= 16, "anisotropy is {anisotropy}, must be at most 16");
        require!(anisotropy <= 1 || filter == FILTER_LINEAR, "anisotropy needs RST_FILTER_LINEAR");
        limit!("the image's longer side", image.width.max(image.height), MAX_TEXTURE_SIDE);

        let base = Level { start: 0, width: image.width as usize, height: image.height as usize };
        let halved = |level: &Level| {
            let (width, height) = ((level.width / 2).max(1), (level.height / 2).max(1));
            (level.width * level.height > 1).then_some(Level { start: level.end(), width, height })
        };
        let most = if desc.levels == 0 { usize::MAX } else { desc.levels.into() };
        let levels: Vec<_> = std::iter::successors(Some(base), halved).take(most).collect();
        let mut claim = budget.nothing();
        let mut texels = claim.zeroed(levels[levels.len() - 1].end())?;
        read(&mut texels[..base.end()], base.stride())?;

        if flags & TEXTURE_KEY != 0 {
            let key = desc.key_color.straight() | ALPHA;
            let is_key = |texel| {
                key == if alpha(texel) == 255 { texel } else { unpremultiply(texel) | ALPHA }
            };
            texels[..base.end()]
                .iter_mut()
                .filter(|texel| is_key(**texel))
                .for_each(|texel| *texel = 0);
        }
        let keyed = flags & TEXTURE_KEY != 0
            || image.flags & IMAGE_KEY != 0
            || image.format == FORMAT_INDEX8_COVERAGE;
        let threshold = match desc.alpha_threshold {
            0 => keyed.then_some(KEYED_THRESHOLD),
            chosen => Some(chosen),
        };
        let opaque =
            (0..base.height).all(|y| texels[base.row(y)].iter().all(|&texel| texel >= ALPHA));
        mips::fill(
            budget,
            &mut texels,
            &levels,
            threshold.filter(|_| !opaque),
            filter == FILTER_LINEAR,
        )?;
        let clamped = [TEXTURE_CLAMP_U, TEXTURE_CLAMP_V].map(|flag| flags & flag != 0);
        levels.iter().for_each(|level| fill_border(&mut texels, level, clamped));
        Ok(Self {
            texels,
            levels,
            linear: filter == FILTER_LINEAR,
            clamped,
            anisotropy: anisotropy.max(1),
            threshold,
            opaque,
            read_by_batch: AtomicU64::new(0),
            _claim: claim,
        })
    }

    /// The alpha of the texel of the first level that is nearest to a place.
    pub(crate) fn alpha_at(&self, u: f32, v: f32) -> u8 {
        let level = &self.levels[0];
        let texel = |place: f32, size: usize, clamped: bool| {
            let place = if clamped { place } else { place - place.floor() };
            ((place * size as f32) as usize).min(size - 1)
        };
        let row = &self.texels[level.row(texel(v, level.height, self.clamped[1]))];
        alpha(row[texel(u, level.width, self.clamped[0])])
    }
}

fn fill_border(texels: &mut [u32], level: &Level, clamped: [bool; 2]) {
    for row in (0..level.height).map(|y| level.row(y)) {
        texels[row.end] = texels[if clamped[0] { row.end - 1 } else { row.start }];
    }
    let next = level.row(if clamped[1] { level.height - 1 } else { 0 });
    texels.copy_within(next.start..=next.end, level.row(level.height).start);
}
