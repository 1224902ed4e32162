//! Plays output into an emulator, and keeps each different screen with the time at which it appeared.

use std::collections::HashSet;
use std::sync::Arc;

use avt::Terminal;
use avt::observer::DirtyRows;
use flipcell_core::animation::sheet::Opening;
use flipcell_core::animation::{Playback, Sheet};
use flipcell_core::error::{Error, Result};
use flipcell_core::frame::{Cell, Style};
use flipcell_core::geom::Size;
use flipcell_core::limits;
use flipcell_core::time::{Time, millis, secs};

use super::filter::OutputFilter;
use super::theme::CastTheme;
use crate::import::Reading;
use flipcell_core::ansi::screen::{TextRow, TextScreen};

/// Output that comes within this time is one frame. A program's one write is often recorded as several.
const SHORTEST_FRAME: Time = millis(8);
/// How long the last frame stays, if the recording ends with it.
const LAST_FRAME: Time = secs(1.0);
/// The cells that may change in all, and for each byte of output. A few bytes can change a whole screen, so this is
/// what keeps the time in proportion to the file.
const MOST_CELLS: u64 = 1 << 30;
const MOST_CELLS_PER_BYTE: u64 = 256;
/// What a frame takes beside its list of rows.
const FRAME_BYTES: u64 = 256;
/// The emulator is fed this much at once, so that no one event can pile up scrolled rows.
const PIECE_BYTES: usize = 1024;

pub struct ScreenRecorder<'a> {
    reading: &'a Reading<'a>,
    filter: OutputFilter,
    terminal: Terminal,
    observer: DirtyRows,
    theme: CastTheme,
    /// The largest that the terminal has been.
    size: Size,
    /// The screen without its cursor. A row that has changed since it was read is `None`.
    rows: Vec<Option<Arc<TextRow>>>,
    known_rows: HashSet<Arc<TextRow>>,
    frames: Vec<(TextScreen, Time)>,
    now: Time,
    /// When the output began that is in no frame yet.
    unsettled_since: Option<Time>,
    /// The text of the latest frame.
    settled_rows: Vec<Arc<TextRow>>,
    cells_changed: u64,
    cells_allowed: u64,
}

impl<'a> ScreenRecorder<'a> {
    pub fn new(size: Size, theme: CastTheme, reading: &'a Reading<'a>) -> Result<Self> {
        let terminal = Terminal::new(size.cols.into(), size.rows.into());
        Ok(Self {
            reading,
            terminal: terminal.map_err(|error| Error::invalid(error.to_string()))?,
            filter: OutputFilter::default(),
            observer: DirtyRows::new(),
            theme,
            size,
            rows: vec![None; size.rows.into()],
            known_rows: HashSet::new(),
            frames: Vec::new(),
            now: Time::ZERO,
            unsettled_since: Some(Time::ZERO),
            settled_rows: Vec::new(),
            cells_changed: 0,
            cells_allowed: MOST_CELLS,
        })
    }

    pub fn wait(&mut self, pause: Time) -> Result<()> {
        self.now += pause;
        match self.unsettled_since {
            Some(start) if self.now - start >= SHORTEST_FRAME => self.settle(start),
            _ => Ok(()),
        }
    }

    pub fn feed(&mut self, output: &str) -> Result<()> {
        self.cells_allowed += output.len() as u64 * MOST_CELLS_PER_BYTE;
        let shown = self.filter.feed(output, self.now);
        self.emulate(&shown)
    }

    fn emulate(&mut self, mut output: &str) -> Result<()> {
        while !output.is_empty() {
            let end = (PIECE_BYTES..output.len()).find(|&end| output.is_char_boundary(end)).unwrap_or(output.len());
            let (piece, rest) = output.split_at(end);
            let changed = self.terminal.feed_with(piece, &mut self.observer);
            self.note(changed)?;
            output = rest;
        }
        Ok(())
    }

    pub fn resize(&mut self, size: Size) -> Result<()> {
        self.size = Size::new(self.size.cols.max(size.cols), self.size.rows.max(size.rows));
        self.rows = vec![None; size.rows.into()];
        let changed = self.terminal.resize_with(size.cols.into(), size.rows.into(), &mut self.observer);
        self.note(changed)
    }

