//! A demo or a map in a window. The clock chooses the frame, so a slow machine skips frames.

use crate::c_api::{FRAMES_PER_SECOND, Renderer, Screen};
use crate::options::{Backend, Size};
use crate::overlay::Overlay;
use anyhow::{Context, Result};
use rastrum::Layer;
use std::time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowId};

const BACKENDS: [Backend; 3] = [Backend::Software, Backend::Vulkan, Backend::Wgpu];
const KEYS: &str = "B: backend   V: vsync   H: hide this   Esc: quit";

/// What a window shows.
pub trait Show {
    /// For the title.
    fn name(&self) -> String;
    /// One line on the keys that it takes.
    fn keys(&self) -> String;
    /// The size that the window opens at.
    fn first_size(&self) -> Size;
    /// Draws the frame that is this many after the first. If `is_lost`, no target can be trusted.
    fn draw(&mut self, frame: u32, size: Size, is_lost: bool) -> Result<Vec<Layer>>;
    /// Hears of the keyboard and the mouse.
    fn handle(&mut self, event: &WindowEvent);
}

/// The key that has just gone down, if that is what the event is.
pub fn pressed(event: &WindowEvent) -> Option<Key<&str>> {
    let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event else { return None };
    (event.state.is_pressed() && !event.repeat).then(|| event.logical_key.as_ref())
}

/// Runs until the window is closed or Escape is pressed.
pub fn show(events: EventLoop<()>, renderer: &Renderer, show: impl Show) -> Result<()> {
    let mut viewer = Viewer {
        renderer,
        show,
        overlay: Overlay::new(renderer),
        has_overlay: true,
        has_vsync: true,
        refusal: None,
        title: String::new(),
        started: Instant::now(),
        screen: None,
        outcome: Ok(()),
    };
    // Presenting sets the pace.
    events.set_control_flow(ControlFlow::Poll);
    events.run_app(&mut viewer)?;
    viewer.outcome
}

struct Viewer<'a, S> {
    renderer: &'a Renderer,
    show: S,
    overlay: Overlay<'a>,
    has_overlay: bool,
    has_vsync: bool,
    /// Why the last swap passed over a backend.
    refusal: Option<String>,
    title: String,
    started: Instant,
    screen: Option<Screen<'a>>,
    outcome: Result<()>,
}

impl<S: Show> Viewer<'_, S> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let Size { width, height } = self.show.first_size();
        let attributes = Window::default_attributes()
            .with_title("Rastrum")
            .with_inner_size(PhysicalSize::new(width, height));
        let window = events.create_window(attributes).context("cannot open a window")?;
        self.screen = Some(Screen::new(self.renderer, window)?);
        Ok(())
    }

    fn redraw(&mut self) -> Result<()> {
        let Some(screen) = &self.screen else { return Ok(()) };
        let PhysicalSize { width, height } = screen.window.inner_size();
        let size = Size { width, height };
        if width == 0 || height == 0 {
            return screen.present(&[], size);
        }
        let frame = (self.started.elapsed().as_secs_f64() * f64::from(FRAMES_PER_SECOND)) as u32;
        let mut layers = self.show.draw(frame, size, self.renderer.has_lost_images()?)?;
        let (backend, device) = self.renderer.backend()?;
        if self.has_overlay {
            let vsync = if self.has_vsync { "on" } else { "off" };
            let (heading, keys) =
                (format!("{backend}: {device}   vsync {vsync}"), self.show.keys());
            let lines: Vec<_> = self.refusal.as_deref().into_iter().chain([&keys, KEYS]).collect();
            layers.push(self.overlay.draw(&heading, &lines, size, screen.window.scale_factor())?);
        }
        screen.present(&layers, size)?;
        let title = format!("Rastrum: {} ({backend})", self.show.name());
        if title != self.title {
            screen.window.set_title(&title);
            self.title = title;
        }
        Ok(())
    }

    /// Goes on to the next backend that can be had.
    fn swap_backend(&mut self) -> Result<()> {
        let now = self.renderer.backend()?.0;
        let others = BACKENDS.into_iter().cycle().skip_while(|&backend| backend != now).skip(1);
        self.refusal = None;
        for backend in others.take(BACKENDS.len() - 1) {
            let Err(reason) = self.renderer.set_backend(backend) else { break };
            self.refusal = Some(reason.to_string());
        }
        Ok(())
    }

    fn handle(&mut self, events: &ActiveEventLoop, event: &WindowEvent) -> Result<()> {
        match pressed(event) {
            Some(Key::Named(NamedKey::Escape)) => events.exit(),
            Some(Key::Character("b" | "B")) => self.swap_backend()?,
            Some(Key::Character("h" | "H")) => self.has_overlay ^= true,
            Some(Key::Character("v" | "V")) => {
                self.has_vsync ^= true;
                self.renderer.set_vsync(self.has_vsync)?;
            }
            _ if *event == WindowEvent::CloseRequested => events.exit(),
            _ => self.show.handle(event),
        }
        Ok(())
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() && self.outcome.is_ok() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl<S: Show> ApplicationHandler for Viewer<'_, S> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let opened = self.open(events);
        self.stop_on_error(events, opened);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let handled = self.handle(events, &event);
        self.stop_on_error(events, handled);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let drawn = self.redraw();
        self.stop_on_error(events, drawn);
    }

    /// The display closes with the event loop, so the window has to go first.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}
