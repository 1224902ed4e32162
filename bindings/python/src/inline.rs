//! The library's inline picture, for any number of Python's threads. It is drawn by a thread that needs no interpreter.

use std::io::Write;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};
use std::thread::{self, JoinHandle};

use flipcell::Show;
use flipcell::term::{self, Terminal};
use flipcell_bridge::{FromValue, take_unreported_failure};
use pyo3::prelude::*;

use crate::error::{exception_of, without_gil};
use crate::screen::with_options;
use crate::value::value_of;

type Writer = Box<dyn Fn(&[u8]) -> std::io::Result<()> + Send + Sync>;

#[pyclass(frozen, module = "flipcell._native")]
pub struct Inline {
    /// It is gone once it has stopped.
    inline: Arc<RwLock<Option<term::Inline>>>,
    writer: Writer,
    logger: Writer,
    loans: Mutex<Vec<Loan>>,
    /// A child that is forked has a copy of all this, but not the threads.
    process: u32,
}

/// The library lends the terminal for as long as a closure runs, and Python for as long as a block does.
struct Loan {
    end: Sender<()>,
    closure: JoinHandle<()>,
}

impl Loan {
    fn end(self) {
        drop(self.end);
        _ = self.closure.join();
    }
}

fn boxed(writer: impl Write + Clone + Send + Sync + 'static) -> Writer {
    Box::new(move |bytes| writer.clone().write_all(bytes))
}

impl Inline {
    /// Whether this is the process that started it. In any other, its locks may be held for ever.
    fn is_own(&self) -> bool {
        self.process == std::process::id()
    }

    fn with<T: Send>(&self, py: Python<'_>, call: impl FnOnce(&term::Inline) -> T + Send) -> PyResult<Option<T>> {
        if !self.is_own() {
            return Ok(None);
        }
        without_gil(py, || Ok(self.inline.read().unwrap_or_else(PoisonError::into_inner).as_ref().map(call)))
    }

    fn loans(&self) -> MutexGuard<'_, Vec<Loan>> {
        self.loans.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Raises what has gone wrong in one of the show's own functions, on the thread that draws it.
fn check_drawing(py: Python<'_>) -> PyResult<()> {
    take_unreported_failure().map_or(Ok(()), |failure| Err(exception_of(py, failure)))
}

#[pymethods]
impl Inline {
    #[new]
    #[pyo3(signature = (show, display, *, stderr, asks, sound, signals, shared))]
    fn new(
        show: &Bound<'_, PyAny>,
        display: &Bound<'_, PyAny>,
        stderr: bool,
        asks: bool,
        sound: bool,
        signals: bool,
        shared: bool,
    ) -> PyResult<Self> {
        let py = show.py();
        let show = value_of(show)?;
        let display = value_of(display)?;
        without_gil(py, || {
            let terminal = if stderr { Terminal::detect_stderr() } else { Terminal::detect() };
            let builder = term::Inline::builder(Show::from_value(&show)?).terminal(with_options(terminal, &display)?);
            let inline = builder.asks(asks).sound(sound).signals(signals).shared(shared).without_stderr_lock().start();
            Ok(Self {
                writer: boxed(inline.writer()),
                logger: boxed(inline.logger()),
                inline: Arc::new(RwLock::new(Some(inline))),
                loans: Mutex::default(),
                process: std::process::id(),
            })
        })
    }

    fn send(&self, py: Python<'_>, event: &str) -> PyResult<bool> {
        Ok(self.with(py, |inline| inline.send(event))?.unwrap_or(false))
    }

    fn set(&self, py: Python<'_>, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let value = flipcell::Value::from_value(&value_of(value)?).map_err(|failure| exception_of(py, failure))?;
        let outcome = self.with(py, |inline| inline.set(name, value))?.unwrap_or(Ok(()));
        outcome.map_err(|error| exception_of(py, error.into()))
    }

    fn set_message(&self, py: Python<'_>, message: &Bound<'_, PyAny>) -> PyResult<()> {
        let message = message.str()?.to_string_lossy().into_owned();
        self.with(py, |inline| inline.set_message(message)).map(drop)
    }

    fn set_footer(&self, py: Python<'_>, lines: &Bound<'_, PyAny>) -> PyResult<()> {
        let lines = lines.str()?.to_string_lossy().into_owned();
        self.with(py, |inline| inline.set_footer(lines)).map(drop)
    }

    fn skip(&self, py: Python<'_>) -> PyResult<()> {
        self.with(py, term::Inline::skip).map(drop)
    }

    /// Python does the sleeping, so that Ctrl-C is heard.
    fn wait(&self, py: Python<'_>) -> PyResult<()> {
        let Some(wait) = self.with(py, term::Inline::begin_wait)? else { return Ok(()) };
        let slept = py.import("time").and_then(|time| time.call_method1("sleep", (wait.time_left().as_secs(),)));
        let ended = without_gil(py, || {
            drop(wait);
            Ok(())
        });
        slept.and(ended).and_then(|()| check_drawing(py))
    }

    fn write(&self, py: Python<'_>, bytes: &[u8]) -> PyResult<()> {
        Ok(without_gil(py, || Ok((self.writer)(bytes)))??)
    }

    fn log(&self, py: Python<'_>, lines: &[u8]) -> PyResult<()> {
        Ok(without_gil(py, || Ok((self.logger)(lines)))??)
    }

    /// Puts the picture away, until as many calls of `take_back`.
    fn lend(&self, py: Python<'_>) -> PyResult<()> {
        if !self.is_own() {
            return Ok(());
        }
        let (end, ended) = mpsc::channel::<()>();
        let (begin, begun) = mpsc::channel::<()>();
        let inline = self.inline.clone();
        let hold = move || {
            if let Some(inline) = &*inline.read().unwrap_or_else(PoisonError::into_inner) {
                inline.suspend(|| {
                    drop(begin);
                    _ = ended.recv();
                });
            }
        };
        let closure = thread::Builder::new().spawn(hold)?;
        self.loans().push(Loan { end, closure });
        py.detach(move || _ = begun.recv());
        Ok(())
    }

    fn take_back(&self, py: Python<'_>) {
        let loan = self.is_own().then(|| self.loans().pop()).flatten();
        py.detach(|| loan.map(Loan::end));
    }

    fn stop(&self, py: Python<'_>, keeps_picture: bool) -> PyResult<()> {
        if !self.is_own() {
            return Ok(());
        }
        let stopped = without_gil(py, || {
            for loan in std::mem::take(&mut *self.loans()) {
                loan.end();
            }
            let inline = self.inline.write().unwrap_or_else(PoisonError::into_inner).take();
            match inline {
                Some(inline) if keeps_picture => inline.finish(),
                Some(inline) => inline.clear(),
                None => {}
            }
            Ok(())
        });
        check_drawing(py).and(stopped)
    }
}

impl Drop for Inline {
    fn drop(&mut self) {
        if !self.is_own() {
            // Dropping it would finish the parent's picture.
            std::mem::forget(self.inline.clone());
        }
    }
}
