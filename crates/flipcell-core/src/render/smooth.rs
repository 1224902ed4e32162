//! Draws shapes in real pixels, with smooth edges.
//!
//! A shape is found as runs on a grid that is four times as fine each way. Outlines and hairlines are worked out on those
//! runs, and a pixel is as opaque as the share of it that they cover.

use std::mem::take;
use std::ops::Range;

use super::{Canvas, Context, floor};
use crate::frame::Area;
use crate::geom::{Affine, Vec2, vec2};
use crate::scene::{Paint, Painted};
use crate::shape::{Placed, Shape};

/// Parts to a pixel, along each axis.
const PARTS: i32 = 4;
const WHOLE_PIXEL: i32 = PARTS * PARTS;

/// The parts of a row that are covered, from the left.
type Runs = Vec<Range<i32>>;

#[derive(Clone, Debug, Default)]
pub(super) struct Buffers {
    /// For each row of parts, what the shape covers.
    inside: Vec<Runs>,
    /// The same, for what is painted.
    inked: Vec<Runs>,
    steps: Vec<CoverageChange>,
}

/// From this pixel on, so many more of each one's parts are covered.
#[derive(Clone, Copy, Debug)]
struct CoverageChange {
    x: i32,
    parts: i32,
}

impl Canvas {
    pub(super) fn draw_smooth(&mut self, painted: &Painted, context: &Context<'_>) {
        let Painted { shape, paint, outline } = painted;
        let stroke = self.surface.stroke.round();
        let mut hairlines = Vec::new();
        shape.hairlines(&mut |from, to| hairlines.push([from, to].map(|end| self.in_samples(context.map.apply(end)))));
        let brush = if hairlines.is_empty() { 0 } else { stroke.x.max(stroke.y) as i32 / 2 + 1 };
        let area = context.area.intersection(grown(self.samples_near(context.map.bounds(shape.bounds())), brush));
        if area.is_empty() {
            return;
        }
        self.surface.drawn = self.surface.drawn.union(area);
        // Boxes stay sharp, so that two which touch leave no seam.
        if shape.is_rect() && context.map.is_upright() && !outline {
            return self.fill(shape, paint, area, context);
        }

        let mut buffers = take(&mut self.scratch.smooth);
        let parts = in_parts(area);
        if *outline {
            let width = (stroke.x.min(stroke.y) as i32).max(1) * PARTS;
            self.trace(shape, grown(parts, width), context, &mut buffers.inside);
            hollow(&buffers.inside, width, parts.height(), &mut buffers.inked);
        } else {
            self.trace(shape, parts, context, &mut buffers.inked);
        }
        for [from, to] in hairlines {
            sweep(from, to, stroke, parts, &mut buffers.inked);
        }
        for (y, rows) in area.rows().zip(buffers.inked.chunks_exact_mut(PARTS as usize)) {
            find_steps(rows, parts.columns(), &mut buffers.steps);
            self.paint_steps(y, &buffers.steps, paint, context);
        }
        self.scratch.smooth = buffers;
    }

    /// Finds the runs of each row of an area of parts.
    fn trace(&mut self, shape: &Placed, area: Area, context: &Context<'_>, rows: &mut Vec<Runs>) {
        make_empty(rows, area.height());
        let fine = Context { map: Affine::scale(PARTS.into(), PARTS.into()).after(context.map), ..*context };
        let has_crossings = self.find_crossings(shape, self.center(0, area.top).y, &fine.map, &mut Vec::new());
        for (y, runs) in area.rows().zip(rows) {
            if has_crossings {
                self.runs(shape, y, area.columns(), &fine, |_, run| runs.push(run));
            } else {
                scan(area.columns(), runs, |x| shape.contains(fine.map.unapply(self.center(x, y))));
            }
        }
    }

    fn paint_steps(&mut self, y: i32, steps: &[CoverageChange], paint: &Paint, context: &Context<'_>) {
        let mut covered = 0;
        for pair in steps.windows(2) {
            covered += pair[0].parts;
            if covered > 0 && pair[0].x < pair[1].x {
                let color_transform = context.color_transform.faded(f64::from(covered) / f64::from(WHOLE_PIXEL));
                self.paint(y, pair[0].x..pair[1].x, paint, &Context { color_transform, ..*context });
            }
        }
    }
}

fn grown(area: Area, margin: i32) -> Area {
    Area { left: area.left - margin, top: area.top - margin, right: area.right + margin, bottom: area.bottom + margin }
}

fn in_parts(area: Area) -> Area {
    Area { left: area.left * PARTS, top: area.top * PARTS, right: area.right * PARTS, bottom: area.bottom * PARTS }
}

