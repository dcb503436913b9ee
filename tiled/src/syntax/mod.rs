//! One tree for both of Tiled's syntaxes. It has the shape and the names of TMX.

mod json;
mod xml;

use rastrum_core::abi::Color;
use rastrum_core::{Claim, Error, ErrorKind, Result, fail, limit, require};
use std::fmt::Display;
use std::str::FromStr;

/// An element.
#[derive(Default)]
pub(crate) struct Node {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
    /// Cells that the file lists one by one, as `<tile>` or in an array, are here as CSV.
    pub text: String,
}

/// The root of a file, which must be called `root`. Its first character tells its syntax.
pub(crate) fn parse(bytes: &[u8], root: &str, claim: &mut Claim) -> Result<Node> {
    // Each element and each attribute has one of these marks. Text is held up to three times.
    let marks = bytes.iter().filter(|byte| b"<={:".contains(byte)).count();
    claim.grow(marks.saturating_mul(size_of::<Node>()).saturating_add(3 * bytes.len()))?;
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    require!(!is_damaged, "it is not UTF-8 text, so it is no Tiled {root}");
    let node = match text.trim_start().chars().next() {
        Some('<') => xml::parse(&text)?,
        Some('{') => json::parse(&text, root)?,
        _ => fail!(InvalidArgument, "it is neither XML nor JSON, so it is no Tiled {root}"),
    };
    require!(node.name == root, "it holds a {:?}, not a Tiled {root}", node.name);
    Ok(node)
}

/// Another crate's error, as a fault in the file.
pub(crate) fn invalid(cause: impl Display) -> Error {
    Error::new(ErrorKind::InvalidArgument, cause)
}

/// Counts one more element of a file, which lies `depth` deep.
fn count_element(count: &mut usize, depth: usize) -> Result<()> {
    *count += 1;
    limit!("the depth of nesting", depth, MAX_TILED_DEPTH);
    limit!("the number of elements", *count, MAX_COUNT);
    Ok(())
}

/// A number that is small enough to be added to a position.
pub(crate) fn parse_real(name: &str, text: &str) -> Result<f64> {
    let Some(value) = text.trim().parse().ok().filter(|value: &f64| value.is_finite()) else {
        fail!(InvalidArgument, "{name} is {text:.40}, must be a number");
    };
    limit!(name, value, MAX_COORDINATE);
    Ok(value)
}

/// `RRGGBB` or `AARRGGBB`, with or without `#`.
pub(crate) fn parse_color(name: &str, text: &str) -> Result<Color> {
    let digits = text.trim_start_matches('#');
    match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
        (6, Ok([_, r, g, b])) => Ok(Color::new(r, g, b, 255)),
        (8, Ok([a, r, g, b])) => Ok(Color::new(r, g, b, a)),
        _ => fail!(InvalidArgument, "{name} is {text:.40}, must be #RRGGBB or #AARRGGBB"),
    }
}

impl Node {
    fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    fn set(&mut self, name: &str, value: impl Into<String>) {
        self.attributes.push((name.into(), value.into()));
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// An attribute for which being empty is being absent.
    pub fn stated(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !value.is_empty())
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The editor's class, which some versions call its type.
    pub fn class(&self) -> Option<&str> {
        self.stated("class").or(self.stated("type"))
    }

    pub fn whole<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: &str| {
            // Some exporters write 32 as 32.0.
            text.trim().trim_end_matches(".0").parse().or_else(|_| {
                fail!(InvalidArgument, "{name} is {text:.40}, must be a whole number in range")
            })
        };
        self.stated(name).map(parse).transpose()
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T> {
        self.whole(name)?.ok_or_else(|| invalid(format_args!("{} has no {name}", self.name)))
    }

    pub fn real(&self, name: &str) -> Result<Option<f64>> {
        self.stated(name).map(|text| parse_real(name, text)).transpose()
    }

    /// Two numbers with one default.
    pub fn pair(&self, [x, y]: [&str; 2], default: f64) -> Result<[f64; 2]> {
        Ok([self.real(x)?.unwrap_or(default), self.real(y)?.unwrap_or(default)])
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        let words = [("0", false), ("1", true), ("false", false), ("true", true)];
        self.stated(name).map(|_| self.choice(name, &words)).transpose()
    }

    pub fn color(&self, name: &str) -> Result<Option<Color>> {
        self.stated(name).map(|text| parse_color(name, text)).transpose()
    }

    /// The meaning of one of some words. The first is the default.
    pub fn choice<T: Copy>(&self, name: &str, words: &[(&str, T)]) -> Result<T> {
        let Some(word) = self.stated(name) else { return Ok(words[0].1) };
        words.iter().find(|known| known.0 == word).map(|known| known.1).ok_or_else(|| {
            let known = words.iter().map(|known| known.0).collect::<Vec<_>>().join(", ");
            invalid(format_args!("{name} \"{word:.40}\" is not supported, only {known}"))
        })
    }
}
