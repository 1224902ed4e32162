//! A sheet, its states, and the transitions between them.

use std::sync::Arc;

use super::state::Then;
use super::transition::TransitionRule;
use super::{Animator, CharacterBuilder, Clip, Sheet};
use crate::error::{Error, Result, named};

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

/// A transition, with the event that takes it and the index of its state.
#[derive(Clone, Debug)]
pub(super) struct CheckedTransition {
    pub event: String,
    pub target: usize,
    pub rule: TransitionRule,
}

/// A state that has been checked.
#[derive(Clone, Debug)]
pub(super) struct CheckedState {
    pub name: String,
    pub clip: Clip<usize>,
    pub then: Then<usize>,
    pub is_final: bool,
    pub links: Vec<CheckedTransition>,
}

/// All that a character knows. A state is its index in `nodes`.
#[derive(Clone, Debug)]
pub(super) struct Graph {
    pub sheet: Sheet,
    pub nodes: Vec<CheckedState>,
    pub from_any: Vec<CheckedTransition>,
    pub start: usize,
    /// Which way the art faces.
    pub facing: Facing,
}

impl Graph {
    /// The transitions out of a state, its own first.
    pub fn links_from(&self, state: usize) -> impl DoubleEndedIterator<Item = &CheckedTransition> {
        self.nodes[state].links.iter().chain(&self.from_any)
    }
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
/// let hurt = State::new("hurt").then_return();
/// let eye = Character::builder(sheet).state("idle").state(hurt).on("hit", "hurt").build()?;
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
        CharacterBuilder::new(sheet)
    }

    pub(super) fn graph(&self) -> &Graph {
        &self.0
    }

    /// A new user of the character, in its first state at time zero.
    pub fn animator(&self) -> Animator {
        Animator::new(self.clone())
    }

    /// Its sheet.
    pub fn sheet(&self) -> &Sheet {
        &self.graph().sheet
    }

    /// The same states and timing over another sheet's frames: a second skin.
    ///
    /// # Errors
    /// If that sheet has fewer frames.
    pub fn with_art(&self, sheet: Sheet) -> Result<Self> {
        let needed = self.sheet().frames().len();
        let given = sheet.frames().len();
        if given < needed {
            return Err(Error::invalid(format!("the character needs {needed} frames, and the new art has {given}")));
        }
        Ok(Self(Arc::new(Graph { sheet, ..self.graph().clone() })))
    }

    /// The names of its states.
    pub fn states(&self) -> impl Iterator<Item = &str> {
        self.graph().nodes.iter().map(|node| node.name.as_str())
    }

    /// The names of the events that it knows, each once.
    pub fn events(&self) -> Vec<&str> {
        let graph = self.graph();
        let own_links = graph.nodes.iter().flat_map(|node| &node.links);
        let mut events = Vec::new();
        for link in own_links.chain(&graph.from_any) {
            if !events.contains(&link.event.as_str()) {
                events.push(link.event.as_str());
            }
        }
        events
    }

    /// The states that no sequence of events leads to.
    pub fn unreachable_states(&self) -> Vec<&str> {
        let graph = self.graph();
        let mut reached = vec![false; graph.nodes.len()];
        let mut frontier = vec![graph.start];
        while let Some(state) = frontier.pop() {
            if reached[state] {
                continue;
            }
            reached[state] = true;
            let node = &graph.nodes[state];
            if !node.is_final {
                frontier.extend(graph.links_from(state).map(|link| link.target));
            }
            if let Then::Enter(next) = node.then {
                frontier.push(next);
            }
        }
        self.states().zip(reached).filter(|&(_, reached)| !reached).map(|(name, _)| name).collect()
    }
}
