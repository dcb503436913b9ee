//! The boundary that every call runs in: nothing unwinds past it, and failures become a status.

use rastrum_core::{Error, ErrorKind};
use std::any::Any;
use std::cell::RefCell;
use std::ffi::c_char;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call went: `RST_OK` or one of `RST_ERROR_*`.
pub type Status = i32;
/// It worked.
pub const OK: Status = 0;
/// A value that the call does not accept.
pub const ERROR_INVALID_ARGUMENT: Status = 1;
/// A handle that was destroyed, is of another kind, or is another renderer's.
pub const ERROR_STALE_HANDLE: Status = 2;
/// Past a stated limit.
pub const ERROR_LIMIT: Status = 3;
/// The renderer's memory budget, the host or the device has no room left.
pub const ERROR_OUT_OF_MEMORY: Status = 4;
/// The backend is not built in, or has no driver or device; or the window cannot be drawn in.
pub const ERROR_UNAVAILABLE: Status = 5;
/// The pixels asked for went with a lost GPU: see `rst_renderer_take_lost_images`.
pub const ERROR_DEVICE_LOST: Status = 6;
/// A call on this renderer has not returned: another thread's, or one that ran a callback.
pub const ERROR_BUSY: Status = 7;
/// A fault in Rastrum. The renderer can only be destroyed.
pub const ERROR_INTERNAL: Status = 8;

/// This header's version, as `major * 1000000 + minor * 1000 + patch`.
pub const VERSION: u32 = 1000;

const MESSAGE_BYTES: usize = 512;

thread_local! {
    // A plain array has no destructor, which would keep the library from being unloaded.
    static LAST_ERROR: RefCell<[u8; MESSAGE_BYTES]> = const { RefCell::new([0; MESSAGE_BYTES]) };
}

/// A status that is not `OK`, and its cause.
pub(crate) struct Failure(pub Status, pub String);

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::InvalidArgument => ERROR_INVALID_ARGUMENT,
            ErrorKind::StaleHandle => ERROR_STALE_HANDLE,
            ErrorKind::Limit => ERROR_LIMIT,
            ErrorKind::OverBudget | ErrorKind::OutOfMemory => ERROR_OUT_OF_MEMORY,
            ErrorKind::Unavailable => ERROR_UNAVAILABLE,
            ErrorKind::DeviceLost => ERROR_DEVICE_LOST,
        };
        Self(status, error.to_string())
    }
}

/// Runs the body of the entry point `name`.
#[inline]
pub(crate) fn boundary(name: &str, body: impl FnOnce() -> Result<(), Failure>) -> Status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => OK,
        Ok(Err(failure)) => record(name, failure),
        Err(panic) => record(name, internal(panic)),
    }
}

#[cold]
#[inline(never)]
fn internal(panic: Box<dyn Any + Send>) -> Failure {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
    Failure(ERROR_INTERNAL, format!("internal fault: {text}"))
}

#[cold]
#[inline(never)]
fn record(name: &str, Failure(status, cause): Failure) -> Status {
    LAST_ERROR.with_borrow_mut(|buffer| write_c_string(buffer, &format!("{name}: {cause}")));
    status
}

/// Fills a buffer with as many whole characters as leave room for a terminating zero.
pub(crate) fn write_c_string(mut buffer: &mut [u8], text: &str) {
    buffer.fill(0);
    let length = (0..buffer.len()).rfind(|&length| text.is_char_boundary(length)).unwrap_or(0);
    buffer.write_all(&text.as_bytes()[..length]).expect("the length is within the buffer");
}

/// The call and the cause of this thread's last failure, in UTF-8; empty if there has been none.
/// Never null. It holds until this thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn rst_last_error() -> *const c_char {
    LAST_ERROR.with(|buffer| buffer.as_ptr().cast())
}

/// The library's version, in the form of `RST_VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn rst_version() -> u32 {
    VERSION
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_is_the_crates() {
        let parts = env!("CARGO_PKG_VERSION").split('.').map(|part| part.parse::<u32>().unwrap());
        assert_eq!(parts.fold(0, |all, part| all * 1000 + part), VERSION);
    }

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(boundary("rst_test", || panic!("on purpose")), ERROR_INTERNAL);
        LAST_ERROR.with_borrow(|text| {
            assert!(text.starts_with(b"rst_test: internal fault: on purpose\0"))
        });
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        let mut buffer = [1; 5];
        write_c_string(&mut buffer, "aéé");
        assert_eq!(&buffer, b"a\xc3\xa9\0\0");
    }
}
