//! A stay in one state of a character, and the stays that follow from it without any event.

use super::Clip;
use super::character::Graph;
use super::snapshot::NamedPose;
use super::state::Then;
use crate::time::Time;

/// Which state an animator is in, and since when.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pose {
    pub state: usize,
    pub entered: Time,
    /// How far into the clip it started.
    pub phase: Time,
    /// The state that a one-shot returns to.
    interrupted: usize,
    pub waiting: Option<Waiting>,
    /// Whether the events at the moment of entering are still to be given.
    pub unheard: bool,
}

/// A transition that is waiting for the end of a cycle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Waiting {
    pub target: usize,
    pub due: Time,
    pub priority: i32,
}

impl Pose {
    /// An animator's first pose.
    pub fn first(state: usize) -> Self {
        Self { state, entered: Time::ZERO, phase: Time::ZERO, interrupted: state, waiting: None, unheard: true }
    }

    pub fn named(self, graph: &Graph) -> NamedPose {
        let name = |state: usize| graph.nodes[state].name.clone();
        NamedPose {
            state: name(self.state),
            entered: self.entered,
            phase: self.phase,
            interrupted: name(self.interrupted),
            waiting: self.waiting.map(|waiting| (name(waiting.target), waiting.due, waiting.priority)),
        }
    }

    /// The pose of those names, if the character has its state.
    pub fn of_named(named: &NamedPose, graph: &Graph) -> Option<Self> {
        let number = |name: &str| graph.nodes.iter().position(|node| node.name == name);
        let waiting = named.waiting.as_ref();
        Some(Self {
            state: number(&named.state)?,
            entered: named.entered,
            phase: named.phase,
            interrupted: number(&named.interrupted).unwrap_or(graph.start),
            waiting: waiting
                .and_then(|&(ref name, due, priority)| Some(Waiting { target: number(name)?, due, priority })),
            unheard: false,
        })
    }

    /// How far into its clip it is at `time`.
    pub fn clip_time(&self, time: Time) -> Time {
        time - self.entered + self.phase
    }

    /// When it is `clip_time` into its clip. `Time::MAX`, which means never, stays so.
    pub fn time_of(&self, clip_time: Time) -> Time {
        if clip_time == Time::MAX { clip_time } else { self.entered + (clip_time - self.phase) }
    }

    /// The pose that entering `state` at `time` gives.
    pub fn enter(self, graph: &Graph, state: usize, time: Time) -> Self {
        // One one-shot interrupting another still returns to the state beneath both.
        let is_one_shot = graph.nodes[self.state].then == Then::Return;
        let interrupted = if is_one_shot { self.interrupted } else { self.state };
        Self { state, entered: time, phase: Time::ZERO, interrupted, waiting: None, unheard: false }
    }

    /// The pose that follows by itself, if one does. `clips` has one clip for each state.
    pub fn successor(self, graph: &Graph, clips: &[Clip<usize>]) -> Option<Self> {
        if let Some(waiting) = self.waiting {
            return Some(self.enter(graph, waiting.target, waiting.due));
        }
        let target = match graph.nodes[self.state].then {
            Then::Hold => return None,
            Then::Enter(target) => target,
            Then::Return => self.interrupted,
        };
        // Every stay takes some time, so that a ring of states cannot spin on the spot.
        let length = clips[self.state].duration().max(Time::INSTANT);
        Some(self.enter(graph, target, self.time_of(length)))
    }

    /// The pose that it has led to by `time`.
    ///
    /// States that lead to each other in a ring are skipped by whole laps, which Brent's cycle finding notices.
    pub fn advanced_to(self, time: Time, graph: &Graph, clips: &[Clip<usize>]) -> Self {
        let mut pose = self;
        let mut landmark = self;
        let mut steps = 0_u64;
        while let Some(next) = pose.successor(graph, clips) {
            if next.entered > time || next.entered == Time::MAX {
                break;
            }
            pose = next;
            steps += 1;
            let has_lapped = steps > 1 && pose.state == landmark.state && pose.interrupted == landmark.interrupted;
            if has_lapped {
                let lap = pose.entered - landmark.entered;
                pose.entered += lap * (time - pose.entered).count(lap);
            }
            if steps.is_power_of_two() {
                landmark = pose;
            }
        }
        pose
    }
}
