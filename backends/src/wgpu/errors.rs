//! wgpu's failures as Rastrum's.

use rastrum_core::{Error, ErrorKind, Kind};
use std::fmt::Display;

pub(super) fn unavailable(reason: impl Display) -> Error {
    crate::adapters::unavailable(Kind::Wgpu, one_line(reason))
}

pub(super) fn lost(reason: impl Display) -> Error {
    Error::new(ErrorKind::DeviceLost, format_args!("wgpu failed: {}", one_line(reason)))
}

pub(super) fn one_line(text: impl Display) -> String {
    text.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}
