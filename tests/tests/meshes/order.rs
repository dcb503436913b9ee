//! Meshes take effect in call order, among quads, updates and swaps.

use crate::stage::*;
use rastrum_core::abi::*;
use rastrum_core::mesh::Pass;
use rastrum_tests::*;

const RED: Color = rgb(255, 0, 0);
const GREEN: Color = rgb(0, 255, 0);
const BLUE: Color = rgb(0, 0, 255);

fn draw_panel(
    rig: &mut Rig,
    target: Target,
    area: [f32; 4],
    z: f32,
    color: Color,
    material: Material,
) {
    let vertices = &panel(area, z, color, 1.0);
    draw(
        rig,
        target,
        Pass { draws: &[with(material)], vertices, camera: screen(), ..Pass::default() },
    );
}

fn tested() -> Material {
    Material { depth_test: DEPTH_LESS, ..Material::default() }
}

#[track_caller]
fn assert_columns(rig: &mut Rig, target: Target, colors: &[Color]) {
    let drawn = rig.read(target.image);
    let expected = Bitmap::colors(drawn.size(), |x, _| {
        bytemuck::cast(colors[x as usize * colors.len() / drawn.width as usize])
    });
    rig.assert_same(&expected, &drawn);
}

#[test]
fn depth_outlives_the_quads_between_two_passes() {
    on_every_config(|rig| {
        // Wide targets have rows that a GPU copies at once.
        for unit in [1.0, 101.0] {
            let target = rig.blank(Texels::Rgba, (4 * unit as i32, 37));
            draw_panel(rig, target, [0.0, 0.0, 2.0 * unit, 37.0], 0.2, RED, tested());
            rig.draw(target, &[fill(rect(unit as i32, 0, 3 * unit as i32, 37), GREEN)]);
            draw_panel(rig, target, [0.0, 0.0, 3.0 * unit, 37.0], 0.5, BLUE, tested());
            assert_columns(rig, target, &[RED, GREEN, BLUE, GREEN]);
        }
    });
}

#[test]
fn a_clear_keeps_to_its_viewport_and_to_what_it_names() {
    on_each_backend(|rig| {
        let target = rig.blank(Texels::Rgba, (40, 5));
        draw_panel(rig, target, [0.0, 0.0, 40.0, 5.0], 0.2, RED, tested());
        for (x, flags) in [(10, PASS_CLEAR_COLOR), (20, PASS_CLEAR_DEPTH)] {
            let camera = Camera { viewport: rect(x, 0, 10, 5), ..Camera::default() };
            draw(rig, target, Pass { flags, clear_color: GREEN, camera, ..Pass::default() });
        }
        draw_panel(rig, target, [0.0, 0.0, 40.0, 5.0], 0.5, BLUE, tested());
        assert_columns(rig, target, &[RED, GREEN, BLUE, RED]);
    });
}

#[test]
fn a_decal_on_the_same_vertices_has_the_same_depth() {
    on_every_config(|rig| {
        let rng = &mut fastrand::Rng::with_seed(3);
        let vertices: Vec<_> = (0..30)
            .map(|_| vertex(scatter(rng, 50.0) + xyz(0.0, 0.0, 40.0), Color::WHITE))
            .collect();
        let tinted = |tint, depth_test| {
            with(Material {
                flags: MATERIAL_TINT,
                tint,
                depth_test,
                cull: CULL_NONE,
                ..Material::default()
            })
        };
        let [once, twice] = [
            &[tinted(BLUE, DEPTH_LESS)][..],
            &[tinted(RED, DEPTH_LESS), tinted(BLUE, DEPTH_EQUAL)],
        ]
        .map(|draws| {
            picture(rig, (64, 64), Pass { draws, vertices: &vertices, ..Pass::default() })
        });
        rig.assert_same(&once, &twice);
    });
}

#[test]
fn a_draw_sees_its_mesh_and_texture_as_they_were() {
    on_every_config(|rig| {
        let target = rig.blank(Texels::Rgba, (30, 4));
        let texture = texture(rig, &Bitmap::solid((2, 2), RED), TextureDesc::default());
        let at = |left: f32| panel([left, 0.0, left + 10.0, 4.0], 0.0, Color::WHITE, 1.0);
        let mesh = rig.call(|renderer| renderer.create_mesh(&at(0.0), &[]));
        let draws = [MeshDraw { mesh, ..with(Material { texture, ..Material::default() }) }];
        for (left, color) in [(10.0, GREEN), (20.0, BLUE), (0.0, BLACK)] {
            draw(rig, target, Pass { draws: &draws, camera: screen(), ..Pass::default() });
            let image = rig.image(&Bitmap::solid((3, 1), color));
            rig.call(|renderer| renderer.update_mesh(mesh, 0, &at(left)));
            rig.call(|renderer| {
                renderer.update_texture(texture, &TextureDesc { image, ..Default::default() })
            });
        }
        rig.call(|renderer| renderer.destroy_mesh(mesh).and(renderer.destroy_texture(texture)));
        assert_columns(rig, target, &[RED, GREEN, BLUE]);
    });
}

