//! The commands of kitty's graphics protocol.

use std::fmt;

use super::{STRING_TERMINATOR, put};
use crate::frame::Area;

/// The most base 64 that one command may carry.
const CHUNK: usize = 4096;

/// How commands are put to one terminal. Any that could be answered says `q=2`, so that none is.
#[derive(Clone, Copy)]
pub(super) struct Commands {
    /// They pass through tmux, and images show on placeholders.
    pub is_in_tmux: bool,
    /// The size of a cell is a guess, so the terminal must scale.
    pub scales: bool,
}

impl Commands {
    fn send(self, keys: fmt::Arguments<'_>, out: &mut Vec<u8>) {
        if self.is_in_tmux {
            put(out, format_args!("\x1bPtmux;\x1b\x1b_G{keys}\x1b{STRING_TERMINATOR}{STRING_TERMINATOR}"));
        } else {
            put(out, format_args!("\x1b_G{keys}{STRING_TERMINATOR}"));
        }
    }

    /// The keys that put an image at the cursor and beneath text, or make it ready for placeholders.
    fn placement(self, cells: Area) -> String {
        let size = format!(",c={},r={}", cells.width(), cells.height());
        if self.is_in_tmux { format!("U=1{size}") } else { format!("z=-1,C=1{}", if self.scales { &size } else { "" }) }
    }

    /// Sends a PNG in base 64, and places it. Without an id, nobody can take it away by mistake.
    pub fn upload(self, id: Option<u32>, png: &str, cells: Area, out: &mut Vec<u8>) {
        let id = id.map_or(String::new(), |id| format!("i={id},"));
        let mut keys = format!("a=T,f=100,{id}{},", self.placement(cells));
        let mut rest = png;
        while !rest.is_empty() {
            let chunk;
            (chunk, rest) = rest.split_at(rest.len().min(CHUNK));
            self.send(format_args!("{keys}q=2,m={};{chunk}", u8::from(!rest.is_empty())), out);
            keys.clear();
        }
    }

    pub fn place(self, id: u32, cells: Area, out: &mut Vec<u8>) {
        self.send(format_args!("a=p,i={id},{},q=2", self.placement(cells)), out);
    }

    /// Takes an image off the screen, and keeps it.
    pub fn lift(self, id: u32, out: &mut Vec<u8>) {
        if !self.is_in_tmux {
            self.send(format_args!("a=d,d=i,i={id},q=2"), out);
        }
    }

    pub fn free(self, id: u32, out: &mut Vec<u8>) {
        self.send(format_args!("a=d,d=I,i={id},q=2"), out);
    }
}
