//! Upright boxes.

use super::{Vec2, vec2};

/// An upright box, in units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Bounds {
    /// The box that holds nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self { min: vec2(f64::INFINITY, f64::INFINITY), max: vec2(-f64::INFINITY, -f64::INFINITY) };

    /// The box between two corners.
    pub fn new(min: impl Into<Vec2>, max: impl Into<Vec2>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    #[doc(hidden)]
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| all.union(Self::new(point, point)))
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        vec2((self.max.x - self.min.x).max(0.0), (self.max.y - self.min.y).max(0.0))
    }

    /// The point in the middle.
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Whether a point is inside it or on its edge.
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        self.overlaps(Self::new(point, point))
    }

    /// Whether the two boxes share a point.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.x <= other.max.x && other.min.x <= self.max.x && self.min.y <= other.max.y && other.min.y <= self.max.y
    }

    /// The smallest box around both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let min = vec2(self.min.x.min(other.min.x), self.min.y.min(other.min.y));
        let max = vec2(self.max.x.max(other.max.x), self.max.y.max(other.max.y));
        Self { min, max }
    }

    #[doc(hidden)]
    pub fn intersection(self, other: Self) -> Self {
        let min = vec2(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = vec2(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        let both = Self { min, max };
        if both.is_empty() { Self::EMPTY } else { both }
    }

    /// The same box, moved.
    #[must_use]
    pub fn shifted(self, by: impl Into<Vec2>) -> Self {
        let by = by.into();
        Self { min: self.min + by, max: self.max + by }
    }

    /// The box with a margin added on every side. A negative one shrinks it.
    #[must_use]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - vec2(margin, margin), max: self.max + vec2(margin, margin) }
    }

    #[doc(hidden)]
    pub fn is_empty(self) -> bool {
        !(self.min.x <= self.max.x && self.min.y <= self.max.y)
    }
}
