//! A sprite of indices compiled to one flat list of spans, 32 pixels long, for a deferred run.
//!
//! A span starts at a pixel that is there, so few of its lanes are wasted. Indices are stored as
//! they are in strips.

use super::strips::{Indices, WIDTH};

/// From one row of a band's plane of indices to the next, for a target with this stride. It is an
/// odd number of cache lines, so that the rows of a sprite spread over the cache's sets.
pub(super) fn plane_stride(stride: usize) -> usize {
    stride.next_multiple_of(128) + 64
}

pub(super) struct Span {
    pub indices: [u64; WIDTH / 8],
    /// Of its first pixel from the sprite's corner, in the plane. To work this out on the way to
    /// each store was measured to make drawing a third slower.
    pub offset: u32,
    /// Of its first pixel, in the sprite.
    pub x: u16,
    pub y: u16,
}

pub(super) struct Spans {
    spans: Box<[Span]>,
    /// For each row and for the end, its first span.
    starts: Box<[u16]>,
    /// The stored index of every pixel, if they are all alike, as a shadow's are.
    pub only: Option<u8>,
}

impl Spans {
    /// For a target with this stride.
    pub fn compile(source: &Indices<'_>, stride: usize) -> Self {
        let (mut spans, mut starts) = (Vec::new(), vec![0]);
        for y in 0..source.height {
            let mut done = 0;
            while let Some(x) = source.first_in(y, done..source.width) {
                spans.push(Span {
                    indices: bytemuck::cast(source.stored(x, y)),
                    offset: (y * plane_stride(stride) + x) as u32,
                    x: x as u16,
                    y: y as u16,
                });
                done = source.width.min(x + WIDTH);
            }
            starts.push(spans.len() as u16);
        }
        let all = spans.iter().flat_map(|span| bytemuck::bytes_of(&span.indices));
        let mut there = all.copied().filter(|&stored| stored != 0);
        let only = there.next().filter(|&first| there.all(|stored| stored == first));
        Self { spans: spans.into(), starts: starts.into(), only }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.spans) + size_of_val(&*self.starts)
    }

    /// The spans from one row up to another.
    #[inline(always)]
    pub fn between(&self, rows: [u16; 2]) -> &[Span] {
        let [start, end] = rows.map(|row| usize::from(self.starts[usize::from(row)]));
        &self.spans[start..end]
    }
}
