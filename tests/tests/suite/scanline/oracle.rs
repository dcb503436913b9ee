//! The scanline order done the slow way: every tile is visited, nothing is culled, and the
//! side-object order really draws things again before all but each one's last draw are dropped.

use super::scene::Scene;
use rastrum_core::abi::*;
use rastrum_tests::reference::mul;
use rastrum_tests::{Rig, area, holds, overlap, point, points, rect};

type Place = (i32, i32);

/// Something that takes a turn.
#[derive(Clone, Copy, PartialEq)]
enum Item {
    Tile(Role, Place),
    /// An entity, with the number of one of its split tiles.
    Entity(usize, Option<usize>),
}

struct Oracle<'a> {
    scene: &'a Scene,
    rig: &'a Rig,
    marks: Vec<u32>,
    tile_width: i32,
    tile_height: i32,
}

/// Every quad of a scene, in order.
pub fn list(scene: &Scene, rig: &Rig) -> Vec<Quad> {
    let or = |size, default| if size == 0 { default } else { size };
    let (tile_width, tile_height) = (or(scene.desc.tile_width, 64), or(scene.desc.tile_height, 32));
    let oracle = Oracle { scene, rig, marks: shadow_marks(scene), tile_width, tile_height };
    let first_turns = oracle.turns(false);
    let turns = oracle.turns(scene.desc.flags & SCANLINE_SIDE_OBJECT_ORDER != 0);
    let last_turns = turns.iter().enumerate().filter(|&(at, item)| !turns[at + 1..].contains(item));
    let quads = last_turns.flat_map(|(_, &item)| match item {
        Item::Tile(role, place) => oracle.tile_quads(role, place),
        Item::Entity(index, strip) => oracle.entity_quads(index, strip, &first_turns),
    });
    quads.collect()
}

/// Each tile's `TILE_SHADOW_*` bits.
pub fn shadow_marks(scene: &Scene) -> Vec<u32> {
    let ScanlineDesc { width, height, flags, .. } = scene.desc;
    if flags & SCANLINE_MANUAL_SHADOWS != 0 {
        return scene
            .tiles
            .iter()
            .map(|tile| tile.flags & !(TILE_TALL_NORTH | TILE_TALL_WEST))
            .collect();
    }
    let at = |x: i32, y: i32| (y * width + x) as usize;
    let is_wall =
        |slot: Slot| slot.sprite != 0 && scene.sprites[usize::from(slot.sprite)].flags != 0;
    let mut marks = vec![0; scene.tiles.len()];
    for (x, y) in points(rect(0, 0, width, height)) {
        let tile = scene.tiles[at(x, y)];
        if !is_wall(tile.west_wall) && tile.flags & TILE_TALL_WEST == 0 {
            continue;
        }
        marks[at(x, y)] |= TILE_SHADOW_HALF;
        if is_wall(tile.north_wall) || tile.flags & TILE_TALL_NORTH != 0 {
            marks[at(x, y)] |= TILE_SHADOW_WALL;
        } else if y > 0 {
            marks[at(x, y - 1)] |= TILE_SHADOW_FULL;
            if x > 0
                && !is_wall(scene.tiles[at(x, y - 1)].west_wall)
                && tile.flags & TILE_TALL_WEST == 0
            {
                marks[at(x - 1, y - 1)] |= TILE_SHADOW_FULL;
            }
        }
    }
    marks
}

fn moved(quad: Quad, x: i32, y: i32) -> Quad {
    let clip = Rect { x: quad.clip.x + x, y: quad.clip.y + y, ..quad.clip };
    Quad { x: quad.x + x, y: quad.y + y, clip, ..quad }
}

fn fainter(quad: Quad, transparency: u8) -> Quad {
    Quad { transparency: 255 - mul(255 - quad.transparency, 255 - transparency), ..quad }
}

fn labelled(quad: Quad, role: Role, tag: u64, is_pickable: bool) -> Quad {
    let flags = quad.flags | if is_pickable { 0 } else { QUAD_UNPICKABLE };
    Quad { role, flags, tag: if quad.tag == 0 { tag } else { quad.tag }, ..quad }
}

