//! What the demos draw.

use crate::run::{MAP_FILE_BYTES, Picture, Run, rastrum, read_png};
use std::io::{Write, stderr};
use std::path::Path;

const DEMOS: [&str; 5] = ["scanline", "canvas", "blocks", "elevation", "playfield"];

/// A blank or broken frame has a handful; each demo has several hundred.
const FEWEST_COLORS: usize = 200;

fn assert_backends_agree(run_on: impl Fn(&str) -> Run) {
    let expected = run_on("software").picture();
    assert!(expected.colors() >= FEWEST_COLORS, "only {} colours", expected.colors());
    for backend in ["vulkan", "wgpu"] {
        assert!(run_on(backend).picture() == expected, "{backend} differs from software");
    }
}

#[test]
fn each_demo_is_the_same_on_every_backend() {
    for demo in DEMOS {
        assert_backends_agree(|backend| {
            rastrum(&format!("demo {demo} --backend {backend} --size 803x601 --frame 40"))
        });
    }
}

#[test]
fn a_sample_map_is_the_same_on_every_backend() {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data/corsixth/finisham.map");
    if !path.exists() {
        // The test harness would hide `eprintln!`.
        writeln!(stderr(), "NOT CHECKED: the sample map {} is absent", path.display()).unwrap();
        return;
    }
    let level = std::fs::read(path).unwrap();
    assert_backends_agree(|backend| {
        rastrum(&format!("demo scanline --backend {backend} --frame 40")).with_level(&level)
    });
}

#[test]
fn a_picture_depends_on_its_frame_alone() {
    for demo in DEMOS {
        let frame = |frame: u32| {
            rastrum(&format!("demo {demo} --backend software --size 400x300 --frame {frame}"))
                .picture()
        };
        let picture = frame(40);
        assert!(picture == frame(40), "{demo} is not repeatable");
        assert!(picture != frame(46), "{demo} does not move");
        assert!(frame(u32::MAX).colors() >= FEWEST_COLORS, "{demo} fails at the last frame");
    }
}

#[test]
fn any_size_is_drawn() {
    for demo in DEMOS {
        for (width, height) in [(1, 1), (3, 2000), (4001, 2)] {
            let run = rastrum(&format!("demo {demo} --backend software --size {width}x{height}"));
            assert_eq!(run.picture().size, (width, height));
        }
    }
}

#[test]
fn a_level_is_furnished_around_its_camera() {
    // Zeroed records are hospital ground. The camera is in the corner, at the top of the map.
    let mut level = vec![0; MAP_FILE_BYTES];
    level[0] = 1;
    let picture = rastrum("--backend software --size 640x480").with_level(&level).picture();
    let (above, below) = picture.rgb.split_at(640 * 3 * 150);
    let colors = |rgb: &[u8]| Picture { size: picture.size, rgb: rgb.to_vec() }.colors();
    assert_eq!(colors(above), 1);
    assert!(colors(below) >= FEWEST_COLORS / 2);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_default_demo_is_written_to_a_file() {
    let mut run = rastrum("");
    let said = run.output();
    let (_, path) = said.trim_end().split_once(" is in ").expect(&said);
    assert!(read_png(Path::new(path)) == rastrum("demo scanline --size 1280x720").picture());
}
