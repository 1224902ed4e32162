//! Pixels that are changed in place.

use std::fmt;
use std::sync::Arc;

use super::{Image, Region, Sprite};
use crate::color::{Color, OPAQUE};
use crate::geom::{Number, Vec2, index_within};
use crate::limits;
use crate::scene::Scene;

/// Pixels that a game keeps and changes in place: a fire, falling sand, or a drawing. One pixel is one unit.
///
/// A reference to it converts into a [`Scene`] or a [`Sprite`] without copying. Those keep the picture as it was then.
/// Coordinates are numbers of any type, and whatever lies outside is ignored.
///
/// ```
/// use flipcell::prelude::*;
///
/// let mut pixels = PixelBuffer::new(4, 2);
/// pixels.set(0, 0, Color::RED);
/// pixels.set(3, 1, pixels.get(0, 0));
/// assert_eq!(Stage::new(4, 1).render(&pixels).to_string(), "▀  ▄\n");
/// ```
#[derive(Clone, PartialEq)]
pub struct PixelBuffer(Arc<Image>);

impl PixelBuffer {
    /// A transparent buffer. Sides are cut to the [limit](limits::IMAGE_SIDE).
    pub fn new(width: impl Number, height: impl Number) -> Self {
        let side = |length: f64| (length as usize).min(limits::IMAGE_SIDE as usize);
        Self(Arc::new(Image::clear(side(width.to_f64()), side(height.to_f64()))))
    }

    /// Its width in pixels.
    pub fn width(&self) -> u32 {
        self.0.width as u32
    }

    /// Its height in pixels.
    pub fn height(&self) -> u32 {
        self.0.height as u32
    }

    /// A pixel's colour. Outside the buffer it is transparent.
    pub fn get(&self, x: impl Number, y: impl Number) -> Color {
        match (index_within(x, self.0.width), index_within(y, self.0.height)) {
            (Some(x), Some(y)) => self.0.pixel(x, y),
            _ => Color::TRANSPARENT,
        }
    }

    /// Replaces a pixel.
    pub fn set(&mut self, x: impl Number, y: impl Number, color: Color) {
        let width = self.0.width;
        let Some(x) = index_within(x, width) else { return };
        let Some(y) = index_within(y, self.0.height) else { return };
        Arc::make_mut(&mut self.0).repaint(&Region { cols: x..x + 1, rows: y..y + 1 }, |pixels| {
            pixels[y * width + x] = color;
            matches!(color.alpha(), 0 | OPAQUE)
        });
    }

    /// Gives every pixel this colour.
    pub fn fill(&mut self, color: Color) {
        let Image { width, height, .. } = *self.0;
        self.0 = Arc::new(Image::of_pixels(width, height, vec![color; width * height]));
    }

    /// Makes every pixel transparent.
    pub fn clear(&mut self) {
        self.fill(Color::TRANSPARENT);
    }

    /// Its picture as a scene, with its top left corner at `position`.
    pub fn at(&self, position: impl Into<Vec2>) -> Scene {
        Scene::from(self).at(position)
    }
}

impl From<&PixelBuffer> for Sprite {
    fn from(buffer: &PixelBuffer) -> Self {
        buffer.0.clone().into()
    }
}

impl From<&PixelBuffer> for Scene {
    fn from(buffer: &PixelBuffer) -> Self {
        Sprite::from(buffer).into()
    }
}

impl From<PixelBuffer> for Scene {
    fn from(buffer: PixelBuffer) -> Self {
        Self::from(&buffer)
    }
}

impl fmt::Debug for PixelBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PixelBuffer({}x{})", self.width(), self.height())
    }
}
