//! Finds out whether a command has opened `/dev/tty` to read it.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rustix::process::{Pid, getsid};

/// A descriptor's link in /proc has this permission if it was opened for reading.
const OWNER_READS: u32 = 0o400;

/// Whether any process of a session has. Where that cannot be seen it may have, and must not be kept waiting.
pub fn may_be_reading(session: Pid) -> bool {
    let Ok(processes) = fs::read_dir("/proc") else { return true };
    processes.flatten().any(|process| {
        let pid = process.file_name().to_str().and_then(|name| Pid::from_raw(name.parse().ok()?));
        pid.is_some() && getsid(pid) == Ok(session) && has_terminal_open(&process.path())
    })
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
