//! A window as wgpu sees it.
//!
//! A frame is RGBA words in a buffer. It is copied to a texture, which is drawn on the window texel
//! for pixel. For an sRGB window the texture is sRGB too, so that the two steps cancel.

use super::adapter::Source;
use super::context::Context;
use super::errors::one_line;
use crate::faults::{self, Fault};
use crate::gpu::plan::{Frame, Mode, Properties, Setup};
use crate::window::lost;
use rastrum_core::window::Window;
use rastrum_core::{Result, fail};
use wgpu::util::TextureBlitter;
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat, TextureUsages};

/// Those that can hold the stored bytes exactly, the best first.
const FORMATS: [TextureFormat; 5] = [
    TextureFormat::Bgra8Unorm,
    TextureFormat::Rgba8Unorm,
    TextureFormat::Bgra8UnormSrgb,
    TextureFormat::Rgba8UnormSrgb,
    TextureFormat::Rgb10a2Unorm,
];
/// A window that is being dragged to a new size may outdate this many swapchains in one frame.
const ATTEMPTS: usize = 3;

pub(super) struct Surface {
    raw: wgpu::Surface<'static>,
    #[cfg_attr(target_vendor = "apple", allow(dead_code, reason = "only Vulkan is asked"))]
    adapter: wgpu::Adapter,
    format: TextureFormat,
    modes: Vec<PresentMode>,
    blitter: TextureBlitter,
    /// What the surface is configured for, and a texture of its swapchain's size.
    configured: Option<(Setup, wgpu::TextureView)>,
}

impl Surface {
    pub fn new(
        source: &Source,
        context: &Context,
        properties: &Properties,
        window: &Window,
    ) -> Result<Self> {
        let name = &properties.adapter.name;
        if !source.reaches_display {
            return Err(lost(format_args!("{name} was not opened on its display")));
        }
        let raw =
            source.instance.create_surface(window.clone()).map_err(|it| lost(one_line(it)))?;
        let offered = raw.get_capabilities(&source.adapter);
        let formats = FORMATS.into_iter().filter(|format| offered.formats.contains(format));
        let best =
            formats.min_by_key(|format| properties.prefers_srgb && !format.has_srgb_suffix());
        let format = best.ok_or_else(|| lost(format_args!("{name} cannot present to it")))?;
        let blitter = context.attempt(|| TextureBlitter::new(&context.device, format))?;
        let (blitter, adapter) = (blitter.map_err(|it| lost(it.reason))?, source.adapter.clone());
        Ok(Self { raw, adapter, format, modes: offered.present_modes, blitter, configured: None })
    }

    /// The size that the window's swapchain must have, if it may not have any. wgpu passes Vulkan
    /// whatever it is given; the other interfaces stretch or crop.
    fn own_size(&self) -> Option<[u32; 2]> {
        #[cfg(target_vendor = "apple")]
        return None;
        #[cfg(not(target_vendor = "apple"))]
        // SAFETY: the two are of one instance, and are only asked a question.
        unsafe {
            use wgpu::hal::{Adapter, api::Vulkan};
            let (adapter, raw) = (self.adapter.as_hal::<Vulkan>()?, self.raw.as_hal::<Vulkan>()?);
            let extent = adapter.surface_capabilities(&raw)?.current_extent?;
            Some([extent.width, extent.height])
        }
    }

    /// Configures the surface if it has to be, and gives the texture that frames go through, unless
    /// the window has no pixels.
    pub fn prepare(
        &mut self,
        context: &Context,
        setup: &Setup,
    ) -> Result<Option<wgpu::TextureView>> {
        let held = |size| {
            let (held, view) = self.configured.as_ref()?;
            let own = [view.texture().width(), view.texture().height()];
            (held == setup && own == size).then(|| view.clone())
        };
        if let Some(view) = held(setup.size) {
            return Ok(Some(view));
        }
        // It differs from the game's while news of a change is on its way to one or the other.
        let size @ [width, height] = self.own_size().unwrap_or(setup.size);
        if width == 0 || height == 0 || held(size).is_some() {
            return Ok(held(size));
        }
        self.configured = None;
        faults::point(Fault::Surface)?;
        faults::point(Fault::Memory)?;
        let modes: &[_] = match setup.mode {
            Mode::Fifo => &[],
            Mode::Mailbox => &[PresentMode::Mailbox],
            Mode::Immediate => &[PresentMode::Immediate, PresentMode::Mailbox],
        };
        let mode = modes.iter().copied().find(|mode| self.modes.contains(mode));
        let is_srgb = self.format.has_srgb_suffix();
        let configuration = wgpu::SurfaceConfiguration {
            usage: TextureUsages::RENDER_ATTACHMENT,
            format: self.format,
            color_space: wgpu::SurfaceColorSpace::Srgb,
            width,
            height,
            present_mode: mode.unwrap_or(PresentMode::Fifo),
            desired_maximum_frame_latency: setup.queue_length,
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: Vec::new(),
        };
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: if is_srgb { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm },
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        let made = context.attempt(|| {
            self.raw.configure(&context.device, &configuration);
            context.device.create_texture(&descriptor).create_view(&Default::default())
        });
        match made? {
            Ok(view) => Ok(Some(self.configured.insert((*setup, view)).1.clone())),
            Err(refusal) if refusal.lacks_memory => {
                fail!(OutOfMemory, "the GPU has no room for a window of {width}x{height}")
            }
            Err(refusal) => Err(lost(refusal.reason)),
        }
    }

    /// Records a frame whose pixels are in `buffer`, unless the window cannot take one now. The
    /// commands are to be submitted, and the texture then presented.
    pub fn record(
        &mut self,
        context: &Context,
        buffer: &wgpu::Buffer,
        frame: &Frame,
    ) -> Result<Option<(wgpu::CommandBuffer, wgpu::SurfaceTexture)>> {
        let device = &context.device;
        for _ in 0..ATTEMPTS {
            let Some(view) = self.prepare(context, &frame.setup)? else { break };
            faults::point(Fault::Surface)?;
            let answer = context.attempt(|| self.raw.get_current_texture())?;
            let image = match answer.map_err(|refusal| lost(refusal.reason))? {
                CurrentSurfaceTexture::Success(image) => image,
                CurrentSurfaceTexture::Suboptimal(image) => {
                    self.configured = None;
                    image
                }
                CurrentSurfaceTexture::Outdated => {
                    self.configured = None;
                    continue;
                }
                CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => break,
                CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                    return Err(lost("wgpu lost its surface"));
                }
            };
            let mut encoder = device.create_command_encoder(&Default::default());
            let layout = wgpu::TexelCopyBufferLayout {
                offset: frame.pixels.offset,
                bytes_per_row: Some(4 * frame.stride),
                rows_per_image: None,
            };
            let (from, to) = (wgpu::TexelCopyBufferInfo { buffer, layout }, view.texture());
            // The frame goes in the top-left corner. What it does not cover stays as it was made: black.
            let [width, height] = frame.setup.size;
            let shared = wgpu::Extent3d {
                width: width.min(to.width()),
                height: height.min(to.height()),
                ..to.size()
            };
            encoder.copy_buffer_to_texture(from, to.as_image_copy(), shared);
            let target = image.texture.create_view(&Default::default());
            self.blitter.copy(device, &mut encoder, &view, &target);
            return Ok(Some((encoder.finish(), image)));
        }
        Ok(None)
    }
}
