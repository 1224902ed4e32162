//! The program on every system, Windows included. These tests use no shell.

mod console;
mod on_a_terminal;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_flipcell");
const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../flipcell-games/tests/stored");
const SCENE: &str =
    "version = 1\r\nsheet.a.src = 'art/my é.txt'\r\ndraw = [{ sprite = 'a' }]\r\nstage.size = [3, 1]\r\n";

/// A home folder to work in.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::Builder::new().prefix("my home é").tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn variables(&self) -> [(&str, &Path); 4] {
        ["XDG_DATA_HOME", "XDG_CACHE_HOME", "APPDATA", "LOCALAPPDATA"].map(|name| (name, self.0.path()))
    }

    fn run(&self, arguments: &[&str]) -> Output {
        Command::new(PROGRAM).args(arguments).current_dir(&self.0).envs(self.variables()).output().unwrap()
    }

    #[track_caller]
    fn ok(&self, arguments: &[&str]) {
        let output = self.run(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    #[track_caller]
    fn refuses(&self, arguments: &[&str], cause: &str) {
        let output = self.run(arguments);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(cause), "{said}");
    }
}

fn helper() -> String {
    let name = format!("helper{}", std::env::consts::EXE_SUFFIX);
    let path = Path::new(PROGRAM).with_file_name("examples").join(name);
    assert!(path.exists(), "build it first: cargo build -p flipcell-cli --example helper");
    path.to_str().unwrap().to_owned()
}

#[test]
fn a_scene_finds_its_art_by_a_path_with_spaces_and_accents() {
    let home = Home::new();
    home.write("my scenes/a.toml", SCENE);
    home.write("my scenes/art/my é.txt", "<é>\r\n");
    home.ok(&["export", home.path("my scenes").join("a.toml").to_str().unwrap(), "-o", "out.txt"]);
    assert_eq!(home.read("out.txt"), "<é>\n");
}

#[test]
fn an_export_takes_no_text_from_outside_the_scenes_folder() {
    let home = Home::new();
    home.write("scenes/a.toml", &SCENE.replace("art/my é.txt", "../secret.txt"));
    home.write("secret.txt", "key");
    home.refuses(&["export", "scenes/a.toml", "-o", "out.txt"], "--root");
}

#[test]
fn an_export_replaces_an_earlier_one() {
    let home = Home::new();
    home.write("in.txt", "new");
    home.write("out.txt", "old");
    home.ok(&["export", "in.txt", "-o", "out.txt"]);
    assert_eq!(home.read("out.txt"), "new\n");
}

#[test]
fn an_export_does_not_replace_its_input_under_another_name() {
    let home = Home::new();
    home.write("art/in.txt", "mine");
    home.refuses(&["export", "art/in.txt", "-o", "art/../art/in.txt"], "--force");
    assert_eq!(home.read("art/in.txt"), "mine");
}

#[test]
fn extract_runs_again_over_its_own_files_but_not_over_the_users() {
    let home = Home::new();
    let extract = ["extract", "demo:mimic", "--clip", "0-1", "-o", "my frames"];
    home.ok(&extract);
    home.ok(&extract);
    home.write("my frames/0000.png", "mine");
    home.refuses(&extract, "0000.png");
}

/// When the picture is meant to change, look at the new one before taking its checksum.
#[test]
fn a_gif_has_the_same_bytes_on_every_system() {
    let home = Home::new();
    home.ok(&["export", "demo:orbit", "--to", "0.3s", "--cell", "2x4", "-o", "out.gif"]);
    assert_eq!(crc32fast::hash(&fs::read(home.path("out.gif")).unwrap()), 2_453_725_785);
}

#[test]
fn a_stored_replay_verifies() {
    Home::new().ok(&["check", &format!("{STORED}/dungeon-v2.replay")]);
}

#[test]
fn a_save_is_there_for_the_next_run() {
    let home = Home::new();
    let count = || Command::new(helper()).arg("count").envs(home.variables()).output().unwrap().stdout;
    assert_eq!([count(), count(), count()], [b"run 1\n", b"run 2\n", b"run 3\n"]);
}
