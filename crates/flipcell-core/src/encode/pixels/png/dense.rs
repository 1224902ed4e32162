//! The rows of a picture that has many runs, as a photo has. They are spelt out, and a library compresses them.

use std::mem::swap;

use zlib_rs::{Deflate, DeflateFlush};

use super::{NO_FILTER, UP, bytes_of};
use crate::encode::pixels::runs::{Run, RunImage};

/// Art packs much smaller for a little searching, and a photo hardly does.
const THOROUGH_LEVEL: i32 = 5;
const QUICK_LEVEL: i32 = 2;
/// Searching more bytes than this would take a good part of a frame's time.
const MOST_SEARCHED: usize = 512 * 1024;
const WINDOW_BITS: u8 = 15;
/// Differences between entries mean nothing, so they pay only where no more than one in this many is not zero.
const RAREST_CHANGE: usize = 8;
/// A run of entries is written this many bytes at a time, so that a short one needs no loop.
const BLOCK: usize = 16;

#[derive(Default)]
pub(super) struct DensePacker {
    row: Vec<u8>,
    above: Vec<u8>,
    /// All the rows, each after its filter.
    filtered: Vec<u8>,
    packed: Vec<u8>,
    /// With its level. Making one takes longer than packing a tile.
    deflate: Option<(Deflate, i32)>,
}

impl DensePacker {
    pub fn pack(&mut self, image: &RunImage, channels: u8) -> &[u8] {
        self.filter(image, channels);
        let level = if channels == 1 && self.filtered.len() <= MOST_SEARCHED { THOROUGH_LEVEL } else { QUICK_LEVEL };
        self.deflate.take_if(|(_, own_level)| *own_level != level);
        let has_header = true;
        let (deflate, _) = self.deflate.get_or_insert_with(|| (Deflate::new(level, has_header, WINDOW_BITS), level));
        deflate.reset();
        self.packed.resize(self.packed.len().max(zlib_rs::compress_bound(self.filtered.len())), 0);
        // It fails only for want of room.
        _ = deflate.compress(&self.filtered, &mut self.packed, DeflateFlush::Finish);
        &self.packed[..deflate.total_out() as usize]
    }

    fn filter(&mut self, image: &RunImage, channels: u8) {
        let length = image.width * usize::from(channels);
        self.filtered.clear();
        self.above.clear();
        self.above.resize(length + BLOCK, 0);
        self.row.resize(length + BLOCK, 0);
        for band in &image.bands {
            match channels {
                1 => spell_out::<1>(image.runs_of(band), &mut self.row),
                3 => spell_out::<3>(image.runs_of(band), &mut self.row),
                _ => spell_out::<4>(image.runs_of(band), &mut self.row),
            }
            let pairs = || self.row[..length].iter().zip(&self.above);
            let changes = || pairs().fold(0_u16, |count, (own, upper)| count + u16::from(own != upper));
            if channels > 1 || usize::from(changes()) * RAREST_CHANGE <= length {
                self.filtered.push(UP);
                self.filtered.extend(pairs().map(|(own, upper)| own.wrapping_sub(*upper)));
            } else {
                self.filtered.push(NO_FILTER);
                self.filtered.extend_from_slice(&self.row[..length]);
            }
            for _ in 1..band.rows.len() {
                self.filtered.push(UP);
                self.filtered.resize(self.filtered.len() + length, 0);
            }
            swap(&mut self.row, &mut self.above);
        }
    }
}

/// Each run may write past its end, where the next then writes over it. So `row` has a block to spare.
fn spell_out<const CHANNELS: usize>(runs: &[Run], row: &mut [u8]) {
    let mut start = 0;
    for &run in runs {
        let bytes = bytes_of(run, CHANNELS as u8);
        let end = usize::from(run.end) * CHANNELS;
        while start < end {
            if CHANNELS == 1 {
                row[start..][..BLOCK].fill(bytes[0]);
                start += BLOCK;
            } else {
                row[start..][..bytes.len()].copy_from_slice(&bytes);
                start += CHANNELS;
            }
        }
        start = end;
    }
}
