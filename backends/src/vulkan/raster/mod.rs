//! Records the raster steps of a plan.

mod layouts;
mod picture;
mod pipelines;

use super::context::{Context, failed};
use super::image::LAYER;
use super::memory::Memory;
use super::submission::Submission;
use crate::gpu::raster::steps::*;
use ash::vk::{self, ImageLayout};
use layouts::Layouts;
pub(super) use picture::Picture;
use pipelines::Pipelines;
use rastrum_core::area::Area;
use rastrum_core::{Pool, Result};
use std::sync::Arc;

const GRAPHICS: vk::PipelineBindPoint = vk::PipelineBindPoint::GRAPHICS;

/// Finds the buffer of a place.
pub(super) type Buffers<'a> = &'a dyn Fn(Place) -> Result<vk::Buffer>;

/// All that meshes need. It is made when they are first drawn.
pub(super) struct Raster {
    pub pictures: Pool<Picture>,
    pipelines: Pipelines,
    layouts: Layouts,
}

fn rectangle(area: Area) -> vk::Rect2D {
    let extent = vk::Extent2D { width: area.width() as u32, height: area.height() as u32 };
    vk::Rect2D { offset: vk::Offset2D { x: area.left, y: area.top }, extent }
}

impl Raster {
    pub fn new(context: &Arc<Context>) -> Result<Self> {
        Ok(Self {
            pictures: Pool::default(),
            pipelines: Pipelines::new(context),
            layouts: Layouts::new(context)?,
        })
    }

    pub fn create_image(
        &mut self,
        memory: &Arc<Memory>,
        size: [u32; 2],
        purpose: Purpose,
    ) -> Result<ImageId> {
        self.pictures.insert(Picture::new(memory, &mut self.layouts, size, purpose)?).map(ImageId)
    }

    pub fn compile(&mut self, key: PipelineKey) -> Result<()> {
        self.pipelines.get(&self.layouts, key).map(drop)
    }

    pub fn copy(
        &mut self,
        submission: &Submission,
        copy: &PixelCopy,
        buffers: Buffers<'_>,
    ) -> Result<()> {
        let (image, buffer) =
            (&mut self.pictures.get_mut(copy.image.0, "image")?.colors, buffers(copy.rows)?);
        let layout = if copy.outward {
            ImageLayout::TRANSFER_SRC_OPTIMAL
        } else {
            ImageLayout::TRANSFER_DST_OPTIMAL
        };
        image.lay_out(submission, layout);
        let region = [vk::BufferImageCopy::default()
            .buffer_offset(copy.rows.offset)
            .buffer_row_length(copy.pitch / 4)
            .image_subresource(LAYER.mip_level(copy.level))
            .image_offset(vk::Offset3D { x: copy.area.left, y: copy.area.top, z: 0 })
            .image_extent(rectangle(copy.area).extent.into())];
        let (device, commands) = (&self.layouts.context.device, submission.commands);
        // SAFETY: the command buffer is recording, the image is in this layout, and a plan's copies
        // lie in their buffers and images.
        unsafe {
            match copy.outward {
                true => {
                    device.cmd_copy_image_to_buffer(commands, image.raw, layout, buffer, &region)
                }
                false => {
                    device.cmd_copy_buffer_to_image(commands, buffer, image.raw, layout, &region)
                }
            }
        }
        Ok(())
    }

    /// The set of the uniforms in a plan's data. A submission has room for one.
    pub fn bind_uniforms(
        &self,
        submission: &Submission,
        data: vk::Buffer,
    ) -> Result<vk::DescriptorSet> {
        let (device, layout) = (&self.layouts.context.device, [self.layouts.uniforms]);
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(submission.descriptors)
            .set_layouts(&layout);
        let windows = UNIFORM_BYTES
            .map(|range| [vk::DescriptorBufferInfo { buffer: data, offset: 0, range }]);
        // SAFETY: the pool has room, and a plan with a pass has at least this much data.
        unsafe {
            let set = device.allocate_descriptor_sets(&info).map_err(failed)?[0];
            let write = vk::WriteDescriptorSet::default()
                .dst_set(set)
                .descriptor_type(vk::DescriptorType::UNIFORM_BUFFER_DYNAMIC);
            device.update_descriptor_sets(
                &[0, 1, 2]
                    .map(|place| write.dst_binding(place as u32).buffer_info(&windows[place])),
                &[],
            );
            Ok(set)
        }
    }

