//! Takes out of a frame what a terminal cannot show.

use std::mem::take;

use super::{Cell, Frame, Packed, console, plain};
use crate::color::{Color, ColorDepth, Reducer};

#[derive(Clone, Debug)]
pub struct Downgrader {
    depth: ColorDepth,
    unicode: bool,
    linux_console: bool,
    reducer: Option<Reducer>,
    limited: Frame,
}

impl Downgrader {
    pub fn new(depth: ColorDepth, unicode: bool) -> Self {
        Self { depth, unicode, linux_console: false, reducer: Reducer::new(depth), limited: Frame::new(0, 0) }
    }

    pub fn depth(&self) -> ColorDepth {
        self.depth
    }

    pub fn with_depth(self, wanted: ColorDepth) -> Self {
        let depth = if self.linux_console && wanted != ColorDepth::None { ColorDepth::Ansi16 } else { wanted };
        Self { depth, reducer: Reducer::new(depth), ..self }
    }

    pub fn with_unicode(self, unicode: bool) -> Self {
        Self { unicode, ..self }
    }

    /// Keeps to the colours that the Linux console has, whatever depth is asked for.
    pub fn for_linux_console(self) -> Self {
        let depth = self.depth;
        Self { linux_console: true, ..self }.with_depth(depth)
    }

    pub fn apply<'a>(&'a mut self, frame: &'a Frame) -> &'a Frame {
        if self.depth == ColorDepth::TrueColor && self.unicode {
            return frame;
        }
        self.limited.reshape(frame.size());
        self.limited.paper = match &mut self.reducer {
            Some(reducer) => reducer.reduce(frame.paper),
            None => frame.paper,
        };
        let mut cells = take(&mut self.limited.cells);
        // Neighbours are usually alike, so the last answer is tried first. No frame holds a cell of zeros.
        let mut asked = &Packed::default();
        let mut answer = Packed::default();
        for (limited, cell) in cells.iter_mut().zip(&frame.cells) {
            if cell != asked {
                asked = cell;
                answer = self.limit(Cell(*cell), frame.paper).0;
            }
            *limited = answer;
        }
        self.limited.cells = cells;
        &self.limited
    }

    fn limit(&mut self, mut cell: Cell, paper: Color) -> Cell {
        if self.depth == ColorDepth::None {
            cell = plain::without_color(cell, paper);
        } else if let Some(reducer) = &mut self.reducer {
            cell = reduced(cell, reducer);
        }
        if self.linux_console {
            cell = console::fitted(cell);
        }
        if !self.unicode {
            cell = plain::without_unicode(cell);
        }
        cell.canonical()
    }
}

fn reduced(cell: Cell, reducer: &mut Reducer) -> Cell {
    let fg = reducer.reduce(cell.fg());
    let bg = reducer.reduce(cell.bg());
    let halves_merge = fg == bg && fg != Color::DEFAULT && matches!(cell.char(), '▀' | '▄');
    let cell = if halves_merge { cell.with_char(' ') } else { cell };
    cell.with_colors(fg, bg)
}
