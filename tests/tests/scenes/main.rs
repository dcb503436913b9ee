//! The elevation, stacked-block and playfield scenes, and the order of boxes.

mod blocks;
mod box_order;
mod depth;
mod elevation;
mod memory;
mod overworld;
mod playfield;
mod scanline;
mod stage;
mod streaming;
mod terrain;
