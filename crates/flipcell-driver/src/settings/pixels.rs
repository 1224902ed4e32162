//! What is known of a terminal's pixels, and what the user wants of them.

use flipcell_core::color::ColorDepth;
use flipcell_core::encode::pixels::{Dialect, Protocol};
use flipcell_core::frame::Mode;
use flipcell_core::frame::raster::CellSize;
use flipcell_core::geom::Size;
use flipcell_core::scene::{Graphics, Medium, Stage};

use super::Settings;
use super::environment::Environment;
use crate::HAS_PIXELS;
use crate::terminal_replies::Claims;
use crate::terminals::{Program, Quirks};

/// A VT340's, which Windows Terminal scales from.
const GUESSED_CELL: CellSize = CellSize { width: 10, height: 20 };
/// One for transparency, and black and white.
const FEWEST_REGISTERS: u16 = 3;
const FIRST_KITTY_WITH_PLACEHOLDERS: [u32; 2] = [0, 28];

#[derive(Clone, Debug)]
pub(super) struct Pixels {
    pub wish: Graphics,
    known: Option<Protocol>,
    cell: Option<CellSize>,
    /// The host cannot measure a cell, so that it has no size says nothing of the terminal.
    is_unmeasured: bool,
    dithers: bool,
    seed: u32,
}

impl Pixels {
    pub fn read(environment: &Environment, quirks: Quirks, is_terminal: bool, has_mode: bool) -> Self {
        let usual = if has_mode { Graphics::Off } else { Graphics::Auto };
        Self {
            wish: if is_terminal { environment.parsed("FLIPCELL_GRAPHICS").unwrap_or(usual) } else { Graphics::Off },
            known: quirks.protocol,
            cell: None,
            is_unmeasured: false,
            dithers: environment.flag("FLIPCELL_DITHER") == Some(true),
            seed: 0,
        }
    }
}

/// How pixels can be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PixelProtocol {
    pub dialect: Dialect,
    pub cell: CellSize,
}

/// Whether a stage is drawn in pixels or in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MediumChoice {
    /// It would be best in pixels, whether or not they can be had.
    pub wants_pixels: bool,
    /// How its pixels are sent, if it is drawn in them.
    pub pixel_protocol: Option<PixelProtocol>,
    pub medium: Medium,
}

impl PixelProtocol {
    pub fn medium(self) -> Medium {
        Medium { spare_rows: self.dialect.spare_rows(), ..Medium::of_pixels(self.cell) }
    }

    pub fn graphics(self) -> Graphics {
        match self.dialect.protocol {
            Protocol::Kitty => Graphics::Kitty,
            Protocol::Sixel => Graphics::Sixel,
            Protocol::Iterm => Graphics::Iterm,
        }
    }
}

fn protocol_named(graphics: Graphics) -> Option<Protocol> {
    match graphics {
        Graphics::Kitty => Some(Protocol::Kitty),
        Graphics::Sixel => Some(Protocol::Sixel),
        Graphics::Iterm => Some(Protocol::Iterm),
        _ => None,
    }
}

impl Settings {
    /// What to ask of `tmux display-message -p`, for [`with_tmux`](Settings::with_tmux).
    pub const TMUX_QUESTION: &str =
        "#{allow-passthrough}|#{sixel_support}|#{client_cell_width}|#{client_termfeatures}|#{client_termtype}";

    /// Overrides whether stages are drawn in real pixels. A protocol is used whatever the terminal is thought to be.
    pub fn with_graphics(mut self, graphics: Graphics) -> Self {
        self.pixels.wish = graphics;
        self
    }

    /// Overrides whether colours that the terminal lacks are mixed from those that it has, in half blocks.
    pub fn with_dither(mut self, dithers: bool) -> Self {
        self.pixels.dithers = dithers;
        self
    }

    /// Says how many pixels a cell has: those of the window, divided by its cells. Zero means that it is not known.
    pub fn with_cell_size(mut self, width: u16, height: u16) -> Self {
        self.set_cell_size(width, height);
        self
    }

    /// Says that the host has no way to measure a cell. Terminals that scale images to their cells still get pixels.
    pub fn with_unmeasured_cells(mut self) -> Self {
        self.pixels.is_unmeasured = true;
        self
    }

    /// Gives a random number, which keeps this program's images apart from those of others in the same terminal.
    pub fn with_seed(mut self, seed: u32) -> Self {
        self.pixels.seed = seed;
        self
    }

    /// Takes tmux's answer to [`TMUX_QUESTION`](Settings::TMUX_QUESTION). Without one, there are no pixels in tmux.
    pub fn with_tmux(mut self, answer: &str) -> Self {
        let fields: Vec<&str> = answer.trim().splitn(5, '|').collect();
        let &[passthrough, sixel_support, cell_width, features, terminal] = &fields[..] else { return self };
        let has = |wanted: &str| features.split(',').any(|name| name == wanted);
        let kitty_version = terminal
            .strip_prefix("kitty(")
            .map(|version| version.split('.').map_while(|part| part.parse::<u32>().ok()));
        let has_placeholders = terminal.starts_with("ghostty")
            || kitty_version.is_some_and(|version| version.ge(FIRST_KITTY_WITH_PLACEHOLDERS));
        if !self.is_in_tmux() || matches!(cell_width, "" | "0") {
            return self;
        }
        // A placeholder's colour names its image, so it must arrive exactly.
        if matches!(passthrough, "1" | "on" | "all") && has_placeholders && has("RGB") {
            self.pixels.known = Some(Protocol::Kitty);
        } else if sixel_support == "1" && has("sixel") {
            self.pixels.known = Some(Protocol::Sixel);
        }
        self
    }

