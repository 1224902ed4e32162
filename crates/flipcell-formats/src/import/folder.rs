//! A folder of frames, or of animations.

use std::path::{Path, PathBuf};

use flipcell_core::animation::{Clip, Sheet};
use flipcell_core::error::{Error, Result};
use flipcell_core::limits;
use flipcell_core::sprite::Sprite;
use flipcell_core::time::Time;

use super::detect::ART_ENDINGS;
use super::formats::is_image_ending;
use super::frame_cache::FrameCache;
use super::names::{self, natural_key};
use super::{Options, Reading, files};

/// The sheet that a folder's files are making.
#[derive(Default)]
struct Pile {
    frames: Vec<(Sprite, Time)>,
    /// For each frame, its file's name if that is a still.
    names: Vec<String>,
    clips: Vec<(String, Clip<usize>)>,
    warnings: Vec<String>,
    has_timed_frames: bool,
    has_more_than_plain_text: bool,
}

impl Pile {
    fn add(&mut self, path: &Path, sheet: &Sheet, is_clip: bool) -> Result<()> {
        let first = self.frames.len();
        let stem = stem_of(path);
        self.has_timed_frames |= !sheet.is_untimed;
        self.has_more_than_plain_text |= !sheet.is_plain_text;
        self.frames.extend(sheet.frames().iter().cloned().zip(sheet.delays().iter().copied()));
        self.names.resize(self.frames.len(), if is_clip { String::new() } else { stem.clone() });
        if is_clip {
            let clip = Clip::new(first..self.frames.len()).delays(sheet.delays().iter().copied());
            self.clips.push((stem, clip.looped()));
        }
        self.warnings.extend(sheet.warnings().iter().map(|warning| format!("{}: {warning}", name_of(path))));
        limits::check(self.frames.len() as u64, limits::FRAMES, "frames")
    }

    fn into_sheet(mut self) -> Sheet {
        let mut sheet = Sheet::timed(self.frames);
        sheet.is_untimed = !self.has_timed_frames;
        sheet.is_plain_text = !self.has_more_than_plain_text;
        for series in names::series(self.names.iter().map(String::as_str)) {
            if !series.stem.is_empty() {
                self.clips.push((series.stem, sheet.select(series.frames)));
            }
        }
        names::tell_apart(&mut self.clips);
        sheet.warnings = self.warnings;
        sheet.with_new_clips(self.clips)
    }
}

impl Reading<'_> {
    pub(super) fn folder(&self, entries: &[PathBuf], options: Options) -> Result<Sheet> {
        #[cfg(feature = "json")]
        if let Some(manifest) = super::pet::manifest_among(entries, self) {
            super::pet::check_inside(manifest, manifest, self)?;
            return self.file(manifest, options);
        }
        self.frame_cache.replace(Some(FrameCache::default()));
        let pile = self.pile_up(entries, options);
        self.frame_cache.replace(None);
        let pile = pile?;
        if pile.frames.is_empty() {
            let message =
                "the folder has no PNG, GIF, JPEG, WebP or .txt files; save the frames as walk_1.png and so on";
            return Err(Error::invalid(message));
        }
        Ok(pile.into_sheet())
    }

    fn pile_up(&self, entries: &[PathBuf], options: Options) -> Result<Pile> {
        let Listing { frames, others } = self.sort_out(entries);
        let mut pile = self.pile_of(&frames, options)?;
        if pile.clips.is_empty() && !others.is_empty() {
            let first = name_of(others[0]);
            let which = if others.len() == 1 { format!("{first} is") } else { format!("{first} and others are") };
            pile.warnings.push(format!("{which} left out, for want of a number; give it one to make it a frame"));
        } else {
            // Beside numbered animations, the others are animations too.
            for path in others {
                pile.add(path, &self.file(path, options)?, true)?;
            }
        }

        let is_one_animation = pile.clips.is_empty() && frames.first().is_some_and(|path| is_numbered(path));
        if is_one_animation {
            return Ok(pile);
        }
        let mut visible: Vec<&Path> = entries.iter().map(PathBuf::as_path).filter(|path| !is_hidden(path)).collect();
        sort_naturally(&mut visible);
        for path in visible {
            let Ok(Some(inner)) = self.importer.list(path) else { continue };
            let inner = self.pile_of(&self.sort_out(&inner).frames, options)?;
            if !inner.frames.is_empty() {
                pile.add(path, &inner.into_sheet(), true)?;
            }
        }
        Ok(pile)
    }

    fn pile_of(&self, paths: &[&Path], options: Options) -> Result<Pile> {
        let mut pile = Pile::default();
        for path in paths {
            let sheet = self.file(path, options)?;
            pile.add(path, &sheet, sheet.frames().len() > 1)?;
        }
        Ok(pile)
    }

    /// Numbered files are preferred, so that a licence or a preview beside them is not taken for a frame.
    fn sort_out<'p>(&self, entries: &'p [PathBuf]) -> Listing<'p> {
        let mut visible: Vec<&Path> = entries.iter().map(PathBuf::as_path).filter(|path| !is_hidden(path)).collect();
        sort_naturally(&mut visible);
        let having = |is_of_kind: fn(&Path) -> bool, has_number: bool| -> Vec<&Path> {
            visible.iter().copied().filter(|path| is_of_kind(path) && is_numbered(path) == has_number).collect()
        };
        let images = having(is_image, true);
        let texts = having(is_text, true);
        if texts.len() > images.len() {
            return Listing { frames: texts, others: Vec::new() };
        }
        if !images.is_empty() {
            return Listing { frames: images, others: having(is_image, false) };
        }
        let mut bare = having(|path| path.extension().is_none(), true);
        bare.retain(|path| matches!(self.importer.list(path), Ok(None)));
        // One file without an ending is no sign of frames.
        let bare = if bare.len() > 1 { bare } else { Vec::new() };
        let choices = [having(is_image, false), bare, having(is_text, false)];
        Listing { frames: choices.into_iter().find(|paths| !paths.is_empty()).unwrap_or_default(), others: Vec::new() }
    }
}

/// The files of a folder that matter, in natural order.
struct Listing<'a> {
    frames: Vec<&'a Path>,
    /// Images without a number, beside frames that have one.
    others: Vec<&'a Path>,
}

fn sort_naturally(paths: &mut [&Path]) {
    paths.sort_by_cached_key(|&path| (natural_key(&name_of(path)), path));
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// macOS adds the folder to the archives that it makes.
fn is_hidden(path: &Path) -> bool {
    let name = name_of(path);
    name.starts_with('.') || name == "__MACOSX"
}

fn is_numbered(path: &Path) -> bool {
    stem_of(path).contains(|c: char| c.is_ascii_digit())
}

fn is_image(path: &Path) -> bool {
    is_image_ending(&files::ending(path))
}

fn is_text(path: &Path) -> bool {
    let ending = files::ending(path);
    ending == "txt" || ART_ENDINGS.contains(&ending.as_str())
}
