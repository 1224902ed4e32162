//! Errors as exceptions, and arguments that may be wrong.

use std::ffi::CString;
use std::str::FromStr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use flipcell::{Error, ErrorKind, Time, Value, secs};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt};

/// What `?` makes of an error of either language.
pub struct Failure(PyErr);

pub type Result<T> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let raise = |py: Python<'_>| {
            let kind = format!("{:?}", error.kind()).to_lowercase();
            let class = py.import("flipcell._error")?.getattr("Error")?;
            Ok(PyErr::from_value(class.call1((error.to_string(), kind, error.path()))?))
        };
        Self(Python::attach(raise).unwrap_or_else(|other| other))
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

/// Runs work on a user's file. PyO3 would make a panic an exception that `except Exception` does not catch.
pub fn guarded<T>(work: impl FnOnce() -> flipcell::Result<T>) -> flipcell::Result<T> {
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    outcome.unwrap_or_else(|_| Err(Error::new(ErrorKind::Unsupported, "flipcell has a fault; please report it")))
}

pub fn warn(py: Python<'_>, message: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(message).unwrap_or_default(), 1)
}

pub fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

/// The thing of this name, if one is named.
pub fn named<T: FromStr<Err = Error>>(name: Option<&str>) -> flipcell::Result<Option<T>> {
    name.map(str::parse).transpose()
}

pub fn time(seconds: f64) -> flipcell::Result<Time> {
    let is_sound = seconds.is_finite() && seconds >= 0.0;
    if is_sound { Ok(secs(seconds)) } else { Err(invalid(format!("{seconds} is no time; give 0 or more seconds"))) }
}

/// Anything as text. Half a surrogate pair, as an undecodable file name has, becomes U+FFFD.
pub fn text_of(anything: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(anything.str()?.to_string_lossy().into_owned())
}

pub fn value_of(value: &Bound<'_, PyAny>) -> PyResult<Value> {
    if value.is_instance_of::<PyBool>() {
        Ok(Value::Flag(value.extract()?))
    } else if value.is_instance_of::<PyFloat>() || value.is_instance_of::<PyInt>() {
        Ok(Value::Number(value.extract()?))
    } else {
        text_of(value).map(Value::Text)
    }
}

/// Nothing that is locked here can be left half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
