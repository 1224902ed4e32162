//! Draws a scene under effects: into cells of its own, and those wherever the effects put them.

use std::mem::take;

use super::grid::SampleGrid;
use super::{Canvas, Context, floor};
use crate::color::{Color, Shades};
use crate::frame::{Area, Cell, Mode, Raster};
use crate::geom::{Bounds, CELL_HEIGHT, Size, Vec2, cell};
use crate::scene::piece::{Piece, Stir, Swarm};
use crate::scene::{Scene, Stage};
use crate::sprite::{HOLE, as_art};

/// Each effect within another takes a level of the stack. Deeper ones are passed over.
pub(super) const DEEPEST: u8 = 16;
/// Of a scene with more cells than this, only what is in view takes part.
const MOST_CELLS: usize = 1 << 18;

impl Canvas {
    pub(super) fn draw_stirred(&mut self, scene: &Scene, stirs: &[Stir], context: &Context<'_>) {
        let placed = scene.clone().mapped(context.map);
        let in_view = self.view(context.area);
        let mut cells = cells_around(placed.bounds_in(Some(in_view)));
        if cells.width().saturating_mul(cells.height()) > MOST_CELLS {
            cells = cells.intersection(cells_around(in_view));
        }
        if cells.is_empty() {
            return;
        }
        let origin = cell(cells.left, cells.top);
        let size = Size::new(cells.width().min(u16::MAX.into()) as u16, cells.height().min(u16::MAX.into()) as u16);
        let placed = placed.shifted(-origin);
        let mut swarm = self.loosen(&placed, size, in_view.shifted(-origin), cells);
        for stir in stirs {
            stir(&mut swarm);
        }
        // In real pixels each piece takes its own along, so that the picture comes together sharp, and not in blocks.
        let mut inner = self.inner.take();
        let SampleGrid { across, down, is_of_pixels, .. } = self.surface.grid;
        let needs_pixels = is_of_pixels && swarm.pieces.iter().any(|piece| piece.cell.is_pixels());
        let rasterizer = inner.as_mut().filter(|_| needs_pixels);
        let pixels =
            rasterizer.map(|inner| inner.rasterize(&placed, &Stage::window(), size, across as u16, down as u16));
        // What is on the move passes in front of what has come to rest.
        let mut moving = Vec::new();
        for piece in swarm.extras.iter().filter(|piece| piece.opacity > 0.0) {
            self.draw_piece(piece, cells, swarm.moves_finely, pixels, context);
        }
        for piece in swarm.pieces.iter().filter(|piece| piece.opacity > 0.0) {
            if piece.offset != Vec2::ZERO {
                moving.push(piece);
            } else if piece.opacity == 1.0 && !piece.cell.is_pixels() && !swarm.moves_finely {
                let col = cells.left + i32::from(piece.col);
                self.draw_glyph(col, cells.top + i32::from(piece.row), piece.cell, context);
            } else {
                self.draw_piece(piece, cells, swarm.moves_finely, pixels, context);
            }
        }
        for piece in moving {
            self.draw_piece(piece, cells, swarm.moves_finely, pixels, context);
        }
        self.scratch.pieces = swarm.pieces;
        self.inner = inner;
    }

    /// The canvas that draws some cells of the scene by themselves. `room` is the view, from their corner.
    pub(super) fn inner_canvas(&mut self, room: Bounds, cells: Area) -> &mut Self {
        let background = self.background_in(self.samples_of(cells));
        let paper = Some(self.surface.paper).filter(|&paper| paper != Color::TRANSPARENT);
        let shades = Shades {
            background: paper.map_or(self.shades.background, |paper| self.shades.resolve(paper)),
            is_guess: background.is_none(),
            ..self.shades
        };
        let inner = self.inner.get_or_insert_default();
        inner.depth = self.depth + 1;
        inner.outer_view = Some(room);
        inner.shape_mode = self.shape_mode;
        inner.prefers_ascii_art = self.prefers_ascii_art;
        inner.ends_in_cells = self.ends_in_cells;
        inner.outer_background = background;
        inner.set_shades(shades);
        inner
    }

