//! A scanline scene as plain data, which both the library and the oracle can be given.

use rastrum_core::abi::*;
use rastrum_core::scanline::{Cast, World};
use rastrum_tests::{Rig, Target, Texels, any_rig, fill, point, points, rect, rgb};

/// Sprites that every scene starts with. Each is a plain fill.
pub const FLOOR: Slot = slot(1);
pub const WEST_WALL: Slot = slot(2);
pub const NORTH_WALL: Slot = slot(3);
/// Stands like a wall, and casts no shadow.
pub const HEDGE: Slot = slot(4);

/// Shows all of a small map, with world pixel (0, 0) at target pixel `ORIGIN`.
pub const WIDE_VIEW: View =
    View { x: -200.0, y: -100.0, zoom: 1.0, viewport: rect(0, 0, 400, 300) };
pub const ORIGIN: Point = point(200, 100);

pub const fn slot(sprite: u16) -> Slot {
    Slot { sprite, flags: 0, transparency: 0 }
}

#[derive(Clone, Default)]
pub struct Scene {
    pub desc: ScanlineDesc,
    pub sprites: Vec<ScanlineSprite>,
    pub shadows: [Option<Quad>; 3],
    pub tiles: Vec<Tile>,
    pub entities: Vec<Entity>,
    pub elements: Vec<Element>,
    pub split_tiles: Vec<Point>,
    /// `FRAME_*` bits.
    pub flags: u32,
}

impl Scene {
    /// A map of empty tiles, each tagged with its place. Sprite 0 draws nothing.
    pub fn new(width: i32, height: i32) -> Self {
        let tagged = |(x, y)| Tile { tag: (1_000_000 + 1000 * x + y) as u64, ..Tile::default() };
        let tiles = points(rect(0, 0, width, height)).map(tagged).collect();
        let desc = ScanlineDesc { width, height, ..ScanlineDesc::default() };
        let mut scene = Self { desc, tiles, ..Self::default() };
        scene.sprite(Quad::default(), 0);
        scene.sprite(fill(rect(0, 0, 64, 32), rgb(0, 90, 0)), 0);
        scene.sprite(fill(rect(0, 0, 32, 80), rgb(200, 0, 0)), SPRITE_CASTS_SHADOW);
        scene.sprite(fill(rect(32, 0, 32, 80), rgb(0, 0, 200)), SPRITE_CASTS_SHADOW);
        scene.sprite(fill(rect(0, 0, 64, 50), rgb(0, 200, 0)), 0);
        scene
    }

    pub fn sprite(&mut self, quad: Quad, flags: u16) -> Slot {
        self.sprites.push(ScanlineSprite { quad, flags, ..ScanlineSprite::default() });
        slot(self.sprites.len() as u16 - 1)
    }

    pub fn tile(&mut self, x: i32, y: i32) -> &mut Tile {
        &mut self.tiles[(y * self.desc.width + x) as usize]
    }

    /// Adds an entity of these quads, tagged with a letter.
    pub fn entity(&mut self, name: char, (x, y): (i32, i32), quads: &[Quad]) -> &mut Entity {
        let (first_element, element_count) = (self.elements.len() as u32, quads.len() as u32);
        self.elements.extend(quads.iter().map(|&quad| Element { quad, ..Element::default() }));
        let (tag, tile) = (name.into(), point(x, y));
        self.entities.push(Entity { tag, tile, first_element, element_count, ..Entity::default() });
        self.entities.last_mut().unwrap()
    }

    /// Adds an entity that is one upright box.
    pub fn figure(&mut self, name: char, tile: (i32, i32)) -> &mut Entity {
        self.entity(name, tile, &[fill(rect(-20, -40, 40, 60), rgb(250, 250, name as u8))])
    }

    /// Splits the last entity.
    pub fn split(&mut self, tiles: &[(i32, i32)]) {
        let entity = self.entities.last_mut().unwrap();
        entity.first_split_tile = self.split_tiles.len() as u32;
        entity.split_tile_count = tiles.len() as u16;
        self.split_tiles.extend(tiles.iter().map(|&(x, y)| point(x, y)));
    }

    pub fn world(&self, rig: &Rig) -> World {
        let (mut world, images) =
            (World::new(rig.renderer.budget(), &self.desc).unwrap(), rig.renderer.images());
        world.set_sprites(images, 0, &self.sprites).unwrap();
        for (shadow, quad) in (0..).zip(&self.shadows) {
            world.set_shadow(images, shadow, quad.as_ref()).unwrap();
        }
        world.set_tiles(Rect::default(), &self.tiles).unwrap();
        world
    }

    /// The library's list for one view of `world`, with this scene's entities.
    pub fn list_of(&self, rig: &Rig, world: &mut World, view: View) -> Vec<Quad> {
        let Self { entities, elements, split_tiles, flags, .. } = self;
        let frame = ScanlineFrame { flags: *flags, view, ..ScanlineFrame::default() };
        let (cast, mut list) = (Cast { entities, elements, split_tiles }, Vec::new());
        world.fill(rig.renderer.images(), &frame, cast, &mut list).unwrap();
        list
    }

    pub fn list(&self, rig: &Rig) -> Vec<Quad> {
        self.list_of(rig, &mut self.world(rig), WIDE_VIEW)
    }

    /// The list in the form "W(0,1) H N(1,1)": a letter for each role, and entities by name.
    pub fn order(&self) -> String {
        let name = |quad: &Quad| match quad.role {
            ROLE_ENTITY => char::from(quad.tag as u8).to_string(),
            role => {
                let letter =
                    ["", "F", "shadow", "N", "wall-shadow", "W", "O", "", "D"][usize::from(role)];
                format!("{letter}({},{})", quad.tag / 1000 % 1000, quad.tag % 1000)
            }
        };
        self.list(&any_rig()).iter().map(name).collect::<Vec<_>>().join(" ")
    }

    /// Draws the wide view over black, on the renderer alone.
    pub fn draw(&self, rig: &mut Rig) -> Target {
        let (target, list) = (wide_target(rig), self.list(rig));
        rig.call(|renderer| renderer.draw_quads(target.canvas, &list));
        target
    }
}

/// A black target with the wide view.
pub fn wide_target(rig: &mut Rig) -> Target {
    let target = rig.blank(Texels::Rgba, (WIDE_VIEW.viewport.width, WIDE_VIEW.viewport.height));
    rig.clear(target, rgb(0, 0, 0), 0);
    rig.set_view(target, &WIDE_VIEW);
    target
}

/// What lies under each of some pixels of a target.
pub fn pick_all(
    rig: &mut Rig,
    target: Target,
    quads: &[Quad],
    pixels: impl Iterator<Item = (i32, i32)>,
) -> Vec<Hit> {
    rig.call(|renderer| {
        let list = renderer.create_list()?;
        renderer.insert_quads(list, 0, quads)?;
        let hits = pixels.map(|(x, y)| renderer.pick(target.canvas, list, point(x, y))).collect();
        renderer.destroy_list(list).and(hits)
    })
}
