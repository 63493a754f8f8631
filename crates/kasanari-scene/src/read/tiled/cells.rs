//! The global tile ids of a tile layer, in each of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::xml::Element;
use crate::{Error, text::quoted};

/// The ids of `count` cells, row by row. `block` is a `<chunk>` of `data`, or `data` itself.
pub fn decode(data: &Element, block: &Element, count: usize) -> Result<Vec<u32>, Error> {
    let gids: Vec<u32> = match data.get("encoding") {
        None => block.all("tile").map(|tile| Ok(tile.integer("gid")?.unwrap_or(0))).collect::<Result<_, Error>>()?,
        Some("csv") => {
            let parse = |id: &str| id.parse().map_err(|_| block.fault(format_args!("{} is not a tile id", quoted(id))));
            block.text.split_terminator(',').take(count + 1).map(str::trim).map(parse).collect::<Result<_, _>>()?
        }
        Some("base64") => {
            let unpacked = unpack(&block.text, data.get("compression").unwrap_or(""), 4 * (count + 1));
            let bytes = unpacked.map_err(|cause| block.fault(format_args!("the tile data cannot be read: {cause}")))?;
            bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect()
        }
        Some(other) => return Err(data.fault(format_args!("{} is not an encoding of Tiled's", quoted(other)))),
    };
    if gids.len() != count {
        let amount = if gids.len() < count { "fewer" } else { "more" };
        return Err(block.fault(format_args!("the tile data holds {amount} than the {count} cells of its size")));
    }
    Ok(gids)
}

/// Stops at `most` bytes, however far the data would expand.
fn unpack(text: &str, compression: &str, most: usize) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let packed = base64::prelude::BASE64_STANDARD.decode(text.split_whitespace().collect::<String>())?;
    let packed = &packed[..];
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed)?),
        other => return Err(format!("{} is not a compression of Tiled's", quoted(other)).into()),
    };
    let mut bytes = Vec::new();
    reader.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
