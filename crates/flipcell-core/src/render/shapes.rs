//! Draws shapes. `contains` at each sample's centre is the definition; crossings only save asking.

use std::mem::take;
use std::ops::Range;

use super::{Canvas, Context, floor};
use crate::color::Color;
use crate::frame::Area;
use crate::geom::{Affine, Vec2, vec2};
use crate::scene::paint::Ink;
use crate::scene::{Paint, Painted};
use crate::shape::{Placed, Shape};

/// How far a crossing may be out, in samples, through rounding.
const NEAR: f64 = 1e-3;

impl Canvas {
    pub(super) fn draw_shape(&mut self, painted: &Painted, context: &Context<'_>) {
        let Painted { shape, paint, outline } = painted;
        let area = context.area.intersection(self.samples_near(context.map.bounds(shape.bounds())));
        if area.is_empty() {
            return;
        }
        if *outline {
            self.draw_outline(painted, area, context);
        } else {
            self.fill(shape, paint, area, context);
        }
        shape.hairlines(&mut |from, to| self.draw_hairline(from, to, painted, area, context));
    }

    pub(super) fn fill(&mut self, shape: &Placed, paint: &Paint, area: Area, context: &Context<'_>) {
        let solid = match paint.0 {
            Ink::Solid(color) if !context.is_clipped() => Some(context.color_transform.apply(color, &self.shades)),
            _ => None,
        };
        for y in area.rows() {
            let Some(chord) = self.chord(shape, y, &context.map) else {
                self.runs(shape, y, area.columns(), context, |canvas, run| canvas.paint(y, run, paint, context));
                continue;
            };
            let run = chord.start.max(area.left)..chord.end.min(area.right);
            if run.is_empty() {
                continue;
            }
            match solid {
                Some(color) => self.blend_run(y, run, color),
                None => self.paint(y, run, paint, context),
            }
        }
    }

    /// The one run of a row that lies inside a simple shape, unless an end of it is too near a sample to tell.
    #[inline]
    fn chord(&self, shape: &Placed, y: i32, map: &Affine) -> Option<Range<i32>> {
        if !map.is_upright() {
            return None;
        }
        let own_y = (self.center(0, y).y - map.origin.y) / map.y.y;
        let [from, to] = shape.chord(own_y)?;
        let first_sample_after = |own_x: f64| {
            let x = (own_x * map.x.x + map.origin.x) * self.surface.density.x + 0.5;
            let sample = floor(x + NEAR);
            (x - f64::from(sample) > NEAR).then_some(sample)
        };
        let from = first_sample_after(from)?;
        let to = first_sample_after(to)?;
        Some(from.min(to)..from.max(to))
    }

    /// Calls `found` with each run of samples of a row that lies inside the shape.
    pub(super) fn runs(
        &mut self,
        shape: &Placed,
        y: i32,
        columns: Range<i32>,
        context: &Context<'_>,
        mut found: impl FnMut(&mut Self, Range<i32>),
    ) {
        let map = context.map;
        let density = self.surface.density.x;
        let window_y = self.center(0, y).y;
        let is_inside = |x: i32| shape.contains(map.unapply(vec2((f64::from(x) + 0.5) / density, window_y)));

        let mut crossings = take(&mut self.scratch.crossings);
        if !self.find_crossings(shape, window_y, &map, &mut crossings) {
            // The shape may change at any sample.
            crossings.clear();
            crossings.extend((columns.start..=columns.end).map(f64::from));
        }

        // One sample answers for all between two crossings. One that a crossing all but hits is asked about alone.
        let first_crossed = crossings.first().map_or(0, |crossing| floor(crossing + 0.5 - NEAR));
        let mut x = columns.start.max(first_crossed);
        let mut run_start = None;
        for crossing in &crossings {
            for offset in [0.5 - NEAR, 0.5 + NEAR] {
                let edge = floor(crossing + offset).min(columns.end);
                if edge <= x {
                    continue;
                }
                if is_inside(x) {
                    run_start.get_or_insert(x);
                } else if let Some(start) = run_start.take() {
                    found(self, start..x);
                }
                x = edge;
            }
        }
        if let Some(start) = run_start {
            found(self, start..x);
        }
        self.scratch.crossings = crossings;
    }

