//! Any text is a time, a colour, a size, a key, an ease, a tune, a path, art or an error.
#![no_main]

use flipcell::import::Grid;
use flipcell::prelude::*;
use flipcell::sound::Wave;

libfuzzer_sys::fuzz_target!(|words: &str| {
    _ = words.parse::<Time>();
    _ = words.parse::<Color>();
    _ = words.parse::<Size>();
    _ = words.parse::<Grid>();
    _ = words.parse::<Key>();
    _ = words.parse::<Ease>();
    _ = Sound::notes(Wave::Square, words, millis(10));
    _ = Sprite::from_art(words, &[('a', Color::RED)]);

    let stage = Stage::new(9, 2);
    stage.render(text(words).wrapped(5));
    if let Ok(route) = path(words) {
        stage.render(group![route.reveal(0.5).outline(Color::RED), route.fill(Color::BLUE)]);
    }
});
