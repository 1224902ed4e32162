//! An effect on what is in a ratatui buffer.

use std::sync::Arc;

use flipcell_core::color::{Color, Theme};
use flipcell_core::effect::{Effect, Role};
use flipcell_core::frame::{Frame, Style};
use flipcell_core::sprite::Sprite;
use flipcell_core::time::Time;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::Color as Shade;
use ratatui_core::widgets::Widget;

use super::{MODIFIERS, Picture};

/// ratatui's names for the first 16 colours of the palette.
const NAMED: [Shade; 16] = {
    use Shade::*;
    [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ]
};

/// One moment of an [`Effect`], on whatever other widgets have drawn in its area. Render it after them.
///
/// ```
/// use flipcell::{effect::Effect, secs, widget::Filter};
/// use ratatui_core::{buffer::Buffer, widgets::Widget};
///
/// let mut buffer = Buffer::with_lines(["abcd"]);
/// Filter::new(&Effect::named("typewriter")?, secs(1.0)).render(buffer.area, &mut buffer);
/// assert_eq!([0, 1, 2, 3].map(|x| buffer[(x, 0)].symbol()), ["a", "b", "█", " "]);
/// # Ok::<(), flipcell::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Filter {
    effect: Arc<Effect>,
    now: Time,
    theme: Theme,
}

impl Filter {
    /// The effect at a time.
    pub fn new(effect: &Effect, now: Time) -> Self {
        Self { effect: Arc::new(effect.clone()), now, theme: Theme::Dark }
    }

    /// Draws it for this theme.
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// How long your loop may wait before it draws again, or `None` if the picture will not change.
    pub fn redraw_in(&self) -> Option<std::time::Duration> {
        super::wait_for(self.effect.progress().next_change(self.now), self.now).map(Into::into)
    }
}

impl Widget for Filter {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let progress = self.effect.progress().at(self.now);
        let is_at_rest = match self.effect.role() {
            Role::In => progress >= 1.0,
            _ => progress <= 0.0,
        };
        if is_at_rest {
            return;
        }
        let area = area.intersection(buffer.area);
        let mut frame = Frame::new(area.width, area.height);
        for place in area.positions() {
            let cell = std::mem::take(&mut buffer[place]);
            let col = place.x - area.x;
            let row = place.y - area.y;
            let is_second_half = frame.get(col, row).is_some_and(|cell| cell.width() == 0);
            if !is_second_half {
                let styles = MODIFIERS.into_iter().filter(|&(_, twin)| cell.modifier.contains(twin));
                let style = styles.fold(Style::PLAIN, |style, (attribute, _)| style | attribute);
                frame.print(col, row, cell.symbol(), color(cell.fg), color(cell.bg), style);
            }
        }
        Picture::new(self.effect.on(Sprite::from_frame(&frame).into(), progress))
            .with_theme(self.theme)
            .render(area, buffer);
    }
}

fn color(shade: Shade) -> Color {
    match shade {
        Shade::Rgb(r, g, b) => Color::rgb(r, g, b),
        Shade::Indexed(index) => Color::palette(index),
        _ => NAMED.iter().position(|&named| named == shade).map_or(Color::DEFAULT, |index| Color::palette(index as u8)),
    }
}
