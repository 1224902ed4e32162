//! SVG, animated by SMIL so that it needs no script, and the HTML page around it.
//!
//! Each row is written once for each stretch of time in which it stays the same. Glyphs are the same pixels as in a
//! PNG, with the real text lying unseen on top, so that it can be searched, selected and read aloud.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;

use super::film::{Beat, Film, Pass};
use super::look::{Look, Tones};
use super::mask::Mask;
use super::press::Press;
use crate::color::Color;
use crate::encode::pixels::png::Packer;
use crate::error::Result;
use crate::frame::cell::PIXELS;
use crate::frame::{Cell, Mode, Packed, Style};

const BEAT: Beat = Beat::MILLISECONDS;
/// Real pixels are written in strips of this many rows.
const STRIP_ROWS: usize = 64;
/// The width of a letter in the usual monospace fonts, as a share of the font's size.
const ADVANCE: f64 = 0.6;
/// Key times are shares of the whole, written to seven places.
const KEY_TIME_STEPS: u64 = 10_000_000;

pub fn write_page(film: &Film<'_>, look: Look, out: &mut dyn Write) -> Result<()> {
    let page = include_str!("player.html")
        .replace("{background}", &look.theme.backdrop().to_string())
        .replace("{text}", &look.theme.text().to_string())
        .replace("{milliseconds}", &film.length(BEAT).to_string())
        .replace("{plays}", &film.plays.map_or("Infinity".into(), |plays| plays.to_string()));
    let (head, tail) = page.split_once("{picture}").unwrap_or_default();
    out.write_all(head.as_bytes())?;
    write(film, look, out)?;
    out.write_all(tail.as_bytes())?;
    Ok(())
}

pub fn write(film: &Film<'_>, look: Look, out: &mut dyn Write) -> Result<()> {
    write_start(film, look, out)?;
    let mut svg =
        Svg { press: Press::new(look), glyphs: BTreeMap::new(), length: film.length(BEAT), plays: film.plays, out };
    let rows_together = if film.is_mosaic { STRIP_ROWS } else { 1 };
    let cols = usize::from(film.size.cols);
    let mut rows = vec![ShownRow::default(); usize::from(film.size.rows).div_ceil(rows_together)];
    let mut write_row = |row: usize, cells: &[Packed], shown: Range<u64>| {
        let body = if film.is_mosaic { strip(cells, cols, &look) } else { svg.row(cells)? };
        svg.group(row * rows_together * look.cell_height, &body, shown)
    };
    let mut now = 0;
    film.each(BEAT, Pass::ONLY, |frame, delay| {
        for (row, (shown, cells)) in rows.iter_mut().zip(frame.cells.chunks(cols * rows_together)).enumerate() {
            if shown.cells != cells {
                write_row(row, &shown.cells, shown.since..now)?;
                *shown = ShownRow { cells: cells.into(), since: now };
            }
        }
        now += delay;
        Ok(())
    })?;
    for (row, shown) in rows.iter().enumerate() {
        write_row(row, &shown.cells, shown.since..now)?;
    }
    writeln!(svg.out, "</svg>")?;
    Ok(())
}

fn write_start(film: &Film<'_>, look: Look, out: &mut dyn Write) -> Result<()> {
    let (width, height) = look.pixels(film.size);
    let font = look.cell_width as f64 / ADVANCE;
    write!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" "#
    )?;
    writeln!(out, r#"shape-rendering="crispEdges" font-family="monospace" font-size="{font:.1}">"#)?;
    if !look.transparent {
        writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, look.backdrop())?;
    }
    Ok(())
}

/// A row that is not written yet, because it is not known how long it stays.
#[derive(Clone, Default)]
struct ShownRow {
    cells: Vec<Packed>,
    since: u64,
}

struct Svg<'a> {
    press: Press,
    /// The number of each glyph that has been defined.
    glyphs: BTreeMap<u32, usize>,
    length: u64,
    plays: Option<u32>,
    out: &'a mut dyn Write,
}

