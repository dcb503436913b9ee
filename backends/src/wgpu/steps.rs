//! Records the steps of a plan.

use super::pipelines::MIRROR_FORMAT;
use super::{Wgpu, raster};
use crate::gpu::plan::*;
use crate::gpu::raster::steps::Place;
use crate::gpu::variant::MIRROR_WIDTH;
use rastrum_core::Result;
use std::num::NonZeroU64;

fn mirror_size(rows: u32) -> wgpu::Extent3d {
    wgpu::Extent3d { width: MIRROR_WIDTH, height: rows, depth_or_array_layers: 1 }
}

impl Wgpu {
    /// Sends a plan's data on its way, and gives the commands that follow it.
    pub(super) fn record(&mut self, plan: &Plan, data: Window) -> Result<wgpu::CommandBuffer> {
        self.grow_mirror(plan.mirror_rows);
        self.context.queue.write_buffer(
            self.buffer(data.buffer)?,
            0,
            bytemuck::cast_slice(&plan.data),
        );
        let mut encoder = self.context.device.create_command_encoder(&Default::default());
        let buffers = |place: Place| {
            self.buffers.get(place.buffer.unwrap_or(data.buffer).0, "buffer").cloned()
        };
        for step in &plan.steps {
            match step {
                Step::Copies(group) => {
                    for copy in &plan.copies[group.clone()] {
                        let (from, to) = (
                            self.buffer(copy.from.unwrap_or(data.buffer))?,
                            self.buffer(copy.to.buffer)?,
                        );
                        encoder.copy_buffer_to_buffer(
                            from,
                            copy.from_offset,
                            to,
                            copy.to.offset,
                            copy.to.size,
                        );
                    }
                }
                Step::Mirror(MirrorCopy { from, offset, rows }) => {
                    let layout = wgpu::TexelCopyBufferLayout {
                        offset: *offset,
                        bytes_per_row: Some(MIRROR_ROW_BYTES as u32),
                        rows_per_image: None,
                    };
                    let from = wgpu::TexelCopyBufferInfo {
                        buffer: self.buffer(from.unwrap_or(data.buffer))?,
                        layout,
                    };
                    let mut to = self
                        .mirror
                        .as_ref()
                        .expect("the plan has a mirror")
                        .texture()
                        .as_image_copy();
                    to.origin.y = rows.start;
                    encoder.copy_buffer_to_texture(from, to, mirror_size(rows.len() as u32));
                }
                Step::Dispatch(dispatch) => {
                    let mut pass = encoder.begin_compute_pass(&Default::default());
                    pass.set_pipeline(&self.pipelines.get(&self.context, dispatch.variant)?);
                    pass.set_bind_group(0, &self.bind(&dispatch.bindings(data))?, &[]);
                    pass.dispatch_workgroups(dispatch.workgroups, 1, 1);
                }
                Step::Pixels(copy) => {
                    raster(&mut self.raster).copy(&mut encoder, copy, &buffers)?
                }
                Step::Pass(pass) => {
                    raster(&mut self.raster).pass(
                        (&self.context, &mut encoder),
                        pass,
                        &plan.raster_commands,
                        &buffers,
                    )?;
                }
            }
        }
        Ok(encoder.finish())
    }

    fn grow_mirror(&mut self, rows: u32) {
        if rows > self.mirror.as_ref().map_or(0, |view| view.texture().height()) {
            let texture = self.context.device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: mirror_size(rows),
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: MIRROR_FORMAT,
                usage: wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::COPY_DST,
                view_formats: &[],
                texture_binding_view_dimension: None,
            });
            self.mirror = Some(texture.create_view(&Default::default()));
        }
    }

    fn bind(&self, windows: &[Window]) -> Result<wgpu::BindGroup> {
        let entry = |(binding, window): (u32, &Window)| {
            let (buffer, size) = (self.buffer(window.buffer)?, NonZeroU64::new(window.size));
            let resource = wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                buffer,
                offset: window.offset,
                size,
            });
            Ok(wgpu::BindGroupEntry { binding, resource })
        };
        let mirror = self.mirror.iter().map(|view| {
            Ok(wgpu::BindGroupEntry {
                binding: MIRROR_BINDING,
                resource: wgpu::BindingResource::TextureView(view),
            })
        });
        let entries = &(0..).zip(windows).map(entry).chain(mirror).collect::<Result<Vec<_>>>()?;
        Ok(self.context.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipelines.bindings,
            entries,
        }))
    }
}
