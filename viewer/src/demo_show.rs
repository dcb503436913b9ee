//! A demo in the window.

use crate::c_api::{Controls, Demo, Renderer};
use crate::options::{DemoName, DemoOptions, Size};
use crate::window::Show;
use anyhow::Result;

pub struct DemoShow<'a> {
    pub renderer: &'a Renderer,
    pub demo: Demo<'a>,
    pub name: DemoName,
    pub options: &'a DemoOptions,
}

impl Show for DemoShow<'_> {
    fn first_size(&self) -> Size {
        self.options.size
    }

    fn draw(&mut self, frame: u32, size: Size, pixels: &mut [u8]) -> Result<()> {
        if size != self.demo.size() {
            self.demo = Demo::start(
                self.renderer,
                self.name,
                &DemoOptions { size, ..self.options.clone() },
            )?;
        }
        let frame = self.options.frame.wrapping_add(frame);
        self.demo.draw(frame, &Controls::default(), rastrum::FORMAT_BGRX8, pixels)
    }
}
