//! What hosts in other languages are made of: opening any file, single frames, widgets and baked frames.

use std::io;
use std::path::{Path, PathBuf};

use flipcell::driver::{InlineDriver, Motion, Settings, WidgetDriver};
use flipcell::effect::{Effect, Role};
use flipcell::export::{Export, Format};
use flipcell::import::{Files, Importer};
use flipcell::prelude::*;
use flipcell::{ErrorKind, Theme};
use flipcell_web::CanvasWidget;
use serde_json::{Value, json};

const FACE: &str = r##"version = 1
[palette]
skin = { dark = "#ffffff", light = "#000000" }
[sheet.face]
fps = 10
color = "skin"
frames = ["-_-", "o_o", "O_O", "^_^", "x_x"]
clip = { sleep = [0], work = [1, 2], cheer = [3], hurt = [4] }
[character.face]
sheet = "face"
state.sleep = { on.wake = "work" }
state.work = { on.success = "cheer", on.hit = "hurt" }
state.cheer = { then = "sleep" }
state.hurt = { return = true }
"##;
const STORED: &str = include_str!("../stored/frames-v1.json");

fn open(name: &str, text: &'static str) -> flipcell::Result<Show> {
    Importer::new().with_file(name, text.as_bytes()).open_show(name)
}

fn face() -> Show {
    open("face.toml", FACE).unwrap()
}

fn written(export: Export<'_>, format: Format) -> String {
    String::from_utf8(crate::exported(export, format)).unwrap()
}

fn baked(export: Export<'_>) -> Value {
    serde_json::from_str(&written(export, Format::Json)).unwrap()
}

fn widget(show: Show) -> WidgetDriver {
    WidgetDriver::new(show, &Settings::new([("TERM", "xterm"), ("NO_COLOR", "1")]))
}

#[test]
fn a_scene_file_is_recognised_by_its_name_or_its_text() {
    for name in ["face.toml", "FACE.TOML", "face", "face.txt"] {
        assert_eq!(open(name, FACE).unwrap().events(), ["wake", "success", "hit"], "{name}");
    }
}

#[test]
fn text_that_only_looks_like_toml_opens_as_art() {
    assert_eq!(open("art.txt", "a = 1").unwrap().frame(Time::ZERO, Theme::Dark).to_string(), "a = 1\n");
}

#[test]
fn baked_frames_are_refused_as_input() {
    assert!(open("baked.json", STORED).unwrap_err().to_string().contains("the file that they were made from"));
}

#[derive(Debug)]
struct Shelf;