    /// Sets `crossings` to where the shape's edges cross a row, in samples from the left. False if that is not known.
    #[inline]
    pub(super) fn find_crossings(&self, shape: &Placed, window_y: f64, map: &Affine, crossings: &mut Vec<f64>) -> bool {
        crossings.clear();
        if !map.is_upright() || !shape.crossings(map.unapply(vec2(0.0, window_y)).y, crossings) {
            return false;
        }
        let density = self.surface.density.x;
        for x in crossings.iter_mut() {
            *x = (*x * map.x.x + map.origin.x) * density;
        }
        if !crossings.is_sorted() {
            crossings.sort_unstable_by(f64::total_cmp);
        }
        true
    }

    pub(super) fn paint(&mut self, y: i32, run: Range<i32>, paint: &Paint, context: &Context<'_>) {
        let color_at = |canvas: &Self, x: i32| match &paint.0 {
            Ink::Solid(color) => *color,
            Ink::Varying { color, .. } => color(context.map.unapply(canvas.center(x, y))),
        };
        let is_one_color = match paint.0 {
            Ink::Solid(_) => true,
            Ink::Varying { by_row, .. } => by_row && context.map.is_upright(),
        };
        if is_one_color && !context.is_clipped() {
            let color = context.color_transform.apply(color_at(self, run.start), &self.shades);
            self.blend_run(y, run, color);
        } else {
            for x in run {
                self.plot(x, y, color_at(self, x), context);
            }
        }
    }

    #[inline(always)]
    fn blend_run(&mut self, y: i32, run: Range<i32>, color: Color) {
        self.surface.blend_span(y as usize, run.start as usize..run.end as usize, color);
    }

    /// An outline is the samples inside that have a neighbour outside.
    fn draw_outline(&mut self, painted: &Painted, area: Area, context: &Context<'_>) {
        // One more sample is looked at on every side, for the neighbours.
        let columns = area.left - 1..area.right + 1;
        let mut masks = take(&mut self.scratch.masks);
        for y_below in area.top - 1..=area.bottom {
            masks.rotate_left(1);
            let [above, here, below] = &mut masks;
            below.clear();
            below.resize(columns.len(), false);
            self.runs(&painted.shape, y_below, columns.clone(), context, |_, run| {
                below[(run.start - columns.start) as usize..][..run.len()].fill(true);
            });
            let y = y_below - 1;
            if y < area.top {
                continue;
            }
            for i in 1..columns.len() - 1 {
                let is_on_edge = here[i] && !(here[i - 1] && here[i + 1] && above[i] && below[i]);
                if is_on_edge {
                    let x = columns.start + i as i32;
                    self.paint(y, x..x + 1, &painted.paint, context);
                }
            }
        }
        self.scratch.masks = masks;
    }

    /// Marks one sample in each column or row that a line passes, unless the shape has covered it already.
    fn draw_hairline(&mut self, from: Vec2, to: Vec2, painted: &Painted, area: Area, context: &Context<'_>) {
        let from = self.in_samples(context.map.apply(from));
        let to = self.in_samples(context.map.apply(to));

        // With the axes of a steep line swapped, every line can be walked from left to right.
        let is_steep = (to.y - from.y).abs() > (to.x - from.x).abs();
        let [from, to] = [from, to].map(|end| if is_steep { vec2(end.y, end.x) } else { end });
        let (start, end) = if from.x <= to.x { (from, to) } else { (to, from) };
        let visible = if is_steep { area.rows() } else { area.columns() };
        let first = floor(start.x).max(visible.start);
        let past_last = (floor(end.x) + 1).min(visible.end);

        for along in first..past_last {
            let travelled = f64::from(along) + 0.5 - start.x;
            let share = if end.x > start.x { (travelled / (end.x - start.x)).clamp(0.0, 1.0) } else { 0.0 };
            let across = floor(start.y + (end.y - start.y) * share);
            let (x, y) = if is_steep { (across, along) } else { (along, across) };
            if area.contains(x, y) && !painted.shape.contains(context.map.unapply(self.center(x, y))) {
                self.paint(y, x..x + 1, &painted.paint, context);
            }
        }
    }
}
