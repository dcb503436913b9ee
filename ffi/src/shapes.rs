//! What canvases draw besides the game's quads and text.

use crate::arguments::{array, descriptor};
use crate::renderer::{Renderer, call};
use crate::status::Status;
use rastrum_core::abi::*;

/// Sets every pixel inside the viewport and the clip: to `color` on an RGBA target, and to `index`
/// on an indexed one.
#[unsafe(no_mangle)]
pub extern "C" fn rst_canvas_clear(
    renderer: Option<&Renderer>,
    canvas: Canvas,
    color: Color,
    index: u8,
) -> Status {
    call("rst_canvas_clear", renderer, |state| state.core.clear(canvas, color, index))
}

/// Fills a rectangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_canvas_fill_rect(
    renderer: Option<&Renderer>,
    canvas: Canvas,
    paint: *const Paint,
    area: Rect,
) -> Status {
    call("rst_canvas_fill_rect", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let paint = unsafe { descriptor(paint, "paint")? };
        state.core.fill_rect(canvas, &paint, area)
    })
}

/// Fills the pixels of a rectangle whose distances from its left and top edges have an even sum,
/// however it is clipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_canvas_fill_checker(
    renderer: Option<&Renderer>,
    canvas: Canvas,
    paint: *const Paint,
    area: Rect,
) -> Status {
    call("rst_canvas_fill_checker", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let paint = unsafe { descriptor(paint, "paint")? };
        state.core.fill_checker(canvas, &paint, area)
    })
}

/// Fills a rectangle with a gradient.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_canvas_fill_gradient(
    renderer: Option<&Renderer>,
    canvas: Canvas,
    gradient: *const Gradient,
) -> Status {
    call("rst_canvas_fill_gradient", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let gradient = unsafe { descriptor(gradient, "gradient")? };
        state.core.fill_gradient(canvas, &gradient)
    })
}

/// Draws the pixels of a rectangle that are within `thickness` (zero is 1) of its edge, each once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_canvas_draw_outline(
    renderer: Option<&Renderer>,
    canvas: Canvas,
    paint: *const Paint,
    area: Rect,
    thickness: i32,
) -> Status {
    call("rst_canvas_draw_outline", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let paint = unsafe { descriptor(paint, "paint")? };
        state.core.draw_outline(canvas, &paint, area, thickness)
    })
}

/// Draws lines in order. If one is at fault, none is drawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_canvas_draw_lines(
    renderer: Option<&Renderer>,
    canvas: Canvas,
    paint: *const Paint,
    lines: *const Line,
    count: usize,
    line_size: usize,
) -> Status {
    call("rst_canvas_draw_lines", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (paint, lines) =
            unsafe { (descriptor(paint, "paint")?, array(lines, count, line_size, "lines")?) };
        state.core.draw_lines(canvas, &paint, &lines)
    })
}
