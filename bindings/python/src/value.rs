//! Python's values as the bridge's, and back.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

use flipcell_bridge::{Failure, HostValue, Result, Value};
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern, prelude::*};

/// Deeper lists are taken to hold themselves.
const MOST_LEVELS: u32 = 200;

/// One of the engine's own values. The package's classes hold one each, as `_engine_value`.
#[pyclass(frozen, module = "flipcell._native")]
pub struct Handle(pub Value);

/// Anything that stays in Python.
pub struct PythonValue(pub Py<PyAny>);

impl HostValue for PythonValue {
    fn is_function(&self) -> bool {
        Python::attach(|py| self.0.bind(py).is_callable())
    }

    fn call(&self, arguments: Vec<Value>) -> Result<Value> {
        Python::attach(|py| {
            let result = tuple_of(py, arguments).and_then(|arguments| self.0.bind(py).call1(arguments));
            result.map(|result| kept(&result)).map_err(failure_of)
        })
    }

    fn translate(&self) -> Result<Value> {
        Python::attach(|py| value_of(self.0.bind(py)).map_err(failure_of))
    }

    fn describe(&self) -> String {
        Python::attach(|py| {
            let value = self.0.bind(py);
            if value.is_instance_of::<PyDict>() {
                "a dict whose keys are not all text".into()
            } else if value.is_callable() {
                "a function or a class, which has not been called".into()
            } else {
                format!(
                    "an instance of {}",
                    value.get_type().name().map_or_else(|_| "?".into(), |name| name.to_string())
                )
            }
        })
    }
}

/// An exception, as the bridge keeps it. It comes back with its traceback.
pub fn failure_of(error: PyErr) -> Failure {
    Failure::Host(Arc::new(PythonValue(Python::attach(|py| error.into_value(py).into_any()))))
}

fn kept(value: &Bound<'_, PyAny>) -> Value {
    Value::Host(Arc::new(PythonValue(value.clone().unbind())))
}

pub fn value_of(value: &Bound<'_, PyAny>) -> PyResult<Value> {
    value_at(value, 0)
}

fn value_at(value: &Bound<'_, PyAny>, level: u32) -> PyResult<Value> {
    if level > MOST_LEVELS {
        return Err(pyo3::exceptions::PyRecursionError::new_err(
            "this list or dict is nested too deeply, or holds itself",
        ));
    }
    let py = value.py();
    if value.is_none() {
        Ok(Value::Nothing)
    } else if let Ok(number) = value.cast::<PyFloat>() {
        Ok(Value::Number(number.value()))
    } else if let Ok(flag) = value.cast::<PyBool>() {
        Ok(Value::Flag(flag.is_true()))
    } else if value.is_instance_of::<PyInt>() {
        Ok(value.extract().map_or_else(|_| kept(value), Value::Integer))
    } else if let Ok(text) = value.cast::<PyString>() {
        // Half a surrogate pair, as an undecodable file name has, becomes U+FFFD.
        Ok(Value::Text(text.to_string_lossy().into_owned()))
    } else if let Ok(handle) = value.cast::<Handle>() {
        Ok(handle.get().0.clone())
    } else if let Ok(tuple) = value.cast::<PyTuple>() {
        values_of(tuple.iter(), level + 1).map(Value::List)
    } else if let Ok(list) = value.cast::<PyList>() {
        values_of(list.iter(), level + 1).map(Value::List)
    } else if let Ok(dict) = value.cast::<PyDict>() {
        record_of(dict, level)
    } else if let Ok(bytes) = value.cast::<PyBytes>() {
        Ok(Value::Bytes(bytes.as_bytes().into()))
    } else if value.is_callable() {
        Ok(kept(value))
    } else if let Some(inner) = value.getattr_opt(intern!(py, "_engine_value"))? {
        value_at(&inner, level + 1)
    } else {
        // These are numpy's scalars, fractions and the like.
        let whole = value.extract().map(Value::Flag).or_else(|_| value.extract().map(Value::Integer));
        Ok(whole.or_else(|_| value.extract().map(Value::Number)).unwrap_or_else(|_| kept(value)))
    }
}

pub fn values_of<'py>(items: impl ExactSizeIterator<Item = Bound<'py, PyAny>>, level: u32) -> PyResult<Vec<Value>> {
    let mut values = Vec::with_capacity(items.len());
    for item in items {
        values.push(value_at(&item, level)?);
    }
    Ok(values)
}

fn record_of(dict: &Bound<'_, PyDict>, level: u32) -> PyResult<Value> {
    let mut fields = Vec::new();
    // A copy, since reading a value may run code that changes the dict.
    for (key, value) in dict.copy()? {
        let Ok(key) = key.cast::<PyString>() else { return Ok(kept(dict)) };
        fields.push((key.to_string_lossy().into_owned(), value_at(&value, level + 1)?));
    }
    Ok(Value::Record(fields))
}

pub fn to_python(py: Python<'_>, value: Value) -> PyResult<Bound<'_, PyAny>> {
    static POINT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    match value {
        Value::Nothing => Ok(py.None().into_bound(py)),
        Value::Flag(flag) => flag.into_bound_py_any(py),
        Value::Integer(number) => number.into_bound_py_any(py),
        Value::Number(number) => number.into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::Bytes(bytes) => Ok(PyBytes::new(py, &bytes).into_any()),
        Value::Point(point) => POINT.import(py, "flipcell._geometry", "Vec2")?.call1((point.x, point.y)),
        Value::List(items) => Ok(tuple_of(py, items)?.into_any()),
        Value::Record(fields) => {
            let dict = PyDict::new(py);
            for (key, value) in fields {
                dict.set_item(key, to_python(py, value)?)?;
            }
            Ok(dict.into_any())
        }
        Value::Object(ref object) => {
            let instance = new_instance(py, object.class())?;
            instance.setattr(intern!(py, "_engine_value"), Handle(value))?;
            Ok(instance)
        }
        Value::Host(value) => Ok(python_value(py, &*value)),
    }
}

/// An instance of the package's class of this name, whose `__init__` has not run.
fn new_instance<'py>(py: Python<'py>, name: &'static str) -> PyResult<Bound<'py, PyAny>> {
    static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    static CLASSES: Mutex<Vec<(&str, Py<PyAny>)>> = Mutex::new(Vec::new());
    let classes = || CLASSES.lock().unwrap_or_else(PoisonError::into_inner);

    let known = classes().iter().find(|(known, _)| *known == name).map(|(_, class)| class.clone_ref(py));
    let class = match known {
        Some(class) => class,
        None => {
            let class = py.import("flipcell._engine")?.call_method1("class_named", (name,))?.unbind();
            classes().push((name, class.clone_ref(py)));
            class
        }
    };
    let new = NEW.get_or_try_init(py, || py.get_type::<PyAny>().getattr("__new__").map(Bound::unbind))?;
    new.bind(py).call1((class,))
}

pub fn python_value<'py>(py: Python<'py>, value: &dyn HostValue) -> Bound<'py, PyAny> {
    let own = (value as &dyn Any).downcast_ref::<PythonValue>();
    own.map_or_else(|| py.None(), |own| own.0.clone_ref(py)).into_bound(py)
}

fn tuple_of(py: Python<'_>, items: Vec<Value>) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(py, items.into_iter().map(|item| to_python(py, item)).collect::<PyResult<Vec<_>>>()?)
}
