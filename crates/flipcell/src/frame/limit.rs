//! Takes out of a frame what a terminal cannot show.

use super::{Cell, Frame, plain};
use crate::color::Reducer;
use crate::color::{Color, ColorDepth};

#[derive(Clone, Debug)]
pub(crate) struct Limiter {
    pub depth: ColorDepth,
    pub unicode: bool,
    reducer: Option<Reducer>,
    limited: Frame,
}

impl Limiter {
    pub fn new(depth: ColorDepth, unicode: bool) -> Self {
        Self { depth, unicode, reducer: Reducer::new(depth), limited: Frame::new(0, 0) }
    }

    pub fn apply<'a>(&'a mut self, frame: &'a Frame) -> &'a Frame {
        if self.depth == ColorDepth::TrueColor && self.unicode {
            return frame;
        }
        self.limited.reshape(frame.size());
        self.limited.paper = self.reducer.as_mut().map_or(frame.paper, |reducer| reducer.reduce(frame.paper));
        // Neighbours are usually alike, so the last answer is tried first.
        let mut latest = ([0; 3], [0; 3]);
        for (index, &cell) in frame.cells.iter().enumerate() {
            if cell != latest.0 {
                latest = (cell, self.limit(Cell(cell), frame.paper).0);
            }
            self.limited.cells[index] = latest.1;
        }
        &self.limited
    }

    fn limit(&mut self, mut cell: Cell, paper: Color) -> Cell {
        if self.depth == ColorDepth::None {
            cell = plain::without_color(cell, paper);
        } else if let Some(reducer) = &mut self.reducer {
            let [fg, bg] = [cell.fg(), cell.bg()].map(|color| reducer.reduce(color));
            let merged = fg == bg && fg != Color::DEFAULT && matches!(cell.char(), '▀' | '▄');
            let glyph = if merged { cell.glyph() & !super::glyph::CODE | u32::from(' ') } else { cell.glyph() };
            cell = Cell::from_glyph(glyph, fg, bg);
        }
        if self.unicode { cell } else { plain::without_unicode(cell) }.canonical()
    }
}
