//! One user of a character.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Hold;
use super::character::{Graph, Rule, Then};
use crate::animation::{Animation, Character, Clip, ClipEvent, Facing};
use crate::rng::Rng;
use crate::scene::Scene;
use crate::sprite::Sprite;
use crate::time::Time;

/// How many changes of state are kept for an owner who never asks for [`Animator::events`].
const LONGEST_HISTORY: usize = 4096;

/// One user of a [`Character`]: which state it is in, and since when.
///
/// Only events change it. What it shows is a function of time, so it needs no update on each tick.
#[derive(Clone, Debug)]
pub struct Animator {
    character: Character,
    /// Each state's clip, with this animator's own random delays.
    clips: Arc<[Clip<usize>]>,
    pose: Pose,
    /// Poses whose events have not been asked for, each with the time at which it was replaced.
    history: VecDeque<(Pose, Time)>,
    /// Events before this time have been given.
    heard: Time,
    facing: Facing,
}

#[derive(Clone, Copy, Debug)]
struct Pose {
    state: usize,
    entered: Time,
    /// How far into the clip it started.
    phase: Time,
    /// The state that a one-shot returns to.
    interrupted: usize,
    waiting: Option<Waiting>,
    /// Whether the events at the moment of entering are still to be given.
    unheard: bool,
}

/// A transition that is waiting for the end of a cycle.
#[derive(Clone, Copy, Debug)]
struct Waiting {
    target: usize,
    due: Time,
    priority: i32,
}

impl Pose {
    fn clip_time(&self, time: Time) -> Time {
        time - self.entered + self.phase
    }

    fn time_of(&self, clip_time: Time) -> Time {
        if clip_time == Time::MAX { clip_time } else { self.entered + (clip_time - self.phase) }
    }
}

impl Animator {
    pub(super) fn new(character: Character) -> Self {
        let (state, facing) = (character.0.start, character.0.facing);
        let pose =
            Pose { state, entered: Time::ZERO, phase: Time::ZERO, interrupted: state, waiting: None, unheard: true };
        let clips = character.0.nodes.iter().map(|node| node.clip.clone()).collect();
        Self { character, clips, pose, history: VecDeque::new(), heard: Time::ZERO, facing }
    }

