//! The choice of an adapter.

use super::errors::unavailable;
use crate::gpu::plan::STORAGE_BINDINGS;
use rastrum_core::Result;
use wgpu::DeviceType;

/// The best adapter that can run the compositor.
pub(super) fn best(hardware_only: bool) -> Result<wgpu::Adapter> {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.flags = wgpu::InstanceFlags::empty();
    let instance = wgpu::Instance::new(descriptor.with_env());
    let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    if adapters.is_empty() {
        return Err(unavailable("no graphics driver was found"));
    }
    let suits = |adapter: &wgpu::Adapter| {
        adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
            && adapter.limits().max_storage_buffers_per_shader_stage as usize >= STORAGE_BINDINGS
            && !(hardware_only && adapter.get_info().device_type == DeviceType::Cpu)
    };
    let preference = |adapter: &wgpu::Adapter| match adapter.get_info().device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::Cpu => 3,
        _ => 2,
    };
    let best = adapters.into_iter().filter(suits).min_by_key(preference);
    best.ok_or_else(|| unavailable("no adapter has compute shaders with five storage buffers"))
}
