//! One palette, in the form that looks up a whole frame's indices fastest on this CPU.

use super::channels::{BLOCK, Channels};
use super::level::{self, Level, dispatch_broad};
use super::pairs::{self, PairTable};
use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use fearless_simd_macros::simd;

pub(super) enum Form {
    Pairs(Box<PairTable>),
    /// With a level that is broad.
    Channels(Level, Box<Channels>),
}

pub(super) struct Colorist {
    pub colors: [u32; 256],
    pub form: Form,
}

impl Colorist {
    /// For a palette of zeros.
    pub fn new(level: Level) -> Self {
        let colors = [0; 256];
        let form = match level::is_broad(level) {
            true => Form::Channels(level, Box::new(Channels::of(&colors))),
            false => Form::Pairs(bytemuck::zeroed_box()),
        };
        Self { colors, form }
    }

    pub fn set(&mut self, colors: &[u32; 256]) {
        if std::mem::replace(&mut self.colors, *colors) != *colors {
            match &mut self.form {
                Form::Pairs(table) => pairs::fill(table, colors),
                Form::Channels(_, channels) => **channels = Channels::of(colors),
            }
        }
    }

    /// Fills most of `out` with the colours of as many indices, and returns how much.
    pub fn run(&self, indices: &[u8], out: &mut [u32]) -> usize {
        match &self.form {
            Form::Channels(level, channels) => {
                dispatch_broad!(*level, simd => run_broadly(simd, channels, indices, out))
            }
            Form::Pairs(table) => {
                let blocks = out.as_chunks_mut::<16>().0;
                for (block, indices) in blocks.iter_mut().zip(indices.as_chunks::<16>().0) {
                    for (out, &pair) in
                        block.as_chunks_mut::<2>().0.iter_mut().zip(indices.as_chunks().0)
                    {
                        *out = bytemuck::cast(table[usize::from(u16::from_le_bytes(pair))]);
                    }
                }
                16 * blocks.len()
            }
        }
    }
}

#[simd]
fn run_broadly<S: Simd>(simd: S, channels: &Channels, indices: &[u8], out: &mut [u32]) -> usize {
    let (palette, blocks) = (channels.load(simd), out.as_chunks_mut::<BLOCK>().0);
    for (block, indices) in blocks.iter_mut().zip(indices.as_chunks().0) {
        let colors = palette.colors(u8x64::load_array_ref(simd, indices));
        for (out, colors) in block.as_chunks_mut().0.iter_mut().zip(colors) {
            colors.store_array(out);
        }
    }
    BLOCK * blocks.len()
}
