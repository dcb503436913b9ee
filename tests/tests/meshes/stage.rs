//! Short ways to make and draw meshes.

use fastrand::Rng;
use glam::DVec3;
use rastrum_core::abi::*;
use rastrum_core::mesh::Pass;
use rastrum_core::{ErrorKind, Result};
use rastrum_tests::{Bitmap, Rig, Target, Texels};

pub const CLEAR: u32 = PASS_CLEAR_COLOR | PASS_CLEAR_DEPTH;
pub const BLACK: Color = Color::new(0, 0, 0, 255);

pub fn vector(point: DVec3) -> Vector {
    Vector { x: point.x as f32, y: point.y as f32, z: point.z as f32 }
}

pub fn xyz(x: f64, y: f64, z: f64) -> DVec3 {
    DVec3::new(x, y, z)
}

pub fn vertex(point: DVec3, color: Color) -> Vertex {
    Vertex { position: vector(point), color, u: 0.0, v: 0.0 }
}

pub fn between(rng: &mut Rng, least: f64, most: f64) -> f64 {
    least + rng.f64() * (most - least)
}

/// A point in a cube about the origin.
pub fn scatter(rng: &mut Rng, reach: f64) -> DVec3 {
    DVec3::from([(); 3].map(|()| between(rng, -reach, reach)))
}

pub fn screen() -> Camera {
    Camera { flags: CAMERA_SCREEN, ..Camera::default() }
}

/// Two clockwise triangles over a rectangle of the screen, with UVs from 0 to `uv`.
pub fn panel([left, top, right, bottom]: [f32; 4], z: f32, color: Color, uv: f32) -> [Vertex; 6] {
    let corners = [
        (left, top, 0.0, 0.0),
        (right, top, uv, 0.0),
        (right, bottom, uv, uv),
        (left, bottom, 0.0, uv),
    ];
    [0, 1, 2, 0, 2, 3].map(|at| corners[at]).map(|(x, y, u, v)| Vertex {
        position: Vector { x, y, z },
        color,
        u,
        v,
    })
}

pub fn with(material: Material) -> MeshDraw {
    MeshDraw { material, ..MeshDraw::default() }
}

pub fn additive() -> Material {
    Material { blend: MESH_BLEND_ADD, cull: CULL_NONE, ..Material::default() }
}

pub fn texture(rig: &mut Rig, picture: &Bitmap, desc: TextureDesc) -> Texture {
    let image = rig.image(picture);
    let texture = rig.call(|renderer| renderer.create_texture(&TextureDesc { image, ..desc }));
    rig.destroy_image(image);
    texture
}

pub fn draw(rig: &mut Rig, target: Target, pass: Pass<'_>) {
    rig.call(|renderer| renderer.draw_meshes(target.canvas, &pass));
}

/// A pass, on a new target that is cleared to black.
pub fn picture(rig: &mut Rig, size: (i32, i32), pass: Pass<'_>) -> Bitmap {
    let target = rig.blank(Texels::Rgba, size);
    draw(rig, target, Pass { flags: CLEAR, clear_color: BLACK, ..pass });
    rig.read(target.image)
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T>, kind: ErrorKind, words: &str) {
    let error = result.err().unwrap_or_else(|| panic!("not refused: {words}"));
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(words), "`{error}` lacks `{words}`");
}
