//! A demo or a map in a window. The clock chooses the frame, so a slow machine skips frames.

use crate::c_api::{FRAMES_PER_SECOND, Renderer};
use crate::options::Size;
use anyhow::{Context, Result, anyhow};
use softbuffer::{SoftBufferError, Surface};
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::NamedKey;
use winit::window::{Window, WindowId};

/// What a window shows.
pub trait Show {
    /// The size that the window opens at.
    fn first_size(&self) -> Size;
    /// Draws the frame that is this many after the first, in `RST_FORMAT_BGRX8`.
    fn draw(&mut self, frame: u32, size: Size, pixels: &mut [u8]) -> Result<()>;
    /// Hears of the keyboard and the mouse.
    fn handle(&mut self, _: &WindowEvent) {}
}

/// Runs until the window is closed or Escape is pressed.
pub fn show(events: EventLoop<()>, renderer: &Renderer, name: &str, show: impl Show) -> Result<()> {
    let title = format!("Rastrum: {name} ({})", renderer.backend()?.0);
    let mut viewer =
        Viewer { show, title, started: Instant::now(), surface: None, outcome: Ok(()) };
    events.run_app(&mut viewer)?;
    viewer.outcome
}

struct Viewer<S> {
    show: S,
    title: String,
    started: Instant,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    outcome: Result<()>,
}

/// softbuffer's errors cannot cross threads, which anyhow's must.
fn surface_error(error: SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}

impl<S: Show> Viewer<S> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let Size { width, height } = self.show.first_size();
        let attributes = Window::default_attributes()
            .with_title(&self.title)
            .with_inner_size(PhysicalSize::new(width, height));
        let window = Rc::new(events.create_window(attributes).context("cannot open a window")?);
        let context = softbuffer::Context::new(window.clone()).map_err(surface_error)?;
        self.surface = Some(Surface::new(&context, window).map_err(surface_error)?);
        Ok(())
    }

    fn redraw(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let period = Duration::from_secs(1) / FRAMES_PER_SECOND;
        let elapsed = self.started.elapsed().div_duration_f64(period) as u32;
        events.set_control_flow(ControlFlow::WaitUntil(self.started + period * elapsed + period));

        let PhysicalSize { width, height } = surface.window().inner_size();
        // A minimised window has no pixels.
        let Some(sides) = NonZeroU32::new(width).zip(NonZeroU32::new(height)) else {
            return Ok(());
        };
        surface.resize(sides.0, sides.1).map_err(surface_error)?;
        let mut buffer = surface.buffer_mut().map_err(surface_error)?;
        self.show.draw(elapsed, Size { width, height }, bytemuck::cast_slice_mut(&mut buffer))?;
        buffer.present().map_err(surface_error)
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl<S: Show> ApplicationHandler for Viewer<S> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let opened = self.open(events);
        self.stop_on_error(events, opened);
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(surface)) = (cause, &self.surface) {
            // A hidden window may get no redraw, and must not spin on a deadline that has passed.
            events.set_control_flow(ControlFlow::Wait);
            surface.window().request_redraw();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.logical_key == NamedKey::Escape && event.state.is_pressed() =>
            {
                events.exit();
            }
            WindowEvent::RedrawRequested => {
                let drawn = self.redraw(events);
                self.stop_on_error(events, drawn);
            }
            other => self.show.handle(&other),
        }
    }
}
