//! ANSI art, or frames of text with form feeds between them.

use super::ansi::{self, Rules};
use super::{Budget, dos};
use crate::animation::{Playback, Sheet};
use crate::encoding;
use crate::error::Result;
use crate::import::kind::{ART_ENDINGS, before_dos_eof, sauce_record};

const FORM_FEED: char = '\x0c';
/// The width of a DOS screen, at which art wraps unless it states another.
const DOS_COLUMNS: u16 = 80;

pub fn read(bytes: &[u8], ending: &str) -> Result<Sheet> {
    let (body, sauce) = Sauce::split_off(bytes);
    let is_called_art = sauce.is_some() || ART_ENDINGS.contains(&ending);
    let sauce = sauce.unwrap_or_default();

    let unicode = unicode_text(body);
    let is_dos = unicode.is_none();
    let mut text = unicode.unwrap_or_else(|| dos_text(body, is_called_art));
    if !is_dos && !text.contains('\n') {
        text = text.replace('\r', "\n");
    }
    if text.contains(SPAN_START) {
        text = spans_to_escapes(&text);
    }

    let is_art = is_called_art || (is_dos && !text.contains(FORM_FEED));
    let wrap = is_art.then_some(sauce.width.unwrap_or(DOS_COLUMNS));
    let rules = Rules { wrap, is_dos, ice_colors: sauce.ice_colors };
    let mut budget = Budget::default();
    let mut frames = Vec::new();
    for page in pages(&text) {
        frames.push(ansi::read(page, rules, &mut budget)?);
    }
    let playback = if frames.len() > 1 { Playback::LOOP } else { Playback::ONCE };
    Ok(Sheet::new(frames).with_playback(playback))
}

/// What a SAUCE record says about showing the art.
#[derive(Default)]
struct Sauce {
    width: Option<u16>,
    ice_colors: bool,
}

impl Sauce {
    // The offsets of fields, and their values, by their names in the SAUCE specification.
    const DATA_TYPE: usize = 94;
    const TINFO1: usize = 96;
    const TFLAGS: usize = 105;
    const CHARACTER: u8 = 1;
    const NON_BLINK_MODE: u8 = 1;

    /// The file without its record, and the record if there is one.
    fn split_off(bytes: &[u8]) -> (&[u8], Option<Self>) {
        let Some(record) = sauce_record(bytes) else {
            return (bytes, None);
        };
        let width = u16::from_le_bytes([record[Self::TINFO1], record[Self::TINFO1 + 1]]);
        let states_width = record[Self::DATA_TYPE] == Self::CHARACTER && width > 0;
        let ice_colors = record[Self::TFLAGS] & Self::NON_BLINK_MODE != 0;
        let body = &bytes[..bytes.len() - record.len()];
        (body, Some(Self { width: states_width.then_some(width), ice_colors }))
    }
}

/// The text, unless it is not Unicode.
fn unicode_text(body: &[u8]) -> Option<String> {
    let shown = encoding::decode(before_dos_eof(body));
    if shown.is_utf16 {
        // There, the byte that ends a DOS file is only half of some character.
        return Some(encoding::decode(body).text.into_owned());
    }
    if shown.is_malformed { None } else { Some(shown.text.into_owned()) }
}

/// Text art that is not Unicode is in code page 437.
fn dos_text(body: &[u8], is_called_art: bool) -> String {
    // In art a form feed is a picture, like the other codes that DOS did not obey.
    let obeyed: &[u8] = if is_called_art { b"\t\n\r\x1b" } else { b"\t\n\r\x1b\x0c" };
    let character = |&byte: &u8| if obeyed.contains(&byte) { char::from(byte) } else { dos::cp437(byte) };
    before_dos_eof(body).iter().map(character).collect()
}

/// A form feed usually has a line to itself, and may follow the last frame too.
fn pages(text: &str) -> Vec<&str> {
    let mut pages: Vec<&str> = text.split(FORM_FEED).collect();
    for page in pages.iter_mut().skip(1) {
        *page = page.strip_prefix("\r\n").or(page.strip_prefix('\n')).unwrap_or(page);
    }
    if pages.len() > 1 && pages.last().is_some_and(|page| page.trim().is_empty()) {
        pages.pop();
    }
    pages
}

const SPAN_START: &str = "<span class=";

/// Frames saved from a web page mark their accent colour with HTML.
fn spans_to_escapes(text: &str) -> String {
    const BRIGHT_BLUE: &str = "\x1b[94m";
    const DEFAULT_COLOR: &str = "\x1b[39m";
    let mut pieces = text.split(SPAN_START);
    let mut coloured = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        coloured += BRIGHT_BLUE;
        coloured += piece.split_once('>').map_or(piece, |(_class, rest)| rest);
    }
    coloured.replace("</span>", DEFAULT_COLOR)
}