    fn loosen(&mut self, scene: &Scene, size: Size, room: Bounds, cells: Area) -> Swarm {
        let mut pieces = take(&mut self.scratch.pieces);
        pieces.clear();
        let stage = Stage::window().with_mode(self.surface.mode);
        let inner = self.inner_canvas(room, cells);
        let shades = inner.shades;
        let frame = inner.render_in(scene, &stage, size);
        for (row, line) in (0..).zip(frame.rows()) {
            for (col, &packed) in (0..).zip(line) {
                let mut cell = Cell(as_art(Cell(packed)));
                if cell.0 == HOLE || cell.width() == 0 {
                    continue;
                }
                // Flat pixels come as a background, but effects work on ink.
                if cell.is_pixels() && cell.is_blank() {
                    cell = cell.with_char('█').with_colors(cell.bg(), Color::TRANSPARENT);
                }
                pieces.push(Piece::new(cell, col, row, shades));
            }
        }
        Swarm { pieces, extras: Vec::new(), size: frame.size(), room, shades, moves_finely: false }
    }

    /// Blocks that came from pixels go back as pixels, so that what is beside them in their cell still shows.
    fn draw_piece(
        &mut self,
        piece: &Piece,
        cells: Area,
        moves_finely: bool,
        pixels: Option<&Raster>,
        context: &Context<'_>,
    ) {
        let context = &Context { color_transform: context.color_transform.faded(piece.opacity), ..*context };
        let glyph = piece.cell;
        let SampleGrid { across, down, .. } = self.surface.grid;
        let col = cells.left + floor(f64::from(piece.col) + piece.offset.x + 0.5);
        let row = cells.top + floor(f64::from(piece.row) + piece.offset.y / CELL_HEIGHT + 0.5);
        // These letters look the same as pixels, except in the modes that have no blocks.
        let has_blocks = !matches!(self.surface.mode, Mode::Ascii | Mode::Braille);
        let is_block_letter = moves_finely && has_blocks && matches!(glyph.char(), '█' | '▀' | '▄');
        let Some((mode, mask)) = (glyph.is_pixels() || is_block_letter).then(|| Mode::pattern(glyph.char())).flatten()
        else {
            return self.draw_glyph(col, row, glyph, context);
        };
        let (mask_across, mask_down) = mode.grid();
        // What has been drawn by shape is finer than the samples here.
        if (mask_across > across || mask_down > down) && !matches!(glyph.char(), ' ' | '█' | '▀' | '▄') {
            return self.draw_glyph(col, row, glyph, context);
        }
        let (left, top) = if moves_finely {
            let home = cell(cells.left + i32::from(piece.col), cells.top + i32::from(piece.row));
            let corner = self.in_samples(home + piece.offset);
            (floor(corner.x + 0.5), floor(corner.y + 0.5))
        } else if self.shows_cell(col, row, context) {
            (col * across as i32, row * down as i32)
        } else {
            return;
        };
        let pixels = pixels.filter(|_| glyph.is_pixels());
        let background =
            if glyph.bg() == Color::DEFAULT && !glyph.is_pixels() { Color::TRANSPARENT } else { glyph.bg() };
        for y in 0..down {
            for x in 0..across {
                let bit = y * mask_down / down * mask_across + x * mask_across / across;
                let own_x = usize::from(piece.col) * across + x;
                let own_y = usize::from(piece.row) * down + y;
                let color = match pixels {
                    Some(pixels) => piece.tinted(pixels.pixel(own_x as u32, own_y as u32)),
                    None if mask >> bit & 1 == 1 => glyph.fg(),
                    None => background,
                };
                let sample_x = left + x as i32;
                let sample_y = top + y as i32;
                if context.area.contains(sample_x, sample_y) {
                    let sample = Area { left: sample_x, top: sample_y, right: sample_x + 1, bottom: sample_y + 1 };
                    self.surface.drawn = self.surface.drawn.union(sample);
                    let is_text_color = color == Color::DEFAULT && !glyph.is_pixels();
                    let color = if is_text_color { self.surface.ink_at(sample_x, sample_y, color) } else { color };
                    self.plot(sample_x, sample_y, color, context);
                }
            }
        }
    }
}

/// A box that is not a number has none.
pub(super) fn cells_around(bounds: Bounds) -> Area {
    Area {
        left: floor(bounds.min.x),
        top: floor(bounds.min.y / CELL_HEIGHT),
        right: -floor(-bounds.max.x),
        bottom: -floor(-bounds.max.y / CELL_HEIGHT),
    }
}
