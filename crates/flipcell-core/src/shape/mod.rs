//! Geometry, apart from colour.

mod deep;
mod form;
mod path;
mod path_data;

use std::fmt;
use std::sync::Arc;

use crate::geom::{Affine, Bounds, Vec2, vec2};
// The one import from a later layer: `fill` and `outline` are trait methods, so they cannot be written elsewhere.
use crate::scene::{Paint, Scene};
use form::{Form, Operation};
pub use path::{PathShape, path};

/// A set of points. Implement [`contains`](Shape::contains) and [`bounds`](Shape::bounds); the rest comes free.
///
/// ```
/// use flipcell::prelude::*;
///
/// struct Diamond(f64);
///
/// impl Shape for Diamond {
///     fn contains(&self, point: Vec2) -> bool {
///         point.x.abs() + point.y.abs() <= self.0
///     }
///
///     fn bounds(&self) -> Bounds {
///         Bounds::new((-self.0, -self.0), (self.0, self.0))
///     }
/// }
///
/// let gem = Diamond(2.0).at((2, 2)).outline(Color::DEFAULT).in_cells();
/// let frame = Stage::new(5, 5).with_mode(Mode::Ascii).render(gem);
/// assert_eq!(frame.to_string(), "  #\n # #\n#   #\n # #\n  #\n");
/// ```
pub trait Shape: Send + Sync + 'static {
    /// Whether the shape is visible at `point`.
    fn contains(&self, point: Vec2) -> bool;

    /// A box that holds every such point.
    fn bounds(&self) -> Bounds;

    /// The shape as a [`Placed`], at the origin unless it has a position already.
    fn placed(self) -> Placed
    where
        Self: Sized,
    {
        Form::Custom(Arc::new(self)).into()
    }

    /// Sets the position.
    fn at(self, position: impl Into<Vec2>) -> Placed
    where
        Self: Sized,
    {
        Placed { position: position.into(), ..self.placed() }
    }

    /// Adds to the position.
    fn shifted(self, by: impl Into<Vec2>) -> Placed
    where
        Self: Sized,
    {
        let shape = self.placed();
        Placed { position: shape.position + by.into(), ..shape }
    }

    /// Turns it clockwise about its position.
    fn rotate(self, degrees: f64) -> Placed
    where
        Self: Sized,
    {
        self.placed().mapped(Affine::rotate(degrees))
    }

    /// Scales it about its position.
    fn scale(self, factor: f64) -> Placed
    where
        Self: Sized,
    {
        self.placed().mapped(Affine::scale(factor, factor))
    }

    /// Only the border: the points less than `width` in from the edge.
    fn hollow(self, width: f64) -> Placed
    where
        Self: Sized,
    {
        let Placed { position, form } = self.placed();
        Placed { position, form: Form::hollow(form, width) }
    }

    /// The points in either shape. Like the other operations, it keeps this shape's position.
    fn union(self, other: impl Shape) -> Placed
    where
        Self: Sized,
    {
        self.placed().join(Operation::Union, other.placed())
    }

    /// The points in both shapes.
    fn intersect(self, other: impl Shape) -> Placed
    where
        Self: Sized,
    {
        self.placed().join(Operation::Intersection, other.placed())
    }

    /// The points in this shape and not in `other`.
    fn minus(self, other: impl Shape) -> Placed
    where
        Self: Sized,
    {
        self.placed().join(Operation::Difference, other.placed())
    }

    /// The points in exactly one of the shapes.
    fn xor(self, other: impl Shape) -> Placed
    where
        Self: Sized,
    {
        self.placed().join(Operation::Xor, other.placed())
    }

    /// Paints all of it.
    fn fill(self, paint: impl Into<Paint>) -> Scene
    where
        Self: Sized,
    {
        Scene::filled(self.placed(), paint.into())
    }

    /// Paints its edge, one sample thick in every mode.
    fn outline(self, paint: impl Into<Paint>) -> Scene
    where
        Self: Sized,
    {
        Scene::outlined(self.placed(), paint.into())
    }
}

