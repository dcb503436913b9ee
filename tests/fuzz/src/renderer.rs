//! A renderer with a small budget, and the few typed calls that every fuzzer makes.

use bytemuck::Pod;
use rastrum::*;
use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::ptr;

/// Small, so that it is often reached and no run is slow.
pub const BUDGET_BYTES: u64 = 8 << 20;

pub struct Owned(pub *mut Renderer);

impl Owned {
    pub fn new(backend: Backend, threads: u32, simd_limit: SimdLimit) -> Self {
        let desc = RendererDesc { backend, threads, simd_limit, ..descriptor() };
        // SAFETY: the descriptor is whole.
        let made = output(|out| unsafe { rst_renderer_create(&desc, out) });
        let renderer = Self(made.unwrap_or_else(|| panic!("{}", last_error())));
        renderer.renew_budget();
        renderer
    }

    pub fn get(&self) -> Option<&Renderer> {
        // SAFETY: it lives until this is dropped.
        unsafe { self.0.as_ref() }
    }

    pub fn backend(&self) -> Backend {
        let mut info: BackendInfo = descriptor();
        // SAFETY: the descriptor is whole.
        assert_eq!(unsafe { rst_renderer_get_backend(self.get(), &mut info) }, OK);
        info.backend
    }

    pub fn memory_used(&self) -> u64 {
        output(|out| rst_renderer_get_memory_used(self.get(), out)).expect("it cannot fail")
    }

    /// Leaves it [`BUDGET_BYTES`] more than it has in use.
    pub fn renew_budget(&self) {
        let bytes = self.memory_used() + BUDGET_BYTES;
        assert_eq!(rst_renderer_set_memory_budget(self.get(), bytes), OK);
    }

    /// An image's texels, unless the handle is no live image's.
    pub fn read(&self, image: Image) -> Option<Vec<u8>> {
        let mut desc: ImageDesc = descriptor();
        // SAFETY: the descriptor is whole.
        succeeded(unsafe { rst_image_get_desc(self.get(), image, &mut desc) }).then_some(())?;
        let is_color = desc.format < FORMAT_INDEX8;
        let format = if is_color { FORMAT_RGBA8_PREMULTIPLIED } else { desc.format };
        let mut bytes = vec![0_u8; desc.width as usize * desc.height as usize * 4];
        let transfer = Transfer { format, ..descriptor() };
        // SAFETY: the descriptor is whole, and the buffer has that size.
        let status = unsafe {
            rst_image_read(self.get(), image, &transfer, bytes.as_mut_ptr().cast(), bytes.len())
        };
        assert_eq!(status, OK, "{}", last_error());
        Some(bytes)
    }

    /// A canvas on a new RGBA image, and a list.
    pub fn create_stage(&self, width: i32, height: i32) -> Option<(Canvas, List)> {
        let desc = ImageDesc { width, height, ..descriptor() };
        // SAFETY: the descriptor is whole.
        let target =
            output(|out| unsafe { rst_image_create(self.get(), &desc, ptr::null(), 0, out) })?;
        let desc = CanvasDesc { target, ..descriptor() };
        // SAFETY: the same.
        let canvas = output(|out| unsafe { rst_canvas_create(self.get(), &desc, out) })?;
        Some((canvas, output(|out| rst_list_create(self.get(), out))?))
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: it is not used again.
        assert_eq!(unsafe { rst_renderer_destroy(self.0) }, OK);
    }
}

/// A descriptor of zeros, with its size set.
pub fn descriptor<T: Pod>() -> T {
    let mut zeros = T::zeroed();
    bytemuck::bytes_of_mut(&mut zeros)[..4].copy_from_slice(&(size_of::<T>() as u32).to_ne_bytes());
    zeros
}

/// Whether a call worked. Bad input may be refused, but never for a fault in the library.
#[track_caller]
pub fn succeeded(status: Status) -> bool {
    assert!((OK..=ERROR_UNAVAILABLE).contains(&status), "status {status}: {}", last_error());
    status == OK
}

/// What a call writes to its last argument, if it works.
#[track_caller]
pub fn output<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> Status) -> Option<T> {
    let mut out = MaybeUninit::uninit();
    // SAFETY: a call that works has written it.
    succeeded(call(Some(&mut out))).then(|| unsafe { out.assume_init() })
}

pub fn last_error() -> String {
    // SAFETY: it is never null, and ends in a zero.
    unsafe { CStr::from_ptr(rst_last_error()) }.to_str().expect("a message is UTF-8").into()
}
