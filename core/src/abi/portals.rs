//! Portal worlds: groups of meshes, joined by portals, that may fill the same space.

use super::{Camera, Color, Material, MeshDraw, Plane, Rect, Vector, Vertex};
use bytemuck::{Pod, Zeroable};

/// A world of groups and portals. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Portals {
    /// Opaque.
    pub id: u64,
}

/// In place of a group's number. Such a camera is outside the level and sees every group, unclipped;
/// such an object is clipped only to the viewport.
pub const NO_GROUP: u32 = 0xffffffff;

/// A new world, with every group empty.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct PortalsDesc {
    /// `sizeof(rst_portals_desc)`.
    pub struct_size: u32,
    /// Groups are numbered from 0.
    pub group_count: u32,
    /// How far past a portal a surface still counts, so that windows in its plane are drawn. Zero is
    /// 0.5, which suits corridors 256 wide: scale it with the world's units.
    pub slack: f32,
    /// Zero.
    pub reserved: u32,
}

/// A one-way opening, of any shape: the union of its triangles.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Portal {
    /// The group behind it.
    pub group: u32,
    /// Where its corners start in its owner's array of them.
    pub first_corner: u32,
    /// Three for each triangle, whose front faces into the owner.
    pub corner_count: u32,
}

/// A node of a group's BSP tree, whose root is the first. A child comes later than its parent.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct BspNode {
    /// With a normal of length 1. A point within a sixteenth of the slack is on both sides.
    pub plane: Plane,
    /// The child in front. Zero is inside the group.
    pub front: u32,
    /// The child behind. Zero is outside the group.
    pub back: u32,
}

/// `rst_sight_node.child_count`: nothing is known from here on, so every portal is tried.
pub const SIGHT_UNKNOWN: u32 = 0xffffffff;

/// A portal that can be seen through those before it in a chain. A tree is its root, and then the
/// trees of the root's children.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct SightNode {
    /// Its place among the portals of the group behind the parent; for a root, of the tree's group.
    pub portal: u32,
    /// How many portals of the group behind it can be seen.
    pub child_count: u32,
}

/// `rst_model.flags`: the light at the model's centre is taken from its material's `darkness`, and
/// its vertices are not lit one by one.
pub const MODEL_LIT_AT_CENTER: u32 = 0x1;

/// A mesh that moves, for one frame. One of several materials is several of these.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Model {
    /// The group that holds its centre. It is also drawn behind the portals that its bounds touch.
    pub group: u32,
    /// `RST_MODEL_*` bits.
    pub flags: u32,
    /// With a mesh, and with no aperture or lights: the world sets those.
    pub draw: MeshDraw,
}

/// A line, a triangle or a quad with free corners, for one frame. It takes no light.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Polygon {
    /// The game's own; picking reports it.
    pub tag: u64,
    /// As for a model.
    pub group: u32,
    /// From 2 to 4. Zero is 4.
    pub corner_count: u32,
    /// In the world, in order round its edge.
    pub corners: [Vertex; 4],
    /// How it is drawn.
    pub material: Material,
}

/// A rectangle of an atlas, and its place in a frame of a particle.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Piece {
    /// In texels. All-zero is the whole texture.
    pub source: Rect,
    /// From the particle's position to the source's top-left corner, in pixels to the right.
    pub x: f32,
    /// The same, in pixels downward.
    pub y: f32,
    /// In pixels. A negative one extends to the left. With `height` also zero, the source's own.
    pub width: f32,
    /// In pixels. A negative one extends upward.
    pub height: f32,
}

/// Quads that face the camera, for one frame. They take no light.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Particle {
    /// The game's own; picking reports it.
    pub tag: u64,
    /// As for a model.
    pub group: u32,
    /// In the world.
    pub position: Vector,
    /// World units to a pixel. With `scale_y` also zero, 1.
    pub scale_x: f32,
    /// See `scale_x`.
    pub scale_y: f32,
    /// Clockwise on the screen, in degrees.
    pub roll: f32,
    /// How far it is moved toward the eye, so that it does not cut into walls; at most half way.
    pub pull: f32,
    /// Where its frame's pieces start in the cast's array of them.
    pub first_piece: u32,
    /// How many its frame has. Zero is the whole texture, centred.
    pub piece_count: u32,
    /// If not all-zero, it is turned as for a camera with this `forward` and this `up`.
    pub forward: Vector,
    /// See `forward`.
    pub up: Vector,
    /// How it is drawn. Its colour is the tint.
    pub material: Material,
}

/// `rst_portals_frame.flags`: does not clear the viewport's colour first.
pub const FRAME_KEEP_COLOR: u32 = 0x80;
/// Does not clear its depth first.
pub const FRAME_KEEP_DEPTH: u32 = 0x100;

/// One camera's look at a portal world.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct PortalsFrame {
    /// `sizeof(rst_portals_frame)`.
    pub struct_size: u32,
    /// `RST_FRAME_KEEP_COLOR` and `RST_FRAME_KEEP_DEPTH`.
    pub flags: u32,
    /// The group that the eye is in, or `RST_NO_GROUP`. The game keeps it: see `rst_portals_move`.
    pub group: u32,
    /// What shows where nothing is drawn. It is opaque whatever its alpha.
    pub background: Color,
    /// In a group, it must be a perspective.
    pub camera: Camera,
}

/// A group, as it is seen along one path of portals.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Visit {
    /// A group may be visited several times.
    pub group: u32,
    /// The place of the visit that it is seen from, which comes earlier; or -1.
    pub parent: i32,
    /// Which of the portals of the parent's group it is seen through; or -1.
    pub portal: i32,
    /// Around the pixels that look into it.
    pub bounds: Rect,
}
