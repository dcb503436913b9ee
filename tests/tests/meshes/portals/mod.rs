//! Portal worlds, against an oracle that follows each pixel's ray.

mod aimed;
mod cast;
mod level;
mod maze;
mod oracle;
mod queries;
