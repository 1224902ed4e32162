//! Pictures that are printed once, as lines among other output.

use flipcell_core::animation::Show;
use flipcell_core::animation::instance::ShowInstance;
use flipcell_core::geom::Size;
use flipcell_core::render::Canvas;
use flipcell_core::scene::{Scale, Stage};

use super::Settings;
use super::picture::InlinePicture;
use super::terminal_replies::Claims;

impl Settings {
    /// Appends a show's still, for a window of this size.
    #[doc(hidden)]
    pub fn encode_still(&self, show: &Show, window: Size, most_rows: Option<u16>, out: &mut Vec<u8>) {
        let stage = self.at_cursor(show.stage());
        // Lines can scroll, so only a picture that asks to fit is held to the window's height.
        let is_held = show.stage().scale() == Scale::Fit || stage.size().is_none();
        let rows = most_rows.or(self.rows).unwrap_or(if is_held { window.rows } else { u16::MAX });
        let room = Size::new(window.cols, rows);
        let mut canvas = Canvas::new();
        canvas.set_shades(self.shades());
        let instance = ShowInstance::new(show.clone().with_stage(stage).for_still());
        let stage = instance.show().stage_in(room);

        // An image cannot be reached once its top has scrolled away.
        let room_for_pixels = room.min(Size::new(window.cols, (window.rows - 1).max(1)));
        let choice = self.choose_medium(Claims::default(), stage, room);
        if let Some(pixel_protocol) = choice.pixel_protocol {
            let viewport = instance.viewport(room_for_pixels, choice.medium.without_spare_rows());
            let scene = instance.scene(show.still(), viewport.window);
            let raster = canvas.rasterize_viewport(&scene, viewport.in_window(viewport.visible_size()));
            return InlinePicture::of_pixels(raster, pixel_protocol).write_for_good(self.encoder(), out);
        }
        let viewport = instance.viewport(room, choice.medium);
        let mut size = viewport.size();
        size.rows = size.rows.min(self.rows.unwrap_or(u16::MAX));
        if self.is_terminal() {
            size.cols = size.cols.min(window.cols);
        }
        let scene = instance.scene(show.still(), size);
        self.encoder().encode_printed(canvas.render_viewport(&scene, viewport.in_window(size)), out);
    }

    /// A stage as it is shown among other output, where it may shrink, but grows only into rows that were asked for.
    pub(super) fn at_cursor(&self, stage: Stage) -> Stage {
        let scale = if stage.scale() == Scale::Fit && self.rows.is_none() { Scale::Shrink } else { stage.scale() };
        stage.with_scale(scale).with_mode(self.mode().unwrap_or(stage.mode()))
    }
}
