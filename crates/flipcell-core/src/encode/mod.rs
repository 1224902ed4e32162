//! From frames and rasters to terminal bytes.

mod batches;
mod bytes;
mod diff;
mod pen;
#[doc(hidden)]
pub mod pixels;
mod row;
mod scroll;
mod search;
mod shift;
#[cfg(test)]
mod tests;

use crate::color::ColorDepth;
use crate::frame::downgrade::Downgrader;
use crate::frame::{Cell, Frame, Packed, Style};
use crate::geom::Size;
use batches::Batches;
use bytes::{MOST_HELD, MOST_PER_CELL, OutputBuffer};
use pen::Pen;
pub use pixels::PixelEncoder;
use row::Row;
use scroll::Scroller;
use shift::Shifter;

/// Room for what a row needs beside its cells, such as shifts, counted in cells.
const SPARE_CELLS: usize = 4;

/// Resets the attributes, turns automatic wrapping off, and goes to the top left corner.
const PREPARE: &[u8] = b"\x1b[0m\x1b[?7l\x1b[H";
const CLEAR: &[u8] = b"\x1b[2J";
/// Erases the first row, and then from the second on. iTerm2 saves the screen before erasing all of it at once.
const CLEAR_IN_TWO_PARTS: &[u8] = b"\x1b[2K\x1b[2H\x1b[J\x1b[H";

/// Remembers the last frame, and appends the fewest bytes that turn it into the next. It does no I/O.
///
/// The first frame, and any of a new size, clears the screen and turns automatic wrapping off; whoever owns
/// the terminal turns it on again. Between frames, nothing else may move the cursor or change the colours.
/// A later release may reach the same screen by other bytes.
///
/// ```
/// use flipcell::{Cell, Color, Encoder, Frame};
///
/// let (mut frame, mut encoder, mut bytes) = (Frame::new(80, 24), Encoder::new(), Vec::new());
/// encoder.encode(&frame, &mut bytes);
///
/// bytes.clear();
/// frame.set(9, 4, Cell::new('@', Color::RED, Color::DEFAULT));
/// encoder.encode(&frame, &mut bytes);
/// assert_eq!(bytes, b"\x1b[31m\x1b[5;10H@");
/// ```
#[derive(Clone, Debug)]
pub struct Encoder {
    /// What the terminal shows, if `size` is known.
    shown: Vec<Row>,
    size: Option<Size>,
    pen: Pen,
    downgrader: Downgrader,
    batches: Batches,
    /// Room for the bytes that are held, and for the longest that one more row can be.
    scratch: Vec<u8>,
    movers: Option<Movers>,
}

/// They remember what moved last time, since it usually goes on moving.
#[derive(Clone, Debug, Default)]
struct Movers {
    scroller: Scroller,
    shifter: Shifter,
}

impl Default for Encoder {
    fn default() -> Self {
        Self::new()
    }
}

impl Encoder {
    /// An encoder for a whole screen, in true colour and Unicode.
    pub fn new() -> Self {
        Self {
            shown: Vec::new(),
            size: None,
            pen: Pen::HOME,
            downgrader: Downgrader::new(ColorDepth::TrueColor, true),
            batches: Batches::new(),
            scratch: Vec::new(),
            movers: Some(Movers::default()),
        }
    }

    /// Reduces colours to this depth, before frames are compared.
    #[must_use]
    pub fn with_color(self, depth: ColorDepth) -> Self {
        Self { downgrader: self.downgrader.with_depth(depth), ..self }
    }

    /// With `false`, writes only ASCII.
    #[must_use]
    pub fn with_unicode(self, unicode: bool) -> Self {
        Self { downgrader: self.downgrader.with_unicode(unicode), ..self }
    }

    /// With `false`, never asks the terminal to scroll rows or shift cells. By default it does wherever that pays.
    ///
    /// Shifts use the edges of the terminal, so turn them off if the frame is smaller than the terminal.
    #[must_use]
    pub fn with_shifts(self, shifts: bool) -> Self {
        Self { movers: shifts.then(Movers::default), ..self }
    }

    /// Draws at the cursor, in blank rows that the caller has made, and returns there after each frame.
    #[doc(hidden)]
    pub fn relative(self) -> Self {
        Self { pen: Pen { relative: true, ..self.pen }, movers: None, ..self }
    }

    /// Keeps to what the Linux console can show: at most 16 colours, of which eight can be backgrounds.
    #[doc(hidden)]
    pub fn for_linux_console(self) -> Self {
        Self { pen: Pen { bold_is_bright: true, ..self.pen }, downgrader: self.downgrader.for_linux_console(), ..self }
    }

    /// Scrolls and clears in ways that add nothing to the scrollback of iTerm2, which saves lines even from the
    /// alternate screen.
    #[doc(hidden)]
    pub fn sparing_scrollback(self) -> Self {
        Self { pen: Pen { spares_scrollback: true, ..self.pen }, ..self }
    }

    /// Leaves the colours plain, for something else that is going to move the cursor.
    fn yield_cursor(&mut self, out: &mut Vec<u8>) {
        let mut bytes = OutputBuffer::new(&mut self.scratch, out);
        self.pen.reset(&mut bytes);
        self.pen.forget_position();
        bytes.flush();
    }

