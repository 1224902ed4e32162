//! Any bytes are a sheet, a font, a replay or an error, and a sheet can be drawn.
#![no_main]

use flipcell::game::Replay;
use flipcell::import::{self, Font};
use flipcell::{Canvas, Show, Size};

const FIGLET_SIGNATURE: &[u8] = b"flf2a";
/// Small, so that each run is quick.
const WINDOW: Size = Size::new(20, 6);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(FIGLET_SIGNATURE) {
        if let Ok(font) = Font::from_bytes(bytes) {
            _ = font.render("Hello, ÄÖ ~world~ |_/");
        }
    } else if Replay::is_replay(bytes) {
        _ = String::from_utf8_lossy(bytes).parse::<Replay>();
    } else if let Ok(show) = import::from_bytes(bytes).map(Show::from) {
        let animation = show.animation();
        let halfway = animation.at(animation.duration() / 2);
        Canvas::new().render_in(&halfway, &show.stage(), WINDOW);
    }
});
