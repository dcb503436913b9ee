//! Runs the raster steps of a plan.

use super::context::Context;
use super::raster_pipelines::{COLOR_FORMAT, DEPTH_FORMAT, RasterPipelines};
use crate::gpu::raster::steps::*;
use rastrum_core::{Pool, Result};
use rustc_hash::FxHashMap;
use std::num::NonZeroU64;
use wgpu::TextureUsages;

/// A texture with its bind group, or an attachment with its depths.
pub(super) struct Image {
    view: wgpu::TextureView,
    binding: Option<wgpu::BindGroup>,
    depths: Option<wgpu::TextureView>,
}

/// Finds the buffer of a place.
pub(super) type Buffers<'a> = &'a dyn Fn(Place) -> Result<wgpu::Buffer>;

/// All that meshes need. It is made when they are first drawn.
pub(super) struct Raster {
    pub images: Pool<Image>,
    pipelines: RasterPipelines,
    samplers: FxHashMap<Sampling, wgpu::Sampler>,
}

fn color([r, g, b, a]: [f32; 4]) -> wgpu::Color {
    wgpu::Color { r: r.into(), g: g.into(), b: b.into(), a: a.into() }
}

fn operations<T>(clear: Option<T>) -> wgpu::Operations<T> {
    wgpu::Operations {
        load: clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear),
        store: wgpu::StoreOp::Store,
    }
}

fn sampler(
    device: &wgpu::Device,
    Sampling { linear, clamped, anisotropy, .. }: Sampling,
) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = clamped.map(|clamped| {
        if clamped { wgpu::AddressMode::ClampToEdge } else { wgpu::AddressMode::Repeat }
    });
    let filter = if linear { wgpu::FilterMode::Linear } else { wgpu::FilterMode::Nearest };
    device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: filter,
        min_filter: filter,
        mipmap_filter: if anisotropy > 1 {
            wgpu::MipmapFilterMode::Linear
        } else {
            wgpu::MipmapFilterMode::Nearest
        },
        anisotropy_clamp: anisotropy.into(),
        ..Default::default()
    })
}

impl Raster {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            images: Pool::default(),
            pipelines: RasterPipelines::new(device),
            samplers: FxHashMap::default(),
        }
    }

    pub fn image(
        &mut self,
        device: &wgpu::Device,
        [width, height]: [u32; 2],
        purpose: Purpose,
    ) -> Image {
        let view = |format, mip_level_count, usage| {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage,
                view_formats: &[],
                texture_binding_view_dimension: None,
            };
            device.create_texture(&descriptor).create_view(&Default::default())
        };
        let Purpose::Texture(sampling) = purpose else {
            let usage = TextureUsages::RENDER_ATTACHMENT
                | TextureUsages::COPY_SRC
                | TextureUsages::COPY_DST;
            let depths = view(DEPTH_FORMAT, 1, TextureUsages::RENDER_ATTACHMENT);
            return Image {
                view: view(COLOR_FORMAT, 1, usage),
                binding: None,
                depths: Some(depths),
            };
        };
        let view = view(
            COLOR_FORMAT,
            sampling.levels,
            TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
        );
        let sampler = self.samplers.entry(sampling).or_insert_with(|| sampler(device, sampling));
        let resources =
            [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(sampler)];
        Image {
            binding: Some(bind(device, &self.pipelines.texture, resources)),
            view,
            depths: None,
        }
    }

    pub fn compile(&mut self, context: &Context, key: PipelineKey) -> Result<()> {
        self.pipelines.get(context, key).map(drop)
    }

    pub fn copy(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        copy: &PixelCopy,
        buffers: Buffers<'_>,
    ) -> Result<()> {
        let PixelCopy { image, level, area, rows, pitch, outward } = *copy;
        let (texture, buffer) =
            (self.images.get(image.0, "image")?.view.texture(), &buffers(rows)?);
        // Rows that are not spaced as wgpu likes go one at a time.
        let bytes_per_row =
            Some(pitch).filter(|pitch| pitch.is_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT));
        let height = if bytes_per_row.is_some() { area.height() as u32 } else { 1 };
        let size = wgpu::Extent3d { width: area.width() as u32, height, depth_or_array_layers: 1 };
        for row in (0..area.height() as u32).step_by(height as usize) {
            let offset = rows.offset + u64::from(row) * u64::from(pitch);
            let layout =
                wgpu::TexelCopyBufferLayout { offset, bytes_per_row, rows_per_image: None };
            let origin = wgpu::Origin3d { x: area.left as u32, y: area.top as u32 + row, z: 0 };
            let texels =
                wgpu::TexelCopyTextureInfo { mip_level: level, origin, ..texture.as_image_copy() };
            match outward {
                true => encoder.copy_texture_to_buffer(
                    texels,
                    wgpu::TexelCopyBufferInfo { buffer, layout },
                    size,
                ),
                false => encoder.copy_buffer_to_texture(
                    wgpu::TexelCopyBufferInfo { buffer, layout },
                    texels,
                    size,
                ),
            }
        }
        Ok(())
    }

    pub fn pass(
        &mut self,
        (context, encoder): (&Context, &mut wgpu::CommandEncoder),
        step: &RasterPass,
        commands: &[RasterCommand],
        buffers: Buffers<'_>,
    ) -> Result<()> {
        let Self { images, pipelines, .. } = self;
        let image = |id: ImageId| images.get(id.0, "image");
        let (attachment, buffer) =
            (image(step.attachment)?, &buffers(Place { buffer: None, offset: 0 })?);
        let uniforms = UNIFORM_BYTES.map(|size| wgpu::BufferBinding {
            buffer,
            offset: 0,
            size: NonZeroU64::new(size),
        });
        let uniforms =
            bind(&context.device, &pipelines.uniforms, uniforms.map(wgpu::BindingResource::Buffer));
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &attachment.view,
                depth_slice: None,
                resolve_target: None,
                ops: operations(step.clear_color.map(color)),
            })],
            depth_stencil_attachment: attachment.depths.as_ref().map(|view| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(operations(step.clear_depth)),
                    stencil_ops: None,
                }
            }),
            ..Default::default()
        });
        for command in &commands[step.commands.clone()] {
            match *command {
                RasterCommand::Pipeline(key) => pass.set_pipeline(pipelines.get(context, key)?),
                RasterCommand::Uniforms(offsets) => pass.set_bind_group(0, &uniforms, &offsets),
                RasterCommand::Texture(id) => pass.set_bind_group(1, &image(id)?.binding, &[]),
                RasterCommand::Scissor(area) => {
                    pass.set_scissor_rect(
                        area.left as u32,
                        area.top as u32,
                        area.width() as u32,
                        area.height() as u32,
                    );
                }
                RasterCommand::BlendConstant(constant) => pass.set_blend_constant(color(constant)),
                RasterCommand::Vertices(place) => {
                    pass.set_vertex_buffer(0, buffers(place)?.slice(place.offset..))
                }
                RasterCommand::Indices(place) => {
                    pass.set_index_buffer(
                        buffers(place)?.slice(place.offset..),
                        wgpu::IndexFormat::Uint32,
                    );
                }
                RasterCommand::Draw { first, count, indexed: true } => {
                    pass.draw_indexed(first..first + count, 0, 0..1)
                }
                RasterCommand::Draw { first, count, indexed: false } => {
                    pass.draw(first..first + count, 0..1)
                }
            }
        }
        Ok(())
    }
}

fn bind<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: [wgpu::BindingResource<'_>; N],
) -> wgpu::BindGroup {
    let entries = &(0..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect::<Vec<_>>();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}
