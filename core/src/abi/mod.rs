//! The plain data that C and Rust share, and the stated limits.
//!
//! Everything public here goes into `rastrum.h` with its comment, so comments use the C names.
//! Structs have no padding on any platform, and all-zero is each one's default.

mod basics;
mod blocks;
mod bounds;
mod canvas;
mod compose;
mod elevation;
mod image;
mod limits;
mod material;
mod mesh;
mod playfield;
mod portals;
mod quad;
mod scanline;
mod table;
mod text;
mod texture;
mod tiled;

pub use basics::*;
pub use blocks::*;
pub use bounds::*;
pub use canvas::*;
pub use compose::*;
pub use elevation::*;
pub use image::*;
pub use limits::*;
pub use material::*;
pub use mesh::*;
pub use playfield::*;
pub use portals::*;
pub use quad::*;
pub use scanline::*;
pub use table::*;
pub use text::*;
pub use texture::*;
pub use tiled::*;
