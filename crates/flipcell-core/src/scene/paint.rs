//! What shapes are painted with.

use std::fmt;
use std::sync::Arc;

use crate::color::Color;
use crate::geom::Vec2;

/// A colour for every point. Points are relative to the painted shape's position, so the paint moves with it.
///
/// A [`Color`] converts into a solid paint.
#[derive(Clone)]
pub struct Paint(pub(crate) Ink);

#[derive(Clone)]
pub(crate) enum Ink {
    Solid(Color),
    /// `by_row` promises that the colour depends on y alone.
    Varying {
        color: Arc<dyn Fn(Vec2) -> Color + Send + Sync>,
        by_row: bool,
    },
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
        Self(Ink::Varying { color, by_row: along.x == 0.0 })
    }

    /// A gradient from `center` (0) out to `radius` (1).
    pub fn radial(center: impl Into<Vec2>, radius: f64, stops: impl IntoIterator<Item = impl Into<Stop>>) -> Self {
        let center = center.into();
        let gradient = Gradient::new(stops);
        Self::from_fn(move |point| gradient.at((point - center).length() / radius))
    }

    /// Any function from a point to a colour.
    pub fn from_fn(color: impl Fn(Vec2) -> Color + Send + Sync + 'static) -> Self {
        Self(Ink::Varying { color: Arc::new(color), by_row: false })
    }

    /// The colour at a point.
    #[inline]
    pub fn at(&self, point: Vec2) -> Color {
        match &self.0 {
            Ink::Solid(color) => *color,
            Ink::Varying { color, .. } => color(point),
        }
    }
}

/// One colour of a gradient. A place from 0 to 1 with a colour converts into one; bare colours are spread evenly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    place: Option<f64>,
    color: Color,
}

impl From<Color> for Stop {
    fn from(color: Color) -> Self {
        Self { place: None, color }
    }
}

impl From<(f64, Color)> for Stop {
    fn from((place, color): (f64, Color)) -> Self {
        Self { place: Some(place), color }
    }
}

/// Colours along a line, in order of their places.
struct Gradient {
    marks: Vec<PlacedStop>,
}

/// A stop whose place is settled.
struct PlacedStop {
    place: f64,
    color: Color,
}

impl Gradient {
    fn new(stops: impl IntoIterator<Item = impl Into<Stop>>) -> Self {
        let stops: Vec<Stop> = stops.into_iter().map(Into::into).collect();
        let gaps = stops.len().saturating_sub(1).max(1);
        let mut marks = Vec::with_capacity(stops.len());
        for (index, stop) in stops.into_iter().enumerate() {
            let evenly_spread = index as f64 / gaps as f64;
            marks.push(PlacedStop { place: stop.place.unwrap_or(evenly_spread), color: stop.color });
        }
        marks.sort_by(|a, b| a.place.total_cmp(&b.place));
        Self { marks }
    }

    fn at(&self, place: f64) -> Color {
        let (before, after) = self.marks.split_at(self.marks.partition_point(|mark| mark.place <= place));
        match (before.last(), after.first()) {
            (Some(from), Some(to)) => from.color.mix(to.color, (place - from.place) / (to.place - from.place)),
            (Some(only), None) | (None, Some(only)) => only.color,
            (None, None) => Color::TRANSPARENT,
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
            Ink::Varying { .. } => f.write_str("Paint(..)"),
        }
    }
}
