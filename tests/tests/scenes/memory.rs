//! Counts each thread's allocations, and checks that a steady frame makes none.

use crate::box_order::Heap;
use crate::overworld::*;
use crate::stage::*;
use fastrand::Rng;
use rastrum_backends::Simd;
use rastrum_core::Renderer;
use rastrum_core::abi::*;
use rastrum_core::playfield::{Cast, Field};
use rastrum_tests::{Config, Rig, Texels, point, random, rect, sprite};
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

/// Under a view that scrolls and under one that is still.
#[test]
fn a_steady_frame_in_software_allocates_nothing() {
    let ways = [Simd::Avx2, Simd::Best].map(|simd| [(simd, 1, 1), (simd, 1, 0), (simd, 2, 1)]);
    for (simd, threads, scroll) in ways.concat() {
        let (mut rig, rng) = (Rig::new(Config::Software(simd, threads)), &mut Rng::with_seed(1));
        let target = rig.blank(Texels::Rgba, (640, 480));
        let palette = rig.palette(&random::opaque_colors(rng));
        rig.set_palette(target, palette);
        let mut quads = Vec::new();
        // What a second thread needs for the others depends on the bands that it happens to get.
        let kinds = [(Texels::Index, 900), (Texels::Rgba, 50)];
        for (texels, count) in &kinds[threads - 1..] {
            let image = rig.keyed_image(&random::bitmap(rng, *texels, (40, 40)), None);
            quads.extend((0..*count).map(|_| sprite(image, rng.i32(0..600), rng.i32(0..440))));
        }
        if threads == 1 {
            quads.push(Quad { width: 99, height: 77, filter: FILTER_LINEAR, ..quads[0] });
        }
        let renderer = &mut rig.renderer;
        check_steady(|frame| {
            // Enough frames for a whole round of looking for what is unchanged.
            for _ in 0..3 {
                quads[1].x = frame;
                let view = View { x: (frame * scroll).into(), ..View::default() };
                renderer.set_view(target.canvas, &view).unwrap();
                renderer.clear(target.canvas, Color::WHITE, 0).unwrap();
                renderer.draw_quads(target.canvas, &quads).unwrap();
                renderer.finish().unwrap();
            }
        });
    }
}

#[test]
fn the_host_holds_little_more_than_the_pixels() {
    const SIDE: i32 = 256;
    let before = live_bytes();
    let mut renderer = Renderer::new(Config::Software(Simd::Best, 1).open()).unwrap();
    let pixels = random::bytes(&mut Rng::with_seed(1), (4 * SIDE * SIDE) as usize);
    let desc = ImageDesc { width: SIDE, height: SIDE, ..ImageDesc::default() };
    let target = renderer.create_image(&desc, None).unwrap();
    let canvas = renderer.create_canvas(&CanvasDesc { target, ..CanvasDesc::default() }).unwrap();
    let mut quads = Vec::new();
    for count in [8, 80, 400] {
        quads.resize_with(count, || {
            sprite(renderer.create_image(&desc, Some(&pixels)).unwrap(), 0, 0)
        });
        for _ in 0..3 {
            renderer.draw_quads(canvas, &quads).unwrap();
            renderer.finish().unwrap();
        }
        let (held, most) = (live_bytes() - before, (count * 3 / 2 + 1) * pixels.len() + (32 << 20));
        assert!(held < most as isize, "{held} bytes for {count} images");
    }
}
