//! Compiles the C demos into the command.

use std::path::Path;
use std::{fs, io};

const FOLDERS: [&str; 7] =
    ["common", "scanline", "canvas", "blocks", "elevation", "playfield", "portal"];

fn main() -> io::Result<()> {
    let (examples, include) = (Path::new("../examples"), Path::new("../include"));
    let mut sources = vec![examples.join("demo.c")];
    for folder in FOLDERS {
        for entry in fs::read_dir(examples.join(folder))? {
            sources.push(entry?.path());
        }
    }
    sources.retain(|path| path.extension().is_some_and(|extension| extension == "c"));
    sources.sort();
    cc::Build::new()
        .files(sources)
        .include(include)
        .flag_if_supported("-std=c99")
        .warnings(true)
        .extra_warnings(true)
        .compile("demos");
    for folder in [examples, include] {
        println!("cargo::rerun-if-changed={}", folder.display());
    }
    Ok(())
}
