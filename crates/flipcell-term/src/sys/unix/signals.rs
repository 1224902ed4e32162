//! Signals on Linux, macOS and the BSDs. A handler only writes its signal's number to a pipe.
#![allow(unsafe_code, reason = "signal dispositions and `atexit` have no safe interface")]

use std::ffi::{c_int, c_void};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering};
use std::sync::{Mutex, Once, OnceLock};
use std::time::Duration;

use libc::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use rustix::fs::OFlags;
use rustix::io::FdFlags;

use super::Signal;
use crate::locks::lock;

/// The signals that matter to a terminal.
const CAUGHT: [c_int; 7] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH];
/// No signal has this number, so in the pipe it only wakes the reader.
const WAKE_UP: u8 = 0;
/// How long a signal sent to the whole process may take to have its effect, since another thread may be the one to get it.
const DELIVERY: Duration = Duration::from_millis(30);

pub const INTERRUPT: i32 = SIGINT;

struct Pipe {
    reader: OwnedFd,
    writer: OwnedFd,
}

/// A disposition that [`catch`] has replaced.
struct Replaced {
    number: c_int,
    before: libc::sigaction,
}

/// It is never closed, since a handler may be running at any time.
static PIPE: OnceLock<Pipe> = OnceLock::new();
/// A handler that a library installs after ours may go on calling ours for ever, as tokio's does.
static IS_CATCHING: AtomicBool = AtomicBool::new(false);
/// The process that began catching. A child that it forks has its handlers and its pipe, but none of its threads.
static CATCHER: AtomicU32 = AtomicU32::new(0);
/// The host's own handler for resizes, which ours calls in turn, and whether that takes three arguments.
static HOSTS_RESIZE_HANDLER: AtomicUsize = AtomicUsize::new(libc::SIG_DFL);
static HOSTS_HANDLER_TAKES_INFO: AtomicBool = AtomicBool::new(false);
static REPLACED: Mutex<Vec<Replaced>> = Mutex::new(Vec::new());

/// What can be read whenever there is a signal, or [`wake`] has been called.
pub(super) fn wake_ups() -> io::Result<BorrowedFd<'static>> {
    if let Some(pipe) = PIPE.get() {
        return Ok(pipe.reader.as_fd());
    }
    let (reader, writer) = rustix::pipe::pipe()?;
    for end in [&reader, &writer] {
        rustix::io::fcntl_setfd(end, FdFlags::CLOEXEC)?;
        rustix::fs::fcntl_setfl(end, OFlags::NONBLOCK)?;
    }
    Ok(PIPE.get_or_init(|| Pipe { reader, writer }).reader.as_fd())
}

fn post(byte: u8) {
    if let Some(pipe) = PIPE.get() {
        _ = rustix::io::write(&pipe.writer, &[byte]);
    }
}

extern "C" fn on_signal(number: c_int) {
    if CATCHER.load(Ordering::SeqCst) != std::process::id() {
        act_as_usual(number);
    } else if IS_CATCHING.load(Ordering::SeqCst) {
        post(number as u8);
    }
}

type HandlerWithInfo = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

/// A docked picture must hear of a resize at once, even if the host listens too, as readline does.
extern "C" fn on_shared_resize(number: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    on_signal(number);
    let handler = HOSTS_RESIZE_HANDLER.load(Ordering::SeqCst);
    // SAFETY: it was installed as a handler of this signal, and its flags said which kind it is.
    unsafe {
        if HOSTS_HANDLER_TAKES_INFO.load(Ordering::SeqCst) {
            std::mem::transmute::<usize, HandlerWithInfo>(handler)(number, info, context);
        } else {
            std::mem::transmute::<usize, extern "C" fn(c_int)>(handler)(number);
        }
    }
}

/// Puts [`on_shared_resize`] in front of the host's handler, for good: a library may come to call it in turn.
fn share_resizes(hosts: libc::sigaction) {
    static SHARED: Once = Once::new();
    SHARED.call_once(|| {
        HOSTS_RESIZE_HANDLER.store(hosts.sa_sigaction, Ordering::SeqCst);
        HOSTS_HANDLER_TAKES_INFO.store(hosts.sa_flags & libc::SA_SIGINFO != 0, Ordering::SeqCst);
        let mut ours = hosts;
        ours.sa_sigaction = on_shared_resize as HandlerWithInfo as libc::sighandler_t;
        ours.sa_flags |= libc::SA_SIGINFO;
        set_disposition(SIGWINCH, &ours);
    });
}

