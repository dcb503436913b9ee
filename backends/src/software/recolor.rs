//! Follows a change of palette in a compiled sprite by writing only the pixels that it changes.

use super::chunks::Chunks;
use rastrum_core::batch::Direct;
use rastrum_core::color::alpha;
use rastrum_core::images::Bitmap;

/// The colours that a sprite of byte texels was compiled with.
#[derive(Default)]
pub(super) struct Palette {
    /// Each texel value that the sprite has, with its sample.
    colors: Box<[(u8, u32)]>,
    /// The texel values whose samples have changed since then, one bit each.
    changing: [u64; 4],
    /// The pixels with those values: a pixel's number, above its value's eight bits.
    patches: Box<[u32]>,
}

impl Palette {
    pub fn of(bitmap: &Bitmap, direct: &Direct, samples: &[u32; 256]) -> Self {
        let mut used = [false; 256];
        for y in direct.area().rows() {
            for &value in bitmap.bytes()[bitmap.row_range(direct.area(), y)]
                .iter()
                .step_by(bitmap.storage.bytes())
            {
                used[usize::from(value)] = true;
            }
        }
        let colors =
            (0..=255).zip(*samples).filter(|&(value, _)| used[usize::from(value)]).collect();
        Self { colors, ..Self::default() }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.colors) + size_of_val(&*self.patches)
    }

    /// Brings a sprite up to date, unless an alpha has changed, which would change its lists.
    pub fn recolor(
        &mut self,
        sprite: &mut Chunks,
        stride: usize,
        bitmap: &Bitmap,
        direct: &Direct,
        samples: &[u32; 256],
    ) -> bool {
        let (mut changing, mut any) = (self.changing, false);
        for (value, held) in &mut self.colors {
            let sample = samples[usize::from(*value)];
            if sample != *held {
                if alpha(sample) != alpha(*held) {
                    return false;
                }
                changing[usize::from(*value / 64)] |= 1 << (*value % 64);
                (*held, any) = (sample, true);
            }
        }
        if std::mem::replace(&mut self.changing, changing) != changing {
            let patches = sprite.colors(stride).filter_map(|(place, number)| {
                let value = bitmap
                    .texel(direct.texel(direct.corner.x + place.x, direct.corner.y + place.y))
                    & 0xff;
                (changing[value as usize / 64] >> (value % 64) & 1 != 0)
                    .then_some(number << 8 | value)
            });
            self.patches = patches.collect();
        }
        if any {
            self.patches
                .iter()
                .for_each(|patch| sprite.set_color(patch >> 8, samples[(patch & 0xff) as usize]));
        }
        true
    }
}
