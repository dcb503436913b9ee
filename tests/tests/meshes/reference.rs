//! One pixel of a pass, worked out from docs/meshes.md by casting its ray, in real numbers.

use glam::{DMat4, DVec2, DVec3, DVec4};
use rastrum_core::abi::*;
use rastrum_core::mesh::Pass;
use rastrum_tests::Bitmap;

/// A texture of one level.
pub struct Picture {
    pub texture: Texture,
    pub texels: Bitmap,
    pub desc: TextureDesc,
}

/// The eye, and the direction of a place in the viewport, scaled to go forward by 1.
pub fn ray(camera: &Camera, place: DVec2) -> (DVec3, DVec3) {
    let forward = DVec3::from(camera.forward).normalize();
    let hint = if camera.up == Vector::default() { DVec3::Y } else { camera.up.into() };
    let right = hint.cross(forward).normalize();
    let up = forward.cross(right);
    let right = if camera.flags & CAMERA_RIGHT_HANDED == 0 { right } else { -right };
    let Rect { x, y, width, height } = camera.viewport;
    let [x, y, width, height] = [x, y, width, height].map(f64::from);
    let angle = if camera.field_of_view == 0.0 { 90.0 } else { f64::from(camera.field_of_view) };
    let from_center = (place - DVec2::new(x + width / 2.0, y + height / 2.0))
        * (angle / 2.0).to_radians().tan()
        / (width / 2.0);
    (camera.position.into(), forward + right * from_center.x - up * from_center.y)
}

/// How far along a ray it meets a triangle, the corners' weights there, and whether that is its front.
pub fn meet((eye, direction): (DVec3, DVec3), [a, b, c]: [DVec3; 3]) -> Option<(f64, DVec3, bool)> {
    let normal = (b - a).cross(c - a);
    let far = normal.dot(a - eye) / normal.dot(direction);
    let point = eye + direction * far;
    let weights = DVec3::from(
        [(b, c), (c, a), (a, b)].map(|(p, q)| (p - point).cross(q - point).dot(normal)),
    );
    let weights = weights / normal.length_squared();
    weights.cmpge(DVec3::splat(-1e-12)).all().then_some((far, weights, normal.dot(direction) < 0.0))
}

fn fractions(color: Color) -> DVec4 {
    DVec4::from([color.r, color.g, color.b, color.a].map(f64::from)) / 255.0
}

fn light_at(light: &Light, place: DVec3) -> DVec3 {
    let (offset, radius) = (place - DVec3::from(light.position), f64::from(light.radius));
    let (d, a) = (offset.length(), (f64::from(light.cone) / 2.0).to_radians().cos());
    let c = offset.normalize().dot(DVec3::from(light.direction).normalize());
    let b = a * (d - 384.0) / (radius / 2.0 - 384.0);
    let k = match () {
        _ if d >= radius => 0.0,
        _ if light.cone == 0.0 => 1.0 - d * d / (radius * radius),
        _ if d > radius / 2.0 => (radius - d) / (0.75 * radius) * (c - a) / (1.0 - a),
        _ if d > 384.0 => (radius - d) / (radius - 384.0) * (c - b) / (1.0 - b),
        _ if c > 0.0 => 1.0,
        _ => 1.0 + c,
    };
    (fractions(light.color).truncate() * 255.0 * k.max(0.0) + 1e-9).floor() / 255.0
}

fn shade(pass: &Pass<'_>, draw: &MeshDraw, vertex: &Vertex, place: DVec3) -> DVec4 {
    let Material { flags, tint, darkness, .. } = draw.material;
    let lights = pass.lights.iter().skip(draw.first_light as usize).take(draw.light_count as usize);
    let light: DVec3 =
        lights.filter(|_| flags & MATERIAL_UNLIT == 0).map(|light| light_at(light, place)).sum();
    let lit = (fractions(vertex.color) + light.extend(0.0)).min(DVec4::ONE);
    (lit - fractions(darkness).with_w(0.0)).max(DVec4::ZERO)
        * if flags & MATERIAL_TINT == 0 { DVec4::ONE } else { fractions(tint) }
}

/// Premultiplied.
fn sample(Picture { texels, desc, .. }: &Picture, uv: DVec2) -> DVec4 {
    let texel = |place: DVec2| {
        let wrap = |place: f64, size: i32, flag| match desc.flags & flag {
            0 => (place.floor() as i32).rem_euclid(size),
            _ => (place.floor() as i32).clamp(0, size - 1),
        };
        let (x, y) = (
            wrap(place.x, texels.width, TEXTURE_CLAMP_U),
            wrap(place.y, texels.height, TEXTURE_CLAMP_V),
        );
        DVec4::from(texels.get(x, y).map(f64::from)) / 255.0
    };
    let place = uv * DVec2::new(texels.width.into(), texels.height.into());
    if desc.filter == FILTER_NEAREST {
        return texel(place);
    }
    let (corner, share) = ((place - 0.5).floor(), place - 0.5 - (place - 0.5).floor());
    let row =
        |y: f64| texel(corner + DVec2::Y * y).lerp(texel(corner + DVec2::new(1.0, y)), share.x);
    row(0.0).lerp(row(1.0), share.y)
}

