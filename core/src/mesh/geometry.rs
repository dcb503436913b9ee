//! A mesh's vertices and indices.

use super::{Mat4, Vec3A, Vec4};
use crate::abi::*;
use crate::area::Area;
use crate::images::{Bitmap, Storage};
use crate::{Budget, Result, fail, limit, require};
use std::ops::Range;
use std::sync::atomic::AtomicU64;

const VERTEX_WORDS: usize = size_of::<Vertex>() / 4;

/// The host's copy of a mesh.
pub struct Geometry {
    /// One row of words: the vertices, then the indices. A GPU keeps it as it keeps an image.
    pub row: Bitmap,
    /// No vertex has a lower alpha.
    pub least_alpha: u8,
    vertex_count: usize,
    index_count: usize,
    /// Counts the changes to positions.
    pub(crate) shape: u64,
    /// The least and the greatest corner of a box around every vertex.
    corners: [Vec3A; 2],
    /// The serial of the last batch that reads it.
    pub(crate) read_by_batch: AtomicU64,
}

impl Geometry {
    pub(crate) fn new(budget: &Budget, vertices: &[Vertex], indices: &[u32]) -> Result<Self> {
        check_geometry(vertices, indices)?;
        let words = vertices.len() * VERTEX_WORDS;
        let mut row = Bitmap::new(budget, (words + indices.len()).max(1) as i32, 1, Storage::Rgba)?;
        row.words[..words].copy_from_slice(bytemuck::cast_slice(vertices));
        row.words[words..][..indices.len()].copy_from_slice(indices);
        Ok(Self {
            row,
            least_alpha: least_alpha(vertices),
            vertex_count: vertices.len(),
            index_count: indices.len(),
            shape: 1,
            corners: corners_around(vertices.iter()),
            read_by_batch: AtomicU64::new(0),
        })
    }

    /// They start the row.
    #[inline]
    pub fn vertices(&self) -> &[Vertex] {
        bytemuck::cast_slice(&self.row.words[..self.vertex_count * VERTEX_WORDS])
    }

    /// They follow the vertices, and each names one.
    #[inline]
    pub fn indices(&self) -> &[u32] {
        &self.row.words[self.vertex_count * VERTEX_WORDS..][..self.index_count]
    }

    /// Refuses an update that does not fit.
    pub(crate) fn check_update(&self, first: u32, vertices: &[Vertex]) -> Result<()> {
        let (count, held) = (vertices.len(), self.vertex_count);
        require!(
            (first as usize).saturating_add(count) <= held,
            "{count} vertices from {first} on run past the mesh's {held}"
        );
        check_vertices(vertices, "vertices")
    }

    /// Makes a checked update, and returns the part of the row that has changed.
    pub(crate) fn update(&mut self, first: u32, vertices: &[Vertex]) -> Area {
        let (start, words) = (first as usize * VERTEX_WORDS, bytemuck::cast_slice(vertices));
        let held = &self.vertices()[first as usize..];
        let moved = held.iter().zip(vertices).any(|(old, new)| old.position != new.position);
        self.row.words[start..][..words.len()].copy_from_slice(words);
        self.least_alpha = self.least_alpha.min(least_alpha(vertices));
        if moved {
            self.shape += 1;
            self.corners = corners_around(self.vertices().iter());
        }
        Area::new(start as i32, 0, words.len() as i32, 1)
    }

    /// The checked range of a draw of this mesh.
    pub(crate) fn range(&self, draw: &MeshDraw) -> Result<Range<u32>> {
        drawn_range(draw, self.vertex_count, self.index_count)
    }

    /// The vertices of a checked range, in order.
    pub(crate) fn corners(&self, range: Range<u32>) -> impl Iterator<Item = &Vertex> + Clone {
        corners_of(self.vertices(), self.indices(), range)
    }

    /// The least and the greatest corner of a box around a checked range.
    pub(crate) fn extent(&self, range: Range<u32>) -> [Vec3A; 2] {
        let all = if self.index_count == 0 { self.vertex_count } else { self.index_count };
        if range.len() == all { self.corners } else { corners_around(self.corners(range)) }
    }
}

/// The vertices that a range of indices names; or with no indices, that range of the vertices.
pub(crate) fn corners_of<'a>(
    vertices: &'a [Vertex],
    indices: &'a [u32],
    range: Range<u32>,
) -> impl Iterator<Item = &'a Vertex> + Clone {
    range.map(|place| &vertices[indices.get(place as usize).map_or(place, |&index| index) as usize])
}

fn least_alpha(vertices: &[Vertex]) -> u8 {
    vertices.iter().fold(u8::MAX, |least, vertex| least.min(vertex.color.a))
}

