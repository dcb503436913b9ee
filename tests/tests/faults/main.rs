//! Devices, allocations and surfaces that fail, at each point of a frame in turn.

mod game;
mod headless;
#[cfg(target_os = "linux")]
mod windowed;
#[cfg(target_os = "linux")]
mod xcb;
