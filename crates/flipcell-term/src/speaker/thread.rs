//! The one thread that opens the sound device.
//!
//! It lasts as long as the process. On Windows, cpal keeps a COM object from the first thread that uses it, and that
//! object dies with its thread.

use std::sync::OnceLock;
use std::sync::mpsc::{self, Sender};

type Job = Box<dyn FnOnce() + Send>;

/// Has a job done there, after any earlier one. It gives `None` if there can be no thread.
pub fn run(job: impl FnOnce() + Send + 'static) -> Option<()> {
    static JOBS: OnceLock<Sender<Job>> = OnceLock::new();
    let start = || {
        let (sender, jobs) = mpsc::channel::<Job>();
        // If this fails, the receiver is dropped, and so each job is refused.
        _ = std::thread::Builder::new().name("flipcell sound".into()).spawn(move || jobs.iter().for_each(|job| job()));
        sender
    };
    JOBS.get_or_init(start).send(Box::new(job)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_comes_after_another_has_ended_runs_on_the_same_thread() {
        let thread_of_job = || {
            let (sender, receiver) = mpsc::channel();
            run(move || sender.send(std::thread::current().id()).unwrap()).unwrap();
            receiver.recv().unwrap()
        };
        assert_eq!(thread_of_job(), thread_of_job());
    }
}
