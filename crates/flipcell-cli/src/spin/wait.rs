//! Waits for something to read.
//!
//! It uses `select`, because on macOS `poll` refuses terminals, and `FIONREAD` counts a pty's input, not its output.

use std::os::fd::{AsRawFd, BorrowedFd};
use std::time::Duration;

use rustix::event::{FdSetElement, FdSetIter, Timespec, fd_set_insert, fd_set_num_elements, select};

pub fn is_readable(fd: BorrowedFd<'_>, timeout: Duration) -> bool {
    let [is_ready] = readable([fd], timeout);
    is_ready
}

/// Waits until any can be read, and says of each whether it can.
#[allow(unsafe_code, reason = "`select` has no safe interface")]
pub fn readable<const N: usize>(fds: [BorrowedFd<'_>; N], timeout: Duration) -> [bool; N] {
    let numbers = fds.map(|fd| fd.as_raw_fd());
    let bound = numbers.into_iter().max().unwrap_or(0) + 1;
    let mut set = vec![FdSetElement::default(); fd_set_num_elements(N, bound)];
    for number in numbers {
        fd_set_insert(&mut set, number);
    }
    let timeout = Timespec::try_from(timeout).ok();
    // SAFETY: the descriptors are borrowed, and so stay open for the call.
    let result = unsafe { select(bound, Some(&mut set), None, None, timeout.as_ref()) };
    // When a signal interrupts the call, the set is left as it was given.
    numbers.map(|number| result.is_ok() && FdSetIter::new(&set).any(|ready| ready == number))
}
