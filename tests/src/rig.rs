//! A renderer and the reference, given the same calls.

use crate::reference::{Reference, pixel_size};
use crate::{Bitmap, Config, Texels, assert_same};
use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_core::{Renderer, Result};

/// An image and a canvas on it.
#[derive(Clone, Copy)]
pub struct Target {
    /// What is drawn on.
    pub image: Image,
    /// What it is drawn through.
    pub canvas: Canvas,
}

/// Makes each call on a renderer, where it must succeed, and on the reference.
pub struct Rig {
    /// For calls that the reference does not follow.
    pub renderer: Renderer,
    /// What the renderer should hold.
    pub reference: Reference,
    /// What a failure names besides the configuration, such as a seed.
    pub case: String,
    config: Config,
}

impl Rig {
    /// A rig with no resources.
    pub fn new(config: Config) -> Self {
        let renderer = config.borrow_renderer();
        Self { renderer, reference: Reference::default(), case: String::new(), config }
    }

    /// Leaves the renderer for another test.
    pub fn retire(mut self) {
        self.destroy_all();
        self.config.return_renderer(self.renderer);
    }

    /// The backend in use.
    pub fn config(&self) -> Config {
        self.config
    }

    /// Goes on with a newly opened backend.
    pub fn swap_to(&mut self, config: Config) {
        self.call(|renderer| renderer.set_backend(config.open()));
        self.config = config;
    }

    /// Runs `test` once for each seed, on fresh resources.
    pub fn for_seeds(&mut self, seeds: std::ops::Range<u64>, test: impl Fn(&mut Self, &mut Rng)) {
        for seed in seeds {
            self.case = format!("seed {seed}");
            test(self, &mut Rng::with_seed(seed));
            self.destroy_all();
        }
    }

    /// Makes a call that must succeed, on the renderer alone.
    #[track_caller]
    pub fn call<T>(&mut self, call: impl FnOnce(&mut Renderer) -> Result<T>) -> T {
        match call(&mut self.renderer) {
            Ok(value) => value,
            Err(error) => panic!("{} {}: {error}", self.config, self.case),
        }
    }

    /// A new image.
    pub fn create_image(&mut self, desc: &ImageDesc, pixels: Option<&[u8]>) -> Image {
        let image = self.call(|renderer| renderer.create_image(desc, pixels));
        self.reference.create_image(image, desc, pixels);
        image
    }

    /// A new image of exactly these texels.
    pub fn image(&mut self, bitmap: &Bitmap) -> Image {
        self.keyed_image(bitmap, None)
    }

    /// A new image of exactly these texels, in which one index may be transparent.
    pub fn keyed_image(&mut self, bitmap: &Bitmap, key: Option<u8>) -> Image {
        let desc = ImageDesc {
            flags: key.map_or(0, |_| IMAGE_KEY),
            key_index: key.unwrap_or(0).into(),
            width: bitmap.width,
            height: bitmap.height,
            format: bitmap.texels.exact_format(),
            ..ImageDesc::default()
        };
        self.create_image(&desc, Some(&bitmap.bytes))
    }

    /// Replaces part of an image.
    pub fn update_image(&mut self, image: Image, transfer: &Transfer, pixels: &[u8]) {
        self.call(|renderer| renderer.update_image(image, transfer, pixels));
        self.reference.update_image(image, transfer, pixels);
    }

    /// Copies a rectangle.
    pub fn copy_image(&mut self, source: Image, part: Rect, destination: Image, at: Point) {
        self.call(|renderer| renderer.copy_image(source, part, destination, at));
        self.reference.copy_image(source, part, destination, at);
    }

    /// Destroys an image.
    pub fn destroy_image(&mut self, image: Image) {
        self.call(|renderer| renderer.destroy_image(image));
        self.reference.images.remove(&image.id);
    }

    /// A new palette.
    pub fn palette(&mut self, colors: &[Color; 256]) -> Palette {
        let palette = self.call(|renderer| renderer.create_palette(colors));
        self.reference.palettes.insert(palette.id, *colors);
        palette
    }

    /// Replaces a range of a palette.
    pub fn update_palette(&mut self, palette: Palette, first: usize, colors: &[Color]) {
        self.call(|renderer| renderer.update_palette(palette, first as u32, colors));
        self.entries(palette)[first..][..colors.len()].copy_from_slice(colors);
    }

    /// Cycles a range of a palette.
    pub fn rotate_palette(&mut self, palette: Palette, first: usize, count: usize, steps: i32) {
        self.call(|renderer| renderer.rotate_palette(palette, first as u32, count as u32, steps));
        let before = *self.entries(palette);
        for from in 0..count {
            let to = (from as i32 + steps).rem_euclid(count as i32) as usize;
            self.entries(palette)[first + to] = before[first + from];
        }
    }

    /// Destroys a palette.
    pub fn destroy_palette(&mut self, palette: Palette) {
        self.call(|renderer| renderer.destroy_palette(palette));
        self.reference.palettes.remove(&palette.id);
    }

    /// A new table of whole rows.
    pub fn table(&mut self, entries: &[u8]) -> Table {
        let rows = entries.len() as u32 / 256;
        let table = self.call(|renderer| renderer.create_table(rows, Some(entries)));
        self.reference.tables.insert(table.id, entries.to_vec());
        table
    }

    /// Replaces rows of a table.
    pub fn update_table(&mut self, table: Table, first_row: usize, entries: &[u8]) {
        self.call(|renderer| renderer.update_table(table, first_row as u32, entries));
        let held = self.reference.tables.get_mut(&table.id).unwrap();
        held[first_row * 256..][..entries.len()].copy_from_slice(entries);
    }

