//! Lets indicatif draw under an inline picture.
//!
//! It believes that it has a terminal. For each draw it goes back over the rows of the last, writes any lines that
//! are to stay and then its bars, and flushes. The bars become a footer; what it does not go back over is printed.

use std::sync::{Arc, Mutex};
use std::{fmt, io};

use flipcell_core::frame::styled;
use indicatif::{ProgressDrawTarget, TermLike};

use super::Inline;
use super::footer::Section;
use super::host::InlineHost;
use crate::locks::lock;

/// What indicatif's own targets have.
const DRAWS_A_SECOND: u8 = 20;
/// The rows that bars leave for the text and the picture.
const SPARED_ROWS: u16 = 4;

impl Inline {
    /// A place under the picture for indicatif to draw, with the cargo feature `indicatif`.
    ///
    /// Its `println` and finished bars go above the picture. Off a terminal it is indicatif's usual standard error.
    ///
    /// ```no_run
    /// # let mascot = flipcell::term::Inline::start(flipcell::Sheet::new([]));
    /// let bars = indicatif::MultiProgress::with_draw_target(mascot.draw_target());
    /// ```
    pub fn draw_target(&self) -> ProgressDrawTarget {
        if !self.host.terminal.is_terminal() {
            return ProgressDrawTarget::stderr();
        }
        let target = Target { host: self.host.clone(), section: Section::new(), page: Mutex::default() };
        ProgressDrawTarget::term_like_with_hz(Box::new(target), DRAWS_A_SECOND)
    }
}

/// The draw that is under way.
#[derive(Default)]
struct Draw {
    /// How far the cursor is above the last row.
    rows_up: usize,
    /// How many of the last draw's rows it has gone back over.
    rows_replaced: usize,
    lines: Vec<String>,
    /// The last line has been neither padded nor ended.
    is_line_open: bool,
    /// Where the bars begin among the lines.
    first_bar: Option<usize>,
}

#[derive(Default)]
struct BarLines {
    bars: Vec<String>,
    /// The columns that indicatif laid them out in.
    cols: usize,
    /// They were drawn before the picture ended, so they are part of what it has left.
    are_in_picture: bool,
    draw: Draw,
}

struct Target {
    host: Arc<InlineHost>,
    section: Section,
    page: Mutex<BarLines>,
}

impl Target {
    fn draw(&self, step: impl FnOnce(&mut Draw)) -> io::Result<()> {
        step(&mut lock(&self.page).draw);
        Ok(())
    }

    fn print(&self, lines: &[String]) -> io::Result<()> {
        if lines.is_empty() { Ok(()) } else { self.host.log((lines.join("\n") + "\n").as_bytes()) }
    }
}

impl BarLines {
    /// Gives the bars that lie above the last so many rows.
    fn take_above(&mut self, mut rows: usize) -> Vec<String> {
        while rows > 0
            && let Some(bar) = self.bars.pop()
        {
            let width: usize = styled::lines(&bar).iter().map(|line| line.width).sum();
            rows = rows.saturating_sub(width.div_ceil(self.cols.max(1)).max(1));
        }
        std::mem::take(&mut self.bars)
    }
}

impl TermLike for Target {
    /// One column is spared, since the picture does not always have the last.
    fn width(&self) -> u16 {
        (self.host.terminal.size().cols - 1).max(1)
    }

    /// It asks this before each bar and before no other line, which tells them apart without waiting for the next draw.
    fn height(&self) -> u16 {
        let draw = &mut lock(&self.page).draw;
        draw.first_bar.get_or_insert(draw.lines.len());
        self.host.terminal.size().rows.saturating_sub(SPARED_ROWS).max(1)
    }

    fn move_cursor_up(&self, rows: usize) -> io::Result<()> {
        self.draw(|draw| draw.rows_up += rows)
    }

    fn move_cursor_down(&self, rows: usize) -> io::Result<()> {
        self.draw(|draw| draw.rows_up = draw.rows_up.saturating_sub(rows))
    }

    fn move_cursor_right(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_left(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.draw(|draw| {
            // A line by itself is padding, above bars that are aligned to the bottom.
            if !std::mem::take(&mut draw.is_line_open) {
                draw.first_bar.get_or_insert(draw.lines.len());
                draw.lines.push(text.into());
            }
        })
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        if text == "\r" {
            return self.clear_line();
        }
        self.draw(|draw| {
            let is_padding = draw.is_line_open && text.trim_start_matches(' ').is_empty();
            if !is_padding {
                draw.lines.push(text.into());
            }
            draw.is_line_open = !is_padding;
        })
    }

    fn clear_line(&self) -> io::Result<()> {
        self.draw(|draw| draw.rows_replaced = draw.rows_replaced.max(draw.rows_up + 1))
    }

    fn flush(&self) -> io::Result<()> {
        let mut page = lock(&self.page);
        let Draw { rows_replaced, mut lines, first_bar, .. } = std::mem::take(&mut page.draw);
        let mut staying = page.take_above(rows_replaced);
        page.bars = lines.split_off(first_bar.unwrap_or(lines.len()));
        page.cols = self.width().into();
        page.are_in_picture = !self.host.has_stopped();
        staying.append(&mut lines);

        self.host.set_footer(self.section, page.bars.join("\n"));
        self.print(&staying)
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        let page = lock(&self.page);
        if !(page.are_in_picture && self.host.has_stopped()) {
            self.host.set_footer(self.section, String::new());
            _ = self.print(&page.bars);
        }
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Target").finish_non_exhaustive()
    }
}
