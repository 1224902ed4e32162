use flipcell::{Cell, Color, ColorDepth, Encoder, Frame, Rng, Style};
use flipcell_testkit::Emulator;
use proptest::prelude::*;

fn encode(encoder: &mut Encoder, frame: &Frame) -> String {
    let mut bytes = Vec::new();
    encoder.encode(frame, &mut bytes);
    String::from_utf8(bytes).unwrap()
}

fn scribble(frame: &mut Frame, col: u16, row: u16, rng: &mut Rng) {
    let colors =
        [Color::DEFAULT, Color::RED, Color::GRAY, Color::palette(200), Color::hex(0x102030), Color::hex(0xfedcba)];
    let styles = [
        Style::PLAIN,
        Style::PLAIN,
        Style::PLAIN,
        Style::BOLD,
        Style::UNDERLINE | Style::DIM,
        Style::REVERSE,
        Style::ITALIC | Style::STRIKE,
    ];
    let text = rng
        .pick(
            &[" ", " ", "a", "bc", "▀", "▄", "█", "é", "e\u{301}", "漢", "字", "🬗"]
                [..if row % 4 == 3 { 12 } else { 11 }],
        )
        .unwrap();
    frame.print(col, row, text, *rng.pick(&colors).unwrap(), *rng.pick(&colors).unwrap(), *rng.pick(&styles).unwrap());
}

fn noise(cols: u16, rows: u16, rng: &mut Rng) -> Frame {
    let mut frame = Frame::new(cols, rows);
    (0..rows).for_each(|row| (0..cols).for_each(|col| scribble(&mut frame, col, row, rng)));
    frame
}

