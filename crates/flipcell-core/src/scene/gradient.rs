//! Colours along a line.

use std::ops::Range;

use crate::color::{Color, ColorBlend};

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
        self.section_at(place).at(place)
    }

    /// Adds the colour at each place. Neighbours are mostly between the same two stops, which are then not looked for.
    pub(crate) fn extend_colors(&self, places: &[f64], colors: &mut Vec<Color>) {
        let Some(&first) = places.first() else { return };
        let mut section = self.section_at(first);
        colors.extend(places.iter().map(|&place| {
            if !section.places.contains(&place) {
                section = self.section_at(place);
            }
            section.at(place)
        }));
    }

    #[inline]
    fn section_at(&self, place: f64) -> Section {
        let (before, after) = self.marks.split_at(self.marks.partition_point(|mark| mark.place <= place));
        let (places, from, to) = match (before.last(), after.first()) {
            (Some(from), Some(to)) => (from.place..to.place, from.color, to.color),
            (Some(last), None) => (last.place..f64::INFINITY, last.color, last.color),
            (None, Some(first)) => (f64::NEG_INFINITY..first.place, first.color, first.color),
            (None, None) => (f64::NEG_INFINITY..f64::INFINITY, Color::TRANSPARENT, Color::TRANSPARENT),
        };
        Section { places, blend: ColorBlend::new(from, to) }
    }
}

/// The part of a gradient between two stops, or beyond them all.
struct Section {
    places: Range<f64>,
    blend: ColorBlend,
}

impl Section {
    #[inline]
    fn at(&self, place: f64) -> Color {
        self.blend.at((place - self.places.start) / (self.places.end - self.places.start))
    }
}
