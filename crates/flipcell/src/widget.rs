//! A ratatui widget.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::{Color as Shade, Modifier};
use ratatui_core::widgets::Widget;

use crate::animation::{Animation, Animator, Show};
use crate::color::{Color, Theme};
use crate::frame::Style;
use crate::geom::Size;
use crate::render::Canvas;
use crate::scene::{Scene, Stage};
use crate::time::{Time, millis};

/// How soon something that moves smoothly is drawn again.
const SMOOTH: Time = millis(16);

/// One moment of a scene, an animation, a show or an animator, as a ratatui widget.
///
/// Where it is transparent, what is already in the buffer stays.
///
/// ```
/// use flipcell::{prelude::*, widget::Picture};
/// use ratatui_core::{buffer::Buffer, widgets::Widget};
///
/// let mut buffer = Buffer::with_lines(["......"]);
/// Picture::new(rect(2.0, 2.0).at((2, 0)).fill(Color::DEFAULT)).render(buffer.area, &mut buffer);
/// assert_eq!(buffer, Buffer::with_lines(["..██.."]));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    scene: Scene,
    stage: Stage,
    theme: Theme,
    redraw_in: Option<Time>,
}

impl Picture {
    /// A scene, with its origin at the top left of the area.
    pub fn new(scene: impl Into<Scene>) -> Self {
        Self { scene: scene.into(), stage: Stage::window(), theme: Theme::Dark, redraw_in: None }
    }

    /// An animation at a time.
    pub fn of_animation(animation: &Animation<Scene>, now: Time) -> Self {
        Self::new(animation.at(now)).changing(animation.next_change(now), now)
    }

    /// A show at a time, on its own stage.
    pub fn of_show(show: &Show, now: Time) -> Self {
        Self::of_animation(&show.animation(), now).with_stage(show.stage())
    }

    /// An animator at a time, centred in the area and as large as fits.
    pub fn of_animator(animator: &Animator, now: Time) -> Self {
        let show = Show::from(animator.character().clone());
        Self::new(animator.render(now).shifted(show.anchor()))
            .with_stage(show.stage())
            .changing(animator.next_change(now), now)
    }

    fn changing(self, change: Option<Time>, now: Time) -> Self {
        Self { redraw_in: change.map(|time| if time > now { time - now } else { SMOOTH }), ..self }
    }

    /// Draws it on this stage, which gives its mode, background and scale.
    pub fn with_stage(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    /// Draws it for this theme.
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// How long the app can wait for input before this needs drawing again. `None` is for ever.
    pub fn redraw_in(&self) -> Option<std::time::Duration> {
        self.redraw_in.map(Into::into)
    }
}

impl Widget for Picture {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        (&self).render(area, buffer);
    }
}

impl Widget for &Picture {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut canvas = Canvas::new();
        canvas.set_theme(self.theme);
        let frame = canvas.render_in(&self.scene, &self.stage, Size::new(area.width, area.height));
        for (place, cell) in
            area.positions().filter_map(|place| Some((place, frame.get(place.x - area.x, place.y - area.y)?)))
        {
            let is_clear = cell.bg() == Color::DEFAULT;
            let is_hole = is_clear && cell.is_blank() && cell.glyph() & crate::frame::cell::PIXELS != 0;
            let Some(target) = buffer.cell_mut(place).filter(|_| !is_hole) else { continue };
            let mut room = [0; 4];
            target.set_symbol(if cell.width() == 0 { " " } else { cell.text(&mut room) });
            (target.fg, target.modifier) = (shade(cell.fg()), modifier(cell.style()));
            if !is_clear {
                target.bg = shade(cell.bg());
            }
        }
    }
}

fn shade(color: Color) -> Shade {
    let [r, g, b] = color.channels();
    color.palette_index().map_or(if color.is_rgb() { Shade::Rgb(r, g, b) } else { Shade::Reset }, Shade::Indexed)
}

fn modifier(style: Style) -> Modifier {
    let twins = [
        Modifier::BOLD,
        Modifier::DIM,
        Modifier::ITALIC,
        Modifier::UNDERLINED,
        Modifier::REVERSED,
        Modifier::CROSSED_OUT,
    ];
    Style::SGR.iter().zip(twins).filter(|((own, _), _)| style.contains(*own)).map(|(_, twin)| twin).collect()
}
