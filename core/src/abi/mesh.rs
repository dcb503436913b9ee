//! Meshes: triangles and lines under a camera. docs/meshes.md gives the formulas.

use super::{Color, Material, Rect};
use bytemuck::{Pod, Zeroable};

/// Vertices and indices that the renderer keeps. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Mesh {
    /// Opaque.
    pub id: u64,
}

/// One camera's draws in drawing order, with all that they need. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct MeshList {
    /// Opaque.
    pub id: u64,
}

/// A position or a direction.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Vector {
    /// To the right, for a camera that has not turned.
    pub x: f32,
    /// Upward; on the screen, downward.
    pub y: f32,
    /// Forward if left-handed, and backward if right-handed.
    pub z: f32,
}

/// A point `p` is in front of a plane if `dot(normal, p) + offset` is positive.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Plane {
    /// Points to the front.
    pub normal: Vector,
    /// The distance of the origin from the plane.
    pub offset: f32,
}

/// A corner of a triangle or an end of a line.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    /// No further than `RST_MAX_COORDINATE` from zero, like `u` and `v`.
    pub position: Vector,
    /// Multiplies the texture.
    pub color: Color,
    /// Across the texture.
    pub u: f32,
    /// Down the texture.
    pub v: f32,
}

/// Adds its colour to the vertices within its radius.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Light {
    /// In the world.
    pub position: Vector,
    /// Where its light ends.
    pub radius: f32,
    /// Where a spot light points. Any length but zero.
    pub direction: Vector,
    /// The full angle of a spot light's cone, in degrees: at most 360. Zero makes a point light.
    pub cone: f32,
    /// Its alpha is ignored.
    pub color: Color,
    /// In a portal world, the group that it is in. `RST_NO_GROUP` lights them all.
    pub group: u32,
}

/// `rst_camera.flags`: the camera looks along -z, and front faces are anticlockwise on the screen.
/// Without it the camera looks along +z, and they are clockwise.
pub const CAMERA_RIGHT_HANDED: u32 = 0x1;
/// `projection` gives depths from -1 to 1, as OpenGL's do, and not from 0 to 1.
pub const CAMERA_SIGNED_DEPTH: u32 = 0x2;
/// There is no camera: x and y are the canvas's world pixels, and z is the depth, from 0 to 1. By
/// default nothing is then culled, and depth is neither tested nor written.
pub const CAMERA_SCREEN: u32 = 0x4;

/// A way of looking at the world: by the game's own matrices, or by a few numbers.
///
/// A matrix has its translation in elements 12 to 14, as both Direct3D's and OpenGL's have.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Camera {
    /// `RST_CAMERA_*` bits.
    pub flags: u32,
    /// In the target's pixels. All-zero is the canvas's viewport; a scene needs it spelled out.
    pub viewport: Rect,
    /// The eye, unless there is a `view`.
    pub position: Vector,
    /// Of any length. All-zero is along the z axis.
    pub forward: Vector,
    /// A hint, which need not be at right angles to `forward`. All-zero is +y.
    pub up: Vector,
    /// From the viewport's left edge to its right, in degrees, unless there is a `projection`. Zero
    /// is 90.
    pub field_of_view: f32,
    /// Nothing nearer is drawn. Zero is 1.
    pub near_plane: f32,
    /// Nothing further is drawn. Zero is no limit.
    pub far_plane: f32,
    /// From the world to the camera. All-zero is made from `position`, `forward` and `up`.
    pub view: [f32; 16],
    /// From the camera to clip space, with y up. All-zero is made from the three numbers above.
    pub projection: [f32; 16],
    /// Zero.
    pub reserved: u32,
}

/// The columns from `left` up to, but not including, `right`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Span {
    /// In the target's pixels.
    pub left: u16,
    /// In the target's pixels.
    pub right: u16,
}

/// Limits a draw to a span in each of some rows, and to the space between planes. Portal worlds
/// clip with these.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Aperture {
    /// The target's row of the first span.
    pub top: u32,
    /// Where its spans start in the pass's array of them.
    pub first_span: u32,
    /// One for each row. Zero leaves the whole viewport.
    pub span_count: u32,
    /// In the world. What lies behind one is not drawn. An all-zero plane has nothing behind it.
    pub planes: [Plane; 3],
}

/// What indices are joined into: one of `RST_PRIMITIVE_*`.
pub type Primitive = u32;
/// A triangle for every three. Its front is the side that `cross(b - a, c - a)` points to.
pub const PRIMITIVE_TRIANGLES: Primitive = 0;
/// A line, one pixel wide, for every two.
pub const PRIMITIVE_LINES: Primitive = 1;

/// Triangles or lines of one material.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct MeshDraw {
    /// The game's own; picking reports it.
    pub tag: u64,
    /// Null is the pass's own vertices and indices.
    pub mesh: Mesh,
    /// The first index; or where there are no indices, the first vertex.
    pub first: u32,
    /// How many are drawn. Zero is all from `first` on.
    pub count: u32,
    /// What they are joined into.
    pub primitive: Primitive,
    /// One more than the place of an aperture in the pass's array. Zero is none.
    pub aperture: u32,
    /// Where its lights start in the pass's array of them.
    pub first_light: u32,
    /// How many it has.
    pub light_count: u32,
    /// From the mesh to the world: affine, and laid out like a camera's. All-zero is the identity.
    pub transform: [f32; 16],
    /// How it is drawn.
    pub material: Material,
}

/// `rst_mesh_pass.flags`: first sets the viewport to `clear_color`.
pub const PASS_CLEAR_COLOR: u32 = 0x1;
/// First sets the viewport's depth to `1 - clear_nearness`.
pub const PASS_CLEAR_DEPTH: u32 = 0x2;

/// The nearest surface under a pixel.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct MeshHit {
    /// The draw's tag.
    pub tag: u64,
    /// The draw's place in the list, or -1 if nothing is there.
    pub index: i32,
    /// In the world.
    pub position: Vector,
}
