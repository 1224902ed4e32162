//! Frames and named clips.

use std::sync::Arc;

use super::plan::DEFAULT_DELAY;
use super::{Character, Clip, Origin, Playback};
use crate::error::{Error, Result};
use crate::geom::{Bounds, Vec2};
use crate::limits;
use crate::sprite::Sprite;
use crate::time::Time;

/// Frames, each with a delay, and named clips of them. Every importer returns one.
///
/// ```
/// use flipcell::prelude::*;
///
/// let frames = ["\\o/", "-o-", "/o\\"].map(|art| Sprite::from_text(art, Color::DEFAULT));
/// let sheet = Sheet::new(frames).with_clip("fly", Clip::new(0..3).fps(6.0).playback(Playback::PING_PONG))?;
/// assert_eq!(sheet.clip("fly")?.steps().count(), 4);
/// # Ok::<(), flipcell::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sheet {
    frames: Arc<[Sprite]>,
    delays: Arc<[Time]>,
    playback: Playback,
    clips: Vec<(String, Clip<usize>)>,
    #[doc(hidden)]
    pub opening: Opening,
    #[doc(hidden)]
    pub warnings: Vec<String>,
    #[doc(hidden)]
    pub origin: Origin,
    /// Nobody has chosen its delays.
    #[doc(hidden)]
    pub is_untimed: bool,
    /// Its frames are lines of plain text, which state no width.
    #[doc(hidden)]
    pub is_plain_text: bool,
}

/// What a sheet shows when no clip is chosen.
#[derive(Clone, Debug)]
pub enum Opening {
    /// All its frames.
    Usual,
    /// All its frames in another order, since a packer's own is not that of their numbers.
    InOrder(Arc<[usize]>),
    /// All its frames, of which the last stands for the whole, since the first is blank.
    Recording,
    /// The character that its format describes.
    Character(Character),
}

impl Sheet {
    /// A sheet that loops through `frames` at 10 a second, and has no named clips.
    pub fn new(frames: impl IntoIterator<Item = Sprite>) -> Self {
        Self { is_untimed: true, ..Self::timed(frames.into_iter().map(|frame| (frame, DEFAULT_DELAY))) }
    }

    /// A sheet whose frames have their own delays.
    pub fn timed(frames: impl IntoIterator<Item = (Sprite, Time)>) -> Self {
        let (frames, delays): (Vec<Sprite>, Vec<Time>) = frames.into_iter().unzip();
        Self {
            frames: frames.into(),
            delays: delays.into(),
            playback: Playback::LOOP,
            clips: Vec::new(),
            opening: Opening::Usual,
            warnings: Vec::new(),
            origin: Origin::default(),
            is_untimed: false,
            is_plain_text: false,
        }
    }

    /// Sets how [all its frames](Sheet::all) play.
    pub fn with_playback(self, playback: Playback) -> Self {
        Self { playback, ..self }
    }

    /// Gives the frames these delays, in the way of [`Clip::delays`]. Its clips take them too.
    pub fn with_delays(mut self, delays: impl IntoIterator<Item = Time>) -> Self {
        let retimed = self.select(0..self.frames.len()).delays(delays);
        self.is_untimed = false;
        self.delays = retimed.steps().map(|(_, delay)| delay).collect();
        for (_, clip) in &mut self.clips {
            let delays = clip.frames().iter().map(|&frame| self.delays[frame]);
            *clip = clip.clone().delays(delays);
        }
        self
    }

