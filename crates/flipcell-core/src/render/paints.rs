//! Paints a run of samples, once a shape has been found to cover it.

use std::mem::take;
use std::ops::Range;

use super::color_transform::ColorTransform;
use super::{Canvas, Context};
use crate::color::{Color, OPAQUE};
use crate::formula::RowEvaluator;
use crate::frame::Cell;
use crate::frame::glyph::SPACE;
use crate::geom::{Affine, Vec2};
use crate::scene::Paint;
use crate::scene::paint::{GlyphInk, Ink};

/// One run of a paint that has formulas.
#[derive(Clone, Debug, Default)]
pub(super) struct Buffers {
    /// The centre of each sample, relative to the shape.
    points: Vec<Vec2>,
    /// What decided the x of those points, if their row did not.
    columns: Option<Columns>,
    colors: Vec<Color>,
    color_places: RowEvaluator,
    glyph_places: RowEvaluator,
}

#[derive(Clone, Debug, PartialEq)]
struct Columns {
    run: Range<i32>,
    map: Affine,
    density: f64,
}

impl Canvas {
    pub(super) fn paint(&mut self, y: i32, run: Range<i32>, paint: &Paint, context: &Context<'_>) {
        let is_one_color = match &paint.0 {
            Ink::Solid(_) => true,
            Ink::Varying { by_row, .. } => *by_row && context.map.is_upright(),
            Ink::Formula(_) | Ink::Glyphs(_) => return self.paint_by_formula(y, run, paint, context),
        };
        let color_at = |canvas: &Self, x: i32| match &paint.0 {
            Ink::Solid(color) => *color,
            _ => paint.at(context.map.unapply(canvas.center(x, y))),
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
    pub(super) fn blend_run(&mut self, y: i32, run: Range<i32>, color: Color) {
        self.surface.blend_span(y as usize, run.start as usize..run.end as usize, color);
    }

    #[inline(never)]
    fn paint_by_formula(&mut self, y: i32, run: Range<i32>, paint: &Paint, context: &Context<'_>) {
        if run.is_empty() {
            return;
        }
        let mut buffers = take(&mut self.scratch.paints);
        self.find_points(y, run.clone(), context.map, &mut buffers);
        buffers.find_colors(paint);

        if let Ink::Glyphs(ink) = &paint.0 {
            self.put_glyphs(y, run, ink, &mut buffers, context);
        } else if context.is_clipped() || context.color_transform != ColorTransform::NONE {
            for (x, &color) in run.zip(&buffers.colors) {
                self.plot(x, y, color, context);
            }
        } else {
            // It does not stop early, so that it compiles to vector instructions.
            let is_crisp = buffers.colors.iter().fold(true, |all, color| all & matches!(color.alpha(), 0 | OPAQUE));
            self.surface.blend_row(run.start as usize, y as usize, &buffers.colors, is_crisp);
        }
        self.scratch.paints = buffers;
    }

    fn find_points(&self, y: i32, run: Range<i32>, map: Affine, buffers: &mut Buffers) {
        let point_at = |x: i32| map.unapply(self.center(x, y));
        let columns = map.is_upright().then(|| Columns { run: run.clone(), map, density: self.surface.density.x });
        if columns.is_some() && columns == buffers.columns {
            let y = point_at(run.start).y;
            buffers.points.iter_mut().for_each(|point| point.y = y);
        } else {
            buffers.points.clear();
            buffers.points.extend(run.map(point_at));
        }
        buffers.columns = columns;
    }

    fn put_glyphs(&mut self, row: i32, cols: Range<i32>, ink: &GlyphInk, buffers: &mut Buffers, context: &Context<'_>) {
        let places = buffers.glyph_places.evaluate(&ink.place, &buffers.points);
        let mut first_free = cols.start;
        for ((col, &place), &color) in cols.zip(places).zip(&buffers.colors) {
            let glyph = ink.ramp.at(place);
            // A wide glyph takes the next cell too.
            if glyph != SPACE && color != Color::TRANSPARENT && col >= first_free {
                let cell = Cell::from_parts(glyph, color, Color::TRANSPARENT);
                first_free = col + cell.width() as i32;
                self.draw_glyph(col, row, cell, context);
            }
        }
    }
}

impl Buffers {
    /// Sets the colour of each point.
    fn find_colors(&mut self, paint: &Paint) {
        self.colors.clear();
        match &paint.0 {
            Ink::Glyphs(ink) => self.find_colors(&ink.color),
            Ink::Formula(ink) => {
                let places = self.color_places.evaluate(&ink.place, &self.points);
                ink.gradient.extend_colors(places, &mut self.colors);
            }
            Ink::Solid(_) | Ink::Varying { .. } => self.colors.extend(self.points.iter().map(|&point| paint.at(point))),
        }
    }
}
