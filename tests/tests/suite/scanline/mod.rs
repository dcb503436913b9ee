//! The scanline scene.

mod entities;
mod oracle;
mod order;
mod picking;
mod random;
pub mod scene;
mod tiles;
