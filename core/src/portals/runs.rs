//! Puts what a path shows into a list, through the apertures that it needs.
//!
//! Most things lie between their path's portals, and need only its pixels. One that reaches past the
//! way in also gets that plane. One that reaches past a way out is drawn in pieces: on that portal's
//! pixels, up to its plane, and on the other pixels whole.

use super::Plan;
use super::outline::{RIM, SEAM, Side};
use super::strips::{self, Strip};
use super::walk::{Path, Walk};
use crate::abi::*;
use crate::mesh::{Assets, PassList, Vec4};
use crate::{Result, limit};
use std::ops::Range;

/// The limits that a draw reaches past.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Cuts {
    /// It is in no group, so not even its path's pixels limit it.
    pub unclipped: bool,
    /// Up to two planes, or zero.
    pub planes: [Vec4; 2],
    /// A bit for each of the path's children. The last stands for all from there on.
    pub exits: u64,
}

/// The bit of a path's nth child.
pub(super) fn exit_bit(child: usize) -> u64 {
    1 << child.min(63)
}

/// Where the vertices of an entry are.
#[derive(Clone, Copy)]
pub(super) enum Corners {
    /// The draw says.
    Mesh,
    /// In the list, as an object has them.
    List,
    /// The one primitive that starts here in the draw's mesh. It is copied to the list, so that
    /// primitives in any order make one batch.
    Copied(u32),
}

/// A draw, or a primitive of one, that a path shows.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// Its place among the frame's objects.
    pub object: u32,
    pub corners: Corners,
    pub cuts: Cuts,
    /// How far its centre is from the eye.
    pub depth: f32,
}

/// Which pixels stand for a path.
#[derive(Clone, Copy)]
enum Fit {
    /// Its own, which no other path at its depth has.
    Exact,
    /// Those within its margins too.
    Loose,
    /// Those on which its parent's solids end at its portal: the loose ones, short of that one's rim.
    Hole,
}

/// Working memory, and the strips that a frame's list has so far.
#[derive(Default)]
pub(super) struct Runs {
    /// By path, and then by fit.
    strips: Vec<[Option<Strip>; 3]>,
    /// For the path in hand: sets of exits, each with its place in `gaps`.
    gaps_of: Vec<(u64, Range<usize>)>,
    gaps: Vec<Strip>,
    holes: Vec<Strip>,
    row: Vec<Span>,
    /// The strips of the run in hand, each with the plane of its exit or zero.
    pieces: Vec<(Strip, Vec4)>,
}

/// The path whose entries are being added.
#[derive(Clone, Copy)]
pub(super) struct Shown<'a> {
    pub plan: &'a Plan,
    pub walk: &'a Walk,
    pub assets: &'a Assets,
    pub objects: &'a [super::objects::Object],
    pub path: usize,
    /// Solids are drawn loosely. What blends must be drawn on each pixel just once.
    pub solid: bool,
}

impl Runs {
    pub fn restart(&mut self, paths: usize) {
        self.strips.clear();
        self.strips.resize(paths, [None; 3]);
    }

    /// Adds one path's entries, in order.
    pub fn add(&mut self, shown: Shown<'_>, entries: &[Entry], list: &mut PassList) -> Result<()> {
        self.gaps_of.clear();
        self.gaps.clear();
        for run in entries.chunk_by(|a, b| a.cuts == b.cuts) {
            let (cuts, first) = (run[0].cuts, list.draws.len());
            run.iter().for_each(|entry| add_draw(shown, entry, list));
            let draws = first..list.draws.len();
            self.find_pieces(shown, cuts, &mut list.spans);
            for (number, &(strip, exit)) in self.pieces.iter().enumerate() {
                let planes = [cuts.planes[0], cuts.planes[1], exit]
                    .map(|plane| bytemuck::cast(plane.to_array()));
                let aperture = Aperture {
                    top: strip.top,
                    first_span: strip.first,
                    span_count: strip.count,
                    planes,
                };
                if number > 0 {
                    limit!("the number of draws", list.draws.len() + draws.len(), MAX_COUNT);
                    list.draws.extend_from_within(draws.clone());
                }
                if aperture != Aperture::default() {
                    list.apertures.push(aperture);
                    let (start, number) =
                        (list.draws.len() - draws.len(), list.apertures.len() as u32);
                    list.draws[start..].iter_mut().for_each(|draw| draw.aperture = number);
                }
            }
            let longest = list
                .spans
                .len()
                .max(list.draws.len())
                .max(list.vertices.len())
                .max(list.indices.len());
            limit!("the length of one of the list's arrays", longest, MAX_COUNT);
        }
        Ok(())
    }

