//! From a run of a batch's primitives to binned triangles on the screen.

use super::clip::{self, Clipper, Corner};
use super::triangle::{Point, Snapped, Triangle};
use super::{Job, corners};
use rastrum_core::abi::{Color, Vertex};
use rastrum_core::area::Area;
use rastrum_core::bins::{Bins, Grid};
use rastrum_core::mesh::batch::{Draw, MeshCommand};
use rastrum_core::mesh::{Lamp, Mat4, Vec3A, Vec4};
use std::ops::Range;

/// One thread's triangles, in drawing order.
#[derive(Default)]
pub(super) struct Setup {
    pub triangles: Vec<Triangle>,
    pub bins: Bins,
    projected: Vec<Projected>,
    clipper: Clipper,
}

/// A vertex of the draw in hand.
#[derive(Clone, Copy)]
struct Projected {
    /// Meaningless unless it needs no clipping.
    snapped: Snapped,
    /// The `clip::Limits` that it is past.
    outside: u32,
    /// Its place among the mesh's vertices.
    index: u32,
    /// Worked out only for a primitive that can be seen. Negative until then.
    color: Vec4,
}

impl Setup {
    /// Sets up the primitives whose first corners are in this part of all the batch's corners.
    pub fn run(&mut self, job: Job<'_>, share: Range<usize>, grid: Grid, target: Area) {
        self.triangles.clear();
        let mut start = 0;
        for (place, command) in (0..).zip(&job.batch.commands) {
            let own =
                [share.start, share.end].map(|end| end.saturating_sub(start).min(corners(command)));
            start += corners(command);
            match command {
                _ if own[0] == own[1] => {}
                MeshCommand::Clear(clear) => {
                    self.triangles.push(Triangle::standing_for(place, clear.bounds))
                }
                MeshCommand::Draw(draw) => {
                    let each = if draw.style.state.lines { 2 } else { 3 };
                    let [first, end] =
                        own.map(|end| draw.range.start as usize + end.next_multiple_of(each));
                    self.add(job, (place, draw), first..end);
                }
            }
        }
        if self.triangles.is_empty() {
            return;
        }
        self.bins.fill(
            &self.triangles,
            |triangle| (triangle.bounds, false),
            grid,
            target,
            u32::MAX,
        );
    }

    fn add(&mut self, job: Job<'_>, (place, draw): (u32, &Draw), range: Range<usize>) {
        let (vertices, indices) = job.batch.geometry(job.assets, draw);
        let indices = if draw.indexed { &indices[range.clone()] } else { &[] };
        let (least, most) = indices
            .iter()
            .fold((u32::MAX, 0), |(least, most), &next| (least.min(next), most.max(next)));
        // Vertices that lie close together are each projected once.
        let is_dense = !indices.is_empty() && (most - least) as usize <= indices.len();
        let limits = clip::Limits::of(draw);
        let project = |index: u32| {
            let position = Vec3A::from(vertices[index as usize].position).extend(1.0);
            let at = draw.to_pixels * position;
            Projected {
                snapped: Snapped::of(at),
                outside: limits.passed_by(at, position),
                index,
                color: Vec4::NEG_ONE,
            }
        };
        self.projected.clear();
        match indices {
            [] => self.projected.extend((range.start as u32..range.end as u32).map(project)),
            _ if is_dense => self.projected.extend((least..most + 1).map(project)),
            _ => self.projected.extend(indices.iter().copied().map(project)),
        }

        let lamps = &job.batch.lamps[draw.lamps.start as usize..draw.lamps.end as usize];
        let mut assembler = Assembler {
            place,
            draw,
            texture: draw.style.texture.map(|slot| &job.assets.textures[slot]),
            vertices,
            shading: Shading::of(draw, lamps),
            limits,
            setup: self,
        };
        let corner = |at: usize| if is_dense { (indices[at] - least) as usize } else { at };
        if draw.style.state.lines {
            (0..range.len()).step_by(2).for_each(|at| assembler.add_line([at, at + 1].map(corner)));
        } else {
            for at in (0..range.len()).step_by(3) {
                assembler.add_triangle([corner(at), corner(at + 1), corner(at + 2)]);
            }
        }
    }
}

