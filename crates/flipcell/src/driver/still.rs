//! Pictures that are printed once, as lines among other output.

use super::Settings;
use super::picture::InlinePicture;
use super::terminal_replies::Claims;
use crate::animation::Show;
use crate::animation::instance::ShowInstance;
use crate::color::ColorDepth;
use crate::frame::{Cell, Frame, Style};
use crate::geom::Size;
use crate::render::Canvas;
use crate::scene::{Scale, Stage};

impl Settings {
    /// Appends a show's still, for a window of this size.
    pub(crate) fn encode_still(&self, show: &Show, window: Size, most_rows: Option<u16>, out: &mut Vec<u8>) {
        let stage = self.at_cursor(show.stage());
        // Lines can scroll, so only a picture that asks to fit is held to the window's height.
        let is_held = show.stage().scale() == Scale::Fit || stage.size().is_none();
        let rows = most_rows.or(self.rows).unwrap_or(if is_held { window.rows } else { u16::MAX });
        let room = Size::new(window.cols, rows);
        let mut canvas = Canvas::new();
        canvas.set_theme(self.theme());
        let instance = ShowInstance::new(show.clone().with_stage(stage));
        let scene = instance.scene(show.still());

        // An image cannot be reached once its top has scrolled away.
        let room_for_pixels = room.min(Size::new(window.cols, (window.rows - 1).max(1)));
        let choice = self.choose_medium(Claims::default(), stage, room);
        if let Some(pixel_protocol) = choice.pixel_protocol {
            let viewport = instance.viewport(room_for_pixels, choice.medium.without_spare_rows());
            let raster = canvas.rasterize_viewport(&scene, viewport.in_window(viewport.visible_size()));
            return InlinePicture::of_pixels(raster, pixel_protocol).write_for_good(self.encoder(), out);
        }
        let viewport = instance.viewport(room, choice.medium);
        let mut size = viewport.size();
        size.rows = size.rows.min(self.rows.unwrap_or(u16::MAX));
        if self.is_terminal() {
            size.cols = size.cols.min(window.cols);
        }
        self.encode_lines(canvas.render_viewport(&scene, viewport.in_window(size)), out);
    }

    /// Appends a frame as lines. Where there is no colour there are no escapes at all.
    pub(crate) fn encode_lines(&self, frame: &Frame, out: &mut Vec<u8>) {
        if self.color() != ColorDepth::None {
            return self.encoder().encode_lines(frame, out);
        }
        let mut plain = frame.clone();
        for cell in &mut plain.cells {
            *cell = Cell(*cell).with_style(Style::PLAIN).0;
        }
        self.encoder().encode_lines(&plain, out);
    }

    /// The same as strings, each of which leaves the colours as it found them.
    pub(crate) fn lines_of(&self, frame: &Frame) -> Vec<String> {
        let mut bytes = Vec::new();
        self.encode_lines(frame, &mut bytes);
        String::from_utf8_lossy(&bytes).lines().map(String::from).collect()
    }

    /// A stage as it is shown among other output, where it may shrink, but grows only into rows that were asked for.
    pub(super) fn at_cursor(&self, stage: Stage) -> Stage {
        let scale = if stage.scale() == Scale::Fit && self.rows.is_none() { Scale::Shrink } else { stage.scale() };
        stage.with_scale(scale).with_mode(self.mode().unwrap_or(stage.mode()))
    }
}
