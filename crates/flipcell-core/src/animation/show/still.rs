//! The one picture that stands for a show, and how a show is brought to rest on it.

use std::cmp::Reverse;

use super::{Show, ShowContent};
use crate::animation::timing::Hold;
use crate::animation::{Animation, Playback};
use crate::color::Color;
use crate::frame::Cell;
use crate::render::Canvas;
use crate::scene::{Scene, Stage};
use crate::time::{Time, millis};

/// One pass is searched for pauses at so many moments.
const LOOKS: u64 = 24;
/// A picture counts as whole if it has this share of the fullest one's ink.
const WHOLE: f64 = 0.85;

/// A moment that might be the still.
#[derive(Clone, Copy)]
struct Candidate {
    moment: Time,
    /// The cells that have something in them.
    ink: usize,
}

impl Show {
    /// Chooses the moment that stands for the whole where there can be no motion.
    pub fn with_still(self, time: Time) -> Self {
        Self { still: Some(time), ..self }
    }

    /// The moment that stands for the whole: the chosen one, or else that of its settled picture.
    ///
    /// That is where it ends or, in a loop, where it pauses with the most on stage. An image or a character has its
    /// start. Finding it takes a few frames of drawing.
    pub fn still(&self) -> Time {
        self.still.unwrap_or_else(|| self.settled_moment())
    }

    /// The moment that has been chosen for its still, if one has.
    #[doc(hidden)]
    pub fn chosen_still(&self) -> Option<Time> {
        self.still
    }

    /// Says that something is still coming in until this time, so that no earlier moment is taken for the still.
    #[doc(hidden)]
    pub fn with_entrance(self, end: Time) -> Self {
        Self { entrances_end: self.entrances_end.max(end), ..self }
    }

    /// The show to take a still of. Unless a moment has been chosen, no looping effect, such as a glint, is on it.
    #[doc(hidden)]
    pub fn for_still(self) -> Self {
        match self.content.clone() {
            ShowContent::Animation(animation, playback) if self.still.is_none() => {
                Self { content: ShowContent::Animation(animation.without_looping_effects(), playback), ..self }
            }
            _ => self,
        }
    }

    /// The show with its timeline stopped at its still or, if it is frames that end and has chosen none, at their end.
    pub(crate) fn skipped(self) -> Self {
        let whole = self.unbound();
        let has_own_still = self.still.is_some() || self.effect_end > Time::ZERO || !self.is_of_frames();
        let stopped = match (has_own_still, whole.is_endless()) {
            _ if self.awaits_events() => return self,
            (true, _) => self.frozen(),
            (false, false) => whole.clone().frozen_at(whole.duration()),
            (false, true) => return self,
        };
        Self { content: ShowContent::Animation(stopped, Playback::ONCE), effect_end: Time::ZERO, ..self }
    }

    /// The show as it plays until a time, with its still after that.
    pub(crate) fn ending_at(self, end: Time) -> Self {
        /// Long enough for a frame of it to be drawn.
        const STILL_SHOWN: Time = millis(50);
        let whole = self.unbound().lasting(end).then(self.frozen().lasting(STILL_SHOWN));
        // If it is cut short now, it skips to that same picture.
        Self { content: ShowContent::Animation(whole, Playback::ONCE), still: Some(end), ..self }
    }

    fn frozen(&self) -> Animation<Scene> {
        self.clone().for_still().unbound().frozen_at(self.still())
    }

    /// Whether it shows an image's frames or a character's, whose first is the one to stand for them.
    fn is_of_frames(&self) -> bool {
        self.sheet.is_some() || !self.live.actors.is_empty()
    }

    fn settled_moment(&self) -> Time {
        if self.is_of_frames() {
            return self.entrances_end;
        }
        let whole = self.clone().for_still().animation();
        let last = whole.last_moment();
        let first = self.entrances_end.min(last);
        if whole.next_change(first).is_none() {
            return first;
        }
        let mut canvas = Canvas::new();
        let window = self.stage.size().unwrap_or(Stage::CLASSIC);
        let mut look = |moment: Time| {
            let frame = canvas.render_in(&whole.at(moment), &self.stage, window);
            let is_empty = |cell: &Cell| cell.is_blank() && (cell.bg() == Color::DEFAULT || cell.bg() == frame.paper);
            Candidate { moment, ink: frame.cells().filter(|cell| !is_empty(cell)).count() }
        };

        let mut pauses: Vec<Hold> =
            (0..=LOOKS).map(|index| whole.hold(first + (last - first) / LOOKS * index)).collect();
        pauses.retain(|pause| !pause.is_empty());
        pauses.dedup();
        let milliseconds = |pause: Hold| (pause.until - pause.from).rounded_count(millis(1));
        let pauses = pauses.into_iter().map(|pause| (look(pause.from.max(first)), milliseconds(pause)));
        let best_pause = pauses.max_by_key(|&(pause, length)| (pause.ink, length, Reverse(pause.moment)));

        let end = look(last);
        let preferred =
            [(!whole.is_endless()).then_some(end), best_pause.map(|(pause, _)| pause), Some(look(first)), Some(end)];
        let most_ink = preferred.iter().flatten().map(|candidate| candidate.ink).max().unwrap_or(0);
        let is_whole = |candidate: &Candidate| candidate.ink as f64 >= WHOLE * most_ink as f64;
        preferred.into_iter().flatten().find(is_whole).map_or(first, |candidate| candidate.moment)
    }
}