    fn note(&mut self, changed_rows: Vec<usize>) -> Result<()> {
        self.unsettled_since.get_or_insert(self.now);
        self.cells_changed += changed_rows.len() as u64 * u64::from(self.size.cols);
        for row in changed_rows {
            self.rows[row] = None;
        }
        limits::check_or(self.cells_changed, self.cells_allowed, "cells changed", "cut the recording into parts")
    }

    /// Makes a frame of the screen, unless it looks as the last did.
    fn settle(&mut self, start: Time) -> Result<()> {
        self.unsettled_since = None;
        self.settled_rows = self.text()?;
        let mut screen = TextScreen { rows: self.settled_rows.clone() };
        let cursor = self.terminal.cursor();
        if cursor.visible
            && cursor.col < self.terminal.size().0
            && let Some(row) = screen.rows.get_mut(cursor.row)
        {
            *row = self.shared(with_cursor(row, cursor.col, &self.theme))?;
        }
        if self.frames.last().is_none_or(|(last, _)| *last != screen) {
            self.reading.hold(screen.bytes() + FRAME_BYTES)?;
            self.frames.push((screen, start));
        }
        Ok(())
    }

    fn text(&mut self) -> Result<Vec<Arc<TextRow>>> {
        for number in 0..self.rows.len() {
            if self.rows[number].is_none() {
                self.rows[number] = Some(self.shared(self.read_row(number))?);
            }
        }
        Ok(self.rows.iter().flatten().cloned().collect())
    }

    fn read_row(&self, number: usize) -> TextRow {
        let mut row = TextRow::of(self.theme.blank());
        let cells = self.terminal.screen().row(number).map_or(&[][..], avt::Row::cells);
        let is_used = |cell: &avt::Cell| cell.char() != ' ' || !cell.pen().is_default() || cell.width() == 0;
        let used = cells.iter().rposition(is_used).map_or(0, |last| last + 1);
        for source in &cells[..used] {
            let before = row.cells.last().map(|&cell| Cell(cell));
            let cell = match before {
                Some(wide) if wide.width() == 2 => wide.tail(),
                _ => self.theme.cell(source),
            };
            row.cells.push(cell.0);
        }
        row
    }

    /// The one copy of a row.
    fn shared(&mut self, row: TextRow) -> Result<Arc<TextRow>> {
        if let Some(known) = self.known_rows.get(&row) {
            return Ok(known.clone());
        }
        self.reading.hold(row.bytes())?;
        let row = Arc::new(row);
        self.known_rows.insert(row.clone());
        Ok(row)
    }

    /// Frames as large as the window has ever been, or else of so many columns.
    pub fn into_sheet(mut self, cols: Option<u16>) -> Result<Sheet> {
        let size = limits::check_stage(cols.unwrap_or(self.size.cols).into(), self.size.rows.into())?;
        let unfinished = self.filter.finish();
        self.emulate(&unfinished)?;
        // Programs show the cursor again as they end, which is no part of what they had to show.
        if let Some(start) = self.unsettled_since
            && (self.frames.is_empty() || self.text()? != self.settled_rows)
        {
            self.settle(start)?;
            self.now = start + LAST_FRAME;
        }
        let blank = self.theme.blank();
        let is_empty = |row: &Arc<TextRow>| {
            row.cells.iter().all(|&cell| Cell(cell).char() == ' ' && Cell(cell).bg() == blank.bg())
        };
        let starts_blank = self.frames.first().is_some_and(|(first, _)| first.rows.iter().all(is_empty));

        let ends: Vec<Time> = self.frames.iter().skip(1).map(|&(_, start)| start).chain([self.now]).collect();
        let timed = self.frames.into_iter().zip(ends);
        let frames = timed.map(|((screen, start), end)| (screen.into_frame(size, blank), end - start));
        let mut sheet = Sheet::timed(frames).with_playback(Playback::ONCE);
        if starts_blank {
            sheet.opening = Opening::Recording;
        }
        Ok(sheet)
    }
}

/// The row with a block cursor on it.
fn with_cursor(row: &TextRow, col: usize, theme: &CastTheme) -> TextRow {
    let mut row = row.clone();
    row.cells.resize(row.cells.len().max(col + 1), row.rest);
    let cell = Cell(row.cells[col]);
    let fg = if cell.is_blank() { theme.text() } else { cell.fg() };
    let is_reversed = cell.style().contains(Style::REVERSE);
    let style = if is_reversed { cell.style().without(Style::REVERSE) } else { cell.style() | Style::REVERSE };
    row.cells[col] = cell.with_colors(fg, cell.bg()).with_style(style).0;
    row
}
