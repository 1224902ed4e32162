//! The built-in geometry, each form about its own origin.

use std::sync::Arc;

use super::{Placed, Shape};
use crate::geom::Affine;
use crate::geom::{Bounds, Vec2, vec2};

#[derive(Clone, Copy)]
pub(super) enum Operation {
    Union,
    Intersection,
    Difference,
    Xor,
}

#[derive(Clone)]
pub(super) enum Form {
    Rect(Vec2),
    Circle(f64),
    Ellipse(Vec2),
    Line { from: Vec2, to: Vec2, radius: f64 },
    Polygon(Arc<[Vec2]>),
    Group(Arc<[Placed]>),
    Pair(Operation, Arc<[Placed; 2]>),
    Hollow(Arc<Form>, f64),
    Mapped(Arc<(Affine, Form)>),
    Custom(Arc<dyn Shape>),
}

/// The directions in which a form without a formula for its border is probed for it.
const PROBES: [Vec2; 8] = {
    let d = std::f64::consts::FRAC_1_SQRT_2;
    [vec2(1., 0.), vec2(-1., 0.), vec2(0., 1.), vec2(0., -1.), vec2(d, d), vec2(-d, d), vec2(d, -d), vec2(-d, -d)]
};

impl Form {
    pub fn contains(&self, p: Vec2) -> bool {
        match self {
            Self::Rect(size) => (0.0..size.x).contains(&p.x) && (0.0..size.y).contains(&p.y),
            Self::Circle(radius) => p.dot(p) <= radius * radius,
            Self::Ellipse(radii) => {
                let (stretched, area) = (vec2(p.x * radii.y, p.y * radii.x), radii.x * radii.y);
                area > 0.0 && stretched.dot(stretched) <= area * area
            }
            Self::Line { from, to, radius } => p.offset_from_segment(*from, *to).length() <= *radius,
            Self::Polygon(corners) => polygon_crossings(corners, p.y).filter(|&x| p.x < x).count() % 2 == 1,
            Self::Group(members) => members.iter().any(|member| member.contains(p)),
            Self::Pair(operation, both) => {
                let (first, second) = (both[0].contains(p), || both[1].contains(p));
                match operation {
                    Operation::Union => first || second(),
                    Operation::Intersection => first && second(),
                    Operation::Difference => first && !second(),
                    Operation::Xor => first != second(),
                }
            }
            Self::Hollow(form, width) => *width > 0.0 && form.contains(p) && form.is_near_edge(p, *width),
            Self::Mapped(both) => both.0.is_drawable() && both.1.contains(both.0.unapply(p)),
            Self::Custom(shape) => shape.contains(p),
        }
    }

    /// Whether `p`, which is inside, is within `width` of the outside.
    fn is_near_edge(&self, p: Vec2, width: f64) -> bool {
        match self {
            Self::Circle(radius) => width >= *radius || !Self::Circle(radius - width).contains(p),
            Self::Polygon(corners) => edges(corners).any(|(a, b)| p.offset_from_segment(a, b).length() < width),
            _ => PROBES.iter().any(|&direction| !self.contains(p + direction * width)),
        }
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Rect(size) => Bounds::new(Vec2::ZERO, *size),
            Self::Circle(radius) => Bounds::default().grown(*radius),
            Self::Ellipse(radii) => Bounds::new(-*radii, *radii),
            Self::Line { from, to, radius } => Bounds::around([*from, *to]).grown(*radius),
            Self::Polygon(corners) => Bounds::around(corners.iter().copied()),
            Self::Group(members) => members.iter().map(Shape::bounds).fold(Bounds::EMPTY, Bounds::union),
            Self::Pair(Operation::Intersection, both) => both[0].bounds().intersection(both[1].bounds()),
            Self::Pair(Operation::Difference, both) => both[0].bounds(),
            Self::Pair(_, both) => both[0].bounds().union(both[1].bounds()),
            Self::Hollow(form, _) => form.bounds(),
            Self::Mapped(both) => both.0.bounds(both.1.bounds()),
            Self::Custom(shape) => shape.bounds(),
        }
    }

    pub fn members(&self) -> &[Placed] {
        if let Self::Group(members) = self { members } else { &[] }
    }

    /// See [`Placed::hairlines`].
    pub fn hairlines(&self, visit: &mut dyn FnMut(Vec2, Vec2)) {
        match self {
            Self::Line { from, to, .. } => visit(*from, *to),
            Self::Group(members) => members.iter().for_each(|member| member.hairlines(visit)),
            Self::Pair(Operation::Union, both) => both.iter().for_each(|member| member.hairlines(visit)),
            Self::Mapped(both) => both.1.hairlines(&mut |from, to| visit(both.0.apply(from), both.0.apply(to))),
            _ => {}
        }
    }

    /// See [`Placed::chord`].
    #[inline]
    pub fn chord(&self, y: f64) -> Option<[f64; 2]> {
        match self {
            Self::Rect(size) => Some([0.0, if (0.0..size.y).contains(&y) { size.x } else { 0.0 }]),
            Self::Circle(radius) => Some([-1.0, 1.0].map(|side| side * half_chord(*radius, y))),
            Self::Ellipse(radii) => Some([-1.0, 1.0].map(|side| side * radii.x * half_chord(1.0, y / radii.y))),
            _ => None,
        }
    }

    /// See [`Placed::crossings`]. Extra crossings cost time but do no harm.
    pub fn crossings(&self, y: f64, found: &mut Vec<f64>) -> bool {
        match self {
            Self::Rect(_) | Self::Circle(_) | Self::Ellipse(_) => found.extend(self.chord(y).into_iter().flatten()),
            Self::Line { from, to, radius } => {
                let along = (*to - *from).normalized();
                for side in [-1.0, 1.0] {
                    found.extend([from, to].map(|end| end.x + side * half_chord(*radius, y - end.y)));
                    let edge = *from + vec2(-along.y, along.x) * (side * radius);
                    found.extend((along.y != 0.0).then(|| edge.x + (y - edge.y) * along.x / along.y));
                }
            }
            Self::Polygon(corners) => found.extend(polygon_crossings(corners, y)),
            Self::Group(members) => return members.iter().all(|member| member.crossings(y, found)),
            Self::Pair(_, both) => return both.iter().all(|member| member.crossings(y, found)),
            Self::Hollow(form, width) => {
                match **form {
                    Self::Rect(size) => found.extend([*width, size.x - width]),
                    Self::Circle(radius) => _ = Self::Circle(radius - width).crossings(y, found),
                    _ => return false,
                }
                return form.crossings(y, found);
            }
            Self::Mapped(_) | Self::Custom(_) => return false,
        }
        true
    }
}

fn half_chord(radius: f64, y: f64) -> f64 {
    (radius * radius - y * y).max(0.0).sqrt()
}

fn edges(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

fn polygon_crossings(corners: &[Vec2], y: f64) -> impl Iterator<Item = f64> {
    let crosses = move |(a, b): &(Vec2, Vec2)| (a.y > y) != (b.y > y);
    edges(corners).filter(crosses).map(move |(a, b)| a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y))
}
