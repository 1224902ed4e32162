//! Sprite sheets, folders and pet packs.

use flipcell::import::{self, Importer};
use flipcell::prelude::*;
use serde_json::{Value, json};

use super::{letters, png};

/// Each clip, as in `run 2 3`.
fn clips(sheet: &Sheet) -> Vec<String> {
    let numbers = |clip: &Clip<usize>| clip.frames().iter().map(|frame| format!(" {frame}")).collect::<String>();
    sheet.clips().map(|(name, clip)| format!("{name}{}", numbers(clip))).collect()
}

fn open(name: &str, text: impl ToString) -> Sheet {
    let importer = Importer::new().with_file("s.png", png("rbrbrb")).with_file("t.png", png("br"));
    importer.with_file(name, text.to_string().into_bytes()).open(name).unwrap()
}

fn frames(names: &[&str]) -> Value {
    let frame = |(x, name)| json!({"filename": name, "frame": {"x": x, "y": 0, "w": 1, "h": 1}});
    names.iter().enumerate().map(frame).collect()
}

fn tagged(names: &[&str], tags: &[(&str, u32, u32)]) -> Sheet {
    let tags: Value = tags.iter().map(|(name, from, to)| json!({"name": name, "from": from, "to": to})).collect();
    open("s.json", json!({"frames": frames(names), "meta": {"frameTags": tags}}))
}

#[test]
fn aseprites_tags_find_their_frames_whatever_was_exported() {
    let tags = [("nap", 0, 2), ("run", 3, 4)];
    assert_eq!(clips(&tagged(&["c 0", "c 1", "c 2", "c 3", "c 4"], &tags)), ["nap 0 1 2", "run 3 4"]);
    assert_eq!(clips(&tagged(&["c #run 0.ase", "c #run 1.ase"], &tags)), ["run 0 1"]);
    assert_eq!(clips(&tagged(&["c 0", "c 1"], &tags)), ["run 0 1"]);
    assert_eq!(clips(&tagged(&["c 0", "c 2", "c 3", "c 4"], &tags)), ["nap 0 1", "run 2 3"]);
}

#[test]
fn tags_of_several_sprites_count_from_their_own_first_frame() {
    let two_sprites = ["fox 0", "fox 1", "hen 0", "hen 1", "hen 2"];
    assert_eq!(clips(&tagged(&two_sprites, &[("sit", 0, 1), ("peck", 0, 2)])), ["sit 0 1", "peck 2 3 4"]);
}

#[test]
fn tags_with_the_same_name_get_different_clip_names() {
    assert_eq!(clips(&tagged(&["c 0", "c 1"], &[("Tag", 0, 0), ("Tag", 1, 1)])), ["Tag 2 0", "Tag 1"]);
}

#[test]
fn ambiguous_tags_give_a_warning_instead_of_clips() {
    let sheet = tagged(&["c 0", "c 1"], &[("nap", 0, 1), ("run", 2, 3)]);
    assert!(clips(&sheet).is_empty());
    assert!(sheet.warnings()[0].contains("--clip"));
}

#[test]
fn frames_with_the_same_key_are_all_kept() {
    let at = |x| format!(r#""same": {{"frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}}}"#);
    assert_eq!(letters(&open("s.json", format!(r#"{{"frames": {{{}, {}}}}}"#, at(0), at(1)))), ["r", "b"]);
}

#[test]
fn padding_around_a_frame_is_removed() {
    let padded = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 3, "h": 3},
        "spriteSourceSize": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 1, "h": 1}}]}"#;
    let importer = Importer::new().with_file("p.png", png("... .r. ...")).with_file("p.json", padded.as_bytes());
    assert_eq!(letters(&importer.open("p.json").unwrap()), ["r"]);
}

#[test]
fn an_atlas_may_have_several_pages() {
    let pages = json!({"textures": [
        {"image": "s.png", "frames": frames(&["go1"])},
        {"image": "t.png", "frames": frames(&["go2", "go3"])},
    ]});
    let sheet = open("s.json", pages);
    assert_eq!(letters(&sheet), ["r", "b", "r"]);
    assert_eq!(clips(&sheet), ["go 0 1 2"]);
}

#[test]
fn numbered_names_sort_the_clip_but_not_the_frames() {
    let sheet = open("s.json", json!({"frames": frames(&["orb_1.png", "orb_10.png", "orb_2.png"])}));
    assert_eq!(letters(&sheet), ["r", "b", "r"]);
    assert_eq!(clips(&sheet), ["orb 0 2 1"]);
}

