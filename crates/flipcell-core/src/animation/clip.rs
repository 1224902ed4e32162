//! Timed frames.

use std::ops::Range;
use std::sync::Arc;

use super::marks::{Heard, marks};
use super::plan::{Delay, Marker, Plan};
use super::timeline::{ShownFrame, Timeline};
use super::timing::Hold;
use super::{Animation, Cursor, Playback};
use crate::scene::Scene;
use crate::sprite::Sprite;
use crate::time::Time;

/// Timed frames of any type, with a playback rule and markers.
///
/// A clip has no playhead, so any number of users share it. Sample it by time, or step a [`Cursor`] by hand.
///
/// ```
/// use flipcell::prelude::*;
///
/// let wake = Clip::new(['z', 'o']).once();
/// let clip = wake.then(Clip::new(['a', 'b', 'c']).playback(Playback::PING_PONG)).fps(10.0);
/// let shown: String = (0..8).filter_map(|tenth| clip.at(millis(100) * tenth)).collect();
/// assert_eq!(shown, "zoabcbab");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Clip<T> {
    frames: Arc<[T]>,
    plan: Arc<Plan>,
    timeline: Arc<Timeline>,
}

/// Something that happens as a clip plays.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClipEvent {
    /// A frame with this marker began to show.
    Marker(Arc<str>),
    /// The clip came round to the start of another cycle.
    Looped,
    /// The last frame has had its time.
    Finished,
}

impl ClipEvent {
    /// Whether it is the marker of that name.
    pub fn is_marker(&self, name: &str) -> bool {
        matches!(self, Self::Marker(marker) if **marker == *name)
    }
}

impl<T> Clip<T> {
    /// A clip that loops through `frames` at 10 a second.
    pub fn new(frames: impl IntoIterator<Item = T>) -> Self {
        let frames: Arc<[T]> = frames.into_iter().collect();
        let plan = Plan::new(frames.len());
        Self::planned(frames, plan)
    }

    fn planned(frames: Arc<[T]>, plan: Plan) -> Self {
        Self { frames, timeline: Arc::new(plan.lay_out()), plan: Arc::new(plan) }
    }

    fn edited(self, edit: impl FnOnce(&mut Plan)) -> Self {
        let mut plan = Arc::unwrap_or_clone(self.plan);
        edit(&mut plan);
        Self::planned(self.frames, plan)
    }

    /// Shows this many frames a second.
    pub fn fps(self, rate: f64) -> Self {
        self.delays([Time::per_second(rate)])
    }

    /// Gives each frame its own delay. If there are too few, the last serves for the rest.
    pub fn delays(self, delays: impl IntoIterator<Item = Time>) -> Self {
        let mut given = delays.into_iter().fuse();
        let mut latest = None;
        self.edited(|plan| {
            for delay in &mut plan.delays {
                latest = given.next().or(latest);
                if let Some(latest) = latest {
                    *delay = Delay::exactly(latest);
                }
            }
        })
    }

    /// Gives each frame a delay from `low` to `high`. They are drawn once, by the [seed](Clip::seed).
    pub fn random_delays(self, low: Time, high: Time) -> Self {
        let delay = Delay { low: low.min(high), high: low.max(high) };
        self.edited(|plan| plan.delays.fill(delay))
    }

    /// Draws the random delays again, so that a crowd does not move in step.
    pub fn seed(self, seed: u64) -> Self {
        let is_random = self.plan.delays.iter().any(Delay::is_random);
        if is_random { self.edited(|plan| plan.seed = seed) } else { self }
    }

    /// Plays it `factor` times as fast.
    pub fn speed(self, factor: f64) -> Self {
        self.edited(|plan| {
            for delay in &mut plan.delays {
                delay.low = delay.low.scaled(1.0 / factor);
                delay.high = delay.high.scaled(1.0 / factor);
            }
        })
    }

    /// Sets the playback rule; after [`then`](Clip::then), that of the last clip.
    pub fn playback(self, playback: Playback) -> Self {
        self.with_last_rule(|_| playback)
    }

    fn with_last_rule(self, change: impl FnOnce(Playback) -> Playback) -> Self {
        self.edited(|plan| {
            if let Some(part) = plan.parts.last_mut() {
                part.playback = change(part.playback);
            }
        })
    }

    /// Plays one cycle, in the direction that it has, and holds the last frame.
    pub fn once(self) -> Self {
        self.with_last_rule(Playback::one_cycle)
    }

    /// Repeats for ever, in the direction that it has.
    pub fn looped(self) -> Self {
        self.with_last_rule(Playback::forever)
    }

    /// Shows the same frames in the opposite order.
    pub fn reverse(self) -> Self {
        self.edited(Plan::reverse)
    }

    /// Orders the frames by your own rule, which is given a frame's index and returns the next.
    ///
    /// It starts at frame 0. `None`, or an index past the last, ends the clip; coming back to a frame loops it.
    pub fn stepping(self, next: impl FnMut(usize) -> Option<usize>) -> Self {
        self.edited(|plan| plan.follow(next))
    }

    /// Marks the frame at `index`: each time it begins to show, there is a [`ClipEvent::Marker`].
    pub fn marker(self, index: usize, name: &str) -> Self {
        self.edited(|plan| plan.markers.push(Marker { frame: index, name: name.into() }))
    }

    /// Plays this clip, for one cycle if it is endless, and then `next`.
    pub fn then(self, next: Self) -> Self
    where
        T: Clone,
    {
        let frames = self.frames.iter().chain(next.frames.iter()).cloned().collect();
        let mut plan = Arc::unwrap_or_clone(self.plan);
        plan.append(&next.plan);
        Self::planned(frames, plan)
    }

