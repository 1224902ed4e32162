//! The settings for particular terminals, which the public API does not reach.

use super::Encoder;
use crate::color::{Color, ColorDepth};
use crate::frame::{Cell, Frame, Style};
use crate::rng::Rng;
use crate::scene::Stage;
use crate::sprite::Sprite;

const BRIGHT_RED: Color = Color::palette(9);

fn encode(encoder: &mut Encoder, frame: &Frame) -> String {
    let mut bytes = Vec::new();
    encoder.encode(frame, &mut bytes);
    String::from_utf8(bytes).unwrap()
}

fn row_of(cells: &[Cell]) -> Frame {
    let mut frame = Frame::new(cells.len() as u16, 1);
    for (col, &cell) in (0..).zip(cells) {
        frame.set(col, 0, cell);
    }
    frame
}

/// Checks both ways to encode a frame of one row, whichever setting comes first.
fn assert_console_gets(frame: &Frame, expected: &str) {
    let encoders = [
        Encoder::new().for_linux_console(),
        Encoder::new().for_linux_console().with_color(ColorDepth::Ansi16).with_unicode(true),
    ];
    for mut encoder in encoders {
        assert_eq!(encode(&mut encoder, frame).split_once("2J").unwrap().1, expected);
        let mut line = Vec::new();
        encoder.encode_lines(frame, &mut line);
        assert_eq!(String::from_utf8(line).unwrap(), format!("{expected}\x1b[0m\n"));
    }
}

#[test]
fn the_linux_console_is_told_when_bright_text_ends() {
    let bright = Cell::new('a', BRIGHT_RED, Color::DEFAULT);
    let normal = Cell::new('b', Color::GREEN, Color::DEFAULT);
    assert_console_gets(&row_of(&[bright, normal]), "\x1b[1;31ma\x1b[22;32mb");
    assert_console_gets(&row_of(&[bright, normal.with_style(Style::BOLD)]), "\x1b[1;31ma\x1b[32mb");
    assert_console_gets(&row_of(&[bright, normal.with_style(Style::DIM)]), "\x1b[1;31ma\x1b[22;2;32mb");
}

#[test]
fn the_linux_console_gets_eight_backgrounds_and_text_stays_legible() {
    assert_console_gets(&row_of(&[Cell::new('a', Color::BLUE, Color::hex(0xffffff))]), "\x1b[34;47ma");
    assert_console_gets(&row_of(&[Cell::new('a', Color::BLACK, Color::GRAY)]), "\x1b[1;30;40ma");
    let reversed = Cell::new('a', BRIGHT_RED, Color::BLUE).with_style(Style::REVERSE);
    assert_console_gets(&row_of(&[reversed]), "\x1b[7;31;44ma");
}

#[test]
fn the_linux_console_gets_bright_pixels_as_ink() {
    let pixels = Sprite::from_art("rb\nrr", &[('r', BRIGHT_RED), ('b', Color::BLUE)]).unwrap();
    assert_console_gets(&Stage::new(2, 1).render(pixels), "\x1b[1;31m█\x1b[44m▄");
}

#[test]
fn sparing_the_scrollback_moves_rows_without_feeding_a_line_at_the_bottom() {
    const COLS: u16 = 40;
    const ROWS: u16 = 20;
    let mut rng = Rng::new(1);
    let mut new_line = || (0..COLS).map(|_| char::from(b'a' + rng.int(0..26) as u8)).collect::<String>();

    for band in [0..20, 0..15, 4..20, 3..16] {
        let mut lines: Vec<String> = (0..ROWS).map(|_| new_line()).collect();
        let mut encoder = Encoder::new().sparing_scrollback().with_shifts(true);
        let mut terminal = vt100::Parser::new(ROWS, COLS, 100);
        for (step, up) in [0, 1, 3, -2, 1_isize].into_iter().enumerate() {
            for _ in 0..up.abs() {
                let (leaves, enters) = if up > 0 { (band.start, band.end - 1) } else { (band.end - 1, band.start) };
                lines.remove(leaves);
                lines.insert(enters, new_line());
            }
            let mut frame = Frame::new(COLS, ROWS);
            for (row, line) in (0..).zip(&lines) {
                frame.print(0, row, line, Color::DEFAULT, Color::DEFAULT, Style::PLAIN);
            }
            let bytes = encode(&mut encoder, &frame);
            assert!(step == 0 || bytes.len() < 5 * usize::from(COLS), "the rows were repainted: {bytes:?}");
            for byte in bytes.bytes() {
                let (row_before, _) = terminal.screen().cursor_position();
                terminal.process(&[byte]);
                let (row_after, _) = terminal.screen().cursor_position();
                assert!(byte != b'\n' || row_after > row_before, "a line feed scrolled: {bytes:?}");
            }
            assert_eq!(terminal.screen().rows(0, COLS).collect::<Vec<_>>(), lines);
        }
    }
}

#[test]
fn sparing_the_scrollback_clears_the_screen_in_two_parts() {
    let mut terminal = vt100::Parser::new(3, 4, 0);
    terminal.process(b"old\r\nold\r\nold");
    let frame = row_of(&[Cell::new('a', Color::DEFAULT, Color::DEFAULT)]);
    let bytes = encode(&mut Encoder::new().sparing_scrollback(), &frame);
    terminal.process(bytes.as_bytes());
    assert_eq!(terminal.screen().contents(), "a");
    assert!(!bytes.contains("\x1b[2J") && !bytes.contains("\x1b[H\x1b[J"), "{bytes:?}");
}
