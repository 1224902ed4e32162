//! Draws shapes. `contains` at each sample's centre is the definition; crossings only save asking.

use std::mem::{replace, take};
use std::ops::Range;

use super::surface::Surface;
use super::{Canvas, Context, floor};
use crate::color::Color;
use crate::frame::Area;
use crate::geom::{Affine, CELL_HEIGHT, vec2};
use crate::scene::paint::Ink;
use crate::scene::{Paint, Painted};
use crate::shape::{Placed, Shape};

/// How far a crossing may be out, in samples, through rounding.
const NEAR: f64 = 1e-3;

/// Runs that are alike, one under another. Drawn together, they leave their rows as one band.
#[derive(Default)]
struct Block {
    area: Area,
    color: Color,
}

impl Block {
    /// Takes in a run that continues it. Any other starts it again, once it has been drawn.
    #[inline(always)]
    fn add(&mut self, run: Area, color: Color, surface: &mut Surface) {
        if color == self.color && run.top == self.area.bottom && run.columns() == self.area.columns() {
            self.area.bottom = run.bottom;
        } else {
            self.draw(surface);
            *self = Self { area: run, color };
        }
    }

    #[inline(always)]
    fn draw(&self, surface: &mut Surface) {
        surface.fill(self.area, self.color);
    }
}

impl Canvas {
    pub(super) fn draw_shape(&mut self, painted: &Painted, context: &Context<'_>) {
        self.draw_shape_within(context.area, painted, context);
    }

    /// Draws a shape whose paint is letters. For as long as that takes, a sample is a whole cell.
    pub(super) fn draw_shape_in_glyphs(&mut self, painted: &Painted, context: &Context<'_>) {
        let rows = self.surface.area().bottom / self.surface.grid.down as i32;
        let cells = Area { left: 0, top: 0, right: self.surface.cols as i32, bottom: rows };
        let density = replace(&mut self.surface.density, vec2(1.0, 1.0 / CELL_HEIGHT));
        self.draw_shape_within(cells, painted, context);
        self.surface.density = density;
    }

    fn draw_shape_within(&mut self, limit: Area, painted: &Painted, context: &Context<'_>) {
        let Painted { shape, paint, outline } = painted;
        let area = limit.intersection(self.samples_near(context.map.bounds(shape.bounds())));
        if area.is_empty() {
            return;
        }
        if *outline {
            self.draw_outline(painted, area, context);
        } else {
            self.fill(shape, paint, area, context);
        }
        self.draw_hairlines(painted, area, context);
    }

    pub(super) fn fill(&mut self, shape: &Placed, paint: &Paint, area: Area, context: &Context<'_>) {
        if let Some(block) = self.solid_box(shape, paint, area, context) {
            return block.draw(&mut self.surface);
        }
        // Found all at once, the chords do not wait for each other's divisions.
        let mut chords = take(&mut self.scratch.chords);
        chords.clear();
        chords.extend(area.rows().map(|y| self.chord(shape, y, &context.map)));
        let mut waiting = Block::default();
        for (y, chord) in area.rows().zip(&chords) {
            let Some(chord) = chord else {
                self.runs(shape, y, area.columns(), context, |canvas, run| {
                    canvas.paint_or_add(&mut waiting, y, run, paint, context);
                });
                continue;
            };
            let run = chord.start.max(area.left)..chord.end.min(area.right);
            if !run.is_empty() {
                self.paint_or_add(&mut waiting, y, run, paint, context);
            }
        }
        waiting.draw(&mut self.surface);
        self.scratch.chords = chords;
    }

    #[inline(always)]
    fn paint_or_add(&mut self, waiting: &mut Block, y: i32, run: Range<i32>, paint: &Paint, context: &Context<'_>) {
        match self.color_of_run(y, run.start, paint, context) {
            Some(color) => waiting.add(Area::new(run, y..y + 1), color, &mut self.surface),
            None => self.paint(y, run, paint, context),
        }
    }

    /// All that a rectangle of one colour draws, which its first row and its last are enough to tell.
    #[inline]
    fn solid_box(&self, shape: &Placed, paint: &Paint, area: Area, context: &Context<'_>) -> Option<Block> {
        if !shape.is_rect() || !matches!(paint.0, Ink::Solid(_)) {
            return None;
        }
        let color = self.color_of_run(area.top, area.left, paint, context)?;
        let chord_at = |y: i32| self.chord(shape, y, &context.map);
        let is_missed = |y: i32| chord_at(y).is_some_and(|chord| chord.is_empty());
        let top = area.rows().find(|&y| !is_missed(y))?;
        let last = area.rows().rfind(|&y| !is_missed(y))?;
        let columns = chord_at(top).filter(|first| chord_at(last).as_ref() == Some(first))?;
        let area = area.intersection(Area::new(columns, top..last + 1));
        (!area.is_empty()).then_some(Block { area, color })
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
}
