use flipcell::Lerp;
use flipcell::game::Body;
use flipcell::prelude::*;

use super::Scripted;

#[test]
fn cell_takes_numbers_of_any_type() {
    assert_eq!(cell("four".len(), 2_usize), vec2(4.0, 4.0));
    assert_eq!([cell(3, 1), cell(3.0, 1_u8), cell(3_u32, 1_i16)], [vec2(3.0, 2.0); 3]);
    assert_eq!(cell(3_u16, 0.5_f32), vec2(3.0, 1.0));
}

#[test]
fn lerp_gives_a_point_between_two() {
    let a = vec2(1.0, 1.0);
    let b = vec2(4.0, 5.0);
    assert_eq!([a.lerp(b, 0.5), Lerp::lerp(&a, &b, 0.5)], [vec2(2.5, 3.0); 2]);
}

#[test]
fn distance_is_measured_in_a_straight_line() {
    assert_eq!(vec2(1.0, 1.0).distance(vec2(4.0, 5.0)), 5.0);
}

#[test]
fn clamp_limits_each_axis_even_with_swapped_bounds() {
    let low = vec2(1.0, 1.0);
    let high = vec2(4.0, 5.0);
    assert_eq!(vec2(-0.5, 9.0).clamp(low, high), vec2(1.0, 5.0));
    assert_eq!(low.clamp(high, low), high);
}

#[test]
fn floor_rounds_each_axis_down() {
    assert_eq!(vec2(-0.5, 1.9).floor(), vec2(-1.0, 1.0));
}

#[test]
fn bounds_grow_on_every_side() {
    assert_eq!(Bounds::new((1, 1), (4, 5)).grown(1.0), Bounds::new((0, 0), (5, 6)));
}

#[test]
fn a_moved_body_keeps_its_shape() {
    assert_eq!(Body::rect((1, 1), (2, 4)).moved_to((7, 7)), Body::rect((7, 7), (2, 4)));
}

fn wide_art() -> Sprite {
    Sprite::from_text("ab漢d\nefghi", Color::DEFAULT)
}

#[test]
fn a_crop_stops_at_the_edges() {
    assert_eq!(Stage::new(6, 2).render(wide_art().cropped(2, 0, u32::MAX, 9)).to_string(), "漢d\nghi\n");
    assert_eq!(wide_art().cropped(9, 9, 2, 2).size(), Vec2::ZERO);
}

#[test]
fn a_crop_leaves_no_half_of_a_wide_letter() {
    assert_eq!(Stage::new(6, 2).render(wide_art().cropped(1, 0, 2, 1)).to_string(), "b\n\n");
}

#[test]
fn a_crop_of_pixels_starts_at_its_offset() {
    let pixels = Sprite::from_fn(3, 3, |x, y| Color::rgb(x as u8, y as u8, 0));
    assert_eq!(pixels.cropped(1, 2, 2, 1).pixel(1, 0), Color::rgb(2, 2, 0));
}

fn sheet(letters: &str, clip: &str) -> Sheet {
    let frames = letters.chars().map(|letter| Sprite::from_text(&letter.to_string(), Color::DEFAULT));
    Sheet::new(frames).with_clip(clip, Clip::new(0..letters.len())).unwrap()
}

#[test]
fn joined_sheets_keep_their_clips() {
    let both = sheet("ab", "idle").joined(&sheet("xyz", "run"));
    let letters = |clip: &str| -> String {
        let frames = both.clip(clip).unwrap();
        frames.frames().iter().map(|frame| Stage::new(1, 1).render(frame.clone()).to_string()).collect()
    };
    assert_eq!((letters("idle").as_str(), letters("run").as_str()), ("a\nb\n", "x\ny\nz\n"));
}

fn hero() -> Animator {
    let file = "version = 1\nsheet.s = { frames = ['a'], clip = { idle = 0, run = 0 } }\n\
                character.c = { sheet = 's', state = { idle.on.go = 'run', run = {} } }";
    flipcell::scenefile::SceneFile::parse(file).unwrap().character("c").unwrap().animator()
}

#[test]
fn the_try_methods_refuse_a_misspelt_event_or_state() {
    assert!(hero().try_send("og", Time::ZERO).unwrap_err().to_string().contains("go"));
    assert!(hero().try_set_state("rnu", Time::ZERO).unwrap_err().to_string().contains("run"));
}

#[test]
fn send_ignores_a_misspelt_event() {
    assert!(!hero().send("og", Time::ZERO));
}

#[test]
fn try_send_says_whether_the_current_state_took_the_event() {
    let mut hero = hero();
    assert!(hero.try_send("go", Time::ZERO).unwrap());
    assert!(!hero.try_send("go", Time::ZERO).unwrap());
}

#[test]
fn two_keys_can_be_down_at_once_in_a_session() {
    let watch = |held: &mut [bool; 2], tick: &mut Tick| *held = ['a', 'b'].map(|key| tick.input().held(key));
    let mut session = Session::from(Scripted([false; 2], watch));
    session.press('a');
    session.run_for(secs(5.0));
    session.press('b');
    session.step();
    assert_eq!(session.game().0, [true, true]);
    session.release('a');
    session.step();
    assert_eq!(session.game().0, [false, true]);
}

#[test]
fn carry_sets_how_long_a_hold_lasts_after_another_key() {
    struct Runner {
        action: Action,
        last_held: Time,
    }
    impl Game for Runner {
        fn actions(&self) -> Vec<Action> {
            vec![self.action.clone()]
        }
        fn tick(&mut self, tick: &mut Tick) {
            if tick.input().held("run") {
                self.last_held = tick.time();
            }
        }
        fn render(&self, _: &View) -> Scene {
            Scene::EMPTY
        }
    }
    let carried = |action: Action| {
        let mut session = Session::from(Runner { action, last_held: Time::ZERO });
        for key in "dddddddddd ".chars() {
            session.run_for(millis(50));
            session.tap(key);
        }
        let jumped = session.time();
        session.run_for(secs(3.0));
        session.game().last_held - jumped
    };
    assert_eq!(carried(Action::hold("run", ['d'])), millis(1100));
    assert_eq!(carried(Action::hold("run", ['d']).carry(millis(400))), millis(400));
}
