//! What a terminal has said about its colours.

use super::Settings;
use super::input::Reply;
use crate::color::{Color, Shades, Theme};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Learnt {
    background: Option<Color>,
    text: Option<Color>,
}

impl Learnt {
    pub fn hear(&mut self, reply: Reply) {
        match reply {
            Reply::Background(color) => self.background = Some(color),
            Reply::Foreground(color) => self.text = Some(color),
            _ => {}
        }
    }

    /// The colours to draw for. A theme that the user has chosen outranks the terminal's word.
    pub fn shades(self, settings: &Settings) -> Shades {
        let Some(background) = self.background.filter(|_| settings.chosen_theme.is_none()) else {
            return settings.theme().into();
        };
        let theme = Theme::of(background);
        Shades { theme, background, text: self.text.unwrap_or(theme.text()) }
    }
}
