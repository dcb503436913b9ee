//! A random run of calls: draws, with every kind of change between them.

use super::quads::table;
use super::*;
use crate::reference::{COLOR_FORMATS, world_pixel};
use crate::{Rig, Target, Texels, point};

/// A target, and the state of its canvas.
#[derive(Clone, Copy)]
struct Surface {
    target: Target,
    /// The world pixels in view.
    world: Rect,
    clip_depth: usize,
}

/// Random resources, and random calls on them.
pub struct Session<'a> {
    /// What the calls are made on.
    pub rig: &'a mut Rig,
    /// Where they come from.
    pub rng: &'a mut Rng,
    /// What quads are made of: the sprites, then the targets.
    stock: Stock,
    sprite_count: usize,
    surfaces: Vec<Surface>,
}

impl<'a> Session<'a> {
    /// Sprites of every storage, and these targets.
    pub fn new(rig: &'a mut Rig, rng: &'a mut Rng, targets: &[(Texels, (i32, i32))]) -> Self {
        let mut formats = vec![FORMAT_INDEX8_COVERAGE, FORMAT_ALPHA8, FORMAT_RGBA8, FORMAT_BGRA8];
        formats.extend([FORMAT_INDEX8; 4]);
        formats.extend([(); 3].map(|()| pick(rng, &COLOR_FORMATS)));
        let sprites = formats.iter().map(|&format| sprite(rig, rng, format)).collect();
        let mut stock = Stock::new(rig, rng, sprites);
        let mut surfaces = Vec::new();
        for &(texels, size) in targets {
            let target = image(rig, rng, texels.exact_format(), size);
            stock.images.push(target);
            let world = rect(0, 0, size.0, size.1);
            surfaces.push(Surface { target: stock.canvas(rig, target), world, clip_depth: 0 });
        }
        Self { rig, rng, stock, sprite_count: formats.len(), surfaces }
    }

    /// Adds a sprite of this size.
    pub fn add_sprite(&mut self, format: Format, size: (i32, i32)) {
        self.stock.images.insert(0, image(self.rig, self.rng, format, size));
        self.sprite_count += 1;
    }

    /// Keeps later quads from reading the targets, which may be large.
    pub fn draw_only_sprites(&mut self) {
        self.stock.images.truncate(self.sprite_count);
    }

    /// The targets, in the order given.
    pub fn target(&self, surface: usize) -> Target {
        self.surfaces[surface].target
    }

    /// Quads for one target, each of which has each of `features` once in `rarity` times.
    pub fn quads(
        &mut self,
        surface: usize,
        count: usize,
        features: &[Feature],
        rarity: u32,
    ) -> Vec<Quad> {
        let Surface { target, world, .. } = self.surfaces[surface];
        let quad = |_| {
            let mut features = features.to_vec();
            features.retain(|_| one_in(self.rng, rarity));
            self.stock.quad(self.rig, self.rng, target.image, world, &features)
        };
        (0..count).map(quad).collect()
    }

    /// One call, or a few that belong together.
    pub fn step(&mut self) {
        let surface = self.rng.usize(..self.surfaces.len());
        match self.rng.u8(..20) {
            0..8 => self.draw(surface),
            8..10 => self.change_view(surface),
            10..12 => self.change_clip(surface),
            12 => self.rig.clear(self.target(surface), color(self.rng), byte(self.rng)),
            13..15 => self.copy(),
            15 => self.replace_resource(),
            16 => self.read(surface),
            _ => self.change_resource(),
        }
    }

    /// Updates an image, a palette or a table.
    pub fn change_resource(&mut self) {
        let (rig, rng) = (&mut *self.rig, &mut *self.rng);
        let (palette, first) = (pick(rng, &self.stock.palettes), rng.usize(..256));
        match rng.u8(..6) {
            0 => rig.update_palette(palette, first, &colors(rng)[..rng.usize(..=256 - first)]),
            1 => rig.rotate_palette(palette, first, rng.usize(1..=256 - first), rng.i32(-300..300)),
            2 => {
                let Stock { remap, tables: [few, many], translucency, .. } = self.stock;
                let table = pick(rng, &[remap, remap, few, many, translucency]);
                let rows =
                    part(rng, rect(0, 0, 1, rig.reference.tables[&table.id].len() as i32 / 256));
                rig.update_table(table, rows.y as usize, &bytes(rng, rows.height as usize * 256));
            }
            _ => {
                let image = pick(rng, &self.stock.images);
                let Transfer { format, area, pitch, .. } = transfer(rig, rng, image, false);
                let Rect { width, height, .. } = area;
                let desc = rig.reference.images[&image.id].desc;
                let opacity = Opacity::any(rng);
                let pixels =
                    rows(rng, &ImageDesc { format, width, height, pitch, ..desc }, opacity);
                rig.update_image(
                    image,
                    &Transfer { format, area, pitch, ..Default::default() },
                    &pixels,
                );
            }
        }
    }

    /// Fails unless every image is as the reference has it.
    #[track_caller]
    pub fn check(&mut self) {
        let targets = self.surfaces.iter().map(|surface| surface.target.image);
        for image in targets.chain(self.stock.images[..self.sprite_count].iter().copied()) {
            self.rig.check(image);
        }
    }

