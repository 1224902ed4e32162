//! A small process that ends a docked picture's scrolling region if this one goes without doing so.

use std::fmt::Write as _;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::Once;
use std::sync::atomic::{AtomicI32, Ordering};

use rustix::fs::OFlags;

const SCRIPT: &str = include_str!("watchdog.sh");
const NO_PIPE: i32 = -1;

/// The writing end of the watchdog's pipe, which a forked child must not keep open.
static PIPE: AtomicI32 = AtomicI32::new(NO_PIPE);

pub struct Watchdog {
    pipe: PipeWriter,
    /// While this is open, writing cannot raise SIGPIPE, whatever becomes of the watchdog.
    _reader: PipeReader,
    undo: Vec<u8>,
}

impl Watchdog {
    pub fn start(terminal: BorrowedFd<'_>) -> io::Result<Self> {
        let (reader, pipe) = io::pipe()?;
        rustix::fs::fcntl_setfl(&pipe, OFlags::NONBLOCK)?;
        // The shell that is started ends at once, so that a program which waits for all its children meets none of ours.
        let mut shell = Command::new("/bin/sh");
        shell.arg("-c").arg(format!("exec 3<&0; (\n{SCRIPT}) <&3 &")).env_clear().current_dir("/").process_group(0);
        shell.stdin(reader.try_clone()?).stdout(terminal.try_clone_to_owned()?).stderr(Stdio::null());
        // A program that reaps children by itself may have got there first.
        _ = shell.spawn()?.wait();

        close_in_forked_children(&pipe);
        Ok(Self { pipe, _reader: reader, undo: Vec::new() })
    }

    /// Says what to write, in place of what was said before.
    pub fn set_undo(&mut self, undo: &[u8]) {
        if self.undo == undo {
            return;
        }
        self.undo = undo.into();
        let mut line = String::new();
        for byte in undo {
            _ = write!(line, "\\0{byte:03o}");
        }
        line.push('\n');
        _ = self.pipe.write_all(line.as_bytes());
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        PIPE.store(NO_PIPE, Ordering::SeqCst);
    }
}

/// Otherwise a worker that outlives the program would keep the watchdog waiting.
#[allow(unsafe_code, reason = "`pthread_atfork` has no safe interface")]
fn close_in_forked_children(pipe: &PipeWriter) {
    extern "C" fn in_child() {
        let pipe = PIPE.swap(NO_PIPE, Ordering::SeqCst);
        if pipe != NO_PIPE {
            // SAFETY: the descriptor is open, and a forked child never uses or drops its copy of the watchdog.
            unsafe { libc::close(pipe) };
        }
    }
    static REGISTERED: Once = Once::new();
    PIPE.store(pipe.as_raw_fd(), Ordering::SeqCst);
    // SAFETY: the handler is a plain function, and makes only a call that is allowed after `fork`.
    REGISTERED.call_once(|| _ = unsafe { libc::pthread_atfork(None, None, Some(in_child)) });
}
