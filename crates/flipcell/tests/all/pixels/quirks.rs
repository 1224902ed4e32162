//! Terminals that go their own way, each played by a stand-in that does as its source code does.

use flipcell::driver::{InlineDriver, Settings};
use flipcell::game::Player;
use flipcell::prelude::*;

use super::screen::Bench;
use super::{mascot, terminal, tmux};

const XTERM_JS: &str = "\x1b_Gi=31;OK\x1b\\\x1bP>|xterm.js(6.1.0)\x1b\\\x1b[?62;4c";

fn written<G>(bench: &Bench<G>) -> String {
    String::from_utf8_lossy(&bench.writes.concat()).into_owned()
}

/// The emulator panics if an image that it has freed is placed.
#[test]
fn xterm_js_is_sent_each_frame_anew() {
    let mut bench = Bench::new(Player::new(mascot(64)), &terminal("TERM=xterm-256color"), 40, 12);
    bench.terminal.introduction = Some(XTERM_JS);
    bench.terminal.frees_lifted_images = true;
    bench.run_for(secs(1.0));
    assert!(bench.terminal.images_received() >= 10);
    assert_eq!(bench.terminal.images_stored(), 1);
}

#[test]
fn xterm_js_gets_an_inline_picture_back_after_text_has_lifted_it() {
    let settings = terminal("TERM_PROGRAM=vscode FLIPCELL_GRAPHICS=kitty").with_rows(2);
    let mut bench = crate::inline::Bench::of(Sheet::new([mascot(32).frames()[0].clone()]), &settings, (20, 7));
    bench.terminal.frees_lifted_images = true;
    bench.run_for(millis(50));
    bench.driver.print(b"line\n");
    assert_eq!(bench.run_for(millis(50)), "line\n%%\n%%");
}

#[test]
fn iterm2_is_sent_nothing_that_opens_a_dialog_or_fills_its_scrollback() {
    let mut bench =
        Bench::new(Player::new(mascot(64)), &terminal("TERM_PROGRAM=iTerm.app TERM=xterm-256color"), 40, 12);
    bench.terminal.introduction = Some("\x1b_Gi=31;OK\x1b\\\x1bP>|iTerm2 3.6.11\x1b\\\x1b[?64;4c");
    bench.run_for(secs(1.0));
    bench.driver.leave();
    bench.run_for(secs(1.0));
    assert!(bench.terminal.images_received() > 0 && bench.driver.has_left());
    for harmful in ["\x1b]1337;File", "\x1b[2J", "\x1b[H\x1b[J"] {
        assert!(!written(&bench).contains(harmful), "{harmful:?}");
    }
}

#[test]
fn vs_code_gets_blocks_in_place_of_glyphs_whose_colours_it_would_change() {
    let screen = |variables: &str, mode: Mode| {
        let show = Show::new(rect(0.5, 1.0).fill(Color::RED), Stage::new(1, 1).with_mode(mode));
        let mut bench = Bench::new(Player::new(show), &terminal(variables), 1, 1);
        bench.run_for(millis(50));
        bench.terminal.screen()
    };
    assert_eq!(screen("TERM=xterm-256color", Mode::Braille), "⠃");
    assert_eq!(screen("TERM_PROGRAM=vscode", Mode::Braille), "▘");
    assert_eq!(screen("TERM_PROGRAM=vscode FLIPCELL_MODE=braille", Mode::Half), "⠃");
}

#[test]
fn a_docked_picture_is_in_cells_in_foot_which_would_scroll_its_image() {
    let has_sixel = |variables: &str| {
        let mut bytes = Vec::new();
        InlineDriver::docked(mascot(128), &terminal(variables), (80, 24)).output(Time::ZERO, &mut bytes);
        String::from_utf8_lossy(&bytes).contains("\x1bP0;")
    };
    assert_eq!(["TERM=mlterm", "TERM=foot"].map(has_sixel), [true, false]);
}

/// The sixel images of a still, each with the height that it declares.
fn stills_in_tmux(picture: Sprite, cell_height: u16, window: (u16, u16)) -> Vec<(String, usize)> {
    let settings: Settings =
        tmux("off|1|9|RGB,sixel|foot(1.21.0)").with_cell_size(9, cell_height).with_rows(window.1 - 2);
    let mut bytes = Vec::new();
    InlineDriver::new(Sheet::new([picture]), &settings, window).output(Time::ZERO, &mut bytes);
    let height = |image: &str| image.split(['#', ';']).nth(4).unwrap().parse().unwrap();
    String::from_utf8_lossy(&bytes).split("\x1bP").skip(1).map(|image| (image.to_owned(), height(image))).collect()
}

/// tmux rounds a height up to a multiple of six, and drops an image when a row that it reaches is written on.
#[test]
fn in_tmux_a_sixel_never_reaches_the_row_below_it() {
    for cell_height in 13..=26 {
        let images = stills_in_tmux(Sprite::from_fn(150, 150, |_, _| Color::RED), cell_height, (40, 7));
        let [(_, height)] = images[..] else { panic!("{} images", images.len()) };
        assert!(height.next_multiple_of(6) <= height.next_multiple_of(cell_height.into()), "{cell_height}");
    }
}

#[test]
fn in_tmux_a_large_sixel_is_few_images_that_each_fit_its_buffer() {
    let mut rng = Rng::new(1);
    let grain = Sprite::from_fn(1800, 1000, |_, _| Color::hex(rng.int(0..0x100_0000) as u32));
    let images = stills_in_tmux(grain, 19, (200, 55));
    assert!((2..=9).contains(&images.len()), "{}", images.len());
    assert!(images.iter().all(|(image, _)| image.len() < 1 << 20));
}
