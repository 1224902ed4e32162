//! A character among other things that are drawn, such as a pet with its bar of progress.

use super::{Show, ShowContent, ShowSubject};
use crate::animation::now::Now;
use crate::animation::{Animation, Playback, Sheet};
use crate::error::Result;
use crate::time::Time;

impl Show {
    /// Makes it a show of its first character, with all else that it draws: it stays for as long as events may come.
    #[doc(hidden)]
    pub fn into_mascot(self) -> Self {
        let Some(actor) = self.live.actors.first() else { return self };
        let sheet = Some(actor.character().sheet().clone());
        let mut mascot = Self { sheet, subject: ShowSubject::Character, is_mascot: true, ..self };
        for actor in &mut mascot.live.actors {
            actor.is_repeated = false;
        }
        mascot
    }

    /// The state of that name, among all else that it draws. Any other clip is shown as its sheet alone would show it.
    pub(super) fn mascot_with_clip(mut self, name: &str) -> Result<Self> {
        let has_state = self.character().is_some_and(|character| character.states().any(|state| state == name));
        if !has_state {
            let sheet = self.sheet.unwrap_or_else(|| Sheet::new([]));
            return Self::from(sheet).with_origin(&self.origin).with_clip(name);
        }
        for actor in &mut self.live.actors {
            actor.start_in(name);
        }
        let alone = self.live.actors[0].animator_at(Time::ZERO, Time::ZERO).script([]);
        let playback = if alone.is_endless() { Playback::LOOP } else { Playback::ONCE };
        let (scene, _) = self.pass();
        // Actors keep to the show's clock. They are given the pass's time in its place, so that it can loop and reverse.
        let value = move |time, now: Now<'_>| scene.sample(time, Now { clock: time, ..now });
        let pass = Animation::from_live_parts(alone.duration(), value, move |time, _| alone.hold(time));
        let content = ShowContent::Animation(pass.framed(true).live(true), playback);
        Ok(Self { content, subject: ShowSubject::Picture, clip_name: Some(name.into()), ..self })
    }
}