    /// Draws its random delays from `seed`, so that a crowd does not move in step and a replay is exact.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        Self { clips: self.clips.iter().map(|clip| clip.clone().seed(rng.bits())).collect(), ..self }
    }

    /// Starts its state at `now`, for an actor that appears part way through a game.
    #[must_use]
    pub fn starting_at(self, now: Time) -> Self {
        Self { pose: Pose { entered: now, ..self.pose }, heard: now, ..self }
    }

    /// The character that it animates.
    pub fn character(&self) -> &Character {
        &self.character
    }

    fn graph(&self) -> &Graph {
        &self.character.0
    }

    /// Sends an event. Returns whether the current state has a transition for it.
    pub fn send(&mut self, event: &str, now: Time) -> bool {
        let links = self.graph().nodes[self.pose_at(now).state].links.iter().chain(&self.graph().from_any);
        // `max_by_key` keeps the last of equals, and the first must win.
        let best = links.filter(|link| link.event == event).rev().max_by_key(|link| link.rule.priority);
        best.map(|link| (link.target, link.rule)).is_some_and(|(target, rule)| self.take(target, rule, now))
    }

    /// Asks for a state by name. The current state is not restarted, so this can be called on every tick.
    ///
    /// Returns false if there is no such state, or the current one is final.
    pub fn set_state(&mut self, state: &str, now: Time) -> bool {
        let target = self.character.states().position(|known| known == state);
        target.is_some_and(|target| self.take(target, Rule { priority: i32::MAX, ..Rule::default() }, now))
    }

    fn take(&mut self, target: usize, rule: Rule, now: Time) -> bool {
        let old = self.pose_at(now);
        let outranked = old.waiting.is_some_and(|waiting| waiting.priority > rule.priority);
        if self.graph().nodes[old.state].is_final || outranked {
            return false;
        }
        let (clip, elapsed) = (&self.clips[old.state], old.clip_time(now));
        let pose = if target == old.state && !rule.restarts {
            if old.waiting.is_none() {
                return true;
            }
            Pose { waiting: None, ..old }
        } else if rule.waits {
            let due = old.time_of(clip.cycle_end(elapsed));
            Pose { waiting: Some(Waiting { target, due, priority: rule.priority }), ..old }
        } else if rule.keeps_phase {
            let within = if clip.is_endless() { elapsed % clip.duration() } else { elapsed.min(clip.duration()) };
            Pose {
                phase: within.ratio_up(self.clips[target].duration().0, clip.duration().0),
                ..self.enter(old, target, now)
            }
        } else {
            self.enter(old, target, now)
        };
        let same_stay = pose.state == old.state && pose.entered == old.entered;
        if self.history.len() == LONGEST_HISTORY {
            self.history.pop_front();
        }
        self.history.push_back((self.pose, now));
        self.pose = Pose { unheard: !same_stay, ..pose };
        true
    }

    fn enter(&self, old: Pose, state: usize, time: Time) -> Pose {
        // One one-shot interrupting another still returns to the state beneath both.
        let passing = self.graph().nodes[old.state].then == Then::Return;
        let interrupted = if passing { old.interrupted } else { old.state };
        Pose { state, entered: time, phase: Time::ZERO, interrupted, waiting: None, unheard: false }
    }

    /// The pose that follows by itself, if one does.
    fn successor(&self, pose: Pose) -> Option<Pose> {
        if let Some(Waiting { target, due, .. }) = pose.waiting {
            return Some(self.enter(pose, target, due));
        }
        let target = match self.graph().nodes[pose.state].then {
            Then::Hold => return None,
            Then::Enter(target) => target,
            Then::Return => pose.interrupted,
        };
        Some(self.enter(pose, target, pose.time_of(self.clips[pose.state].duration().max(Time::INSTANT))))
    }

    fn pose_at(&self, time: Time) -> Pose {
        let (mut pose, mut landmark, mut steps) = (self.pose, self.pose, 0_u64);
        while let Some(next) = self.successor(pose).filter(|next| next.entered <= time && next.entered < Time::MAX) {
            (pose, steps) = (next, steps + 1);
            // States that lead to each other in a ring are skipped by whole laps (Brent's cycle finding).
            if steps > 1 && (pose.state, pose.interrupted) == (landmark.state, landmark.interrupted) {
                let lap = pose.entered - landmark.entered;
                pose.entered += lap * (time - pose.entered).count(lap);
            }
            if steps.is_power_of_two() {
                landmark = pose;
            }
        }
        pose
    }

    /// What has happened since the last call, up to and including `now`: in order, and each event once.
    pub fn events(&mut self, now: Time) -> Vec<ClipEvent> {
        let (mut events, end) = (Vec::new(), now + Time::INSTANT);
        while let Some((pose, replaced)) = self.history.pop_front() {
            self.hear(pose, replaced + Time::INSTANT, &mut events);
        }
        self.hear(self.pose, end, &mut events);
        self.pose = Pose { unheard: false, ..self.pose_at(now) };
        events
    }

    /// Adds the events before `end` of a pose and of those that follow from it.
    fn hear(&mut self, mut pose: Pose, end: Time, events: &mut Vec<ClipEvent>) {
        let mut from = if pose.unheard { pose.entered } else { self.heard };
        loop {
            let next = self.successor(pose).filter(|next| next.entered < end);
            let until = next.map_or(end, |next| next.entered + Time::INSTANT);
            let window = pose.clip_time(from)..pose.clip_time(until);
            // A frame that would begin just as its state is left never shows.
            let left = next.map(|next| pose.clip_time(next.entered));
            let shown = |(time, event): &(Time, ClipEvent)| Some(*time) != left || *event == ClipEvent::Finished;
            events.extend(self.clips[pose.state].events(window).filter(shown).map(|(_, event)| event));
            let Some(next) = next else { break };
            (pose, from) = (next, next.entered);
        }
        self.heard = self.heard.max(end);
    }

    /// The name of its state at `now`.
    pub fn state(&self, now: Time) -> &str {
        &self.graph().nodes[self.pose_at(now).state].name
    }

    /// The number, in the sheet, of the frame that it shows at `now`. Tests want this; actors should not.
    pub fn frame(&self, now: Time) -> usize {
        let pose = self.pose_at(now);
        self.clips[pose.state].at(pose.clip_time(now)).copied().unwrap_or_default()
    }

    /// Whether it has come to rest: its clip has ended, and no other state follows.
    pub fn is_finished(&self, now: Time) -> bool {
        let pose = self.pose_at(now);
        let clip = &self.clips[pose.state];
        self.successor(pose).is_none() && !clip.is_endless() && pose.clip_time(now) >= clip.duration()
    }

    /// When the clip that it plays at `now` next ends a cycle.
    pub fn cycle_end(&self, now: Time) -> Time {
        let pose = self.pose_at(now);
        pose.time_of(self.clips[pose.state].cycle_end(pose.clip_time(now)))
    }

    /// Turns it. If the art faces the other way, it is drawn flipped.
    pub fn face(&mut self, facing: Facing) {
        self.facing = facing;
    }

    /// Which way it faces.
    pub fn facing(&self) -> Facing {
        self.facing
    }

    /// Its picture at `now`, with the anchor at the origin.
    pub fn render(&self, now: Time) -> Scene {
        let sprite: &Sprite = &self.graph().sheet.frames()[self.frame(now)];
        if self.facing == self.graph().facing { sprite.into() } else { Scene::from(sprite).flip_x() }
    }

    /// When its picture may next change, if it ever does without an event.
    pub fn next_change(&self, now: Time) -> Option<Time> {
        self.hold(now).end()
    }

    fn hold(&self, time: Time) -> Hold {
        let pose = self.pose_at(time);
        let Hold { from, until } = self.clips[pose.state].hold(pose.clip_time(time));
        let leaves = self.successor(pose).map_or(Time::MAX, |next| next.entered);
        Hold::between(pose.time_of(from).min(time), pose.time_of(until).min(leaves))
    }

    /// The animator as a seekable animation, in which each event is sent at its time.
    ///
    /// It lasts until the states that the last event leads through have each played once.
    pub fn script<'a>(mut self, events: impl IntoIterator<Item = (Time, &'a str)>) -> Animation<Scene> {
        let mut events: Vec<(Time, &str)> = events.into_iter().collect();
        events.sort_by_key(|&(time, _)| time);
        let mut takes = vec![(Time::ZERO, self.clone())];
        for &(time, event) in &events {
            self.send(event, time);
            self.history.clear();
            takes.push((time, self.clone()));
        }
        let (settled, endless) = self.settles();
        let duration = settled.max(takes[takes.len() - 1].0);

        let current = |takes: &[(Time, Self)], time| takes.partition_point(|take| take.0 <= time) - 1;
        let takes = Arc::new(takes);
        let timing = takes.clone();
        let hold = move |time| {
            let index = current(&timing, time);
            let span = Hold::between(timing[index].0, timing.get(index + 1).map_or(Time::MAX, |next| next.0));
            timing[index].1.hold(time).within(span)
        };
        Animation::from_parts(duration, move |time| takes[current(&takes, time)].1.render(time), hold)
            .marked(endless, true)
    }

    /// When every state still to come has played once, and whether it moves on after that.
    fn settles(&self) -> (Time, bool) {
        let (mut pose, mut seen) = (self.pose, vec![self.pose.state]);
        while let Some(next) = self.successor(pose) {
            if seen.contains(&next.state) && pose.waiting.is_none() {
                return (next.entered, true);
            }
            seen.push(next.state);
            pose = next;
        }
        let clip = &self.clips[pose.state];
        (pose.time_of(clip.duration()), clip.is_endless())
    }
}
