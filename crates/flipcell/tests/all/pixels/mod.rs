//! Real pixels. The emulator panics at stacked images, covered text, scrolling and images that are gone.

mod choosing;
mod drawing;
mod inline;
mod quirks;
mod screen;

use flipcell::driver::Settings;
use flipcell::prelude::*;

const INKS: [Color; 4] = [Color::hex(0xff0000), Color::hex(0x00cc66), Color::hex(0x3366ff), Color::hex(0xffffff)];
/// Sixel gives each channel in hundredths.
const ROUNDING: u8 = 2;

fn terminal(variables: &str) -> Settings {
    Settings::new(variables.split(' ').filter_map(|pair| pair.split_once('='))).with_cell_size(8, 16)
}

fn tmux(answer: &str) -> Settings {
    terminal("TERM=tmux-256color COLORTERM=truecolor").with_tmux(answer)
}

/// Each way to send pixels, with its name.
fn every_way() -> [(&'static str, Settings); 5] {
    [
        ("kitty", terminal("TERM=xterm-kitty")),
        ("sixel", terminal("TERM=foot")),
        ("iterm", terminal("FLIPCELL_GRAPHICS=iterm COLORTERM=truecolor")),
        ("placeholders", tmux("on|1|8|256,RGB|kitty(0.41.1)")),
        ("tmux's sixel", tmux("off|1|8|RGB,sixel|foot(1.21.0)")),
    ]
}

/// Four frames of seeded specks, each 100 ms long, whose left or right half is transparent in turn.
fn mascot(side: u32) -> Sheet {
    let mut rng = Rng::new(5);
    let mut frame = |number: u32| {
        Sprite::from_fn(side, side, |x, _| {
            if x * 2 / side == number % 2 { *rng.pick(&INKS).unwrap() } else { Color::TRANSPARENT }
        })
    };
    Sheet::new([0, 1, 2, 3].map(&mut frame))
}
