//! Where bitmaps live on the device, and what of them has yet to be uploaded.
//!
//! Sources share pages, as few as the device's binding size allows, so that changing images does
//! not split a dispatch. A target has a buffer to itself, since one buffer cannot be bound for both
//! reading and writing; so has a bitmap too large to share. Uploads wait until a batch needs them.

use super::plan::{Window, roomy};
use super::queue::Queue;
use range_alloc::RangeAllocator;
use rastrum_core::Result;
use rastrum_core::area::Area;
use rastrum_core::images::{Bitmap, Images};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// A target of at most this size moves back to a page when it is used as a source.
const SMALL_TARGET_BYTES: u64 = 1 << 20;
/// Past this many separate changes, all of a bitmap is uploaded.
const MAX_CHANGES: usize = 4096;
/// Changed spans with at most this many words between them go up as one.
const MAX_GAP_WORDS: usize = 16;

#[derive(Clone, Copy)]
enum Place {
    Shared { page: usize, offset: u64, size: u64 },
    Own(Window),
}

#[derive(Default)]
struct Home {
    place: Option<Place>,
    /// Where the host's copy is newer.
    changes: Vec<Area>,
}

struct Page {
    whole: Window,
    free: RangeAllocator<u64>,
}

pub(super) struct Residence {
    /// By slot.
    homes: Vec<Home>,
    /// A page that has been emptied leaves a gap.
    pages: Vec<Option<Page>>,
    max_page_bytes: u64,
    /// Of bitmaps that are about to need room in pages.
    expected_bytes: u64,
    /// Kept for its memory.
    spans: Vec<Range<usize>>,
}

impl Residence {
    pub fn new(max_page_bytes: u64) -> Self {
        Self {
            homes: Vec::new(),
            pages: Vec::new(),
            max_page_bytes,
            expected_bytes: 0,
            spans: Vec::new(),
        }
    }

    /// The buffer that holds a resident bitmap, and where in it the bitmap starts.
    #[inline]
    pub fn locate(&self, slot: u32) -> (Window, u64) {
        self.located(self.homes[slot as usize].place.expect("the bitmap is resident"))
    }

    #[inline]
    fn located(&self, place: Place) -> (Window, u64) {
        match place {
            Place::Shared { page, offset, .. } => {
                (self.pages[page].as_ref().expect("a live page").whole, offset)
            }
            Place::Own(whole) => (whole, 0),
        }
    }

    pub fn invalidate(&mut self, slot: u32, area: Area) {
        let Some(Home { place: Some(_), changes }) = self.homes.get_mut(slot as usize) else {
            return;
        };
        if changes.len() == MAX_CHANGES {
            let all = changes.drain(..).fold(area, Area::union);
            changes.push(all);
        } else if changes.last().is_none_or(|last| !last.contains(area)) {
            changes.push(area);
        }
    }

    pub fn release(&mut self, queue: &mut Queue, slot: u32) {
        if let Some(place) =
            self.homes.get_mut(slot as usize).and_then(|home| std::mem::take(home).place)
        {
            self.vacate(queue, place);
        }
    }

    #[inline]
    pub fn is_resident(&self, slot: u32) -> bool {
        self.homes.get(slot as usize).is_some_and(|home| home.place.is_some())
    }

    /// Learns of the sources that are about to be prepared, so that a page grows once for them all.
    pub fn expect(&mut self, images: &Images, slots: impl Iterator<Item = u32>) {
        let newcomers: FxHashSet<_> = slots.filter(|&slot| !self.is_resident(slot)).collect();
        let sizes = newcomers.into_iter().map(|slot| images[slot].bytes().len() as u64);
        self.expected_bytes = sizes.filter(|&size| size <= self.max_page_bytes / 4).sum();
    }

    /// Makes the device's copy of a bitmap fit to be read.
    #[inline]
    pub fn prepare_source(&mut self, queue: &mut Queue, slot: u32, bitmap: &Bitmap) -> Result<()> {
        let shares = match self.homes.get(slot as usize) {
            Some(Home { place: Some(Place::Shared { .. }), changes }) if changes.is_empty() => {
                return Ok(());
            }
            Some(Home { place: Some(Place::Own(whole)), .. }) => {
                whole.size <= SMALL_TARGET_BYTES.min(self.max_page_bytes / 4)
            }
            _ => bitmap.bytes().len() as u64 <= self.max_page_bytes / 4,
        };
        self.house(queue, slot, bitmap, shares)?;
        self.upload(queue, slot, bitmap)
    }

