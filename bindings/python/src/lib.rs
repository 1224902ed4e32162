//! Translates between Python's values and the bridge's, and hosts the terminal. The package's classes are in `flipcell`.

mod error;
mod functions;
mod inline;
mod screen;
mod value;
mod widget;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::functions::{call, call_without_gil, interruption_check, path};
    #[pymodule_export]
    use super::inline::Inline;
    #[pymodule_export]
    use super::screen::{play, random_seed, run};
    #[pymodule_export]
    use super::value::Handle;
    #[pymodule_export]
    use super::widget::Widget;
}
