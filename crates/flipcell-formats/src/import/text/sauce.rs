//! The record of facts that ANSI art may end with. The names are those of the SAUCE specification.

use std::ops::Range;

use flipcell_core::error::{Error, ErrorKind, Result};

use crate::import::detect::sauce_record;

const DATA_TYPE: usize = 94;
const FILE_TYPE: usize = 95;
const TINFO1: usize = 96;
const TFLAGS: usize = 105;
const TINFOS: Range<usize> = 106..128;
const NON_BLINK_MODE: u8 = 1;

// Data types.
const CHARACTER: u8 = 1;
const BINARY_TEXT: u8 = 5;
const XBIN: u8 = 6;
// File types of characters.
const RIP_SCRIPT: u8 = 3;
const PCBOARD: u8 = 4;
const AVATAR: u8 = 5;
const TUNDRA_DRAW: u8 = 8;

/// What a record says about showing the art.
#[derive(Default)]
pub struct Sauce {
    pub width: Option<u16>,
    pub ice_colors: bool,
    /// As in `IBM VGA 850` or `Amiga Topaz 2+`.
    pub font: String,
}

impl Sauce {
    /// The file without its record, and the record if there is one.
    ///
    /// # Errors
    /// If the record says that the file is of a kind that is not ANSI.
    pub fn split_off(bytes: &[u8]) -> Result<(&[u8], Option<Self>)> {
        let Some(record) = sauce_record(bytes) else {
            return Ok((bytes, None));
        };
        if let Some(kind) = other_kind(record[DATA_TYPE], record[FILE_TYPE]) {
            let message = format!("it is {kind} art; save it as ANSI (.ans) in Moebius or PabloDraw");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let width = u16::from_le_bytes([record[TINFO1], record[TINFO1 + 1]]);
        let states_width = record[DATA_TYPE] == CHARACTER && width > 0;
        let sauce = Self {
            width: states_width.then_some(width),
            ice_colors: record[TFLAGS] & NON_BLINK_MODE != 0,
            font: String::from_utf8_lossy(&record[TINFOS]).trim_end_matches(['\0', ' ']).into(),
        };
        Ok((&bytes[..bytes.len() - record.len()], Some(sauce)))
    }
}

fn other_kind(data_type: u8, file_type: u8) -> Option<&'static str> {
    match (data_type, file_type) {
        (BINARY_TEXT, _) => Some("BinaryText"),
        (XBIN, _) => Some("XBin"),
        (CHARACTER, RIP_SCRIPT) => Some("RIPscrip"),
        (CHARACTER, PCBOARD) => Some("PCBoard"),
        (CHARACTER, AVATAR) => Some("Avatar"),
        (CHARACTER, TUNDRA_DRAW) => Some("TundraDraw"),
        _ => None,
    }
}
