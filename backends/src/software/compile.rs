//! Compiles an unscaled source into a [`Sprite`].

use super::lanes::LANES;
use super::sprite::{Chunk, Form, INDEX_LANES, KEYED, OPAQUE, SOFT, Sprite};
use super::texels::Texels;
use rastrum_core::batch::{Batch, Direct};
use rastrum_core::color::{ALPHA, alpha};
use rastrum_core::images::Images;

/// Working memory for compiling.
#[derive(Default)]
pub(super) struct Compiler {
    /// The samples of one row that no chunk has yet.
    line: Vec<u32>,
    /// Chunks, each with its column and its row.
    lists: [Vec<(usize, usize, Chunk)>; 3],
}

impl Compiler {
    /// Replaces a sprite's contents with a source's samples, for a target of this stride.
    pub fn compile(
        &mut self,
        sprite: &mut Sprite,
        images: &Images,
        batch: &Batch,
        direct: &Direct,
        form: Form,
        stride: usize,
    ) {
        let (texels, source_stride) = Texels::of(images, batch, direct.image, direct.lookup);
        let [width, height] = direct.size().map(|side| side as usize);
        self.lists.iter_mut().for_each(Vec::clear);
        sprite.rows.clear();
        for y in 0..height {
            sprite.rows.push(self.lengths());
            self.line.clear();
            self.line.resize(width.max(form.lanes()), 0);
            texels.direct_row(
                direct,
                source_stride,
                direct.corner.x,
                direct.corner.y + y as i32,
                &mut self.line[..width],
            );
            match form {
                Form::Overlapping => self.cut_opaque_runs(y),
                Form::Alphas => self
                    .line
                    .iter_mut()
                    .for_each(|sample| *sample = u32::from_le_bytes([alpha(*sample); 4])),
                Form::Indices => self
                    .line
                    .iter_mut()
                    .filter(|sample| alpha(**sample) < 128)
                    .for_each(|sample| *sample = 0),
                Form::Disjoint => {}
            }
            if form == Form::Indices {
                self.cut_rest(y, index_chunk);
            } else {
                self.cut_rest(y, color_chunk);
            }
        }
        let lengths = self.lengths();
        sprite.rows.push(lengths);
        for row in &mut sprite.rows {
            row[KEYED] += lengths[OPAQUE];
            row[SOFT] += lengths[OPAQUE] + lengths[KEYED];
        }
        let all = || self.lists.iter().flatten();
        sprite.chunks = all().map(|&(_, _, chunk)| chunk).collect();
        sprite.offsets = all().map(|&(x, y, _)| (y * stride + x) as u32).collect();
        sprite.columns = all().map(|&(x, ..)| x as u16).collect();
        sprite.width = width;
    }

    fn lengths(&self) -> [u16; 3] {
        self.lists.each_ref().map(|list| list.len() as u16)
    }

    /// Covers each long run of opaque pixels with whole chunks, the last overlapping the one before.
    fn cut_opaque_runs(&mut self, y: usize) {
        let mut start = 0;
        for run in self.line.chunk_by_mut(|a, b| (*a >= ALPHA) == (*b >= ALPHA)) {
            if run[0] >= ALPHA && run.len() >= LANES {
                for at in (0..run.len()).step_by(LANES).map(|at| at.min(run.len() - LANES)) {
                    self.lists[OPAQUE].push((
                        start + at,
                        y,
                        Chunk(std::array::from_fn(|lane| run[at + lane])),
                    ));
                }
                run.fill(0);
            }
            start += run.len();
        }
    }

    /// Starts a chunk at each pixel that is there and that no chunk has yet.
    fn cut_rest<const N: usize>(&mut self, y: usize, make: fn([u32; N]) -> (usize, Chunk)) {
        let mut done = 0;
        while let Some(skipped) = self.line[done..].iter().position(|&sample| sample != 0) {
            let x = (done + skipped).min(self.line.len() - N);
            let (list, chunk) =
                make(std::array::from_fn(|lane| std::mem::take(&mut self.line[x + lane])));
            self.lists[list].push((x, y, chunk));
            done = x + N;
        }
    }
}

fn color_chunk(samples: [u32; LANES]) -> (usize, Chunk) {
    let count = |test: fn(&&u32) -> bool| samples.iter().filter(test).count();
    let list = match (count(|&&sample| sample >= ALPHA), count(|&&sample| sample == 0)) {
        (LANES, _) => OPAQUE,
        (opaque, absent) if opaque + absent == LANES => KEYED,
        _ => SOFT,
    };
    (list, Chunk(samples))
}

fn index_chunk(samples: [u32; INDEX_LANES]) -> (usize, Chunk) {
    let halves =
        [samples.map(|sample| sample as u8), samples.map(|sample| u8::from(sample != 0) * 255)];
    (KEYED, Chunk(bytemuck::cast(halves)))
}
