//! Recorded sounds.

#[cfg(feature = "audio")]
mod compressed;
mod wav;

use std::ops::RangeInclusive;
use std::path::Path;

use flipcell_core::error::Result;
use flipcell_core::limits;
use flipcell_core::sound::Sound;

use super::{Importer, Reading, damaged};

const RATES: RangeInclusive<u32> = 100..=768_000;

/// Reads a WAV file or, with the cargo feature `audio`, Ogg Vorbis, MP3, FLAC or a compressed WAV. Its channels are
/// mixed into one.
///
/// # Errors
/// If it cannot be read, is damaged or of another kind, or is over a [limit](flipcell_core::limits).
pub fn open_sound(path: impl AsRef<Path>) -> Result<Sound> {
    Importer::new().open_sound(path)
}

impl Importer {
    /// Reads a sound, which may be [embedded](Importer::with_file).
    ///
    /// # Errors
    /// As [`open_sound`].
    pub fn open_sound(&self, path: impl AsRef<Path>) -> Result<Sound> {
        Reading::new(self, path.as_ref()).sound(path.as_ref())
    }
}

impl Reading<'_> {
    pub fn sound(&self, path: &Path) -> Result<Sound> {
        let bytes = self.bytes(path, limits::DECODED_BYTES)?;
        let read = || match wav::read(&bytes, self)? {
            Some(sound) => Ok(sound),
            #[cfg(feature = "audio")]
            None => compressed::read(&bytes, self),
            #[cfg(not(feature = "audio"))]
            None => Err(flipcell_core::error::Error::new(
                flipcell_core::error::ErrorKind::Unsupported,
                "it is no plain WAV; save it as one, or turn on flipcell's cargo feature audio",
            )),
        };
        let sound = read().map_err(|error| error.in_file(path))?;
        Ok(sound.with_name(&path.file_stem().unwrap_or_default().to_string_lossy()))
    }
}

fn check_rate(channels: usize, rate: u32) -> Result<()> {
    if channels == 0 || !RATES.contains(&rate) {
        return Err(damaged("sound", &format!("it has {channels} channels at {rate} Hz")));
    }
    Ok(())
}
