//! What `signal-hook` cannot do with signals.
#![allow(unsafe_code, reason = "signal dispositions have no safe interface")]

/// Whether we were told to ignore it, as a job in the background or under `nohup` is.
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current);
        current.sa_sigaction == libc::SIG_IGN
    }
}

#[derive(Clone, Copy)]
pub enum Disposition {
    Default,
    Ignored,
}

/// Does some work with a signal's handler set aside. It may be called between `fork` and `exec`.
pub fn with_disposition<T>(signal: i32, disposition: Disposition, work: impl FnOnce() -> T) -> T {
    // SAFETY: zeroes are a valid `sigaction`, neither new disposition runs any code, and the old one is put back whole.
    unsafe {
        let mut wanted: libc::sigaction = std::mem::zeroed();
        let mut before: libc::sigaction = std::mem::zeroed();
        wanted.sa_sigaction = match disposition {
            Disposition::Default => libc::SIG_DFL,
            Disposition::Ignored => libc::SIG_IGN,
        };
        libc::sigaction(signal, &wanted, &mut before);
        let result = work();
        libc::sigaction(signal, &before, std::ptr::null_mut());
        result
    }
}
