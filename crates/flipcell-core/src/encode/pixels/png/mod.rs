//! PNG, as kitty's and iTerm2's protocols carry it: made many times a second, and mostly of enlarged art.

mod deflate;
mod dense;
mod sparse;

use base64::Engine;

use super::runs::{Run, RunImage};
use crate::color::{Color, OPAQUE, Shades};
use crate::frame::{Area, Raster};
use dense::DensePacker;
use sparse::SparsePacker;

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

/// With fewer pixels than this to a run, working from the bytes is as quick, and finds more.
const FEWEST_PIXELS_PER_RUN: usize = 12;

#[derive(Default)]
pub struct Packer {
    image: RunImage,
    sparse: SparsePacker,
    dense: DensePacker,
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
        if color_type != INDEXED {
            self.image.runs.iter_mut().for_each(|run| run.color = shades.resolve(run.color));
        }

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
        let is_sparse = self.image.runs.len() * FEWEST_PIXELS_PER_RUN <= self.image.width * self.image.height();
        let packed =
            if is_sparse { self.sparse.pack(&self.image, channels) } else { self.dense.pack(&self.image, channels) };
        put_chunk(&mut file, b"IDAT", packed);
        put_chunk(&mut file, b"IEND", &[]);
        base64::engine::general_purpose::STANDARD.encode(file)
    }
}

/// The bytes of each of a run's pixels, with zeros after them.
#[inline(always)]
fn bytes_of(run: Run, channels: u8) -> [u8; 4] {
    let [alpha, red, green, blue] = run.color.0.to_be_bytes();
    match channels {
        1 => [run.entry, 0, 0, 0],
        3 => [red, green, blue, 0],
        _ => [red, green, blue, alpha],
    }
}

fn put_chunk(file: &mut Vec<u8>, name: &[u8; 4], data: &[u8]) {
    file.extend((data.len() as u32).to_be_bytes());
    let start = file.len();
    file.extend(name);
    file.extend_from_slice(data);
    file.extend(zlib_rs::crc32::crc32(0, &file[start..]).to_be_bytes());
}
