use std::collections::BTreeMap;
use std::fs;
use std::sync::mpsc;

use flipcell::game::{Checksum, Replay, Save};
use flipcell::prelude::*;
use flipcell::save::SaveFile;

#[derive(Debug, Default)]
struct Taps(u32);

impl Game for Taps {
    fn restore(&mut self, save: &Save) -> flipcell::Result<()> {
        self.0 = save.read(2)?;
        Ok(())
    }

    fn tick(&mut self, tick: &mut Tick) {
        if tick.input().pressed('t') {
            self.0 += 1;
            tick.save(2, &self.0);
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.int(self.0);
    }

    fn render(&self, _: &View) -> Scene {
        Scene::EMPTY
    }
}

fn start(file: SaveFile) -> flipcell::Result<Session<Taps>> {
    Session::from(Taps::default()).with_save_file(file)
}

fn tap(mut session: Session<Taps>) -> Session<Taps> {
    session.tap('t');
    session.run_for(secs(1.0));
    session
}

#[test]
fn each_run_goes_on_from_the_last_and_leaves_one_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game/taps.json");
    for count in 1..=3 {
        assert_eq!(tap(start(SaveFile::at(&path)).unwrap()).finish().unwrap().0, count);
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), "{\"version\":2,\"data\":3}\n");
    assert_eq!(fs::read_dir(folder.path().join("game")).unwrap().count(), 1);
}

#[test]
fn a_replay_has_the_save_that_it_began_with_and_never_touches_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("taps.json");
    // As Notepad would leave it.
    fs::write(&path, "\u{feff}{\r\n  \"version\": 2,\r\n  \"data\": 41\r\n}\r\n").unwrap();
    let session = tap(start(SaveFile::at(&path)).unwrap().record(&Replay::new("taps", 1, 0)));
    let replay: Replay = session.recording().unwrap().to_string().parse().unwrap();

    fs::write(&path, "not even a save").unwrap();
    let mut again = Session::replay(Taps::default(), &replay).with_save_file(SaveFile::at(&path)).unwrap();
    again.run_to_end();
    assert_eq!(again.finish().unwrap().0, 42);
    assert_eq!(fs::read_to_string(&path).unwrap(), "not even a save");
}

#[test]
fn a_save_that_cannot_be_used_is_named_and_never_lost() {
    for (contents, cause) in [
        (r#"{"version":3,"data":1}"#, "upgrade the game"),
        (r#"{"version":2,"data":"x"}"#, "damaged"),
        (r#"{"version":2,"da"#, "damaged"),
        ("7", "no version"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("taps.json");
        fs::write(&path, contents).unwrap();
        let error = start(SaveFile::at(&path)).unwrap_err().to_string();
        assert!(error.contains("taps.json") && error.contains(cause), "{error}");

        let (tell, told) = mpsc::channel();
        let forgiving = SaveFile::at(&path).forgiving(move |trouble| tell.send(trouble).unwrap());
        assert_eq!(tap(start(forgiving).unwrap()).finish().unwrap().0, 1);
        assert!(told.try_recv().unwrap().ends_with("taps.unreadable-1"));
        assert_eq!(fs::read_to_string(path.with_extension("unreadable-1")).unwrap(), contents);
    }
}

#[test]
fn the_game_goes_on_if_saving_fails_and_says_so_at_its_end() {
    let folder = tempfile::tempdir().unwrap();
    let session = start(SaveFile::at(folder.path().join("game/taps.json"))).unwrap();
    fs::write(folder.path().join("game"), "a file in the way").unwrap();
    let session = tap(tap(session));
    assert_eq!(session.game().0, 2);
    assert!(session.finish().unwrap_err().to_string().contains("taps.json"));
}

#[test]
fn data_may_use_the_keys_that_the_format_does() {
    for keys in [&["version"][..], &["data"], &["data", "version"], &["data", "other"], &[]] {
        let data: BTreeMap<String, u32> = keys.iter().map(|&key| (key.into(), 9)).collect();
        let save = Save::new(1, &data).unwrap();
        assert_eq!((save.version(), save.read::<BTreeMap<String, u32>>(1).unwrap()), (1, data));
    }
}

#[test]
fn a_name_cannot_lead_out_of_the_data_folder() {
    for name in ["..", "a/b", "/etc", ""] {
        assert!(SaveFile::of_user(name, "best").is_err() && SaveFile::of_user("game", name).is_err(), "{name}");
    }
}

#[test]
fn stored_saves_open_whole() {
    let load = |name: &str| SaveFile::at(format!("tests/stored/saves/{name}.json")).load().unwrap().unwrap();
    assert_eq!(load("wrapped").read::<u32>(2).unwrap(), 41);
    let fields = BTreeMap::from([("coins".to_owned(), 12), ("level".to_owned(), 3)]);
    assert_eq!(load("flat").read::<BTreeMap<String, u32>>(7).unwrap(), fields);
}

#[test]
fn a_stored_replay_starts_from_the_save_in_it() {
    let replay: Replay = include_str!("../../stored/saves/taps.replay").parse().unwrap();
    let mut session = Session::replay(Taps::default(), &replay);
    session.run_to_end();
    assert_eq!(session.finish().unwrap().0, 42);
}
