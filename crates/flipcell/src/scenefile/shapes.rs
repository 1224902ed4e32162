//! Shapes.

use super::fields::{Fields, Node, all};
use super::loader::Loader;
use super::values::{animated, point, two};
use crate::animation::Animation;
use crate::shape::{Placed, Shape, circle, combine, dot, ellipse, line, polygon, rect, star};

pub const KINDS: &[&str] = &[
    "shape",
    "rect",
    "circle",
    "ellipse",
    "line",
    "dot",
    "triangle",
    "polygon",
    "star",
    "combine",
    "union",
    "intersect",
    "subtract",
    "xor",
];

/// The keys that a kind of shape takes beside its own.
pub fn options(kind: &str) -> &'static [&'static str] {
    if kind == "line" { &["hollow", "width"] } else { &["hollow"] }
}

impl<'a> Loader<'a> {
    /// A shape's name, or a table that describes one.
    pub fn shape(&mut self, node: Node<'a>) -> Option<Animation<Placed>> {
        self.nested(node, |loader| {
            if node.as_str().is_some() {
                return loader.reuse("shape", node, |loader| &mut loader.shapes, Self::shape);
            }
            let fields = node.fields(&[KINDS, options("line"), &["at", "rotate", "scale"]])?;
            let (at, (kind, value)) = (fields.read("at", point), fields.one_of(KINDS)?);
            let mut shape = loader.shape_of(kind, value, fields)?;
            for (key, change) in [("scale", Shape::scale as fn(Placed, f64) -> Placed), ("rotate", Shape::rotate)] {
                shape =
                    fields.apply(shape, key, |node| animated(node, Node::number), |shape, by| shape.zip(by, change));
            }
            Some(at.into_iter().fold(shape, |shape, at| shape.zip(at, Shape::at)))
        })
    }

    pub fn shape_of(&mut self, kind: &str, value: Node<'a>, fields: Fields<'a>) -> Option<Animation<Placed>> {
        let hollow = fields.read("hollow", |width| animated(width, Node::length));
        let shape = match kind {
            "shape" => self.shape(value)?,
            "rect" => two(value, "a width and a height, as in [8, 4]", Node::length)?.map(|size| rect(size.x, size.y)),
            "circle" => animated(value, Node::length)?.map(circle),
            "ellipse" => two(value, "two radii, as in [8, 4]", Node::length)?.map(|radii| ellipse(radii.x, radii.y)),
            "dot" => Animation::still(value.flag().map(|_| dot())?),
            "line" => {
                let width =
                    fields.read("width", |width| animated(width, Node::length)).unwrap_or(Animation::still(0.0));
                let ends = Animation::all(value.pair("two points, as in [[0, 0], [9, 4]]", point)?);
                ends.zip(width, |ends, width| line(ends[0], ends[1], width))
            }
            "triangle" => Animation::all(all(value.tuple::<3>("three points")?.map(point))?).map(polygon),
            "polygon" => Animation::all(all(value.items()?.into_iter().map(point))?).map(polygon),
            "star" => {
                let [points, outer, inner] = value.tuple("the points and two radii, as in [5, 8, 3]")?;
                let numbers = [
                    animated(points, |n| n.within(2.0..=1000.0)),
                    animated(outer, Node::length),
                    animated(inner, Node::length),
                ];
                Animation::all(all(numbers)?).map(|n| star(n[0].round() as u16, n[1], n[2]))
            }
            _ => {
                let members = Animation::all(all(value.items()?.into_iter().map(|member| self.shape(member)))?);
                members.map(match kind {
                    "combine" => combine,
                    "union" => |members| first_and_rest(members, |first, rest| first.union(combine(rest))),
                    "subtract" => |members| first_and_rest(members, |first, rest| first.minus(combine(rest))),
                    "intersect" => |members| halves(members, Shape::intersect),
                    _ => |members| halves(members, Shape::xor),
                })
            }
        };
        Some(hollow.into_iter().fold(shape, |shape, width| shape.zip(width, Shape::hollow)))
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
