//! What environment variables say about a terminal, by the conventions that other programs follow.

use std::str::FromStr;

use flipcell_core::color::{ColorDepth, Theme};

/// Parts of the `TERM` of terminals that have RGB. Unlike `COLORTERM`, that variable crosses SSH.
const TERMS_WITH_RGB: [&str; 6] = ["direct", "kitty", "alacritty", "foot", "ghostty", "wezterm"];
/// The first patch level of xterm that has RGB by default.
const FIRST_XTERM_WITH_RGB: u32 = 331;

/// Names with their values. One that is empty counts as not set.
pub(crate) struct Environment(Vec<(String, String)>);

impl Environment {
    pub fn new(pairs: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Self {
        Self(pairs.into_iter().map(|(name, value)| (name.as_ref().into(), value.as_ref().into())).collect())
    }

    /// A later value outranks an earlier one, so that a host can add its own to the end of a list.
    pub fn get(&self, wanted: &str) -> Option<&str> {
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

    pub fn color(&self, is_terminal: bool, has_rgb: bool) -> ColorDepth {
        if self.has("NO_COLOR") {
            return ColorDepth::None;
        }
        let detected = self.color_of_terminal(has_rgb);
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

    fn color_of_terminal(&self, has_rgb: bool) -> ColorDepth {
        let term = self.term();
        // GNU screen inherits the outer terminal's variables, but turns RGB into dim and basic colours.
        let is_in_screen = self.has("STY");
        if has_rgb || self.promises_rgb() {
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
    pub fn xterm_version(&self) -> Option<u32> {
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
    pub fn theme(&self) -> Option<Theme> {
        let background: u8 = self.get("COLORFGBG")?.rsplit(';').next()?.parse().ok()?;
        Some(if matches!(background, 7 | 9..=15) { Theme::Light } else { Theme::Dark })
    }

    /// Whether it runs inside a program that stands between it and the terminal, whose variables it has inherited.
    pub fn is_nested(&self) -> bool {
        ["tmux", "screen", "eterm"].iter().any(|name| self.term().starts_with(name))
            || ["STY", "ZELLIJ", "NVIM", "VIM_TERMINAL", "INSIDE_EMACS"].iter().any(|name| self.has(name))
    }
}
