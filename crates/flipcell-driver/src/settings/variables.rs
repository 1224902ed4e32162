//! What environment variables say about a terminal, by the conventions that other programs follow.

use std::str::FromStr;

use flipcell_core::color::{ColorDepth, Theme};
use flipcell_core::encode::pixels::Protocol;
use flipcell_core::frame::Mode;

/// Parts of the `TERM` of terminals that have RGB. Unlike `COLORTERM`, that variable crosses SSH.
const TERMS_WITH_RGB: [&str; 6] = ["direct", "kitty", "alacritty", "foot", "ghostty", "wezterm"];
/// The first patch level of xterm that has RGB by default.
const FIRST_XTERM_WITH_RGB: u32 = 331;
const FIRST_KONSOLE_WITH_IMAGES: u32 = 22_12_00;
const FIRST_VTE_WITH_SEXTANTS: u32 = 60_00;
const FIRST_VTE_WITH_OCTANTS: u32 = 78_00;
/// A VT100 cannot insert or delete characters, and Emacs's terminal loses colours when it does.
const TERMS_THAT_SHIFT_BADLY: [&str; 3] = ["vt100", "vt52", "eterm"];

/// The terminals that need a way of their own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Program {
    AppleTerminal,
    ITerm2,
    Kitty,
    LinuxConsole,
    Tmux,
    WezTerm,
    Other,
}

/// Names with their values. One that is empty counts as not set.
pub(super) struct Variables(Vec<(String, String)>);

