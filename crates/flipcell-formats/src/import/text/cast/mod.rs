//! asciicasts, versions 2 and 3: a header, and then what a terminal was sent and when.

mod filter;
mod screen_recorder;
mod theme;

use flipcell_core::animation::Sheet;
use flipcell_core::encoding;
use flipcell_core::error::{Error, ErrorKind, Result};
use flipcell_core::geom::Size;
use flipcell_core::limits;
use flipcell_core::time::{Time, secs};
use serde_json::Value;

use crate::import::json::{self, positive, whole};
use crate::import::reading::{IDLE_LIMIT, WIDTH};
use crate::import::{Options, Reading, damaged};
use screen_recorder::ScreenRecorder;
use theme::CastTheme;

const OUTPUT: &str = "o";
const RESIZE: &str = "r";

pub fn read(bytes: &[u8], options: Options, reading: &Reading<'_>) -> Result<Sheet> {
    let text = encoding::decode(bytes).text;
    // JSON escapes a carriage return in a string, so a bare one can only end a line.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = encoding::without_mark(&text).trim().lines().map(str::trim).zip(1..).peekable();
    let header = json::parse(lines.next().map_or("", |(line, _)| line), "asciicast")?;
    // Version 2 counts from the start, and version 3 from the event before.
    let (size, theme, counts_from_start) = match whole(&header["version"]) {
        Some(2) => (size(&header["width"], &header["height"])?, &header["theme"], true),
        Some(3) => (size(&header["term"]["cols"], &header["term"]["rows"])?, &header["term"]["theme"], false),
        _ => {
            let message = "only versions 2 and 3 of asciicast can be read; run: asciinema convert old.cast new.cast";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
    };
    reading.note_used(IDLE_LIMIT);
    reading.note_used(WIDTH);
    let idle_limit = options.idle_limit.or(positive(&header["idle_time_limit"]).map(secs)).unwrap_or(Time::MAX);

    let mut screen_recorder = ScreenRecorder::new(size, CastTheme::of(theme), reading)?;
    let mut warnings = Vec::new();
    let mut stamp_before = Time::ZERO;
    while let Some((line, number)) = lines.next() {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let (seconds, code, data): (f64, String, Value) = match serde_json::from_str(line) {
            Ok(event) => event,
            Err(error) if error.is_eof() && lines.peek().is_none() => {
                warnings.push("the asciicast is cut short, so its last event is missing".into());
                break;
            }
            Err(error) => return Err(damaged("asciicast", &format!("line {number} is no event")).with_source(error)),
        };
        let stamp = secs(seconds);
        let pause = if counts_from_start { stamp - stamp_before } else { stamp };
        stamp_before = stamp_before.max(stamp);
        screen_recorder.wait(pause.min(idle_limit))?;
        match (code.as_str(), data.as_str()) {
            (OUTPUT, Some(output)) => screen_recorder.feed(output)?,
            (RESIZE, Some(size)) => screen_recorder.resize(size.parse()?)?,
            _ => {}
        }
    }
    let mut sheet = screen_recorder.into_sheet(options.width)?;
    sheet.warnings = warnings;
    Ok(sheet)
}

fn size(cols: &Value, rows: &Value) -> Result<Size> {
    match (whole(cols), whole(rows)) {
        (Some(cols @ 1..), Some(rows @ 1..)) => limits::check_stage(cols.into(), rows.into()),
        _ => Err(Error::invalid("the asciicast's header has no size; write its columns and rows there")),
    }
}
