//! The commands of kitty's graphics protocol.

use std::fmt;

use super::{STRING_TERMINATOR, put};
use crate::frame::{Area, Raster};

/// The most base 64 that one command may carry.
const CHUNK: usize = 4096;

/// Where an image goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ImagePlacement {
    pub cells: Area,
    /// Only then is it put beneath the text, which makes kitty draw in several passes. Some software renderers smear those.
    is_under_text: bool,
}

impl ImagePlacement {
    pub fn new(cells: Area, raster: &Raster) -> Self {
        Self { cells, is_under_text: cells.rows().any(|row| cells.columns().any(|col| raster.has_glyph(col, row))) }
    }
}

/// How commands are put to one terminal. Any that could be answered says `q=2`, so that none is.
#[derive(Clone, Copy)]
pub(super) struct Commands {
    /// They pass through tmux, and images show on placeholders.
    pub is_in_tmux: bool,
}

impl Commands {
    fn send(self, keys: fmt::Arguments<'_>, out: &mut Vec<u8>) {
        if self.is_in_tmux {
            put(out, format_args!("\x1bPtmux;\x1b\x1b_G{keys}\x1b{STRING_TERMINATOR}{STRING_TERMINATOR}"));
        } else {
            put(out, format_args!("\x1b_G{keys}{STRING_TERMINATOR}"));
        }
    }

    /// The keys that put an image at the cursor, or make it ready for placeholders.
    ///
    /// The cells are always named, since ours may be a pixel out: Ghostty and Warp count their margins in the window.
    fn placement(self, ImagePlacement { cells, is_under_text }: ImagePlacement) -> String {
        let size = format!(",c={},r={}", cells.width(), cells.height());
        if self.is_in_tmux {
            return format!("U=1{size}");
        }
        format!("C=1{size}{}", if is_under_text { ",z=-1" } else { "" })
    }

    /// Sends a PNG in base 64, and places it. Without an id, nobody can take it away by mistake.
    pub fn upload(self, id: Option<u32>, png: &str, spot: ImagePlacement, out: &mut Vec<u8>) {
        let id = id.map_or(String::new(), |id| format!("i={id},"));
        let mut keys = format!("a=T,f=100,{id}{},", self.placement(spot));
        let mut rest = png;
        while !rest.is_empty() {
            let chunk;
            (chunk, rest) = rest.split_at(rest.len().min(CHUNK));
            self.send(format_args!("{keys}q=2,m={};{chunk}", u8::from(!rest.is_empty())), out);
            keys.clear();
        }
    }

    pub fn place(self, id: u32, spot: ImagePlacement, out: &mut Vec<u8>) {
        self.send(format_args!("a=p,i={id},{},q=2", self.placement(spot)), out);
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
