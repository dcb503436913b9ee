//! Models, polygons, particles and lights.

use super::aimed::{corridor, doorways};
use super::level::*;
use crate::stage::*;
use glam::{DMat4, DVec3};
use rastrum_core::ErrorKind::{InvalidArgument, StaleHandle};
use rastrum_core::abi::*;
use rastrum_core::portals::{Cast, Contents};
use rastrum_tests::{Bitmap, any_rig, on_each_backend, points, rect, rgb};

fn quad(group: u32, corners: [DVec3; 4], color: Color, material: Material) -> Polygon {
    Polygon { group, corners: corners.map(|at| vertex(at, color)), material, ..Polygon::default() }
}

/// Faces -z.
fn square(center: DVec3, half: f64) -> [DVec3; 4] {
    [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
        .map(|(x, y)| center + xyz(x, y, 0.0) * half)
}

/// The pixels that have this blue.
fn with_blue(picture: &Bitmap, blue: u8) -> Vec<(i32, i32)> {
    points(picture.area()).filter(|&(x, y)| picture.get(x, y)[2] == blue).collect()
}

#[test]
fn what_straddles_a_portal_is_drawn_whole_and_once() {
    on_each_backend(|rig| {
        for (door, material) in [
            (BENT, additive()),
            (ROUND, additive()),
            (STAR, Material { cull: CULL_NONE, ..Material::default() }),
        ] {
            let mut level = corridor(door);
            level.0[0].glass.clear();
            let mut scene = Scene::new(rig, &level);
            let corners = [(-35.0, -150.0), (35.0, -150.0), (35.0, 150.0), (-35.0, 150.0)]
                .map(|(x, z)| xyz(x, -20.0, HALF + z));
            let vertices = corners.map(|at| vertex(at - DVec3::Z * HALF, rgb(0, 0, 50)));
            let mesh =
                scene.rig.call(|renderer| renderer.create_mesh(&vertices, &[0, 1, 2, 0, 2, 3]));
            let transform = DMat4::from_translation(DVec3::Z * HALF).as_mat4().to_cols_array();
            for frame in [
                pose(0, xyz(20.0, 40.0, 60.0), DVec3::Z),
                pose(1, xyz(-10.0, 30.0, 450.0), DVec3::NEG_Z),
            ] {
                let mut blue = |cast: Cast<'_>| with_blue(&scene.picture(&frame, &cast), 50);
                let whole = blue(Cast {
                    polygons: &[quad(NO_GROUP, corners, rgb(0, 0, 50), material)],
                    ..Cast::default()
                });
                assert!(whole.len() > 300);
                for group in [0, 1] {
                    let models = [Model {
                        group,
                        flags: 0,
                        draw: MeshDraw { mesh, transform, ..with(material) },
                    }];
                    let polygons = [quad(group, corners, rgb(0, 0, 50), material)];
                    for cast in [
                        Cast { models: &models, ..Cast::default() },
                        Cast { polygons: &polygons, ..Cast::default() },
                    ] {
                        let drawn = blue(cast);
                        let differing = whole.iter().filter(|at| !drawn.contains(at)).count()
                            + drawn.iter().filter(|at| !whole.contains(at)).count();
                        assert!(
                            differing <= 1,
                            "{differing} pixels differ, more than one on its edge"
                        );
                    }
                }
            }
        }
    });
}

#[test]
fn an_object_stays_out_of_a_group_that_overlaps_its_own() {
    on_each_backend(|rig| {
        let mut scene = Scene::new(rig, &doorways([1, 2]));
        let material = Material { flags: MATERIAL_TINT, tint: rgb(0, 0, 50), ..additive() };
        let mut count = |frame, cast: Cast<'_>| with_blue(&scene.picture(&frame, &cast), 50).len();
        let particles = [Particle {
            group: 1,
            position: vector(xyz(0.0, 0.0, 150.0)),
            scale_x: 300.0,
            scale_y: 60.0,
            material,
            ..Particle::default()
        }];
        let [own, other, through_its_door] =
            [(1, 20.0), (2, 20.0), (0, -200.0)].map(|(group, z)| {
                count(
                    pose(group, xyz(0.0, 0.0, z), DVec3::Z),
                    Cast { particles: &particles, ..Cast::default() },
                )
            });
        assert!(
            own > 2000 && other == 0 && (100..200).contains(&through_its_door),
            "{own}, {other}, {through_its_door}"
        );

        // Half way through a doorway: in the group behind it there is only the half that has gone through.
        let plank = [(-80.0, -200.0), (-40.0, -200.0), (-40.0, 200.0), (-80.0, 200.0)]
            .map(|(x, z)| xyz(x, 0.0, z));
        let polygons = [quad(0, plank, Color::WHITE, material)];
        let from_above = [(0, -150.0), (1, 150.0), (1, -150.0), (2, 150.0)].map(|(group, z)| {
            count(
                pose(group, xyz(-60.0, 60.0, z), xyz(0.0, -1.0, 0.01)),
                Cast { polygons: &polygons, ..Cast::default() },
            ) > 0
        });
        assert_eq!(from_above, [true, true, false, false]);
    });
}

#[test]
fn alpha_blends_from_far_to_near_within_and_across_groups() {
    on_each_backend(|rig| {
        let mut scene = Scene::new(rig, &corridor(BENT));
        let over = Material { blend: MESH_BLEND_OVER, ..Material::default() };
        // Opaque, and writing no depth, so the last one drawn shows.
        let layers =
            [(0, 100.0, 10), (0, 200.0, 20), (1, 400.0, 30), (1, 600.0, 40), (2, 900.0, 50)];
        for nearest in 0..layers.len() {
            let pane = |&(_, z, blue): &(u32, f64, u8)| {
                square(xyz(0.0, 0.0, z), 40.0).map(|at| vertex(at, rgb(0, 0, blue)))
            };
            let polygons: Vec<_> = layers[nearest..]
                .iter()
                .map(|layer| Polygon {
                    group: layer.0,
                    corners: pane(layer),
                    material: over,
                    ..Polygon::default()
                })
                .collect();
            let frame = pose(0, DVec3::ZERO, DVec3::Z);
            assert_eq!(
                scene.picture(&frame, &Cast { polygons: &polygons, ..Cast::default() }).get(48, 36)
                    [2],
                layers[nearest].2
            );

            // The triangles of one mesh are sorted too.
            let vertices: Vec<_> = layers[nearest..].iter().flat_map(pane).collect();
            let indices: Vec<_> = (0..vertices.len() as u32)
                .step_by(4)
                .flat_map(|at| [0, 1, 2, 0, 2, 3].map(|corner| at + corner))
                .collect();
            let mesh = scene.rig.call(|renderer| renderer.create_mesh(&vertices, &indices));
            let models = [Model {
                group: layers[nearest].0,
                flags: 0,
                draw: MeshDraw { mesh, ..with(over) },
            }];
            assert_eq!(
                scene.picture(&frame, &Cast { models: &models, ..Cast::default() }).get(48, 36)[2],
                layers[nearest].2
            );
        }
    });
}

#[test]
fn a_particle_lays_its_pieces_in_the_view_plane() {
    on_each_backend(|rig| {
        let mut scene = Scene::new(rig, &doorways([1, 2]));
        let atlas = Bitmap::colors((8, 4), |x, _| [0, 0, if x < 4 { 50 } else { 60 }, 255]);
        let material = Material {
            texture: texture(scene.rig, &atlas, TextureDesc::default()),
            ..Material::default()
        };
        let pieces = [
            Piece::default(),
            Piece { source: rect(0, 0, 4, 2), x: 1.0, y: -2.0, ..Piece::default() },
            Piece { source: rect(4, 0, 4, 4), x: -1.0, y: 0.0, width: -2.0, height: 3.0 },
        ];
        // At this distance a world unit is a pixel.
        let (eye, forward) = (xyz(10.0, 20.0, 100.0), xyz(0.6, 0.0, 0.8));
        let upright = Particle {
            group: 1,
            position: vector(eye + forward * 48.0),
            scale_x: 2.0,
            scale_y: 3.0,
            first_piece: 1,
            piece_count: 2,
            material,
            ..Particle::default()
        };
        let pulled = Particle { position: vector(eye + forward * 60.0), pull: 12.0, ..upright };
        let fixed = Particle { forward: vector(-forward), up: vector(DVec3::Y), ..upright };
        for (particle, areas) in [
            (upright, [rect(50, 30, 8, 6), rect(42, 36, 4, 9)]),
            (pulled, [rect(50, 30, 8, 6), rect(42, 36, 4, 9)]),
            (Particle { roll: 90.0, ..upright }, [rect(48, 38, 6, 8), rect(39, 30, 9, 4)]),
            (fixed, [rect(38, 30, 8, 6), rect(50, 36, 4, 9)]),
            (Particle { piece_count: 0, ..upright }, [rect(40, 30, 8, 12), rect(48, 30, 8, 12)]),
        ] {
            let picture = scene.picture(
                &pose(1, eye, forward),
                &Cast { particles: &[particle], pieces: &pieces, ..Cast::default() },
            );
            assert_eq!(
                [50, 60].map(|blue| with_blue(&picture, blue)),
                areas.map(|area| points(area).collect::<Vec<_>>())
            );
        }
    });
}

#[test]
fn a_line_is_hidden_by_walls_and_shows_through_a_door() {
    on_each_backend(|rig| {
        let mut scene = Scene::new(rig, &corridor(BENT));
        let ends = [-250.0, 250.0, 0.0, 0.0].map(|x| xyz(x, 2.0, 400.0));
        let polygons =
            [Polygon { corner_count: 2, ..quad(1, ends, rgb(0, 0, 50), Material::default()) }];
        let lit = with_blue(
            &scene.picture(
                &pose(0, DVec3::ZERO, DVec3::Z),
                &Cast { polygons: &polygons, ..Cast::default() },
            ),
            50,
        );
        assert!((46..=52).contains(&lit.len()) && lit.iter().all(|at| at.1 == 35), "{lit:?}");
    });
}

#[test]
fn lights_are_filtered_by_group() {
    on_each_backend(|rig| {
        let mut scene = Scene::new(rig, &doorways([1, 2]));
        let panel = square(xyz(0.0, 0.0, 200.0), 30.0).map(|at| vertex(at, rgb(0, 0, 100)));
        let mesh = scene.rig.call(|renderer| renderer.create_mesh(&panel, &[0, 1, 2, 0, 2, 3]));
        let (plain, frame) =
            (MeshDraw { mesh, ..MeshDraw::default() }, pose(2, xyz(0.0, 0.0, 100.0), DVec3::Z));
        // Each corner is the root of 1800 from the light, and so gets 100 * (1 - 1800 / radius^2).
        let light = |group, radius| {
            [Light {
                position: vector(xyz(0.0, 0.0, 200.0)),
                radius,
                color: rgb(0, 0, 100),
                group,
                ..Light::default()
            }]
        };
        let blue = |scene: &mut Scene<'_>, models: &[Model], lights: &[Light]| {
            scene.picture(&frame, &Cast { models, lights, ..Cast::default() }).get(48, 36)[2]
        };

        let model = [Model { group: 2, flags: 0, draw: plain }];
        let cases = [(2, 90.0, 177), (1, 90.0, 100), (NO_GROUP, 90.0, 177), (1, 250.0, 197)];
        for (group, radius, expected) in cases {
            assert_eq!(
                blue(&mut scene, &model, &light(group, radius)),
                expected,
                "from {group}, {radius} far"
            );
        }
        let dark = with(Material { darkness: rgb(0, 0, 130), ..Material::default() });
        let dark =
            [Model { group: 2, flags: MODEL_LIT_AT_CENTER, draw: MeshDraw { mesh, ..dark } }];
        assert_eq!([2, 1].map(|group| blue(&mut scene, &dark, &light(group, 90.0))), [70, 0]);

        for (lit_from, expected) in [(&[1][..], [177, 100]), (&[0], [100, 177]), (&[], [100, 100])]
        {
            scene
                .world
                .set_group(
                    scene.rig.renderer.assets(),
                    2,
                    &Contents { parts: &[plain], lit_from, ..Contents::default() },
                )
                .unwrap();
            assert_eq!([1, 0].map(|group| blue(&mut scene, &[], &light(group, 90.0))), expected);
        }
    });
}

