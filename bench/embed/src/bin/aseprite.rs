//! A program with a mascot from an Aseprite file. Only its size is measured.

use flipcell::prelude::*;
use flipcell::term::Inline;

fn main() -> flipcell::Result<()> {
    let sheet = flipcell::import::from_bytes(&std::fs::read("pet.aseprite")?)?;
    let pet = Character::builder(sheet).state("idle").state(State::new("cheer").once()).on("success", "cheer");
    let mascot = Inline::start(pet.build()?);
    mascot.set_message("Working");
    mascot.send("success");
    Ok(())
}
