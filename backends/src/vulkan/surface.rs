//! A window as Vulkan sees it, and the way that frames get to it.

use super::context::{Context, failed};
use super::memory::{Buffer, Memory};
use super::swapchain::{Outcome, Swapchain};
use crate::gpu::plan::{Frame, Mode, Setup};
use crate::window::{handles, lost};
use ash::khr;
use ash::vk::{self, Format, PresentModeKHR};
use rastrum_core::window::Window;
use rastrum_core::{Error, Result};
use std::ffi::CStr;
use std::sync::Arc;

/// The formats that can hold the stored bytes exactly, each with its twin that has no gamma step.
const FORMATS: [[Format; 2]; 6] = [
    [Format::B8G8R8A8_UNORM; 2],
    [Format::R8G8B8A8_UNORM; 2],
    [Format::B8G8R8A8_SRGB, Format::B8G8R8A8_UNORM],
    [Format::R8G8B8A8_SRGB, Format::R8G8B8A8_UNORM],
    [Format::A2B10G10R10_UNORM_PACK32; 2],
    [Format::A2R10G10B10_UNORM_PACK32; 2],
];
/// A window that is being dragged to a new size may outdate this many swapchains in one frame.
const ATTEMPTS: usize = 3;

pub(super) struct Surface {
    swapchain: Option<Swapchain>,
    raw: vk::SurfaceKHR,
    calls: khr::surface::Instance,
    /// A pair from `FORMATS`.
    formats: [Format; 2],
    modes: Vec<PresentModeKHR>,
    memory: Arc<Memory>,
    _window: Window,
}

/// The error for a call on a surface or a swapchain.
pub(super) fn surface_failed(result: vk::Result) -> Error {
    match result {
        vk::Result::ERROR_DEVICE_LOST
        | vk::Result::ERROR_OUT_OF_HOST_MEMORY
        | vk::Result::ERROR_OUT_OF_DEVICE_MEMORY => failed(result),
        _ => lost(format_args!("Vulkan gave {result:?}")),
    }
}

impl Surface {
    pub fn new(memory: &Arc<Memory>, window: &Window) -> Result<Self> {
        let Context { instance, physical, queue_family, properties, .. } = &*memory.context;
        let (name, (display, handle)) = (&properties.adapter.name, handles(window)?);
        let needed = ash_window::enumerate_required_extensions(display).map_err(surface_failed)?;
        // SAFETY: each is a constant string.
        let mut needed = needed.iter().map(|&name| unsafe { CStr::from_ptr(name) });
        if !memory.context.has_swapchains || !needed.all(|it| instance.extensions.contains(&it)) {
            return Err(lost(format_args!("{name} has no Vulkan surfaces for its window system")));
        }
        // SAFETY: the extensions are enabled, and the window is kept as long as the surface.
        let raw = unsafe {
            ash_window::create_surface(&instance.entry, &instance.raw, display, handle, None)
        };
        let mut made = Self {
            swapchain: None,
            raw: raw.map_err(surface_failed)?,
            calls: khr::surface::Instance::new(&instance.entry, &instance.raw),
            formats: FORMATS[0],
            modes: Vec::new(),
            memory: Arc::clone(memory),
            _window: window.clone(),
        };
        let Self { calls, raw, .. } = &made;
        // SAFETY: the device and the surface are of this instance, and the other questions are
        // asked only if the one can present to the other.
        let (offered, modes) = unsafe {
            let reaches = calls.get_physical_device_surface_support(*physical, *queue_family, *raw);
            if !reaches.map_err(surface_failed)? {
                return Err(lost(format_args!("{name} cannot present to it")));
            }
            (
                calls.get_physical_device_surface_formats(*physical, *raw),
                calls.get_physical_device_surface_present_modes(*physical, *raw),
            )
        };
        let offered = offered.map_err(surface_failed)?;
        let suits = |&[format, twin]: &[Format; 2]| {
            let color_space = vk::ColorSpaceKHR::SRGB_NONLINEAR;
            // SAFETY: the device is of this instance.
            let features =
                unsafe { instance.raw.get_physical_device_format_properties(*physical, twin) };
            offered.contains(&vk::SurfaceFormatKHR { format, color_space })
                && features.optimal_tiling_features.contains(vk::FormatFeatureFlags::BLIT_DST)
        };
        let is_second_best =
            |[format, twin]: &[Format; 2]| properties.prefers_srgb && format == twin;
        let best = FORMATS.into_iter().filter(suits).min_by_key(is_second_best);
        made.formats =
            best.ok_or_else(|| lost("it has no format of eight or ten bits a colour"))?;
        made.modes = modes.map_err(surface_failed)?;
        if !made.capabilities()?.supported_usage_flags.contains(vk::ImageUsageFlags::TRANSFER_DST) {
            return Err(lost(format_args!("{name} cannot copy to it")));
        }
        Ok(made)
    }

