//! Compiles each form of each shader from WGSL to SPIR-V, for the Vulkan backend.

#[cfg(feature = "vulkan")]
#[path = "src/gpu/raster/shader.rs"]
#[allow(dead_code, reason = "only the source of each form is needed here")]
mod shader;
#[cfg(feature = "vulkan")]
#[path = "src/gpu/variant.rs"]
#[allow(dead_code, reason = "only the source of each variant is needed here")]
mod variant;

fn main() {
    for path in ["variant.rs", "raster/shader.rs", "shaders"] {
        println!("cargo::rerun-if-changed=src/gpu/{path}");
    }
    #[cfg(feature = "vulkan")]
    {
        use naga::ShaderStage::{Compute, Fragment, Vertex};
        let variants = (0..variant::Variant::COUNT).map(|index| variant::Variant(index).source());
        write_spirv("compositor.rs", variants.map(|source| Some((source, Compute, "main"))));
        let forms = (0..shader::CLIPPED)
            .map(shader::Shader)
            .map(|form| form.is_possible().then(|| (form.source(), Fragment, "fragment")));
        let vertices = [0, shader::CLIPPED].map(shader::Shader).map(|form| {
            Some((form.source(), Vertex, form.vertex_entry().to_str().expect("a name")))
        });
        write_spirv("mesh.rs", forms.chain(vertices));
    }
}

/// Writes an array with the words of each of these entry points, and no words for a gap.
#[cfg(feature = "vulkan")]
fn write_spirv(
    file: &str,
    entries: impl Iterator<Item = Option<(String, naga::ShaderStage, &'static str)>>,
) {
    use naga::back::spv;
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    // The shaders' loops are bounded, and their indices and divisors valid, by construction.
    let options = spv::Options {
        flags: spv::WriterFlags::ADJUST_COORDINATE_SPACE,
        force_loop_bounding: false,
        emit_int_div_checks: false,
        ..spv::Options::default()
    };
    let compile = |(source, shader_stage, name): (String, _, &str)| {
        let module = naga::front::wgsl::parse_str(&source)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
        let info = Validator::new(ValidationFlags::all(), Capabilities::CLIP_DISTANCES)
            .validate(&module)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
        let entry = spv::PipelineOptions { shader_stage, entry_point: name.into() };
        spv::write_vec(&module, &info, &options, Some(&entry)).expect("SPIR-V")
    };
    let words: String =
        entries.map(|entry| format!("&{:?},\n", entry.map(compile).unwrap_or_default())).collect();
    let path = std::path::Path::new(&std::env::var_os("OUT_DIR").expect("OUT_DIR")).join(file);
    std::fs::write(path, format!("[\n{words}]\n")).expect("the build folder is writable");
}
