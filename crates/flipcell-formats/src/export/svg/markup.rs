//! The pieces of SVG that all its parts share.

use std::fmt::Write as _;
use std::io::Write;
use std::ops::Range;

use flipcell_core::color::Color;
use flipcell_core::error::Result;

use crate::export::style::ExportStyle;

/// Key times are shares of the whole, in steps of at most this part of a millisecond.
const STEPS_PER_MILLISECOND: u64 = 10;

pub struct Svg<'a> {
    pub style: ExportStyle,
    /// In milliseconds.
    pub length: u64,
    pub plays: Option<u32>,
    pub out: &'a mut dyn Write,
}

impl Svg<'_> {
    /// Writes something that is shown for these milliseconds.
    pub fn timed(&mut self, body: &str, shown: Range<u64>) -> Result<()> {
        if body.is_empty() {
            return Ok(());
        }
        if shown == (0..self.length) {
            return Ok(writeln!(self.out, "{body}")?);
        }
        let mut values = vec!["inline"];
        let mut times = vec![self.key_time(shown.start)];
        if shown.start > 0 {
            values.insert(0, "none");
            times.insert(0, "0".into());
        }
        if shown.end < self.length {
            values.push("none");
            times.push(self.key_time(shown.end));
        }
        let hidden = if shown.start > 0 { r#" display="none""# } else { "" };
        let plays = match self.plays {
            None => r#"repeatCount="indefinite""#.into(),
            Some(1) => r#"fill="freeze""#.into(),
            Some(plays) => format!(r#"repeatCount="{plays}" fill="freeze""#),
        };
        write!(self.out, r#"<g{hidden}><animate attributeName="display" values="{}" "#, values.join(";"))?;
        writeln!(
            self.out,
            r#"keyTimes="{}" calcMode="discrete" dur="{}ms" {plays}/>{body}</g>"#,
            times.join(";"),
            self.length
        )?;
        Ok(())
    }

    /// It is rounded down, so that a frame is never late for its own first moment.
    fn key_time(&self, time: u64) -> String {
        let digits = (self.length * STEPS_PER_MILLISECOND).ilog10() + 1;
        let steps = u128::from(time) * 10_u128.pow(digits) / u128::from(self.length);
        format!("0.{steps:0width$}", width = digits as usize).trim_end_matches('0').trim_end_matches('.').into()
    }
}

/// The terminal's own text colour is whatever the style makes it.
pub fn fill(color: Color) -> String {
    if color == Color::DEFAULT { "currentColor".into() } else { color.to_string() }
}

pub fn baseline(row: usize, style: &ExportStyle) -> usize {
    row * style.cell_height + style.cell_height * 3 / 4
}

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Rectangles, each placed from the one before, which takes fewer digits.
#[derive(Default)]
pub struct SvgPath {
    pub data: String,
    x: i64,
    y: i64,
}

impl SvgPath {
    pub fn add(&mut self, x: usize, y: usize, width: usize, height: usize) {
        let down = y as i64 - self.y;
        let gap = if down < 0 { "" } else { " " };
        _ = write!(self.data, "m{}{gap}{down}h{width}v{height}h-{width}", x as i64 - self.x);
        self.x = x as i64;
        self.y = (y + height) as i64;
    }
}
