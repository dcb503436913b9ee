//! Finds the paths that a camera's rays take through portals.
//!
//! A ray goes through a facet if it is on the inner side of the plane through the eye and each edge.
//! Those planes are lines on the screen, so nothing is projected or clipped to the near plane, and a
//! portal that is closer than that, or reaches behind the eye, still counts.
//!
//! A group that is seen along two paths is visited twice. A ray never goes through one facet twice,
//! so the walk ends even where portals loop.

use super::Plan;
use super::facets::{Facet, distance, edges};
use super::outline::{Outline, Outlines, RIM, SEAM, Side};
use super::sight::Cursor;
use crate::abi::*;
use crate::area::Area;
use crate::mesh::Lens;
use crate::{Result, limit, require};
use glam::{DMat3, DVec3, DVec4, Vec4Swizzles};
use std::ops::Range;

/// The rays that are in one group after the same facets.
#[derive(Clone)]
pub(super) struct Path {
    pub group: u32,
    pub outline: Outline,
    /// None for the camera's own group.
    pub entry: Option<Entry>,
    /// The paths that go on from it, whose outlines are inside its own and do not overlap.
    pub children: Range<usize>,
    sight: Cursor,
    pub depth: u32,
}

/// The way into a path.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// The path that it goes on from, which comes earlier.
    pub parent: usize,
    /// The facet's owner, and its place there.
    pub facet: (u32, usize),
    /// How far the eye is in front of the facet. Positive.
    height: f64,
}

/// Where a perspective camera's rays start, and how they run.
#[derive(Clone, Copy)]
pub(super) struct Rays {
    pub eye: DVec3,
    /// From the normal of a plane through the eye to its line on the screen.
    to_line: DMat3,
    /// What is behind this is past the far plane.
    far: DVec4,
}

impl Rays {
    /// None if the rays do not meet.
    pub fn of(lens: &Lens) -> Option<Self> {
        let matrix = lens.to_pixels;
        let flat = DMat3::from_cols(matrix.x_axis.xyw(), matrix.y_axis.xyw(), matrix.z_axis.xyw());
        let to_direction = (flat.determinant() != 0.0).then(|| flat.inverse())?;
        let eye = -(to_direction * matrix.w_axis.xyw());
        eye.is_finite().then(|| Self {
            eye,
            to_line: to_direction.transpose(),
            far: matrix.row(3) - matrix.row(2),
        })
    }

    /// The rays that meet the first plane before the second. The eye is `height` in front of each.
    fn sooner(&self, first: (DVec4, f64), second: (DVec4, f64)) -> DVec3 {
        self.to_line * (second.0.truncate() * first.1 - first.0.truncate() * second.1)
    }
}

/// A facet that some of a path's rays go through, unless a nearer one takes them first.
struct Exit {
    facet: usize,
    outline: Outline,
    height: f64,
    sight: Cursor,
}

/// One camera's paths, and working memory.
#[derive(Default)]
pub(super) struct Walk {
    /// The camera's own first, and each before its children.
    pub paths: Vec<Path>,
    pub outlines: Outlines,
    exits: Vec<Exit>,
    pieces: [Vec<Outline>; 2],
    sides: Vec<Side>,
}

impl Plan {
    pub(super) fn facet(&self, (group, place): (u32, usize)) -> &Facet {
        &self.rooms[group as usize].facets[place]
    }

    /// Less than this is no distance.
    pub(super) fn hair(&self) -> f64 {
        self.slack / 512.0
    }
}

impl Walk {
    /// Finds every path in a viewport that is not empty. From `NO_GROUP` there is just one.
    pub fn run(
        &mut self,
        plan: &Plan,
        group: u32,
        rays: Option<Rays>,
        viewport: Area,
    ) -> Result<()> {
        let outline = self.outlines.restart(viewport);
        self.paths.clear();
        self.paths.push(Path {
            group,
            outline,
            entry: None,
            children: 0..0,
            sight: Cursor::Roots,
            depth: 0,
        });
        if group == NO_GROUP {
            return Ok(());
        }
        require!(rays.is_some(), "a camera in a group needs a perspective projection");
        let (mut place, mut tried) = (0, 0);
        while let Some((path, rays)) = self.paths.get(place).cloned().zip(rays.as_ref()) {
            self.find_exits(plan, &path, group, rays);
            tried += self.exits.len();
            limit!("the number of portals in view", tried, MAX_VISITS);
            let first = self.paths.len();
            for exit in 0..self.exits.len() {
                self.add_paths(plan, (place, &path), exit, rays)?;
            }
            self.paths[place].children = first..self.paths.len();
            place += 1;
        }
        Ok(())
    }

