//! Maps as pictures, and sound.

use crate::desk::Desk;

const LEVEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../flipcell/examples/platformer/level.tmx");
const COIN: &str = "draw=[{sound='coin',start=0.25}]";

#[test]
fn every_command_opens_a_map_as_a_picture() {
    let desk = Desk::new();
    assert!(desk.ok(&format!("flipcell info {LEVEL}")).starts_with("size    1152x232 pixels\nframes  2\n"));
    desk.ok(&format!("flipcell extract {LEVEL} -o frames; flipcell export {LEVEL} -o map.png"));
    assert!(desk.ok("flipcell info frames/0001.png").starts_with("size    1152x232 pixels"));
    desk.ok("flipcell export frames/0000.png -o frame.png; cmp map.png frame.png");
    assert!(!desk.ok(&format!("flipcell play {LEVEL}")).contains("<map"));
}

fn desk_with_two_levels() -> Desk {
    let desk = Desk::new();
    let level = |name, width| format!(r#"{{"identifier":"{name}","pxWid":{width},"pxHei":8,"layerInstances":[]}}"#);
    let levels = [level("Cave", 16), level("Tower", 24)].join(",");
    let world = format!(r#"{{"jsonVersion":"1.5.3","defs":{{"layers":[],"tilesets":[]}},"levels":[{levels}]}}"#);
    desk.write("world.ldtk", world);
    desk
}

#[test]
fn a_level_is_chosen_by_name() {
    let desk = desk_with_two_levels();
    assert!(desk.ok("flipcell info world.ldtk").starts_with("size    16x8"));
    assert!(desk.ok("flipcell info world.ldtk --level Tower").starts_with("size    24x8"));
}

#[test]
fn a_misspelt_level_is_refused_with_the_right_name() {
    desk_with_two_levels().complains("flipcell info world.ldtk --level Towr", 1, &["world.ldtk", "Tower"]);
}

/// Exports a scene of one second to `out.wav`, and gives the samples.
fn export_sound(desk: &Desk, scene: &str) -> Vec<i16> {
    const HEADER_BYTES: usize = 44;
    desk.write("scene.toml", format!("version=1\nstage.duration=1\n{scene}"));
    desk.ok("flipcell export scene.toml -o out.wav");
    let wav = std::fs::read(desk.folder.path().join("out.wav")).unwrap();
    wav[HEADER_BYTES..].chunks(2).map(|two| i16::from_le_bytes([two[0], two[1]])).collect()
}

#[test]
fn an_exported_sound_starts_at_its_cue() {
    let samples = export_sound(&Desk::new(), COIN);
    assert_eq!(samples.len(), 48_000);
    assert_eq!(samples.iter().position(|&sample| sample != 0), Some(12_001));
}

#[test]
fn a_wav_in_a_scene_is_exported_unchanged() {
    let desk = Desk::new();
    let first = export_sound(&desk, COIN);
    desk.ok("mv out.wav coin.wav");
    let second = export_sound(&desk, "sound.s.src='coin.wav'\ndraw=[{sound='s'}]");
    assert!(first.iter().zip(second).all(|(a, b)| a.abs_diff(b) <= 1));
}
