//! An entity's elements as quads: which are chosen, and where they go.

use crate::abi::*;
use crate::area::Area;
use crate::color::stack_transparency;
use crate::error::unused;
use crate::images::Images;
use crate::scene::{Label, posed};
use crate::{Result, require};

/// A checked entity, or one strip of it.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    /// In the frame's array.
    pub entity: u32,
    /// In world pixels.
    pub origin: Point,
    /// The world columns from which and up to which it is drawn, if the entity is split.
    pub strip: Option<[i32; 2]>,
    /// The entity's markers go with this figure.
    pub has_markers: bool,
}

/// Checks elements that start at number `first`, and returns all that they can reach from an
/// entity's origin, chosen or not.
pub(super) fn reach(elements: &[Element], first: u32, images: &Images) -> Result<Area> {
    let reach = |element: &Element| {
        unused(element.reserved)?;
        let class = usize::from(element.part_class);
        require!(class < PART_CLASSES, "part_class is {class}, must be below {PART_CLASSES}");
        let area = element.quad.shape(images)?.area;
        // A marker with no size counts as the pixel to its right, even when it is mirrored.
        Ok(Area::new(area.left - 1, area.top, area.width() + 2, area.height() + 1))
    };
    elements.iter().zip(first..).try_fold(Area::default(), |all, (element, index)| {
        let name = |error: crate::Error| error.within(format_args!("elements[{index}]"));
        Ok(all.union(reach(element).map_err(name)?))
    })
}

impl Figure {
    /// Adds the quads that a view shows.
    #[inline]
    pub fn add_quads(
        &self,
        entity: &Entity,
        elements: &[Element],
        images: &Images,
        view: Area,
        list: &mut Vec<Quad>,
    ) {
        let picks_box =
            entity.flags & (ENTITY_PICK_BOX | ENTITY_UNPICKABLE | ENTITY_CHILD) == ENTITY_PICK_BOX;
        let mut bounds = Area::default();
        for element in elements {
            let class = usize::from(element.part_class) % PART_CLASSES;
            let (part, first, second) =
                (element.part, entity.parts[class], entity.second_parts[class]);
            let chosen = (part == 0) | (part == first) | (part == second);
            if !chosen && !picks_box {
                continue;
            }
            let (area, is_marker) =
                (element.quad.checked_area(images), element.quad.has(QUAD_MARKER));
            if picks_box && !is_marker {
                bounds = bounds.union(area);
            }
            if chosen
                && (self.has_markers || !is_marker)
                && let Some(quad) = self.add(entity, &element.quad, area, !is_marker, view, list)
                && entity.flags & ENTITY_ALTERNATE != 0
                && element.alternate.id != 0
            {
                (quad.remap, quad.remap_row) = (element.alternate, element.alternate_row);
            }
        }
        if picks_box && !bounds.is_empty() {
            let marker = Quad { flags: QUAD_MARKER | QUAD_PICK_BOX, ..Quad::default() };
            self.add(entity, &marker, bounds, true, view, list);
        }
    }

    /// Adds a quad that covers `area` from the entity's origin, if it can be seen.
    #[inline(always)]
    fn add<'a>(
        &self,
        entity: &Entity,
        quad: &Quad,
        area: Area,
        is_cut: bool,
        view: Area,
        list: &'a mut Vec<Quad>,
    ) -> Option<&'a mut Quad> {
        let mut frame = posed(quad, area, entity.flags, self.origin);
        if let Some([left, right]) = self.strip.filter(|_| is_cut) {
            frame.clip_to(Area {
                left,
                right,
                top: -2 * MAX_COORDINATE,
                bottom: 2 * MAX_COORDINATE,
            });
        }
        if !frame.reach().overlaps(view) {
            return None;
        }
        let pickable = entity.flags & (ENTITY_UNPICKABLE | ENTITY_CHILD) == 0;
        let added = Label { tag: entity.tag, role: ROLE_ENTITY, pickable }.push(list, quad, frame);
        added.transparency = stack_transparency(quad.transparency, entity.transparency);
        added.filter =
            if entity.flags & ENTITY_NEAREST != 0 { FILTER_NEAREST } else { quad.filter };
        Some(added)
    }
}
