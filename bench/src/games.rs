//! The frames of a real game, as a workload for encoders.

use flipcell::game::Game;
use flipcell::{Color, Frame, Size};
use framecosts::games::Play;

use crate::workloads::{Cell, DEFAULT, FRAMES, Workload};

pub fn record(mut play: Play<impl Game>) -> Workload {
    let Size { cols, rows } = play.session.size();
    let mut frames = Vec::new();
    for _ in 0..FRAMES {
        play.step();
        frames.push(cells_of(play.session.frame()));
    }
    Workload { width: cols.into(), height: rows.into(), frames }
}

fn cells_of(frame: &Frame) -> Vec<Cell> {
    frame.cells().map(|cell| Cell { ch: cell.char(), fg: number_of(cell.fg()), bg: number_of(cell.bg()) }).collect()
}

fn number_of(color: Color) -> u32 {
    if color == Color::DEFAULT {
        return DEFAULT;
    }
    let [r, g, b, _] = color.to_rgba();
    // ncurses takes the lowest numbers for the palette's colours.
    u32::from_be_bytes([0, r, g, b]).max(8)
}
