//! A program on a real pty, joined to an emulator by a link that can be slow.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use pty_process::{Size, blocking};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
pub use rustix::process::Signal;
use rustix::process::{Pid, kill_process};
use rustix::termios::tcgetattr;

use crate::Emulator;

/// Only a program that has hung takes this long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(30);

/// What lies between the program and the terminal. Like SSH, it takes any amount of output at once.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// Towards the terminal.
    pub bytes_per_second: f64,
    /// Each way.
    pub delay: Duration,
    /// Whether the terminal answers queries.
    pub answers: bool,
}

impl Link {
    /// No link at all.
    pub const DIRECT: Self = Self { bytes_per_second: f64::INFINITY, delay: Duration::ZERO, answers: true };
}

/// A running program and its terminal.
pub struct Pty {
    /// The terminal.
    pub emulator: Emulator,
    /// Everything that has reached it.
    pub output: Vec<u8>,
    /// For each piece of output, when it was written and when it arrived.
    pub arrivals: Vec<(Instant, Instant)>,
    /// The link, which can be changed at any time.
    pub link: Link,
    master: Option<blocking::Pty>,
    child: Child,
    modes: String,
    link_free: Instant,
    outbound: VecDeque<(Instant, Instant, Vec<u8>)>,
    inbound: VecDeque<(Instant, Vec<u8>)>,
}

impl Pty {
    /// Starts a command line in a true-colour terminal. Words such as `NAME=value` before it set the environment.
    pub fn spawn(words: &[&str], cols: u16, rows: u16) -> Self {
        let (master, slave) = blocking::open().unwrap();
        master.resize(Size::new(rows, cols)).unwrap();
        rustix::fs::fcntl_setfl(&master, rustix::fs::OFlags::NONBLOCK).unwrap();
        let modes = modes(&master);
        let settings: Vec<(&str, &str)> = words.iter().map_while(|word| word.split_once('=')).collect();
        let usual = [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LANG", "C.UTF-8")];
        let command =
            blocking::Command::new(words[settings.len()]).args(words[settings.len() + 1..].iter().map(OsStr::new));
        let command =
            command.env_clear().env("PATH", std::env::var_os("PATH").unwrap_or_default()).envs(usual).envs(settings);
        let command = with_default_signals(command);
        Self {
            emulator: if cols == 0 { Emulator::new(80, 24) } else { Emulator::new(cols.max(2), rows) },
            child: command.env("XDG_DATA_HOME", std::env::temp_dir().join("flipcell-test-data")).spawn(slave).unwrap(),
            master: Some(master),
            output: Vec::new(),
            arrivals: Vec::new(),
            link: Link::DIRECT,
            modes,
            link_free: Instant::now(),
            outbound: VecDeque::new(),
            inbound: VecDeque::new(),
        }
    }

    /// Types.
    pub fn send(&mut self, text: &str) {
        self.inbound.push_back((Instant::now() + self.link.delay, text.into()));
        self.pump(Duration::ZERO);
    }

    /// Sends a signal to the program.
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Resizes the window.
    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.emulator.resize(cols, rows);
        self.master.iter().for_each(|master| master.resize(Size::new(rows, cols)).unwrap());
    }

    /// Closes the terminal's end.
    pub fn hang_up(&mut self) {
        self.master = None;
    }

    /// Moves bytes both ways, waiting up to `wait` for some. Returns whether any output is on its way.
    fn pump(&mut self, wait: Duration) -> bool {
        let Some(master) = &self.master else {
            std::thread::sleep(wait);
            return false;
        };
        _ = poll(&mut [PollFd::new(master, PollFlags::IN)], Timespec::try_from(wait).ok().as_ref());
        let (mut buffer, now) = ([0; 1 << 14], Instant::now());
        let count = rustix::io::read(master, &mut buffer).unwrap_or(0);
        if count > 0 {
            self.link_free =
                self.link_free.max(now) + Duration::from_secs_f64(count as f64 / self.link.bytes_per_second);
            self.outbound.push_back((now, self.link_free + self.link.delay, buffer[..count].into()));
        }
        while self.outbound.front().is_some_and(|piece| piece.1 <= now) {
            let (written, _, bytes) = self.outbound.pop_front().unwrap();
            let replies = self.emulator.feed(&bytes);
            self.inbound
                .extend((self.link.answers && !replies.is_empty()).then(|| (now + self.link.delay, replies.into())));
            self.output.extend(bytes);
            self.arrivals.push((written, now));
        }
        while self.inbound.front().is_some_and(|piece| piece.0 <= now) {
            _ = rustix::io::write(master, &self.inbound.pop_front().unwrap().1);
        }
        count > 0 || !self.outbound.is_empty()
    }

    /// Lets it run.
    pub fn run_for(&mut self, duration: Duration) {
        let start = Instant::now();
        while start.elapsed() < duration {
            self.pump(Duration::from_millis(1));
        }
    }

    /// Lets it run until something is so, and panics with the screen if it never is.
    #[track_caller]
    pub fn wait_until(&mut self, mut is_so: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(
                start.elapsed() < PATIENCE,
                "gave up waiting, with this on the screen:\n{}",
                self.emulator.screen()
            );
            self.pump(Duration::from_millis(1));
        }
    }

    /// Lets it run until the screen shows `text`.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(|pty| pty.emulator.screen().contains(text));
    }

    /// Lets it run until it has ended and all its output has arrived.
    #[track_caller]
    pub fn finish(&mut self) -> ExitStatus {
        self.wait_until(|pty| pty.has_ended() && !pty.pump(Duration::ZERO));
        self.child.wait().unwrap()
    }

    /// Whether the program has ended. This reads no output.
    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// How often `text` occurs in the output.
    pub fn count(&self, text: &str) -> usize {
        self.output.windows(text.len()).filter(|window| *window == text.as_bytes()).count()
    }

    /// Whether the emulator's modes and the pty's are as they were at the start.
    pub fn is_restored(&self) -> bool {
        self.emulator.is_clean() && self.master.iter().all(|master| modes(master) == self.modes)
    }

    /// Sums one column of the scheduler's figures over the program's threads. Linux only.
    fn scheduled(&self, column: usize) -> u64 {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap().flatten();
        let figure = |thread: std::fs::DirEntry| {
            std::fs::read_to_string(thread.path().join("schedstat"))
                .ok()?
                .split_whitespace()
                .nth(column)?
                .parse::<u64>()
                .ok()
        };
        threads.filter_map(figure).sum()
    }

    /// The processor time that the program has used.
    pub fn cpu_time(&self) -> Duration {
        Duration::from_nanos(self.scheduled(0))
    }

    /// How often the program has been woken.
    pub fn wakes(&self) -> u64 {
        self.scheduled(2)
    }

    /// The program's resident memory in KiB. Linux only.
    pub fn memory(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        status.split("VmRSS:").nth(1).and_then(|rest| rest.split_whitespace().next()?.parse().ok()).unwrap()
    }
}

/// Tests that run in the background have inherited a wish to ignore these signals.
#[allow(unsafe_code, reason = "signal dispositions have no safe interface")]
fn with_default_signals(command: blocking::Command) -> blocking::Command {
    // SAFETY: `signal` may be called between `fork` and `exec`, and nothing else is.
    unsafe {
        command.pre_exec(|| {
            for signal in [libc::SIGINT, libc::SIGQUIT, libc::SIGHUP, libc::SIGTSTP] {
                libc::signal(signal, libc::SIG_DFL);
            }
            Ok(())
        })
    }
}

fn modes(master: &blocking::Pty) -> String {
    format!("{:?}", tcgetattr(master).unwrap())
}

impl Drop for Pty {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
