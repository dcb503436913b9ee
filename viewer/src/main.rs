//! The `rastrum` command: shows the C demos in a window, or writes a frame of one to a PNG.

#![deny(unsafe_code)]

#[allow(unsafe_code)]
mod c_api;
mod options;
mod snapshot;
mod window;

use anyhow::Result;
use c_api::Renderer;
use clap::{Parser, ValueEnum};
use options::{Backend, Command, CommandLine, DemoName, DemoOptions};
use std::io::{Write, stdout};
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
    let mut demo = renderer.start_demo(name, options.size, options.level.as_deref())?;
    if let Some(path) = &options.out {
        return snapshot::write(&mut demo, options.frame, path);
    }
    if let Ok(events) = EventLoop::new() {
        return window::show(events, &renderer, demo, name, options);
    }
    let path = std::path::absolute(format!("rastrum-{name}.png"))?;
    snapshot::write(&mut demo, options.frame, &path)?;
    Ok(writeln!(stdout(), "There is no display, so the picture is in {}", path.display())?)
}

fn print_info() -> Result<()> {
    let version = rastrum::rst_version();
    let (major, minor, patch) = (version / 1_000_000, version / 1000 % 1000, version % 1000);
    writeln!(stdout(), "Rastrum {major}.{minor}.{patch}")?;
    for &asked in Backend::value_variants() {
        let answer = match Renderer::new(asked).and_then(|renderer| renderer.backend()) {
            Ok((used, _)) if asked == Backend::Auto => format!("uses {used}"),
            Ok((_, description)) => description,
            Err(error) => format!("unavailable ({error})"),
        };
        writeln!(stdout(), "{asked}: {answer}")?;
    }
    Ok(())
}
