//! The built-in geometry, each form about its own origin.

use std::f64::consts::FRAC_1_SQRT_2 as DIAGONAL;
use std::sync::Arc;

use super::deep::{Combination, Deep};
use super::{PathShape, Placed, Shape};
use crate::geom::{Affine, Bounds, Vec2, vec2};

/// The methods here call themselves for each level of nesting. A form with more levels than this is [`Deep`].
const MOST_LEVELS: u8 = 200;

/// The directions in which a form without a formula for its border is probed for it.
pub(super) const PROBES: [Vec2; 8] = [
    vec2(1.0, 0.0),
    vec2(-1.0, 0.0),
    vec2(0.0, 1.0),
    vec2(0.0, -1.0),
    vec2(DIAGONAL, DIAGONAL),
    vec2(-DIAGONAL, DIAGONAL),
    vec2(DIAGONAL, -DIAGONAL),
    vec2(-DIAGONAL, -DIAGONAL),
];

#[derive(Clone, Copy)]
pub(super) enum Operation {
    Union,
    Intersection,
    Difference,
    Xor,
}

impl Operation {
    /// Whether a point is in the result. The second shape is asked only if it matters.
    #[inline]
    pub fn contains(self, in_first: bool, in_second: impl FnOnce() -> bool) -> bool {
        match self {
            Self::Union => in_first || in_second(),
            Self::Intersection => in_first && in_second(),
            Self::Difference => in_first && !in_second(),
            Self::Xor => in_first != in_second(),
        }
    }

    /// A box around the result. The second shape is asked only if it matters.
    pub fn bounds(self, first: Bounds, second: impl FnOnce() -> Bounds) -> Bounds {
        match self {
            Self::Union | Self::Xor => first.union(second()),
            Self::Intersection => first.intersection(second()),
            Self::Difference => first,
        }
    }
}

/// Those that hold other forms count the `levels` of nesting in them.
#[derive(Clone)]
pub(super) enum Form {
    Rect(Vec2),
    Circle(f64),
    Ellipse(Vec2),
    Line { from: Vec2, to: Vec2, radius: f64 },
    Polygon(Arc<[Vec2]>),
    Path(PathShape),
    Stroke { path: PathShape, radius: f64 },
    Group { members: Arc<[Placed]>, levels: u8 },
    Pair { pair: Arc<Pair>, levels: u8 },
    Hollow { form: Arc<Form>, width: f64, levels: u8 },
    Mapped { mapped: Arc<Mapped>, levels: u8 },
    Deep(Arc<Deep>),
    Custom(Arc<dyn Shape>),
}

pub(super) struct Pair {
    operation: Operation,
    first: Placed,
    second: Placed,
}

pub(super) struct Mapped {
    map: Affine,
    form: Form,
}

impl Form {
    pub fn group(members: Arc<[Placed]>) -> Self {
        match levels_around(members.iter().map(|member| &member.form)) {
            Some(levels) => Self::Group { members, levels },
            None => Deep::form(Combination::Group, members.to_vec()),
        }
    }

    pub fn pair(operation: Operation, first: Placed, second: Placed) -> Self {
        match levels_around([&first.form, &second.form]) {
            Some(levels) => Self::Pair { pair: Arc::new(Pair { operation, first, second }), levels },
            None => Deep::form(Combination::Pair(operation), vec![first, second]),
        }
    }

    pub fn hollow(form: Self, width: f64) -> Self {
        match levels_around([&form]) {
            Some(levels) => Self::Hollow { form: Arc::new(form), width, levels },
            None => Deep::form(Combination::Hollow(width), vec![form.into()]),
        }
    }

    pub fn mapped(form: Self, map: Affine) -> Self {
        match (&form, levels_around([&form])) {
            // A path stays a path, which can still be stroked and travelled along.
            (Self::Path(path), _) => Self::Path(path.mapped(map)),
            (Self::Stroke { path, radius }, _) => {
                let mean_factor = map.x.cross(map.y).abs().sqrt();
                Self::Stroke { path: path.mapped(map), radius: radius * mean_factor }
            }
            (_, Some(levels)) => Self::Mapped { mapped: Arc::new(Mapped { map, form }), levels },
            (_, None) => Deep::form(Combination::Mapped(map), vec![form.into()]),
        }
    }

