//! Reads what a page has to tell: a line for each event, of a word and what it is about.

use flipcell_core::color::Theme;
use flipcell_core::geom::{Vec2, vec2};
use flipcell_game::{Event, Key};

pub enum PageEvent {
    Events(Vec<Event>),
    /// Where the pointer is, as shares of the picture's width and height.
    Pointer {
        across: f64,
        down: f64,
    },
    /// How many of the screen's pixels the picture is wide.
    Width(u32),
    /// The room that there is for the picture, in CSS pixels.
    Room(Vec2),
    TouchScreen(bool),
    Mute(bool),
    Theme(Theme),
    /// The rest of a replay is to be checked at once.
    Skip,
}

impl PageEvent {
    pub fn read(line: &str) -> Option<Self> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        Some(match word {
            "press" => Self::Events(vec![Event::Press(key_named(rest)?)]),
            "type" => {
                let typed: char = rest.parse().ok()?;
                Self::Events(Event::of_press(Key::from(typed).without_case(), &[typed]))
            }
            "release" => Self::Events(vec![Event::Release(key_named(rest)?)]),
            "blur" => Self::Events(vec![Event::FocusLost]),
            "pointer" => {
                let (across, down) = rest.split_once(' ')?;
                Self::Pointer { across: across.parse().ok()?, down: down.parse().ok()? }
            }
            "width" => Self::Width(rest.parse().ok()?),
            "room" => {
                let (width, height) = rest.split_once(' ')?;
                Self::Room(vec2(width.parse().ok()?, height.parse().ok()?))
            }
            "touch" => Self::TouchScreen(rest.parse().ok()?),
            "mute" => Self::Mute(rest.parse().ok()?),
            "theme" => Self::Theme(rest.parse().ok()?),
            "skip" => Self::Skip,
            _ => return None,
        })
    }
}

fn key_named(name: &str) -> Option<Key> {
    name.parse::<char>().map(Key::from).or_else(|_| name.parse()).ok().map(Key::without_case)
}
