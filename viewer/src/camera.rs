//! From keys and the mouse to a demo's controls.

use crate::c_api::Controls;
use rastrum::Point;
use std::collections::HashSet;
use std::time::Instant;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

/// Of a held key: pixels, doublings of the zoom and radians, to a second.
const PAN_SPEED: f64 = 600.0;
const ZOOM_SPEED: f64 = 1.5;
const TURN_SPEED: f64 = 1.6;
const RADIANS_PER_PIXEL: f64 = 0.004;
/// The zoom is two to a power, which one notch of the wheel changes by this.
const ZOOM_STEP: f64 = 0.25;
const LEAST_POWER: f64 = -2.0;
const MOST_POWER: f64 = 2.0;
const FARTHEST_PAN: f64 = 8192.0;
/// After a longer frame, held keys move no further than in this many seconds.
const LONGEST_STEP: f64 = 0.1;
/// How far a touchpad scrolls for one notch.
const NOTCH_PIXELS: f64 = 48.0;

/// How far the wheel has turned away from the player.
pub fn notches(delta: MouseScrollDelta) -> f64 {
    match delta {
        MouseScrollDelta::LineDelta(_, lines) => lines.into(),
        MouseScrollDelta::PixelDelta(by) => by.y / NOTCH_PIXELS,
    }
}

/// A 2D demo heeds the pan and the zoom, and a 3D one the flight, so the same keys serve both.
#[derive(Default)]
pub struct Camera {
    held: HashSet<KeyCode>,
    pointer: Option<[f64; 2]>,
    is_dragging: bool,
    /// Since the last frame.
    dragged: [f64; 2],
    pan: [f64; 2],
    power: f64,
    last_frame: Option<Instant>,
}

impl Camera {
    /// Undoes every pan and zoom.
    pub fn reset(&mut self) {
        (self.pan, self.power) = ([0.0; 2], 0.0);
    }

    pub fn handle(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::KeyboardInput { event, .. } => match event.physical_key {
                PhysicalKey::Code(key) if event.state.is_pressed() => drop(self.held.insert(key)),
                PhysicalKey::Code(key) => drop(self.held.remove(&key)),
                PhysicalKey::Unidentified(_) => {}
            },
            WindowEvent::Focused(false) => self.held.clear(),
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                self.is_dragging = state.is_pressed();
            }
            WindowEvent::CursorMoved { position, .. } => {
                let before = self.pointer.replace((*position).into());
                if let Some([x, y]) = before.filter(|_| self.is_dragging) {
                    self.dragged =
                        [self.dragged[0] + position.x - x, self.dragged[1] + position.y - y];
                }
            }
            WindowEvent::CursorLeft { .. } => self.pointer = None,
            WindowEvent::MouseWheel { delta, .. } => self.power += notches(*delta) * ZOOM_STEP,
            _ => {}
        }
    }

    /// The controls for a frame that starts now.
    pub fn advance(&mut self) -> Controls {
        use KeyCode::*;
        let last = self.last_frame.replace(Instant::now());
        let seconds = last.map_or(0.0, |last| last.elapsed().as_secs_f64().min(LONGEST_STEP));
        let held = |key| if self.held.contains(&key) { seconds } else { 0.0 };
        let axis = |less, more| held(more) - held(less);
        let (arrows, letters) = (
            [axis(ArrowLeft, ArrowRight), axis(ArrowUp, ArrowDown)],
            [axis(KeyA, KeyD), axis(KeyW, KeyS)],
        );
        let movement = [letters[0], axis(KeyQ, KeyE), -letters[1]].map(|seconds| seconds as f32);
        let zooming = axis(Minus, Equal) + axis(NumpadSubtract, NumpadAdd);

        self.power = (self.power + zooming * ZOOM_SPEED).clamp(LEAST_POWER, MOST_POWER);
        let (zoom, dragged) = (self.power.exp2(), std::mem::take(&mut self.dragged));
        self.pan = [0, 1].map(|axis| {
            let pixels = (arrows[axis] + letters[axis]) * PAN_SPEED - dragged[axis];
            (self.pan[axis] + pixels / zoom).clamp(-FARTHEST_PAN, FARTHEST_PAN)
        });
        let [yaw, dip] =
            [0, 1].map(|axis| arrows[axis] * TURN_SPEED + dragged[axis] * RADIANS_PER_PIXEL);
        let [x, y] = self.pointer.unwrap_or_default().map(|at| at.floor() as i32);
        Controls {
            // In whole pixels, which are the fastest to draw.
            pan: self.pan.map(|pan| (pan * zoom).round() / zoom),
            zoom,
            pointer: Point { x, y },
            has_pointer: self.pointer.is_some(),
            movement,
            turn: [yaw as f32, -dip as f32],
        }
    }
}
