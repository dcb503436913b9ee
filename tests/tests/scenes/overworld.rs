//! An elevation world as plain data, with a game that answers its requests.

use crate::stage::*;
use rastrum_core::abi::*;
use rastrum_core::elevation::World;
use rastrum_tests::{Bitmap, Rig, point, points, rect};
use std::collections::BTreeMap;

/// Tiles of tileset 0 and blocks of blockset 0: number n is opaque, in the colour of n.
pub const PLAIN_COUNT: u32 = 120;

pub const fn cell(block: u16) -> Cell {
    Cell { blockset: 0, block, flags: 0 }
}

pub const fn link(side: Side, map: u32, offset: i32) -> Connection {
    Connection { side, map, offset }
}

/// An opaque 16x32 sprite in its tag's colour.
pub fn figure(tag: u64, map: u32, (x, y): (i32, i32)) -> Object {
    let (location, quad) =
        (Location { map, cell: point(x, y) }, fill(rect(0, 0, 16, 32), color_of(tag)));
    Object { tag, location, quad, ..Object::default() }
}

/// One tile in all four quarters of a block.
pub fn quarters(tileset: u32, tile: u32, elevation: u8) -> [SubLayer; 4] {
    [0, 1, 2, 3].map(|at| SubLayer {
        tileset,
        tile,
        elevation,
        column: at % 2,
        row: at / 2,
        flags: 0,
    })
}

pub struct Game {
    pub world: World,
    pub frame: ElevationFrame,
    pub maps: BTreeMap<u32, (MapDesc, Vec<Connection>)>,
    pub layouts: BTreeMap<u32, (LayoutDesc, Vec<Cell>)>,
    pub blocksets: BTreeMap<u32, Vec<Vec<SubLayer>>>,
    pub tilesets: BTreeMap<u32, (Bitmap, Vec<TileStep>)>,
    pub objects: Vec<Object>,
    list: List,
}

impl Game {
    pub fn new(rig: &mut Rig, desc: &ElevationDesc) -> Self {
        let tiles = Bitmap::colors((8 * PLAIN_COUNT as i32, 8), |x, _| {
            bytemuck::cast(color_of(x as u64 / 8))
        });
        let blocks = (0..PLAIN_COUNT).map(|tile| quarters(0, tile, 0).to_vec()).collect();
        Self {
            world: World::new(rig.renderer.budget(), desc).unwrap(),
            frame: ElevationFrame::default(),
            maps: BTreeMap::new(),
            layouts: BTreeMap::new(),
            blocksets: [(0, blocks)].into(),
            tilesets: [(0, (tiles, Vec::new()))].into(),
            objects: Vec::new(),
            list: rig.call(|renderer| renderer.create_list()),
        }
    }

    /// Adds a map of one block, with a layout of its own number and a border of up to 2x2.
    pub fn add_map(
        &mut self,
        id: u32,
        (width, height): (i32, i32),
        block: u16,
        border: &[u16],
        links: &[Connection],
    ) {
        let side = border.len().isqrt() as i32;
        let desc = LayoutDesc {
            id,
            width,
            height,
            border_width: side,
            border_height: side,
            struct_size: 0,
        };
        let cells = points(rect(0, 0, width, height)).map(|_| block).chain(border.iter().copied());
        self.layouts.insert(id, (desc, cells.map(cell).collect()));
        self.maps.insert(
            id,
            (MapDesc { id, width, height, layout: id, ..Default::default() }, links.to_vec()),
        );
    }

    /// Supplies an asset, if the game has it.
    pub fn supply(&mut self, rig: &mut Rig, asset: Asset, id: u32) {
        let world = &mut self.world;
        let supplied = match asset {
            ASSET_MAP => self.maps.get(&id).map(|(desc, links)| world.set_map(desc, links)),
            ASSET_LAYOUT => {
                self.layouts.get(&id).map(|(desc, cells)| world.set_layout(desc, cells))
            }
            ASSET_BLOCKSET => self.blocksets.get(&id).map(|all| {
                let mut next = 0;
                let block = |own: &Vec<SubLayer>| {
                    next += own.len() as u32;
                    Block {
                        first_sub_layer: next - own.len() as u32,
                        sub_layer_count: own.len() as u32,
                        behavior: 7,
                    }
                };
                let blocks: Vec<_> = all.iter().map(block).collect();
                world.set_blockset(&mut rig.renderer, id, &blocks, &all.concat())
            }),
            _ => self.tilesets.get(&id).map(|(tiles, steps)| {
                let desc = TilesetDesc { id, image: rig.image(tiles), ..TilesetDesc::default() };
                let supplied = world.set_tileset(&mut rig.renderer, &desc, steps);
                rig.destroy_image(desc.image);
                supplied
            }),
        };
        supplied.transpose().unwrap();
    }

    /// Moves the view, answers every request, and gives the events.
    pub fn look(&mut self, rig: &mut Rig, map: u32, view: View) -> Vec<ElevationEvent> {
        (self.frame.map, self.frame.view) = (map, view);
        self.world.move_view(&mut rig.renderer, &self.frame).unwrap();
        self.answer(rig)
    }

    pub fn answer(&mut self, rig: &mut Rig) -> Vec<ElevationEvent> {
        let mut events = Vec::new();
        loop {
            let event = self.world.poll(&mut rig.renderer).unwrap();
            match event.kind {
                EVENT_NONE => return events,
                EVENT_NEEDED => self.supply(rig, event.asset, event.id),
                _ => {}
            }
            events.push(event);
        }
    }

    pub fn fill<'a>(&mut self, rig: &'a mut Rig) -> &'a [Quad] {
        self.world.fill(&mut rig.renderer, &self.objects, self.list).unwrap();
        rig.renderer.list(self.list).unwrap()
    }

    pub fn picture(&mut self, rig: &mut Rig) -> Bitmap {
        let quads = self.fill(rig).to_vec();
        picture(rig, &self.frame.view, &quads)
    }

    /// The picture of a view, as the character whose code is each cell's colour. Black is a space.
    pub fn letters(&mut self, rig: &mut Rig, map: u32, area: Rect) -> Vec<String> {
        self.look(rig, map, view_of(area));
        let shown = self.picture(rig);
        let samples =
            |start: i32, side: i32| (0..side).filter(move |at| *at == 0 || (start + at) % 16 == 0);
        let letter = |x, y| char::from(number_at(&shown, x, y) as u8).max(' ');
        samples(area.y, area.height)
            .map(|y| samples(area.x, area.width).map(|x| letter(x, y)).collect())
            .collect()
    }
}

pub const TOWN: u32 = 1;
pub const ROUTE: u32 = 2;
pub const CAVE: u32 = 3;

/// Town is `T` in a border of `ab` over `cd`, Route is `R` in `r`, and Cave is `C`.
pub fn town_route_and_cave(rig: &mut Rig) -> Game {
    let mut game = Game::new(rig, &ElevationDesc::default());
    game.add_map(TOWN, (4, 4), b'T'.into(), &b"abcd".map(u16::from), &[link(SIDE_EAST, ROUTE, 1)]);
    let links = [link(SIDE_WEST, TOWN, -1), link(SIDE_EAST, CAVE, 0)];
    game.add_map(ROUTE, (6, 2), b'R'.into(), &[b'r'.into()], &links);
    game.add_map(CAVE, (3, 3), b'C'.into(), &[], &[link(SIDE_WEST, ROUTE, 0)]);
    game
}

/// The 64x48 view that is centred on a cell.
pub fn centered_on(x: i32, y: i32) -> Rect {
    rect(x * 16 + 8 - 32, y * 16 + 8 - 24, 64, 48)
}
