//! Immutable images, of pixels or of glyphs.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use crate::color::{Color, Theme};
use crate::error::{Error, Result};
use crate::frame::glyph::{TAIL, WIDE};
use crate::frame::{self, Packed};
use crate::frame::{Cell, Frame, Style};
use crate::geom::cell;
use crate::geom::{Vec2, vec2};
use crate::limits;
use crate::scene::Scene;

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
pub struct Sprite(Arc<Parts>);

#[derive(Clone)]
struct Parts {
    image: Arc<Image>,
    light: Option<Arc<Image>>,
    pivot: Option<Vec2>,
}

pub(crate) struct Image {
    pub width: usize,
    pub height: usize,
    pub content: Content,
    /// The latest area-averaged copy, since a sprite is usually drawn at one size many times.
    shrunk: Mutex<Option<Arc<Image>>>,
}

#[derive(PartialEq)]
pub(crate) enum Content {
    /// `crisp` says that no pixel is translucent, so that drawing needs no blending.
    Pixels { pixels: Vec<Color>, crisp: bool },
    /// Colours keep their opacity, and a transparent background takes what is beneath.
    Glyphs(Vec<Packed>),
}

/// A cell of a glyph sprite that draws nothing.
pub(crate) const HOLE: Packed = [0; 3];

impl Sprite {
    /// A sprite whose pixels come from a function of x and y. Sides are cut to the [limit](limits::IMAGE_SIDE).
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> Color) -> Self {
        let [width, height] = [width, height].map(|side| side.min(limits::IMAGE_SIDE as u32));
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| pixel(x, y));
        Image::of_pixels(width as usize, height as usize, pixels.collect()).into()
    }

    /// A sprite from four bytes a pixel, row by row.
    ///
    /// # Errors
    /// If the number of bytes does not match the size, or a side is over the limit.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Result<Self> {
        limits::check_image(width.into(), height.into())?;
        let (width, height) = (width as usize, height as usize);
        if rgba.len() != width * height * 4 {
            let (needed, given) = (width * height * 4, rgba.len());
            return Err(Error::invalid(format!("{width}x{height} pixels need {needed} bytes of RGBA, not {given}")));
        }
        let pixels = rgba.as_chunks().0.iter().map(|&[r, g, b, a]| Color::rgba(r, g, b, a));
        Ok(Image::of_pixels(width, height, pixels.collect()).into())
    }

    /// Pixel art written as text, one character a pixel. `.` is transparent.
    ///
    /// Blank lines around the art and the indentation that all its lines share are dropped.
    ///
    /// # Errors
    /// If a character has no ink, or a side is over the limit.
    pub fn from_art(art: &str, inks: &[(char, Color)]) -> Result<Self> {
        let lines: Vec<&str> = art.trim_end().lines().map(str::trim_end).skip_while(|line| line.is_empty()).collect();
        let indent_of = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let indent = lines.iter().filter(|line| !line.is_empty()).map(indent_of).min().unwrap_or(0);
        let rows = lines.iter().map(|line| line.get(indent..).unwrap_or(""));
        let width = rows.clone().map(|row| row.chars().count()).max().unwrap_or(0);
        limits::check_image(width as u64, lines.len() as u64)?;

        let mut pixels = vec![Color::TRANSPARENT; width * lines.len()];
        for (y, row) in rows.enumerate() {
            for (x, c) in row.chars().enumerate() {
                pixels[y * width + x] = match inks.iter().find(|&&(known, _)| known == c) {
                    Some(&(_, color)) => color,
                    None if c == '.' || c == ' ' => Color::TRANSPARENT,
                    None => {
                        let place = format!("row {}, column {} of the art", y + 1, x + 1);
                        return Err(Error::invalid(format!(
                            "{c:?} in {place} has no ink; give it a colour or use '.'"
                        )));
                    }
                };
            }
        }
        Ok(Image::of_pixels(width, lines.len(), pixels).into())
    }

    /// Text art in one colour. Spaces are transparent.
    pub fn from_text(art: &str, color: Color) -> Self {
        let ink = |glyph| styled(glyph, color, Color::TRANSPARENT, Style::PLAIN);
        Self::from_lines(art, 0.0, |glyph, _, _| if glyph == u32::from(' ') { HOLE } else { ink(glyph) })
    }

    /// Lays out lines of glyphs, each coloured by `ink`. `align` is 0 for flush left and 1 for flush right.
    pub(crate) fn from_lines(text: &str, align: f64, mut ink: impl FnMut(u32, usize, usize) -> Packed) -> Self {
        let rows: Vec<Vec<u32>> = text.lines().take(limits::STAGE.rows.into()).map(columns_of).collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut cells = vec![HOLE; width * rows.len()];
        for (y, row) in rows.iter().enumerate() {
            let indent = ((width - row.len()) as f64 * align) as usize;
            for (x, &glyph) in (indent..).zip(row).filter(|&(_, &glyph)| glyph != TAIL) {
                cells[y * width + x] = ink(glyph, x, y);
            }
        }
        Image::new(width, rows.len(), Content::Glyphs(cells)).into()
    }

    /// The cells of a frame as text art. What is on the terminal's own background is transparent.
    pub fn from_frame(frame: &Frame) -> Self {
        let ink = |cell: Cell| match cell.bg() {
            Color::DEFAULT if cell.is_blank() => HOLE,
            Color::DEFAULT => [cell.glyph(), cell.fg().0, Color::TRANSPARENT.0],
            _ => cell.0,
        };
        let size = frame.size();
        Image::new(size.cols.into(), size.rows.into(), Content::Glyphs(frame.cells().map(ink).collect())).into()
    }

    /// Moves the anchor to `pivot`, in units from the top left corner. The sprite flips and turns about it.
    #[must_use]
    pub fn with_pivot(self, pivot: impl Into<Vec2>) -> Self {
        Self(Arc::new(Parts { pivot: Some(pivot.into()), ..Arc::unwrap_or_clone(self.0) }))
    }

    /// Gives it other art to show on a light [`Theme`].
    #[must_use]
    pub fn with_light(self, light: &Self) -> Self {
        Self(Arc::new(Parts { light: Some(light.0.image.clone()), ..Arc::unwrap_or_clone(self.0) }))
    }

    /// Its width in pixels or, for text art, cells.
    pub fn width(&self) -> u32 {
        self.0.image.width as u32
    }

    /// Its height in pixels or, for text art, cells.
    pub fn height(&self) -> u32 {
        self.0.image.height as u32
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
        matches!(self.0.image.content, Content::Glyphs(_))
    }

    /// A pixel's colour. Outside the sprite, and in text art, it is transparent.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        match &self.0.image.content {
            Content::Pixels { pixels, .. } if x < self.width() && y < self.height() => {
                pixels[y as usize * self.0.image.width + x as usize]
            }
            _ => Color::TRANSPARENT,
        }
    }

    /// The sprite as a scene, with its anchor at `position`.
    pub fn at(&self, position: impl Into<Vec2>) -> Scene {
        Scene::from(self).at(position)
    }

    pub(crate) fn image(&self, theme: Theme) -> &Image {
        self.0.light.as_ref().filter(|_| theme == Theme::Light).unwrap_or(&self.0.image)
    }
}

