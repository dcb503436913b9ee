//! A swapchain, and the copy of a frame to one of its images.
//!
//! A frame is RGBA words in a buffer. It is copied to an image, and blitted from there to put its
//! channels in the window's order. A blit would encode for an sRGB format, so that gets the bytes
//! by a plain copy from its twin.

use super::context::{Context, failed};
use super::image::{Image, LAYER, WHOLE};
use super::memory::{Buffer, Memory};
use super::submission::Submission;
use super::surface::surface_failed;
use crate::faults::{self, Fault};
use crate::gpu::plan::{Frame, Setup};
use crate::window::PATIENCE;
use ash::khr;
use ash::vk::{self, ImageLayout};
use rastrum_core::Result;
use std::collections::VecDeque;
use std::sync::Arc;

const RGBA: vk::Format = vk::Format::R8G8B8A8_UNORM;

pub(super) enum Outcome {
    Shown,
    /// No image came in time.
    Busy,
    /// Another swapchain is needed.
    Outdated,
}

/// Waits for the device when it is dropped.
pub(super) struct Swapchain {
    pub setup: Setup,
    pub extent: vk::Extent2D,
    pub is_outdated: bool,
    raw: vk::SwapchainKHR,
    calls: khr::swapchain::Device,
    /// Each with the semaphore that its presentation waits for. Only getting that same image again
    /// shows that the wait is over.
    images: Vec<(vk::Image, vk::Semaphore)>,
    /// One for each frame that may be unfinished, the oldest first, with the semaphore by which it
    /// waits for its image.
    turns: VecDeque<(Submission, vk::Semaphore)>,
    rgba: Image,
    twin: Option<Image>,
    context: Arc<Context>,
}

impl Swapchain {
    /// `twin` is the image format without its gamma step.
    pub fn new(
        memory: &Arc<Memory>,
        info: vk::SwapchainCreateInfoKHR<'_>,
        twin: vk::Format,
        setup: &Setup,
        old: Option<Self>,
    ) -> Result<Self> {
        let (context, extent) = (&memory.context, info.image_extent);
        let usage = vk::ImageUsageFlags::TRANSFER_SRC | vk::ImageUsageFlags::TRANSFER_DST;
        let stage = |format| Image::new(memory, format, (extent, 1), usage);
        let mut made = Self {
            setup: *setup,
            extent,
            is_outdated: false,
            raw: vk::SwapchainKHR::null(),
            calls: khr::swapchain::Device::new(&context.instance.raw, &context.device),
            images: Vec::new(),
            turns: VecDeque::new(),
            rgba: stage(RGBA)?,
            twin: (twin != info.image_format).then(|| stage(twin)).transpose()?,
            context: Arc::clone(context),
        };
        faults::point(Fault::Surface)?;
        let info = info.old_swapchain(old.as_ref().map_or(made.raw, |old| old.raw));
        // SAFETY: the structures are complete and within the surface's capabilities, and the old
        // swapchain is the surface's only one.
        unsafe {
            made.raw = made.calls.create_swapchain(&info, None).map_err(surface_failed)?;
            let semaphore =
                || context.device.create_semaphore(&Default::default(), None).map_err(failed);
            for image in made.calls.get_swapchain_images(made.raw).map_err(surface_failed)? {
                made.images.push((image, semaphore()?));
            }
            for _ in 0..setup.queue_length {
                made.turns.push_back((Submission::new(context)?, semaphore()?));
            }
        }
        Ok(made)
    }

    pub fn present(&mut self, buffer: &Buffer, frame: &Frame) -> Result<Outcome> {
        self.turns[0].0.begin()?;
        faults::point(Fault::Surface)?;
        let (acquired, patience) = (self.turns[0].1, PATIENCE.as_nanos() as u64);
        // SAFETY: the submission that last waited for the semaphore is done, and no image is held.
        let answer = unsafe {
            self.calls.acquire_next_image(self.raw, patience, acquired, vk::Fence::null())
        };
        let index = match answer {
            // The semaphore will be signalled, so the image has to be used.
            Ok((index, is_suboptimal)) => {
                self.is_outdated |= is_suboptimal;
                index
            }
            Err(result) => return self.refused(result),
        };
        let (image, copied) = self.images[index as usize];
        self.record(buffer, frame, image);
        self.turns[0].0.submit_between(&[acquired], &[copied])?;
        self.turns.rotate_left(1);

        let (semaphores, swapchains, indices) = ([copied], [self.raw], [index]);
        let info = vk::PresentInfoKHR::default()
            .wait_semaphores(&semaphores)
            .swapchains(&swapchains)
            .image_indices(&indices);
        // SAFETY: the image is held, and will be in the right layout when the semaphore is signalled.
        match unsafe { self.calls.queue_present(self.context.queue, &info) } {
            Ok(is_suboptimal) => self.is_outdated |= is_suboptimal,
            Err(result) => return self.refused(result),
        }
        faults::point(Fault::Surface).map(|()| Outcome::Shown)
    }

