//! What stands in for signals on Windows: console control events, and resizes among the input.
#![allow(unsafe_code, reason = "control handlers and `atexit` have no safe interface")]

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use windows_sys::Win32::Foundation::{FALSE, STATUS_CONTROL_C_EXIT, TRUE};
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};

use super::Signal;
use crate::hooks;

pub const INTERRUPT: i32 = STATUS_CONTROL_C_EXIT;

static IS_CATCHING: AtomicBool = AtomicBool::new(false);
static IS_RESIZED: AtomicBool = AtomicBool::new(false);

/// Windows calls this on a thread of its own, and before any handler that the program had set. Declining passes the
/// event on to those, and if all decline the process ends.
unsafe extern "system" fn on_control(event: u32) -> i32 {
    let may_go_on = matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT);
    if let Some(guard) = hooks::own().filter(|_| IS_CATCHING.load(Ordering::SeqCst)) {
        guard.make_way_for_handlers(may_go_on);
    }
    FALSE
}

/// The handler is never removed. That would be done from within it, while the system is walking its list.
pub fn catch(_politely: bool) {
    static INSTALLED: Once = Once::new();
    // SAFETY: the handler is a plain function, which lives as long as the program.
    INSTALLED.call_once(|| _ = unsafe { SetConsoleCtrlHandler(Some(on_control), TRUE) });
    IS_CATCHING.store(true, Ordering::SeqCst);
}

pub fn release() {
    IS_CATCHING.store(false, Ordering::SeqCst);
}

/// Ours declines every event, so none is kept from the host.
pub fn is_hosts(_: &Signal) -> bool {
    false
}

/// Every wait is short, so none needs waking.
pub fn wake() {}

pub(super) fn note_resize() {
    IS_RESIZED.store(true, Ordering::Relaxed);
}

pub fn next() -> Option<Signal> {
    IS_RESIZED.swap(false, Ordering::Relaxed).then_some(Signal::Resize)
}

pub fn raise(status: i32) {
    std::process::exit(status);
}

/// Windows has no job control.
pub fn stop(_whole_job: bool) {}

/// The callback runs on a return from `main`, but `std::process::exit` skips it.
pub fn at_exit(callback: extern "C" fn()) {
    unsafe extern "C" {
        fn atexit(callback: extern "C" fn()) -> i32;
    }
    // SAFETY: the callback is a plain function, which lives as long as the program.
    unsafe { atexit(callback) };
}
