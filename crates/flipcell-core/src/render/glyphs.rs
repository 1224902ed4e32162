//! Draws text and text art.

use super::color_transform::ColorTransform;
use super::grid::SampleGrid;
use super::{Canvas, Context, Dealing, floor};
use crate::frame::Cell;
use crate::frame::glyph::SPACE;
use crate::geom::{Affine, CELL_HEIGHT, cell};
use crate::scene::{Flips, text_corner};
use crate::sprite::{HOLE, ImageContent, Sprite};

/// Keeps a position that is whole but for rounding in its own cell.
const ROUNDING_MARGIN: f64 = 1e-9;

/// Pairs of characters that are each other's mirror images, left to right.
const ACROSS: &str = "/\\()<>[]{}▌▐▘▝▖▗▛▜▙▟▚▞┌┐└┘├┤╭╮╰╯╔╗╚╝╱╲◀▶←→";
/// The same, top to bottom.
const DOWN: &str = "/\\^v▀▄▘▖▝▗▛▙▜▟▚▞┌└┐┘┬┴╭╰╮╯╔╚╗╝╱╲▲▼↑↓";

impl Canvas {
    pub(super) fn draw_glyphs(&mut self, sprite: &Sprite, context: &Context<'_>) {
        let image = sprite.image(self.shades.theme);
        let ImageContent::Glyphs(cells) = &image.content else { return };
        let flips = Flips::of(context.map);
        let corner = text_corner(sprite, context.map);
        let dealt = context.dealing.and_then(|Dealing { rows, corner }| {
            Some((rows.of(sprite, Affine { origin: context.map.origin - corner, ..context.map })?, corner))
        });
        let corner = dealt.as_ref().map_or(corner, |(dealt, stage_corner)| *stage_corner + cell(dealt.left, 0));
        let left = floor(corner.x + ROUNDING_MARGIN);
        let top = floor(corner.y / CELL_HEIGHT + ROUNDING_MARGIN);
        // What has been dealt out may lie beside the stage.
        let context = &Context { area: if dealt.is_some() { self.surface.area() } else { context.area }, ..*context };

        let rows_in_window = self.surface.area().bottom / self.surface.grid.down as i32;
        for (y, line) in cells.chunks_exact(image.width.max(1)).enumerate() {
            let rows_down = if flips.y { image.height - 1 - y } else { y };
            let Some(rows_down) = dealt.as_ref().map_or(Some(rows_down as i32), |(dealt, _)| dealt.row(rows_down))
            else {
                continue;
            };
            let row = top + rows_down;
            // Most of a tall piece of art is out of sight.
            if row < 0 || row >= rows_in_window {
                continue;
            }
            for (x, &packed) in line.iter().enumerate() {
                let mut glyph = Cell(packed);
                if packed == HOLE || glyph.width() == 0 {
                    continue;
                }
                let cols_across = if flips.x { image.width.saturating_sub(x + glyph.width()) } else { x };
                if flips.x {
                    glyph = mirrored(glyph, ACROSS);
                }
                if flips.y {
                    glyph = mirrored(glyph, DOWN);
                }
                self.draw_glyph(left + cols_across as i32, row, glyph, context);
            }
        }
    }

    #[inline(always)]
    pub(super) fn draw_glyph(&mut self, col: i32, row: i32, glyph: Cell, context: &Context<'_>) {
        if glyph.width() != 1 || context.color_transform != ColorTransform::NONE {
            self.draw_any_glyph(col, row, glyph, context);
        } else if self.shows_cell(col, row, context) {
            self.surface.put_glyph(col as usize, row as usize, glyph);
        }
    }

    fn draw_any_glyph(&mut self, col: i32, row: i32, glyph: Cell, context: &Context<'_>) {
        let fg = context.color_transform.apply(glyph.fg(), &self.shades);
        let bg = context.color_transform.apply(glyph.bg(), &self.shades);
        let mut columns = col..col + glyph.width() as i32;
        if columns.clone().all(|col| self.shows_cell(col, row, context)) {
            self.surface.put_glyph(col as usize, row as usize, glyph.with_colors(fg, bg));
        } else if let Some(col) = columns.find(|&col| self.shows_cell(col, row, context)) {
            // Half a wide glyph cannot be shown, so it becomes a space.
            self.surface.put_glyph(col as usize, row as usize, Cell::from_parts(SPACE, fg, bg));
        }
    }

    /// Whether a cell may be drawn on. One sample, half way down its left side, speaks for it.
    #[inline(always)]
    pub(super) fn shows_cell(&self, col: i32, row: i32, context: &Context<'_>) -> bool {
        let SampleGrid { across, down, .. } = self.surface.grid;
        let x = col.saturating_mul(across as i32);
        let y = row.saturating_mul(down as i32).saturating_add(down as i32 / 2);
        let center = || cell(f64::from(col) + 0.5, f64::from(row) + 0.5);
        context.area.contains(x, y) && (!context.is_clipped() || context.shows(center()))
    }
}

fn mirrored(glyph: Cell, pairs: &str) -> Cell {
    let Some(index) = pairs.chars().position(|c| u32::from(c) == glyph.code()) else { return glyph };
    let twin_index = if index % 2 == 0 { index + 1 } else { index - 1 };
    pairs.chars().nth(twin_index).map_or(glyph, |twin| glyph.with_char(twin))
}
