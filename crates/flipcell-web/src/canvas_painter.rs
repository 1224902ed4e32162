//! Paints a session for a canvas: pixels, and the letters that the host's own font draws above them.

use std::collections::BTreeMap;

use flipcell_core::color::{Color, Shades};
use flipcell_core::frame::raster::CellSize;
use flipcell_core::frame::{Cell, Frame, Raster};
use flipcell_core::geom::Size;
use flipcell_core::render::geometry;
use flipcell_core::scene::Medium;
use flipcell_game::{Game, Session};
use serde_json::{Value, json};

/// The most pixels that are painted for one frame. Beyond them, the page stretches the canvas.
const MOST_PIXELS: f64 = 1.5e6;

/// A picture for a canvas. Where a terminal's own background would show, it is transparent.
#[derive(Debug, Default)]
pub struct Painting {
    width: usize,
    pixels: Vec<[u8; 4]>,
    letters: Vec<Value>,
}

impl Painting {
    /// Its width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Its pixels, row by row. They include blocks, lines and braille, which must meet without seams.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// The other glyphs, each as `[text, x, y, width, height, "#rrggbb", style]`, in pixels.
    ///
    /// The style is a sum of 1 for bold, 4 for italic, 8 for underlined and 32 for struck through.
    pub fn letters(&self) -> &[Value] {
        &self.letters
    }
}

#[derive(Debug, Default)]
pub(crate) struct CanvasPainter {
    painting: Painting,
    /// What the painting shows, if it is of cells.
    last: Option<PaintedCells>,
    /// Which pixels are ink, for the glyphs that geometry draws, by glyph and width of cell.
    masks: BTreeMap<(char, u16), Option<Vec<bool>>>,
}

#[derive(Debug)]
struct PaintedCells {
    frame: Frame,
    cell: CellSize,
    shades: Shades,
}

impl CanvasPainter {
    /// Paints with cells of this width, and twice the height.
    pub fn paint<G: Game>(&mut self, session: &mut Session<G>, cell_width: u16, in_pixels: bool) -> &Painting {
        const MOST_MASKS: usize = 1024;
        if self.masks.len() > MOST_MASKS {
            self.masks.clear();
        }
        let cell_width = cell_width.clamp(1, CellSize::LONGEST_SIDE / 2);
        let cell = CellSize::nearest(cell_width, cell_width * 2);
        let shades = session.shades();
        if in_pixels {
            self.paint_raster(session.raster_on(Medium::of_pixels(cell)));
        } else {
            self.paint_cells(session.frame(), cell, shades);
        }
        &self.painting
    }

    fn paint_raster(&mut self, raster: &Raster) {
        self.last = None;
        self.painting.width = raster.width() as usize;
        self.painting.pixels.clear();
        let mut above: &[Color] = &[];
        for row in raster.pixels.rows() {
            let pixels = &mut self.painting.pixels;
            if std::ptr::eq(row, above) {
                pixels.extend_from_within(pixels.len() - row.len()..);
                continue;
            }
            // Runs of one colour are long, and resolving one costs more than a comparison.
            for run in row.chunk_by(PartialEq::eq) {
                pixels.resize(pixels.len() + run.len(), raster.shades.resolve(run[0]).to_rgba());
            }
            above = row;
        }
        self.letter(&raster.text, raster.cell, raster.shades);
    }

    fn paint_cells(&mut self, frame: &Frame, cell: CellSize, shades: Shades) {
        let is_alike =
            |last: &PaintedCells| last.frame.size() == frame.size() && last.cell == cell && last.shades == shades;
        let last = self.last.take().filter(is_alike);
        let cols = usize::from(frame.size().cols);
        self.painting.width = cols * usize::from(cell.width);
        self.painting.pixels.resize(frame.cells.len() * usize::from(cell.width) * usize::from(cell.height), [0; 4]);
        for (index, &packed) in frame.cells.iter().enumerate() {
            if last.as_ref().is_none_or(|last| last.frame.cells[index] != packed) {
                let (_, paper) = Cell(packed).inks(shades);
                for line in self.painting.lines_of(index % cols, index / cols, cell) {
                    line.fill(paper.unwrap_or(Color::TRANSPARENT).to_rgba());
                }
            }
        }
        self.letter(frame, cell, shades);
        self.last = Some(PaintedCells { frame: frame.clone(), cell, shades });
    }

    /// Draws the glyphs that geometry can, and lists the others.
    fn letter(&mut self, text: &Frame, cell: CellSize, shades: Shades) {
        let cols = usize::from(text.size().cols);
        let width = usize::from(cell.width);
        let height = usize::from(cell.height);
        let mut letters = Vec::new();
        for (index, glyph) in text.cells().enumerate().filter(|(_, glyph)| glyph.width() > 0 && !glyph.is_blank()) {
            let (ink, _) = glyph.inks(shades);
            let rgba @ [red, green, blue, _] = ink.to_rgba();
            let mask =
                self.masks.entry((glyph.char(), cell.width)).or_insert_with(|| mask_of(glyph.char(), width, height));
            let Some(mask) = mask else {
                let color = format!("#{red:02x}{green:02x}{blue:02x}");
                let left = index % cols * width;
                let top = index / cols * height;
                letters.push(json!([
                    glyph.to_string(),
                    left,
                    top,
                    width * glyph.width(),
                    height,
                    color,
                    glyph.style().0
                ]));
                continue;
            };
            for (line, mask_line) in
                self.painting.lines_of(index % cols, index / cols, cell).zip(mask.chunks_exact(width))
            {
                for (pixel, &is_ink) in line.iter_mut().zip(mask_line) {
                    *pixel = if is_ink { rgba } else { *pixel };
                }
            }
        }
        self.painting.letters = letters;
    }
}

impl Painting {
    /// The lines of pixels of one cell.
    fn lines_of(&mut self, col: usize, row: usize, cell: CellSize) -> impl Iterator<Item = &mut [[u8; 4]]> {
        let width = usize::from(cell.width);
        let height = usize::from(cell.height);
        let lines = self.pixels.chunks_exact_mut(self.width).skip(row * height).take(height);
        lines.map(move |line| &mut line[col * width..][..width])
    }
}

fn mask_of(glyph: char, width: usize, height: usize) -> Option<Vec<bool>> {
    let is_ink = geometry::ink(glyph, width, height)?;
    Some((0..width * height).map(|index| is_ink(index % width, index / width)).collect())
}

/// The width of cell that gives a window at least so many pixels across, as far as that can be afforded.
pub(crate) fn cell_width_for(pixels: u32, window: Size) -> u16 {
    let affordable = (MOST_PIXELS / (window.area().max(1) as f64 * 2.0)).sqrt() as u32;
    pixels.div_ceil(window.cols.max(1).into()).min(affordable).max(1) as u16
}