/// Lets a signal have its usual effect, unless another handler has only passed it on.
fn act_as_usual(number: c_int) {
    let mut action = disposition(number);
    if action.sa_sigaction == our_handler() {
        action.sa_sigaction = libc::SIG_DFL;
        set_disposition(number, &action);
        raise(number);
    }
}

fn our_handler() -> libc::sighandler_t {
    on_signal as extern "C" fn(c_int) as libc::sighandler_t
}

pub fn wake() {
    post(WAKE_UP);
}

fn disposition(number: c_int) -> libc::sigaction {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(number, std::ptr::null(), &mut current);
        current
    }
}

fn set_disposition(number: c_int, action: &libc::sigaction) {
    // SAFETY: the handler is one that was installed before, or ours, whose calls are all safe in a handler.
    unsafe { libc::sigaction(number, action, std::ptr::null_mut()) };
}

/// Catches the signals that are not ignored. With `politely`, those that the host handles are left to it.
pub fn catch(politely: bool) {
    let mut replaced = lock(&REPLACED);
    CATCHER.store(std::process::id(), Ordering::SeqCst);
    IS_CATCHING.store(true, Ordering::SeqCst);
    for number in CAUGHT {
        let before = disposition(number);
        let is_free = match before.sa_sigaction {
            libc::SIG_DFL => true,
            libc::SIG_IGN => false,
            _ => !politely,
        };
        if is_free {
            let mut ours = before;
            ours.sa_sigaction = our_handler();
            ours.sa_flags = libc::SA_RESTART;
            set_disposition(number, &ours);
            replaced.push(Replaced { number, before });
        } else if number == SIGWINCH && before.sa_sigaction != libc::SIG_IGN {
            share_resizes(before);
        }
    }
}

/// Puts back the dispositions that were there before, except where the host has since set its own.
pub fn release() {
    for Replaced { number, before } in lock(&REPLACED).drain(..) {
        if disposition(number).sa_sigaction == our_handler() {
            set_disposition(number, &before);
        }
    }
    IS_CATCHING.store(false, Ordering::SeqCst);
}

/// Whether the host has a handler of its own for it, from which ours has only heard.
pub fn is_hosts(signal: &Signal) -> bool {
    let number = match *signal {
        Signal::End(number) => number,
        Signal::Stop => SIGTSTP,
        Signal::Resize | Signal::Continue => return false,
    };
    ![libc::SIG_DFL, our_handler()].contains(&disposition(number).sa_sigaction)
}

/// The next signal that has come, if any has.
pub fn next() -> Option<Signal> {
    let mut byte = [WAKE_UP];
    while byte == [WAKE_UP] {
        rustix::io::read(&PIPE.get()?.reader, &mut byte).ok()?;
    }
    Some(match byte[0].into() {
        SIGWINCH => Signal::Resize,
        SIGTSTP => Signal::Stop,
        SIGCONT => Signal::Continue,
        number => Signal::End(number),
    })
}

/// Delivers a signal to whatever disposition it now has, which by default ends the process.
pub fn raise(number: i32) {
    if number == SIGINT && disposition(number).sa_sigaction != libc::SIG_DFL {
        // Sent to the whole process, as a terminal sends it, this goes to the main thread. Before 3.12, a loop in Python
        // does not notice one that another thread has taken.
        _ = rustix::process::kill_process(rustix::process::getpid(), rustix::process::Signal::INT);
        return std::thread::sleep(DELIVERY);
    }
    // SAFETY: `raise` has no preconditions.
    unsafe { libc::raise(number) };
}

/// Stops the process, with the rest of its job if a key asked for it, and returns once it is continued.
pub fn stop(whole_job: bool) {
    if whole_job {
        _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
        std::thread::sleep(DELIVERY);
    } else {
        raise(SIGTSTP);
    }
}

pub fn at_exit(callback: extern "C" fn()) {
    // SAFETY: the callback is a plain function, which lives as long as the program.
    unsafe { libc::atexit(callback) };
}
