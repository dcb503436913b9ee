//! Seeded random passes over every state, against the reference.

use crate::reference::{self, Picture};
use crate::stage::*;
use fastrand::Rng;
use glam::{DMat4, DQuat, DVec2, DVec4};
use rastrum_core::abi::*;
use rastrum_core::mesh::Pass;
use rastrum_tests::{Bitmap, Rig, Texels, holds, on_every_config, points, rect};

/// In levels of 255. Each layer rounds its texel, its colour and its blend, and several may pile up.
const TOLERANCE: f64 = 6.0;
/// A pixel whose colour changes within this many pixels of its centre is on an edge.
const EDGE: f64 = 0.03;
const SIZE: (i32, i32) = (90, 70);

fn color(rng: &mut Rng) -> Color {
    Color::new(rng.u8(..), rng.u8(..), rng.u8(..), if rng.bool() { 255 } else { rng.u8(64..) })
}

fn random_picture(rig: &mut Rig, rng: &mut Rng) -> Picture {
    let is_opaque = rng.bool();
    let texels = Bitmap::colors((rng.i32(1..7), rng.i32(1..7)), |_, _| {
        let alpha = if is_opaque { 255 } else { rng.u8(128..) };
        [rng.u8(..=alpha), rng.u8(..=alpha), rng.u8(..=alpha), alpha]
    });
    let desc = TextureDesc {
        flags: rng.u32(0..4) * TEXTURE_CLAMP_U,
        filter: rng.u8(..=FILTER_LINEAR),
        levels: 1,
        alpha_threshold: if rng.u8(..3) == 0 { rng.u8(100..200) } else { 0 },
        ..TextureDesc::default()
    };
    Picture { texture: texture(rig, &texels, desc), texels, desc }
}

fn random_material(rng: &mut Rng, pictures: &[Picture]) -> Material {
    let channels = if rng.u8(..5) == 0 { rng.u32(..16) } else { 0 };
    let depth = [0, 0, MATERIAL_KEEP_DEPTH, MATERIAL_WRITE_DEPTH][rng.usize(..4)];
    Material {
        texture: pictures
            .get(rng.usize(..=pictures.len()))
            .map_or_else(Texture::default, |picture| picture.texture),
        flags: channels | depth | rng.u32(..) & (MATERIAL_TINT | rng.u32(..) & MATERIAL_UNLIT),
        tint: color(rng),
        darkness: Color::new(rng.u8(..60), rng.u8(..60), rng.u8(..60), rng.u8(..)),
        constant: color(rng),
        blend: rng.u8(..=MESH_BLEND_FACTORS),
        source_factor: rng.u8(..=FACTOR_INVERSE_CONSTANT),
        target_factor: rng.u8(..=FACTOR_INVERSE_CONSTANT),
        cull: rng.u8(..=CULL_FRONT),
        depth_test: if rng.bool() { DEPTH_DEFAULT } else { rng.u8(..=DEPTH_ALWAYS) },
        reserved: [0; 3],
    }
}

