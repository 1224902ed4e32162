//! What `flipcell web` refuses, before it builds anything.

use crate::desk::Desk;

#[test]
fn a_bad_folder_or_flag_is_refused_before_anything_is_written() {
    let desk = Desk::new();
    desk.ok("mkdir -p game/assets mine; touch game/Cargo.toml game/assets/a.png; echo mine >mine/index.html");
    for (line, message) in [
        ("mine -o out", "mine: there is no Cargo.toml"),
        ("game -o game", "the assets would be written over"),
        ("game -o game/assets/new/out", "the assets would be written over"),
        ("game -o out --assets game", "all of which would be published"),
        ("game -o out --assets nowhere", "nowhere: no such file"),
        ("game -o out --assets game/assets/a.png", "a.png: this is not a folder"),
        ("game -o out --button fire=q", "unknown key \"fire\""),
    ] {
        let outcome = desk.run(&format!("flipcell web {line}"));
        assert!(outcome.status != 0 && outcome.stderr.contains(message), "{line}: {outcome:?}");
    }
    assert_eq!(desk.ok("cat mine/index.html; ls . game/assets"), "mine\n.:\ngame\nmine\n\ngame/assets:\na.png\n");
}
