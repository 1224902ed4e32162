//! Finds the terminal's one guard from anywhere in the process: for a panic, and for `exit`.

use std::sync::{Arc, Mutex, OnceLock};

use flipcell_core::error::{Error, ErrorKind, Result};

use super::guard::Guard;
use super::locks::lock;
use super::sys::signals;

/// It is held only to look or to swap, so a hook can always take it.
static CURRENT: Mutex<Option<Arc<Guard>>> = Mutex::new(None);
/// The process that installed the hooks. The terminal is not for a child that it forks to restore.
static OWNER: OnceLock<u32> = OnceLock::new();

/// Makes this the guard that the hooks restore.
pub(super) fn register(guard: &Arc<Guard>) -> Result<()> {
    OWNER.get_or_init(|| {
        install();
        std::process::id()
    });
    let mut current = lock(&CURRENT);
    if current.is_some() {
        return Err(in_use());
    }
    *current = Some(guard.clone());
    Ok(())
}

pub(super) fn in_use() -> Error {
    Error::new(ErrorKind::Io, "the terminal is in use by another flipcell session; finish that first")
}

pub(super) fn unregister(guard: &Guard) {
    lock(&CURRENT).take_if(|current| std::ptr::eq(&**current, guard));
}

/// Whether the terminal has passed to another guard.
pub(super) fn has_succeeded(guard: &Guard) -> bool {
    current().is_some_and(|current| !std::ptr::eq(&*current, guard))
}

fn current() -> Option<Arc<Guard>> {
    lock(&CURRENT).clone()
}

/// The guard that a hook should restore.
pub(super) fn own() -> Option<Arc<Guard>> {
    OWNER.get().filter(|&&owner| owner == std::process::id()).and_then(|_| current())
}

fn install() {
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match own() {
        Some(guard) => guard.make_way_for_panic(|| print_panic(panic)),
        None => print_panic(panic),
    }));
    signals::at_exit(restore_at_exit);
}

extern "C" fn restore_at_exit() {
    if let Some(guard) = own() {
        guard.end_at_exit();
    }
}
