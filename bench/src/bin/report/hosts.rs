//! The packages for Node and Python, beside ora and Rich's spinner.

use std::process::Command;
use std::time::{Duration, Instant};

use flipcell_testkit::Pty;
use peerbench::median;

use crate::live::{load, milliseconds};
use crate::{Finding, path, run};

pub const FOLDER: &str = "bench/target/hosts";
const STARTS: usize = 11;
/// JavaScript engines go on compiling for a while.
const SETTLING: Duration = Duration::from_secs(10);
const IDLE_SECONDS: u32 = 20;

/// Makes the package for Node, and installs it beside its peers.
pub fn install_for_node() {
    assert!(run("scripts/release npm"));
    run_in_shell(&format!(
        "rm -rf {FOLDER} && mkdir -p {FOLDER} && cp bench/hosts/* crates/flipcell/examples/pet.toml {FOLDER} && cd {FOLDER} &&
        echo {{}} >package.json && npm install --silent ../../../target/dist/flipcell-*.tgz ora@9 ink@6 react@19 terminal-kit@3"
    ));
}

/// The same for Python, in the folder that that has made.
pub fn install_for_python() {
    assert!(run("scripts/release wheel"));
    run_in_shell(&format!(
        "cd {FOLDER} && python3 -m venv venv && venv/bin/pip -q install ../../../target/dist/flipcell-*.whl rich blessed asciimatics"
    ));
}

fn run_in_shell(line: &str) {
    assert!(Command::new("sh").args(["-c", line]).current_dir(path("")).status().unwrap().success());
}

pub fn measure_python(findings: &mut Vec<Finding>) {
    findings.extend(compare("Python", "venv/bin/python python.py", "Rich"));
}

pub fn measure_node(findings: &mut Vec<Finding>) {
    findings.extend(compare("Node", "node node.mjs", "ora"));
    let files = std::fs::read_dir(path("target/dist")).unwrap().map(|file| file.unwrap().path());
    for package in files.filter(|file| file.extension().is_some_and(|ending| ending == "tgz")) {
        findings
            .push(Finding::new("The npm package, packed", format!("{} KB", package.metadata().unwrap().len() / 1000)));
    }
}

/// In milliseconds, from just before the import.
struct Start {
    first_frame: f64,
    blocked: f64,
    /// The longest that the program's own tasks then had to wait, where it has such tasks.
    stall: Option<f64>,
}

fn spawn(program: &str, library: &str) -> Pty {
    Pty::spawn(&["sh", "-c", &format!("cd {}; exec {program} {library}", path(FOLDER))], 80, 24)
}

fn start(program: &str, library: &str) -> Start {
    let mut pty = spawn(program, library);
    pty.wait_for("go");
    let start = Instant::now();
    pty.wait_for("Working");
    let first_frame = milliseconds(start.elapsed());
    pty.wait_for(" ms");
    let screen = pty.emulator.screen();
    let mut figures = screen.split_whitespace().filter_map(|word| word.parse().ok());
    Start { first_frame, blocked: figures.next().unwrap(), stall: figures.next() }
}

fn idle(program: &str, library: &str) -> f64 {
    let mut pty = spawn(program, library);
    pty.run_for(SETTLING);
    load(&mut pty, IDLE_SECONDS, "")
}

fn compare(host: &str, program: &str, peer: &str) -> Vec<Finding> {
    let (ours, theirs): (Vec<Start>, Vec<Start>) =
        (0..STARTS).map(|_| (start(program, "flipcell"), start(program, peer))).unzip();
    let row = |what: &str, figure: fn(&Start) -> f64| {
        let [ours, theirs] = [&ours, &theirs].map(|starts| median(starts.iter().map(figure)));
        Finding::new(format!("{host}: {what}"), format!("{ours:.0} ms; {peer} {theirs:.0} ms"))
    };
    let mut findings =
        vec![row("importing and starting", |start| start.blocked), row("the first frame", |start| start.first_frame)];
    if ours[0].stall.is_some() {
        findings.push(row("the longest stall after starting", |start| start.stall.unwrap()));
    }
    let idling = format!("{:.2}% of a core; {peer} {:.2}%", idle(program, "flipcell"), idle(program, peer));
    findings.push(Finding::new(format!("{host}: idling"), idling));
    findings
}
