//! Writes saves on a thread of its own, so that a slow disk never holds up a tick.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, Once, PoisonError, Weak};
use std::time::Duration;

use flipcell_core::error::{Error, Result};
use flipcell_game::{Save, SaveWriter};

use super::SaveFile;

/// The longest that a program which has been told to end waits for a disk that does not answer.
const LAST_WRITE: Duration = Duration::from_secs(10);
const THREAD_NAME: &str = "flipcell save";

/// Every writer of this process, for its end.
static WRITERS: Mutex<Vec<Weak<WriterState>>> = Mutex::new(Vec::new());

#[derive(Default)]
struct WriteQueue {
    /// A newer save takes the place of one that is still waiting.
    waiting: Option<Save>,
    /// A thread is running, and will take whatever is waiting.
    is_writing: bool,
    failure: Option<Error>,
}

struct WriterState {
    file: Mutex<SaveFile>,
    is_forgiving: bool,
    progress: Mutex<WriteQueue>,
    finished: Condvar,
}

pub(super) struct BackgroundWriter(Arc<WriterState>);

impl BackgroundWriter {
    pub fn new(file: SaveFile) -> Self {
        let shared = Arc::new(WriterState {
            is_forgiving: file.is_forgiving(),
            file: Mutex::new(file),
            progress: Mutex::default(),
            finished: Condvar::new(),
        });
        let mut writers = lock(&WRITERS);
        writers.retain(|writer| writer.strong_count() > 0);
        writers.push(Arc::downgrade(&shared));
        flush_at_exit();
        Self(shared)
    }
}

impl SaveWriter for BackgroundWriter {
    fn keep(&self, save: Save) {
        let mut progress = lock(&self.0.progress);
        progress.waiting = Some(save);
        if std::mem::replace(&mut progress.is_writing, true) {
            return;
        }
        drop(progress);
        let shared = self.0.clone();
        // A web page has no threads, and its storage is quick.
        if std::thread::Builder::new().name(THREAD_NAME.into()).spawn(move || shared.write_all()).is_err() {
            self.0.write_all();
        }
    }

    fn outcome(&self) -> Option<Result<()>> {
        let progress = lock(&self.0.progress);
        (!progress.is_writing).then(|| progress.failure.clone().map_or(Ok(()), Err))
    }

    fn flush(&self) {
        let progress = lock(&self.0.progress);
        drop(self.0.finished.wait_while(progress, |progress| progress.is_writing));
    }

    fn flusher(&self) -> fn() {
        flush_all
    }

    fn is_forgiving(&self) -> bool {
        self.0.is_forgiving
    }
}

impl Drop for BackgroundWriter {
    fn drop(&mut self) {
        self.flush();
    }
}

impl WriterState {
    fn write_all(&self) {
        let mut progress = lock(&self.progress);
        while let Some(save) = progress.waiting.take() {
            drop(progress);
            // The game's own `merge` runs here, and nobody must be left waiting if it panics.
            let store = std::panic::AssertUnwindSafe(|| lock(&self.file).keep(&save));
            let outcome = std::panic::catch_unwind(store).unwrap_or_else(|_| Err(Error::invalid("saving panicked")));
            progress = lock(&self.progress);
            progress.failure = outcome.err();
        }
        progress.is_writing = false;
        self.finished.notify_all();
    }
}

fn flush_all() {
    // A panic in a writer's own thread comes here too, and must not wait for itself.
    if std::thread::current().name() == Some(THREAD_NAME) {
        return;
    }
    let writers: Vec<Arc<WriterState>> = lock(&WRITERS).iter().filter_map(Weak::upgrade).collect();
    for writer in writers {
        let progress = lock(&writer.progress);
        drop(writer.finished.wait_timeout_while(progress, LAST_WRITE, |progress| progress.is_writing));
    }
}

/// `process::exit` drops nothing.
#[allow(unsafe_code, reason = "`atexit` has no safe interface")]
fn flush_at_exit() {
    static REGISTERED: Once = Once::new();
    REGISTERED.call_once(|| {
        #[cfg(not(target_family = "wasm"))]
        {
            unsafe extern "C" {
                fn atexit(callback: extern "C" fn()) -> i32;
            }
            extern "C" fn callback() {
                flush_all();
            }
            // SAFETY: the callback is a plain function, which lives as long as the program.
            unsafe { atexit(callback) };
        }
    });
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
