//! Does each thing that its arguments name, for the tests.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use flipcell::game::Save;
use flipcell::prelude::*;
use flipcell::save::SaveFile;
use flipcell::term::Inline;

const LOOK_EVERY: Duration = Duration::from_millis(10);
/// Long enough for whoever else has had a Ctrl-C to act on it.
const PAUSE: Duration = Duration::from_millis(800);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

fn main() -> flipcell::Result<()> {
    let mut mascot = None;
    for argument in std::env::args().skip(1) {
        match argument.split_once('=').unwrap_or((&argument, "")) {
            ("catch", _) => {
                ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed)).expect("it has a handler already")
            }
            ("await", _) => {
                while !IS_INTERRUPTED.load(Ordering::Relaxed) {
                    std::thread::sleep(LOOK_EVERY);
                }
            }
            ("mascot", _) => {
                let frames = ["(o)", "(-)"].map(|art| Sprite::from_text(art, Color::DEFAULT));
                mascot = Some(Inline::start(Sheet::new(frames)));
            }
            ("message", words) => mascot.as_ref().expect("there is no mascot").set_message(words),
            ("count", _) => count_runs()?,
            ("lock", _) => std::mem::forget(std::io::stdout().lock()),
            ("pause", _) => std::thread::sleep(PAUSE),
            ("say", words) => println!("{words}"),
            ("exit", status) => std::process::exit(status.parse().expect("a status is a number")),
            (other, _) => panic!("{other} is unknown"),
        }
    }
    Ok(())
}

/// Saves how often it has been run, and says that.
fn count_runs() -> flipcell::Result<()> {
    struct Runs(u32);
    impl Game for Runs {
        fn restore(&mut self, save: &Save) -> flipcell::Result<()> {
            self.0 = save.read(1)?;
            Ok(())
        }

        fn tick(&mut self, tick: &mut Tick) {
            self.0 += 1;
            tick.save(1, &self.0);
        }

        fn render(&self, _: &View) -> Scene {
            Scene::EMPTY
        }
    }
    let mut session = Session::from(Runs(0)).with_save_file(SaveFile::of_user("helper", "runs")?)?;
    session.step();
    println!("run {}", session.finish()?.0);
    Ok(())
}
