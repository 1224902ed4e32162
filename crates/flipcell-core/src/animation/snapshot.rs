//! Where a playing show has got to, as plain data that another run of a program can go on from.

use crate::time::Time;

/// Its variables are not in it, since only its owner knows which of those it has set.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub position: Time,
    /// One for each actor, unless that still follows its script.
    pub poses: Vec<Option<NamedPose>>,
}

/// A stay in a state. States go by name, so that it still means something once the character has been edited.
#[derive(Clone, Debug)]
pub struct NamedPose {
    pub state: String,
    pub entered: Time,
    /// How far into the clip it started.
    pub phase: Time,
    /// The state that a one-shot returns to.
    pub interrupted: String,
    /// The state that it goes to at the end of its cycle, with that time and that transition's priority.
    pub waiting: Option<(String, Time, i32)>,
}
