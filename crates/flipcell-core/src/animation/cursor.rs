//! Stepping through a clip by hand.

use std::sync::Arc;

use super::timeline::{ShownFrame, Timeline};

/// A place in a [`Clip`](super::Clip), moved by hand rather than by time.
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
    step: Option<ShownFrame>,
}

impl<T> Cursor<T> {
    pub(super) fn new(frames: Arc<[T]>, timeline: Arc<Timeline>) -> Self {
        Self { frames, step: timeline.first(), timeline }
    }

    /// The current frame. Only a clip without frames has none.
    pub fn frame(&self) -> Option<&T> {
        self.step.map(|step| &self.frames[step.frame])
    }

    /// Moves to the next frame. At the end it stays, and returns false.
    pub fn step(&mut self) -> bool {
        let Some(next) = self.step.and_then(|step| self.timeline.next(step)) else { return false };
        self.step = Some(next);
        true
    }
}
