use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::mpsc;

use flipcell::game::{Checksum, Replay, Save, SaveStatus};
use flipcell::prelude::*;
use flipcell::save::SaveFile;
use tempfile::TempDir;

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

    fn render(&self, view: &View) -> Scene {
        text(format!("{:?}", view.save_status())).into()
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

/// The path of a save with these contents, and the folder that must outlive it.
fn saved(contents: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("taps.json");
    fs::write(&path, contents).unwrap();
    (folder, path)
}

#[test]
fn each_run_continues_from_the_last_save() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game/taps.json");
    for count in 1..=3 {
        assert_eq!(tap(start(SaveFile::at(&path)).unwrap()).finish().unwrap().0, count);
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), "{\"version\":2,\"data\":3}\n");
}

#[test]
fn saving_leaves_no_temporary_file() {
    let (folder, path) = saved(r#"{"version":2,"data":1}"#);
    tap(start(SaveFile::at(path)).unwrap()).finish().unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_replay_uses_its_own_save_instead_of_the_file() {
    // As Notepad would leave it.
    let (_folder, path) = saved("\u{feff}{\r\n  \"version\": 2,\r\n  \"data\": 41\r\n}\r\n");
    let session = tap(start(SaveFile::at(&path)).unwrap().record(&Replay::new("taps", 1, 0)));
    let replay: Replay = session.recording().unwrap().to_string().parse().unwrap();

    fs::write(&path, "not even a save").unwrap();
    let mut again = Session::replay(Taps::default(), &replay).with_save_file(SaveFile::at(&path)).unwrap();
    again.run_to_end();
    assert_eq!(again.finish().unwrap().0, 42);
    assert_eq!(fs::read_to_string(&path).unwrap(), "not even a save");
}

/// Each has its contents and what the error says.
const UNUSABLE: [(&str, &str); 4] = [
    (r#"{"version":3,"data":1}"#, "upgrade the game"),
    (r#"{"version":2,"data":"x"}"#, "damaged"),
    (r#"{"version":2,"da"#, "damaged"),
    ("7", "no version"),
];

#[test]
fn an_unusable_save_is_refused_with_the_cause() {
    for (contents, cause) in UNUSABLE {
        let (_folder, path) = saved(contents);
        let error = start(SaveFile::at(&path)).unwrap_err().to_string();
        assert!(error.contains("taps.json") && error.contains(cause), "{error}");

        assert_eq!(fs::read_to_string(path).unwrap(), contents);
    }
}

#[test]
fn a_forgiving_save_file_moves_an_unusable_save_aside() {
    for (contents, _) in UNUSABLE {
        let (_folder, path) = saved(contents);
        let (tell, told) = mpsc::channel();
        let forgiving = SaveFile::at(&path).forgiving(move |trouble| tell.send(trouble).unwrap());
        assert_eq!(tap(start(forgiving).unwrap()).finish().unwrap().0, 1);
        assert!(told.try_iter().last().unwrap().ends_with("taps.unreadable-1"));
        assert_eq!(fs::read_to_string(path.with_extension("unreadable-1")).unwrap(), contents);
    }
}

#[test]
fn a_forgiving_save_file_says_at_the_start_why_a_save_is_unusable() {
    for (contents, cause) in UNUSABLE {
        let (_folder, path) = saved(contents);
        let (tell, told) = mpsc::channel();
        let _session = start(SaveFile::at(&path).forgiving(move |trouble| tell.send(trouble).unwrap())).unwrap();
        let trouble = told.try_recv().unwrap();
        assert!(trouble.contains("taps.json") && trouble.contains(cause), "{trouble}");
    }
}

#[test]
fn a_failed_save_is_reported_only_when_the_game_ends() {
    let folder = tempfile::tempdir().unwrap();
    let session = start(SaveFile::at(folder.path().join("game/taps.json"))).unwrap();
    fs::write(folder.path().join("game"), "a file in the way").unwrap();
    let session = tap(tap(session));
    assert_eq!(session.game().0, 2);
    assert!(session.finish().unwrap_err().to_string().contains("taps.json"));
}

/// What the game shows once its save is no longer on its way.
fn status(session: &mut Session<Taps>) -> String {
    while session.frame().to_string().trim() == format!("{:?}", SaveStatus::Saving) {
        std::thread::yield_now();
        session.step();
    }
    session.frame().to_string().trim().into()
}

#[test]
fn a_game_learns_whether_its_save_was_kept() {
    let folder = tempfile::tempdir().unwrap();
    let session = start(SaveFile::at(folder.path().join("game/taps.json"))).unwrap();
    fs::write(folder.path().join("game"), "a file in the way").unwrap();
    let mut session = tap(session);
    assert_eq!(status(&mut session), "Failed");
    fs::remove_file(folder.path().join("game")).unwrap();
    assert_eq!(status(&mut tap(session)), "Saved");
}

#[test]
#[cfg(unix)]
fn saving_happens_in_the_background() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("taps.json");
    let obstacle = fs::File::open(folder.path()).unwrap();
    obstacle.lock().unwrap();
    let mut session = tap(tap(tap(start(SaveFile::at(&path)).unwrap())));
    assert_eq!((session.frame().to_string().trim(), path.exists()), ("Saving", false));
    drop(obstacle);
    drop(session);
    assert_eq!(fs::read_to_string(&path).unwrap(), "{\"version\":2,\"data\":3}\n");
}

#[test]
fn two_copies_of_a_game_do_not_overwrite_each_others_saves() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("taps.json");
    let [first, second] = [(); 2].map(|()| start(SaveFile::at(&path)).unwrap());
    tap(tap(tap(first))).finish().unwrap();
    let error = tap(tap(second)).finish().unwrap_err().to_string();
    assert!(error.contains("another copy") && error.contains("taps.conflict-1.json"), "{error}");
    let count_in = |name| SaveFile::at(folder.path().join(name)).load().unwrap().unwrap().read::<u32>(2).unwrap();
    assert_eq!(["taps.json", "taps.conflict-1.json"].map(count_in), [3, 2]);
}

#[track_caller]
fn assert_comes_back<T: serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug>(data: T) {
    let (_folder, path) = saved(&Save::new(1, &data).unwrap().to_string());
    let read: T = SaveFile::at(path).load().unwrap().unwrap().read(1).unwrap();
    assert_eq!(format!("{read:?}"), format!("{data:?}"));
}

#[derive(Debug, serde::Serialize, serde::Deserialize)]
struct Best {
    time: f64,
    holder: Option<String>,
}

#[test]
fn whatever_is_saved_comes_back() {
    for time in [f64::INFINITY, f64::NEG_INFINITY, f64::NAN, -0.0, 0.1 + 0.2, 2.470_328_229_206_232_7e-300] {
        assert_comes_back(time);
        assert_comes_back(Some(time as f32));
        assert_comes_back(Best { time, holder: None });
    }
    assert_comes_back([Some(None), Some(Some(1)), None]);
    assert_comes_back(Some(()));
    assert_comes_back(u128::MAX);
    assert_comes_back(BTreeMap::from([((1, 2), "wall".to_owned())]));
    assert_comes_back(BTreeMap::from([("$ron".to_owned(), "inf".to_owned())]));
}

#[test]
fn data_that_could_not_be_read_again_is_refused() {
    let deep = (0..200).fold(serde_json::Value::Null, |inner, _| vec![inner].into());
    assert!(Save::new(1, &deep).unwrap_err().to_string().contains("levels"));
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
    assert_eq!(load("infinite").read::<Best>(1).unwrap().time.to_string(), "inf");
}

#[test]
fn a_stored_replay_starts_from_the_save_in_it() {
    let replay: Replay = include_str!("../../stored/saves/taps.replay").parse().unwrap();
    let mut session = Session::replay(Taps::default(), &replay);
    session.run_to_end();
    assert_eq!(session.finish().unwrap().0, 42);
}
