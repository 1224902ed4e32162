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
        let (from, color) = (from.into(), gradient(stops.into_iter().map(Into::into).collect()));
        let along = to.into() - from;
        let color = Arc::new(move |point: Vec2| color((point - from).dot(along) / along.dot(along)));
        Self(Ink::Varying { color, by_row: along.x == 0.0 })
    }

    /// A gradient from `center` (0) out to `radius` (1).
    pub fn radial(center: impl Into<Vec2>, radius: f64, stops: impl IntoIterator<Item = impl Into<Stop>>) -> Self {
        let (center, color) = (center.into(), gradient(stops.into_iter().map(Into::into).collect()));
        Self::from_fn(move |point| color((point - center).length() / radius))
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
pub struct Stop(Option<f64>, Color);

impl From<Color> for Stop {
    fn from(color: Color) -> Self {
        Self(None, color)
    }
}

impl From<(f64, Color)> for Stop {
    fn from((place, color): (f64, Color)) -> Self {
        Self(Some(place), color)
    }
}

fn gradient(stops: Vec<Stop>) -> impl Fn(f64) -> Color + Send + Sync + 'static {
    let even = |index: usize| index as f64 / (stops.len().max(2) - 1) as f64;
    let mut stops: Vec<(f64, Color)> =
        stops.iter().enumerate().map(|(index, stop)| (stop.0.unwrap_or(even(index)), stop.1)).collect();
    stops.sort_by(|a, b| a.0.total_cmp(&b.0));
    move |place| {
        let next = stops.partition_point(|stop| stop.0 <= place);
        match (next.checked_sub(1).map(|previous| stops[previous]), stops.get(next)) {
            (Some(a), Some(b)) => a.1.mix(b.1, (place - a.0) / (b.0 - a.0)),
            (Some((_, only)), None) | (None, Some(&(_, only))) => only,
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
