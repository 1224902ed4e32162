//! A program with a mascot from a scene file.

use flipcell::scenefile::SceneFile;
use flipcell::term::Inline;

const MIMIC: &str = include_str!("../../../../crates/flipcell-games/assets/mimic.toml");

fn main() -> flipcell::Result<()> {
    let mascot = Inline::start(SceneFile::parse(MIMIC)?);
    mascot.send("wake");
    mascot.set_message("Working");
    std::thread::sleep(std::time::Duration::from_secs(60));
    Ok(())
}
