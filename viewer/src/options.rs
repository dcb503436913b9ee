//! The command line.

use crate::c_api::Pose;
use clap::{Args, Parser, Subcommand, ValueEnum};
use std::fmt;
use std::path::PathBuf;

/// Shows Rastrum's demos, and Tiled maps. With no command, it runs the scanline demo.
#[derive(Parser)]
#[command(name = "rastrum", version, args_conflicts_with_subcommands = true)]
pub struct CommandLine {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub options: DemoOptions,
}

#[derive(Subcommand)]
pub enum Command {
    /// Runs a demo
    Demo {
        name: DemoName,
        #[command(flatten)]
        options: DemoOptions,
    },
    /// Draws a Tiled map
    Render(RenderOptions),
    /// Lists each backend's adapters, and why any is unavailable
    Info,
}

#[derive(Args, Clone)]
pub struct DemoOptions {
    /// What draws the pixels
    #[arg(long, default_value = "auto")]
    pub backend: Backend,
    /// The size of the window or the picture, in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    pub size: Size,
    /// The frame to write, or to start from; there are 60 to a second
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub frame: u32,
    /// A Theme Hospital .map file for the scanline demo, or a level for the portal demo
    #[arg(long, value_name = "FILE")]
    pub level: Option<PathBuf>,
    /// Puts the camera of a 3D demo in this group, at this position, looking in this direction
    #[arg(long, value_name = "GROUP,X,Y,Z,DX,DY,DZ", value_parser = parse_pose)]
    #[arg(allow_hyphen_values = true)]
    pub pose: Option<Pose>,
    /// Draws each group of a 3D demo in a flat colour that encodes its number
    #[arg(long)]
    pub group_ids: bool,
    /// Writes one frame here, and opens no window
    #[arg(long, value_name = "FILE.png")]
    pub out: Option<PathBuf>,
}

#[derive(Args)]
pub struct RenderOptions {
    /// A map in Tiled's XML or JSON format
    pub map: String,
    /// Writes the whole map here, and opens no window
    #[arg(long, value_name = "FILE.png")]
    pub out: Option<PathBuf>,
    /// What draws the pixels [default: software for a file, auto for a window]
    #[arg(long)]
    pub backend: Option<Backend>,
    /// Leaves out the layers of this name, whatever their case; may be repeated
    #[arg(long, value_name = "NAME")]
    pub hide_layer: Vec<String>,
    /// Leaves out text objects, which are otherwise an error
    #[arg(long)]
    pub skip_text: bool,
    /// How far the tiles' animations have run, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pub time: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum DemoName {
    /// An isometric hospital
    Scanline,
    /// Palette effects on an 8-bit screen
    Canvas,
    /// A valley of stacked blocks
    Blocks,
    /// A top-down world that streams in
    Elevation,
    /// Creatures that dig through a side-on level
    Playfield,
    /// A 3D level whose rooms are joined by portals
    Portal,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
#[repr(u32)]
pub enum Backend {
    Auto = rastrum::BACKEND_AUTO,
    Software = rastrum::BACKEND_SOFTWARE,
    Vulkan = rastrum::BACKEND_VULKAN,
    Wgpu = rastrum::BACKEND_WGPU,
}

impl Backend {
    /// From an `rst_backend`.
    pub fn from_number(number: u32) -> anyhow::Result<Self> {
        let known = Self::value_variants().iter().find(|&&known| known as u32 == number);
        known.copied().ok_or_else(|| anyhow::anyhow!("the library has an unknown backend"))
    }
}

/// In pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

fn parse_size(text: &str) -> Result<Size, String> {
    let longest = rastrum::MAX_IMAGE_SIDE as u32;
    let side = |side: &str| side.parse().ok().filter(|side| (1..=longest).contains(side));
    text.split_once('x')
        .and_then(|(width, height)| Some(Size { width: side(width)?, height: side(height)? }))
        .ok_or_else(|| format!("must be like 1280x720, with each side from 1 to {longest}"))
}

fn parse_pose(text: &str) -> Result<Pose, &'static str> {
    let number = |part: &str| part.trim().parse().ok().filter(|number: &f32| number.is_finite());
    let parts = || {
        let (group, rest) = text.split_once(',')?;
        let numbers: Vec<_> = rest.split(',').map(number).collect::<Option<_>>()?;
        let [x, y, z, dx, dy, dz] = numbers[..] else { return None };
        Some(Pose {
            group: group.trim().parse().ok()?,
            position: [x, y, z],
            direction: [dx, dy, dz],
        })
    };
    let pose = parts().ok_or("must be a group and six numbers, like 0,-1.5,2,0,0,0,1")?;
    if pose.direction == [0.0; 3] { Err("the direction must not be zero") } else { Ok(pose) }
}

/// Writes a value as it is typed.
fn write_name(value: &impl ValueEnum, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    formatter.write_str(value.to_possible_value().ok_or(fmt::Error)?.get_name())
}

impl fmt::Display for DemoName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_name(self, formatter)
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_name(self, formatter)
    }
}