    /// What the user wants of real pixels.
    pub fn graphics(&self) -> Graphics {
        self.pixels.wish
    }

    #[doc(hidden)]
    pub fn is_in_tmux(&self) -> bool {
        self.program == Program::Tmux
    }

    /// Returns whether it has changed.
    pub(crate) fn set_cell_size(&mut self, width: u16, height: u16) -> bool {
        let cell = CellSize::new(width, height);
        std::mem::replace(&mut self.pixels.cell, cell) != cell
    }

    /// Whether the user has named a protocol, which is then kept to whatever happens.
    pub(crate) fn insists_on_pixels(&self) -> bool {
        protocol_named(self.pixels.wish).is_some()
    }

    /// Whether the terminal's answers could tell more of its pixels, and asking does no harm.
    pub(crate) fn may_ask_about_pixels(&self) -> bool {
        let Pixels { wish, known, cell, .. } = self.pixels;
        let is_settled =
            cell.is_some() && matches!(protocol_named(wish).or(known), Some(Protocol::Kitty | Protocol::Iterm));
        !(is_settled || self.quirks.is_multiplexer || self.quirks.prints_queries)
    }

    pub(crate) fn cell_size(&self, claims: Claims) -> Option<CellSize> {
        self.pixels.cell.or(claims.cell)
    }

    /// How to draw pixels here, if there is a way. A stage's `own` choice picks among the protocols that are known.
    #[inline]
    pub(crate) fn pixel_protocol(&self, claims: Claims, own: Graphics) -> Option<PixelProtocol> {
        if !HAS_PIXELS {
            return None;
        }
        let cell = self.cell_size(claims);
        let protocol = match protocol_named(self.pixels.wish) {
            // tmux would neither draw them nor know where they are.
            Some(Protocol::Iterm) if self.is_in_tmux() => return None,
            Some(named) => named,
            None if !self.is_terminal || self.color == ColorDepth::None => return None,
            None if cell.is_none() => {
                self.pixels.known.filter(|&known| self.pixels.is_unmeasured && known != Protocol::Sixel)?
            }
            None => self.known_protocol(claims, protocol_named(own))?,
        };
        let dialect = Dialect {
            protocol,
            is_in_tmux: self.is_in_tmux(),
            frees_lifted_images: self.quirks.frees_lifted_images || claims.program.quirks().frees_lifted_images,
            registers: claims.registers.unwrap_or(u16::MAX).clamp(FEWEST_REGISTERS, Dialect::MOST_REGISTERS),
            backdrop: claims.background.filter(|_| claims.program == Program::Xterm),
            seed: self.pixels.seed,
        };
        Some(PixelProtocol { dialect, cell: cell.unwrap_or(GUESSED_CELL) })
    }

    fn known_protocol(&self, claims: Claims, preferred: Option<Protocol>) -> Option<Protocol> {
        let named = claims.program.quirks();
        let is_believed = !self.quirks.is_multiplexer && !named.is_multiplexer;
        let claimed =
            [named.protocol, claims.has_kitty.then_some(Protocol::Kitty), claims.has_sixel.then_some(Protocol::Sixel)];
        let claimed = claimed.into_iter().flatten().filter(move |_| is_believed);
        let mut known = self.pixels.known.into_iter().chain(claimed);
        known.clone().find(|&protocol| Some(protocol) == preferred).or(known.next())
    }

    /// Whether a docked picture can be in pixels.
    pub(crate) fn can_dock_pixels(&self, claims: Claims) -> bool {
        !(self.quirks.scrolls_docked_images || claims.program.quirks().scrolls_docked_images)
    }

    /// Chooses between pixels and cells, for a stage in a window of this terminal.
    pub(crate) fn choose_medium(&self, claims: Claims, stage: Stage, window: Size) -> MediumChoice {
        let wants_pixels = stage.wants_pixels(self.graphics(), window);
        match self.pixel_protocol(claims, stage.graphics()).filter(|_| wants_pixels) {
            Some(pixel_protocol) => {
                MediumChoice { wants_pixels, pixel_protocol: Some(pixel_protocol), medium: pixel_protocol.medium() }
            }
            None => MediumChoice { wants_pixels, ..self.choose_cells(claims) },
        }
    }

    /// The choice where pixels are not to be considered.
    pub(crate) fn choose_cells(&self, claims: Claims) -> MediumChoice {
        MediumChoice { wants_pixels: false, pixel_protocol: None, medium: self.medium_of_cells(claims) }
    }

    /// What characters are drawn on.
    pub(crate) fn medium_of_cells(&self, claims: Claims) -> Medium {
        let has_few_colors = matches!(self.color, ColorDepth::Ansi16 | ColorDepth::Ansi256);
        let is_free = self.is_terminal && self.mode.is_none() && self.color != ColorDepth::None;
        Medium {
            cell: self.cell_size(claims),
            finest: if is_free { self.quirks.finest_mode } else { Mode::Half },
            is_colorless: self.color == ColorDepth::None,
            needs_blocks: is_free && self.quirks.forces_contrast,
            dither: (self.pixels.dithers && has_few_colors).then_some(self.color),
            ..Medium::default()
        }
    }
}
