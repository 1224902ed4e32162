//! A terminal's abilities and the user's wishes.

mod environment;
mod options;
mod pixels;
#[cfg(test)]
mod tests;

use flipcell_core::color::{ColorDepth, Shades, Theme};
use flipcell_core::encode::Encoder;
use flipcell_core::error::named;
use flipcell_core::frame::Mode;
use flipcell_core::geom::Size;
use flipcell_core::limits;
use flipcell_core::scene::{Graphics, Stage};
use flipcell_core::time::{Time, millis};

use crate::terminals::{Program, Quirks};
pub(super) use environment::Environment;
pub use options::DisplayOptions;
use pixels::Pixels;
pub(super) use pixels::{MediumChoice, PixelProtocol};

/// The time between frames where motion is reduced.
const REDUCED_GAP: Time = millis(500);

/// How much movement the user wants from animations. Games are not affected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Motion {
    /// Every frame.
    #[default]
    Full,
    /// At most two frames a second.
    Reduced,
    /// One still frame.
    Off,
}

named!(Motion, "motion", { "full" => Full, "reduced" => Reduced, "off" | "none" => Off });

impl Motion {
    pub(super) fn frame_gap(self) -> Time {
        if self == Self::Full { Time::ZERO } else { REDUCED_GAP }
    }
}

/// A terminal's abilities and the user's wishes, as a list of environment variables gives them.
///
/// | Setting | Taken from, in order |
/// |---|---|
/// | colour | `FLIPCELL_COLOR`, `NO_COLOR`, `FORCE_COLOR`, `CLICOLOR_FORCE`, `CLICOLOR`, whether it is a terminal, `COLORTERM`, `TERM` |
/// | theme | `FLIPCELL_THEME`, the terminal's answer, `COLORFGBG` |
/// | motion | `FLIPCELL_MOTION`, `CI`, `ACCESSIBLE` |
/// | mode | `FLIPCELL_MODE`; `ascii` if the locale is `C` or `POSIX`, or names a charset other than UTF-8 |
/// | graphics | `FLIPCELL_GRAPHICS`; `off` if there is a mode |
/// | dither | `FLIPCELL_DITHER` |
/// | shifts | `FLIPCELL_SHIFTS`, `TERM` |
/// | docking | `FLIPCELL_DOCK`; off in Zellij, Warp, Emacs and the old Windows console |
/// | sound | `FLIPCELL_SOUND`; off with `SSH_CONNECTION` or `SSH_TTY`, since the speaker is then on the wrong machine |
#[derive(Clone, Debug)]
#[must_use]
pub struct Settings {
    is_terminal: bool,
    color: ColorDepth,
    unicode: bool,
    pub(super) chosen_theme: Option<Theme>,
    /// What the environment says of it, which the terminal's own answer outranks.
    guessed_theme: Option<Theme>,
    motion: Motion,
    mode: Option<Mode>,
    pixels: Pixels,
    shifts: bool,
    can_dock: bool,
    pub(super) chosen_sound: Option<bool>,
    #[doc(hidden)]
    pub rows: Option<u16>,
    /// What stands in for a side of the window that is not known.
    usual_size: Size,
    pub(super) program: Program,
    pub(super) quirks: Quirks,
    pub(super) is_windows: bool,
    pub(super) is_remote: bool,
}

