//! Standard input, and what becomes of the user's files.

use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::time::Duration;

use crate::desk::{Desk, REPLAYS, assert_ends_well};

#[test]
fn a_dash_is_standard_input_for_every_kind() {
    let desk = Desk::new();
    desk.ok("flipcell new a; for to in gif cast ans; do flipcell export a.toml --from 1s -o a.$to; done");
    for name in ["a.toml", "a.gif", "a.cast"] {
        assert_eq!(desk.ok(&format!("cat {name} | flipcell info -")), desk.ok(&format!("flipcell info {name}")));
    }
    assert_eq!(desk.ok("flipcell play - <a.ans").trim_end(), desk.ok("flipcell play a.ans").trim_end());
    let replay = format!("{REPLAYS}/jetpack-v1.replay");
    assert!(desk.ok(&format!("flipcell export - --at 3s -o r.txt <{replay}; cat r.txt")).contains("Score"));
}

#[test]
fn keys_work_while_the_file_comes_from_standard_input() {
    let desk = Desk::new();
    let mut pty = desk.pty("echo piped | flipcell play -");
    pty.wait_for("piped");
    pty.send("q");
    assert_ends_well(&mut pty);
}

#[test]
fn a_cut_file_shows_what_it_has_with_a_warning() {
    let desk = Desk::new();
    let outcome = desk.run("flipcell export demo:mimic --background transparent -o m.gif; head -c 3000 m.gif >cut.gif; flipcell play cut.gif");
    assert_eq!(outcome.status, 0);
    assert!(outcome.stdout.contains('▒'), "{outcome:?}");
    assert!(outcome.stderr.contains("cut.gif: warning: the GIF is cut short"), "{outcome:?}");
}

#[test]
fn an_export_warns_of_what_it_will_not_show() {
    let desk = Desk::new();
    desk.ok("flipcell export demo:mimic --background magenta -o sheet.png --size 24x8");
    desk.ok("printf 'version=1\ndraw=[{text=\"far\", at=[500,0]}]' >far.toml");
    for (line, words) in [
        ("sheet.png --grid 96x64 --transparent magenta", "--graphics on keeps every pixel"),
        ("far.toml", "never on stage"),
    ] {
        let outcome = desk.run(&format!("flipcell export {line} --background none -o out.gif"));
        assert!(outcome.status == 0 && outcome.stderr.contains(words), "{outcome:?}");
        assert_eq!(outcome.stderr.matches("warning").count(), 1, "{outcome:?}");
    }
}

#[test]
fn nothing_that_was_read_is_overwritten() {
    let desk = Desk::new();
    desk.ok("flipcell extract demo:mimic --clip 0-5 -o f; ln -s f link; cp -r f kept; cp f/0000.png one.png");
    desk.ok("printf 'version=1\nsheet.s.src=\"f\"\nsheet.s.clip.c.frames=\"5-0\"\ncharacter.c.sheet=\"s\"\ncharacter.c.state.c={}' >s.toml");
    for line in [
        "extract s.toml --clip c -o f",
        "extract f --clip 5-0 -o link",
        "export s.toml -o link/0003.png",
        "export - -o one.png <one.png",
    ] {
        desk.complains(&format!("flipcell {line}"), 1, &["overw"]);
    }
    desk.ok("diff -r f kept; cmp one.png f/0000.png");
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let desk = Desk::new();
    desk.complains("echo mine >a.txt; chmod a-w a.txt; flipcell export demo:banner -o a.txt", 1, &["read-only"]);
    assert_eq!(desk.ok("ls -A; cat a.txt"), "a.txt\nmine\n");
}

#[test]
fn a_failed_write_leaves_no_file() {
    let desk = Desk::new();
    for line in ["new b.toml", "export demo:banner -o b.gif"] {
        assert_eq!(desk.run(&format!("ulimit -f 0; flipcell {line}")).status, 1, "{line}");
    }
    assert_eq!(desk.ok("ls -A"), "");
}

#[test]
fn an_export_that_a_signal_ends_leaves_no_file() {
    for (name, number) in [("TERM", 15), ("INT", 2), ("QUIT", 3)] {
        // In a background job the signal is ignored, and children inherit that. They do not inherit a handler.
        signal_hook::flag::register_conditional_default(number, std::sync::Arc::new(true.into())).unwrap();
        let desk = Desk::new();
        let line = "ulimit -c 0; exec flipcell export demo:showcase --loop --to 3000s -o long.gif";
        let mut export = Command::new("sh").args(["-c", &desk.script(line)]).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(400));
        desk.ok(&format!("kill -{name} {}", export.id()));
        assert_eq!(export.wait().unwrap().signal(), Some(number));
        assert_eq!(desk.ok("ls -A"), "");
    }
}

#[test]
fn control_characters_in_a_name_never_reach_a_message() {
    let desk = Desk::new();
    let name = "\"$(printf 'a\\033]0;x\\007')\"";
    for line in ["info N", "play demo:mimic --clip N", "export demo:mimic -o N", "play a --mode N", "new N", "N"] {
        let outcome = desk.run(&format!("flipcell {}", line.replace('N', name)));
        let said = outcome.stdout + &outcome.stderr;
        assert!(!said.is_empty() && !said.contains(['\x1b', '\x07']), "{line}: {said:?}");
    }
}

#[test]
fn a_games_source_is_not_taken_for_text_art() {
    let desk = Desk::new();
    desk.ok("flipcell new game.py; flipcell new game.mjs");
    desk.complains("flipcell play game.py", 1, &["game.py", "run it with python"]);
    desk.complains("flipcell export game.mjs -o game.gif", 1, &["game.mjs", "run it with node"]);
}
