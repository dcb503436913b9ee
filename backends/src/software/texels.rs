//! From texels to samples, for every way that an image is stored.

use super::colorist::Colorist;
use rastrum_core::batch::{Batch, Direct};
use rastrum_core::images::{Images, Storage};

/// An image's texels, counted from its top-left corner, and the lookup for those that are bytes.
#[derive(Clone, Copy)]
pub(super) enum Texels<'a> {
    Colors(&'a [u32]),
    /// With a faster form of the lookup, if there is one.
    Bytes(&'a [u8], &'a [u32; 256], Option<&'a Colorist>),
    Covered(&'a [u16], &'a [u32; 256]),
}

/// Runs `$body` with `$texels` as a slice and `$sample` as the function for one of its elements.
macro_rules! with_texels {
    ($self:ident, |$texels:ident, $sample:ident| $body:expr) => {
        match $self {
            Self::Colors($texels) => {
                let $sample = |texel: u32| texel;
                $body
            }
            Self::Bytes($texels, lookup, _) => {
                let $sample = |texel: u8| lookup[usize::from(texel)];
                $body
            }
            Self::Covered($texels, lookup) => {
                let look_up = |index: u8| lookup[usize::from(index)];
                let $sample = |texel: u16| Storage::IndexCoverage.sample(texel.into(), look_up);
                $body
            }
        }
    };
}

impl<'a> Texels<'a> {
    /// The texels of an image, and its stride.
    pub fn of(images: &'a Images, batch: &'a Batch, image: u32, lookup: u32) -> (Self, u32) {
        let bitmap = &images[image];
        let samples = || &batch.lookups[lookup as usize].samples;
        let texels = match bitmap.storage {
            Storage::Rgba => Self::Colors(&bitmap.words),
            Storage::IndexCoverage => Self::Covered(bytemuck::cast_slice(&bitmap.words), samples()),
            _ => Self::Bytes(bitmap.bytes(), samples(), None),
        };
        (texels, bitmap.stride as u32)
    }

    pub fn lookup(self) -> Option<&'a [u32; 256]> {
        match self {
            Self::Colors(_) => None,
            Self::Bytes(_, lookup, _) | Self::Covered(_, lookup) => Some(lookup),
        }
    }

    /// The same texels, with other samples if they are looked up.
    pub fn with_lookup(self, lookup: &'a [u32; 256]) -> Self {
        match self {
            Self::Colors(_) => self,
            Self::Bytes(texels, ..) => Self::Bytes(texels, lookup, None),
            Self::Covered(texels, _) => Self::Covered(texels, lookup),
        }
    }

    /// The same, with a faster form of its lookup if there is one.
    pub fn with_colorist(self, colorist: Option<&'a Colorist>) -> Self {
        match self {
            Self::Bytes(texels, lookup, _) => Self::Bytes(texels, lookup, colorist),
            _ => self,
        }
    }

    /// Fills `out` with the samples of consecutive texels.
    pub fn run(self, mut first: u32, mut out: &mut [u32]) {
        if let Self::Bytes(texels, _, Some(colorist)) = self {
            let done = colorist.run(&texels[first as usize..], out);
            (first, out) = (first + done as u32, &mut out[done..]);
        }
        with_texels!(self, |texels, sample| {
            let (texels, rest) = texels[first as usize..][..out.len()].as_chunks::<8>();
            let (blocks, out) = out.as_chunks_mut::<8>();
            for (block, texels) in blocks.iter_mut().zip(texels) {
                for lane in 0..8 {
                    block[lane] = sample(texels[lane]);
                }
            }
            out.iter_mut().zip(rest).for_each(|(out, &texel)| *out = sample(texel));
        });
    }

    /// Fills `out` with the samples of an unscaled source, from a pixel of the target on.
    pub fn direct_row(self, direct: &Direct, stride: u32, x: i32, y: i32, out: &mut [u32]) {
        let lowest = direct.texel(if direct.flip_x { x + out.len() as i32 - 1 } else { x }, y);
        let first = lowest.y as u32 * stride + lowest.x as u32;
        match direct.shift {
            0 => self.run(first, out),
            shift => with_texels!(self, |texels, sample| {
                let texels = texels[first as usize..].iter().step_by(1 << shift);
                out.iter_mut().zip(texels).for_each(|(out, &texel)| *out = sample(texel));
            }),
        }
        if direct.flip_x {
            out.reverse();
        }
    }

    /// Fills `out` with the samples of the texels at `first` plus each offset. Both have a length
    /// that is a multiple of eight.
    pub fn gather(self, first: u32, offsets: &[u32], out: &mut [u32]) {
        with_texels!(self, |texels, sample| {
            let texels = &texels[first as usize..];
            for (block, offsets) in
                out.as_chunks_mut::<8>().0.iter_mut().zip(offsets.as_chunks::<8>().0)
            {
                for lane in 0..8 {
                    block[lane] = sample(texels[offsets[lane] as usize]);
                }
            }
        });
    }
}
