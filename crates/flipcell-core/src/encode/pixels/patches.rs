//! Chooses the rectangles to send where an image takes its cells, as sixel and iTerm2's do.
//!
//! No image goes over a glyph. So text is never painted out and written again, which would flicker.

use crate::frame::{Area, Raster};

/// Rectangles that hold each cell of `within` that is `wanted` and has no glyph.
pub(super) fn cover(raster: &Raster, within: Area, wanted: &[Area]) -> Vec<Area> {
    let mut done = Vec::new();
    let mut open: Vec<Area> = Vec::new();
    let mut is_wanted = vec![false; within.right.max(0) as usize];
    for row in within.rows() {
        is_wanted.fill(false);
        for area in wanted.iter().map(|area| area.intersection(within)).filter(|area| area.rows().contains(&row)) {
            for col in area.columns() {
                is_wanted[col as usize] = !raster.has_glyph(col, row);
            }
        }
        let mut above = std::mem::take(&mut open);
        let mut left = 0;
        for run in is_wanted.chunk_by(PartialEq::eq) {
            let right = left + run.len() as i32;
            if run[0] {
                let same_span = above.iter().position(|area| area.columns() == (left..right));
                let top = same_span.map_or(row, |index| above.swap_remove(index).top);
                open.push(Area { left, top, right, bottom: row + 1 });
            }
            left = right;
        }
        done.append(&mut above);
    }
    done.append(&mut open);
    done.sort_by_key(|area| (area.top, area.left));
    done
}
