//! A show keeps its states and its timing, however its playback or its theme is changed.

use flipcell::Theme;
use flipcell::driver::{Settings, WidgetDriver};
use flipcell::game::{Command, Event, Player, Replay};
use flipcell::prelude::*;

fn letters(text: &str) -> Sheet {
    Sheet::new(text.chars().map(|letter| Sprite::from_text(&letter.to_string(), Color::DEFAULT)))
}

/// It idles as a and b, and on `cheer` shows x, y and z once. Each frame lasts 100 ms.
fn character(art: &str) -> Character {
    let sheet = letters(art).with_clip("idle", Clip::new([0, 1])).unwrap();
    let sheet = sheet.with_clip("cheer", Clip::new([2, 3, 4])).unwrap();
    let cheer = State::new("cheer").then_return();
    Character::builder(sheet).state("idle").state(cheer).on("cheer", "cheer").build().unwrap()
}

fn mascot() -> Show {
    character("abxyz").into()
}

/// What a show draws every 50 ms, once it has been sent `cheer`.
fn cheering(show: Show, theme: Theme) -> String {
    let settings = Settings::new([("TERM", "xterm"), ("NO_COLOR", "1")]).with_theme(theme);
    let mut widget = WidgetDriver::new(show, &settings);
    assert!(widget.send("cheer", Time::ZERO));
    (0..7).map(|step| widget.lines(10, millis(50) * step).concat()).collect()
}

#[test]
fn a_faster_character_is_faster_in_the_states_that_events_lead_to() {
    assert_eq!(cheering(mascot(), Theme::Dark), "xxyyzza");
    assert_eq!(cheering(mascot().speed(2.0), Theme::Dark), "xyzabab");
}

#[test]
fn a_reversed_character_plays_each_state_backwards() {
    assert_eq!(cheering(mascot().reverse(), Theme::Dark), "zzyyxxb");
}

#[test]
fn a_character_takes_events_however_often_it_plays() {
    for show in [mascot().once(), mascot().looped(), mascot().with_playback(Playback::LOOP.times(3))] {
        assert_eq!(cheering(show, Theme::Dark), "xxyyzza");
    }
}

#[test]
fn a_character_takes_events_on_a_light_theme() {
    let show = mascot().with_light(&character("ABXYZ").into());
    assert_eq!(cheering(show, Theme::Light), "XXYYZZA");
}

#[test]
fn a_character_that_plays_once_ends_its_player() {
    let ends = |show: Show| {
        let mut session = Session::from(Player::new(show));
        session.run_for(secs(1.0));
        session.is_over()
    };
    assert!(ends(mascot().once()));
    assert!(!ends(mascot()));
}

#[test]
fn home_takes_a_character_back_to_its_first_state() {
    let mut session = Session::new(Player::new(mascot()), (1, 2));
    session.game_mut().command(Command::Send("cheer".into()), Time::ZERO);
    assert!(session.frame().to_string().starts_with('x'));
    session.tap(Key::Home);
    session.step();
    assert!(session.frame().to_string().starts_with('a'));
}

#[test]
fn a_light_theme_does_not_make_a_one_shot_loop() {
    let one_shot = |art| Show::from(letters(art)).once();
    let (plays, pass) = one_shot("ab").with_light(&one_shot("AB")).plays();
    assert_eq!((plays, pass.duration()), (Some(1), millis(200)));
}

#[test]
fn a_faster_show_is_waited_for_only_as_long_as_its_effect_now_takes() {
    let effect = flipcell::effect::Effect::named("wipe").unwrap().with_duration(secs(4.0));
    let show = Show::from(letters("ab")).with_effect(effect).speed(4.0);
    let mut driver = flipcell::driver::InlineDriver::new(show, &crate::xterm(), (20, 10));
    assert_eq!(driver.settles(Time::ZERO), secs(1.0));
}

#[test]
fn the_preview_of_a_character_at_rest_keeps_its_speed() {
    let sheet = letters("abcd").with_clip("rest", Clip::new([0])).unwrap();
    let resting = Character::builder(sheet).state(State::new("rest").once()).build().unwrap();
    assert_eq!(Show::from(resting).speed(2.0).preview().animation().duration(), millis(200));
}

#[test]
fn a_replay_in_a_small_window_does_not_say_that_it_is_paused() {
    struct Large;
    impl Game for Large {
        fn tick(&mut self, _: &mut Tick) {}

        fn render(&self, _: &View) -> Scene {
            Scene::EMPTY
        }

        fn least_size(&self) -> Size {
            Size::new(80, 24)
        }
    }
    let replay: Replay = "flipcell-replay 1\ngame large\nrules 1\nseed 1\n1 size 80 24\n9 press a\n".parse().unwrap();
    let mut session = Session::replay(Large, &replay);
    session.push(Event::Resize(Size::new(50, 5)));
    assert!(session.frame().to_string().starts_with("Playing unseen: the window is too small."));
}
