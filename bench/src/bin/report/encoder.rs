//! The encoder against ratatui, termwiz and ncurses.

use std::path::Path;

use flipcell::game::{Key, Session};
use flipcell::{Color, secs};
use flipcell_games::Jetpack;
use peerbench::workloads::{self, Cell, DEFAULT, FRAMES, Workload};
use peerbench::{Peer, Row, Runner, SIZES, compare, peers};

use crate::{Finding, chart, path, run};

const HEADER: &str = "| Workload | Size | Encode µs | Fastest peer µs | Faster | Bytes | Smallest peer's | Fewer |
|---|---|--:|--:|--:|--:|--:|--:|";
/// The chart shows the workloads of this width.
const CHART_COLS: usize = 200;
const TICKS_PER_SECOND: usize = 60;

/// How flipcell compares with the best of its peers on one workload.
#[derive(Clone, Copy)]
pub struct Ratios {
    pub name: &'static str,
    cols: usize,
    /// How many times faster it encodes.
    pub faster: f64,
    /// How many times fewer bytes it writes.
    pub fewer: f64,
}

/// Prints a row for each workload, and returns the number of wrong frames.
pub fn measure(findings: &mut Vec<Finding>) -> usize {
    let scratch = path("bench/target");
    let scratch = Path::new(&scratch);
    let ncurses = path("bench/target/ncurses");
    let mut peers = vec![peers::FLIPCELL, peers::RATATUI, peers::TERMWIZ];
    if run("cc -O2 bench/c/ncurses.c -o bench/target/ncurses -lncursesw") {
        peers.push(Peer { name: "ncurses", runner: Runner::External(&ncurses) });
    } else {
        findings.push(Finding::new("ncurses", "not measured: it did not compile").goal("measured", false));
    }

    println!("{HEADER}");
    let mut ratios = Vec::new();
    let mut wrong = 0;
    let mut over_floor = 0.0_f64;
    for (cols, rows) in SIZES {
        for name in workloads::NAMES {
            let results = compare(&workloads::generate(name, cols, rows), &peers, scratch);
            let (ours, theirs) = results.split_first().unwrap();
            let Row { encode, bytes, .. } = *ours;
            let fastest = least(theirs.iter().map(|row| row.encode));
            let smallest = least(theirs.iter().map(|row| row.bytes));
            let faster = fastest / encode;
            let fewer = if bytes == 0.0 { 1.0 } else { smallest / bytes };
            print!("| {name} | {cols}x{rows} | {encode:.1} | {fastest:.1} | {faster:.1}x ");
            println!("| {bytes:.0} | {smallest:.0} | {fewer:.2}x |");

            ratios.push(Ratios { name, cols, faster, fewer });
            wrong += results.iter().map(|row| row.wrong).sum::<usize>();
            if name == "static" {
                let floor = peerbench::floor(cols * rows * size_of::<flipcell::Cell>());
                over_floor = over_floor.max(if bytes == 0.0 { encode / floor } else { f64::INFINITY });
            }
        }
    }
    let charted: Vec<Ratios> = ratios.iter().copied().filter(|workload| workload.cols == CHART_COLS).collect();
    std::fs::write(path("bench/target/chart.toml"), chart::scene(&charted)).unwrap();

    judge(&ratios, findings);
    let measured = format!("0 bytes, {over_floor:.2}x the floor");
    findings.push(Finding::new("An unchanged frame", measured).goal("1.5x", over_floor <= 1.5));
    wrong += measure_jetpack(scratch, findings);
    findings.push(Finding::new("Wrong frames", wrong.to_string()).goal("0", wrong == 0));
    wrong
}

fn least(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::INFINITY, f64::min)
}

/// Holds the ratios against their goals.
fn judge(ratios: &[Ratios], findings: &mut Vec<Finding>) {
    let slowest = least(ratios.iter().map(|workload| workload.faster));
    let what = "Encode time against the fastest peer, worst workload";
    findings.push(Finding::new(what, format!("{slowest:.1}x faster")).goal("5x", slowest >= 5.0));

    let sum_of_logs: f64 = ratios.iter().map(|workload| workload.faster.ln()).sum();
    let mean = (sum_of_logs / ratios.len() as f64).exp();
    findings.push(Finding::new("The same, geometric mean", format!("{mean:.1}x faster")).goal("10x", mean >= 10.0));

    let largest = 1.0 / least(ratios.iter().map(|workload| workload.fewer));
    let what = "Bytes against the smallest peer, worst workload";
    findings.push(Finding::new(what, format!("{largest:.2}x as many")).goal("1.02x", largest <= 1.02));

    for name in ["scroller", "pixelart"] {
        let sizes = ratios.iter().filter(|workload| workload.name == name);
        let fewer = least(sizes.map(|workload| workload.fewer));
        let what = format!("Bytes on `{name}`, worse size");
        findings.push(Finding::new(what, format!("{fewer:.1}x fewer")).goal("5x", fewer >= 5.0));
    }
}

/// Compares bytes on a real game, and returns the number of wrong frames.
fn measure_jetpack(scratch: &Path, findings: &mut Vec<Finding>) -> usize {
    let mut wrong = 0;
    let [small, large] = SIZES.map(|(cols, rows)| {
        let results = compare(&jetpack(cols, rows), &[peers::FLIPCELL, peers::RATATUI], scratch);
        let [ours, theirs] = &results[..] else { unreachable!("there is a row for each peer") };
        wrong += ours.wrong + theirs.wrong;
        theirs.bytes / ours.bytes
    });
    let what = "Jetpack's frames against ratatui's bytes";
    let measured = format!("{small:.1}x fewer at 80x24, {large:.1}x at 200x60");
    findings.push(Finding::new(what, measured).goal("3x", small.min(large) >= 3.0));
    wrong
}

/// Five seconds of a real game, with a hop every second.
fn jetpack(width: usize, height: usize) -> Workload {
    let mut session = Session::new(Jetpack::latest(1), (width as u16, height as u16));
    session.tap(Key::Enter);
    session.run_for(secs(3.0));
    let mut frames = Vec::new();
    for number in 0..FRAMES {
        if number.is_multiple_of(TICKS_PER_SECOND) {
            session.tap('w');
        }
        session.step();
        frames.push(session.frame().cells().map(workload_cell).collect());
    }
    Workload { width, height, frames }
}

fn workload_cell(cell: flipcell::Cell) -> Cell {
    Cell { ch: cell.char(), fg: workload_colour(cell.fg()), bg: workload_colour(cell.bg()) }
}

fn workload_colour(color: Color) -> u32 {
    if color == Color::DEFAULT {
        return DEFAULT;
    }
    let [r, g, b, _] = color.to_rgba();
    u32::from_be_bytes([0, r, g, b])
}
