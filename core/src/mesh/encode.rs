//! Checks a pass and adds it to a batch.

use super::batch::{Clear, Draw, MeshBatch, MeshCommand};
use super::*;
use crate::area::Area;
use crate::color::alpha;
use crate::{Result, known_flags, limit, require};
use std::sync::atomic::Ordering::Relaxed;

/// What a pass may add to a batch however little of the budget is left.
const USUAL_BYTES: usize = 4 << 20;

/// A batch of meshes that is being filled.
#[derive(Default)]
pub(crate) struct MeshRecording {
    pub batch: MeshBatch,
    /// The renderer is filling this batch, and not one of quads.
    pub is_open: bool,
    /// Differs between any two batches of a renderer.
    pub serial: u64,
    /// The target is known to have alpha 255 everywhere after these commands.
    pub leaves_opaque: bool,
    /// For each aperture of the pass in hand: its bounds, and whether it fills them.
    openings: Vec<(Area, bool)>,
}

/// Where a pass goes.
pub(crate) struct MeshDestination<'a> {
    pub assets: &'a Assets,
    pub lens: Lens,
    /// The whole target.
    pub target: Area,
    /// The canvas's clip.
    pub clip: Area,
}

/// Where a pass's arrays start in the batch's.
#[derive(Clone, Copy)]
struct Starts {
    vertices: u32,
    indices: u32,
    lamps: u32,
    spans: u32,
}

impl MeshRecording {
    pub fn restart(&mut self) {
        self.batch.clear();
        (self.serial, self.is_open) = (self.serial + 1, false);
    }

    /// Adds all of a pass, or nothing if it is at fault. Returns how many of its draws are culled.
    pub fn add(&mut self, pass: &Pass<'_>, to: &MeshDestination<'_>) -> Result<u64> {
        let MeshBatch { commands, vertices, indices, lamps, spans, area } = &self.batch;
        let [vertices, indices, lamps, spans] =
            [vertices.len(), indices.len(), lamps.len(), spans.len()].map(|length| length as u32);
        let (starts, before) = (
            Starts { vertices, indices, lamps, spans },
            (commands.len(), *area, self.leaves_opaque),
        );
        self.add_unguarded(pass, to, starts).inspect_err(|_| {
            self.batch.commands.truncate(before.0);
            self.batch.vertices.truncate(vertices as usize);
            self.batch.indices.truncate(indices as usize);
            self.batch.lamps.truncate(lamps as usize);
            self.batch.spans.truncate(spans as usize);
            (self.batch.area, self.leaves_opaque) = (before.1, before.2);
        })
    }

    fn add_unguarded(
        &mut self,
        pass: &Pass<'_>,
        to: &MeshDestination<'_>,
        starts: Starts,
    ) -> Result<u64> {
        limit!("the number of draws", pass.draws.len(), MAX_COUNT);
        // A command is twice the size of a draw, and the arrays grow by doubling.
        to.assets
            .meshes
            .budget()
            .check(pass.bytes().saturating_mul(4).saturating_sub(USUAL_BYTES))?;
        let viewport = to.lens.viewport.intersect(to.clip);
        self.add_arrays(pass, viewport, starts)?;
        self.add_clear(pass, viewport, to.target)?;

        let (mut culled, mut previous) = (0, None::<&MeshDraw>);
        for (index, draw) in pass.draws.iter().enumerate() {
            if previous.is_some_and(|previous| self.extend_last(previous, draw, pass, starts)) {
                continue;
            }
            let made = self.draw_of(draw, pass, to, starts);
            let made = made.map_err(|error| error.within(format_args!("draws[{index}]")))?;
            previous = made.as_ref().map(|_| draw);
            culled += u64::from(made.is_none());
            if let Some(made) = made {
                self.batch.area = self.batch.area.union(made.bounds);
                self.batch.commands.push(MeshCommand::Draw(made));
            }
        }
        Ok(culled)
    }

    fn add_arrays(&mut self, pass: &Pass<'_>, viewport: Area, starts: Starts) -> Result<()> {
        limit!("the number of lights", pass.lights.len(), MAX_COUNT);
        limit!("the number of spans", pass.spans.len(), MAX_COUNT);
        check_geometry(pass.vertices, pass.indices)?;
        self.batch.vertices.extend_from_slice(pass.vertices);
        self.batch.indices.extend(pass.indices.iter().map(|index| index + starts.vertices));
        self.batch.spans.extend_from_slice(pass.spans);
        for (index, light) in pass.lights.iter().enumerate() {
            let lamp =
                Lamp::new(light).map_err(|error| error.within(format_args!("lights[{index}]")));
            self.batch.lamps.push(lamp?);
        }
        self.openings.clear();
        for (index, aperture) in pass.apertures.iter().enumerate() {
            let opening = opening(aperture, pass.spans, viewport);
            self.openings
                .push(opening.map_err(|error| error.within(format_args!("apertures[{index}]")))?);
        }
        Ok(())
    }

    fn add_clear(&mut self, pass: &Pass<'_>, bounds: Area, target: Area) -> Result<()> {
        known_flags(pass.flags, PASS_CLEAR_COLOR | PASS_CLEAR_DEPTH)?;
        let nearness = pass.clear_nearness;
        require!(
            (0.0..=1.0).contains(&nearness),
            "clear_nearness is {nearness}, must be from 0 to 1"
        );
        if pass.flags == 0 || bounds.is_empty() {
            return Ok(());
        }
        let color = (pass.flags & PASS_CLEAR_COLOR != 0).then(|| pass.clear_color.premultiplied());
        let depth = (pass.flags & PASS_CLEAR_DEPTH != 0).then_some(1.0 - nearness);
        if let Some(color) = color {
            self.leaves_opaque = alpha(color) == 255 && (self.leaves_opaque || bounds == target);
        }
        self.batch.area = self.batch.area.union(bounds);
        self.batch.commands.push(MeshCommand::Clear(Clear { bounds, color, depth }));
        Ok(())
    }

