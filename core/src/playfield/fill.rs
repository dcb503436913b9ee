//! The list of one frame: background, scenery, sprites, strokes and the bar.

use super::Field;
use crate::abi::*;
use crate::area::Area;
use crate::batch::ONE;
use crate::error::{known_flags, unused};
use crate::images::Images;
use crate::scene::{Label, check_length, for_each_named, refill};
use crate::{Result, limit, line, require};

/// The overlay of one frame, in drawing order.
#[derive(Clone, Copy, Default)]
pub struct Cast<'a> {
    /// In the level's pixels.
    pub sprites: &'a [Quad],
    /// In the level's pixels.
    pub strokes: &'a [Stroke],
    /// From the bar's top-left corner.
    pub bar: &'a [Quad],
}

/// The world pixels of a frame's play area, and of its bar.
pub(super) fn split_view(frame: &PlayfieldFrame) -> Result<(Area, Area)> {
    known_flags(frame.flags, FRAME_PICK_SCENERY)?;
    let (view, bar_height) = (frame.view.world_area()?, frame.bar_height);
    require!(bar_height >= 0, "bar_height is {bar_height}, cannot be negative");
    limit!("shake", frame.shake, MAX_IMAGE_SIDE);
    let edge = view.bottom - bar_height.min(view.height());
    Ok((Area { bottom: edge, ..view }, Area { top: edge, ..view }))
}

impl Field {
    /// Replaces a list's quads with those that a view shows.
    pub fn fill(
        &self,
        images: &Images,
        frame: &PlayfieldFrame,
        cast: Cast<'_>,
        list: &mut Vec<Quad>,
    ) -> Result<()> {
        let (play, bar) = split_view(frame)?;
        for (quads, name) in [(cast.sprites, "sprites"), (cast.bar, "bar")] {
            for_each_named(quads, name, |_, quad| quad.shape(images).map(drop))?;
        }
        for_each_named(cast.strokes, "strokes", |_, stroke| {
            unused(stroke.reserved)?;
            line::for_each_run(&stroke.line, Area::default(), |_| Ok(()))
        })?;
        refill(images, list, |list| {
            add_background(frame, play, list);
            let mut level = Level {
                field: self,
                images,
                tried: 0,
                play: Pane { own: play, other: bar },
                shake: frame.shake,
                list,
            };
            let pickable = frame.flags & FRAME_PICK_SCENERY != 0;
            let scenery = Quad { image: self.image, ..Quad::default() }.sized(images)?;
            level.add(&scenery, Label { tag: 0, role: ROLE_SCENERY, pickable })?;
            for sprite in cast.sprites {
                level.add(&sprite.sized(images)?, Label::figure(0, 0))?;
            }
            cast.strokes.iter().try_for_each(|stroke| level.add_stroke(stroke))?;

            let label = Label { tag: 0, role: ROLE_BAR, pickable: true };
            let (pane, corner) =
                (Pane { own: bar, other: play }, Point { x: bar.left, y: bar.top });
            for quad in cast.bar {
                pane.add(list, &quad.sized(images)?, corner, label);
            }
            Ok(())
        })
    }
}

/// The world pixels of the play area or the bar, and those of the other one.
#[derive(Clone, Copy)]
struct Pane {
    own: Area,
    other: Area,
}

impl Pane {
    /// Adds a sized quad if any of it is in the pane, clipped if it would draw on the other one.
    #[inline]
    fn add(self, list: &mut Vec<Quad>, quad: &Quad, origin: Point, label: Label) {
        let reach = quad.reach().shifted(origin);
        if reach.overlaps(self.own) {
            let added = label.add(list, quad, origin);
            if reach.overlaps(self.other) {
                added.clip_to(self.own);
            }
        }
    }
}

/// One fill for each band of the gradient that `fill_gradient` would draw.
fn add_background(frame: &PlayfieldFrame, play: Area, list: &mut Vec<Quad>) {
    let step = (255 * ONE / (play.height() - 1).max(1)).max(1);
    let first_row =
        |level: i32| (play.top + (level * ONE - ONE / 2 + step - 1).max(0) / step).min(play.bottom);
    let colors: [Color; 256] =
        std::array::from_fn(|level| frame.top_color.mix(frame.bottom_color, level as u8));
    let color = |level: i32| colors[level as usize];
    let mut top = play.top;
    for level in (0..256).filter(|&level| level == 255 || color(level) != color(level + 1)) {
        let bottom = if level == 255 { play.bottom } else { first_row(level + 1).max(top) };
        let band = Area { top, bottom, ..play };
        if !band.is_empty() && color(level).a != 0 {
            let fill = Quad::fill(band, color(level));
            Label::decoration(ROLE_BACKGROUND).add(list, &fill, Point::default());
        }
        top = bottom;
    }
}

/// Adds what moves with the scenery, once in each repeat of the level.
struct Level<'a> {
    field: &'a Field,
    images: &'a Images,
    /// The repeats and the runs of strokes so far, in sight or not.
    tried: usize,
    play: Pane,
    shake: i32,
    list: &'a mut Vec<Quad>,
}

impl Level<'_> {
    /// Where the level's top-left corner is, in each repeat in which `reach` can be seen.
    #[inline]
    fn origins(&self, reach: Area) -> impl Iterator<Item = Point> + use<> {
        let shake = self.shake;
        let repeats = self.field.repeats(reach.shifted(Point { x: 0, y: shake }), self.play.own);
        repeats.map(move |corner| Point { y: corner.y + shake, ..corner })
    }

    #[inline]
    fn add(&mut self, quad: &Quad, label: Label) -> Result<()> {
        self.origins(quad.reach()).try_for_each(|origin| {
            self.play.add(self.list, quad, origin, label);
            check_length(self.images, self.list.len())
        })
    }

    fn add_stroke(&mut self, &Stroke { tag, line, color, .. }: &Stroke) -> Result<()> {
        let Line { x0, y0, x1, y1, width, .. } = line;
        let reach = Area {
            left: x0.min(x1) - width,
            top: y0.min(y1) - width,
            right: x0.max(x1) + width + 1,
            bottom: y0.max(y1) + width + 1,
        };
        self.origins(reach).try_for_each(|origin| {
            self.tried += 1;
            limit!("the number of pieces that the strokes make", self.tried, MAX_COUNT);
            let seen = self.play.own.shifted(Point { x: -origin.x, y: -origin.y });
            line::for_each_run(&line, seen, |run| {
                self.tried += 1;
                self.play.add(self.list, &Quad::fill(run, color), origin, Label::figure(tag, 0));
                check_length(self.images, self.list.len())
            })
        })
    }
}
