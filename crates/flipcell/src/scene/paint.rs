//! What shapes are painted with.

use std::fmt;
use std::sync::Arc;

use crate::{Color, Vec2};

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
    /// A gradient along the line from `from` (0) to `to` (1). Each stop is a place between those and a colour.
    pub fn linear(from: impl Into<Vec2>, to: impl Into<Vec2>, stops: impl IntoIterator<Item = (f64, Color)>) -> Self {
        let (from, color) = (from.into(), gradient(stops));
        let along = to.into() - from;
        let color = Arc::new(move |point: Vec2| color((point - from).dot(along) / along.dot(along)));
        Self(Ink::Varying { color, by_row: along.x == 0.0 })
    }

    /// A gradient from `center` (0) out to `radius` (1).
    pub fn radial(center: impl Into<Vec2>, radius: f64, stops: impl IntoIterator<Item = (f64, Color)>) -> Self {
        let (center, color) = (center.into(), gradient(stops));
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

fn gradient(stops: impl IntoIterator<Item = (f64, Color)>) -> impl Fn(f64) -> Color + Send + Sync + 'static {
    let mut stops: Vec<(f64, Color)> = stops.into_iter().collect();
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
