//! Effects, beside TerminalTextEffects on the same text.

use std::process::Command;
use std::time::{Duration, Instant};

use flipcell::import::Font;
use flipcell_testkit::Pty;

use crate::{Effort, Finding, path, run};

/// Ours, and the one of theirs that is most like it.
const PAIRS: [(&str, &str); 10] = [
    ("beams", "beams"),
    ("burn", "burn"),
    ("decrypt", "decrypt"),
    ("fireworks", "fireworks"),
    ("rain", "rain"),
    ("scatter", "scattered"),
    ("shine", "highlight"),
    ("slide", "slide"),
    ("typewriter", "print"),
    ("wipe", "wipe"),
];

pub fn measure(effort: Effort, findings: &mut Vec<Finding>) {
    assert!(run("cargo build --quiet --release -p flipcell-cli"));
    let text = path("bench/target/banner.txt");
    std::fs::write(&text, Font::block().render("flipcell") + "animation and games for any terminal\n").unwrap();
    for &peer in effort.pick(&["tte", "ttfx"][..], &["ttfx"]) {
        if Command::new(peer).arg("--version").output().is_ok() {
            findings.extend(against(peer, &text));
        } else {
            findings.push(Finding::new(format!("Effects against {peer}"), "not measured: it is not installed"));
        }
    }
}

/// Each of ours is given as long as theirs took, since a shorter one would cost less for that alone.
fn against(peer: &str, text: &str) -> [Finding; 2] {
    let program = path("target/release/flipcell");
    let mut fewer_bytes = Vec::new();
    let mut less_cpu = Vec::new();
    for (ours, theirs) in PAIRS {
        let theirs = Cost::of(&[peer, "--input-file", text, theirs]);
        let duration = theirs.lasted.as_secs_f64().to_string();
        let cost = Cost::of(&[&program, "fx", ours, text, "--duration", &duration]);
        eprintln!("{ours}: {cost:?}; {peer}: {theirs:?}");
        fewer_bytes.push(theirs.bytes as f64 / cost.bytes as f64);
        less_cpu.push(theirs.cpu.div_duration_f64(cost.cpu));
    }
    let finding = |what: &str, ratios: &[f64]| {
        let mean = peerbench::geometric_mean(ratios);
        let worst = ratios.iter().copied().fold(f64::MAX, f64::min);
        let measured = format!("{mean:.1}x less as a geometric mean, {worst:.1}x at worst");
        Finding::new(format!("Ten effects against {peer}: {what}"), measured)
    };
    [finding("bytes", &fewer_bytes), finding("CPU", &less_cpu)]
}

#[derive(Debug)]
struct Cost {
    bytes: usize,
    cpu: Duration,
    /// From its first byte.
    lasted: Duration,
}

impl Cost {
    fn of(words: &[&str]) -> Self {
        let mut pty = Pty::spawn(words, 80, 24);
        pty.wait_until(|pty| !pty.output.is_empty());
        let start = Instant::now();
        // The figure goes with the process and with each thread, so the highest that is seen counts.
        let mut cpu = Duration::ZERO;
        while !pty.has_ended() {
            cpu = cpu.max(pty.cpu_time());
            pty.run_for(Duration::from_millis(2));
        }
        pty.finish();
        Self { bytes: pty.output.len(), cpu, lasted: start.elapsed() }
    }
}
