//! Any text is a scene or an error, and a scene can be drawn and encoded at any time.
#![no_main]

use flipcell::scenefile::SceneFile;
use flipcell::{Canvas, Encoder, Time, secs};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A file that names others would read whatever is on the disk.
    if text.contains("src") || text.contains("font") {
        return;
    }
    let Ok(show) = SceneFile::parse(text).map(|file| file.show()) else { return };
    let (animation, mut canvas, mut encoder) = (show.animation(), Canvas::new(), Encoder::new());
    for time in [Time::ZERO, animation.duration() / 3, animation.duration(), secs(1e6)] {
        encoder.encode(canvas.render_in(&animation.at(time), &show.stage(), (30, 9).into()), &mut Vec::new());
        _ = animation.next_change(time);
    }
});
