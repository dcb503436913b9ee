//! Stated limits. A call that goes past one gives `RST_ERROR_LIMIT` and names it.

/// The most pixels along one side of an image or a viewport.
pub const MAX_IMAGE_SIDE: i32 = 32768;
/// The most bytes that one image may store.
pub const MAX_IMAGE_BYTES: u32 = 1073741824;
/// The most bytes of an image's rows that a repeating source rectangle or mask may span.
pub const MAX_REPEAT_BYTES: u32 = 33554432;
/// The furthest from zero that a position or a size may be, in world pixels.
pub const MAX_COORDINATE: i32 = 268435456;
/// The greatest zoom; its inverse is the least.
pub const MAX_ZOOM: i32 = 256;
/// The most rows in a table.
pub const MAX_TABLE_ROWS: u32 = 65536;
/// The most elements in one array or list, tiles in one map, and bytes in one text.
pub const MAX_COUNT: u32 = 4194304;
/// The most live objects of one kind in a renderer.
pub const MAX_OBJECTS: u32 = 16777216;
/// The deepest that a clip stack may grow.
pub const MAX_CLIP_DEPTH: u32 = 1024;
/// The most tiles along one side of a map.
pub const MAX_MAP_SIDE: i32 = 16384;
/// The most pixels along one side of a tile.
pub const MAX_TILE_SIDE: i32 = 4096;
/// The most threads that the software backend draws with.
pub const MAX_THREADS: u32 = 256;
/// The most tiles that one entity may be split over.
pub const MAX_SPLIT_TILES: u32 = 256;
/// The most combinations of palette, remap row and key in one draw, with up to 1,023 from the draws
/// just before it.
pub const MAX_LOOKUPS: u32 = 65536;
/// The furthest from zero that a side of a box may be, in `RST_CELL_UNITS` to a cell.
pub const MAX_BOX_COORDINATE: i32 = 16777216;
/// The most times that ordering one frame's boxes may compare two whose pictures overlap.
pub const MAX_BOX_PAIRS: u32 = 67108864;
/// The most layers of stacked blocks.
pub const MAX_BLOCK_LAYERS: i32 = 16384;
/// The most cells in a world of stacked blocks.
pub const MAX_BLOCK_CELLS: u32 = 268435456;
/// The most elevations in an elevation world.
pub const MAX_ELEVATIONS: u32 = 256;
/// The most places at which the maps of an elevation world are laid for one view.
pub const MAX_PLACEMENTS: u32 = 65536;
/// The most repeats of a wrapping playfield that one stamp or one rectangle of terrain falls on.
pub const MAX_LAPS: u32 = 1024;
/// The most pixels along one side of a texture, or of an image that meshes are drawn on.
pub const MAX_TEXTURE_SIDE: i32 = 8192;
/// The most lights on one draw.
pub const MAX_DRAW_LIGHTS: u32 = 256;
/// The most lights in one frame of a portal world.
pub const MAX_FRAME_LIGHTS: u32 = 4096;
/// The most groups in a portal world.
pub const MAX_GROUPS: u32 = 1048576;
/// The most triangles in the portals of one group.
pub const MAX_PORTAL_TRIANGLES: u32 = 4096;
/// The most portals that one ray passes through.
pub const MAX_PORTAL_DEPTH: u32 = 256;
/// The most visits that one camera makes through portals.
pub const MAX_VISITS: u32 = 8192;
