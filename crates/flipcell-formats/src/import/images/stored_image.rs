//! An image as its file stores it: patches that are laid on one screen in turn. A still has one.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use flipcell_core::animation::{Playback, Sheet};
use flipcell_core::error::Result;
use flipcell_core::limits;
use flipcell_core::sprite::{Extent, Region, Sprite};
use flipcell_core::time::Time;

use super::compositor::Compositor;
use super::damage::{self, DamageLog};
use super::orientation::Orientation;
#[cfg(feature = "icc")]
use super::profile::Profile;
use super::seekable_decoder::SeekableDecoder;
use crate::import::{BYTES_PER_PIXEL, Reading, USUAL_DELAY, check_frames, damaged};

pub type Rgba = [u8; 4];
/// Takes a row of a patch, and its number, in any order.
pub type TakeRow<'a> = &'a mut dyn FnMut(usize, &mut [Rgba]);
/// Gives all the rows that it can before it fails.
pub type Decode = Box<dyn Fn(TakeRow<'_>) -> Result<()> + Send + Sync>;

/// The number of plays by which APNG and WebP mean no end.
pub const FOR_EVER: u32 = 0;

/// What happens to a patch's rectangle once its frame has been shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Disposal {
    Keep,
    Clear,
    Restore,
}

pub struct Patch {
    /// It may reach off the screen.
    pub region: Region,
    /// It is laid over what is there, rather than replacing it.
    pub blends: bool,
    pub disposal: Disposal,
    pub delay: Time,
    pub decode: Decode,
}

pub struct StoredImage {
    /// The format's name.
    pub kind: &'static str,
    /// The size as it is stored, before any turn.
    pub width: usize,
    pub height: usize,
    pub patches: Vec<Patch>,
    pub plays: u32,
    pub orientation: Orientation,
    #[cfg(feature = "icc")]
    pub profile: Option<Profile>,
    pub warnings: Vec<String>,
    is_cut: bool,
    file_bytes: usize,
    /// The pixels of all the patches.
    pixels: u64,
}

impl StoredImage {
    pub fn new(kind: &'static str, width: usize, height: usize, file: &[u8]) -> Result<Self> {
        check_frames(width as u64, height as u64, 1)?;
        Ok(Self {
            kind,
            width,
            height,
            patches: Vec::new(),
            plays: 1,
            orientation: Orientation::default(),
            #[cfg(feature = "icc")]
            profile: None,
            warnings: Vec::new(),
            is_cut: false,
            file_bytes: file.len(),
            pixels: 0,
        })
    }

    pub fn add(&mut self, patch: Patch) -> Result<()> {
        let Region { cols, rows } = &patch.region;
        check_frames(cols.len() as u64, rows.len() as u64, self.patches.len() as u64 + 1)?;
        self.pixels += patch.region.area() as u64;
        limits::check_or(self.pixels, limits::ANIMATED_PIXELS, "pixels in its frames", "make it shorter or smaller")?;
        self.patches.push(patch);
        Ok(())
    }

    /// Makes the screen at least this large.
    pub fn grow(&mut self, width: usize, height: usize) -> Result<()> {
        self.width = self.width.max(width);
        self.height = self.height.max(height);
        check_frames(self.width as u64, self.height as u64, 1)
    }

    /// Adds the one patch of a still.
    pub fn with_still(mut self, decode: Decode) -> Result<Self> {
        let region = self.whole();
        self.add(Patch { region, blends: false, disposal: Disposal::Keep, delay: USUAL_DELAY, decode })?;
        Ok(self)
    }

    pub fn whole(&self) -> Region {
        Region { cols: 0..self.width, rows: 0..self.height }
    }

    /// Takes the colours to be those of an ICC profile.
    #[cfg_attr(not(feature = "icc"), allow(unused_variables))]
    pub fn set_profile(&mut self, icc: &[u8]) {
        #[cfg(feature = "icc")]
        match Profile::read(icc) {
            Ok(profile) => self.profile = profile,
            Err(_) => {
                self.warnings.push("its colour profile cannot be read, so sRGB is assumed; save it as sRGB".into())
            }
        }
    }

    /// Notes that the file ends too soon.
    pub fn warn_of_cut(&mut self) {
        let kind = self.kind;
        self.is_cut = true;
        self.warnings.push(format!("the {kind} is cut short, so its end may be missing; save or download it again"));
    }

    /// Whether damage to this frame is only the early end that has been warned of.
    pub fn is_cut_at(&self, frame: usize) -> bool {
        self.is_cut && frame + 1 == self.patches.len()
    }

