//! The scanline scene: an isometric map of floors and walls, with entities on its tiles.

use super::{Bounds, Point, Quad, Table, View};
use bytemuck::{Pod, Zeroable};

/// An isometric map and its sprites. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Scanline {
    /// Opaque.
    pub id: u64,
}

/// `rst_scanline_desc.flags`: the game sets the `RST_TILE_SHADOW_*` marks. Without it they are
/// derived from the walls after every edit.
pub const SCANLINE_MANUAL_SHADOWS: u32 = 0x1;
/// Draws each floor shadow right after its floor, and not at the start of its scanline.
pub const SCANLINE_SHADOWS_WITH_FLOOR: u32 = 0x2;
/// Moves side objects and walls after the `RST_ENTITY_ANIMATED` entities that pass behind them.
pub const SCANLINE_SIDE_OBJECT_ORDER: u32 = 0x4;
/// Orders walls and entities by the entities' `bounds`, and not by their tiles, lists and splits.
pub const SCANLINE_BOX_ORDER: u32 = 0x8;

/// A new map, with every tile empty. Tile (x, y) is a diamond whose top vertex is at world pixel
/// `((x - y) * tile_width / 2, (x + y) * tile_height / 2)`, rounded down.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct ScanlineDesc {
    /// `sizeof(rst_scanline_desc)`.
    pub struct_size: u32,
    /// `RST_SCANLINE_*` bits.
    pub flags: u32,
    /// In tiles.
    pub width: i32,
    /// In tiles.
    pub height: i32,
    /// In pixels. Zero is 64.
    pub tile_width: i32,
    /// In pixels. Zero is 32.
    pub tile_height: i32,
}

/// `rst_scanline_sprite.flags`: as a wall, the sprite casts shadows. Scenery does not.
pub const SPRITE_CASTS_SHADOW: u16 = 1;

/// A picture that tiles name by number.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct ScanlineSprite {
    /// Takes the place of the quad's `remap` in a slot with `RST_SLOT_ALTERNATE`. Optional.
    pub alternate: Table,
    /// The row of `alternate` to use.
    pub alternate_row: u16,
    /// `RST_SPRITE_*` bits.
    pub flags: u16,
    /// Zero.
    pub reserved: u32,
    /// Its position and clip are measured from where a sprite of its height has its top-left
    /// corner: above the diamond's left vertex, standing level with the bottom one.
    pub quad: Quad,
}

/// One of a map's three shadow pictures: one of `RST_SHADOW_*`.
pub type Shadow = u32;
/// On a floor. Its position and clip are measured from the top-left corner of the diamond's box.
pub const SHADOW_HALF: Shadow = 0;
/// On a floor, in place of the half shadow, and measured as that is.
pub const SHADOW_FULL: Shadow = 1;
/// On a north wall. Its position is measured as the others', and its clip from the top-left corner
/// of the wall's sprite.
pub const SHADOW_WALL: Shadow = 2;

/// `rst_slot.flags`: mirrors the sprite where it stands.
pub const SLOT_FLIP_X: u8 = 0x1;
/// Turns the sprite upside down where it stands.
pub const SLOT_FLIP_Y: u8 = 0x2;
/// Uses the sprite's `alternate` remap.
pub const SLOT_ALTERNATE: u8 = 0x4;

/// One sprite on a tile.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Slot {
    /// Zero is empty, except that a floor shows sprite 0 if there is one.
    pub sprite: u16,
    /// `RST_SLOT_*` bits.
    pub flags: u8,
    /// 255 minus the opacity, which multiplies the sprite's own.
    pub transparency: u8,
}

/// `rst_tile.flags`: the north edge casts shadows whatever its sprite, as a door does.
pub const TILE_TALL_NORTH: u32 = 0x1;
/// The west edge casts shadows whatever its sprite.
pub const TILE_TALL_WEST: u32 = 0x2;
/// The floor has the half shadow.
pub const TILE_SHADOW_HALF: u32 = 0x4;
/// The floor has the full shadow.
pub const TILE_SHADOW_FULL: u32 = 0x8;
/// The north wall, if there is one, has the wall shadow.
pub const TILE_SHADOW_WALL: u32 = 0x10;

/// What is fixed to one tile. Its south and east walls belong to its neighbours.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Tile {
    /// Goes to all of the tile's quads whose sprites have no tag of their own.
    pub tag: u64,
    /// Under everything.
    pub floor: Slot,
    /// On the upper-right edge.
    pub north_wall: Slot,
    /// On the upper-left edge.
    pub west_wall: Slot,
    /// A marking, over the tile's walls and early entities and under its other ones.
    pub overlay: Slot,
    /// Over everything, with `RST_FRAME_DEBUG_OVERLAY`.
    pub debug: Slot,
    /// `RST_TILE_*` bits.
    pub flags: u32,
}

/// How many classes of parts (heads, clothes...) an entity chooses from.
pub const PART_CLASSES: usize = 16;

