//! The peers that run in this process. Each is driven by its cheapest public route.

use crate::workloads::{Cell, DEFAULT};
use ratatui::{TerminalOptions, Viewport, backend::CrosstermBackend, layout::Rect, style::Color};
use std::{io::Write, mem::swap};
use termwiz::caps::{Capabilities, ColorLevel, ProbeHints};
use termwiz::color::ColorAttribute;
use termwiz::render::{RenderTty, terminfo::TerminfoRenderer};
use termwiz::surface::Surface;

pub trait Renderer {
    /// Copies the whole next grid into the peer's own buffer.
    fn fill(&mut self, grid: &[Cell]);
    /// Appends the bytes that make the terminal show that grid.
    fn encode(&mut self, out: &mut Vec<u8>);
}

pub type Constructor = fn(width: usize, height: usize) -> Box<dyn Renderer>;
pub const BUILT_IN: [(&str, Constructor); 4] =
    [("naive", naive), ("ratatui", ratatui), ("termwiz", termwiz), ("flipcell", flipcell)];

fn rgb(colour: u32) -> Option<(u8, u8, u8)> {
    (colour != DEFAULT).then_some(((colour >> 16) as u8, (colour >> 8) as u8, colour as u8))
}

/// Redraws every cell with `write!`, naming a colour only when it changes.
struct Naive {
    width: usize,
    grid: Vec<Cell>,
}

fn naive(width: usize, _: usize) -> Box<dyn Renderer> {
    Box::new(Naive { width, grid: Vec::new() })
}

impl Renderer for Naive {
    fn fill(&mut self, grid: &[Cell]) {
        grid.clone_into(&mut self.grid);
    }

    fn encode(&mut self, out: &mut Vec<u8>) {
        let mut pen = [u32::MAX; 2];
        for (y, row) in self.grid.chunks(self.width).enumerate() {
            write!(out, "\x1b[{};1H", y + 1).unwrap();
            for cell in row {
                for (layer, colour, held) in [(3, cell.fg, pen[0]), (4, cell.bg, pen[1])] {
                    match rgb(colour) {
                        _ if colour == held => {}
                        Some((r, g, b)) => write!(out, "\x1b[{layer}8;2;{r};{g};{b}m").unwrap(),
                        None => write!(out, "\x1b[{layer}9m").unwrap(),
                    }
                }
                pen = [cell.fg, cell.bg];
                out.extend_from_slice(cell.ch.encode_utf8(&mut [0; 4]).as_bytes());
            }
        }
    }
}

/// flipcell's public `Frame` and `Encoder`, with their default settings.
struct Flipcell(flipcell::Frame, flipcell::Encoder);

pub fn flipcell(width: usize, height: usize) -> Box<dyn Renderer> {
    Box::new(Flipcell(flipcell::Frame::new(width as u16, height as u16), flipcell::Encoder::new()))
}

impl Renderer for Flipcell {
    fn fill(&mut self, grid: &[Cell]) {
        let colour = |c| if c == DEFAULT { flipcell::Color::DEFAULT } else { flipcell::Color::hex(c) };
        for (row, cells) in (0..).zip(grid.chunks(self.0.size().cols.into())) {
            for (col, cell) in (0..).zip(cells) {
                self.0.set(col, row, flipcell::Cell::new(cell.ch, colour(cell.fg), colour(cell.bg)));
            }
        }
    }

    fn encode(&mut self, out: &mut Vec<u8>) {
        self.1.encode(&self.0, out);
    }
}

type Ratatui = ratatui::Terminal<CrosstermBackend<Vec<u8>>>;

fn ratatui(width: usize, height: usize) -> Box<dyn Renderer> {
    ratatui::crossterm::style::force_color_output(true);
    let viewport = Viewport::Fixed(Rect::new(0, 0, width as u16, height as u16));
    Box::new(Ratatui::with_options(CrosstermBackend::new(Vec::new()), TerminalOptions { viewport }).unwrap())
}

impl Renderer for Ratatui {
    fn fill(&mut self, grid: &[Cell]) {
        let colour = |c| rgb(c).map_or(Color::Reset, Color::from);
        self.swap_buffers(); // Also blanks the new buffer, so it counts as filling.
        for (to, from) in self.current_buffer_mut().content.iter_mut().zip(grid) {
            to.set_char(from.ch).set_fg(colour(from.fg)).set_bg(colour(from.bg));
        }
    }

    fn encode(&mut self, out: &mut Vec<u8>) {
        swap(out, self.backend_mut().writer_mut());
        self.flush().unwrap();
        swap(out, self.backend_mut().writer_mut());
    }
}

struct Termwiz {
    shown: Surface,
    next: Surface,
    renderer: TerminfoRenderer,
}

fn termwiz(width: usize, height: usize) -> Box<dyn Renderer> {
    let hints = ProbeHints::default().color_level(Some(ColorLevel::TrueColor));
    let renderer = TerminfoRenderer::new(Capabilities::new_with_hints(hints).unwrap());
    Box::new(Termwiz { shown: Surface::new(width, height), next: Surface::new(width, height), renderer })
}

impl Renderer for Termwiz {
    fn fill(&mut self, grid: &[Cell]) {
        let colour =
            |c| rgb(c).map_or(ColorAttribute::Default, |c| ColorAttribute::TrueColorWithDefaultFallback(c.into()));
        for (to, from) in self.next.screen_cells().into_iter().flatten().zip(grid) {
            let mut attributes = termwiz::cell::CellAttributes::default();
            attributes.set_foreground(colour(from.fg)).set_background(colour(from.bg));
            *to = termwiz::cell::Cell::new(from.ch, attributes);
        }
    }

    fn encode(&mut self, out: &mut Vec<u8>) {
        let changes = self.shown.diff_screens(&self.next);
        self.renderer.render_to(&changes, &mut MemoryTty(out, self.next.dimensions())).unwrap();
        swap(&mut self.shown, &mut self.next);
    }
}

struct MemoryTty<'a>(&'a mut Vec<u8>, (usize, usize));

impl Write for MemoryTty<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl RenderTty for MemoryTty<'_> {
    fn get_size_in_cells(&mut self) -> termwiz::Result<(usize, usize)> {
        Ok(self.1)
    }
}
