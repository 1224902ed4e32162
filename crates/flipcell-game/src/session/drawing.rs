//! A session's picture, in cells or in pixels.

use flipcell_core::frame::raster::CellSize;
use flipcell_core::frame::{Frame, Raster};
use flipcell_core::geom::{CELL_HEIGHT, cell};
use flipcell_core::scene::{Graphics, Medium, Scene, Stage, Viewport, text};

use super::Session;
use crate::input::FromCenter;
use crate::{Event, Game, View};

impl<G: Game> Session<G> {
    /// The game's stage, in the mode that it is drawn in.
    #[doc(hidden)]
    pub fn stage(&self) -> Stage {
        let stage = self.game.stage();
        stage.with_mode(self.mode.unwrap_or(stage.mode()))
    }

    /// How its stage lies in its window, on the medium that it was last drawn in.
    fn viewport(&self) -> Viewport {
        let View { size, medium, .. } = self.view;
        Viewport { stage: self.stage(), window: size, medium, is_textless: !self.has_shown_text }
    }

    /// Whether it is best in pixels, given a wish that outranks its stage's.
    #[doc(hidden)]
    pub fn wants_pixels(&self, wish: Graphics) -> bool {
        self.stage().wants_pixels(wish, self.view.size)
    }

    /// Queues a move of the mouse to a cell of the window, as that was last drawn.
    ///
    /// Ticks know only where things would be on no medium in particular, so that a replay does not hang on the terminal.
    #[doc(hidden)]
    pub fn move_mouse(&mut self, col: u16, row: u16) {
        let drawn = self.viewport();
        let plain = Viewport::plain(self.game.stage(), self.view.size);
        let point = plain.point_in_window(drawn.point_on_stage(cell(f64::from(col) + 0.5, f64::from(row) + 0.5)));
        let plain_col = point.x as u16;
        let plain_row = (point.y / CELL_HEIGHT) as u16;
        self.push(Event::MouseAt(plain_col, plain_row));

        // Menus keep their size however the stage is scaled.
        let from_center = FromCenter::of_cell(col, row, drawn.view_center());
        if from_center != FromCenter::of_cell(plain_col, plain_row, plain.view_center()) {
            self.push(Event::MouseFromCenter(from_center.right, from_center.down));
        }
    }

    /// Draws the game as it is now.
    pub fn frame(&mut self) -> &Frame {
        self.frame_on(Medium::default())
    }

    /// Draws it in real pixels, in the way of [`Canvas::rasterize`](flipcell_core::render::Canvas::rasterize).
    pub fn raster(&mut self, cell_width: u16, cell_height: u16) -> &Raster {
        self.raster_on(Medium::of_pixels(CellSize::nearest(cell_width, cell_height)))
    }

    #[doc(hidden)]
    pub fn frame_on(&mut self, medium: Medium) -> &Frame {
        let (scene, viewport) = self.compose(medium);
        self.canvas.render_viewport(&scene, viewport)
    }

    #[doc(hidden)]
    pub fn raster_on(&mut self, medium: Medium) -> &Raster {
        let (scene, viewport) = self.compose(medium);
        self.canvas.rasterize_viewport(&scene, viewport)
    }

    fn compose(&mut self, medium: Medium) -> (Scene, Viewport) {
        self.view.medium = medium;
        let size = self.view.size;
        let least = self.game.least_size();
        if !size.holds(least) {
            // A replay keeps to the window that it was recorded in, and so plays on.
            let state = if self.is_replay() { "Playing unseen" } else { "Paused" };
            let request = text(format!("{state}: the window is too small.\nIt needs {least}, and is {size}."));
            let request = request.wrapped(size.cols);
            return (request.into(), Viewport::new(Stage::window(), size, medium, || true));
        }
        let scene = self.game.render(&self.view);
        // Once is enough, so that the picture does not jump as text comes and goes.
        self.has_shown_text = self.has_shown_text || (self.viewport().depends_on_text() && scene.has_text());
        (scene, self.viewport())
    }
}
