//! What differs between a terminal and a phone.

use flipcell::Graphics;
use flipcell::prelude::*;

/// The smallest window that the games play in. It is a row short of 80x24, to leave room for tmux's status line.
pub const LEAST: Size = Size::new(80, 23);
/// A phone has room for fewer letters that can be read. It has real pixels, so the art can shrink.
const LEAST_ON_TOUCH_SCREEN: Size = Size::new(48, 18);

/// How a game is being played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    TouchScreen,
}

impl Device {
    pub fn new(is_touch_screen: bool) -> Self {
        if is_touch_screen { Self::TouchScreen } else { Self::Keyboard }
    }

    pub fn least_size(self) -> Size {
        match self {
            Self::Keyboard => LEAST,
            Self::TouchScreen => LEAST_ON_TOUCH_SCREEN,
        }
    }

    pub fn stage(self) -> Stage {
        match self {
            Self::Keyboard => Stage::window(),
            Self::TouchScreen => Stage::window().with_graphics(Graphics::On),
        }
    }
}

/// Advice that names keys, and the same for the buttons of a touch screen.
#[derive(Clone, Copy, Debug)]
pub struct Advice {
    pub keys: &'static str,
    pub buttons: &'static str,
}

impl Advice {
    /// Advice that names neither.
    pub const fn general(words: &'static str) -> Self {
        Self { keys: words, buttons: words }
    }

    pub fn on(self, device: Device) -> &'static str {
        match device {
            Device::Keyboard => self.keys,
            Device::TouchScreen => self.buttons,
        }
    }

    pub fn in_view(self, view: &View) -> &'static str {
        self.on(Device::new(view.is_touch_screen()))
    }
}

/// Whether status lines must be short.
pub fn is_narrow(window: Size) -> bool {
    window.cols < LEAST.cols
}

/// How much art is scaled in a window, if it needs so many units. It grows only by whole steps, which keeps it crisp.
///
/// Where it shrinks, a tile of this width stays a whole number of units, or hairlines would show between tiles.
pub fn zoom(window: Size, needed: Vec2, tile: f64) -> f64 {
    let fitting = |needed: Vec2| (window.units().x / needed.x).min(window.units().y / needed.y);
    if window.holds(LEAST) { fitting(needed).floor().max(1.0) } else { (fitting(LEAST.units()) * tile).floor() / tile }
}
