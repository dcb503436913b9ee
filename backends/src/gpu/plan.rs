//! The frame plan, and what a GPU backend must do to run one.

use super::raster::steps::{ImageId, PipelineKey, PixelCopy, Purpose, RasterCommand, RasterPass};
use super::variant::{MIRROR_WIDTH, Variant};
use crate::{Adapter, Options};
use rastrum_core::{Error, ErrorKind, Result, window};
use std::fmt::Display;
use std::ops::Range;

/// A device-local buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BufferId(pub u64);

/// Every binding starts at a multiple of this many bytes, which every device accepts.
pub(crate) const BINDING_ALIGNMENT: u64 = 256;
/// The size of the compositor's `Parameters`, rounded up as a uniform block is.
pub(crate) const PARAMETER_BYTES: u64 = 48;
/// The compositor's storage bindings, which follow its one uniform.
pub(crate) const STORAGE_BINDINGS: usize = 5;
/// The binding of the mirror, on a device that has one.
pub(crate) const MIRROR_BINDING: u32 = 1 + STORAGE_BINDINGS as u32;
/// The size of every buffer is a multiple of this.
pub(crate) const MIRROR_ROW_BYTES: u64 = 4 * MIRROR_WIDTH as u64;
/// The most dispatches in one plan.
pub(crate) const MAX_DISPATCHES: usize = 1024;

/// The target's place in [`Dispatch::windows`].
pub(crate) const TARGET: usize = 3;

/// Bytes of a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub buffer: BufferId,
    pub offset: u64,
    pub size: u64,
}

/// A copy between two buffers. All its numbers are multiples of four.
#[derive(Clone, Copy)]
pub(crate) struct BufferCopy {
    /// Without one, the plan's data.
    pub from: Option<BufferId>,
    pub from_offset: u64,
    pub to: Window,
}

/// A copy from a buffer to whole rows of the mirror.
pub(crate) struct MirrorCopy {
    /// Without one, the plan's data.
    pub from: Option<BufferId>,
    pub offset: u64,
    pub rows: Range<u32>,
}

/// One run of the compositor.
#[derive(Clone, Copy)]
pub(crate) struct Dispatch {
    pub variant: Variant,
    pub workgroups: u32,
    /// Where its parameters are in the plan's data, in bytes.
    pub parameters: u64,
    /// Sources, masks and tables, where it reads any; and the target.
    pub windows: [Option<Window>; 4],
}

impl Dispatch {
    /// What each of the compositor's bindings shows, given the window of the plan's data.
    pub fn bindings(&self, data: Window) -> [Window; 1 + STORAGE_BINDINGS] {
        let parameters = Window { offset: self.parameters, size: PARAMETER_BYTES, ..data };
        let [sources, masks, tables, target] = self.windows.map(|window| window.unwrap_or(data));
        [parameters, data, sources, masks, tables, target]
    }
}

/// A step sees all that earlier steps wrote.
pub(crate) enum Step {
    /// Part of [`Plan::copies`], in which no copy touches what another writes.
    Copies(Range<usize>),
    Mirror(MirrorCopy),
    Dispatch(Dispatch),
    Pixels(PixelCopy),
    Pass(RasterPass),
}

/// The work of one submission.
#[derive(Default)]
pub(crate) struct Plan {
    /// Texels to upload, commands and bins. They are copied to the device before the first step.
    pub data: Vec<u32>,
    pub steps: Vec<Step>,
    pub copies: Vec<BufferCopy>,
    pub raster_commands: Vec<RasterCommand>,
    /// The least rows of the mirror, or zero for none. Replacing it by a larger one may lose its
    /// contents.
    pub mirror_rows: u32,
    /// To destroy once the steps are done.
    pub retired: Vec<BufferId>,
    pub retired_images: Vec<ImageId>,
}

