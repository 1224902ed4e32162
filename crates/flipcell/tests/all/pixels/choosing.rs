//! Who gets pixels, and by which protocol.

use flipcell::Graphics;
use flipcell::driver::Settings;
use flipcell::game::Player;
use flipcell::prelude::*;

use super::screen::Bench;
use super::{mascot, terminal, tmux};

fn protocol_in(bytes: &[u8]) -> &'static str {
    let text = String::from_utf8_lossy(bytes);
    let signs = [("tmux;", "placeholders"), ("_Ga=T", "kitty"), ("\x1bP0;", "sixel"), ("]1337", "iterm")];
    signs.into_iter().find(|(sign, _)| text.contains(sign)).map_or("cells", |(_, name)| name)
}

/// What the first frame is sent in, and then those after the terminal has introduced itself.
fn protocols(show: impl Into<Show>, settings: &Settings, introduction: Option<&'static str>) -> [&'static str; 2] {
    let mut bench = Bench::new(Player::new(show), settings, 40, 12);
    bench.terminal.introduction = introduction;
    bench.run_for(millis(350));
    // Before it come the modes and the questions.
    [protocol_in(&bench.writes[1]), protocol_in(&bench.writes[bench.writes.len() - 1])]
}

#[test]
fn the_environment_alone_decides_the_first_frame() {
    for (variables, expected) in [
        ("TERM=xterm-kitty", "kitty"),
        ("TERM=xterm-ghostty", "kitty"),
        ("TERM=xterm-256color KONSOLE_VERSION=221203", "kitty"),
        ("TERM=foot-extra", "sixel"),
        ("TERM=xterm-256color LC_TERMINAL=iTerm2", "sixel"),
        ("TERM_PROGRAM=WezTerm", "sixel"),
        ("TERM=xterm-256color", "cells"),
        ("TERM=xterm-256color FLIPCELL_GRAPHICS=on", "cells"),
        ("TERM=xterm-256color FLIPCELL_GRAPHICS=iterm", "iterm"),
        ("TERM=xterm-256color KONSOLE_VERSION=211203", "cells"),
        ("TERM=xterm-256color KONSOLE_VERSION=221203 TERM_PROGRAM=vscode", "cells"),
        ("TERM=xterm KONSOLE_VERSION=221203 XTERM_VERSION=XTerm(379)", "cells"),
        ("TERM=screen-256color LC_TERMINAL=iTerm2", "cells"),
        ("TERM=xterm-kitty ZELLIJ=0", "cells"),
        ("TERM=xterm-kitty FLIPCELL_GRAPHICS=off", "cells"),
        ("TERM=xterm-kitty FLIPCELL_MODE=half", "cells"),
        ("TERM=xterm-kitty NO_COLOR=1", "cells"),
    ] {
        assert_eq!(protocols(mascot(64), &terminal(variables), None), [expected; 2], "{variables}");
    }
}

#[test]
fn an_unknown_cell_size_means_cells() {
    assert_eq!(protocols(mascot(64), &terminal("TERM=xterm-kitty").with_cell_size(0, 0), None), ["cells"; 2]);
}

#[test]
fn a_chosen_mode_wins_over_turning_graphics_on() {
    let settings = terminal("TERM=xterm-kitty").with_graphics(Graphics::On).with_mode(Mode::Half);
    assert_eq!(protocols(mascot(64), &settings, None), ["cells"; 2]);
}

