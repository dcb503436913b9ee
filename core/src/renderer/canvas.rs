//! Canvases: a target with a view, a clip stack and defaults, through which all quads are drawn.

use super::Renderer;
use crate::abi::*;
use crate::area::Area;
use crate::encode::{Destination, Encoder};
use crate::error::unused;
use crate::images::{Images, Storage};
use crate::view::Mapping;
use crate::{Claim, Pool, Result, limit, require};

pub(super) struct CanvasState {
    desc: CanvasDesc,
    view: View,
    mapping: Mapping,
    /// In target pixels, each inside the one before.
    clips: Vec<Area>,
    /// For a full stack, and for the axes of a zoomed view.
    _claim: Claim,
}

impl CanvasState {
    pub fn draws_on(&self, image: Image) -> bool {
        image.id == self.desc.target.id
    }

    /// Its view of a target, with the zoom and the viewport spelled out.
    pub fn view(&self, target: Area) -> View {
        let View { zoom, viewport, .. } = self.view;
        let viewport = if viewport == Rect::default() { target.into() } else { viewport };
        View { zoom: if zoom == 0.0 { 1.0 } else { zoom }, viewport, ..self.view }
    }

    #[inline]
    fn target(&self, images: &Images) -> Result<u32> {
        images.image(self.desc.target, "the canvas's target")
    }

    #[inline]
    pub fn destination(&self, images: &Images) -> Result<Destination<'_>> {
        let (target, bounds) = (self.target(images)?, self.mapping.bounds);
        Ok(Destination {
            target: Some(target),
            indexed: images[target].storage.is_indexed(),
            mapping: &self.mapping,
            clip: self.clips.last().map_or(bounds, |clip| clip.intersect(bounds)),
            palette: self.desc.palette,
            translucency: self.desc.translucency,
        })
    }
}

impl Destination<'_> {
    /// The world pixels from the first that can be drawn on to the last.
    pub(super) fn visible(&self) -> Area {
        if self.clip.is_empty() {
            return Area::default();
        }
        let first = self.mapping.to_world(self.clip.left, self.clip.top);
        let last = self.mapping.to_world(self.clip.right - 1, self.clip.bottom - 1);
        Area { left: first.x, top: first.y, right: last.x + 1, bottom: last.y + 1 }
    }
}

impl Renderer {
    /// A new canvas, whose world pixels are its target's own.
    pub fn create_canvas(&mut self, desc: &CanvasDesc) -> Result<Canvas> {
        unused(desc.reserved)?;
        let target = &self.images[self.images.image(desc.target, "target")?];
        require!(
            matches!(target.storage, Storage::Rgba | Storage::Index),
            "target stores {:?}: only RGBA and RST_FORMAT_INDEX8 images can be drawn on",
            target.storage
        );
        self.check_optional(desc.palette)?;
        if desc.translucency.id != 0 {
            let rows = self.images[self.images.table(desc.translucency, "translucency")?].height;
            require!(rows % 256 == 0, "translucency has {rows} rows, needs a multiple of 256");
        }
        let mapping = Mapping::identity(target.area());
        let axes = (target.width + target.height) as usize * size_of::<i32>();
        let claim = self.budget().claim(axes + MAX_CLIP_DEPTH as usize * size_of::<Area>())?;
        Ok(Canvas {
            id: self.canvases.insert(CanvasState {
                desc: *desc,
                view: View::default(),
                mapping,
                clips: Vec::new(),
                _claim: claim,
            })?,
        })
    }

    /// Destroys a canvas, but not its target.
    pub fn destroy_canvas(&mut self, canvas: Canvas) -> Result<()> {
        self.canvases.remove(canvas.id, "canvas").map(drop)
    }

    /// Sets the view for later draws. Clips already pushed stay where they are on the target.
    pub fn set_view(&mut self, canvas: Canvas, view: &View) -> Result<()> {
        let revision = self.next_revision();
        let state = self.canvases.get_mut(canvas.id, "canvas")?;
        let target = self.images[state.target(&self.images)?].area();
        state.mapping.set(view, target, revision).map(|()| state.view = *view)
    }

