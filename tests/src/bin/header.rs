//! Writes `include/rastrum.h`; with `--check`, fails if the file there is not what it would write.
//!
//! cbindgen gives all constants, then all types, then all functions. The header is the reference,
//! so they are put back in the order of their sources, where flags stand beside their structs.

use cbindgen::{Builder, Config, DocumentationStyle, Language, Layout, Style};
use heck::ToSnakeCase;
use std::collections::HashMap;
use std::error::Error;
use std::fs;
use std::path::Path;

/// Each heading, with its files in `core/src/abi` and then in `ffi/src`. A type precedes its uses.
const SECTIONS: &[(&str, &[&str], &[&str])] = &[
    ("Status and version", &[], &["status"]),
    ("Limits", &["limits"], &[]),
    ("Handles, colours and geometry", &["basics"], &[]),
    ("The renderer", &[], &["renderer"]),
    ("Backends and adapters", &[], &["backends"]),
    ("Images", &["image"], &["image"]),
    ("Palettes", &[], &["palette"]),
    ("Tables", &["table"], &["table"]),
    ("Quads", &["quad"], &[]),
    ("Canvases", &["canvas"], &["canvas", "shapes"]),
    ("Text", &["text"], &["text"]),
    ("Lists", &[], &["list"]),
    ("Composition", &["compose"], &["compose"]),
    ("The window", &[], &["window"]),
    ("Boxes", &["bounds"], &[]),
    ("The scanline scene", &["scanline"], &["scanline"]),
    ("Stacked blocks", &["blocks"], &["blocks"]),
    ("Elevation worlds", &["elevation"], &["elevation"]),
    ("Playfields", &["playfield"], &["playfield"]),
    ("Textures", &["texture"], &["texture"]),
    ("Materials", &["material"], &[]),
    ("Meshes", &["mesh"], &["mesh"]),
    ("Portal worlds", &["portals"], &["portals"]),
    ("Tiled maps", &["tiled"], &["tiled", "tiled_queries"]),
];

const OPENING: &str = "
#ifndef RASTRUM_H
#define RASTRUM_H

#include <stddef.h>
#include <stdint.h>

// On Windows, define RST_STATIC to link the static library.
#ifndef RST_API
#if defined(_WIN32) && !defined(RST_STATIC)
#define RST_API __declspec(dllimport)
#else
#define RST_API
#endif
#endif

#ifndef RST_CALL
#ifdef _WIN32
#define RST_CALL __cdecl
#else
#define RST_CALL
#endif
#endif

#ifdef __cplusplus
extern \"C\" {
#endif
";
const CLOSING: &str = "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n";

/// cbindgen puts this before each type and constant, and [`with_c_names`] takes it from there.
const MARK: &str = "Rastrum__";
const COLUMNS: usize = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let (path, header) = (root.join("include/rastrum.h"), header(&root)?);
    if !std::env::args().any(|argument| argument == "--check") {
        return Ok(fs::write(path, header)?);
    }
    if fs::read_to_string(path)? != header {
        return Err(
            "rastrum.h is out of date: run `cargo run -p rastrum-tests --bin header`".into()
        );
    }
    Ok(())
}

fn header(root: &Path) -> Result<String, Box<dyn Error>> {
    let mut declarations = declarations(root)?;
    let mut header = fs::read_to_string(root.join("ffi/header_preamble.h"))? + OPENING;
    for (title, core_files, ffi_files) in SECTIONS {
        header += &format!("\n// {:-<1$}\n", format!("---- {title} "), COLUMNS - 3);
        let core_paths = core_files.iter().map(|file| format!("core/src/abi/{file}.rs"));
        for path in core_paths.chain(ffi_files.iter().map(|file| format!("ffi/src/{file}.rs"))) {
            for name in fs::read_to_string(root.join(&path))?.lines().filter_map(public_name) {
                let text =
                    declarations.remove(name).ok_or(format!("{path}: no call uses {name}"))?;
                header += &format!("\n{}\n", in_c_style(&text));
            }
        }
    }
    match declarations.keys().next() {
        Some(name) => Err(format!("{name} is in none of the header's sections").into()),
        None => Ok(header + CLOSING),
    }
}

/// cbindgen's text for each item, with its comment, by its Rust name.
fn declarations(root: &Path) -> Result<HashMap<String, String>, Box<dyn Error>> {
    let mut config = Config {
        language: Language::C,
        no_includes: true,
        usize_is_size_t: true,
        style: Style::Both,
        documentation_style: DocumentationStyle::C99,
        tab_width: 4,
        ..Config::default()
    };
    config.function.args = Layout::Horizontal;
    config.export.prefix = Some(MARK.into());
    let sources = Builder::new()
        .with_src(root.join("ffi/src/lib.rs"))
        .with_src(root.join("core/src/abi/mod.rs"));
    let mut text = Vec::new();
    sources.with_config(config).generate()?.write(&mut text);

    let named = |item: &str| {
        let last = item.lines().last()?;
        let name = match last.split_once('(') {
            Some((start, _)) if !last.starts_with('#') => start.rsplit([' ', '*']).next()?,
            _ => identifier(last.rsplit(MARK).next()?),
        };
        Some((name.to_owned(), item.to_owned()))
    };
    Ok(String::from_utf8(text)?.trim().split("\n\n").filter_map(named).collect())
}

/// What a line of Rust declares at the top level, if C can see it.
fn public_name(line: &str) -> Option<&str> {
    let openings = ["const ", "type ", "struct ", "extern \"C\" fn ", "unsafe extern \"C\" fn "];
    let line = line.strip_prefix("pub ")?;
    openings.iter().find_map(|opening| line.strip_prefix(opening)).map(identifier)
}

fn identifier(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or(text)
}

fn in_c_style(item: &str) -> String {
    let item = with_c_names(item);
    let lines = item.lines().map(|line| match line.starts_with("typedef struct") {
        true => line.to_owned(),
        // Rust shares the renderer behind a lock, but to C every call may change it.
        false => wrapped(&with_linkage(
            line.replace("struct rst_", "rst_").replace("const rst_renderer *", "rst_renderer *"),
        )),
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Spells marked types as `rst_image_desc` and marked constants as `RST_MAX_ZOOM`.
fn with_c_names(item: &str) -> String {
    let mut pieces = item.split(MARK);
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |done, piece| {
        let (name, rest) = piece.split_at(identifier(piece).len());
        match name.contains(|c: char| c.is_ascii_lowercase()) {
            true => done + "rst_" + &name.to_snake_case() + rest,
            false => done + "RST_" + name + rest,
        }
    })
}

/// Gives a prototype its export and calling convention, and a callback's type the latter.
fn with_linkage(line: String) -> String {
    match line.find('(').filter(|_| line.ends_with(");")) {
        None => line,
        Some(_) if line.contains("(*") => line.replacen("(*", "(RST_CALL *", 1),
        Some(open) => {
            let (result, rest) = line.split_at(line[..open].rfind("rst_").unwrap_or(0));
            format!("RST_API {result}RST_CALL {rest}")
        }
    }
}

/// Breaks a prototype between its parameters.
fn wrapped(line: &str) -> String {
    if !line.ends_with(");") {
        return line.into();
    }
    let mut lines = vec![String::new()];
    for part in line.split_inclusive(", ") {
        if lines.last().is_some_and(|last| last.len() + part.trim_end().len() > COLUMNS) {
            lines.push("    ".into());
        }
        lines.last_mut().expect("there is a first line").push_str(part);
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}
