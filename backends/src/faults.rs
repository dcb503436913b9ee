//! Failures on demand, for tests. Without the `faults` feature none can be set, and the points
//! where they strike cost nothing.

use rastrum_core::{Error, ErrorKind, Result};

/// What fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "faults"), allow(dead_code, reason = "some builds have no such point"))]
pub enum Fault {
    /// A GPU is lost.
    Device,
    /// A GPU or the window system has no memory to give.
    Memory,
    /// The window cannot be had or drawn in.
    Surface,
    /// A GPU's driver does not compile a shader.
    Shader,
}

#[cfg(feature = "faults")]
thread_local! {
    /// The fault, the points that it has yet to pass over, and those that it will then strike.
    static PLAN: std::cell::Cell<(Fault, u32, u32)> =
        const { std::cell::Cell::new((Fault::Device, 0, 0)) };
}

/// Has this thread pass `after` points where the fault can strike, and fail at the `times` after.
#[cfg(feature = "faults")]
pub fn inject(fault: Fault, after: u32, times: u32) {
    PLAN.set((fault, after, times));
}

/// Ends the injection, and gives the number of strikes that did not happen.
#[cfg(feature = "faults")]
pub fn withdraw() -> u32 {
    PLAN.replace((Fault::Device, 0, 0)).2
}

/// A point where a fault can strike.
#[inline]
pub(crate) fn point(fault: Fault) -> Result<()> {
    if !strikes(fault) {
        return Ok(());
    }
    let kind = match fault {
        Fault::Device => ErrorKind::DeviceLost,
        Fault::Memory | Fault::Shader => ErrorKind::OutOfMemory,
        Fault::Surface => ErrorKind::Unavailable,
    };
    Err(Error::new(kind, format_args!("an injected {fault:?} fault")))
}

#[cfg(feature = "faults")]
fn strikes(fault: Fault) -> bool {
    let (planned, after, times) = PLAN.get();
    if planned != fault || times == 0 {
        return false;
    }
    PLAN.set(if after > 0 { (fault, after - 1, times) } else { (fault, 0, times - 1) });
    after == 0
}

#[cfg(not(feature = "faults"))]
fn strikes(_: Fault) -> bool {
    false
}
