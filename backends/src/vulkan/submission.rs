//! One command buffer, with all that must stay alive while the device runs it.

use super::context::{Context, failed};
use super::image::{LAYER, WHOLE};
use super::memory::Buffer;
use super::mirror::{self, Mirror};
use super::pipelines::{Pipelines, descriptor_type};
use super::raster::Picture;
use crate::faults::{self, Fault};
use crate::gpu::plan::{MAX_DISPATCHES, MIRROR_BINDING, MirrorCopy, STORAGE_BINDINGS};
use crate::gpu::raster::steps::UNIFORM_BYTES;
use ash::vk::{self, AccessFlags, PipelineStageFlags};
use rastrum_core::Result;
use std::sync::Arc;

const ALL_STAGES: PipelineStageFlags = PipelineStageFlags::ALL_COMMANDS;
const ALL_ACCESS: AccessFlags =
    AccessFlags::from_raw(AccessFlags::MEMORY_READ.as_raw() | AccessFlags::MEMORY_WRITE.as_raw());

/// Waits for the device when it is dropped.
pub(super) struct Submission {
    /// The plan's data, on its way to the device.
    pub staging: Option<Buffer>,
    /// Destroyed once this submission is done.
    pub retired: Vec<Buffer>,
    pub retired_pictures: Vec<Picture>,
    command_pool: vk::CommandPool,
    pub commands: vk::CommandBuffer,
    pub descriptors: vk::DescriptorPool,
    fence: vk::Fence,
    running: bool,
    context: Arc<Context>,
}

impl Submission {
    pub fn new(context: &Arc<Context>) -> Result<Self> {
        let (staging, retired, command_pool, commands, descriptors, fence) = Default::default();
        let mut made = Self {
            staging,
            retired,
            retired_pictures: Vec::new(),
            command_pool,
            commands,
            descriptors,
            fence,
            running: false,
            context: Arc::clone(context),
        };
        let sets = MAX_DISPATCHES as u32;
        let sizes = [(0, sets), (1, sets * STORAGE_BINDINGS as u32), (MIRROR_BINDING, sets)].map(
            |(binding, descriptor_count)| vk::DescriptorPoolSize {
                ty: descriptor_type(binding),
                descriptor_count,
            },
        );
        // Meshes take one more set.
        let uniforms = vk::DescriptorPoolSize {
            ty: vk::DescriptorType::UNIFORM_BUFFER_DYNAMIC,
            descriptor_count: UNIFORM_BYTES.len() as u32,
        };
        let sizes = [&sizes[..], &[uniforms]].concat();
        let device = &context.device;
        // SAFETY: the structures are complete, and the queue family is the device's.
        unsafe {
            let info =
                vk::CommandPoolCreateInfo::default().queue_family_index(context.queue_family);
            made.command_pool = device.create_command_pool(&info, None).map_err(failed)?;
            let info = vk::CommandBufferAllocateInfo::default()
                .command_pool(made.command_pool)
                .command_buffer_count(1);
            made.commands = device.allocate_command_buffers(&info).map_err(failed)?[0];
            let info =
                vk::DescriptorPoolCreateInfo::default().max_sets(sets + 1).pool_sizes(&sizes);
            made.descriptors = device.create_descriptor_pool(&info, None).map_err(failed)?;
            made.fence =
                device.create_fence(&vk::FenceCreateInfo::default(), None).map_err(failed)?;
        }
        Ok(made)
    }

    /// Returns once the device is done with this submission and all before it.
    pub fn wait(&mut self) -> Result<()> {
        self.finish()?;
        faults::point(Fault::Device)
    }

    fn finish(&mut self) -> Result<()> {
        if self.running {
            // SAFETY: the fence was submitted, and is reset only once it has been passed.
            unsafe {
                self.context
                    .device
                    .wait_for_fences(&[self.fence], true, u64::MAX)
                    .map_err(failed)?;
                self.running = false;
                self.context.device.reset_fences(&[self.fence]).map_err(failed)?;
            }
        }
        self.retired.clear();
        self.retired_pictures.clear();
        Ok(())
    }

