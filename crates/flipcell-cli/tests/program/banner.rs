//! From a logo to a banner.

use flipcell_testkit::Pty;

use crate::desk::{Desk, assert_ends_well};

const LOGO: &str =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle cx='4' cy='4' r='4' fill='#e03'/></svg>";

fn desk_with_logo() -> Desk {
    let desk = Desk::new();
    desk.write("logo.svg", LOGO);
    desk
}

/// The rows that a shell line leaves in a window of so many columns.
fn rows_left_by(desk: &Desk, line: &str, cols: u16) -> Vec<String> {
    let mut pty = Pty::spawn(&["sh", "-c", &desk.script(line)], cols, 24);
    assert_ends_well(&mut pty);
    pty.emulator.screen().lines().map(String::from).collect()
}

#[test]
fn a_banner_of_a_logo_has_no_mistakes_with_or_without_a_title() {
    let desk = desk_with_logo();
    for (name, flags) in
        [("a", "--logo logo.svg"), ("b", "--title Hi"), ("c", "--logo logo.svg --title 'Say \"hi\" \\'")]
    {
        desk.ok(&format!("flipcell new {name}.toml {flags} && flipcell check {name}.toml"));
    }
}

#[test]
fn it_names_its_logo_from_its_own_folder() {
    let desk = desk_with_logo();
    assert!(desk.ok("mkdir art; flipcell new art/a.toml --logo logo.svg; cat art/a.toml").contains("\"../logo.svg\""));
}

#[test]
fn it_plays_once_and_is_whole_in_a_narrow_window() {
    let desk = desk_with_logo();
    desk.ok("flipcell new a.toml --logo logo.svg --title Acmeworks");
    let rows = rows_left_by(&desk, "flipcell play a.toml --inline --speed 10", 30);
    assert!(rows.len() > 3 && rows[rows.len() / 2].ends_with("Acmeworks"), "{rows:?}");
    assert_eq!(rows_left_by(&desk, "flipcell play a.toml --inline --speed 10", 12), ["Acmeworks"]);
}

#[test]
fn the_plain_starter_plays_once_and_fits_too() {
    assert_eq!(
        rows_left_by(&Desk::new(), "flipcell new >/dev/null; flipcell play banner.toml --inline --speed 10", 12),
        ["Hello!"]
    );
}

#[test]
fn nothing_is_written_for_a_logo_or_a_font_that_is_wrong() {
    let desk = desk_with_logo();
    desk.write("words.txt", "hello");
    for (flags, message) in [
        ("--logo none.svg", "no such file"),
        ("--logo words.txt", "a logo is a picture"),
        ("--title Hi --font logo.svg", "no TrueType or OpenType font"),
        ("--title ' '", "the title is empty"),
        ("--title Hi --kind character", "it is for a banner"),
    ] {
        desk.complains(&format!("flipcell new a.toml {flags}"), 1, &[message]);
    }
    desk.ok("test ! -e a.toml");
}

#[test]
fn its_module_is_under_100_kb() {
    let desk = desk_with_logo();
    let size = desk.ok(
        "flipcell new a.toml --logo logo.svg --title Acme >/dev/null; flipcell export a.toml -o a.mjs; wc -c <a.mjs",
    );
    assert!(size.trim().parse::<u32>().unwrap() < 100_000, "{size}");
}

#[test]
fn fx_breaks_large_text_at_words() {
    let desk = Desk::new();
    let shown = rows_left_by(&desk, "echo 'Deployment finished' | flipcell fx burn --font block --duration 0.1s", 60);
    let expected = desk.ok("printf 'Deployment\\nfinished' | flipcell fx burn --font pixel");
    assert_eq!(shown, Vec::from_iter(expected.trim_end().lines()));
}
