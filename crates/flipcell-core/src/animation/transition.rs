//! A move from one state of a character to another.

/// A move to another state. A state's name converts into one that happens at once.
#[derive(Clone, Debug)]
#[must_use]
pub struct Transition {
    pub(super) target: String,
    pub(super) rule: TransitionRule,
}

/// How a transition happens.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TransitionRule {
    pub waits: bool,
    pub keeps_phase: bool,
    pub restarts: bool,
    pub priority: i32,
}

impl Transition {
    /// Goes to `state` at once, from its first frame. If that is the current state, nothing happens.
    pub fn to(state: &str) -> Self {
        Self { target: state.into(), rule: TransitionRule::default() }
    }

    /// Waits for the end of the current cycle.
    pub fn at_cycle_end(mut self) -> Self {
        self.rule.waits = true;
        self
    }

    /// Starts as far through the new clip as it was through the old: a walk that breaks into a run.
    pub fn keep_phase(mut self) -> Self {
        self.rule.keeps_phase = true;
        self
    }

    /// Starts the state again if it is the current one: a second hit.
    pub fn restart(mut self) -> Self {
        self.rule.restarts = true;
        self
    }

    /// Sets the priority, which is 0 by default.
    ///
    /// Of the transitions for one event the highest wins, and a state's own wins a tie. A transition that is
    /// waiting for the end of a cycle gives way only to one that is at least as high.
    pub fn priority(mut self, priority: i32) -> Self {
        self.rule.priority = priority;
        self
    }
}

impl From<&str> for Transition {
    fn from(state: &str) -> Self {
        Self::to(state)
    }
}