    fn levels(&self) -> u8 {
        match self {
            Self::Group { levels, .. }
            | Self::Pair { levels, .. }
            | Self::Hollow { levels, .. }
            | Self::Mapped { levels, .. } => *levels,
            Self::Deep(_) => MOST_LEVELS,
            _ => 0,
        }
    }

    pub fn contains(&self, point: Vec2) -> bool {
        match self {
            Self::Rect(size) => (0.0..size.x).contains(&point.x) && (0.0..size.y).contains(&point.y),
            Self::Circle(radius) => point.dot(point) <= radius * radius,
            Self::Ellipse(radii) => {
                // Stretching it into a circle needs no division, so points on its edge stay exactly there.
                let stretched = vec2(point.x * radii.y, point.y * radii.x);
                let radius = radii.x * radii.y;
                radius > 0.0 && stretched.dot(stretched) <= radius * radius
            }
            Self::Line { from, to, radius } => point.offset_from_segment(*from, *to).length() <= *radius,
            Self::Polygon(corners) => {
                let edges_to_the_right = polygon_crossings(corners, point.y).filter(|&x| point.x < x).count();
                edges_to_the_right % 2 == 1
            }
            Self::Path(path) => path.contains(point),
            Self::Stroke { path, radius } => path.stroke_contains(point, *radius),
            Self::Group { members, .. } => members.iter().any(|member| member.contains(point)),
            Self::Pair { pair, .. } => {
                pair.operation.contains(pair.first.contains(point), || pair.second.contains(point))
            }
            Self::Hollow { form, width, .. } => {
                *width > 0.0 && form.contains(point) && form.is_near_edge(point, *width)
            }
            Self::Mapped { mapped, .. } => mapped.map.is_drawable() && mapped.form.contains(mapped.map.unapply(point)),
            Self::Deep(deep) => deep.contains(point),
            Self::Custom(shape) => shape.contains(point),
        }
    }

