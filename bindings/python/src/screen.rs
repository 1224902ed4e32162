//! Games and shows on the whole screen.

use flipcell::Show;
use flipcell::driver::ScreenDriver;
use flipcell::game::Game;
use flipcell::term::{self, Terminal};
use flipcell_bridge::{FromValue, Options, Result, Value, has_failed, take_session};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::error::without_gil;
use crate::value::value_of;

/// Whether it was Ctrl-C that ended it.
type IsInterrupted = bool;

#[pyfunction]
pub fn run(py: Python<'_>, session: &Bound<'_, PyAny>, display: &Bound<'_, PyAny>) -> PyResult<()> {
    let session = value_of(session)?;
    on_screen(py, display, |terminal| drive(&terminal, terminal.screen_driver(take_session(&session)?)))
}

#[pyfunction]
pub fn play(py: Python<'_>, show: &Bound<'_, PyAny>, display: &Bound<'_, PyAny>) -> PyResult<()> {
    let show = value_of(show)?;
    on_screen(py, display, |terminal| {
        let show = Show::from_value(&show)?;
        if terminal.animates() {
            return drive(&terminal, terminal.player_driver(show));
        }
        terminal.print(&show)?;
        Ok(false)
    })
}

#[pyfunction]
pub fn random_seed() -> u64 {
    term::random_seed()
}

pub fn with_options(terminal: Terminal, display: &Value) -> Result<Terminal> {
    Ok(terminal.with_options(&Options::from_value(display)?.0)?)
}

fn on_screen(
    py: Python<'_>,
    display: &Bound<'_, PyAny>,
    work: impl FnOnce(Terminal) -> Result<IsInterrupted> + Send,
) -> PyResult<()> {
    let display = value_of(display)?;
    let is_interrupted = without_gil(py, || work(with_options(Terminal::detect(), &display)?))?;
    // A signal that came from elsewhere has been passed on to Python's own handler.
    py.check_signals()?;
    if is_interrupted { Err(PyKeyboardInterrupt::new_err(())) } else { Ok(()) }
}

fn drive<G: Game>(terminal: &Terminal, mut driver: ScreenDriver<G>) -> Result<IsInterrupted> {
    terminal.drive(&mut driver, has_failed)?;
    let is_interrupted = driver.is_interrupted();
    driver.finish()?;
    Ok(is_interrupted)
}
