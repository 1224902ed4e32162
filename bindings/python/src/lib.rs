//! Translates between Python's values and flipcell's. `flipcell/_native.pyi` has the documentation.

mod error;
mod export;
mod inline;
mod options;
mod show;
mod widget;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::inline::Inline;
    #[pymodule_export]
    use super::show::{Frame, Show, open, text};
    #[pymodule_export]
    use super::widget::Widget;
}
