//! A window as wgpu sees it.
//!
//! A frame is RGBA words in a buffer. It is copied to a texture, which is drawn on the window texel
//! for pixel. For an sRGB window the texture is sRGB too, so that the two steps cancel.

use super::adapter::Source;
use super::errors::one_line;
use crate::faults::{self, Fault};
use crate::gpu::plan::{Frame, Mode, Properties, Setup};
use crate::window::lost;
use rastrum_core::window::Window;
use rastrum_core::{Result, fail};
use wgpu::util::TextureBlitter;
use wgpu::{CurrentSurfaceTexture, ErrorFilter, PresentMode, TextureFormat, TextureUsages};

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
    format: TextureFormat,
    modes: Vec<PresentMode>,
    blitter: TextureBlitter,
    /// What the surface is configured for, and the texture for that.
    configured: Option<(Setup, wgpu::TextureView)>,
}

impl Surface {
    pub fn new(
        source: &Source,
        device: &wgpu::Device,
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
        let blitter = TextureBlitter::new(device, format);
        Ok(Self { raw, format, modes: offered.present_modes, blitter, configured: None })
    }

    /// Configures the surface if it has to be, and gives the texture that frames go through.
    pub fn prepare(&mut self, device: &wgpu::Device, setup: &Setup) -> Result<wgpu::TextureView> {
        if let Some((_, view)) = self.configured.as_ref().filter(|(held, _)| held == setup) {
            return Ok(view.clone());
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
        let ([width, height], is_srgb) = (setup.size, self.format.has_srgb_suffix());
        let [memory, validity] = [ErrorFilter::OutOfMemory, ErrorFilter::Validation]
            .map(|filter| device.push_error_scope(filter));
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
        self.raw.configure(device, &configuration);
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: if is_srgb { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm },
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let view = texture.create_view(&Default::default());
        match [validity, memory].map(|scope| pollster::block_on(scope.pop())) {
            [_, Some(_)] => {
                fail!(OutOfMemory, "the GPU has no room for a window of {width}x{height}")
            }
            [Some(error), _] => Err(lost(one_line(error))),
            _ => Ok(self.configured.insert((*setup, view)).1.clone()),
        }
    }

    /// Records a frame whose pixels are in `buffer`, unless the window cannot take one now. The
    /// commands are to be submitted, and the texture then presented.
    pub fn record(
        &mut self,
        device: &wgpu::Device,
        buffer: &wgpu::Buffer,
        frame: &Frame,
    ) -> Result<Option<(wgpu::CommandBuffer, wgpu::SurfaceTexture)>> {
        for _ in 0..ATTEMPTS {
            let view = self.prepare(device, &frame.setup)?;
            faults::point(Fault::Surface)?;
            let scope = device.push_error_scope(ErrorFilter::Validation);
            let (answer, error) = (self.raw.get_current_texture(), pollster::block_on(scope.pop()));
            let image = match answer {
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
                    return Err(lost(error.map_or("wgpu lost its surface".into(), one_line)));
                }
            };
            let mut encoder = device.create_command_encoder(&Default::default());
            let layout = wgpu::TexelCopyBufferLayout {
                offset: frame.pixels.offset,
                bytes_per_row: Some(4 * frame.stride),
                rows_per_image: None,
            };
            let (from, to) = (wgpu::TexelCopyBufferInfo { buffer, layout }, view.texture());
            encoder.copy_buffer_to_texture(from, to.as_image_copy(), to.size());
            let target = image.texture.create_view(&Default::default());
            self.blitter.copy(device, &mut encoder, &view, &target);
            return Ok(Some((encoder.finish(), image)));
        }
        Ok(None)
    }
}
