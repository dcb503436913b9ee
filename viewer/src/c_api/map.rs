//! A Tiled map, which lasts as long as its renderer, and a target to draw views of it on.

use super::{Renderer, Target, check, created};
use crate::options::{RenderOptions, Size};
use anyhow::Result;
use rastrum::*;
use std::ffi::{CStr, CString};

pub struct Map<'a> {
    renderer: &'a Renderer,
    handle: Tiled,
    list: List,
    pub options: &'a RenderOptions,
    pub info: TiledInfo,
}

impl<'a> Map<'a> {
    /// Loads the map that the options name, and hides the layers that they do.
    pub fn load(renderer: &'a Renderer, options: &'a RenderOptions) -> Result<Self> {
        let (raw, path) = (renderer.raw(), CString::new(options.map.as_str())?);
        let desc = descriptor!(TiledDesc { path: path.as_ptr() });
        // SAFETY: the descriptor is whole, and `path` outlives the call.
        let handle = created(|out| unsafe { rst_tiled_create(raw, &desc, out) })?;
        let mut info = descriptor!(TiledInfo {});
        // SAFETY: `info` is as large as it says.
        check(unsafe { rst_tiled_get_info(raw, handle, &mut info) })?;
        let list = created(|out| rst_list_create(raw, out))?;
        let map = Self { renderer, handle, list, options, info };
        options.hide_layer.iter().try_for_each(|name| map.hide(name))?;
        Ok(map)
    }

    /// As in Tiled's own rasterizer, a group's name hides nothing.
    fn hide(&self, name: &str) -> Result<()> {
        let (raw, wanted, mut found) = (self.renderer.raw(), name.to_lowercase(), false);
        for number in 0..self.info.layer_count {
            let mut layer = descriptor!(TiledLayer {});
            // SAFETY: `layer` is as large as it says, and then has a name that the map keeps.
            let name = unsafe {
                check(rst_tiled_get_layer(raw, self.handle, number, &mut layer))?;
                CStr::from_ptr(layer.name).to_string_lossy()
            };
            if layer.kind != TILED_LAYER_GROUP && name.to_lowercase() == wanted {
                check(rst_tiled_set_layer_visible(raw, self.handle, number, 0))?;
                found = true;
            }
        }
        if !found {
            eprintln!(
                "rastrum: warning: no layer of tiles, objects or an image is called {name:?}"
            );
        }
        Ok(())
    }
}

/// A target for views of a map.
pub struct Sheet<'a> {
    map: &'a Map<'a>,
    pub target: Target<'a>,
}

impl<'a> Sheet<'a> {
    pub fn new(map: &'a Map<'a>, size: Size) -> Result<Self> {
        Ok(Self { map, target: Target::new(map.renderer, size)? })
    }

    /// Draws a view over a colour, `elapsed` milliseconds after the options' time.
    pub fn draw(&mut self, view: View, flags: u32, elapsed: u64, under: Color) -> Result<()> {
        let Map { renderer, handle, list, options, .. } = *self.map;
        let flags = flags | if options.skip_text { FRAME_SKIP_TEXT } else { 0 };
        let time = options.time.saturating_add(elapsed);
        let (raw, frame) = (renderer.raw(), descriptor!(TiledFrame { flags, view, time }));
        // SAFETY: the descriptor is whole.
        check(unsafe { rst_tiled_fill_list(raw, handle, &frame, list) })?;
        check(rst_canvas_set_view(raw, self.target.canvas, Some(&view)))?;
        self.target.clear(under)?;
        check(rst_canvas_draw_list(raw, self.target.canvas, list))
    }

    /// Reads an area as straight RGBA, into rows that are `pitch` bytes apart.
    pub fn read(&mut self, area: Rect, pitch: u32, pixels: &mut [u8]) -> Result<()> {
        let (raw, transfer) = (self.map.renderer.raw(), descriptor!(Transfer { area, pitch }));
        // SAFETY: the descriptor is whole, and the pointer comes with its slice's own length.
        check(unsafe {
            rst_image_read(
                raw,
                self.target.image,
                &transfer,
                pixels.as_mut_ptr().cast(),
                pixels.len(),
            )
        })
    }
}
