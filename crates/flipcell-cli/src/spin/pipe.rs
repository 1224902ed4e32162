//! Copies a command's output from a pipe. Only Windows needs this, but it is portable, so that any system can test it.

use std::io::{self, PipeReader, Read, Write};
use std::process::{Child, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::LINGER;

const CHUNK_BYTES: usize = 8 * 1024;
/// More than the pipe and its reader can have been holding when the command ended.
const MOST_HELD_BYTES: usize = 128 * 1024;
/// How often a silent command is looked at, to see whether it has ended.
const LOOK_EVERY: Duration = Duration::from_millis(20);

/// Copies the output until the command has ended. A daemon that it has started may keep the pipe open for ever.
pub fn relay(mut child: Child, output: PipeReader, to: impl Write) -> io::Result<ExitStatus> {
    let chunks = read_in_background(output)?;
    let mut console = Console { to, unfinished: Vec::new() };
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        match chunks.recv_timeout(LOOK_EVERY) {
            Ok(chunk) => console.print(&chunk),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break child.wait()?,
        }
    };
    linger(&chunks, &mut console);
    console.finish();
    Ok(status)
}

/// A read from a pipe cannot time out, so a thread does the reading.
fn read_in_background(mut output: PipeReader) -> io::Result<Receiver<Vec<u8>>> {
    // With no room in the channel, a slow terminal slows the command, rather than filling our memory.
    let (sender, chunks) = mpsc::sync_channel(0);
    std::thread::Builder::new().spawn(move || {
        let mut buffer = [0; CHUNK_BYTES];
        while let Ok(count @ 1..) = output.read(&mut buffer) {
            if sender.send(buffer[..count].to_vec()).is_err() {
                return;
            }
        }
    })?;
    Ok(chunks)
}

/// Copies what comes after the command has ended, until the pipe closes or the time is up.
fn linger(chunks: &Receiver<Vec<u8>>, console: &mut Console<impl Write>) {
    let mut deadline = Instant::now() + LINGER;
    let mut copied = 0;
    while let Some(left) = deadline.checked_duration_since(Instant::now()) {
        let Ok(chunk) = chunks.recv_timeout(left) else { return };
        let began = Instant::now();
        console.print(&chunk);
        // A slow terminal must not cost the command the end of its own output.
        if copied < MOST_HELD_BYTES {
            deadline += began.elapsed();
        }
        copied += chunk.len();
    }
}

/// Prints any bytes as UTF-8.
///
/// Rust refuses to write anything else to a Windows console, and older programs write in the OEM code page.
struct Console<W> {
    to: W,
    /// The first bytes of a character whose others have not come yet.
    unfinished: Vec<u8>,
}

impl<W: Write> Console<W> {
    fn print(&mut self, chunk: &[u8]) {
        let mut bytes = std::mem::take(&mut self.unfinished);
        bytes.extend_from_slice(chunk);
        self.unfinished = bytes.split_off(bytes.len() - unfinished_length(&bytes));
        self.write(&bytes);
    }

    fn finish(mut self) {
        let rest = std::mem::take(&mut self.unfinished);
        self.write(&rest);
    }

    /// The command's status matters more than its output, so a terminal that fails is no reason to stop.
    fn write(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() {
            _ = self.to.write_all(String::from_utf8_lossy(bytes).as_bytes());
        }
    }
}

/// How many of the last bytes are the start of a character.
fn unfinished_length(bytes: &[u8]) -> usize {
    let tail = bytes.utf8_chunks().last().map(|chunk| chunk.invalid()).unwrap_or_default();
    match str::from_utf8(tail) {
        Err(error) if error.error_len().is_none() => tail.len(),
        _ => 0,
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::{Command, Stdio};

    use super::*;

    /// Takes only UTF-8, as a Windows console does.
    #[derive(Default)]
    struct Screen {
        text: String,
        /// How long the first write takes.
        stall: Duration,
    }

    impl Write for Screen {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            std::thread::sleep(std::mem::take(&mut self.stall));
            self.text += str::from_utf8(bytes).map_err(io::Error::other)?;
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    fn start(script: &str) -> (Child, PipeReader) {
        let (output, its_end) = io::pipe().unwrap();
        let child = Command::new("sh").args(["-c", script]).stdin(Stdio::piped()).stdout(its_end).spawn().unwrap();
        (child, output)
    }

    #[test]
    fn bytes_that_are_not_utf8_are_replaced() {
        let (child, output) = start(r"printf 'caf\202 ok \303'");
        let mut screen = Screen::default();
        relay(child, output, &mut screen).unwrap();
        assert_eq!(screen.text, "caf\u{fffd} ok \u{fffd}");
    }

    #[test]
    fn characters_are_whole_wherever_the_output_is_split() {
        let text = "é漢🙂 and so on";
        for size in 1..text.len() {
            let mut screen = Screen::default();
            let mut console = Console { to: &mut screen, unfinished: Vec::new() };
            for chunk in text.as_bytes().chunks(size) {
                console.print(chunk);
            }
            assert_eq!(screen.text, text);
        }
    }

    #[test]
    fn a_terminal_that_fails_does_not_stop_the_command() {
        let (child, output) = start("seq 100000 && exit 3");
        let full: &mut [u8] = &mut [];
        assert_eq!(relay(child, output, full).unwrap().code(), Some(3));
    }

    #[test]
    fn a_daemon_that_keeps_the_pipe_is_left_behind() {
        for daemon in ["cat <&3", "yes"] {
            let (mut child, output) = start(&format!("exec 3<&0; echo started; {daemon} &"));
            // The silent daemon lives until this is dropped, and the other until its pipe is.
            let _input = child.stdin.take();
            let mut screen = Screen::default();
            assert!(relay(child, output, &mut screen).unwrap().success());
            assert!(screen.text.starts_with("started\n"));
        }
    }

    #[test]
    fn a_slow_terminal_gets_all_that_the_command_left_in_the_pipe() {
        let (mut child, output) = start("seq 3000");
        child.wait().unwrap();
        let mut screen = Screen { stall: 2 * LINGER, ..Screen::default() };
        relay(child, output, &mut screen).unwrap();
        assert!(screen.text.ends_with("\n3000\n"));
    }
}
