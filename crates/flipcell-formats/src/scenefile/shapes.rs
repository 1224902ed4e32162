//! Shapes.

use std::ops::RangeInclusive;

use flipcell_core::animation::Animation;
use flipcell_core::limits;
use flipcell_core::shape::{Placed, Shape, circle, combine, dot, ellipse, line, path, polygon, rect, star};

use super::fields::{Fields, LENGTH, Node, all};
use super::loader::Loader;
use super::paths::stroked;
use super::values::{angle, number, point, scale, settled, two};

pub const KINDS: &[&str] = &[
    "shape",
    "rect",
    "circle",
    "ellipse",
    "line",
    "dot",
    "triangle",
    "polygon",
    "path",
    "star",
    "combine",
    "union",
    "intersect",
    "subtract",
    "xor",
];

const STAR_POINTS: RangeInclusive<f64> = 2.0..=1000.0;

const USUAL_STAR_CORNERS: u64 = 10;
/// The border of a shape that has no formula for it is found by testing this many points around each one.
const HOLLOW_PROBES: u64 = 8;
/// With more, one frame would take seconds.
const MOST_TESTS: u64 = 250_000;

/// The keys that a kind of shape takes beside its own.
pub fn options(kind: &str) -> &'static [&'static str] {
    match kind {
        "path" | "shape" => &["hollow", "width", "reveal"],
        "line" => &["hollow", "width"],
        _ => &["hollow"],
    }
}

impl<'a> Loader<'a> {
    /// A shape's name, or a table that describes one.
    pub fn shape(&mut self, node: Node<'a>) -> Option<Animation<Placed>> {
        self.nested(node, |loader| {
            if node.as_str().is_some() {
                loader.reuse("shape", node, |loader| &mut loader.shapes, Self::shape)
            } else {
                loader.described_shape(node)
            }
        })
    }

    fn described_shape(&mut self, node: Node<'a>) -> Option<Animation<Placed>> {
        let fields = node.fields(&[KINDS, options("path"), &["at", "rotate", "scale"]])?;
        let at = fields.read("at", |at| self.position(at));
        let (kind, value) = fields.one_of(KINDS)?;
        let mut shape = self.shape_of(kind, value, fields)?;
        if let Some(factors) = fields.read("scale", scale) {
            shape = shape.zip(factors, Placed::scale_xy);
        }
        if let Some(angle) = fields.read("rotate", angle) {
            shape = shape.zip(angle, Shape::rotate);
        }
        if let Some(at) = at {
            shape = shape.zip(at, Shape::at);
        }
        Some(settled(shape))
    }

    pub fn shape_of(&mut self, kind: &str, value: Node<'a>, fields: Fields<'a>) -> Option<Animation<Placed>> {
        let hollow = fields.read("hollow", |width| number(width, LENGTH));
        let work_before = self.work;
        let shape = match kind {
            "shape" => stroked(self.shape(value)?, fields),
            "path" if value.as_str().is_some_and(|data| data.contains(['=', '{'])) => {
                return value.error("a path holds only plain numbers; move it and stretch it with at and scale");
            }
            "path" => {
                let path = value.check(path(value.string()?))?;
                self.add_work(value, path.piece_count() as u64)?;
                stroked(Animation::still(path.placed()), fields)
            }
            "rect" => two(value, "a width and a height, as in [8, 4]", LENGTH)?.map(|size| rect(size.x, size.y)),
            "circle" => number(value, LENGTH)?.map(circle),
            "ellipse" => two(value, "two radii, as in [8, 4]", LENGTH)?.map(|radii| ellipse(radii.x, radii.y)),
            "dot" => Animation::still(value.flag().map(|_| dot())?),
            "line" => line_of(value, fields)?,
            "triangle" => Animation::all(all(value.tuple::<3>("three points")?.map(point))?).map(polygon),
            "polygon" => Animation::all(value.list(point)?).map(polygon),
            "star" => star_of(value)?,
            _ => Animation::all(value.list(|member| self.shape(member))?).map(operation(kind)),
        };
        if let Some(node) = fields.get("reveal").filter(|_| !options(kind).contains(&"reveal")) {
            node.reject("only a path can be drawn bit by bit; write this shape as a path");
        }
        let corners = match kind {
            "polygon" => value.items()?.len() as u64,
            "star" => USUAL_STAR_CORNERS,
            _ => 1,
        };
        self.add_work(value, corners)?;
        let Some(width) = hollow else { return Some(shape) };

        let work = self.work - work_before;
        let probes = if matches!(kind, "circle" | "polygon" | "triangle" | "star") { 1 } else { HOLLOW_PROBES };
        let way_out = "each hollow multiplies them, so hollow it fewer times, or hollow its parts";
        value.check(limits::check_or(
            work * (1 + probes),
            MOST_TESTS,
            "tests of one point in a hollow shape",
            way_out,
        ))?;
        self.add_work(value, work * probes)?;
        Some(shape.zip(width, Shape::hollow))
    }
}

fn line_of(ends: Node<'_>, fields: Fields<'_>) -> Option<Animation<Placed>> {
    let width = fields.read("width", |width| number(width, LENGTH)).unwrap_or(Animation::still(0.0));
    let [from, to] = ends.pair("two points, as in [[0, 0], [9, 4]]", point)?;
    let ends = from.zip(to, |from, to| (from, to));
    Some(ends.zip(width, |(from, to), width| line(from, to, width)))
}

fn star_of(node: Node<'_>) -> Option<Animation<Placed>> {
    let [points, outer, inner] = node.tuple("the points and two radii, as in [5, 8, 3]")?;
    let points = number(points, STAR_POINTS);
    let outer = number(outer, LENGTH);
    let inner = number(inner, LENGTH);
    let radii = outer?.zip(inner?, |outer, inner| (outer, inner));
    Some(points?.zip(radii, |points, (outer, inner)| star(points.round() as u16, outer, inner)))
}

/// How a kind of shape that has members joins them.
fn operation(kind: &str) -> fn(Vec<Placed>) -> Placed {
    match kind {
        "combine" => combine,
        "union" => |members| first_and_rest(members, |first, rest| first.union(combine(rest))),
        "subtract" => |members| first_and_rest(members, |first, rest| first.minus(combine(rest))),
        "intersect" => |members| halves(members, Shape::intersect),
        _ => |members| halves(members, Shape::xor),
    }
}

fn first_and_rest(mut members: Vec<Placed>, join: fn(Placed, Vec<Placed>) -> Placed) -> Placed {
    if members.is_empty() { combine(members) } else { join(members.remove(0), members) }
}

/// Joins by halves, so that a long list does not nest deeply.
fn halves(mut members: Vec<Placed>, join: fn(Placed, Placed) -> Placed) -> Placed {
    if members.len() < 2 {
        return members.pop().unwrap_or_else(|| combine(members));
    }
    let second = members.split_off(members.len() / 2);
    join(halves(members, join), halves(second, join))
}
