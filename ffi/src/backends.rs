//! Backends and their adapters: listing them, and going from one to another.

use crate::arguments::{required, write_array, write_descriptor};
use crate::renderer::{BACKEND_AUTO, BACKEND_SOFTWARE, BACKEND_VULKAN, BACKEND_WGPU};
use crate::renderer::{Backend, Renderer, call};
use crate::status::{Status, boundary, write_c_string};
use bytemuck::{Pod, Zeroable};
use rastrum_backends::Class;
use rastrum_core::abi::Image;
use rastrum_core::{Choice, Kind, Result, fail, require};
use std::ffi::c_char;
use std::iter::empty;
use std::mem::MaybeUninit;

/// What an adapter is: one of `RST_ADAPTER_*`.
pub type AdapterKind = u32;
/// A virtual GPU, or one that does not say.
pub const ADAPTER_OTHER: AdapterKind = 0;
/// The CPU, or a driver that runs on it.
pub const ADAPTER_CPU: AdapterKind = 1;
/// A GPU that shares the CPU's memory.
pub const ADAPTER_INTEGRATED: AdapterKind = 2;
/// A GPU with its own memory.
pub const ADAPTER_DISCRETE: AdapterKind = 3;

/// One device, as one backend sees it. Texts are UTF-8, and end in a zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Adapter {
    /// Never `RST_BACKEND_AUTO`.
    pub backend: Backend,
    /// From 1 among that backend's. Zero is the one entry of a backend that has no adapter.
    pub number: u32,
    /// What it is.
    pub kind: AdapterKind,
    /// 1 if it can be used, and 0 if not.
    pub is_available: u32,
    /// For people to read.
    pub name: [c_char; 128],
    /// Why it cannot be used, if so.
    pub reason: [c_char; 256],
}

/// The backend in use.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct BackendInfo {
    /// `sizeof(rst_backend_info)`, set by the caller.
    pub struct_size: u32,
    /// Never `RST_BACKEND_AUTO`.
    pub backend: Backend,
    /// The device or the instruction set, for people to read: UTF-8, ending in a zero.
    pub description: [c_char; 128],
    /// Its `rst_adapter.number`.
    pub adapter: u32,
}

pub(crate) fn choice(backend: Backend, adapter: u32) -> Result<Choice> {
    let kind = Kind::ALL.into_iter().find(|&kind| number_of(kind) == backend);
    if kind.is_none() && backend != BACKEND_AUTO {
        fail!(InvalidArgument, "backend is {backend}, not an RST_BACKEND_* value");
    }
    require!(kind.is_some() || adapter == 0, "adapter is {adapter}, but no backend is named");
    Ok(Choice { kind, adapter })
}

fn number_of(kind: Kind) -> Backend {
    match kind {
        Kind::Software => BACKEND_SOFTWARE,
        Kind::Vulkan => BACKEND_VULKAN,
        Kind::Wgpu => BACKEND_WGPU,
    }
}

fn c_text<const BYTES: usize>(text: &str) -> [c_char; BYTES] {
    let mut buffer = [0; BYTES];
    write_c_string(bytemuck::cast_slice_mut(&mut buffer), text);
    buffer
}

impl From<&rastrum_backends::Adapter> for Adapter {
    fn from(adapter: &rastrum_backends::Adapter) -> Self {
        Self {
            backend: number_of(adapter.kind),
            number: adapter.number,
            kind: match adapter.class {
                Class::Other => ADAPTER_OTHER,
                Class::Cpu => ADAPTER_CPU,
                Class::Integrated => ADAPTER_INTEGRATED,
                Class::Discrete => ADAPTER_DISCRETE,
            },
            is_available: adapter.obstacle.is_none().into(),
            name: c_text(&adapter.name),
            reason: c_text(adapter.obstacle.as_deref().unwrap_or_default()),
        }
    }
}

/// Lists every backend's adapters, for an options menu. A backend that has none has one entry, with
/// the reason. `count` gets the number that there are, of which the first `capacity` are written.
///
/// It loads the GPU drivers, which takes a moment, and needs no renderer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_adapter_enumerate(
    adapters: *mut Adapter,
    capacity: usize,
    adapter_size: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    boundary("rst_adapter_enumerate", || {
        let (count, found) = (required(count, "count")?, rastrum_backends::adapters());
        let entries = found.iter().map(Adapter::from);
        // SAFETY: the header's pointer rule.
        unsafe { write_array(adapters, capacity, adapter_size, "adapters", entries)? };
        count.write(found.len());
        Ok(())
    })
}

/// Goes on with another backend, in the same window if one is attached. Every handle and every
/// target's contents are kept, and nothing has to be loaded again.
///
/// Gives `RST_ERROR_UNAVAILABLE`, with the reason, if it cannot be had; the old one keeps drawing.
#[unsafe(no_mangle)]
pub extern "C" fn rst_renderer_set_backend(
    renderer: Option<&Renderer>,
    backend: Backend,
) -> Status {
    call("rst_renderer_set_backend", renderer, |state| {
        state.core.choose_backend(choice(backend, 0)?)
    })
}

/// The same, on the adapter with this `rst_adapter.number`. Zero is the best.
#[unsafe(no_mangle)]
pub extern "C" fn rst_renderer_set_adapter(
    renderer: Option<&Renderer>,
    backend: Backend,
    adapter: u32,
) -> Status {
    call("rst_renderer_set_adapter", renderer, |state| {
        state.core.choose_backend(choice(backend, adapter)?)
    })
}

/// Says which backend is in use. Set `out->struct_size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_renderer_get_backend(
    renderer: Option<&Renderer>,
    out: *mut BackendInfo,
) -> Status {
    call("rst_renderer_get_backend", renderer, |state| {
        let ((kind, adapter), name) =
            (state.core.backend_adapter(), state.core.backend_description());
        let info = BackendInfo {
            struct_size: 0,
            backend: number_of(kind),
            description: c_text(name),
            adapter,
        };
        // SAFETY: the header's pointer rule.
        unsafe { write_descriptor(out, &info) }
    })
}

/// Gives the targets that have to be painted again because a GPU was lost; ask once a frame. `count`
/// gets the number that there are, of which the first `capacity` are written and not given again.
///
/// The renderer goes on by itself, on the same GPU or on software, with all that was uploaded. Gone
/// is what had been drawn on the GPU, and what has since been drawn or copied from that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_renderer_take_lost_images(
    renderer: Option<&Renderer>,
    images: *mut Image,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    call("rst_renderer_take_lost_images", renderer, |state| {
        let (count, size) = (required(count, "count")?, size_of::<Image>());
        // SAFETY: the header's pointer rule. The array is checked before anything is taken.
        unsafe {
            write_array(images, capacity, size, "images", empty())?;
            let lost = state.core.take_lost_images(capacity)?;
            count.write(lost.len() + state.core.count_lost_images());
            write_array(images, capacity, size, "images", lost.into_iter())
        }
    })
}
