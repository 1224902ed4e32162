//! A show as it plays. Every way of playing or drawing a show goes through this one type.

pub mod playhead;
mod sound;

use std::sync::OnceLock;

use super::snapshot::Snapshot;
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
    /// It stands still, and so has no looping effects on it.
    is_still: bool,
    pub playhead: Playhead,
    sound: SoundCursor,
    /// Finding this out means drawing the show many times, so it is done at most once.
    has_text: OnceLock<bool>,
}

impl ShowInstance {
    pub fn new(show: Show) -> Self {
        Self {
            animation: show.animation(),
            window: show.own_window(),
            show,
            is_still: false,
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

    /// Tells it the window's size, which may give it another layout, or more or fewer things that move.
    pub fn set_window(&mut self, window: Size) {
        if window != self.window {
            self.animation = self.animation_in(window);
        }
        self.window = window;
    }

    /// Says whether it is shown [as a still](Show::for_still).
    pub fn set_still(&mut self, is_still: bool) {
        if is_still != self.is_still {
            self.is_still = is_still;
            self.animation = self.animation_in(self.window);
        }
    }

    fn animation_in(&self, window: Size) -> Animation<Scene> {
        if self.is_still { self.show.clone().for_still().animation_in(window) } else { self.show.animation_in(window) }
    }

    /// The show's stage in the window that it has been told of.
    pub fn stage(&self) -> Stage {
        self.show.stage_in(self.window)
    }

    /// Its picture for a window, in the units of its stage.
    pub fn scene(&self, now: Time, window: Size) -> Scene {
        let position = self.position(now);
        // A window may be drawn before a tick has been told its new size.
        if window == self.window { self.animation.at(position) } else { self.animation_in(window).at(position) }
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
        // Animators run on the show's position, which a restored show has ahead of its host's clock.
        let position = self.position(now);
        let cycles = animators.map(|animator| now + (animator.cycle_end(position + Time::INSTANT) - tick - position));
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
        self.animation = self.animation_in(self.window);
        Ok(())
    }

    /// Sends an event to its actors, and says whether any knows it.
    pub fn send(&mut self, event: &str, now: Time) -> bool {
        let position = self.position(now);
        let position_in_pass = self.position_in_pass(now);
        self.show.live.send(event, position, position_in_pass);
        self.animation = self.animation_in(self.window);
        self.show.live.events().any(|known| known == event)
    }

    /// Stops the show's own timeline at its still.
    pub fn skip(&mut self) {
        self.load(self.show.clone().skipped());
    }

    /// Makes a loop end, on its still, once the pass that is under way is over. Characters play on.
    pub fn end_after_pass(&mut self, now: Time) {
        if self.animation.is_endless() && self.show.live.actors.is_empty() {
            let pass = self.animation.duration();
            let passes = self.position(now).count(pass).saturating_add(1);
            self.load(self.show.clone().ending_at(pass * passes));
        }
    }

    /// Brings it to the picture that is to be left behind. What has no more than a `tick` to go is taken to have ended,
    /// and an effect that is cut short is skipped, since it would leave its letters scrambled or missing.
    pub fn finish(&mut self, now: Time, tick: Time) {
        if self.end().is_some_and(|end| now < end && end <= now + tick) {
            self.playhead.seek(self.animation.duration(), now);
        } else if now < self.show.effect_end {
            self.skip();
        }
    }

    pub fn snapshot(&self, now: Time) -> Snapshot {
        let poses = self.show.live.actors.iter().map(|actor| actor.animator.as_ref().map(Animator::named_pose));
        Snapshot { position: self.position(now), poses: poses.collect() }
    }

    /// Goes on from a snapshot.
    pub fn restore(&mut self, snapshot: &Snapshot, now: Time) {
        self.playhead.seek(snapshot.position, now);
        for (actor, pose) in self.show.live.actors.iter_mut().zip(&snapshot.poses) {
            if let Some(pose) = pose {
                actor.restore(pose);
            }
        }
        self.animation = self.animation_in(self.window);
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
        self.show = show;
        self.animation = self.animation_in(self.window);
        self.has_text = OnceLock::new();
        self.interrupt_sound();
    }

    /// How the show's stage lies in a window, on a medium.
    pub fn viewport(&self, window: Size, medium: Medium) -> Viewport {
        Viewport::new(self.show.stage_in(window), window, medium, || *self.has_text.get_or_init(|| self.find_text()))
    }

    /// Whether it has any text, as far as a look at some of its moments can tell.
    fn find_text(&self) -> bool {
        const LOOKS: u64 = 16;
        if let Some(sheet) = self.show.sheet() {
            return sheet.frames().iter().any(Sprite::is_text);
        }
        let moments = (0..=LOOKS).map(|look| self.animation.duration() / LOOKS * look);
        moments.chain(self.show.chosen_still()).any(|moment| self.animation.at(moment).has_text())
    }
}
