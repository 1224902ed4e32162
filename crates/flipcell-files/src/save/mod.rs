//! Saved games: data with a version, in a file of the user's.
//!
//! A tick asks to save, and the next run's [`Game::restore`](flipcell_game::Game::restore) is given what it saved. Only a
//! session that has been given a [`SaveFile`] touches the disk, so tests do not, and a replay never does.
//!
//! ```
//! use flipcell::game::Save;
//! use flipcell::prelude::*;
//!
//! struct Taps(u32);
//!
//! impl Game for Taps {
//!     fn restore(&mut self, save: &Save) -> flipcell::Result<()> {
//!         self.0 = save.read(1)?;
//!         Ok(())
//!     }
//!
//!     fn tick(&mut self, tick: &mut Tick) {
//!         if tick.input().pressed(Key::Space) {
//!             self.0 += 1;
//!             tick.save(1, &self.0);
//!         }
//!     }
//!
//!     fn render(&self, _: &View) -> Scene {
//!         text(self.0.to_string()).into()
//!     }
//! }
//!
//! let mut session = Session::from(Taps(0)).with_save(Save::new(1, &41)?)?;
//! session.tap(Key::Space);
//! session.step();
//! assert_eq!(session.saved(), Some(&Save::new(1, &42)?));
//! # Ok::<(), flipcell::Error>(())
//! ```

mod disk;
mod file;
mod writer;

pub use file::SaveFile;

use crate::{STORAGE, Storage};

fn storage() -> &'static dyn Storage {
    STORAGE.get().copied().unwrap_or(&crate::disk::Disk)
}
