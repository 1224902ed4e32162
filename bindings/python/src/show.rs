//! Opens shows, changes them, and draws their moments.

use std::path::PathBuf;

use flipcell::effect::Effect;
use flipcell::import::{Font, Importer, OpenOptions};
use flipcell::{Color, Encoder, Theme, Value};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyMemoryView};

use crate::error::{Result, guarded, named, text_of, time, value_of, warn};
use crate::export;
use crate::options::options_of;

/// What messages call bytes that were given no name.
const NAMELESS: &str = "the given bytes";

#[pyclass(frozen, module = "flipcell")]
pub struct Show {
    pub show: flipcell::Show,
}

#[pyfunction]
#[pyo3(signature = (source, *, name=None, **options))]
pub fn open(source: &Bound<'_, PyAny>, name: Option<PathBuf>, options: Option<&Bound<'_, PyDict>>) -> Result<Show> {
    let options: OpenOptions = options_of(options)?;
    let mut importer = options.configure(Importer::new())?;
    let is_bytes = source.is_instance_of::<PyBytes>()
        || source.is_instance_of::<PyByteArray>()
        || source.is_instance_of::<PyMemoryView>();
    let path = if is_bytes { name.unwrap_or(NAMELESS.into()) } else { source.extract()? };
    if is_bytes {
        let bytes = source.py().get_type::<PyBytes>().call1((source,))?;
        importer = importer.with_file(&path, bytes.extract::<&[u8]>().map_err(PyErr::from)?.to_vec());
    }
    let show = source.py().detach(|| guarded(|| importer.open_show(&path)))?;
    let show = options.adjust(show).map_err(|error| error.in_file(&path))?;
    for warning in source.py().detach(|| guarded(|| Ok(show.origin().warnings())))? {
        warn(source.py(), &warning.to_string())?;
    }
    Ok(Show { show })
}

#[pyfunction]
#[pyo3(signature = (words, *, font=None, color=None))]
pub fn text(words: &Bound<'_, PyAny>, font: Option<&str>, color: Option<&str>) -> Result<Show> {
    let mut words = text_of(words)?;
    if let Some(font) = named::<Font>(font)? {
        words = font.render(&words);
    }
    let show = flipcell::Show::from_text(&words, named(color)?.unwrap_or(Color::DEFAULT))?;
    Ok(Show { show })
}

#[pymethods]
impl Show {
    #[getter]
    fn events(&self) -> Vec<&str> {
        self.show.events()
    }

    #[getter]
    fn vars<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let vars = PyDict::new(py);
        for (name, value) in self.show.vars() {
            let value = match value {
                Value::Number(number) => number.into_py_any(py),
                Value::Flag(flag) => flag.into_py_any(py),
                other => other.to_string().into_py_any(py),
            };
            vars.set_item(name, value?)?;
        }
        Ok(vars)
    }

    #[getter]
    fn duration(&self) -> f64 {
        let (_, pass) = self.show.plays();
        pass.duration().as_secs()
    }

    #[pyo3(signature = (seconds=0.0, *, theme="dark"))]
    fn frame(&self, py: Python<'_>, seconds: f64, theme: &str) -> Result<Frame> {
        let moment = time(seconds)?;
        let theme: Theme = theme.parse()?;
        Ok(Frame(py.detach(|| guarded(|| Ok(self.show.clone().preview().frame(moment, theme))))?))
    }

    #[pyo3(signature = (name, **options))]
    fn with_effect(&self, name: &str, options: Option<&Bound<'_, PyDict>>) -> Result<Self> {
        let effect = Effect::named(name)?.with_options(&options_of(options)?);
        Ok(Self { show: self.show.clone().with_effect(effect) })
    }

    #[pyo3(signature = (**values))]
    fn with_vars(&self, values: Option<&Bound<'_, PyDict>>) -> Result<Self> {
        let mut show = self.show.clone();
        for (name, value) in values.into_iter().flatten() {
            show.set(&text_of(&name)?, value_of(&value)?)?;
        }
        Ok(Self { show })
    }

    #[pyo3(signature = (path, **options))]
    fn export(&self, py: Python<'_>, path: PathBuf, options: Option<&Bound<'_, PyDict>>) -> Result<()> {
        export::save(py, self, &path, options_of(options)?)
    }
}

#[pyclass(frozen, module = "flipcell")]
pub struct Frame(flipcell::Frame);

#[pymethods]
impl Frame {
    #[getter]
    fn cols(&self) -> u16 {
        self.0.size().cols
    }

    #[getter]
    fn rows(&self) -> u16 {
        self.0.size().rows
    }

    #[getter]
    fn ansi(&self) -> String {
        let mut bytes = Vec::new();
        Encoder::new().encode_lines(&self.0, &mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.0)
    }

    fn __rich__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("flipcell.rich")?.call_method1("_picture", (Vec::from_iter(self.ansi().lines()),))
    }
}
