//! The fuzzers of the files that the project reads. Each gives whether its file was accepted.

use crate::renderer::{Owned, descriptor, output, succeeded};
use rastrum::*;
use std::ffi::{CStr, c_char, c_void};

unsafe extern "C" {
    fn fuzz_map_file(bytes: *const u8, size: usize) -> bool;
    fn fuzz_mxv_files(renderer: *mut c_void, files: *const *const u8, sizes: *const usize) -> bool;
}

/// An input is several files, with this between them.
const SEPARATOR: &[u8] = b"\n@@@\n";

/// Of 8x4 grey pixels.
const IMAGE: &[u8] =
    b"\0\0\x03\0\0\0\0\0\0\0\0\0\x08\0\x04\0\x08\x20abcdefghijklmnopqrstuvwxyz012345";

/// Each is an allocation of its own, so that a sanitizer sees a read past its end.
fn files(mut input: &[u8]) -> Vec<Box<[u8]>> {
    let mut files = Vec::new();
    while let Some(end) = input.windows(SEPARATOR.len()).position(|bytes| bytes == SEPARATOR) {
        files.push(input[..end].into());
        input = &input[end + SEPARATOR.len()..];
    }
    files.push(input.into());
    files
}

/// Reads a .map file that is the input over and over, and furnishes its hospital.
pub fn map_file(input: &[u8]) -> bool {
    const FILE_BYTES: usize = 163_948;
    let size = if input.last() == Some(&255) { input.len() } else { FILE_BYTES };
    let bytes: Box<[u8]> = input.iter().copied().cycle().take(size).collect();
    // SAFETY: the bytes have that size.
    unsafe { fuzz_map_file(bytes.as_ptr(), bytes.len()) }
}

/// Reads a .mxv file and then a .stp, a .rtl and a .bsp one, and draws the level.
pub fn mxv_file(input: &[u8]) -> bool {
    let (renderer, mut files) = (Owned::new(BACKEND_SOFTWARE, 1, SIMD_BEST), files(input));
    files.resize(4, Box::default());
    let (starts, sizes): (Vec<_>, Vec<_>) =
        files.iter().map(|file| (file.as_ptr(), file.len())).unzip();
    // SAFETY: there are four files, of those sizes.
    let is_drawn = unsafe { fuzz_mxv_files(renderer.0.cast(), starts.as_ptr(), sizes.as_ptr()) };
    assert!(succeeded(rst_renderer_finish(renderer.get())));
    is_drawn
}

/// A path that starts with a digit names that file of the input. Any other is [`IMAGE`].
unsafe extern "C" fn read_file(
    files: *mut c_void,
    path: *const c_char,
    bytes: *mut *const c_void,
    size: *mut usize,
) -> i32 {
    // SAFETY: `load_map` passes its files, and the library a string.
    let (files, path) = unsafe { (&*files.cast::<Vec<Box<[u8]>>>(), CStr::from_ptr(path)) };
    let file = match path.to_bytes() {
        [digit @ b'0'..=b'9', ..] => files.get(usize::from(digit - b'0')).map(|file| &**file),
        _ => Some(IMAGE),
    };
    let Some(file) = file else { return 1 };
    // SAFETY: the library passes both outputs.
    unsafe { (*bytes, *size) = (file.as_ptr().cast(), file.len()) };
    0
}

/// The map that is the first file of an input.
pub(crate) fn load_map(renderer: &Owned, input: &[u8]) -> Option<Tiled> {
    let mut files = files(input);
    let (path, user) = (c"0.tmx".as_ptr(), (&raw mut files).cast());
    let desc = TiledDesc { path, read: Some(read_file), user, ..descriptor() };
    // SAFETY: the descriptor is whole, and the files outlive the call.
    output(|out| unsafe { rst_tiled_create(renderer.get(), &desc, out) })
}

/// Reads a Tiled map, asks for all that it holds and draws it. Nothing of it may be left behind.
pub fn tiled(input: &[u8]) -> bool {
    /// The pools keep their slots.
    const MOST_BYTES_LEFT: u64 = 1 << 20;
    let renderer = Owned::new(BACKEND_SOFTWARE, 1, SIMD_BEST);
    let (canvas, list) = renderer.create_stage(48, 32).expect("there is room");
    let before = renderer.memory_used();
    let map = load_map(&renderer, input);
    if let Some(map) = map {
        look_at(&renderer, map, canvas, list);
        assert!(succeeded(rst_tiled_destroy(renderer.get(), map)));
    } else {
        assert!(renderer.memory_used() - before < MOST_BYTES_LEFT);
    }
    map.is_some()
}

fn look_at(renderer: &Owned, map: Tiled, canvas: Canvas, list: List) {
    let (renderer, mut info) = (renderer.get(), descriptor::<TiledInfo>());
    // SAFETY: every descriptor is whole.
    unsafe {
        assert!(succeeded(rst_tiled_get_info(renderer, map, &mut info)));
        for number in 0..32 {
            succeeded(rst_tiled_get_layer(renderer, map, number, &mut descriptor()));
            succeeded(rst_tiled_get_object(renderer, map, number, &mut descriptor()));
            succeeded(rst_tiled_get_property(renderer, map, number, &mut descriptor()));
            succeeded(rst_tiled_get_tile(renderer, map, number, 150, &mut descriptor()));
        }
        let Rect { x, y, width, height } = info.bounds;
        let (x, y) = (f64::from(x), f64::from(y));
        let (right, bottom) = (x + f64::from(width), y + f64::from(height));
        for (x, y, zoom, time) in
            [(x, y, 1.0, 0), (right - 20.5, bottom - 9.0, 2.5, 150), (-40.0, -9.0, 0.25, u64::MAX)]
        {
            let view = View { x, y, zoom, viewport: Rect::new(0, 0, 48, 32) };
            let frame = TiledFrame { flags: FRAME_SKIP_TEXT, view, time, ..descriptor() };
            succeeded(rst_tiled_fill_list(renderer, map, &frame, list));
            succeeded(rst_canvas_set_view(renderer, canvas, Some(&view)));
            succeeded(rst_canvas_draw_list(renderer, canvas, list));
        }
    }
    assert!(succeeded(rst_renderer_finish(renderer)));
}
