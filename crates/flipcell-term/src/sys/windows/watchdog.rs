//! Windows has no shell that is sure to be there and quick to start, so nothing watches over a docked picture.

pub struct Watchdog;

impl Watchdog {
    pub fn set_undo(&mut self, _: &[u8]) {}
}