impl Settings {
    /// For a terminal with these variables, each a name and a value.
    pub fn new(variables: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Self {
        Self::read(&Environment::new(variables), true)
    }

    /// For output that goes to a pipe or a file, where nothing moves, and there is no colour unless it is forced.
    pub fn piped(variables: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Self {
        Self::read(&Environment::new(variables), false)
    }

    fn read(environment: &Environment, is_device: bool) -> Self {
        let is_terminal = is_device && environment.term() != "dumb";
        let program = Program::of_environment(environment);
        let quirks = program.quirks_in(environment);
        let unicode = environment.has_unicode();
        let wants_stills = ["CI", "ACCESSIBLE"].iter().any(|name| environment.flag(name) == Some(true));
        let usual_motion = if wants_stills { Motion::Off } else { Motion::Full };
        let side = |name: &str, usual: u16| environment.parsed(name).filter(|&side| side > 0).unwrap_or(usual);
        let mode = if unicode { environment.parsed("FLIPCELL_MODE") } else { Some(Mode::Ascii) };
        Self {
            is_terminal,
            color: environment
                .parsed("FLIPCELL_COLOR")
                .unwrap_or_else(|| environment.color(is_terminal, quirks.has_rgb)),
            unicode,
            chosen_theme: environment.parsed("FLIPCELL_THEME"),
            guessed_theme: environment.theme(),
            motion: environment.parsed("FLIPCELL_MOTION").unwrap_or(usual_motion),
            mode,
            pixels: Pixels::read(environment, quirks, is_terminal, mode.is_some()),
            shifts: environment.flag("FLIPCELL_SHIFTS").unwrap_or(!quirks.shifts_badly),
            can_dock: environment.flag("FLIPCELL_DOCK").unwrap_or(!quirks.loses_region_lines),
            chosen_sound: environment.flag("FLIPCELL_SOUND"),
            rows: None,
            usual_size: Size::new(side("COLUMNS", Stage::CLASSIC.cols), side("LINES", Stage::CLASSIC.rows)),
            program,
            quirks,
            is_windows: environment.is_windows(),
            is_remote: environment.has("SSH_CONNECTION") || environment.has("SSH_TTY"),
        }
    }

    /// Overrides the colour depth.
    pub fn with_color(self, color: ColorDepth) -> Self {
        Self { color, ..self }
    }

    /// Overrides the theme.
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { chosen_theme: Some(theme), ..self }
    }

    /// Overrides the motion.
    pub fn with_motion(self, motion: Motion) -> Self {
        Self { motion, ..self }
    }

    /// Overrides the mode of every stage, and turns real pixels off. Where the locale allows only ASCII, blocks become the nearest that it has.
    pub fn with_mode(self, mode: Mode) -> Self {
        Self { mode: Some(mode), ..self }.with_graphics(Graphics::Off)
    }

    pub(crate) fn without_unicode(self) -> Self {
        Self { unicode: false, ..self }.with_mode(Mode::Ascii)
    }

    /// Overrides whether the terminal is asked to move what has only moved. See [`Encoder::with_shifts`].
    pub fn with_shifts(self, shifts: bool) -> Self {
        Self { shifts, ..self }
    }

    /// Overrides whether there is sound. With `true`, even a mascot has it.
    pub fn with_sound(self, has_sound: bool) -> Self {
        Self { chosen_sound: Some(has_sound), ..self }
    }

    /// Sets how many rows a picture may take among other output, inline or as a still.
    pub fn with_rows(self, rows: u16) -> Self {
        Self { rows: Some(rows.max(1)), ..self }
    }

    /// Whether the output is a terminal that can move its cursor.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Whether animations move here.
    pub fn animates(&self) -> bool {
        self.is_terminal && self.motion != Motion::Off
    }

    /// The colour depth.
    pub fn color(&self) -> ColorDepth {
        self.color
    }

    /// Whether the locale allows more than ASCII.
    pub fn has_unicode(&self) -> bool {
        self.unicode
    }

    /// The theme, as far as it can be known without asking the terminal.
    pub fn theme(&self) -> Theme {
        self.shades().theme
    }

    pub(crate) fn shades(&self) -> Shades {
        Shades::of(self.chosen_theme.or(self.guessed_theme))
    }

    /// The motion.
    pub fn motion(&self) -> Motion {
        self.motion
    }

    /// The mode that overrides every stage's, if one does.
    pub fn mode(&self) -> Option<Mode> {
        self.mode
    }

    /// Whether a mode's glyphs are known to show properly. Sextants and octants are too new for most fonts.
    pub fn can_draw(&self, mode: Mode) -> bool {
        match mode {
            Mode::Ascii => true,
            _ if !self.unicode => false,
            Mode::Braille => !self.quirks.forces_contrast,
            Mode::Sextant => matches!(self.quirks.finest_mode, Mode::Sextant | Mode::Octant),
            Mode::Octant => self.quirks.finest_mode == Mode::Octant,
            _ => true,
        }
    }

    /// Whether the terminal is asked to move what has only moved.
    pub fn shifts(&self) -> bool {
        self.shifts
    }

    /// Whether games, and shows on the whole screen, may make sounds.
    pub fn has_sound(&self) -> bool {
        self.chosen_sound.unwrap_or(!self.is_remote)
    }

    /// Whether a picture can be docked under a scrolling region, with no line lost from the scrollback.
    pub fn can_dock(&self) -> bool {
        self.can_dock
    }

    /// Whether there is anything to ask about the terminal's colours.
    pub(crate) fn wants_answers(&self) -> bool {
        self.chosen_theme.is_none()
    }

    /// The size to draw for in a window that reports this one. A side of zero is `COLUMNS` or `LINES`, or 80x24's.
    #[doc(hidden)]
    pub fn window(&self, reported: Size) -> Size {
        let side = |reported: u16, usual: u16| if reported > 0 { reported } else { usual };
        let cols = side(reported.cols, self.usual_size.cols);
        let rows = side(reported.rows, self.usual_size.rows);
        Size::new(cols, rows).min(limits::STAGE)
    }

    #[doc(hidden)]
    pub fn encoder(&self) -> Encoder {
        let encoder = Encoder::new().with_color(self.color).with_unicode(self.unicode).with_shifts(self.shifts);
        match self.program {
            Program::LinuxConsole => encoder.for_linux_console(),
            _ if self.quirks.saves_erased_screens => encoder.sparing_scrollback(),
            _ => encoder,
        }
    }
}