impl Files for Shelf {
    fn size(&self, path: &Path) -> io::Result<u64> {
        if path.ends_with("huge.toml") { Ok(1 << 40) } else { Ok(self.read(path)?.len() as u64) }
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match path.to_str().unwrap() {
            "a/scene.toml" => {
                Ok("version = 1\nstage.size = [2, 1]\nsheet.s.src = 'art.txt'\ndraw = [{ sprite = 's' }]".into())
            }
            "a/art.txt" | "frames/1.txt" => Ok("hi".into()),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn list(&self, path: &Path) -> io::Result<Option<Vec<PathBuf>>> {
        Ok((path == Path::new("frames")).then(|| vec!["frames/1.txt".into()]))
    }
}

#[test]
fn a_hosts_files_replace_the_disk() {
    let importer = Importer::new().with_files(Shelf);
    for path in ["a/scene.toml", "frames"] {
        assert_eq!(importer.open_show(path).unwrap().frame(Time::ZERO, Theme::Dark).to_string(), "hi\n");
    }
}

#[test]
fn a_hosts_file_that_is_too_large_is_refused_before_reading() {
    assert_eq!(Importer::new().with_files(Shelf).open_show("huge.toml").unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_file_that_the_host_lacks_is_not_read_from_the_disk() {
    let error = Importer::new().with_files(Shelf).open_show("Cargo.toml").unwrap_err();
    assert_eq!(error.to_string(), "Cargo.toml: no such file or folder; check the path");
}

#[test]
fn a_frame_equals_an_export_of_that_moment() {
    for path in
        ["examples/pet.toml", "examples/agent.toml", "examples/platformer/hills.png", "tests/stored/scene-v1.toml"]
    {
        let show = Importer::new().open_show(path).unwrap();
        for time in [0, 130, 1500, 99_000].map(millis) {
            let exported = written(Export::new(show.clone()).at(time), Format::Text);
            assert_eq!(show.frame(time, Theme::Dark).to_string(), exported, "{path} at {time}");
        }
    }
}

#[test]
fn the_preview_of_an_idle_character_plays_all_its_frames() {
    assert_eq!(face().frame(millis(350), Theme::Dark).to_string(), "-_-\n");
    assert_eq!(face().preview().frame(millis(350), Theme::Dark).to_string(), "^_^\n");
}

#[test]
fn the_given_colour_applies_only_to_uncoloured_text() {
    let frame = Show::from_text("a漢\x1b[31mb", Color::GREEN).unwrap().frame(Time::ZERO, Theme::Dark);
    assert_eq!(frame.to_string(), "a漢b\n");
    assert_eq!([0, 1, 3].map(|col| frame.get(col, 0).unwrap().fg()), [Color::GREEN, Color::GREEN, Color::RED]);
}

fn wipe(role: Role) -> Effect {
    Effect::named("wipe").unwrap().with_duration(secs(1.0)).with_role(role)
}

fn banner(role: Role) -> Show {
    Show::from_text("hello there", Color::DEFAULT).unwrap().with_effect(wipe(role))
}

fn plain(show: &Show, time: Time) -> String {
    show.frame(time, Theme::Dark).to_string()
}

#[test]
fn an_entrance_effect_ends_with_the_whole_show() {
    assert_eq!(plain(&banner(Role::In), Time::ZERO), "\n");
    assert_eq!(plain(&banner(Role::In), secs(9.0)), "hello there\n");
}

#[test]
fn an_exit_effect_ends_with_nothing() {
    assert_eq!(plain(&banner(Role::Out), secs(9.0)), "\n");
}

#[test]
fn an_exit_effect_starts_after_the_entrance() {
    let both = banner(Role::In).with_effect(wipe(Role::Out));
    assert_eq!(plain(&both, secs(1.0)), "hello there\n");
    assert_eq!(plain(&both, secs(2.0)), "\n");
}

#[test]
fn the_still_of_a_show_with_an_effect_is_the_whole_show() {
    for show in [Role::In, Role::Out].map(banner) {
        assert_eq!(plain(&show, show.still()), "hello there\n");
    }
}

#[test]
fn an_inline_character_settles_when_its_effect_ends() {
    let mut inline = InlineDriver::new(face().with_effect(wipe(Role::In)), &crate::xterm(), (80, 24));
    assert_eq!(inline.settles(Time::ZERO), secs(1.0));
}

#[test]
fn a_character_with_an_effect_takes_events() {
    let mut widget = widget(face().with_effect(wipe(Role::In)));
    assert_eq!(widget.lines(80, Time::ZERO), [""]);
    assert!(widget.send("wake", secs(2.0)));
    assert_eq!(widget.lines(80, millis(2150)), ["O_O"]);
    assert_eq!(widget.lines(80, millis(9050)), ["o_o"]);
}

#[test]
fn a_widget_wakes_only_while_it_moves() {
    let mut widget = widget(face());
    assert_eq!(widget.lines(80, Time::ZERO), ["-_-"]);
    widget.lines(80, secs(1.0));
    assert_eq!(widget.next_wake(), None);
    assert!(widget.send("wake", secs(1.0)));
    assert_eq!(widget.lines(80, secs(1.0)), ["o_o"]);
    assert_eq!(widget.next_wake(), Some(millis(1100)));
}

#[test]
fn a_widget_rejects_an_unknown_event() {
    assert!(!widget(face()).send("dance", Time::ZERO));
}

#[test]
fn a_widget_has_the_size_of_its_last_frame() {
    let mut widget = widget(face());
    widget.lines(80, Time::ZERO);
    assert_eq!(widget.size(), Size::new(3, 1));
}

#[test]
fn without_motion_a_widget_goes_straight_to_what_an_event_leads_to() {
    let mut widget = widget(face());
    widget.set_motion(Motion::Off, Time::ZERO);
    widget.send("wake", secs(1.0));
    let working = widget.lines(80, secs(1.0));
    assert!(working == ["o_o"] || working == ["O_O"], "{working:?}");
    assert_eq!(widget.next_wake(), None);
    assert_eq!(widget.lines(80, millis(1100)), working);
}

fn block_beside_letter() -> CanvasWidget {
    let scene = group![rect(1.0, 1.0).fill(Color::hex(0xff0000)), text("a").color(Color::hex(0x00ff00)).at((1, 0))];
    CanvasWidget::new(Show::new(scene, Stage::new(2, 1)), &Settings::new([("", ""); 0]))
}

#[test]
fn a_widgets_natural_size_is_8x16_pixels_a_cell() {
    assert_eq!(block_beside_letter().natural_size(), (16, 16));
}

#[test]
fn a_painting_has_blocks_as_pixels() {
    let mut widget = block_beside_letter();
    let painting = widget.painting(4, Time::ZERO);
    let shade = |pixel: &[u8]| if pixel == [255, 0, 0, 255] { '#' } else { char::from(b'.' + pixel[3].min(1)) };
    assert_eq!(painting.width(), 4);
    assert_eq!(String::from_iter(painting.rgba().chunks(4).map(shade)), ["##..", "##..", "....", "...."].concat());
}

#[test]
fn a_painting_lists_its_letters() {
    assert_eq!(
        block_beside_letter().painting(4, Time::ZERO).letters(),
        [serde_json::json!(["a", 2, 0, 2, 4, "#00ff00", 0])]
    );
}

#[test]
fn a_character_bakes_as_the_stored_sample_of_version_1() {
    assert_eq!(baked(Export::new(face())), serde_json::from_str::<Value>(STORED).unwrap());
}

#[test]
fn an_animation_bakes_as_one_state() {
    let blink = sequence([
        Animation::still(Scene::from(text("\"a\\"))).lasting(secs(1.0)),
        Animation::still(Scene::EMPTY).lasting(millis(500)),
    ]);
    let show = Show::new(blink, Stage::new(3, 2));
    let frames = json!([{"ms": 1000, "lines": ["\"a\\", ""]}, {"ms": 500, "lines": ["", ""]}]);
    assert_eq!(baked(Export::new(show.clone()))["states"], json!({"main": {"plays": 1, "frames": frames}}));
    assert_eq!(baked(Export::new(show.looped()))["states"]["main"]["plays"], 0);
}
