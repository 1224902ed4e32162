//! Something to watch, with the stage to watch it on.

mod layout;
mod mascot;
mod playback;
mod still;

use std::collections::BTreeSet;

use super::live::{Actor, ShowInputs, Var};
use super::sheet::{Opening, bounds_of};
use super::soundtrack::Soundtrack;
use super::value::ValueKind;
use super::{Animation, Character, Clip, Origin, Playback, Room, Sheet, Value};
use crate::color::Color;
use crate::error::{Error, ErrorKind, Result};
use crate::frame::Frame;
use crate::geom::{Size, Vec2};
use crate::limits;
use crate::scene::{Scale, Scene, Stage};
use crate::sprite::Sprite;
use crate::time::Time;
use layout::Layouts;

/// An animation on a stage: what a file opens as, and what is played, embedded and exported.
///
/// A [`Sheet`] or a [`Character`] converts into one that fits its frames. A pet pack's sheet gives its character.
///
/// ```
/// use flipcell::prelude::*;
///
/// let walk = tween(0.0, 7.0, secs(1.0)).map(|x| text("@").at((x, 0)));
/// let show = Show::new(walk, Stage::new(8, 1)).speed(2.0);
/// assert_eq!(show.animation().duration(), secs(0.5));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Show {
    stage: Stage,
    layouts: Option<Layouts>,
    content: ShowContent,
    subject: ShowSubject,
    /// Its character is drawn in a scene, which its sheet alone would not give.
    is_mascot: bool,
    sheet: Option<Sheet>,
    clip_name: Option<String>,
    still: Option<Time>,
    /// When the last thing has come in, as far as that is known.
    entrances_end: Time,
    /// How fast it plays, against its sheet. It is negative if it has been reversed.
    rate: f64,
    /// When the effect that is on all of it is over.
    pub(crate) effect_end: Time,
    #[doc(hidden)]
    pub live: ShowInputs,
    #[doc(hidden)]
    pub soundtrack: Soundtrack,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum ShowContent {
    /// One pass, and the rule that repeats it. They are kept apart so that the rule can be replaced.
    Animation(Animation<Scene>, Playback),
    /// Kept as a clip, so that reversing it reverses its frames rather than time.
    Clip(Clip<Sprite>),
}

/// What a show is of.
#[derive(Clone, Copy, Debug, PartialEq)]
enum ShowSubject {
    /// Anything but a character by itself.
    Picture,
    /// Its only actor, which stays for as long as events may come.
    Character,
    /// Its only actor, with a playback rule that ends.
    CharacterThatEnds,
}

impl Show {
    /// An animation, or a still scene, on a stage.
    pub fn new(animation: impl Into<Animation<Scene>>, stage: Stage) -> Self {
        let content = ShowContent::Animation(animation.into(), Playback::ONCE);
        Self::of(content, stage)
    }

    /// Text as a terminal would show it, with its colours. What has none takes `color`.
    ///
    /// # Errors
    /// If it is larger than the largest [stage](limits::STAGE).
    pub fn from_text(text: &str, color: Color) -> Result<Self> {
        let mut frame = Frame::from_ansi(text, limits::STAGE.cols);
        let Size { cols, rows } = frame.size();
        if text.lines().count() > limits::STAGE.rows.into() || cols >= limits::STAGE.cols {
            let message = format!("the text is over the limit of {} cells; cut it", limits::STAGE);
            return Err(Error::new(ErrorKind::Limit, message));
        }
        frame.color_plain_text(color);
        Ok(Self::new(Sprite::from_frame(&frame), Stage::new(cols, rows).with_scale(Scale::Exact(1.0))))
    }

    fn of(content: ShowContent, stage: Stage) -> Self {
        let soundtrack = Soundtrack::default();
        Self {
            stage,
            layouts: None,
            content,
            subject: ShowSubject::Picture,
            is_mascot: false,
            sheet: None,
            clip_name: None,
            still: None,
            entrances_end: Time::ZERO,
            rate: 1.0,
            effect_end: Time::ZERO,
            live: ShowInputs::default(),
            soundtrack,
            origin: Origin::default(),
        }
    }

    fn of_sheet(sheet: Sheet, content: ShowContent) -> Self {
        let scale = if sheet.is_text() { Scale::Exact(1.0) } else { Scale::Fit };
        let mut stage = Stage::window().with_extent(sheet.bounds().size()).with_scale(scale);
        if !sheet.is_text() {
            let longest_clip = sheet.clips().map(|(_, clip)| clip.frames().len()).max();
            stage.picture_frames = Some(longest_clip.unwrap_or(sheet.frames().len()) as u32);
        }
        Self { origin: sheet.origin.clone(), sheet: Some(sheet), ..Self::of(content, stage) }
    }

