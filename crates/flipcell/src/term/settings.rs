//! What the environment says about the terminal and the user's wishes.

use std::io::IsTerminal;
use std::str::FromStr;

use super::sys::{self, Stream};
use crate::color::{ColorDepth, Theme};
use crate::encode::Encoder;
use crate::error::named;
use crate::frame::Mode;
use crate::geom::Size;
use crate::limits;
use crate::scene::Stage;
use crate::time::{Time, millis};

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
        if self == Self::Full { Time::ZERO } else { millis(500) }
    }
}

/// The terminal's abilities and the user's wishes, detected from the environment, and the way to play on it.
///
/// | Setting | Detected from, in order |
/// |---|---|
/// | colour | `FLIPCELL_COLOR`, whether it is a terminal, `NO_COLOR`, `COLORTERM`, `TERM` |
/// | theme | `FLIPCELL_THEME`, the terminal's answer (full screen only), `COLORFGBG` |
/// | motion | `FLIPCELL_MOTION`, `CI` |
/// | mode | `FLIPCELL_MODE`; `ascii` if `LC_ALL`, `LC_CTYPE` or `LANG` names a locale that is not UTF-8 |
/// | shifts | `FLIPCELL_SHIFTS`, `TERM` |
#[derive(Clone, Debug)]
#[must_use]
pub struct Terminal {
    pub(super) stream: Stream,
    is_terminal: bool,
    color: ColorDepth,
    unicode: bool,
    pub(super) chosen_theme: Option<Theme>,
    guessed_theme: Theme,
    motion: Motion,
    mode: Option<Mode>,
    shifts: bool,
    pub(super) program: String,
    pub(super) is_remote: bool,
}

impl Terminal {
    /// The terminal on standard output.
    pub fn detect() -> Self {
        Self::from_env(Stream::Stdout, std::io::stdout().is_terminal(), variable)
    }

    /// The terminal on standard error, for a program whose standard output is data.
    pub fn detect_stderr() -> Self {
        Self::from_env(Stream::Stderr, std::io::stderr().is_terminal(), variable)
    }

