//! Any bytes from a terminal give a game the same keys wherever they are split.
#![no_main]

use flipcell::driver::{ScreenDriver, Settings};
use flipcell::prelude::*;

#[derive(Default)]
struct Listener {
    keys: Vec<Key>,
}

impl Game for Listener {
    fn tick(&mut self, tick: &mut Tick) {
        self.keys.extend(tick.input().keys());
    }

    fn render(&self, _: &View) -> Scene {
        Scene::EMPTY
    }
}

fn keys_in_pieces(bytes: &[u8], size: usize) -> Vec<Key> {
    let settings = Settings::new([("TERM", "xterm-256color")]);
    let mut driver = ScreenDriver::new(Listener::default(), &settings, (80, 24));
    driver.output(Time::ZERO, &mut Vec::new());
    for piece in bytes.chunks(size) {
        driver.feed(piece, Time::ZERO);
    }
    // By now, what was left unfinished has been given up.
    driver.advance(secs(2.0));
    driver.output(secs(2.0), &mut Vec::new());
    std::mem::take(&mut driver.game_mut().keys)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The size follows the input's length, so that the fuzzer varies it too.
    let small = 1 + bytes.len() % 7;
    assert_eq!(keys_in_pieces(bytes, small), keys_in_pieces(bytes, usize::MAX));
});
