//! The compositor's variants, and the constants that it shares with the host.
//!
//! A dispatch uses the first variant that has every feature of its commands. The build script
//! includes this file too, to compile each variant for Vulkan.

/// Declares constants for Rust and for WGSL.
macro_rules! shared {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)+) => {
        $($(#[$doc])* pub const $name: u32 = $value;)+
        const SHARED: &[(&str, u32)] = &[$((stringify!($name), $name)),+];
    };
}

shared! {
    /// Feature: plain commands, which only copy keyed, opaque indices.
    PLAIN = 1;
    /// Feature: commands that are not plain.
    ANY = 1 << 1;
    /// Feature: unscaled RGBA sources.
    COLORS = 1 << 2;
    /// Feature: a colour multiply.
    TINTS = 1 << 3;
    /// Feature: blend tables.
    TABLES = 1 << 4;
    /// Feature: sampled sources.
    SAMPLERS = 1 << 5;
    /// Feature: bilinear sampling.
    FILTERS = 1 << 6;
    /// Feature: samplers that repeat.
    REPEATS = 1 << 7;
    /// Feature: masks.
    MASKS = 1 << 8;
    /// Feature: the multiply blend.
    MULTIPLIES = 1 << 9;
    /// Feature: unscaled sources of bytes, in commands that are not plain.
    BYTES = 1 << 10;
    /// Feature: plain commands that change their indices, on an indexed target.
    REMAPS = 1 << 11;

    /// The spare bit above each 15-bit edge in a command's first record.
    HEAD_FLAG = 1 << 15;

    /// A command's flags: its kind of source, which is zero for a constant.
    SOURCE_BITS = 3;
    DIRECT_COLORS = 1;
    DIRECT_BYTES = 2;
    SAMPLED = 3;
    /// A command's flags: its blend, which is zero for source-over.
    BLEND_BITS = 7 << 2;
    REPLACE = 1 << 2;
    ADD = 2 << 2;
    MULTIPLY = 3 << 2;
    TABLE = 4 << 2;
    SILHOUETTE = 1 << 5;
    MASKED = 1 << 6;
    /// An all-zero sample is not written.
    SKIPS_ZERO = 1 << 7;

    SAMPLER_REPEATS = 1 << 2;
    SAMPLER_ZOOMED = 1 << 3;

    /// The bin's pixels need not be read.
    BIN_OVERWRITTEN = 1 << 31;
    /// Invocations across a workgroup, each of four columns.
    COLUMN_GROUPS = 8;
    BIN_ROWS = 16;
    /// In words.
    MIRROR_WIDTH = 4096;
}

const EVERYTHING: u32 = u32::MAX;

/// Whether the target is indexed, and the features. Each kind of target ends with all of them.
const FEATURE_SETS: [(bool, u32); 10] = [
    (false, ANY | COLORS),
    (false, ANY | TINTS | COLORS),
    (false, ANY | TINTS | BYTES | PLAIN),
    (false, ANY | TINTS | COLORS | BYTES | PLAIN),
    (false, ANY | TINTS | SAMPLERS),
    (false, ANY | TINTS | SAMPLERS | FILTERS),
    (false, EVERYTHING),
    (true, ANY | BYTES | PLAIN),
    (true, ANY | BYTES | PLAIN | TABLES | REMAPS),
    (true, EVERYTHING & !FILTERS),
];

/// One compiled form of the compositor, as a number below [`Variant::COUNT`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Variant(pub usize);

impl Variant {
    pub const COUNT: usize = 2 * FEATURE_SETS.len();

    /// `deep` gives each invocation all the rows of its bin, and reads from the mirror.
    pub fn choose(indexed: bool, features: u32, deep: bool) -> Self {
        let set = FEATURE_SETS.iter().position(|&set| set.0 == indexed && features & !set.1 == 0);
        Self(2 * set.expect("the last set has every feature") + usize::from(deep))
    }

    /// The whole shader.
    #[cfg_attr(
        not(feature = "wgpu"),
        allow(dead_code, reason = "Vulkan's is compiled by the build")
    )]
    pub fn source(self) -> String {
        let (indexed, features) = FEATURE_SETS[self.0 / 2];
        let (rows, reads) = match self.0 % 2 {
            0 => (2, include_str!("shaders/buffers.wgsl")),
            _ => (BIN_ROWS, include_str!("shaders/mirror.wgsl")),
        };
        let own = [("FEATURES", features), ("ROWS", rows), ("ROW_GROUPS", BIN_ROWS / rows)];
        let constants =
            SHARED.iter().chain(&own).map(|(name, value)| format!("const {name} = {value}u;\n"));
        let target = match indexed {
            true => include_str!("shaders/indexed_target.wgsl"),
            false => include_str!("shaders/rgba_target.wgsl"),
        };
        constants.collect::<String>()
            + include_str!("shaders/layout.wgsl")
            + reads
            + include_str!("shaders/color.wgsl")
            + include_str!("shaders/fetch.wgsl")
            + target
            + include_str!("shaders/composite.wgsl")
    }
}