fn blend(material: &Material, source: DVec4, below: DVec4) -> DVec4 {
    let factor = |factor: Factor| match factor {
        FACTOR_ZERO => DVec4::ZERO,
        FACTOR_ONE => DVec4::ONE,
        FACTOR_SOURCE_COLOR => source,
        FACTOR_INVERSE_SOURCE_COLOR => 1.0 - source,
        FACTOR_SOURCE_ALPHA => DVec4::splat(source.w),
        FACTOR_INVERSE_SOURCE_ALPHA => DVec4::splat(1.0 - source.w),
        FACTOR_TARGET_COLOR => below,
        FACTOR_INVERSE_TARGET_COLOR => 1.0 - below,
        FACTOR_CONSTANT => fractions(material.constant),
        _ => 1.0 - fractions(material.constant),
    };
    let over = source.w + below.w * (1.0 - source.w);
    let result = match material.blend {
        MESH_BLEND_SOLID => source.with_w(1.0),
        MESH_BLEND_OVER => below.lerp(source, source.w).with_w(over),
        MESH_BLEND_ADD => (below + source * source.w).with_w(over),
        MESH_BLEND_MULTIPLY => below.lerp(below * source, source.w).with_w(below.w),
        _ => (source * factor(material.source_factor) + below * factor(material.target_factor))
            .with_w(over),
    };
    let channel =
        |at: usize| if material.flags >> at & 1 == 0 { result[at].min(1.0) } else { below[at] };
    [0, 1, 2, 3].map(channel).into()
}

/// The colour at a place, from 0 to 255, after a pass that clears and whose draws are of its own
/// indices. None where an alpha test is too close to call.
pub fn pixel(pass: &Pass<'_>, pictures: &[Picture], place: DVec2) -> Option<DVec4> {
    let ray = ray(&pass.camera, place);
    let (near, far) = (f64::from(pass.camera.near_plane), f64::from(pass.camera.far_plane));
    let cleared = fractions(pass.clear_color);
    let (mut color, mut depth) =
        ((cleared * cleared.w).with_w(cleared.w), 1.0 - f64::from(pass.clear_nearness));
    for draw in pass.draws {
        let (material, transform) =
            (&draw.material, DMat4::from_cols_array(&draw.transform.map(f64::from)));
        let aperture = draw
            .aperture
            .checked_sub(1)
            .map_or_else(Aperture::default, |at| pass.apertures[at as usize]);
        let row = (place.y as u32).wrapping_sub(aperture.top);
        let is_in = |span: Span| (span.left..span.right).contains(&(place.x as u16));
        if aperture.span_count > 0
            && !(row < aperture.span_count
                && is_in(pass.spans[(aperture.first_span + row) as usize]))
        {
            continue;
        }
        for indices in pass.indices[draw.first as usize..][..draw.count as usize].as_chunks::<3>().0
        {
            let corners = indices.map(|index| &pass.vertices[index as usize]);
            let places = corners.map(|corner| transform.transform_point3(corner.position.into()));
            let Some((distance, weights, is_front)) = meet(ray, places) else { continue };
            let own_depth = (1.0 - near / distance) / (1.0 - near / far);
            let order = if own_depth < depth { DEPTH_LESS } else { DEPTH_GREATER };
            let point = ray.0 + ray.1 * distance;
            let passes = (near..far).contains(&distance)
                && (material.cull == CULL_NONE || is_front != (material.cull == CULL_FRONT))
                && material.depth_test.max(DEPTH_LESS) & order != 0
                && aperture
                    .planes
                    .iter()
                    .all(|plane| point.dot(plane.normal.into()) + f64::from(plane.offset) >= 0.0);
            if !passes {
                continue;
            }
            let shade: DVec4 =
                (0..3).map(|at| shade(pass, draw, corners[at], places[at]) * weights[at]).sum();
            let uv = (0..3)
                .map(|at| DVec2::new(corners[at].u.into(), corners[at].v.into()) * weights[at])
                .sum();
            let picture = pictures.iter().find(|picture| picture.texture == material.texture);
            let texel = picture.map_or(DVec4::ONE, |picture| sample(picture, uv));
            let source = (texel / texel.w).with_w(texel.w) * shade;
            match picture
                .map(|picture| f64::from(picture.desc.alpha_threshold))
                .filter(|&threshold| threshold > 0.0)
            {
                Some(threshold) if (source.w * 255.0 - threshold - 0.5).abs() < 3.0 => return None,
                Some(threshold) if source.w * 255.0 < threshold => continue,
                _ => {}
            }
            color = blend(material, source, color);
            let is_solid =
                material.blend == MESH_BLEND_SOLID && material.flags & MATERIAL_KEEP_DEPTH == 0;
            if is_solid || material.flags & MATERIAL_WRITE_DEPTH != 0 {
                depth = own_depth;
            }
        }
    }
    Some(color * 255.0)
}
