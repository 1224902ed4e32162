//! A folder and a terminal to run the program in.

use std::path::Path;
use std::process::Command;

use flipcell_testkit::Pty;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_flipcell");

pub const CTRL_C: &str = "\x03";
pub const REPLAYS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../flipcell-games/tests/stored");

/// A folder to work in, with `flipcell` on the path.
pub struct Desk {
    pub folder: TempDir,
}

/// What a shell line did.
#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Desk {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap() }
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join(name), contents).unwrap();
    }

    pub fn script(&self, line: &str) -> String {
        let programs = Path::new(PROGRAM).parent().unwrap();
        format!(
            "cd {}; export XDG_CACHE_HOME=$PWD/.cache XDG_STATE_HOME=$PWD/.state; PATH={}:$PATH; {line}",
            self.folder.path().display(),
            programs.display()
        )
    }

    /// Runs a shell line off a terminal.
    pub fn run(&self, line: &str) -> Outcome {
        let output = Command::new("sh").args(["-c", &self.script(line)]).env("LC_ALL", "C.UTF-8").output().unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Runs a shell line that must succeed without a word of complaint, and gives its output.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let outcome = self.run(line);
        assert_eq!(outcome.stderr, "", "{line}");
        assert_eq!(outcome.status, 0, "{line}");
        outcome.stdout
    }

    /// Runs a shell line that must end with this status, and put all of these words on standard error.
    #[track_caller]
    pub fn complains(&self, line: &str, status: i32, words: &[&str]) {
        let outcome = self.run(line);
        assert_eq!(outcome.status, status, "{line}: {outcome:?}");
        assert!(words.iter().all(|word| outcome.stderr.contains(word)), "{line}: {outcome:?}");
    }

    pub fn pty(&self, line: &str) -> Pty {
        Pty::spawn(&["sh", "-c", &self.script(line)], 80, 24)
    }

    /// Runs a shell line on a terminal, as a reader would. What takes the screen must draw on it, and is then quit.
    #[track_caller]
    pub fn try_out(&self, line: &str) {
        let has_drawn = |pty: &Pty| pty.emulator.is_full_screen() && !pty.emulator.screen().is_empty();
        let mut pty = self.pty(line);
        pty.wait_until(|pty| pty.has_ended() || has_drawn(pty));
        if has_drawn(&pty) {
            pty.send(CTRL_C);
        }
        assert!(pty.finish().success(), "{line}: {}", pty.emulator.transcript());
        assert!(pty.is_restored(), "{line}");
    }
}

/// Lets it end, which it must do with success, and with the terminal as it found it.
#[track_caller]
pub fn assert_ends_well(pty: &mut Pty) {
    assert!(pty.finish().success(), "{}", pty.emulator.transcript());
    assert!(pty.is_restored());
}
