//! The sounds of a show, by the names of the markers that ask for them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::Show;
use super::marks::Heard;
use crate::limits;
use crate::sound::{Cue, Sound};
use crate::time::Time;

#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Soundtrack(Arc<BTreeMap<String, Sound>>);

impl Soundtrack {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A cue for each mark that has a sound, in order of time.
    pub fn cues(&self, heard: &Heard) -> Vec<Cue> {
        let mut cues = Vec::new();
        for mark in &heard.marks {
            if let Some(sound) = self.0.get(&*mark.name) {
                let lasts = if mark.until == Time::MAX { Time::MAX } else { mark.until - mark.time };
                cues.push(Cue::lasting(mark.time, sound.clone(), lasts));
            }
        }
        cues.sort_by_key(Cue::time);
        cues
    }
}

impl Show {
    /// Plays a sound at each marker of this name: on a [clip](super::Clip::marker), a [state](super::State::marker) or a
    /// [moment](super::Animation::marker).
    ///
    /// ```
    /// use flipcell::prelude::*;
    ///
    /// let legs = Clip::new(["/|", "|\\"].map(|art| Scene::from(text(art)))).fps(4.0).marker(1, "step");
    /// let show = Show::new(legs, Stage::new(2, 1)).with_sound("step", Sound::thud());
    /// let steps: Vec<Time> = show.cues(Time::ZERO..secs(1.0)).iter().map(|cue| cue.time()).collect();
    /// assert_eq!(steps, [secs(0.25), secs(0.75)]);
    /// ```
    pub fn with_sound(mut self, marker: impl Into<String>, sound: impl Into<Sound>) -> Self {
        Arc::make_mut(&mut self.soundtrack.0).insert(marker.into(), sound.into());
        self
    }

    /// The sounds that start in a half-open window of time, in order. It stops looking at [`limits::CUES`].
    pub fn cues(&self, window: Range<Time>) -> Vec<Cue> {
        self.soundtrack.cues(&self.listen(window))
    }

    #[doc(hidden)]
    pub fn listen(&self, window: Range<Time>) -> Heard {
        let mut heard = Heard::within(limits::CUES);
        if !self.soundtrack.is_empty() {
            self.animation().find_marks(window, &mut heard);
        }
        heard
    }
}
