//! Cells, each painted over the last when it changes.
//!
//! Everything that one frame paints shares one timed group. A mark is taken away by itself only where the page must show
//! through again, and all of them now and then, so that a viewer never has many layers to draw.

use std::collections::BTreeMap;
use std::fmt::Write as _;

use flipcell_core::color::Color;
use flipcell_core::error::Result;
use flipcell_core::frame::cell::PIXELS;
use flipcell_core::frame::{Cell, Frame, Mode, Style};

use super::markup::{Svg, SvgPath, baseline, escaped, fill};
use crate::export::cell_rasterizer::CellRasterizer;
use crate::export::mask::Mask;
use crate::export::sequence::FrameSequence;
use crate::export::style::{ExportStyle, Tones};

/// It starts afresh once there are this many marks for each cell, or this many in all if that is more.
const MARKS_PER_CELL: usize = 6;
const FEWEST_MARKS: usize = 8192;
const UNKNOWN_END: u64 = u64::MAX;

/// What a cell shows.
#[derive(Clone, Copy, PartialEq)]
struct Face {
    halves: [Color; 2],
    /// With its ink.
    glyph: Option<(Cell, Color)>,
}

#[derive(Clone, Copy)]
enum SvgElement {
    /// The upper or the lower.
    Half(usize),
    Glyph(Cell),
}

struct TimedElement {
    start: u64,
    end: u64,
    col: usize,
    row: usize,
    kind: SvgElement,
    color: Color,
}

impl TimedElement {
    fn is_glyph(&self) -> bool {
        matches!(self.kind, SvgElement::Glyph(_))
    }

    /// Its line of half cells.
    fn line(&self) -> usize {
        2 * self.row + if let SvgElement::Half(half) = self.kind { half } else { 0 }
    }
}

pub struct CellWriter<'a> {
    cell_rasterizer: CellRasterizer,
    prefix: &'a str,
    cols: usize,
    faces: Vec<Face>,
    /// For each cell, its marks that have not ended.
    stacks: Vec<Vec<usize>>,
    marks: Vec<TimedElement>,
    /// The number of each glyph that has been defined.
    glyphs: BTreeMap<u32, usize>,
}

