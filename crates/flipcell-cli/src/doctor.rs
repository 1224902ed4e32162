//! `flipcell doctor`.

use flipcell::prelude::*;
use flipcell::term::{Report, Terminal};
use flipcell::{Frame, Graphics, Result, Size, Theme};

use crate::print;

/// The cells of one mode's sample.
const SAMPLE: Size = Size::new(13, 8);

pub fn run(terminal: &Terminal) -> Result<()> {
    let report = if terminal.is_terminal() { terminal.probe()? } else { Report::default() };
    print(&format!("{}\n", table(terminal, &report)))?;

    let samples_per_line = usize::from(terminal.size().cols / SAMPLE.cols).max(1);
    // Where octants are unknown they may have no width, and would pull whatever follows them out of place.
    let mut all = Mode::ALL.to_vec();
    all.sort_by_key(|&mode| mode == Mode::Octant);
    for modes in all.chunks(samples_per_line) {
        terminal.print_frame(&card(modes))?;
    }
    if let Some(graphics) = report.graphics.filter(|_| terminal.graphics() != Graphics::Off) {
        let (width, height) = report.cell_size.unwrap_or_default();
        let terminal = terminal.clone().with_theme(theme(terminal, &report));
        terminal.with_graphics(graphics).with_cell_size(width, height).print(&card_in_pixels())?;
    }
    Ok(())
}

/// Shows up blur, a wrong shape of cell, and what becomes of transparency and of text.
fn card_in_pixels() -> Show {
    let squares =
        Sprite::from_fn(10, 10, |x, y| if (x + y) % 2 == 0 { Color::hex(0x40c8ff) } else { Color::TRANSPARENT });
    let fade = Paint::linear((0, 0), (24, 0), [(0.0, Color::hex(0xff5c57)), (1.0, Color::TRANSPARENT)]);
    let pictures = [emblem(), squares.at((15, 1)), rect(24.0, 10.0).at((28, 1)).fill(fade)];
    let words = [("smooth", 3, 6), ("sharp", 17, 6), ("fading out", 35, 6)];
    let labels = words.map(|(word, col, row)| text(word).at(cell(col, row)));
    Show::new(
        group([group(pictures), group(labels), text("text on top").color(Color::WHITE).at(cell(30, 3))]),
        Stage::new(4 * SAMPLE.cols, SAMPLE.rows - 1),
    )
}

fn theme(terminal: &Terminal, report: &Report) -> Theme {
    let is_theme_chosen = std::env::var_os("FLIPCELL_THEME").is_some();
    match report.theme {
        Some(reported) if !is_theme_chosen => reported,
        _ => terminal.theme(),
    }
}

/// What was detected, and how to override it.
fn table(terminal: &Terminal, report: &Report) -> String {
    let round_trip = match report.round_trip {
        Some(time) => format!("{} ms", time.as_millis()),
        None => "no answer".to_owned(),
    };
    let releases = if report.kitty_keys {
        "yes (kitty)"
    } else if report.win32_keys {
        "yes (win32)"
    } else {
        "no"
    };
    let graphics = match report.graphics {
        _ if terminal.graphics() == Graphics::Off => "off".to_owned(),
        Some(protocol) => protocol.to_string(),
        None => "none".to_owned(),
    };
    let cell_size = report.cell_size.map_or("unknown".to_owned(), |(width, height)| format!("{width}x{height}"));
    let mode = terminal.mode().unwrap_or_default();
    [
        row("", "detected", "to override"),
        row("terminal", yes_or_no(terminal.is_terminal()), ""),
        row("size", terminal.size(), "COLUMNS and LINES, if the terminal gives none"),
        row("color", terminal.color(), "--color or FLIPCELL_COLOR: truecolor, 256, 16, none"),
        row("unicode", yes_or_no(terminal.has_unicode()), "LC_ALL, LC_CTYPE or LANG"),
        row("mode", mode, "--mode or FLIPCELL_MODE: any that looks right below"),
        row("graphics", graphics, "--graphics or FLIPCELL_GRAPHICS: on, off or a protocol"),
        row("cell", cell_size, ""),
        row("theme", theme(terminal, report), "FLIPCELL_THEME: dark, light"),
        row("motion", terminal.motion(), "--motion or FLIPCELL_MOTION: full, reduced, off"),
        row("sound", if terminal.has_sound() { "on" } else { "off" }, "--mute, --sound or FLIPCELL_SOUND: on, off"),
        row("shifts", yes_or_no(terminal.shifts()), "FLIPCELL_SHIFTS=off, if scrolling leaves debris"),
        row("round trip", round_trip, ""),
        row("synchronized", yes_or_no(report.synchronized_output), ""),
        row("key releases", releases, ""),
    ]
    .concat()
}

fn row(name: &str, value: impl ToString, how_to_override: &str) -> String {
    let value = value.to_string();
    let line = format!("{name:<14}{value:<12}{how_to_override}");
    format!("{}\n", line.trim_end())
}

fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "yes" } else { "no" }
}

/// One picture in each of these modes, side by side.
fn card(modes: &[Mode]) -> Frame {
    let mut samples = Vec::new();
    let mut col = 0;
    for &mode in modes {
        samples.push(Sprite::from_frame(&sample(mode)).at(cell(col, 0)));
        col += SAMPLE.cols;
    }
    Stage::new(col, SAMPLE.rows).render(group(samples))
}

/// A star in a ring.
fn emblem() -> Scene {
    let rainbow = [(0.0, Color::hex(0xff5c57)), (0.5, Color::hex(0xffcc33)), (1.0, Color::hex(0x40c8ff))];
    let emblem = circle(5.5).hollow(1.5).union(star(5, 3.4, 1.4));
    emblem.at((6, 6)).fill(Paint::linear((-5, -5), (5, 5), rainbow))
}

/// The emblem, above the mode's name.
fn sample(mode: Mode) -> Frame {
    let name = text(mode.to_string()).centered().at(cell(SAMPLE.cols / 2, SAMPLE.rows - 2));
    Stage::new(SAMPLE.cols, SAMPLE.rows).with_mode(mode).render(group([emblem(), name]))
}
