//! Remaps, light levels and blend tables.

use crate::arguments::{descriptor, optional_bytes, output, values, values_mut};
use crate::renderer::{Renderer, call, destroy};
use crate::status::Status;
use rastrum_core::abi::*;
use std::mem::MaybeUninit;

/// Creates a table of `rows` rows from exactly `rows * 256` bytes. With null `entries` and an
/// `entries_size` of 0, each row changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_table_create(
    renderer: Option<&Renderer>,
    rows: u32,
    entries: *const u8,
    entries_size: usize,
    out: Option<&mut MaybeUninit<Table>>,
) -> Status {
    call("rst_table_create", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let entries = unsafe { optional_bytes(entries.cast(), entries_size, "entries")? };
        output(out, || state.core.create_table(rows, entries))
    })
}

/// Destroys a table. Draws already made keep their results.
#[unsafe(no_mangle)]
pub extern "C" fn rst_table_destroy(renderer: Option<&Renderer>, table: Table) -> Status {
    destroy("rst_table_destroy", renderer, table.id, |state| state.core.destroy_table(table))
}

/// Replaces whole rows from `first_row` on. Draws already made keep the old ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_table_update(
    renderer: Option<&Renderer>,
    table: Table,
    first_row: u32,
    entries: *const u8,
    entries_size: usize,
) -> Status {
    call("rst_table_update", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let entries = unsafe { values(entries, entries_size, "entries")? };
        state.core.update_table(table, first_row, entries)
    })
}

/// Reads whole rows from `first_row` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_table_read(
    renderer: Option<&Renderer>,
    table: Table,
    first_row: u32,
    entries: *mut u8,
    entries_size: usize,
) -> Status {
    call("rst_table_read", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let entries = unsafe { values_mut(entries, entries_size, "entries")? };
        state.core.read_table(table, first_row, entries)
    })
}

/// Replaces rows with ones worked out from a palette. A blend table takes milliseconds, so build it
/// at load time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_table_build(
    renderer: Option<&Renderer>,
    table: Table,
    recipe: *const TableRecipe,
) -> Status {
    call("rst_table_build", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let recipe = unsafe { descriptor(recipe, "recipe")? };
        state.core.build_table(table, &recipe)
    })
}
