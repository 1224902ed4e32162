//! The terminals that need a way of their own: how each is known, and its quirks.

use flipcell_core::encode::pixels::Protocol;
use flipcell_core::frame::Mode;

use crate::settings::Environment;

const FIRST_KONSOLE_WITH_IMAGES: u32 = 22_12_00;
const FIRST_VTE_WITH_SEXTANTS: u32 = 60_00;
const FIRST_VTE_WITH_OCTANTS: u32 = 78_00;
const FIRST_GHOSTTY_WITH_OCTANTS: [u32; 3] = [1, 1, 1];
/// The one that came with macOS 26.
const FIRST_APPLE_TERMINAL_WITH_RGB: [u32; 1] = [464];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Program {
    AppleTerminal,
    Emacs,
    Foot,
    Ghostty,
    ITerm2,
    Kitty,
    Konsole,
    LinuxConsole,
    Mintty,
    Mlterm,
    Tmux,
    Vt100,
    Vte,
    Warp,
    WezTerm,
    /// The old one, without Windows Terminal around it.
    WindowsConsole,
    Xterm,
    /// In VS Code and many others.
    XtermJs,
    Zellij,
    #[default]
    Other,
}

/// How a terminal differs from the usual. Each `false` is the usual.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quirks {
    /// The protocol for images that it is best at, whatever others it claims.
    pub protocol: Option<Protocol>,
    /// The finest blocks that it draws by itself, whatever its font has.
    pub finest_mode: Mode,
    /// It has 24-bit colour, though it may not say so.
    pub has_rgb: bool,
    /// What it claims says nothing of the terminal around it.
    pub is_multiplexer: bool,
    /// It shows the queries that it does not know as text.
    pub prints_queries: bool,
    /// It cannot insert and delete characters, or loses colours when it does.
    pub shifts_badly: bool,
    /// Lines that scroll out of a region may never reach its scrollback.
    pub loses_region_lines: bool,
    /// When a region scrolls, the images below it move up too.
    pub scrolls_docked_images: bool,
    /// It saves the screen in its scrollback when all of it is erased, or scrolled.
    pub saves_erased_screens: bool,
    /// Under kitty's protocol, it frees an image that is only taken off the screen.
    pub frees_lifted_images: bool,
    /// It changes the colour of any glyph but blocks and lines, until that stands out from its background.
    pub forces_contrast: bool,
    /// It offers win32-input-mode on every system, and that works only on Windows.
    pub has_false_win32_keys: bool,
}

impl Program {
    /// The terminal that some variables name.
    pub(crate) fn of_environment(environment: &Environment) -> Self {
        let term = environment.term();
        let is_term = |name: &str| term.starts_with(name);
        // A terminal that was started from another has inherited its variables, but has set `TERM` anew.
        let is_plain_term = matches!(term, "xterm-256color" | "xterm");
        match environment.get("TERM_PROGRAM") {
            _ if is_term("tmux") || (is_term("screen") && environment.has("TMUX")) => Self::Tmux,
            _ if environment.has("ZELLIJ") => Self::Zellij,
            _ if is_term("eterm") => Self::Emacs,
            _ if is_term("xterm-kitty") => Self::Kitty,
            _ if is_term("xterm-ghostty") => Self::Ghostty,
            _ if is_term("foot") => Self::Foot,
            _ if is_term("mlterm") => Self::Mlterm,
            _ if is_term("vt100") || is_term("vt52") => Self::Vt100,
            Some("vscode") => Self::XtermJs,
            _ if environment.xterm_version().is_some() => Self::Xterm,
            Some("Apple_Terminal") => Self::AppleTerminal,
            Some("iTerm.app") => Self::ITerm2,
            Some("WarpTerminal") => Self::Warp,
            Some("WezTerm") => Self::WezTerm,
            _ if term == "linux" => Self::LinuxConsole,
            Some(_) => Self::Other,
            // This one crosses SSH.
            None if environment.get("LC_TERMINAL") == Some("iTerm2") => Self::ITerm2,
            None if is_plain_term && environment.parsed("KONSOLE_VERSION") >= Some(FIRST_KONSOLE_WITH_IMAGES) => {
                Self::Konsole
            }
            None if is_plain_term && environment.parsed("VTE_VERSION") >= Some(FIRST_VTE_WITH_SEXTANTS) => Self::Vte,
            None if environment.is_windows() && term.is_empty() && !environment.has("WT_SESSION") => {
                Self::WindowsConsole
            }
            None => Self::Other,
        }
    }