macro_rules! shape_behind {
    ($($pointer:ident),+) => {$(
        impl<S: Shape + ?Sized> Shape for $pointer<S> {
            fn contains(&self, point: Vec2) -> bool {
                (**self).contains(point)
            }

            fn bounds(&self) -> Bounds {
                (**self).bounds()
            }
        }
    )+};
}
shape_behind!(Box, Arc);

/// Any shape with a position. Every built-in shape is one, and it is cheap to clone.
#[derive(Clone)]
pub struct Placed {
    position: Vec2,
    form: Form,
}

impl Placed {
    /// Where it is: a rectangle's top left corner, a circle's centre, the origin of a group's members.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// A copy at another position.
    #[must_use]
    pub fn move_to(&self, position: impl Into<Vec2>) -> Self {
        self.clone().at(position)
    }

    /// The members of a group, each where the group's position puts it. Other shapes have none.
    pub fn members(&self) -> impl Iterator<Item = Placed> + '_ {
        self.form.members().iter().map(|member| member.clone().shifted(self.position))
    }

    fn join(self, operation: Operation, other: Self) -> Self {
        let position = self.position;
        let first = self.at(Vec2::ZERO);
        let second = other.shifted(-position);
        Self { position, form: Form::pair(operation, first, second) }
    }

    /// The path that it is the area of, or a line along. Its points are relative to the position.
    #[doc(hidden)]
    pub fn path(&self) -> Option<&PathShape> {
        match &self.form {
            Form::Path(path) | Form::Stroke { path, .. } => Some(path),
            _ => None,
        }
    }

    /// Its width, if it is a line along a path.
    #[doc(hidden)]
    pub fn stroke_width(&self) -> Option<f64> {
        if let Form::Stroke { radius, .. } = self.form { Some(2.0 * radius) } else { None }
    }

    /// Scales each axis by its own factor, about its position.
    #[doc(hidden)]
    #[must_use]
    pub fn scale_xy(self, factors: Vec2) -> Self {
        self.mapped(Affine::scale(factors.x, factors.y))
    }

    pub(crate) fn is_rect(&self) -> bool {
        matches!(self.form, Form::Rect(_))
    }

    /// Whether it has no shape of the user's in it, and so is sure to give the same answers each time.
    pub(crate) fn is_built_in(&self) -> bool {
        self.form.is_built_in()
    }

    /// Whether both are the same rectangle, circle or ellipse.
    #[inline]
    pub(crate) fn is_same_simple_shape(&self, other: &Self) -> bool {
        let has_same_form = match (&self.form, &other.form) {
            (Form::Rect(one), Form::Rect(other)) | (Form::Ellipse(one), Form::Ellipse(other)) => one == other,
            (Form::Circle(one), Form::Circle(other)) => one == other,
            _ => false,
        };
        has_same_form && self.position == other.position
    }

    /// The ends of its one stretch of the line at `y`, if it is a rectangle, a circle or an ellipse.
    #[inline]
    pub(crate) fn chord(&self, y: f64) -> Option<[f64; 2]> {
        let ends = self.form.chord(y - self.position.y)?;
        Some(ends.map(|x| x + self.position.x))
    }

    /// Adds every x at which `contains` may change along the line at `y`. False if those are not known.
    pub(crate) fn crossings(&self, y: f64, found: &mut Vec<f64>) -> bool {
        let first = found.len();
        let known = self.form.crossings(y - self.position.y, found);
        for x in &mut found[first..] {
            *x += self.position.x;
        }
        known
    }

    /// Visits the ends of each line and dot, which mark samples however thin they are.
    pub(crate) fn hairlines(&self, visit: &mut dyn FnMut(Vec2, Vec2)) {
        self.form.hairlines(&mut |from, to| visit(self.position + from, self.position + to));
    }

    fn mapped(self, map: Affine) -> Self {
        Self { form: Form::mapped(self.form, map), ..self }
    }
}

