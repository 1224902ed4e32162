//! What is drawn, for this project's program and for the other benchmarks.

pub mod art;
pub mod games;
pub mod scenes;