impl Plan {
    /// Adds words at a multiple of `alignment` bytes, and returns where they start, in words.
    pub fn append(&mut self, words: &[u32], alignment: u64) -> u32 {
        let start = self.data.len().next_multiple_of(alignment as usize / 4);
        self.data.resize(start, 0);
        self.data.extend_from_slice(words);
        start as u32
    }
}

/// When a swapchain shows a frame. One that lacks a mode falls back on those before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// In its turn, one to each refresh.
    Fifo,
    /// At the next refresh, unless a newer one has come.
    Mailbox,
    /// At once.
    Immediate,
}

/// What a swapchain is made for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Setup {
    /// Neither side is zero.
    pub size: [u32; 2],
    pub mode: Mode,
    /// The most frames that may be unfinished at once.
    pub queue_length: u32,
}

/// A picture for the window.
pub(crate) struct Frame {
    /// Opaque RGBA.
    pub pixels: Window,
    /// Pixels from one row to the next: a multiple of `ROW_PIXELS`.
    pub stride: u32,
    pub setup: Setup,
}

/// What a dispatch or a draw runs.
#[derive(Clone, Copy)]
pub(crate) enum Pipeline {
    Compositor(Variant),
    /// Only once an image has been created.
    Mesh(PipelineKey),
}

/// The error for a pipeline that a driver does not build. Like a lack of memory, that leaves the
/// device fit to give its targets back.
pub(crate) fn unbuilt(reason: impl Display) -> Error {
    Error::new(ErrorKind::OutOfMemory, format_args!("a shader did not compile: {reason}"))
}

/// A thin executor of plans.
pub(crate) trait Device: Send {
    fn properties(&self) -> &Properties;

    /// A buffer with arbitrary contents.
    fn create_buffer(&mut self, size: u64) -> Result<BufferId>;

    /// An image with arbitrary contents, whose sides the device allows.
    fn create_image(&mut self, size: [u32; 2], purpose: Purpose) -> Result<ImageId>;

    /// Builds a pipeline, unless it has been. A plan uses only those that are built.
    fn compile(&mut self, pipeline: Pipeline) -> Result<()>;

    /// Starts a plan, whose data goes to `data`, after all earlier ones. Waits while two earlier
    /// ones are still running, which bounds the memory in flight.
    fn submit(&mut self, plan: &Plan, data: Window) -> Result<()>;

    /// Waits for all plans, and then reads a window.
    fn read(&mut self, window: Window, out: &mut [u8]) -> Result<()>;

    /// Waits for all plans.
    fn wait(&mut self) -> Result<()>;

    /// Makes a surface for a window; and with a setup, its swapchain too.
    fn attach(&mut self, window: &window::Window, setup: Option<&Setup>) -> Result<()>;

    /// Destroys the surface, if there is one.
    fn detach(&mut self);

    /// Shows a frame after all plans, with its bytes as they are. Gives false if the window cannot
    /// take it in good time.
    fn present(&mut self, frame: &Frame) -> Result<bool>;
}

/// What a device is and can do.
pub(crate) struct Properties {
    pub adapter: Adapter,
    /// It gets deep workgroups and a mirror, as suits a driver that runs on the CPU.
    pub deep: bool,
    pub over_opengl: bool,
    pub has_clip_distances: bool,
    /// See `Options::prefers_srgb`.
    pub prefers_srgb: bool,
    pub max_binding_bytes: u64,
    pub max_buffer_bytes: u64,
    /// Of a texture or an attachment.
    pub max_image_side: u32,
    /// A copy from an attachment starts at a multiple of this many bytes in its buffer.
    pub pixel_copy_alignment: usize,
}

/// Whether a device is to use clip distances if it has them. One that is told to act as a small
/// device does not, so that the shader for those that lack them can be tested.
pub(crate) fn wants_clip_distances(options: &Options) -> bool {
    options.max_binding_bytes.is_none()
}

/// A size for a buffer that needs `size` bytes now and may need a little more soon.
pub(crate) fn roomy(size: u64) -> u64 {
    (size + size / 4).next_multiple_of(1 << 18)
}