    fn of_character(character: &Character) -> Self {
        let actor = Actor::alone(character);
        let anchor = -character.sheet().bounds().min;
        let picture = actor.animation(0).map(move |scene| scene.shifted(anchor));
        let mut show = Self::of_sheet(character.sheet().clone(), ShowContent::Animation(picture, Playback::ONCE));
        show.subject = ShowSubject::Character;
        show.live.actors.push(actor);
        show
    }

    /// The same stage, sheet and sounds, for other frames of that sheet.
    fn without_actors(mut self) -> Self {
        self.subject = ShowSubject::Picture;
        self.live.actors.clear();
        self
    }

    /// Its stage.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Puts it on another stage. If that has another size, it is used in every window.
    pub fn with_stage(mut self, stage: Stage) -> Self {
        self.layouts.take_if(|_| stage.size() != self.stage.size());
        Self { stage, ..self }
    }

    /// The files that it was read from, and their warnings.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Says that it is made of another show's pictures, so that an export takes the same care of those files.
    #[doc(hidden)]
    pub fn with_origin(self, origin: &Origin) -> Self {
        Self { origin: origin.clone(), ..self }
    }

    /// The sheet that it came from, if it did.
    pub fn sheet(&self) -> Option<&Sheet> {
        self.sheet.as_ref()
    }

    /// The character that it shows, if it is one.
    pub fn character(&self) -> Option<&Character> {
        self.live.actors.first().filter(|_| self.subject != ShowSubject::Picture).map(Actor::character)
    }

    /// Whether it is a character that stays, even at rest, for whatever events may come.
    #[doc(hidden)]
    pub fn awaits_events(&self) -> bool {
        self.subject == ShowSubject::Character
    }

    /// Whether it is a character with no direction or repetition but those of its own states.
    pub(super) fn plays_as_its_states_do(&self) -> bool {
        self.awaits_events() && self.rate > 0.0 && !self.live.actors.iter().any(|actor| actor.is_repeated)
    }

    #[doc(hidden)]
    pub fn clip_name(&self) -> Option<&str> {
        self.clip_name.as_deref()
    }

    /// Whether it is text art, which keeps its size.
    #[doc(hidden)]
    pub fn is_text(&self) -> bool {
        self.sheet().is_some_and(Sheet::is_text)
    }

    /// Shows one clip of its sheet, by name or by [frame numbers](Sheet::pick).
    ///
    /// # Errors
    /// If there is no such clip. The message lists those that there are.
    pub fn with_clip(self, name: &str) -> Result<Self> {
        let Some(sheet) = &self.sheet else { return Err(Error::unknown("clip", name, [])) };
        let clip = sheet.pick(name)?;
        if self.is_mascot {
            return self.mascot_with_clip(name);
        }
        // Text is never scaled, so a short spinner must not be given the room of the longest in its file.
        let stage = if self.is_text() { self.stage.with_extent(bounds_of(clip.frames()).size()) } else { self.stage };
        Ok(Self { stage, content: ShowContent::Clip(clip), clip_name: Some(name.into()), ..self.without_actors() })
    }

    /// Shows some of its sheet's frames, each where the whole sheet has it.
    pub(super) fn of_frames(&self, clip: Clip<Sprite>) -> Self {
        let (pass, playback) = self.pass_of(clip);
        Self { content: ShowContent::Animation(pass, playback), ..self.clone().without_actors() }
    }

    /// A clip as one pass on the stage, and the rule that repeats that.
    fn pass_of(&self, clip: Clip<Sprite>) -> (Animation<Scene>, Playback) {
        if clip.is_endless() {
            (self.anchored(clip.once().into()), Playback::LOOP)
        } else {
            (self.anchored(clip.into()), Playback::ONCE)
        }
    }

    /// One pass of it, and the rule that repeats that.
    fn pass(&self) -> (Animation<Scene>, Playback) {
        match &self.content {
            ShowContent::Animation(animation, playback) => (animation.clone(), *playback),
            ShowContent::Clip(clip) => self.pass_of(clip.clone()),
        }
    }

    /// Declares a variable, for [`Animation::var`] to read. From now on it holds values of this one's kind.
    pub fn with_var(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        let value = value.into();
        self.live.vars.insert(name.into(), Var { kind: ValueKind::of(&value), value });
        self
    }

