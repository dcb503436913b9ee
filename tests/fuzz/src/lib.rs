//! The fuzzers. Each takes any bytes, and panics or crashes if it finds a fault.

mod calls;
mod readers;
mod renderer;
#[cfg(test)]
mod seeded;

pub use calls::{backends, calls};
pub use readers::{map_file, mxv_file, tiled};
