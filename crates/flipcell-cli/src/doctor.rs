//! `flipcell doctor`.

use flipcell::prelude::*;
use flipcell::term::Terminal;
use flipcell::{Frame, Result};

use crate::print;

/// The cells of one mode's sample.
const SAMPLE: (u16, u16) = (13, 8);

pub fn run(terminal: &Terminal) -> Result<()> {
    let report = terminal.is_terminal().then(|| terminal.probe()).transpose()?.unwrap_or_default();
    let yes = |so: bool| if so { "yes" } else { "no" }.to_owned();
    let chosen = std::env::var_os("FLIPCELL_THEME").is_some();
    let releases = if report.kitty_keys {
        "yes (kitty)"
    } else if report.win32_keys {
        "yes (win32)"
    } else {
        "no"
    };
    let rows = [
        ("terminal", yes(terminal.is_terminal()), ""),
        ("size", terminal.size().to_string(), "COLUMNS and LINES, if the terminal gives none"),
        ("color", terminal.color().to_string(), "--color or FLIPCELL_COLOR: truecolor, 256, 16, none"),
        ("unicode", yes(terminal.has_unicode()), "LC_ALL, LC_CTYPE or LANG"),
        (
            "mode",
            terminal.mode().unwrap_or_default().to_string(),
            "--mode or FLIPCELL_MODE: any that looks right below",
        ),
        (
            "theme",
            report.theme.filter(|_| !chosen).unwrap_or(terminal.theme()).to_string(),
            "FLIPCELL_THEME: dark, light",
        ),
        ("motion", terminal.motion().to_string(), "--motion or FLIPCELL_MOTION: full, reduced, off"),
        ("shifts", yes(terminal.shifts()), "FLIPCELL_SHIFTS=off, if scrolling leaves debris"),
        ("round trip", report.round_trip.map_or("no answer".into(), |time| format!("{} ms", time.as_millis())), ""),
        ("synchronized", yes(report.synchronized_output), ""),
        ("key releases", releases.into(), ""),
    ];
    let line =
        |(name, value, how): (&str, String, &str)| format!("{name:<14}{value:<12}{how}").trim_end().to_owned() + "\n";
    print(&format!("{}{}\n", line(("", "detected".into(), "to override")), rows.map(line).concat()))?;
    let per_line = usize::from(terminal.size().cols / SAMPLE.0).max(1);
    Mode::ALL.chunks(per_line).try_for_each(|modes| terminal.print_frame(&card(modes)))
}

fn card(modes: &[Mode]) -> Frame {
    let (cols, rows) = SAMPLE;
    let rainbow = [(0.0, Color::hex(0xff5c57)), (0.5, Color::hex(0xffcc33)), (1.0, Color::hex(0x40c8ff))];
    let ring =
        circle(5.5).hollow(1.5).union(star(5, 3.4, 1.4)).at((6, 6)).fill(Paint::linear((-5, -5), (5, 5), rainbow));
    let samples = modes.iter().zip(0..).map(|(&mode, index)| {
        let sample = group([ring.clone(), text(mode.to_string()).centered().at(cell(6, rows - 2))]);
        Sprite::from_frame(&Stage::new(cols, rows).with_mode(mode).render(sample)).at(cell(index * cols, 0))
    });
    Stage::new(cols * modes.len() as u16, rows).render(group(samples))
}
