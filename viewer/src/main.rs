//! The `rastrum` command: shows the C demos and Tiled maps in a window, or writes them to a PNG.

#![deny(unsafe_code)]

#[allow(unsafe_code)]
mod c_api;
mod camera;
mod demo_show;
mod map_picture;
mod map_show;
mod options;
mod output_file;
mod overlay;
mod png_bands;
mod png_file;
mod snapshot;
mod window;

use anyhow::Result;
use c_api::{Demo, Map, Renderer, text_of};
use clap::Parser;
use demo_show::DemoShow;
use map_show::MapShow;
use options::{Backend, Command, CommandLine, DemoName, DemoOptions, RenderOptions};
use std::io::{Write, stdout};
use std::path::Path;
use std::process::ExitCode;
use winit::event_loop::EventLoop;

/// What clap itself exits with after a mistake on the command line.
const USAGE_ERROR: u8 = 2;

fn main() -> ExitCode {
    let command_line = match CommandLine::try_parse() {
        Ok(command_line) => command_line,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            report(error.to_string().trim_start_matches("error: "));
            return ExitCode::from(USAGE_ERROR);
        }
    };
    let outcome = match command_line.command {
        None => run_demo(DemoName::Scanline, &command_line.options),
        Some(Command::Demo { name, options }) => run_demo(name, &options),
        Some(Command::Render(options)) => render_map(&options),
        Some(Command::Info) => print_info(),
    };
    outcome.map_or_else(
        |error| {
            report(&format!("{error:#}"));
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Prints the first paragraph of a message, as one line.
fn report(message: &str) {
    let lines: Vec<_> =
        message.lines().map(str::trim).take_while(|line| !line.is_empty()).collect();
    eprintln!("rastrum: {}", lines.join(" "));
}

fn run_demo(name: DemoName, options: &DemoOptions) -> Result<()> {
    let renderer = Renderer::new(options.backend)?;
    let mut demo = Demo::start(&renderer, name, options)?;
    if let Some(path) = &options.out {
        return snapshot::write(&renderer, &mut demo, options.frame, path);
    }
    if let Ok(events) = EventLoop::new() {
        return window::show(events, &renderer, DemoShow::new(&renderer, demo, name, options));
    }
    write_instead(&name.to_string(), |path| {
        snapshot::write(&renderer, &mut demo, options.frame, path)
    })
}

fn render_map(options: &RenderOptions) -> Result<()> {
    let events = options.out.is_none().then(EventLoop::new).and_then(Result::ok);
    // A GPU takes longer to start and to read back than software takes to draw a picture.
    let usual = if events.is_some() { Backend::Auto } else { Backend::Software };
    let renderer = Renderer::new(options.backend.unwrap_or(usual))?;
    let map = Map::load(&renderer, options)?;
    let name = Path::new(&options.map).file_stem().unwrap_or_default().to_string_lossy();
    match (&options.out, events) {
        (Some(path), _) => map_picture::write(&map, path),
        (None, Some(events)) => window::show(events, &renderer, MapShow::new(&map, &name)?),
        (None, None) => write_instead(&name, |path| map_picture::write(&map, path)),
    }
}

/// Has a picture written in the current folder, in place of a window, and says where.
fn write_instead(name: &str, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let path = std::path::absolute(format!("rastrum-{name}.png"))?;
    write(&path)?;
    Ok(writeln!(stdout(), "There is no display, so the picture is in {}", path.display())?)
}

fn print_info() -> Result<()> {
    let version = rastrum::rst_version();
    let (major, minor, patch) = (version / 1_000_000, version / 1000 % 1000, version % 1000);
    writeln!(stdout(), "Rastrum {major}.{minor}.{patch}")?;
    match Renderer::new(Backend::Auto).and_then(|renderer| renderer.backend()) {
        Ok((used, _)) => writeln!(stdout(), "auto: uses {used}")?,
        Err(error) => writeln!(stdout(), "auto: unavailable ({error})")?,
    }
    for adapter in c_api::adapters()? {
        let backend = Backend::from_number(adapter.backend)?;
        let (number, name, reason) =
            (adapter.number, text_of(&adapter.name), text_of(&adapter.reason));
        match (number, adapter.is_available) {
            (0, _) => writeln!(stdout(), "{backend}: unavailable ({reason})")?,
            (_, 0) => writeln!(stdout(), "{backend}:{number}: {name}: unavailable ({reason})")?,
            _ => writeln!(stdout(), "{backend}:{number}: {name}")?,
        }
    }
    Ok(())
}
