//! The forms of the mesh shader. The build script uses this file too.

/// The lights in a uniform binding.
pub const MAX_LAMPS: u32 = 256;
/// The spans in a uniform binding: 16 KiB, which is all that every device binds.
pub const MAX_SPANS: u32 = 4096;

/// The names of the bits, from the lowest up.
const FEATURES: [&str; 6] = ["TEXTURED", "DIVIDED", "TESTED", "BLENDED", "SPANS", "PLANES"];

/// It samples a texture.
pub const TEXTURED: usize = 1;
/// It divides the texel by its alpha.
pub const DIVIDED: usize = 1 << 1;
/// It drops pixels by their alpha.
pub const TESTED: usize = 1 << 2;
/// It gives alpha, in place of 1.
pub const BLENDED: usize = 1 << 3;
/// It keeps to a span in each row.
pub const SPANS: usize = 1 << 4;
/// It keeps to the front of planes.
pub const PLANES: usize = 1 << 5;
/// In place of that, the vertex stage gives clip distances, which not every device has.
pub const CLIPPED: usize = 1 << FEATURES.len();

/// One form of the shader, by its bits. Those below `CLIPPED` are the fragment stage's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shader(pub usize);

impl Shader {
    pub fn vertex_entry(self) -> &'static std::ffi::CStr {
        if self.0 & CLIPPED == 0 { c"vertex" } else { c"clipped_vertex" }
    }

    /// Whether a draw can need it.
    #[allow(dead_code, reason = "for the build script")]
    pub fn is_possible(self) -> bool {
        self.0 & TEXTURED != 0 || self.0 & (DIVIDED | TESTED) == 0
    }

    /// Both stages.
    #[cfg_attr(
        not(feature = "wgpu"),
        allow(dead_code, reason = "Vulkan's is compiled by the build")
    )]
    pub fn source(self) -> String {
        let flags = (0..)
            .zip(FEATURES)
            .map(|(bit, name)| format!("const {name} = {};\n", self.0 >> bit & 1 != 0));
        let numbers = [("MAX_LAMPS", MAX_LAMPS), ("MAX_SPANS", MAX_SPANS)];
        let numbers = numbers.map(|(name, value)| format!("const {name} = {value};\n"));
        let common =
            flags.chain(numbers).collect::<String>() + include_str!("../shaders/mesh.wgsl");
        match self.0 & CLIPPED {
            0 => common,
            _ => format!(
                "enable clip_distances;\n{common}{}",
                include_str!("../shaders/mesh_clipped.wgsl")
            ),
        }
    }
}
