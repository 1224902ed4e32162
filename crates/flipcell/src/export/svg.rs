//! SVG, animated by SMIL so that it needs no script, and the HTML page around it.
//!
//! Each row is written once for each stretch of time in which it stays the same. Glyphs are the same pixels as in a
//! PNG, with the real text lying unseen on top, so that it can be searched, selected and read aloud.

use std::collections::BTreeMap;
use std::io::Write;

use super::film::{Beat, Film};
use super::raster::{Look, Mask, Raster};
use crate::color::Color;
use crate::error::Result;
use crate::frame::Packed;
use crate::frame::cell::PIXELS;
use crate::frame::{Cell, Mode, Style};
use crate::time::millis;

const BEAT: Beat = Beat { unit: millis(1), shortest: 1 };

pub fn write_page(film: &Film<'_>, look: Look, out: &mut dyn Write) -> Result<()> {
    let page = include_str!("player.html")
        .replace("{background}", &look.theme.backdrop().to_string())
        .replace("{text}", &look.theme.text().to_string())
        .replace("{milliseconds}", &film.length(BEAT).to_string())
        .replace("{plays}", &film.plays.map_or("Infinity".into(), |plays| plays.to_string()));
    let (head, tail) = page.split_once("{picture}").unwrap_or_default();
    out.write_all(head.as_bytes())?;
    write(film, look, out)?;
    Ok(out.write_all(tail.as_bytes())?)
}

pub fn write(film: &Film<'_>, look: Look, out: &mut dyn Write) -> Result<()> {
    let ((width, height), font) = (look.pixels(film.size), look.cell_width as f64 / 0.6);
    write!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" "#
    )?;
    writeln!(out, r#"shape-rendering="crispEdges" font-family="monospace" font-size="{font:.1}">"#)?;
    if !look.transparent {
        writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, look.backdrop())?;
    }
    let mut svg =
        Svg { raster: Raster::new(look), glyphs: BTreeMap::new(), length: film.length(BEAT), plays: film.plays, out };
    let (mut rows, mut now): (Vec<(Vec<Packed>, u64)>, u64) = (vec![Default::default(); film.size.rows.into()], 0);
    film.each(BEAT, (0, 1), |frame, delay| {
        for (row, ((shown, since), next)) in
            rows.iter_mut().zip(frame.rows()).enumerate().filter(|(_, (old, new))| old.0 != *new)
        {
            svg.row(row, shown, (*since, now))?;
            (*shown, *since) = (next.into(), now);
        }
        now += delay;
        Ok(())
    })?;
    rows.iter().enumerate().try_for_each(|(row, (shown, since))| svg.row(row, shown, (*since, now)))?;
    Ok(writeln!(svg.out, "</svg>")?)
}

struct Svg<'a> {
    raster: Raster,
    /// The number of each glyph that has been defined.
    glyphs: BTreeMap<u32, usize>,
    length: u64,
    plays: Option<u32>,
    out: &'a mut dyn Write,
}