#[test]
fn a_faulty_object_is_named() {
    let mut rig = any_rig();
    let (mut scene, frame, none) =
        (Scene::new(&mut rig, &corridor(ROUND)), pose(0, DVec3::ZERO, DVec3::Z), Cast::default());
    let mut refuse =
        |cast: Cast<'_>, kind, words: &str| assert_refused(scene.fill(&frame, &cast), kind, words);
    let (particle, nan) = (Particle::default(), Vector { x: f32::NAN, y: 0.0, z: 0.0 });
    refuse(
        Cast { particles: &[particle, Particle { position: nan, ..particle }], ..none },
        InvalidArgument,
        "particles[1]: position holds NaN",
    );
    refuse(
        Cast { particles: &[Particle { group: 3, ..particle }], ..none },
        InvalidArgument,
        "group is 3, and the world has 3",
    );
    refuse(
        Cast { particles: &[Particle { piece_count: 1, ..particle }], ..none },
        InvalidArgument,
        "1 pieces from 0 on",
    );
    refuse(
        Cast { polygons: &[Polygon { corner_count: 5, ..Polygon::default() }], ..none },
        InvalidArgument,
        "polygons[0]: corner_count is 5",
    );
    refuse(
        Cast { lights: &[Light { radius: -1.0, ..Light::default() }], ..none },
        InvalidArgument,
        "lights[0]: radius is -1",
    );
    let draw = MeshDraw { mesh: Mesh { id: 7 }, ..MeshDraw::default() };
    refuse(
        Cast { models: &[Model { draw, ..Model::default() }], ..none },
        StaleHandle,
        "models[0]: mesh",
    );
}
