//! Finds out whether a command has opened `/dev/tty` to read it.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rustix::process::Pid;

/// A descriptor's link in /proc has this permission if it was opened for reading.
const OWNER_READS: u32 = 0o400;
/// In /proc/PID/stat the name is followed by the state, the parent, the group and the session.
const SESSION_FIELD: usize = 3;

/// Whether any process of a session has. Where that cannot be seen it may have, and must not be kept waiting.
pub fn may_be_reading(session: Pid) -> bool {
    let Ok(processes) = fs::read_dir("/proc") else { return true };
    let mut folders = processes.flatten().map(|process| process.path());
    folders.any(|process| session_of(&process) == Some(session) && has_terminal_open(&process))
}

/// The kernel's own threads have none, which rustix's `getsid` does not allow for.
fn session_of(process: &Path) -> Option<Pid> {
    let status = fs::read(process.join("stat")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let (_, after_name) = status.rsplit_once(')')?;
    Pid::from_raw(after_name.split_whitespace().nth(SESSION_FIELD)?.parse().ok()?)
}

fn has_terminal_open(process: &Path) -> bool {
    let descriptors = match fs::read_dir(process.join("fd")) {
        Ok(descriptors) => descriptors,
        Err(error) => return error.kind() == std::io::ErrorKind::PermissionDenied,
    };
    descriptors.flatten().any(|descriptor| {
        let is_terminal = fs::read_link(descriptor.path()).is_ok_and(|target| target == Path::new("/dev/tty"));
        is_terminal && descriptor.metadata().is_ok_and(|link| link.permissions().mode() & OWNER_READS != 0)
    })
}