impl Svg<'_> {
    fn row(&mut self, cells: &[Packed]) -> Result<String> {
        let look = self.press.look;
        let cells: Vec<Cell> = cells.iter().copied().map(Cell).collect();
        let mut body = blocks(&cells, &look);
        body += &self.letters(&cells)?;
        body += &unseen_text(&cells, &look).unwrap_or_default();
        Ok(body)
    }

    /// Writes a group that is so many pixels down, and is shown for these milliseconds.
    fn group(&mut self, top: usize, body: &str, shown: Range<u64>) -> Result<()> {
        if body.is_empty() {
            return Ok(());
        }
        let hidden = if shown.start > 0 { r#" display="none""# } else { "" };
        write!(self.out, r#"<g transform="translate(0 {top})"{hidden}>"#)?;
        if shown.start > 0 || shown.end < self.length {
            self.show_only(shown)?;
        }
        writeln!(self.out, "{body}</g>")?;
        Ok(())
    }

    /// Writes the animation that hides a group outside these milliseconds.
    fn show_only(&mut self, shown: Range<u64>) -> Result<()> {
        let key_time = |time: u64| (time * KEY_TIME_STEPS / self.length) as f64 / KEY_TIME_STEPS as f64;
        let mut values = String::new();
        let mut times = String::new();
        if shown.start > 0 {
            values += "none;";
            times += "0;";
        }
        values += "inline";
        times += &key_time(shown.start).to_string();
        if shown.end < self.length {
            values += ";none";
            times += &format!(";{}", key_time(shown.end));
        }
        let plays = self.plays.map_or("indefinite".into(), |plays| plays.to_string());
        write!(self.out, r#"<animate attributeName="display" values="{values}" keyTimes="{times}" "#)?;
        write!(self.out, r#"calcMode="discrete" dur="{}ms" repeatCount="{plays}" fill="freeze"/>"#, self.length)?;
        Ok(())
    }

    /// The glyphs other than half blocks. Each is defined in the file when it is first met.
    fn letters(&mut self, cells: &[Cell]) -> Result<String> {
        let look = self.press.look;
        let mut body = String::new();
        for (col, &cell) in cells.iter().enumerate() {
            if cell.width() == 0 || half_block(cell).is_some() {
                continue;
            }
            let x = col * look.cell_width;
            let ink = look.colors(cell).ink;
            let mask = self.press.mask(cell);
            if mask.is_missing {
                // The viewer may have a font for it.
                let text = escaped(&cell.to_string());
                body += &format!(r#"<text x="{x}" y="{}" fill="{ink}">{text}</text>"#, baseline(&look));
                continue;
            }
            let next_number = self.glyphs.len();
            let number = *self.glyphs.entry(cell.glyph() & !PIXELS).or_insert(next_number);
            if number == next_number {
                writeln!(self.out, r#"<defs><path id="g{number}" d="{}"/></defs>"#, outline(mask))?;
            }
            body += &format!(r##"<use href="#g{number}" x="{x}" fill="{ink}"/>"##);
        }
        Ok(body)
    }
}

/// Rows of real pixels, as an image.
fn strip(cells: &[Packed], width: usize, look: &Look) -> String {
    let pixels: Vec<Color> = cells.iter().map(|&cell| look.colors(Cell(cell)).paper).collect();
    if pixels.iter().all(|&pixel| pixel == look.backdrop()) {
        return String::new();
    }
    let png = Packer::default().pack(pixels.chunks_exact(width), &look.theme.into());
    let size = format!(r#"width="{width}" height="{}""#, pixels.len() / width);
    format!(r#"<image {size} style="image-rendering:pixelated" href="data:image/png;base64,{png}"/>"#)
}

/// Backgrounds and half blocks, as one path for each colour.
fn blocks(cells: &[Cell], look: &Look) -> String {
    const UPPER_HALF: u8 = 1;
    const LOWER_HALF: u8 = 2;

    let mut uppers = Vec::with_capacity(cells.len());
    let mut lowers = Vec::with_capacity(cells.len());
    for &cell in cells {
        let Tones { paper, ink } = look.colors(cell);
        let inked = half_block(cell).unwrap_or(0);
        uppers.push(if inked & UPPER_HALF == 0 { paper } else { ink });
        lowers.push(if inked & LOWER_HALF == 0 { paper } else { ink });
    }

    let mut paths: BTreeMap<u32, String> = BTreeMap::new();
    let mut add_strip = |colors: &[Color], lines: Range<usize>| {
        let mut x = 0;
        for run in colors.chunk_by(PartialEq::eq) {
            let color = run[0];
            let width = run.len() * look.cell_width;
            if color != look.backdrop() {
                *paths.entry(color.0).or_default() += &rectangle(x, lines.start, width, lines.len());
            }
            x += width;
        }
    };
    if uppers == lowers {
        add_strip(&uppers, 0..look.cell_height);
    } else {
        let middle = look.cell_height / 2;
        add_strip(&uppers, 0..middle);
        add_strip(&lowers, middle..look.cell_height);
    }
    paths.iter().map(|(&color, path)| format!(r#"<path fill="{}" d="{path}"/>"#, Color(color))).collect()
}

/// The row's real text, if it has any, with spaces for the blocks within it.
fn unseen_text(cells: &[Cell], look: &Look) -> Option<String> {
    let is_text = |cell: &Cell| cell.glyph() & PIXELS == 0 && Mode::pattern(cell.char()).is_none();
    let first = cells.iter().position(is_text)?;
    let last = cells.iter().rposition(is_text)?;
    let piece = |cell: &Cell| if is_text(cell) || cell.width() == 0 { cell.to_string() } else { " ".into() };
    let text = escaped(&cells[first..=last].iter().map(piece).collect::<String>());
    let x = first * look.cell_width;
    let y = baseline(look);
    let length = (last - first + cells[last].width()) * look.cell_width;
    Some(format!(r#"<text x="{x}" y="{y}" textLength="{length}" fill-opacity="0" xml:space="preserve">{text}</text>"#))
}

fn baseline(look: &Look) -> usize {
    look.cell_height * 3 / 4
}

/// Which halves of the cell are ink, if it is no more than that.
fn half_block(cell: Cell) -> Option<u8> {
    let is_ruled = cell.style().contains(Style::UNDERLINE) || cell.style().contains(Style::STRIKE);
    match Mode::pattern(cell.char()) {
        Some((Mode::Half, mask)) if !is_ruled => Some(mask),
        _ => None,
    }
}

fn rectangle(x: usize, y: usize, width: usize, height: usize) -> String {
    format!("M{x} {y}h{width}v{height}h-{width}")
}

/// A path around the ink, with one rectangle for each run of it in each stretch of rows that are alike.
fn outline(mask: &Mask) -> String {
    let rows: Vec<&[bool]> = mask.ink.chunks_exact(mask.width).collect();
    let mut path = String::new();
    let mut y = 0;
    for alike in rows.chunk_by(PartialEq::eq) {
        let mut x = 0;
        for run in alike[0].chunk_by(PartialEq::eq) {
            let is_ink = run[0];
            if is_ink {
                path += &rectangle(x, y, run.len(), alike.len());
            }
            x += run.len();
        }
        y += alike.len();
    }
    path
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
