//! Draws lines, dots and paths so that they show, without gaps, however thin they are.

use super::{Canvas, Context, floor};
use crate::frame::Area;
use crate::geom::{Vec2, vec2};
use crate::scene::Painted;
use crate::shape::Shape;

/// A path that turns by more than 60 degrees has a corner there. This is the cosine of that.
const SMOOTH_TURN: f64 = 0.5;

/// A sample that a path passes through.
#[derive(Clone, Copy)]
struct PathSample {
    x: i32,
    y: i32,
    /// The way that the path goes there.
    heading: Vec2,
}

impl Canvas {
    pub(super) fn draw_hairlines(&mut self, painted: &Painted, area: Area, context: &Context<'_>) {
        let shape = &painted.shape;
        let density = self.surface.density;
        let in_samples = |point: Vec2| {
            let point = context.map.apply(point);
            vec2(point.x * density.x, point.y * density.y)
        };
        let mut mark = |x: i32, y: i32| {
            if area.contains(x, y) && !shape.contains(context.map.unapply(self.center(x, y))) {
                self.paint(y, x..x + 1, &painted.paint, context);
            }
        };
        if shape.stroke_width().is_none() {
            return shape.hairlines(&mut |from, to| trace_line(in_samples(from), in_samples(to), area, &mut mark));
        }

        let mut samples = Vec::new();
        shape.hairlines(&mut |from, to| {
            let [from, to] = [from, to].map(in_samples);
            let heading = (to - from).normalized();
            trace_line(from, to, area, |x, y| extend_thinly(&mut samples, PathSample { x, y, heading }));
        });
        // Where a path crosses itself, a translucent paint is laid only once.
        samples.sort_unstable_by_key(|sample| (sample.y, sample.x));
        samples.dedup_by_key(|sample| (sample.y, sample.x));
        for sample in samples {
            mark(sample.x, sample.y);
        }
    }
}

/// Visits one sample in each column or row of the area that a line passes, from its start to its end.
#[inline]
fn trace_line(from: Vec2, to: Vec2, area: Area, mut visit: impl FnMut(i32, i32)) {
    // With the axes of a steep line swapped, every line goes further across than down.
    let is_steep = (to.y - from.y).abs() > (to.x - from.x).abs();
    let [from, to] = [from, to].map(|end| if is_steep { vec2(end.y, end.x) } else { end });
    let goes_right = from.x <= to.x;
    let (left, right) = if goes_right { (from, to) } else { (to, from) };
    let visible = if is_steep { area.rows() } else { area.columns() };
    let first = floor(left.x).max(visible.start);
    let last = floor(right.x).min(visible.end - 1);

    for step in 0..=last - first {
        let along = if goes_right { first + step } else { last - step };
        let travelled = f64::from(along) + 0.5 - left.x;
        let share = if right.x > left.x { (travelled / (right.x - left.x)).clamp(0.0, 1.0) } else { 0.0 };
        let across = floor(left.y + (right.y - left.y) * share);
        if is_steep { visit(across, along) } else { visit(along, across) }
    }
}

/// Adds the next sample of a path. A curve is made of many short lines, which would leave it thick at every step of
/// its stairs, so a sample is dropped if its neighbours touch without it. A real corner keeps its sample.
fn extend_thinly(samples: &mut Vec<PathSample>, next: PathSample) {
    if samples.last().is_some_and(|last| (last.x, last.y) == (next.x, next.y)) {
        return;
    }
    if let [.., before, _] = samples[..] {
        let touch = before.x.abs_diff(next.x) == 1 && before.y.abs_diff(next.y) == 1;
        if touch && before.heading.dot(next.heading) > SMOOTH_TURN {
            samples.pop();
        }
    }
    samples.push(next);
}