#[test]
fn the_terminals_replies_choose_the_protocol_after_the_first_frame() {
    let unknown = terminal("TERM=xterm-256color").with_cell_size(0, 0);
    for (introduction, expected) in [
        ("\x1b[6;16;8t\x1b[?62;4;22c", "sixel"),
        ("\x1b_Gi=31;OK\x1b\\\x1b[6;16;8t\x1b[?62;4c", "kitty"),
        ("\x1b_Gi=31;OK\x1b\\\x1bP>|WezTerm 2025\x1b\\\x1b[6;16;8t\x1b[?65;4c", "sixel"),
        ("\x1b_Gi=31;OK\x1b\\\x1bP>|iTerm2 3.6.11\x1b\\\x1b[6;16;8t\x1b[?64;4c", "sixel"),
        ("\x1bP>|mintty 3.7\x1b\\\x1b[6;16;8t\x1b[?64;4c", "iterm"),
        ("\x1b[?62;4;22c", "cells"),
        ("\x1b[6;16;8t\x1b[?4;14;42c", "cells"),
        ("\x1bP>|tmux 3.4\x1b\\\x1b[6;16;8t\x1b[?1;2;4c", "cells"),
    ] {
        assert_eq!(protocols(mascot(64), &unknown, Some(introduction)), ["cells", expected], "{introduction:?}");
    }
}

#[test]
fn tmux_gets_what_the_terminal_around_it_can_show() {
    for (answer, expected) in [
        ("on|0|8|RGB|ghostty 1.3.0", "placeholders"),
        ("all|1|8|RGB|kitty(0.28.0)", "placeholders"),
        ("on|1|8|RGB|kitty(0.26.5)", "cells"),
        ("off|1|8|RGB|kitty(0.41.1)", "cells"),
        ("on|1|8|256|kitty(0.41.1)", "cells"),
        ("off|1|8|sixel|XTerm(379)", "sixel"),
        ("off||8|sixel|XTerm(379)", "cells"),
        ("off|1|0|sixel|XTerm(379)", "cells"),
        ("", "cells"),
    ] {
        assert_eq!(protocols(mascot(64), &tmux(answer), Some("\x1b[?1;2;4c")), [expected; 2], "{answer}");
    }
}

#[test]
fn no_graphics_query_is_sent_where_it_would_show_as_text_or_a_title() {
    for variables in ["TERM_PROGRAM=Apple_Terminal", "TERM=screen STY=1", "TERM=tmux-256color", "TERM=linux"] {
        let mut bench = Bench::new(Player::new(mascot(64)), &terminal(variables), 40, 12);
        bench.run_for(millis(300));
        assert!(!String::from_utf8_lossy(&bench.writes.concat()).contains("\x1b_"), "{variables}");
    }
}

fn protocol_in_kitty(side: u32, change: fn(Stage) -> Stage) -> &'static str {
    let show = Show::from(mascot(side));
    let stage = change(show.stage());
    protocols(show.with_stage(stage), &terminal("TERM=xterm-kitty"), None)[1]
}

#[test]
fn what_half_blocks_show_exactly_stays_in_cells() {
    assert_eq!(protocol_in_kitty(24, |stage| stage), "cells");
    assert_eq!(protocol_in_kitty(25, |stage| stage), "kitty");
}

#[test]
fn a_stage_can_ask_for_pixels_or_cells() {
    assert_eq!(protocol_in_kitty(24, |stage| stage.with_graphics(Graphics::On)), "kitty");
    assert_eq!(protocol_in_kitty(24, |stage| stage.with_graphics(Graphics::Sixel)), "kitty");
    assert_eq!(protocol_in_kitty(64, |stage| stage.with_graphics(Graphics::Off)), "cells");
    assert_eq!(protocol_in_kitty(64, |stage| stage.with_mode(Mode::Braille)), "cells");
}

fn screen_of(picture: Sprite, settings: &Settings, cols: u16, rows: u16) -> Bench<Player> {
    let mut bench = Bench::new(Player::new(Sheet::new([picture])), settings, cols, rows);
    bench.run_for(millis(50));
    bench
}

#[test]
fn without_pixels_a_photo_gets_the_finest_blocks_that_the_terminal_draws() {
    let corner = || Sprite::from_fn(24, 48, |x, y| if x < 12 && y < 12 { Color::hex(0xffffff) } else { Color::hex(0) });
    for (variables, glyph) in [
        ("TERM=xterm-256color VTE_VERSION=7006", "\u{1fb00}"),
        ("TERM=xterm-256color VTE_VERSION=7800", "\u{1cea8}"),
        ("TERM=xterm-kitty FLIPCELL_GRAPHICS=off", "\u{1fb00}"),
        ("TERM=xterm-kitty FLIPCELL_MODE=half", "▀"),
        ("TERM=xterm-256color", "▀"),
    ] {
        assert_eq!(screen_of(corner(), &terminal(variables), 1, 1).terminal.screen(), glyph, "{variables}");
    }
}

