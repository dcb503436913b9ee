//! Finds and filters the texels of blocks.

use super::fragments::{Block, Channels, Lanes, split, store, twice};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32, u16x16, u32x8, u64x4};
use rastrum_core::abi::MAX_TEXTURE_SIDE;
use rastrum_core::mesh::Mipmaps;

const MAX_LEVELS: usize = (MAX_TEXTURE_SIDE.ilog2() as usize + 1).next_power_of_two();

/// From u or v to 1/256 texels of one level.
#[derive(Clone, Copy, Default)]
struct Axis {
    /// Half a texel for a bilinear sample, which starts at the texel before it.
    lead: f32,
    scale: f32,
    most: f32,
}

impl Axis {
    #[inline(always)]
    fn texels<S: Simd>(&self, place: f32x8<S>, repeats: f32) -> i32x8<S> {
        let place = place - self.lead;
        let place = place.floor().mul_add(-repeats, place);
        (place * self.scale).min(self.most).to_int::<i32x8<S>>().max(0)
    }
}

/// How the texture in hand is addressed.
#[derive(Default)]
pub(super) struct Addressing {
    slot: Option<u32>,
    /// By level: across, down, and its stride.
    levels: [([Axis; 2], i32); MAX_LEVELS],
    /// Across and down: 1 to repeat and 0 to clamp.
    repeats: [f32; 2],
}

impl Addressing {
    #[inline]
    pub fn prepare(&mut self, texture: Option<(u32, &Mipmaps)>) {
        let Some((slot, texture)) = texture.filter(|(slot, _)| self.slot != Some(*slot)) else {
            return;
        };
        (self.slot, self.repeats) =
            (Some(slot), texture.clamped.map(|clamped| f32::from(u8::from(!clamped))));
        let axis = |size: usize| {
            let size = size as i32 as f32;
            Axis {
                lead: if texture.linear { 0.5 / size } else { 0.0 },
                scale: size * 256.0,
                most: size * 256.0 - 1.0,
            }
        };
        for (held, level) in self.levels.iter_mut().zip(&texture.levels) {
            *held = ([axis(level.width), axis(level.height)], level.stride() as i32);
        }
    }

    /// Says where in a level a block samples. Any u and v give a place inside it.
    #[inline(always)]
    pub fn locate<S: Simd>(&self, uv: [f32x8<S>; 2], level: usize, block: &mut Block) {
        let (axes, stride) = &self.levels[level % MAX_LEVELS];
        let (across, down) =
            (axes[0].texels(uv[0], self.repeats[0]), axes[1].texels(uv[1], self.repeats[1]));
        ((down >> 8) * *stride + (across >> 8)).store_array(&mut block.index);
        across.store_array(&mut block.shares[0]);
        down.store_array(&mut block.shares[1]);
        block.level = level as u32;
    }
}

/// Sets the `texel` of each block. No texture is white.
#[inline(always)]
pub(super) fn sample<S: Simd>(simd: S, blocks: &mut [Block], texture: Option<&Mipmaps>) {
    let Some(texture) = texture else {
        return blocks.iter_mut().for_each(|block| block.texel = [[0x00ff_00ff; _]; 2]);
    };
    if !texture.linear {
        for block in blocks {
            let texels = &texture.texels[texture.levels[block.level as usize].start..];
            let nearest = u32x8::from_fn(
                simd,
                #[inline(always)]
                |lane| texels[block.index[lane] as usize],
            );
            store(split(nearest), &mut block.texel);
        }
        return;
    }
    for block in blocks {
        let level = &texture.levels[block.level as usize];
        let lower = &texture.texels[level.start + level.stride()..];
        let upper = &texture.texels[level.start..][..lower.len()];
        let across = twice(i32x8::load_array_ref(simd, &block.shares[0]).cast_unsigned() & 0xff);
        let down = twice(i32x8::load_array_ref(simd, &block.shares[1]).cast_unsigned() & 0xff);
        let (upper, lower) = (
            between(simd, upper, &block.index, across),
            between(simd, lower, &block.index, across),
        );
        store([mix(upper[0], lower[0], down), mix(upper[1], lower[1], down)], &mut block.texel);
    }
}

/// Mixes the texel at each place with the one after it.
#[inline(always)]
fn between<S: Simd>(simd: S, texels: &[u32], places: &Lanes<i32>, share: u16x16<S>) -> Channels<S> {
    let (low, high) = (pairs(simd, texels, &places[..4]), pairs(simd, texels, &places[4..]));
    let (left, right) = (split(low.unzip_low(high)), split(low.unzip_high(high)));
    [mix(left[0], right[0], share), mix(left[1], right[1], share)]
}

/// Four texels, each with the one after it, which the same load fetches.
#[inline(always)]
fn pairs<S: Simd>(simd: S, texels: &[u32], places: &[i32]) -> u32x8<S> {
    let last = texels.len().checked_sub(2).expect("a level has a border");
    let pairs = u64x4::from_fn(
        simd,
        #[inline(always)]
        |lane| {
            let place = places[lane] as u32 as usize;
            assert!(place <= last);
            bytemuck::cast([texels[place], texels[place + 1]])
        },
    );
    pairs.bitcast()
}

/// So many 256ths of the way from one byte to another, rounded. The difference may be negative, and
/// is right once it is added to just the low byte.
#[inline(always)]
fn mix<S: Simd>(from: u16x16<S>, to: u16x16<S>, share: u16x16<S>) -> u16x16<S> {
    let gained = ((to - from) * share + 128) >> 8;
    (from.bitcast::<u8x32<S>>() + gained.bitcast::<u8x32<S>>()).bitcast()
}
