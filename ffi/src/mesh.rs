//! Meshes, the passes that draw them, and lists of passes' draws.

use crate::arguments::{array, descriptor, output, plain_data, values, write_descriptor};
use crate::renderer::{Renderer, call, destroy};
use crate::status::Status;
use rastrum_core::abi::*;
use rastrum_core::mesh::Pass;
use rastrum_core::{Result, fail, limit};
use std::borrow::Cow;
use std::ffi::c_void;
use std::mem::MaybeUninit;

/// Clears and draws under one camera. Only `draws` is needed, or only a clear.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MeshPass {
    /// `sizeof(rst_mesh_pass)`.
    pub struct_size: u32,
    /// `RST_PASS_*` bits.
    pub flags: u32,
    /// With `RST_PASS_CLEAR_COLOR`.
    pub clear_color: Color,
    /// With `RST_PASS_CLEAR_DEPTH`: from 0, which is the far plane, to 1.
    pub clear_nearness: f32,
    /// In drawing order.
    pub draws: *const MeshDraw,
    /// How many there are.
    pub draw_count: usize,
    /// `sizeof(rst_mesh_draw)`.
    pub draw_size: usize,
    /// For the draws that name no mesh.
    pub vertices: *const Vertex,
    /// How many there are.
    pub vertex_count: usize,
    /// Into `vertices`. With none, those are taken in order.
    pub indices: *const c_void,
    /// How many there are.
    pub index_count: usize,
    /// 2 for `uint16_t`, or 4 for `uint32_t`.
    pub index_size: usize,
    /// Named by the draws.
    pub lights: *const Light,
    /// How many there are.
    pub light_count: usize,
    /// `sizeof(rst_light)`.
    pub light_size: usize,
    /// Named by the draws.
    pub apertures: *const Aperture,
    /// How many there are.
    pub aperture_count: usize,
    /// `sizeof(rst_aperture)`.
    pub aperture_size: usize,
    /// Named by the apertures.
    pub spans: *const Span,
    /// How many there are.
    pub span_count: usize,
    /// Where it all goes.
    pub camera: Camera,
}

plain_data!(MeshPass);

/// Indices of either size, as 32 bits.
unsafe fn indices<'a>(pointer: *const c_void, count: usize, size: usize) -> Result<Cow<'a, [u32]>> {
    limit!("the length of indices", count, MAX_COUNT);
    // SAFETY: the header's pointer rule.
    Ok(unsafe {
        match size {
            _ if count == 0 => Cow::Borrowed(&[][..]),
            2 => values::<u16>(pointer.cast(), count, "indices")?
                .iter()
                .map(|&i| u32::from(i))
                .collect(),
            4 => values(pointer.cast(), count, "indices")?.into(),
            _ => fail!(InvalidArgument, "index_size is {size}, must be 2 or 4"),
        }
    })
}

/// Creates a mesh. `index_size` is 2 or 4. With no indices, the vertices are taken in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_mesh_create(
    renderer: Option<&Renderer>,
    vertices: *const Vertex,
    vertex_count: usize,
    indices: *const c_void,
    index_count: usize,
    index_size: usize,
    out: Option<&mut MaybeUninit<Mesh>>,
) -> Status {
    call("rst_mesh_create", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (vertices, indices) = unsafe {
            (
                values(vertices, vertex_count, "vertices")?,
                self::indices(indices, index_count, index_size)?,
            )
        };
        output(out, || state.core.create_mesh(vertices, &indices))
    })
}

/// Destroys a mesh. Draws already made keep their pixels.
#[unsafe(no_mangle)]
pub extern "C" fn rst_mesh_destroy(renderer: Option<&Renderer>, mesh: Mesh) -> Status {
    destroy("rst_mesh_destroy", renderer, mesh.id, |state| state.core.destroy_mesh(mesh))
}

/// Replaces `count` vertices from `first` on. Draws already made keep the old ones, and a GPU is
/// sent only these.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_mesh_update(
    renderer: Option<&Renderer>,
    mesh: Mesh,
    first: u32,
    vertices: *const Vertex,
    count: usize,
) -> Status {
    call("rst_mesh_update", renderer, |state| {
        // SAFETY: the header's pointer rule.
        state.core.update_mesh(mesh, first, unsafe { values(vertices, count, "vertices")? })
    })
}

