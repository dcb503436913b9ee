//! The encodings of a layer's cells.

use crate::syntax::{Node, invalid};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use rastrum_core::{Result, fail, require};
use ruzstd::decoding::StreamingDecoder;
use std::io::Read;

type Unpack = fn(&[u8]) -> Result<Box<dyn Read + '_>>;

const COMPRESSIONS: [(&str, Unpack); 4] = [
    ("none", |bytes| Ok(Box::new(bytes))),
    ("zlib", |bytes| Ok(Box::new(ZlibDecoder::new(bytes)))),
    ("gzip", |bytes| Ok(Box::new(GzDecoder::new(bytes)))),
    ("zstd", |bytes| Ok(Box::new(StreamingDecoder::new(bytes).map_err(damaged)?))),
];

fn damaged(cause: impl std::fmt::Display) -> rastrum_core::Error {
    invalid(cause).within("the data is damaged")
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>> {
    let joined: String = text.split_ascii_whitespace().collect();
    STANDARD_NO_PAD.decode(joined.trim_end_matches('=')).map_err(damaged)
}

/// Exactly `count` cells from `text`, which is encoded as `data` says. No more than that many are
/// ever decompressed.
pub(super) fn cells(data: &Node, text: &str, count: usize) -> Result<Vec<u32>> {
    let cells: Vec<u32> = if data.choice("encoding", &[("csv", false), ("base64", true)])? {
        let (packed, mut bytes) = (base64(text)?, Vec::new());
        let stream = data.choice("compression", &COMPRESSIONS)?(&packed)?;
        stream.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(damaged)?;
        let (whole, rest) = bytes.as_chunks();
        require!(rest.is_empty(), "the data has {} bytes, needs {}", bytes.len(), 4 * count);
        whole.iter().map(|&cell| u32::from_le_bytes(cell)).collect()
    } else {
        let parse = |cell: &str| {
            let cell = cell.trim_ascii();
            cell.parse()
                .or_else(|_| fail!(InvalidArgument, "the data holds {cell:.20?}, not a tile id"))
        };
        text.trim_ascii().split_terminator(',').take(count + 1).map(parse).collect::<Result<_>>()?
    };
    require!(cells.len() <= count, "the data has more than the {count} cells that it needs");
    require!(cells.len() == count, "the data has {} cells, needs {count}", cells.len());
    Ok(cells)
}
