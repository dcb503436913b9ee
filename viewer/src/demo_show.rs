//! The demos in the window.

use crate::c_api::{Demo, Renderer};
use crate::camera::Camera;
use crate::options::{DemoName, DemoOptions, Size};
use crate::window::{Show, pressed};
use anyhow::Result;
use clap::ValueEnum;
use rastrum::Layer;
use winit::event::WindowEvent;
use winit::keyboard::{Key, NamedKey};

pub struct DemoShow<'a> {
    renderer: &'a Renderer,
    /// The demo on the command line, which alone gets its level and its pose.
    first: (DemoName, &'a DemoOptions),
    name: DemoName,
    /// None when it is to be started afresh.
    demo: Option<Demo<'a>>,
    camera: Camera,
}

impl<'a> DemoShow<'a> {
    pub fn new(
        renderer: &'a Renderer,
        demo: Demo<'a>,
        name: DemoName,
        options: &'a DemoOptions,
    ) -> Self {
        Self { renderer, first: (name, options), name, demo: Some(demo), camera: Camera::default() }
    }

    /// Starts the demo at a size, where its camera has been flown to if it is running.
    fn start(&mut self, size: Size) -> Result<&mut Demo<'a>> {
        let mut options = DemoOptions { size, ..self.first.1.clone() };
        if self.name != self.first.0 {
            (options.level, options.pose, options.group_ids) = (None, None, false);
        }
        options.pose = self.demo.take().and_then(|demo| demo.pose()).or(options.pose);
        Ok(self.demo.insert(Demo::start(self.renderer, self.name, &options)?))
    }

    fn choose(&mut self, number: usize) {
        if let Some(&name) = DemoName::value_variants().get(number) {
            (self.name, self.demo) = (name, None);
            self.camera.reset();
        }
    }
}

impl Show for DemoShow<'_> {
    fn name(&self) -> String {
        self.name.to_string()
    }

    fn keys(&self) -> String {
        let moving = match self.name {
            DemoName::Portal => "WASD, Q, E: fly   Arrows, drag: turn",
            _ => "Arrows, drag: pan   +, -, wheel: zoom",
        };
        format!("1-{}, Tab: demo   {moving}   R: reset", DemoName::value_variants().len())
    }

    fn first_size(&self) -> Size {
        self.first.1.size
    }

    fn draw(&mut self, frame: u32, size: Size, is_lost: bool) -> Result<Vec<Layer>> {
        let (frame, controls) = (self.first.1.frame.wrapping_add(frame), self.camera.advance());
        match &mut self.demo {
            Some(demo) if demo.size() == size && !is_lost => demo.draw(frame, &controls),
            _ => self.start(size)?.draw(frame, &controls),
        }
    }

    fn handle(&mut self, event: &WindowEvent) {
        self.camera.handle(event);
        let now = self.name as usize;
        match pressed(event) {
            Some(Key::Named(NamedKey::Tab)) => {
                self.choose((now + 1) % DemoName::value_variants().len())
            }
            Some(Key::Character("r" | "R")) => self.choose(now),
            Some(Key::Character(key)) => {
                if let Ok(number @ 1..) = key.parse::<usize>() {
                    self.choose(number - 1);
                }
            }
            _ => {}
        }
    }
}
