//! Every pixel of a surface is drawn exactly once.

use crate::stage::*;
use glam::DVec3;
use rastrum_core::abi::*;
use rastrum_core::mesh::Pass;
use rastrum_tests::{Bitmap, on_each_backend, on_every_config, points, rgb};

const STEP: Color = rgb(40, 0, 0);

/// The triangles of a grid whose points are given row by row.
fn grid(columns: u32, rows: u32) -> Vec<u32> {
    let cells = (0..rows - 1).flat_map(|y| (0..columns - 1).map(move |x| y * columns + x));
    cells
        .flat_map(|at| [at, at + 1, at + columns, at + 1, at + columns + 1, at + columns])
        .collect()
}

#[test]
fn a_grid_on_the_screen_with_corners_on_pixel_centres() {
    on_every_config(|rig| {
        rig.for_seeds(0..4, |rig, rng| {
            // Enough triangles that threads share them, and that they take several rounds.
            let (columns, rows) = (150, 120);
            let mut jittered = |at: u32| f64::from(at * 3) - 5.0 + f64::from(rng.u8(..3)) / 2.0;
            let vertices: Vec<_> = (0..columns * rows)
                .map(|at| vertex(xyz(jittered(at % columns), jittered(at / columns), 0.0), STEP))
                .collect();
            let pass = Pass {
                draws: &[with(additive())],
                vertices: &vertices,
                indices: &grid(columns, rows),
                camera: screen(),
                ..Pass::default()
            };
            let drawn = picture(rig, (431, 333), pass);
            rig.assert_same(&Bitmap::solid(drawn.size(), STEP), &drawn);
        });
    });
}

#[test]
fn a_floor_that_runs_behind_the_eye_and_far_off_the_screen() {
    on_every_config(|rig| {
        rig.for_seeds(0..6, |rig, rng| {
            let side = 24;
            let mut spot = |at: u32| {
                let place = xyz(f64::from(at % side) - 11.5, 0.0, f64::from(at / side) - 11.5)
                    + scatter(rng, 0.2).with_y(0.0);
                vertex(place * 900.0, STEP)
            };
            let vertices: Vec<_> = (0..side * side).map(&mut spot).collect();
            let (position, forward) = (
                vector(scatter(rng, 500.0).with_y(60.0)),
                vector(scatter(rng, 0.6) - DVec3::Y * 2.0),
            );
            let camera = Camera {
                position,
                forward,
                up: vector(scatter(rng, 1.0)),
                near_plane: 0.5,
                ..Camera::default()
            };
            let pass = Pass {
                draws: &[with(additive())],
                vertices: &vertices,
                indices: &grid(side, side),
                camera,
                ..Pass::default()
            };
            let drawn = picture(rig, (320, 200), pass);
            rig.assert_same(&Bitmap::solid(drawn.size(), STEP), &drawn);
        });
    });
}

#[test]
fn a_rectangle_takes_the_pixels_on_its_top_and_left_edges() {
    on_each_backend(|rig| {
        let vertices = &panel([1.5, 2.5, 4.5, 6.5], 0.0, STEP, 0.0);
        let drawn = picture(
            rig,
            (7, 9),
            Pass { draws: &[with(additive())], vertices, camera: screen(), ..Pass::default() },
        );
        let inside = |x, y| (1..4).contains(&x) && (2..6).contains(&y);
        rig.assert_same(
            &Bitmap::colors((7, 9), |x, y| [if inside(x, y) { 40 } else { 0 }, 0, 0, 255]),
            &drawn,
        );
    });
}

#[test]
fn a_line_is_one_pixel_wide() {
    on_each_backend(|rig| {
        for (across, down) in [
            (40.0, 0.0),
            (40.0, 13.0),
            (-40.0, 31.0),
            (7.0, -40.0),
            (0.0, 40.0),
            (-9000.0, -1234.0),
        ] {
            let (start, step) = (xyz(50.3, 50.3, 0.0), xyz(across, down, 0.0));
            let (vertices, draws) = (
                [start, start + step].map(|end| vertex(end, STEP)),
                [MeshDraw { primitive: PRIMITIVE_LINES, ..with(additive()) }],
            );
            let drawn = picture(
                rig,
                (100, 100),
                Pass { draws: &draws, vertices: &vertices, camera: screen(), ..Pass::default() },
            );
            let lit: Vec<_> =
                points(drawn.area()).filter(|&(x, y)| drawn.get(x, y)[0] > 0).collect();
            // Its width is measured along an axis, or on some GPUs square to the line.
            let (length, slant) =
                (step.abs().max_element(), step.length() / step.abs().max_element());
            let expected = length.min(50.0) - 1.0..=length.min(50.0) * slant + 1.0;
            assert!(expected.contains(&(lit.len() as f64)), "{} pixels for {step}", lit.len());
            for (x, y) in lit {
                let offset = xyz(f64::from(x) + 0.5, f64::from(y) + 0.5, 0.0) - start;
                assert!(
                    offset.cross(step).length() / step.length() <= 0.51,
                    "({x}, {y}) for {step}"
                );
                assert_eq!(drawn.get(x, y)[0], 40);
            }
        }
    });
}

#[test]
fn degenerate_and_enormous_triangles_stay_in_their_viewport() {
    on_each_backend(|rig| {
        rig.for_seeds(0..20, |rig, rng| {
            let numbers = [0.0, 1e-30, 1.0, 1.0, -1.0, 3.0, 1e4, -2.6e8, 2.6e8];
            let mut any = || numbers[rng.usize(..numbers.len())];
            let mut corner = || Vertex {
                u: any() as f32,
                v: any() as f32,
                ..vertex(xyz(any(), any(), any()), Color::WHITE)
            };
            let vertices: Vec<_> = (0..300).map(|_| corner()).collect();
            let texture = texture(
                rig,
                &Bitmap::solid((5, 3), STEP),
                TextureDesc { filter: FILTER_LINEAR, ..Default::default() },
            );
            let solid = with(Material { texture, cull: CULL_NONE, ..Material::default() });
            let transform = glam::Mat4::from_scale(glam::Vec3::splat(2.6e8)).to_cols_array();
            let draws = [
                solid,
                MeshDraw { transform, ..solid },
                MeshDraw { primitive: PRIMITIVE_LINES, ..solid },
            ];
            let viewport = rastrum_tests::rect(8, 8, 30, 20);
            let camera =
                Camera { viewport, near_plane: [1e-30, 1.0][rng.usize(..2)], ..Camera::default() };
            let drawn = picture(
                rig,
                (50, 40),
                Pass { draws: &draws, vertices: &vertices, camera, ..Pass::default() },
            );
            assert!(
                points(drawn.area())
                    .all(|(x, y)| rastrum_tests::holds(viewport, x, y)
                        == (drawn.get(x, y)[3] == 255))
            );
        });
    });
}
