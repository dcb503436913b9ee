//! Recipes for tables that are worked out from a palette.

use super::{Color, Palette};
use bytemuck::{Pod, Zeroable};

/// What `rst_table_build` makes: one of `RST_RECIPE_*`.
pub type Recipe = u32;
/// 256 rows: entry `[s][d]` is nearest to colour `s` laid over colour `d` at `opacity`.
pub const RECIPE_ALPHA: Recipe = 0;
/// 256 rows: entry `[s][d]` is nearest to colour `d` plus colour `s` at `opacity`.
pub const RECIPE_ADD: Recipe = 1;
/// `levels` rows: the first changes nothing, and the last is nearest to `fade_color`.
pub const RECIPE_LIGHT: Recipe = 2;

/// Rows to work out from a palette. "Nearest" is by squared RGB distance, the lowest index winning
/// a tie; entries with alpha 0 are never chosen.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct TableRecipe {
    /// `sizeof(rst_table_recipe)`.
    pub struct_size: u32,
    /// What to make.
    pub recipe: Recipe,
    /// The colours, as they are now.
    pub palette: Palette,
    /// The first row of the table to write.
    pub first_row: u32,
    /// The source's share, 1 to 255. Zero is exactly half for `RST_RECIPE_ALPHA`, and 255 for
    /// `RST_RECIPE_ADD`.
    pub opacity: u32,
    /// For `RST_RECIPE_LIGHT`: at least 2. Zero is every row from `first_row` on.
    pub levels: u32,
    /// For `RST_RECIPE_LIGHT`: black for darkness, or the colour of a fog. Its alpha is ignored.
    pub fade_color: Color,
    /// The first of the entries that are never chosen, such as those that cycle.
    pub first_excluded: u32,
    /// How many of them there are.
    pub excluded_count: u32,
}
