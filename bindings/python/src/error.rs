//! Failures as exceptions.

use std::panic::{AssertUnwindSafe, catch_unwind};

use flipcell::{Error, ErrorKind};
use flipcell_bridge::{Failure, catching};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::value::python_value;

pub fn exception_of(py: Python<'_>, failure: Failure) -> PyErr {
    match failure {
        Failure::Mismatch(mismatch) => PyTypeError::new_err(mismatch.message(str::to_owned)),
        Failure::Host(exception) => PyErr::from_value(python_value(py, &*exception)),
        Failure::Library(error) => {
            let kind = format!("{:?}", error.kind()).to_lowercase();
            let class = py.import("flipcell._error").and_then(|module| module.getattr("Error"));
            let exception = class.and_then(|class| class.call1((error.to_string(), kind, error.path())));
            exception.map_or_else(|other| other, PyErr::from_value)
        }
    }
}

/// Runs the library. PyO3 would make a panic an exception that `except Exception` does not catch.
pub fn guarded<T>(work: impl FnOnce() -> flipcell_bridge::Result<T>) -> flipcell_bridge::Result<T> {
    let fault = |_| Err(Error::new(ErrorKind::Unsupported, "flipcell has a fault; please report it").into());
    catching(|| catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(fault))
}

/// Runs the library while other threads run Python.
///
/// Whatever may wait for one of the library's locks goes through this. Their holder may be drawing a picture that is
/// made in Python, and so be waiting for the interpreter.
pub fn without_gil<T: Send>(py: Python<'_>, work: impl FnOnce() -> flipcell_bridge::Result<T> + Send) -> PyResult<T> {
    py.detach(|| guarded(work)).map_err(|failure| exception_of(py, failure))
}
