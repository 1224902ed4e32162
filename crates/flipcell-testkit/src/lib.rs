//! An independent terminal, on a real pty, for flipcell's own tests and benchmarks.

mod emulator;
mod images;
#[cfg(unix)]
mod pty;

pub use emulator::Emulator;
#[cfg(unix)]
pub use pty::{Arrival, Link, Pty, Signal, can_put_keys_back};

/// Runs the Rust code on each page of the manual as a doc test.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($name:ident $path:literal)+) => {$(
            #[doc = include_str!(concat!("../../../", $path))]
            mod $name {}
        )+};
    }

    pages! {
        readme "README.md"
        characters "docs/characters.md"
        effects "docs/effects.md"
        formulas "docs/formulas.md"
        frameworks "docs/frameworks.md"
        games "docs/games.md"
        kit "docs/kit.md"
        letters "docs/letters.md"
        library "docs/library.md"
        logos "docs/logos.md"
        mascots "docs/mascots.md"
    }
}
