//! Rastrum's tests through its Rust interface, with a module for each subject.

mod large;
mod scanline;
mod sequences;
