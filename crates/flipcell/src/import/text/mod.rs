//! Text art.

mod ansi;
mod dos;
mod durdraw;
mod pages;
mod pen;
mod rexpaint;
mod spinners;

use std::io::Read;

use flate2::read::GzDecoder;
use serde_json::Value;

use super::undecodable;
use crate::animation::Sheet;
use crate::error::{Error, ErrorKind, Result};
use crate::frame::Cell;
use crate::geom::Size;
use crate::limits;
pub use pages::read;

/// REXPaint and durdraw both compress their files.
pub fn gzipped(bytes: &[u8]) -> Result<Sheet> {
    // Text art comes nowhere near the general limit, and JSON grows many times over when it is parsed.
    const LIMIT: u64 = limits::DECODED_BYTES / 8;
    let mut plain = Vec::new();
    GzDecoder::new(bytes).take(LIMIT + 1).read_to_end(&mut plain).map_err(|error| undecodable("gzip file", error))?;
    limits::check(plain.len() as u64, LIMIT, "unpacked bytes")?;
    match plain.trim_ascii_start() {
        [b'{', b'"' | b' ' | b'\r' | b'\n', ..] => {
            let json: Value = serde_json::from_slice(&plain).map_err(|error| undecodable("durdraw file", error))?;
            durdraw::read(&json["DurMovie"])
        }
        // A Python pickle: of protocols 2 to 5, or of the older ones, which are text.
        [0x80, 2..=5, ..] | [b'(' | b'c', b'a'..=b'z', ..] => {
            let message =
                "this is durdraw's old pickle form, which can hold code; open it in durdraw and save it again";
            Err(Error::new(ErrorKind::Unsupported, message))
        }
        _ => rexpaint::read(&plain),
    }
}

/// The sheet, if the JSON is durdraw's or holds spinners.
pub fn json(json: &Value) -> Option<Result<Sheet>> {
    if json["DurMovie"].is_object() {
        return Some(durdraw::read(&json["DurMovie"]));
    }
    let spinners = spinners::find(json);
    if spinners.is_empty() { None } else { Some(spinners::read(&spinners)) }
}

/// The items of a list. Anything else has none.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn positive(value: &Value) -> Option<f64> {
    value.as_f64().filter(|&number| number > 0.0)
}

/// The frames and cells of one file so far.
#[derive(Default)]
struct Budget {
    frames: u64,
    cells: u64,
}

impl Budget {
    /// Makes room for one more frame, if it is within the limits.
    fn add(&mut self, cols: u64, rows: u64) -> Result<Size> {
        let size = limits::check_stage(cols, rows)?;
        self.frames += 1;
        self.cells += cols * rows;
        limits::check(self.frames, limits::FRAMES, "frames")?;
        limits::check(self.cells * size_of::<Cell>() as u64, limits::DECODED_BYTES, "decoded bytes")?;
        Ok(size)
    }
}
