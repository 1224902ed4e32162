//! The numbers of a layer's tiles, in each of Tiled's encodings.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use flipcell_core::error::Result;
use ruzstd::decoding::StreamingDecoder;
use serde_json::Value;

use crate::import::map::{text, unsupported};
use crate::import::{damaged, undecodable};

const KIND: &str = "map";
const NUMBER_BYTES: usize = size_of::<u32>();

/// The `count` numbers in `data`, which is encoded as its `layer` says.
pub fn numbers(data: &Value, layer: &Value, count: usize) -> Result<Vec<u32>> {
    let name = text(&layer["name"]);
    let numbers: Option<Vec<u32>> = match (data, text(&layer["encoding"])) {
        (Value::Array(items), _) => items.iter().map(|item| item.as_u64()?.try_into().ok()).collect(),
        (_, "base64") => {
            let bytes = decoded(text(data), text(&layer["compression"]), count * NUMBER_BYTES)?;
            let (whole, _) = bytes.as_chunks::<NUMBER_BYTES>();
            Some(whole.iter().map(|&number| u32::from_le_bytes(number)).collect())
        }
        (_, "csv" | "") => {
            let words = text(data).split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
            words.take(count + 1).map(|word| word.parse().ok()).collect()
        }
        (_, other) => {
            return Err(unsupported(format!("layer {name:?} is encoded as {other:?}; save it as CSV or Base64")));
        }
    };
    let numbers = numbers.ok_or_else(|| damaged(KIND, &format!("a tile of layer {name:?} is no number")))?;
    if numbers.len() != count {
        return Err(damaged(KIND, &format!("layer {name:?} does not have the {count} tiles that its size needs")));
    }
    Ok(numbers)
}

/// It stops just past `length`, which is enough to tell that there is too much.
fn decoded(base64: &str, compression: &str, length: usize) -> Result<Vec<u8>> {
    let letters: Vec<u8> = base64.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let packed = BASE64_STANDARD.decode(letters).map_err(|error| undecodable(KIND, error))?;
    let reader: Box<dyn Read> = match compression {
        "" => return Ok(packed),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|error| undecodable(KIND, error))?),
        other => return Err(unsupported(format!("a layer is compressed with {other:?}; use zlib, gzip or Zstandard"))),
    };
    let mut bytes = Vec::new();
    reader.take((length + NUMBER_BYTES) as u64).read_to_end(&mut bytes).map_err(|error| undecodable(KIND, error))?;
    Ok(bytes)
}