    /// Starts recording, once the last recording has been run.
    pub fn begin(&mut self) -> Result<()> {
        self.wait()?;
        let device = &self.context.device;
        let info = vk::CommandBufferBeginInfo::default()
            .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the device is done with both pools.
        unsafe {
            device.reset_command_pool(self.command_pool, Default::default()).map_err(failed)?;
            device.reset_descriptor_pool(self.descriptors, Default::default()).map_err(failed)?;
            device.begin_command_buffer(self.commands, &info).map_err(failed)
        }
    }

    /// Makes what follows wait for, and see, all earlier work on the queue.
    pub fn barrier(&self) {
        self.barrier_between((ALL_STAGES, AccessFlags::MEMORY_WRITE), (ALL_STAGES, ALL_ACCESS));
    }

    /// Lets the host see earlier copies, once it has waited.
    pub fn host_barrier(&self) {
        let copies = (PipelineStageFlags::TRANSFER, AccessFlags::TRANSFER_WRITE);
        self.barrier_between(copies, (PipelineStageFlags::HOST, AccessFlags::HOST_READ));
    }

    fn barrier_between(
        &self,
        before: (PipelineStageFlags, AccessFlags),
        after: (PipelineStageFlags, AccessFlags),
    ) {
        let barrier =
            vk::MemoryBarrier::default().src_access_mask(before.1).dst_access_mask(after.1);
        // SAFETY: the buffer is recording, and each stage has the accesses named with it.
        unsafe {
            self.context.device.cmd_pipeline_barrier(
                self.commands,
                before.0,
                after.0,
                Default::default(),
                &[barrier],
                &[],
                &[],
            );
        }
    }

    /// Records copies whose regions lie in their buffers and do not overlap.
    pub fn copy(&self, from: &Buffer, to: &Buffer, regions: &[vk::BufferCopy]) {
        // SAFETY: the command buffer is recording, and buffers are retired, not dropped, while in use.
        unsafe { self.context.device.cmd_copy_buffer(self.commands, from.raw, to.raw, regions) }
    }

    /// Changes the layout of a colour image of one level, between earlier and later work.
    pub fn transition(&self, image: vk::Image, from: vk::ImageLayout, to: vk::ImageLayout) {
        self.transition_range(image, WHOLE, from, to);
    }