/// Makes at least so many rows, and empties those.
fn make_empty(rows: &mut Vec<Runs>, count: usize) {
    rows.resize(rows.len().max(count), Runs::new());
    for runs in &mut rows[..count] {
        runs.clear();
    }
}

/// Asks once for each pixel, and about its parts only where the answer changes.
fn scan(columns: Range<i32>, runs: &mut Runs, is_inside: impl Fn(i32) -> bool) {
    let mut start = None;
    let mut known = columns.start;
    for x in columns.clone().step_by(PARTS as usize).chain([columns.end - 1]) {
        let answer = is_inside(x);
        if answer != start.is_some() {
            let edge = (known..x).find(|&part| is_inside(part) == answer).unwrap_or(x);
            match start.take() {
                Some(start) => runs.push(start..edge),
                None => start = Some(edge),
            }
        }
        known = x;
    }
    runs.extend(start.map(|start| start..columns.end));
}

/// An outline is what has some of the outside within `width` of it, looking in eight directions. `inside` has that many
/// more rows than `count` at each end.
fn hollow(inside: &[Runs], width: i32, count: usize, outline: &mut Vec<Runs>) {
    let slant = (f64::from(width) * std::f64::consts::FRAC_1_SQRT_2) as i32;
    make_empty(outline, count);
    let mut core = Runs::new();
    let mut spare = Runs::new();
    for (y, rim) in (width..).zip(&mut outline[..count]) {
        let own = &inside[y as usize];
        core.clone_from(own);
        for (down, across) in [(0, width), (-slant, slant), (slant, slant), (-width, 0), (width, 0)] {
            narrow(&core, &inside[(y + down) as usize], across, &mut spare);
            std::mem::swap(&mut core, &mut spare);
        }
        // Each run of the core lies within one of the row's own, so their ends alternate.
        let mut holes = core.iter().peekable();
        for run in own {
            let mut start = run.start;
            while let Some(hole) = holes.next_if(|hole| hole.end <= run.end) {
                rim.push(start..hole.start);
                start = hole.end;
            }
            rim.push(start..run.end);
        }
    }
}

/// Sets `kept` to what of `runs` lies at least `margin` inside one of `others`.
fn narrow(runs: &Runs, others: &Runs, margin: i32, kept: &mut Runs) {
    kept.clear();
    for run in runs {
        let first = others.partition_point(|other| other.end <= run.start);
        for other in others[first..].iter().take_while(|other| other.start < run.end) {
            let shared = run.start.max(other.start + margin)..run.end.min(other.end - margin);
            kept.extend(Some(shared).filter(|shared| !shared.is_empty()));
        }
    }
}

/// Adds what a box of the size of a dot covers on its way between two pixels. It keeps to whole pixels at its ends.
fn sweep(from: Vec2, to: Vec2, brush: Vec2, area: Area, rows: &mut [Runs]) {
    let brush = vec2(brush.x.max(1.0), brush.y.max(1.0));
    let [from, to] = [from, to].map(|center| (center - brush / 2.0).round() * f64::from(PARTS));
    let brush = brush * f64::from(PARTS);
    let first = floor(from.y.min(to.y)).max(area.top);
    let past_last = floor(from.y.max(to.y) + brush.y).min(area.bottom);
    for y in first..past_last {
        // The corner's places when the bottom of the box, and its top, are on this row.
        let x_at = |corner_y: f64| from.x + (to.x - from.x) * ((corner_y - from.y) / (to.y - from.y)).clamp(0.0, 1.0);
        let middle = f64::from(y) + 0.5;
        let [one, other] = [x_at(middle - brush.y), x_at(middle)];
        rows[(y - area.top) as usize].push(floor(one.min(other) + 0.5)..floor(one.max(other) + brush.x + 0.5));
    }
}

/// Sets `steps` from the rows of one row of pixels, whose runs may overlap and be out of order.
fn find_steps(rows: &mut [Runs], columns: Range<i32>, steps: &mut Vec<CoverageChange>) {
    steps.clear();
    for runs in rows {
        runs.sort_unstable_by_key(|run| run.start);
        let mut reached = columns.start;
        for run in runs.iter() {
            let start = run.start.max(reached);
            let end = run.end.min(columns.end);
            if start >= end {
                continue;
            }
            for (edge, sign) in [(start, 1), (end, -1)] {
                steps.push(CoverageChange { x: edge / PARTS, parts: sign * (PARTS - edge % PARTS) });
                steps.push(CoverageChange { x: edge / PARTS + 1, parts: sign * (edge % PARTS) });
            }
            reached = end;
        }
    }
    steps.sort_unstable_by_key(|step| step.x);
}
