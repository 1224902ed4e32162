//! Text art.

#[cfg(feature = "cast")]
pub mod cast;
mod dos;
mod durdraw;
mod pages;
mod rexpaint;
mod sauce;
mod spinners;

use std::io::Read;

use flate2::read::GzDecoder;
use flipcell_core::animation::Sheet;
use flipcell_core::error::{Error, ErrorKind, Result};
use flipcell_core::frame::Cell;
use flipcell_core::geom::Size;
use flipcell_core::limits;
use serde_json::Value;

use super::{Reading, json, undecodable};
pub use pages::read;

/// REXPaint and durdraw both compress their files.
pub fn gzipped(bytes: &[u8], reading: &Reading<'_>) -> Result<Sheet> {
    // Text art comes nowhere near the general limit, and JSON grows many times over when it is parsed.
    const LIMIT: u64 = limits::DECODED_BYTES / 8;
    let mut plain = Vec::new();
    GzDecoder::new(bytes).take(LIMIT + 1).read_to_end(&mut plain).map_err(|error| undecodable("gzip file", error))?;
    limits::check(plain.len() as u64, LIMIT, "unpacked bytes")?;
    match plain.trim_ascii_start() {
        [b'{', b'"' | b' ' | b'\r' | b'\n', ..] => {
            let json = json::parse(&flipcell_core::encoding::decode(&plain).text, "durdraw file")?;
            durdraw::read(&json["DurMovie"], reading)
        }
        // A Python pickle: of protocols 2 to 5, or of the older ones, which are text.
        [0x80, 2..=5, ..] | [b'(' | b'c', b'a'..=b'z', ..] => {
            let message =
                "this is durdraw's old pickle form, which can hold code; open it in durdraw and save it again";
            Err(Error::new(ErrorKind::Unsupported, message))
        }
        _ => {
            reading.hold(plain.len() as u64)?;
            rexpaint::read(&plain)
        }
    }
}

/// The sheet, if the JSON is durdraw's or holds spinners.
pub fn json(json: &Value, reading: &Reading<'_>) -> Option<Result<Sheet>> {
    if json["DurMovie"].is_object() {
        return Some(durdraw::read(&json["DurMovie"], reading));
    }
    let spinners = spinners::find(json);
    if spinners.is_empty() { None } else { Some(spinners::read(&spinners, reading)) }
}

/// Makes room for frame number `index`, if it is within the limits.
fn room_for(index: usize, cols: u64, rows: u64, reading: &Reading<'_>) -> Result<Size> {
    let size = limits::check_art(cols, rows)?;
    limits::check(index as u64 + 1, limits::FRAMES, "frames")?;
    reading.hold((size.area() * size_of::<Cell>()) as u64)?;
    Ok(size)
}
