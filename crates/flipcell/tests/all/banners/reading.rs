use flipcell::driver::Settings;
use flipcell::effect::Effect;
use flipcell::import::Importer;
use flipcell::prelude::*;
use flipcell::{Frame, Theme};

use crate::inline::Bench;

const BLACK_BAR: &str = "<rect x='1' width='6' height='4'/><rect x='3' y='1' width='2' height='2' fill='none'/>";
const BADGE: &str = "<path d='M0 0H8V3L7 4H0Z' fill='#000'/><rect x='2' y='1' width='4' height='2' fill='#fff'/>";

fn logo(content: &str, stage_keys: &str, keys: &str) -> Show {
    let svg = format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 4'>{content}</svg>");
    let scene = format!(
        "version = 1\n[stage]\nsize = [16, 4]\n{stage_keys}\n[sheet.a]\nsrc = 'a.svg'\n[[draw]]\nsprite = 'a'\nheight = 8\n{keys}"
    );
    Importer::new()
        .with_file("a.svg", svg.into_bytes())
        .with_file("a.toml", scene.into_bytes())
        .open_show("a.toml")
        .unwrap()
}

/// The colour that fills a cell.
fn color_at(frame: &Frame, col: u16, row: u16) -> Color {
    let cell = frame.get(col, row).unwrap();
    if cell.char() == ' ' { cell.bg() } else { cell.fg() }
}

/// WCAG's contrast with black, and with white.
fn contrasts(color: Color) -> [f64; 2] {
    let linear = |channel: u8| match f64::from(channel) / 255.0 {
        share @ ..0.04045 => share / 12.92,
        share => ((share + 0.055) / 1.055).powf(2.4),
    };
    let [r, g, b, _] = color.to_rgba().map(linear);
    let brightness = 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    [brightness / 0.05, 1.05 / brightness]
}

fn disc(fill: &str) -> String {
    format!("<circle cx='4' cy='2' r='2' fill='{fill}'/>")
}

fn unknown_theme() -> Settings {
    Settings::new([("COLORTERM", "truecolor")])
}

#[test]
fn a_logo_loses_its_margins() {
    assert_eq!(logo(BLACK_BAR, "", "").animation().at(Time::ZERO).bounds().size().round(), vec2(12.0, 8.0));
}

#[test]
fn a_black_logo_takes_the_text_colour_on_a_dark_theme() {
    let frame = logo(&disc("#000"), "", "").frame(Time::ZERO, Theme::Dark);
    assert_eq!((frame.get(4, 1).unwrap().char(), color_at(&frame, 4, 1)), ('█', Color::DEFAULT));
}

#[test]
fn a_logo_that_reads_keeps_its_colours() {
    assert_eq!(color_at(&logo(&disc("#000"), "", "").frame(Time::ZERO, Theme::Light), 4, 1), Color::hex(0));
    assert_eq!(color_at(&logo(&disc("#ff0"), "", "").frame(Time::ZERO, Theme::Dark), 4, 1), Color::hex(0xffff00));
}

#[test]
fn a_logo_goes_by_the_stages_background_and_not_the_terminals() {
    let on_white = logo(&disc("#000"), "background = '#fff'", "");
    assert_eq!(color_at(&on_white.frame(Time::ZERO, Theme::Dark), 4, 1), Color::hex(0));
}

#[test]
fn a_logo_can_keep_its_colours_whatever_the_background() {
    let kept = logo(&disc("#000"), "", "keep_colors = true");
    assert_eq!(color_at(&kept.frame(Time::ZERO, Theme::Dark), 4, 1), Color::hex(0));
}

#[test]
fn a_black_badge_is_lightened_only_so_far_that_its_white_letters_still_read() {
    let frame = logo(BADGE, "", "").frame(Time::ZERO, Theme::Dark);
    assert!(contrasts(color_at(&frame, 1, 1)).iter().all(|&contrast| contrast > 3.0));
    assert_eq!(color_at(&frame, 8, 1), Color::hex(0xffffff));
}

#[test]
fn on_an_unknown_theme_a_logo_reads_on_both() {
    for fill in ["#ff0", "#003", "#cff"] {
        let mut bench = Bench::of(logo(&disc(fill), "", ""), &unknown_theme(), (20, 9));
        bench.run_for(millis(50));
        assert!(contrasts(bench.terminal.background(4, 1)).iter().all(|&contrast| contrast > 2.0), "{fill}");
    }
}

#[test]
fn on_an_unknown_theme_the_colours_of_effects_read_on_both() {
    // The others also fade, which is meant to pass through the background's colour.
    for name in ["shine", "rainbow", "wave", "typewriter", "dissolve", "slide", "tv", "swirl", "glitch"] {
        let banner = Show::from(text("flipcell flipcell")).with_effect(Effect::named(name).unwrap());
        let mut bench = Bench::of(banner, &unknown_theme(), (20, 9));
        let mut colors = Vec::new();
        for _ in 0..20 {
            bench.run_for(millis(70));
            let letters = (0..17).filter(|&col| bench.terminal.glyph(col, 0) != ' ');
            colors
                .extend(letters.map(|col| bench.terminal.foreground(col, 0)).filter(|&color| color != Color::DEFAULT));
        }
        assert!(!colors.is_empty(), "{name}");
        for color in colors {
            assert!(contrasts(color).iter().all(|&contrast| contrast >= 3.0), "{name}: {color}");
        }
    }
}

#[test]
fn there_is_no_seam_where_translucent_areas_meet() {
    let overlap =
        "<rect width='8' height='4' fill='#06f' opacity='.4'/><circle cx='4' cy='2' r='1.6' fill='#06f' opacity='.4'/>";
    let frame = logo(overlap, "", "").frame(Time::ZERO, Theme::Light);
    assert!(frame.cells().all(|cell| cell.bg() != Color::DEFAULT));
}

#[test]
fn a_logo_that_fills_its_box_once_it_is_trimmed_still_reads() {
    assert_eq!(color_at(&logo(BLACK_BAR, "", "").frame(Time::ZERO, Theme::Dark), 4, 1), Color::DEFAULT);
}
