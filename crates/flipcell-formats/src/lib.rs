//! The file formats of flipcell: what it imports, its own scene files, and what it exports.
//!
//! Use it through the crate `flipcell`.

// The readers share many helpers, and each reader has a cargo feature. With all of them on, dead code is reported.
#![cfg_attr(not(all(feature = "all-readers", feature = "scenefile")), allow(dead_code, unused_variables))]

#[cfg(feature = "export")]
pub mod export;
pub mod import;
#[cfg(feature = "scenefile")]
pub mod scenefile;