    /// Lengthens the last command, which began as `previous`, if `draw` only goes on from it.
    #[inline]
    fn extend_last(
        &mut self,
        previous: &MeshDraw,
        draw: &MeshDraw,
        pass: &Pass<'_>,
        starts: Starts,
    ) -> bool {
        let Some(MeshCommand::Draw(last)) = self.batch.commands.last_mut() else { return false };
        let MeshDraw { tag, first, count, .. } = *previous;
        let alike = MeshDraw { tag, first, count, ..*draw };
        let start = if last.indexed { starts.indices } else { starts.vertices };
        if last.mesh.is_some()
            || draw.first != last.range.end - start
            || bytemuck::bytes_of(&alike) != bytemuck::bytes_of(previous)
        {
            return false;
        }
        let range = drawn_range(draw, pass.vertices.len(), pass.indices.len());
        range.map(|range| last.range.end = start + range.end).is_ok()
    }

    /// The checked form of a draw, unless it can reach no pixel.
    fn draw_of(
        &self,
        draw: &MeshDraw,
        pass: &Pass<'_>,
        to: &MeshDestination<'_>,
        starts: Starts,
    ) -> Result<Option<Draw>> {
        let MeshDestination { assets, lens, .. } = to;
        let (mesh, indexed, range) = if draw.mesh.id == 0 {
            let range = drawn_range(draw, pass.vertices.len(), pass.indices.len())?;
            let indexed = !pass.indices.is_empty();
            let start = if indexed { starts.indices } else { starts.vertices };
            (None, indexed, start + range.start..start + range.end)
        } else {
            let slot = assets.meshes.slot(draw.mesh.id, "mesh")?;
            let geometry = &assets.meshes[slot];
            geometry.read_by_batch.store(self.serial, Relaxed);
            (Some(slot), !geometry.indices().is_empty(), geometry.range(draw)?)
        };
        let style = style_of(draw, assets, lens)?;
        if let Some(slot) = style.texture {
            assets.textures[slot].read_by_batch.store(self.serial, Relaxed);
        }
        limit!("light_count", draw.light_count, MAX_DRAW_LIGHTS);
        let lights = part_of(pass.lights.len(), draw.first_light, draw.light_count, "lights")?;
        let lights = if draw.material.flags & MATERIAL_UNLIT == 0 { lights } else { 0..0 };
        let transform = checked_transform(draw)?;
        let to_world = transform.unwrap_or(Mat4::IDENTITY);

        let (mut bounds, mut spans, mut planes) =
            (lens.viewport.intersect(to.clip), None, [Vec4::ZERO; 3]);
        if draw.aperture != 0 {
            let (number, held) = (draw.aperture, pass.apertures.len());
            require!(number as usize <= held, "aperture is {number}, and the pass has {held}");
            let (aperture, filled);
            (aperture, (bounds, filled)) =
                (&pass.apertures[number as usize - 1], self.openings[number as usize - 1]);
            if !filled && !bounds.is_empty() {
                spans = Some(starts.spans + aperture.first_span + bounds.top as u32 - aperture.top);
            }
            let used =
                aperture.planes.into_iter().map(Vec4::from).filter(|&plane| plane != Vec4::ZERO);
            planes.iter_mut().zip(used).for_each(|(to, plane)| *to = to_world.transpose() * plane);
        }
        let to_pixels =
            transform.map_or(lens.to_pixels, |matrix| lens.to_pixels * matrix.as_dmat4());
        Ok((!bounds.is_empty() && !range.is_empty()).then(|| Draw {
            bounds,
            mesh,
            range,
            indexed,
            to_pixels: to_pixels.as_mat4(),
            to_world,
            planes,
            spans,
            lamps: starts.lamps + lights.start as u32..starts.lamps + lights.end as u32,
            style,
        }))
    }
}

/// The bounds of what an aperture leaves of a viewport, and whether it leaves all of them.
fn opening(aperture: &Aperture, spans: &[Span], viewport: Area) -> Result<(Area, bool)> {
    let Aperture { top, first_span, span_count, planes } = aperture;
    let numbers: &[f32] = bytemuck::cast_slice(planes);
    require!(numbers.iter().all(|number| number.is_finite()), "planes must hold finite numbers");
    if *span_count == 0 {
        return Ok((viewport, true));
    }
    limit!("the last row", u64::from(*top) + u64::from(*span_count), MAX_IMAGE_SIDE);
    let spans = &spans[part_of(spans.len(), *first_span, *span_count, "spans")?];
    let is_open = |span: &Span| span.left < span.right;
    let Some((first, last)) = spans.iter().position(is_open).zip(spans.iter().rposition(is_open))
    else {
        return Ok((Area::default(), true));
    };
    let spans = &spans[first..=last];
    let (left, right) =
        spans.iter().fold((u16::MAX, 0), |(left, right), span| match is_open(span) {
            true => (left.min(span.left), right.max(span.right)),
            false => (left, right),
        });
    let bounds = Area::new(
        left.into(),
        (*top as usize + first) as i32,
        (right - left).into(),
        spans.len() as i32,
    );
    Ok((bounds.intersect(viewport), spans.iter().all(|&span| span == Span { left, right })))
}
