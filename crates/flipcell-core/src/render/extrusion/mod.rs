//! Draws a scene as a solid. The scene is drawn flat, and a ray is cast into that picture for each pixel.

mod light;
mod projection;
mod solid;

use super::effects::cells_around;
use super::{Canvas, Context, floor};
use crate::color::Shades;
use crate::frame::{Area, Cell, Frame, Mode, Raster};
use crate::geom::{Bounds, CELL_HEIGHT, Size, Vec2, cell, vec2};
use crate::scene::{Extrusion, Flips, Scene, Stage};
use crate::sprite::{HOLE, Image, as_art};
use projection::Projection;
pub(super) use solid::Solid;

/// Pixels to a unit, where the picture ends up as characters. That is two or more for each part of a cell.
const DENSITY_FOR_CELLS: f64 = 4.0;
/// A larger picture is drawn with this many rays, and enlarged.
const MOST_RAYS: f64 = 1e6;
/// A canvas keeps the solids of so many pictures, so that those that only turn are not made again.
const MOST_SOLIDS: usize = 4;
/// Letters that cannot turn are drawn so many times, one behind another.
const LETTER_LAYERS: u32 = 4;
const BACK_LETTER_OPACITY: f64 = 0.55;

impl Canvas {
    /// The surface must be of real pixels.
    pub(super) fn draw_extruded(&mut self, scene: &Scene, extrusion: Extrusion, context: &Context<'_>) {
        let placed = scene.clone().mapped(context.map);
        let in_view = self.view(context.area);
        // What lies beside the view may turn into it.
        let bounds = placed.bounds_in(Some(in_view)).intersection(in_view.grown(in_view.size().x));
        let cells = cells_around(bounds);
        if cells.is_empty() {
            return;
        }
        let origin = cell(cells.left, cells.top);
        let size = Size::new(cells.width() as u16, cells.height() as u16);
        let wanted = if self.ends_in_cells { DENSITY_FOR_CELLS } else { self.surface.density.x };
        let units = size.units();
        let density = wanted.min((MOST_RAYS / (units.x * units.y)).sqrt()).floor().max(1.0);

        let inner = self.inner_canvas(in_view.shifted(-origin), cells);
        let shades = inner.shades;
        let cell_height = (density * CELL_HEIGHT) as u16;
        let raster = inner.rasterize(&placed.shifted(-origin), &Stage::window(), size, density as u16, cell_height);
        let flat = flat_picture(raster, &shades);
        let letters = raster.text().clone();
        let density = f64::from(raster.cell.width);

        let extrusion = Extrusion { depth: extrusion.depth * context.map.x.length(), ..extrusion };
        let bounds = bounds.shifted(-origin);
        let in_pixels = Projection::new(Bounds::new(bounds.min * density, bounds.max * density), extrusion, density);
        let image = self.solid_of(flat).image(&in_pixels);
        let place = self.samples_of(Area { bottom: cells.top + i32::from(letters.size().rows), ..cells });
        self.draw_upright(&image, place, Flips { x: false, y: false }, context);
        self.draw_letters_in_depth(&letters, origin, &Projection::new(bounds, extrusion, 1.0), context);
    }

    fn solid_of(&mut self, flat: Image) -> &Solid {
        let known = self.solids.iter().position(|solid| *solid.flat == flat);
        let solid = known.map_or_else(|| Solid::new(flat), |index| self.solids.remove(index));
        self.solids.truncate(MOST_SOLIDS - 1);
        self.solids.insert(0, solid);
        &self.solids[0]
    }

    fn draw_letters_in_depth(&mut self, letters: &Frame, origin: Vec2, projection: &Projection, context: &Context<'_>) {
        let glyphs = Vec::from_iter(glyphs_of(letters).filter(|&(_, _, glyph)| block_pattern(glyph).is_none()));
        for layer in (0..LETTER_LAYERS).rev() {
            let opacity = if layer == 0 { 1.0 } else { BACK_LETTER_OPACITY };
            let context = Context { color_transform: context.color_transform.faded(opacity), ..*context };
            let behind = f64::from(layer) / f64::from(LETTER_LAYERS - 1);
            for &(col, row, glyph) in &glyphs {
                let middle = cell(col as f64, row as f64) + vec2(0.5, CELL_HEIGHT / 2.0);
                let place = origin + projection.place_of(middle, behind);
                self.draw_glyph(floor(place.x), floor(place.y / CELL_HEIGHT), glyph, &context);
            }
        }
    }
}

/// A raster in plain RGBA, with its block letters as pixels.
fn flat_picture(raster: &Raster, shades: &Shades) -> Image {
    let width = raster.width() as usize;
    let mut pixels = Vec::with_capacity(width * raster.height() as usize);
    for row in raster.pixels.rows() {
        pixels.extend(row.iter().map(|&pixel| shades.resolve_ink(pixel)));
    }
    let cell_width = usize::from(raster.cell.width);
    let cell_height = usize::from(raster.cell.height);
    for (col, row, glyph) in glyphs_of(raster.text()) {
        let Some((mode, mask)) = block_pattern(glyph) else { continue };
        let (across, down) = mode.grid();
        for y in 0..cell_height {
            for x in 0..cell_width {
                let bit = y * down / cell_height * across + x * across / cell_width;
                if mask >> bit & 1 == 1 {
                    pixels[(row * cell_height + y) * width + col * cell_width + x] = shades.resolve_ink(glyph.fg());
                }
            }
        }
    }
    Image::of_pixels(width, raster.height() as usize, pixels)
}

/// The letters of a frame, each with its column and row.
fn glyphs_of(frame: &Frame) -> impl Iterator<Item = (usize, usize, Cell)> {
    let cols = usize::from(frame.size().cols);
    let placed = frame.cells().enumerate().map(move |(index, glyph)| (index % cols, index / cols, Cell(as_art(glyph))));
    placed.filter(|(_, _, glyph)| glyph.0 != HOLE && glyph.width() > 0 && !glyph.is_blank())
}

fn block_pattern(glyph: Cell) -> Option<(Mode, u8)> {
    Mode::pattern(glyph.char()).filter(|_| !glyph.char().is_ascii())
}
