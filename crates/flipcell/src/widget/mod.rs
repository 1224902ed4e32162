//! Widgets for ratatui.

mod filter;

use flipcell_core::animation::{Animation, Animator, Show};
use flipcell_core::color::Shades;
use flipcell_core::color::{Color, Theme};
use flipcell_core::frame::{Cell, Style};
use flipcell_core::geom::Size;
use flipcell_core::render::Canvas;
use flipcell_core::scene::{Scene, Stage};
use flipcell_core::time::{Time, millis};
use flipcell_driver::WidgetDriver;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::{Color as Shade, Modifier};
use ratatui_core::widgets::Widget;
use unicode_width::UnicodeWidthStr;

pub use filter::Filter;

/// How soon something that moves smoothly is drawn again.
const SMOOTH: Time = millis(16);

const MODIFIERS: [(Style, Modifier); 6] = [
    (Style::BOLD, Modifier::BOLD),
    (Style::DIM, Modifier::DIM),
    (Style::ITALIC, Modifier::ITALIC),
    (Style::UNDERLINE, Modifier::UNDERLINED),
    (Style::REVERSE, Modifier::REVERSED),
    (Style::STRIKE, Modifier::CROSSED_OUT),
];

/// One moment of a scene, an animation, a show or an animator, as a ratatui widget.
///
/// Where it is transparent, what is already in the buffer stays. A wide glyph that it half covers is cleared.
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
    content: PictureContent,
    stage: Stage,
    theme: Option<Theme>,
    redraw_in: Option<Time>,
}

#[derive(Clone, Debug)]
enum PictureContent {
    Scene(Scene),
    /// A show is sampled when the area is known, since its stage may take that size.
    Show {
        show: Box<Show>,
        time: Time,
    },
}

impl Picture {
    /// A scene, with its origin at the top left of the area.
    pub fn new(scene: impl Into<Scene>) -> Self {
        Self { content: PictureContent::Scene(scene.into()), stage: Stage::window(), theme: None, redraw_in: None }
    }

    /// An animation at a time.
    pub fn of_animation(animation: &Animation<Scene>, now: Time) -> Self {
        Self::new(animation.at(now)).changing(animation.next_change(now), now)
    }

    /// A show at a time, on its own stage.
    pub fn of_show(show: &Show, now: Time) -> Self {
        let redraw_in = wait_for(show.animation().next_change(now), now);
        let content = PictureContent::Show { show: Box::new(show.clone()), time: now };
        Self { content, stage: show.stage(), theme: None, redraw_in }
    }

    /// A show that takes events and variables, such as a pet, at a time.
    pub fn of_widget(widget: &mut WidgetDriver, now: Time) -> Self {
        let (show, time) = widget.show_at(now);
        let stage = show.stage();
        let content = PictureContent::Show { show: Box::new(show), time };
        Self { content, stage, theme: widget.known_theme(), redraw_in: wait_for(widget.next_wake(), now) }
    }

    /// An animator at a time, centred in the area and as large as fits.
    pub fn of_animator(animator: &Animator, now: Time) -> Self {
        let show = Show::from(animator.character().clone());
        Self::new(animator.render(now).shifted(show.anchor()))
            .with_stage(show.stage())
            .changing(animator.next_change(now), now)
    }

    fn changing(self, change: Option<Time>, now: Time) -> Self {
        Self { redraw_in: wait_for(change, now), ..self }
    }

    /// Draws it on this stage, which gives its mode, background and scale.
    pub fn with_stage(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    /// Draws it for this theme. Without one it is drawn for a dark theme, with logos and effects that read on either.
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme: Some(theme), ..self }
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
        canvas.set_shades(Shades::of(self.theme));
        let window = Size::new(area.width, area.height);
        let (scene, stage) = match &self.content {
            PictureContent::Scene(scene) => (scene.clone(), self.stage),
            PictureContent::Show { show, time } => {
                let show = Show::clone(show).with_stage(self.stage);
                (show.animation_in(window).at(*time), show.stage_in(window))
            }
        };
        let frame = canvas.render_in(&scene, &stage, window);
        let visible = area.intersection(buffer.area);
        let cell_at = |place: Position| frame.get(place.x - area.x, place.y - area.y).filter(|&cell| !is_hole(cell));

        // This comes first, so that the picture's own wide glyphs are not taken for those beneath it.
        for place in visible.positions().filter(|&place| cell_at(place).is_some()) {
            if let Some(x) = place.x.checked_sub(1) {
                clear_if_wide(buffer, Position { x, ..place });
            }
            clear_if_wide(buffer, place);
        }
        for place in visible.positions() {
            if let Some(cell) = cell_at(place) {
                put(cell, place, buffer);
            }
        }
    }
}

fn wait_for(change: Option<Time>, now: Time) -> Option<Time> {
    change.map(|time| if time > now { time - now } else { SMOOTH })
}

/// Whether nothing was drawn in it.
fn is_hole(cell: Cell) -> bool {
    cell.is_pixels() && cell.is_blank() && cell.bg() == Color::DEFAULT
}

/// Turns a wide glyph into two spaces in its style. ratatui never sends the cell after a wide glyph, so one that
/// stayed would hide what is drawn there.
fn clear_if_wide(buffer: &mut Buffer, place: Position) {
    let Some(first) = buffer.cell_mut(place).filter(|cell| cell.symbol().width() > 1) else { return };
    let blank = first.set_symbol(" ").clone();
    if let Some(second) = buffer.cell_mut(Position { x: place.x + 1, ..place }) {
        *second = blank;
    }
}

fn put(cell: Cell, place: Position, buffer: &mut Buffer) {
    let columns_left = usize::from(buffer.area.right() - place.x);
    let has_glyph = (1..=columns_left).contains(&cell.width());
    let target = &mut buffer[place];
    let mut room = [0; 4];
    target.set_symbol(if has_glyph { cell.text(&mut room) } else { " " });
    target.modifier = modifier(cell.style());
    target.fg = shade(cell.fg());
    if cell.bg() != Color::DEFAULT {
        target.bg = shade(cell.bg());
    }
}

fn shade(color: Color) -> Shade {
    if color.is_rgb() {
        let [r, g, b] = color.channels();
        return Shade::Rgb(r, g, b);
    }
    color.palette_index().map_or(Shade::Reset, Shade::Indexed)
}

fn modifier(style: Style) -> Modifier {
    let mut modifier = Modifier::empty();
    for (attribute, twin) in MODIFIERS {
        modifier.set(twin, style.contains(attribute));
    }
    modifier
}
