//! asciicast v2.

use std::io::Write;

use super::film::{Beat, Film};
use crate::encode::Encoder;
use crate::error::Result;
use crate::geom::Size;
use crate::time::millis;

const BEAT: Beat = Beat { unit: millis(1), shortest: 1 };

pub fn write(film: &Film<'_>, out: &mut dyn Write) -> Result<()> {
    let Size { cols, rows } = film.size;
    writeln!(out, r#"{{"version": 2, "width": {cols}, "height": {rows}, "env": {{"TERM": "xterm-256color"}}}}"#)?;
    // A cast may be played in a wider terminal, where shifting whole rows would go wrong.
    let (mut encoder, mut bytes, mut now) = (Encoder::new().with_shifts(false), b"\x1b[?25l".to_vec(), 0);
    // The format cannot loop, so a source that repeats is written out, and an endless one plays once.
    let plays = film.plays.unwrap_or(1);
    for play in 0..plays {
        film.each(BEAT, (play, plays), |frame, delay| {
            encoder.encode(frame, &mut bytes);
            event(now, &String::from_utf8_lossy(&std::mem::take(&mut bytes)), out)?;
            now += delay;
            Ok(())
        })?;
    }
    event(now, &format!("\x1b[0m\x1b[?7h\x1b[?25h\x1b[{rows}H"), out)
}

fn event(milliseconds: u64, text: &str, out: &mut dyn Write) -> Result<()> {
    let mut quoted = String::with_capacity(text.len() * 2);
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\0'..' ' => quoted += &format!("\\u{:04x}", u32::from(c)),
            _ => quoted.push(c),
        }
    }
    Ok(writeln!(out, r#"[{}.{:03}, "o", "{quoted}"]"#, milliseconds / 1000, milliseconds % 1000)?)
}
