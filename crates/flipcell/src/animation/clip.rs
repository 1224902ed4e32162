//! Timed frames.

use std::ops::Range;
use std::sync::Arc;

use super::Hold;
use super::timeline::{Part, Step, Timeline};
use crate::animation::{Animation, Playback};
use crate::rng::Rng;
use crate::scene::Scene;
use crate::sprite::Sprite;
use crate::time::{Time, millis};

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

#[derive(Clone, Debug)]
struct Plan {
    /// For each frame, the lowest and highest delay.
    delays: Vec<(Time, Time)>,
    seed: u64,
    markers: Vec<(usize, Arc<str>)>,
    parts: Vec<Part>,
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
        let parts = vec![Part { frames: (0..frames.len()).collect(), playback: Playback::LOOP }];
        let delays = vec![(millis(100), millis(100)); frames.len()];
        Self::planned(frames, Plan { delays, seed: 0, markers: Vec::new(), parts })
    }

    fn planned(frames: Arc<[T]>, plan: Plan) -> Self {
        let mut rng = Rng::new(plan.seed);
        let draw = |&(low, high): &(Time, Time)| low + Time(rng.below((high - low).0.saturating_add(1)));
        let delays: Vec<Time> = plan.delays.iter().map(draw).collect();
        Self { frames, timeline: Arc::new(Timeline::new(&plan.parts, &delays)), plan: Arc::new(plan) }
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
        let (mut delays, mut latest) = (delays.into_iter().fuse(), None);
        self.edited(|plan| {
            for bounds in &mut plan.delays {
                latest = delays.next().or(latest);
                *bounds = latest.map_or(*bounds, |delay| (delay, delay));
            }
        })
    }

    /// Gives each frame a delay from `low` to `high`. They are drawn once, by the [seed](Clip::seed).
    pub fn random_delays(self, low: Time, high: Time) -> Self {
        self.edited(|plan| plan.delays.fill((low.min(high), low.max(high))))
    }

    /// Draws the random delays again, so that a crowd does not move in step.
    pub fn seed(self, seed: u64) -> Self {
        let is_random = self.plan.delays.iter().any(|(low, high)| low != high);
        if is_random { self.edited(|plan| plan.seed = seed) } else { self }
    }

    /// Plays it `factor` times as fast.
    pub fn speed(self, factor: f64) -> Self {
        let faster = |delay: Time| delay.scaled(1.0 / factor);
        self.edited(|plan| plan.delays.iter_mut().for_each(|(low, high)| (*low, *high) = (faster(*low), faster(*high))))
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
        self.with_last_rule(|playback| playback.forever().finite())
    }

    /// Repeats for ever, in the direction that it has.
    pub fn looped(self) -> Self {
        self.with_last_rule(Playback::forever)
    }

    /// Shows the same frames in the opposite order.
    pub fn reverse(self) -> Self {
        self.edited(|plan| {
            plan.parts.reverse();
            let joined = plan.parts.len() > 1;
            for Part { playback, .. } in &mut plan.parts {
                *playback = if joined { playback.finite() } else { *playback };
                // It starts where it used to end.
                let last_pass = playback.passes().map_or(0, |passes| u64::from(passes) - 1);
                if playback.is_backwards(last_pass) == playback.is_backwards(0) {
                    *playback = playback.reversed();
                }
            }
        })
    }

    /// Orders the frames by your own rule, which is given a frame's index and returns the next.
    ///
    /// It starts at frame 0. `None`, or an index past the last, ends the clip; coming back to a frame loops it.
    pub fn stepping(self, mut next: impl FnMut(usize) -> Option<usize>) -> Self {
        let (mut order, mut place_of) = (Vec::new(), vec![None; self.frames.len()]);
        let mut current = Some(0);
        let loops_from = loop {
            let Some((frame, place)) = current.and_then(|frame| Some((frame, place_of.get_mut(frame)?))) else {
                break order.len();
            };
            if let Some(place) = *place {
                break place;
            }
            *place = Some(order.len());
            order.push(frame);
            current = next(frame);
        };
        let cycle = Part { frames: order.split_off(loops_from), playback: Playback::LOOP };
        let parts = [Part { frames: order, playback: Playback::ONCE }, cycle];
        self.edited(|plan| plan.parts = parts.into_iter().filter(|part| !part.frames.is_empty()).collect())
    }

    /// Marks the frame at `index`: each time it begins to show, there is a [`ClipEvent::Marker`].
    pub fn marker(self, index: usize, name: &str) -> Self {
        self.edited(|plan| plan.markers.push((index, name.into())))
    }

    /// Plays this clip, for one cycle if it is endless, and then `next`.
    pub fn then(self, next: Self) -> Self
    where
        T: Clone,
    {
        let (offset, mut plan) = (self.frames.len(), Arc::unwrap_or_clone(self.plan));
        plan.parts.iter_mut().for_each(|part| part.playback = part.playback.finite());
        let moved = |part: &Part| Part { frames: part.frames.iter().map(|frame| frame + offset).collect(), ..*part };
        plan.parts.extend(next.plan.parts.iter().map(moved));
        plan.markers.extend(next.plan.markers.iter().map(|(frame, name)| (frame + offset, name.clone())));
        plan.delays.extend(&next.plan.delays);
        Self::planned(self.frames.iter().chain(next.frames.iter()).cloned().collect(), plan)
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
        let (duration, endless) = (self.duration(), self.is_endless());
        let steps = std::iter::successors(self.timeline.first(), |&step| self.timeline.next(step));
        let steps = steps.take_while(move |step| !endless || step.start < duration);
        steps.map(|step| (&self.frames[step.frame], step.end - step.start))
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
        match self.timeline.at(time).filter(|_| self.frames.len() > 1) {
            Some(step) => Hold::between(step.start, self.timeline.next(step).map_or(Time::MAX, |next| next.start)),
            None => Hold::ALWAYS,
        }
    }

    pub(crate) fn cycle_end(&self, time: Time) -> Time {
        self.timeline.cycle_end(time)
    }

    /// What happens in a half-open window of time, in order. Windows laid end to end give each event once.
    pub fn events(&self, window: Range<Time>) -> impl Iterator<Item = (Time, ClipEvent)> + '_ {
        let timeline = &self.timeline;
        // Starting a moment early catches frames that take no time.
        let first =
            if window.start == Time::ZERO { timeline.first() } else { timeline.at(window.start - Time::INSTANT) };
        let steps = std::iter::successors(first, |&step| timeline.next(step));
        let events = steps.take_while(move |step| step.start < window.end).flat_map(move |step| {
            let looped = timeline.comes_round(step).then_some((step.start, ClipEvent::Looped));
            let markers = self.plan.markers.iter().filter(move |marker| marker.0 == step.frame);
            let markers = markers.map(move |marker| (step.start, ClipEvent::Marker(marker.1.clone())));
            let finished = timeline.next(step).is_none().then_some((step.end, ClipEvent::Finished));
            looped.into_iter().chain(markers).chain(finished)
        });
        events.filter(move |(time, _)| (window.start..window.end).contains(time))
    }

    /// A cursor on the first frame.
    pub fn cursor(&self) -> Cursor<T> {
        Cursor { frames: self.frames.clone(), timeline: self.timeline.clone(), step: self.timeline.first() }
    }
}

