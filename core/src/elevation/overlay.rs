//! The debug overlay: a grid, three lines of text in each cell, and colours for what is there.

use super::World;
use super::fill::{Ground, Run};
use super::search::Camera;
use crate::abi::*;
use crate::area::Area;
use crate::error::known_flags;
use crate::{Renderer, Result, limit};

/// The overlay's pixels to a world pixel.
const DETAIL: i32 = 5;
const ALL_PARTS: u32 = OVERLAY_GRID | OVERLAY_TEXT | OVERLAY_STATUS;
const BLACK: Color = Color::new(0, 0, 0, 255);

const VIEW_CORNER: Color = Color::new(51, 128, 255, 204);
const BORDER: Color = Color::new(255, 128, 26, 204);
const OCCUPIED: Color = Color::new(179, 255, 255, 204);
const BEING_LEFT: Color = Color::new(255, 255, 51, 204);
const IMPASSABLE: Color = Color::new(255, 26, 26, 204);

/// What the overlay knows of one cell. With no location, it is in the border.
#[derive(Clone, Copy, Default)]
struct Note {
    location: Option<Location>,
    cell: Option<Cell>,
    object: Option<Color>,
}

impl World {
    /// Draws the debug overlay for the last view.
    pub fn draw_overlay(
        &mut self,
        renderer: &mut Renderer,
        canvas: Canvas,
        overlay: &ElevationOverlay,
        objects: &[Object],
    ) -> Result<()> {
        known_flags(overlay.flags, ALL_PARTS)?;
        limit!("scale", overlay.scale, MAX_ZOOM);
        let parts = if overlay.flags == 0 { ALL_PARTS } else { overlay.flags };
        let Camera { frame, cells, view, .. } = self.whole_view()?;
        // All that is drawn lies within a block of the view, so no cell's drawing can fail.
        let furthest = [view.left, view.top, view.right, view.bottom]
            .map(i32::abs)
            .into_iter()
            .fold(0, i32::max);
        let furthest = i64::from(furthest + 2 * MAX_TILE_SIDE) * i64::from(DETAIL);
        limit!("the overlay's position", furthest, MAX_COORDINATE);
        renderer.budget().check_growing::<Note>(cells.pixels() as usize)?;
        let notes = self.take_notes(objects)?;
        let view = magnified(&frame.view, overlay.scale.max(1) as i32);
        renderer.with_view(canvas, &view, |renderer| {
            self.draw_notes(renderer, canvas, parts, cells, &notes)
        })
    }

    fn draw_notes(
        &self,
        renderer: &mut Renderer,
        canvas: Canvas,
        parts: u32,
        cells: Area,
        notes: &[Note],
    ) -> Result<()> {
        let size = self.metrics.block;
        let paint = |color| Paint { color, ..Paint::default() };
        for (index, note) in (0..).zip(notes) {
            let (x, y) = (cells.left + index % cells.width(), cells.top + index / cells.width());
            let corner = self.metrics.corner(Point { x, y });
            let rect =
                Rect::new(corner.x * DETAIL, corner.y * DETAIL, size.x * DETAIL, size.y * DETAIL);
            let is_corner = [cells.left, cells.right - 1].contains(&x)
                && [cells.top, cells.bottom - 1].contains(&y);
            let status = if is_corner { Some(VIEW_CORNER) } else { note.status() };
            if let Some(color) = status.filter(|_| parts & OVERLAY_STATUS != 0) {
                renderer.fill_rect(canvas, &paint(color), rect)?;
            }
            if parts & OVERLAY_GRID != 0 {
                renderer.draw_outline(canvas, &paint(BLACK), rect, 1)?;
            }
            if parts & OVERLAY_TEXT != 0 {
                let text = self.describe(note);
                for (inset, color) in [(4, BLACK), (3, Color::WHITE)] {
                    let layout =
                        TextLayout { x: rect.x + inset, y: rect.y + inset, ..Default::default() };
                    renderer.draw_text(canvas, &paint(color), &layout, text.as_bytes())?;
                }
            }
        }
        Ok(())
    }

    /// A note for each cell in view, row by row.
    fn take_notes(&mut self, objects: &[Object]) -> Result<Vec<Note>> {
        let camera = &self.camera()?;
        let Self { metrics, maps, layouts, search, staging, .. } = self;
        let (view, placements) = (camera.cells, &search.placements[..]);
        let mut notes = vec![Note::default(); (view.width() * view.height()) as usize];
        let place = |x: i32, y: i32| {
            let inside = view.overlaps(Area::new(x, y, 1, 1));
            inside.then(|| ((y - view.top) * view.width() + x - view.left) as usize)
        };
        let ground = Ground { maps, layouts, placements, camera };
        ground.for_each_run(&mut staging.claimed, |Run { cells, start, location }| {
            let own = place(start.x, start.y).map_or(&mut [][..], |first| &mut notes[first..]);
            for ((along, &cell), note) in (0..).zip(cells).zip(own) {
                let moved = |at: Location| Location {
                    cell: Point { x: at.cell.x + along, ..at.cell },
                    ..at
                };
                *note = Note { location: location.map(moved), cell: Some(cell), object: None };
            }
            Ok(())
        })?;

        staging.census.take(metrics, placements, objects, |_, _| Ok(true))?;
        staging.census.sightings.sort_by_key(|sighting| sighting.index);
        for sighting in &staging.census.sightings {
            let (x, y, offset) =
                (sighting.column, sighting.row, objects[sighting.index as usize].offset);
            let left = place(x + offset.x.signum(), y + offset.y.signum());
            for (at, color) in [(place(x, y), OCCUPIED), (left, BEING_LEFT)] {
                at.into_iter().for_each(|at| _ = notes[at].object.get_or_insert(color));
            }
        }
        Ok(notes)
    }

    fn describe(&self, note: &Note) -> String {
        let place = match note.location {
            Some(Location { map, cell }) => format!("map {map}\n{},{}\n", cell.x, cell.y),
            None => "border\n\n".to_owned(),
        };
        let behavior = note
            .cell
            .and_then(|cell| Some(self.blocksets.get(cell.blockset)?.behavior(cell.block)));
        place + &behavior.map(|behavior| behavior.to_string()).unwrap_or_default()
    }
}

impl Note {
    fn status(&self) -> Option<Color> {
        let is_impassable = self.cell.is_some_and(|cell| cell.flags & CELL_IMPASSABLE != 0);
        self.location.map_or(Some(BORDER), |_| self.object.or(is_impassable.then_some(IMPASSABLE)))
    }
}

/// The view of the overlay's pixels that lies over `view` enlarged `scale` times.
fn magnified(view: &View, scale: i32) -> View {
    let (Rect { x, y, width, height }, detail) = (view.viewport, f64::from(DETAIL));
    let zoom = if view.zoom == 0.0 { 1.0 } else { view.zoom };
    View {
        x: view.x * detail,
        y: view.y * detail,
        zoom: zoom * f64::from(scale) / detail,
        viewport: bytemuck::cast([x, y, width, height].map(|side| side.saturating_mul(scale))),
    }
}