    /// Lets `draw` use an RGBA canvas under another view, and then gives the canvas its own again.
    pub(crate) fn with_view(
        &mut self,
        canvas: Canvas,
        view: &View,
        draw: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let state = self.canvases.get(canvas.id, "canvas")?;
        require!(!state.destination(&self.images)?.indexed, "the canvas's target is not RGBA");
        let own = state.view;
        self.set_view(canvas, view)?;
        draw(self).and(self.set_view(canvas, &own))
    }

    /// Sets the palette of later quads that name none.
    pub fn set_canvas_palette(&mut self, canvas: Canvas, palette: Palette) -> Result<()> {
        self.check_optional(palette)?;
        self.canvases.get_mut(canvas.id, "canvas")?.desc.palette = palette;
        Ok(())
    }

    /// Narrows the clip to a rectangle of world pixels, as the view shows it now.
    pub fn push_clip(&mut self, canvas: Canvas, clip: Rect) -> Result<()> {
        let state = self.canvases.get_mut(canvas.id, "canvas")?;
        limit!("the depth of the clip stack", state.clips.len() + 1, MAX_CLIP_DEPTH);
        let clip = state.mapping.to_target(clip.checked("clip")?).intersect(state.mapping.bounds);
        state.clips.push(state.clips.last().map_or(clip, |outer| outer.intersect(clip)));
        Ok(())
    }

    /// Undoes the last push.
    pub fn pop_clip(&mut self, canvas: Canvas) -> Result<()> {
        let popped = self.canvases.get_mut(canvas.id, "canvas")?.clips.pop();
        require!(popped.is_some(), "the clip stack is empty");
        Ok(())
    }

    /// Draws quads in order. If one is at fault, none is drawn.
    #[inline]
    pub fn draw_quads(&mut self, canvas: Canvas, quads: &[Quad]) -> Result<()> {
        limit!("the number of quads", quads.len(), MAX_COUNT);
        self.draw_with(canvas, |encoder, _| encoder.add_all(quads, "quads"))
    }

    /// Draws a list. If one of its quads is at fault, none is drawn.
    pub fn draw_list(&mut self, canvas: Canvas, list: List) -> Result<()> {
        if let Some(plan) = self.worth_magnifying(self.canvases.slot(canvas.id, "canvas")?, list) {
            return self.draw_magnified(&plan, list);
        }
        self.draw_with(canvas, |encoder, lists| {
            encoder.add_all(lists.get(list.id, "list")?, "list")
        })
    }

    /// Makes the batch in hand the one that the next draw on a canvas goes to, and returns the world
    /// pixels that it can reach.
    pub(super) fn aim_canvas(&mut self, canvas: Canvas) -> Result<Area> {
        let slot = self.canvases.slot(canvas.id, "canvas")?;
        self.aim_at(self.canvases[slot].target(&self.images)?)?;
        Ok(self.canvases[slot].destination(&self.images)?.visible())
    }

    /// Lets `add`, which is shown the lists, record quads on a canvas: all of them, or none if it fails.
    #[inline]
    pub(super) fn draw_with(
        &mut self,
        canvas: Canvas,
        add: impl FnOnce(&mut Encoder<'_>, &Pool<Vec<Quad>>) -> Result<()>,
    ) -> Result<()> {
        let slot = self.canvases.slot(canvas.id, "canvas")?;
        self.aim_at(self.canvases[slot].target(&self.images)?)?;
        let Self { images, palettes, recording, stats, canvases, lists, .. } = self;
        let to = canvases[slot].destination(images)?;
        Encoder { images, palettes, recording, stats, to }
            .all_or_nothing(|encoder| add(encoder, lists))
    }

    fn check_optional(&self, palette: Palette) -> Result<()> {
        if palette.id == 0 { Ok(()) } else { self.palettes.slot(palette.id, "palette").map(drop) }
    }
}
