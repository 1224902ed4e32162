//! Scrolling over tile maps of any size.

use flipcell::prelude::*;
use flipcell::{Canvas, Encoder};
use framecosts::art::map_view;

use crate::drawing::{FRAMES, WINDOW};

/// Scrolls across such a map, from a scene to bytes.
pub fn scrolling(side: i32) -> impl FnMut() {
    let view = map_view(side);
    let stage = Stage::new(WINDOW.cols, WINDOW.rows);
    let mut canvas = Canvas::new();
    let mut encoder = Encoder::new();
    let mut bytes = Vec::new();
    move || {
        for frame in 0..FRAMES {
            bytes.clear();
            encoder.encode(canvas.render(&view(frame.into()), &stage), &mut bytes);
        }
    }
}
