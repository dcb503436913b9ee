//! Materials: the state that a mesh is drawn with.

use super::{Color, Texture};
use bytemuck::{Pod, Zeroable};

/// How a mesh combines with its target: one of `RST_MESH_BLEND_*`.
pub type MeshBlend = u8;
/// The colour takes the target's place, and is opaque whatever its alpha.
pub const MESH_BLEND_SOLID: MeshBlend = 0;
/// Source-over.
pub const MESH_BLEND_OVER: MeshBlend = 1;
/// The colour times its alpha is added.
pub const MESH_BLEND_ADD: MeshBlend = 2;
/// The target is multiplied by the colour, as far as its alpha says.
pub const MESH_BLEND_MULTIPLY: MeshBlend = 3;
/// The colour times `source_factor`, plus the target times `target_factor`.
pub const MESH_BLEND_FACTORS: MeshBlend = 4;

/// A term of `RST_MESH_BLEND_FACTORS`: one of `RST_FACTOR_*`.
pub type Factor = u8;
/// 0.
pub const FACTOR_ZERO: Factor = 0;
/// 1.
pub const FACTOR_ONE: Factor = 1;
/// The mesh's colour.
pub const FACTOR_SOURCE_COLOR: Factor = 2;
/// 1 minus that.
pub const FACTOR_INVERSE_SOURCE_COLOR: Factor = 3;
/// The mesh's alpha.
pub const FACTOR_SOURCE_ALPHA: Factor = 4;
/// 1 minus that.
pub const FACTOR_INVERSE_SOURCE_ALPHA: Factor = 5;
/// The target's colour.
pub const FACTOR_TARGET_COLOR: Factor = 6;
/// 1 minus that.
pub const FACTOR_INVERSE_TARGET_COLOR: Factor = 7;
/// The material's `constant`.
pub const FACTOR_CONSTANT: Factor = 8;
/// 1 minus that.
pub const FACTOR_INVERSE_CONSTANT: Factor = 9;

/// Which side of a triangle is not drawn: one of `RST_CULL_*`.
pub type Cull = u8;
/// The back; but neither on the screen, nor for a portal world's polygons and particles.
pub const CULL_DEFAULT: Cull = 0;
/// Neither.
pub const CULL_NONE: Cull = 1;
/// The back.
pub const CULL_BACK: Cull = 2;
/// The front.
pub const CULL_FRONT: Cull = 3;

/// Which pixels are drawn, by their depth against the target's: one of `RST_DEPTH_*`.
pub type DepthTest = u8;
/// `RST_DEPTH_LESS`; but on the screen, all of them.
pub const DEPTH_DEFAULT: DepthTest = 0;
/// The nearer.
pub const DEPTH_LESS: DepthTest = 1;
/// Those at the same depth.
pub const DEPTH_EQUAL: DepthTest = 2;
/// All but the further.
pub const DEPTH_LESS_EQUAL: DepthTest = 3;
/// The further.
pub const DEPTH_GREATER: DepthTest = 4;
/// All but those at the same depth.
pub const DEPTH_NOT_EQUAL: DepthTest = 5;
/// All but the nearer.
pub const DEPTH_GREATER_EQUAL: DepthTest = 6;
/// All of them.
pub const DEPTH_ALWAYS: DepthTest = 7;

/// `rst_material.flags`: leaves the target's red alone.
pub const MATERIAL_KEEP_RED: u32 = 0x1;
/// Leaves its green alone.
pub const MATERIAL_KEEP_GREEN: u32 = 0x2;
/// Leaves its blue alone.
pub const MATERIAL_KEEP_BLUE: u32 = 0x4;
/// Leaves its alpha alone.
pub const MATERIAL_KEEP_ALPHA: u32 = 0x8;
/// Leaves its depth alone, which a solid material otherwise writes.
pub const MATERIAL_KEEP_DEPTH: u32 = 0x10;
/// Writes depth, which a material that blends otherwise does not.
pub const MATERIAL_WRITE_DEPTH: u32 = 0x20;
/// Multiplies the vertices' colours by `tint`.
pub const MATERIAL_TINT: u32 = 0x40;
/// Takes no light.
pub const MATERIAL_UNLIT: u32 = 0x80;
/// Is never picked, and hides nothing from a pick.
pub const MATERIAL_UNPICKABLE: u32 = 0x100;

/// A pixel is the texture times the vertices' colour, which is `(color + lights - darkness) * tint`,
/// held within 0 to 255 at each step. `{.texture = bricks}` is a whole material.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Material {
    /// Null is white.
    pub texture: Texture,
    /// `RST_MATERIAL_*` bits.
    pub flags: u32,
    /// With `RST_MATERIAL_TINT`.
    pub tint: Color,
    /// Its alpha is ignored.
    pub darkness: Color,
    /// For `RST_FACTOR_CONSTANT`. Its alpha is ignored.
    pub constant: Color,
    /// How it combines with the target.
    pub blend: MeshBlend,
    /// With `RST_MESH_BLEND_FACTORS`.
    pub source_factor: Factor,
    /// With `RST_MESH_BLEND_FACTORS`.
    pub target_factor: Factor,
    /// Which side is not drawn.
    pub cull: Cull,
    /// Which pixels are drawn.
    pub depth_test: DepthTest,
    /// Zero.
    pub reserved: [u8; 3],
}
