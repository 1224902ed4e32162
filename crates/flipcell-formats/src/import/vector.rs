//! What SVG pictures and TrueType titles share: both are drawn by resvg.

use std::panic::{AssertUnwindSafe, catch_unwind};

use flipcell_core::color::Color;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Rect, Tree};

/// The most pixels that either is drawn with. It is enlarged from those.
pub const MOST_PIXELS: u64 = 4_000_000;

/// The pixels of a part of a drawing, stretched to this size.
pub fn pixels(tree: &Tree, part: Rect, width: usize, height: usize) -> Vec<Color> {
    let Some(mut pixmap) = Pixmap::new(width as u32, height as u32) else {
        return vec![Color::TRANSPARENT; width * height];
    };
    let stretch = Transform::from_scale(width as f32 / part.width(), height as f32 / part.height());
    // Drawing cannot fail, so a fault in the renderer leaves whatever it had drawn by then.
    _ = catch_unwind(AssertUnwindSafe(|| {
        resvg::render(tree, stretch.pre_translate(-part.x(), -part.y()), &mut pixmap.as_mut());
    }));
    let colors = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    colors.map(|color| Color::rgba(color.red(), color.green(), color.blue(), color.alpha())).collect()
}
