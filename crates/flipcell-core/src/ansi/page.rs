//! A page of text that grows as it is written on, and the frames that an animation leaves on it.

use std::ops::Range;
use std::sync::Arc;

use crate::error::Result;
use crate::frame::{Cell, Frame};
use crate::geom::Size;
use crate::limits;

use super::screen::{TextRow, TextScreen};

/// The cells that one file may write, erase or copy. A few bytes of it can ask for thousands.
const MOST_WORK: u64 = 80 << 20;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct CursorPosition {
    pub col: usize,
    pub row: usize,
}

pub struct Page {
    blank: Cell,
    /// Written spaces count towards its size. In plain text they cannot be seen, and must not.
    counts_spaces: bool,
    screen: TextScreen,
    /// The first column and the first row past all that is written.
    pub end: CursorPosition,
    /// The columns that anything has been written to, trailing spaces included.
    pub padded_cols: usize,
    /// The page as it was when the cursor last went home. It is a frame once any of it has been written over.
    before_home: Option<TextScreen>,
    frames: Vec<TextScreen>,
    work: u64,
}

impl Page {
    pub fn new(blank: Cell, counts_spaces: bool) -> Self {
        let screen = TextScreen::default();
        Self {
            blank,
            counts_spaces,
            screen,
            end: CursorPosition::default(),
            padded_cols: 0,
            before_home: None,
            frames: Vec::new(),
            work: 0,
        }
    }

    /// Whether it is within the limits so far. Past them, nothing more is written.
    pub fn check(&self) -> Result<()> {
        limits::check_art(self.end.col as u64, self.end.row as u64)?;
        limits::check(self.frames.len() as u64, limits::FRAMES, "frames")?;
        limits::check(self.work, MOST_WORK, "cells written")
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    fn reach(&mut self, place: CursorPosition) {
        self.end.col = self.end.col.max(place.col);
        self.end.row = self.end.row.max(place.row);
    }

    /// A row to write on, with at least so many cells, unless that is past the limits.
    fn row(&mut self, number: usize, cols: usize) -> Option<&mut TextRow> {
        if number >= limits::IMAGE_SIDE as usize || cols > limits::STAGE.cols.into() || self.work > MOST_WORK {
            return None;
        }
        if number >= self.screen.rows.len() {
            self.work += (number - self.screen.rows.len()) as u64;
            self.screen.rows.resize(number + 1, Arc::new(TextRow::of(self.blank)));
        }
        let row = &mut self.screen.rows[number];
        let copied = if Arc::strong_count(row) > 1 { row.cells.len() } else { 0 };
        self.work += (copied + cols.saturating_sub(row.cells.len())) as u64;
        let row = Arc::make_mut(row);
        if row.cells.len() < cols {
            row.cells.resize(cols, row.rest);
        }
        Some(row)
    }

    /// Notes that these columns of a row are about to change.
    fn write_over(&mut self, number: usize, cols: Range<usize>) {
        let Some(row) = self.before_home.as_ref().and_then(|before| before.rows.get(number)) else { return };
        let covered = row.cells.iter().take(cols.end).skip(cols.start);
        self.work += covered.len() as u64;
        if covered.into_iter().any(|&cell| Cell(cell) != self.blank) {
            self.frames.extend(self.before_home.take());
        }
    }

    pub fn put(&mut self, place: CursorPosition, cell: Cell) {
        let cols = place.col..place.col + cell.width();
        self.padded_cols = self.padded_cols.max(cols.end);
        if self.counts_spaces || cell != Cell::BLANK {
            self.reach(CursorPosition { col: cols.end, row: place.row + 1 });
        }
        self.work += 1;
        self.write_over(place.row, cols.clone());
        let Some(row) = self.row(place.row, cols.end) else { return };
        part(row, cols.start);
        part(row, cols.end);
        row.cells[place.col] = cell.canonical().0;
        if cell.width() == 2 {
            row.cells[place.col + 1] = cell.tail().0;
        }
    }

    /// Fills some columns of a row with a blank. A range that ends at `usize::MAX` goes to the right edge.
    pub fn erase(&mut self, number: usize, cols: Range<usize>, blank: Cell) {
        if blank != self.blank {
            self.reach(CursorPosition { col: 0, row: number + 1 });
        } else if number >= self.screen.rows.len() {
            return;
        }
        self.work += 1;
        self.write_over(number, cols.clone());
        let is_open = cols.end >= limits::STAGE.cols.into();
        let Some(row) = self.row(number, if is_open { cols.start } else { cols.end }) else { return };
        part(row, cols.start);
        if is_open {
            row.cells.truncate(cols.start);
            row.rest = blank.0;
        } else {
            part(row, cols.end);
            row.cells[cols.clone()].fill(blank.0);
            self.work += cols.len() as u64;
        }
    }

    pub fn erase_rows(&mut self, rows: Range<usize>) {
        for number in rows.start..rows.end.min(self.screen.rows.len()) {
            if self.work > MOST_WORK {
                return;
            }
            self.erase(number, 0..usize::MAX, self.blank);
        }
    }

    /// The cursor has gone home, which is how an animation begins its next frame.
    pub fn go_home(&mut self) {
        if self.work <= MOST_WORK {
            self.work += self.screen.rows.len() as u64;
            self.before_home = Some(self.screen.clone());
        }
    }

    pub fn clear(&mut self) {
        self.go_home();
        self.erase_rows(0..usize::MAX);
        self.screen.rows.clear();
        if self.frames.is_empty() {
            self.end = CursorPosition::default();
        }
    }

    /// What is on it at the end, in a frame of this size.
    pub(super) fn last_frame(&self, size: Size) -> Frame {
        let mut frame = Frame::new(size.cols, size.rows);
        let cols = usize::from(frame.size().cols);
        for (line, row) in frame.cells.chunks_exact_mut(cols.max(1)).zip(&self.screen.rows) {
            for (place, &cell) in line.iter_mut().zip(row.cells.iter().chain(std::iter::repeat(&row.rest))) {
                *place = cell;
            }
        }
        frame
    }

    /// Its frames. There is one at least, and a clearing that only tidies up after an animation is none.
    pub fn into_frames(mut self) -> Vec<TextScreen> {
        let is_blank = |row: &Arc<TextRow>| row.cells.iter().chain([&row.rest]).all(|&cell| Cell(cell) == self.blank);
        if self.frames.is_empty() || !self.screen.rows.iter().all(is_blank) {
            self.frames.push(self.screen);
        }
        if self.frames.windows(2).all(|pair| pair[0] == pair[1]) {
            self.frames.truncate(1);
        }
        self.frames
    }
}

/// Removes the wide glyph, if there is one, that a change from or up to this column would cut in half.
fn part(row: &mut TextRow, col: usize) {
    if row.cells.get(col).is_some_and(|&cell| Cell(cell).width() == 0) {
        for cell in &mut row.cells[col - 1..=col] {
            *cell = Cell(*cell).emptied().0;
        }
    }
}
