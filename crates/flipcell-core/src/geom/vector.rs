//! Points and offsets.

use std::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

use super::{CELL_HEIGHT, Number};

/// A point or an offset, in units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// Rightwards.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

/// Short for `Vec2 { x, y }`.
pub const fn vec2(x: f64, y: f64) -> Vec2 {
    Vec2 { x, y }
}

/// The top left corner of a cell, in units.
pub fn cell(col: impl Number, row: impl Number) -> Vec2 {
    vec2(col.to_f64(), row.to_f64() * CELL_HEIGHT)
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = vec2(0.0, 0.0);

    /// The vector of length 1 that points `degrees` clockwise from the right. Exact at right angles.
    pub fn from_degrees(degrees: f64) -> Self {
        match degrees.rem_euclid(360.0) {
            0.0 => vec2(1.0, 0.0),
            90.0 => vec2(0.0, 1.0),
            180.0 => vec2(-1.0, 0.0),
            270.0 => vec2(0.0, -1.0),
            other => vec2(libm::cos(other.to_radians()), libm::sin(other.to_radians())),
        }
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The distance from the origin.
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The direction in degrees clockwise from the right, from -180 to 180.
    pub fn degrees(self) -> f64 {
        libm::atan2(self.y, self.x).to_degrees()
    }

    /// The same length, turned clockwise by so many degrees. Exact at right angles.
    #[must_use]
    #[doc(alias = "rotate", alias = "turn")]
    pub fn rotated(self, degrees: f64) -> Self {
        let turn = Self::from_degrees(degrees);
        vec2(self.x * turn.x - self.y * turn.y, self.x * turn.y + self.y * turn.x)
    }

    /// This velocity after a bounce off a surface that faces `normal`, whose length is 1. If it is moving away
    /// already, it stays as it is.
    #[must_use]
    pub fn bounced(self, normal: Self) -> Self {
        self - normal * (2.0 * self.dot(normal).min(0.0))
    }

    /// The same direction at length 1. Zero stays zero.
    #[must_use]
    pub fn normalized(self) -> Self {
        let length = self.length();
        if length > 0.0 { self / length } else { Self::ZERO }
    }

    /// The nearest point with whole coordinates.
    #[must_use]
    pub fn round(self) -> Self {
        vec2((self.x + 0.5).floor(), (self.y + 0.5).floor())
    }

    /// The point with each coordinate rounded down.
    #[must_use]
    pub fn floor(self) -> Self {
        vec2(self.x.floor(), self.y.floor())
    }

    /// The nearest point of the box from `min` to `max`. Where those are crossed, `min` wins.
    #[must_use]
    pub fn clamp(self, min: impl Into<Self>, max: impl Into<Self>) -> Self {
        let min = min.into();
        let max = max.into();
        vec2(self.x.min(max.x).max(min.x), self.y.min(max.y).max(min.y))
    }

    /// How far it is from another point.
    pub fn distance(self, other: impl Into<Self>) -> f64 {
        (other.into() - self).length()
    }

    /// The point `share` of the way to another.
    #[must_use]
    pub fn lerp(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    #[doc(hidden)]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// The way here from the nearest point of the segment from `a` to `b`.
    #[doc(hidden)]
    pub fn offset_from_segment(self, a: Self, b: Self) -> Self {
        let along = b - a;
        let offset = self - a;
        let squared = along.dot(along);
        let share = if squared > 0.0 { (offset.dot(along) / squared).clamp(0.0, 1.0) } else { 0.0 };
        offset - along * share
    }
}

impl<X: Into<f64>, Y: Into<f64>> From<(X, Y)> for Vec2 {
    fn from((x, y): (X, Y)) -> Self {
        vec2(x.into(), y.into())
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        vec2(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        vec2(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        vec2(self.x * factor, self.y * factor)
    }
}

impl Mul<Vec2> for f64 {
    type Output = Vec2;
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl MulAssign<f64> for Vec2 {
    fn mul_assign(&mut self, factor: f64) {
        *self = *self * factor;
    }
}

impl Div<f64> for Vec2 {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        vec2(self.x / divisor, self.y / divisor)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    fn neg(self) -> Self {
        vec2(-self.x, -self.y)
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
