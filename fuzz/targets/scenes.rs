//! Any text is a scene or an error, and a scene can be drawn and encoded at any time.
#![no_main]

use flipcell::scenefile::SceneFile;
use flipcell::{Canvas, Encoder, Size, Time, secs};

/// Small, so that each run is quick.
const WINDOW: Size = Size::new(30, 9);

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A file that names others would read whatever is on the disk.
    if text.contains("src") || text.contains("font") {
        return;
    }
    let Ok(file) = SceneFile::parse(text) else { return };
    let show = file.show();
    let animation = show.animation();
    let mut canvas = Canvas::new();
    let mut encoder = Encoder::new();
    for time in [Time::ZERO, animation.duration() / 3, animation.duration(), secs(1e6)] {
        let frame = canvas.render_in(&animation.at(time), &show.stage(), WINDOW);
        encoder.encode(frame, &mut Vec::new());
        _ = animation.next_change(time);
    }
});