    /// Sets a variable. Text is read as a number, a flag or a colour, if that is what the variable holds.
    ///
    /// # Errors
    /// If there is no such variable, or the value does not suit it.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<()> {
        self.live.set(name, value.into(), Time::ZERO)
    }

    /// Its variables with their values, in order of name.
    pub fn vars(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.live.vars.iter().map(|(name, var)| (name.as_str(), &var.value))
    }

    /// Whether nothing could ever make it change: neither time, nor an event, nor a variable.
    pub fn is_still(&self) -> bool {
        self.live.is_empty() && self.unbound().next_change(Time::ZERO).is_none()
    }

    /// The events that its character knows, or the characters placed in it, each once.
    pub fn events(&self) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        self.live.events().filter(|&event| seen.insert(event)).collect()
    }

    /// Changes the whole of its picture. Events and variables still reach what is in it.
    #[doc(hidden)]
    pub fn altered(self, alter: impl FnOnce(Animation<Scene>) -> Animation<Scene>) -> Self {
        Self {
            content: ShowContent::Animation(alter(self.unbound()), Playback::ONCE),
            subject: ShowSubject::Picture,
            ..self
        }
    }

    /// The show for where no events come: a character that would wait for one as a still shows all its frames instead.
    #[doc(hidden)]
    pub fn preview(self) -> Self {
        let is_at_rest = |character: &&Character| character.animator().next_change(Time::ZERO).is_none();
        let Some(character) = self.character().filter(is_at_rest).filter(|_| !self.is_mascot) else { return self };
        let mut preview = Self::from(character.sheet().clone()).speed(self.rate.abs());
        if self.subject == ShowSubject::CharacterThatEnds {
            preview = preview.once();
        }
        if self.rate < 0.0 {
            preview = preview.reverse();
        }
        preview.with_stage(self.stage).with_still(self.still()).with_origin(&self.origin)
    }

    /// Shows one pass of `light` in place of its own on a light [`Theme`](crate::color::Theme). Its timing stays.
    pub fn with_light(mut self, light: &Self) -> Self {
        let (pass, playback) = self.pass();
        let (light_pass, _) = light.pass();
        // Baked frames are made from a character's own art, state by state.
        if let (Some(character), Some(light_art)) = (self.character(), light.sheet()) {
            let art = character.sheet().with_light(light_art);
            self.live.actors[0].set_art(art);
        }
        let both = pass.zip(light_pass.marked(None), Scene::with_light);
        Self { content: ShowContent::Animation(both, playback), ..self }
    }

    /// The whole as an animation of its stage. A character stays in its first state, and variables as they are now.
    ///
    /// A stage that takes the window's size is taken to be 80x24.
    pub fn animation(&self) -> Animation<Scene> {
        self.animation_in(self.own_window())
    }

    /// The [animation](Show::animation) for a window of this size, which matters if it has layouts or large text, or its
    /// stage is the window.
    pub fn animation_in(&self, window: Size) -> Animation<Scene> {
        let whole = self.unbound();
        if self.live.is_empty() && !whole.is_live() {
            return whole;
        }
        self.live.bind(whole, Room::of(self.stage_in(window), window))
    }

    /// The whole, still waiting to be given the live state.
    fn unbound(&self) -> Animation<Scene> {
        match &self.content {
            ShowContent::Animation(animation, Playback::ONCE) => animation.clone(),
            ShowContent::Animation(animation, playback) => animation.clone().playback(*playback),
            ShowContent::Clip(clip) => self.anchored(clip.clone().into()),
        }
    }

    /// Moves frames that are drawn about their anchor onto the stage.
    fn anchored(&self, frames: Animation<Scene>) -> Animation<Scene> {
        let anchor = self.anchor();
        frames.map(move |scene| scene.shifted(anchor))
    }

    /// Where on the stage its frames have their anchor.
    #[doc(hidden)]
    pub fn anchor(&self) -> Vec2 {
        let bounds = match &self.content {
            ShowContent::Clip(clip) if self.is_text() => bounds_of(clip.frames()),
            _ => self.sheet().map(Sheet::bounds).unwrap_or_default(),
        };
        -bounds.min
    }
}

impl From<Sheet> for Show {
    fn from(sheet: Sheet) -> Self {
        let mut still = None;
        let content = match &sheet.opening {
            Opening::Usual => ShowContent::Clip(sheet.all()),
            Opening::InOrder(order) => {
                ShowContent::Clip(sheet.sprites(&sheet.select(order.iter().copied()).playback(sheet.playback())))
            }
            Opening::Recording => {
                still = sheet.delays().split_last().map(|(_, before)| before.iter().copied().sum());
                ShowContent::Clip(sheet.all())
            }
            Opening::Character(character) => {
                return Self::of_character(&character.with_art(sheet.clone()).unwrap_or(character.clone()));
            }
        };
        Self { still, ..Self::of_sheet(sheet, content) }
    }
}

impl From<Character> for Show {
    fn from(character: Character) -> Self {
        Self::of_character(&character)
    }
}

impl From<&Show> for Show {
    fn from(show: &Show) -> Self {
        show.clone()
    }
}
