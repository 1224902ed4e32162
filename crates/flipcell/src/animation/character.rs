//! A sheet, its states, and the transitions between them.

use std::sync::Arc;

use crate::animation::{Animator, Clip, Playback, Sheet};
use crate::error::named;
use crate::error::{Error, Result};
use crate::time::Time;

/// Left or right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Facing {
    /// Towards lower x.
    Left,
    /// Towards higher x.
    #[default]
    Right,
}

named!(Facing, "facing", { "left" => Left, "right" => Right });

/// A move to another state. A state's name converts into one that happens at once.
#[derive(Clone, Debug)]
#[must_use]
pub struct Transition {
    target: String,
    rule: Rule,
}

/// How a transition happens.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rule {
    pub waits: bool,
    pub keeps_phase: bool,
    pub restarts: bool,
    pub priority: i32,
}

impl Transition {
    /// Goes to `state` at once, from its first frame. If that is the current state, nothing happens.
    pub fn to(state: &str) -> Self {
        Self { target: state.into(), rule: Rule::default() }
    }

    /// Waits for the end of the current cycle.
    pub fn at_cycle_end(self) -> Self {
        Self { rule: Rule { waits: true, ..self.rule }, ..self }
    }

    /// Starts as far through the new clip as it was through the old: a walk that breaks into a run.
    pub fn keep_phase(self) -> Self {
        Self { rule: Rule { keeps_phase: true, ..self.rule }, ..self }
    }

    /// Starts the state again if it is the current one: a second hit.
    pub fn restart(self) -> Self {
        Self { rule: Rule { restarts: true, ..self.rule }, ..self }
    }

    /// Sets the priority, which is 0 by default.
    ///
    /// Of the transitions for one event the highest wins, and a state's own wins a tie. A transition that is
    /// waiting for the end of a cycle gives way only to one that is at least as high.
    pub fn priority(self, priority: i32) -> Self {
        Self { rule: Rule { priority, ..self.rule }, ..self }
    }
}

impl From<&str> for Transition {
    fn from(state: &str) -> Self {
        Self::to(state)
    }
}

/// What follows a state whose clip has finished.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Then<S> {
    Hold,
    Enter(S),
    Return,
}

#[derive(Clone, Debug)]
enum Edit {
    Playback(Playback),
    Once,
    Still,
    Reverse,
    Speed(f64),
    RandomDelays(Time, Time),
    Marker(usize, String),
}

/// One state of a [`Character`]. Its name converts into a state that plays the clip of that name.
#[derive(Clone, Debug)]
#[must_use]
pub struct State {
    name: String,
    clips: Vec<String>,
    edits: Vec<Edit>,
    then: Then<String>,
    is_final: bool,
    transitions: Vec<(String, Transition)>,
}

impl State {
    /// A state that plays the clip of the same name.
    pub fn new(name: &str) -> Self {
        let (edits, transitions) = (Vec::new(), Vec::new());
        Self { name: name.into(), clips: vec![name.into()], edits, then: Then::Hold, is_final: false, transitions }
    }

    /// Plays this clip instead.
    pub fn clip(mut self, name: &str) -> Self {
        self.clips[0] = name.into();
        self
    }

    /// Falls back to this clip if the sheet lacks those named so far.
    pub fn or_clip(mut self, name: &str) -> Self {
        self.clips.push(name.into());
        self
    }

    fn edited(mut self, edit: Edit) -> Self {
        self.edits.push(edit);
        self
    }

    /// See [`Clip::playback`].
    pub fn playback(self, playback: Playback) -> Self {
        self.edited(Edit::Playback(playback))
    }

    /// See [`Clip::once`].
    pub fn once(self) -> Self {
        self.edited(Edit::Once)
    }

    /// Holds the clip's first frame.
    pub fn still(self) -> Self {
        self.edited(Edit::Still)
    }

    /// See [`Clip::reverse`].
    pub fn reverse(self) -> Self {
        self.edited(Edit::Reverse)
    }

    /// See [`Clip::speed`].
    pub fn speed(self, factor: f64) -> Self {
        self.edited(Edit::Speed(factor))
    }

    /// See [`Clip::random_delays`]. Each animator draws its own.
    pub fn random_delays(self, low: Time, high: Time) -> Self {
        self.edited(Edit::RandomDelays(low, high))
    }

    /// See [`Clip::marker`].
    pub fn marker(self, index: usize, name: &str) -> Self {
        self.edited(Edit::Marker(index, name.into()))
    }

