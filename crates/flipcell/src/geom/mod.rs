//! Points, boxes and sizes.
//!
//! One unit is a cell's width and a cell is two units tall. The origin is top left and y points down.

mod arguments;

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

use arguments::{Number, Point};

/// A cell's height in units.
pub(crate) const CELL_HEIGHT: f64 = 2.0;

/// Keeps a size that was fitted by division from spilling into one more cell.
const ROUNDING_MARGIN: f64 = 1e-6;

/// Where endless shapes, such as a half plane, are cut so that products of their coordinates stay numbers.
const FAR_AWAY: f64 = 1e30;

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

/// The top left corner of a cell, in units. It takes a `usize`, or anything that converts into an `f64`.
pub fn cell<C, R>(col: impl Number<C>, row: impl Number<R>) -> Vec2 {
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

    /// This velocity after a bounce off a surface that faces `normal`, whose length is 1. If it is moving away
    /// already, it stays as it is, so nothing sticks.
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

    /// The point `share` of the way to another `Vec2`, which may be borrowed.
    #[must_use]
    pub fn lerp(&self, other: impl Point, share: f64) -> Self {
        *self + (other.to_vec2() - *self) * share
    }

    pub(crate) fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// The way here from the nearest point of the segment from `a` to `b`.
    pub(crate) fn offset_from_segment(self, a: Self, b: Self) -> Self {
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

    pub(crate) fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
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

    pub(crate) fn intersection(self, other: Self) -> Self {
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

    pub(crate) fn is_empty(self) -> bool {
        !(self.min.x <= self.max.x && self.min.y <= self.max.y)
    }
}

/// A size in cells. It parses from and prints as `80x24`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// Columns.
    pub cols: u16,
    /// Rows.
    pub rows: u16,
}

impl Size {
    /// A size of `cols` by `rows` cells.
    pub const fn new(cols: u16, rows: u16) -> Self {
        Self { cols, rows }
    }

    /// The fewest cells that cover a size in units.
    pub fn covering(units: Vec2) -> Self {
        let cells = |length: f64| ((length - ROUNDING_MARGIN).ceil() as u16).max(1);
        Self::new(cells(units.x), cells(units.y / CELL_HEIGHT))
    }

    /// The same size in units.
    pub fn units(self) -> Vec2 {
        cell(self.cols, self.rows)
    }

    /// Whether `other` fits inside it.
    pub fn holds(self, other: Self) -> bool {
        self.min(other) == other
    }

    pub(crate) fn min(self, other: Self) -> Self {
        Self::new(self.cols.min(other.cols), self.rows.min(other.rows))
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.cols) * usize::from(self.rows)
    }
}

impl From<(u16, u16)> for Size {
    fn from((cols, rows): (u16, u16)) -> Self {
        Self { cols, rows }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.cols, self.rows)
    }
}

/// An affine map, given by the images of the two axes and of the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Affine {
    pub x: Vec2,
    pub y: Vec2,
    pub origin: Vec2,
}

impl Affine {
    pub const IDENTITY: Self = Self::scale(1.0, 1.0);

    pub const fn scale(x: f64, y: f64) -> Self {
        Self { x: vec2(x, 0.0), y: vec2(0.0, y), origin: Vec2::ZERO }
    }

    pub fn rotate(degrees: f64) -> Self {
        let x = Vec2::from_degrees(degrees);
        Self { x, y: vec2(-x.y, x.x), origin: Vec2::ZERO }
    }

    pub fn apply(self, point: Vec2) -> Vec2 {
        self.x * point.x + self.y * point.y + self.origin
    }

    /// The point that maps to `image`. Dividing last keeps whole results exact, as an inverse matrix would not.
    pub fn unapply(self, image: Vec2) -> Vec2 {
        let offset = image - self.origin;
        if self.is_upright() {
            return vec2(offset.x / self.x.x, offset.y / self.y.y);
        }
        vec2(offset.cross(self.y), self.x.cross(offset)) / self.x.cross(self.y)
    }

    /// The map that applies `inner` first.
    pub fn after(self, inner: Self) -> Self {
        let linear = |v: Vec2| self.x * v.x + self.y * v.y;
        Self { x: linear(inner.x), y: linear(inner.y), origin: self.apply(inner.origin) }
    }

    /// The map that adds `offset` first.
    pub fn after_shift(self, offset: Vec2) -> Self {
        Self { origin: self.apply(offset), ..self }
    }

    /// Whether it only scales, mirrors and moves.
    pub fn is_upright(self) -> bool {
        self.x.y == 0.0 && self.y.x == 0.0
    }

    /// Whether it is finite and leaves things some area.
    pub fn is_drawable(self) -> bool {
        self.x.cross(self.y).is_normal() && self.origin.is_finite()
    }

    /// The upright box around the points that map into a box.
    pub fn unapply_bounds(self, image: Bounds) -> Bounds {
        let Bounds { min, max } = image;
        Bounds::around([min, vec2(max.x, min.y), max, vec2(min.x, max.y)].map(|corner| self.unapply(corner)))
    }

    /// The upright box around the image of a box.
    pub fn bounds(self, bounds: Bounds) -> Bounds {
        if bounds.is_empty() {
            return Bounds::EMPTY;
        }
        let cut = |corner: Vec2| vec2(corner.x.clamp(-FAR_AWAY, FAR_AWAY), corner.y.clamp(-FAR_AWAY, FAR_AWAY));
        let min = cut(bounds.min);
        let max = cut(bounds.max);
        let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
        Bounds::around(corners.map(|corner| self.apply(corner)))
    }
}
