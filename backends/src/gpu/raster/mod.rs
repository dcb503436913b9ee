//! Meshes, on the raster pipeline.
//!
//! A target lives in a buffer, where the compositor draws. A batch of meshes copies the part that it
//! touches to an attachment, draws there, and copies it back. Depths stay with the attachment.

mod keys;
mod passes;
pub(crate) mod shader;
pub(crate) mod steps;
mod stock;

use super::plan::{Pipeline, Step};
use super::queue::Queue;
use super::residence::Residence;
use passes::Passes;
use rastrum_core::Result;
use rastrum_core::area::Area;
use rastrum_core::images::Images;
use rastrum_core::mesh::Assets;
use rastrum_core::mesh::batch::{MeshBatch, MeshCommand};
use steps::{PixelCopy, Place};
pub(super) use stock::Stock;

/// `targets` is where bitmaps live.
pub(super) fn draw(
    (queue, targets, stock): (&mut Queue, &mut Residence, &mut Stock),
    (images, target): (&mut Images, u32),
    assets: &Assets,
    batch: &MeshBatch,
) -> Result<()> {
    let (whole, pitch) = (images[target].area(), images[target].pitch());
    let area = aligned(batch.area, pitch, queue.properties().pixel_copy_alignment);
    let first_clear = match batch.commands[0] {
        MeshCommand::Clear(clear) => Some(clear),
        MeshCommand::Draw(_) => None,
    };
    // Outside the batch's area, an attachment's colours do not matter.
    let clear_color =
        first_clear.filter(|clear| clear.bounds == area).and_then(|clear| clear.color);
    let clear_depth =
        first_clear.filter(|clear| clear.bounds == whole).and_then(|clear| clear.depth);

    // What the pass does not clear as it begins.
    let first = match batch.commands[0].clone() {
        MeshCommand::Clear(mut clear) => {
            clear.color.take_if(|_| clear_color.is_some());
            clear.depth.take_if(|_| clear_depth.is_some());
            (clear.color.is_some() || clear.depth.is_some()).then_some(MeshCommand::Clear(clear))
        }
        draw => Some(draw),
    };
    let commands = || first.iter().chain(&batch.commands[1..]);

    // All that can fail on a sound device comes before the first pixel.
    stock.prepare(queue, assets, batch)?;
    let mut last = None;
    for command in commands() {
        let key = keys::of_command(command, assets, queue.properties());
        if last.replace(key) != Some(key) {
            queue.device.compile(Pipeline::Mesh(key))?;
        }
    }
    let attachment = stock.attachment(queue, target, whole)?;
    targets.prepare_target(
        queue,
        target,
        &images[target],
        clear_color.is_some() && area == whole,
    )?;
    images[target].newer_on_device = true;

    let buffer = targets.locate(target).0;
    let offset = images[target].row_range(area, area.top as usize).start as u64;
    let copy = |outward| {
        let rows = Place { buffer: Some(buffer.buffer), offset };
        Step::Pixels(PixelCopy {
            image: attachment,
            level: 0,
            area,
            rows,
            pitch: pitch as u32,
            outward,
        })
    };
    if clear_color.is_none() {
        queue.plan.steps.push(copy(false));
    }
    let first_depth = clear_depth.or(stock.take_unused(target).then_some(1.0));
    let mut passes =
        Passes::new(queue, stock, (assets, batch), (attachment, whole), (clear_color, first_depth));
    commands().try_for_each(|command| match command {
        MeshCommand::Draw(draw) => passes.draw(draw),
        MeshCommand::Clear(clear) => passes.clear(clear),
    })?;
    passes.close();
    queue.plan.steps.push(copy(true));
    queue.note_written(buffer);
    queue.make_room()
}

/// Widens an area of an RGBA bitmap so that its first pixel is at a multiple of `alignment` bytes,
/// which is a power of two.
fn aligned(area: Area, pitch: usize, alignment: usize) -> Area {
    let rows = (alignment >> pitch.trailing_zeros()).max(1) as i32;
    let columns = (alignment / 4) as i32;
    Area { left: area.left / columns * columns, top: area.top / rows * rows, ..area }
}
