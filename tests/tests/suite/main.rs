//! Rastrum's tests through its Rust interface, with a module for each subject.

mod composition;
mod formats;
mod large;
mod magnified;
mod pitfalls;
mod port_needs;
mod recipes;
mod scanline;
mod sequences;
mod shapes;
mod text;
mod transforms;
mod tuned;
