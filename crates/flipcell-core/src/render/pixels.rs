//! From a scene to a raster.

use std::mem::{swap, take};

use super::grid::SampleGrid;
use super::{Canvas, fit};
use crate::color::Color;
use crate::frame::raster::CellSize;
use crate::frame::{Area, Cell, Mode, Raster};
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
        if self.depth == 0 {
            self.prefers_ascii_art = false;
            self.shape_mode = Mode::Quadrant;
        }
        self.surface.prepare(&viewport, SampleGrid::of_pixels(cell), self.shades);
        let conditions = self.conditions(&viewport, viewport.stage.mode());
        let mut retained = take(&mut self.retained_raster);
        // The last raster lends its memory.
        swap(&mut self.surface.samples, &mut self.raster.pixels);
        let has_changed = self.draw(&viewport.place(scene.clone()), conditions, &mut retained);
        swap(&mut self.surface.samples, &mut self.raster.pixels);
        self.retained_raster = retained;
        if !has_changed {
            return &self.raster;
        }

        self.raster.cell = cell;
        self.raster.shades = self.shades;
        self.raster.cycle = viewport.stage.picture_frames;
        self.raster.drawn =
            if self.surface.drawn.is_empty() { Area::default() } else { cell.cells_around(self.surface.drawn) };
        self.gather_text(window);
        &self.raster
    }

    fn gather_text(&mut self, window: Size) {
        let Self { surface, raster, .. } = self;
        raster.text.reshape(window);
        raster.text.paper = surface.paper;
        raster.text.cells.fill(Cell::new(' ', Color::DEFAULT, surface.paper).0);
        for (row, cells) in raster.text.cells.chunks_exact_mut(surface.cols.max(1)).enumerate() {
            if surface.lettered[row * surface.grid.down] {
                fit::overlay_glyphs(cells, surface, row);
            }
        }
    }
}
