//! Tables worked out from a palette: each entry is the index nearest to a mixed colour.

use crate::abi::*;
use crate::palette::{Colors, entry_range};
use crate::{Result, fail, require};

type Rgb = [i32; 3];

/// The entries that may be chosen, one array per channel so that the search vectorises. Floats
/// hold a squared distance (18 bits) exactly, and every CPU has fast minima of them.
struct Candidates {
    channels: [[f32; 256]; 3],
}

impl Candidates {
    /// Further than any two colours lie apart.
    const FAR: f32 = 1024.0;

    fn new(colors: &Colors, recipe: &TableRecipe) -> Result<Self> {
        let excluded = entry_range(recipe.first_excluded, recipe.excluded_count as usize)?;
        let mut channels = [[Self::FAR; 256]; 3];
        for (index, color) in colors.entries.iter().enumerate() {
            if color.a != 0 && !excluded.contains(&index) {
                for (channel, value) in channels.iter_mut().zip(rgb(*color)) {
                    channel[index] = value as f32;
                }
            }
        }
        let any = channels[0].iter().any(|&red| red != Self::FAR);
        require!(any, "every entry of the palette is excluded or has alpha 0");
        Ok(Self { channels })
    }

    fn nearest(&self, color: Rgb) -> u8 {
        let distances: [f32; 256] = std::array::from_fn(|index| {
            let apart = |channel: usize| self.channels[channel][index] - color[channel] as f32;
            apart(0) * apart(0) + apart(1) * apart(1) + apart(2) * apart(2)
        });
        let mut least = [f32::MAX; 16];
        for chunk in distances.as_chunks::<16>().0 {
            for (least, &distance) in least.iter_mut().zip(chunk) {
                *least = if distance < *least { distance } else { *least };
            }
        }
        let best = least.into_iter().fold(f32::MAX, f32::min);
        distances.iter().position(|&distance| distance == best).unwrap_or(0) as u8
    }
}

fn rgb(color: Color) -> Rgb {
    [color.r, color.g, color.b].map(i32::from)
}

/// `share / whole` of `a`, and the rest of `b`, rounded down.
fn mix(a: Rgb, b: Rgb, share: i32, whole: i32) -> Rgb {
    std::array::from_fn(|channel| (a[channel] * share + b[channel] * (whole - share)) / whole)
}

/// The rows that a recipe describes, for a table with `room` rows from the first on.
pub(crate) fn build(recipe: &TableRecipe, colors: &Colors, room: u32) -> Result<Vec<u8>> {
    require!(recipe.opacity <= 255, "opacity is {}, must be at most 255", recipe.opacity);
    let rows = match recipe.recipe {
        RECIPE_ALPHA | RECIPE_ADD => 256,
        RECIPE_LIGHT if recipe.levels == 0 => room,
        RECIPE_LIGHT => recipe.levels,
        other => fail!(InvalidArgument, "recipe is {other}, not an RST_RECIPE_* value"),
    };
    require!(rows >= 2, "levels is {rows}, must be at least 2");
    require!(rows <= room, "the recipe makes {rows} rows, and the table has {room} from first_row");

    let candidates = Candidates::new(colors, recipe)?;
    let palette = colors.entries.map(rgb);
    let opacity = recipe.opacity as i32;
    let entry = |row: usize, column: usize| {
        let below = palette[column];
        candidates.nearest(match recipe.recipe {
            RECIPE_ALPHA if opacity == 0 => mix(palette[row], below, 1, 2),
            RECIPE_ALPHA => mix(palette[row], below, opacity, 255),
            RECIPE_ADD => {
                let light =
                    mix(palette[row], [0; 3], if opacity == 0 { 255 } else { opacity }, 255);
                std::array::from_fn(|channel| (below[channel] + light[channel]).min(255))
            }
            _ if row == 0 => return column as u8,
            _ => mix(rgb(recipe.fade_color), below, row as i32, rows as i32 - 1),
        })
    };
    Ok((0..rows as usize * 256).map(|at| entry(at / 256, at % 256)).collect())
}
