//! wgpu's adapters: those over Vulkan, Metal and Direct3D 12, and after them those over OpenGL.

use crate::adapters::{Adapter, Class};
use crate::gpu::plan::STORAGE_BINDINGS;
use rastrum_core::Kind;
use rastrum_core::window::Window;
use std::panic::{AssertUnwindSafe, catch_unwind};
use wgpu::{Backends, DeviceType};

/// What it takes to open a device, and to give it a window.
pub(super) struct Source {
    pub adapter: wgpu::Adapter,
    pub instance: wgpu::Instance,
    /// OpenGL presents only on the display that its instance was made for.
    pub reaches_display: bool,
}

pub(super) fn modern() -> Vec<(Adapter, Source)> {
    find(Backends::PRIMARY, None, 0)
}

/// Their numbers follow those of the `earlier` modern ones.
pub(super) fn opengl(window: Option<&Window>, earlier: usize) -> Vec<(Adapter, Source)> {
    // wgpu panics if its context cannot be made current, as on a thread that has one from GLX.
    catch_unwind(AssertUnwindSafe(|| find(Backends::GL, window, earlier))).unwrap_or_default()
}

fn find(backends: Backends, window: Option<&Window>, earlier: usize) -> Vec<(Adapter, Source)> {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.flags = wgpu::InstanceFlags::empty();
    descriptor.display = window.map(|window| Box::new(window.clone()) as _);
    let mut descriptor = descriptor.with_env();
    descriptor.backends &= backends;
    let (instance, reaches_display) =
        (wgpu::Instance::new(descriptor), backends != Backends::GL || window.is_some());
    let adapters = pollster::block_on(instance.enumerate_adapters(backends));
    let entry = |(number, adapter)| {
        (
            describe(number, &adapter),
            Source { adapter, instance: instance.clone(), reaches_display },
        )
    };
    (earlier as u32 + 1..).zip(adapters).map(entry).collect()
}

fn describe(number: u32, adapter: &wgpu::Adapter) -> Adapter {
    let (info, flags) = (adapter.get_info(), adapter.get_downlevel_capabilities().flags);
    let obstacle = if !flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS) {
        Some("it has no compute shaders")
    } else if (adapter.limits().max_storage_buffers_per_shader_stage as usize) < STORAGE_BINDINGS {
        Some("it binds fewer than five storage buffers")
    } else {
        None
    };
    let interface = match info.backend {
        wgpu::Backend::Gl => "OpenGL".into(),
        wgpu::Backend::Dx12 => "Direct3D 12".into(),
        other => format!("{other:?}"),
    };
    Adapter {
        kind: Kind::Wgpu,
        number,
        class: match info.device_type {
            DeviceType::DiscreteGpu => Class::Discrete,
            DeviceType::IntegratedGpu => Class::Integrated,
            DeviceType::Cpu => Class::Cpu,
            _ => Class::Other,
        },
        name: format!("{}, over {interface}", info.name),
        obstacle: obstacle.map(String::from),
    }
}
