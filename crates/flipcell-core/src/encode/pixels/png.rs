//! PNG, as kitty's and iTerm2's protocols carry it: made many times a second, and mostly of enlarged art.

use std::mem::replace;

use base64::Engine;

use super::deflate::{Deflater, Repeat};
use super::runs::{Run, RunImage, side_by_side};
use crate::color::{Color, OPAQUE, Shades};
use crate::frame::{Area, Raster};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const BITS_PER_SAMPLE: u8 = 8;
const MOST_ENTRIES: usize = 256;
// Colour types.
const TRUECOLOUR: u8 = 2;
const INDEXED: u8 = 3;
const TRUECOLOUR_WITH_ALPHA: u8 = 6;
// Filters.
const NO_FILTER: u8 = 0;
const UP: u8 = 2;

#[derive(Default)]
pub struct Packer {
    image: RunImage,
    /// All the rows, each after its filter.
    filtered: Vec<Repeat>,
    deflater: Deflater,
}

impl Packer {
    /// The file of some rows of pixels, in base 64.
    pub fn pack(&mut self, pixels: &[Color], width: usize, shades: &Shades) -> String {
        self.image.load(pixels, width);
        self.write(shades)
    }

    /// The same, for some cells of a raster whose pixels are `image`.
    pub(super) fn pack_cells(&mut self, image: &RunImage, cells: Area, raster: &Raster) -> String {
        self.crop(image, cells, raster);
        self.write(&raster.shades)
    }

    /// A number that tells those pixels from any others.
    pub(super) fn hash_cells(&mut self, image: &RunImage, cells: Area, raster: &Raster) -> u64 {
        self.crop(image, cells, raster);
        self.image.hash()
    }

    fn crop(&mut self, image: &RunImage, cells: Area, raster: &Raster) {
        let area = raster.cell.pixels_of(cells);
        self.image.crop_from(image, area, area.height());
    }

    fn write(&mut self, shades: &Shades) -> String {
        let (color_type, channels) = if self.image.make_palette(MOST_ENTRIES) {
            (INDEXED, 1)
        } else if self.image.runs.iter().all(|run| run.color.alpha() == OPAQUE) {
            (TRUECOLOUR, 3)
        } else {
            (TRUECOLOUR_WITH_ALPHA, 4)
        };
        self.filter(channels, shades);

        let mut file = SIGNATURE.to_vec();
        let [width, height] = [self.image.width, self.image.height()].map(|side| (side as u32).to_be_bytes());
        put_chunk(&mut file, b"IHDR", &[&width[..], &height, &[BITS_PER_SAMPLE, color_type, 0, 0, 0]].concat());
        if color_type == INDEXED {
            let palette = self.image.palette.iter().map(|&color| shades.resolve(color));
            put_chunk(&mut file, b"PLTE", &palette.clone().flat_map(Color::channels).collect::<Vec<u8>>());
            let opacities: Vec<u8> = palette.map(Color::alpha).collect();
            if let Some(last) = opacities.iter().rposition(|&opacity| opacity != OPAQUE) {
                put_chunk(&mut file, b"tRNS", &opacities[..=last]);
            }
        }
        put_chunk(&mut file, b"IDAT", self.deflater.compress(&self.filtered));
        put_chunk(&mut file, b"IEND", &[]);
        base64::engine::general_purpose::STANDARD.encode(file)
    }

    fn filter(&mut self, channels: u8, shades: &Shades) {
        for run in &mut self.image.runs {
            run.color = shades.resolve(run.color);
        }
        // The first byte is the lowest.
        let bytes_of = |run: Run| {
            let [alpha, red, green, blue] = run.color.0.to_be_bytes();
            match channels {
                1 => run.entry.into(),
                3 => u32::from_le_bytes([red, green, blue, 0]),
                _ => u32::from_le_bytes([red, green, blue, alpha]),
            }
        };
        let unchanged = Repeat { bytes: 0, size: channels, count: self.image.width as u16 };
        let filtered = &mut self.filtered;
        filtered.clear();
        let mut above: &[Run] = &[];
        for band in &self.image.bands {
            let row = self.image.runs_of(band);
            // Differences between entries mean nothing, so they pay only where they are few.
            let most_differences = if channels == 1 { row.len() / 2 } else { row.len() };
            let differences =
                side_by_side(row, above).map(|(end, own, upper)| (end, subtract(bytes_of(own), bytes_of(upper))));
            if above.is_empty() || !add_row(UP, differences, channels, most_differences, filtered) {
                add_row(NO_FILTER, row.iter().map(|&run| (run.end, bytes_of(run))), channels, row.len(), filtered);
            }
            for _ in 1..band.rows.len() {
                filtered.extend([Repeat::once(UP), unchanged]);
            }
            above = row;
        }
    }
}

/// Each byte of one less that of the other.
#[inline]
fn subtract(own: u32, upper: u32) -> u32 {
    let [own, upper] = [own, upper].map(u32::to_le_bytes);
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

fn put_chunk(file: &mut Vec<u8>, name: &[u8; 4], data: &[u8]) {
    file.extend((data.len() as u32).to_be_bytes());
    let start = file.len();
    file.extend(name);
    file.extend_from_slice(data);
    file.extend(crc32fast::hash(&file[start..]).to_be_bytes());
}