    /// The same timing with other frames.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Clip<U> {
        Clip {
            frames: self.frames.iter().map(change).collect(),
            plan: self.plan.clone(),
            timeline: self.timeline.clone(),
        }
    }

    /// Its frames, as they were given.
    pub fn frames(&self) -> &[T] {
        &self.frames
    }

    /// Each frame shown, with its delay: all of them if the clip ends, or else up to the end of its first cycle.
    pub fn steps(&self) -> impl Iterator<Item = (&T, Time)> {
        let duration = self.duration();
        let endless = self.is_endless();
        self.timeline
            .steps_from(self.timeline.first())
            .take_while(move |step| !endless || step.start < duration)
            .map(|step| (&self.frames[step.frame], step.end - step.start))
    }

    /// The time until it ends or, if it is endless, until the end of its first cycle.
    pub fn duration(&self) -> Time {
        self.timeline.duration()
    }

    /// Whether it loops for ever.
    pub fn is_endless(&self) -> bool {
        self.timeline.is_endless()
    }

    /// Whether its rule asks for a loop, even one too short to run.
    pub(crate) fn asks_to_loop(&self) -> bool {
        self.plan.parts.last().is_some_and(|part| part.playback.passes().is_none())
    }

    /// The frame showing at `time`. Only a clip without frames has none.
    pub fn at(&self, time: Time) -> Option<&T> {
        self.timeline.at(time).map(|step| &self.frames[step.frame])
    }

    /// When the frame after that at `time` shows, if one ever does.
    pub fn next_change(&self, time: Time) -> Option<Time> {
        self.hold(time).end()
    }

    pub(crate) fn hold(&self, time: Time) -> Hold {
        if self.frames.len() <= 1 {
            return Hold::ALWAYS;
        }
        let Some(step) = self.timeline.at(time) else { return Hold::ALWAYS };
        match self.timeline.next(step) {
            Some(next) => Hold::between(step.start, next.start),
            None => Hold::onwards(step.start),
        }
    }

    pub(crate) fn cycle_end(&self, time: Time) -> Time {
        self.timeline.cycle_end(time)
    }

    /// What happens in a half-open window of time, in order. Windows laid end to end give each event once.
    pub fn events(&self, window: Range<Time>) -> impl Iterator<Item = (Time, ClipEvent)> + '_ {
        let steps = self.steps_near(window.clone());
        steps.flat_map(|step| self.events_of(step)).filter(move |(time, _)| window.contains(time))
    }

    /// The steps that may have events in a window of time.
    fn steps_near(&self, window: Range<Time>) -> impl Iterator<Item = ShownFrame> {
        let Range { start, end } = window;
        // Starting a moment early catches frames that take no time.
        let first = if start == Time::ZERO { self.timeline.first() } else { self.timeline.at(start - Time::INSTANT) };
        self.timeline.steps_from(first).take_while(move |step| step.start < end)
    }

    pub(super) fn has_markers(&self) -> bool {
        !self.plan.markers.is_empty()
    }

    pub(super) fn find_markers(&self, window: Range<Time>, heard: &mut Heard) {
        for step in self.steps_near(window.clone()).filter(|step| window.contains(&step.start)) {
            if !self.has_markers() || !heard.spend() {
                return;
            }
            for marker in self.plan.markers.iter().filter(|marker| marker.frame == step.frame) {
                heard.add(&marker.name, step.start);
            }
        }
    }

    /// What happens as one frame shows, in order.
    fn events_of(&self, step: ShownFrame) -> impl Iterator<Item = (Time, ClipEvent)> {
        let looped = self.timeline.comes_round(step).then_some((step.start, ClipEvent::Looped));
        let markers = self.plan.markers.iter().filter(move |marker| marker.frame == step.frame);
        let marked = markers.map(move |marker| (step.start, ClipEvent::Marker(marker.name.clone())));
        let finished = self.timeline.next(step).is_none().then_some((step.end, ClipEvent::Finished));
        looped.into_iter().chain(marked).chain(finished)
    }

    /// A cursor on the first frame.
    pub fn cursor(&self) -> Cursor<T> {
        Cursor::new(self.frames.clone(), self.timeline.clone())
    }

    /// A clone, even of frames that cannot be cloned.
    fn share(&self) -> Self {
        Self { frames: self.frames.clone(), plan: self.plan.clone(), timeline: self.timeline.clone() }
    }
}

impl<T: Send + Sync + 'static> Clip<T> {
    /// The clip as an animation of what `show` makes of each frame; an empty clip gives it `None`.
    pub fn animate<U: 'static>(&self, show: impl Fn(Option<&T>) -> U + Send + Sync + 'static) -> Animation<U> {
        let clip = self.share();
        let timing = self.share();
        let marked = self.share();
        let marks = self.has_markers().then(|| marks(move |window, _, heard| marked.find_markers(window, heard)));
        Animation::from_parts(self.duration(), move |time| show(clip.at(time)), move |time| timing.hold(time))
            .endless(self.is_endless())
            .framed(true)
            .marked(marks)
    }
}

impl From<Clip<Sprite>> for Animation<Scene> {
    fn from(clip: Clip<Sprite>) -> Self {
        clip.animate(|frame| frame.into())
    }
}

impl From<Clip<Scene>> for Animation<Scene> {
    fn from(clip: Clip<Scene>) -> Self {
        clip.animate(|frame| frame.into())
    }
}