impl From<Image> for Sprite {
    fn from(image: Image) -> Self {
        Self(Arc::new(Parts { image: Arc::new(image), light: None, pivot: None }))
    }
}

impl PartialEq for Sprite {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.0.image, &other.0.image);
        self.0.pivot == other.0.pivot && (a.width, &a.content) == (b.width, &b.content)
    }
}

impl fmt::Debug for Sprite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sprite({}x{} {})", self.width(), self.height(), if self.is_text() { "cells" } else { "pixels" })
    }
}

impl Image {
    fn new(width: usize, height: usize, content: Content) -> Self {
        Self { width, height, content, shrunk: Mutex::new(None) }
    }

    pub fn of_pixels(width: usize, height: usize, pixels: Vec<Color>) -> Self {
        let crisp = pixels.iter().all(|pixel| matches!(pixel.alpha(), 0 | 255));
        Self::new(width, height, Content::Pixels { pixels, crisp })
    }

    pub fn pixels(&self) -> &[Color] {
        if let Content::Pixels { pixels, .. } = &self.content { pixels } else { &[] }
    }

    /// The pixels averaged by area into a grid that is no larger than their own.
    pub fn shrunk(&self, width: usize, height: usize) -> Arc<Self> {
        let mut latest = self.shrunk.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(copy) = latest.as_ref().filter(|copy| (copy.width, copy.height) == (width, height)) {
            return copy.clone();
        }
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| self.average((x, width), (y, height))));
        latest.insert(Arc::new(Self::of_pixels(width, height, pixels.collect()))).clone()
    }

    /// The mean, weighted by opacity, of the pixels under one place of a smaller grid.
    fn average(&self, (x, across): (usize, usize), (y, down): (usize, usize)) -> Color {
        let (mut sum, mut area) = ([0u64; 4], 0);
        let first = self.pixels()[y * self.height / down * self.width + x * self.width / across];
        let mut uniform = true;
        for (row, tall) in coverage(y, down, self.height) {
            for (col, wide) in coverage(x, across, self.width) {
                let pixel = self.pixels()[row * self.width + col];
                let [r, g, b, a] = pixel.to_rgba().map(u64::from);
                let weight = tall * wide * a;
                sum = [sum[0] + r * weight, sum[1] + g * weight, sum[2] + b * weight, sum[3] + weight];
                area += tall * wide;
                uniform &= pixel == first;
            }
        }
        if uniform {
            return first;
        }
        let [r, g, b] = [0, 1, 2].map(|i| ((sum[i] + sum[3] / 2) / sum[3].max(1)) as u8);
        Color::rgba(r, g, b, ((sum[3] + area / 2) / area) as u8)
    }
}

/// The source places under place `index` of `count`, with how much of each is covered, in 1/`count`ths.
fn coverage(index: usize, count: usize, source: usize) -> impl Iterator<Item = (usize, u64)> {
    let (start, end) = (index * source, (index + 1) * source);
    (start / count..end.div_ceil(count)).map(move |i| (i, (end.min((i + 1) * count) - start.max(i * count)) as u64))
}

/// A glyph with its colours and style, as a glyph sprite stores it.
pub(crate) fn styled(glyph: u32, fg: Color, bg: Color, style: Style) -> Packed {
    Cell([glyph, fg.0, bg.0]).with_style(style).0
}

/// The glyph in each column of a line, with tabs expanded.
fn columns_of(line: &str) -> Vec<u32> {
    const TAB_STOP: usize = 8;
    let mut columns = Vec::with_capacity(line.len());
    for (i, piece) in line.split('\t').enumerate() {
        if i > 0 {
            columns.resize((columns.len() / TAB_STOP + 1) * TAB_STOP, ' '.into());
        }
        for glyph in frame::glyphs(piece).take(limits::IMAGE_SIDE as usize) {
            columns.push(glyph);
            columns.extend((glyph & WIDE != 0).then_some(TAIL));
        }
    }
    columns.truncate(limits::IMAGE_SIDE as usize);
    columns
}
