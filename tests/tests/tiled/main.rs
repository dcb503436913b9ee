//! Tiled maps, which the tests make themselves, and other people's where they are at hand.

mod errors;
mod placing;
mod project;
mod samples;
mod syntax;
mod views;