    fn find_pieces(&mut self, shown: Shown<'_>, cuts: Cuts, spans: &mut Vec<Span>) {
        let Shown { plan, walk, path, solid, .. } = shown;
        self.pieces.clear();
        if cuts.unclipped || (path == 0 && cuts.exits == 0) {
            return self.pieces.push((Strip::default(), Vec4::ZERO));
        }
        let [fit, hole_fit] = if solid { [Fit::Loose, Fit::Hole] } else { [Fit::Exact; 2] };
        let whole = self.strip(walk, path, fit, spans);
        if cuts.exits == 0 {
            return self.pieces.push((whole, Vec4::ZERO));
        }
        self.holes.clear();
        for (number, child) in walk.paths[path].children.clone().enumerate() {
            if let Some(entry) =
                walk.paths[child].entry.filter(|_| cuts.exits & exit_bit(number) != 0)
            {
                let hole = self.strip(walk, child, hole_fit, spans);
                self.holes.push(hole);
                self.pieces.push((hole, plan.up_to(entry.facet).as_vec4()));
            }
        }
        let known =
            self.gaps_of.iter().find(|known| known.0 == cuts.exits).map(|known| known.1.clone());
        let gaps = known.unwrap_or_else(|| {
            let first = self.gaps.len();
            strips::add_gaps(whole, &self.holes, spans, &mut self.row, &mut self.gaps);
            self.gaps_of.push((cuts.exits, first..self.gaps.len()));
            first..self.gaps.len()
        });
        self.pieces.extend(self.gaps[gaps].iter().map(|&gap| (gap, Vec4::ZERO)));
    }

    fn strip(&mut self, walk: &Walk, path: usize, fit: Fit, spans: &mut Vec<Span>) -> Strip {
        *self.strips[path][fit as usize].get_or_insert_with(|| {
            let Path { outline, depth, .. } = &walk.paths[path];
            let margin = |side: &Side| match fit {
                Fit::Exact => 0.0,
                Fit::Hole if side.depth == *depth && side.margin == RIM => -SEAM,
                _ => side.margin,
            };
            strips::add(outline, walk.outlines.corners(outline), margin, spans)
        })
    }
}

fn add_draw(shown: Shown<'_>, entry: &Entry, list: &mut PassList) {
    let (draw, first) = (&shown.objects[entry.object as usize].draw, list.indices.len() as u32);
    match entry.corners {
        Corners::Mesh => return list.draws.push(*draw),
        Corners::List if draw.count < 4 => list.indices.extend(draw.first..draw.first + draw.count),
        Corners::List => {
            for quad in (draw.first..draw.first + draw.count).step_by(4) {
                list.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| quad + corner));
            }
        }
        Corners::Copied(start) => {
            let mesh = shown.assets.meshes.get(draw.mesh.id, "mesh").expect("it was checked");
            let known = list.vertices.len() as u32;
            list.vertices.extend(mesh.corners(start..start + draw.corners_each()));
            list.indices.extend(known..list.vertices.len() as u32);
        }
    }
    list.draws.push(MeshDraw {
        mesh: Mesh::default(),
        first,
        count: list.indices.len() as u32 - first,
        ..*draw
    });
}