#[test]
fn a_gpu_is_sent_only_the_vertices_that_changed() {
    on_each_backend(|rig| {
        let target = rig.blank(Texels::Rgba, (8, 8));
        let vertices = panel([0.0, 0.0, 8.0, 8.0], 0.0, RED, 0.0).repeat(500);
        let mesh = rig.call(|renderer| renderer.create_mesh(&vertices, &[]));
        let sent = [0, 1].map(|_| {
            rig.call(|renderer| {
                renderer.update_mesh(mesh, 2994, &panel([0.0, 0.0, 8.0, 8.0], 0.0, GREEN, 0.0))
            });
            draw(
                rig,
                target,
                Pass {
                    draws: &[MeshDraw { mesh, ..MeshDraw::default() }],
                    camera: screen(),
                    ..Pass::default()
                },
            );
            assert_columns(rig, target, &[GREEN]);
            rig.renderer.stats().uploaded_bytes
        });
        assert!(sent[1] - sent[0] <= 6 * size_of::<Vertex>() as u64);
    });
}

#[test]
fn meshes_and_their_pixels_outlive_a_swap() {
    let mut rig = any_rig();
    let target = rig.blank(Texels::Rgba, (40, 4));
    let texture = texture(&mut rig, &Bitmap::solid((2, 2), GREEN), TextureDesc::default());
    let mesh = rig.call(|renderer| {
        renderer.create_mesh(&panel([0.0, 0.0, 10.0, 4.0], 0.0, Color::WHITE, 1.0), &[])
    });
    for (step, next) in (0..).zip([1, 2, 0, 1]) {
        let transform =
            glam::Mat4::from_translation(glam::Vec3::X * 10.0 * step as f32).to_cols_array();
        let draws =
            [MeshDraw { mesh, transform, ..with(Material { texture, ..Material::default() }) }];
        draw(&mut rig, target, Pass { draws: &draws, camera: screen(), ..Pass::default() });
        rig.swap_to(Config::BACKENDS[next]);
    }
    assert_columns(&mut rig, target, &[GREEN]);
}

#[test]
fn shapes_on_the_screen_follow_the_view_and_the_clip() {
    on_each_backend(|rig| {
        let target = rig.blank(Texels::Rgba, (50, 40));
        rig.set_view(target, &View { x: 100.0, y: -20.0, zoom: 2.0, viewport: rect(4, 2, 40, 30) });
        rig.push_clip(target, rect(0, -18, 112, 99));
        rig.expect(target, &[fill(rect(103, -19, 30, 6), RED)]);
        draw_panel(rig, target, [103.0, -19.0, 133.0, -13.0], 0.0, RED, Material::default());
        rig.check(target.image);
    });
}

#[test]
fn a_target_of_meshes_is_a_source_of_quads_and_textures() {
    on_each_backend(|rig| {
        let [inset, target] = [(10, 4), (20, 4)].map(|size| rig.blank(Texels::Rgba, size));
        draw_panel(rig, inset, [0.0, 0.0, 10.0, 4.0], 0.0, RED, Material::default());
        rig.draw(target, &[sprite(inset.image, 0, 0)]);
        draw_panel(rig, inset, [0.0, 0.0, 10.0, 4.0], 0.0, BLUE, Material::default());
        let texture = rig.call(|renderer| {
            renderer.create_texture(&TextureDesc { image: inset.image, ..Default::default() })
        });
        draw_panel(
            rig,
            target,
            [10.0, 0.0, 20.0, 4.0],
            0.0,
            Color::WHITE,
            Material { texture, ..Material::default() },
        );
        assert_columns(rig, target, &[RED, BLUE]);
    });
}

#[test]
fn more_draws_than_one_plan_holds_keep_their_order() {
    on_each_backend(|rig| {
        let (side, vertices) = (30, panel([0.0, 0.0, 1.0, 1.0], 0.0, Color::WHITE, 0.0));
        let color = |x: i32, y: i32| rgb(x as u8, y as u8, 7);
        // Each draw has other lights than the last, which take 12 KiB of a plan.
        let lights = &[Light::default(); 257];
        let dot = |(x, y), tint| MeshDraw {
            first_light: x as u32 % 2,
            light_count: 256,
            transform: glam::Mat4::from_translation([x as f32, y as f32, 0.0].into())
                .to_cols_array(),
            ..with(Material { flags: MATERIAL_TINT, tint, ..Material::default() })
        };
        let all = || points(rect(0, 0, side, side));
        let draws: Vec<_> = all()
            .map(|at| dot(at, RED))
            .chain(all().map(|(x, y)| dot((x, y), color(x, y))))
            .collect();
        let drawn = picture(
            rig,
            (side, side),
            Pass {
                draws: &draws,
                vertices: &vertices,
                lights,
                camera: screen(),
                ..Pass::default()
            },
        );
        rig.assert_same(&Bitmap::colors((side, side), |x, y| bytemuck::cast(color(x, y))), &drawn);
    });
}

