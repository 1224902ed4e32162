//! Something to watch, with the stage to watch it on.

use super::sheet::bounds_of;
use crate::animation::{Animation, Character, Clip, Playback, Sheet};
use crate::error::{Error, Result};
use crate::scene::{Scale, Scene, Stage};
use crate::sprite::Sprite;
use crate::time::Time;

/// An animation on a stage: what a file opens as, and what is played, embedded and exported.
///
/// A [`Sheet`] or a [`Character`] converts into one that fits its frames.
#[derive(Clone, Debug)]
#[must_use]
pub struct Show {
    stage: Stage,
    source: Source,
    sheet: Option<Sheet>,
    clip_name: Option<String>,
    still: Option<Time>,
}

#[derive(Clone, Debug)]
enum Source {
    Animation(Animation<Scene>, Playback),
    /// Kept as a clip, so that reversing it reverses its frames rather than time.
    Clip(Clip<Sprite>),
    Character(Character),
}

impl Show {
    /// An animation, or a still scene, on a stage.
    pub fn new(animation: impl Into<Animation<Scene>>, stage: Stage) -> Self {
        let animation = animation.into();
        Self { stage, source: Source::Animation(animation, Playback::ONCE), sheet: None, clip_name: None, still: None }
    }

    fn of_sheet(sheet: Sheet, source: Source) -> Self {
        let is_text = sheet.frames().first().is_some_and(Sprite::is_text);
        let scale = if is_text { Scale::Exact(1.0) } else { Scale::Fit };
        let stage = Stage::window().with_extent(sheet.bounds().size()).with_scale(scale);
        Self { stage, source, sheet: Some(sheet), clip_name: None, still: None }
    }

    /// Its stage.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Puts it on another stage.
    pub fn with_stage(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    /// The sheet that it came from, if it did.
    pub fn sheet(&self) -> Option<&Sheet> {
        self.sheet.as_ref()
    }

    /// The character that it shows, if it is one.
    pub fn character(&self) -> Option<&Character> {
        if let Source::Character(character) = &self.source { Some(character) } else { None }
    }

    pub(crate) fn clip_name(&self) -> Option<&str> {
        self.clip_name.as_deref()
    }

    /// Whether it is text art, which keeps its size.
    pub(crate) fn is_text(&self) -> bool {
        self.sheet().and_then(|sheet| sheet.frames().first()).is_some_and(Sprite::is_text)
    }

    /// Shows one clip of its sheet.
    ///
    /// # Errors
    /// If there is no such clip. The message lists those that there are.
    pub fn with_clip(self, name: &str) -> Result<Self> {
        let clip = self.sheet.as_ref().ok_or_else(|| Error::unknown("clip", name, []))?.clip(name)?;
        // Text is never scaled, so a short spinner must not be given the room of the longest in its file.
        let stage = if self.is_text() { self.stage.with_extent(bounds_of(clip.frames()).size()) } else { self.stage };
        Ok(Self { stage, source: Source::Clip(clip), clip_name: Some(name.into()), ..self })
    }

    /// Chooses the moment that stands for the whole where there can be no motion.
    pub fn with_still(self, time: Time) -> Self {
        Self { still: Some(time), ..self }
    }

    /// The moment that stands for the whole: the chosen one, or else the start.
    pub fn still(&self) -> Time {
        self.still.unwrap_or_default()
    }

    fn edited(
        self,
        clip: impl FnOnce(Clip<Sprite>) -> Clip<Sprite>,
        animation: impl FnOnce(Animation<Scene>, Playback) -> (Animation<Scene>, Playback),
    ) -> Self {
        let (animation, playback) = match self.source.clone() {
            Source::Clip(old) => return Self { source: Source::Clip(clip(old)), ..self },
            Source::Animation(old, playback) => animation(old, playback),
            Source::Character(_) => animation(self.animation(), Playback::ONCE),
        };
        Self { source: Source::Animation(animation, playback), ..self }
    }

    /// Shows one pass of `light` in place of its own on a light [`Theme`](crate::Theme). Its timing stays.
    pub fn with_light(self, light: &Self) -> Self {
        let [dark, light] = [&self, light].map(|show| show.clone().with_playback(Playback::ONCE).animation());
        let playback = if let Source::Animation(_, playback) = self.source { playback } else { Playback::LOOP };
        Self { source: Source::Animation(dark.zip(light, Scene::with_light), playback), ..self }
    }

    /// Sets the playback rule.
    pub fn with_playback(self, playback: Playback) -> Self {
        self.edited(|clip| clip.playback(playback), |animation, _| (animation, playback))
    }

    /// Plays one cycle and ends.
    pub fn once(self) -> Self {
        self.edited(Clip::once, |animation, playback| {
            (animation.clone().lasting(animation.duration()), playback.forever().finite())
        })
    }

    /// Plays for ever.
    pub fn looped(self) -> Self {
        self.edited(Clip::looped, |animation, playback| (animation, playback.forever()))
    }

    /// Plays backwards.
    pub fn reverse(self) -> Self {
        self.edited(Clip::reverse, |animation, playback| (animation.reverse(), playback))
    }

    /// Plays `factor` times as fast.
    pub fn speed(self, factor: f64) -> Self {
        let still = self.still.map(|time| time.scaled(1.0 / factor));
        Self {
            still,
            ..self.edited(|clip| clip.speed(factor), |animation, playback| (animation.speed(factor), playback))
        }
    }

    /// The whole as an animation of its stage. A character stays in its first state.
    pub fn animation(&self) -> Animation<Scene> {
        let animation = match &self.source {
            Source::Animation(animation, Playback::ONCE) => return animation.clone(),
            Source::Animation(animation, playback) => return animation.clone().playback(*playback),
            Source::Clip(clip) => clip.clone().into(),
            Source::Character(character) => character.animator().script([]),
        };
        let anchor = self.anchor();
        animation.map(move |scene| scene.shifted(anchor))
    }

    /// Where on the stage its frames have their anchor.
    pub(crate) fn anchor(&self) -> crate::geom::Vec2 {
        match (&self.source, &self.sheet) {
            (Source::Clip(clip), _) if self.is_text() => -bounds_of(clip.frames()).min,
            (_, sheet) => -sheet.as_ref().map(Sheet::bounds).unwrap_or_default().min,
        }
    }

    /// How many times it plays the same pass, unless it is endless, and that pass.
    pub fn plays(&self) -> (Option<u32>, Animation<Scene>) {
        let (whole, pass) = (self.animation(), self.clone().once().animation());
        let times = whole.duration().count(pass.duration());
        match u32::try_from(times) {
            _ if whole.is_endless() => (None, whole),
            Ok(times @ 2..) if pass.duration() * times.into() == whole.duration() => (Some(times), pass),
            _ => (Some(1), whole),
        }
    }
}

impl From<Sheet> for Show {
    fn from(sheet: Sheet) -> Self {
        let source = Source::Clip(sheet.all());
        Self::of_sheet(sheet, source)
    }
}

impl From<Character> for Show {
    fn from(character: Character) -> Self {
        Self::of_sheet(character.sheet().clone(), Source::Character(character))
    }
}

impl From<&Show> for Show {
    fn from(show: &Show) -> Self {
        show.clone()
    }
}
