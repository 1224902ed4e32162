//! Paints a run of samples, once a shape has been found to cover it.

use std::mem::take;
use std::ops::Range;

use super::{Canvas, Context};
use crate::color::Color;
use crate::formula::RowEvaluator;
use crate::frame::glyph::SPACE;
use crate::frame::{Area, Cell};
use crate::geom::{Affine, Vec2};
use crate::scene::Paint;
use crate::scene::paint::{GlyphInk, Ink, Variation};

/// The colours of a shorter run are not worth gathering before they are drawn.
const SHORTEST_BATCH: usize = 8;

/// One run of a paint whose colour varies.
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
        if let Some(color) = self.color_of_run(y, run.start, paint, context) {
            self.surface.fill(Area::new(run, y..y + 1), color);
        } else if matches!(paint.0, Ink::Varying { .. }) && run.len() < SHORTEST_BATCH {
            for x in run {
                self.plot(x, y, paint.at(context.map.unapply(self.center(x, y))), context);
            }
        } else {
            self.paint_batch(y, run, paint, context);
        }
    }

    /// The colour that a run of a row takes from `x` on, if that is the same all along it.
    #[inline(always)]
    pub(super) fn color_of_run(&self, y: i32, x: i32, paint: &Paint, context: &Context<'_>) -> Option<Color> {
        let color = match &paint.0 {
            _ if context.is_clipped() => return None,
            Ink::Solid(color) => *color,
            Ink::Varying { kind: Variation::ByRow, .. } if context.map.is_upright() => {
                paint.at(context.map.unapply(self.center(x, y)))
            }
            Ink::Varying { .. } | Ink::Formula(_) | Ink::Glyphs(_) => return None,
        };
        Some(context.color_transform.apply(color, &self.shades))
    }

    #[inline(never)]
    fn paint_batch(&mut self, y: i32, run: Range<i32>, paint: &Paint, context: &Context<'_>) {
        if run.is_empty() {
            return;
        }
        let mut buffers = take(&mut self.scratch.paints);
        self.find_points(y, run.clone(), context.map, &mut buffers);
        buffers.find_colors(paint);

        if let Ink::Glyphs(ink) = &paint.0 {
            self.put_glyphs(y, run, ink, &mut buffers, context);
        } else if context.is_clipped() {
            for (x, &color) in run.zip(&buffers.colors) {
                self.plot(x, y, color, context);
            }
        } else {
            context.color_transform.apply_to_all(&mut buffers.colors, &self.shades);
            self.surface.blend_rows(Area::new(run, y..y + 1), &buffers.colors, Color::are_crisp(&buffers.colors));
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
