//! Chooses the form of compiled sprite, if any, that each command of a batch is drawn with.

use super::cache::{Form, MAX_SIDE, SpriteCache};
use super::chunks::Layout;
use super::colorist::{self, Colorist};
use rastrum_core::area::Area;
use rastrum_core::batch::{Batch, Combine, Command, Direct, Source};
use rastrum_core::color::{WHITE, alpha};
use rastrum_core::images::{Images, Storage};

/// A run is deferred if it covers its bounds this many times: below that, looking up each pixel's
/// colour costs more than it saves. Shuffles look colours up faster than pairs do.
fn min_overdraw(colorist: &Colorist) -> u64 {
    match colorist.form {
        colorist::Form::Pairs(_) => 3,
        colorist::Form::Channels(..) => 1,
    }
}

/// A deferred run must also have this many pixels, to pay for the pairs of a new palette.
const MIN_DEFERRED_PIXELS: u64 = 1 << 17;
/// And this many commands. A few large images may well be new in every frame, and not worth compiling.
const MIN_DEFERRED_COMMANDS: usize = 16;

/// The pixels that pay for a new palette's pairs, in one source.
const MIN_PAIRED_PIXELS: u64 = 320 * 200;

/// The source of a command that a compiled sprite could draw.
#[inline(always)]
fn compilable(command: &Command) -> Option<&Direct> {
    match &command.source {
        Source::Direct(direct)
            if command.mask.is_none()
                && i32::from(direct.rect[2].max(direct.rect[3])) <= MAX_SIDE =>
        {
            Some(direct)
        }
        _ => None,
    }
}

pub(super) fn choose_for_indices(sprites: &mut SpriteCache, images: &Images, batch: &Batch) {
    for (index, command) in batch.commands.iter().enumerate() {
        // An image with no key is as well copied from where it is.
        if let Some(direct) = compilable(command).filter(|_| !command.overwrites) {
            let form = match command.combine {
                Combine::Table(_) if !command.silhouette => Form::Chunks(Layout::TableRows),
                _ => Form::Strips,
            };
            sprites.choose(images, batch, index, direct, Some(form));
        }
    }
}

/// Returns whether any run is deferred.
pub(super) fn choose_for_colors(
    sprites: &mut SpriteCache,
    colorist: &mut Colorist,
    images: &Images,
    batch: &Batch,
) -> bool {
    // A batch's deferred runs share one palette and one blank.
    let (mut first, mut deferred) = (0, None);
    while first < batch.commands.len() {
        let run = Run::at(images, batch, first, min_overdraw(colorist));
        let (palette, blank) = deferred.unwrap_or((run.palette, run.key.unwrap_or(0)));
        let end = first + run.length.max(1);
        if run.is_dense
            && run.palette == palette
            && sprites.defer(images, batch, (first..end, run.bounds), blank)
        {
            deferred = Some((palette, blank));
        } else {
            for (index, command) in (first..).zip(&batch.commands[first..end]) {
                if let Some(direct) = compilable(command) {
                    let layout = layout(command, images[direct.image].storage);
                    sprites.choose(images, batch, index, direct, layout.map(Form::Chunks));
                }
            }
        }
        first = end;
    }
    deferred
        .map(|(palette, blank)| {
            let colors = &batch.palettes[palette as usize];
            colorist.set(&std::array::from_fn(|stored| {
                if stored == 0 { 0 } else { colors[stored ^ usize::from(blank)] }
            }));
        })
        .is_some()
}

/// Sets the colorist for the first of a few commands that looks up a whole frame's texels, and
/// gives its lookup.
pub(super) fn color_frame(colorist: &mut Colorist, images: &Images, batch: &Batch) -> Option<u32> {
    let found = batch.commands.iter().take(8).find_map(|command| {
        let (image, lookup, rect) = match command.source {
            Source::Constant => return None,
            Source::Direct(direct) => (direct.image, direct.lookup, direct.area()),
            Source::Sampled(sampler) => {
                let sampler = &batch.samplers[sampler as usize];
                (sampler.image, sampler.lookup, sampler.rect)
            }
        };
        let is_large = rect.pixels().min(command.bounds.pixels()) >= MIN_PAIRED_PIXELS;
        (is_large && images[image].storage == Storage::Index).then_some(lookup)
    });
    found.inspect(|&lookup| colorist.set(&batch.lookups[lookup as usize].samples))
}

/// Whether a command on an RGBA target comes to the same as source-over.
#[inline(always)]
fn is_over(command: &Command, storage: Storage) -> bool {
    // For a source that is looked up, to overwrite is to be opaque.
    command.combine == Combine::Over
        || command.overwrites && alpha(command.color) == 255 && storage != Storage::Rgba
}

#[inline(always)]
fn layout(command: &Command, storage: Storage) -> Option<Layout> {
    match is_over(command, storage) {
        false if command.combine == Combine::Replace => None,
        _ if command.silhouette => Some(Layout::Alphas),
        true if command.color == WHITE => Some(Layout::Overlapping),
        _ => Some(Layout::Disjoint),
    }
}

/// Consecutive commands that lay opaque indices of one palette over the target, tinted or not.
#[derive(Default)]
struct Run {
    length: usize,
    palette: u32,
    /// The first key among them.
    key: Option<u8>,
    bounds: Area,
    is_dense: bool,
}

impl Run {
    #[inline(always)]
    fn at(images: &Images, batch: &Batch, first: usize, min_overdraw: u64) -> Self {
        let (mut run, mut pixels, mut bounds) = (Self::default(), 0, batch.commands[first].bounds);
        for command in &batch.commands[first..] {
            let Some(direct) = compilable(command).filter(|_| !command.silhouette) else { break };
            let storage = images[direct.image].storage;
            if !storage.is_indexed() || !is_over(command, storage) {
                break;
            }
            let lookup = &batch.lookups[direct.lookup as usize];
            match lookup.palette {
                Some(palette) if lookup.solid && (run.length == 0 || palette == run.palette) => {
                    run.palette = palette
                }
                _ => break,
            }
            (run.length, run.key) = (run.length + 1, run.key.or(lookup.key));
            (pixels, bounds) =
                (pixels + command.bounds.pixels(), Area::around(bounds, command.bounds));
        }
        // Passing over a pixel that is kept costs next to nothing.
        let drawn = bounds.pixels().saturating_sub(batch.kept_pixels).max(bounds.pixels() / 16);
        Self {
            is_dense: run.length >= MIN_DEFERRED_COMMANDS
                && pixels >= MIN_DEFERRED_PIXELS.max(min_overdraw * drawn),
            bounds,
            ..run
        }
    }
}