    pub fn into_sheet(mut self, path: &Path, reading: &Reading<'_>) -> Result<Sheet> {
        if self.patches.is_empty() {
            return Err(damaged(self.kind, "it has no picture"));
        }
        let mut warnings = std::mem::take(&mut self.warnings);
        let delays: Vec<Time> = self.patches.iter().map(|patch| patch.delay).collect();
        let playback = if self.plays == FOR_EVER { Playback::LOOP } else { Playback::LOOP.times(self.plays) };

        let stored_image = Arc::new(self);
        let bytes = stored_image.frame_bytes() * delays.len() as u64;
        let frame_cache = reading.frame_cache.borrow().clone();
        let start_log = || DamageLog::start(&stored_image, path.into(), &reading.origin);
        let is_untimed = delays.len() == 1;
        let frames = match frame_cache {
            _ if reading.is_small(bytes) => held_frames(&stored_image, reading, &mut warnings)?,
            _ if delays.len() > 1 => frames_decoded_on_demand(&stored_image, start_log(), reading)?,
            None => held_frames(&stored_image, reading, &mut warnings)?,
            Some(frame_cache) => {
                reading.hold(stored_image.file_bytes as u64)?;
                let (width, height) = stored_image.orientation.size(stored_image.width, stored_image.height);
                let log = start_log();
                let origin = reading.origin.clone();
                vec![frame_cache.frame(width, height, move || {
                    let mut screen = Compositor::new(stored_image.clone());
                    log.note(0, screen.paint(0).err().map(|found| found.error).as_ref(), &origin);
                    screen.image
                })]
            }
        };
        let mut sheet = Sheet::timed(frames.into_iter().zip(delays)).with_playback(playback);
        sheet.warnings = warnings;
        sheet.is_untimed = is_untimed;
        Ok(sheet)
    }

    pub fn frame_bytes(&self) -> u64 {
        self.whole().area() as u64 * BYTES_PER_PIXEL
    }
}

fn held_frames(
    stored_image: &Arc<StoredImage>,
    reading: &Reading<'_>,
    warnings: &mut Vec<String>,
) -> Result<Vec<Sprite>> {
    reading.hold(stored_image.frame_bytes() * stored_image.patches.len() as u64)?;
    let mut screen = Compositor::new(stored_image.clone());
    let mut frames = Vec::new();
    let mut has_warned = false;
    for index in 0..stored_image.patches.len() {
        screen.dispose();
        match screen.paint(index) {
            Err(found) if index == 0 && !found.shows_something => return Err(found.error),
            Err(found) if !has_warned && !stored_image.is_cut_at(index) => {
                warnings.push(damage::message(index, &found.error));
                has_warned = true;
            }
            _ => {}
        }
        frames.push(screen.image.clone().into());
    }
    Ok(frames)
}

fn frames_decoded_on_demand(
    stored_image: &Arc<StoredImage>,
    log: Arc<DamageLog>,
    reading: &Reading<'_>,
) -> Result<Vec<Sprite>> {
    reading.hold(stored_image.file_bytes as u64 + SeekableDecoder::most_bytes(stored_image))?;
    let seekable_decoder =
        Arc::new(Mutex::new(SeekableDecoder::start(stored_image.clone(), log, reading.origin.clone())?));
    let (width, height) = stored_image.orientation.size(stored_image.width, stored_image.height);
    let frame = |index| {
        let seekable_decoder = seekable_decoder.clone();
        let make = move || seekable_decoder.lock().unwrap_or_else(PoisonError::into_inner).show(index);
        Sprite::on_demand(Extent { width, height, is_text: false }, make)
    };
    Ok((0..stored_image.patches.len()).map(frame).collect())
}

/// Gives the rows of an image that has been decoded whole, with one to four samples a pixel.
pub fn give_rows(samples: &[u8], width: usize, channels: usize, take: TakeRow<'_>) {
    let mut row = vec![[0; 4]; width];
    for (y, samples) in samples.chunks_exact((width * channels).max(1)).enumerate() {
        fill_row(&mut row, samples, channels);
        take(y, &mut row);
    }
}

pub fn fill_row(row: &mut [Rgba], samples: &[u8], channels: usize) {
    for (pixel, samples) in row.iter_mut().zip(samples.chunks_exact(channels.max(1))) {
        *pixel = match *samples {
            [grey] => [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            [r, g, b] => [r, g, b, 255],
            [r, g, b, alpha, ..] => [r, g, b, alpha],
            [] => [0; 4],
        };
    }
}
