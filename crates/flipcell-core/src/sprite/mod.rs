//! Images of pixels or of glyphs: immutable sprites, and the buffers that a game changes in place.

mod art;
mod cell_grid;
mod image;
mod lines;
mod logo;
mod pixel_buffer;
mod recolor;
mod scalable;
mod shrink;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Weak};

use crate::color::{Color, Theme};
use crate::error::{Error, Result};
use crate::frame::glyph::SPACE;
use crate::frame::{Cell, Frame};
use crate::geom::{Vec2, cell, vec2};
use crate::limits;
use art::Art;
#[doc(hidden)]
pub use art::Extent;
pub use cell_grid::CellGrid;
#[doc(hidden)]
pub use image::{HOLE, Image, ImageContent, Region, as_art};
pub(crate) use lines::{TextGlyph, lay_out, line_ranges, unindented};
use logo::ReadableArt;
pub use pixel_buffer::PixelBuffer;
use scalable::ScalableArt;

const BYTES_PER_PIXEL: usize = 4;

/// One immutable image, of pixels or of glyphs. It is cheap to clone.
///
/// One pixel is one unit. Its anchor is its top left corner, unless it has a [pivot](Sprite::with_pivot).
///
/// ```
/// use flipcell::prelude::*;
///
/// let heart = Sprite::from_art(".r.r.\nrrrrr\n.rrr.\n..r..", &[('r', Color::hex(0xff4060))])?;
/// assert_eq!(Stage::new(5, 2).render(heart).to_string(), "▄█▄█▄\n ▀█▀\n");
/// # Ok::<(), flipcell::Error>(())
/// ```
#[derive(Clone)]
pub struct Sprite(Arc<SpriteData>);

#[derive(Clone)]
struct SpriteData {
    art: Art,
    light: Option<Art>,
    /// If it has this, it is drawn in place of the two above.
    readable: Option<Arc<ReadableArt>>,
    /// The text art that is drawn in its place where there is only ASCII, or no colour.
    ascii: Option<Sprite>,
    pivot: Option<Vec2>,
    /// It is lines of text, rather than art that happens to be made of letters.
    is_writing: bool,
}

/// Tells a sprite from all others, without keeping its pixels from being freed or changed in place.
#[derive(Clone)]
pub(crate) struct SpriteId(Weak<SpriteData>);

impl SpriteId {
    #[inline]
    pub fn is(&self, sprite: &Sprite) -> bool {
        std::ptr::eq(self.0.as_ptr(), Arc::as_ptr(&sprite.0))
    }
}

