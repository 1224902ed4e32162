//! What both games do around a run, on a keyboard and on a touch screen.

use flipcell::game::{Event, Replay};
use flipcell::prelude::*;
use flipcell_games::{Dungeon, Jetpack};

/// Runs a check on each game.
macro_rules! for_both {
    ($check:ident) => {
        $check(Session::from(Jetpack::new(1)));
        $check(Session::from(Dungeon::new(1)));
    };
}

fn after(session: &mut Session<impl Game>, event: Event) -> String {
    session.push(event);
    session.run_for(secs(1.0));
    session.frame().to_string()
}

#[test]
fn esc_on_the_title_does_not_quit() {
    fn check(mut session: Session<impl Game>) {
        assert!(after(&mut session, Event::Press(Key::Esc)).contains("> Play") && !session.is_over());
    }
    for_both!(check);
}

#[test]
fn losing_the_focus_pauses_until_the_key_that_pauses() {
    fn check(mut session: Session<impl Game>) {
        after(&mut session, Event::Press(Key::Enter));
        assert!(after(&mut session, Event::FocusLost).contains("Paused"));
        assert!(!after(&mut session, Event::Press('p'.into())).contains("Paused"));
    }
    for_both!(check);
}

#[test]
fn a_loss_of_focus_in_an_old_replay_does_not_pause() {
    let stored = include_str!("stored/jetpack-v2.replay");
    let first_sum =
        stored.lines().find(|line| line.contains(" sum ") && line.split(' ').next().unwrap().len() > 2).unwrap();
    let blur = format!("{} blur\n{first_sum}", first_sum.split(' ').next().unwrap());
    let replay: Replay = stored.replacen(first_sum, &blur, 1).parse().unwrap();
    let mut session = Session::replay(Jetpack::under_rules(2, replay.seed()).unwrap(), &replay);
    session.run_for(secs(3.0));
    assert!(!session.frame().to_string().contains("Paused"));
}

#[test]
fn on_a_phone_the_help_fits_and_names_buttons() {
    fn check(mut session: Session<impl Game>) {
        after(&mut session, Event::TouchScreen(true));
        after(&mut session, Event::Resize(Size::new(48, 18)));
        after(&mut session, Event::Press(Key::Down));
        let help = after(&mut session, Event::Press(Key::Enter));
        assert!(["╭", "╯", "Arrows"].iter().all(|part| help.contains(part)) && !help.contains("Space"), "{help}");
    }
    for_both!(check);
}