/// One piece of an entity's picture. Entities may share elements.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Element {
    /// Takes the place of the quad's `remap` in an entity with `RST_ENTITY_ALTERNATE`. Optional.
    pub alternate: Table,
    /// The row of `alternate` to use.
    pub alternate_row: u16,
    /// Below `RST_PART_CLASSES`.
    pub part_class: u8,
    /// The element is drawn if this is zero, or if the entity has chosen it in `part_class`.
    pub part: u8,
    /// Zero.
    pub reserved: u32,
    /// Any quad, or a marker. Its position and clip are measured from the entity's origin.
    pub quad: Quad,
}

/// `rst_entity.flags`: goes on its tile's early list, drawn right to left with the north walls.
pub const ENTITY_EARLY: u32 = 0x1;
/// Mirrors the entity about its origin.
pub const ENTITY_FLIP_X: u32 = 0x2;
/// Uses each element's `alternate` remap.
pub const ENTITY_ALTERNATE: u32 = 0x4;
/// Samples every element with `RST_FILTER_NEAREST`.
pub const ENTITY_NEAREST: u32 = 0x8;
/// Is neither drawn nor picked.
pub const ENTITY_HIDDEN: u32 = 0x10;
/// Is picked anywhere in the box around all its elements, chosen or not.
pub const ENTITY_PICK_BOX: u32 = 0x20;
/// Is never picked.
pub const ENTITY_UNPICKABLE: u32 = 0x40;
/// Is drawn right after its parent, the last entity before it in the array that is no child, and
/// is never picked. It takes the parent's tile, list and layer. Its `offset` is a marker on the
/// parent: measured from the parent's origin, mirrored with it, and lowered by half a tile.
pub const ENTITY_CHILD: u32 = 0x80;
/// Has more than one frame. Only `RST_SCANLINE_SIDE_OBJECT_ORDER` looks at this.
pub const ENTITY_ANIMATED: u32 = 0x100;
/// Its elements are among those given to `rst_scanline_set_elements`, and not the frame's.
pub const ENTITY_STORED: u32 = 0x200;

/// The drawing layer of objects at a tile's north edge, for `RST_SCANLINE_SIDE_OBJECT_ORDER`.
pub const DRAWING_LAYER_NORTH_SIDE: u8 = 1;
/// The drawing layer of objects at a tile's east edge.
pub const DRAWING_LAYER_EAST_SIDE: u8 = 8;
/// The drawing layer of objects at a tile's south edge.
pub const DRAWING_LAYER_SOUTH_SIDE: u8 = 9;

/// Something that stands or walks on the map, for one frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Entity {
    /// Goes to all of the entity's quads whose elements have no tag of their own.
    pub tag: u64,
    /// The tile that decides its place in the order.
    pub tile: Point,
    /// From that tile's top vertex to the entity's origin, in pixels. It never affects order.
    pub offset: Point,
    /// `RST_ENTITY_*` bits.
    pub flags: u32,
    /// Where its elements start in the frame's array of them, or in the stored one.
    pub first_element: u32,
    /// How many it has. They are drawn in order.
    pub element_count: u32,
    /// Where its split tiles start in the frame's array of them.
    pub first_split_tile: u32,
    /// If not zero, the entity is drawn in strips: each of these tiles, counted from `tile`, draws
    /// the pixel columns of its own diamond, moved by `offset`. Columns that two share go to the
    /// one drawn later.
    pub split_tile_count: u16,
    /// Within a tile's list, lower layers draw first; among equals, earlier array entries do.
    pub drawing_layer: u8,
    /// 255 minus the opacity, which multiplies each element's own.
    pub transparency: u8,
    /// Zero.
    pub reserved: u32,
    /// The chosen part in each class.
    pub parts: [u8; PART_CLASSES],
    /// A second chosen part in each class, for pictures that show two at once.
    pub second_parts: [u8; PART_CLASSES],
    /// With `RST_SCANLINE_BOX_ORDER`: what it takes up, from the top vertex of `tile`, with x east
    /// and y south. It may reach over any tiles. All-zero is the whole tile.
    pub bounds: Bounds,
}

/// `rst_scanline_frame.flags`: draws every north and west wall at opacity 128/255.
pub const FRAME_TRANSPARENT_WALLS: u32 = 0x1;
/// Makes walls pickable, so that they also hide what is behind them from a pick.
pub const FRAME_PICK_WALLS: u32 = 0x2;
/// Makes floors pickable.
pub const FRAME_PICK_FLOORS: u32 = 0x4;
/// Draws the tiles' `debug` slots.
pub const FRAME_DEBUG_OVERLAY: u32 = 0x8;

/// One look at a map.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct ScanlineFrame {
    /// `sizeof(rst_scanline_frame)`.
    pub struct_size: u32,
    /// `RST_FRAME_TRANSPARENT_WALLS`, and the three flags that follow it.
    pub flags: u32,
    /// What the list has to cover. Give the canvas the same view.
    pub view: View,
}