    fn find_exits(&mut self, plan: &Plan, path: &Path, camera_group: u32, rays: &Rays) {
        let trees = &plan.rooms[camera_group as usize].sight;
        let entry = path.entry.map(|entry| (plan.facet(entry.facet), entry.height));
        self.exits.clear();
        for (place, facet) in plan.rooms[path.group as usize].facets.iter().enumerate() {
            let (mut eye, mut height) = (rays.eye, distance(facet.plane, rays.eye));
            if entry.is_none() && (-plan.overshoot()..plan.hair()).contains(&height) {
                // The game says that the eye has not gone through.
                (eye, height) =
                    (eye + facet.plane.truncate() * (plan.hair() - height), plan.hair());
            }
            if height <= 0.0
                || entry.is_some_and(|(entry, _)| entry.opposes(facet))
                || facet.corners.iter().all(|&corner| distance(rays.far, corner) < 0.0)
            {
                continue;
            }
            let Some(sight) = trees.follow(path.sight, facet.portal) else { continue };
            let margins = facet.seams.iter().map(|&is_seam| if is_seam { SEAM } else { RIM });
            let rim = edges(&facet.corners).map(|(a, b)| rays.to_line * (b - eye).cross(a - eye));
            let beyond_entry = entry.map(|(entry, entered)| {
                (rays.sooner((entry.plane, entered + plan.hair()), (facet.plane, height)), SEAM)
            });
            let sides = rim.zip(margins).chain(beyond_entry);
            let sides = sides.map(|(line, margin)| Side::new(line, margin, path.depth + 1));
            if let Some(outline) = self.outlines.cut(&path.outline, sides) {
                self.exits.push(Exit { facet: place, outline, height, sight });
            }
        }
    }

    /// Adds a path for each piece of an exit that no nearer one hides.
    fn add_paths(
        &mut self,
        plan: &Plan,
        (parent, path): (usize, &Path),
        place: usize,
        rays: &Rays,
    ) -> Result<()> {
        let Self { paths, outlines, exits, pieces: [pieces, rest], sides } = self;
        let (exit, facets) = (&exits[place], &plan.rooms[path.group as usize].facets);
        pieces.clear();
        pieces.push(exit.outline.clone());
        for (other_place, other) in exits.iter().enumerate() {
            if other_place == place || !other.outline.bounds.overlaps(exit.outline.bounds) {
                continue;
            }
            let [own, others] = [exit, other].map(|exit| (facets[exit.facet].plane, exit.height));
            // Of two in one plane, the first takes the rays.
            let coplanar = own.0.truncate().dot(others.0.truncate()) > 1.0 - 1e-12
                && (own.1 - others.1).abs() < plan.hair();
            if coplanar && other_place > place {
                continue;
            }
            sides.clear();
            let depth = path.depth + 1;
            sides.extend(outlines.corners(&other.outline).iter().map(|corner| Side {
                margin: SEAM,
                depth,
                ..corner.side
            }));
            sides.extend((!coplanar).then(|| Side::new(rays.sooner(others, own), SEAM, depth)));
            pieces.drain(..).for_each(|piece| outlines.subtract(&piece, sides, rest));
            std::mem::swap(pieces, rest);
            limit!("the number of visits", paths.len() + pieces.len(), MAX_VISITS);
        }
        for outline in pieces.drain(..) {
            limit!("the number of visits", paths.len() + 1, MAX_VISITS);
            limit!("the number of portals on one ray", path.depth + 1, MAX_PORTAL_DEPTH);
            paths.push(Path {
                group: facets[exit.facet].group,
                outline,
                entry: Some(Entry { parent, facet: (path.group, exit.facet), height: exit.height }),
                children: 0..0,
                sight: exit.sight,
                depth: path.depth + 1,
            });
        }
        Ok(())
    }
}
