//! Every function that the fuzzer calls, with arguments that work from which it sets out.

use super::arguments::Arguments;
use super::header::Header;
use super::settings::{EXTREMES, Setting};
use super::shape::{Part, Shape};
use std::sync::LazyLock;

/// Calls a function. The arguments must have its shape.
type Invoke = unsafe fn(&mut Arguments) -> rastrum::Status;

#[allow(unused_unsafe, clippy::undocumented_unsafe_blocks, reason = "see `Invoke`")]
const ENTRY_POINTS: &[(&str, Invoke)] = include!(concat!(env!("OUT_DIR"), "/entry_points.rs"));

/// These take callbacks or native handles, end the run, or load the drivers.
const LEFT_OUT: [&str; 5] = [
    "rst_renderer_create",
    "rst_renderer_destroy",
    "rst_renderer_attach_window",
    "rst_adapter_enumerate",
    "rst_tiled_create",
];

pub struct Function {
    pub name: &'static str,
    pub invoke: Invoke,
    pub shape: Shape,
    /// By knob.
    pub settings: Vec<Setting>,
}

pub struct Catalog {
    pub functions: Vec<Function>,
    /// The calls that every run opens with: a place in `functions`, and its settings.
    pub opening: Vec<(usize, Vec<Setting>)>,
    /// The places of the functions that put a list to use, and of the view that they do it under.
    pub showing: Vec<usize>,
    pub extremes: Vec<f64>,
}

pub static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    let header = Header::read();
    let called = ENTRY_POINTS.iter().filter(|(name, _)| !LEFT_OUT.contains(name));
    let mut functions: Vec<_> = called
        .map(|&(name, invoke)| {
            let shape = Shape::of(&header, name);
            Function { name, invoke, settings: plain_settings(name, &shape), shape }
        })
        .collect();
    let mut opening = Vec::new();
    let script = include_str!("script.txt").replace("\n    ", " ");
    for line in script.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let mut words = line.trim_start_matches('?').split_whitespace();
        let name = format!("rst_{}", words.next().unwrap_or_default());
        let place = functions.iter().position(|function| function.name == name).expect(&name);
        let Function { shape, settings, .. } = &mut functions[place];
        *settings = plain_settings(&name, shape);
        for (knob, text) in words.map(|word| word.split_once('=').expect(word)) {
            let knob = shape.names.iter().position(|name| name == knob).expect(knob);
            let number = |text: &str| {
                text.parse().unwrap_or_else(|_| header.constants[&format!("RST_{text}")])
            };
            settings[knob] = Setting::parse(text, number);
        }
        opening.extend((!line.starts_with('?')).then(|| (place, settings.clone())));
    }
    let limits = header.constants.iter().filter(|(name, _)| name.starts_with("RST_MAX_"));
    let mut extremes: Vec<_> = limits.map(|(_, &limit)| limit).chain(EXTREMES).collect();
    extremes.sort_by(f64::total_cmp);
    extremes.dedup();
    let ends = ["_draw_list", "_draw_mesh_list", "_pick", "_set_view"];
    let shows = |&place: &usize| ends.iter().any(|end| functions[place].name.ends_with(end));
    let showing = (0..functions.len()).filter(shows).collect();
    Catalog { functions, opening, showing, extremes }
});

/// All zeros, but that a handle among the parameters is the first of its type, unless it is destroyed.
fn plain_settings(function: &str, shape: &Shape) -> Vec<Setting> {
    let mut settings = vec![Setting::default(); shape.names.len()];
    for parameter in shape.parameters.iter().filter(|_| !function.ends_with("_destroy")) {
        if let [Part::Handle(knob, _)] = parameter[..] {
            settings[knob] = Setting::of(1.0);
        }
    }
    settings
}
