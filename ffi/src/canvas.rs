//! Canvases, their views, and quads.

use crate::arguments::{array, descriptor, output, required, values, write_array};
use crate::renderer::{Renderer, State, call, destroy};
use crate::status::{Status, boundary};
use rastrum_core::abi::*;
use std::mem::MaybeUninit;

/// Creates a canvas, whose world pixels are at first its target's own. It does not own the target,
/// the palette or the table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_canvas_create(
    renderer: Option<&Renderer>,
    desc: *const CanvasDesc,
    out: Option<&mut MaybeUninit<Canvas>>,
) -> Status {
    call("rst_canvas_create", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let desc = unsafe { descriptor(desc, "desc")? };
        output(out, || state.core.create_canvas(&desc))
    })
}

/// Destroys a canvas.
#[unsafe(no_mangle)]
pub extern "C" fn rst_canvas_destroy(renderer: Option<&Renderer>, canvas: Canvas) -> Status {
    destroy("rst_canvas_destroy", renderer, canvas.id, |state| state.core.destroy_canvas(canvas))
}

/// Sets the view for later draws and picks; null is the all-zero view. Clips already pushed stay
/// where they are on the target.
#[unsafe(no_mangle)]
pub extern "C" fn rst_canvas_set_view(
    renderer: Option<&Renderer>,
    canvas: Canvas,
    view: Option<&View>,
) -> Status {
    call("rst_canvas_set_view", renderer, |state| {
        state.core.set_view(canvas, view.unwrap_or(&View::default()))
    })
}

/// Sets the palette of later quads that name none. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn rst_canvas_set_palette(
    renderer: Option<&Renderer>,
    canvas: Canvas,
    palette: Palette,
) -> Status {
    call("rst_canvas_set_palette", renderer, |state| state.core.set_canvas_palette(canvas, palette))
}

/// Narrows the clip to a rectangle of world pixels, as the view shows it now.
#[unsafe(no_mangle)]
pub extern "C" fn rst_canvas_push_clip(
    renderer: Option<&Renderer>,
    canvas: Canvas,
    clip: Rect,
) -> Status {
    call("rst_canvas_push_clip", renderer, |state| state.core.push_clip(canvas, clip))
}

/// Undoes the last `rst_canvas_push_clip`.
#[unsafe(no_mangle)]
pub extern "C" fn rst_canvas_pop_clip(renderer: Option<&Renderer>, canvas: Canvas) -> Status {
    call("rst_canvas_pop_clip", renderer, |state| state.core.pop_clip(canvas))
}

/// Draws quads in order. If one is at fault, none is drawn. A quad cannot read the canvas's own
/// target: use `rst_image_copy`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_canvas_draw_quads(
    renderer: Option<&Renderer>,
    canvas: Canvas,
    quads: *const Quad,
    count: usize,
    quad_size: usize,
) -> Status {
    call("rst_canvas_draw_quads", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let quads = unsafe { array(quads, count, quad_size, "quads")? };
        state.core.draw_quads(canvas, &quads)
    })
}

/// Draws a list, as `rst_canvas_draw_quads` would its quads.
#[unsafe(no_mangle)]
pub extern "C" fn rst_canvas_draw_list(
    renderer: Option<&Renderer>,
    canvas: Canvas,
    list: List,
) -> Status {
    call("rst_canvas_draw_list", renderer, |state| state.core.draw_list(canvas, list))
}

/// Finds the last quad of a list that the canvas, as it is now, would draw on a pixel of its
/// target. `out->index` is -1 if there is none. Filtered quads are judged by the nearest texel.
#[unsafe(no_mangle)]
pub extern "C" fn rst_canvas_pick(
    renderer: Option<&Renderer>,
    canvas: Canvas,
    list: List,
    pixel: Point,
    out: Option<&mut MaybeUninit<Hit>>,
) -> Status {
    call("rst_canvas_pick", renderer, |state| output(out, || state.core.pick(canvas, list, pixel)))
}

/// Scales, turns and places each quad by the transform of the same index, at fractional positions
/// too. Set the quad's `image`, `source` and flips first: this sets its rectangle and its steps,
/// and takes the flips into them. A mask is not transformed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_quad_transform(
    renderer: Option<&Renderer>,
    transforms: *const Transform,
    quads: *mut Quad,
    count: usize,
    quad_size: usize,
) -> Status {
    call("rst_quad_transform", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (transforms, given) = unsafe {
            (values(transforms, count, "transforms")?, array(quads, count, quad_size, "quads")?)
        };
        let State { core, placed, .. } = state;
        placed.clear();
        for (index, (transform, quad)) in transforms.iter().zip(given.iter()).enumerate() {
            let name = |error: rastrum_core::Error| error.within(format_args!("quads[{index}]"));
            placed.push(core.transform(transform, quad).map_err(name)?);
        }
        drop(given);
        // SAFETY: the header's pointer rule.
        unsafe { write_array(quads, count, quad_size, "quads", placed.iter().copied()) }
    })
}

/// Gives the world pixel that a pixel of the target shows, or would if the viewport reached it.
#[unsafe(no_mangle)]
pub extern "C" fn rst_view_to_world(
    view: Option<&View>,
    pixel: Point,
    out: Option<&mut MaybeUninit<Point>>,
) -> Status {
    boundary("rst_view_to_world", || Ok(output(out, || required(view, "view")?.to_world(pixel))?))
}
