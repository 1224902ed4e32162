//! Plays text with escape sequences onto a page that grows as needed.

use vte::{Params, Perform};

use super::{Budget, dos};
use crate::color::Color;
use crate::error::Result;
use crate::frame;
use crate::frame::{Cell, Frame, Style};
use crate::limits;
use crate::sprite::Sprite;

#[derive(Clone, Copy)]
pub struct Rules {
    pub wrap: Option<u16>,
    /// The VGA palette on black, bold as brightness, and wrapping as soon as a line is full.
    pub is_dos: bool,
    /// Blink means a bright background.
    pub ice_colors: bool,
}

#[derive(Clone, Copy, Default)]
struct Pen {
    fg: Option<Color>,
    bg: Option<Color>,
    style: Style,
    blinks: bool,
}

struct Page {
    rules: Rules,
    /// Each cell written, in order, with its column and row.
    cells: Vec<(usize, usize, Cell)>,
    /// Text not yet placed, since the next character may combine with it.
    run: String,
    col: usize,
    row: usize,
    saved: (usize, usize),
    pen: Pen,
}

pub fn read(text: &str, rules: Rules, budget: &mut Budget) -> Result<Sprite> {
    limits::check(text.len() as u64, limits::DECODED_BYTES / 16, "bytes of text")?;
    let mut page =
        Page { rules, cells: Vec::new(), run: String::new(), col: 0, row: 0, saved: (0, 0), pen: Pen::default() };
    vte::Parser::new().advance(&mut page, text.as_bytes());
    page.place_run();

    // Spaces at the end of a line of plain text cannot be seen, so they must not change its size.
    let marks = page.cells.iter().filter(|(.., cell)| rules.wrap.is_some() || *cell != Cell::BLANK);
    let (cols, rows) =
        marks.fold((0, 0), |(cols, rows), (col, row, cell)| (cols.max(col + cell.width()), rows.max(row + 1)));
    let size = budget.add(rules.wrap.map_or(cols as u64, u64::from), rows as u64)?;
    let mut frame = Frame::new(size.cols, size.rows);
    page.pen = Pen::default();
    frame.cells.fill(page.cell(' '.into()).canonical().0);
    for (col, row, cell) in page.cells {
        frame.set(col.try_into().unwrap_or(u16::MAX), row.try_into().unwrap_or(u16::MAX), cell);
    }
    Ok(Sprite::from_frame(&frame))
}

impl Page {
    fn cell(&self, glyph: u32) -> Cell {
        let Pen { fg, bg, style, blinks } = self.pen;
        let brighten = |color: Color, bright: bool| match color.palette_index() {
            Some(index @ 0..8) if bright => Color::palette(index + 8),
            _ => color,
        };
        let (bold, ice) = (style.contains(Style::BOLD), blinks && self.rules.ice_colors);
        if !self.rules.is_dos {
            let fg = brighten(fg.unwrap_or(Color::DEFAULT), bold && self.rules.wrap.is_some());
            return Cell::from_glyph(glyph, fg, brighten(bg.unwrap_or(Color::DEFAULT), ice)).with_style(style);
        }
        let (fg, bg) = (fg.unwrap_or(Color::palette(7)), bg.unwrap_or(Color::BLACK));
        let (fg, bg) = if style.contains(Style::REVERSE) { (bg, fg) } else { (fg, bg) };
        let vga = |color: Color| color.palette_index().filter(|&index| index < 16).map_or(color, dos::vga);
        Cell::from_glyph(glyph, vga(brighten(fg, bold)), vga(brighten(bg, ice)))
    }

    fn wrap_for(&mut self, width: usize) {
        if self.rules.wrap.is_some_and(|wrap| self.col + width > wrap.into()) {
            (self.col, self.row) = (0, self.row + 1);
        }
    }

    fn place_run(&mut self) {
        for glyph in frame::glyphs(&std::mem::take(&mut self.run)) {
            let cell = self.cell(glyph);
            self.wrap_for(cell.width());
            self.cells.push((self.col, self.row, cell));
            self.col += cell.width();
            self.wrap_for(self.rules.is_dos.into());
        }
    }

    fn select_graphics(&mut self, params: &Params) {
        let (pen, mut params) = (&mut self.pen, params.iter());
        while let Some(param) = params.next() {
            let mut clear = |styles: Style| pen.style.0 &= !styles.0;
            match param[0] {
                0 => *pen = Pen::default(),
                5 | 25 => pen.blinks = param[0] == 5,
                22 => clear(Style::BOLD | Style::DIM),
                off @ 23..=29 => {
                    Style::SGR.iter().filter(|sgr| u16::from(sgr.1) == off - 20).for_each(|sgr| clear(sgr.0))
                }
                code @ (30..=37 | 90..=97) => pen.fg = Some(Color::palette((code % 10 + code / 90 * 8) as u8)),
                code @ (40..=47 | 100..=107) => pen.bg = Some(Color::palette((code % 10 + code / 100 * 8) as u8)),
                38 => pen.fg = extended_color(param, &mut params),
                48 => pen.bg = extended_color(param, &mut params),
                39 => pen.fg = None,
                49 => pen.bg = None,
                on => {
                    pen.style =
                        Style::SGR.iter().filter(|sgr| u16::from(sgr.1) == on).fold(pen.style, |all, sgr| all | sgr.0)
                }
            }
        }
    }
}

/// What follows 38 or 48, whether it is joined by colons or by semicolons.
fn extended_color<'a>(param: &[u16], rest: &mut impl Iterator<Item = &'a [u16]>) -> Option<Color> {
    let mut next = || rest.next().map(|param| param[0] as u8);
    match *param {
        [_, 2, .., r, g, b] => Some(Color::rgb(r as u8, g as u8, b as u8)),
        [_, 5, index] => Some(Color::palette(index as u8)),
        _ if next()? == 5 => Some(Color::palette(next()?)),
        _ => Some(Color::rgb(next()?, next()?, next()?)),
    }
}

impl Perform for Page {
    fn print(&mut self, c: char) {
        self.run.push(c);
    }

    fn execute(&mut self, byte: u8) {
        self.place_run();
        match byte {
            b'\n' => (self.col, self.row) = (0, self.row + 1),
            b'\r' => self.col = 0,
            b'\t' => self.col = self.col / 8 * 8 + 8,
            0x08 => self.col = self.col.saturating_sub(1),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], _: bool, action: char) {
        self.place_run();
        let number = |index: usize| params.iter().nth(index).map_or(0, |param| usize::from(param[0]));
        let count = number(0).max(1);
        match action {
            _ if !intermediates.is_empty() => {}
            'm' => self.select_graphics(params),
            'A' => self.row = self.row.saturating_sub(count),
            'B' => self.row += count,
            'C' => self.col = (self.col + count).min(self.rules.wrap.map_or(usize::MAX, usize::from)),
            'D' => self.col = self.col.saturating_sub(count),
            'G' => self.col = count - 1,
            'H' | 'f' => (self.col, self.row) = (number(1).max(1) - 1, count - 1),
            'J' if number(0) == 2 => (self.cells, self.col, self.row) = (Vec::new(), 0, 0),
            's' => self.saved = (self.col, self.row),
            'u' => (self.col, self.row) = self.saved,
            _ => {}
        }
    }
}
