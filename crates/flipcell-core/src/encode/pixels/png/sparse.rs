//! The rows of a picture that has few runs, as enlarged art has. They are filtered and compressed as runs.

use std::mem::replace;

use super::deflate::{Deflater, Repeat};
use super::{NO_FILTER, UP, bytes_of};
use crate::encode::pixels::runs::{Run, RunImage, side_by_side};

#[derive(Default)]
pub(super) struct SparsePacker {
    /// All the rows, each after its filter.
    filtered: Vec<Repeat>,
    deflater: Deflater,
}

impl SparsePacker {
    pub fn pack(&mut self, image: &RunImage, channels: u8) -> &[u8] {
        let unchanged = Repeat { bytes: 0, size: channels, count: image.width as u16 };
        let filtered = &mut self.filtered;
        filtered.clear();
        let mut above: &[Run] = &[];
        for band in &image.bands {
            let row = image.runs_of(band);
            // Differences between entries mean nothing, so they pay only where they are few.
            let most_differences = if channels == 1 { row.len() / 2 } else { row.len() };
            let differences = side_by_side(row, above)
                .map(|(end, own, upper)| (end, subtract(bytes_of(own, channels), bytes_of(upper, channels))));
            if above.is_empty() || !add_row(UP, differences, channels, most_differences, filtered) {
                let stretches = row.iter().map(|&run| (run.end, u32::from_le_bytes(bytes_of(run, channels))));
                add_row(NO_FILTER, stretches, channels, row.len(), filtered);
            }
            for _ in 1..band.rows.len() {
                filtered.extend([Repeat::once(UP), unchanged]);
            }
            above = row;
        }
        self.deflater.compress(&self.filtered)
    }
}

/// Each byte of one less that of the other.
#[inline]
fn subtract(own: [u8; 4], upper: [u8; 4]) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|at| own[at].wrapping_sub(upper[at])))
}

/// Adds a row, given as the end and the bytes of each stretch, unless it has more than `most` runs. Says whether it has.
#[inline]
fn add_row(
    filter: u8,
    stretches: impl Iterator<Item = (u16, u32)>,
    size: u8,
    most: usize,
    rows: &mut Vec<Repeat>,
) -> bool {
    let before = rows.len();
    let mut open = Repeat::once(filter);
    let mut start = 0;
    for (end, bytes) in stretches {
        let is_first = start == 0;
        let count = end - replace(&mut start, end);
        if bytes == open.bytes && !is_first {
            open.count += count;
        } else if rows.len() - before < most {
            rows.push(replace(&mut open, Repeat { bytes, size, count }));
        } else {
            rows.truncate(before);
            return false;
        }
    }
    rows.push(open);
    true
}
