//! Points, boxes and sizes.
//!
//! One unit is a cell's width and a cell is two units tall. The origin is top left and y points down.

mod affine;
mod bounds;
mod number;
mod size;
mod vector;

#[doc(hidden)]
pub use affine::Affine;
pub use bounds::Bounds;
pub use number::Number;
pub(crate) use number::index_within;
pub use size::Size;
pub use vector::{Vec2, cell, vec2};

/// A cell's height in units.
#[doc(hidden)]
pub const CELL_HEIGHT: f64 = 2.0;