impl Svg<'_> {
    fn row(&mut self, row: usize, cells: &[Packed], (from, until): (u64, u64)) -> Result<()> {
        let cells: Vec<Cell> = cells.iter().copied().map(Cell).collect();
        let body = self.blocks(&cells) + &self.letters(&cells)?;
        if body.is_empty() {
            return Ok(());
        }
        let hidden = if from > 0 { r#" display="none""# } else { "" };
        write!(self.out, r#"<g transform="translate(0 {})"{hidden}>"#, row * self.raster.look.cell_height)?;
        let steps = [(from > 0, "none", 0), (true, "inline", from), (until < self.length, "none", until)];
        let steps = steps
            .iter()
            .filter(|step| step.0)
            .map(|&(_, value, at)| (value, ((at * 10_000_000 / self.length) as f64 / 1e7).to_string()));
        let (values, times): (Vec<&str>, Vec<String>) = steps.unzip();
        if values.len() > 1 {
            let (values, times, plays) =
                (values.join(";"), times.join(";"), self.plays.map_or("indefinite".into(), |n| n.to_string()));
            write!(
                self.out,
                r#"<animate attributeName="display" values="{values}" keyTimes="{times}" calcMode="discrete" "#
            )?;
            write!(self.out, r#"dur="{}ms" repeatCount="{plays}" fill="freeze"/>"#, self.length)?;
        }
        Ok(writeln!(self.out, "{body}</g>")?)
    }

    /// Backgrounds and half blocks, as one path for each colour.
    fn blocks(&self, cells: &[Cell]) -> String {
        let look = self.raster.look;
        let halves = |&cell: &Cell| match (look.colors(cell), half_block(cell)) {
            ([paper, ink], Some(mask)) => [1, 2].map(|half| if mask & half == 0 { paper } else { ink }),
            ([paper, _], None) => [paper; 2],
        };
        let halves: Vec<[Color; 2]> = cells.iter().map(halves).collect();
        let (whole, upper) = (look.cell_height, look.cell_height / 2);
        let is_solid = halves.iter().all(|[top, bottom]| top == bottom);
        let strips: &[_] = if is_solid { &[(0, 0, whole)] } else { &[(0, 0, upper), (1, upper, whole - upper)] };

        let mut paths: BTreeMap<u32, String> = BTreeMap::new();
        for &(half, y, height) in strips {
            let mut x = 0;
            for run in halves.chunk_by(|a, b| a[half] == b[half]) {
                let width = run.len() * look.cell_width;
                if run[0][half] != look.backdrop() {
                    *paths.entry(run[0][half].0).or_default() += &rectangle(x, y, width, height);
                }
                x += width;
            }
        }
        paths.iter().map(|(&color, path)| format!(r#"<path fill="{}" d="{path}"/>"#, Color(color))).collect()
    }

    fn letters(&mut self, cells: &[Cell]) -> Result<String> {
        let (look, mut body) = (self.raster.look, String::new());
        let baseline = look.cell_height * 3 / 4;
        for (col, &cell) in
            cells.iter().enumerate().filter(|(_, cell)| cell.width() > 0 && half_block(**cell).is_none())
        {
            let (x, ink, mask, count) =
                (col * look.cell_width, look.colors(cell)[1], self.raster.mask(cell), self.glyphs.len());
            if mask.is_missing {
                body += &format!(r#"<text x="{x}" y="{baseline}" fill="{ink}">{}</text>"#, escaped(&cell.to_string()));
                continue;
            }
            let number = *self.glyphs.entry(cell.glyph() & !PIXELS).or_insert(count);
            if number == count {
                writeln!(self.out, r#"<defs><path id="g{number}" d="{}"/></defs>"#, outline(mask))?;
            }
            body += &format!(r##"<use href="#g{number}" x="{x}" fill="{ink}"/>"##);
        }

        let is_text = |cell: &Cell| cell.glyph() & PIXELS == 0 && Mode::pattern(cell.char()).is_none();
        if let (Some(first), Some(last)) = (cells.iter().position(is_text), cells.iter().rposition(is_text)) {
            let piece = |cell: &Cell| if is_text(cell) || cell.width() == 0 { cell.to_string() } else { " ".into() };
            let text = escaped(&cells[first..=last].iter().map(piece).collect::<String>());
            let (x, length) = (first * look.cell_width, (last - first + cells[last].width()) * look.cell_width);
            body += &format!(
                r#"<text x="{x}" y="{baseline}" textLength="{length}" fill-opacity="0" xml:space="preserve">{text}</text>"#
            );
        }
        Ok(body)
    }
}

/// Which halves of the cell are ink, if it is no more than that.
fn half_block(cell: Cell) -> Option<u8> {
    let pattern = Mode::pattern(cell.char()).filter(|_| cell.style().0 & (Style::UNDERLINE | Style::STRIKE).0 == 0);
    pattern.filter(|&(mode, _)| mode == Mode::Half).map(|(_, mask)| mask)
}

fn rectangle(x: usize, y: usize, width: usize, height: usize) -> String {
    format!("M{x} {y}h{width}v{height}h-{width}")
}

fn outline(mask: &Mask) -> String {
    let (rows, mut path, mut y) = (mask.ink.chunks_exact(mask.width).collect::<Vec<_>>(), String::new(), 0);
    for alike in rows.chunk_by(PartialEq::eq) {
        let mut x = 0;
        for run in alike[0].chunk_by(PartialEq::eq) {
            path.extend(run[0].then(|| rectangle(x, y, run.len(), alike.len())));
            x += run.len();
        }
        y += alike.len();
    }
    path
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
