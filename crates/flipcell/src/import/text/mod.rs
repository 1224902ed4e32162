//! Text art.

mod ansi;
mod dos;
mod durdraw;
mod rexpaint;

use std::io::Read;

use serde_json::Value;

use super::{damaged, files};
use crate::animation::{Playback, Sheet};
use crate::color::Color;
use crate::error::{Error, ErrorKind, Result};
use crate::geom::Size;
use crate::limits;
use crate::sprite::Sprite;
use crate::time::secs;

/// ANSI art, or frames of text with form feeds between them.
pub fn read(bytes: &[u8], ending: &str) -> Result<Sheet> {
    let is_utf16 = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    let sauce = files::sauce(bytes);
    let body = &bytes[..bytes.len() - sauce.map_or(0, |record| record.len())];
    let body = if is_utf16 { body } else { body.split(|&byte| byte == 0x1a).next().unwrap_or_default() };
    let is_dos = !is_utf16 && str::from_utf8(body).is_err();

    let is_called_art = sauce.is_some() || files::is_art_ending(ending);
    let text = if is_dos {
        // In art a form feed is a picture, like the other codes that DOS did not obey.
        let obeyed: &[u8] = if is_called_art { b"\t\n\r\x1b" } else { b"\t\n\r\x1b\x0c" };
        body.iter().map(|&byte| if obeyed.contains(&byte) { byte.into() } else { dos::cp437(byte) }).collect()
    } else {
        files::decode_text(body).into_owned()
    };
    let text = if text.contains('\n') || is_dos { text } else { text.replace('\r', "\n") };
    let text = if text.contains("<span class=") { spans_to_escapes(&text) } else { text };

    let stated_width =
        sauce.filter(|record| record[94] == 1).map(|record| u16::from_le_bytes([record[96], record[97]]));
    let is_art = is_called_art || (is_dos && !text.contains('\x0c'));
    let wrap = is_art.then(|| stated_width.filter(|&width| width > 0).unwrap_or(80));
    let rules = ansi::Rules { wrap, is_dos, ice_colors: sauce.is_some_and(|record| record[105] & 1 == 1) };

    // A form feed usually has a line to itself, and may follow the last frame too.
    let pages = text.split('\x0c').enumerate();
    let pages =
        pages.map(
            |(i, page)| {
                if i > 0 { page.strip_prefix("\r\n").or(page.strip_prefix('\n')).unwrap_or(page) } else { page }
            },
        );
    let mut pages: Vec<&str> = pages.collect();
    if pages.len() > 1 && pages.last().is_some_and(|page| page.trim().is_empty()) {
        pages.pop();
    }
    let mut budget = Budget::default();
    let frames = pages.iter().map(|page| ansi::read(page, rules, &mut budget)).collect::<Result<Vec<Sprite>>>()?;
    Ok(Sheet::new(frames).with_playback(if pages.len() > 1 { Playback::LOOP } else { Playback::ONCE }))
}

/// Frames saved from a web page mark their accent colour with HTML.
fn spans_to_escapes(text: &str) -> String {
    let mut pieces = text.split("<span class=");
    let first = pieces.next().unwrap_or_default().to_owned();
    let coloured =
        pieces.fold(first, |all, piece| all + "\x1b[94m" + piece.split_once('>').map_or(piece, |(_, rest)| rest));
    coloured.replace("</span>", "\x1b[39m")
}

/// REXPaint and durdraw both compress their files.
pub fn gzipped(bytes: &[u8]) -> Result<Sheet> {
    // Text art comes nowhere near the general limit, and JSON grows many times over when it is parsed.
    const LIMIT: u64 = limits::DECODED_BYTES / 8;
    let mut plain = Vec::new();
    flate2::read::GzDecoder::new(bytes)
        .take(LIMIT + 1)
        .read_to_end(&mut plain)
        .map_err(|error| damaged("gzip file", error))?;
    limits::check(plain.len() as u64, LIMIT, "unpacked bytes")?;
    match plain.trim_ascii_start() {
        [b'{', b'"' | b' ' | b'\r' | b'\n', ..] => durdraw::read(
            &serde_json::from_slice::<Value>(&plain).map_err(|error| damaged("durdraw file", error))?["DurMovie"],
        ),
        [0x80, 2..=5, ..] | [b'(' | b'c', b'a'..=b'z', ..] => {
            let message =
                "this is durdraw's old pickle form, which can hold code; open it in durdraw and save it again";
            Err(Error::new(ErrorKind::Unsupported, message))
        }
        _ => rexpaint::read(&plain),
    }
}

/// The sheet, if the JSON is durdraw's, one spinner, or a table of spinners, each of which becomes a clip.
pub fn json(json: &Value) -> Option<Result<Sheet>> {
    if json["DurMovie"].is_object() {
        return Some(durdraw::read(&json["DurMovie"]));
    }
    let is_spinner = |value: &Value| value["frames"][0].is_string();
    let table = json.as_object()?.iter().map(|(name, spinner)| (name.as_str(), spinner));
    let spinners: Vec<_> =
        if is_spinner(json) { vec![("spinner", json)] } else { table.filter(|s| is_spinner(s.1)).collect() };
    (!spinners.is_empty()).then(|| {
        let (mut frames, mut clips, mut budget) = (Vec::new(), Vec::new(), Budget::default());
        for (name, spinner) in spinners {
            let delay = secs(spinner["interval"].as_f64().filter(|&interval| interval > 0.0).unwrap_or(100.0) / 1000.0);
            let first = frames.len();
            for art in spinner["frames"].as_array().into_iter().flatten().filter_map(Value::as_str) {
                let frame = Sprite::from_text(art, Color::DEFAULT);
                budget.add(frame.width().into(), frame.height().into())?;
                frames.push((frame, delay));
            }
            clips.push((name, first..frames.len()));
        }
        clips.into_iter().try_fold(Sheet::timed(frames), |sheet, (name, range)| {
            let clip = sheet.select(range);
            sheet.with_clip(name, clip)
        })
    })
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
        (self.frames, self.cells) = (self.frames + 1, self.cells + cols * rows);
        limits::check(self.frames, limits::FRAMES, "frames")?;
        limits::check(self.cells * size_of::<crate::frame::Cell>() as u64, limits::DECODED_BYTES, "decoded bytes")
            .map(|()| size)
    }
}
