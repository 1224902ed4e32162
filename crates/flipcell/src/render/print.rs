//! A show where there is no window to fit: in a file, or in a string.

use super::Canvas;
use crate::animation::Show;
use crate::animation::instance::ShowInstance;
use crate::color::Theme;
use crate::frame::{Frame, Mode};
use crate::geom::Size;
use crate::scene::{Medium, Scale, Stage};
use crate::time::Time;

/// What has been asked of a print.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wishes {
    pub size: Option<Size>,
    pub scale: Option<Scale>,
    pub mode: Option<Mode>,
}

impl Show {
    /// Draws one moment, as an export would: a stage keeps its size, and an image shrinks to 80x24.
    pub fn frame(&self, time: Time, theme: Theme) -> Frame {
        let (stage, window) = self.as_printed(Wishes::default(), Medium::default());
        let mut canvas = Canvas::new();
        canvas.set_theme(theme);
        canvas.render_in(&ShowInstance::new(self.clone()).scene(time), &stage, window).clone()
    }

    /// The stage as it is printed, and its window.
    pub(crate) fn as_printed(&self, wishes: Wishes, medium: Medium) -> (Stage, Size) {
        let stage = self.stage();
        let scale = wishes.scale.unwrap_or(match stage.scale() {
            exact @ Scale::Exact(_) => exact,
            _ if wishes.size.is_some() => Scale::Fit,
            _ => Scale::Shrink,
        });
        let is_image = stage.scale() == Scale::Fit || wishes.scale == Some(Scale::Fit);
        let mut room = stage.size().filter(|_| !is_image).unwrap_or(Stage::CLASSIC);
        if let Some((cell, size)) = medium.cell.zip(stage.size()) {
            let cells = |units: f64, pixels: u16| (units / f64::from(pixels)).ceil() as u16;
            room.cols = room.cols.max(cells(size.units().x, cell.width));
            room.rows = room.rows.max(cells(size.units().y, cell.height));
        }
        let room = wishes.size.unwrap_or(room);
        let stage = stage.with_scale(scale).with_mode(wishes.mode.unwrap_or(stage.mode()));
        let stage = ShowInstance::new(self.clone().with_stage(stage)).stage_on(medium, room);
        (stage, wishes.size.unwrap_or_else(|| stage.size_in(room)))
    }
}
