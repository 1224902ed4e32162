//! Frames and named clips.

use std::sync::Arc;

use super::plan::DEFAULT_DELAY;
use super::{Clip, Playback};
use crate::error::{Error, Result};
use crate::geom::{Bounds, Vec2};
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
}

impl Sheet {
    /// A sheet that loops through `frames` at 10 a second, and has no named clips.
    pub fn new(frames: impl IntoIterator<Item = Sprite>) -> Self {
        Self::timed(frames.into_iter().map(|frame| (frame, DEFAULT_DELAY)))
    }

    /// A sheet whose frames have their own delays.
    pub fn timed(frames: impl IntoIterator<Item = (Sprite, Time)>) -> Self {
        let (frames, delays): (Vec<Sprite>, Vec<Time>) = frames.into_iter().unzip();
        Self { frames: frames.into(), delays: delays.into(), playback: Playback::LOOP, clips: Vec::new() }
    }

    /// Sets how [all its frames](Sheet::all) play.
    pub fn with_playback(self, playback: Playback) -> Self {
        Self { playback, ..self }
    }

    /// Gives the frames these delays, in the way of [`Clip::delays`]. Its clips take them too.
    pub fn with_delays(mut self, delays: impl IntoIterator<Item = Time>) -> Self {
        let retimed = self.select(0..self.frames.len()).delays(delays);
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

    fn sprites(&self, clip: &Clip<usize>) -> Clip<Sprite> {
        clip.map(|&frame| self.frames[frame].clone())
    }

    /// The box that holds every frame when their anchors are at the origin.
    pub fn bounds(&self) -> Bounds {
        bounds_of(&self.frames)
    }
}

/// The box that holds all these frames when their anchors are at the origin.
pub(crate) fn bounds_of(frames: &[Sprite]) -> Bounds {
    frames.iter().map(|frame| frame.at(Vec2::ZERO).bounds()).reduce(Bounds::union).unwrap_or_default()
}
