//! A program on a real pty, joined to an emulator by a link that can be slow.

use std::collections::VecDeque;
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
/// The longest wait for output, so that what is on the link arrives on time.
const STEP: Duration = Duration::from_millis(1);
const READ_BYTES: usize = 16 * 1024;
const USUAL_SETTINGS: [(&str, &str); 3] = [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LANG", "C.UTF-8")];

// Columns of /proc/PID/task/TID/schedstat, as Linux's sched-stats.rst gives them.
const NANOSECONDS_RUN: usize = 0;
const TIMESLICES_RUN: usize = 2;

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

/// The journey of one piece of output.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    /// When the program wrote it.
    pub written: Instant,
    /// When it reached the terminal.
    pub arrived: Instant,
}

/// Bytes on their way along the link.
struct Packet {
    sent: Instant,
    due: Instant,
    bytes: Vec<u8>,
}

/// Takes the first packet, if its time has come.
fn take_due(packets: &mut VecDeque<Packet>, now: Instant) -> Option<Packet> {
    if packets.front()?.due <= now { packets.pop_front() } else { None }
}

/// A running program and its terminal.
pub struct Pty {
    /// The terminal.
    pub emulator: Emulator,
    /// Everything that has reached it.
    pub output: Vec<u8>,
    /// For each piece of output, when it was written and when it arrived.
    pub arrivals: Vec<Arrival>,
    /// The link, which can be changed at any time.
    pub link: Link,
    /// The terminal's end, until it hangs up.
    master: Option<blocking::Pty>,
    child: Child,
    modes_at_start: String,
    /// When the link will have carried all that it has been given.
    link_free: Instant,
    to_terminal: VecDeque<Packet>,
    to_program: VecDeque<Packet>,
}

impl Pty {
    /// Starts a command line in a true-colour terminal. Words such as `NAME=value` before it set the environment.
    pub fn spawn(words: &[&str], cols: u16, rows: u16) -> Self {
        Self::spawn_in(words, cols, rows, Size::new(rows, cols))
    }

    /// The same, in a terminal that tells of its cells of 8x16 pixels.
    pub fn spawn_with_pixels(words: &[&str], cols: u16, rows: u16) -> Self {
        Self::spawn_in(words, cols, rows, Size::new_with_pixel(rows, cols, cols * 8, rows * 16))
    }

    fn spawn_in(words: &[&str], cols: u16, rows: u16, size: Size) -> Self {
        let (master, slave) = blocking::open().unwrap();
        master.resize(size).unwrap();
        rustix::fs::fcntl_setfl(&master, rustix::fs::OFlags::NONBLOCK).unwrap();
        let modes_at_start = modes(&master);
        let child = command(words).spawn(slave).unwrap();
        // A pty can have no size, but an emulator cannot.
        let emulator = if cols == 0 { Emulator::new(80, 24) } else { Emulator::new(cols.max(2), rows) };
        Self {
            emulator,
            child,
            master: Some(master),
            output: Vec::new(),
            arrivals: Vec::new(),
            link: Link::DIRECT,
            modes_at_start,
            link_free: Instant::now(),
            to_terminal: VecDeque::new(),
            to_program: VecDeque::new(),
        }
    }

    /// Types.
    pub fn send(&mut self, text: &str) {
        let now = Instant::now();
        self.to_program.push_back(Packet { sent: now, due: now + self.link.delay, bytes: text.into() });
        self.pump(Duration::ZERO);
    }

    /// Sends a signal to the program.
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Resizes the window.
    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.emulator.resize(cols, rows);
        if let Some(master) = &self.master {
            master.resize(Size::new(rows, cols)).unwrap();
        }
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
        let now = Instant::now();

        let mut buffer = [0; READ_BYTES];
        let count = rustix::io::read(master, &mut buffer).unwrap_or(0);
        if count > 0 {
            let time_on_link = Duration::from_secs_f64(count as f64 / self.link.bytes_per_second);
            self.link_free = self.link_free.max(now) + time_on_link;
            let due = self.link_free + self.link.delay;
            self.to_terminal.push_back(Packet { sent: now, due, bytes: buffer[..count].into() });
        }
        while let Some(packet) = take_due(&mut self.to_terminal, now) {
            let replies = self.emulator.feed(&packet.bytes);
            if self.link.answers && !replies.is_empty() {
                self.to_program.push_back(Packet { sent: now, due: now + self.link.delay, bytes: replies.into() });
            }
            self.output.extend(packet.bytes);
            self.arrivals.push(Arrival { written: packet.sent, arrived: now });
        }
        while let Some(packet) = take_due(&mut self.to_program, now) {
            _ = rustix::io::write(master, &packet.bytes);
        }
        count > 0 || !self.to_terminal.is_empty()
    }

    /// Lets it run.
    pub fn run_for(&mut self, duration: Duration) {
        let start = Instant::now();
        while start.elapsed() < duration {
            self.pump(STEP);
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
            self.pump(STEP);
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
        self.emulator.is_clean() && self.master.as_ref().is_none_or(|master| modes(master) == self.modes_at_start)
    }

    /// Sums one column of the scheduler's figures over the program's threads. Linux only.
    fn scheduled(&self, column: usize) -> u64 {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
        let mut sum = 0;
        for thread in threads.flatten() {
            // A thread may have ended since it was listed.
            let figures = std::fs::read_to_string(thread.path().join("schedstat")).unwrap_or_default();
            if let Some(figure) = figures.split_whitespace().nth(column) {
                sum += figure.parse::<u64>().unwrap();
            }
        }
        sum
    }

    /// The processor time that the program has used.
    pub fn cpu_time(&self) -> Duration {
        Duration::from_nanos(self.scheduled(NANOSECONDS_RUN))
    }

    /// How often the program has been woken.
    pub fn wakes(&self) -> u64 {
        self.scheduled(TIMESLICES_RUN)
    }

    /// The program's resident memory in KiB. Linux only.
    pub fn memory(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let figure = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
        figure.trim_end_matches("kB").trim().parse().unwrap()
    }
}

/// Whether this system lets a program put keys back into its terminal's input. Where it does not, nothing inline asks.
pub fn can_put_keys_back() -> bool {
    let is_refused = std::fs::read_to_string("/proc/sys/dev/tty/legacy_tiocsti").is_ok_and(|flag| flag.trim() == "0");
    let may_do_anything = || {
        /// The bit of CAP_SYS_ADMIN.
        const SYSTEM_ADMINISTRATOR: u64 = 1 << 21;
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let capabilities = status.lines().find_map(|line| line.strip_prefix("CapEff:")).unwrap_or("0");
        u64::from_str_radix(capabilities.trim(), 16).unwrap() & SYSTEM_ADMINISTRATOR != 0
    };
    !is_refused || may_do_anything()
}

/// The command that these words name, with nothing of the tests' own environment but the path.
fn command(words: &[&str]) -> blocking::Command {
    let settings: Vec<(&str, &str)> = words.iter().map_while(|word| word.split_once('=')).collect();
    let (program, arguments) = words[settings.len()..].split_first().unwrap();
    let command = blocking::Command::new(program)
        .args(arguments)
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap_or_default())
        .envs(USUAL_SETTINGS)
        .env("XDG_DATA_HOME", std::env::temp_dir().join("flipcell-test-data"))
        .envs(settings);
    with_default_signals(command)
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

/// The pty's modes, as text, since `Termios` cannot be compared.
fn modes(master: &blocking::Pty) -> String {
    format!("{:?}", tcgetattr(master).unwrap())
}

impl Drop for Pty {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
