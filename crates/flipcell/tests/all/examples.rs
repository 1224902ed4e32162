//! The examples, on a pty.

use std::path::Path;
use std::time::Duration;

use flipcell::Color;
use flipcell_testkit::Pty;

/// How many lines [`spawn_below_history`] prints before the example starts.
const HISTORY_LINES: usize = 20;

/// `cargo test` builds the examples beside the tests.
fn path(name: &str) -> String {
    let tests = std::env::current_exe().unwrap();
    let profile = tests.ancestors().nth(2).unwrap();
    profile.join("examples").join(name).display().to_string()
}

/// Runs an example from the last row of a screen that is full already.
fn spawn_below_history(name: &str) -> Pty {
    Pty::spawn(&["sh", "-c", &format!("seq 101 120; {}; cat", path(name))], 60, 10)
}

/// Runs an example until it shows `first_text`.
fn start(name: &str, cols: u16, rows: u16, first_text: &str) -> Pty {
    let mut pty = Pty::spawn(&[&path(name)], cols, rows);
    pty.wait_for(first_text);
    pty
}

#[track_caller]
fn assert_ends_cleanly(pty: &mut Pty) {
    assert!(pty.finish().success());
    assert!(pty.is_restored());
}

#[track_caller]
fn assert_key_shows(pty: &mut Pty, key: &str, text: &str) {
    assert!(!pty.emulator.screen().contains(text), "{text:?} shows without the key");
    pty.send(key);
    pty.wait_for(text);
}

fn played_banner() -> Pty {
    let mut pty = spawn_below_history("banner");
    pty.wait_for("Listening.");
    pty
}

#[test]
fn banner_keeps_the_scrollback() {
    let transcript = played_banner().emulator.transcript();
    let history: Vec<&str> = transcript.lines().take(HISTORY_LINES).collect();
    let expected: Vec<String> = (101..=120).map(|number| number.to_string()).collect();
    assert_eq!(history, expected);
}

#[test]
fn banner_leaves_its_last_frame_on_screen() {
    let transcript = played_banner().emulator.transcript();
    let lines: Vec<&str> = transcript.lines().skip(HISTORY_LINES).collect();
    assert_eq!(lines.len(), 6, "{transcript}");
    assert!(lines[2].ends_with("acme 1.0: ready for anything"), "{transcript}");
}

#[test]
fn banner_restores_the_terminal() {
    assert!(played_banner().is_restored());
}

#[test]
fn banner_does_not_clear_or_switch_the_screen() {
    let pty = played_banner();
    let clear_screen = "\x1b[2J";
    let alternate_screen = "\x1b[?1049";
    assert_eq!(pty.count(clear_screen), 0);
    assert_eq!(pty.count(alternate_screen), 0);
}

#[test]
fn banner_does_not_query_the_terminal() {
    let pty = played_banner();
    let cursor_query = "\x1b[6n";
    let device_query = "\x1b[c";
    assert_eq!(pty.count(cursor_query), 0);
    assert_eq!(pty.count(device_query), 0);
}

/// Runs the build to its end, with a line typed ahead and a resize on the way.
fn disturbed_build() -> Pty {
    let mut pty = spawn_below_history("build_tool");
    pty.wait_for("Building");
    pty.send("typed ahead\n");
    pty.wait_for("part 5");
    pty.resize(24, 10);
    // The terminal echoes the line once, and `cat` prints it again after the build.
    pty.wait_until(|pty| pty.count("typed ahead") == 2);
    pty
}

#[test]
fn build_tool_keeps_its_log_through_a_resize_and_typing() {
    let transcript = disturbed_build().emulator.transcript();
    let after_history = transcript.lines().skip(HISTORY_LINES);
    let log: Vec<&str> = after_history.filter(|&line| line != "typed ahead").take(30).collect();
    let expected: Vec<String> = (1..=30).map(|part| format!("compiled part {part}")).collect();
    assert_eq!(log, expected, "{transcript}");
}

#[test]
fn build_tool_leaves_only_its_last_message() {
    let transcript = disturbed_build().emulator.transcript();
    assert_eq!(transcript.matches("Done").count(), 1, "{transcript}");
    assert!(!transcript.contains("Building"), "{transcript}");
}

#[test]
fn build_tool_restores_the_terminal() {
    assert!(disturbed_build().is_restored());
}

fn build_without_motion() -> Pty {
    let mut pty = Pty::spawn(&["FLIPCELL_MOTION=off", &path("build_tool")], 60, 10);
    assert!(pty.finish().success());
    pty
}

#[test]
fn build_tool_without_motion_sets_no_terminal_modes() {
    assert_eq!(build_without_motion().count("\x1b[?"), 0);
}

#[test]
fn build_tool_without_motion_prints_a_still_the_log_its_outcome_and_the_last_message() {
    let pty = build_without_motion();
    let transcript = pty.emulator.transcript();
    let (before, after) = transcript.split_once("compiled part 30\n").unwrap();
    assert!(before.contains('▀') && after.contains('▀'), "{transcript}");
    assert!(after.ends_with("\nDone"), "{transcript}");
    assert_eq!(pty.count("Building"), 0);
}

#[test]
fn dashboard_draws_the_mascot_inside_its_border() {
    let mut pty = start("dashboard", 60, 12, "[ ] Ship");
    pty.send("    ");
    pty.wait_for("[x] Ship");
    pty.run_for(Duration::from_millis(100));

    let screen = pty.emulator.screen();
    assert!(screen.lines().skip(1).take(10).all(|line| line.ends_with('│')), "{screen}");
    let mascot_color = "48;2;93;255;210";
    assert!(pty.count(mascot_color) > 0);
}

