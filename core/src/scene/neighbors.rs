//! Finds the rectangles that overlap a given one, in time that follows how many lie near it.
//!
//! A rectangle is filed under the bin of its top-left corner, and a search looks `slack` further up
//! and to the left. One that is larger than `slack` is filed in as many bins as make up for that.

use crate::abi::Point;
use crate::area::Area;
use crate::{Result, limit};

#[derive(Default)]
pub(super) struct Neighbors {
    /// Holds every rectangle.
    view: Area,
    slack: Point,
    /// A bin's side is two to this power.
    shift: u32,
    columns: usize,
    /// Where each bin's entries start, row by row, and then where the last one's end.
    starts: Vec<u32>,
    entries: Vec<(Area, u32)>,
}

impl Neighbors {
    /// Files rectangles that lie in `view` and are not empty, each under a key.
    pub fn rebuild(
        &mut self,
        view: Area,
        keyed: impl ExactSizeIterator<Item = (Area, u32)> + Clone,
    ) -> Result<()> {
        let (count, areas) = (keyed.len().max(1) as i64, keyed.clone().map(|(area, _)| area));
        // A little over the mean size, so that most have one bin.
        let slack = |side: fn(Area) -> i32| {
            let sides = areas.clone().map(|area| i64::from(side(area)));
            let (total, most) =
                sides.fold((0, 1), |(total, most), side| (total + side, side.max(most)));
            (total * 5 / (4 * count) + 1).min(most) as i32
        };
        let (x, y) = (slack(Area::width), slack(Area::height));
        // Bins of about a quarter of a rectangle's side, but not many more bins than rectangles.
        let bins_along = |side: i32, shift: u32| (side >> shift) as usize + 1;
        let bins = |shift| {
            bins_along(view.width(), shift) as u64 * bins_along(view.height(), shift) as u64
        };
        let mut shift = (x.max(y) / 4).max(1).ilog2();
        while bins(shift) > count as u64 {
            shift += 1;
        }
        (self.view, self.slack, self.shift) = (view, Point { x, y }, shift);
        self.columns = bins_along(view.width(), shift);

        // Counts go two places on, so that filling leaves each bin's start in its own place.
        let mut starts = std::mem::take(&mut self.starts);
        starts.clear();
        starts.resize(bins(shift) as usize + 2, 0);
        let mut homes = 0_usize;
        for area in areas {
            self.for_each_home(area, |bin| {
                (starts[bin + 2], homes) = (starts[bin + 2] + 1, homes + 1)
            });
            limit!("the number of overlaps of boxes", homes, MAX_BOX_PAIRS);
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut entries = std::mem::take(&mut self.entries);
        entries.resize(total as usize, Default::default());
        for (area, key) in keyed {
            self.for_each_home(area, |bin| {
                entries[starts[bin + 1] as usize] = (area, key);
                starts[bin + 1] += 1;
            });
        }
        (self.starts, self.entries) = (starts, entries);
        Ok(())
    }

    /// The keys from `least` on of the rectangles that overlap `area`. A large one may come several
    /// times. `room` is only memory to hold them.
    #[inline]
    pub fn find<'a>(&self, area: Area, least: u32, room: &'a mut Vec<u32>) -> &'a [u32] {
        let (left, top) = self.bin(area.left - self.slack.x, area.top - self.slack.y);
        let (right, bottom) = self.bin(area.right - 1, area.bottom - 1);
        if room.len() < self.entries.len() {
            room.resize(self.entries.len(), 0);
        }
        let (found, mut count) = (&mut room[..], 0);
        for row in (top..bottom + 1).map(|row| row * self.columns) {
            let run = self.starts[row + left] as usize..self.starts[row + right + 1] as usize;
            // With no branch, since whether two overlap is as good as random.
            for &(other, key) in &self.entries[run] {
                found[count] = key;
                let across = (other.left < area.right) & (area.left < other.right);
                let down = (other.top < area.bottom) & (area.top < other.bottom);
                count += usize::from(across & down & (key >= least));
            }
        }
        &found[..count]
    }

    #[inline]
    fn bin(&self, x: i32, y: i32) -> (usize, usize) {
        let along = |distance: i32| (distance.max(0) >> self.shift) as usize;
        (along(x - self.view.left), along(y - self.view.top))
    }

    #[inline]
    fn for_each_home(&self, area: Area, mut file: impl FnMut(usize)) {
        let (left, top) = self.bin(area.left, area.top);
        let (right, bottom) = self.bin(area.right - self.slack.x, area.bottom - self.slack.y);
        for row in top..bottom.max(top) + 1 {
            (left..right.max(left) + 1).for_each(|column| file(row * self.columns + column));
        }
    }
}