    /// Destroys a table.
    pub fn destroy_table(&mut self, table: Table) {
        self.call(|renderer| renderer.destroy_table(table));
        self.reference.tables.remove(&table.id);
    }

    /// A new canvas.
    pub fn canvas(&mut self, desc: &CanvasDesc) -> Target {
        let canvas = self.call(|renderer| renderer.create_canvas(desc));
        self.reference.create_canvas(canvas, desc);
        Target { image: desc.target, canvas }
    }

    /// A new target that starts as this picture.
    pub fn target(&mut self, start: &Bitmap) -> Target {
        let target = self.image(start);
        self.canvas(&CanvasDesc { target, ..CanvasDesc::default() })
    }

    /// A new target of zeros.
    pub fn blank(&mut self, texels: Texels, (width, height): (i32, i32)) -> Target {
        let format = texels.exact_format();
        let target =
            self.create_image(&ImageDesc { width, height, format, ..Default::default() }, None);
        self.canvas(&CanvasDesc { target, ..CanvasDesc::default() })
    }

    /// Sets a canvas's palette.
    pub fn set_palette(&mut self, target: Target, palette: Palette) {
        self.call(|renderer| renderer.set_canvas_palette(target.canvas, palette));
        self.reference.canvas_mut(target.canvas).0.palette = palette;
    }

    /// Sets a canvas's view.
    pub fn set_view(&mut self, target: Target, view: &View) {
        self.call(|renderer| renderer.set_view(target.canvas, view));
        self.reference.canvas_mut(target.canvas).1.view = *view;
    }

    /// Narrows a canvas's clip.
    pub fn push_clip(&mut self, target: Target, clip: Rect) {
        self.call(|renderer| renderer.push_clip(target.canvas, clip));
        self.reference.canvas_mut(target.canvas).1.push_clip(clip);
    }

    /// Undoes the last push.
    pub fn pop_clip(&mut self, target: Target) {
        self.call(|renderer| renderer.pop_clip(target.canvas));
        self.reference.canvas_mut(target.canvas).1.clips.pop();
    }

    /// Clears all that a canvas can draw on.
    pub fn clear(&mut self, target: Target, color: Color, index: u8) {
        self.call(|renderer| renderer.clear(target.canvas, color, index));
        self.reference.clear(target.canvas, color, index);
    }

    /// Draws quads.
    #[track_caller]
    pub fn draw(&mut self, target: Target, quads: &[Quad]) {
        self.call(|renderer| renderer.draw_quads(target.canvas, quads));
        self.expect(target, quads);
    }

    /// Draws quads on the reference alone, as what some other call should have drawn.
    pub fn expect(&mut self, target: Target, quads: &[Quad]) {
        self.reference.draw(target.canvas, quads);
    }

    /// What the renderer holds in an image.
    pub fn read(&mut self, image: Image) -> Bitmap {
        let Bitmap { texels, width, height, .. } = *self.reference.bitmap(image);
        let mut bitmap = Bitmap::new(texels, width, height);
        let transfer = Transfer { format: texels.exact_format(), ..Transfer::default() };
        self.call(|renderer| renderer.read_image(image, &transfer, &mut bitmap.bytes));
        bitmap
    }

    /// Fails unless an image is as the reference has it.
    #[track_caller]
    pub fn check(&mut self, image: Image) {
        let actual = self.read(image);
        self.assert_same(self.reference.bitmap(image), &actual);
    }

    /// Fails unless an image is this picture.
    #[track_caller]
    pub fn check_is(&mut self, image: Image, expected: &Bitmap) {
        let actual = self.read(image);
        self.assert_same(expected, &actual);
    }

    /// Fails unless a read gives the reference's bytes, and leaves the padding between rows alone.
    /// The transfer spells out its format and area.
    #[track_caller]
    pub fn check_read(&mut self, image: Image, transfer: &Transfer) {
        let row = transfer.area.width * pixel_size(transfer.format) as i32;
        let pitch = row.max(transfer.pitch as i32);
        let mut expected = Bitmap::indices((pitch, transfer.area.height), |_, _| 0xa5);
        let mut actual = expected.clone();
        // The last row needs no padding.
        let size = expected.bytes.len() - (pitch - row) as usize;
        self.call(|renderer| renderer.read_image(image, transfer, &mut actual.bytes[..size]));
        self.reference.read_image(image, transfer, &mut expected.bytes);
        let case = format!("{} {}, bytes of format {}", self.config, self.case, transfer.format);
        assert_same(&case, &expected, &actual);
    }

    /// The picture that the renderer composes.
    pub fn compose(
        &mut self,
        (width, height): (i32, i32),
        background: Color,
        layers: &[Layer],
    ) -> Bitmap {
        let output = Output { width, height, background, ..Output::default() };
        let mut picture = Bitmap::new(Texels::Rgba, width, height);
        self.call(|renderer| renderer.compose(&output, layers, &mut picture.bytes));
        picture
    }

    /// Fails unless two pictures are the same.
    #[track_caller]
    pub fn assert_same(&self, expected: &Bitmap, actual: &Bitmap) {
        assert_same(&format!("{} {}", self.config, self.case), expected, actual);
    }

    fn entries(&mut self, palette: Palette) -> &mut [Color; 256] {
        self.reference.palettes.get_mut(&palette.id).unwrap()
    }

    fn destroy_all(&mut self) {
        let Reference { images, palettes, tables, canvases } = std::mem::take(&mut self.reference);
        self.call(|all| canvases.into_keys().try_for_each(|id| all.destroy_canvas(Canvas { id })));
        images.into_keys().for_each(|id| self.destroy_image(Image { id }));
        palettes.into_keys().for_each(|id| self.destroy_palette(Palette { id }));
        tables.into_keys().for_each(|id| self.destroy_table(Table { id }));
    }
}
