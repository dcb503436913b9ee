//! Counts each thread's allocations, and checks that a steady frame makes none.

use crate::box_order::Heap;
use crate::overworld::*;
use crate::stage::*;
use rastrum_core::abi::*;
use rastrum_core::playfield::{Cast, Field};
use rastrum_tests::{point, rect};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static LIVE_BYTES: Cell<isize> = const { Cell::new(0) };
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: the system's allocator does the work, and the counters allocate nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE_BYTES.set(LIVE_BYTES.get() + layout.size() as isize);
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.set(LIVE_BYTES.get() - layout.size() as isize);
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// What this thread has allocated and not freed.
pub fn live_bytes() -> isize {
    LIVE_BYTES.get()
}

/// Fails if frames allocate once they have all been seen.
#[track_caller]
pub fn check_steady(mut frame: impl FnMut(i32)) {
    (0..8).for_each(&mut frame);
    let before = ALLOCATIONS.get();
    (0..8).for_each(&mut frame);
    assert_eq!(ALLOCATIONS.get() - before, 0);
}

#[test]
fn a_steady_frame_of_blocks_allocates_nothing() {
    any_rig().for_seeds(0..4, |rig, rng| {
        let (mut heap, mut list) = (Heap::random(rig, rng), Vec::new());
        let area = heap.area();
        check_steady(|frame| {
            heap.fill(rig, view_of(Rect { x: area.x + frame, ..area }), &mut list)
        });
    });
}

#[test]
fn a_steady_frame_of_an_elevation_world_allocates_nothing() {
    let mut rig = any_rig();
    let mut game = town_route_and_cave(&mut rig);
    game.tilesets.get_mut(&0).unwrap().1.push(TileStep {
        tile: b'T'.into(),
        shown: 1,
        time: 2,
        period: 4,
    });
    game.objects.push(Object { shadow: rect(0, -6, 16, 8), ..figure(1, TOWN, (3, 1)) });
    check_steady(|frame| {
        game.frame.time = frame as u64;
        game.look(&mut rig, TOWN, view_of(rect(24 + frame, 0, 64, 48)));
        game.fill(&mut rig);
    });
}

#[test]
fn a_steady_frame_of_a_playfield_allocates_nothing() {
    let (mut rig, mut list) = (any_rig(), Vec::new());
    let desc =
        PlayfieldDesc { width: 90, height: 60, flags: PLAYFIELD_WRAP_X, ..Default::default() };
    let mut field = Field::new(&mut rig.renderer, &desc).unwrap();
    let stamp = Stamp {
        image: rig.image(&rastrum_tests::Bitmap::colors((5, 5), |_, _| BLACK)),
        ..Default::default()
    };
    check_steady(|frame| {
        field.dig(&mut rig.renderer, point(frame, 9), 5).unwrap();
        field.stamp(&mut rig.renderer, &stamp).unwrap();
        field.count_solid(&mut rig.renderer, rect(-4, 0, 9, 9)).unwrap();
        let frame = PlayfieldFrame {
            view: view_of(rect(frame, 0, 200, 80)),
            top_color: color_of(99),
            ..Default::default()
        };
        let cast = Cast { sprites: &[fill(rect(0, 0, 9, 9), color_of(1))], ..Cast::default() };
        field.fill(rig.renderer.images(), &frame, cast, &mut list).unwrap();
    });
}
