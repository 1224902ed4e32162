//! The encoder against ratatui, termwiz and ncurses.

use flipcell::game::{Key, Session};
use flipcell::{Color, secs};
use flipcell_games::Jetpack;
use peerbench::workloads::{self, Cell, DEFAULT, FRAMES, Workload};
use peerbench::{Peer, Row, SIZES, compare, peers};

use crate::{Finding, chart, finding, path, run};

/// Prints a row for each workload, and returns the number of wrong frames.
pub fn measure(findings: &mut Vec<Finding>) -> usize {
    let (scratch, ncurses) = (path("bench/target"), path("bench/target/ncurses"));
    // flipcell comes first, and ratatui second.
    let mut peers: Vec<(&str, Peer)> =
        [3, 1, 2].map(|i| (peers::BUILT_IN[i].0, Peer::BuiltIn(peers::BUILT_IN[i].1))).into();
    if run("cc -O2 bench/c/ncurses.c -o bench/target/ncurses -lncursesw") {
        peers.push(("ncurses", Peer::External(&ncurses)));
    } else {
        findings.push(finding("ncurses", "not measured: it did not compile".into(), "measured", false));
    }

    println!(
        "| Workload | Size | Encode µs | Fastest peer µs | Faster | Bytes | Smallest peer's | Fewer |\n|---|---|--:|--:|--:|--:|--:|--:|"
    );
    let (mut ratios, mut wrong, mut over_floor) = (Vec::new(), 0, 0.0_f64);
    for ((cols, rows), name) in SIZES.into_iter().flat_map(|size| workloads::NAMES.map(|name| (size, name))) {
        let results = compare(&workloads::generate(name, cols, rows), &peers, scratch.as_ref());
        let least = |of: fn(&Row) -> f64| results[1..].iter().map(of).fold(f64::INFINITY, f64::min);
        let (Row { encode, bytes, .. }, fastest, smallest) =
            (&results[0], least(|row| row.encode), least(|row| row.bytes));
        let (faster, fewer) = (fastest / encode, if *bytes == 0.0 { 1.0 } else { smallest / bytes });
        println!(
            "| {name} | {cols}x{rows} | {encode:.1} | {fastest:.1} | {faster:.1}x | {bytes:.0} | {smallest:.0} | {fewer:.2}x |"
        );
        ratios.push((name, cols, faster, fewer));
        wrong += results.iter().map(|row| row.wrong).sum::<usize>();
        if name == "static" {
            let floor = peerbench::floor(cols * rows * size_of::<flipcell::Cell>());
            over_floor = over_floor.max(if *bytes == 0.0 { encode / floor } else { f64::INFINITY });
        }
    }
    let large: Vec<_> = ratios.iter().filter(|ratio| ratio.1 == 200).map(|ratio| (ratio.0, ratio.2, ratio.3)).collect();
    std::fs::write(path("bench/target/chart.toml"), chart::scene(&large)).unwrap();

    let least = |values: &mut dyn Iterator<Item = f64>| values.fold(f64::INFINITY, f64::min);
    let slowest = least(&mut ratios.iter().map(|ratio| ratio.2));
    let mean = (ratios.iter().map(|ratio| ratio.2.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let largest = 1.0 / least(&mut ratios.iter().map(|ratio| ratio.3));
    findings.push(finding(
        "Encode time against the fastest peer, worst workload",
        format!("{slowest:.1}x faster"),
        "5x",
        slowest >= 5.0,
    ));
    findings.push(finding("The same, geometric mean", format!("{mean:.1}x faster"), "10x", mean >= 10.0));
    findings.push(finding(
        "Bytes against the smallest peer, worst workload",
        format!("{largest:.2}x as many"),
        "1.02x",
        largest <= 1.02,
    ));
    for name in ["scroller", "pixelart"] {
        let fewer = least(&mut ratios.iter().filter(|ratio| ratio.0 == name).map(|ratio| ratio.3));
        findings.push(finding(
            format!("Bytes on `{name}`, worse size"),
            format!("{fewer:.1}x fewer"),
            "5x",
            fewer >= 5.0,
        ));
    }
    findings.push(finding(
        "An unchanged frame",
        format!("0 bytes, {over_floor:.2}x the floor"),
        "1.5x",
        over_floor <= 1.5,
    ));

    let games = SIZES.map(|size| compare(&jetpack(size), &peers[..2], scratch.as_ref()));
    let fewer = games.each_ref().map(|rows| rows[1].bytes / rows[0].bytes);
    let measured = format!("{:.1}x fewer at 80x24, {:.1}x at 200x60", fewer[0], fewer[1]);
    findings.push(finding("Jetpack's frames against ratatui's bytes", measured, "3x", fewer[0].min(fewer[1]) >= 3.0));
    wrong += games.iter().flatten().map(|row| row.wrong).sum::<usize>();
    findings.push(finding("Wrong frames", wrong.to_string(), "0", wrong == 0));
    wrong
}

/// Five seconds of a real game, with a hop every second.
fn jetpack((width, height): (usize, usize)) -> Workload {
    let mut session = Session::new(Jetpack::new(1), (width as u16, height as u16));
    session.tap(Key::Enter);
    session.run_for(secs(3.0));
    let plain = |color: Color| {
        let [r, g, b, _] = color.to_rgba();
        if color == Color::DEFAULT { DEFAULT } else { u32::from_be_bytes([0, r, g, b]) }
    };
    let frame = |number: usize| {
        if number.is_multiple_of(60) {
            session.tap('w');
        }
        session.step();
        session
            .frame()
            .cells()
            .map(|cell| Cell { ch: cell.char(), fg: plain(cell.fg()), bg: plain(cell.bg()) })
            .collect()
    };
    Workload { width, height, frames: (0..FRAMES).map(frame).collect() }
}
