//! Changes a show's speed, direction and repetition. Its characters keep their states through all of them.

use super::{Show, ShowContent, ShowSubject};
use crate::animation::{Animation, Clip, Playback};
use crate::scene::Scene;
use crate::sprite::Sprite;
use crate::time::Time;

impl Show {
    /// Changes its content by whichever function suits it.
    fn edited(
        self,
        edit_clip: impl FnOnce(Clip<Sprite>) -> Clip<Sprite>,
        edit_animation: impl FnOnce(Animation<Scene>, Playback) -> ShowContent,
    ) -> Self {
        let content = match self.content.clone() {
            ShowContent::Clip(clip) => ShowContent::Clip(edit_clip(clip)),
            ShowContent::Animation(animation, playback) => edit_animation(animation, playback),
        };
        Self { content, ..self }
    }

    /// Keeps its actors in step with a new rule for how many times it plays.
    fn repeating(mut self, playback: Playback) -> Self {
        if playback.passes() != Some(1) {
            self.live.note_repetition();
        }
        if self.subject != ShowSubject::Picture {
            self.subject =
                if playback.passes().is_some() { ShowSubject::CharacterThatEnds } else { ShowSubject::Character };
        }
        self
    }

    /// Sets the playback rule. A character keeps its states, and events still reach it.
    pub fn with_playback(self, playback: Playback) -> Self {
        let show = self.repeating(playback);
        show.edited(|clip| clip.playback(playback), |animation, _| ShowContent::Animation(animation, playback))
    }

    /// Plays one cycle and ends.
    pub fn once(self) -> Self {
        self.repeating(Playback::ONCE).edited(Clip::once, |animation, playback| {
            let duration = animation.duration();
            ShowContent::Animation(animation.lasting(duration), playback.one_cycle())
        })
    }

    /// Plays for ever.
    pub fn looped(self) -> Self {
        let show = self.repeating(Playback::LOOP);
        show.edited(Clip::looped, |animation, playback| ShowContent::Animation(animation, playback.forever()))
    }

    /// Plays backwards. So does each state that a character is sent to.
    pub fn reverse(mut self) -> Self {
        self.rate = -self.rate;
        self.entrances_end = Time::ZERO;
        self.live.edit_clips(Clip::reverse);
        self.edited(Clip::reverse, |animation, playback| ShowContent::Animation(animation.reverse(), playback))
    }

    /// Plays `factor` times as fast. So does each state that a character is sent to.
    pub fn speed(mut self, factor: f64) -> Self {
        self.still = self.still.map(|time| time.scaled(1.0 / factor));
        self.entrances_end = self.entrances_end.scaled(1.0 / factor);
        self.effect_end = self.effect_end.scaled(1.0 / factor);
        self.rate *= factor;
        self.live.speed_up(factor);
        self.edited(
            |clip| clip.speed(factor),
            |animation, playback| ShowContent::Animation(animation.speed(factor), playback),
        )
    }

    /// How many times it plays the same pass, unless it is endless, and that pass.
    pub fn plays(&self) -> (Option<u32>, Animation<Scene>) {
        let (times, pass) = self.repeated_pass();
        (times, pass.animation())
    }

    /// How many times it plays the same pass, unless it is endless, and a show of that pass.
    #[doc(hidden)]
    pub fn repeated_pass(&self) -> (Option<u32>, Self) {
        let whole = self.unbound();
        if whole.is_endless() {
            return (None, self.clone());
        }
        let pass = self.clone().once();
        let pass_duration = pass.unbound().duration();
        let times = whole.duration().count(pass_duration);
        let divides_evenly = pass_duration * times == whole.duration();
        match u32::try_from(times) {
            Ok(times @ 2..) if divides_evenly => (Some(times), pass),
            _ => (Some(1), self.clone()),
        }
    }
}