    /// Makes it fit to be drawn on. Nothing is uploaded if all of it is about to be overwritten.
    pub fn prepare_target(
        &mut self,
        queue: &mut Queue,
        slot: u32,
        bitmap: &Bitmap,
        overwritten: bool,
    ) -> Result<()> {
        self.house(queue, slot, bitmap, false)?;
        if overwritten {
            self.homes[slot as usize].changes.clear();
        }
        self.upload(queue, slot, bitmap)
    }

    /// Gives a bitmap a place of the right kind, and moves there what the device has of it.
    fn house(&mut self, queue: &mut Queue, slot: u32, bitmap: &Bitmap, shares: bool) -> Result<()> {
        let (slot, size) = (slot as usize, bitmap.bytes().len() as u64);
        if slot >= self.homes.len() {
            self.homes.resize_with(slot + 1, Home::default);
        }
        if self.homes[slot]
            .place
            .is_some_and(|place| matches!(place, Place::Shared { .. }) == shares)
        {
            return Ok(());
        }
        let new =
            if shares { self.share(queue, size)? } else { Place::Own(queue.create_buffer(size)?) };
        match self.homes[slot].place.replace(new) {
            None => self.homes[slot].changes.push(bitmap.area()),
            Some(old) => {
                let [from, to] = [old, new].map(|place| self.located(place));
                queue.copy(
                    Window { offset: from.1, size, ..from.0 },
                    Window { offset: to.1, ..to.0 },
                );
                self.vacate(queue, old);
            }
        }
        Ok(())
    }

    /// Finds room in a page, growing one or adding one if need be.
    fn share(&mut self, queue: &mut Queue, size: u64) -> Result<Place> {
        let wanted = self.expected_bytes.max(size);
        self.expected_bytes = wanted - size;
        loop {
            for (page, held) in self.pages.iter_mut().enumerate() {
                if let Some(Ok(range)) = held.as_mut().map(|held| held.free.allocate_range(size)) {
                    return Ok(Place::Shared { page, offset: range.start, size });
                }
            }
            let most = self.max_page_bytes;
            match self.pages.iter_mut().flatten().find(|page| page.whole.size + size <= most) {
                Some(page) => {
                    let grown = queue.create_buffer(roomy(page.whole.size + wanted).min(most))?;
                    queue.copy(page.whole, grown);
                    queue.retire(std::mem::replace(&mut page.whole, grown));
                    page.free.grow_to(grown.size);
                }
                None => {
                    let whole = queue.create_buffer(roomy(wanted).min(most))?;
                    let page = Some(Page { whole, free: RangeAllocator::new(0..whole.size) });
                    match self.pages.iter_mut().find(|page| page.is_none()) {
                        Some(gap) => *gap = page,
                        None => self.pages.push(page),
                    }
                }
            }
        }
    }

    fn vacate(&mut self, queue: &mut Queue, place: Place) {
        let emptied = match place {
            Place::Own(whole) => Some(whole),
            Place::Shared { page, offset, size } => {
                let emptied = self.pages[page].take_if(|page| {
                    page.free.free_range(offset..offset + size);
                    page.free.is_empty()
                });
                emptied.map(|page| page.whole)
            }
        };
        emptied.into_iter().for_each(|whole| queue.retire(whole));
    }

    /// Uploads the changed parts of a bitmap, as spans of words that do not overlap.
    fn upload(&mut self, queue: &mut Queue, slot: u32, bitmap: &Bitmap) -> Result<()> {
        let (whole, offset) = self.locate(slot);
        let changes = &mut self.homes[slot as usize].changes;
        let all = changes.iter().copied().fold(Area::default(), Area::union);
        if changes.iter().map(|area| area.pixels()).sum::<u64>() >= all.pixels()
            && changes.len() > 1
        {
            changes.splice(.., [all]);
        }
        self.spans.clear();
        for area in changes.drain(..) {
            let rows = area.rows().map(|y| bitmap.row_range(area, y));
            self.spans.extend(rows.map(|bytes| bytes.start / 4..bytes.end.div_ceil(4)));
        }
        self.spans.sort_unstable_by_key(|span| span.start);
        self.spans.dedup_by(|next, span| {
            let joins = next.start <= span.end + MAX_GAP_WORDS;
            if joins {
                span.end = span.end.max(next.end);
            }
            joins
        });
        self.spans.iter().try_for_each(|span| {
            queue.upload(&bitmap.words[span.clone()], whole.buffer, offset + span.start as u64 * 4)
        })
    }
}
