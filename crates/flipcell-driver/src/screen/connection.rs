//! The conversation with a terminal whose whole screen is taken: modes, questions, replies and frames.

use flipcell_core::color::{Shades, Theme};
use flipcell_core::scene::Graphics;
use flipcell_core::time::Time;

use super::painter::ScreenPainter;
use crate::input::Reply;
use crate::modes::{Modes, Undo};
use crate::pace::Pacer;
use crate::sequences as seq;
use crate::settings::{PixelProtocol, Settings};
use crate::terminal_replies::TerminalReplies;

/// What a terminal said about itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How long its answers take, if it gives any.
    pub round_trip: Option<Time>,
    /// It can show each frame all at once.
    pub synchronized_output: bool,
    /// It has the kitty keyboard protocol, which reports key releases.
    pub kitty_keys: bool,
    /// It has win32-input-mode, which reports key releases.
    pub win32_keys: bool,
    /// Its theme, by its background colour.
    pub theme: Option<Theme>,
    /// The protocol by which it would be sent real pixels.
    pub graphics: Option<Graphics>,
    /// A cell's width and height in pixels.
    pub cell_size: Option<(u16, u16)>,
}

#[derive(Debug)]
pub(super) struct Connection {
    pub settings: Settings,
    pub report: Report,
    pub terminal_replies: TerminalReplies,
    pub pacer: Pacer,
    modes: Modes,
    has_asked_about_pixels: bool,
    fences_sent: u32,
    fences_heard: u32,
}

impl Connection {
    pub fn new(settings: &Settings) -> Self {
        Self {
            settings: settings.clone(),
            report: Report::default(),
            terminal_replies: TerminalReplies::default(),
            pacer: Pacer::new(Time::ZERO),
            modes: Modes::default(),
            has_asked_about_pixels: false,
            fences_sent: 0,
            fences_heard: 0,
        }
    }

    /// Sets modes and asks questions. The first frame follows at once, and clears anything that they printed.
    pub fn enter(&mut self, now: Time, out: &mut Vec<u8>) {
        for mode in [seq::ALTERNATE_SCREEN, seq::HIDDEN_CURSOR, seq::NO_WRAP, seq::FOCUS_REPORTS] {
            self.modes.switch_on(mode, out);
        }
        if !self.settings.quirks.prints_queries {
            seq::put(out, seq::ASK_KITTY_KEYS);
            seq::put(out, seq::ASK_MODES);
        }
        if self.settings.wants_answers() {
            seq::put(out, seq::ASK_COLORS);
        }
        seq::put(out, seq::FENCE);
        self.fences_sent += 1;
        self.pacer = Pacer::new(now);
    }

    pub fn handle_reply(&mut self, reply: Reply, now: Time) {
        self.terminal_replies.handle(reply);
        match reply {
            Reply::Ack => self.pacer.acknowledged(now),
            Reply::Synchronized => self.report.synchronized_output = true,
            Reply::Win32Keys => self.report.win32_keys = true,
            Reply::KittyKeys => self.report.kitty_keys = true,
            Reply::Background(color) => self.report.theme = Some(Theme::of(color)),
            Reply::Foreground(_)
            | Reply::Sixel
            | Reply::Registers(_)
            | Reply::KittyGraphics(_)
            | Reply::Name(_)
            | Reply::CellSize(_) => {}
            Reply::Fence => {
                self.fences_heard += 1;
                self.pacer.answered(now);
                self.report.round_trip = self.pacer.round_trip();
            }
        }
    }

    /// The report, with what the settings add to it.
    pub fn full_report(&self) -> Report {
        let claims = self.terminal_replies.claims;
        Report {
            graphics: self.settings.pixel_protocol(claims, Graphics::Auto).map(PixelProtocol::graphics),
            cell_size: self.settings.cell_size(claims).map(|cell| (cell.width, cell.height)),
            ..self.report
        }
    }

    pub fn shades(&self) -> Shades {
        self.terminal_replies.shades(&self.settings)
    }

    /// While the mouse is reported, the user cannot select text. So it is on only while the game has a use for it.
    pub fn report_mouse(&mut self, is_wanted: bool, out: &mut Vec<u8>) {
        if is_wanted {
            self.modes.switch_on(seq::MOUSE, out);
        } else {
            self.modes.switch_off(seq::MOUSE, out);
        }
    }

    /// Turns on the best way to hear of key releases that the terminal has owned to.
    pub fn ask_for_releases(&mut self, out: &mut Vec<u8>) {
        let win32_works = self.settings.is_windows || !self.settings.quirks.has_false_win32_keys;
        if self.report.kitty_keys {
            self.modes.switch_on(seq::KITTY_KEYS, out);
        } else if self.report.win32_keys && win32_works && self.has_heard_all() {
            self.modes.switch_on(seq::WIN32_KEYS, out);
        }
    }

    /// Whether the terminal may be asked about its pixels, and has not been yet.
    pub fn has_pixel_question(&self) -> bool {
        !self.has_asked_about_pixels && self.settings.may_ask_about_pixels()
    }

    /// Asks about pixels. The next frame must be painted whole, to clear what the questions may print.
    pub fn ask_about_pixels(&mut self, out: &mut Vec<u8>) {
        self.has_asked_about_pixels = true;
        if !self.settings.insists_on_pixels() {
            seq::put(out, seq::ASK_KITTY_GRAPHICS);
        }
        seq::put(out, seq::ASK_GRAPHICS);
        seq::put(out, seq::FENCE);
        self.fences_sent += 1;
    }

    /// Appends a frame, as `paint` gives it, unless that is nothing. `paint` says whether it is in pixels.
    pub fn send_frame(&mut self, now: Time, out: &mut Vec<u8>, paint: impl FnOnce(&Self, &mut Vec<u8>) -> bool) {
        let start = out.len();
        seq::put(out, seq::SYNCHRONIZED.on);
        let before_picture = out.len();
        let is_in_pixels = paint(self, out);
        if out.len() == before_picture {
            return out.truncate(start);
        }
        // Terminals that draw images all pass over the mode if they lack it.
        if self.report.synchronized_output || is_in_pixels {
            seq::put(out, seq::SYNCHRONIZED.off);
        } else {
            out.drain(start..before_picture);
        }
        if self.pacer.wants_acks() {
            seq::put(out, seq::ASK_ACK);
        }
        if is_in_pixels {
            self.pacer.sent_images(out.len() - start, self.settings.is_remote, now);
        } else {
            self.pacer.sent(out.len() - start, now);
        }
    }

    /// It ends with a fence, so that late replies and key releases can be told from what is meant for the shell.
    pub fn undo(&self, painter: &ScreenPainter) -> Undo {
        if self.modes.is_empty() {
            return Undo { fences: self.fences_sent, ..Undo::default() };
        }
        let mut bytes = Vec::new();
        painter.write_undo(&mut bytes);
        seq::put(&mut bytes, seq::END_FRAME);
        self.modes.write_undo(&mut bytes);
        seq::put(&mut bytes, seq::FENCE);
        Undo { keeping: bytes.clone(), erasing: bytes, fences: self.fences_sent + 1, has_images: false }
    }

    pub fn leave(&mut self, painter: &ScreenPainter, out: &mut Vec<u8>) {
        let undo = self.undo(painter);
        out.extend_from_slice(undo.bytes());
        self.fences_sent = undo.fences;
        self.modes = Modes::default();
    }

    /// Whether no reply is still on its way.
    pub fn has_heard_all(&self) -> bool {
        self.fences_heard >= self.fences_sent
    }
}
