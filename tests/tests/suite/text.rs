//! Fonts and text. Each glyph of the test fonts is drawn in its own code, so that an indexed
//! picture can be read as a string.

use rastrum_core::abi::*;
use rastrum_tests::*;

const PAGE: (i32, i32) = (12, 5);

/// A page of dots, on which fonts are drawn whose atlas holds each of the 256 codes once.
struct Typewriter<'a> {
    rig: &'a mut Rig,
    desc: FontDesc,
}

impl<'a> Typewriter<'a> {
    fn new(rig: &'a mut Rig) -> Self {
        let atlas =
            rig.keyed_image(&Bitmap::indices((16, 16), |x, y| (16 * y + x) as u8), Some(b' '));
        Self { rig, desc: FontDesc { atlas, cell_width: 1, cell_height: 1, ..FontDesc::default() } }
    }

    fn font(&mut self, glyphs: &[Glyph]) -> TextLayout {
        TextLayout {
            font: self.rig.call(|renderer| renderer.create_font(&self.desc, glyphs)),
            ..TextLayout::default()
        }
    }

    /// The rows of the page with `|` between them, and no dots at their ends.
    fn typed(&mut self, layout: TextLayout, text: impl AsRef<[u8]>) -> String {
        let target = self.rig.target(&Bitmap::indices(PAGE, |_, _| b'.'));
        self.rig.call(|renderer| {
            renderer.draw_text(target.canvas, &Paint::default(), &layout, text.as_ref())
        });
        let page = self.rig.read(target.image).bytes;
        let row = |row: &[u8]| {
            row.iter()
                .map(|&code| char::from(code))
                .collect::<String>()
                .trim_end_matches('.')
                .to_owned()
        };
        page.chunks(PAGE.0 as usize)
            .map(row)
            .collect::<Vec<_>>()
            .join("|")
            .trim_end_matches('|')
            .into()
    }

    fn measured(&mut self, layout: TextLayout, text: &str) -> [i32; 3] {
        let TextSize { width, height, lines } =
            self.rig.call(|renderer| renderer.measure_text(&layout, text.as_bytes()));
        [width, height, lines]
    }
}

/// A glyph that shows `width` codes from `first` on.
fn glyph(code: char, first: u8, width: i32, advance: i32) -> Glyph {
    let source = rect((first % 16).into(), (first / 16).into(), width, 1);
    Glyph { code: code.into(), advance, source, ..Glyph::default() }
}

#[test]
fn a_grid_font_with_every_line_end_and_tabs() {
    on_each_backend(|rig| {
        let mut writer = Typewriter::new(rig);
        let layout = writer.font(&[]);
        assert_eq!(writer.typed(TextLayout { x: 2, y: 1, ..layout }, "Hi you"), "|..Hi.you");
        assert_eq!(writer.typed(layout, "a\nb\rc\r\n\nd"), "a|b|c||d");
        assert_eq!(writer.typed(TextLayout { x: -2, y: -1, ..layout }, "gone\nclipped"), "ipped");
        assert_eq!(writer.typed(TextLayout { scale: 2, ..layout }, "ab\nc"), "aabb|aabb|cc|cc");
        writer.desc.first_code = 32;
        let shifted = writer.font(&[]);
        assert_eq!(writer.typed(shifted, "a\tb\t\tc"), "A...B");
    });
}

#[test]
fn a_proportional_font_with_offsets() {
    on_each_backend(|rig| {
        let mut writer = Typewriter::new(rig);
        let space = Glyph { code: 32, advance: 2, ..Glyph::default() };
        let lowered = Glyph { offset_x: -1, offset_y: 1, ..glyph('j', b'j', 1, 1) };
        let glyphs = [glyph('w', b'a', 3, 4), glyph('i', b'i', 1, 1), lowered, space];
        let layout = writer.font(&glyphs);
        assert_eq!(writer.typed(layout, "wij i\nw"), "abc.i...i|....j|abc");
        assert_eq!(writer.measured(layout, "wij i\nw"), [9, 4, 2]);
        writer.desc.line_height = 3;
        let spaced = writer.font(&glyphs);
        assert_eq!(writer.typed(spaced, "i\ni"), "i|||i");
    });
}

#[test]
fn utf_8_code_pages_and_missing_glyphs() {
    let rig = &mut any_rig();
    let mut writer = Typewriter::new(rig);
    let glyphs = [('é', b'e'), ('Ã', b'A'), ('€', b'E'), ('𝄞', b'G'), ('?', b'?')]
        .map(|(code, shown)| glyph(code, shown, 1, 1));
    let unicode = writer.font(&glyphs);
    assert_eq!(writer.typed(unicode, "é€x𝄞漢é"), "eE.G.e");
    let refused = writer.rig.renderer.measure_text(&unicode, b"ab\xe9").unwrap_err();
    assert!(refused.to_string().contains("not UTF-8 at byte 2"), "{refused}");

    writer.desc.fallback_code = '?'.into();
    let with_fallback = writer.font(&glyphs);
    assert_eq!(writer.typed(with_fallback, "x漢 é"), "??.e");
    writer.desc.flags = FONT_BYTES;
    let code_page = writer.font(&glyphs);
    assert_eq!(writer.typed(code_page, b"\xe9\0\xe9"), "e?e");
    assert_eq!(writer.typed(code_page, "é"), "A?");
}

