use flipcell::{scenefile::SceneFile, term::Inline};

fn main() -> flipcell::Result<()> {
    let mascot = Inline::start(SceneFile::parse(include_str!("../../../../crates/flipcell-games/assets/mimic.toml"))?);
    mascot.send("wake");
    mascot.set_message("Working");
    std::thread::sleep(std::time::Duration::from_secs(60));
    Ok(())
}
