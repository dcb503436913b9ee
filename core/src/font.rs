//! Bitmap fonts: glyph tables, and the breaking of text into lines.

use crate::abi::*;
use crate::area::Area;
use crate::error::{known_flags, unused};
use crate::{Budget, Claim, Result, fail, limit, require};
use rustc_hash::FxHashMap;

const TAB: u32 = 9;
const LINE_FEED: u32 = 10;
const RETURN: u32 = 13;
const SPACE: u32 = 32;

/// A font's metrics, in texels.
pub(crate) struct Face {
    pub atlas: Image,
    pub line_height: i32,
    reads_bytes: bool,
    /// The glyphs of codes below 256, with the fallback filled in.
    low: Box<[Glyph; 256]>,
    high: FxHashMap<u32, Glyph>,
    fallback: Glyph,
    /// From one tab stop to the next, unless the font has a glyph for the tab.
    tab_width: Option<i64>,
    _claim: Claim,
}

impl Face {
    pub fn new(budget: &Budget, desc: &FontDesc, glyphs: &[Glyph], atlas: Area) -> Result<Self> {
        known_flags(desc.flags, FONT_BYTES)?;
        unused(desc.reserved)?;
        require!(desc.line_height >= 0, "line_height is {}, cannot be negative", desc.line_height);
        limit!("line_height", desc.line_height, MAX_IMAGE_SIDE);
        let cells = if glyphs.is_empty() { count_cells(desc, atlas)? } else { 0 };
        // A hash table has up to 16 places for each 7 entries.
        let claim =
            budget.claim((3 * (glyphs.len() + cells as usize) + 256) * size_of::<Glyph>())?;
        let grid = (0..cells).zip(desc.first_code..=u32::MAX).map(|(cell, code)| {
            let FontDesc { cell_width: width, cell_height: height, .. } = *desc;
            let columns = atlas.right / width;
            let source = Rect::new(cell % columns * width, cell / columns * height, width, height);
            Glyph { code, advance: width, source, ..Glyph::default() }
        });

        let (mut table, mut lowest) = (FxHashMap::default(), 1);
        for (index, glyph) in glyphs.iter().copied().chain(grid).enumerate() {
            check(&glyph, atlas).map_err(|error| error.within(format_args!("glyphs[{index}]")))?;
            let repeated = table.insert(glyph.code, glyph).is_some();
            require!(!repeated, "glyphs[{index}]: code {} is given twice", glyph.code);
            lowest = lowest.max(glyph.offset_y + glyph.source.height);
        }
        let line_height = if desc.line_height == 0 { lowest } else { desc.line_height };
        let space_width = if glyphs.is_empty() { desc.cell_width } else { (line_height + 1) / 2 };
        let space =
            table.entry(SPACE).or_insert(Glyph { advance: space_width, ..Glyph::default() });
        let blank = Glyph { advance: space.advance, ..Glyph::default() };
        let fallback = match (desc.fallback_code, table.get(&desc.fallback_code)) {
            (0, _) => blank,
            (_, Some(glyph)) => *glyph,
            (code, None) => fail!(InvalidArgument, "fallback_code is {code}, which has no glyph"),
        };
        Ok(Self {
            atlas: desc.atlas,
            line_height,
            reads_bytes: desc.flags & FONT_BYTES != 0,
            tab_width: (!table.contains_key(&TAB)).then_some(i64::from(blank.advance.max(1)) * 4),
            low: Box::new(std::array::from_fn(|code| {
                table.remove(&(code as u32)).unwrap_or(fallback)
            })),
            high: table,
            _claim: claim,
            fallback,
        })
    }

    /// Replaces `codes` with those of a text, with every line end as a line feed.
    pub fn decode(&self, text: &[u8], codes: &mut Vec<u32>) -> Result<()> {
        limit!("the text's size", text.len(), MAX_COUNT);
        codes.clear();
        if self.reads_bytes {
            codes.extend(text.iter().map(|&byte| u32::from(byte)));
        } else {
            let text = std::str::from_utf8(text).or_else(|error| {
                let at = error.valid_up_to();
                fail!(InvalidArgument, "text is not UTF-8 at byte {at}; see RST_FONT_BYTES")
            })?;
            codes.extend(text.trim_start_matches('\u{feff}').chars().map(u32::from));
        }
        if !text.contains(&b'\r') {
            return Ok(());
        }
        let mut after_return = false;
        codes.retain_mut(|code| {
            let ends_pair = after_return && *code == LINE_FEED;
            after_return = *code == RETURN;
            *code = if after_return { LINE_FEED } else { *code };
            !ends_pair
        });
        Ok(())
    }

    /// The glyph that a code draws, if any, and where it leaves a pen that is at `pen`.
    #[inline(always)]
    pub fn step(&self, code: u32, pen: i64) -> (Option<&Glyph>, i64) {
        if let (TAB, Some(stop)) = (code, self.tab_width) {
            return (None, (pen.div_euclid(stop) + 1) * stop);
        }
        let glyph = self.low.get(code as usize).or_else(|| self.high.get(&code));
        let glyph = glyph.unwrap_or(&self.fallback);
        let drawn = glyph.source.width > 0 && glyph.source.height > 0;
        (drawn.then_some(glyph), pen + i64::from(glyph.advance))
    }

    /// The lines of a text, each with its width. They fit in `room` if each glyph does. With no
    /// room they are neither wrapped nor measured.
    pub fn lines<'a>(
        &'a self,
        codes: &'a [u32],
        room: Option<i64>,
    ) -> impl Iterator<Item = (&'a [u32], i64)> {
        let paragraphs = codes.split(|&code| code == LINE_FEED).filter(|_| !codes.is_empty());
        paragraphs.flat_map(move |paragraph| {
            let mut rest = Some(paragraph);
            std::iter::from_fn(move || {
                let codes = rest?;
                let (length, width) = self.first_line(codes, room);
                let next = codes[length..].iter().position(|&code| code != SPACE);
                rest = next.map(|spaces| &codes[length + spaces..]);
                Some((&codes[..length], width))
            })
        })
    }

    /// How many codes go on the first line, and their width. Spaces at a break go on no line.
    fn first_line(&self, codes: &[u32], room: Option<i64>) -> (usize, i64) {
        let Some(room) = room else { return (codes.len(), 0) };
        let (mut pen, mut after_word) = (0, None);
        for (at, &code) in codes.iter().enumerate() {
            if code == SPACE && at > 0 && codes[at - 1] != SPACE {
                after_word = Some((at, pen));
            }
            let next = self.step(code, pen).1;
            if next > room && at > 0 {
                return after_word.unwrap_or((at, pen));
            }
            pen = next;
        }
        (codes.len(), pen)
    }
}

fn check(glyph: &Glyph, atlas: Area) -> Result<()> {
    atlas.part(glyph.source, "source")?;
    for metric in [glyph.advance, glyph.offset_x, glyph.offset_y] {
        limit!("an advance or an offset", metric, MAX_IMAGE_SIDE);
    }
    Ok(())
}

/// Of an atlas that is cut into equal cells.
fn count_cells(desc: &FontDesc, atlas: Area) -> Result<i32> {
    let FontDesc { cell_width: width, cell_height: height, .. } = *desc;
    require!(
        (1..=atlas.right).contains(&width) && (1..=atlas.bottom).contains(&height),
        "with no glyphs, the cell ({width}x{height}) must fit in the atlas and not be empty"
    );
    let cells = (atlas.right / width) * (atlas.bottom / height);
    limit!("the number of cells", cells, MAX_COUNT);
    Ok(cells)
}
