//! What a terminal has said about its colours and its pixels.

use flipcell_core::color::{Color, Shades, Theme};
use flipcell_core::frame::raster::CellSize;

use super::Settings;
use super::input::Reply;
use super::terminals::Program;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TerminalReplies {
    background: Option<Color>,
    text: Option<Color>,
    /// They count only once the fence has come, so that no protocol is taken up when a better one is about to be named.
    pub claims: Claims,
    claims_so_far: Claims,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Claims {
    pub program: Program,
    pub background: Option<Color>,
    pub has_kitty: bool,
    pub has_sixel: bool,
    pub registers: Option<u16>,
    pub cell: Option<CellSize>,
}

impl TerminalReplies {
    pub fn handle(&mut self, reply: Reply) {
        match reply {
            Reply::Background(color) => self.background = Some(color),
            Reply::Foreground(color) => self.text = Some(color),
            Reply::Sixel => self.claims_so_far.has_sixel = true,
            Reply::Registers(count) => self.claims_so_far.registers = count,
            Reply::KittyGraphics(has_kitty) => self.claims_so_far.has_kitty = has_kitty,
            Reply::Name(program) => self.claims_so_far.program = program,
            Reply::CellSize(cell) => self.claims_so_far.cell = cell,
            Reply::Fence => self.claims = Claims { background: self.background, ..self.claims_so_far },
            Reply::Ack | Reply::KittyKeys | Reply::Synchronized | Reply::Win32Keys => {}
        }
    }

    /// The colours to draw for. A theme that the user has chosen outranks the terminal's word.
    pub fn shades(self, settings: &Settings) -> Shades {
        let Some(background) = self.background.filter(|_| settings.chosen_theme.is_none()) else {
            return settings.shades();
        };
        let theme = Theme::of(background);
        Shades { theme, background, text: self.text.unwrap_or(theme.text()), is_guess: false }
    }
}
