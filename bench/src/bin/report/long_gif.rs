//! A 1080p screen recording at two lengths, beside chafa.

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use flipcell::Rng;
use flipcell_testkit::Pty;

use crate::{Finding, path, run};

const SHORT: usize = 300;
const LONG: usize = 3_000;
/// Hundredths of a second.
const DELAY: u16 = 4;
const CHAFA: &str = "chafa -f symbols --symbols vhalf -c full -s 80x24 --threads 1";

pub fn measure(findings: &mut Vec<Finding>) {
    assert!(run("cargo build --quiet --release -p flipcell-cli"));
    let program = path("target/release/flipcell");
    for frames in [SHORT, LONG] {
        let gif = record(frames);
        let ours = first_frame(&format!("{program} play {gif}"));
        let theirs = first_frame(&format!("{CHAFA} {gif}"));
        let what = format!("A 1080p GIF of {frames} frames");
        let measured = format!("{ours:.0} ms; chafa {theirs:.0} ms");
        findings.push(Finding::new(format!("{what}: its first frame"), measured));

        let output = path("bench/target/long-export.cast");
        let ours = Cost::of(&format!("{program} export {gif} -o {output}"));
        let theirs = Cost::of(&format!("{CHAFA} --speed max -d 0 {gif}"));
        let measured = format!("{ours}; chafa {theirs}");
        findings.push(Finding::new(format!("{what}: every frame"), measured));
        let back = Cost::of(&format!("{program} export {gif} --reverse -o {output}"));
        findings.push(Finding::new(format!("{what}: in reverse"), back.to_string()));
    }
}

/// After the first frame, each repaints a window of stripes somewhere on the screen. It plays once.
fn record(frames: usize) -> String {
    let name = path(&format!("bench/target/long-{frames}.gif"));
    let mut rng = Rng::new(1);
    let palette: Vec<u8> = (0..256 * 3).map(|_| rng.bits() as u8).collect();
    let mut encoder = gif::Encoder::new(File::create(&name).unwrap(), 1920, 1080, &palette).unwrap();
    for index in 0..frames {
        let (width, height) = if index == 0 { (1920, 1080) } else { (400, 300) };
        let stripes = (0..usize::from(width) * usize::from(height)).map(|pixel| (pixel / 97 % 5 + index) as u8);
        let frame = gif::Frame {
            left: rng.int(0..i32::from(1921 - width)) as u16,
            top: rng.int(0..i32::from(1081 - height)) as u16,
            width,
            height,
            delay: DELAY,
            buffer: stripes.collect(),
            ..gif::Frame::default()
        };
        encoder.write_frame(&frame).unwrap();
    }
    name
}

/// The median of five, in milliseconds.
fn first_frame(line: &str) -> f64 {
    let once = |_| {
        let start = Instant::now();
        let mut pty = Pty::spawn(&line.split(' ').collect::<Vec<_>>(), 80, 25);
        pty.wait_until(|pty| pty.emulator.screen().contains(['▀', '▄']));
        start.elapsed().div_duration_f64(Duration::from_millis(1))
    };
    peerbench::median((0..5).map(once))
}

struct Cost {
    cpu_seconds: f64,
    megabytes: f64,
}

impl Cost {
    /// As GNU time reports it.
    fn of(line: &str) -> Self {
        let mut command = Command::new("time");
        command.args(["-f", "%U %S %M"]).args(line.split(' ')).stdout(Stdio::null());
        let report = String::from_utf8(command.output().expect("GNU time is needed").stderr).unwrap();
        let numbers: Vec<f64> = report.split_whitespace().map(|number| number.parse().expect(&report)).collect();
        let [user, system, kibibytes] = numbers[..] else { panic!("{report}") };
        Self { cpu_seconds: user + system, megabytes: kibibytes * 1024.0 / 1e6 }
    }
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.1} s, {:.0} MB", self.cpu_seconds, self.megabytes)
    }
}