    pub fn pass(
        &mut self,
        (submission, uniforms): (&Submission, vk::DescriptorSet),
        step: &RasterPass,
        calls: &[RasterCommand],
        buffers: Buffers<'_>,
    ) -> Result<()> {
        let calls = &calls[step.commands.clone()];
        self.lay_out(submission, step, calls)?;
        let Self { pictures, pipelines, layouts } = self;
        let (device, commands) = (&layouts.context.device, submission.commands);
        let Picture { size, framebuffer, .. } = *pictures.get(step.attachment.0, "image")?;
        let clears = [
            vk::ClearValue {
                color: vk::ClearColorValue { float32: step.clear_color.unwrap_or_default() },
            },
            vk::ClearValue {
                depth_stencil: vk::ClearDepthStencilValue {
                    depth: step.clear_depth.unwrap_or(0.0),
                    stencil: 0,
                },
            },
        ];
        let pass = layouts.passes[usize::from(step.clear_color.is_some())
            | usize::from(step.clear_depth.is_some()) << 1];
        let info = vk::RenderPassBeginInfo::default()
            .render_pass(pass)
            .framebuffer(framebuffer)
            .render_area(size.into())
            .clear_values(&clears);
        let viewport = vk::Viewport::default()
            .width(size.width as f32)
            .height(size.height as f32)
            .max_depth(1.0);
        // SAFETY: the command buffer is recording, every image is in the layout that it is used in, and
        // a plan sets all state before it draws, with ranges and offsets inside their buffers.
        unsafe {
            let bind = |place, set, offsets: &[u32]| {
                device.cmd_bind_descriptor_sets(
                    commands,
                    GRAPHICS,
                    layouts.pipeline,
                    place,
                    &[set],
                    offsets,
                );
            };
            device.cmd_begin_render_pass(commands, &info, vk::SubpassContents::INLINE);
            device.cmd_set_viewport(commands, 0, &[viewport]);
            for call in calls {
                match *call {
                    RasterCommand::Pipeline(key) => {
                        device.cmd_bind_pipeline(commands, GRAPHICS, pipelines.get(layouts, key)?)
                    }
                    RasterCommand::Uniforms(offsets) => bind(0, uniforms, &offsets),
                    RasterCommand::Texture(id) => bind(1, pictures.get(id.0, "image")?.set, &[]),
                    RasterCommand::Scissor(area) => {
                        device.cmd_set_scissor(commands, 0, &[rectangle(area)])
                    }
                    RasterCommand::BlendConstant(constant) => {
                        device.cmd_set_blend_constants(commands, &constant)
                    }
                    RasterCommand::Vertices(place) => device.cmd_bind_vertex_buffers(
                        commands,
                        0,
                        &[buffers(place)?],
                        &[place.offset],
                    ),
                    RasterCommand::Indices(place) => device.cmd_bind_index_buffer(
                        commands,
                        buffers(place)?,
                        place.offset,
                        vk::IndexType::UINT32,
                    ),
                    RasterCommand::Draw { first, count, indexed: true } => {
                        device.cmd_draw_indexed(commands, count, 1, first, 0, 0)
                    }
                    RasterCommand::Draw { first, count, indexed: false } => {
                        device.cmd_draw(commands, count, 1, first, 0)
                    }
                }
            }
            device.cmd_end_render_pass(commands);
        }
        Ok(())
    }

    /// Puts the images of a pass in the layouts that it uses them in.
    fn lay_out(
        &mut self,
        submission: &Submission,
        step: &RasterPass,
        calls: &[RasterCommand],
    ) -> Result<()> {
        let textures = calls
            .iter()
            .filter_map(|call| if let RasterCommand::Texture(id) = call { Some(id) } else { None });
        for id in textures {
            self.pictures
                .get_mut(id.0, "image")?
                .colors
                .lay_out(submission, ImageLayout::SHADER_READ_ONLY_OPTIMAL);
        }
        let Picture { colors, depths, .. } = self.pictures.get_mut(step.attachment.0, "image")?;
        colors.lay_out(submission, ImageLayout::COLOR_ATTACHMENT_OPTIMAL);
        depths.iter_mut().for_each(|depths| {
            depths.lay_out(submission, ImageLayout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL)
        });
        Ok(())
    }
}