impl Variables {
    pub fn new(pairs: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Self {
        Self(pairs.into_iter().map(|(name, value)| (name.as_ref().into(), value.as_ref().into())).collect())
    }

    /// A later value outranks an earlier one, so that a host can add its own to the end of a list.
    fn get(&self, wanted: &str) -> Option<&str> {
        let (_, value) = self.0.iter().rfind(|(name, _)| name == wanted)?;
        Some(value.as_str()).filter(|value| !value.is_empty())
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn parsed<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        let value = self.get(name)?.to_ascii_lowercase();
        Some(!matches!(value.as_str(), "0" | "off" | "false" | "no"))
    }

    pub fn term(&self) -> &str {
        self.get("TERM").unwrap_or_default()
    }

    pub fn is_windows(&self) -> bool {
        self.get("OS") == Some("Windows_NT")
    }

    pub fn program(&self) -> Program {
        // `TMUX` alone may have been inherited by a terminal that was started from there.
        let term = self.term();
        let is_tmux = term.starts_with("tmux") || (term.starts_with("screen") && self.has("TMUX"));
        match self.get("TERM_PROGRAM") {
            _ if is_tmux => Program::Tmux,
            _ if term == "xterm-kitty" => Program::Kitty,
            Some("Apple_Terminal") => Program::AppleTerminal,
            Some("iTerm.app") => Program::ITerm2,
            Some("WezTerm") => Program::WezTerm,
            // This one crosses SSH.
            None if self.get("LC_TERMINAL") == Some("iTerm2") => Program::ITerm2,
            _ if term == "linux" => Program::LinuxConsole,
            _ => Program::Other,
        }
    }

    pub fn color(&self, is_terminal: bool) -> ColorDepth {
        if self.has("NO_COLOR") {
            return ColorDepth::None;
        }
        let detected = self.color_of_terminal();
        let at_least_16 = if detected == ColorDepth::None { ColorDepth::Ansi16 } else { detected };
        // The levels are those of Node.js, where the convention began. Like it, we take them for a floor.
        match self.get("FORCE_COLOR") {
            Some("3") => ColorDepth::TrueColor,
            Some("2") if detected != ColorDepth::TrueColor => ColorDepth::Ansi256,
            Some(_) if self.flag("FORCE_COLOR") == Some(false) => ColorDepth::None,
            Some(_) => at_least_16,
            None if self.flag("CLICOLOR_FORCE") == Some(true) => at_least_16,
            None if self.flag("CLICOLOR") == Some(false) || !is_terminal => ColorDepth::None,
            None => detected,
        }
    }

    fn color_of_terminal(&self) -> ColorDepth {
        let term = self.term();
        // GNU screen inherits the outer terminal's variables, but turns RGB into dim and basic colours.
        let is_in_screen = self.has("STY");
        if self.promises_rgb() {
            if is_in_screen { ColorDepth::Ansi256 } else { ColorDepth::TrueColor }
        } else if term.contains("256") {
            ColorDepth::Ansi256
        } else if term.starts_with("vt") && !term.starts_with("vte") {
            ColorDepth::None
        } else {
            ColorDepth::Ansi16
        }
    }

    fn promises_rgb(&self) -> bool {
        matches!(self.get("COLORTERM"), Some("truecolor" | "24bit"))
            || TERMS_WITH_RGB.iter().any(|name| self.term().contains(name))
            || self.xterm_version() >= Some(FIRST_XTERM_WITH_RGB)
            || self.get("TERM_PROGRAM") == Some("mintty")
            || self.has("WT_SESSION")
            // The Windows console has no `TERM`.
            || (self.is_windows() && self.term().is_empty())
    }

    /// The real xterm calls itself plain `xterm`, but gives its version, as `XTerm(379)`.
    fn xterm_version(&self) -> Option<u32> {
        let version = self.get("XTERM_VERSION").filter(|_| self.term().starts_with("xterm"))?;
        version.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()
    }

    /// A locale is `language_TERRITORY.charset@modifier`. Many that name no charset are UTF-8, and so is nearly
    /// every terminal that has no locale at all, as in a container.
    pub fn has_unicode(&self) -> bool {
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(|name| self.get(name)).unwrap_or_default();
        match locale.split_once('.') {
            Some((_, charset)) => charset.to_ascii_lowercase().replace('-', "").starts_with("utf8"),
            None => !matches!(locale, "C" | "POSIX"),
        }
    }

    /// `COLORFGBG` ends with the background's place among the 16 colours, of which grey and the bright ones are light.
    pub fn theme(&self) -> Theme {
        let background = self.get("COLORFGBG").and_then(|colors| colors.rsplit(';').next()?.parse::<u8>().ok());
        if matches!(background, Some(7 | 9..=15)) { Theme::Light } else { Theme::Dark }
    }

    /// Whether it runs inside a program that stands between it and the terminal, whose variables it has inherited.
    pub fn is_nested(&self) -> bool {
        ["tmux", "screen", "eterm"].iter().any(|name| self.term().starts_with(name))
            || ["STY", "ZELLIJ", "NVIM", "VIM_TERMINAL", "INSIDE_EMACS"].iter().any(|name| self.has(name))
    }

    fn is_xterm(&self) -> bool {
        self.xterm_version().is_some()
    }

    /// A version that a terminal gives as one number. One that was started from there has it too, and is no such terminal.
    fn own_version(&self, name: &str) -> Option<u32> {
        let is_another =
            self.is_xterm() || self.has("TERM_PROGRAM") || !matches!(self.term(), "xterm-256color" | "xterm");
        self.parsed(name).filter(|_| !is_another)
    }

    /// The protocol that the terminal is best at, if it is one that is known to draw images.
    pub fn protocol(&self) -> Option<Protocol> {
        let term = self.term();
        if self.is_nested() {
            None
        } else if matches!(term, "xterm-kitty" | "xterm-ghostty") {
            Some(Protocol::Kitty)
        } else if term.starts_with("foot") || term.starts_with("mlterm") {
            Some(Protocol::Sixel)
        } else if matches!(self.program(), Program::ITerm2 | Program::WezTerm) && !self.is_xterm() {
            Some(Protocol::Iterm)
        } else {
            (self.own_version("KONSOLE_VERSION") >= Some(FIRST_KONSOLE_WITH_IMAGES)).then_some(Protocol::Kitty)
        }
    }

    /// The finest blocks that the terminal draws by itself, whatever its font has.
    pub fn finest_mode(&self) -> Mode {
        let term = self.term();
        let vte = self.own_version("VTE_VERSION");
        if self.is_nested() {
            Mode::Half
        } else if term == "xterm-ghostty" || vte >= Some(FIRST_VTE_WITH_OCTANTS) {
            Mode::Octant
        } else if term.starts_with("foot")
            || matches!(self.program(), Program::Kitty | Program::WezTerm)
            || vte >= Some(FIRST_VTE_WITH_SEXTANTS)
        {
            Mode::Sextant
        } else {
            Mode::Half
        }
    }

    /// Whether lines that scroll out of a region at the top of the window surely go into the scrollback.
    ///
    /// Older versions of Zellij and of the Windows console drop them, and neither gives its version. Warp and Emacs
    /// have no screen of the usual kind.
    pub fn keeps_lines_from_region(&self) -> bool {
        if self.program() == Program::Tmux {
            return true;
        }
        let names_itself = self.has("WT_SESSION") || self.has("TERM_PROGRAM") || self.has("TERM");
        let is_windows_console = self.is_windows() && !names_itself;
        let is_warp = self.get("TERM_PROGRAM") == Some("WarpTerminal");
        !(self.has("ZELLIJ") || is_windows_console || is_warp || self.term().starts_with("eterm"))
    }

    pub fn shifts_well(&self) -> bool {
        !TERMS_THAT_SHIFT_BADLY.iter().any(|name| self.term().starts_with(name))
    }
}
