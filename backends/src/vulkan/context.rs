//! The Vulkan instance and device, and the choice of one.

use crate::Options;
use crate::gpu::plan::{Properties, STORAGE_BINDINGS};
use ash::vk;
use rastrum_core::{Error, ErrorKind, Result};
use std::fmt::Display;

/// Vulkan 1.0 has no way to ask; this is the least that later versions allow.
const MAX_BUFFER_BYTES: u64 = 1 << 30;

/// Destroys the instance when it is dropped, and then unloads the loader.
pub(super) struct Instance {
    pub raw: ash::Instance,
    _entry: ash::Entry,
}

/// Destroys the device when it is dropped. All that was made from it must be gone by then.
pub(super) struct Context {
    pub device: ash::Device,
    pub physical: vk::PhysicalDevice,
    pub queue: vk::Queue,
    pub queue_family: u32,
    pub properties: Properties,
    pub instance: Instance,
}

fn unavailable(reason: impl Display) -> Error {
    Error::new(ErrorKind::Unavailable, format_args!("Vulkan is unavailable: {reason}"))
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

impl Instance {
    fn new() -> Result<Self> {
        // SAFETY: loading the system's Vulkan loader runs only its own initialisers.
        let entry = unsafe { ash::Entry::load() }
            .map_err(|error| unavailable(format_args!("no loader: {error}")))?;
        let application =
            vk::ApplicationInfo::default().engine_name(c"Rastrum").api_version(vk::API_VERSION_1_0);
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        // SAFETY: the structures are complete, and `entry` is kept as long as the instance.
        let raw = unsafe { entry.create_instance(&info, None) }.map_err(|result| match result {
            vk::Result::ERROR_INCOMPATIBLE_DRIVER => unavailable("no driver was found"),
            other => unavailable(format_args!("{other:?}")),
        })?;
        Ok(Self { raw, _entry: entry })
    }

    /// A device's properties and its first queue family with graphics and compute, if it can run
    /// the compositor.
    fn examine(&self, physical: vk::PhysicalDevice) -> Option<(vk::PhysicalDeviceProperties, u32)> {
        // SAFETY: the device was listed by this instance.
        let (properties, families) = unsafe {
            (
                self.raw.get_physical_device_properties(physical),
                self.raw.get_physical_device_queue_family_properties(physical),
            )
        };
        let work = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
        let family = families.iter().position(|family| family.queue_flags.contains(work))?;
        let suits =
            properties.limits.max_per_stage_descriptor_storage_buffers as usize >= STORAGE_BINDINGS;
        suits.then_some((properties, family as u32))
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: a context destroys its device before its instance is dropped.
        unsafe { self.raw.destroy_instance(None) }
    }
}

impl Context {
    /// Opens the best device.
    pub fn open(hardware_only: bool, options: &Options) -> Result<Self> {
        let instance = Instance::new()?;
        // SAFETY: the instance is live.
        let listed = unsafe { instance.raw.enumerate_physical_devices() }.map_err(|result| {
            unavailable(format_args!("no device could be listed ({result:?})"))
        })?;
        let (physical, (properties, queue_family)) = listed
            .into_iter()
            .filter_map(|physical| Some((physical, instance.examine(physical)?)))
            .filter(|(_, (found, _))| {
                !(hardware_only && found.device_type == vk::PhysicalDeviceType::CPU)
            })
            .min_by_key(|(_, (found, _))| match found.device_type {
                vk::PhysicalDeviceType::DISCRETE_GPU => 0,
                vk::PhysicalDeviceType::INTEGRATED_GPU => 1,
                vk::PhysicalDeviceType::CPU => 3,
                _ => 2,
            })
            .ok_or_else(|| {
                unavailable("no device has graphics, compute and five storage buffers")
            })?;

        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(queue_family)
            .queue_priorities(&[1.0])];
        // Every device has this feature. With it, a fault in a shader cannot reach other memory.
        let features = vk::PhysicalDeviceFeatures::default().robust_buffer_access(true);
        let extensions = [ash::khr::storage_buffer_storage_class::NAME.as_ptr()];
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_features(&features)
            .enabled_extension_names(&extensions);
        // SAFETY: the structures are complete, and name a queue family of this device.
        let device = unsafe { instance.raw.create_device(physical, &info, None) }
            .map_err(|result| unavailable(format_args!("the device did not open ({result:?})")))?;
        // SAFETY: the device was created with this queue.
        let queue = unsafe { device.get_device_queue(queue_family, 0) };
        let properties = Properties {
            name: properties
                .device_name_as_c_str()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            deep: options.is_deep(properties.device_type == vk::PhysicalDeviceType::CPU),
            max_binding_bytes: properties.limits.max_storage_buffer_range.into(),
            max_buffer_bytes: MAX_BUFFER_BYTES,
        };
        Ok(Self { device, physical, queue, queue_family, properties, instance })
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: every object of the device holds the context, so none is left.
        unsafe { self.device.destroy_device(None) }
    }
}