impl From<Form> for Placed {
    fn from(form: Form) -> Self {
        Self { position: Vec2::ZERO, form }
    }
}

impl Shape for Placed {
    fn contains(&self, point: Vec2) -> bool {
        self.form.contains(point - self.position)
    }

    fn bounds(&self) -> Bounds {
        self.form.bounds().shifted(self.position)
    }

    fn placed(self) -> Placed {
        self
    }
}

impl fmt::Debug for Placed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placed").field("position", &self.position).field("bounds", &self.bounds()).finish()
    }
}

/// The form if all its numbers are finite and none of its lengths negative, or else a shape with no points.
fn checked(form: Form, lengths: &[f64], points: &[Vec2]) -> Placed {
    let lengths_are_sound = lengths.iter().all(|&length| length.is_finite() && length >= 0.0);
    let points_are_sound = points.iter().all(|point| point.is_finite());
    if lengths_are_sound && points_are_sound { form.into() } else { Form::group(Arc::new([])).into() }
}

/// A rectangle positioned by its top left corner. It holds its top and left edges but not the other two.
pub fn rect(width: f64, height: f64) -> Placed {
    checked(Form::Rect(vec2(width, height)), &[width, height], &[])
}

/// A circle positioned by its centre. A point at exactly the radius is inside.
pub fn circle(radius: f64) -> Placed {
    checked(Form::Circle(radius), &[radius], &[])
}

/// An ellipse positioned by its centre.
pub fn ellipse(radius_x: f64, radius_y: f64) -> Placed {
    checked(Form::Ellipse(vec2(radius_x, radius_y)), &[radius_x, radius_y], &[])
}

/// A line with round ends, between two points relative to its position.
///
/// When drawn it never has gaps, so a `width` of 0 gives the thinnest line that the mode can show.
pub fn line(from: impl Into<Vec2>, to: impl Into<Vec2>, width: f64) -> Placed {
    let from = from.into();
    let to = to.into();
    checked(Form::Line { from, to, radius: width / 2.0 }, &[width], &[from, to])
}

/// A point that marks one sample when drawn.
pub fn dot() -> Placed {
    line(Vec2::ZERO, Vec2::ZERO, 0.0)
}

/// A triangle with corners relative to its position.
pub fn triangle(a: impl Into<Vec2>, b: impl Into<Vec2>, c: impl Into<Vec2>) -> Placed {
    polygon([a.into(), b.into(), c.into()])
}

/// A polygon with corners relative to its position. Where it crosses itself, the even-odd rule decides.
pub fn polygon(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Placed {
    let corners: Arc<[Vec2]> = corners.into_iter().map(Into::into).collect();
    checked(Form::Polygon(corners.clone()), &[], &corners)
}

/// A star positioned by its centre, with one of its `points` straight up.
pub fn star(points: u16, outer_radius: f64, inner_radius: f64) -> Placed {
    const STRAIGHT_UP: f64 = -90.0;
    polygon((0..2 * u32::from(points)).map(|corner| {
        let radius = if corner % 2 == 0 { outer_radius } else { inner_radius };
        let turn = f64::from(corner) * 180.0 / f64::from(points);
        Vec2::from_degrees(STRAIGHT_UP + turn) * radius
    }))
}

/// A group of shapes. Members are relative to the group's position and move with it.
///
/// ```
/// use flipcell::prelude::*;
///
/// let pair = combine([circle(1.0).at((-7, -2)), rect(2.0, 2.0).at((5, 6))]).at((10, 4));
/// let positions: Vec<Vec2> = pair.members().map(|member| member.position()).collect();
/// assert_eq!(positions, [vec2(3.0, 2.0), vec2(15.0, 10.0)]);
/// ```
pub fn combine(members: impl IntoIterator<Item = impl Shape>) -> Placed {
    Form::group(members.into_iter().map(Shape::placed).collect()).into()
}
