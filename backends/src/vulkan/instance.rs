//! The Vulkan instance, and the devices that it lists.

use crate::adapters::{Adapter, Class};
use crate::gpu::plan::STORAGE_BINDINGS;
use ash::{ext, khr, vk};
use rastrum_core::Kind;
use std::ffi::CStr;

const SURFACE_EXTENSIONS: [&CStr; 6] = [
    khr::surface::NAME,
    khr::xlib_surface::NAME,
    khr::xcb_surface::NAME,
    khr::wayland_surface::NAME,
    khr::win32_surface::NAME,
    ext::metal_surface::NAME,
];

/// Destroys the instance when it is dropped, and then unloads the loader.
pub(super) struct Instance {
    pub raw: ash::Instance,
    /// Those that are enabled.
    pub extensions: Vec<&'static CStr>,
    pub entry: ash::Entry,
}

/// What it takes to open a device.
pub(super) struct Physical {
    pub raw: vk::PhysicalDevice,
    pub limits: vk::PhysicalDeviceLimits,
    /// The first with graphics and compute.
    pub queue_family: u32,
    pub has_swapchains: bool,
}

fn lists(extensions: &[vk::ExtensionProperties], name: &CStr) -> bool {
    extensions.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name))
}

impl Instance {
    /// With every window system that the loader has, so that a window can be attached later. A
    /// failure is the reason why Vulkan is unavailable.
    pub fn new(has_window: bool) -> Result<Self, String> {
        // SAFETY: loading the system's Vulkan loader runs only its own initialisers.
        let entry = unsafe { ash::Entry::load() }.map_err(|error| format!("no loader: {error}"))?;
        // SAFETY: the loader is live.
        let offered = unsafe { entry.enumerate_instance_extension_properties(None) };
        let offered = offered.unwrap_or_default();
        // Given that extension, Mesa looks for a compositor, and complains if it has nowhere to look.
        let wants_wayland = has_window || std::env::var_os("XDG_RUNTIME_DIR").is_some();
        let extensions: Vec<_> = SURFACE_EXTENSIONS
            .into_iter()
            .filter(|&name| lists(&offered, name))
            .filter(|&name| wants_wayland || name != khr::wayland_surface::NAME)
            .collect();
        let names: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();
        let application =
            vk::ApplicationInfo::default().engine_name(c"Rastrum").api_version(vk::API_VERSION_1_0);
        let info = vk::InstanceCreateInfo::default()
            .application_info(&application)
            .enabled_extension_names(&names);
        // SAFETY: the structures are complete, and `entry` is kept as long as the instance.
        let raw = unsafe { entry.create_instance(&info, None) }.map_err(|result| match result {
            vk::Result::ERROR_INCOMPATIBLE_DRIVER => "no driver was found".into(),
            other => format!("{other:?}"),
        })?;
        Ok(Self { raw, extensions, entry })
    }

    /// At least one.
    pub fn devices(&self) -> Result<Vec<(Adapter, Physical)>, String> {
        // SAFETY: the instance is live.
        let listed = unsafe { self.raw.enumerate_physical_devices() }
            .map_err(|result| format!("no device could be listed ({result:?})"))?;
        if listed.is_empty() {
            return Err("its drivers have no device".into());
        }
        Ok((1..).zip(listed).map(|(number, raw)| self.examine(number, raw)).collect())
    }

    fn examine(&self, number: u32, raw: vk::PhysicalDevice) -> (Adapter, Physical) {
        // SAFETY: the device was listed by this instance.
        let (properties, families, extensions) = unsafe {
            (
                self.raw.get_physical_device_properties(raw),
                self.raw.get_physical_device_queue_family_properties(raw),
                self.raw.enumerate_device_extension_properties(raw).unwrap_or_default(),
            )
        };
        let (work, limits) =
            (vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE, properties.limits);
        let family = families.iter().position(|family| family.queue_flags.contains(work));
        let obstacle = if family.is_none() {
            Some("it has no queue with graphics and compute")
        } else if (limits.max_per_stage_descriptor_storage_buffers as usize) < STORAGE_BINDINGS {
            Some("it binds fewer than five storage buffers")
        } else if !lists(&extensions, khr::storage_buffer_storage_class::NAME) {
            Some("it lacks VK_KHR_storage_buffer_storage_class")
        } else if lists(&extensions, khr::portability_subset::NAME) {
            // Only an old loader lists such a device unasked.
            Some("it has only a subset of Vulkan")
        } else {
            None
        };
        let adapter = Adapter {
            kind: Kind::Vulkan,
            number,
            class: match properties.device_type {
                vk::PhysicalDeviceType::DISCRETE_GPU => Class::Discrete,
                vk::PhysicalDeviceType::INTEGRATED_GPU => Class::Integrated,
                vk::PhysicalDeviceType::CPU => Class::Cpu,
                _ => Class::Other,
            },
            name: properties.device_name_as_c_str().unwrap_or_default().to_string_lossy().into(),
            obstacle: obstacle.map(String::from),
        };
        let has_swapchains = self.extensions.contains(&khr::surface::NAME)
            && lists(&extensions, khr::swapchain::NAME);
        (
            adapter,
            Physical { raw, limits, queue_family: family.unwrap_or(0) as u32, has_swapchains },
        )
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: every device and surface holds the instance, so none is left.
        unsafe { self.raw.destroy_instance(None) }
    }
}
