//! The finished form of passes: checked, in target pixels, and all that a backend sees.

use super::{Assets, Lamp, Mat4, Vec4};
use crate::abi::*;
use crate::area::Area;
use std::ops::Range;

/// Clears and draws for one RGBA target, in drawing order.
#[derive(Default)]
pub struct MeshBatch {
    /// In drawing order.
    pub commands: Vec<MeshCommand>,
    /// For the draws with no mesh.
    pub vertices: Vec<Vertex>,
    /// Into `vertices`.
    pub indices: Vec<u32>,
    /// Named by [`Draw::lamps`].
    pub lamps: Vec<Lamp>,
    /// Named by [`Draw::spans`].
    pub spans: Vec<Span>,
    /// Around every command's bounds.
    pub area: Area,
}

/// One step of a batch.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "nearly all are draws")]
pub enum MeshCommand {
    /// Sets pixels, depths or both.
    Clear(Clear),
    /// Draws triangles or lines.
    Draw(Draw),
}

/// Sets pixels, depths or both.
#[derive(Clone, Copy, Debug)]
pub struct Clear {
    /// Not empty, and inside the target.
    pub bounds: Area,
    /// Premultiplied.
    pub color: Option<u32>,
    /// From 0 to 1.
    pub depth: Option<f32>,
}

/// Triangles or lines of one material.
#[derive(Clone, Debug)]
pub struct Draw {
    /// Not empty, and inside the target. Nothing is drawn outside.
    pub bounds: Area,
    /// The mesh's slot, or none for the batch's own vertices and indices.
    pub mesh: Option<u32>,
    /// Whole primitives, and at least one: of the indices if `indexed`, and else of the vertices.
    pub range: Range<u32>,
    /// See `range`.
    pub indexed: bool,
    /// From the mesh to (x, y, depth, 1) times w, in target pixels. Depths outside 0 to 1 are cut.
    pub to_pixels: Mat4,
    /// From the mesh to where the lamps are.
    pub to_world: Mat4,
    /// In the mesh's space. What is behind one is cut. Those in use come first; the rest are zero.
    pub planes: [Vec4; 3],
    /// Where the span of the top row of `bounds` is. Each later row has the next.
    pub spans: Option<u32>,
    /// At most `MAX_DRAW_LIGHTS`.
    pub lamps: Range<u32>,
    /// What its material comes to.
    pub style: Style,
}

/// A material with its defaults spelled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// The texture's slot.
    pub texture: Option<u32>,
    /// Its alpha is zero.
    pub darkness: Color,
    /// White if there is none.
    pub tint: Color,
    /// For `FACTOR_CONSTANT`.
    pub constant: Color,
    /// Whether the source's colour is multiplied by its alpha before it is blended.
    pub premultiplied: bool,
    /// What a GPU builds into a pipeline.
    pub state: State,
}

/// The fixed-function part of a style.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// Whether the primitives are lines, and not triangles.
    pub lines: bool,
    /// Triangles that wind this way on the screen are not drawn.
    pub culled: Option<Winding>,
    /// Never the default. Bit 0 passes the nearer, bit 1 the equal and bit 2 the further.
    pub depth_test: DepthTest,
    /// Whether the pixels that are drawn leave their depth.
    pub writes_depth: bool,
    /// The factors of the source's colour and the target's; alpha is then source-over. Without
    /// them the source takes the target's place, with alpha 255.
    pub factors: Option<[Factor; 2]>,
    /// Bits 0 to 3: whether red, green, blue and alpha are written.
    pub channels: u8,
}

/// The way round that a triangle's corners go on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "as their names say")]
pub enum Winding {
    Clockwise,
    Anticlockwise,
}

impl MeshBatch {
    /// The vertices and the indices that a draw takes its range from.
    #[inline]
    pub fn geometry<'a>(&'a self, assets: &'a Assets, draw: &Draw) -> (&'a [Vertex], &'a [u32]) {
        match draw.mesh {
            Some(slot) => (assets.meshes[slot].vertices(), assets.meshes[slot].indices()),
            None => (&self.vertices, &self.indices),
        }
    }

    /// The size of its own vertices and indices.
    pub fn geometry_bytes(&self) -> usize {
        size_of_val(&self.vertices[..]) + size_of_val(&self.indices[..])
    }

    /// The draws, without the clears.
    pub fn draws(&self) -> impl Iterator<Item = &Draw> {
        self.commands.iter().filter_map(|command| match command {
            MeshCommand::Draw(draw) => Some(draw),
            MeshCommand::Clear(_) => None,
        })
    }

    pub(crate) fn clear(&mut self) {
        self.commands.clear();
        self.vertices.clear();
        self.indices.clear();
        self.lamps.clear();
        self.spans.clear();
        self.area = Area::default();
    }

    /// Whether it should be drawn before more is added, to keep its memory bounded.
    pub(crate) fn is_full(&self) -> bool {
        let elements =
            self.vertices.len() + self.indices.len() + self.lamps.len() + self.spans.len();
        self.commands.len() >= 1 << 12 || elements >= 1 << 18
    }
}
