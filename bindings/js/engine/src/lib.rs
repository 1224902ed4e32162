//! The library as classes for JavaScript. The package in `src` wraps them, and does all their I/O.

mod error;
mod files;
mod inline;
mod options;
mod show;
mod widget;
