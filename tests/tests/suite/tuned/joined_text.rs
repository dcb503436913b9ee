//! Lines of an alpha font are joined into one picture, which must not change a pixel.

use super::{noisy_target, picture};
use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_tests::random::{self, Opacity, one_in, pick};
use rastrum_tests::*;

const ATLAS: Rect = rect(0, 0, 40, 300);
const LINE_HEIGHT: i32 = 11;

/// A font with a glyph for each letter from `a` on.
struct Letters {
    font: Font,
    atlas: Image,
    glyphs: Vec<Glyph>,
}

impl Letters {
    fn new(rig: &mut Rig, rng: &mut Rng, mut glyphs: Vec<Glyph>) -> Self {
        glyphs.iter_mut().zip('a'..).for_each(|(glyph, code)| glyph.code = code.into());
        let atlas = picture(rig, rng, Texels::Alpha, (ATLAS.width, ATLAS.height), Opacity::Noise);
        let desc = FontDesc { atlas, line_height: LINE_HEIGHT, ..FontDesc::default() };
        Self { font: rig.call(|renderer| renderer.create_font(&desc, &glyphs)), atlas, glyphs }
    }

    fn line(&self, rng: &mut Rng, length: usize) -> Vec<u8> {
        (0..length).map(|_| b'a' + rng.u8(..self.glyphs.len() as u8)).collect()
    }

    /// Draws lines that need no wrapping, and gives the reference one quad for each glyph.
    fn draw(
        &self,
        rig: &mut Rig,
        target: Target,
        paint: Paint,
        layout: TextLayout,
        lines: &[Vec<u8>],
    ) {
        let layout = TextLayout { font: self.font, ..layout };
        rig.call(|renderer| {
            renderer.draw_text(target.canvas, &paint, &layout, &lines.join(&b'\n'))
        });
        let (Paint { color, index, blend, transparency, .. }, scale) = (paint, layout.scale);
        for (row, line) in (0..).zip(lines) {
            let glyphs = || line.iter().map(|code| self.glyphs[usize::from(code - b'a')]);
            let spare = layout.width - glyphs().map(|glyph| glyph.advance * scale).sum::<i32>();
            let mut pen = layout.x + (spare * layout.align as i32).div_euclid(2);
            for Glyph { source, offset_x, offset_y, advance, .. } in glyphs() {
                let (x, y) =
                    (pen + offset_x * scale, layout.y + (row * LINE_HEIGHT + offset_y) * scale);
                let place = fill(rect(x, y, source.width * scale, source.height * scale), color);
                rig.expect(
                    target,
                    &[Quad { image: self.atlas, source, index, blend, transparency, ..place }],
                );
                pen += advance * scale;
            }
        }
    }
}

fn glyph(source: Rect, offset_y: i32) -> Glyph {
    Glyph { source, offset_y, advance: source.width, ..Glyph::default() }
}

/// Narrow or wide, at times in the atlas's last corner, and at times over its neighbours.
fn random_glyph(rng: &mut Rng) -> Glyph {
    let (width, height) = (pick(rng, &[1, 3, 5, 8, 16, 17]), rng.i32(1..14));
    let (x, y) = (ATLAS.width - width, ATLAS.height - height);
    let (x, y) = if one_in(rng, 4) { (x, y) } else { (rng.i32(0..x), rng.i32(0..y)) };
    Glyph {
        offset_x: if one_in(rng, 8) { -2 } else { 0 },
        advance: width + rng.i32(0..3),
        ..glyph(rect(x, y, width, height), rng.i32(-2..3))
    }
}

fn white() -> Paint {
    Paint { color: Color::WHITE, ..Paint::default() }
}

#[test]
fn many_texts_at_any_scale_alignment_and_zoom() {
    on_every_config(|rig| {
        rig.for_seeds(0..8, |rig, rng| {
            let glyphs = (0..20).map(|_| random_glyph(rng)).collect();
            let letters = Letters::new(rig, rng, glyphs);
            for texels in [Texels::Index, Texels::Rgba] {
                let (target, _) = noisy_target(rig, rng, texels, (201, 90));
                let zoom = random::zoom(rng);
                rig.set_view(target, &View { x: 0.3, y: -2.0, zoom, ..View::default() });
                for _ in 0..6 {
                    let mut paint =
                        Paint { color: random::color(rng), index: rng.u8(..), ..white() };
                    if texels == Texels::Rgba {
                        (paint.blend, paint.transparency) =
                            (rng.u8(..=BLEND_MULTIPLY), pick(rng, &[0, 90]));
                    }
                    let layout = TextLayout {
                        x: rng.i32(-20..150),
                        y: rng.i32(-20..70),
                        scale: pick(rng, &[1, 1, 2, 3, 7]),
                        align: pick(rng, &[ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT]),
                        ..TextLayout::default()
                    };
                    let lines = [17, 3, 9].map(|length| letters.line(rng, length));
                    letters.draw(rig, target, paint, layout, &lines);
                }
                rig.check(target.image);
            }
        });
    });
}

#[test]
fn lines_longer_than_the_sheet_and_more_than_it_holds() {
    on_each_backend(|rig| {
        let rng = &mut Rng::with_seed(1);
        // The last lies far above the others, so each joined line takes many rows.
        let glyphs = [0, 0, -200].map(|y| glyph(rect(rng.i32(0..20), rng.i32(0..99), 9, 8), y));
        let letters = Letters::new(rig, rng, glyphs.to_vec());
        let (target, _) = noisy_target(rig, rng, Texels::Rgba, (2300, 300));
        for _ in 0..2 {
            let lines: Vec<_> = (0..9).map(|_| letters.line(rng, 255)).collect();
            let layout = TextLayout { y: 200, scale: 1, ..TextLayout::default() };
            letters.draw(rig, target, white(), layout, &lines);
            rig.check(target.image);
        }
    });
}

#[test]
fn a_long_or_tall_line_at_a_large_scale_does_not_drift() {
    on_each_backend(|rig| {
        let rng = &mut Rng::with_seed(2);
        let glyphs = [0, 15, 30, 45].map(|y| glyph(rect(y / 2, y, 1, 3), y));
        let letters = Letters::new(rig, rng, glyphs.to_vec());
        let layout = TextLayout { scale: 50, ..TextLayout::default() };
        for (line, size) in [(b"abcd".to_vec(), (200, 2400)), (vec![b'a'; 48], (2400, 150))] {
            let (target, _) = noisy_target(rig, rng, Texels::Rgba, size);
            letters.draw(rig, target, white(), layout, &[line]);
            rig.check(target.image);
        }
    });
}
