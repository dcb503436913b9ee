//! The mesh layer: what it keeps, how a pass is checked, and the batch that backends replay.

pub mod batch;
mod camera;
mod encode;
mod geometry;
mod lamp;
mod mips;
mod pick;
mod style;
mod texture;

pub use geometry::Geometry;
pub use glam::{Mat4, Vec3, Vec3A, Vec4, Vec4Swizzles};
pub use lamp::Lamp;
pub use texture::{Level, Mipmaps};
pub(crate) use {camera::*, encode::*, geometry::*, pick::pick, style::*};

use crate::Pool;
use crate::abi::*;
use crate::budget::capacity_bytes;

/// The host's copy of every mesh and texture. Draws and backends name them by slot.
#[allow(missing_docs, reason = "as their names say")]
pub struct Assets {
    pub meshes: Pool<Geometry>,
    pub textures: Pool<Mipmaps>,
}

/// An `rst_mesh_pass`.
#[derive(Clone, Copy, Default)]
#[allow(missing_docs, reason = "the header's fields")]
pub struct Pass<'a> {
    pub flags: u32,
    pub clear_color: Color,
    pub clear_nearness: f32,
    pub draws: &'a [MeshDraw],
    pub vertices: &'a [Vertex],
    pub indices: &'a [u32],
    pub lights: &'a [Light],
    pub apertures: &'a [Aperture],
    pub spans: &'a [Span],
    pub camera: Camera,
}

impl Pass<'_> {
    /// The size of its arrays.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.draws)
            + size_of_val(self.vertices)
            + size_of_val(self.indices)
            + size_of_val(self.lights)
            + size_of_val(self.apertures)
            + size_of_val(self.spans)
    }
}

/// A pass that owns its arrays.
#[derive(Default)]
pub struct PassList {
    pub(crate) flags: u32,
    pub(crate) clear_color: Color,
    pub(crate) draws: Vec<MeshDraw>,
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) indices: Vec<u32>,
    pub(crate) lights: Vec<Light>,
    pub(crate) apertures: Vec<Aperture>,
    pub(crate) spans: Vec<Span>,
    pub(crate) camera: Camera,
}

impl PassList {
    pub(crate) fn clear(&mut self) {
        self.draws.clear();
        self.vertices.clear();
        self.indices.clear();
        self.lights.clear();
        self.apertures.clear();
        self.spans.clear();
    }

    /// The memory that it has.
    pub(crate) fn bytes(&self) -> usize {
        capacity_bytes(&self.draws)
            + capacity_bytes(&self.vertices)
            + capacity_bytes(&self.indices)
            + capacity_bytes(&self.lights)
            + capacity_bytes(&self.apertures)
            + capacity_bytes(&self.spans)
    }

    pub(crate) fn pass(&self) -> Pass<'_> {
        let Self { flags, clear_color, draws, vertices, indices, lights, apertures, spans, camera } =
            self;
        let (flags, clear_color, clear_nearness, camera) = (*flags, *clear_color, 0.0, *camera);
        Pass {
            flags,
            clear_color,
            clear_nearness,
            draws,
            vertices,
            indices,
            lights,
            apertures,
            spans,
            camera,
        }
    }
}

impl From<Vector> for Vec3A {
    #[inline]
    fn from(Vector { x, y, z }: Vector) -> Self {
        Self::new(x, y, z)
    }
}

impl From<Vec3A> for Vector {
    #[inline]
    fn from(vector: Vec3A) -> Self {
        bytemuck::cast(vector.to_array())
    }
}

impl From<Vector> for glam::DVec3 {
    #[inline]
    fn from(vector: Vector) -> Self {
        Vec3A::from(vector).as_dvec3()
    }
}

impl From<Plane> for Vec4 {
    #[inline]
    fn from(plane: Plane) -> Self {
        Self::from_array(bytemuck::cast(plane))
    }
}
