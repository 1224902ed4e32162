//! Where a frame is in its image, and where that goes in the frame as it was before trimming.

use flipcell_core::color::Color;
use flipcell_core::sprite::Sprite;

#[derive(Clone, Copy)]
pub struct AtlasRegion {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
    /// It lies in the image a quarter turn clockwise. Its width and height are those before the turn.
    pub is_rotated: bool,
    pub trimmed_left: u32,
    pub trimmed_top: u32,
    pub source_width: u32,
    pub source_height: u32,
}

impl AtlasRegion {
    pub fn is_inside(&self, image: &Sprite) -> bool {
        let across = if self.is_rotated { self.height } else { self.width };
        let down = if self.is_rotated { self.width } else { self.height };
        self.left.saturating_add(across) <= image.width() && self.top.saturating_add(down) <= image.height()
    }

    pub fn restore(&self, image: &Sprite) -> Sprite {
        Sprite::from_fn(self.source_width, self.source_height, |x, y| {
            let x = x.checked_sub(self.trimmed_left).filter(|&x| x < self.width);
            let y = y.checked_sub(self.trimmed_top).filter(|&y| y < self.height);
            match x.zip(y) {
                Some((x, y)) if self.is_rotated => image.pixel(self.left + self.height - 1 - y, self.top + x),
                Some((x, y)) => image.pixel(self.left + x, self.top + y),
                None => Color::TRANSPARENT,
            }
        })
    }
}