/// Moves what is in a box by an offset, leaving the rest.
fn slide(frame: &mut Frame, [left, right, top, bottom]: [i32; 4], (dx, dy): (i32, i32)) {
    let old = frame.clone();
    for (col, row) in (top..bottom).flat_map(|row| (left..right).map(move |col| (col, row))) {
        frame.set(col as u16, row as u16, old.get((col + dx) as u16, (row + dy) as u16).unwrap_or(Cell::BLANK));
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn any_sequence_of_frames_looks_right_in_an_emulator(seed: u64, shifts in prop::bool::weighted(0.9)) {
        let mut rng = Rng::new(seed);
        let mut encoder = Encoder::new().with_shifts(shifts);
        for _ in 0..2 {
            let cols = if rng.chance(0.1) { rng.int(250..300) } else { rng.int(2..60) };
            let rows = rng.int(1..16);
            let mut frame = noise(cols as u16, rows as u16, &mut rng);
            let mut terminal = Emulator::new(cols as u16, rows as u16);
            encoder.reset();
            for _ in 0..12 {
                terminal.feed(encode(&mut encoder, &frame).as_bytes());
                prop_assert_eq!(terminal.difference(&frame), None);
                prop_assert_eq!(encode(&mut encoder, &frame), "");
                for _ in 0..rng.int(0..3) {
                    let mut span = |side: i32| if rng.chance(0.5) { [0, side] } else { [rng.int(0..side / 2), rng.int(side / 2..side + 1)] };
                    let [left, right] = span(cols);
                    let [top, bottom] = span(rows);
                    slide(&mut frame, [left, right, top, bottom], (rng.int(-4..5), rng.int(-2..3) * rng.int(0..2)));
                }
                (0..rng.int(0..6)).for_each(|_| scribble(&mut frame, rng.int(0..cols) as u16, rng.int(0..rows) as u16, &mut rng));
            }
        }
    }
}

#[test]
fn scrolling_part_of_the_screen_costs_far_less_than_repainting_it() {
    for motion in [(1, 0), (-3, 0), (0, 1), (0, -2), (2, 1), (-1, -1)] {
        let cost = |shifts: bool| {
            let mut frame = noise(80, 30, &mut Rng::new(1));
            let mut encoder = Encoder::new().with_shifts(shifts);
            (0..30).for_each(|row| frame.print(70, row, " panel    ", Color::RED, Color::GRAY, Style::PLAIN));
            encode(&mut encoder, &frame);
            slide(&mut frame, [0, 70, 1, 29], motion);
            encode(&mut encoder, &frame).len()
        };
        assert!(cost(true) * 5 < cost(false) * 2, "{motion:?}: {} against {}", cost(true), cost(false));
    }
}

#[test]
fn a_scroll_at_any_speed_costs_little_more_than_the_new_cells() {
    let world = noise(400, 120, &mut Rng::new(1));
    let view = |x: i32, y: i32| {
        let mut frame = Frame::new(100, 40);
        for (col, row) in (0..40).flat_map(|row| (0..100).map(move |col| (col, row))) {
            frame.set(col, row, world.get(col + x as u16, row + y as u16).unwrap());
        }
        frame
    };
    let mut encoder = Encoder::new();
    let mut terminal = Emulator::new(100, 40);
    let mut x = 150;
    let mut y = 40;
    let first = encode(&mut encoder, &view(x, y));
    terminal.feed(first.as_bytes());
    for (dx, dy) in [(1, 0), (2, 0), (1, 0), (0, 0), (-7, 0), (30, 0), (3, -2), (-1, 5), (-20, -9), (0, 12), (1, 0)] {
        x += dx;
        y += dy;
        let bytes = encode(&mut encoder, &view(x, y));
        terminal.feed(bytes.as_bytes());
        assert_eq!(terminal.difference(&view(x, y)), None);
        let fresh = f64::from(dx).abs() / 100.0 + f64::from(dy).abs() / 40.0;
        let share = bytes.len() as f64 / first.len() as f64;
        assert!(share < 1.2 * fresh + 0.06, "({dx}, {dy}) cost {share} of a whole frame");
    }
}

#[test]
fn a_colour_used_in_scattered_cells_is_set_once() {
    let mut frame = Frame::new(6, 2);
    for (col, row) in (0..2).flat_map(|row| (0..6).map(move |col| (col, row))) {
        let (top, bottom) = if row == 0 { (Color::RED, Color::BLUE) } else { (Color::BLUE, Color::RED) };
        let letter = Cell::new('x', Color::GREEN, Color::BLACK);
        frame.set(col, row, if col % 2 == 0 { Cell::new('▀', top, bottom) } else { letter });
    }
    let bytes = encode(&mut Encoder::new(), &frame);
    let mut terminal = Emulator::new(6, 2);
    terminal.feed(bytes.as_bytes());
    assert_eq!(terminal.difference(&frame), None);
    assert_eq!(bytes.split_once("2J").unwrap().1.matches('m').count(), 2, "{bytes:?}");
}

#[test]
fn a_large_frame_with_any_number_of_colours_looks_right() {
    for colours in [3, 30, 5000] {
        let mut rng = Rng::new(1);
        let mut encoder = Encoder::new();
        let mut terminal = Emulator::new(300, 70);
        for _ in 0..2 {
            let mut frame = Frame::new(300, 70);
            for (col, row) in (0..70).flat_map(|row| (0..300).map(move |col| (col, row))) {
                let [fg, bg] = [(); 2].map(|()| Color::hex(rng.int(0..colours) as u32));
                frame.set(col, row, Cell::new(*rng.pick(&['▀', '▄', ' ']).unwrap(), fg, bg));
            }
            terminal.feed(encode(&mut encoder, &frame).as_bytes());
            assert_eq!(terminal.difference(&frame), None);
        }
    }
}

#[test]
fn the_steady_state_allocates_nothing() {
    let mut frame = noise(80, 24, &mut Rng::new(1));
    let mut encoder = Encoder::new();
    let mut bytes = Vec::with_capacity(1 << 20);
    for (step, motion) in [(0, 0), (1, 0), (0, 1), (0, 0), (-2, 0), (1, -1)].into_iter().cycle().take(30).enumerate() {
        slide(&mut frame, [0, 80, 0, 24], motion);
        let allocations = allocation_counter::measure(|| encoder.encode(&frame, &mut bytes)).count_total;
        assert!(step < 6 || allocations == 0, "{allocations} at step {step}");
    }
}

#[test]
fn glyphs_of_doubtful_width_never_shift_the_rest_of_a_row() {
    let mut encoder = Encoder::new();
    let mut alacritty = Emulator::new(20, 1);
    let mut vt100 = vt100::Parser::new(1, 20, 0);
    for odd in ["❤️", "👩‍🌾", "👍🏽", "🇳🇴", "ab", "👍🏽"] {
        let mut frame = Frame::new(20, 1);
        frame.print(0, 0, &format!("{odd}xyz"), Color::RED, Color::BLUE, Style::PLAIN);
        let bytes = encode(&mut encoder, &frame);
        alacritty.feed(bytes.as_bytes());
        vt100.process(bytes.as_bytes());
        assert!(alacritty.screen().ends_with("xyz"), "{odd}: {}", alacritty.screen());
        assert_eq!([2, 3, 4].map(|col| vt100.screen().cell(0, col).unwrap().contents()), ["x", "y", "z"], "{odd}");
    }
}

#[test]
fn a_full_screen_is_drawn_without_wrapping_or_erasing() {
    let mut frame = Frame::new(3, 2);
    (0..2).for_each(|row| frame.print(0, row, "ab漢", Color::DEFAULT, Color::RED, Style::PLAIN));
    assert_eq!(encode(&mut Encoder::new(), &frame), "\x1b[0m\x1b[?7l\x1b[H\x1b[2J\x1b[41mab \r\nab ");
}

fn reversed_x(red: u8) -> Frame {
    let mut frame = Frame::new(2, 1);
    frame.print(0, 0, "x", Color::rgb(red, 0, 0), Color::DEFAULT, Style::REVERSE);
    frame
}

#[test]
fn a_lower_colour_depth_reduces_only_the_colours() {
    for (depth, expected) in [
        (ColorDepth::Ansi256, "\x1b[7;38;5;196mx"),
        (ColorDepth::Ansi16, "\x1b[7;91mx"),
        (ColorDepth::None, "\x1b[7mx"),
    ] {
        assert!(encode(&mut Encoder::new().with_color(depth), &reversed_x(255)).ends_with(expected), "{depth}");
    }
}

#[test]
fn a_change_too_small_for_the_colour_depth_sends_nothing() {
    for depth in [ColorDepth::Ansi256, ColorDepth::Ansi16, ColorDepth::None] {
        let mut encoder = Encoder::new().with_color(depth);
        encode(&mut encoder, &reversed_x(255));
        assert_eq!(encode(&mut encoder, &reversed_x(254)), "", "{depth}");
    }
}

fn in_256_colours(hex: u32) -> [u8; 4] {
    let mut frame = Frame::new(1, 1);
    frame.set(0, 0, Cell::new(' ', Color::DEFAULT, Color::hex(hex)));
    let mut bytes = Vec::new();
    Encoder::new().with_color(ColorDepth::Ansi256).encode(&frame, &mut bytes);
    let mut terminal = Emulator::new(2, 1);
    terminal.feed(&bytes);
    terminal.background(0, 0).to_rgba()
}

#[test]
fn in_256_colours_a_dark_colour_keeps_its_hue() {
    let channels_used = |hex| in_256_colours(hex).map(|level| level > 0);
    for navy in [0x0b1030, 0x0a2540, 0x101a40] {
        assert_eq!(channels_used(navy), [false, false, true, true], "{navy:x}");
    }
    assert_eq!(channels_used(0x0c3010), [false, true, false, true]);
    assert_eq!(channels_used(0x380c0c), [true, false, false, true]);
}

#[test]
fn in_256_colours_a_dark_grey_with_a_tint_stays_grey() {
    for grey in [0x282c34, 0x1e1e2e, 0x020208] {
        let [red, green, blue, _] = in_256_colours(grey);
        assert!(red == green && green == blue, "{grey:x}");
    }
}
