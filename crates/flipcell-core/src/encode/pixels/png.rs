//! PNG, as kitty's and iTerm2's protocols carry it: made many times a second, and mostly of enlarged art.

use std::borrow::Cow;

use base64::Engine;
use zlib_rs::{Deflate, DeflateFlush};

use super::damage::are_alike;
use super::indexed::Indexed;
use crate::color::{Color, OPAQUE, Shades};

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

/// Art packs much smaller for a little searching, and a photo hardly does.
const THOROUGH_LEVEL: i32 = 5;
const QUICK_LEVEL: i32 = 2;
/// Searching more bytes than this would take a good part of a frame's time.
const MOST_SEARCHED: usize = 512 * 1024;
const WINDOW_BITS: u8 = 15;

#[derive(Default)]
pub struct Packer {
    indexed: Indexed,
    lines: Vec<u8>,
    packed: Vec<u8>,
    /// With its level. Making one takes longer than packing a tile.
    deflate: Option<(Deflate, i32)>,
}

impl Packer {
    /// The file of some rows of pixels, in base 64.
    pub fn pack<'a>(&mut self, rows: impl Iterator<Item = &'a [Color]> + Clone, shades: &Shades) -> String {
        let width = rows.clone().next().map_or(0, <[Color]>::len) as u32;
        let height = rows.clone().count() as u32;
        self.lines.clear();
        let color_type = if self.indexed.fill(rows.clone(), MOST_ENTRIES).is_some() {
            self.filter_entries();
            INDEXED
        } else if rows.clone().all(is_opaque) {
            self.filter_colors::<3>(rows, shades);
            TRUECOLOUR
        } else {
            self.filter_colors::<4>(rows, shades);
            TRUECOLOUR_WITH_ALPHA
        };

        let mut file = SIGNATURE.to_vec();
        let header = [&width.to_be_bytes()[..], &height.to_be_bytes(), &[BITS_PER_SAMPLE, color_type, 0, 0, 0]];
        put_chunk(&mut file, b"IHDR", &header.concat());
        if color_type == INDEXED {
            let palette = self.indexed.palette.iter().map(|&color| shades.resolve(color));
            put_chunk(&mut file, b"PLTE", &palette.clone().flat_map(Color::channels).collect::<Vec<u8>>());
            let opacities: Vec<u8> = palette.map(Color::alpha).collect();
            if let Some(last) = opacities.iter().rposition(|&opacity| opacity != OPAQUE) {
                put_chunk(&mut file, b"tRNS", &opacities[..=last]);
            }
        }
        let is_worth_searching = color_type == INDEXED && self.lines.len() <= MOST_SEARCHED;
        put_chunk(&mut file, b"IDAT", self.deflate(if is_worth_searching { THOROUGH_LEVEL } else { QUICK_LEVEL }));
        put_chunk(&mut file, b"IEND", &[]);
        base64::engine::general_purpose::STANDARD.encode(file)
    }

    /// Differences between entries mean nothing, so they pay only where nearly all are zero.
    fn filter_entries(&mut self) {
        const RAREST_CHANGE: usize = 8;
        let mut above: &[u8] = &[];
        for row in self.indexed.rows() {
            let changes = || row.iter().zip(above).fold(0_u16, |count, (a, b)| count + u16::from(a != b));
            if !above.is_empty() && usize::from(changes()) * RAREST_CHANGE <= row.len() {
                self.lines.push(UP);
                self.lines.extend(row.iter().zip(above).map(|(entry, above)| entry.wrapping_sub(*above)));
            } else {
                self.lines.push(NO_FILTER);
                self.lines.extend_from_slice(row);
            }
            above = row;
        }
    }

    fn filter_colors<'a, const CHANNELS: usize>(&mut self, rows: impl Iterator<Item = &'a [Color]>, shades: &Shades) {
        let mut above: Cow<'a, [Color]> = Cow::default();
        for row in rows {
            self.lines.push(UP);
            let start = self.lines.len();
            self.lines.resize(start + row.len() * CHANNELS, 0);
            // Most rows of enlarged art are the one above again, and so all zeros.
            if !above.is_empty() && are_alike(row, &above) {
                continue;
            }
            let is_plain = Color::are_plain(row);
            let row = if is_plain { Cow::from(row) } else { row.iter().map(|&pixel| shades.resolve(pixel)).collect() };
            if above.is_empty() {
                above = vec![Color::TRANSPARENT; row.len()].into();
            }
            let (line, _) = self.lines[start..].as_chunks_mut::<CHANNELS>();
            for (samples, (pixel, above)) in line.iter_mut().zip(row.iter().zip(above.iter())) {
                let own = pixel.0.rotate_left(u8::BITS).to_be_bytes();
                let above = above.0.rotate_left(u8::BITS).to_be_bytes();
                for channel in 0..CHANNELS {
                    samples[channel] = own[channel].wrapping_sub(above[channel]);
                }
            }
            above = row;
        }
    }

    fn deflate(&mut self, level: i32) -> &[u8] {
        self.deflate.take_if(|(_, own_level)| *own_level != level);
        let has_header = true;
        let (deflate, _) = self.deflate.get_or_insert_with(|| (Deflate::new(level, has_header, WINDOW_BITS), level));
        deflate.reset();
        self.packed.resize(self.packed.len().max(zlib_rs::compress_bound(self.lines.len())), 0);
        // It fails only for want of room.
        _ = deflate.compress(&self.lines, &mut self.packed, DeflateFlush::Finish);
        &self.packed[..deflate.total_out() as usize]
    }
}

/// It does not stop early, so that it compiles to vector instructions.
fn is_opaque(row: &[Color]) -> bool {
    row.iter().fold(true, |all, pixel| all & (pixel.alpha() == OPAQUE))
}

fn put_chunk(file: &mut Vec<u8>, name: &[u8; 4], data: &[u8]) {
    file.extend((data.len() as u32).to_be_bytes());
    let start = file.len();
    file.extend(name);
    file.extend_from_slice(data);
    file.extend(zlib_rs::crc32::crc32(0, &file[start..]).to_be_bytes());
}
