//! Ctrl-C goes to a whole job, and is for whoever sends the events to act on. If it ends them, that ends us.

use std::io::{self, IsTerminal};
use std::os::unix::process::parent_id;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use flipcell::term::Inline;
use rustix::process::{getpgrp, getpid};
use signal_hook::consts::SIGINT;
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::signals;

/// How long the terminal is given back after Ctrl-C. If our parent dies of it, the shell needs the terminal at once.
const GRACE: Duration = Duration::from_millis(100);
/// How far the end of the input may be ahead of the signal that caused it.
const OVERTAKING: Duration = Duration::from_millis(10);

/// Runs `read`, outliving Ctrl-C if the sender does, and gives the picture back. `read` reports each line that comes.
pub fn outlive(
    inline: Inline,
    is_stdin: bool,
    read: impl FnOnce(&Inline, &dyn Fn()) -> flipcell::Result<()>,
) -> flipcell::Result<Inline> {
    // A job that begins with us and reads a named pipe is written to from elsewhere, where Ctrl-C does not reach.
    let is_alone = if is_stdin { io::stdin().is_terminal() } else { getpgrp() == getpid() };
    if is_alone || signals::is_ignored(SIGINT) {
        return read(&inline, &|| {}).map(|()| inline);
    }
    let parent = parent_id();
    let mut interrupts = Signals::new([SIGINT])?;
    let handle = interrupts.handle();
    // Ctrl-C has just come, and the sender has not shown that it lives on.
    let is_in_doubt = AtomicBool::new(false);
    let was_interrupted = thread::scope(|scope| {
        scope.spawn(|| {
            for _ in &mut interrupts {
                is_in_doubt.store(true, Ordering::SeqCst);
                inline.suspend(|| thread::sleep(GRACE));
                is_in_doubt.store(false, Ordering::SeqCst);
            }
        });
        let outcome = read(&inline, &|| is_in_doubt.store(false, Ordering::SeqCst));
        thread::sleep(OVERTAKING);
        handle.close();
        outcome.map(|()| is_in_doubt.load(Ordering::SeqCst))
    })?;
    if !was_interrupted {
        return Ok(inline);
    }
    // With our parent gone, nobody waits for us, and a last picture would follow the shell's prompt.
    if parent_id() == parent {
        inline.finish()
    } else {
        inline.clear()
    }
    emulate_default_handler(SIGINT)?;
    Err(flipcell::Error::new(flipcell::ErrorKind::Cancelled, "interrupted"))
}
