//! Any bytes are a sheet, a font, a replay or an error, and a sheet can be drawn.
#![no_main]

use flipcell::game::Replay;
use flipcell::import::{self, Font};
use flipcell::{Canvas, Show};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"flf2a") {
        _ = Font::from_bytes(bytes).map(|font| font.render("Hello, ÄÖ ~world~ |_/"));
    } else if Replay::is_replay(bytes) {
        _ = String::from_utf8_lossy(bytes).parse::<Replay>();
    } else if let Ok(show) = import::from_bytes(bytes).map(Show::from) {
        let animation = show.animation();
        Canvas::new().render_in(&animation.at(animation.duration() / 2), &show.stage(), (20, 6).into());
    }
});
