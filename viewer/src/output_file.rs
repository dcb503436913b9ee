//! Writing a file so that a failure leaves the old one as it was.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::Path;

/// Has `write` fill a new file, which takes the place of `path` only once it is whole.
pub fn replace(path: &Path, write: impl FnOnce(&File) -> Result<()>) -> Result<()> {
    stage(path, write).with_context(|| format!("cannot write {}", path.display()))
}

fn stage(path: &Path, write: impl FnOnce(&File) -> Result<()>) -> Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device has nothing to keep, and must not be replaced.
        return write(&File::create(path)?);
    }
    // A link goes on pointing at the picture.
    let path = if old.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = path.parent().context("it is in no folder")?;
    let new = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    write(new.as_file())?;
    new.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}
