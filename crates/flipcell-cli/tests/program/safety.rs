//! Nothing of the user's is overwritten, or carried off into an export.

use crate::desk::Desk;

const PRIVATE_SOURCES: [&str; 6] = ["../notes.env", ".env", ".git/config", "link.txt", "up/notes.env", "frames"];

#[test]
fn extract_does_not_overwrite_a_file_of_the_users() {
    let desk = Desk::new();
    desk.ok("mkdir out; echo mine >out/0001.png");
    desk.complains("flipcell extract demo:mimic -o out", 1, &["out/0001.png", "--force"]);
    assert_eq!(desk.ok("ls out; cat out/0001.png"), "0001.png\nmine\n");
}

#[test]
fn extract_never_writes_through_a_link() {
    let desk = Desk::new();
    desk.ok("mkdir out; echo mine >photo; ln -s ../photo out/0000.png");
    desk.complains("flipcell extract demo:mimic -o out", 1, &["out/0000.png", "--force"]);
    assert_eq!(desk.ok("flipcell extract demo:mimic -o out --force; cat photo"), "mine\n");
}

#[test]
fn a_command_runs_again_over_its_own_unchanged_output() {
    let desk = Desk::new();
    desk.ok("flipcell extract demo:mimic --clip 0-3 -o out; flipcell extract demo:mimic --clip 9-12 -o out");
    desk.ok("cp -r out moved; flipcell extract demo:mimic --clip 9-12 -o moved");
    desk.ok("flipcell man -o man; flipcell man -o man");
}

#[test]
fn output_that_the_user_has_edited_is_not_overwritten() {
    let desk = Desk::new();
    desk.ok("flipcell man -o man; echo more >>man/flipcell-play.1");
    desk.complains("flipcell man -o man", 1, &["man/flipcell-play.1", "--force"]);
}

#[test]
fn fx_does_not_overwrite_its_font() {
    let desk = Desk::new();
    let letters = "x@@\n".repeat(102);
    desk.write("font.txt", format!("flf2a$ 1 1 4 -1 0\n{letters}"));
    desk.complains("echo hi | flipcell fx wipe --font font.txt -o font.txt", 1, &["font.txt", "--force"]);
    assert!(desk.ok("cat font.txt").starts_with("flf2a"));
}

/// A stranger's folder, beside and around the user's secrets.
fn desk_with_scene(source: &str) -> Desk {
    let desk = Desk::new();
    desk.ok("mkdir -p art/.git art/frames; for f in notes.env art/.env art/.git/config; do echo KEY=1 >$f; done");
    desk.ok("ln -s ../notes.env art/link.txt; ln -s .. art/up; ln -s ../../notes.env art/frames/1.txt");
    desk.ok("echo own >art/own.txt; flipcell export demo:mimic -o common.png");
    let scene = format!("version = 1\nsheet.a.src = '{source}'\ndraw = [{{ sprite = 'a' }}]");
    desk.write("art/scene.toml", scene);
    desk
}

#[test]
fn an_export_takes_no_text_from_outside_the_scenes_folder_or_from_hidden_names() {
    for source in PRIVATE_SOURCES {
        let desk = desk_with_scene(source);
        for command in ["export art/scene.toml", "fx wipe art/scene.toml"] {
            desk.complains(&format!("flipcell {command} -o out.svg"), 1, &[source, "--root"]);
        }
    }
}

#[test]
fn private_text_is_allowed_with_root_or_when_it_is_only_played() {
    for source in PRIVATE_SOURCES {
        let desk = desk_with_scene(source);
        assert_eq!(desk.ok("flipcell export art/scene.toml --root . -o out.txt; cat out.txt").trim(), "KEY=1");
        assert_eq!(desk.ok("flipcell play art/scene.toml").trim(), "KEY=1");
    }
}

#[test]
fn a_folder_of_frames_may_not_link_to_text_outside_it() {
    let desk = desk_with_scene("own.txt");
    desk.complains("flipcell export art/frames -o out.html", 1, &["1.txt", "--root"]);
    desk.complains("flipcell extract art/frames -o out", 1, &["1.txt", "--root"]);
}

#[test]
fn an_export_takes_text_from_the_scenes_folder_and_pictures_from_anywhere() {
    for source in ["own.txt", "../art/own.txt", "../common.png"] {
        desk_with_scene(source).ok("flipcell export art/scene.toml -o out.svg");
    }
}

#[test]
fn info_lists_the_files_that_a_scene_names() {
    let desk = desk_with_scene("../notes.env");
    assert!(desk.ok("flipcell info art/scene.toml").ends_with("file    art/../notes.env\n"));
}

#[test]
fn a_pipe_or_a_device_is_never_opened_as_an_asset() {
    for source in ["pipe", "/dev/zero", "/dev/stdin"] {
        let desk = desk_with_scene(source);
        desk.complains("mkfifo art/pipe; echo | flipcell play art/scene.toml", 1, &[source, "pipe or a device"]);
    }
}

#[test]
fn a_pets_link_may_not_lead_out_of_its_pack() {
    let desk = desk_with_scene("own.txt");
    desk.ok("mkdir pet; echo {} >pet/pet.json; ln -s ../common.png pet/spritesheet.png");
    desk.complains("flipcell play pet", 1, &["spritesheet.png", "leads out"]);
}
