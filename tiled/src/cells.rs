//! A layer's cells, in square chunks that exist only where a tile has been put.

use rastrum_core::abi::Point;
use rastrum_core::area::Area;
use rustc_hash::FxHashMap;

/// Tiled's own, which decides the size of an infinite map's picture.
pub(crate) const CHUNK_SIDE: i32 = 16;

type Chunk = [u32; (CHUNK_SIDE * CHUNK_SIDE) as usize];

#[derive(Default)]
pub(crate) struct Cells {
    chunks: FxHashMap<(i32, i32), Box<Chunk>>,
    /// The cells around all the chunks.
    pub bounds: Area,
}

/// A cell's chunk, and its place in it.
#[inline]
fn locate(Point { x, y }: Point) -> ((i32, i32), usize) {
    let place = y.rem_euclid(CHUNK_SIDE) * CHUNK_SIDE + x.rem_euclid(CHUNK_SIDE);
    ((x.div_euclid(CHUNK_SIDE), y.div_euclid(CHUNK_SIDE)), place as usize)
}

/// With its place in the table.
const CHUNK_BYTES: usize = size_of::<Chunk>() + 64;

impl Cells {
    /// The memory that it has.
    pub fn bytes(&self) -> usize {
        self.chunks.len() * CHUNK_BYTES
    }

    /// What writing an area can add to that.
    pub fn most_bytes(area: Area) -> usize {
        let along = |side: i32| (side / CHUNK_SIDE + 2) as usize;
        (along(area.width()) * along(area.height())).saturating_mul(CHUNK_BYTES)
    }

    /// Replaces an area that is not empty, given row by row.
    pub fn write(&mut self, area: Area, values: &[u32]) {
        for (y, mut row) in (area.top..).zip(values.chunks(area.width() as usize)) {
            let mut x = area.left;
            while !row.is_empty() {
                let room = CHUNK_SIDE - x.rem_euclid(CHUNK_SIDE);
                let (run, rest) = row.split_at(row.len().min(room as usize));
                self.write_in_chunk(Point { x, y }, run);
                (x, row) = (x + room, rest);
            }
        }
    }

    fn write_in_chunk(&mut self, first: Point, run: &[u32]) {
        let (key, place) = locate(first);
        if run.iter().all(|&value| value == 0) && !self.chunks.contains_key(&key) {
            return;
        }
        let chunk = self.chunks.entry(key).or_insert_with(|| {
            let area = Area::new(key.0 * CHUNK_SIDE, key.1 * CHUNK_SIDE, CHUNK_SIDE, CHUNK_SIDE);
            self.bounds = self.bounds.union(area);
            Box::new([0; _])
        });
        chunk[place..][..run.len()].copy_from_slice(run);
    }

    /// Reads cells, and is quickest when one is near the last.
    #[inline]
    pub fn reader(&self) -> impl FnMut(Point) -> u32 {
        let mut last = ((i32::MAX, 0), None);
        move |cell| {
            let (key, place) = locate(cell);
            if key != last.0 {
                last = (key, self.chunks.get(&key));
            }
            last.1.map_or(0, |chunk| chunk[place])
        }
    }
}
