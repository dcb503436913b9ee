//! A pass that is at fault is refused whole, with its cause.

use crate::stage::*;
use rastrum_core::ErrorKind::{InvalidArgument, Limit, StaleHandle};
use rastrum_core::abi::*;
use rastrum_core::mesh::Pass;
use rastrum_tests::*;

#[test]
fn a_faulty_pass_draws_nothing() {
    let mut rig = any_rig();
    let target = rig.blank(Texels::Rgba, (8, 8));
    let vertices = panel([0.0, 0.0, 8.0, 8.0], 0.0, Color::WHITE, 0.0);
    let good = Pass {
        flags: CLEAR,
        clear_color: BLACK,
        vertices: &vertices,
        camera: screen(),
        ..Pass::default()
    };
    let mut refuse = |pass: Pass<'_>, kind, words: &str| {
        assert_refused(rig.renderer.draw_meshes(target.canvas, &pass), kind, words)
    };

    let (plain, material) = (MeshDraw::default(), Material::default());
    for (draw, kind, words) in [
        (
            MeshDraw { first: 3, count: 6, ..plain },
            InvalidArgument,
            "draws[1]: 6 vertices from 3 on run past",
        ),
        (MeshDraw { first: u32::MAX, count: 3, ..plain }, InvalidArgument, "run past"),
        (MeshDraw { count: 4, ..plain }, InvalidArgument, "not a multiple of 3"),
        (MeshDraw { primitive: 2, ..plain }, InvalidArgument, "primitive is 2"),
        (MeshDraw { aperture: 1, ..plain }, InvalidArgument, "aperture is 1"),
        (MeshDraw { light_count: 1, ..plain }, InvalidArgument, "1 lights from 0 on"),
        (MeshDraw { light_count: 257, ..plain }, Limit, "RST_MAX_DRAW_LIGHTS"),
        (MeshDraw { mesh: Mesh { id: 5 }, ..plain }, StaleHandle, "mesh is a stale handle"),
        (MeshDraw { transform: [1.0; 16], ..plain }, InvalidArgument, "not affine"),
        (MeshDraw { transform: [f32::NAN; 16], ..plain }, InvalidArgument, "transform holds NaN"),
        (
            with(Material { texture: Texture { id: 5 }, ..material }),
            StaleHandle,
            "material: texture",
        ),
        (with(Material { blend: 5, ..material }), InvalidArgument, "blend is 5"),
        (with(Material { depth_test: 8, ..material }), InvalidArgument, "depth_test is 8"),
        (with(Material { flags: 1 << 20, ..material }), InvalidArgument, "unknown bits"),
    ] {
        refuse(Pass { draws: &[plain, draw], ..good }, kind, words);
    }
    let camera = Camera::default();
    for (camera, words) in [
        (Camera { field_of_view: 180.0, ..camera }, "camera: field_of_view is 180"),
        (Camera { near_plane: -1.0, ..camera }, "near_plane is -1"),
        (Camera { near_plane: 5.0, far_plane: 5.0, ..camera }, "far_plane is 5"),
        (
            Camera { position: Vector { x: f32::INFINITY, y: 0.0, z: 0.0 }, ..camera },
            "position holds inf",
        ),
    ] {
        refuse(Pass { camera, ..good }, InvalidArgument, words);
    }
    refuse(
        Pass { indices: &[0, 1, 6], ..good },
        InvalidArgument,
        "indices[2] is 6, and there are 6 vertices",
    );
    refuse(
        Pass { vertices: &[Vertex { v: f32::NAN, ..vertices[0] }], ..good },
        InvalidArgument,
        "vertices[0] holds NaN",
    );
    refuse(
        Pass { vertices: &[vertex(xyz(0.0, 1e9, 0.0), BLACK)], ..good },
        Limit,
        "RST_MAX_COORDINATE",
    );
    refuse(
        Pass { lights: &[Light { cone: 30.0, ..Light::default() }], ..good },
        InvalidArgument,
        "lights[0]: direction is zero",
    );
    refuse(
        Pass { apertures: &[Aperture { span_count: 1, ..Aperture::default() }], ..good },
        InvalidArgument,
        "apertures[0]: 1 spans",
    );
    refuse(Pass { clear_nearness: f32::NAN, ..good }, InvalidArgument, "clear_nearness");
    rig.check(target.image);
}

#[test]
fn targets_meshes_and_textures_are_checked() {
    let mut rig = any_rig();
    let (indexed, wide) =
        (rig.blank(Texels::Index, (8, 8)), rig.blank(Texels::Rgba, (MAX_TEXTURE_SIDE + 1, 1)));
    let renderer = &mut rig.renderer;
    assert_refused(
        renderer.draw_meshes(indexed.canvas, &Pass::default()),
        InvalidArgument,
        "meshes need an RGBA one",
    );
    assert_refused(
        renderer.draw_meshes(wide.canvas, &Pass::default()),
        Limit,
        "RST_MAX_TEXTURE_SIDE",
    );
    let of = |image| TextureDesc { image, ..TextureDesc::default() };
    assert_refused(renderer.create_texture(&of(wide.image)), Limit, "RST_MAX_TEXTURE_SIDE");
    assert_refused(
        renderer.create_texture(&of(indexed.image)),
        InvalidArgument,
        "palette is a null handle",
    );
    assert_refused(
        renderer.create_texture(&TextureDesc { anisotropy: 4, ..of(indexed.image) }),
        InvalidArgument,
        "needs RST_FILTER_LINEAR",
    );
    let corner = [Vertex::default()];
    assert_refused(renderer.create_mesh(&corner, &[0, 0, 1]), InvalidArgument, "indices[2] is 1");
    let mesh = renderer.create_mesh(&corner, &[]).unwrap();
    assert_refused(
        renderer.update_mesh(mesh, 1, &corner),
        InvalidArgument,
        "run past the mesh's 1",
    );
    renderer.destroy_mesh(mesh).unwrap();
    assert_refused(renderer.update_mesh(mesh, 0, &corner), StaleHandle, "mesh");
}
