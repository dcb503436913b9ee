//! Finding and reading the files that a map names.

use crate::syntax::invalid;
use rastrum_core::{Result, limit, require};
use std::fs;

/// Gives the bytes of the file at a path.
pub type ReadFile<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>>;

/// The [`ReadFile`] of the file system.
pub fn read_from_disk(path: &str) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path).map_err(invalid)?;
    // A device or a pipe might never end.
    require!(metadata.is_file(), "it is not a plain file");
    limit!("the file's size", metadata.len(), MAX_TILED_BYTES);
    fs::read(path).map_err(invalid)
}

/// The path of what the file at `from` calls `name`, with forward slashes and no needless `..`.
pub(crate) fn resolve(from: &str, name: &str) -> String {
    const SLASHES: [char; 2] = ['/', '\\'];
    let is_absolute = name.starts_with(SLASHES) || matches!(name.get(1..3), Some(":/" | ":\\"));
    let folder = from.rfind(SLASHES).filter(|_| !is_absolute).map_or("", |last| &from[..=last]);
    let joined = [folder, name].concat();
    let relative = joined.trim_start_matches(SLASHES);
    let mut parts = Vec::new();
    for part in relative.split(SLASHES) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    "/".repeat(joined.len() - relative.len()) + &parts.join("/")
}
