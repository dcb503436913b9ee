//! A small game that makes every kind of call on a device, and repaints what it is told to.

use rastrum_backends::faults::{self, Fault};
use rastrum_backends::{Kind, Options};
use rastrum_core::abi::*;
use rastrum_core::mesh::Pass;
use rastrum_core::{Choice, ErrorKind, Renderer, Result};
use rastrum_tests::{Target, fill, point, rect, sprite};
use std::sync::{Arc, Mutex};

pub const GPUS: [Kind; 2] = [Kind::Vulkan, Kind::Wgpu];
pub const OUTPUT: Output = Output {
    struct_size: 0,
    format: FORMAT_BGRX8,
    width: 96,
    height: 70,
    pitch: 0,
    background: Color::new(9, 60, 90, 255),
};
const SIDE: i32 = 32;
/// Too large for the buffers that a GPU has by the first frame.
const SHEET_SIDE: i32 = 300;

pub struct Game {
    pub renderer: Renderer,
    pub warnings: Arc<Mutex<Vec<String>>>,
    /// Each with the bytes that it should hold.
    uploads: Vec<(Image, Vec<u8>)>,
    /// Gains a see-through square in each frame, so one drawn twice or never would show.
    pub trail: Target,
    /// Copied from the trail in each frame.
    pub echo: Image,
    /// Drawn afresh in each frame.
    screen: Target,
    frames: i32,
}

fn noise(side: i32, seed: i32) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(seed as u64);
    (0..side * side).flat_map(|_| [rng.u8(..), rng.u8(..), rng.u8(..), 255]).collect()
}

fn create(renderer: &mut Renderer, side: i32, pixels: Option<&[u8]>) -> Image {
    let format = FORMAT_RGBA8_PREMULTIPLIED;
    let desc = ImageDesc { width: side, height: side, format, ..ImageDesc::default() };
    renderer.create_image(&desc, pixels).unwrap()
}

fn target(renderer: &mut Renderer) -> Target {
    let image = create(renderer, SIDE, None);
    let canvas = renderer.create_canvas(&CanvasDesc { target: image, ..CanvasDesc::default() });
    Target { image, canvas: canvas.unwrap() }
}

/// None if the call was refused because its pixels were lost, which is the one way that it may fail.
pub fn unless_lost<T>(outcome: Result<T>) -> Option<T> {
    outcome.inspect_err(|error| assert_eq!(error.kind(), ErrorKind::DeviceLost, "{error}")).ok()
}

impl Game {
    pub fn new(kind: Kind, options: Options) -> Self {
        let warnings = Arc::<Mutex<Vec<String>>>::default();
        let heard = Arc::clone(&warnings);
        let log = move |level, line: &str| {
            heard.lock().unwrap().extend((level == LOG_WARNING).then(|| line.into()));
        };
        let (opener, choice) =
            (rastrum_backends::opener(options), Choice { kind: Some(kind), adapter: 0 });
        let mut renderer = Renderer::open(opener, choice, Some(Box::new(log))).unwrap();
        renderer.set_vsync(false);
        let first = (create(&mut renderer, SIDE, Some(&noise(SIDE, 0))), noise(SIDE, 0));
        let (trail, screen) = (target(&mut renderer), target(&mut renderer));
        let echo = create(&mut renderer, SIDE, None);
        Self { renderer, warnings, uploads: vec![first], trail, echo, screen, frames: 0 }
    }

    /// What software has after so many frames.
    pub fn reference(frames: i32) -> Self {
        let mut game = Self::new(Kind::Software, Options { threads: 1, ..Options::default() });
        (0..frames).for_each(|_| game.draw_frame());
        game
    }

    pub fn kind(&self) -> Kind {
        self.renderer.backend_adapter().0
    }

    /// The first image that was uploaded.
    pub fn sprite(&self) -> Image {
        self.uploads[0].0
    }

    pub fn layers(&self) -> [Layer; 2] {
        let corner = Layer { image: self.sprite(), fit: FIT_SCALE, ..Layer::default() };
        [Layer { image: self.screen.image, ..Layer::default() }, corner]
    }

    fn dab(&mut self, frame: i32) {
        let square = fill(rect(3 * frame, 2 * frame, 12, 12), Color::new(250, 40, 40, 100));
        self.renderer.draw_quads(self.trail.canvas, &[square]).unwrap();
    }

    fn copy_trail(&mut self) {
        self.renderer
            .copy_image(self.trail.image, Rect::default(), self.echo, point(0, 0))
            .unwrap();
    }

    fn draw_screen(&mut self) {
        let sheet = sprite(self.uploads.last().unwrap().0, -40, -40);
        let quads = [
            sheet,
            sprite(self.sprite(), 16, 0),
            sprite(self.trail.image, 0, 0),
            sprite(self.echo, 9, 14),
        ];
        self.renderer.clear(self.screen.canvas, Color::WHITE, 0).unwrap();
        self.renderer.draw_quads(self.screen.canvas, &quads).unwrap();
        self.draw_wedge();
    }