impl Oracle<'_> {
    fn turns(&self, with_redraws: bool) -> Vec<Item> {
        let ScanlineDesc { width, height, flags, .. } = self.scene.desc;
        let shadows_with_floor = flags & SCANLINE_SHADOWS_WITH_FLOOR != 0;
        let scanline =
            |n: i32| (0..width).map(move |x| (x, n - x)).filter(|&place| self.has(place));
        let all = || (0..width + height).flat_map(scanline);
        let mut turns = Vec::new();
        for place in all() {
            turns.push(Item::Tile(ROLE_FLOOR, place));
            turns.extend(shadows_with_floor.then_some(Item::Tile(ROLE_FLOOR_SHADOW, place)));
        }
        for n in 0..width + height {
            if !shadows_with_floor {
                turns.extend(scanline(n).map(|place| Item::Tile(ROLE_FLOOR_SHADOW, place)));
            }
            turns.extend(scanline(n).rev().flat_map(|place| self.second_phase(place)));
            for place in scanline(n) {
                turns.extend([ROLE_WEST_WALL, ROLE_OVERLAY].map(|role| Item::Tile(role, place)));
                turns.extend(self.listed(place, false, None));
                if with_redraws {
                    turns.extend(self.redraws(place));
                }
            }
        }
        if self.scene.flags & FRAME_DEBUG_OVERLAY != 0 {
            turns.extend(all().map(|place| Item::Tile(ROLE_DEBUG, place)));
        }
        turns
    }

    fn second_phase(&self, place: Place) -> Vec<Item> {
        let walls = [ROLE_NORTH_WALL, ROLE_WALL_SHADOW].map(|role| Item::Tile(role, place));
        [&walls[..], &self.listed(place, true, None)].concat()
    }

    fn redraws(&self, (x, y): Place) -> Vec<Item> {
        let is_animated = |item: &Item| matches!(*item, Item::Entity(index, _) if self.scene.entities[index].flags & ENTITY_ANIMATED != 0);
        if !self.listed((x, y), false, None).iter().any(is_animated) {
            return Vec::new();
        }
        let south_side = self.listed((x - 1, y), false, Some(9));
        let mut again = [south_side.clone(), self.listed((x, y - 1), false, Some(8))].concat();
        let left = (x - 1, y + 1);
        if self.has(left)
            && (!south_side.is_empty()
                || self.scene.tiles[self.index(left)].north_wall.sprite != 0
                || !self.listed(left, true, None).is_empty()
                || !self.listed(left, false, Some(1)).is_empty())
        {
            again.extend(self.second_phase(left));
            again.extend(self.listed(left, false, None));
        }
        again
    }

    /// One of a tile's two lists, or one layer of it.
    fn listed(&self, place: Place, is_early: bool, layer: Option<u8>) -> Vec<Item> {
        let mut found = Vec::new();
        for (index, entity) in self.scene.entities.iter().enumerate() {
            let host = self.host(index);
            if entity.flags & ENTITY_HIDDEN != 0
                || (host.flags & ENTITY_EARLY != 0) != is_early
                || layer.is_some_and(|layer| layer != host.drawing_layer)
            {
                continue;
            }
            let strips = (0..entity.split_tile_count.into()).map(Some);
            for strip in strips.chain((entity.split_tile_count == 0).then_some(None)) {
                let step = strip.map_or(point(0, 0), |strip| self.step(entity, strip));
                if (host.tile.x + step.x, host.tile.y + step.y) == place {
                    found.push((host.drawing_layer, Item::Entity(index, strip)));
                }
            }
        }
        found.sort_by_key(|&(layer, _)| layer);
        found.into_iter().map(|(_, item)| item).collect()
    }

    fn tile_quads(&self, role: Role, place: Place) -> Vec<Quad> {
        let (tile, marks) = (self.scene.tiles[self.index(place)], self.marks[self.index(place)]);
        let shadow =
            |which: Shadow| self.scene.shadows[which as usize].map(|quad| self.sized(quad));
        let is_wall = role == ROLE_NORTH_WALL || role == ROLE_WEST_WALL;
        let raised = |slot: Slot| (slot.sprite != 0).then(|| self.standing(slot, is_wall));
        let quad = match role {
            ROLE_FLOOR => Some(self.standing(tile.floor, false)),
            ROLE_NORTH_WALL => raised(tile.north_wall),
            ROLE_WEST_WALL => raised(tile.west_wall),
            ROLE_OVERLAY => raised(tile.overlay),
            ROLE_DEBUG => raised(tile.debug),
            ROLE_FLOOR_SHADOW if marks & TILE_SHADOW_FULL != 0 => shadow(SHADOW_FULL),
            ROLE_FLOOR_SHADOW if marks & TILE_SHADOW_HALF != 0 => shadow(SHADOW_HALF),
            ROLE_WALL_SHADOW if marks & TILE_SHADOW_WALL != 0 => {
                let both = shadow(SHADOW_WALL).zip(raised(tile.north_wall));
                both.map(|(quad, wall)| Quad { clip: moved(quad, wall.x, wall.y).clip, ..quad })
            }
            _ => None,
        };
        let is_pickable = is_wall && self.scene.flags & FRAME_PICK_WALLS != 0
            || role == ROLE_FLOOR && self.scene.flags & FRAME_PICK_FLOORS != 0;
        let (x, y) = self.vertex(place);
        let placed = quad.map(|quad| moved(quad, x - self.tile_width / 2, y));
        placed.map(|quad| labelled(quad, role, tile.tag, is_pickable)).into_iter().collect()
    }

    /// A slot's quad, from the top-left corner of its diamond's box.
    fn standing(&self, slot: Slot, is_wall: bool) -> Quad {
        let sprite = self.scene.sprites[usize::from(slot.sprite)];
        let mut quad = self.sized(sprite.quad);
        for (slot_flag, flag) in [(SLOT_FLIP_X, QUAD_FLIP_X), (SLOT_FLIP_Y, QUAD_FLIP_Y)] {
            quad.flags ^= if slot.flags & slot_flag != 0 { flag } else { 0 };
        }
        if slot.flags & SLOT_ALTERNATE != 0 && sprite.alternate.id != 0 {
            (quad.remap, quad.remap_row) = (sprite.alternate, sprite.alternate_row);
        }
        let is_glass = is_wall && self.scene.flags & FRAME_TRANSPARENT_WALLS != 0;
        let quad = fainter(quad, slot.transparency.max(if is_glass { 127 } else { 0 }));
        moved(quad, 0, self.tile_height - quad.height)
    }

    fn entity_quads(&self, index: usize, strip: Option<usize>, turns: &[Item]) -> Vec<Quad> {
        let entity = &self.scene.entities[index];
        let has = |flag: u32| entity.flags & flag != 0;
        let is_pickable = !has(ENTITY_UNPICKABLE | ENTITY_CHILD);
        let elements =
            &self.scene.elements[entity.first_element as usize..][..entity.element_count as usize];
        let later = turns.iter().skip_while(|&&item| item != Item::Entity(index, strip)).skip(1);
        let later_strips: Vec<usize> = later
            .filter_map(|&item| match item {
                Item::Entity(other, strip) if other == index => strip,
                _ => None,
            })
            .collect();

        // Each with whether a strip cuts it.
        let mut quads = Vec::new();
        for element in elements {
            let (mut quad, class) = (self.sized(element.quad), usize::from(element.part_class));
            if has(ENTITY_ALTERNATE) && element.alternate.id != 0 {
                (quad.remap, quad.remap_row) = (element.alternate, element.alternate_row);
            }
            let is_chosen =
                [0, entity.parts[class], entity.second_parts[class]].contains(&element.part);
            let is_marker = quad.flags & QUAD_MARKER != 0;
            if is_chosen && (!is_marker || later_strips.is_empty()) {
                quads.push((quad, !is_marker));
            }
        }
        if has(ENTITY_PICK_BOX) && is_pickable {
            quads.extend(self.pick_box(elements).map(|quad| (quad, true)));
        }

        let (x, y) = self.origin(index);
        let columns = strip.map(|strip| self.columns(entity, strip, &later_strips));
        let place = |(mut quad, is_cut): (Quad, bool)| {
            if has(ENTITY_FLIP_X) {
                (quad.x, quad.clip.x) = (-quad.x - quad.width, -quad.clip.x - quad.clip.width);
                quad.flags ^= QUAD_FLIP_X;
            }
            if let Some(columns) = columns.filter(|_| is_cut) {
                let own = if quad.flags & QUAD_CLIP != 0 { quad.clip } else { area(&quad) };
                (quad.clip, quad.flags) = (overlap(own, columns), quad.flags | QUAD_CLIP);
            }
            quad.filter = if has(ENTITY_NEAREST) { FILTER_NEAREST } else { quad.filter };
            labelled(
                fainter(moved(quad, x, y), entity.transparency),
                ROLE_ENTITY,
                entity.tag,
                is_pickable,
            )
        };
        quads.into_iter().map(place).collect()
    }

    fn pick_box(&self, elements: &[Element]) -> Option<Quad> {
        let sized = elements.iter().map(|element| self.sized(element.quad));
        let drawn =
            sized.filter(|quad| quad.flags & QUAD_MARKER == 0 && quad.width * quad.height > 0);
        let (x, y) = (drawn.clone().map(|q| q.x).min()?, drawn.clone().map(|q| q.y).min()?);
        let width = drawn.clone().map(|quad| quad.x + quad.width).max()? - x;
        let height = drawn.map(|quad| quad.y + quad.height).max()? - y;
        Some(Quad { x, y, width, height, flags: QUAD_MARKER | QUAD_PICK_BOX, ..Quad::default() })
    }

    /// From the entity's origin, the columns of a strip that no later one has.
    fn columns(&self, entity: &Entity, strip: usize, later: &[usize]) -> Rect {
        let diamond = |strip: usize| {
            let Point { x, y } = self.step(entity, strip);
            self.vertex((x - y - 1, 0)).0..self.vertex((x - y + 1, 0)).0
        };
        let is_free = |column: &i32| later.iter().all(|&other| !diamond(other).contains(column));
        let own: Vec<i32> = diamond(strip).filter(is_free).collect();
        rect(own.first().copied().unwrap_or(0), -1_000_000, own.len() as i32, 2_000_000)
    }

    fn origin(&self, index: usize) -> Place {
        let (entity, host) = (&self.scene.entities[index], self.host(index));
        let (x, y) = self.vertex((host.tile.x, host.tile.y));
        let (x, y) = (x + host.offset.x, y + host.offset.y);
        if entity.flags & ENTITY_CHILD == 0 {
            return (x, y);
        }
        let sign = if host.flags & ENTITY_FLIP_X != 0 { -1 } else { 1 };
        (x + sign * entity.offset.x, y + entity.offset.y + self.tile_height / 2)
    }

    /// The entity itself, or a child's parent.
    fn host(&self, index: usize) -> &Entity {
        self.scene.entities[..=index].iter().rfind(|one| one.flags & ENTITY_CHILD == 0).unwrap()
    }

    fn step(&self, entity: &Entity, strip: usize) -> Point {
        self.scene.split_tiles[entity.first_split_tile as usize + strip]
    }

    fn sized(&self, quad: Quad) -> Quad {
        if quad.image.id == 0 || (quad.width, quad.height) != (0, 0) {
            return quad;
        }
        let Rect { width, height, .. } = self.rig.reference.bitmap(quad.image).part(quad.source);
        let is_swapped = quad.flags & QUAD_FLIP_DIAGONAL != 0;
        if is_swapped {
            Quad { width: height, height: width, ..quad }
        } else {
            Quad { width, height, ..quad }
        }
    }

    fn vertex(&self, (x, y): Place) -> Place {
        (((x - y) * self.tile_width).div_euclid(2), ((x + y) * self.tile_height).div_euclid(2))
    }

    fn has(&self, (x, y): Place) -> bool {
        holds(rect(0, 0, self.scene.desc.width, self.scene.desc.height), x, y)
    }

    fn index(&self, (x, y): Place) -> usize {
        (y * self.scene.desc.width + x) as usize
    }
}
