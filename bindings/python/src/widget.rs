//! A show in Rich's layout.

use std::sync::Mutex;
use std::time::Instant;

use flipcell::driver::{Motion, Settings, WidgetDriver};
use flipcell::{ColorDepth, Time};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::{Result, lock, value_of};
use crate::options::options_of;
use crate::show::Show;

#[pyclass(frozen, module = "flipcell._native")]
pub struct Widget {
    driver: Mutex<WidgetDriver>,
    /// The user's wish, which holds on a terminal.
    motion: Motion,
    start: Instant,
}

impl Widget {
    fn now(&self) -> Time {
        self.start.elapsed().into()
    }
}

#[pymethods]
impl Widget {
    #[new]
    #[pyo3(signature = (show, **display))]
    fn new(show: &Show, display: Option<&Bound<'_, PyDict>>) -> Result<Self> {
        let variables = std::env::vars_os();
        let variables = variables.filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        let settings = Settings::new(variables).with_options(&options_of(display)?)?;
        let driver = Mutex::new(WidgetDriver::new(show.show.clone(), &settings));
        Ok(Self { driver, motion: settings.motion(), start: Instant::now() })
    }

    fn send(&self, event: &str) -> bool {
        lock(&self.driver).send(event, self.now())
    }

    fn set(&self, name: &str, value: &Bound<'_, PyAny>) -> Result<()> {
        let value = value_of(value)?;
        let outcome = lock(&self.driver).set(name, value, self.now());
        Ok(outcome?)
    }

    /// Its lines, and the columns that they may take.
    fn lines(&self, most_cols: u16, is_terminal: bool, has_color: bool, has_unicode: bool) -> (Vec<String>, u16) {
        let mut driver = lock(&self.driver);
        driver.set_motion(if is_terminal { self.motion } else { Motion::Off }, self.now());
        // Rich reduces colours to what its console has.
        driver.set_color(if has_color { ColorDepth::TrueColor } else { ColorDepth::None });
        if !has_unicode {
            driver.keep_to_ascii();
        }
        (driver.lines(most_cols, self.now()), driver.size().cols)
    }
}