    /// The terminal that gives this answer to XTVERSION.
    pub(crate) fn of_version(version: &str) -> Self {
        match version.split([' ', '(']).next().unwrap_or_default() {
            "foot" => Self::Foot,
            "ghostty" => Self::Ghostty,
            "iTerm2" => Self::ITerm2,
            "kitty" => Self::Kitty,
            "mintty" => Self::Mintty,
            "tmux" => Self::Tmux,
            "WezTerm" => Self::WezTerm,
            "XTerm" => Self::Xterm,
            "xterm.js" => Self::XtermJs,
            "Zellij" => Self::Zellij,
            _ => Self::Other,
        }
    }

    /// What is so of every version of it.
    pub(crate) fn quirks(self) -> Quirks {
        let usual = Quirks::default();
        let kitty = Some(Protocol::Kitty);
        let sixel = Some(Protocol::Sixel);
        match self {
            Self::AppleTerminal | Self::LinuxConsole => Quirks { prints_queries: true, ..usual },
            Self::Emacs => Quirks { shifts_badly: true, loses_region_lines: true, ..usual },
            Self::Foot => Quirks { protocol: sixel, finest_mode: Mode::Sextant, scrolls_docked_images: true, ..usual },
            Self::Ghostty => Quirks { protocol: kitty, finest_mode: Mode::Octant, ..usual },
            // It asks the user's leave for each image in its own protocol, and under kitty's it leaks a texture for each.
            Self::ITerm2 => Quirks { protocol: sixel, saves_erased_screens: true, frees_lifted_images: true, ..usual },
            Self::Kitty => Quirks { protocol: kitty, finest_mode: Mode::Sextant, ..usual },
            Self::Konsole => Quirks { protocol: kitty, ..usual },
            Self::Mintty => Quirks { protocol: Some(Protocol::Iterm), ..usual },
            Self::Mlterm => Quirks { protocol: sixel, ..usual },
            Self::Tmux => Quirks { is_multiplexer: true, ..usual },
            Self::Vt100 => Quirks { shifts_badly: true, ..usual },
            Self::Vte => Quirks { finest_mode: Mode::Sextant, ..usual },
            Self::Warp | Self::WindowsConsole => Quirks { loses_region_lines: true, ..usual },
            // It starts a thread and writes files for each PNG, and shows black if that is slow.
            Self::WezTerm => {
                Quirks { protocol: sixel, finest_mode: Mode::Sextant, has_false_win32_keys: true, ..usual }
            }
            Self::XtermJs => Quirks { frees_lifted_images: true, forces_contrast: true, ..usual },
            // It keeps them from version 0.44.1, but no variable gives its version.
            Self::Zellij => Quirks { is_multiplexer: true, loses_region_lines: true, ..usual },
            Self::Xterm | Self::Other => usual,
        }
    }

    /// The same, with what the variables add: its version, and whether something stands between it and us.
    pub(crate) fn quirks_in(self, environment: &Environment) -> Quirks {
        let version = environment.get("TERM_PROGRAM_VERSION").unwrap_or_default();
        let version = Vec::from_iter(version.split(['.', '-']).map_while(|part| part.parse::<u32>().ok()));
        let mut quirks = self.quirks();
        match self {
            Self::AppleTerminal => quirks.has_rgb = version[..] >= FIRST_APPLE_TERMINAL_WITH_RGB[..],
            Self::Ghostty if !version.is_empty() && version[..] < FIRST_GHOSTTY_WITH_OCTANTS[..] => {
                quirks.finest_mode = Mode::Sextant;
            }
            Self::Vte if environment.parsed("VTE_VERSION") >= Some(FIRST_VTE_WITH_OCTANTS) => {
                quirks.finest_mode = Mode::Octant;
            }
            _ => {}
        }
        if environment.is_nested() {
            quirks = Quirks { protocol: None, finest_mode: Mode::Half, is_multiplexer: true, ..quirks };
        }
        quirks
    }
}
