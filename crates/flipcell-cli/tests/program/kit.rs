//! Maps as pictures, and sound.

use crate::desk::Desk;

const LEVEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../flipcell/examples/platformer/level.tmx");

#[test]
fn a_map_is_a_picture_to_every_command() {
    let desk = Desk::new();
    assert!(desk.ok(&format!("flipcell info {LEVEL}")).starts_with("size    1152x232 pixels\nframes  2\n"));
    desk.ok(&format!("flipcell extract {LEVEL} -o frames; flipcell export {LEVEL} -o map.png"));
    assert!(desk.ok("flipcell info frames/0001.png").starts_with("size    1152x232 pixels"));
    desk.ok("flipcell export frames/0000.png -o frame.png; cmp map.png frame.png");
    assert!(!desk.ok(&format!("flipcell play {LEVEL}")).contains("<map"));
}

#[test]
fn a_level_is_chosen_by_name_and_a_wrong_name_lists_the_others() {
    let desk = Desk::new();
    let level = |name, width| format!(r#"{{"identifier":"{name}","pxWid":{width},"pxHei":8,"layerInstances":[]}}"#);
    let levels = [level("Cave", 16), level("Tower", 24)].join(",");
    let world = format!(r#"{{"jsonVersion":"1.5.3","defs":{{"layers":[],"tilesets":[]}},"levels":[{levels}]}}"#);
    std::fs::write(desk.folder.path().join("world.ldtk"), world).unwrap();

    assert!(desk.ok("flipcell info world.ldtk").starts_with("size    16x8"));
    assert!(desk.ok("flipcell info world.ldtk --level Tower").starts_with("size    24x8"));
    let outcome = desk.run("flipcell info world.ldtk --level Towr");
    assert_eq!(outcome.status, 1);
    assert!(outcome.stderr.contains("world.ldtk") && outcome.stderr.contains("Tower"), "{outcome:?}");
}

#[test]
fn an_exported_sound_can_be_a_scenes_own_and_comes_out_the_same() {
    let desk = Desk::new();
    let start = "version=1\nstage.duration=1\n";
    desk.ok(&format!("echo '{start}draw=[{{sound=\"coin\",start=0.25}}]' >a.toml; flipcell export a.toml -o a.wav"));
    desk.ok(&format!(
        "echo '{start}sound.s.src=\"a.wav\"\ndraw=[{{sound=\"s\"}}]' >b.toml; flipcell export b.toml -o b.wav"
    ));

    let read = |name| std::fs::read(desk.folder.path().join(name)).unwrap();
    let samples =
        |wav: Vec<u8>| -> Vec<i16> { wav[44..].chunks(2).map(|two| i16::from_le_bytes([two[0], two[1]])).collect() };
    let first = samples(read("a.wav"));
    assert_eq!(first.len(), 48_000);
    assert_eq!(first.iter().position(|&sample| sample != 0), Some(12_001));
    assert!(first.iter().zip(samples(read("b.wav"))).all(|(a, b)| a.abs_diff(b) <= 1));
}
