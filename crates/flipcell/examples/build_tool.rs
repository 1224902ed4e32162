//! A build tool's mascot, with its log flowing past.
//!
//! Run it with `cargo run -p flipcell --example build_tool`.

use std::io::Write;
use std::thread::sleep;
use std::time::Duration;

use flipcell::scenefile::SceneFile;
use flipcell::term::Inline;

const PARTS: u32 = 30;
/// A pause that stands in for the real work.
const TIME_PER_PART: Duration = Duration::from_millis(40);

fn main() -> flipcell::Result<()> {
    let scene_file = SceneFile::parse(include_str!("pet.toml"))?;
    let mascot = Inline::start(scene_file);

    // Hand this to a logger, and its lines appear above the picture.
    let mut log = mascot.logger();
    for part in 1..=PARTS {
        mascot.set_message(format!("Building {part}/{PARTS}"));
        sleep(TIME_PER_PART);
        writeln!(log, "compiled part {part}")?;
    }

    // The scene file says what the mascot does on each event.
    mascot.send("success");
    mascot.set_message("Done");
    Ok(())
}