    /// Whether `point`, which is inside, is within `width` of the outside.
    fn is_near_edge(&self, point: Vec2, width: f64) -> bool {
        match self {
            Self::Circle(radius) => width >= *radius || !Self::Circle(radius - width).contains(point),
            Self::Polygon(corners) => edges(corners).any(|(a, b)| point.offset_from_segment(a, b).length() < width),
            _ => PROBES.iter().any(|&direction| !self.contains(point + direction * width)),
        }
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Rect(size) => Bounds::new(Vec2::ZERO, *size),
            Self::Circle(radius) => Bounds::default().grown(*radius),
            Self::Ellipse(radii) => Bounds::new(-*radii, *radii),
            Self::Line { from, to, radius } => Bounds::around([*from, *to]).grown(*radius),
            Self::Polygon(corners) => Bounds::around(corners.iter().copied()),
            Self::Path(path) => path.bounds(),
            Self::Stroke { path, radius } => path.bounds().grown(*radius),
            Self::Group { members, .. } => members.iter().map(Shape::bounds).fold(Bounds::EMPTY, Bounds::union),
            Self::Pair { pair, .. } => pair.operation.bounds(pair.first.bounds(), || pair.second.bounds()),
            Self::Hollow { form, .. } => form.bounds(),
            Self::Mapped { mapped, .. } => mapped.map.bounds(mapped.form.bounds()),
            Self::Deep(deep) => deep.bounds(),
            Self::Custom(shape) => shape.bounds(),
        }
    }

    pub fn members(&self) -> &[Placed] {
        match self {
            Self::Group { members, .. } => members,
            Self::Deep(deep) => deep.members(),
            _ => &[],
        }
    }

    /// See [`Placed::hairlines`].
    pub fn hairlines(&self, visit: &mut dyn FnMut(Vec2, Vec2)) {
        match self {
            Self::Line { from, to, .. } => visit(*from, *to),
            Self::Stroke { path, .. } => path.lines().for_each(|[from, to]| visit(from, to)),
            Self::Group { members, .. } => {
                for member in members.iter() {
                    member.hairlines(visit);
                }
            }
            Self::Pair { pair, .. } if matches!(pair.operation, Operation::Union) => {
                pair.first.hairlines(visit);
                pair.second.hairlines(visit);
            }
            Self::Mapped { mapped, .. } => {
                mapped.form.hairlines(&mut |from, to| visit(mapped.map.apply(from), mapped.map.apply(to)));
            }
            Self::Deep(deep) => deep.hairlines(visit),
            _ => {}
        }
    }

    /// See [`Placed::chord`].
    #[inline]
    pub fn chord(&self, y: f64) -> Option<[f64; 2]> {
        let centered = |half: f64| Some([-half, half]);
        match self {
            Self::Rect(size) => {
                let width = if (0.0..size.y).contains(&y) { size.x } else { 0.0 };
                Some([0.0, width])
            }
            Self::Circle(radius) => centered(half_chord(*radius, y)),
            Self::Ellipse(radii) => centered(radii.x * half_chord(1.0, y / radii.y)),
            _ => None,
        }
    }

    /// See [`Placed::is_built_in`].
    pub fn is_built_in(&self) -> bool {
        match self {
            Self::Rect(_) | Self::Circle(_) | Self::Ellipse(_) | Self::Line { .. } => true,
            Self::Polygon(_) | Self::Path(_) | Self::Stroke { .. } => true,
            Self::Group { members, .. } => members.iter().all(Placed::is_built_in),
            Self::Pair { pair, .. } => pair.first.is_built_in() && pair.second.is_built_in(),
            Self::Hollow { form, .. } => form.is_built_in(),
            Self::Mapped { mapped, .. } => mapped.form.is_built_in(),
            Self::Deep(_) | Self::Custom(_) => false,
        }
    }

    /// See [`Placed::crossings`]. Extra crossings cost time but do no harm.
    pub fn crossings(&self, y: f64, found: &mut Vec<f64>) -> bool {
        match self {
            Self::Rect(_) | Self::Circle(_) | Self::Ellipse(_) => {
                if let Some(ends) = self.chord(y) {
                    found.extend(ends);
                }
                true
            }
            Self::Line { from, to, radius } => {
                line_crossings(*from, *to, *radius, y, found);
                true
            }
            Self::Polygon(corners) => {
                found.extend(polygon_crossings(corners, y));
                true
            }
            Self::Path(path) => {
                found.extend(path.crossings(y).map(|(x, _)| x));
                true
            }
            Self::Stroke { path, radius } => {
                path.stroke_crossings(y, *radius, found);
                true
            }
            Self::Group { members, .. } => members.iter().all(|member| member.crossings(y, found)),
            Self::Pair { pair, .. } => pair.first.crossings(y, found) && pair.second.crossings(y, found),
            Self::Hollow { form, width, .. } => form.hole_crossings(*width, y, found) && form.crossings(y, found),
            Self::Mapped { .. } | Self::Deep(_) | Self::Custom(_) => false,
        }
    }

    /// The crossings of the hole that is left inside a border of `width`.
    fn hole_crossings(&self, width: f64, y: f64, found: &mut Vec<f64>) -> bool {
        match self {
            Self::Rect(size) => {
                found.extend([width, size.x - width]);
                true
            }
            Self::Circle(radius) => Self::Circle(radius - width).crossings(y, found),
            _ => false,
        }
    }
}

/// The levels of a form that holds `parts`, unless they would be too many.
fn levels_around<'a>(parts: impl IntoIterator<Item = &'a Form>) -> Option<u8> {
    let within = parts.into_iter().map(Form::levels).max().unwrap_or(0);
    (within < MOST_LEVELS).then_some(within + 1)
}

fn half_chord(radius: f64, y: f64) -> f64 {
    (radius * radius - y * y).max(0.0).sqrt()
}

/// Adds where the row at `y` meets the two round ends and the two straight sides of a line.
pub(super) fn line_crossings(from: Vec2, to: Vec2, radius: f64, y: f64, found: &mut Vec<f64>) {
    let along = (to - from).normalized();
    let across = vec2(-along.y, along.x);
    for side in [-1.0, 1.0] {
        found.extend([from, to].map(|end| end.x + side * half_chord(radius, y - end.y)));
        if along.y != 0.0 {
            let on_side = from + across * (side * radius);
            found.push(on_side.x + (y - on_side.y) * along.x / along.y);
        }
    }
}

/// Each corner with the next.
fn edges(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    (0..corners.len()).map(|index| {
        let next = corners.get(index + 1).unwrap_or(&corners[0]);
        (corners[index], *next)
    })
}

fn polygon_crossings(corners: &[Vec2], y: f64) -> impl Iterator<Item = f64> {
    let crosses = move |(a, b): &(Vec2, Vec2)| (a.y > y) != (b.y > y);
    edges(corners).filter(crosses).map(move |(a, b)| a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y))
}
