//! Cells as pixels.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::font::letter;
use super::geometry;
use crate::color::{Color, Theme};
use crate::frame::cell::PIXELS;
use crate::frame::{Cell, Frame, Style};
use crate::geom::Size;

/// How cells look in a picture.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub cell_width: usize,
    pub cell_height: usize,
    pub theme: Theme,
    pub transparent: bool,
}

impl Look {
    /// A picture's size in pixels.
    pub fn pixels(&self, size: Size) -> (usize, usize) {
        (usize::from(size.cols) * self.cell_width, usize::from(size.rows) * self.cell_height)
    }

    pub fn backdrop(&self) -> Color {
        if self.transparent { Color::TRANSPARENT } else { self.theme.backdrop() }
    }

    /// A cell's paper and ink. A cell that shows only one gives it twice.
    pub fn colors(&self, cell: Cell) -> [Color; 2] {
        let (ink, paper) = cell.inks(self.theme);
        let paper = paper.unwrap_or(self.backdrop());
        [if cell.code() == u32::from('█') { ink } else { paper }, if cell.is_blank() { paper } else { ink }]
    }
}

/// A half-open box of cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Region {
    /// The smallest that holds the cells whose indexes are chosen. With none, it is the first cell.
    pub fn around(size: Size, chosen: impl Fn(usize) -> bool) -> Self {
        let cols = usize::from(size.cols);
        let of_row = |top: usize| {
            let found = |col: &usize| chosen(top * cols + col);
            Some(Self { left: (0..cols).find(found)?, top, right: (0..cols).rfind(found)? + 1, bottom: top + 1 })
        };
        let join =
            |a: Self, b: Self| Self { left: a.left.min(b.left), right: a.right.max(b.right), bottom: b.bottom, ..a };
        (0..size.rows.into()).filter_map(of_row).reduce(join).unwrap_or(Self { left: 0, top: 0, right: 1, bottom: 1 })
    }

    /// The smallest that holds every cell that differs from the frame before, or all of the first.
    pub fn changed(before: Option<&Frame>, frame: &Frame) -> Self {
        Self::around(frame.size(), |index| is_changed(before, frame, index))
    }

    /// Its left, top, width and height in pixels.
    pub fn pixels(self, look: &Look) -> [usize; 4] {
        let (width, height) = (look.cell_width, look.cell_height);
        [self.left * width, self.top * height, (self.right - self.left) * width, (self.bottom - self.top) * height]
    }
}

pub fn is_changed(before: Option<&Frame>, frame: &Frame, index: usize) -> bool {
    // The second half of a wide glyph changes with the first.
    let first = index - usize::from(Cell(frame.cells[index]).width() == 0);
    before.is_none_or(|before| before.cells[index] != frame.cells[index] || before.cells[first] != frame.cells[first])
}

/// Which pixels of a glyph are ink, row by row, for both its cells if it is wide.
pub struct Mask {
    pub ink: Vec<bool>,
    pub width: usize,
    /// The font has no such glyph, so this is a box.
    pub is_missing: bool,
}

pub struct Raster {
    pub look: Look,
    masks: BTreeMap<u32, Mask>,
}

impl Raster {
    pub fn new(look: Look) -> Self {
        Self { look, masks: BTreeMap::new() }
    }

    pub fn mask(&mut self, cell: Cell) -> &Mask {
        self.masks.entry(cell.glyph() & !PIXELS).or_insert_with(|| draw_mask(cell, &self.look))
    }

    /// The RGBA pixels of a region.
    pub fn draw(&mut self, frame: &Frame, region: Region) -> Vec<[u8; 4]> {
        self.draw_over([0; 4], frame, region, |_| true, |colors| colors.map(Color::to_rgba))
    }

    /// The pixels of a region: `blank`, but for the cells whose indexes are chosen. `paint` is given paper and ink.
    pub fn draw_over<T: Copy + PartialEq>(
        &mut self,
        blank: T,
        frame: &Frame,
        region: Region,
        chosen: impl Fn(usize) -> bool,
        mut paint: impl FnMut([Color; 2]) -> [T; 2],
    ) -> Vec<T> {
        let (look, cols) = (self.look, usize::from(frame.size().cols));
        let [_, _, width, height] = region.pixels(&look);
        let mut pixels = vec![blank; width * height];
        for (row, band) in (region.top..).zip(pixels.chunks_exact_mut(width * look.cell_height)) {
            for col in (region.left..region.right).filter(|col| chosen(row * cols + col)) {
                let (index, left) = (row * cols + col, (col - region.left) * look.cell_width);
                let is_tail = Cell(frame.cells[index]).width() == 0;
                let cell = Cell(frame.cells[index - usize::from(is_tail)]);
                let colors = paint(look.colors(cell));
                let lines = band.chunks_exact_mut(width).map(|line| &mut line[left..left + look.cell_width]);
                if colors[0] == colors[1] {
                    lines.for_each(|line| line.fill(colors[0]));
                    continue;
                }
                let mask = self.mask(cell);
                for (line, ink) in lines.zip(mask.ink.chunks_exact(mask.width)) {
                    let ink = &ink[usize::from(is_tail) * look.cell_width..][..line.len()];
                    for x in 0..line.len() {
                        line[x] = if ink[x] { colors[1] } else { colors[0] };
                    }
                }
            }
        }
        pixels
    }
}

fn draw_mask(cell: Cell, look: &Look) -> Mask {
    let (width, height, style) = (look.cell_width * cell.width().max(1), look.cell_height, cell.style());
    let stroke = (look.cell_width / 8).max(1);
    let drawn = geometry::ink(cell.char(), width, height);
    let composed = || letter(cell.to_string().nfc().next()?, width, height);
    let letter = drawn.is_none().then(|| composed().or_else(|| letter(cell.char(), width, height))).flatten();
    let is_missing = drawn.is_none() && letter.is_none();

    let ink = |x: usize, y: usize| match (&drawn, &letter) {
        (Some(drawn), _) => drawn(x, y),
        (_, Some(letter)) => {
            let x = x + if style.contains(Style::ITALIC) && y > height / 2 { stroke } else { 0 };
            letter(x, y) || (style.contains(Style::BOLD) && x >= stroke && letter(x - stroke, y))
        }
        _ => {
            let inside = |by: usize| x >= by && x + by < width && y >= 2 * stroke + by && y + 2 * stroke + by < height;
            inside(stroke) && !inside(2 * stroke)
        }
    };
    let is_ruled = |y: usize| {
        (style.contains(Style::UNDERLINE) && y / stroke + 2 == height / stroke)
            || (style.contains(Style::STRIKE) && y / stroke == height / 2 / stroke)
    };
    Mask {
        ink: (0..width * height).map(|i| ink(i % width, i / width) || is_ruled(i / width)).collect(),
        width,
        is_missing,
    }
}
