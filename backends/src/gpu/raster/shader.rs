//! The forms of the mesh shader. The build script uses this file too.

/// The lights in a uniform binding.
pub const MAX_LAMPS: u32 = 256;
/// Spans are kept in a texture of this width, which every device can have.
pub const SPAN_COLUMNS: u32 = 2048;

/// What the fragment stage does, from the lowest bit up.
const FEATURES: [&str; 5] = ["TEXTURED", "TRANSLUCENT", "TESTED", "SPANS", "PLANES"];

/// One form of the fragment stage, by its bits. All share a vertex stage.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shader(pub usize);

impl Shader {
    #[cfg(feature = "vulkan")]
    pub const COUNT: usize = 1 << FEATURES.len();

    /// Given whether it samples a texture, works out alpha, tests that, and keeps to spans and planes.
    pub fn with(features: [bool; FEATURES.len()]) -> Self {
        Self(features.iter().rfold(0, |bits, &has| bits << 1 | usize::from(has)))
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
        let numbers = [
            ("MAX_LAMPS", MAX_LAMPS),
            ("SPAN_COLUMNS", SPAN_COLUMNS),
            ("SPAN_SHIFT", SPAN_COLUMNS.ilog2()),
        ];
        let numbers = numbers.map(|(name, value)| format!("const {name} = {value};\n"));
        flags.chain(numbers).collect::<String>() + include_str!("../shaders/mesh.wgsl")
    }
}