impl<T: Send + Sync + 'static> Clip<T> {
    /// The clip as an animation of what `show` makes of each frame; an empty clip gives it `None`.
    pub fn animate<U: 'static>(&self, show: impl Fn(Option<&T>) -> U + Send + Sync + 'static) -> Animation<U> {
        let shared =
            Arc::new(Self { frames: self.frames.clone(), plan: self.plan.clone(), timeline: self.timeline.clone() });
        let timing = shared.clone();
        let animation = Animation::from_parts(self.duration(), move |t| show(shared.at(t)), move |t| timing.hold(t));
        animation.marked(self.is_endless(), true)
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

/// A place in a [`Clip`], moved by hand rather than by time.
///
/// ```
/// let mut cursor = flipcell::Clip::new(['a', 'b', 'c']).once().cursor();
/// let mut shown = String::new();
/// for _ in 0..4 {
///     shown.extend(cursor.frame());
///     cursor.step();
/// }
/// assert_eq!(shown, "abcc");
/// ```
#[derive(Clone, Debug)]
pub struct Cursor<T> {
    frames: Arc<[T]>,
    timeline: Arc<Timeline>,
    step: Option<Step>,
}

impl<T> Cursor<T> {
    /// The current frame. Only a clip without frames has none.
    pub fn frame(&self) -> Option<&T> {
        self.step.map(|step| &self.frames[step.frame])
    }

    /// Moves to the next frame. At the end it stays, and returns false.
    pub fn step(&mut self) -> bool {
        let next = self.step.and_then(|step| self.timeline.next(step));
        self.step = next.or(self.step);
        next.is_some()
    }
}