    fn from_env(stream: Stream, is_tty: bool, var: impl Fn(&str) -> Option<String>) -> Self {
        fn parsed<T: FromStr>(value: Option<String>) -> Option<T> {
            value?.parse().ok()
        }
        let is_on = |value: String| !["0", "off", "false", "no"].contains(&value.to_ascii_lowercase().as_str());
        let (term, program) = (var("TERM").unwrap_or_default(), var("TERM_PROGRAM").unwrap_or_default());
        let is_terminal = is_tty && term != "dumb";
        let says_rgb = matches!(var("COLORTERM").as_deref(), Some("truecolor" | "24bit"));
        let knows_rgb =
            ["direct", "kitty", "alacritty", "foot", "ghostty", "wezterm"].iter().any(|name| term.contains(name));
        // The real xterm calls itself plain `xterm`, but gives its version. It has had RGB since 331.
        let xterm = var("XTERM_VERSION").filter(|_| term.starts_with("xterm"));
        let xterm = xterm.and_then(|version| version.trim_matches(|c: char| !c.is_ascii_digit()).parse::<u32>().ok());
        let knows_rgb = knows_rgb || xterm >= Some(331);
        let color = match () {
            () if !is_terminal || var("NO_COLOR").is_some() => ColorDepth::None,
            () if says_rgb || knows_rgb || var("WT_SESSION").is_some() || (cfg!(windows) && term.is_empty()) => {
                ColorDepth::TrueColor
            }
            () if term.contains("256") => ColorDepth::Ansi256,
            () if term.starts_with("vt") && !term.starts_with("vte") => ColorDepth::None,
            () => ColorDepth::Ansi16,
        };
        // With no locale at all, as in most containers, the terminal is still almost certainly UTF-8.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(&var);
        let unicode = locale.is_none_or(|locale| locale.to_ascii_lowercase().replace('-', "").contains("utf8"));
        let background = var("COLORFGBG").and_then(|pair| pair.rsplit(';').next()?.parse::<u8>().ok());
        // A VT100 cannot insert or delete characters, and Emacs's terminal loses colours when it does.
        let shifts_badly = term.starts_with("vt100") || term.starts_with("vt52") || term.starts_with("eterm");
        Self {
            stream,
            is_terminal,
            color: parsed(var("FLIPCELL_COLOR")).unwrap_or(color),
            unicode,
            chosen_theme: parsed(var("FLIPCELL_THEME")),
            guessed_theme: if matches!(background, Some(7 | 9..=15)) { Theme::Light } else { Theme::Dark },
            motion: parsed(var("FLIPCELL_MOTION")).unwrap_or(if var("CI").is_some_and(is_on) {
                Motion::Off
            } else {
                Motion::Full
            }),
            mode: if unicode { parsed(var("FLIPCELL_MODE")) } else { Some(Mode::Ascii) },
            shifts: var("FLIPCELL_SHIFTS").map_or(!shifts_badly, is_on),
            program,
            is_remote: var("SSH_CONNECTION").or_else(|| var("SSH_TTY")).is_some(),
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

    /// Overrides the mode of every stage. Where the locale allows only ASCII, blocks become the nearest that it has.
    pub fn with_mode(self, mode: Mode) -> Self {
        Self { mode: Some(mode), ..self }
    }

    /// Overrides whether the terminal is asked to move what has only moved. See [`Encoder::with_shifts`].
    pub fn with_shifts(self, shifts: bool) -> Self {
        Self { shifts, ..self }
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
        self.chosen_theme.unwrap_or(self.guessed_theme)
    }

    /// The motion.
    pub fn motion(&self) -> Motion {
        self.motion
    }

    /// The mode that overrides every stage's, if one does.
    pub fn mode(&self) -> Option<Mode> {
        self.mode
    }

    /// Whether the terminal is asked to move what has only moved.
    pub fn shifts(&self) -> bool {
        self.shifts
    }

    /// The window's size now. If it is unknown or zero, that is `COLUMNS` by `LINES`, or else 80x24.
    pub fn size(&self) -> Size {
        let known = sys::size(self.stream).unwrap_or_default();
        let side = |known: u16, name: &str, usual: u16| {
            let from_env = || variable(name)?.parse().ok().filter(|&side| side > 0);
            Some(known).filter(|&side| side > 0).or_else(from_env).unwrap_or(usual)
        };
        Size::new(side(known.cols, "COLUMNS", Stage::CLASSIC.cols), side(known.rows, "LINES", Stage::CLASSIC.rows))
            .min(limits::STAGE)
    }

    pub(super) fn encoder(&self) -> Encoder {
        Encoder::new().with_color(self.color).with_unicode(self.unicode).with_shifts(self.shifts)
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(env: &str) -> Terminal {
        let value =
            |name: &str| env.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')).map(String::from);
        Terminal::from_env(Stream::Stdout, true, value)
    }

    #[test]
    fn colour_depth_follows_the_environment() {
        for (env, depth) in [
            ("TERM=xterm-256color COLORTERM=truecolor", ColorDepth::TrueColor),
            ("TERM=xterm-kitty", ColorDepth::TrueColor),
            ("TERM=xterm-256color", ColorDepth::Ansi256),
            ("TERM=xterm XTERM_VERSION=XTerm(379)", ColorDepth::TrueColor),
            ("TERM=linux", ColorDepth::Ansi16),
            ("TERM=dumb COLORTERM=truecolor", ColorDepth::None),
            ("TERM=xterm-kitty NO_COLOR=1", ColorDepth::None),
            ("TERM=xterm NO_COLOR=1 FLIPCELL_COLOR=256", ColorDepth::Ansi256),
        ] {
            assert_eq!(detect(env).color(), depth, "{env}");
        }
    }

    #[test]
    fn wishes_outrank_guesses() {
        assert_eq!(detect("COLORFGBG=0;15").theme(), Theme::Light);
        assert_eq!(detect("COLORFGBG=0;15 FLIPCELL_THEME=dark").theme(), Theme::Dark);
        assert!(!detect("CI=true").animates());
        assert!(detect("CI=true FLIPCELL_MOTION=full").animates());
        assert_eq!(detect("LC_ALL=C LANG=en_GB.UTF-8 FLIPCELL_MODE=braille").mode(), Some(Mode::Ascii));
        assert!(!detect("TERM=vt100").shifts() && !detect("FLIPCELL_SHIFTS=off").shifts());
    }
}
