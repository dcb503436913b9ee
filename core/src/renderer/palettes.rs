//! Palettes and tables.

use super::Renderer;
use crate::abi::*;
use crate::area::Area;
use crate::images::{Bitmap, Storage};
use crate::palette::{Colors, entry_range};
use crate::{Result, limit, recipe, require};

impl Renderer {
    /// A new palette that starts with these colours. The rest are opaque black.
    pub fn create_palette(&mut self, colors: &[Color]) -> Result<Palette> {
        let mut entries = [Color::new(0, 0, 0, 255); 256];
        entries[entry_range(0, colors.len())?].copy_from_slice(colors);
        let revision = self.next_revision();
        Ok(Palette { id: self.palettes.insert(Colors::new(entries, revision))? })
    }

    /// Destroys a palette. Draws already made keep their colours.
    pub fn destroy_palette(&mut self, palette: Palette) -> Result<()> {
        self.recording.lookups.forget();
        self.palettes.remove(palette.id, "palette").map(drop)
    }

    /// Replaces a range of entries.
    pub fn update_palette(&mut self, palette: Palette, first: u32, colors: &[Color]) -> Result<()> {
        self.edit_palette(palette, first, colors.len(), |entries| entries.copy_from_slice(colors))
    }

    /// Moves each entry of a range `steps` places up, and those that leave it round to its start.
    pub fn rotate_palette(
        &mut self,
        palette: Palette,
        first: u32,
        count: u32,
        steps: i32,
    ) -> Result<()> {
        self.edit_palette(palette, first, count as usize, |entries| {
            entries.rotate_right(steps.rem_euclid(count.max(1) as i32) as usize);
        })
    }

    /// Reads a range of entries.
    pub fn read_palette(&self, palette: Palette, first: u32, colors: &mut [Color]) -> Result<()> {
        let entries = &self.palettes.get(palette.id, "palette")?.entries;
        colors.copy_from_slice(&entries[entry_range(first, colors.len())?]);
        Ok(())
    }

    fn edit_palette(
        &mut self,
        palette: Palette,
        first: u32,
        count: usize,
        edit: impl FnOnce(&mut [Color]),
    ) -> Result<()> {
        let (range, revision) = (entry_range(first, count)?, self.next_revision());
        let colors = self.palettes.get_mut(palette.id, "palette")?;
        edit(&mut colors.entries[range]);
        *colors = Colors::new(colors.entries, revision);
        self.recording.lookups.forget();
        Ok(())
    }

    /// A new table. With no entries, each row changes nothing.
    pub fn create_table(&mut self, rows: u32, entries: Option<&[u8]>) -> Result<Table> {
        require!(rows > 0, "rows is 0, must be at least 1");
        limit!("rows", rows, MAX_TABLE_ROWS);
        let (size, needed) = (entries.map(<[u8]>::len), rows as usize * 256);
        require!(
            size.is_none_or(|size| size == needed),
            "entries_size is {}, needs {needed}",
            size.unwrap_or(0)
        );
        let mut bitmap = Bitmap::new(self.budget(), 256, rows as i32, Storage::Table)?;
        match entries {
            Some(entries) => bitmap.bytes_mut().copy_from_slice(entries),
            None => {
                bitmap.bytes_mut().iter_mut().enumerate().for_each(|(at, entry)| *entry = at as u8)
            }
        }
        Ok(Table { id: self.images.insert(bitmap)? })
    }

    /// Destroys a table. Draws already made keep their results.
    pub fn destroy_table(&mut self, table: Table) -> Result<()> {
        self.recording.lookups.forget();
        self.release(self.images.table(table, "table")?, table.id)
    }

    /// Replaces whole rows.
    pub fn update_table(&mut self, table: Table, first_row: u32, entries: &[u8]) -> Result<()> {
        let (slot, rows) = self.table_rows(table, first_row, entries.len())?;
        if !rows.is_empty() {
            self.before_write(slot)?;
            self.images[slot].bytes_mut()[first_row as usize * 256..][..entries.len()]
                .copy_from_slice(entries);
            self.recording.lookups.forget();
            self.after_write(slot, rows);
        }
        Ok(())
    }

    /// Reads whole rows.
    pub fn read_table(&self, table: Table, first_row: u32, entries: &mut [u8]) -> Result<()> {
        let (slot, _) = self.table_rows(table, first_row, entries.len())?;
        entries.copy_from_slice(
            &self.images[slot].bytes()[first_row as usize * 256..][..entries.len()],
        );
        Ok(())
    }

    /// Replaces rows with ones worked out from a palette.
    pub fn build_table(&mut self, table: Table, recipe: &TableRecipe) -> Result<()> {
        let rows = self.images[self.images.table(table, "table")?].height as u32;
        let colors = self.palettes.get(recipe.palette.id, "palette")?;
        let entries = recipe::build(recipe, colors, rows.saturating_sub(recipe.first_row))?;
        self.update_table(table, recipe.first_row, &entries)
    }

    fn table_rows(&self, table: Table, first_row: u32, size: usize) -> Result<(u32, Area)> {
        let slot = self.images.table(table, "table")?;
        require!(size.is_multiple_of(256), "entries_size is {size}, must be a multiple of 256");
        let (count, rows) = (size / 256, self.images[slot].height);
        require!(
            u64::from(first_row) + count as u64 <= rows as u64,
            "{count} rows from {first_row} on run past the table's {rows}"
        );
        Ok((slot, Area::new(0, first_row as i32, 256, count as i32)))
    }
}