#[test]
fn dashboard_quits_on_q() {
    let mut pty = start("dashboard", 60, 12, "[ ] Ship");
    pty.send("q");
    assert!(pty.finish().success());
}

#[test]
fn fighter_dies_on_2() {
    let mut pty = start("fighter", 80, 24, "[idle]");
    assert_key_shows(&mut pty, "2", "x-<");
    pty.send("q");
    assert_ends_cleanly(&mut pty);
}

#[test]
fn moon_shows_help_on_question_mark() {
    let mut pty = start("moon", 80, 24, "▀");
    assert_key_shows(&mut pty, "?", "Space");
    pty.send("q");
    assert_ends_cleanly(&mut pty);
}

#[test]
fn shapes_pauses_on_space() {
    let mut pty = start("shapes", 80, 24, "####");
    assert_key_shows(&mut pty, " ", "paused");
    pty.send("q");
    assert_ends_cleanly(&mut pty);
}

#[test]
fn coins_moves_the_paddle_left_on_a() {
    let paddle_covers = |pty: &Pty, col| pty.emulator.background(col, 19) == Color::CYAN;
    let mut pty = start("coins", 60, 20, "Score 0");
    pty.wait_until(|pty| paddle_covers(pty, 30));
    assert!(!paddle_covers(&pty, 0));

    pty.send("a");
    pty.wait_until(|pty| paddle_covers(pty, 0) && !paddle_covers(pty, 30));
}

#[test]
fn coins_prints_the_score_after_quitting() {
    let mut pty = start("coins", 60, 20, "Score 0");
    pty.send("q");
    assert_ends_cleanly(&mut pty);
    assert!(pty.emulator.screen().starts_with("You caught"));
}

fn start_agent() -> Pty {
    start("agent", 70, 16, "The test fails")
}

#[test]
fn agent_shows_the_owls_speech_during_the_reply() {
    let mut pty = start_agent();
    pty.wait_until(|pty| pty.emulator.screen().contains("─┤ Let me look"));
}

/// Runs the agent until its checks are under way, and then makes its window smaller.
fn resized_agent() -> Pty {
    let mut pty = start_agent();
    pty.wait_for("passed=10");
    pty.resize(56, 12);
    pty
}

#[test]
fn agent_shows_three_bars_after_a_resize() {
    let mut pty = resized_agent();
    pty.wait_until(|pty| pty.emulator.screen().matches("/40").count() == 3);
}

#[test]
fn agent_keeps_every_line_through_a_resize() {
    let mut pty = resized_agent();
    assert_ends_cleanly(&mut pty);

    let lines = pty.emulator.printed_lines();
    let is_log_or_reply = |line: &&str| line.starts_with(['I', 'T']);
    let output: Vec<&str> = lines.iter().map(|line| line.trim()).filter(is_log_or_reply).collect();
    assert_eq!(output[0], "INFO agent: reading file=\"src/config.rs\"", "{lines:#?}");
    assert!(output[1].starts_with("The test fails because"), "{lines:#?}");
    assert!(output[1].ends_with("the three checks."), "{lines:#?}");
    assert_eq!(output[2], "INFO agent: this waited for the end of the line");
    assert_eq!(output[3..], [10, 20, 30, 40].map(|count| format!("INFO agent: tests passed={count}")));
    assert_eq!(lines.iter().filter(|line| line.contains("All green!")).count(), 1);
}

#[test]
fn agent_keeps_playing_while_it_handles_ctrl_c() {
    let mut pty = start_agent();
    pty.send("\x03");
    pty.wait_for("Saving the session");
    assert_ends_cleanly(&mut pty);

    let screen = pty.emulator.screen();
    assert!(screen.contains("WARN agent: interrupted\n INFO agent: session saved\n"), "{screen}");
    assert!(screen.contains("Good night."), "{screen}");
    assert!(!screen.contains("Saving"), "{screen}");
}

fn spawn_platformer(data_folder: &Path) -> Pty {
    let variable = format!("XDG_DATA_HOME={}", data_folder.display());
    Pty::spawn(&[&variable, &path("platformer")], 80, 24)
}

fn leave_title_screen(pty: &mut Pty) {
    pty.wait_for("FOX RUN");
    pty.send("\r");
    pty.wait_until(|pty| !pty.emulator.screen().contains("FOX RUN"));
}

/// Jumping to the right, with no key releases, meets some coins, and then an end of one kind or another.
fn play_to_a_new_best(pty: &mut Pty) {
    let space_and_right = " \x1b[C";
    pty.wait_until(|pty| {
        pty.send(space_and_right);
        pty.run_for(Duration::from_millis(100));
        pty.emulator.screen().contains("Your name?")
    });
}

#[test]
fn platformer_goes_on_after_a_pause() {
    let folder = tempfile::tempdir().unwrap();
    let mut pty = spawn_platformer(folder.path());
    leave_title_screen(&mut pty);
    assert_key_shows(&mut pty, "p", "Go on");
    pty.send("\r");
    play_to_a_new_best(&mut pty);
}

#[test]
fn platformer_remembers_who_has_the_best_score() {
    let folder = tempfile::tempdir().unwrap();
    let mut first_game = spawn_platformer(folder.path());
    leave_title_screen(&mut first_game);
    play_to_a_new_best(&mut first_game);

    // Ctrl-U clears any spaces that the last jumps typed into the field.
    first_game.send("\x15Ann McGee!\r");
    first_game.wait_for("Well done!");
    let down_and_enter = "\x1b[B\r";
    first_game.send(down_and_enter);
    assert_ends_cleanly(&mut first_game);

    let mut second_game = spawn_platformer(folder.path());
    second_game.wait_for("Ann McGee!");
}
