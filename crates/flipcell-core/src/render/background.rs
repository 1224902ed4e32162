//! Whether a part of the picture so far is dark or light, which a logo needs to know to stand out from it.

use super::Canvas;
use crate::color::{OPAQUE, Theme};
use crate::frame::Area;

/// An area is judged by so many samples along each side.
const PROBES: i32 = 5;

impl Canvas {
    /// The kind of what has been drawn on most of an area, or else of what is behind the canvas, if that is known.
    pub(super) fn background_in(&self, area: Area) -> Option<Theme> {
        let area = area.intersection(self.surface.area());
        let mut dark = 0;
        let mut light = 0;
        for probe in (0..PROBES * PROBES).filter(|_| !area.is_empty()) {
            let spread = |index: i32, length: usize| (2 * index + 1) * length as i32 / (2 * PROBES);
            let x = area.left + spread(probe % PROBES, area.width());
            let y = area.top + spread(probe / PROBES, area.height());
            let sample = self.surface.samples.row(y as usize)[x as usize];
            if sample.alpha() > OPAQUE / 2 {
                *Theme::of(self.surface.solid(sample)).pick(&mut dark, &mut light) += 1;
            }
        }
        if 2 * (dark + light) > PROBES * PROBES {
            return Some(if light > dark { Theme::Light } else { Theme::Dark });
        }
        self.outer_background.or((!self.shades.is_guess).then_some(self.shades.theme))
    }
}