    /// Gives one target a random view.
    pub fn change_view(&mut self, surface: usize) {
        let target = self.target(surface);
        let whole = self.rig.reference.bitmap(target.image);
        let view = if one_in(self.rng, 4) { View::default() } else { view(self.rng, whole.area()) };
        let Rect { width, height, .. } = whole.part(view.viewport);
        let span = |scroll, pixels| {
            let first = world_pixel(scroll, view.zoom, 0);
            (first, world_pixel(scroll, view.zoom, pixels) - first + 1)
        };
        let ((x, width), (y, height)) = (span(view.x, width), span(view.y, height));
        self.surfaces[surface].world = rect(x, y, width, height);
        self.rig.set_view(target, &view);
    }

    fn draw(&mut self, surface: usize) {
        let count = self.rng.usize(1..30);
        let few = [(); 2].map(|()| pick(self.rng, &Feature::ALL));
        let quads = match self.rng.u8(..5) {
            0 => self.quads(surface, count, &Feature::PLAIN, 4),
            1 => self.quads(surface, count, &few, 2),
            2 => self.quads(surface, count, &Feature::ALL, 8),
            _ => self.quads(surface, count, &Feature::ALL, 3),
        };
        self.rig.draw(self.target(surface), &quads);
    }

    fn change_clip(&mut self, surface: usize) {
        let Surface { target, world, clip_depth } = &mut self.surfaces[surface];
        if *clip_depth > 0 && !one_in(self.rng, 3) {
            *clip_depth -= 1;
            self.rig.pop_clip(*target);
        } else {
            *clip_depth += 1;
            let Rect { x, y, .. } = *world;
            let (right, down) = (world.width / 2, world.height / 2);
            let (x, y) = (x + self.rng.i32(-right..=right), y + self.rng.i32(-down..=down));
            self.rig.push_clip(*target, Rect { x, y, ..*world });
        }
    }

    fn copy(&mut self) {
        let (rng, reference) = (&mut *self.rng, &self.rig.reference);
        let among = if rng.bool() { self.sprite_count } else { 0 };
        let source = pick(rng, &self.stock.images[among..]);
        let mut alike = self.stock.images.clone();
        alike.retain(|&image| reference.bitmap(image).texels == reference.bitmap(source).texels);
        let from = part(rng, reference.bitmap(source).area());
        if rng.bool() {
            let at = point(from.x + rng.i32(-5..=5), from.y + rng.i32(-5..=5));
            self.rig.copy_image(source, from, source, at);
        } else {
            let destination = pick(rng, &alike);
            let to = around(rng, reference.bitmap(destination).area(), (from.width, from.height));
            self.rig.copy_image(source, from, destination, point(to.x, to.y));
        }
    }

    /// Destroys something that waiting quads may read, and lets another take its slot.
    fn replace_resource(&mut self) {
        let (rig, rng, stock) = (&mut *self.rig, &mut *self.rng, &mut self.stock);
        match rng.u8(..5) {
            0 => {
                rig.destroy_palette(stock.palettes[1]);
                stock.palettes[1] = rig.palette(&colors(rng));
            }
            1 => {
                let held = if rng.bool() { &mut stock.remap } else { &mut stock.tables[1] };
                let rows = rig.reference.tables[&held.id].len() / 256;
                rig.destroy_table(*held);
                *held = table(rig, rng, rows);
            }
            _ => {
                let held = &mut stock.images[rng.usize(..self.sprite_count)];
                rig.destroy_image(*held);
                let format = rng.u32(FORMAT_RGBA8..=FORMAT_ALPHA8);
                *held = sprite(rig, rng, format);
            }
        }
    }

    fn read(&mut self, surface: usize) {
        let image = self.target(surface).image;
        let palette = pick(self.rng, &self.stock.palettes);
        let through_palette = self.rng.bool();
        let transfer = Transfer { palette, ..transfer(self.rig, self.rng, image, through_palette) };
        self.rig.check_read(image, &transfer);
        if one_in(self.rng, 4) {
            let Rect { x, y, .. } =
                around(self.rng, self.rig.reference.bitmap(image).area(), (1, 1));
            let coverage = self.rig.call(|renderer| renderer.coverage(image, point(x, y)));
            assert_eq!(
                coverage,
                self.rig.reference.coverage(image, point(x, y)),
                "{}",
                self.rig.case
            );
        }
    }
}

/// From 1x1 to larger than a small target.
fn sprite(rig: &mut Rig, rng: &mut Rng, format: Format) -> Image {
    let most = pick(rng, &[1, 4, 20, 40, 40, 70, 70, 150]);
    let size = (rng.i32(1..=most), rng.i32(1..=most));
    image(rig, rng, format, size)
}

/// Part or all of an image, at any pitch and in a format that suits it.
fn transfer(rig: &Rig, rng: &mut Rng, image: Image, as_colors: bool) -> Transfer {
    let bitmap = rig.reference.bitmap(image);
    let area = if one_in(rng, 4) { bitmap.area() } else { part(rng, bitmap.area()) };
    let as_colors = as_colors || bitmap.texels == Texels::Rgba;
    let format = if as_colors { pick(rng, &COLOR_FORMATS) } else { bitmap.texels.exact_format() };
    Transfer { format, area, pitch: pitch(rng, format, area.width), ..Transfer::default() }
}
