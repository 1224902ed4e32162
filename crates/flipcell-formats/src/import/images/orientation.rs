//! Exif's orientation, which says how a picture is to be turned upright.

use flipcell_core::sprite::Region;

// Each is named for the sides on which the stored first row and first column belong.
const TOP_RIGHT: usize = 2;
const BOTTOM_RIGHT: usize = 3;
const BOTTOM_LEFT: usize = 4;
const LEFT_TOP: usize = 5;
const RIGHT_TOP: usize = 6;
const RIGHT_BOTTOM: usize = 7;
const LEFT_BOTTOM: usize = 8;

/// What is done to the stored picture, in this order. Widths and heights that it is given are the stored ones.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Orientation {
    flips_x: bool,
    flips_y: bool,
    swaps_axes: bool,
}

impl Orientation {
    pub fn of(exif: &[u8]) -> Self {
        // JPEG's name for the data is often copied with it into other formats.
        let number = number_in(exif.strip_prefix(b"Exif\0\0").unwrap_or(exif)).unwrap_or_default();
        Self {
            flips_x: matches!(number, TOP_RIGHT | BOTTOM_RIGHT | RIGHT_BOTTOM | LEFT_BOTTOM),
            flips_y: matches!(number, BOTTOM_RIGHT | BOTTOM_LEFT | RIGHT_TOP | RIGHT_BOTTOM),
            swaps_axes: matches!(number, LEFT_TOP | RIGHT_TOP | RIGHT_BOTTOM | LEFT_BOTTOM),
        }
    }

    pub fn size(self, width: usize, height: usize) -> (usize, usize) {
        if self.swaps_axes { (height, width) } else { (width, height) }
    }

    #[inline]
    pub fn place(self, x: usize, y: usize, width: usize, height: usize) -> (usize, usize) {
        let x = if self.flips_x { width - 1 - x } else { x };
        let y = if self.flips_y { height - 1 - y } else { y };
        if self.swaps_axes { (y, x) } else { (x, y) }
    }

    pub fn region(self, stored: &Region, width: usize, height: usize) -> Region {
        let Region { cols, rows } = stored.clone();
        let cols = if self.flips_x { width - cols.end..width - cols.start } else { cols };
        let rows = if self.flips_y { height - rows.end..height - rows.start } else { rows };
        if self.swaps_axes { Region { cols: rows, rows: cols } } else { Region { cols, rows } }
    }
}

/// Exif data is a TIFF structure, and the orientation is an entry of its first image file directory (IFD).
fn number_in(exif: &[u8]) -> Option<usize> {
    const SHORT: usize = 2;
    const LONG: usize = 4;
    const FIRST_IFD_OFFSET: usize = 4;
    const ENTRY_BYTES: usize = 12;
    const VALUE_OFFSET: usize = 8;
    const ORIENTATION_TAG: usize = 0x0112;

    let is_big_endian = exif.starts_with(b"MM");
    let number = |offset: usize, length: usize| {
        let bytes = exif.get(offset..)?.get(..length)?.iter();
        let append = |sum, &byte| sum << 8 | usize::from(byte);
        Some(if is_big_endian { bytes.fold(0, append) } else { bytes.rev().fold(0, append) })
    };
    let directory = number(FIRST_IFD_OFFSET, LONG)?;
    let count = number(directory, SHORT)?;
    let mut entries = (0..count).map(|index| directory + SHORT + index * ENTRY_BYTES);
    let entry = entries.find(|&entry| number(entry, SHORT) == Some(ORIENTATION_TAG))?;
    number(entry + VALUE_OFFSET, SHORT)
}
