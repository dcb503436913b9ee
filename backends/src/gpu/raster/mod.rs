//! Meshes, on the raster pipeline.
//!
//! A target lives in a buffer, where the compositor draws. A batch of meshes copies the part that it
//! touches to an attachment, draws there, and copies it back. Depths stay with the attachment.

mod passes;
pub(crate) mod shader;
pub(crate) mod steps;
mod stock;

use super::plan::Step;
use super::queue::{MAX_TRANSFER_BYTES, Queue};
use super::residence::Residence;
use passes::Passes;
use rastrum_core::Result;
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
    let (whole, area) = (images[target].area(), batch.area);
    let first_clear = match batch.commands[0] {
        MeshCommand::Clear(clear) => Some(clear),
        MeshCommand::Draw(_) => None,
    };
    // Outside the batch's area, an attachment's colours do not matter.
    let clear_color =
        first_clear.filter(|clear| clear.bounds == area).and_then(|clear| clear.color);
    let clear_depth =
        first_clear.filter(|clear| clear.bounds == whole).and_then(|clear| clear.depth);

    // A dispatch binds all of its plan's data, which must stay within a binding.
    if batch.geometry_bytes() > MAX_TRANSFER_BYTES {
        queue.submit()?;
    }
    stock.prepare(queue, assets, batch)?;
    let attachment = stock.attachment(queue, target, whole)?;
    targets.prepare_target(
        queue,
        target,
        &images[target],
        clear_color.is_some() && area == whole,
    )?;
    images[target].newer_on_device = true;

    let (buffer, pitch) = (targets.locate(target).0, images[target].pitch());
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
    for (place, command) in batch.commands.iter().enumerate() {
        match *command {
            MeshCommand::Draw(ref draw) => passes.draw(draw)?,
            MeshCommand::Clear(mut clear) => {
                clear.color.take_if(|_| place == 0 && clear_color.is_some());
                clear.depth.take_if(|_| place == 0 && clear_depth.is_some());
                passes.clear(clear)?;
            }
        }
    }
    passes.close();
    queue.plan.steps.push(copy(true));
    queue.note_written(buffer);
    queue.make_room()
}
