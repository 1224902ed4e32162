//! Calls of the bridge's functions.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use flipcell_bridge::{EXPORTING, Function, HostValue, IntoValue, MAP_READING, Result, Value, main_functions};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::error::{exception_of, guarded, without_gil};
use crate::value::{Handle, failure_of, to_python, values_of};

/// Each look at the signals waits for the interpreter's lock, which a busy thread keeps for 5 ms.
const LOOK_EVERY: Duration = Duration::from_millis(50);

static FUNCTIONS: LazyLock<HashMap<&str, &Function>> = LazyLock::new(|| {
    main_functions().chain(EXPORTING).chain(MAP_READING).map(|function| (function.name, function)).collect()
});

fn prepare(name: &str, arguments: &Bound<'_, PyTuple>) -> PyResult<(&'static Function, Vec<Value>)> {
    let function = FUNCTIONS.get(name).ok_or_else(|| PyKeyError::new_err(name.to_owned()))?;
    Ok((function, values_of(arguments.iter(), 0)?))
}

#[pyfunction]
#[pyo3(signature = (name, /, *arguments))]
pub fn call<'py>(name: &str, arguments: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyAny>> {
    let py = arguments.py();
    let (function, values) = prepare(name, arguments)?;
    to_python(py, guarded(|| function.call(&values)).map_err(|failure| exception_of(py, failure))?)
}

/// For what takes long, such as reading a file.
#[pyfunction]
#[pyo3(signature = (name, /, *arguments))]
pub fn call_without_gil<'py>(name: &str, arguments: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyAny>> {
    let py = arguments.py();
    let (function, values) = prepare(name, arguments)?;
    to_python(py, without_gil(py, || function.call(&values))?)
}

/// A path as the system has it, which need not be text.
#[pyfunction]
pub fn path(path: PathBuf) -> Handle {
    Handle(path.into_value())
}

/// A function that fails once Ctrl-C has been pressed.
#[pyfunction]
pub fn interruption_check() -> Handle {
    Handle(Value::Host(Arc::new(InterruptionCheck { last_look: Mutex::new(Instant::now()) })))
}

struct InterruptionCheck {
    last_look: Mutex<Instant>,
}

impl HostValue for InterruptionCheck {
    fn is_function(&self) -> bool {
        true
    }

    fn call(&self, _: Vec<Value>) -> Result<Value> {
        let mut last_look = self.last_look.lock().unwrap_or_else(PoisonError::into_inner);
        if last_look.elapsed() > LOOK_EVERY {
            Python::attach(|py| py.check_signals()).map_err(failure_of)?;
            *last_look = Instant::now();
        }
        Ok(Value::Nothing)
    }

    fn translate(&self) -> Result<Value> {
        Ok(Value::Nothing)
    }

    fn describe(&self) -> String {
        "a function".into()
    }
}
