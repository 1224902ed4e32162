//! The pixels or glyphs of a sprite.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::shrink::Shrunk;
use crate::color::Color;
use crate::frame::{Cell, Packed};

/// A cell of a glyph sprite that draws nothing.
#[doc(hidden)]
pub const HOLE: Packed = [0; 3];

#[doc(hidden)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub content: ImageContent,
    /// The latest smaller copy, since a sprite is usually drawn at one size many times.
    pub(super) shrunk: Mutex<Option<Shrunk>>,
}

#[derive(Clone)]
#[doc(hidden)]
pub enum ImageContent {
    /// `crisp` says that no pixel is translucent, so that drawing needs no blending.
    Pixels { pixels: Vec<Color>, crisp: bool },
    /// Colours keep their opacity, and a transparent background takes what is beneath.
    Glyphs(Vec<Packed>),
}

/// A rectangle of pixels.
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct Region {
    pub cols: Range<usize>,
    pub rows: Range<usize>,
}

impl Region {
    pub fn area(&self) -> usize {
        self.cols.len() * self.rows.len()
    }

    pub(super) fn union(&self, other: &Self) -> Self {
        let span = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        match (self.area(), other.area()) {
            (0, _) => other.clone(),
            (_, 0) => self.clone(),
            _ => Self { cols: span(&self.cols, &other.cols), rows: span(&self.rows, &other.rows) },
        }
    }
}

impl Image {
    pub fn new(width: usize, height: usize, content: ImageContent) -> Self {
        Self { width, height, content, shrunk: Mutex::new(None) }
    }

    pub fn of_pixels(width: usize, height: usize, pixels: Vec<Color>) -> Self {
        let crisp = Color::are_crisp(&pixels);
        Self::new(width, height, ImageContent::Pixels { pixels, crisp })
    }

    pub fn of_glyphs(width: usize, height: usize, cells: Vec<Packed>) -> Self {
        Self::new(width, height, ImageContent::Glyphs(cells))
    }

    pub fn clear(width: usize, height: usize) -> Self {
        Self::new(width, height, ImageContent::Pixels { pixels: vec![Color::TRANSPARENT; width * height], crisp: true })
    }

    pub fn whole(&self) -> Region {
        Region { cols: 0..self.width, rows: 0..self.height }
    }

    /// Text art has none.
    pub fn pixels(&self) -> &[Color] {
        match &self.content {
            ImageContent::Pixels { pixels, .. } => pixels,
            ImageContent::Glyphs(_) => &[],
        }
    }

    /// Outside the image it is transparent.
    pub fn pixel(&self, x: usize, y: usize) -> Color {
        let is_inside = x < self.width && y < self.height;
        let pixel = if is_inside { self.pixels().get(y * self.width + x) } else { None };
        pixel.copied().unwrap_or(Color::TRANSPARENT)
    }

    /// As much of a region as lies in the image.
    pub fn cropped(&self, region: &Region) -> Self {
        let cols = region.cols.start.min(self.width)..region.cols.end.min(self.width);
        let rows = region.rows.start.min(self.height)..region.rows.end.min(self.height);
        let spans = rows.clone().map(|row| row * self.width + cols.start..row * self.width + cols.end);
        match &self.content {
            ImageContent::Pixels { pixels, .. } => {
                Self::of_pixels(cols.len(), rows.len(), spans.flat_map(|span| &pixels[span]).copied().collect())
            }
            ImageContent::Glyphs(cells) => {
                let mut kept = Vec::new();
                for span in spans {
                    kept.extend_from_slice(&cells[span.clone()]);
                    // Half a wide glyph cannot be shown.
                    if let Some(last) = kept.last_mut().filter(|last| !span.is_empty() && Cell(**last).width() > 1) {
                        *last = HOLE;
                    }
                }
                Self::of_glyphs(cols.len(), rows.len(), kept)
            }
        }
    }

    /// Lets `paint` change the pixels of a region. It says whether those that it wrote are all crisp.
    pub fn repaint(&mut self, region: &Region, paint: impl FnOnce(&mut [Color]) -> bool) {
        if let Some(shrunk) = self.shrunk.get_mut().unwrap_or_else(PoisonError::into_inner) {
            shrunk.stale = shrunk.stale.union(region);
        }
        if let ImageContent::Pixels { pixels, crisp } = &mut self.content {
            *crisp &= paint(pixels);
        }
    }
}

impl Clone for Image {
    fn clone(&self) -> Self {
        Self::new(self.width, self.height, self.content.clone())
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        let has_same_content = match (&self.content, &other.content) {
            (ImageContent::Pixels { pixels, .. }, ImageContent::Pixels { pixels: others, .. }) => pixels == others,
            (ImageContent::Glyphs(cells), ImageContent::Glyphs(others)) => cells == others,
            _ => false,
        };
        self.width == other.width && has_same_content
    }
}

/// A cell of a screen as one of text art, where the terminal's own background is transparent.
#[doc(hidden)]
pub fn as_art(cell: Cell) -> Packed {
    match cell.bg() {
        Color::DEFAULT if cell.is_blank() => HOLE,
        Color::DEFAULT => cell.with_colors(cell.fg(), Color::TRANSPARENT).0,
        _ => cell.0,
    }
}
