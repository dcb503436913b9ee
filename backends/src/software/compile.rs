//! Compiles an unscaled source into [`Chunks`].

use super::chunks::{Chunk, Chunks, GROUP, KEYED, Layout, OPAQUE, SOFT};
use super::lanes::LANES;
use super::texels::Texels;
use rastrum_core::batch::Direct;
use rastrum_core::color::{ALPHA, alpha};

/// Working memory for compiling.
#[derive(Default)]
pub(super) struct Compiler {
    /// The samples of one row that no chunk has yet.
    pub samples: Vec<u32>,
    /// Chunks, each with its column and its row.
    lists: [Vec<(usize, usize, Chunk)>; 3],
}

impl Compiler {
    /// Compiles a source for a target of this stride.
    pub fn compile(
        &mut self,
        texels: Texels<'_>,
        source_stride: u32,
        direct: &Direct,
        layout: Layout,
        stride: usize,
    ) -> Chunks {
        let [width, height] = direct.size().map(|side| side as usize);
        self.lists.iter_mut().for_each(Vec::clear);
        let mut rows = Vec::with_capacity(height + 1);
        for y in 0..height {
            rows.push(self.lengths());
            self.samples.clear();
            self.samples.resize(width.max(LANES), 0);
            texels.direct_row(
                direct,
                source_stride,
                direct.corner.x,
                direct.corner.y + y as i32,
                &mut self.samples[..width],
            );
            match layout {
                Layout::Overlapping => self.cut_opaque_runs(y),
                Layout::Disjoint => {}
                Layout::Alphas => self.change(|sample| u32::from_le_bytes([alpha(sample); 4])),
                Layout::TableRows => {
                    self.change(|sample| if alpha(sample) < 128 { 0 } else { sample })
                }
            }
            self.cut_rest(y, if layout == Layout::TableRows { index_chunk } else { color_chunk });
        }
        let lengths = self.lengths();
        rows.push(lengths);
        for row in &mut rows {
            row[KEYED] += lengths[OPAQUE];
            row[SOFT] += lengths[OPAQUE] + lengths[KEYED];
        }
        let all = || self.lists.iter().flatten();
        Chunks {
            chunks: all().map(|&(_, _, chunk)| chunk).collect(),
            offsets: all().map(|&(x, y, _)| (y * stride + x) as u32).collect(),
            columns: all().map(|&(x, ..)| x as u16).chain([0; GROUP]).collect(),
            rows: rows.into(),
            width,
        }
    }

    fn lengths(&self) -> [u32; 3] {
        self.lists.each_ref().map(|list| list.len() as u32)
    }

    fn change(&mut self, change: impl Fn(u32) -> u32) {
        self.samples.iter_mut().for_each(|sample| *sample = change(*sample));
    }

    /// Covers each long run of opaque pixels with whole chunks, the last overlapping the one before.
    fn cut_opaque_runs(&mut self, y: usize) {
        let mut start = 0;
        for run in self.samples.chunk_by_mut(|a, b| (*a >= ALPHA) == (*b >= ALPHA)) {
            if run[0] >= ALPHA && run.len() >= LANES {
                for at in (0..run.len()).step_by(LANES).map(|at| at.min(run.len() - LANES)) {
                    self.lists[OPAQUE].push((start + at, y, Chunk(run[at..].as_chunks().0[0])));
                }
                run.fill(0);
            }
            start += run.len();
        }
    }

    /// Starts a chunk at each pixel that is there and that no chunk has yet.
    fn cut_rest(&mut self, y: usize, make: fn([u32; LANES]) -> (usize, Chunk)) {
        let mut done = 0;
        while let Some(skipped) = self.samples[done..].iter().position(|&sample| sample != 0) {
            let x = (done + skipped).min(self.samples.len() - LANES);
            let (list, chunk) = make(std::mem::take(&mut self.samples[x..].as_chunks_mut().0[0]));
            self.lists[list].push((x, y, chunk));
            done = x + LANES;
        }
    }
}

/// A chunk of colours, and its list.
fn color_chunk(samples: [u32; LANES]) -> (usize, Chunk) {
    let count = |test: fn(&&u32) -> bool| samples.iter().filter(test).count();
    let list = match (count(|&&sample| sample >= ALPHA), count(|&&sample| sample == 0)) {
        (LANES, _) => OPAQUE,
        (opaque, absent) if opaque + absent == LANES => KEYED,
        _ => SOFT,
    };
    (list, Chunk(samples))
}

fn index_chunk(samples: [u32; LANES]) -> (usize, Chunk) {
    let (indices, there) =
        (samples.map(|sample| sample as u8), samples.map(|sample| u8::from(sample != 0) * 255));
    (KEYED, Chunk(bytemuck::cast([indices, there, [0; LANES], [0; LANES]])))
}
