//! A portal's triangles, joined into flat convex polygons.

use super::zone::Zone;
use crate::mesh::Vec4;
use glam::{DVec3, DVec4};
use rustc_hash::{FxHashMap, FxHashSet};

/// A flat, convex part of a portal. Most portals are one.
#[derive(PartialEq)]
pub(super) struct Facet {
    /// Its place among its owner's portals.
    pub portal: u32,
    /// The group behind it.
    pub group: u32,
    /// Its front is inside the owner, and its normal has length 1.
    pub plane: DVec4,
    /// Wound like its triangles.
    pub corners: Vec<DVec3>,
    /// By edge: whether another facet of the portal has it too.
    pub seams: Vec<bool>,
    /// Through each edge, square to the facet and facing inward.
    rims: Vec<Vec4>,
    /// Around its corners.
    pub zone: Zone,
}

/// The signed distance of a point from a plane.
#[inline]
pub(super) fn distance(plane: DVec4, point: DVec3) -> f64 {
    plane.truncate().dot(point) + plane.w
}

/// The plane with this normal through a point.
#[inline]
pub(super) fn plane_through(normal: DVec3, point: DVec3) -> DVec4 {
    normal.extend(-normal.dot(point))
}

/// Each element of a closed ring, with the next.
pub(super) fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> + Clone {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

impl Facet {
    /// Whether the two face opposite ways, so that no ray goes through both.
    #[inline]
    pub fn opposes(&self, other: &Self) -> bool {
        self.plane.truncate().dot(other.plane.truncate()) < 1e-7 - 1.0
    }

    /// How much of a step is done when it goes through from the front, if it does. It may start up
    /// to `overshoot` behind.
    pub fn crossing(&self, start: DVec3, end: DVec3, overshoot: f64) -> Option<f64> {
        let (before, after) = (distance(self.plane, start), distance(self.plane, end));
        let share = before / (before - after);
        let point = start.lerp(end, share.max(0.0));
        let is_inside = |rim: &Vec4| distance(rim.as_dvec4(), point) >= -overshoot / 8.0;
        (before >= -overshoot && after < before.min(0.0) && self.rims.iter().all(is_inside))
            .then_some(share)
    }

    /// False only if a zone is further than `slack` from it.
    #[inline]
    pub fn touches(&self, zone: &Zone, slack: f32) -> bool {
        let [least, most] = zone.extent(self.plane.as_vec4());
        least <= slack
            && most >= -slack
            && zone.is_near(&self.zone, slack)
            && self.rims.iter().all(|&rim| zone.extent(rim)[1] >= -slack)
    }
}

/// A polygon that is being grown, by the numbers of its points.
struct Ring {
    plane: DVec4,
    corners: Vec<usize>,
}

/// The facets of triangles, given by their corners. A triangle with no area is left out.
pub(super) fn of_portal(corners: &[DVec3], portal: u32, group: u32, slack: f64) -> Vec<Facet> {
    // Files give the corners that triangles share a little apart.
    let (mut points, tolerance) = (Vec::<DVec3>::new(), slack / 32.0);
    let mut weld = |corner: DVec3| {
        let known = points.iter().position(|point| point.abs_diff_eq(corner, tolerance));
        known.unwrap_or_else(|| {
            points.push(corner);
            points.len() - 1
        })
    };
    let triangles: Vec<[usize; 3]> =
        corners.as_chunks().0.iter().map(|three| three.map(&mut weld)).collect();

    let rings = match whole_ring(&triangles, &points, tolerance) {
        Some(ring) => vec![ring],
        None => grown_rings(&triangles, &points, tolerance),
    };

    let all_edges: FxHashSet<_> = rings.iter().flat_map(|ring| edges(&ring.corners)).collect();
    let facet = |Ring { plane, corners }: Ring| {
        let mut seams: Vec<_> =
            edges(&corners).map(|(from, to)| all_edges.contains(&(to, from))).collect();
        let mut corners: Vec<_> = corners.into_iter().map(|corner| points[corner]).collect();
        // On a whole ring, a corner that does not turn only costs time, and one that turns back cuts it.
        while corners.len() > 3
            && let Some(flat) = (0..corners.len()).find(|&at| bulge(&corners, at, plane) <= 0.0)
        {
            corners.remove(flat);
            seams.remove(flat);
        }
        let rim = |(a, b): (DVec3, DVec3)| {
            plane_through(plane.truncate().cross(b - a).normalize_or_zero(), a)
        };
        let rims = edges(&corners).map(|edge| rim(edge).as_vec4()).collect();
        let zone = Zone::around(corners.iter().map(|corner| corner.as_vec3a()));
        Facet { portal, group, plane, corners, seams, rims, zone }
    };
    rings.into_iter().map(facet).collect()
}

/// How far a corner stands out from the line between its neighbours.
fn bulge(corners: &[DVec3], at: usize, plane: DVec4) -> f64 {
    let [before, corner, after] =
        [corners.len() - 1, 0, 1].map(|step| corners[(at + step) % corners.len()]);
    (corner - before).cross(after - corner).dot(plane.truncate()) / before.distance(after)
}

impl Ring {
    /// The ring of these points, if it is flat and every corner bulges by more than `least_bulge`.
    fn convex(
        corners: Vec<usize>,
        points: &[DVec3],
        tolerance: f64,
        least_bulge: f64,
    ) -> Option<Self> {
        let places: Vec<_> = corners.iter().map(|&corner| points[corner]).collect();
        let normal: DVec3 = edges(&places).map(|(a, b)| (a - places[0]).cross(b - places[0])).sum();
        let middle = places.iter().sum::<DVec3>() / places.len() as f64;
        let plane = plane_through(normal.try_normalize()?, middle);
        let is_sound = |at: usize| {
            distance(plane, places[at]).abs() <= tolerance * 2.0
                && bulge(&places, at, plane) > least_bulge
        };
        (0..places.len()).all(is_sound).then_some(Self { plane, corners })
    }
}

/// The rim of triangles that make one flat, convex polygon.
fn whole_ring(triangles: &[[usize; 3]], points: &[DVec3], tolerance: f64) -> Option<Ring> {
    let all: FxHashSet<_> = triangles.iter().flat_map(|triangle| edges(triangle)).collect();
    let rim = || all.iter().copied().filter(|&(from, to)| !all.contains(&(to, from)));
    let mut next: FxHashMap<_, _> = rim().collect();
    let mut corners: Vec<_> =
        std::iter::successors(next.keys().min().copied(), |corner| next.remove(corner)).collect();
    let is_one_loop = corners.pop()? == *corners.first()? && corners.len() == rim().count();
    let ring = Ring::convex(corners, points, tolerance, -tolerance).filter(|_| is_one_loop)?;
    points.iter().all(|&point| distance(ring.plane, point).abs() <= tolerance * 2.0).then_some(ring)
}

/// Triangles, each joined to its neighbours for as long as the result is flat and clearly convex:
/// a corner that looked concave from some side would open a crack along a seam.
fn grown_rings(triangles: &[[usize; 3]], points: &[DVec3], tolerance: f64) -> Vec<Ring> {
    let mut rings = Vec::<Option<Ring>>::new();
    let mut owners = FxHashMap::<(usize, usize), usize>::default();
    for &triangle in triangles {
        let Some(mut ring) = Ring::convex(triangle.into(), points, tolerance, 0.0) else {
            continue;
        };
        loop {
            let grown = edges(&ring.corners).find_map(|(from, to)| {
                let place = *owners.get(&(to, from))?;
                let other = rings[place]
                    .as_ref()
                    .filter(|other| other.plane.truncate().dot(ring.plane.truncate()) > 0.0)?;
                let corners = [opened(&ring, to), opened(other, from)].concat();
                Some((place, Ring::convex(corners, points, tolerance, tolerance * 4.0)?))
            });
            let Some((place, grown)) = grown else { break };
            (rings[place], ring) = (None, grown);
        }
        owners.extend(edges(&ring.corners).map(|edge| (edge, rings.len())));
        rings.push(Some(ring));
    }
    rings.into_iter().flatten().collect()
}

/// A ring's corners from one on, without the last.
fn opened(ring: &Ring, start: usize) -> Vec<usize> {
    let around = ring.corners.iter().copied().cycle().skip_while(|&corner| corner != start);
    around.take(ring.corners.len() - 1).collect()
}
