//! Pictures that are printed once, as lines among other output.

use super::Settings;
use crate::animation::Show;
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
        let mut size = stage.size_in(Size::new(window.cols, rows));
        size.rows = size.rows.min(self.rows.unwrap_or(u16::MAX));
        if self.is_terminal() {
            size.cols = size.cols.min(window.cols);
        }
        let mut canvas = Canvas::new();
        canvas.set_theme(self.theme());
        self.encode_lines(canvas.render_in(&show.animation().at(show.still()), &stage, size), out);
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

    /// A stage as it is shown among other output, where it may shrink, but grows only into rows that were asked for.
    pub(super) fn at_cursor(&self, stage: Stage) -> Stage {
        let scale = if stage.scale() == Scale::Fit && self.rows.is_none() { Scale::Shrink } else { stage.scale() };
        stage.with_scale(scale).with_mode(self.mode().unwrap_or(stage.mode()))
    }
}
