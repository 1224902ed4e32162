//! The peers that run in this process. Each is driven by its cheapest public route.

use std::io::Write;
use std::mem::swap;

use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::{TerminalOptions, Viewport};
use termwiz::caps::{Capabilities, ColorLevel, ProbeHints};
use termwiz::color::ColorAttribute;
use termwiz::render::{RenderTty, terminfo::TerminfoRenderer};
use termwiz::surface::Surface;

use crate::workloads::{Cell, DEFAULT};
use crate::{Peer, Runner};

pub trait Renderer {
    /// Copies the whole next grid into the peer's own buffer.
    fn fill(&mut self, grid: &[Cell]);
    /// Appends the bytes that make the terminal show that grid.
    fn encode(&mut self, out: &mut Vec<u8>);
}

pub type Constructor = fn(width: usize, height: usize) -> Box<dyn Renderer>;

pub const NAIVE: Peer = Peer { name: "naive", runner: Runner::BuiltIn(naive) };
pub const RATATUI: Peer = Peer { name: "ratatui", runner: Runner::BuiltIn(ratatui) };
pub const TERMWIZ: Peer = Peer { name: "termwiz", runner: Runner::BuiltIn(termwiz) };
pub const FLIPCELL: Peer = Peer { name: "flipcell", runner: Runner::BuiltIn(flipcell) };
pub const BUILT_IN: [Peer; 4] = [NAIVE, RATATUI, TERMWIZ, FLIPCELL];

// The first digit of an SGR code that sets a colour.
const FOREGROUND: u8 = 3;
const BACKGROUND: u8 = 4;

/// The terminal's own colour has none.
fn rgb(colour: u32) -> Option<(u8, u8, u8)> {
    let [_, r, g, b] = colour.to_be_bytes();
    (colour != DEFAULT).then_some((r, g, b))
}

/// Redraws every cell with `write!`, naming a colour only when it changes.
struct Naive {
    width: usize,
    grid: Vec<Cell>,
}

pub fn naive(width: usize, _: usize) -> Box<dyn Renderer> {
    Box::new(Naive { width, grid: Vec::new() })
}

impl Renderer for Naive {
    fn fill(&mut self, grid: &[Cell]) {
        grid.clone_into(&mut self.grid);
    }

    fn encode(&mut self, out: &mut Vec<u8>) {
        let mut fg = None;
        let mut bg = None;
        for (y, row) in self.grid.chunks(self.width).enumerate() {
            write!(out, "\x1b[{};1H", y + 1).unwrap();
            for cell in row {
                if fg != Some(cell.fg) {
                    write_colour(out, FOREGROUND, cell.fg);
                    fg = Some(cell.fg);
                }
                if bg != Some(cell.bg) {
                    write_colour(out, BACKGROUND, cell.bg);
                    bg = Some(cell.bg);
                }
                out.extend_from_slice(cell.ch.encode_utf8(&mut [0; 4]).as_bytes());
            }
        }
    }
}

fn write_colour(out: &mut Vec<u8>, layer: u8, colour: u32) {
    match rgb(colour) {
        Some((r, g, b)) => write!(out, "\x1b[{layer}8;2;{r};{g};{b}m").unwrap(),
        None => write!(out, "\x1b[{layer}9m").unwrap(),
    }
}

/// flipcell's public `Frame` and `Encoder`, with their default settings.
struct Flipcell {
    frame: flipcell::Frame,
    encoder: flipcell::Encoder,
}

pub fn flipcell(width: usize, height: usize) -> Box<dyn Renderer> {
    let frame = flipcell::Frame::new(width as u16, height as u16);
    Box::new(Flipcell { frame, encoder: flipcell::Encoder::new() })
}

impl Renderer for Flipcell {
    fn fill(&mut self, grid: &[Cell]) {
        let colour = |hex| if hex == DEFAULT { flipcell::Color::DEFAULT } else { flipcell::Color::hex(hex) };
        let width = self.frame.size().cols.into();
        for (row, cells) in (0..).zip(grid.chunks(width)) {
            for (col, cell) in (0..).zip(cells) {
                self.frame.set(col, row, flipcell::Cell::new(cell.ch, colour(cell.fg), colour(cell.bg)));
            }
        }
    }

    fn encode(&mut self, out: &mut Vec<u8>) {
        self.encoder.encode(&self.frame, out);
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
        let colour = |hex| rgb(hex).map_or(Color::Reset, Color::from);
        self.swap_buffers(); // Also blanks the new buffer, so it counts as filling.
        for (to, from) in self.current_buffer_mut().content.iter_mut().zip(grid) {
            to.set_char(from.ch).set_fg(colour(from.fg)).set_bg(colour(from.bg));
        }
    }

    fn encode(&mut self, out: &mut Vec<u8>) {
        // ratatui owns its writer, so it is lent ours, which spares a copy.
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
        let colour = |hex| match rgb(hex) {
            Some(rgb) => ColorAttribute::TrueColorWithDefaultFallback(rgb.into()),
            None => ColorAttribute::Default,
        };
        for (to, from) in self.next.screen_cells().into_iter().flatten().zip(grid) {
            let mut attributes = termwiz::cell::CellAttributes::default();
            attributes.set_foreground(colour(from.fg)).set_background(colour(from.bg));
            *to = termwiz::cell::Cell::new(from.ch, attributes);
        }
    }

    fn encode(&mut self, out: &mut Vec<u8>) {
        let changes = self.shown.diff_screens(&self.next);
        let mut tty = MemoryTty { out, size: self.next.dimensions() };
        self.renderer.render_to(&changes, &mut tty).unwrap();
        swap(&mut self.shown, &mut self.next);
    }
}

struct MemoryTty<'a> {
    out: &'a mut Vec<u8>,
    size: (usize, usize),
}

impl Write for MemoryTty<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl RenderTty for MemoryTty<'_> {
    fn get_size_in_cells(&mut self) -> termwiz::Result<(usize, usize)> {
        Ok(self.size)
    }
}