    /// Takes a transition when `event` is sent.
    pub fn on(mut self, event: &str, transition: impl Into<Transition>) -> Self {
        self.transitions.push((event.into(), transition.into()));
        self
    }

    /// Enters `state` when the clip has finished or, if it loops, after one cycle.
    pub fn then(self, state: &str) -> Self {
        Self { then: Then::Enter(state.into()), ..self }
    }

    /// Like [`then`](State::then), but returns to the state that this one interrupted.
    pub fn then_return(self) -> Self {
        Self { then: Then::Return, ..self }
    }

    /// Makes it final: once entered, it ignores everything.
    pub fn final_state(self) -> Self {
        Self { is_final: true, ..self }
    }

    fn build_clip(&self, sheet: &Sheet, fallback: Option<&String>) -> Result<Clip<usize>> {
        let fault = |cause: String| Error::invalid(format!("state {:?}: {cause}", self.name));
        let found = self.clips.iter().chain(fallback).find_map(|name| Some((name, sheet.numbered_clip(name).ok()?)));
        let (name, clip) = match found {
            Some(found) => found,
            None => (&self.clips[0], sheet.numbered_clip(&self.clips[0]).map_err(|error| fault(error.to_string()))?),
        };
        let count = clip.frames().len();
        let clip = self.edits.iter().try_fold(clip.clone(), |clip, edit| match *edit {
            Edit::Playback(playback) => Ok(clip.playback(playback)),
            Edit::Once => Ok(clip.once()),
            Edit::Still => Ok(clip.stepping(|_| None)),
            Edit::Reverse => Ok(clip.reverse()),
            Edit::Speed(factor) if factor > 0.0 => Ok(clip.speed(factor)),
            Edit::Speed(factor) => Err(fault(format!("a speed of {factor} never gets anywhere; make it above 0"))),
            Edit::RandomDelays(low, high) => Ok(clip.random_delays(low, high)),
            Edit::Marker(index, ref marker) if index < count => Ok(clip.marker(index, marker)),
            Edit::Marker(index, ref marker) => {
                Err(fault(format!("marker {marker:?} is on frame {index}, but clip {name:?} has {count}, from 0")))
            }
        })?;
        if count == 0 {
            return Err(fault(format!("clip {name:?} is empty; give it a frame")));
        } else if clip.duration() == Time::ZERO && (clip.asks_to_loop() || self.then != Then::Hold) {
            return Err(fault(format!("clip {name:?} has zero length, so it cannot loop or lead on; give it a delay")));
        }
        Ok(if self.then != Then::Hold && clip.is_endless() { clip.once() } else { clip })
    }
}

impl From<&str> for State {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

/// A [`Character`] in the making.
#[derive(Clone, Debug)]
#[must_use]
pub struct CharacterBuilder {
    sheet: Sheet,
    states: Vec<State>,
    from_any: Vec<(String, Transition)>,
    start: Option<String>,
    fallback: Option<String>,
    facing: Facing,
}

impl CharacterBuilder {
    /// Adds a state.
    pub fn state(mut self, state: impl Into<State>) -> Self {
        self.states.push(state.into());
        self
    }

    /// Takes a transition from any state when `event` is sent.
    pub fn on(mut self, event: &str, transition: impl Into<Transition>) -> Self {
        self.from_any.push((event.into(), transition.into()));
        self
    }

    /// Starts in this state, rather than in the first.
    pub fn start(self, state: &str) -> Self {
        Self { start: Some(state.into()), ..self }
    }

    /// Plays this clip in every state whose own the sheet lacks.
    pub fn fallback(self, clip: &str) -> Self {
        Self { fallback: Some(clip.into()), ..self }
    }

    /// Says which way the art faces. By default that is right.
    pub fn facing(self, facing: Facing) -> Self {
        Self { facing, ..self }
    }

