//! From a scene to a raster.

use std::mem::swap;

use super::grid::SampleGrid;
use super::{Canvas, fit};
use crate::color::Color;
use crate::frame::raster::CellSize;
use crate::frame::{Area, Cell, Raster};
use crate::geom::Size;
use crate::scene::{Medium, Scene, Stage, Viewport};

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
        let medium = Medium::of_pixels(CellSize::nearest(cell_width, cell_height));
        self.rasterize_viewport(scene, Viewport::new(*stage, window, medium, || scene.has_text()))
    }

    #[doc(hidden)]
    pub fn rasterize_viewport(&mut self, scene: &Scene, viewport: Viewport) -> &Raster {
        let cell = viewport.medium.cell.unwrap_or(self.raster.cell);
        let window = cell.limit(viewport.window);
        let viewport = viewport.in_window(window);
        self.prefers_ascii_art &= self.depth > 0;
        self.surface.prepare(&viewport, SampleGrid::of_pixels(cell), self.shades);
        swap(&mut self.surface.samples, &mut self.raster.pixels);
        let last = &self.raster;
        if last.cell == cell && last.text.size() == window && last.text.paper == self.surface.paper {
            self.wipe(cell.pixels_of(last.spoilt));
        } else {
            self.surface.clear();
        }
        self.draw(&viewport.place(scene.clone()));
        swap(&mut self.surface.samples, &mut self.raster.pixels);

        self.raster.cell = cell;
        self.raster.shades = self.shades;
        self.raster.cycle = viewport.stage.picture_frames;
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