    /// A mesh with a texture, both new. Texels fall on pixels, so that every backend agrees.
    fn draw_wedge(&mut self) {
        let corners = [(0.0, 0.0), (8.0, 0.0), (0.0, 16.0)].map(|(x, y)| Vertex {
            position: Vector { x, y, z: 0.0 },
            color: Color::WHITE,
            u: x / SIDE as f32,
            v: y / SIDE as f32,
        });
        let desc = TextureDesc { image: self.sprite(), levels: 1, ..TextureDesc::default() };
        let texture = self.renderer.create_texture(&desc).unwrap();
        let mesh = self.renderer.create_mesh(&corners, &[]).unwrap();
        let material = Material { texture, ..Material::default() };
        let draws = &[MeshDraw { mesh, material, ..MeshDraw::default() }];
        let camera = Camera { flags: CAMERA_SCREEN, ..Camera::default() };
        self.renderer
            .draw_meshes(self.screen.canvas, &Pass { draws, camera, ..Pass::default() })
            .unwrap();
        self.renderer.destroy_mesh(mesh).unwrap();
        self.renderer.destroy_texture(texture).unwrap();
    }

    /// All of a frame but showing it. No call that draws may fail.
    pub fn draw_frame(&mut self) {
        self.frames += 1;
        let (sprite, pixels) = (self.sprite(), noise(SIDE, self.frames));
        let top = Transfer { area: rect(0, 0, SIDE, 4), ..Transfer::default() };
        self.renderer.update_image(sprite, &top, &pixels).unwrap();
        self.uploads[0].1[..16 * SIDE as usize].copy_from_slice(&pixels[..16 * SIDE as usize]);
        let sheet = noise(SHEET_SIDE, self.frames);
        self.uploads.push((create(&mut self.renderer, SHEET_SIDE, Some(&sheet)), sheet));

        self.dab(self.frames);
        self.renderer.flush().unwrap();
        self.copy_trail();
        self.draw_screen();
        // Part of it, so that it stays on the device.
        unless_lost(self.renderer.read_image(self.trail.image, &top, &mut [0; 16 * SIDE as usize]));
        self.renderer.finish().unwrap();
    }

    pub fn read(&mut self, image: Image) -> Result<Vec<u8>> {
        let ImageDesc { width, height, .. } = self.renderer.describe_image(image)?;
        let mut pixels = vec![0; (4 * width * height) as usize];
        self.renderer.read_image(image, &Transfer::default(), &mut pixels).map(|()| pixels)
    }

    /// The colours, as BGR.
    pub fn compose(&mut self) -> Result<Vec<u8>> {
        let mut pixels = vec![0; (4 * OUTPUT.width * OUTPUT.height) as usize];
        self.renderer.compose(&OUTPUT, &self.layers(), &mut pixels)?;
        Ok(pixels.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect())
    }

    /// Paints again only what the renderer lists, and gives that list.
    pub fn repaint(&mut self) -> Vec<Image> {
        let lost = self.renderer.take_lost_images(8).unwrap();
        if lost.contains(&self.trail.image) {
            self.renderer.clear(self.trail.canvas, Color::default(), 0).unwrap();
            (1..=self.frames).for_each(|frame| self.dab(frame));
        }
        if lost.contains(&self.echo) {
            self.copy_trail();
        }
        if lost.contains(&self.screen.image) {
            self.draw_screen();
        }
        lost
    }

    /// Checks that, once it has repainted, every image is as if nothing had failed.
    pub fn check(&mut self, case: &str) {
        let (lost, mut expected) = (self.repaint(), Self::reference(self.frames));
        let targets = |game: &Self| [game.trail.image, game.echo, game.screen.image];
        assert!(lost.iter().all(|image| targets(self).contains(image)), "{case}: not a target");
        for (image, pixels) in self.uploads.clone() {
            assert!(self.read(image).unwrap() == pixels, "{case}: an upload has changed");
        }
        assert!(self.compose().unwrap() == expected.compose().unwrap(), "{case}: the picture");
        for (ours, theirs) in targets(self).into_iter().zip(targets(&expected)) {
            assert!(self.read(ours).unwrap() == expected.read(theirs).unwrap(), "{case}: a target");
        }
    }
}

/// Has a fault strike `times` in a row, from each point that `work` passes in turn, in a new game
/// each time. `after` is given the game and a name for the case. Gives the number of points.
pub fn at_each_point<G>(
    (fault, times): (Fault, u32),
    start: impl Fn() -> G,
    work: impl Fn(&mut G),
    after: impl Fn(&mut G, &str),
) -> u32 {
    for point in 0.. {
        let mut game = start();
        faults::inject(fault, point, times);
        work(&mut game);
        if faults::withdraw() == times {
            return point;
        }
        after(&mut game, &format!("{fault:?} fault at point {point}"));
    }
    unreachable!("a frame has fewer points")
}
