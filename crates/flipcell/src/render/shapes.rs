//! Draws shapes. `contains` at each sample's centre is the definition; crossings only save asking.

use std::mem::take;
use std::ops::Range;

use super::surface::Area;
use super::{Canvas, Context, floor};
use crate::geom::Vec2;
use crate::scene::Paint;
use crate::scene::Painted;
use crate::scene::paint::Ink;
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

    fn fill(&mut self, shape: &Placed, paint: &Paint, area: Area, context: &Context<'_>) {
        let solid = if let (Ink::Solid(color), None) = (&paint.0, context.clip) {
            Some(context.wash.apply(*color, self.theme))
        } else {
            None
        };
        for y in area.top..area.bottom {
            match (self.chord(shape, y, context).map(|run| run.start.max(area.left)..run.end.min(area.right)), solid) {
                (Some(run), _) if run.is_empty() => {}
                (Some(run), Some(color)) => {
                    self.surface.blend_span(y as usize, run.start as usize..run.end as usize, color)
                }
                (Some(run), None) => self.paint(y, run, paint, context),
                (None, _) => self
                    .runs(shape, y, area.left..area.right, context, |canvas, run| canvas.paint(y, run, paint, context)),
            }
        }
    }

    /// The one run of a row that lies inside a simple shape, unless an end of it is too near a sample to tell.
    #[inline]
    fn chord(&self, shape: &Placed, y: i32, Context { map, .. }: &Context<'_>) -> Option<Range<i32>> {
        let chord = shape.chord((self.center(0, y).y - map.origin.y) / map.y.y).filter(|_| map.is_upright())?;
        let [a, b] = chord.map(|x| (x * map.x.x + map.origin.x) * self.surface.density.x + 0.5);
        let edge = |x: f64| Some(floor(x + NEAR)).filter(|&edge| x - f64::from(edge) > NEAR);
        edge(a).zip(edge(b)).map(|(a, b)| a.min(b)..a.max(b))
    }

    /// Calls `found` with each run of samples of a row that lies inside the shape.
    fn runs(
        &mut self,
        shape: &Placed,
        y: i32,
        columns: Range<i32>,
        context: &Context<'_>,
        mut found: impl FnMut(&mut Self, Range<i32>),
    ) {
        let (map, across) = (context.map, self.surface.density.x);
        let height = self.center(0, y).y;
        let inside = |x: i32| shape.contains(map.unapply(((f64::from(x) + 0.5) / across, height).into()));

        let mut crossings = take(&mut self.scratch.crossings);
        crossings.clear();
        if map.is_upright() && shape.crossings(map.unapply((0.0, height).into()).y, &mut crossings) {
            crossings.iter_mut().for_each(|x| *x = (*x * map.x.x + map.origin.x) * across);
            if !crossings.is_sorted() {
                crossings.sort_unstable_by(f64::total_cmp);
            }
        } else {
            crossings.clear();
            crossings.extend((columns.start..=columns.end).map(f64::from));
        }

        // One sample answers for all between two crossings. One that a crossing all but hits is asked about alone.
        let (mut x, mut start) = (columns.start.max(crossings.first().map_or(0, |x| floor(x + 0.5 - NEAR))), None);
        for crossing in &crossings {
            for edge in [0.5 - NEAR, 0.5 + NEAR].map(|offset| floor(crossing + offset).min(columns.end)) {
                if edge > x {
                    if inside(x) {
                        start.get_or_insert(x);
                    } else if let Some(from) = start.take() {
                        found(self, from..x);
                    }
                    x = edge;
                }
            }
        }
        if let Some(from) = start {
            found(self, from..x);
        }
        self.scratch.crossings = crossings;
    }

    fn paint(&mut self, y: i32, run: Range<i32>, paint: &Paint, context: &Context<'_>) {
        let color_at = |canvas: &Self, x: i32| match &paint.0 {
            Ink::Solid(color) => *color,
            Ink::Varying { color, .. } => color(context.map.unapply(canvas.center(x, y))),
        };
        let one_color = match paint.0 {
            Ink::Solid(_) => true,
            Ink::Varying { by_row, .. } => by_row && context.map.is_upright(),
        };
        if one_color && context.clip.is_none() {
            let color = context.wash.apply(color_at(self, run.start), self.theme);
            self.surface.blend_span(y as usize, run.start as usize..run.end as usize, color);
        } else {
            run.for_each(|x| self.plot(x, y, color_at(self, x), context));
        }
    }

    /// An outline is the samples inside that have a neighbour outside.
    fn draw_outline(&mut self, Painted { shape, paint, .. }: &Painted, area: Area, context: &Context<'_>) {
        let columns = area.left - 1..area.right + 1;
        let mut masks = take(&mut self.scratch.masks);
        for y in area.top - 1..=area.bottom {
            masks.rotate_left(1);
            let [above, here, below] = &mut masks;
            below.clear();
            below.resize(columns.len(), false);
            self.runs(shape, y, columns.clone(), context, |_, run| {
                below[(run.start - columns.start) as usize..][..run.len()].fill(true);
            });
            if y > area.top {
                let on_edge = |&i: &usize| here[i] && !(here[i - 1] && here[i + 1] && above[i] && below[i]);
                for x in (1..columns.len() - 1).filter(on_edge).map(|i| columns.start + i as i32) {
                    self.paint(y - 1, x..x + 1, paint, context);
                }
            }
        }
        self.scratch.masks = masks;
    }

    /// Marks one sample in each column or row that a line passes, unless the shape has covered it already.
    fn draw_hairline(&mut self, from: Vec2, to: Vec2, painted: &Painted, area: Area, context: &Context<'_>) {
        let [from, to] = [from, to].map(|end| self.in_samples(context.map.apply(end)));
        let steep = (to.y - from.y).abs() > (to.x - from.x).abs();
        let [a, b] = [from, to].map(|end| if steep { (end.y, end.x) } else { (end.x, end.y) });
        let (a, b) = if a.0 <= b.0 { (a, b) } else { (b, a) };
        let visible = if steep { area.top..area.bottom } else { area.left..area.right };
        for major in floor(a.0).max(visible.start)..(floor(b.0) + 1).min(visible.end) {
            let share = if b.0 > a.0 { ((f64::from(major) + 0.5 - a.0) / (b.0 - a.0)).clamp(0.0, 1.0) } else { 0.0 };
            let minor = floor(a.1 + (b.1 - a.1) * share);
            let (x, y) = if steep { (minor, major) } else { (major, minor) };
            if area.contains(x, y) && !painted.shape.contains(context.map.unapply(self.center(x, y))) {
                self.paint(y, x..x + 1, &painted.paint, context);
            }
        }
    }
}
