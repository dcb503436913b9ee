//! A Tiled map in the window, with a camera that the mouse and the keyboard move.

use crate::c_api::{FRAMES_PER_SECOND, Map, Sheet};
use crate::camera::notches;
use crate::options::Size;
use crate::window::Show;
use anyhow::Result;
use rastrum::{Layer, Rect, View};
use winit::event::{MouseButton, WindowEvent};
use winit::keyboard::{Key, NamedKey};

const FIRST_SIZE: Size = Size { width: 1280, height: 720 };
/// How far an arrow key moves, in the window's pixels.
const STEP: f64 = 48.0;
/// The zoom is two to a power, which one step changes by this.
const ZOOM_STEP: f64 = 0.25;
const MOST_POWER: f64 = 4.0;
/// Any smaller, and a view could hold more cells than a list can.
const LEAST_CELL_PIXELS: f64 = 4.0;

pub struct MapShow<'a> {
    map: &'a Map<'a>,
    name: &'a str,
    sheet: Sheet<'a>,
    /// The world position in the middle of the window.
    middle: [f64; 2],
    power: f64,
    cursor: [f64; 2],
    is_dragging: bool,
}

impl<'a> MapShow<'a> {
    pub fn new(map: &'a Map<'a>, name: &'a str) -> Result<Self> {
        let middle = extent(map).map(|(start, end)| start.midpoint(end));
        let sheet = Sheet::new(map, FIRST_SIZE)?;
        Ok(Self { map, name, sheet, middle, power: 0.0, cursor: [0.0; 2], is_dragging: false })
    }

    /// Moves the camera by so many of the window's pixels, but not off the map.
    fn pan(&mut self, by: [f64; 2]) {
        for (axis, (start, end)) in extent(self.map).into_iter().enumerate() {
            self.middle[axis] =
                (self.middle[axis] + by[axis] / self.power.exp2()).clamp(start, end);
        }
    }

    fn zoom(&mut self, steps: f64) {
        let cell = self.map.info.tile_width.min(self.map.info.tile_height);
        let least = (LEAST_CELL_PIXELS / f64::from(cell)).log2().ceil().clamp(-MOST_POWER, 0.0);
        self.power = (self.power + steps * ZOOM_STEP).clamp(least, MOST_POWER);
    }

    fn press(&mut self, key: Key<&str>) {
        match key {
            Key::Named(NamedKey::ArrowLeft) => self.pan([-STEP, 0.0]),
            Key::Named(NamedKey::ArrowRight) => self.pan([STEP, 0.0]),
            Key::Named(NamedKey::ArrowUp) => self.pan([0.0, -STEP]),
            Key::Named(NamedKey::ArrowDown) => self.pan([0.0, STEP]),
            Key::Character("+" | "=") => self.zoom(1.0),
            Key::Character("-") => self.zoom(-1.0),
            _ => {}
        }
    }
}

/// Where the map starts and ends on each axis.
fn extent(map: &Map<'_>) -> [(f64, f64); 2] {
    let Rect { x, y, width, height } = map.info.bounds;
    [(x, width), (y, height)].map(|(start, size)| (start.into(), (start + size).into()))
}

impl Show for MapShow<'_> {
    fn name(&self) -> String {
        self.name.into()
    }

    fn keys(&self) -> String {
        "Arrows, drag: pan   +, -, wheel: zoom".into()
    }

    fn first_size(&self) -> Size {
        FIRST_SIZE
    }

    fn draw(&mut self, frame: u32, size: Size, _: bool) -> Result<Vec<Layer>> {
        if size != self.sheet.target.size {
            self.sheet = Sheet::new(self.map, size)?;
        }
        let zoom = self.power.exp2();
        let view = View {
            x: self.middle[0] - f64::from(size.width) / 2.0 / zoom,
            y: self.middle[1] - f64::from(size.height) / 2.0 / zoom,
            zoom,
            viewport: Rect::new(0, 0, size.width as i32, size.height as i32),
        };
        let elapsed = u64::from(frame) * 1000 / u64::from(FRAMES_PER_SECOND);
        self.sheet.draw(view, 0, elapsed, self.map.info.background)?;
        Ok(vec![self.sheet.target.layer()])
    }

    fn handle(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => {
                self.press(event.logical_key.as_ref());
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                self.is_dragging = state.is_pressed();
            }
            WindowEvent::CursorMoved { position, .. } => {
                let [x, y] = std::mem::replace(&mut self.cursor, (*position).into());
                if self.is_dragging {
                    self.pan([x - position.x, y - position.y]);
                }
            }
            WindowEvent::MouseWheel { delta, .. } => self.zoom(notches(*delta)),
            _ => {}
        }
    }
}