fn corners_around<'a>(vertices: impl Iterator<Item = &'a Vertex>) -> [Vec3A; 2] {
    let mut positions = vertices.map(|vertex| Vec3A::from(vertex.position));
    let first = positions.next().unwrap_or_default();
    positions.fold([first; 2], |[least, most], next| [least.min(next), most.max(next)])
}

/// Refuses numbers that are not finite, or are past `MAX_COORDINATE`.
#[inline]
pub(crate) fn check_numbers(name: &str, numbers: &[f32]) -> Result<()> {
    match numbers.iter().find(|number| !is_within_limit(**number)) {
        None => Ok(()),
        Some(&number) if number.is_finite() => {
            fail!(Limit, "{name} holds {number}, past RST_MAX_COORDINATE ({MAX_COORDINATE})")
        }
        Some(&number) => fail!(InvalidArgument, "{name} holds {number}, must be a finite number"),
    }
}

#[inline]
fn is_within_limit(number: f32) -> bool {
    number.abs() <= MAX_COORDINATE as f32
}

/// The checked numbers of a vector.
#[inline]
pub(crate) fn checked_vector(name: &str, vector: Vector) -> Result<Vec3A> {
    check_numbers(name, &[vector.x, vector.y, vector.z]).map(|()| vector.into())
}

pub(crate) fn check_vertices(vertices: &[Vertex], name: &str) -> Result<()> {
    let numbers = |&Vertex { position: Vector { x, y, z }, u, v, .. }: &Vertex| [x, y, z, u, v];
    let is_sound = |vertex| numbers(vertex).iter().fold(true, |all, &n| all & is_within_limit(n));
    match vertices.iter().position(|vertex| !is_sound(vertex)) {
        Some(index) => check_numbers(&format!("{name}[{index}]"), &numbers(&vertices[index])),
        None => Ok(()),
    }
}

pub(crate) fn check_geometry(vertices: &[Vertex], indices: &[u32]) -> Result<()> {
    limit!("the number of vertices", vertices.len(), MAX_COUNT);
    limit!("the number of indices", indices.len(), MAX_COUNT);
    let count = vertices.len() as u32;
    if indices.iter().copied().max().is_some_and(|most| most >= count) {
        let place = indices.iter().position(|&index| index >= count).unwrap_or_default();
        fail!(
            InvalidArgument,
            "indices[{place}] is {}, and there are {count} vertices",
            indices[place]
        );
    }
    check_vertices(vertices, "vertices")
}

/// The places that a draw takes, among so many vertices and indices.
pub(crate) fn drawn_range(draw: &MeshDraw, vertices: usize, indices: usize) -> Result<Range<u32>> {
    let MeshDraw { first, count, primitive, .. } = *draw;
    let (held, what) = if indices == 0 { (vertices, "vertices") } else { (indices, "indices") };
    let count = if count == 0 { (held as u32).saturating_sub(first) } else { count };
    let range = part_of(held, first, count, what)?;
    require!(
        primitive <= PRIMITIVE_LINES,
        "primitive is {primitive}, not an RST_PRIMITIVE_* value"
    );
    let corners = draw.corners_each();
    require!(count % corners == 0, "it draws {count} {what}, not a multiple of {corners}");
    Ok(range.start as u32..range.end as u32)
}

/// `count` of an array's `held` elements, from `first` on.
#[inline]
pub(crate) fn part_of(held: usize, first: u32, count: u32, what: &str) -> Result<Range<usize>> {
    let end = u64::from(first) + u64::from(count);
    require!(
        end <= held as u64,
        "{count} {what} from {first} on run past the {held} that there are"
    );
    Ok(first as usize..end as usize)
}

impl MeshDraw {
    /// Its transform, unless that is all-zero.
    #[inline]
    pub(crate) fn to_world(self) -> Option<Mat4> {
        (self.transform != [0.0; 16]).then(|| Mat4::from_cols_array(&self.transform))
    }

    /// The corners of one primitive.
    pub(crate) fn corners_each(&self) -> u32 {
        if self.primitive == PRIMITIVE_LINES { 2 } else { 3 }
    }
}

/// A draw's transform, unless it is all-zero.
#[inline]
pub(crate) fn checked_transform(draw: &MeshDraw) -> Result<Option<Mat4>> {
    let Some(matrix) = draw.to_world() else { return Ok(None) };
    check_numbers("transform", &draw.transform)?;
    require!(
        matrix.row(3).abs_diff_eq(Vec4::W, 1e-5),
        "transform is not affine: elements 3, 7, 11 and 15 must be 0, 0, 0 and 1"
    );
    Ok(Some(matrix))
}
