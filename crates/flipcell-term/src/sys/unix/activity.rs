//! Learns that anyone has written to the terminal, or changed its modes.
//!
//! Linux wakes whoever waits to write after either, and an edge-triggered `epoll` reports each such wake. So a pager
//! is noticed the moment that it turns line editing off. Other systems have to look now and then.

use std::io;
use std::os::fd::BorrowedFd;
use std::time::Duration;

#[cfg(target_os = "linux")]
pub struct Activity(std::os::fd::OwnedFd);

#[cfg(target_os = "linux")]
impl Activity {
    /// How often to look, where nothing tells.
    pub const LOOK_EVERY: Option<Duration> = None;

    pub fn watch(terminal: BorrowedFd<'_>) -> io::Result<Self> {
        use rustix::event::epoll::{self, CreateFlags, EventData, EventFlags};

        let poller = epoll::create(CreateFlags::CLOEXEC)?;
        epoll::add(&poller, terminal, EventData::new_u64(0), EventFlags::OUT | EventFlags::ET)?;
        let activity = Self(poller);
        // The first report is only that the terminal can be written to, and would hold up the first frame.
        activity.take();
        Ok(activity)
    }

    /// What can be read when there has been some.
    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        Some(std::os::fd::AsFd::as_fd(&self.0))
    }

    /// Whether there has been any since the last call. Our own writing counts.
    pub fn take(&self) -> bool {
        let mut events = [std::mem::MaybeUninit::uninit()];
        let at_once = rustix::event::Timespec::default();
        rustix::event::epoll::wait(&self.0, &mut events, Some(&at_once)).is_ok_and(|(found, _)| !found.is_empty())
    }
}

#[cfg(not(target_os = "linux"))]
pub struct Activity;

#[cfg(not(target_os = "linux"))]
impl Activity {
    pub const LOOK_EVERY: Option<Duration> = Some(Duration::from_millis(25));

    pub fn watch(_: BorrowedFd<'_>) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    pub fn take(&self) -> bool {
        false
    }
}
