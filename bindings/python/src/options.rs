//! Keyword arguments as the library's sets of options.

use std::path::PathBuf;

use flipcell::NamedOptions;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt, PyList, PyTuple};

use crate::error::{Result, text_of};

/// A keyword that is `None` counts as left out.
pub fn options_of<T: NamedOptions>(keywords: Option<&Bound<'_, PyDict>>) -> Result<T> {
    let mut options = T::default();
    for (keyword, value) in keywords.into_iter().flatten() {
        let keyword = text_of(&keyword)?;
        let name = option_name(&keyword);
        if !T::NAMES.contains(&name.as_str()) {
            return Err(PyTypeError::new_err(format!("unexpected keyword argument '{keyword}'")).into());
        }
        for text in texts_of(&value)? {
            options.set(&name, &text)?;
        }
    }
    Ok(options)
}

/// `from` cannot be a keyword in Python, and no keyword can have a dash.
fn option_name(keyword: &str) -> String {
    match keyword {
        "start" => "from".into(),
        "end" => "to".into(),
        "looped" => "loop".into(),
        other => other.replace('_', "-"),
    }
}

/// A value as the program's flag would take it. A list gives a text for each item.
fn texts_of(value: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    if value.is_none() {
        Ok(Vec::new())
    } else if value.is_instance_of::<PyBool>() {
        Ok(vec![value.is_truthy()?.to_string()])
    } else if let Ok((across, down)) = value.extract::<(i64, i64)>() {
        Ok(vec![format!("{across}x{down}")])
    } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        value.try_iter()?.map(|item| text_of(&item?)).collect()
    } else if let Ok(path) = value.extract::<PathBuf>() {
        Ok(vec![path.to_string_lossy().into_owned()])
    } else if !value.is_instance_of::<PyInt>()
        && let Ok(number) = value.extract::<f64>()
    {
        // A fraction would not print as a decimal by itself.
        Ok(vec![number.to_string()])
    } else {
        Ok(vec![text_of(value)?])
    }
}