#[test]
fn the_vertices_of_a_pass_that_takes_many_plans_are_sent_once() {
    on_each_backend(|rig| {
        let (size, color) = ((100, 80), |x: i32, y: i32| rgb(x as u8, y as u8, 7));
        let dots = || points(rect(0, 0, size.0, size.1));
        let dot = |(x, y)| panel([x, y, x + 1, y + 1].map(|at| at as f32), 0.0, color(x, y), 0.0);
        let vertices: Vec<_> = dots().flat_map(dot).collect();
        // Backward, so that no two are merged.
        let firsts = (0..vertices.len() as u32).step_by(6).rev();
        let draws: Vec<_> =
            firsts.map(|first| MeshDraw { first, count: 6, ..MeshDraw::default() }).collect();
        let before = rig.renderer.stats().uploaded_bytes;
        let pass = Pass { draws: &draws, vertices: &vertices, camera: screen(), ..Pass::default() };
        let drawn = picture(rig, size, pass);
        rig.assert_same(&Bitmap::colors(size, |x, y| bytemuck::cast(color(x, y))), &drawn);
        assert!(rig.renderer.stats().uploaded_bytes - before <= size_of_val(&vertices[..]) as u64);
    });
}

#[test]
fn an_aperture_may_have_more_rows_than_a_gpu_binds() {
    on_each_backend(|rig| {
        let (size, left) = ((8, 4200), |y: i32| y % 7);
        let spans: Vec<_> = (3..size.1).map(|y| Span { left: left(y) as u16, right: 7 }).collect();
        let aperture = Aperture { top: 3, span_count: spans.len() as u32, ..Aperture::default() };
        let pass = Pass {
            draws: &[MeshDraw { aperture: 1, ..MeshDraw::default() }],
            vertices: &panel([0.0, 0.0, 8.0, 4200.0], 0.0, RED, 0.0),
            apertures: &[aperture],
            spans: &spans,
            camera: screen(),
            ..Pass::default()
        };
        let color = |x, y| if y >= 3 && (left(y)..7).contains(&x) { RED } else { BLACK };
        let drawn = picture(rig, size, pass);
        rig.assert_same(&Bitmap::colors(size, |x, y| bytemuck::cast(color(x, y))), &drawn);
    });
}

#[test]
fn an_opaque_texture_is_still_tested_where_a_tint_or_an_update_makes_it_faint() {
    on_each_backend(|rig| {
        let desc = TextureDesc { alpha_threshold: 100, ..TextureDesc::default() };
        let texture = texture(rig, &Bitmap::solid((2, 2), RED), desc);
        let with_alpha = |a| Color { a, ..Color::WHITE };
        let corners = |a| panel([0.0, 0.0, 4.0, 4.0], 0.0, with_alpha(a), 1.0);
        let mesh = rig.call(|renderer| renderer.create_mesh(&corners(255), &[]));
        for (own, tint, expected) in [(255, 102, RED), (255, 99, BLACK), (99, 255, BLACK)] {
            rig.call(|renderer| renderer.update_mesh(mesh, 0, &corners(own)));
            let (flags, tint) = (MATERIAL_TINT, with_alpha(tint));
            let material = Material { texture, flags, tint, ..Material::default() };
            let draws = &[MeshDraw { mesh, ..with(material) }];
            let drawn = picture(rig, (4, 4), Pass { draws, camera: screen(), ..Pass::default() });
            rig.assert_same(&Bitmap::solid((4, 4), expected), &drawn);
        }
    });
}

#[test]
fn a_pass_in_the_middle_of_a_target_leaves_the_pixels_around_it() {
    on_each_backend(|rig| {
        let rng = &mut fastrand::Rng::with_seed(4);
        let target = rig.target(&random::bitmap(rng, Texels::Rgba, (320, 9)));
        let viewport = rect(131, 3, 50, 4);
        rig.expect(target, &[fill(viewport, GREEN)]);
        let camera = Camera { viewport, ..Camera::default() };
        draw(rig, target, Pass { flags: CLEAR, clear_color: GREEN, camera, ..Pass::default() });
        rig.check(target.image);
    });
}
