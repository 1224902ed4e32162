//! What the README's first commands cost in a fresh clone, beside another commit's.

use std::fs;
use std::process::{Command, Stdio};

use crate::{Finding, path, run};

const FOLDER: &str = "bench/target/fresh";
/// What each is for, and how its line of the README starts.
const COMMANDS: [(&str, &str); 2] = [("the first picture", "cargo run"), ("passing tests", "cargo test")];

pub fn measure(commit: &str, findings: &mut Vec<Finding>) {
    for (goal, start) in COMMANDS {
        let [ours, theirs] = ["HEAD", commit].map(|commit| cpu_seconds(commit, start));
        let measured = format!("{:.2}x that of {commit} ({ours:.0} s against {theirs:.0} s)", ours / theirs);
        findings.push(Finding::new(format!("CPU from a fresh clone to {goal}"), measured));
    }
}

fn cpu_seconds(commit: &str, start: &str) -> f64 {
    // Inside this checkout, cargo would take the clone for a part of ours.
    let clone = std::env::temp_dir().join(format!("flipcell-fresh-{}", std::process::id()));
    fs::create_dir_all(&clone).unwrap();
    fs::create_dir_all(path(FOLDER)).unwrap();
    assert!(run(&format!("git archive --output {FOLDER}/commit.tar {commit}")));
    let in_clone = |words: &[&str]| {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).current_dir(&clone).env_remove("CARGO_TARGET_DIR").stdin(Stdio::null());
        let output = command.output().unwrap();
        assert!(output.status.success(), "{words:?} in {commit}: {}", String::from_utf8_lossy(&output.stdout));
    };
    in_clone(&["tar", "-xf", &path(&format!("{FOLDER}/commit.tar"))]);
    in_clone(&["cargo", "fetch"]);

    let readme = fs::read_to_string(clone.join("README.md")).unwrap();
    let line = readme.lines().find(|line| line.starts_with(start)).unwrap();
    let times = path(&format!("{FOLDER}/times"));
    in_clone(&["time", "--format", "%U %S", "--output", &times, "sh", "-c", line]);
    fs::remove_dir_all(&clone).unwrap();
    fs::read_to_string(times).unwrap().split_whitespace().map(|seconds| seconds.parse::<f64>().unwrap()).sum()
}
