//! The examples, on a pty.

use std::time::Duration;

use flipcell::Color;
use flipcell_testkit::Pty;

/// `cargo test` builds the examples beside the tests.
fn path(name: &str) -> String {
    let tests = std::env::current_exe().unwrap();
    let profile = tests.ancestors().nth(2).unwrap();
    profile.join("examples").join(name).display().to_string()
}

/// Runs one from the last row of a screen that is full already.
fn below_history(name: &str) -> Pty {
    Pty::spawn(&["sh", "-c", &format!("seq 101 120; {}; cat", path(name))], 60, 10)
}

#[test]
fn the_banner_plays_from_the_last_row_and_leaves_scrollback_alone() {
    let mut pty = below_history("banner");
    pty.wait_for("Listening.");
    let transcript = pty.emulator.transcript();
    let lines: Vec<&str> = transcript.lines().collect();
    assert_eq!(lines[..20], (101..=120).map(|n| n.to_string()).collect::<Vec<_>>());
    assert_eq!(lines.len(), 26, "{transcript}");
    assert!(lines[22].ends_with("acme 1.0: ready for anything"), "{transcript}");
    assert!(pty.is_restored());
    // It neither clears the screen, nor takes it, nor asks the terminal anything.
    for sequence in ["\x1b[2J", "\x1b[?1049", "\x1b[6n", "\x1b[c"] {
        assert_eq!(pty.count(sequence), 0, "{sequence:?}");
    }
}

#[test]
fn the_build_tools_log_is_whole_and_survives_a_resize_and_typing_ahead() {
    let mut pty = below_history("build_tool");
    pty.wait_for("Building");
    pty.send("typed ahead\n");
    pty.wait_for("part 5");
    pty.resize(24, 10);
    pty.wait_until(|pty| pty.count("typed ahead") == 2);
    let transcript = pty.emulator.transcript();
    let lines: Vec<&str> = transcript.lines().skip(20).filter(|&line| line != "typed ahead").collect();
    assert_eq!(lines[..30], (1..=30).map(|n| format!("compiled part {n}")).collect::<Vec<_>>(), "{transcript}");
    assert_eq!(transcript.matches("Done").count(), 1, "{transcript}");
    assert!(!transcript.contains("Building"), "{transcript}");
    assert!(pty.is_restored());
}

#[test]
fn without_motion_there_is_one_still_the_log_and_the_last_message() {
    let mut pty = Pty::spawn(&["FLIPCELL_MOTION=off", &path("build_tool")], 60, 10);
    assert!(pty.finish().success());
    assert_eq!(pty.count("\x1b[?"), 0);
    assert_eq!(pty.count("Building"), 0);
    let transcript = pty.emulator.transcript();
    assert!(transcript.contains('▀'), "{transcript}");
    assert!(transcript.ends_with("compiled part 30\nDone"), "{transcript}");
}

#[test]
fn the_ratatui_app_draws_the_mascot_inside_its_own_border() {
    let mut pty = Pty::spawn(&[&path("dashboard")], 60, 12);
    pty.wait_for("[ ] Ship");
    pty.send("    ");
    pty.wait_for("[x] Ship");
    pty.run_for(Duration::from_millis(100));
    let screen = pty.emulator.screen();
    assert!(screen.lines().skip(1).take(10).all(|line| line.ends_with('│')), "{screen}");
    let mascots_colour = "48;2;93;255;210";
    assert!(pty.count(mascots_colour) > 0);
    pty.send("q");
    assert!(pty.finish().success());
}

#[test]
fn the_full_screen_examples_answer_to_keys() {
    for (name, before, key, after) in
        [("fighter", "[idle]", "2", "x-<"), ("moon", "▀", "?", "Space"), ("shapes", "####", " ", "paused")]
    {
        let mut pty = Pty::spawn(&[&path(name)], 80, 24);
        pty.wait_for(before);
        assert!(!pty.emulator.screen().contains(after), "{name} shows {after:?} without the key");
        pty.send(key);
        pty.wait_for(after);
        pty.send("q");
        assert!(pty.finish().success(), "{name}");
        assert!(pty.is_restored(), "{name}");
    }
}

