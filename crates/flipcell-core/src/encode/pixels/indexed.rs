//! Pixels as entries of an exact palette.

use super::damage::are_alike;
use crate::color::Color;

/// The table of colours seen has a slot for each number of this many bits, which is four times as many as can be used.
const SLOT_BITS: u32 = 10;
/// Knuth's multiplier for hashing.
const SPREAD: u32 = 0x9e37_79b1;
/// Pixels are held against those above them this many at a time.
const CHUNK: usize = 32;

#[derive(Default)]
pub(super) struct Indexed {
    pub width: usize,
    pub palette: Vec<Color>,
    pub entries: Vec<u8>,
}

impl Indexed {
    /// Takes rows of pixels, unless they have more than `most` colours, which is at most 256.
    pub fn fill<'a>(&mut self, rows: impl Iterator<Item = &'a [Color]>, most: usize) -> Option<()> {
        self.palette.clear();
        self.entries.clear();
        let mut slots = [None; 1 << SLOT_BITS];
        let mut above: &[Color] = &[];
        for row in rows {
            self.width = row.len();
            let start = self.entries.len();
            // Enlarged art repeats its rows, but for where a sprite has moved by less than one of its pixels.
            if above.is_empty() {
                self.entries.resize(row.len(), 0);
            } else {
                self.entries.extend_from_within(start - row.len()..);
            }
            for (number, (pixels, entries)) in
                row.chunks(CHUNK).zip(self.entries[start..].chunks_mut(CHUNK)).enumerate()
            {
                if !above.is_empty() && are_alike(pixels, &above[number * CHUNK..]) {
                    continue;
                }
                let mut last = None;
                for (&pixel, entry) in pixels.iter().zip(entries) {
                    *entry = match last {
                        Some((color, known)) if color == pixel => known,
                        _ => entry_of(pixel, &mut slots, &mut self.palette, most)?,
                    };
                    last = Some((pixel, *entry));
                }
            }
            above = row;
        }
        Some(())
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.entries.chunks_exact(self.width.max(1))
    }
}

type Slots = [Option<(Color, u8)>; 1 << SLOT_BITS];

#[inline]
fn entry_of(color: Color, slots: &mut Slots, palette: &mut Vec<Color>, most: usize) -> Option<u8> {
    let mut slot = (color.0.wrapping_mul(SPREAD) >> (u32::BITS - SLOT_BITS)) as usize;
    loop {
        match slots[slot] {
            Some((known, entry)) if known == color => return Some(entry),
            Some(_) => slot = (slot + 1) % slots.len(),
            None if palette.len() == most => return None,
            None => {
                slots[slot] = Some((color, palette.len() as u8));
                palette.push(color);
            }
        }
    }
}