    /// Names a clip of frame numbers, replacing any of that name.
    ///
    /// # Errors
    /// If the clip uses a frame that the sheet lacks.
    pub fn with_clip(mut self, name: &str, clip: Clip<usize>) -> Result<Self> {
        if let Some(missing) = clip.frames().iter().find(|&&frame| frame >= self.frames.len()) {
            let count = self.frames.len();
            let message = format!("clip {name:?} uses frame {missing}, but the sheet has {count}, numbered from 0");
            return Err(Error::invalid(message));
        }
        match self.clips.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = clip,
            None => self.clips.push((name.into(), clip)),
        }
        Ok(self)
    }

    /// Adds clips whose names are new and whose frames it has, without the search for each that takes so long for many.
    #[doc(hidden)]
    pub fn with_new_clips(mut self, clips: Vec<(String, Clip<usize>)>) -> Self {
        self.clips.extend(clips);
        self
    }

    /// Adds the frames of another sheet after its own, with their delays and clips. Of two clips with one name, the
    /// other's stays.
    pub fn joined(self, other: &Self) -> Self {
        let offset = self.frames.len();
        let mut clips = self.clips;
        clips.retain(|(name, _)| other.clips().all(|(theirs, _)| theirs != name));
        clips.extend(other.clips().map(|(name, clip)| (name.to_owned(), clip.map(|frame| frame + offset))));
        Self {
            frames: [&self.frames[..], &other.frames[..]].concat().into(),
            delays: [&self.delays[..], &other.delays[..]].concat().into(),
            playback: self.playback,
            clips,
            opening: Opening::Usual,
            warnings: [self.warnings, other.warnings.clone()].concat(),
            origin: self.origin,
            is_untimed: self.is_untimed && other.is_untimed,
            is_plain_text: self.is_plain_text && other.is_plain_text,
        }
    }

    /// What was missing or in doubt in the file that it came from, each with the way out.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Changes every frame, keeping the timing and the clips.
    pub fn map(self, change: impl FnMut(&Sprite) -> Sprite) -> Self {
        Self { frames: self.frames.iter().map(change).collect(), ..self }
    }

    /// A looping clip of these frame numbers, with the delays that they have in the sheet.
    pub fn select(&self, frames: impl IntoIterator<Item = usize>) -> Clip<usize> {
        let clip = Clip::new(frames);
        let delay_of = |&frame: &usize| self.delays.get(frame).copied().unwrap_or_default();
        let delays: Vec<Time> = clip.frames().iter().map(delay_of).collect();
        clip.delays(delays)
    }

    /// Its frames.
    pub fn frames(&self) -> &[Sprite] {
        &self.frames
    }

    /// Whether it is text art, going by its first frame.
    pub(super) fn is_text(&self) -> bool {
        self.frames.first().is_some_and(Sprite::is_text)
    }

    /// Each frame's delay.
    pub fn delays(&self) -> &[Time] {
        &self.delays
    }

    /// How all its frames play.
    pub fn playback(&self) -> Playback {
        self.playback
    }

    /// Its named clips, as frame numbers.
    pub fn clips(&self) -> impl Iterator<Item = (&str, &Clip<usize>)> {
        self.clips.iter().map(|(name, clip)| (name.as_str(), clip))
    }

    /// The clip of that name.
    ///
    /// # Errors
    /// If there is none. The message lists those that there are.
    pub fn clip(&self, name: &str) -> Result<Clip<Sprite>> {
        self.numbered_clip(name).map(|clip| self.sprites(clip))
    }

    /// The clip of that name or else, for text such as `6-11` or `5-0,7`, of those frames.
    ///
    /// # Errors
    /// If there is no such clip or frame.
    pub fn pick(&self, name_or_frames: &str) -> Result<Clip<Sprite>> {
        self.clip(name_or_frames).or_else(|unknown| {
            let mut numbers = Vec::new();
            add_frame_numbers(name_or_frames, self.frames.len(), &mut numbers).unwrap_or(Err(unknown))?;
            Ok(self.sprites(&self.select(numbers)))
        })
    }

    pub(crate) fn numbered_clip(&self, name: &str) -> Result<&Clip<usize>> {
        match self.clips().find(|&(known, _)| known == name) {
            Some((_, clip)) => Ok(clip),
            None => Err(Error::unknown("clip", name, self.clips().map(|(known, _)| known))),
        }
    }

    /// Every frame in order, as one clip.
    pub fn all(&self) -> Clip<Sprite> {
        self.sprites(&self.select(0..self.frames.len()).playback(self.playback))
    }

    pub(super) fn sprites(&self, clip: &Clip<usize>) -> Clip<Sprite> {
        clip.map(|&frame| self.frames[frame].clone())
    }

    /// The box that holds every frame when their anchors are at the origin.
    pub fn bounds(&self) -> Bounds {
        bounds_of(&self.frames)
    }

    /// Gives each frame that of the same number in `light`, for a light theme.
    #[doc(hidden)]
    pub fn with_light(&self, light: &Self) -> Self {
        let mut light_frames = light.frames().iter();
        self.clone().map(|frame| frame.clone().with_light(light_frames.next().unwrap_or(frame)))
    }

    /// Text frames with no more blank columns at their right than all have at their left, so that the picture is in the
    /// middle of its box. Frames that were equally wide still are.
    #[doc(hidden)]
    pub fn with_even_margins(self) -> Self {
        let inked = self.frames.iter().filter_map(Sprite::inked_columns);
        let Some(ink) = inked.reduce(|all, own| all.start.min(own.start)..all.end.max(own.end)) else { return self };
        let width = (ink.end + ink.start) as u32;
        self.map(|frame| if frame.width() > width { frame.cropped(0, 0, width, frame.height()) } else { frame.clone() })
    }
}

/// The box that holds all these frames when their anchors are at the origin.
pub(crate) fn bounds_of(frames: &[Sprite]) -> Bounds {
    frames.iter().map(|frame| frame.at(Vec2::ZERO).bounds()).reduce(Bounds::union).unwrap_or_default()
}

/// Adds the frames of a list such as `5-0, 7`, in a sheet of `count`. It gives `None` for text that is no such list.
pub fn add_frame_numbers(list: &str, count: usize, numbers: &mut Vec<usize>) -> Option<Result<()>> {
    let ranges: Vec<(usize, usize)> = list.split(',').map(ends_of).collect::<Option<_>>()?;
    Some(ranges.into_iter().try_for_each(|(from, to)| {
        let highest = from.max(to);
        if highest >= count {
            let hint = if count == 1 { ", until a grid cuts it up" } else { "" };
            let message = format!("there is no frame {highest}; the sheet has {count}, numbered from 0{hint}");
            return Err(Error::invalid(message));
        }
        if from <= to {
            numbers.extend(from..=to);
        } else {
            numbers.extend((to..=from).rev());
        }
        limits::check(numbers.len() as u64, limits::FRAMES, "frames")
    }))
}

/// The first and last frame of a range. One number is both.
fn ends_of(range: &str) -> Option<(usize, usize)> {
    let (from, to) = range.split_once(['-', '–']).or(range.split_once("..")).unwrap_or((range, range));
    Some((from.trim().parse().ok()?, to.trim().parse().ok()?))
}
