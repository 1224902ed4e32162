//! On a pty, or on ConPTY.
//!
//! Wine's own ConPTY gives these tests no output. So to try the Windows build, they run on Linux, with the variable
//! `FLIPCELL_WINDOWS_BUILD` naming that build's folder, and start its programs through Wine.

use portable_pty::CommandBuilder;

use crate::console::Console;
use crate::{Home, PROGRAM};

const CTRL_C: &str = "\x03";

fn in_windows_build(name: &str) -> Option<String> {
    Some(format!("{}/{name}.exe", std::env::var("FLIPCELL_WINDOWS_BUILD").ok()?))
}

fn program() -> String {
    in_windows_build("flipcell").unwrap_or(PROGRAM.into())
}

fn helper() -> String {
    in_windows_build("examples/helper").unwrap_or_else(crate::helper)
}

fn start(home: &Home, program: &str, arguments: &[&str]) -> Console {
    let runner = in_windows_build("flipcell").map(|_| "wine");
    let words = runner.into_iter().chain([program]).chain(arguments.iter().copied());
    let mut command = CommandBuilder::from_argv(words.map(Into::into).collect());
    command.cwd(home.path(""));
    for (name, value) in home.variables() {
        command.env(name, value);
    }
    Console::start(command)
}

#[test]
fn spin_passes_on_its_commands_output_and_status() {
    let home = Home::new();
    let mut console =
        start(&home, &program(), &["spin", "demo:spinner", "--", &helper(), "say=built", "pause", "exit=3"]);
    console.wait_for("built");
    assert_eq!(console.finish(), 3);
}

#[test]
fn after_ctrl_c_spin_waits_for_its_commands_last_words() {
    let home = Home::new();
    let command = [&helper(), "catch", "say=ready", "await", "pause", "say=goodbye", "pause", "exit=5"];
    let mut console = start(&home, &program(), &[&["spin", "demo:spinner", "--"][..], &command].concat());
    console.wait_for("ready");
    console.send(CTRL_C);
    console.wait_for("goodbye");
    assert_eq!(console.finish(), 5);
}

#[test]
fn a_mascot_goes_on_after_a_ctrl_c_that_its_program_handles() {
    let home = Home::new();
    let mut console = start(
        &home,
        &helper(),
        &["catch", "mascot", "message=ready", "await", "pause", "message=alive", "pause", "exit=0"],
    );
    console.wait_for("ready");
    console.send(CTRL_C);
    console.wait_for("alive");
}

#[test]
fn ctrl_c_ends_a_program_that_has_only_a_mascot() {
    let home = Home::new();
    let mut console = start(&home, &helper(), &["mascot", "message=ready", "await", "exit=7"]);
    console.wait_for("ready");
    console.send(CTRL_C);
    // The status of an interrupted program differs between systems, and Wine's is 0.
    assert_ne!(console.finish(), 7, "it ran on to its end");
}

#[test]
fn a_mascot_moves_while_its_program_holds_the_lock_of_standard_output() {
    let home = Home::new();
    start(&home, &helper(), &["lock", "mascot", "pause", "message=moving", "await"]).wait_for("moving");
}

#[test]
fn ctrl_c_ends_a_game() {
    let home = Home::new();
    let mut console = start(&home, &program(), &["jetpack"]);
    console.wait_for("▄");
    console.send(CTRL_C);
    assert_eq!(console.finish(), 0);
}
