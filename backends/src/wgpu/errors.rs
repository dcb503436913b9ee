//! wgpu's failures as Rastrum's.

use rastrum_core::{Error, ErrorKind};
use std::fmt::Display;

pub(super) fn unavailable(reason: impl Display) -> Error {
    Error::new(ErrorKind::Unavailable, format_args!("wgpu is unavailable: {}", one_line(reason)))
}

pub(super) fn lost(reason: impl Display) -> Error {
    Error::new(ErrorKind::DeviceLost, format_args!("wgpu failed: {}", one_line(reason)))
}

fn one_line(text: impl Display) -> String {
    text.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}
