//! Compiles each variant of the compositor from WGSL to SPIR-V, for the Vulkan backend.

#[cfg(feature = "vulkan")]
#[path = "src/gpu/variant.rs"]
#[allow(dead_code, reason = "only the source of each variant is needed here")]
mod variant;

fn main() {
    println!("cargo::rerun-if-changed=src/gpu/variant.rs");
    println!("cargo::rerun-if-changed=src/gpu/shaders");
    #[cfg(feature = "vulkan")]
    write_spirv();
}

/// Writes `compositor.rs`: an array with the words of each variant.
#[cfg(feature = "vulkan")]
fn write_spirv() {
    use naga::back::spv;
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    // The compositor's loops are bounded, and its indices and divisors valid, by construction.
    let options = spv::Options {
        flags: spv::WriterFlags::empty(),
        force_loop_bounding: false,
        emit_int_div_checks: false,
        ..spv::Options::default()
    };
    let compile = |index: usize| {
        let source = variant::Variant(index).source();
        let module = naga::front::wgsl::parse_str(&source)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
        let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
            .validate(&module)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
        format!("&{:?},\n", spv::write_vec(&module, &info, &options, None).expect("SPIR-V"))
    };
    let variants: String = (0..variant::Variant::COUNT).map(compile).collect();
    let path =
        std::path::Path::new(&std::env::var_os("OUT_DIR").expect("OUT_DIR")).join("compositor.rs");
    std::fs::write(path, format!("[\n{variants}]\n")).expect("the build folder is writable");
}