    /// Checks everything and makes the character.
    ///
    /// # Errors
    /// On an unknown or repeated state, a missing or empty clip, or a loop of zero length, quoting the name.
    pub fn build(self) -> Result<Character> {
        let names = || self.states.iter().map(|state| state.name.as_str());
        let index =
            |name: &str| names().position(|known| known == name).ok_or_else(|| Error::unknown("state", name, names()));
        let links = |transitions: &[(String, Transition)]| {
            let link = |(event, to): &(String, Transition)| {
                Ok(Link { event: event.clone(), target: index(&to.target)?, rule: to.rule })
            };
            transitions.iter().map(link).collect::<Result<Vec<Link>>>()
        };
        if self.states.is_empty() {
            return Err(Error::invalid("a character needs at least one state"));
        }
        let mut nodes = Vec::new();
        for state in &self.states {
            if index(&state.name)? != nodes.len() {
                return Err(Error::invalid(format!("state {:?} is given twice; rename one", state.name)));
            }
            let then = match &state.then {
                Then::Enter(name) => Then::Enter(index(name)?),
                Then::Return => Then::Return,
                Then::Hold => Then::Hold,
            };
            nodes.push(Node {
                name: state.name.clone(),
                clip: state.build_clip(&self.sheet, self.fallback.as_ref())?,
                then: if state.is_final { Then::Hold } else { then },
                is_final: state.is_final,
                links: links(&state.transitions)?,
            });
        }
        let (start, from_any) = (self.start.as_deref().map_or(Ok(0), index)?, links(&self.from_any)?);
        Ok(Character(Arc::new(Graph { sheet: self.sheet, nodes, from_any, start, facing: self.facing })))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Link {
    pub event: String,
    pub target: usize,
    pub rule: Rule,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub name: String,
    pub clip: Clip<usize>,
    pub then: Then<usize>,
    pub is_final: bool,
    pub links: Vec<Link>,
}

#[derive(Clone, Debug)]
pub(super) struct Graph {
    pub sheet: Sheet,
    pub nodes: Vec<Node>,
    pub from_any: Vec<Link>,
    pub start: usize,
    pub facing: Facing,
}

/// A sheet, its states and the transitions between them. It is checked when built, and cheap to clone.
///
/// Each actor takes an [`Animator`], sends it events and asks it to draw.
///
/// ```
/// use flipcell::prelude::*;
///
/// let frames = ["(o)", "(-)", "(x)"].map(|art| Sprite::from_text(art, Color::DEFAULT));
/// let sheet = Sheet::new(frames).with_clip("idle", Clip::new([0, 1]))?.with_clip("hurt", Clip::new([2]))?;
/// let eye = Character::builder(sheet).state("idle").state(State::new("hurt").then_return()).on("hit", "hurt").build()?;
///
/// let mut animator = eye.animator();
/// animator.send("hit", secs(1.0));
/// assert_eq!([1.05, 1.1].map(|t| animator.state(secs(t))), ["hurt", "idle"]);
/// # Ok::<(), flipcell::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Character(pub(super) Arc<Graph>);

impl Character {
    /// Starts a character over a sheet.
    pub fn builder(sheet: Sheet) -> CharacterBuilder {
        let (states, from_any) = (Vec::new(), Vec::new());
        CharacterBuilder { sheet, states, from_any, start: None, fallback: None, facing: Facing::Right }
    }

    /// A new user of the character, in its first state at time zero.
    pub fn animator(&self) -> Animator {
        Animator::new(self.clone())
    }

    /// Its sheet.
    pub fn sheet(&self) -> &Sheet {
        &self.0.sheet
    }

    /// The same states and timing over another sheet's frames: a second skin.
    ///
    /// # Errors
    /// If that sheet has fewer frames.
    pub fn with_art(&self, sheet: Sheet) -> Result<Self> {
        let (needed, given) = (self.sheet().frames().len(), sheet.frames().len());
        if given < needed {
            return Err(Error::invalid(format!("the character needs {needed} frames, and the new art has {given}")));
        }
        Ok(Self(Arc::new(Graph { sheet, ..Graph::clone(&self.0) })))
    }

    /// The names of its states.
    pub fn states(&self) -> impl Iterator<Item = &str> {
        self.0.nodes.iter().map(|node| node.name.as_str())
    }

    /// The names of the events that it knows, each once.
    pub fn events(&self) -> Vec<&str> {
        let mut events = Vec::new();
        for link in self.0.nodes.iter().flat_map(|node| &node.links).chain(&self.0.from_any) {
            if !events.contains(&link.event.as_str()) {
                events.push(link.event.as_str());
            }
        }
        events
    }

    /// The states that no sequence of events leads to.
    pub fn unreachable_states(&self) -> Vec<&str> {
        let (mut reached, mut frontier) = (vec![false; self.0.nodes.len()], vec![self.0.start]);
        while let Some(state) = frontier.pop() {
            let node = &self.0.nodes[state];
            if !std::mem::replace(&mut reached[state], true) && !node.is_final {
                frontier.extend(node.links.iter().chain(&self.0.from_any).map(|link| link.target));
                frontier.extend(if let Then::Enter(next) = node.then { Some(next) } else { None });
            }
        }
        self.states().zip(reached).filter(|&(_, reached)| !reached).map(|(name, _)| name).collect()
    }
}
