//! One run of the command, with no display, in a folder of its own.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

pub const MAP_FILE_BYTES: usize = 163_948;

pub struct Run {
    command: Command,
    folder: TempDir,
}

#[derive(PartialEq)]
pub struct Picture {
    pub size: (u32, u32),
    pub rgb: Vec<u8>,
}

impl Picture {
    pub fn colors(&self) -> usize {
        self.rgb.chunks(3).collect::<HashSet<_>>().len()
    }
}

/// `arguments` are separated by spaces.
pub fn rastrum(arguments: &str) -> Run {
    let folder = TempDir::new().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_rastrum"));
    command.args(arguments.split_whitespace()).current_dir(&folder);
    for display in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(display);
    }
    // Without it, a Vulkan driver's search for Wayland complains on stderr.
    command.env("XDG_RUNTIME_DIR", folder.path());
    Run { command, folder }
}

impl Run {
    pub fn with_variable(mut self, name: &str, value: &str) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn without_vulkan_driver(self) -> Self {
        self.with_variable("VK_ICD_FILENAMES", "none.json")
            .with_variable("VK_DRIVER_FILES", "none.json")
    }

    pub fn without_drivers(self) -> Self {
        self.without_vulkan_driver().with_variable("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json")
    }

    /// Adds arguments that may hold spaces.
    pub fn with_paths(mut self, paths: &[&Path]) -> Self {
        self.command.args(paths);
        self
    }

    pub fn with_level(mut self, bytes: &[u8]) -> Self {
        fs::write(self.folder.path().join("level.map"), bytes).unwrap();
        self.command.args(["--level", "level.map"]);
        self
    }

    /// Checks that it succeeds, and gives what it printed.
    pub fn output(&mut self) -> String {
        let output = self.command.output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{:?}: {}: {errors}", self.command, output.status);
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn picture(mut self) -> Picture {
        self.command.args(["--out", "out.png"]);
        assert_eq!(self.output(), "");
        read_png(&self.folder.path().join("out.png"))
    }

    /// Checks that it fails with one line that has all of `words`, and writes no picture.
    pub fn fails_with(mut self, words: &[&str]) {
        let output = self.command.output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)), "{}: {message}", output.status);
        assert!(message.starts_with("rastrum: ") && message.lines().count() == 1, "{message}");
        assert!(words.iter().all(|word| message.contains(word)), "{words:?} not in: {message}");
        let mut files = fs::read_dir(&self.folder).unwrap();
        assert!(files.all(|file| file.unwrap().file_name() == "level.map"));
    }
}

pub fn read_png(path: &Path) -> Picture {
    let decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
    let mut reader = decoder.read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut rgb).unwrap();
    assert_eq!(info.color_type, png::ColorType::Rgb);
    Picture { size: (info.width, info.height), rgb }
}
