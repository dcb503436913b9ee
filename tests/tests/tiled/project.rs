//! Files in memory, and the quads and pictures of the map among them.

use base64::prelude::*;
use rastrum_core::abi::*;
use rastrum_core::{Error, ErrorKind, Renderer, Result};
use rastrum_tests::Config;
use rastrum_tiled::Map;
use std::collections::HashMap;

/// Four tiles of 8x4 in a row, from `sheet.png`.
pub const SHEET: &str = r#"<tileset firstgid="1" name="sheet" tilewidth="8" tileheight="4">
    <image source="sheet.png"/></tileset>"#;

/// Opaque, and different at each place.
pub fn texel(x: u32, y: u32) -> [u8; 4] {
    [x as u8 * 7, y as u8 * 30, 200, 255]
}

pub fn png(width: u32, height: u32, color: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let pixels: Vec<_> = (0..width * height).flat_map(|at| color(at % width, at / width)).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

pub fn base64(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(bytes)
}

/// A map of 2x2 cells of 8x4 pixels.
pub fn tmx(attributes: &str, body: &str) -> String {
    format!(r#"<map width="2" height="2" tilewidth="8" tileheight="4" {attributes}>{body}</map>"#)
}

pub fn layer(attributes: &str, csv: &str) -> String {
    format!(r#"<layer name="ground" {attributes}><data encoding="csv">{csv}</data></layer>"#)
}

pub fn software() -> Renderer {
    Renderer::new(Config::BACKENDS[0].open()).unwrap()
}

/// The map is `maps/a.tmx`, whatever its syntax.
pub struct Project(HashMap<String, Vec<u8>>);

impl Project {
    pub fn new(map: impl Into<Vec<u8>>) -> Self {
        Self(HashMap::new()).with("maps/a.tmx", map).with("maps/sheet.png", png(32, 4, texel))
    }

    /// A map from [`tmx`] with [`SHEET`].
    pub fn of(attributes: &str, layers: &str) -> Self {
        Self::new(tmx(attributes, &format!("{SHEET}{layers}")))
    }

    pub fn with(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.into(), bytes.into());
        self
    }

    pub fn load(&self, renderer: &mut Renderer) -> Result<Map> {
        let missing = || Error::new(ErrorKind::InvalidArgument, "no such file");
        Map::load(renderer, "maps/a.tmx", &mut |path| self.0.get(path).cloned().ok_or_else(missing))
    }

    pub fn open(&self) -> Loaded {
        self.open_in(software())
    }

    pub fn open_in(&self, mut renderer: Renderer) -> Loaded {
        Loaded { map: self.load(&mut renderer).unwrap(), renderer }
    }

    pub fn picture(&self) -> Picture {
        self.open().picture()
    }
}

pub struct Loaded {
    pub renderer: Renderer,
    pub map: Map,
}

/// Premultiplied rows.
pub type Picture = Vec<Vec<[u8; 4]>>;

pub fn frame(Rect { x, y, width, height }: Rect) -> TiledFrame {
    let view =
        View { x: x.into(), y: y.into(), zoom: 1.0, viewport: Rect::new(0, 0, width, height) };
    TiledFrame { view, flags: FRAME_NO_PARALLAX, ..TiledFrame::default() }
}

impl Loaded {
    pub fn bounds(&self) -> Rect {
        self.map.description().bounds
    }

    pub fn quads(&self, frame: &TiledFrame) -> Result<Vec<Quad>> {
        let mut list = Vec::new();
        self.map.fill(self.renderer.images(), frame, &mut list).map(|()| list)
    }

    /// Each quad's tile of [`SHEET`] and its top-left corner, in drawing order.
    pub fn tiles(&self) -> Vec<(i32, i32, i32)> {
        let quads = self.quads(&frame(Rect::new(-500, -500, 1000, 1000))).unwrap();
        quads.iter().map(|quad| (quad.source.x / 8 + 1, quad.x, quad.y)).collect()
    }

    pub fn picture(&mut self) -> Picture {
        self.draw(&frame(self.bounds()))
    }

    pub fn draw(&mut self, frame: &TiledFrame) -> Picture {
        let (quads, renderer) = (self.quads(frame).unwrap(), &mut self.renderer);
        let Rect { width, height, .. } = frame.view.viewport;
        let desc =
            ImageDesc { width, height, format: FORMAT_RGBA8_PREMULTIPLIED, ..Default::default() };
        let target = renderer.create_image(&desc, None).unwrap();
        let canvas = renderer.create_canvas(&CanvasDesc { target, ..Default::default() }).unwrap();
        renderer.set_view(canvas, &frame.view).unwrap();
        renderer.draw_quads(canvas, &quads).unwrap();
        let mut pixels = vec![[0; 4]; (width * height) as usize];
        renderer.read_image(target, &Transfer::default(), pixels.as_flattened_mut()).unwrap();
        pixels.chunks(width as usize).map(<[_]>::to_vec).collect()
    }
}
