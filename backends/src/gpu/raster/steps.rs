//! The parts of a frame plan that use the raster pipeline.

use super::shader::{MAX_LAMPS, MAX_SPANS, Shader};
use crate::gpu::plan::BufferId;
use rastrum_core::abi::{MAX_DRAW_LIGHTS, Span, Vertex};
use rastrum_core::area::Area;
use rastrum_core::mesh::Lamp;
use rastrum_core::mesh::batch::State;
use std::mem::offset_of;
use std::ops::Range;

/// The sizes of the uniform bindings, all in the plan's data: a draw's numbers and its lights, for
/// the vertex stage; and its spans, for the fragment stage. The last is the largest.
pub(crate) const UNIFORM_BYTES: [u64; 3] =
    [256, MAX_LAMPS as u64 * size_of::<Lamp>() as u64, MAX_SPANS as u64 * size_of::<Span>() as u64];
const _: () = assert!(MAX_LAMPS == MAX_DRAW_LIGHTS);

/// Where a vertex has its position, its colour and its UV.
pub(crate) const ATTRIBUTE_OFFSETS: [usize; 3] =
    [offset_of!(Vertex, position), offset_of!(Vertex, color), offset_of!(Vertex, u)];

/// A texture or an attachment on the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ImageId(pub u64);

/// What an image is made for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// RGBA bytes to sample.
    Texture(Sampling),
    /// RGBA bytes to draw on, with their depths.
    Attachment,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Sampling {
    pub levels: u32,
    pub linear: bool,
    /// Across and down.
    pub clamped: [bool; 2],
    /// Above 1, two mip levels are mixed.
    pub anisotropy: u8,
}

/// A place in a buffer, in bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Place {
    /// Without one, the plan's data.
    pub buffer: Option<BufferId>,
    pub offset: u64,
}

/// A copy between rows in a buffer and part of an image.
pub(crate) struct PixelCopy {
    pub image: ImageId,
    pub level: u32,
    pub area: Area,
    /// Of the area's first pixel.
    pub rows: Place,
    /// Bytes from one row to the next.
    pub pitch: u32,
    /// From the image to the buffer.
    pub outward: bool,
}

/// Draws on an attachment, with a viewport that is all of it.
pub(crate) struct RasterPass {
    pub attachment: ImageId,
    /// Each is for the whole attachment, before the draws.
    pub clear_color: Option<[f32; 4]>,
    pub clear_depth: Option<f32>,
    /// In the plan's `raster_commands`. They set all state before they draw.
    pub commands: Range<usize>,
}

/// What a pipeline is made from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PipelineKey {
    pub shader: Shader,
    pub state: State,
}

/// One call inside a pass.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RasterCommand {
    Pipeline(PipelineKey),
    /// The offsets of bind group 0's bindings in the plan's data.
    Uniforms([u32; 3]),
    /// Bind group 1.
    Texture(ImageId),
    Scissor(Area),
    BlendConstant([f32; 4]),
    Vertices(Place),
    /// Of 32 bits.
    Indices(Place),
    Draw {
        first: u32,
        count: u32,
        indexed: bool,
    },
}
