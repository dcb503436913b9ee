//! Work on a thread of its own, which has ended by the time that the call returns.

/// Gives none if no thread can be had, or the work panics.
#[cfg(not(target_os = "linux"))]
pub(super) fn run<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    std::thread::scope(|scope| {
        std::thread::Builder::new().spawn_scoped(scope, work).ok()?.join().ok()
    })
}

/// Gives none if no thread can be had, or the work panics.
///
/// Rust's own way to start one gives the calling thread a destructor, which keeps the library loaded.
#[cfg(target_os = "linux")]
pub(super) fn run<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    use std::ffi::{c_int, c_void};
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::ptr::{null, null_mut};

    type Start = extern "C" fn(*mut c_void) -> *mut c_void;
    type Job<'a> = &'a mut (dyn FnMut() + Send);
    unsafe extern "C" {
        fn pthread_create(
            thread: *mut usize,
            attributes: *const c_void,
            start: Start,
            argument: *mut c_void,
        ) -> c_int;
        fn pthread_join(thread: usize, result: *mut *mut c_void) -> c_int;
    }
    extern "C" fn start(job: *mut c_void) -> *mut c_void {
        // SAFETY: it is the job below, whose owner waits for this thread.
        let _ = catch_unwind(AssertUnwindSafe(unsafe { &mut *job.cast::<Job<'_>>() }));
        null_mut()
    }

    let (mut work, mut made, mut thread) = (Some(work), None, 0);
    let mut job: Job<'_> = &mut || made = work.take().map(|work| work());
    // SAFETY: a `pthread_t` is a word, and the job outlives the thread.
    unsafe {
        if pthread_create(&mut thread, null(), start, (&raw mut job).cast()) == 0 {
            pthread_join(thread, null_mut());
        }
    }
    made
}
