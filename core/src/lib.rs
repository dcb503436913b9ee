//! Rastrum's backend-neutral core: resources, draw lists, binning, text and the scenes.
//!
//! A scene fills a list of quads. The [`Renderer`] checks, culls and clips quads into a
//! [`batch::Batch`] of commands, which a [`Backend`] replays and need not check again.

#![forbid(unsafe_code)]

pub mod abi;
pub mod area;
mod backend;
pub mod batch;
pub mod bins;
pub mod blocks;
mod budget;
pub mod color;
mod convert;
pub mod elevation;
mod encode;
mod error;
mod fit;
mod font;
pub mod images;
mod line;
mod lookup;
pub mod mesh;
mod palette;
pub mod playfield;
mod pool;
pub mod portals;
mod quad;
mod recipe;
mod renderer;
mod repaint;
mod sampling;
pub mod scanline;
pub mod scene;
pub mod simd;
pub mod transform;
mod view;
pub mod window;

pub use backend::{Backend, Candidates, Choice, Kind, Memory, Opener};
pub use budget::{Budget, Claim};
pub use error::{Error, ErrorKind, Result, known_flags, unused};
pub use pool::Pool;
pub use renderer::{Log, Renderer};