    /// The same for any image.
    pub fn transition_range(
        &self,
        image: vk::Image,
        range: vk::ImageSubresourceRange,
        from: vk::ImageLayout,
        to: vk::ImageLayout,
    ) {
        let is_presented = to == vk::ImageLayout::PRESENT_SRC_KHR;
        let barrier = vk::ImageMemoryBarrier::default()
            .image(image)
            .subresource_range(range)
            .old_layout(from)
            .new_layout(to)
            .src_access_mask(AccessFlags::MEMORY_WRITE)
            .dst_access_mask(if is_presented { AccessFlags::NONE } else { ALL_ACCESS })
            .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED);
        // SAFETY: the command buffer is recording, and the image is in the first layout.
        unsafe {
            self.context.device.cmd_pipeline_barrier(
                self.commands,
                ALL_STAGES,
                ALL_STAGES,
                Default::default(),
                &[],
                &[],
                &[barrier],
            );
        }
    }

    /// Records a copy whose rows lie in both the buffer and the mirror.
    pub fn copy_to_mirror(&self, from: &Buffer, mirror: &Mirror, copy: &MirrorCopy) {
        let region = vk::BufferImageCopy::default()
            .buffer_offset(copy.offset)
            .image_subresource(LAYER)
            .image_offset(vk::Offset3D::default().y(copy.rows.start as i32))
            .image_extent(mirror::extent(copy.rows.len() as u32));
        // SAFETY: the command buffer is recording, and the image is in this layout.
        unsafe {
            self.context.device.cmd_copy_buffer_to_image(
                self.commands,
                from.raw,
                mirror.image.raw,
                vk::ImageLayout::GENERAL,
                &[region],
            );
        }
    }

    /// Records one of at most `MAX_DISPATCHES` dispatches.
    pub fn dispatch(
        &self,
        pipelines: &Pipelines,
        pipeline: vk::Pipeline,
        bindings: &[vk::DescriptorBufferInfo; 1 + STORAGE_BINDINGS],
        mirror: Option<&Mirror>,
        workgroups: u32,
    ) -> Result<()> {
        const COMPUTE: vk::PipelineBindPoint = vk::PipelineBindPoint::COMPUTE;
        let (device, layouts) = (&self.context.device, [pipelines.bindings]);
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(self.descriptors)
            .set_layouts(&layouts);
        // SAFETY: the command buffer is recording, the pool has room, and a plan's windows are
        // aligned, inside their buffers and no larger than the device binds.
        unsafe {
            let sets = device.allocate_descriptor_sets(&info).map_err(failed)?;
            let writes: [_; 1 + STORAGE_BINDINGS] = std::array::from_fn(|binding| {
                vk::WriteDescriptorSet::default()
                    .dst_set(sets[0])
                    .dst_binding(binding as u32)
                    .descriptor_type(descriptor_type(binding as u32))
                    .buffer_info(&bindings[binding..=binding])
            });
            device.update_descriptor_sets(&writes, &[]);
            if let Some(mirror) = mirror {
                let image = [vk::DescriptorImageInfo::default()
                    .image_view(mirror.image.view)
                    .image_layout(vk::ImageLayout::GENERAL)];
                let write = vk::WriteDescriptorSet::default()
                    .dst_set(sets[0])
                    .dst_binding(MIRROR_BINDING)
                    .descriptor_type(descriptor_type(MIRROR_BINDING));
                device.update_descriptor_sets(&[write.image_info(&image)], &[]);
            }
            device.cmd_bind_pipeline(self.commands, COMPUTE, pipeline);
            device.cmd_bind_descriptor_sets(
                self.commands,
                COMPUTE,
                pipelines.layout,
                0,
                &sets,
                &[],
            );
            device.cmd_dispatch(self.commands, workgroups, 1, 1);
        }
        Ok(())
    }

    /// Ends the recording and starts it.
    pub fn submit(&mut self) -> Result<()> {
        self.submit_between(&[], &[])
    }

    /// The same, with its copies after at most one semaphore and all of it before others.
    pub fn submit_between(
        &mut self,
        after: &[vk::Semaphore],
        before: &[vk::Semaphore],
    ) -> Result<()> {
        let Context { device, queue, .. } = &*self.context;
        let info = vk::SubmitInfo::default()
            .command_buffers(std::slice::from_ref(&self.commands))
            .wait_semaphores(after)
            .wait_dst_stage_mask(&[PipelineStageFlags::TRANSFER][..after.len()])
            .signal_semaphores(before);
        faults::point(Fault::Device)?;
        // SAFETY: the buffer is recording, the fence is unsignalled, and only this thread has the queue.
        unsafe {
            device.end_command_buffer(self.commands).map_err(failed)?;
            device.queue_submit(*queue, &[info], self.fence).map_err(failed)?;
        }
        self.running = true;
        Ok(())
    }
}

impl Drop for Submission {
    fn drop(&mut self) {
        // Waiting fails only on a lost device, whose objects may be destroyed at once.
        let _ = self.finish();
        let device = &self.context.device;
        // SAFETY: the device is done with them, and destroying a null handle does nothing.
        unsafe {
            device.destroy_fence(self.fence, None);
            device.destroy_descriptor_pool(self.descriptors, None);
            device.destroy_command_pool(self.command_pool, None);
        }
    }
}
