//! Lists.

use crate::arguments::{array, output, write_array};
use crate::renderer::{Renderer, call, destroy};
use crate::status::Status;
use rastrum_core::abi::*;
use rastrum_core::require;
use std::mem::MaybeUninit;

/// Creates an empty list.
#[unsafe(no_mangle)]
pub extern "C" fn rst_list_create(
    renderer: Option<&Renderer>,
    out: Option<&mut MaybeUninit<List>>,
) -> Status {
    call("rst_list_create", renderer, |state| output(out, || state.core.create_list()))
}

/// Destroys a list.
#[unsafe(no_mangle)]
pub extern "C" fn rst_list_destroy(renderer: Option<&Renderer>, list: List) -> Status {
    destroy("rst_list_destroy", renderer, list.id, |state| state.core.destroy_list(list))
}

/// Empties a list.
#[unsafe(no_mangle)]
pub extern "C" fn rst_list_clear(renderer: Option<&Renderer>, list: List) -> Status {
    call("rst_list_clear", renderer, |state| state.core.clear_list(list))
}

/// Adds quads to the end of a list. They are checked when they are drawn or picked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_list_append(
    renderer: Option<&Renderer>,
    list: List,
    quads: *const Quad,
    count: usize,
    quad_size: usize,
) -> Status {
    call("rst_list_append", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let quads = unsafe { array(quads, count, quad_size, "quads")? };
        state.core.insert_quads(list, state.core.list(list)?.len(), &quads)
    })
}

/// Puts quads into a list before the one at `index`, such as a marker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_list_insert(
    renderer: Option<&Renderer>,
    list: List,
    index: usize,
    quads: *const Quad,
    count: usize,
    quad_size: usize,
) -> Status {
    call("rst_list_insert", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let quads = unsafe { array(quads, count, quad_size, "quads")? };
        state.core.insert_quads(list, index, &quads)
    })
}

/// Gives the number of quads in a list.
#[unsafe(no_mangle)]
pub extern "C" fn rst_list_get_count(
    renderer: Option<&Renderer>,
    list: List,
    out: Option<&mut MaybeUninit<usize>>,
) -> Status {
    call("rst_list_get_count", renderer, |state| output(out, || Ok(state.core.list(list)?.len())))
}

/// Reads `count` quads from `first` on, in drawing order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_list_read(
    renderer: Option<&Renderer>,
    list: List,
    first: usize,
    quads: *mut Quad,
    count: usize,
    quad_size: usize,
) -> Status {
    call("rst_list_read", renderer, |state| {
        let held = state.core.list(list)?;
        require!(
            first.saturating_add(count) <= held.len(),
            "{count} quads from {first} on run past the list's {}",
            held.len()
        );
        // SAFETY: the header's pointer rule.
        unsafe { write_array(quads, count, quad_size, "quads", held[first..].iter().copied()) }
    })
}
