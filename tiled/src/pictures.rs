//! A map's images: decoded while it is read, and given to the renderer once it is known to be good.

use crate::syntax::invalid;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgba, RgbaImage};
use rastrum_core::abi::*;
use rastrum_core::color::mul;
use rastrum_core::{Claim, Renderer, Result, limit};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::io::Cursor;

/// The bytes of a colour that is not opaque white.
pub(crate) type Tint = [u8; 4];

/// Part of one of the map's images.
#[derive(Clone, Copy)]
pub(crate) struct Cutout {
    pub picture: u32,
    pub source: Rect,
}

#[derive(Default)]
pub(crate) struct Decoded {
    all: Vec<RgbaImage>,
    pixels: u64,
}

impl Decoded {
    /// Decodes a file, and gives the whole of it. Pixels of the colour `key` become transparent.
    pub fn add(
        &mut self,
        path: &str,
        bytes: &[u8],
        key: Option<Color>,
        claim: &mut Claim,
    ) -> Result<Cutout> {
        let mut reader = ImageReader::new(Cursor::new(bytes));
        // TGA has no signature, so only its name can tell it.
        if let Ok(format) = ImageFormat::from_path(path) {
            reader.set_format(format);
        }
        let reader = reader.with_guessed_format().map_err(invalid)?;
        let undecodable = |cause| invalid(cause).within("it cannot be decoded");
        let decoder = reader.into_decoder().map_err(undecodable)?;
        let (width, height) = decoder.dimensions();
        self.pixels += u64::from(width) * u64::from(height);
        limit!("the image's longer side", width.max(height), MAX_IMAGE_SIDE);
        limit!("the number of pixels in the map's images", self.pixels, MAX_TILED_PIXELS);

        claim.grow(width as usize * height as usize * size_of::<Color>())?;
        claim.budget().check(decoder.total_bytes().try_into().unwrap_or(usize::MAX))?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(undecodable)?.into_rgba8();
        if let Some(Color { r, g, b, .. }) = key {
            let keyed = image.pixels_mut().filter(|pixel| pixel.0 == [r, g, b, 255]);
            keyed.for_each(|pixel| pixel.0 = [0; 4]);
        }
        self.all.push(image);
        let source = Rect::new(0, 0, width as i32, height as i32);
        Ok(Cutout { picture: self.all.len() as u32 - 1, source })
    }

    /// Creates all the images, or none. `tints` are those of the layers.
    pub fn upload(self, renderer: &mut Renderer, tints: &BTreeSet<Tint>) -> Result<Pictures> {
        let is_soft = |image: &RgbaImage| image.pixels().any(|pixel| (1..255).contains(&pixel[3]));
        let numbered = (0..).zip(&self.all);
        let soft: Vec<_> =
            numbered.filter(|(_, image)| !tints.is_empty() && is_soft(image)).collect();
        let copied: u64 = soft.iter().map(|(_, image)| image.pixels().len() as u64).sum();
        let pixels = self.pixels + copied * tints.len() as u64;
        limit!(
            "the number of pixels in the images and their tinted copies",
            pixels,
            MAX_TILED_PIXELS
        );

        let mut made = Pictures::default();
        let mut create_all = || {
            for image in &self.all {
                made.plain.push(create(renderer, image, FORMAT_RGBA8)?);
            }
            for &(picture, image) in &soft {
                for &tint in tints {
                    renderer.budget().check(image.len())?;
                    let copy = create(renderer, &tinted(image, tint), FORMAT_RGBA8_PREMULTIPLIED)?;
                    made.tinted.insert((picture, tint), copy);
                }
            }
            Ok(())
        };
        match create_all() {
            Ok(()) => Ok(made),
            Err(error) => made.destroy(renderer).and(Err(error)),
        }
    }
}

fn create(renderer: &mut Renderer, image: &RgbaImage, format: Format) -> Result<Image> {
    let (width, height) = (image.width() as i32, image.height() as i32);
    renderer.create_scene_image(
        &ImageDesc { width, height, format, ..ImageDesc::default() },
        Some(image),
    )
}

/// Premultiplied. Tiled lays a translucent colour over white before it tints it, which a quad's
/// tint cannot do. The steps are rounded in Tiled's order, since faint edges overlap and add up.
fn tinted(image: &RgbaImage, tint: Tint) -> RgbaImage {
    let mut copy = image.clone();
    for Rgba(pixel) in copy.pixels_mut() {
        let alpha = pixel[3];
        for (channel, by) in pixel.iter_mut().zip(&tint[..3]) {
            *channel = mul(mul(mul(*channel, alpha) + (255 - alpha), *by), alpha);
        }
        *pixel = pixel.map(|channel| mul(channel, tint[3]));
    }
    copy
}

/// The images in the renderer.
#[derive(Default)]
pub(crate) struct Pictures {
    plain: Vec<Image>,
    /// A copy of each picture that has translucent texels, for each tint.
    tinted: FxHashMap<(u32, Tint), Image>,
}

impl Pictures {
    /// A quad that shows a cutout under a tint, with no place yet.
    pub fn quad(&self, Cutout { picture, source }: Cutout, tint: Color) -> Quad {
        let plain = Quad { image: self.plain[picture as usize], source, ..Quad::default() };
        match self.tinted.get(&(picture, bytemuck::cast(tint))) {
            Some(&image) => Quad { image, ..plain },
            None if tint == Color::WHITE => plain,
            None => Quad { flags: QUAD_TINT, color: tint, ..plain },
        }
    }

    pub fn destroy(self, renderer: &mut Renderer) -> Result<()> {
        let images = self.plain.into_iter().chain(self.tinted.into_values());
        images.map(|image| renderer.destroy_scene_image(image)).fold(Ok(()), Result::and)
    }
}
