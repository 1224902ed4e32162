//! The same art in other colours.

use std::sync::Arc;

use super::art::Art;
use super::{HOLE, Image, ImageContent, Sprite, SpriteData};
use crate::color::Color;
use crate::frame::{Cell, Packed};

impl Sprite {
    /// The sprite with each first colour of these pairs replaced by the second.
    #[doc(hidden)]
    #[must_use]
    pub fn recolored(&self, swaps: &[(Color, Color)]) -> Self {
        let swap = |color: Color| swaps.iter().find(|&&(from, _)| from == color).map_or(color, |&(_, to)| to);
        let swap_ink = |&packed: &Packed| {
            let glyph = Cell(packed);
            if packed == HOLE { packed } else { glyph.with_colors(swap(glyph.fg()), glyph.bg()).0 }
        };
        let recolored = |art: &Art| {
            let image = art.image();
            let Image { width, height, .. } = **image;
            Art::Held(Arc::new(match &image.content {
                ImageContent::Pixels { pixels, .. } => {
                    Image::of_pixels(width, height, pixels.iter().copied().map(swap).collect())
                }
                ImageContent::Glyphs(cells) => Image::of_glyphs(width, height, cells.iter().map(swap_ink).collect()),
            }))
        };
        Self(Arc::new(SpriteData {
            art: recolored(&self.0.art),
            light: self.0.light.as_ref().map(recolored),
            readable: None,
            ascii: self.ascii().map(|art| art.recolored(swaps)),
            ..*self.0
        }))
    }
}