impl Sprite {
    /// A sprite whose pixels come from a function of x and y. Sides are cut to the [limit](limits::IMAGE_SIDE).
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> Color) -> Self {
        let width = width.min(limits::IMAGE_SIDE as u32);
        let height = height.min(limits::IMAGE_SIDE as u32);
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Image::of_pixels(width as usize, height as usize, pixels).into()
    }

    /// A sprite from four bytes a pixel, row by row.
    ///
    /// # Errors
    /// If the number of bytes does not match the size, or a side is over the limit.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Result<Self> {
        limits::check_image(width.into(), height.into())?;
        let needed = width as usize * height as usize * BYTES_PER_PIXEL;
        let given = rgba.len();
        if given != needed {
            return Err(Error::invalid(format!("{width}x{height} pixels need {needed} bytes of RGBA, not {given}")));
        }
        let (pixels, _) = rgba.as_chunks::<BYTES_PER_PIXEL>();
        let pixels = pixels.iter().map(|&[r, g, b, a]| Color::rgba(r, g, b, a)).collect();
        Ok(Image::of_pixels(width as usize, height as usize, pixels).into())
    }

    /// Pixel art written as text, one character a pixel. `.` is transparent.
    ///
    /// Blank lines around the art and the indentation that all its lines share are dropped.
    ///
    /// # Errors
    /// If a character has no ink, or a side is over the limit.
    pub fn from_art(art: &str, inks: &[(char, Color)]) -> Result<Self> {
        let rows = unindented(art);
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        limits::check_image(width as u64, rows.len() as u64)?;

        let mut pixels = vec![Color::TRANSPARENT; width * rows.len()];
        for (y, row) in rows.iter().enumerate() {
            for (x, c) in row.chars().enumerate() {
                if let Some(&(_, color)) = inks.iter().find(|&&(known, _)| known == c) {
                    pixels[y * width + x] = color;
                } else if c != '.' && c != ' ' {
                    let place = format!("row {}, column {} of the art", y + 1, x + 1);
                    return Err(Error::invalid(format!("{c:?} in {place} has no ink; give it a colour or use '.'")));
                }
            }
        }
        Ok(Image::of_pixels(width, rows.len(), pixels).into())
    }

    /// Text art in one colour. Spaces are transparent.
    pub fn from_text(art: &str, color: Color) -> Self {
        let ink =
            |TextGlyph { glyph, .. }| (glyph != SPACE).then_some(Cell::from_parts(glyph, color, Color::TRANSPARENT));
        lay_out(art, 0.0, ink).into()
    }

    /// The cells of a frame as text art. What is on the terminal's own background is transparent.
    pub fn from_frame(frame: &Frame) -> Self {
        let size = frame.size();
        Image::of_glyphs(size.cols.into(), size.rows.into(), frame.cells().map(as_art).collect()).into()
    }

    /// A sprite whose image is made whenever it is needed, which must be the same each time and have this extent.
    #[doc(hidden)]
    pub fn on_demand(extent: Extent, make: impl Fn() -> Arc<Image> + Send + Sync + 'static) -> Self {
        Self::of(Art::on_demand(extent, make))
    }

    /// A sprite that `draw` makes at whatever width and height it is shown, up to `most_pixels`. Its own size is no more.
    #[doc(hidden)]
    pub fn scalable(
        width: usize,
        height: usize,
        most_pixels: u64,
        draw: impl Fn(usize, usize) -> Image + Send + Sync + 'static,
    ) -> Self {
        let extent = Extent { width, height, is_text: false };
        Self::of(Art::Scalable(Arc::new(ScalableArt::new(extent, most_pixels, Box::new(draw)))))
    }

    #[inline]
    pub(crate) fn is_scalable(&self) -> bool {
        matches!(self.0.art, Art::Scalable(_))
    }

    pub(crate) fn id(&self) -> SpriteId {
        SpriteId(Arc::downgrade(&self.0))
    }

    fn of(art: Art) -> Self {
        Self(Arc::new(SpriteData { art, light: None, readable: None, ascii: None, pivot: None, is_writing: false }))
    }

    pub(crate) fn writing(image: Image) -> Self {
        let art = Art::Held(Arc::new(image));
        Self(Arc::new(SpriteData { art, light: None, readable: None, ascii: None, pivot: None, is_writing: true }))
    }

    pub(crate) fn is_writing(&self) -> bool {
        self.0.is_writing
    }

    /// Moves the anchor to `pivot`, in units from the top left corner. The sprite flips and turns about it.
    #[must_use]
    pub fn with_pivot(self, pivot: impl Into<Vec2>) -> Self {
        let pivot = pivot.into();
        let data = Arc::unwrap_or_clone(self.0);
        let ascii = data.ascii.map(|art| art.with_pivot(pivot));
        Self(Arc::new(SpriteData { pivot: Some(pivot), ascii, ..data }))
    }

    /// Gives it other art to show on a light [`Theme`].
    #[must_use]
    pub fn with_light(self, light: &Self) -> Self {
        let data = Arc::unwrap_or_clone(self.0);
        let ascii = data.ascii.map(|art| art.clone().with_light(light.ascii().unwrap_or(&art)));
        Self(Arc::new(SpriteData { light: Some(light.art_for(Theme::Light).clone()), ascii, ..data }))
    }

    /// Gives it text art to show where there is only ASCII or no colour, in which small pixel art is a blot.
    ///
    /// ```
    /// use flipcell::prelude::*;
    ///
    /// let face = Sprite::from_art("#.#\n###", &[('#', Color::RED)])?.with_ascii(Sprite::from_text("o_o", Color::RED));
    /// assert_eq!(Stage::new(3, 1).with_mode(Mode::Ascii).render(face).to_string(), "o_o\n");
    /// # Ok::<(), flipcell::Error>(())
    /// ```
    #[must_use]
    pub fn with_ascii(self, art: Self) -> Self {
        Self(Arc::new(SpriteData { ascii: Some(art).filter(Self::is_text), ..Arc::unwrap_or_clone(self.0) }))
    }

    #[inline]
    pub(crate) fn ascii(&self) -> Option<&Self> {
        self.0.ascii.as_ref()
    }

    /// The part that starts at `x` and `y`, in pixels or, for text art, cells. It is cut to the sprite's own edges, and a
    /// pivot stays on the same point of the art.
    #[must_use]
    pub fn cropped(&self, x: u32, y: u32, width: u32, height: u32) -> Self {
        let span = |start: u32, length: u32| start as usize..(start as usize).saturating_add(length as usize);
        let region = Region { cols: span(x, width), rows: span(y, height) };
        let crop = |art: &Art| Art::Held(Arc::new(art.image().cropped(&region)));
        let corner = if self.is_text() { cell(x, y) } else { vec2(x.into(), y.into()) };
        let pivot = self.pivot().map(|pivot| pivot - corner);
        Self(Arc::new(SpriteData {
            art: crop(&self.0.art),
            light: self.0.light.as_ref().map(crop),
            readable: None,
            ascii: None,
            pivot,
            is_writing: self.is_writing(),
        }))
    }

    /// Its width in pixels or, for text art, cells.
    pub fn width(&self) -> u32 {
        self.0.art.extent().width as u32
    }

    /// The columns from the first to the last that show anything, if it is text art that does.
    pub(crate) fn inked_columns(&self) -> Option<Range<usize>> {
        let image = self.0.art.image();
        let ImageContent::Glyphs(cells) = &image.content else { return None };
        let is_ink = |glyph: Cell| glyph.0 != HOLE && !(glyph.is_blank() && glyph.bg() == Color::TRANSPARENT);
        let glyphs = cells.iter().enumerate().filter(|&(_, &packed)| is_ink(Cell(packed)));
        let spans =
            glyphs.map(|(index, &packed)| index % image.width..index % image.width + Cell(packed).width().max(1));
        spans.reduce(|all, own| all.start.min(own.start)..all.end.max(own.end))
    }

    /// Its height in pixels or, for text art, cells.
    pub fn height(&self) -> u32 {
        self.0.art.extent().height as u32
    }

    /// Its size in units.
    pub fn size(&self) -> Vec2 {
        if self.is_text() { cell(self.width(), self.height()) } else { vec2(self.width().into(), self.height().into()) }
    }

    /// Its pivot, if it has one.
    pub fn pivot(&self) -> Option<Vec2> {
        self.0.pivot
    }

    /// Whether it is made of glyphs rather than pixels.
    pub fn is_text(&self) -> bool {
        self.0.art.extent().is_text
    }

    /// A pixel's colour. Outside the sprite, and in text art, it is transparent.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        self.0.art.image().pixel(x as usize, y as usize)
    }

    /// Hold it only while it is being read: a long picture reuses its memory for the next frame.
    #[inline]
    #[doc(hidden)]
    pub fn image(&self, theme: Theme) -> Cow<'_, Arc<Image>> {
        self.art_for(theme).image()
    }

    /// The best image to show at this size, on a background that is dark, light or not known.
    pub(crate) fn image_for(&self, theme: Theme, background: Option<Theme>, width: usize, height: usize) -> Arc<Image> {
        let art = self.0.readable.as_ref().map_or(self.art_for(theme), |readable| readable.on(background));
        art.image_for(width, height)
    }

    #[inline]
    fn art_for(&self, theme: Theme) -> &Art {
        match &self.0.light {
            Some(light) if theme == Theme::Light => light,
            _ => &self.0.art,
        }
    }
}

impl From<Image> for Sprite {
    fn from(image: Image) -> Self {
        Self::of(Art::Held(Arc::new(image)))
    }
}

impl From<Arc<Image>> for Sprite {
    fn from(image: Arc<Image>) -> Self {
        Self::of(Art::Held(image))
    }
}

impl PartialEq for Sprite {
    fn eq(&self, other: &Self) -> bool {
        self.pivot() == other.pivot() && self.0.art.image() == other.0.art.image()
    }
}

impl fmt::Debug for Sprite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = if self.is_text() { "cells" } else { "pixels" };
        write!(f, "Sprite({}x{} {unit})", self.width(), self.height())
    }
}
