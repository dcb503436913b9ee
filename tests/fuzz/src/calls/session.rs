//! One run of calls on one renderer.
//!
//! A call starts from the arguments with which its function last worked, and turns a few knobs. So
//! most calls are nearly right, and a run gets deep into each scene.

use super::arguments::{Arguments, Handles, Source};
use super::catalog::{CATALOG, Function};
use super::settings::{Input, Setting};
use crate::readers::load_map;
use crate::renderer::{BUDGET_BYTES, Owned, last_error, succeeded};
use rastrum::{BACKEND_SOFTWARE, BACKEND_WGPU, Image, OK, Status};
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

const MOST_CALLS: usize = 200;
const MAP: &[u8] = include_bytes!("../../seeds/tiled/small");

/// Their outputs are timings, or depend on the backend or on what is cached.
const UNREPEATABLE: [&str; 3] = ["_stats", "_get_backend", "_get_memory_used"];

/// How one call went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub name: &'static str,
    pub status: Status,
    /// Of its outputs.
    pub digest: u64,
}

pub struct Session<'a> {
    renderer: &'a Owned,
    handles: Handles,
    /// By function, unless they are still the catalog's.
    settings: HashMap<usize, Vec<Setting>>,
    /// Says of a call, by its place and its name, whether to leave it out.
    skips: &'a dyn Fn(usize, &str) -> bool,
    outcomes: Vec<Option<Outcome>>,
}

impl<'a> Session<'a> {
    /// Makes an input's calls. It gives how each went, and then how reading each image did.
    pub fn run(
        renderer: &'a Owned,
        input: &[u8],
        skips: &'a dyn Fn(usize, &str) -> bool,
    ) -> Vec<Option<Outcome>> {
        let (handles, settings, outcomes) = Default::default();
        let mut session = Self { renderer, handles, settings, skips, outcomes };
        for (function, settings) in &CATALOG.opening {
            let status = session.call(&CATALOG.functions[*function], settings);
            assert!(status.is_none_or(|status| status == OK), "{}", last_error());
        }
        session.handles.0.push(("rst_tiled", load_map(renderer, MAP).expect("it is sound").id));
        // Neighbours in the header belong together, and half of a run's calls stay among a few.
        let (mut input, count) = (Input(input), CATALOG.functions.len());
        let focus = input.below(count);
        let mut function = focus;
        while !input.0.is_empty() && session.outcomes.len() < MOST_CALLS {
            let choice = input.byte();
            function = match choice {
                // Drawing often recurs unchanged in a game, which tuned paths make use of.
                ..40 => function,
                40..72 => CATALOG.showing[input.below(CATALOG.showing.len())],
                72..192 => (focus + usize::from(input.byte() % 12)) % count,
                _ => input.below(count),
            };
            session.step(function, choice % 4, &mut input);
        }
        session.finish()
    }

    fn step(&mut self, place: usize, turns: u8, input: &mut Input<'_>) {
        let function = &CATALOG.functions[place];
        let mut settings = self.settings.get(&place).unwrap_or(&function.settings).clone();
        for _ in 0..turns {
            let knob = input.below(settings.len());
            settings[knob].turn(input, &CATALOG.extremes);
        }
        match (function.name, settings.get(1).map(|second| second.value(0, 0))) {
            ("rst_renderer_set_memory_budget", Some(bytes)) => {
                settings[1] =
                    Setting::of(bytes.abs().min(1e15) * 4096.0 % BUDGET_BYTES as f64 + 1.0);
            }
            // Opening a GPU takes too long, so every known backend stands for software.
            ("rst_renderer_set_backend" | "rst_renderer_set_adapter", Some(backend)) => {
                let is_known = backend as i128 as u32 <= BACKEND_WGPU;
                settings[1] = Setting::of(if is_known { BACKEND_SOFTWARE.into() } else { backend });
            }
            _ => {}
        }
        if self.call(function, &settings) == Some(OK) {
            self.settings.insert(place, settings);
        }
    }

    fn call(&mut self, function: &'static Function, settings: &[Setting]) -> Option<Status> {
        let (name, place) = (function.name, self.outcomes.len());
        if (self.skips)(place, name) {
            self.outcomes.push(None);
            return None;
        }
        let source = Source {
            renderer: self.renderer.0,
            handles: &self.handles,
            settings,
            noise: place as u64,
        };
        let mut arguments = Arguments::new(&function.shape, &source);
        // SAFETY: the arguments have the function's shape, and keep the header's pointer rule.
        let status = unsafe { (function.invoke)(&mut arguments) };
        let mut digest = 0;
        if !succeeded(status) {
            assert!(last_error().starts_with(&format!("{name}: ")), "{name} says {}", last_error());
            assert!(arguments.is_unchanged(), "an output was written by {}", last_error());
        } else if !UNREPEATABLE.iter().any(|end| name.ends_with(end)) {
            digest = arguments.take_outputs(&mut self.handles);
        }
        self.outcomes.push(Some(Outcome { name, status, digest }));
        Some(status)
    }

    /// Reads every image, and then destroys all that the run has made.
    fn finish(mut self) -> Vec<Option<Outcome>> {
        for &(_, id) in self.handles.0.iter().filter(|handle| handle.0 == "rst_image") {
            let digest = BuildHasherDefault::<DefaultHasher>::new()
                .hash_one(self.renderer.read(Image { id }));
            self.outcomes.push(Some(Outcome {
                name: "an image's last pixels",
                status: OK,
                digest,
            }));
        }
        for &handle @ (kind, _) in &self.handles.0 {
            let destroys =
                |function: &&Function| function.name.strip_suffix("_destroy") == Some(kind);
            let function = CATALOG.functions.iter().find(destroys).expect("every type has one");
            let (handles, settings) =
                (&Handles(vec![handle]), &[Setting::default(), Setting::of(1.0)]);
            let source = Source { renderer: self.renderer.0, handles, settings, noise: 0 };
            // SAFETY: as for any call.
            succeeded(unsafe { (function.invoke)(&mut Arguments::new(&function.shape, &source)) });
        }
        self.outcomes
    }
}
