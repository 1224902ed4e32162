//! Checks the description of a character, and turns its names into indexes.

use std::sync::Arc;

use super::character::{CheckedState, CheckedTransition, Graph};
use super::state::Then;
use super::{Character, Facing, Sheet, State, Transition};
use crate::error::{Error, Result};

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
    pub(super) fn new(sheet: Sheet) -> Self {
        Self { sheet, states: Vec::new(), from_any: Vec::new(), start: None, fallback: None, facing: Facing::Right }
    }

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
        if self.states.is_empty() {
            return Err(Error::invalid("a character needs at least one state"));
        }
        let mut nodes = Vec::new();
        for (index, state) in self.states.iter().enumerate() {
            if self.index_of(&state.name)? != index {
                return Err(Error::invalid(format!("state {:?} is given twice; rename one", state.name)));
            }
            nodes.push(self.node(state)?);
        }
        let start = match &self.start {
            Some(name) => self.index_of(name)?,
            None => 0,
        };
        let from_any = self.links(&self.from_any)?;
        Ok(Character(Arc::new(Graph { sheet: self.sheet, nodes, from_any, start, facing: self.facing })))
    }

    /// The index of the first state of that name.
    fn index_of(&self, name: &str) -> Result<usize> {
        let names = || self.states.iter().map(|state| state.name.as_str());
        names().position(|known| known == name).ok_or_else(|| Error::unknown("state", name, names()))
    }

    fn node(&self, state: &State) -> Result<CheckedState> {
        let then = match &state.then {
            Then::Enter(name) => Then::Enter(self.index_of(name)?),
            Then::Return => Then::Return,
            Then::Hold => Then::Hold,
        };
        Ok(CheckedState {
            name: state.name.clone(),
            clip: state.build_clip(&self.sheet, self.fallback.as_ref())?,
            then: if state.is_final { Then::Hold } else { then },
            is_final: state.is_final,
            links: self.links(&state.transitions)?,
        })
    }

    fn links(&self, transitions: &[(String, Transition)]) -> Result<Vec<CheckedTransition>> {
        let mut links = Vec::new();
        for (event, transition) in transitions {
            let target = self.index_of(&transition.target)?;
            links.push(CheckedTransition { event: event.clone(), target, rule: transition.rule });
        }
        Ok(links)
    }
}
