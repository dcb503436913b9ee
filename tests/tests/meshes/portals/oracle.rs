//! What a ray meets: it leaves a group at the nearest portal that faces it, and a group's surfaces
//! count only between where it came in and where it leaves.

use super::level::*;
use crate::reference::{meet, ray};
use glam::{DVec2, DVec3};
use rastrum_core::abi::*;
use rastrum_core::portals::Cast;
use rastrum_tests::{Bitmap, points};

const SLACK: f64 = 0.5;
/// A pixel may show what is this many pixels from its centre.
const EDGE: f64 = 0.3;

/// How far in front of a triangle's plane a point is.
fn height([a, b, c]: Triangle, point: DVec3) -> f64 {
    (b - a).cross(c - a).normalize().dot(point - a)
}

pub fn trace(level: &Level, frame: &PortalsFrame, place: DVec2) -> [u8; 4] {
    let ray = ray(&frame.camera, place);
    let (mut group, mut entry) = (frame.group, None::<(f64, Triangle)>);
    let (mut solid, mut glass) = ((f64::INFINITY, [0; 2]), Vec::new());
    loop {
        let own = &level.0[group as usize];
        let faces = own
            .portals
            .iter()
            .flat_map(|(behind, faces)| faces.iter().map(move |&face| (*behind, face)));
        let exit = faces
            .filter_map(|(behind, face)| {
                meet(ray, face).filter(|hit| hit.2).map(|hit| (hit.0, face, behind))
            })
            .filter(|exit| exit.0 > entry.map_or(-1e-9, |entry| entry.0 + 1e-9))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        let counts = |far: f64| {
            let point = ray.0 + ray.1 * far;
            far >= NEAR
                && entry.is_none_or(|entry| height(entry.1, point) <= SLACK)
                && exit.is_none_or(|exit| height(exit.1, point) >= -SLACK)
        };
        for &(triangle, green) in &own.solids {
            if let Some((far, ..)) =
                meet(ray, triangle).filter(|hit| hit.2 && counts(hit.0) && hit.0 < solid.0)
            {
                solid = (far, [group as u8 + 1, green]);
            }
        }
        let mut panes: Vec<_> = own
            .glass
            .iter()
            .filter_map(|&pane| meet(ray, pane))
            .map(|hit| hit.0)
            .filter(|&far| counts(far))
            .collect();
        // On the edge between two triangles of one pane.
        panes.dedup_by(|a, b| (*a - *b).abs() < 1e-9);
        glass.extend(panes);
        let Some((far, face, behind)) = exit else { break };
        (group, entry) = (behind, Some((far, face)));
    }
    let panes = glass.iter().filter(|&&far| far < solid.0).count() as u8;
    [solid.1[0], solid.1[1], panes.saturating_mul(GLASS), 255]
}

/// Draws a frame, and fails unless each pixel shows what its ray meets. On an edge it may show what a
/// ray through another part of it does, but never a hole that none does.
#[track_caller]
pub fn check(scene: &mut Scene<'_>, level: &Level, frame: &PortalsFrame) -> Bitmap {
    let actual = scene.picture(frame, &Cast::default());
    let (mut expected, mut on_edges) = (actual.clone(), 0);
    for (x, y) in points(actual.area()) {
        let (center, shown) =
            (DVec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5), actual.get(x, y));
        let wanted = trace(level, frame, center);
        if wanted == shown {
            continue;
        }
        let offsets = points(rastrum_tests::rect(-3, -3, 7, 7))
            .map(|(x, y)| DVec2::new(x.into(), y.into()) * EDGE / 3.0);
        let nearby: Vec<_> = offsets.map(|offset| trace(level, frame, center + offset)).collect();
        let glass = || nearby.iter().map(|near| near[2]);
        let is_edge = nearby.iter().any(|near| near[..2] != wanted[..2]);
        let has_solid =
            nearby.iter().any(|near| near[..2] == shown[..2]) || (is_edge && shown[0] != 0);
        if has_solid && (glass().min()..=glass().max()).contains(&Some(shown[2])) {
            on_edges += 1;
        } else {
            expected.set(x, y, wanted);
        }
    }
    scene.rig.assert_same(&expected, &actual);
    assert!(on_edges < SIZE.0 * 3 / 2, "{on_edges} pixels on edges differ");
    actual
}

/// The groups whose solids a picture shows.
pub fn groups_in(picture: &Bitmap) -> Vec<u32> {
    (0..254)
        .filter(|&group| picture.bytes.chunks(4).any(|pixel| u32::from(pixel[0]) == group + 1))
        .collect()
}
