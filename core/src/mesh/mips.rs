//! Makes mip levels.
//!
//! Colours are averaged premultiplied, so a transparent texel lends none. Under an alpha test, an
//! average would make thin bars vanish or fill in with distance. There each texel of a level either
//! passes or is transparent, and error diffusion keeps the share that passes, in every part of it.

use super::Level;
use crate::color::alpha;
use crate::{Budget, Result};

/// The mean red, green, blue and alpha of an area of the image, counting texels that fail the test
/// as zero, and then the share that pass. All are in 1/65535.
type Mean = [u16; 5];

/// Fills every level from the first.
pub(super) fn fill(
    budget: &Budget,
    texels: &mut [u32],
    levels: &[Level],
    threshold: Option<u8>,
    linear: bool,
) -> Result<()> {
    let covered =
        threshold.filter(|_| linear).map_or([0.0, 0.25, 0.5, 0.75, 1.0], covered_when_filtered);
    let mut means: Vec<Mean> = Vec::new();
    for (above, level) in levels.iter().zip(&levels[1..]) {
        means = if means.is_empty() {
            halved(budget, above, level, |x, y| {
                let texel = texels[above.row(y).start + x];
                let [r, g, b, a] = texel.to_le_bytes().map(|channel| u16::from(channel) * 257);
                let passes = threshold.is_none_or(|threshold| alpha(texel) > threshold);
                if passes { [r, g, b, a, u16::MAX] } else { [0; 5] }
            })?
        } else {
            halved(budget, above, level, |x, y| means[y * above.width + x])?
        };
        store(&means, level, &covered, texels);
    }
    Ok(())
}

/// Each texel is the mean of the two or three above it each way.
fn halved(
    budget: &Budget,
    above: &Level,
    level: &Level,
    mean_at: impl Fn(usize, usize) -> Mean,
) -> Result<Vec<Mean>> {
    let under = |place: usize, from: usize, to: usize| place * from / to..(place + 1) * from / to;
    let mut means: Vec<Mean> = budget.nothing().zeroed(level.width * level.height)?;
    let columns: Vec<_> = (0..level.width).map(|x| under(x, above.width, level.width)).collect();
    for (y, row) in means.chunks_mut(level.width).enumerate() {
        let rows = under(y, above.height, level.height);
        for (mean, columns) in row.iter_mut().zip(&columns) {
            let mut sums = [0; 5];
            for (x, y) in rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y))) {
                sums.iter_mut().zip(mean_at(x, y)).for_each(|(sum, part)| *sum += u32::from(part));
            }
            let share = ((rows.len() * columns.len()) as f32).recip();
            *mean = sums.map(|sum| (sum as f32 * share + 0.5) as u16);
        }
    }
    Ok(means)
}

/// The share of a surface that passes after bilinear filtering, if none, a quarter, half, three quarters
/// or all of its texels do, and they are spread evenly.
fn covered_when_filtered(threshold: u8) -> [f32; 5] {
    // The chance that the product of two numbers from 0 to 1 is above a level.
    let above = |level: f32| 1.0 - level + level * libm::logf(level.max(1e-9));
    let level = f32::from(threshold) / 255.0;
    let checkered = 0.5 + (0.5 - above((1.0 - 2.0 * level).abs()) / 2.0).copysign(0.5 - level);
    [0.0, above(level), checkered, 1.0 - above(1.0 - level), 1.0]
}

/// The share of texels that must pass for this share of the surface to.
fn share_for(wanted: f32, covered: &[f32; 5]) -> f32 {
    let part =
        |pair: &[f32]| ((wanted - pair[0]) / (pair[1] - pair[0]).max(1e-9)).clamp(0.0, 1.0) / 4.0;
    // Only half of the allowance is made, as error diffusion leaves texels of a kind side by side.
    if wanted < 1.0 { wanted.midpoint(covered.windows(2).map(part).sum()) } else { 1.0 }
}

fn store(means: &[Mean], level: &Level, covered: &[f32; 5], texels: &mut [u32]) {
    // What is owed to the next row, one place to the right, and to the next texel.
    let (mut below, mut ahead) = (vec![0.0_f32; level.width + 1], 0.0);
    for (y, row) in means.chunks(level.width).enumerate() {
        for (x, (texel, &[r, g, b, a, share])) in
            texels[level.row(y)].iter_mut().zip(row).enumerate()
        {
            let owed = share_for(f32::from(share) / 65535.0, covered) + ahead + below[x + 1];
            // No hole opens in what is solid, and nothing appears where there was nothing.
            let passes = share == u16::MAX || (share > 0 && owed >= 0.5);
            let error = (owed - f32::from(u8::from(passes))).clamp(-1.0, 1.0);
            (ahead, below[x + 1]) = (error / 2.0, error / 4.0);
            below[x.max(1)] += error / 4.0;
            if passes {
                let scale = 255.0 / f32::from(share);
                *texel = u32::from_le_bytes(
                    [r, g, b, a].map(|mean| (f32::from(mean) * scale + 0.5) as u8),
                );
            }
        }
    }
}
