//! What shapes are painted with.

use std::fmt;
use std::sync::Arc;

use super::{Gradient, Stop};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::formula::Field;
use crate::frame;
use crate::geom::Vec2;

/// A colour for every point. Points are relative to the painted shape's position, so the paint moves with it.
///
/// A [`Color`] converts into a solid paint.
///
/// ```
/// use flipcell::prelude::*;
///
/// let sunset = Paint::linear((0, 0), (0, 48), [Color::hex(0x000080), Color::hex(0xffa500)]);
/// let sky = rect(80.0, 48.0).fill(sunset);
/// ```
#[derive(Clone)]
pub struct Paint(pub(crate) Ink);

#[derive(Clone)]
pub(crate) enum Ink {
    Solid(Color),
    Varying { color: Arc<dyn Fn(Vec2) -> Color + Send + Sync>, kind: Variation },
    Formula(Arc<FormulaInk>),
    Glyphs(Arc<GlyphInk>),
}

/// What is known of a paint's function.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Variation {
    /// It is a gradient whose colour depends on y alone.
    ByRow,
    Gradient,
    /// It is the user's, and might give another colour each time.
    Unknown,
}

/// A gradient, in which a formula gives each point its place.
pub(crate) struct FormulaInk {
    pub place: Field,
    pub gradient: Gradient,
}

/// Letters in place of pixels.
pub(crate) struct GlyphInk {
    pub place: Field,
    pub ramp: Ramp,
    /// It has no glyphs of its own.
    pub color: Paint,
}

/// Glyphs in order, which share the numbers from 0 to 1 equally.
#[derive(Clone)]
#[doc(hidden)]
pub struct Ramp(Arc<[u32]>);

impl Ramp {
    pub fn new(glyphs: &str) -> Result<Self> {
        if glyphs.is_empty() || glyphs.contains(char::is_control) {
            return Err(Error::invalid("a ramp is one line of characters, such as \" .:*#\""));
        }
        Ok(Self(frame::glyphs(glyphs).collect()))
    }

    pub(crate) fn at(&self, place: f64) -> u32 {
        let Self(glyphs) = self;
        let index = (place * glyphs.len() as f64) as usize;
        glyphs[index.min(glyphs.len() - 1)]
    }
}

impl Paint {
    /// A gradient along the line from `from` (0) to `to` (1). Its [stops](Stop) are colours.
    pub fn linear(
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        stops: impl IntoIterator<Item = impl Into<Stop>>,
    ) -> Self {
        let from = from.into();
        let along = to.into() - from;
        let gradient = Gradient::new(stops);
        let color = Arc::new(move |point: Vec2| gradient.at((point - from).dot(along) / along.dot(along)));
        Self(Ink::Varying { color, kind: if along.x == 0.0 { Variation::ByRow } else { Variation::Gradient } })
    }

    /// A gradient from `center` (0) out to `radius` (1).
    pub fn radial(center: impl Into<Vec2>, radius: f64, stops: impl IntoIterator<Item = impl Into<Stop>>) -> Self {
        let center = center.into();
        let gradient = Gradient::new(stops);
        let color = Arc::new(move |point: Vec2| gradient.at((point - center).length() / radius));
        Self(Ink::Varying { color, kind: Variation::Gradient })
    }

    /// Any function from a point to a colour.
    pub fn from_fn(color: impl Fn(Vec2) -> Color + Send + Sync + 'static) -> Self {
        Self(Ink::Varying { color: Arc::new(color), kind: Variation::Unknown })
    }

    /// A gradient in which a formula of `x` and `y` gives each point its place, from 0 to 1.
    ///
    /// The formula is written as in a scene file. `values` gives its other names, such as the time.
    ///
    /// ```
    /// use flipcell::prelude::*;
    ///
    /// let stops = [Color::TRANSPARENT, Color::DEFAULT];
    /// let stripes = Paint::formula("(x + t) % 4 < 2", stops, &[("t", 1.0)])?;
    /// assert_eq!(Stage::new(8, 1).render(rect(8.0, 2.0).fill(stripes)).to_string(), "█  ██  █\n");
    /// # Ok::<(), flipcell::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the formula has a mistake. The message says where.
    pub fn formula(
        formula: &str,
        stops: impl IntoIterator<Item = impl Into<Stop>>,
        values: &[(&str, f64)],
    ) -> Result<Self> {
        Ok(Self::of_field(Field::parse(formula, values)?, Gradient::new(stops)))
    }

    #[doc(hidden)]
    pub fn of_field(place: Field, gradient: Gradient) -> Self {
        if place.reads_x() || place.reads_y() {
            Self(Ink::Formula(Arc::new(FormulaInk { place, gradient })))
        } else {
            gradient.at(place.at(Vec2::ZERO)).into()
        }
    }

    /// Fills shapes with letters, in a colour or another paint. In each cell, a [formula](Paint::formula) picks one from
    /// the ramp: 0 is the first, and 1 the last. What is beneath shows through a space.
    ///
    /// ```
    /// use flipcell::prelude::*;
    ///
    /// let letters = Paint::glyphs("x / 8", ".:*#", Color::GREEN, &[])?;
    /// assert_eq!(Stage::new(8, 1).render(rect(8.0, 2.0).fill(letters)).to_string(), "..::**##\n");
    /// # Ok::<(), flipcell::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the formula has a mistake, or the ramp is empty.
    pub fn glyphs(formula: &str, ramp: &str, color: impl Into<Self>, values: &[(&str, f64)]) -> Result<Self> {
        Ok(color.into().with_glyphs(Field::parse(formula, values)?, Ramp::new(ramp)?))
    }

    #[doc(hidden)]
    pub fn with_glyphs(self, place: Field, ramp: Ramp) -> Self {
        let color = if let Ink::Glyphs(earlier) = &self.0 { earlier.color.clone() } else { self };
        Self(Ink::Glyphs(Arc::new(GlyphInk { place, ramp, color })))
    }

    #[doc(hidden)]
    pub fn is_text_color(&self) -> bool {
        matches!(self.0, Ink::Solid(Color::DEFAULT))
    }

    /// Whether it has no code of the user's, and so is sure to give the same colours each time.
    pub(crate) fn is_built_in(&self) -> bool {
        match &self.0 {
            Ink::Varying { kind, .. } => *kind != Variation::Unknown,
            Ink::Glyphs(ink) => ink.color.is_built_in(),
            Ink::Solid(_) | Ink::Formula(_) => true,
        }
    }

    pub(crate) fn has_glyphs(&self) -> bool {
        matches!(self.0, Ink::Glyphs(_))
    }

    /// The colour at a point.
    #[inline]
    pub fn at(&self, point: Vec2) -> Color {
        match &self.0 {
            Ink::Solid(color) => *color,
            Ink::Varying { color, .. } => color(point),
            Ink::Formula(ink) => ink.gradient.at(ink.place.at(point)),
            Ink::Glyphs(ink) => ink.color.at(point),
        }
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self(Ink::Solid(color))
    }
}

impl fmt::Debug for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Ink::Solid(color) => write!(f, "Paint({color})"),
            _ => f.write_str("Paint(..)"),
        }
    }
}
