//! A build tool's mascot, with its log flowing past.

use std::io::Write;
use std::thread::sleep;
use std::time::Duration;

use flipcell::scenefile::SceneFile;
use flipcell::term::Inline;

fn main() -> flipcell::Result<()> {
    let mascot = Inline::start(SceneFile::parse(include_str!("pet.toml"))?);
    // Hand this to a logger, and its lines appear above the picture.
    let mut log = mascot.logger();
    for step in 1..=30 {
        mascot.set_message(format!("Building {step}/30"));
        sleep(Duration::from_millis(40));
        writeln!(log, "compiled part {step}")?;
    }
    mascot.send("success");
    mascot.set_message("Done");
    Ok(())
}
