//! Mistakes and missing drivers.

use crate::run::{MAP_FILE_BYTES, rastrum};

#[test]
fn info_lists_every_backend() {
    let info = rastrum("info").output();
    let mut names: Vec<_> =
        info.lines().skip(1).map(|line| line.split(':').next().unwrap()).collect();
    names.dedup();
    assert_eq!(names, ["auto", "software", "vulkan", "wgpu"]);
    assert!(info.starts_with(concat!("Rastrum ", env!("CARGO_PKG_VERSION"))), "{info}");
    assert!(!info.contains("unavailable"), "{info}");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_driver_a_named_gpu_backend_is_refused() {
    for (backend, name) in [("vulkan", "Vulkan"), ("wgpu", "wgpu")] {
        let run = rastrum(&format!("--backend {backend} --out out.png"));
        run.without_drivers().fails_with(&[name]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_driver_auto_uses_software() {
    let info = rastrum("info").without_drivers().output();
    for line in ["auto: uses software", "vulkan: unavailable", "wgpu: unavailable"] {
        assert!(info.contains(line), "{info}");
    }
    let picture = rastrum("--backend auto --size 320x200").without_drivers().picture();
    assert!(picture == rastrum("--backend software --size 320x200").picture());
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_vulkan_wgpu_draws_the_same_over_opengl() {
    let info = rastrum("info").without_vulkan_driver().output();
    assert!(info.contains("over OpenGL") && !info.contains("over Vulkan"), "{info}");
    for demo in ["scanline", "canvas", "blocks", "elevation", "playfield"] {
        let run = |backend| rastrum(&format!("demo {demo} --size 320x200 --backend {backend}"));
        assert!(
            run("wgpu").without_vulkan_driver().picture() == run("software").picture(),
            "{demo}"
        );
    }
}

#[test]
fn the_environment_overrides_auto_alone() {
    let info = rastrum("info").with_variable("RASTRUM_BACKEND", "vulkan").output();
    assert!(info.contains("auto: uses vulkan"), "{info}");
    let run = |arguments| rastrum(arguments).with_variable("RASTRUM_BACKEND", "glide");
    run("--size 64x64").fails_with(&["RASTRUM_BACKEND", "glide"]);
    run("--size 64x64 --backend software").picture();
}

#[test]
fn a_bad_pose_is_refused() {
    for pose in ["0,1,2,3", "-1,0,0,0,0,0,1", "0,-1,2,nan,0,0,1", "0,1,2,3,4,5,6,7"] {
        rastrum(&format!("--pose {pose}")).fails_with(&["--pose", pose, "six numbers"]);
    }
    rastrum("--pose 0,-1,-2,-3,0,0,0").fails_with(&["direction must not be zero"]);
    rastrum("demo canvas --pose 0,-1,-2,-3,0,0,-1").fails_with(&["for the portal demo"]);
    rastrum("demo portal --pose 9999,-1,-2,-3,0,0,-1").fails_with(&["group 9999"]);
}

#[test]
fn a_bad_level_is_named_with_its_fault() {
    let run = || rastrum("--backend software --out out.png");
    for length in [0, 1000, MAP_FILE_BYTES - 1] {
        let size = format!("has {length} bytes");
        run().with_level(&vec![1; length]).fails_with(&["level.map", "truncated", &size]);
    }
    run().with_level(&vec![9; MAP_FILE_BYTES]).fails_with(&["level.map", "player count is 9"]);
    rastrum("--level absent.map").fails_with(&["cannot open absent.map"]);
    rastrum("demo canvas").with_level(&[]).fails_with(&["takes no level"]);
}

#[test]
fn a_bad_size_is_refused() {
    for size in ["640", "0x480", "640x", "640x-1", "axb", "32769x1", "1x2x3"] {
        rastrum(&format!("--size {size}")).fails_with(&["--size", size, "1 to 32768"]);
    }
    rastrum("--backend software --size 32768x32768").fails_with(&["1073741824"]);
}

#[test]
fn other_mistakes_take_one_line() {
    rastrum("demo pinball").fails_with(&["pinball", "scanline, canvas"]);
    rastrum("demo").fails_with(&["<NAME>"]);
    rastrum("--backend glide").fails_with(&["glide", "auto, software, vulkan, wgpu"]);
    rastrum("--frame soon").fails_with(&["--frame", "soon"]);
    rastrum("info --out out.png").fails_with(&["--out"]);
    rastrum("--size 64x64 --out absent/out.png").fails_with(&["cannot write absent/out.png"]);
}
