//! A show where there is no window to fit: in a file, or in a string.

use super::Canvas;
use crate::animation::Show;
use crate::animation::instance::ShowInstance;
use crate::color::Theme;
use crate::frame::{Frame, Mode};
use crate::geom::Size;
use crate::scene::{Medium, Scale, Stage, Viewport};
use crate::time::Time;

/// What has been asked of a print.
#[derive(Clone, Copy, Debug, Default)]
pub struct PrintOptions {
    pub size: Option<Size>,
    pub scale: Option<Scale>,
    pub mode: Option<Mode>,
}

impl Show {
    /// Draws one moment, as an export would: a stage keeps its size, and an image shrinks to 80x24.
    pub fn frame(&self, time: Time, theme: Theme) -> Frame {
        let viewport = self.print_viewport(PrintOptions::default(), Medium::default());
        let mut canvas = Canvas::new();
        canvas.set_theme(theme);
        canvas.render_viewport(&ShowInstance::new(self.clone()).scene(time, viewport.window), viewport).clone()
    }

    /// The show in the scale and the mode that are asked for.
    #[doc(hidden)]
    pub fn for_print(&self, options: PrintOptions) -> Self {
        let stage = self.stage();
        let scale = options.scale.unwrap_or(match stage.scale() {
            exact @ Scale::Exact(_) => exact,
            _ if options.size.is_some() => Scale::Fit,
            _ => Scale::Shrink,
        });
        self.clone().with_stage(stage.with_scale(scale).with_mode(options.mode.unwrap_or(stage.mode())))
    }

    /// How its stage lies where there is no window but the one that is asked for.
    #[doc(hidden)]
    pub fn print_viewport(&self, options: PrintOptions, medium: Medium) -> Viewport {
        let stage = self.stage();
        let printed = self.for_print(options);
        let is_image = stage.scale() == Scale::Fit || options.scale == Some(Scale::Fit);
        let mut room = stage.size().filter(|_| !is_image).unwrap_or(Stage::CLASSIC);
        if let Some((cell, size)) = medium.cell.zip(stage.size()) {
            let cells = |units: f64, pixels: u16| (units / f64::from(pixels)).ceil() as u16;
            room.cols = room.cols.max(cells(size.units().x, cell.width));
            room.rows = room.rows.max(cells(size.units().y, cell.height));
        }
        if let Scale::Exact(_) = printed.stage().scale() {
            room = printed.own_window();
        }
        let viewport = ShowInstance::new(printed).viewport(options.size.unwrap_or(room), medium);
        viewport.in_window(options.size.unwrap_or_else(|| viewport.size()))
    }
}