fn square_gradient_in_ascii(cell_height: u16) -> String {
    let photo = Sprite::from_fn(400, 400, |x, _| Color::rgb(255, 255, 255).mix(Color::hex(0), f64::from(x) / 400.0));
    let ascii = terminal("TERM=xterm-256color FLIPCELL_MODE=ascii").with_cell_size(8, cell_height);
    screen_of(photo, &ascii, 20, 30).terminal.screen().trim().into()
}

#[test]
fn a_square_photo_stays_square_in_cells_of_any_height() {
    assert_eq!([16, 20].map(|cell_height| square_gradient_in_ascii(cell_height).lines().count()), [10, 8]);
}

#[test]
fn ascii_shades_a_photo_with_a_ramp_of_characters() {
    assert_eq!(square_gradient_in_ascii(20).lines().next(), Some("@@@%%###**++==--::."));
}

/// The upper colour of each of the 8x4 cells that show a plain teal picture.
fn shown_teal(variables: &str) -> Vec<[u8; 4]> {
    let teal = Sprite::from_fn(64, 64, |_, _| Color::hex(0x206058));
    let terminal = screen_of(teal, &terminal(variables), 8, 4).terminal;
    let screen = terminal.screen();
    let upper = |col, row| match screen.lines().nth(row as usize).and_then(|line| line.chars().nth(col as usize)) {
        Some('▀') => terminal.foreground(col, row),
        _ => terminal.background(col, row),
    };
    (0..32).map(|index| upper(index % 8, index / 8).to_rgba()).collect()
}

#[test]
fn dithering_brings_sixteen_colours_closer_to_the_true_one() {
    let error = |colours: &[[u8; 4]]| -> i32 {
        let mean = |channel: usize| colours.iter().map(|colour| i32::from(colour[channel])).sum::<i32>() / 32;
        [0x20, 0x60, 0x58].iter().enumerate().map(|(channel, wanted)| (mean(channel) - wanted).abs()).sum()
    };
    assert!(error(&shown_teal("TERM=xterm FLIPCELL_DITHER=1")) < error(&shown_teal("TERM=xterm")));
}

#[test]
fn dithering_uses_a_repeating_pattern() {
    let dithered = shown_teal("TERM=xterm FLIPCELL_DITHER=1");
    assert_eq!(dithered[..16], dithered[16..]);
}

#[test]
fn a_game_that_starts_to_want_pixels_gets_them_without_a_resize() {
    struct Late(Time);
    impl Game for Late {
        fn tick(&mut self, tick: &mut Tick) {
            self.0 = tick.time();
        }

        fn render(&self, view: &View) -> Scene {
            circle(4.0).at((view.time().as_secs() * 20.0, 8.0)).fill(Color::RED)
        }

        fn stage(&self) -> Stage {
            Stage::new(40, 12).with_graphics(if self.0 < millis(200) { Graphics::Off } else { Graphics::On })
        }
    }
    let mut bench = Bench::new(Late(Time::ZERO), &terminal("TERM=xterm-256color"), 40, 12);
    bench.terminal.introduction = Some("\x1b[6;16;8t\x1b[?62;22c");
    bench.run_for(millis(150));
    assert!(!String::from_utf8_lossy(&bench.writes.concat()).contains("\x1b_Gi=31"));
    bench.terminal.introduction = Some("\x1b_Gi=31;OK\x1b\\\x1b[6;16;8t\x1b[?62;22c");
    bench.run_for(millis(300));
    assert_eq!(protocol_in(&bench.writes.concat()), "kitty");
}
