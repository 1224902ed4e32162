//! A log for programs whose screen is taken.

use std::fmt::Display;
use std::fs::File;
use std::io::Write;
use std::sync::LazyLock;

/// Appends a line to the file that `FLIPCELL_LOG` names, and does nothing if it names none.
///
/// Follow it with `tail -f` in another window.
pub fn log(line: impl Display) {
    static FILE: LazyLock<Option<File>> =
        LazyLock::new(|| File::options().create(true).append(true).open(std::env::var_os("FLIPCELL_LOG")?).ok());
    if let Some(mut file) = FILE.as_ref() {
        _ = file.write_all(format!("{line}\n").as_bytes());
    }
}
