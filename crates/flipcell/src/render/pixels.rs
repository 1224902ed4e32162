//! From a scene to a raster.

use std::mem::swap;

use super::grid::Grid;
use super::{Canvas, fit};
use crate::color::Color;
use crate::frame::raster::CellSize;
use crate::frame::{Area, Cell, Raster};
use crate::geom::Size;
use crate::scene::{Medium, Scene, Stage};

impl Canvas {
    /// Draws a scene in real pixels, scaled and centred in a window whose cells are `cell_width` by `cell_height` pixels.
    ///
    /// A scene without text keeps its true shape, at a whole number of pixels to a unit. One with text lines up with the
    /// cells, unless its stage must shrink. A window is cut to [`RASTER_PIXELS`](crate::limits::RASTER_PIXELS).
    pub fn rasterize(
        &mut self,
        scene: &Scene,
        stage: &Stage,
        window: Size,
        cell_width: u16,
        cell_height: u16,
    ) -> &Raster {
        let cell = Some(CellSize::nearest(cell_width, cell_height));
        let mut stage = stage.on(Medium { cell, in_pixels: true, ..Medium::default() });
        stage.is_textless = stage.minds_text(window) && !scene.has_text();
        self.rasterize_on(scene, &stage, window)
    }

    /// The same, on the stage's own medium.
    pub(crate) fn rasterize_on(&mut self, scene: &Scene, stage: &Stage, window: Size) -> &Raster {
        let cell = stage.medium.cell.unwrap_or(self.raster.cell);
        let window = cell.limit(window);
        self.surface.prepare(window, Grid::of_pixels(cell), stage, self.shades);
        swap(&mut self.surface.samples, &mut self.raster.pixels);
        let last = &self.raster;
        if last.cell == cell && last.text.size() == window && last.text.paper == self.surface.paper {
            self.wipe(cell.pixels_of(last.spoilt));
        } else {
            self.surface.clear();
        }
        self.draw(&stage.place(scene.clone(), window));
        swap(&mut self.surface.samples, &mut self.raster.pixels);

        self.raster.cell = cell;
        self.raster.shades = self.shades;
        self.raster.cycle = stage.picture_frames;
        self.raster.drawn =
            if self.surface.drawn.is_empty() { Area::default() } else { cell.cells_around(self.surface.drawn) };
        self.gather_text(window);
        &self.raster
    }

    /// Most of a large window is often paper already.
    fn wipe(&mut self, area: Area) {
        let surface = &mut self.surface;
        for y in area.rows() {
            surface.samples[y as usize * surface.width + area.left as usize..][..area.width()].fill(surface.paper);
        }
    }

    fn gather_text(&mut self, window: Size) {
        let Self { surface, raster, .. } = self;
        raster.spoilt = raster.drawn;
        raster.text.reshape(window);
        raster.text.paper = surface.paper;
        raster.text.cells.fill(Cell::new(' ', Color::DEFAULT, surface.paper).0);
        for (row, cells) in raster.text.cells.chunks_exact_mut(surface.cols.max(1)).enumerate() {
            if surface.lettered[row * surface.grid.down] {
                fit::overlay_glyphs(cells, surface, row);
                let top = row as i32;
                raster.spoilt = raster.spoilt.union(Area { left: 0, top, right: window.cols.into(), bottom: top + 1 });
            }
        }
    }
}
