//! A show in someone else's layout.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use flipcell::driver::{Motion, Settings, WidgetDriver};
use flipcell::{ColorDepth, Show, Time};
use flipcell_bridge::{FromValue, Options, Result};
use pyo3::prelude::*;

use crate::error::without_gil;
use crate::value::value_of;

#[pyclass(frozen, module = "flipcell._native")]
pub struct Widget {
    driver: Mutex<WidgetDriver>,
    /// The user's wish, which holds on a terminal.
    motion: Motion,
    start: Instant,
}

impl Widget {
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        call: impl FnOnce(&mut WidgetDriver, Time) -> Result<T> + Send,
    ) -> PyResult<T> {
        without_gil(py, || {
            call(&mut self.driver.lock().unwrap_or_else(PoisonError::into_inner), self.start.elapsed().into())
        })
    }
}

#[pymethods]
impl Widget {
    #[new]
    fn new(py: Python<'_>, show: &Bound<'_, PyAny>, display: &Bound<'_, PyAny>) -> PyResult<Self> {
        let show = value_of(show)?;
        let display = value_of(display)?;
        let variables = std::env::vars_os();
        let variables = variables.filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        let settings = Settings::new(variables);
        without_gil(py, || {
            let settings = settings.with_options(&Options::from_value(&display)?.0)?;
            let driver = Mutex::new(WidgetDriver::new(Show::from_value(&show)?, &settings));
            Ok(Self { driver, motion: settings.motion(), start: Instant::now() })
        })
    }

    fn send(&self, py: Python<'_>, event: &str) -> PyResult<bool> {
        self.with(py, |driver, now| Ok(driver.send(event, now)))
    }

    fn set(&self, py: Python<'_>, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let value = value_of(value)?;
        self.with(py, |driver, now| Ok(driver.set(name, flipcell::Value::from_value(&value)?, now)?))
    }

    fn set_theme(&self, py: Python<'_>, theme: &str) -> PyResult<()> {
        self.with(py, |driver, _| {
            driver.set_theme(theme.parse()?);
            Ok(())
        })
    }

    /// Goes by what a library says of its own console, rather than by the environment.
    fn adapt(&self, py: Python<'_>, is_terminal: bool, has_color: bool, has_unicode: bool) -> PyResult<()> {
        self.with(py, |driver, now| {
            driver.set_motion(if is_terminal { self.motion } else { Motion::Off }, now);
            // Rich reduces colours to what its console has.
            driver.set_color(if has_color { ColorDepth::TrueColor } else { ColorDepth::None });
            if !has_unicode {
                driver.keep_to_ascii();
            }
            Ok(())
        })
    }

    fn lines(&self, py: Python<'_>, most_cols: u16) -> PyResult<Vec<String>> {
        self.with(py, |driver, now| Ok(driver.lines(most_cols, now)))
    }

    fn cols(&self, py: Python<'_>) -> PyResult<u16> {
        self.with(py, |driver, _| Ok(driver.size().cols))
    }

    fn seconds_until_change(&self, py: Python<'_>) -> PyResult<Option<f64>> {
        self.with(py, |driver, now| Ok(driver.next_wake().map(|wake| (wake - now).as_secs())))
    }
}
