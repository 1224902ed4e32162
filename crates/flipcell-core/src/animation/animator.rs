//! One user of a character.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::character::Graph;
use super::marks::{Heard, marks};
use super::pose::{Pose, Waiting};
use super::schedule::Schedule;
use super::snapshot::NamedPose;
use super::timing::Hold;
use super::transition::TransitionRule;
use super::{Animation, Character, Clip, ClipEvent, Facing};
use crate::error::{Error, Result};
use crate::rng::Rng;
use crate::scene::Scene;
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
    /// Earlier poses whose events have not been asked for.
    history: VecDeque<PastPose>,
    /// Events before this time have been given.
    heard: Time,
    facing: Facing,
}

#[derive(Clone, Copy, Debug)]
struct PastPose {
    pose: Pose,
    replaced: Time,
}

impl Animator {
    pub(super) fn new(character: Character) -> Self {
        let graph = character.graph();
        Self {
            clips: graph.nodes.iter().map(|node| node.clip.clone()).collect(),
            pose: Pose::first(graph.start),
            history: VecDeque::new(),
            heard: Time::ZERO,
            facing: graph.facing,
            character,
        }
    }

    /// Draws its random delays from `seed`, so that a crowd does not move in step and a replay is exact.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let clips = self.clips.iter().map(|clip| clip.clone().seed(rng.bits())).collect();
        Self { clips, ..self }
    }

    /// Starts its state at `now`, for an actor that appears part way through a game.
    #[must_use]
    pub fn starting_at(mut self, now: Time) -> Self {
        self.pose.entered = now;
        self.heard = now;
        self
    }

    /// The character that it animates.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// Changes the clip of each state, keeping its own random delays.
    pub(super) fn edit_clips(&mut self, edit: impl Fn(Clip<usize>) -> Clip<usize>) {
        self.clips = self.clips.iter().cloned().map(&edit).collect();
        for node in &mut Arc::make_mut(&mut self.character.0).nodes {
            node.clip = edit(node.clip.clone());
        }
    }

    fn graph(&self) -> &Graph {
        self.character.graph()
    }

    fn successor(&self, pose: Pose) -> Option<Pose> {
        pose.successor(self.graph(), &self.clips)
    }

    fn pose_at(&self, time: Time) -> Pose {
        self.pose.advanced_to(time, self.graph(), &self.clips)
    }

    pub(super) fn named_pose(&self) -> NamedPose {
        self.pose.named(self.graph())
    }

    /// The animator in a pose, if its character has that state.
    pub(super) fn in_pose(self, named: &NamedPose) -> Option<Self> {
        Some(Self { pose: Pose::of_named(named, self.graph())?, ..self })
    }

    /// Sends an event. Returns whether the current state has a transition for it.
    pub fn send(&mut self, event: &str, now: Time) -> bool {
        let links = self.graph().links_from(self.pose_at(now).state).filter(|link| link.event == event);
        // `max_by_key` keeps the last of equals, and the first must win.
        let Some(best) = links.rev().max_by_key(|link| link.rule.priority) else { return false };
        self.take(best.target, best.rule, now)
    }

    /// Asks for a state by name. The current state is not restarted, so this can be called on every tick.
    ///
    /// Returns false if there is no such state, or the current one is final.
    pub fn set_state(&mut self, state: &str, now: Time) -> bool {
        let Some(target) = self.character.states().position(|known| known == state) else { return false };
        self.take(target, TransitionRule { priority: i32::MAX, ..TransitionRule::default() }, now)
    }

    /// Sends an event, and treats one that the character does not know as an error. Otherwise it is
    /// [`send`](Self::send).
    ///
    /// # Errors
    /// If no state has a transition for it. The message lists the events that there are.
    pub fn try_send(&mut self, event: &str, now: Time) -> Result<bool> {
        let known = self.character.events();
        if !known.contains(&event) {
            return Err(Error::unknown("event", event, known));
        }
        Ok(self.send(event, now))
    }

    /// Goes to a state, and treats a name that the character does not have as an error. Otherwise it is
    /// [`set_state`](Self::set_state).
    ///
    /// # Errors
    /// If it does not. The message lists the states that there are.
    pub fn try_set_state(&mut self, state: &str, now: Time) -> Result<bool> {
        if self.character.states().all(|known| known != state) {
            return Err(Error::unknown("state", state, self.character.states()));
        }
        Ok(self.set_state(state, now))
    }

    /// Takes a transition, and says whether it was allowed.
    fn take(&mut self, target: usize, rule: TransitionRule, now: Time) -> bool {
        let old = self.pose_at(now);
        let is_outranked = old.waiting.is_some_and(|waiting| waiting.priority > rule.priority);
        if self.graph().nodes[old.state].is_final || is_outranked {
            return false;
        }
        let Some(mut new) = self.pose_after(old, target, rule, now) else { return true };
        let is_same_stay = new.state == old.state && new.entered == old.entered;
        new.unheard = !is_same_stay;

        if self.history.len() == LONGEST_HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(PastPose { pose: self.pose, replaced: now });
        self.pose = new;
        true
    }

    /// What a transition makes of `pose`, unless it changes nothing.
    fn pose_after(&self, mut pose: Pose, target: usize, rule: TransitionRule, now: Time) -> Option<Pose> {
        if target == pose.state && !rule.restarts {
            // Asking to stay only calls off a transition that is waiting.
            let was_waiting = pose.waiting.take().is_some();
            return was_waiting.then_some(pose);
        }
        let clip = &self.clips[pose.state];
        let elapsed = pose.clip_time(now);
        if rule.waits {
            let due = pose.time_of(clip.cycle_end(elapsed));
            pose.waiting = Some(Waiting { target, due, priority: rule.priority });
            return Some(pose);
        }
        let mut next = pose.enter(self.graph(), target, now);
        if rule.keeps_phase {
            let within = if clip.is_endless() { elapsed % clip.duration() } else { elapsed.min(clip.duration()) };
            next.phase = within.ratio_up(self.clips[target].duration().0, clip.duration().0);
        }
        Some(next)
    }

    /// What has happened since the last call, up to and including `now`: in order, and each event once.
    pub fn events(&mut self, now: Time) -> Vec<ClipEvent> {
        let mut events = Vec::new();
        while let Some(past) = self.history.pop_front() {
            self.hear(past.pose, past.replaced + Time::INSTANT, &mut events);
        }
        self.hear(self.pose, now + Time::INSTANT, &mut events);
        self.pose = self.pose_at(now);
        self.pose.unheard = false;
        events
    }

    /// For an owner who never asks for [`events`](Self::events).
    pub(super) fn forget_history(&mut self) {
        self.history.clear();
    }

    /// Adds the events before `end` of a pose and of those that follow from it.
    fn hear(&mut self, mut pose: Pose, end: Time, events: &mut Vec<ClipEvent>) {
        let mut from = if pose.unheard { pose.entered } else { self.heard };
        loop {
            let next = self.successor(pose).filter(|next| next.entered < end);
            let until = next.map_or(end, |next| next.entered + Time::INSTANT);
            let window = pose.clip_time(from)..pose.clip_time(until);
            let left_at = next.map(|next| pose.clip_time(next.entered));
            for (time, event) in self.clips[pose.state].events(window) {
                // A frame that would begin just as its state is left never shows.
                if Some(time) != left_at || event == ClipEvent::Finished {
                    events.push(event);
                }
            }
            let Some(next) = next else { break };
            pose = next;
            from = next.entered;
        }
        self.heard = self.heard.max(end);
    }

    /// Finds its markers in a window of time, as things stand.
    pub(crate) fn find_markers(&self, window: Range<Time>, heard: &mut Heard) {
        let mut current = Some(self.pose_at(window.start));
        while let Some(pose) = current.filter(|pose| pose.entered < window.end && heard.spend()) {
            current = self.successor(pose);
            let end = current.map_or(window.end, |next| next.entered.min(window.end));
            let in_clip = pose.clip_time(window.start)..pose.clip_time(end);
            heard.retimed(|time| pose.time_of(time), |heard| self.clips[pose.state].find_markers(in_clip, heard));
        }
    }

    pub(super) fn has_markers(&self) -> bool {
        self.clips.iter().any(Clip::has_markers)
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
        self.render_frame(self.frame(now))
    }

    pub(super) fn render_frame(&self, number: usize) -> Scene {
        // The art for another theme may have fewer frames than the animator that is asked.
        let Some(sprite) = self.graph().sheet.frames().get(number) else { return Scene::EMPTY };
        if self.facing == self.graph().facing { sprite.into() } else { Scene::from(sprite).flip_x() }
    }

    /// When its picture may next change, if it ever does without an event.
    pub fn next_change(&self, now: Time) -> Option<Time> {
        self.hold(now).end()
    }

    pub(super) fn hold(&self, time: Time) -> Hold {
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
        // A copy of the animator as each event left it answers for the time until the next.
        let mut copies = Schedule::new(self.clone());
        for &(time, event) in &events {
            self.send(event, time);
            self.forget_history();
            copies.push(time, self.clone());
        }
        let last_event = events.last().map_or(Time::ZERO, |&(time, _)| time);
        let (settled, endless) = self.settles();

        let copies = Arc::new(copies);
        let value = {
            let copies = Arc::clone(&copies);
            move |time| copies.at(time).item.render(time)
        };
        let marks = self.has_markers().then(|| {
            let copies = Arc::clone(&copies);
            marks(move |window, _, heard| {
                for (copy, part) in copies.during(window) {
                    copy.item.find_markers(part, heard);
                }
            })
        });
        let hold = move |time| {
            let copy = copies.at(time);
            copy.item.hold(time).within(copy.span)
        };
        Animation::from_parts(settled.max(last_event), value, hold).endless(endless).framed(true).marked(marks)
    }

    /// When every state still to come has played once, and whether it moves on after that.
    fn settles(&self) -> (Time, bool) {
        let mut pose = self.pose;
        let mut seen = vec![pose.state];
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