    fn refused(&mut self, result: vk::Result) -> Result<Outcome> {
        match result {
            vk::Result::TIMEOUT | vk::Result::NOT_READY => Ok(Outcome::Busy),
            vk::Result::ERROR_OUT_OF_DATE_KHR => {
                self.is_outdated = true;
                Ok(Outcome::Outdated)
            }
            _ => Err(surface_failed(result)),
        }
    }

    /// The frame goes in the top-left corner, and what it does not cover is black.
    fn record(&self, buffer: &Buffer, frame: &Frame, image: vk::Image) {
        const FROM: ImageLayout = ImageLayout::TRANSFER_SRC_OPTIMAL;
        const TO: ImageLayout = ImageLayout::TRANSFER_DST_OPTIMAL;
        let (submission, device) = (&self.turns[0].0, &self.context.device);
        let (commands, rgba) = (submission.commands, self.rgba.raw);
        let [width, height] = frame.setup.size;
        let shared = vk::Extent2D {
            width: width.min(self.extent.width),
            height: height.min(self.extent.height),
        };
        let corners = [
            vk::Offset3D::default(),
            vk::Offset3D { x: shared.width as i32, y: shared.height as i32, z: 1 },
        ];
        let upload = vk::BufferImageCopy::default()
            .buffer_offset(frame.pixels.offset)
            .buffer_row_length(frame.stride)
            .image_subresource(LAYER)
            .image_extent(shared.into());
        let blit = vk::ImageBlit {
            src_subresource: LAYER,
            src_offsets: corners,
            dst_subresource: LAYER,
            dst_offsets: corners,
        };
        let copy = vk::ImageCopy::default()
            .src_subresource(LAYER)
            .dst_subresource(LAYER)
            .extent(shared.into());

        submission.barrier();
        submission.transition(rgba, ImageLayout::UNDEFINED, TO);
        submission.transition(image, ImageLayout::UNDEFINED, TO);
        // SAFETY: the command buffer is recording, each region lies in both of its sides, and each
        // image is in the layout named with it. The buffer is retired, not dropped, while in use.
        unsafe {
            if shared != self.extent {
                let black = vk::ClearColorValue { float32: [0.0, 0.0, 0.0, 1.0] };
                device.cmd_clear_color_image(commands, image, TO, &black, &[WHOLE]);
                submission.barrier();
            }
            device.cmd_copy_buffer_to_image(commands, buffer.raw, rgba, TO, &[upload]);
            submission.transition(rgba, TO, FROM);
            let blit_to = |to| {
                device.cmd_blit_image(commands, rgba, FROM, to, TO, &[blit], vk::Filter::NEAREST)
            };
            if let Some(twin) = &self.twin {
                submission.transition(twin.raw, ImageLayout::UNDEFINED, TO);
                blit_to(twin.raw);
                submission.transition(twin.raw, TO, FROM);
                device.cmd_copy_image(commands, twin.raw, FROM, image, TO, &[copy]);
            } else {
                blit_to(image);
            }
        }
        submission.transition(image, TO, ImageLayout::PRESENT_SRC_KHR);
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        let device = &self.context.device;
        let semaphores = self.images.iter().map(|it| it.1).chain(self.turns.iter().map(|it| it.1));
        // SAFETY: the device is idle or lost, and destroying a null handle does nothing.
        unsafe {
            let _ = device.device_wait_idle();
            self.calls.destroy_swapchain(self.raw, None);
            semaphores.for_each(|semaphore| device.destroy_semaphore(semaphore, None));
        }
    }
}
