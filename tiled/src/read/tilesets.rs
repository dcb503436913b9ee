//! Tilesets: sheets, and collections of images.

use super::Reader;
use crate::files::resolve;
use crate::pictures::Cutout;
use crate::syntax::Node;
use crate::tileset::{Extras, Tile, Tileset};
use rastrum_core::abi::*;
use rastrum_core::area::Area;
use rastrum_core::scene::check_point;
use rastrum_core::{Result, fail, limit, require};
use rustc_hash::FxHashMap;

type Tiles = FxHashMap<u32, Tile>;

const ALIGNMENTS: [(&str, Option<[f64; 2]>); 10] = [
    ("unspecified", None),
    ("topleft", Some([0.0, 0.0])),
    ("top", Some([0.5, 0.0])),
    ("topright", Some([1.0, 0.0])),
    ("left", Some([0.0, 0.5])),
    ("center", Some([0.5, 0.5])),
    ("right", Some([1.0, 0.5])),
    ("bottomleft", Some([0.0, 1.0])),
    ("bottom", Some([0.5, 1.0])),
    ("bottomright", Some([1.0, 1.0])),
];

impl Reader<'_> {
    /// Adds the tilesets that a map lists.
    pub(super) fn tilesets(&mut self, root: &Node, path: &str) -> Result<()> {
        root.all("tileset").try_for_each(|node| self.add_tileset(node, path, first_gid(node)?))?;
        self.map.tilesets.0.sort_by_key(|set| set.first_gid);
        Ok(())
    }

    /// What a template's `gid` is in the map. A tileset that the map lacks is added after its own.
    pub(super) fn gid_in_map(&mut self, template: &Node, path: &str, gid: u32) -> Result<u32> {
        let Some(node) = template.child("tileset") else {
            fail!(InvalidArgument, "it has a gid and no tileset");
        };
        let Some(id) = (gid & TILED_ID_MASK).checked_sub(first_gid(node)?) else {
            fail!(InvalidArgument, "tile id {} is in no tileset", gid & TILED_ID_MASK);
        };
        let (sets, file) =
            (&self.map.tilesets.0, node.stated("source").map(|to| resolve(path, to)));
        require!(file.is_some(), "a tileset that is embedded in a template is not supported");
        let index = sets.iter().position(|set| set.path == file).unwrap_or(sets.len());
        if index == sets.len() {
            let after = |set: &Tileset| set.first_gid + set.tiles.keys().max().unwrap_or(&0) + 1;
            self.add_tileset(node, path, sets.last().map_or(1, after))?;
        }
        let sets = &self.map.tilesets.0;
        let end = sets.get(index + 1).map_or(TILED_ID_MASK, |next| next.first_gid);
        let in_map = sets[index].first_gid + id;
        require!(in_map < end, "tile id {} is unknown to its tileset", gid & TILED_ID_MASK);
        Ok(gid & !TILED_ID_MASK | in_map)
    }

    fn add_tileset(&mut self, node: &Node, from: &str, first_gid: u32) -> Result<()> {
        limit!("the number of tilesets", self.map.tilesets.0.len() + 1, MAX_TILED_LAYERS);
        let set = match node.stated("source").map(|source| resolve(from, source)) {
            Some(path) => self
                .parse(&path, "tileset")
                .and_then(|root| self.tileset(&root, &path, first_gid))
                .map_err(|error| error.within(format_args!("tileset {path}")))
                .map(|set| Tileset { path: Some(path), ..set })?,
            None => self.tileset(node, from, first_gid).map_err(|error| {
                error.within(format_args!("tileset \"{}\"", node.get("name").unwrap_or_default()))
            })?,
        };
        self.map.tilesets.0.push(set);
        Ok(())
    }

    fn tileset(&mut self, node: &Node, path: &str, first_gid: u32) -> Result<Tileset> {
        require!(node.stated("source").is_none(), "it names yet another tileset as its source");
        let mut offset = Point::default();
        if let Some(node) = node.child("tileoffset") {
            offset = Point { x: node.whole("x")?.unwrap_or(0), y: node.whole("y")?.unwrap_or(0) };
            check_point(offset, "tileoffset")?;
        }
        let is_isometric = self.map.description.orientation == TILED_ISOMETRIC;
        let usual_alignment = [if is_isometric { 0.5 } else { 0.0 }, 1.0];
        let fill_modes = [("stretch", false), ("preserve-aspect-fit", true)];
        Ok(Tileset {
            first_gid,
            path: None,
            name: self.keep(node.get("name"))?,
            offset,
            alignment: node.choice("objectalignment", &ALIGNMENTS)?.unwrap_or(usual_alignment),
            fits_grid: node.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            keeps_aspect: node.choice("fillmode", &fill_modes)?,
            properties: self.properties(&[(node, path)])?,
            tiles: self.tiles(node, path)?,
        })
    }

    fn tiles(&mut self, set: &Node, path: &str) -> Result<Tiles> {
        let mut tiles = match self.image(set, path)? {
            Some(sheet) => self.cut_sheet(set, sheet)?,
            None => Tiles::default(),
        };
        // Images come first, since an animation may name a later tile.
        for_each_tile(set, |id, node| {
            if let Some(image) = self.image(node, path)? {
                self.count_tiles(1)?;
                tiles.insert(id, Tile { cutout: part_of(image, node)?, extras: None });
            }
            Ok(())
        })?;
        for_each_tile(set, |id, node| self.add_extras(&mut tiles, id, node, path))?;
        Ok(tiles)
    }

    fn count_tiles(&mut self, more: u64) -> Result<()> {
        self.spent.tiles += more;
        limit!("the number of tiles and frames in all tilesets", self.spent.tiles, MAX_COUNT);
        self.map.claim.grow(more as usize * 2 * size_of::<Tile>())
    }

    /// Cuts as many whole tiles as the real image holds, whatever the file says of it.
    fn cut_sheet(&mut self, set: &Node, sheet: Cutout) -> Result<Tiles> {
        let size = |size: u16| i32::from(size);
        let (width, height) = (size(set.required("tilewidth")?), size(set.required("tileheight")?));
        let margin = set.whole("margin")?.map_or(0, size);
        let spacing = set.whole("spacing")?.map_or(0, size);
        require!(width.min(height) > 0, "the tile is {width}x{height}, must be at least 1x1");
        let starts =
            |side: i32, room: i32| (margin..room - side + 1).step_by((side + spacing) as usize);
        let (columns, rows) =
            (starts(width, sheet.source.width), starts(height, sheet.source.height));
        self.count_tiles((columns.len() * rows.len()) as u64)?;
        let sources = rows.flat_map(|y| columns.clone().map(move |x| Rect { x, y, width, height }));
        let tile = |source| Tile { cutout: Cutout { source, ..sheet }, extras: None };
        Ok((0..).zip(sources.map(tile)).collect())
    }

    fn add_extras(&mut self, tiles: &mut Tiles, id: u32, node: &Node, path: &str) -> Result<()> {
        // A sheet that has shrunk leaves notes on tiles that are gone, and that no cell can name.
        let Some(tile) = tiles.get_mut(&id) else { return Ok(()) };
        // Old JSON files give a tile's properties apart from the rest of it.
        let mut extras = tile.extras.take().unwrap_or_default();
        if node.class().is_some() {
            extras.class = self.keep(node.class())?;
        }
        if node.child("properties").is_some() {
            extras.properties = self.properties(&[(node, path)])?;
        }
        if let Some(shapes) = node.child("objectgroup") {
            extras.objects = self.shapes(shapes, path)?;
        }
        if let Some(animation) = node.child("animation") {
            self.count_tiles(animation.children.len() as u64)?;
            animate(&mut extras, animation, tiles)?;
        }
        tiles.entry(id).and_modify(|tile| tile.extras = Some(extras));
        Ok(())
    }
}

