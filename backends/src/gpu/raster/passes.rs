//! Turns a batch's commands into calls, leaving out those that would set what is already set.

use super::shader::MAX_SPANS;
use super::steps::*;
use super::{Stock, keys};
use crate::gpu::plan::{BINDING_ALIGNMENT, Step};
use crate::gpu::queue::{MAX_PLAN_WORK, Queue};
use bytemuck::{Pod, Zeroable};
use rastrum_core::Result;
use rastrum_core::abi::*;
use rastrum_core::area::Area;
use rastrum_core::mesh::batch::{Clear, Draw, MeshBatch};
use rastrum_core::mesh::{Assets, Lamp, Mat4, Vec4};
use std::ops::Range;

/// What any draw counts as, in pixels. Mesa's CPU driver holds 45 KiB for each until its submission
/// is done, so a plan may have only so many.
const DRAW_WORK: u64 = MAX_PLAN_WORK / 2048;

/// The shader's `Draw`.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Uniforms {
    to_clip: [f32; 16],
    to_world: [f32; 16],
    planes: [[f32; 4]; 3],
    darkness: [f32; 4],
    tint: [f32; 4],
    threshold: f32,
    least_scale: f32,
    top: f32,
    padding: u32,
}

/// What the pass in hand has set, and has put in the plan's data.
#[derive(Default)]
struct Current {
    /// The last call of each kind, but for draws.
    calls: [Option<RasterCommand>; 7],
    uniforms: Option<(Uniforms, u32)>,
    lamps: Option<(Range<u32>, u32)>,
    spans: Option<(Range<u32>, u32)>,
    /// The batch's own vertices and indices.
    geometry: Option<[Place; 2]>,
}

/// One pass; or for a batch that fills a plan, one in each plan.
pub(super) struct Passes<'a> {
    queue: &'a mut Queue,
    stock: &'a Stock,
    assets: &'a Assets,
    batch: &'a MeshBatch,
    pass: RasterPass,
    /// From target pixels to clip space.
    to_clip: Mat4,
    current: Current,
}

fn fractions(color: Color) -> [f32; 4] {
    [color.r, color.g, color.b, color.a].map(|channel| f32::from(channel) / 255.0)
}

impl<'a> Passes<'a> {
    pub fn new(
        queue: &'a mut Queue,
        stock: &'a Stock,
        (assets, batch): (&'a Assets, &'a MeshBatch),
        (attachment, whole): (ImageId, Area),
        (clear_color, clear_depth): (Option<u32>, Option<f32>),
    ) -> Self {
        let (first, clear_color) = (
            queue.plan.raster_commands.len(),
            clear_color.map(|color| fractions(bytemuck::cast(color))),
        );
        let pass = RasterPass { attachment, clear_color, clear_depth, commands: first..first };
        let (x, y) = (Vec4::X * 2.0 / whole.right as f32, Vec4::Y * -2.0 / whole.bottom as f32);
        let to_clip = Mat4::from_cols(x, y, Vec4::Z, Vec4::new(-1.0, 1.0, 0.0, 1.0));
        Self { queue, stock, assets, batch, pass, to_clip, current: Current::default() }
    }

    /// Ends the pass in hand. Another can follow in the next plan.
    pub fn close(&mut self) {
        let plan = &mut self.queue.plan;
        // A binding has one size, however little of it is read.
        plan.data.resize(plan.data.len() + UNIFORM_BYTES[2] as usize / 4, 0);
        let next = RasterPass { clear_color: None, clear_depth: None, commands: 0..0, ..self.pass };
        let commands = self.pass.commands.start..plan.raster_commands.len();
        plan.steps
            .push(Step::Pass(RasterPass { commands, ..std::mem::replace(&mut self.pass, next) }));
        self.current = Current::default();
    }

    fn make_room(&mut self) -> Result<()> {
        if !self.queue.is_large() {
            return Ok(());
        }
        self.close();
        self.queue.submit()
    }

    pub fn draw(&mut self, draw: &Draw) -> Result<()> {
        let Some(first) = draw.spans else { return self.draw_rows(draw, draw.bounds, 0..0) };
        let Area { top, bottom, .. } = draw.bounds;
        // A binding holds the spans of only so many rows.
        (top..bottom).step_by(MAX_SPANS as usize).try_for_each(|start| {
            let end = bottom.min(start + MAX_SPANS as i32);
            let spans = first + (start - top) as u32..first + (end - top) as u32;
            self.draw_rows(draw, Area { top: start, bottom: end, ..draw.bounds }, spans)
        })
    }

    fn draw_rows(&mut self, draw: &Draw, bounds: Area, spans: Range<u32>) -> Result<()> {
        self.make_room()?;
        let Draw { style, range, lamps, .. } = draw;
        let threshold = style.texture.and_then(|slot| self.assets.textures[slot].threshold);
        let uniforms = Uniforms {
            to_clip: (self.to_clip * draw.to_pixels).to_cols_array(),
            to_world: draw.to_world.to_cols_array(),
            planes: draw.planes.map(Into::into),
            darkness: fractions(style.darkness),
            tint: fractions(style.tint),
            threshold: threshold.map_or(0.0, |threshold| (f32::from(threshold) + 0.5) / 255.0),
            least_scale: f32::from(u8::from(!style.premultiplied)),
            top: bounds.top as f32,
            padding: 0,
        };
        let key = keys::of_draw(draw, self.assets, self.queue.properties());
        self.set_up(key, uniforms, [lamps, &spans], bounds);
        self.queue.add_work(range.len() as u64 * (1 + lamps.len() as u64));
        if let Some(slot) = style.texture {
            self.call(RasterCommand::Texture(self.stock.texture(slot)));
        }
        if style
            .state
            .factors
            .is_some_and(|factors| factors.iter().any(|&factor| factor >= FACTOR_CONSTANT))
        {
            self.call(RasterCommand::BlendConstant(fractions(style.constant)));
        }
        let [vertices, indices] = self.geometry(draw.mesh);
        self.call(RasterCommand::Vertices(vertices));
        if draw.indexed {
            self.call(RasterCommand::Indices(indices));
        }
        self.call(RasterCommand::Draw {
            first: range.start,
            count: range.len() as u32,
            indexed: draw.indexed,
        });
        Ok(())
    }