#[test]
fn a_key_steers_the_paddle_of_the_coins_game() {
    let paddle_covers = |pty: &Pty, col| pty.emulator.background(col, 19) == Color::CYAN;
    let mut pty = Pty::spawn(&[&path("coins")], 60, 20);
    pty.wait_for("Score 0");
    pty.wait_until(|pty| paddle_covers(pty, 30));
    assert!(!paddle_covers(&pty, 0));

    pty.send("a");
    pty.wait_until(|pty| paddle_covers(pty, 0) && !paddle_covers(pty, 30));
    pty.send("q");
    assert!(pty.finish().success());
    assert!(pty.is_restored());
    assert!(pty.emulator.screen().starts_with("You caught"));
}

#[test]
fn the_agent_keeps_every_line_beside_its_bars_under_resizes() {
    let mut pty = Pty::spawn(&[&path("agent")], 70, 16);
    pty.wait_for("The test fails");
    pty.wait_until(|pty| pty.emulator.screen().contains("─┤ Let me look"));
    pty.wait_for("passed=10");
    pty.resize(56, 12);
    pty.wait_until(|pty| pty.emulator.screen().matches("/40").count() == 3);
    assert!(pty.finish().success() && pty.is_restored());

    let lines = pty.emulator.printed_lines();
    let users: Vec<&str> = lines.iter().map(|line| line.trim()).filter(|line| line.starts_with(['I', 'T'])).collect();
    assert_eq!(users[0], "INFO agent: reading file=\"src/config.rs\"", "{lines:#?}");
    assert!(users[1].starts_with("The test fails because") && users[1].ends_with("the three checks."), "{lines:#?}");
    assert_eq!(users[2], "INFO agent: this waited for the end of the line");
    assert_eq!(users[3..], [10, 20, 30, 40].map(|count| format!("INFO agent: tests passed={count}")));
    assert_eq!(lines.iter().filter(|line| line.contains("All green!")).count(), 1);
}

#[test]
fn the_agents_owl_plays_on_through_tokios_ctrl_c() {
    let mut pty = Pty::spawn(&[&path("agent")], 70, 16);
    pty.wait_for("The test fails");
    pty.send("\x03");
    pty.wait_for("Saving the session");
    assert!(pty.finish().success() && pty.is_restored());
    let screen = pty.emulator.screen();
    assert!(screen.contains("WARN agent: interrupted\n INFO agent: session saved\n"), "{screen}");
    assert!(screen.contains("Good night.") && !screen.contains("Saving"), "{screen}");
}

#[test]
fn the_platformer_is_played_without_key_releases_and_keeps_its_best() {
    let folder = tempfile::tempdir().unwrap();
    let data = format!("XDG_DATA_HOME={}", folder.path().display());
    let mut pty = Pty::spawn(&[&data, &path("platformer")], 80, 24);
    pty.wait_for("FOX RUN");
    pty.send("\r");
    pty.wait_until(|pty| !pty.emulator.screen().contains("FOX RUN"));
    pty.send("p");
    pty.wait_for("Go on");
    pty.send("\r");

    // Jumping to the right meets some coins, and then an end of one kind or another.
    pty.wait_until(|pty| {
        pty.send(" \x1b[C");
        pty.run_for(Duration::from_millis(100));
        pty.emulator.screen().contains("Your name?")
    });
    pty.send("\x15Ann McGee!\r");
    pty.wait_for("Well done!");
    pty.send("\x1b[B\r");
    assert!(pty.finish().success() && pty.is_restored());

    let mut pty = Pty::spawn(&[&data, &path("platformer")], 80, 24);
    pty.wait_for("Ann McGee!");
}
