//! asciicast v2.

use std::io::Write;

use flipcell_core::encode::Encoder;
use flipcell_core::error::Result;
use flipcell_core::geom::Size;
use serde_json::json;

use super::sequence::{ExportPass, FrameSequence, TimeBase};

const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";
const RESET_COLORS: &str = "\x1b[0m";
const WRAP_LINES: &str = "\x1b[?7h";

pub fn write(sequence: &FrameSequence<'_>, out: &mut dyn Write) -> Result<()> {
    let Size { cols, rows } = sequence.size;
    writeln!(out, "{}", json!({"version": 2, "width": cols, "height": rows, "env": {"TERM": "xterm-256color"}}))?;
    // A cast may be played in a wider terminal, where shifting whole rows would go wrong.
    let mut encoder = Encoder::new().with_shifts(false);
    let mut bytes = Vec::from(HIDE_CURSOR);
    let mut now = 0;
    // The format cannot loop, so a source that repeats is written out, and an endless one plays once.
    let plays = sequence.plays.unwrap_or(1);
    for play in 0..plays {
        sequence.each(TimeBase::MILLISECONDS, ExportPass { index: play, count: plays }, |frame, delay| {
            encoder.encode(frame, &mut bytes);
            event(now, &String::from_utf8_lossy(&bytes), out)?;
            bytes.clear();
            now += delay;
            Ok(())
        })?;
    }
    let to_last_row = format!("\x1b[{rows}H");
    event(now, &[RESET_COLORS, WRAP_LINES, SHOW_CURSOR, &to_last_row].concat(), out)
}

fn event(milliseconds: u64, text: &str, out: &mut dyn Write) -> Result<()> {
    let seconds = milliseconds as f64 / 1000.0;
    Ok(writeln!(out, "{}", json!([seconds, "o", text]))?)
}
