//! A show as it plays. Every way of playing or drawing a show goes through this one type.

pub mod playhead;
mod sound;

use std::sync::OnceLock;

use super::{Animation, Animator, Show, Value};
use crate::error::Result;
use crate::geom::Size;
use crate::scene::{Medium, Scene, Stage, Viewport};
use crate::sprite::Sprite;
use crate::time::Time;
use playhead::Playhead;
use sound::SoundCursor;

/// One playing of a [`Show`]: its position, its variables, and the states of its actors.
///
/// Every `now` is on the host's clock, which starts at zero. It has no keys, and draws nothing but the show.
#[derive(Clone, Debug)]
pub struct ShowInstance {
    show: Show,
    /// The show's animation, with the variables and the actors as they are now.
    animation: Animation<Scene>,
    /// The window that the animation is for.
    window: Size,
    pub playhead: Playhead,
    sound: SoundCursor,
    /// Finding this out means drawing the show many times, so it is done at most once.
    has_text: OnceLock<bool>,
}

impl ShowInstance {
    pub fn new(show: Show) -> Self {
        Self {
            animation: show.animation(),
            show,
            window: Stage::CLASSIC,
            playhead: Playhead::starting(Time::ZERO),
            sound: SoundCursor::default(),
            has_text: OnceLock::new(),
        }
    }

    pub fn show(&self) -> &Show {
        &self.show
    }

    pub fn animation(&self) -> &Animation<Scene> {
        &self.animation
    }

    /// How far into the show it is. In a loop, this goes on growing.
    pub fn position(&self, now: Time) -> Time {
        self.playhead.position(now, &self.animation)
    }

    /// The position as a timeline has it: never more than the duration.
    pub fn position_in_pass(&self, now: Time) -> Time {
        let position = self.position(now);
        let duration = self.animation.duration();
        if self.animation.is_endless() { position % duration } else { position.min(duration) }
    }

    /// Tells it the window's size, on which a stage that is the window may have more or fewer things that move.
    pub fn set_window(&mut self, window: Size) {
        if self.differs_in(window) {
            self.animation = self.show.animation_in(window);
        }
        self.window = window;
    }

    fn differs_in(&self, window: Size) -> bool {
        window != self.window && self.show.stage().size().is_none()
    }

    /// Its picture for a window, in the units of its stage.
    pub fn scene(&self, now: Time, window: Size) -> Scene {
        let position = self.position(now);
        // A window may be drawn before a tick has been told its new size.
        if self.differs_in(window) { self.show.animation_in(window).at(position) } else { self.animation.at(position) }
    }

    /// When its picture may next change, if it ever does without being told anything.
    pub fn next_picture(&self, now: Time) -> Option<Time> {
        self.playhead.next_change(now, &self.animation)
    }

    /// When it is over, unless it is endless, is paused, or is a character that waits for events.
    pub fn end(&self) -> Option<Time> {
        self.playhead.end(&self.animation).filter(|_| !self.show.awaits_events())
    }

    /// When what is playing at `now` has been seen through: the show's end, or that of each character's cycle.
    ///
    /// It stops a `tick` short of a cycle's end, which leaves a one-shot's own last frame showing.
    pub fn settles(&self, now: Time, tick: Time) -> Time {
        let own = self.character_animator(now).filter(|_| self.show.awaits_events());
        let animators = own.iter().chain(self.show.live.animators());
        let cycles = animators.map(|animator| animator.cycle_end(now + Time::INSTANT) - tick);
        cycles.chain(self.end()).max().unwrap_or(now).max(self.show.effect_end)
    }

    /// The animator of the character that the show is, if it is one. It runs on the show's [position](Self::position).
    pub fn character_animator(&self, now: Time) -> Option<Animator> {
        self.show.character()?;
        let actor = self.show.live.actors.first()?;
        Some(actor.animator_at(self.position(now), self.position_in_pass(now)))
    }

    /// Sets a variable.
    pub fn set(&mut self, name: &str, value: Value, now: Time) -> Result<()> {
        let position = self.position(now);
        self.show.live.set(name, value, position)?;
        self.animation = self.show.animation_in(self.window);
        Ok(())
    }

    /// Sends an event to its actors, and says whether any knows it.
    pub fn send(&mut self, event: &str, now: Time) -> bool {
        let position = self.position(now);
        let position_in_pass = self.position_in_pass(now);
        self.show.live.send(event, position, position_in_pass);
        self.animation = self.show.animation_in(self.window);
        self.show.live.events().any(|known| known == event)
    }

    /// Stops the show's own timeline at its still or, if it has chosen none, at its end.
    pub fn skip(&mut self) {
        self.load(self.show.clone().skipped());
    }

    /// An effect that is cut short would leave its letters scrambled or missing.
    pub fn skip_unfinished_effect(&mut self, now: Time) {
        if now < self.show.effect_end {
            self.skip();
        }
    }

    /// Plays another show from its start.
    pub fn restart(&mut self, show: Show, now: Time) {
        self.load(show);
        self.playhead.seek(Time::ZERO, now);
        self.playhead.backwards = false;
    }

    /// Plays another show from the same position. A character keeps its state, if the new one has that.
    pub fn replace(&mut self, mut show: Show, now: Time) {
        if let Some(animator) = self.character_animator(now)
            && show.character().is_some()
            && let Some(actor) = show.live.actors.first_mut()
        {
            actor.start_in(animator.state(self.position(now)));
        }
        self.playhead.seek(self.position_in_pass(now), now);
        self.load(show);
    }

    fn load(&mut self, show: Show) {
        // Either show may be the one that has sound.
        self.interrupt_sound();
        self.animation = show.animation_in(self.window);
        self.show = show;
        self.has_text = OnceLock::new();
        self.interrupt_sound();
    }

    /// How the show's stage lies in a window, on a medium.
    pub fn viewport(&self, window: Size, medium: Medium) -> Viewport {
        Viewport::new(self.show.stage(), window, medium, || *self.has_text.get_or_init(|| self.find_text()))
    }

    /// Whether it has any text, as far as a look at some of its moments can tell.
    fn find_text(&self) -> bool {
        const LOOKS: u64 = 16;
        if let Some(sheet) = self.show.sheet() {
            return sheet.frames().iter().any(Sprite::is_text);
        }
        let moments = (0..=LOOKS).map(|look| self.animation.duration() / LOOKS * look);
        moments.chain([self.show.still()]).any(|moment| self.animation.at(moment).has_text())
    }
}
