//! The library's inline picture, for any number of Python's threads. It is drawn by a thread that needs no interpreter.

use std::io::Write;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::thread::{self, JoinHandle};

use flipcell::term::{self, Terminal};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::{Result, lock, text_of, value_of};
use crate::options::options_of;
use crate::show::Show;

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

    fn with<T>(&self, call: impl FnOnce(&term::Inline) -> T) -> Option<T> {
        if !self.is_own() {
            return None;
        }
        self.inline.read().unwrap_or_else(PoisonError::into_inner).as_ref().map(call)
    }
}

#[pymethods]
impl Inline {
    #[new]
    #[pyo3(signature = (show, *, stderr, asks, sound, signals, shared, **display))]
    fn new(
        show: &Show,
        stderr: bool,
        asks: bool,
        sound: bool,
        signals: bool,
        shared: bool,
        display: Option<&Bound<'_, PyDict>>,
    ) -> Result<Self> {
        let terminal = if stderr { Terminal::detect_stderr() } else { Terminal::detect() };
        let terminal = terminal.with_options(&options_of(display)?)?;
        let builder = term::Inline::builder(show.show.clone()).terminal(terminal);
        let inline = builder.asks(asks).sound(sound).signals(signals).shared(shared).start();
        Ok(Self {
            writer: boxed(inline.writer()),
            logger: boxed(inline.logger()),
            inline: Arc::new(RwLock::new(Some(inline))),
            loans: Mutex::default(),
            process: std::process::id(),
        })
    }

    fn send(&self, event: &str) -> bool {
        self.with(|inline| inline.send(event)).unwrap_or(false)
    }

    fn set(&self, name: &str, value: &Bound<'_, PyAny>) -> Result<()> {
        let value = value_of(value)?;
        Ok(self.with(|inline| inline.set(name, value)).unwrap_or(Ok(()))?)
    }

    fn set_message(&self, message: &Bound<'_, PyAny>) -> PyResult<()> {
        let message = text_of(message)?;
        self.with(|inline| inline.set_message(message));
        Ok(())
    }

    fn set_footer(&self, lines: &Bound<'_, PyAny>) -> PyResult<()> {
        let lines = text_of(lines)?;
        self.with(|inline| inline.set_footer(lines));
        Ok(())
    }

    fn skip(&self) {
        self.with(term::Inline::skip);
    }

    /// Python does the sleeping, so that Ctrl-C is heard.
    fn wait(&self, py: Python<'_>) -> PyResult<()> {
        let Some(wait) = py.detach(|| self.with(term::Inline::begin_wait)) else { return Ok(()) };
        let slept = py.import("time").and_then(|time| time.call_method1("sleep", (wait.time_left().as_secs(),)));
        py.detach(|| drop(wait));
        slept.map(drop)
    }

    fn write(&self, py: Python<'_>, bytes: &[u8]) -> PyResult<()> {
        Ok(py.detach(|| (self.writer)(bytes))?)
    }

    fn log(&self, py: Python<'_>, lines: &[u8]) -> PyResult<()> {
        Ok(py.detach(|| (self.logger)(lines))?)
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
        lock(&self.loans).push(Loan { end, closure });
        py.detach(move || _ = begun.recv());
        Ok(())
    }

    fn take_back(&self, py: Python<'_>) {
        let loan = self.is_own().then(|| lock(&self.loans).pop()).flatten();
        py.detach(|| loan.map(Loan::end));
    }

    fn stop(&self, py: Python<'_>, keeps_picture: bool) {
        if !self.is_own() {
            return;
        }
        py.detach(|| {
            let loans = std::mem::take(&mut *lock(&self.loans));
            loans.into_iter().for_each(Loan::end);
            let inline = self.inline.write().unwrap_or_else(PoisonError::into_inner).take();
            match inline {
                Some(inline) if keeps_picture => inline.finish(),
                Some(inline) => inline.clear(),
                None => {}
            }
        });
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
