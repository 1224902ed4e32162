//! Cells as pixels.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use flipcell_core::color::Color;
use flipcell_core::frame::cell::PIXELS;
use flipcell_core::frame::{Cell, Frame};
use flipcell_core::geom::Size;

use super::mask::Mask;
use super::style::{ExportStyle, Tones};

/// A half-open box of cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellBox {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

/// A box of pixels.
pub struct Rectangle {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl CellBox {
    const FIRST_CELL: Self = Self { left: 0, top: 0, right: 1, bottom: 1 };

    /// The smallest that holds the cells whose indexes are chosen. With none, it is the first cell.
    pub fn around(size: Size, chosen: impl Fn(usize) -> bool) -> Self {
        let cols = usize::from(size.cols);
        let mut found: Option<Self> = None;
        for row in 0..usize::from(size.rows) {
            let is_chosen = |&col: &usize| chosen(row * cols + col);
            let Some(first) = (0..cols).find(is_chosen) else {
                continue;
            };
            let last = (0..cols).rfind(is_chosen).unwrap_or(first);
            let region = found.get_or_insert(Self { left: first, top: row, right: last + 1, bottom: row + 1 });
            region.left = region.left.min(first);
            region.right = region.right.max(last + 1);
            region.bottom = row + 1;
        }
        found.unwrap_or(Self::FIRST_CELL)
    }

    /// The smallest that holds every cell that differs from the frame before, or all of the first.
    pub fn changed(before: Option<&Frame>, frame: &Frame) -> Self {
        Self::around(frame.size(), |index| is_changed(before, frame, index))
    }

    pub fn pixels(self, style: &ExportStyle) -> Rectangle {
        Rectangle {
            left: self.left * style.cell_width,
            top: self.top * style.cell_height,
            width: (self.right - self.left) * style.cell_width,
            height: (self.bottom - self.top) * style.cell_height,
        }
    }
}

pub fn is_changed(before: Option<&Frame>, frame: &Frame, index: usize) -> bool {
    let Some(before) = before else {
        return true;
    };
    // The second half of a wide glyph changes with the first.
    let first = glyph_start(frame, index);
    before.cells[index] != frame.cells[index] || before.cells[first] != frame.cells[first]
}

/// The index of the cell whose glyph covers this one: itself, or the first half of a wide glyph.
fn glyph_start(frame: &Frame, index: usize) -> usize {
    if Cell(frame.cells[index]).width() == 0 { index - 1 } else { index }
}

/// The glyphs that could not be drawn in full.
pub type MissingGlyphs = Rc<RefCell<BTreeSet<String>>>;

pub struct CellRasterizer {
    pub style: ExportStyle,
    missing: MissingGlyphs,
    masks: BTreeMap<u32, Mask>,
}

impl CellRasterizer {
    pub fn new(style: ExportStyle, missing: &MissingGlyphs) -> Self {
        Self { style, missing: missing.clone(), masks: BTreeMap::new() }
    }

    pub fn mask(&mut self, cell: Cell) -> &Mask {
        self.masks.entry(cell.glyph() & !PIXELS).or_insert_with(|| {
            let mask = Mask::of(cell, &self.style);
            if mask.is_missing {
                self.missing.borrow_mut().insert(cell.to_string());
            }
            mask
        })
    }

    /// The RGBA pixels of a region.
    pub fn draw(&mut self, frame: &Frame, region: CellBox) -> Vec<[u8; 4]> {
        self.draw_over([0; 4], frame, region, |_| true, |colors| colors.map(Color::to_rgba))
    }

    /// The pixels of a region: `blank`, but for the cells whose indexes are chosen.
    pub fn draw_over<T: Copy + PartialEq>(
        &mut self,
        blank: T,
        frame: &Frame,
        region: CellBox,
        chosen: impl Fn(usize) -> bool,
        mut paint: impl FnMut(Tones<Color>) -> Tones<T>,
    ) -> Vec<T> {
        let style = self.style;
        let cols = usize::from(frame.size().cols);
        let Rectangle { width, height, .. } = region.pixels(&style);
        let mut pixels = vec![blank; width * height];
        // A band is the lines of pixels of one row of cells.
        let bands = pixels.chunks_exact_mut(width * style.cell_height);
        for (row, band) in (region.top..).zip(bands) {
            for col in region.left..region.right {
                let index = row * cols + col;
                if !chosen(index) {
                    continue;
                }
                let start = glyph_start(frame, index);
                let cell = Cell(frame.cells[start]);
                let left = (col - region.left) * style.cell_width;
                let lines = band.chunks_exact_mut(width).map(|line| &mut line[left..left + style.cell_width]);
                self.draw_cell(lines, cell, (index - start) * style.cell_width, paint(style.colors(cell)));
            }
        }
        pixels
    }

    /// Fills the lines of one cell from its glyph's mask, starting `mask_left` pixels into that.
    fn draw_cell<'a, T: Copy + PartialEq + 'a>(
        &mut self,
        lines: impl Iterator<Item = &'a mut [T]>,
        cell: Cell,
        mask_left: usize,
        Tones { paper, ink }: Tones<T>,
    ) {
        if paper == ink {
            for line in lines {
                line.fill(paper);
            }
            return;
        }
        let mask = self.mask(cell);
        for (line, mask_line) in lines.zip(mask.ink.chunks_exact(mask.width)) {
            for (pixel, &is_ink) in line.iter_mut().zip(&mask_line[mask_left..]) {
                *pixel = if is_ink { ink } else { paper };
            }
        }
    }
}
