//! Shapes, and the trigonometry of points, which is the library's so that every machine agrees.

use flipcell::{
    Bounds, Paint, PathShape, Placed, Shape, Vec2, circle, combine, dot, ellipse, line, path, polygon, rect, star,
};

use crate::IntoValue;
use crate::callback::Callback;
use crate::function::functions;

functions! {
    "rect"(width: f64, height: f64) => rect(width, height),
    "circle"(radius: f64) => circle(radius),
    "ellipse"(radius_x: f64, radius_y: f64) => ellipse(radius_x, radius_y),
    "line"(start: Vec2, end: Vec2, width: f64) => line(start, end, width),
    "dot"() => dot(),
    "polygon"(corners: Vec<Vec2>) => polygon(corners),
    "star"(points: u16, outer_radius: f64, inner_radius: f64) => star(points, outer_radius, inner_radius),
    "combine"(members: Vec<Placed>) => combine(members),

    "path"(data: String) => path(&data)?,
    "PathShape.length"(path: PathShape) => path.length(),
    "PathShape.point_at"(path: PathShape, share: f64) => path.point_at(share),
    "PathShape.angle_at"(path: PathShape, share: f64) => path.angle_at(share),
    "PathShape.reveal"(path: PathShape, share: f64) => path.reveal(share),
    "PathShape.stroke"(path: PathShape, width: f64) => path.stroke(width),

    "Shape.new"(contains: Callback, bounds: Bounds) => HostShape { contains, bounds }.placed(),
    "Shape.contains"(shape: Placed, point: Vec2) => shape.contains(point),
    "Shape.bounds"(shape: Placed) => shape.bounds(),
    "Shape.at"(shape: Placed, position: Vec2) => shape.at(position),
    "Shape.shifted"(shape: Placed, offset: Vec2) => shape.shifted(offset),
    "Shape.rotate"(shape: Placed, degrees: f64) => shape.rotate(degrees),
    "Shape.scale"(shape: Placed, factor: f64) => shape.scale(factor),
    "Shape.hollow"(shape: Placed, width: f64) => shape.hollow(width),
    "Shape.union"(shape: Placed, other: Placed) => shape.union(other),
    "Shape.intersect"(shape: Placed, other: Placed) => shape.intersect(other),
    "Shape.minus"(shape: Placed, other: Placed) => shape.minus(other),
    "Shape.xor"(shape: Placed, other: Placed) => shape.xor(other),
    "Shape.fill"(shape: Placed, paint: Paint) => shape.fill(paint),
    "Shape.outline"(shape: Placed, paint: Paint) => shape.outline(paint),

    "Vec2.degrees"(vector: Vec2) => vector.degrees(),
    "Vec2.rotated"(vector: Vec2, degrees: f64) => vector.rotated(degrees),
    "Vec2.bounced"(vector: Vec2, normal: Vec2) => vector.bounced(normal),
}

struct HostShape {
    contains: Callback,
    bounds: Bounds,
}

impl Shape for HostShape {
    fn contains(&self, point: Vec2) -> bool {
        self.contains.call_for("Shape.contains", vec![point.into_value()]).unwrap_or(false)
    }

    fn bounds(&self) -> Bounds {
        self.bounds
    }
}