/// What a draw does to its vertices' colours.
struct Shading<'a> {
    lamps: &'a [Lamp],
    to_world: &'a Mat4,
    darkness: Vec4,
    /// From 0 to 1.
    tint: Vec4,
}

#[inline]
fn channels(Color { r, g, b, a }: Color) -> Vec4 {
    Vec4::from_array([r, g, b, a].map(f32::from))
}

impl<'a> Shading<'a> {
    fn of(draw: &'a Draw, lamps: &'a [Lamp]) -> Self {
        let (darkness, tint) = (channels(draw.style.darkness), channels(draw.style.tint) / 255.0);
        Self { lamps, to_world: &draw.to_world, darkness, tint }
    }

    /// From 0 to 255.
    #[inline]
    fn color(&self, vertex: &Vertex) -> Vec4 {
        let mut color = channels(vertex.color);
        if !self.lamps.is_empty() {
            let place = self.to_world.transform_point3a(vertex.position.into());
            let light: Vec3A = self.lamps.iter().map(|lamp| lamp.at(place)).sum();
            color = (color + light.extend(0.0)).min(Vec4::splat(255.0));
        }
        (color - self.darkness).max(Vec4::ZERO) * self.tint
    }
}

/// Joins one draw's projected vertices into triangles.
struct Assembler<'a> {
    place: u32,
    draw: &'a Draw,
    texture: Option<&'a rastrum_core::mesh::Mipmaps>,
    vertices: &'a [Vertex],
    shading: Shading<'a>,
    limits: clip::Limits,
    setup: &'a mut Setup,
}

impl Assembler<'_> {
    #[inline(always)]
    fn add_triangle(&mut self, corners: [usize; 3]) {
        let [a, b, c] = corners.map(|corner| &self.setup.projected[corner]);
        if a.outside & b.outside & c.outside != 0 {
            return;
        }
        let cut_by = (a.outside | b.outside | c.outside) & clip::CUTTING;
        if cut_by != 0 {
            return self.add_cut(&corners, cut_by);
        }
        if let Some(bounds) = Triangle::bounds([a.snapped, b.snapped, c.snapped], self.draw) {
            let points = corners.map(|corner| self.point(corner));
            self.setup.triangles.push(Triangle::new(&points, bounds, self.place, self.texture));
        }
    }

    fn add_line(&mut self, ends: [usize; 2]) {
        let [a, b] = ends.map(|end| self.setup.projected[end].outside);
        if a & b == 0 {
            self.add_cut(&ends, (a | b) & clip::CUTTING);
        }
    }

    #[inline(never)]
    fn add_cut(&mut self, corners: &[usize], cut_by: u32) {
        self.setup.clipper.polygon.clear();
        for &corner in corners {
            let position = self.vertices[self.setup.projected[corner].index as usize].position;
            let (position, Point { color, uv, .. }) =
                (Vec3A::from(position).extend(1.0), self.point(corner));
            let (at, heights) = (self.draw.to_pixels * position, self.limits.heights(position));
            self.setup.clipper.polygon.push(Corner { at, heights, color, uv });
        }
        let Setup { clipper, triangles, .. } = self.setup;
        let mut add = |points: [Point; 3]| {
            let bounds = Triangle::bounds(points.map(|point| point.snapped), self.draw);
            triangles.extend(
                bounds.map(|bounds| Triangle::new(&points, bounds, self.place, self.texture)),
            );
        };
        match clipper.cut(cut_by) {
            [first, second, ..] if corners.len() == 2 => {
                Triangle::widen([*first, *second]).into_iter().for_each(add)
            }
            [first, rest @ ..] => rest.windows(2).for_each(|pair| add([*first, pair[0], pair[1]])),
            [] => {}
        }
    }

    #[inline(always)]
    fn point(&mut self, corner: usize) -> Point {
        let Projected { snapped, index, color, .. } = &mut self.setup.projected[corner];
        let vertex = &self.vertices[*index as usize];
        if color.x < 0.0 {
            *color = self.shading.color(vertex);
        }
        Point { snapped: *snapped, color: *color, uv: [vertex.u, vertex.v] }
    }
}
