//! Draws text and text art.

use super::{Canvas, Context, floor};
use crate::frame::Cell;
use crate::frame::glyph::CODE;
use crate::geom::{CELL_HEIGHT, cell};
use crate::scene::{text_corner, text_flips};
use crate::sprite::Sprite;
use crate::sprite::{Content, HOLE};

/// Pairs of characters that are each other's mirror images.
const ACROSS: &str = "/\\()<>[]{}▌▐▘▝▖▗▛▜▙▟▚▞┌┐└┘├┤╭╮╰╯╔╗╚╝╱╲◀▶←→";
const DOWN: &str = "/\\^v▀▄▘▖▝▗▛▙▜▟▚▞┌└┐┘┬┴╭╰╮╯╔╚╗╝╱╲▲▼↑↓";

impl Canvas {
    pub(super) fn draw_glyphs(&mut self, sprite: &Sprite, context: &Context<'_>) {
        let image = sprite.image(self.theme);
        let Content::Glyphs(cells) = &image.content else { return };
        let (corner, (flip_x, flip_y)) = (text_corner(sprite, context.map), text_flips(context.map));
        // The margin keeps a position that is whole but for rounding in its own cell.
        let (left, top) = (floor(corner.x + 1e-9), floor(corner.y / CELL_HEIGHT + 1e-9));

        for (y, line) in cells.chunks_exact(image.width.max(1)).enumerate() {
            let row = top + if flip_y { image.height - 1 - y } else { y } as i32;
            for (x, &packed) in line.iter().enumerate().filter(|(_, cell)| **cell != HOLE && Cell(**cell).width() > 0) {
                let mut glyph = Cell(packed);
                let col = left + if flip_x { image.width.saturating_sub(x + glyph.width()) } else { x } as i32;
                for (flip, pairs) in [(flip_x, ACROSS), (flip_y, DOWN)] {
                    glyph = if flip { mirrored(glyph, pairs) } else { glyph };
                }
                self.draw_glyph(col, row, glyph, context);
            }
        }
    }

    fn draw_glyph(&mut self, col: i32, row: i32, glyph: Cell, context: &Context<'_>) {
        let (across, down) = self.surface.mode.grid();
        let shows = |canvas: &Self, col: i32| {
            let (x, y) =
                (col.saturating_mul(across as i32), row.saturating_mul(down as i32).saturating_add(down as i32 / 2));
            let center = cell(f64::from(col) + 0.5, f64::from(row) + 0.5);
            canvas.surface.area().intersection(context.area).contains(x, y)
                && context.clip.is_none_or(|clip| clip.contains(center))
        };
        let [fg, bg] = [glyph.fg(), glyph.bg()].map(|color| context.wash.apply(color, self.theme).0);
        let (glyph, columns) = (Cell([glyph.glyph(), fg, bg]), col..col + glyph.width() as i32);
        if columns.clone().all(|col| shows(self, col)) {
            self.surface.put_glyph(col as usize, row as usize, glyph);
        } else if let Some(col) = columns.into_iter().find(|&col| shows(self, col)) {
            // Half a wide glyph cannot be shown, so it becomes a space.
            self.surface.put_glyph(col as usize, row as usize, Cell([' '.into(), fg, bg]));
        }
    }
}

fn mirrored(glyph: Cell, pairs: &str) -> Cell {
    let twin = pairs.chars().position(|c| u32::from(c) == glyph.code()).and_then(|i| pairs.chars().nth(i ^ 1));
    twin.map_or(glyph, |twin| Cell([glyph.glyph() & !CODE | u32::from(twin), glyph.0[1], glyph.0[2]]))
}