fn first_gid(node: &Node) -> Result<u32> {
    let first = node.required("firstgid")?;
    require!((1..=TILED_ID_MASK).contains(&first), "firstgid is {first}, which no tile can have");
    Ok(first)
}

fn for_each_tile(set: &Node, mut visit: impl FnMut(u32, &Node) -> Result<()>) -> Result<()> {
    set.all("tile").try_for_each(|node| {
        let id = node.required("id")?;
        require!(id < TILED_ID_MASK, "a tile's id is {id}, which no cell can name");
        visit(id, node).map_err(|error| error.within(format_args!("tile {id}")))
    })
}

/// The part of its image that a tile of a collection shows.
fn part_of(image: Cutout, tile: &Node) -> Result<Cutout> {
    let source = super::layers::rectangle(tile, image.source)?;
    require!(
        !source.is_empty() && Area::from(image.source).contains(source),
        "it is {}, outside its image of {}",
        Rect::from(source),
        image.source
    );
    Ok(Cutout { source: source.into(), ..image })
}

fn animate(extras: &mut Extras, animation: &Node, tiles: &Tiles) -> Result<()> {
    let mut end = 0_u64;
    for frame in animation.all("frame") {
        let (id, duration): (u32, u32) = (frame.required("tileid")?, frame.required("duration")?);
        let Some(tile) = tiles.get(&id) else {
            fail!(InvalidArgument, "its animation names tile {id}, which is unknown");
        };
        end = if duration == 0 { u64::MAX } else { end.saturating_add(duration.into()) };
        extras.frames.push((end, tile.cutout));
        let (size, least) = (tile.size(), extras.least_frame.unwrap_or(tile.size()));
        extras.least_frame = Some([size[0].min(least[0]), size[1].min(least[1])]);
    }
    Ok(())
}
