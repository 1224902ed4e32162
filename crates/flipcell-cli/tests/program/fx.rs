//! `flipcell fx`, and what exports say.

use crate::desk::{Desk, assert_ends_well};

const TEXT: &str = "\x1b[1;31m日本\x1b[0m\tb  \n{\"a\": 1}\n\nlast";
const PLAIN: &str = "one\n  two\n";

fn desk_with_text(text: &str) -> Desk {
    let desk = Desk::new();
    desk.write("text", text);
    desk
}

#[test]
fn off_a_terminal_the_text_passes_untouched() {
    let desk = desk_with_text(TEXT);
    assert_eq!(desk.ok("flipcell fx burn <text"), TEXT);
    assert_eq!(desk.ok("flipcell fx burn --role out text"), TEXT);
    desk.ok("printf 'caf\\351\\r\\n' >latin; flipcell fx rain <latin | cmp - latin; flipcell fx rain </dev/null");
}

#[test]
fn with_motion_off_the_text_passes_untouched() {
    let desk = desk_with_text(TEXT);
    let mut pty = desk.pty("flipcell fx burn --motion off text");
    assert_ends_well(&mut pty);
    assert_eq!(String::from_utf8_lossy(&pty.output), TEXT.replace('\n', "\r\n"));
}

#[test]
fn on_a_terminal_text_of_any_size_ends_as_cat_would_print_it() {
    let tall: String = (0..60).map(|line| format!("\x1b[3{}m{line} {}\n", line % 8, "字".repeat(line))).collect();
    for text in [TEXT, &tall] {
        let desk = desk_with_text(text);
        let mut plain = desk.pty("echo before; cat text; echo after");
        plain.finish();
        let mut pty = desk.pty("echo before; cat text | flipcell fx scatter --duration 0.4; echo after");
        assert_ends_well(&mut pty);
        assert!(pty.output.len() > 2 * plain.output.len(), "nothing was played");
        assert_eq!(pty.emulator.transcript(), plain.emulator.transcript());
        assert_eq!(pty.emulator.foreground(0, 1), plain.emulator.foreground(0, 1));
    }
}

#[test]
fn every_listed_effect_ends_on_its_text() {
    let desk = desk_with_text(PLAIN);
    let list = desk.ok("flipcell fx --list");
    assert!(list.lines().count() >= 20);
    for name in list.lines().map(|line| line.split(' ').next().unwrap()) {
        let last = format!("flipcell fx {name} text -o a.cast && flipcell export a.cast --at 9s -o a.txt && cat a.txt");
        assert_eq!(desk.ok(&last), PLAIN, "{name}");
    }
}

#[test]
fn a_looping_effect_of_no_duration_exports() {
    desk_with_text(PLAIN).ok("flipcell fx shine text --duration 0 --loop -o a.gif");
}

#[test]
fn a_still_of_an_effect_shows_the_whole_text() {
    assert_eq!(desk_with_text(PLAIN).ok("flipcell fx wipe text -o a.txt; cat a.txt"), PLAIN);
}

#[test]
fn what_cannot_be_drawn_or_done_is_reported() {
    let desk = desk_with_text("Aж\u{e0a0}");
    for (line, status, message) in [
        ("flipcell fx wipe text --font pixel", 0, "no letters for \"ж"),
        ("flipcell fx wipe text -o a.png", 0, "cannot draw \u{e0a0} in"),
        ("flipcell fx wipe text --font blok", 1, "standard, block, pixel"),
        ("flipcell fx wipe text -o a.svg --background '#12345680'", 1, "opaque"),
        ("flipcell fx brun text", 2, "burn"),
        ("PATH=${PATH%%:*} flipcell fx wipe text -o a.mp4", 1, "needs ffmpeg"),
        ("seq 2000 | flipcell fx wipe -o a.gif", 1, "over the limit"),
    ] {
        desk.complains(line, status, &[message]);
    }
}

#[test]
fn html_exports_are_small() {
    let desk = Desk::new();
    let size = |demo: &str, name: &str| -> u32 {
        desk.ok(&format!("flipcell export demo:{demo} -o {name}; wc -c <{name}")).trim().parse().unwrap()
    };
    assert!(size("showcase", "a.html") < 2 * size("showcase", "a.gif"));
    assert!(size("banner", "a.html") < 30_000);
}

#[test]
fn off_a_terminal_each_line_is_passed_on_at_once() {
    // The sender ends only once its first line has come out at the other end.
    let line = r"mkfifo p; (printf 'a\0\377\n'; read x <p) | flipcell fx rainbow | (head -n 1 | od -An -tx1; echo >p)";
    assert_eq!(Desk::new().ok(line).trim(), "61 00 ff 0a");
}

#[test]
fn text_is_laid_out_as_a_terminal_would() {
    for (text, expected) in [
        (" /\\\n/__\\\n\x1b[2A\x1b[6Cme\n\x1b[6Chere\n", " /\\   me\n/__\\  here\n"),
        ("_\x08a_\x08b", "ab\n"),
        ("10%\r100%\nwaiting\x1b[2K\rdone", "100%\ndone\n"),
        ("key: \x1b[8msecret\x1b[28m!", "key:       !\n"),
    ] {
        assert_eq!(desk_with_text(text).ok("flipcell fx wipe text -o a.txt; cat a.txt"), expected, "{text:?}");
    }
}

#[test]
fn an_svg_is_a_picture_and_not_its_markup() {
    let desk = Desk::new();
    desk.write("logo.svg", "<svg viewBox='0 0 4 2'><rect width='4' height='2' fill='currentColor'/></svg>");
    assert!(desk.ok("flipcell fx wipe logo.svg").starts_with("████"));
}
