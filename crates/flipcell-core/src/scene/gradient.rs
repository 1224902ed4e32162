//! Colours along a line.

use crate::color::Color;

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
#[doc(hidden)]
pub struct Gradient {
    marks: Vec<PlacedStop>,
}

/// A stop whose place is settled.
struct PlacedStop {
    place: f64,
    color: Color,
}

impl Gradient {
    pub fn new(stops: impl IntoIterator<Item = impl Into<Stop>>) -> Self {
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

    #[inline]
    pub fn at(&self, place: f64) -> Color {
        let (before, after) = self.marks.split_at(self.marks.partition_point(|mark| mark.place <= place));
        match (before.last(), after.first()) {
            (Some(from), Some(to)) => from.color.mix(to.color, (place - from.place) / (to.place - from.place)),
            (Some(only), None) | (None, Some(only)) => only.color,
            (None, None) => Color::TRANSPARENT,
        }
    }
}
