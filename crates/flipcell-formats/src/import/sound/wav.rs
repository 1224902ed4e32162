//! WAV files of plain samples, which open without any cargo feature.

use flipcell_core::error::Result;
use flipcell_core::sound::Sound;

use super::check_rate;
use crate::import::{Reading, damaged};

// The codes of formats, as Microsoft's mmreg.h has them.
const WHOLE_NUMBERS: u16 = 1;
const FLOATS: u16 = 3;
/// The real code is then at the start of a GUID, further on.
const EXTENSIBLE: u16 = 0xfffe;
const EXTENDED_CODE_AT: usize = 24;
/// The upper half of the mask of speakers, in which only two bits have a meaning.
const SPEAKERS_HIGH_AT: usize = 22;
const SPEAKERS_HIGH: u16 = 0b11;
/// Of a compressed file.
const MOST_CHANNELS: usize = 8;

struct WavFormat {
    channels: usize,
    rate: u32,
    sample_bytes: usize,
    are_floats: bool,
}

/// What follows the signature, if the file is a WAV.
pub fn chunks_of(bytes: &[u8]) -> Option<&[u8]> {
    match bytes {
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', chunks @ ..]
        | [b'R', b'F', b'6', b'4', _, _, _, _, b'W', b'A', b'V', b'E', chunks @ ..] => Some(chunks),
        _ => None,
    }
}

/// The sound, unless the file is no WAV, or is a compressed one.
pub fn read(bytes: &[u8], reading: &Reading<'_>) -> Result<Option<Sound>> {
    let Some(mut rest) = chunks_of(bytes) else { return Ok(None) };
    let mut format = None;
    let mut is_compressed = false;
    while let Some((&[a, b, c, d, length @ ..], after)) = rest.split_first_chunk::<8>() {
        // A program that writes to a pipe cannot go back to fill in the length, and leaves it at zero or too long.
        let length = (u32::from_le_bytes(length) as usize).min(after.len());
        match &[a, b, c, d] {
            b"fmt " => {
                format = WavFormat::read(&after[..length])?;
                is_compressed = format.is_none();
            }
            b"data" if is_compressed => return Ok(None),
            b"data" => {
                let format = format.ok_or_else(|| damaged("WAV", "its samples come before their format"))?;
                return format.sound(if length == 0 { after } else { &after[..length] }, reading).map(Some);
            }
            _ => {}
        }
        rest = after.get(length.next_multiple_of(2)..).unwrap_or_default();
    }
    Err(damaged("WAV", "it has no samples"))
}

impl WavFormat {
    fn read(chunk: &[u8]) -> Result<Option<Self>> {
        let word = |at: usize| match chunk.get(at..at + 2) {
            Some(&[low, high]) => Ok(u16::from_le_bytes([low, high])),
            _ => Err(damaged("WAV", "its format is cut short")),
        };
        let code = if word(0)? == EXTENSIBLE { word(EXTENDED_CODE_AT)? } else { word(0)? };
        let format = Self {
            channels: word(2)?.into(),
            rate: u32::from(word(4)?) | u32::from(word(6)?) << u16::BITS,
            sample_bytes: word(14)?.div_ceil(8).into(),
            are_floats: code == FLOATS,
        };
        if !matches!((code, format.sample_bytes), (WHOLE_NUMBERS, 1..=4) | (FLOATS, 4 | 8)) {
            // Symphonia overflows as it gives each channel a speaker, if it runs out of those.
            if word(0)? == EXTENSIBLE && (format.channels > MOST_CHANNELS || word(SPEAKERS_HIGH_AT)? > SPEAKERS_HIGH) {
                return Err(damaged("WAV", "its channels do not match its speakers"));
            }
            return Ok(None);
        }
        check_rate(format.channels, format.rate)?;
        Ok(Some(format))
    }

    fn sound(&self, data: &[u8], reading: &Reading<'_>) -> Result<Sound> {
        let frames = data.chunks_exact(self.channels * self.sample_bytes);
        if frames.len() == 0 {
            return Err(damaged("WAV", "it has no samples"));
        }
        reading.hold((frames.len() * size_of::<f32>()) as u64)?;
        let sum = |frame: &[u8]| frame.chunks_exact(self.sample_bytes).map(|sample| self.level(sample)).sum::<f32>();
        Ok(Sound::from_samples(self.rate, frames.map(|frame| sum(frame) / self.channels as f32)))
    }

    fn level(&self, sample: &[u8]) -> f32 {
        let whole = match *sample {
            [a, b, c, d] if self.are_floats => return f32::from_le_bytes([a, b, c, d]),
            [a, b, c, d, e, f, g, h] => return f64::from_le_bytes([a, b, c, d, e, f, g, h]) as f32,
            // Only samples of one byte have no sign.
            [only] => [0, 0, 0, only ^ 0x80],
            [low, high] => [0, 0, low, high],
            [low, middle, high] => [0, low, middle, high],
            [a, b, c, d] => [a, b, c, d],
            _ => [0; 4],
        };
        i32::from_le_bytes(whole) as f32 / -(i32::MIN as f32)
    }
}
