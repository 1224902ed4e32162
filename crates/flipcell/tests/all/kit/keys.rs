//! Capitals, keys that can never be pressed, the focus, and the mute.

use flipcell::game::Event;
use flipcell::prelude::*;

use super::Scripted;

#[derive(Default)]
struct Letters {
    wants_capitals: bool,
    keys: String,
    /// Whether `q`, `Q` and the action of `Q` are held.
    held: [bool; 3],
}

impl Game for Letters {
    fn wants_capitals(&self) -> bool {
        self.wants_capitals
    }

    fn actions(&self) -> Vec<Action> {
        vec![Action::hold("quit", ['Q'])]
    }

    fn tick(&mut self, tick: &mut Tick) {
        let input = tick.input();
        self.keys.extend(input.keys().iter().map(Key::to_string));
        self.held = [input.held('q'), input.held('Q'), input.held("quit")];
    }

    fn render(&self, _: &View) -> Scene {
        Scene::EMPTY
    }
}

fn typed(wants_capitals: bool, text: &str) -> Session<Letters> {
    let mut session = Session::from(Letters { wants_capitals, ..Letters::default() });
    session.type_text(text);
    session.step();
    session
}

#[test]
fn letters_have_no_case_by_default() {
    assert_eq!(typed(false, "qQ").game().keys, "qq");
    assert_eq!(typed(false, "q").game().held, [true; 3]);
}

#[test]
fn a_game_that_wants_capitals_tells_them_apart() {
    assert_eq!(typed(true, "qQ").game().keys, "qQ");
    assert_eq!(typed(true, "q").game().held, [true, false, false]);
    assert_eq!(typed(true, "Q").game().held, [false, true, true]);
}

#[test]
fn a_capital_comes_up_when_shift_was_let_go_first() {
    let mut session = typed(true, "");
    session.press('Q');
    session.step();
    session.release('q');
    session.step();
    assert_eq!(session.game().held, [false; 3]);
}

fn ask_about(key: Key) {
    Session::from(Scripted(key, |key, tick| _ = tick.input().pressed(*key))).step();
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "belong to the engine")]
fn asking_about_ctrl_c_is_an_error() {
    ask_about(Key::Ctrl('c'));
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "write Key::Enter")]
fn asking_about_a_control_character_is_an_error() {
    ask_about(Key::Char('\n'));
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "wants_mouse")]
fn asking_about_a_click_without_wanting_the_mouse_is_an_error() {
    ask_about(Key::MouseLeft);
}

#[test]
fn a_loss_of_focus_is_told_for_one_tick() {
    let mut session = Session::from(Scripted(0, |count, tick| *count += u32::from(tick.input().lost_focus())));
    session.push(Event::FocusLost);
    session.run_for(secs(1.0));
    assert_eq!(session.game().0, 1);
}

/// The names of the sounds that the last key starts. `m` starts music, `b` blips, `s` stops the music and `v` mutes.
fn heard_after(keys: &str) -> Vec<String> {
    let mut session = Session::from(Scripted((), |(), tick| match tick.input().keys() {
        [Key::Char('m')] => tick.play(Sound::win().with_name("music").looped()),
        [Key::Char('b')] => tick.play(Sound::blip()),
        [Key::Char('s')] => tick.stop("music"),
        [Key::Char('v')] => tick.toggle_mute(),
        _ => {}
    }));
    for key in keys.chars() {
        session.take_cues();
        session.tap(key);
        session.step();
    }
    session.take_cues().iter().filter(|cue| cue.sound().is_some()).map(|cue| cue.name().into()).collect()
}

#[test]
fn a_muted_game_starts_no_sound() {
    assert_eq!([heard_after("b").len(), heard_after("vb").len(), heard_after("vvb").len()], [1, 0, 1]);
}

#[test]
fn music_comes_back_after_the_mute_unless_it_was_stopped() {
    assert_eq!(heard_after("vmbv"), ["music"]);
    assert_eq!(heard_after("mvsv"), [""; 0]);
}