#[test]
fn an_xml_atlas_restores_trimmed_frames() {
    let atlas = r#"<TextureAtlas imagePath="sheet.png">
        <SubTexture name="hop&amp;2.png" x="1" y="0" width="1" height="1" frameX="-1" frameY="0" frameWidth="2" frameHeight="1"/>
        <SubTexture name="hop&amp;1.png" x="0" y="0" width="2" height="1"/>
    </TextureAtlas>"#;
    let sheet = open("s.xml", atlas);
    assert_eq!(letters(&sheet), [".b", "rb"]);
    assert_eq!(clips(&sheet), ["hop& 1 0"]);
}

/// Picks from four frames, of which the third is a clip named 1.
fn picked(text: &str) -> flipcell::Result<Vec<String>> {
    let clip = tagged(&["a", "b", "c", "d"], &[("1", 2, 2)]).pick(text)?;
    Ok(letters(&Sheet::new(clip.frames().to_vec())))
}

#[test]
fn a_clip_may_be_given_by_frame_numbers() {
    assert_eq!(picked("1-3").unwrap(), ["b", "r", "b"]);
}

#[test]
fn a_clips_name_wins_over_a_frame_number() {
    assert_eq!(picked("1").unwrap(), ["r"]);
}

#[test]
fn a_frame_number_past_the_end_is_an_error() {
    assert!(picked("2-4").unwrap_err().to_string().contains("no frame 4"));
}

#[test]
fn a_folder_of_animations_gives_a_clip_for_each() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("walk")).unwrap();
    for (name, bytes) in [("jump.gif", super::gif()), ("walk/10.png", png("b")), ("walk/9.png", png("r"))] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let sheet = import::open(folder.path()).unwrap();
    assert_eq!(clips(&sheet), ["jump 0 1 2", "walk 3 4"]);
    assert_eq!(letters(&sheet)[3..], ["r", "b"]);
}

/// A pack whose cells are 12x13, a sixteenth of the usual size, with so many drawn in each row.
fn pet(manifest: &str, drawn: &[usize]) -> flipcell::Result<Sheet> {
    let row = |&count: &usize| vec!["r".repeat(12 * count) + &".".repeat(12 * (8 - count)); 13].join(" ");
    let art = drawn.iter().map(row).collect::<Vec<_>>().join(" ");
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("pet.json"), manifest).unwrap();
    std::fs::write(folder.path().join("spritesheet.png"), png(&art)).unwrap();
    import::open(folder.path())
}

const USUAL_ROWS: [usize; 9] = [6, 8, 8, 4, 5, 8, 6, 6, 6];

#[test]
fn a_pet_pack_has_the_standard_clips() {
    let sheet = pet("{}", &USUAL_ROWS).unwrap();
    assert_eq!(sheet.frames().len(), 57);
    assert_eq!(clips(&sheet)[3], "waving 22 23 24 25");
    assert_eq!(sheet.delays()[..6], [280, 110, 110, 140, 140, 320].map(millis));
}

#[test]
fn a_pet_pack_is_a_character_with_the_standard_events() {
    let show = Show::from(pet("{}", &USUAL_ROWS).unwrap());
    for (event, state) in
        [("start", "running"), ("wait", "waiting"), ("failure", "failed"), ("wave", "waving"), ("review", "review")]
    {
        let mut animator = show.character().unwrap().animator();
        animator.send(event, Time::ZERO);
        assert_eq!(animator.state(millis(1)), state);
    }
}

#[test]
fn a_pet_pack_of_version_2_has_two_more_rows() {
    let taller = pet(r#"{"spriteVersionNumber": 2}"#, &[&USUAL_ROWS[..], &[8, 8]].concat()).unwrap();
    assert_eq!((taller.frames().len(), taller.clips().count()), (73, 11));
}

#[test]
fn a_pet_pack_may_define_its_own_clips() {
    let own = pet(r#"{"animations": {"nod": {"frames": [8, 0], "loop": false}}}"#, &USUAL_ROWS).unwrap();
    assert_eq!(clips(&own).last().unwrap(), "nod 6 0");
}

#[test]
fn a_pet_pack_cannot_name_a_file_outside_its_folder() {
    let error = pet(r#"{"spritesheetPath": "../x.png"}"#, &USUAL_ROWS).unwrap_err();
    assert!(error.to_string().contains("out of the pack"));
}