/// Draws a pass on a canvas with an RGBA target, inside its clip. If one draw is at fault, none is
/// drawn.
///
/// A target keeps its depth from pass to pass. That starts at the far plane, and starts there again
/// after a change of backend.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_canvas_draw_meshes(
    renderer: Option<&Renderer>,
    canvas: Canvas,
    pass: *const MeshPass,
) -> Status {
    call("rst_canvas_draw_meshes", renderer, |state| {
        // SAFETY: the header's pointer rule, which holds for the pass's pointers too.
        unsafe {
            let pass = descriptor(pass, "pass")?;
            let pass = Pass {
                flags: pass.flags,
                clear_color: pass.clear_color,
                clear_nearness: pass.clear_nearness,
                draws: &array(pass.draws, pass.draw_count, pass.draw_size, "draws")?,
                vertices: values(pass.vertices, pass.vertex_count, "vertices")?,
                indices: &indices(pass.indices, pass.index_count, pass.index_size)?,
                lights: &array(pass.lights, pass.light_count, pass.light_size, "lights")?,
                apertures: &array(
                    pass.apertures,
                    pass.aperture_count,
                    pass.aperture_size,
                    "apertures",
                )?,
                spans: values(pass.spans, pass.span_count, "spans")?,
                camera: pass.camera,
            };
            state.core.draw_meshes(canvas, &pass)
        }
    })
}

/// Creates an empty list, for a portal world to fill.
#[unsafe(no_mangle)]
pub extern "C" fn rst_mesh_list_create(
    renderer: Option<&Renderer>,
    out: Option<&mut MaybeUninit<MeshList>>,
) -> Status {
    call("rst_mesh_list_create", renderer, |state| output(out, || state.core.create_mesh_list()))
}

/// Destroys a list.
#[unsafe(no_mangle)]
pub extern "C" fn rst_mesh_list_destroy(renderer: Option<&Renderer>, list: MeshList) -> Status {
    destroy("rst_mesh_list_destroy", renderer, list.id, |state| state.core.destroy_mesh_list(list))
}

/// Gives a list as the pass that draws it. Its arrays are the list's own, and hold until the list is
/// filled again or destroyed. Set `out->struct_size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_mesh_list_get_pass(
    renderer: Option<&Renderer>,
    list: MeshList,
    out: *mut MeshPass,
) -> Status {
    call("rst_mesh_list_get_pass", renderer, |state| {
        let held = state.core.mesh_list(list)?;
        let pass = MeshPass {
            struct_size: 0,
            flags: held.flags,
            clear_color: held.clear_color,
            clear_nearness: held.clear_nearness,
            draws: held.draws.as_ptr(),
            draw_count: held.draws.len(),
            draw_size: size_of::<MeshDraw>(),
            vertices: held.vertices.as_ptr(),
            vertex_count: held.vertices.len(),
            indices: held.indices.as_ptr().cast(),
            index_count: held.indices.len(),
            index_size: size_of::<u32>(),
            lights: held.lights.as_ptr(),
            light_count: held.lights.len(),
            light_size: size_of::<Light>(),
            apertures: held.apertures.as_ptr(),
            aperture_count: held.apertures.len(),
            aperture_size: size_of::<Aperture>(),
            spans: held.spans.as_ptr(),
            span_count: held.spans.len(),
            camera: held.camera,
        };
        // SAFETY: the header's pointer rule.
        unsafe { write_descriptor(out, &pass) }
    })
}

/// Finds the nearest triangle of a list that is drawn on a pixel of the target.
#[unsafe(no_mangle)]
pub extern "C" fn rst_mesh_list_pick(
    renderer: Option<&Renderer>,
    list: MeshList,
    pixel: Point,
    out: Option<&mut MaybeUninit<MeshHit>>,
) -> Status {
    call("rst_mesh_list_pick", renderer, |state| output(out, || state.core.pick_mesh(list, pixel)))
}

/// Draws a list, as `rst_canvas_draw_meshes` draws its pass.
#[unsafe(no_mangle)]
pub extern "C" fn rst_canvas_draw_mesh_list(
    renderer: Option<&Renderer>,
    canvas: Canvas,
    list: MeshList,
) -> Status {
    call("rst_canvas_draw_mesh_list", renderer, |state| state.core.draw_mesh_list(canvas, list))
}