impl<'a> CellWriter<'a> {
    pub fn new(sequence: &FrameSequence<'_>, style: ExportStyle, prefix: &'a str) -> Self {
        Self {
            cell_rasterizer: CellRasterizer::new(style, &sequence.missing),
            prefix,
            cols: sequence.size.cols.into(),
            faces: vec![bare(&style); sequence.size.area()],
            stacks: vec![Vec::new(); sequence.size.area()],
            marks: Vec::new(),
            glyphs: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, frame: &Frame, now: u64, svg: &mut Svg<'_>) -> Result<()> {
        if self.marks.len() > (MARKS_PER_CELL * self.faces.len()).max(FEWEST_MARKS) {
            self.finish(now, svg)?;
        }
        let style = self.cell_rasterizer.style;
        for (index, cell) in frame.cells().enumerate() {
            let new = face_of(cell, &style);
            let old = std::mem::replace(&mut self.faces[index], new);
            if new != old {
                self.change(index, old, new, now);
            }
        }
        Ok(())
    }

    fn change(&mut self, index: usize, mut old: Face, new: Face, now: u64) {
        let had_glyph = old.glyph.is_some();
        // Paint on this cell alone would not cover a wide glyph.
        let is_wide = old.glyph.is_some_and(|(cell, _)| cell.width() == 2);
        let opens = new.halves.contains(&Color::TRANSPARENT) || is_wide;
        if opens {
            for mark in self.stacks[index].drain(..) {
                self.marks[mark].end = now;
            }
            old = bare(&self.cell_rasterizer.style);
        }
        let is_painted = |half: &usize| new.halves[*half] != old.halves[*half] || (had_glyph && !opens);
        let halves = (0..2).filter(is_painted).map(|half| (SvgElement::Half(half), new.halves[half]));
        for (kind, color) in halves.chain(new.glyph.map(|(cell, ink)| (SvgElement::Glyph(cell), ink))) {
            self.stacks[index].push(self.marks.len());
            self.marks.push(TimedElement {
                start: now,
                end: UNKNOWN_END,
                col: index % self.cols,
                row: index / self.cols,
                kind,
                color,
            });
        }
    }

    /// Ends every mark, and writes them.
    pub fn finish(&mut self, now: u64, svg: &mut Svg<'_>) -> Result<()> {
        let mut marks = std::mem::take(&mut self.marks);
        for mark in &mut marks {
            mark.end = mark.end.min(now);
        }
        marks.sort_by_key(|mark| (mark.start, mark.is_glyph(), mark.end, mark.color.0, mark.line(), mark.col));
        for group in marks.chunk_by(|one, other| (one.start, one.end) == (other.start, other.end)) {
            let mut body = String::new();
            for alike in group.chunk_by(|one, other| one.color == other.color && one.is_glyph() == other.is_glyph()) {
                body += &if alike[0].is_glyph() {
                    self.letters(alike, svg)?
                } else {
                    blocks(alike, &self.cell_rasterizer.style)
                };
            }
            svg.timed(&body, group[0].start..group[0].end)?;
        }
        self.faces.fill(bare(&self.cell_rasterizer.style));
        self.stacks.iter_mut().for_each(Vec::clear);
        Ok(())
    }

    /// Glyphs of one colour. Each is defined in the file when it is first met.
    fn letters(&mut self, marks: &[TimedElement], svg: &mut Svg<'_>) -> Result<String> {
        let style = self.cell_rasterizer.style;
        let ink = format!(r#" fill="{}""#, fill(marks[0].color));
        let own_ink = if marks.len() == 1 { &ink[..] } else { "" };
        let mut body = String::new();
        for mark in marks {
            let SvgElement::Glyph(cell) = mark.kind else { continue };
            let x = mark.col * style.cell_width;
            let mask = self.cell_rasterizer.mask(cell);
            if mask.is_missing {
                // The viewer may have a font for it.
                _ = write!(
                    body,
                    r#"<text x="{x}" y="{}"{own_ink}>{}</text>"#,
                    baseline(mark.row, &style),
                    escaped(&cell.to_string())
                );
                continue;
            }
            let next_number = self.glyphs.len();
            let number = *self.glyphs.entry(cell.glyph() & !PIXELS).or_insert(next_number);
            if number == next_number {
                writeln!(svg.out, r#"<defs><path id="{}{number}" d="{}"/></defs>"#, self.prefix, outline(mask))?;
            }
            _ = write!(
                body,
                r##"<use href="#{}{number}" x="{x}" y="{}"{own_ink}/>"##,
                self.prefix,
                mark.row * style.cell_height
            );
        }
        Ok(if marks.len() == 1 { body } else { format!("<g{ink}>{body}</g>") })
    }
}

/// A cell on which nothing has been painted.
fn bare(style: &ExportStyle) -> Face {
    Face { halves: [style.backdrop(); 2], glyph: None }
}

fn face_of(cell: Cell, style: &ExportStyle) -> Face {
    let Tones { paper, mut ink } = style.colors(cell);
    let is_plain = cell.fg() == Color::DEFAULT && !cell.style().intersects(Style::DIM | Style::REVERSE);
    if style.transparent && is_plain && !cell.is_blank() {
        ink = Color::DEFAULT;
    }
    let is_ruled = cell.style().intersects(Style::UNDERLINE | Style::STRIKE);
    match Mode::pattern(cell.char()) {
        _ if cell.width() == 0 => Face { halves: [paper; 2], glyph: None },
        Some((Mode::Half, mask)) if !is_ruled => {
            Face { halves: [0, 1].map(|half| if mask >> half & 1 == 1 { ink } else { paper }), glyph: None }
        }
        _ => Face { halves: [paper; 2], glyph: Some((cell, ink)) },
    }
}

/// Half cells of one colour, in reading order, as one path. A run that is like the one above it lengthens that.
fn blocks(marks: &[TimedElement], style: &ExportStyle) -> String {
    let top = |line: usize| line / 2 * style.cell_height + line % 2 * (style.cell_height / 2);
    // From a box's columns and the line below it, to its first line.
    let mut boxes = BTreeMap::new();
    for run in marks.chunk_by(|one, other| one.line() == other.line() && one.col + 1 == other.col) {
        let line = run[0].line();
        let first = boxes.remove(&(line, run[0].col, run.len())).unwrap_or(line);
        boxes.insert((line + 1, run[0].col, run.len()), first);
    }
    let mut path = SvgPath::default();
    for ((below, col, cols), first) in boxes {
        path.add(col * style.cell_width, top(first), cols * style.cell_width, top(below) - top(first));
    }
    format!(r#"<path fill="{}" d="{}"/>"#, fill(marks[0].color), path.data)
}

/// A path around the ink, with one rectangle for each run of it in each stretch of rows that are alike.
fn outline(mask: &Mask) -> String {
    let rows: Vec<&[bool]> = mask.ink.chunks_exact(mask.width).collect();
    let mut path = SvgPath::default();
    let mut y = 0;
    for alike in rows.chunk_by(PartialEq::eq) {
        let mut x = 0;
        for run in alike[0].chunk_by(PartialEq::eq) {
            let is_ink = run[0];
            if is_ink {
                path.add(x, y, run.len(), alike.len());
            }
            x += run.len();
        }
        y += alike.len();
    }
    path.data
}