    /// By a triangle over the whole target, since wgpu cannot clear part of an attachment.
    pub fn clear(&mut self, clear: &Clear) -> Result<()> {
        let Clear { bounds, color, depth } = *clear;
        self.make_room()?;
        let uniforms = Uniforms {
            to_clip: Mat4::IDENTITY.to_cols_array(),
            tint: [1.0; 4],
            least_scale: 1.0,
            ..Zeroable::zeroed()
        };
        self.set_up(keys::of_clear(clear), uniforms, [&(0..0); 2], bounds);
        let (z, color) = (depth.unwrap_or(0.0), bytemuck::cast(color.unwrap_or(0)));
        let corners = [(-1.0, -1.0), (3.0, -1.0), (-1.0, 3.0)].map(|(x, y)| Vertex {
            position: Vector { x, y, z },
            color,
            u: 0.0,
            v: 0.0,
        });
        let corners = self.append(&corners, 4);
        self.call(RasterCommand::Vertices(corners));
        self.call(RasterCommand::Draw { first: 0, count: 3, indexed: false });
        Ok(())
    }

    fn set_up(
        &mut self,
        key: PipelineKey,
        uniforms: Uniforms,
        [lamps, spans]: [&Range<u32>; 2],
        bounds: Area,
    ) {
        self.queue.add_work(DRAW_WORK);
        if self.current.uniforms.is_none() {
            // Something must be bound where a shader reads nothing.
            self.call(RasterCommand::Texture(self.stock.blank()));
            self.call(RasterCommand::BlendConstant([0.0; 4]));
        }
        let of_uniforms = match self.current.uniforms {
            Some((held, offset)) if held == uniforms => offset,
            _ => self.append(&[uniforms], BINDING_ALIGNMENT).offset as u32,
        };
        let of_lamps = match &self.current.lamps {
            Some((held, offset)) if held == lamps || (held.is_empty() && lamps.is_empty()) => {
                *offset
            }
            _ => {
                let own = &self.batch.lamps[lamps.start as usize..lamps.end as usize];
                let offset = self.append(own, BINDING_ALIGNMENT).offset as u32;
                self.append(&[Lamp::END], 4);
                self.current.lamps.insert((lamps.clone(), offset)).1
            }
        };
        let of_spans = match &self.current.spans {
            Some((held, offset)) if held == spans || spans.is_empty() => *offset,
            _ => {
                let own = &self.batch.spans[spans.start as usize..spans.end as usize];
                let offset = self.append(own, BINDING_ALIGNMENT).offset as u32;
                self.current.spans.insert((spans.clone(), offset)).1
            }
        };
        self.current.uniforms = Some((uniforms, of_uniforms));
        self.call(RasterCommand::Pipeline(key));
        self.call(RasterCommand::Uniforms([of_uniforms, of_lamps, of_spans]));
        self.call(RasterCommand::Scissor(bounds));
    }

    /// Where the vertices and the indices of a mesh are, or those of the batch.
    fn geometry(&mut self, mesh: Option<u32>) -> [Place; 2] {
        if let Some(slot) = mesh {
            let (whole, offset) = self.stock.meshes.locate(slot);
            let vertex_bytes = size_of_val(self.assets.meshes[slot].vertices()) as u64;
            return [offset, offset + vertex_bytes]
                .map(|offset| Place { buffer: Some(whole.buffer), offset });
        }
        let MeshBatch { vertices, indices, .. } = self.batch;
        let places = self
            .current
            .geometry
            .or_else(|| self.stock.geometry(self.batch))
            .unwrap_or_else(|| [self.append(vertices, 4), self.append(indices, 4)]);
        *self.current.geometry.insert(places)
    }

    fn append<T: Pod>(&mut self, values: &[T], alignment: u64) -> Place {
        let plan = &mut self.queue.plan;
        let start = plan.append(&[], alignment);
        // Spans are not aligned as words are.
        plan.data.resize(start as usize + size_of_val(values) / 4, 0);
        bytemuck::cast_slice_mut(&mut plan.data[start as usize..]).copy_from_slice(values);
        Place { buffer: None, offset: 4 * u64::from(start) }
    }

    fn call(&mut self, command: RasterCommand) {
        let kind = match command {
            RasterCommand::Pipeline(_) => 0,
            RasterCommand::Uniforms(_) => 1,
            RasterCommand::Texture(_) => 2,
            RasterCommand::Scissor(_) => 3,
            RasterCommand::BlendConstant(_) => 4,
            RasterCommand::Vertices(_) => 5,
            RasterCommand::Indices(_) => 6,
            RasterCommand::Draw { .. } => return self.queue.plan.raster_commands.push(command),
        };
        if self.current.calls[kind].replace(command) != Some(command) {
            self.queue.plan.raster_commands.push(command);
        }
    }
}
