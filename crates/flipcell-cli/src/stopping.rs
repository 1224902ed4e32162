//! Lets a command that writes files stop when it is asked to, with nothing left half written.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use flipcell::Result;
use signal_hook::consts;
use signal_hook::low_level::emulate_default_handler;

/// The signals that ask for an end.
const STOPPERS: &[i32] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGHUP,
    #[cfg(unix)]
    consts::SIGQUIT,
];
/// No signal has this number.
const NO_SIGNAL: usize = 0;
const LOOK_EVERY: Duration = Duration::from_millis(50);
/// How long the work has to stop by itself. Only in the moment of renaming a file is there anything to tidy.
const GRACE: Duration = Duration::from_millis(500);

/// Says whether a signal has asked for an end.
pub struct Permit(Arc<AtomicUsize>);

impl Permit {
    pub fn goes_on(&self) -> bool {
        self.0.load(Ordering::Relaxed) == NO_SIGNAL
    }
}

/// Does work that asks now and then whether to go on. After a signal, the program ends by it, even if the work hangs.
pub fn until_stopped(work: impl FnOnce(Permit) -> Result<()>) -> Result<()> {
    let signal = Arc::new(AtomicUsize::new(NO_SIGNAL));
    for &number in STOPPERS {
        #[cfg(unix)]
        if crate::signals::is_ignored(number) {
            continue;
        }
        signal_hook::flag::register_usize(number, signal.clone(), number as usize)?;
    }
    let watched = signal.clone();
    std::thread::spawn(move || {
        while watched.load(Ordering::Relaxed) == NO_SIGNAL {
            std::thread::sleep(LOOK_EVERY);
        }
        std::thread::sleep(GRACE);
        _ = emulate_default_handler(watched.load(Ordering::Relaxed) as i32);
    });
    survive_size_limit()?;

    let outcome = work(Permit(signal.clone()));
    match signal.load(Ordering::Relaxed) {
        NO_SIGNAL => outcome,
        number => Ok(emulate_default_handler(number as i32)?),
    }
}

/// Makes a write past `ulimit -f` an error to tidy up after, rather than the end of the program.
fn survive_size_limit() -> Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(consts::SIGXFSZ, Arc::new(std::sync::atomic::AtomicBool::new(false)))?;
    Ok(())
}