    /// Forgets what the terminal shows, so that the next frame is painted whole.
    pub fn reset(&mut self) {
        self.size = None;
    }

    /// Appends the bytes that make the terminal show `frame`. If it does already, there are none.
    pub fn encode(&mut self, frame: &Frame, out: &mut Vec<u8>) {
        if self.pen.relative {
            return self.encode_relative(frame, out);
        }
        self.prepare(frame.size(), out);
        let next = &self.downgrader.apply(frame).cells[..];
        if shows_already(&mut self.shown, next) {
            return;
        }
        let mut bytes = OutputBuffer::new(&mut self.scratch, out);
        if let Some(movers) = &mut self.movers {
            let sideways = movers.scroller.scroll(&mut self.shown, next, &mut self.pen, &mut bytes);
            movers.shifter.shift(&mut self.shown, next, sideways, &mut self.pen, &mut bytes);
        }
        self.batches.repaint(&mut self.shown, next, &mut self.pen, &mut bytes);
        bytes.flush();
    }

    /// The same for one that is [relative](Self::relative). A mascot calls only this, and so links no search for motion.
    #[doc(hidden)]
    pub fn encode_relative(&mut self, frame: &Frame, out: &mut Vec<u8>) {
        self.prepare(frame.size(), out);
        let next = &self.downgrader.apply(frame).cells[..];
        if shows_already(&mut self.shown, next) {
            return;
        }
        let mut bytes = OutputBuffer::new(&mut self.scratch, out);
        repaint_downwards(&mut self.shown, next, &mut self.pen, &mut bytes);
        bytes.flush();
    }

    /// Starts afresh, unless the terminal shows a frame of this size.
    fn prepare(&mut self, size: Size, out: &mut Vec<u8>) {
        if self.size == Some(size) {
            return;
        }
        if !self.pen.relative {
            out.extend_from_slice(PREPARE);
            out.extend_from_slice(if self.pen.spares_scrollback { CLEAR_IN_TWO_PARTS } else { CLEAR });
        }
        self.size = Some(size);
        self.pen = self.pen.at_home();
        self.shown = vec![Row::blank(size.cols.into()); size.rows.into()];
        let longest_row = (usize::from(size.cols) + SPARE_CELLS) * MOST_PER_CELL;
        // A reverse line feed is two bytes long.
        let line_feeds = 2 * usize::from(size.rows);
        self.scratch.resize(MOST_HELD + line_feeds + longest_row, 0);
    }

    /// Appends `frame` as lines of coloured text, which can be printed anywhere. No earlier frame matters.
    pub fn encode_lines(&mut self, frame: &Frame, out: &mut Vec<u8>) {
        let longest_line = (usize::from(frame.size().cols) + SPARE_CELLS) * MOST_PER_CELL;
        self.scratch.resize(self.scratch.len().max(longest_line), 0);
        let mut bytes = OutputBuffer::new(&mut self.scratch, out);
        for line in self.downgrader.apply(frame).rows() {
            row::write_line(line, &mut self.pen.at_home(), &mut bytes);
            bytes.put(b"\n");
            bytes.flush();
        }
    }

    /// Appends lines that may end up in a log: where there is no colour, they have no escapes at all.
    #[doc(hidden)]
    pub fn encode_printed(&mut self, frame: &Frame, out: &mut Vec<u8>) {
        if self.downgrader.depth() != ColorDepth::None {
            return self.encode_lines(frame, out);
        }
        let mut plain = frame.clone();
        for cell in &mut plain.cells {
            *cell = Cell(*cell).with_style(Style::PLAIN).0;
        }
        self.encode_lines(&plain, out);
    }

    /// The printed lines of a frame, each of which leaves the colours as it found them.
    #[doc(hidden)]
    pub fn lines(&mut self, frame: &Frame) -> Vec<String> {
        let mut bytes = Vec::new();
        self.encode_printed(frame, &mut bytes);
        String::from_utf8_lossy(&bytes).lines().map(String::from).collect()
    }
}

/// Compares every row with the next frame's, and says whether all are right.
fn shows_already(shown: &mut [Row], next: &[Packed]) -> bool {
    let cols = next.len() / shown.len().max(1);
    for (row, next) in shown.iter_mut().zip(next.chunks_exact(cols.max(1))) {
        row.compare(next);
    }
    shown.iter().all(Row::is_right)
}

/// Repaints the rows in order, reaching each by line feeds, and goes back to the first.
fn repaint_downwards(shown: &mut [Row], next: &[Packed], pen: &mut Pen, out: &mut OutputBuffer<'_>) {
    let cols = next.len() / shown.len();
    for (number, (row, cells)) in (0..).zip(shown.iter_mut().zip(next.chunks_exact(cols))) {
        if !row.is_right() {
            pen.feed_lines_to(number, out);
            row.repaint(number, 0, cells, pen, out);
        }
    }
    pen.reset(out);
    pen.forget_column();
    pen.move_to(0, 0, out);
}
