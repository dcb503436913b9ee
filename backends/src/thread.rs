//! A thread that is joined when it is dropped.
//!
//! On Unix the standard library's `spawn` leaves a destructor in the storage of the thread that calls
//! it, which keeps a shared library loaded for as long as that thread lives.

use std::io;

#[cfg(unix)]
pub(crate) struct Thread(usize);

#[cfg(unix)]
impl Thread {
    /// `work` must not panic.
    pub fn spawn<F: FnOnce() + Send + 'static>(work: F) -> io::Result<Self> {
        extern "C" fn start<F: FnOnce()>(work: *mut libc::c_void) -> *mut libc::c_void {
            // SAFETY: `spawn` has given up this box.
            (unsafe { Box::from_raw(work.cast::<F>()) })();
            std::ptr::null_mut()
        }
        let (work, mut id) = (Box::into_raw(Box::new(work)), 0 as libc::pthread_t);
        // SAFETY: the output is a local, and `start` is given the type of box that it takes.
        match unsafe { libc::pthread_create(&mut id, std::ptr::null(), start::<F>, work.cast()) } {
            0 => Ok(Self(id as usize)),
            code => {
                // SAFETY: no thread has taken the box.
                drop(unsafe { Box::from_raw(work) });
                Err(io::Error::from_raw_os_error(code))
            }
        }
    }
}

#[cfg(unix)]
impl Drop for Thread {
    fn drop(&mut self) {
        // SAFETY: the thread has been neither joined nor detached.
        unsafe { libc::pthread_join(self.0 as libc::pthread_t, std::ptr::null_mut()) };
    }
}

#[cfg(not(unix))]
pub(crate) struct Thread(Option<std::thread::JoinHandle<()>>);

#[cfg(not(unix))]
impl Thread {
    /// `work` must not panic.
    pub fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        std::thread::Builder::new().spawn(work).map(Some).map(Self)
    }
}

#[cfg(not(unix))]
impl Drop for Thread {
    fn drop(&mut self) {
        let _ = self.0.take().map(std::thread::JoinHandle::join);
    }
}
