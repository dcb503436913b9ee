//! An open Vulkan device.

use super::instance::{Instance, Physical};
use crate::Options;
use crate::adapters::{Adapter, unavailable};
use crate::gpu::plan::{Properties, unbuilt, wants_clip_distances};
use ash::{khr, vk};
use rastrum_core::{Error, ErrorKind, Kind, Result};
use std::sync::Arc;

/// Vulkan 1.0 has no way to ask; this is the least that later versions allow.
const MAX_BUFFER_BYTES: u64 = 1 << 30;

/// Destroys the device when it is dropped. All that was made from it must be gone by then.
pub(super) struct Context {
    pub device: ash::Device,
    pub physical: vk::PhysicalDevice,
    pub queue: vk::Queue,
    pub queue_family: u32,
    pub has_swapchains: bool,
    /// 1 if the device has none.
    pub max_anisotropy: f32,
    pub properties: Properties,
    pub instance: Arc<Instance>,
}

/// The error for a call that failed on an open device.
pub(super) fn failed(result: vk::Result) -> Error {
    let kind = match result {
        vk::Result::ERROR_OUT_OF_HOST_MEMORY | vk::Result::ERROR_OUT_OF_DEVICE_MEMORY => {
            ErrorKind::OutOfMemory
        }
        _ => ErrorKind::DeviceLost,
    };
    Error::new(kind, format_args!("Vulkan failed: {result:?}"))
}

/// The error for a shader or a pipeline that was not made. Drivers give all kinds of results for that.
pub(super) fn not_compiled(result: vk::Result) -> Error {
    unbuilt(format_args!("Vulkan gave {result:?}"))
}

impl Context {
    /// Opens a device that has no obstacle.
    pub fn open(
        instance: Arc<Instance>,
        (adapter, physical): (Adapter, Physical),
        options: &Options,
    ) -> Result<Self> {
        let Physical { raw: physical, limits, queue_family, has_swapchains } = physical;
        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(queue_family)
            .queue_priorities(&[1.0])];
        // Every device has this feature. With it, a fault in a shader cannot reach other memory.
        let features = vk::PhysicalDeviceFeatures::default().robust_buffer_access(true);
        // SAFETY: the device was listed by this instance.
        let offered = unsafe { instance.raw.get_physical_device_features(physical) };
        let has_anisotropy = offered.sampler_anisotropy != 0;
        let has_clip_distances = offered.shader_clip_distance != 0 && wants_clip_distances(options);
        let features =
            features.sampler_anisotropy(has_anisotropy).shader_clip_distance(has_clip_distances);
        let max_anisotropy = if has_anisotropy { limits.max_sampler_anisotropy } else { 1.0 };
        let mut extensions = vec![khr::storage_buffer_storage_class::NAME.as_ptr()];
        extensions.extend(has_swapchains.then_some(khr::swapchain::NAME.as_ptr()));
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_features(&features)
            .enabled_extension_names(&extensions);
        // SAFETY: the structures are complete, and name a queue family of this device.
        let device = unsafe { instance.raw.create_device(physical, &info, None) };
        let device = device.map_err(|result| {
            unavailable(Kind::Vulkan, format_args!("{} did not open ({result:?})", adapter.name))
        })?;
        // SAFETY: the device was created with this queue.
        let queue = unsafe { device.get_device_queue(queue_family, 0) };
        let properties = Properties {
            deep: options.is_deep(adapter.class),
            over_opengl: false,
            has_clip_distances,
            prefers_srgb: options.prefers_srgb,
            max_binding_bytes: limits.max_storage_buffer_range.into(),
            max_buffer_bytes: MAX_BUFFER_BYTES,
            max_image_side: (limits.max_image_dimension2_d)
                .min(limits.max_framebuffer_width)
                .min(limits.max_framebuffer_height),
            pixel_copy_alignment: 4,
            adapter,
        };
        Ok(Self {
            device,
            physical,
            queue,
            queue_family,
            has_swapchains,
            max_anisotropy,
            properties,
            instance,
        })
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: every object of the device holds the context, so none is left.
        unsafe { self.device.destroy_device(None) }
    }
}
