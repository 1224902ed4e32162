//! What some functions take in place of a plain `f64` or [`Vec2`]. Nothing outside can name these traits.

use std::ops::Deref;

use super::Vec2;

/// Anything that converts into an `f64`, or a `usize`.
///
/// The standard library might one day convert a `usize` too, so only `Kind` lets the two be told apart.
pub trait Number<Kind> {
    fn to_f64(self) -> f64;
}

pub enum Converted {}
pub enum Counted {}

impl<T: Into<f64>> Number<Converted> for T {
    fn to_f64(self) -> f64 {
        self.into()
    }
}

impl Number<Counted> for usize {
    fn to_f64(self) -> f64 {
        self as f64
    }
}

/// A [`Vec2`], or any reference to one, which is what the method of the trait `Lerp` takes.
pub trait Point {
    fn to_vec2(&self) -> Vec2;
}

impl Point for Vec2 {
    fn to_vec2(&self) -> Vec2 {
        *self
    }
}

impl<T: Deref<Target: Point>> Point for T {
    fn to_vec2(&self) -> Vec2 {
        self.deref().to_vec2()
    }
}
