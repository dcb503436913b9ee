//! Fonts and text.

use crate::arguments::{array, descriptor, optional_descriptor, output, values};
use crate::renderer::{Renderer, call, destroy};
use crate::status::Status;
use rastrum_core::abi::*;
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// Creates a font from a table of glyphs, or with a `count` of 0 from a grid of equal cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_font_create(
    renderer: Option<&Renderer>,
    desc: *const FontDesc,
    glyphs: *const Glyph,
    count: usize,
    glyph_size: usize,
    out: Option<&mut MaybeUninit<Font>>,
) -> Status {
    call("rst_font_create", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (desc, glyphs) =
            unsafe { (descriptor(desc, "desc")?, array(glyphs, count, glyph_size, "glyphs")?) };
        output(out, || state.core.create_font(&desc, &glyphs))
    })
}

/// Destroys a font, but not its atlas.
#[unsafe(no_mangle)]
pub extern "C" fn rst_font_destroy(renderer: Option<&Renderer>, font: Font) -> Status {
    destroy("rst_font_destroy", renderer, font.id, |state| state.core.destroy_font(font))
}

/// Gives the room that a text of `text_size` bytes takes. `layout` may be null, for every default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_text_measure(
    renderer: Option<&Renderer>,
    layout: *const TextLayout,
    text: *const c_char,
    text_size: usize,
    out: Option<&mut MaybeUninit<TextSize>>,
) -> Status {
    call("rst_text_measure", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (layout, text) = unsafe {
            (optional_descriptor(layout, "layout")?, values(text.cast(), text_size, "text")?)
        };
        output(out, || state.core.measure_text(&layout, text))
    })
}

/// Draws a text of `text_size` bytes. `layout` may be null, for every default.
///
/// The built-in font, and any with an alpha atlas, takes the paint's `color` or `index`. Another
/// atlas keeps its own colours, unless the paint has a remap, a tint or `RST_QUAD_SILHOUETTE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rst_canvas_draw_text(
    renderer: Option<&Renderer>,
    canvas: Canvas,
    paint: *const Paint,
    layout: *const TextLayout,
    text: *const c_char,
    text_size: usize,
) -> Status {
    call("rst_canvas_draw_text", renderer, |state| {
        // SAFETY: the header's pointer rule.
        let (paint, layout, text) = unsafe {
            (
                descriptor(paint, "paint")?,
                optional_descriptor(layout, "layout")?,
                values(text.cast(), text_size, "text")?,
            )
        };
        state.core.draw_text(canvas, &paint, &layout, text)
    })
}
