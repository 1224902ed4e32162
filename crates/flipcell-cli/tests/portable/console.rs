//! A program on the system's own kind of terminal: a pty, or ConPTY on Windows.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

/// Only a program that has hung takes this long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(30);
const STEP: Duration = Duration::from_millis(10);
/// ConPTY starts nothing until it has been told where the cursor is.
const ASK_CURSOR: &[u8] = b"\x1b[6n";

pub struct Console {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    _terminal: Box<dyn MasterPty + Send>,
}

impl Console {
    pub fn start(mut command: CommandBuilder) -> Self {
        let size = PtySize::default();
        let ends = portable_pty::native_pty_system().openpty(size).unwrap();
        command.env("TERM", "xterm-256color");
        command.env("LC_ALL", "C.UTF-8");
        // A runner's own variables would stop all motion.
        command.env("FLIPCELL_MOTION", "full");
        command.env("FLIPCELL_SOUND", "off");
        let child = ends.slave.spawn_command(command).unwrap();

        let mut reader = ends.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                _ = sender.send(buffer[..count].to_vec());
            }
        });
        let keyboard = ends.master.take_writer().unwrap();
        Self { child, keyboard, output, emulator: vt100::Parser::new(size.rows, size.cols, 0), _terminal: ends.master }
    }

    pub fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.keyboard.flush().unwrap();
    }

    #[track_caller]
    fn wait_until(&mut self, mut is_so: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(start.elapsed() < PATIENCE, "gave up waiting, at:\n{}", self.emulator.screen().contents());
            let Ok(bytes) = self.output.recv_timeout(STEP) else { continue };
            self.emulator.process(&bytes);
            if bytes.windows(ASK_CURSOR.len()).any(|window| window == ASK_CURSOR) {
                let (row, col) = self.emulator.screen().cursor_position();
                // The program may have ended since it asked.
                _ = write!(self.keyboard, "\x1b[{};{}R", row + 1, col + 1);
            }
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(|console| console.emulator.screen().contents().contains(text));
    }

    /// Waits for its end, and gives its status.
    #[track_caller]
    pub fn finish(&mut self) -> u32 {
        self.wait_until(|console| console.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}
