//! From frames to terminal bytes.

mod diff;
mod pen;
mod row;
mod scroll;
mod search;
mod shift;

use crate::color::ColorDepth;
use crate::frame::Frame;
use crate::frame::limit::Limiter;
use crate::geom::Size;
use pen::{Bytes, MOST_PER_CELL, Pen, UNKNOWN};
use row::Row;
use scroll::Scroller;
use shift::Shifter;

/// Rows are gathered until they come to this many bytes, which spares a copy for each short one.
const BATCH: usize = 2048;

/// Remembers the last frame, and appends the fewest bytes that turn it into the next. It does no I/O.
///
/// The first frame, and any of a new size, clears the screen and turns automatic wrapping off; whoever owns
/// the terminal turns it on again. Between frames, nothing else may move the cursor or change the colours.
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
/// assert_eq!(bytes, b"\x1b[5;10H\x1b[31m@");
/// ```
#[derive(Clone, Debug)]
pub struct Encoder {
    /// What the terminal shows, if `size` is known.
    shown: Vec<Row>,
    size: Option<Size>,
    pen: Pen,
    limiter: Limiter,
    /// Room for a batch, and for the longest that one more row can be.
    scratch: Vec<u8>,
    /// They remember what moved last time, since it usually goes on moving.
    movers: Option<(Scroller, Shifter)>,
}

impl Default for Encoder {
    fn default() -> Self {
        Self::new()
    }
}

impl Encoder {
    /// An encoder for a whole screen, in true colour and Unicode.
    pub fn new() -> Self {
        let limiter = Limiter::new(ColorDepth::TrueColor, true);
        Self {
            shown: Vec::new(),
            size: None,
            pen: Pen::home(false),
            limiter,
            scratch: Vec::new(),
            movers: Some(Default::default()),
        }
    }

    /// Reduces colours to this depth, before frames are compared.
    #[must_use]
    pub fn with_color(self, depth: ColorDepth) -> Self {
        Self { limiter: Limiter::new(depth, self.limiter.unicode), ..self }
    }

    /// With `false`, writes only ASCII.
    #[must_use]
    pub fn with_unicode(self, unicode: bool) -> Self {
        Self { limiter: Limiter::new(self.limiter.depth, unicode), ..self }
    }

    /// With `false`, never asks the terminal to scroll rows or shift cells. By default it does wherever that pays.
    ///
    /// Shifts use the edges of the terminal, so turn them off if the frame is smaller than the terminal.
    #[must_use]
    pub fn with_shifts(self, shifts: bool) -> Self {
        Self { movers: shifts.then(Default::default), ..self }
    }

    /// Draws at the cursor, in blank rows that the caller has made, and returns there after each frame.
    pub(crate) fn relative(self) -> Self {
        Self { pen: Pen::home(true), movers: None, ..self }
    }

    /// Searches the whole of the next frame for motion. Where frames are dropped, things move by uneven steps that
    /// no habit foresees, and bytes are dearer than time.
    pub(crate) fn search_next_time(&mut self) {
        if let Some((scroller, shifter)) = &mut self.movers {
            scroller.search_next_time();
            shifter.search_next_time();
        }
    }

    /// Forgets what the terminal shows, so that the next frame is painted whole.
    pub fn reset(&mut self) {
        self.size = None;
    }

    /// Appends the bytes that make the terminal show `frame`. If it does already, there are none.
    pub fn encode(&mut self, frame: &Frame, out: &mut Vec<u8>) {
        if self.size != Some(frame.size()) {
            self.start(frame.size(), out);
        }
        let cols = usize::from(frame.size().cols).max(1);
        let next = &self.limiter.apply(frame).cells[..];
        self.shown.iter_mut().zip(next.chunks_exact(cols)).for_each(|(row, next)| row.compare(next));
        if self.shown.iter().all(|row| row.wrong.cost == 0) {
            return;
        }
        let mut bytes = Bytes { buffer: &mut self.scratch, len: 0 };
        if let Some((scroller, shifter)) = &mut self.movers {
            shifter.begin_frame(self.shown.len(), scroller.scroll(&mut self.shown, next, &mut self.pen, &mut bytes));
        }
        for (number, (row, next)) in (0..).zip(self.shown.iter_mut().zip(next.chunks_exact(cols))) {
            if row.wrong.cost > 0 {
                if let Some((_, shifter)) = &mut self.movers {
                    shifter.shift(number, row, next, &mut self.pen, &mut bytes);
                }
                row.repaint(number, next, &mut self.pen, &mut bytes);
                if bytes.len > BATCH {
                    bytes.flush(out);
                }
            }
        }
        if self.pen.relative {
            self.pen.reset(&mut bytes);
            self.pen.col = UNKNOWN;
            self.pen.move_to(0, 0, &mut bytes);
        }
        bytes.flush(out);
    }

    fn start(&mut self, size: Size, out: &mut Vec<u8>) {
        if !self.pen.relative {
            out.extend_from_slice(b"\x1b[0m\x1b[?7l\x1b[H\x1b[2J");
        }
        (self.size, self.pen) = (Some(size), Pen::home(self.pen.relative));
        self.shown = vec![Row::blank(size.cols.into()); size.rows.into()];
        self.scratch.resize(BATCH + (usize::from(size.cols) + 4) * MOST_PER_CELL, 0);
    }

    /// Appends `frame` as lines of coloured text, which can be printed anywhere. No earlier frame matters.
    pub fn encode_lines(&mut self, frame: &Frame, out: &mut Vec<u8>) {
        let cols = usize::from(frame.size().cols).max(1);
        self.scratch.resize(self.scratch.len().max((cols + 1) * MOST_PER_CELL), 0);
        let mut bytes = Bytes { buffer: &mut self.scratch, len: 0 };
        for line in self.limiter.apply(frame).rows() {
            row::write_line(line, &mut Pen::home(true), &mut bytes);
            bytes.put(b"\n");
            bytes.flush(out);
        }
    }
}
