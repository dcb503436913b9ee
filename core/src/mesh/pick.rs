//! Finds the nearest triangle of a pass under a pixel, by the tests that drawing makes.

use super::batch::Winding;
use super::*;
use crate::Result;
use crate::area::Area;
use glam::{DVec3, Vec4Swizzles};

/// The pass's arrays must be sound, as a scene's are; its meshes and textures may be gone.
pub(crate) fn pick(pass: &Pass<'_>, assets: &Assets, pixel: Point) -> Result<MeshHit> {
    let mut nearest = (f64::INFINITY, MeshHit { index: -1, ..MeshHit::default() });
    if pass.draws.is_empty() {
        return Ok(nearest.1);
    }
    let lens = Lens::of_scene(&pass.camera)?;
    let in_view = lens.viewport.overlaps(Area::new(pixel.x, pixel.y, 1, 1));
    let center = DVec3::new(f64::from(pixel.x) + 0.5, f64::from(pixel.y) + 0.5, 1.0);
    for (index, draw) in pass.draws.iter().enumerate() {
        let aperture = draw.aperture.checked_sub(1).map(|place| pass.apertures[place as usize]);
        let aperture = aperture.unwrap_or_default();
        if !in_view
            || draw.primitive != PRIMITIVE_TRIANGLES
            || draw.material.flags & MATERIAL_UNPICKABLE != 0
            || !is_open_at(&aperture, pass.spans, pixel)
        {
            continue;
        }
        let (vertices, indices) = match draw.mesh.id {
            0 => (pass.vertices, pass.indices),
            id => assets.meshes.get(id, "mesh").map(|mesh| (mesh.vertices(), mesh.indices()))?,
        };
        let style = style_of(draw, assets, &lens)?;
        let to_world = checked_transform(draw)?.unwrap_or(Mat4::IDENTITY).as_dmat4();
        let mut corners =
            corners_of(vertices, indices, drawn_range(draw, vertices.len(), indices.len())?);
        while let [Some(a), Some(b), Some(c)] = [(); 3].map(|()| corners.next()) {
            let places = [a, b, c].map(|vertex| to_world.transform_point3(vertex.position.into()));
            let projected = places.map(|place| lens.to_pixels * place.extend(1.0));
            let [p, q, r] = projected.map(Vec4Swizzles::xyw);
            let turn = p.dot(q.cross(r));
            let winding = if turn > 0.0 { Winding::Clockwise } else { Winding::Anticlockwise };
            let weights =
                DVec3::from([q.cross(r), r.cross(p), p.cross(q)].map(|edge| edge.dot(center)))
                    / turn;
            if turn == 0.0 || style.state.culled == Some(winding) || weights.min_element() < 0.0 {
                continue;
            }
            let depth = weights.dot(projected.map(|corner| corner.z).into());
            let weights = weights / weights.element_sum();
            let place =
                (places[0] * weights.x + places[1] * weights.y + places[2] * weights.z).as_vec3a();
            let mix = |of: fn(&Vertex) -> f32| weights.as_vec3().dot([a, b, c].map(of).into());
            let shows = |texture: &Mipmaps| {
                texture.alpha_at(mix(|at| at.u), mix(|at| at.v)) > texture.threshold.unwrap_or(0)
            };
            if (0.0..=1.0).contains(&depth)
                && depth < nearest.0
                && aperture
                    .planes
                    .iter()
                    .all(|&plane| Vec4::from(plane).dot(place.extend(1.0)) >= 0.0)
                && style.texture.is_none_or(|slot| shows(&assets.textures[slot]))
            {
                nearest =
                    (depth, MeshHit { tag: draw.tag, index: index as i32, position: place.into() });
            }
        }
    }
    Ok(nearest.1)
}

fn is_open_at(aperture: &Aperture, spans: &[Span], pixel: Point) -> bool {
    let spans = &spans[aperture.first_span as usize..][..aperture.span_count as usize];
    let span = spans.get((pixel.y as u32).wrapping_sub(aperture.top) as usize);
    spans.is_empty()
        || span.is_some_and(|span| (span.left.into()..span.right.into()).contains(&pixel.x))
}
