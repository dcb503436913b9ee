//! Rastrum's C entry points, one file per object. `include/rastrum.h` is generated from them.
//!
//! An entry point only converts and delegates. Rules that span calls are stated once, at the top
//! of the header (`ffi/header_preamble.h`). A pointer to one fixed-size value is an `Option` of a
//! reference, so only the calls that take descriptors and arrays are `unsafe`.

#![allow(clippy::missing_safety_doc, reason = "the header's preamble states the one pointer rule")]

mod arguments;
mod backends;
mod blocks;
mod canvas;
mod compose;
mod elevation;
mod image;
mod list;
mod mesh;
mod palette;
mod playfield;
mod portals;
mod renderer;
mod scanline;
mod shapes;
mod status;
mod table;
mod text;
mod texture;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(feature = "tiled")]
mod tiled_queries;
mod window;

pub use rastrum_core::abi::*;
pub use {backends::*, window::*};
pub use {blocks::*, elevation::*, mesh::*, playfield::*, portals::*, texture::*};
pub use {canvas::*, compose::*, image::*, list::*, palette::*, renderer::*};
pub use {scanline::*, shapes::*, status::*, table::*, text::*};
#[cfg(feature = "tiled")]
pub use {tiled::*, tiled_queries::*};