#[test]
fn lines_wrap_at_spaces_and_within_long_words() {
    let rig = &mut any_rig();
    let mut writer = Typewriter::new(rig);
    let layout = TextLayout { width: 5, ..writer.font(&[]) };
    for (text, page, size) in [
        ("", "", [0, 0, 0]),
        ("ab cd", "ab.cd", [5, 1, 1]),
        ("ab cde", "ab|cde", [3, 2, 2]),
        ("abcde fg", "abcde|fg", [5, 2, 2]),
        ("abc    de", "abc|de", [3, 2, 2]),
        ("a bcdefghijkl", "a|bcdef|ghijk|l", [5, 4, 4]),
        ("  ab\n\nc", "..ab||c", [4, 3, 3]),
    ] {
        assert_eq!(
            (writer.typed(layout, text), writer.measured(layout, text)),
            (page.into(), size),
            "{text:?}"
        );
    }
    let doubled = TextLayout { scale: 2, ..layout };
    assert_eq!(
        (writer.typed(doubled, "abc"), writer.measured(doubled, "abc")),
        ("aabb|aabb|cc|cc".into(), [4, 4, 2])
    );
    assert_eq!(writer.measured(TextLayout { width: 1, ..doubled }, "abc"), [2, 6, 3]);
}

#[test]
fn lines_align_in_their_box_or_on_its_edge() {
    let rig = &mut any_rig();
    let mut writer = Typewriter::new(rig);
    let layout = TextLayout { x: 4, ..writer.font(&[]) };
    for (align, width, page) in [
        (ALIGN_LEFT, 5, "....ab|....cde"),
        (ALIGN_CENTER, 5, ".....ab|.....cde"),
        (ALIGN_RIGHT, 5, ".......ab|......cde"),
        (ALIGN_CENTER, 0, "...ab|..cde"),
        (ALIGN_RIGHT, 0, "..ab|.cde"),
    ] {
        let text = if width == 0 { "ab\ncde" } else { "ab cde" };
        assert_eq!(writer.typed(TextLayout { align, width, ..layout }, text), page);
    }
}

#[test]
fn a_glyph_takes_its_color_as_a_quad_would() {
    on_each_backend(|rig| {
        rig.for_seeds(0..3, |rig, rng| {
            let (palette, remap) =
                (rig.palette(&random::colors(rng)), rig.table(&random::bytes(rng, 512)));
            let (color, index) = (random::color(rng), rng.u8(..));
            let plain = Paint { palette, color, index, transparency: 50, ..Paint::default() };
            for (format, paint) in [
                (FORMAT_ALPHA8, plain),
                (FORMAT_ALPHA8, Paint { flags: QUAD_COLOR_FROM_INDEX, ..plain }),
                (FORMAT_RGBA8, plain),
                (FORMAT_RGBA8, Paint { flags: QUAD_TINT, blend: BLEND_ADD, ..plain }),
                (FORMAT_INDEX8, Paint { remap, remap_row: 1, ..plain }),
                (FORMAT_INDEX8_COVERAGE, Paint { flags: QUAD_SILHOUETTE, ..plain }),
            ] {
                let (atlas, target) = (
                    random::image(rig, rng, format, (14, 18)),
                    rig.target(&random::bitmap(rng, Texels::Rgba, (30, 20))),
                );
                let desc = FontDesc {
                    atlas,
                    cell_width: 7,
                    cell_height: 9,
                    first_code: 48,
                    ..FontDesc::default()
                };
                let font = rig.call(|renderer| renderer.create_font(&desc, &[]));
                let layout = TextLayout { font, x: 3, y: 2, ..TextLayout::default() };
                rig.call(|renderer| renderer.draw_text(target.canvas, &paint, &layout, b"21"));
                let Paint { flags, remap, remap_row, blend, transparency, .. } = paint;
                let look = Quad {
                    palette,
                    color,
                    index,
                    flags,
                    remap,
                    remap_row,
                    blend,
                    transparency,
                    ..sprite(atlas, 3, 2)
                };
                rig.expect(
                    target,
                    &[
                        Quad { source: rect(0, 9, 7, 9), ..look },
                        Quad { source: rect(7, 0, 7, 9), x: 10, ..look },
                    ],
                );
                rig.check(target.image);
            }
        });
    });
}

#[test]
fn the_built_in_font_has_a_picture_for_each_printable_character() {
    on_each_backend(|rig| {
        let text: String = (' '..='~').chain(['é']).collect();
        let (target, layout) = (rig.blank(Texels::Index, (96 * 8, 8)), TextLayout::default());
        let paint = Paint { index: b'#', ..Paint::default() };
        rig.clear(target, Color::default(), b'.');
        rig.call(|renderer| renderer.draw_text(target.canvas, &paint, &layout, text.as_bytes()));
        assert_eq!(Typewriter::new(rig).measured(layout, &text), [96 * 8, 8, 1]);

        let page = rig.read(target.image);
        let cell = |code: u8| page.crop(rect(8 * i32::from(code - b' '), 0, 8, 8)).bytes;
        assert_eq!((b' '..=b'~').map(cell).collect::<std::collections::HashSet<_>>().len(), 95);
        assert_eq!(cell(b' '), [b'.'; 64]);
        assert_eq!(cell(b'~' + 1), cell(b'?'));
        let upright = [
            "####....", ".##.....", ".##.....", ".##.....", ".##...#.", ".##..##.", "#######.",
            "........",
        ];
        assert_eq!(cell(b'L'), upright.concat().as_bytes());
    });
}