fn check_random_pass(rig: &mut Rig, rng: &mut Rng) {
    let pictures = [(); 3].map(|()| random_picture(rig, rng));
    let eye = scatter(rng, 700.0);
    let camera = Camera {
        flags: rng.u32(..2) * CAMERA_RIGHT_HANDED,
        viewport: rect(rng.i32(-9..9), rng.i32(-9..9), rng.i32(70..100), rng.i32(50..80)),
        position: vector(eye),
        forward: vector(scatter(rng, 200.0) - eye),
        up: vector(scatter(rng, 1.0)),
        field_of_view: between(rng, 50.0, 120.0) as f32,
        near_plane: between(rng, 20.0, 300.0) as f32,
        far_plane: between(rng, 900.0, 2500.0) as f32,
        ..Camera::default()
    };
    let corner = |rng: &mut Rng| Vertex {
        u: rng.f32() * 3.0 - 1.0,
        v: rng.f32() * 3.0 - 1.0,
        ..vertex(scatter(rng, 800.0), color(rng))
    };
    let vertices: Vec<_> = (0..30).map(|_| corner(rng)).collect();
    let indices: Vec<_> = (0..14).flat_map(|_| rng.choose_multiple(0..30, 3)).collect();
    let lights = [(); 5].map(|()| Light {
        position: vector(scatter(rng, 700.0)),
        radius: between(rng, 500.0, 2500.0) as f32,
        direction: vector(scatter(rng, 5.0)),
        cone: if rng.bool() { 0.0 } else { between(rng, 40.0, 200.0) as f32 },
        color: Color::new(rng.u8(..99), rng.u8(..99), rng.u8(..99), 0),
        group: 0,
    });
    let spans: Vec<_> =
        (0..60).map(|_| Span { left: rng.u16(..40), right: rng.u16(30..120) }).collect();
    let plane = |rng: &mut Rng| Plane {
        normal: vector(scatter(rng, 1.0)),
        offset: between(rng, 0.0, 500.0) as f32,
    };
    let apertures = [(); 3].map(|()| Aperture {
        top: rng.u32(..20),
        first_span: rng.u32(..5),
        span_count: rng.u32(..2) * 55,
        planes: [(); 3].map(|()| if rng.bool() { plane(rng) } else { Plane::default() }),
    });
    let draws: Vec<_> = (0..7)
        .map(|place| {
            let turn = DQuat::from_scaled_axis(scatter(rng, 2.0));
            let transform = DMat4::from_scale_rotation_translation(
                scatter(rng, 0.3) + 1.0,
                turn,
                scatter(rng, 100.0),
            );
            MeshDraw {
                first: place * 6,
                count: 6,
                aperture: rng.u32(..6).saturating_sub(2),
                first_light: rng.u32(..3),
                light_count: rng.u32(..4),
                transform: transform.as_mat4().to_cols_array(),
                ..with(random_material(rng, &pictures))
            }
        })
        .collect();
    let pass = Pass {
        flags: CLEAR,
        clear_color: color(rng),
        clear_nearness: if rng.bool() { 0.0 } else { rng.f32() / 4.0 },
        draws: &draws,
        vertices: &vertices,
        indices: &indices,
        lights: &lights,
        apertures: &apertures,
        spans: &spans,
        camera,
    };

    // Some draws take the same geometry from a mesh.
    let mesh = rig.call(|renderer| renderer.create_mesh(&vertices, &indices));
    let mixed: Vec<_> = draws
        .iter()
        .map(|&draw| if rng.bool() { MeshDraw { mesh, ..draw } } else { draw })
        .collect();
    let target = rig.blank(Texels::Rgba, SIZE);
    draw(rig, target, Pass { draws: &mixed, ..pass });
    rig.call(|renderer| renderer.destroy_mesh(mesh));
    pictures
        .iter()
        .for_each(|picture| rig.call(|renderer| renderer.destroy_texture(picture.texture)));

    let actual = rig.read(target.image);
    let (mut expected, mut compared) = (actual.clone(), 0);
    for (x, y) in points(actual.area()) {
        let center = DVec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
        let at = |offset: [f64; 2]| {
            reference::pixel(&pass, &pictures, center + DVec2::from(offset) * EDGE)
        };
        let is_close = |a: DVec4, b: DVec4, tolerance| (a - b).abs().max_element() <= tolerance;
        let Some(wanted) =
            (if holds(camera.viewport, x, y) { at([0.0; 2]) } else { Some(DVec4::ZERO) })
        else {
            continue;
        };
        let is_smooth = || {
            [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]]
                .iter()
                .all(|&offset| at(offset).is_some_and(|near| is_close(near, wanted, 2.0)))
        };
        if is_close(wanted, actual.get(x, y).map(f64::from).into(), TOLERANCE) {
            compared += 1;
        } else if !holds(camera.viewport, x, y) || is_smooth() {
            expected.set(x, y, wanted.to_array().map(|channel| channel.round() as u8));
        }
    }
    rig.assert_same(&expected, &actual);
    assert!(compared > SIZE.0 * SIZE.1 / 2, "only {compared} pixels could be compared");
}

#[test]
fn random_passes_match_the_reference() {
    on_every_config(|rig| {
        // Each state is a pipeline, which a GPU's driver takes a while to compile.
        let seeds =
            if matches!(rig.config(), rastrum_tests::Config::Software(..)) { 30 } else { 4 };
        let first = rig.config().to_string().bytes().map(u64::from).sum::<u64>() * 100;
        rig.for_seeds(first..first + seeds, check_random_pass);
    });
}

#[test]
fn the_games_matrices_give_the_simple_cameras_picture() {
    use glam::camera::{lh, rh};
    rastrum_tests::on_each_backend(|rig| {
        let rng = &mut Rng::with_seed(1);
        let vertices: Vec<_> = (0..60).map(|_| vertex(scatter(rng, 300.0), color(rng))).collect();
        let (eye, angle) = (glam::Vec3::new(50.0, 120.0, -400.0), 2.0 * 0.75_f32.atan());
        let (ahead, up) = (glam::Vec3::ZERO, glam::Vec3::Y);
        for (flags, view, projection) in [
            (
                0,
                lh::view::look_at_mat4(eye, ahead, up),
                lh::proj::directx::perspective(angle, 4.0 / 3.0, 250.0, 600.0),
            ),
            (
                CAMERA_RIGHT_HANDED | CAMERA_SIGNED_DEPTH,
                rh::view::look_at_mat4(eye, ahead, up),
                rh::proj::opengl::perspective(angle, 4.0 / 3.0, 250.0, 600.0),
            ),
        ] {
            let (position, forward) = (vector(eye.as_dvec3()), vector(-eye.as_dvec3()));
            let simple = Camera {
                flags,
                position,
                forward,
                near_plane: 250.0,
                far_plane: 600.0,
                ..Camera::default()
            };
            let own = Camera {
                flags,
                view: view.to_cols_array(),
                projection: projection.to_cols_array(),
                ..Camera::default()
            };
            let [simple, own] = [simple, own].map(|camera| {
                picture(
                    rig,
                    (80, 60),
                    Pass {
                        draws: &[MeshDraw::default()],
                        vertices: &vertices,
                        camera,
                        ..Pass::default()
                    },
                )
            });
            let differs = |&(x, y): &(i32, i32)| {
                (0..3).any(|at| simple.get(x, y)[at].abs_diff(own.get(x, y)[at]) > 1)
            };
            assert!(points(own.area()).filter(differs).count() <= 2);
            assert!(
                points(own.area()).filter(|&(x, y)| own.get(x, y) != [0, 0, 0, 255]).count() > 1000
            );
        }
    });
}