    fn capabilities(&self) -> Result<vk::SurfaceCapabilitiesKHR> {
        let physical = self.memory.context.physical;
        // SAFETY: the device can present to the surface.
        unsafe { self.calls.get_physical_device_surface_capabilities(physical, self.raw) }
            .map_err(surface_failed)
    }

    /// A swapchain that suits both the setup and the window, unless the window has no pixels.
    pub fn prepare(&mut self, setup: &Setup) -> Result<Option<&mut Swapchain>> {
        let wanted = vk::Extent2D { width: setup.size[0], height: setup.size[1] };
        let held = self.swapchain.as_ref().filter(|held| held.setup == *setup && !held.is_outdated);
        let held = held.map(|held| held.extent);
        if held == Some(wanted) {
            return Ok(self.swapchain.as_mut());
        }
        // Where the window has a size of its own, the least and the most are that. It differs from
        // the game's while news of a change is on its way to one or the other.
        let limits = self.capabilities()?;
        let (least, most) = (limits.min_image_extent, limits.max_image_extent);
        let extent = vk::Extent2D {
            width: wanted.width.max(least.width).min(most.width),
            height: wanted.height.max(least.height).min(most.height),
        };
        if extent.width == 0 || extent.height == 0 {
            return Ok(None);
        }
        if held != Some(extent) {
            let modes: &[_] = match setup.mode {
                Mode::Fifo => &[],
                Mode::Mailbox => &[PresentModeKHR::MAILBOX],
                Mode::Immediate => &[PresentModeKHR::IMMEDIATE, PresentModeKHR::MAILBOX],
            };
            let mode = modes.iter().copied().find(|mode| self.modes.contains(mode));
            let most_images =
                if limits.max_image_count == 0 { u32::MAX } else { limits.max_image_count };
            let upright = vk::SurfaceTransformFlagsKHR::IDENTITY;
            let is_upright = limits.supported_transforms.contains(upright);
            // The lowest bit, which is OPAQUE where there is that. Alpha is 255, so any will do.
            let alphas = limits.supported_composite_alpha.as_raw();
            let info = vk::SwapchainCreateInfoKHR::default()
                .surface(self.raw)
                .min_image_count(
                    (setup.queue_length + 1).max(limits.min_image_count).min(most_images),
                )
                .image_format(self.formats[0])
                .image_color_space(vk::ColorSpaceKHR::SRGB_NONLINEAR)
                .image_extent(extent)
                .image_array_layers(1)
                .image_usage(vk::ImageUsageFlags::TRANSFER_DST)
                .pre_transform(if is_upright { upright } else { limits.current_transform })
                .composite_alpha(vk::CompositeAlphaFlagsKHR::from_raw(
                    alphas & alphas.wrapping_neg(),
                ))
                .present_mode(mode.unwrap_or(PresentModeKHR::FIFO))
                .clipped(true);
            let old = self.swapchain.take();
            self.swapchain = Some(Swapchain::new(&self.memory, info, self.formats[1], setup, old)?);
        }
        Ok(self.swapchain.as_mut())
    }

    /// Gives whether the window took the frame, whose pixels are in `buffer`.
    pub fn present(&mut self, buffer: &Buffer, frame: &Frame) -> Result<bool> {
        for _ in 0..ATTEMPTS {
            let Some(swapchain) = self.prepare(&frame.setup)? else { break };
            match swapchain.present(buffer, frame)? {
                Outcome::Shown => return Ok(true),
                Outcome::Busy => break,
                Outcome::Outdated => {}
            }
        }
        Ok(false)
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        self.swapchain = None;
        // SAFETY: its one swapchain is gone, and the instance lives as long as the memory.
        unsafe { self.calls.destroy_surface(self.raw, None) };
    }
}
