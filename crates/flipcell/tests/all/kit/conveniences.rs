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
fn points_and_boxes_have_the_usual_sums() {
    let a = vec2(1.0, 1.0);
    let b = vec2(4.0, 5.0);
    assert_eq!([a.lerp(b, 0.5), Lerp::lerp(&a, &b, 0.5)], [vec2(2.5, 3.0); 2]);
    assert_eq!(a.distance(b), 5.0);
    assert_eq!(vec2(-0.5, 9.0).clamp(a, b), vec2(1.0, 5.0));
    assert_eq!(a.clamp(b, a), b);
    assert_eq!(vec2(-0.5, 1.9).floor(), vec2(-1.0, 1.0));
    assert_eq!(Bounds::new(a, b).grown(1.0), Bounds::new((0, 0), (5, 6)));
}

#[test]
fn a_moved_body_keeps_its_shape() {
    assert_eq!(Body::circle((1, 1), 2.0).moved_by((3, 0)), Body::circle((4, 1), 2.0));
    assert_eq!(Body::rect((1, 1), (2, 4)).moved_to((7, 7)), Body::rect((7, 7), (2, 4)));
}

#[test]
fn a_crop_stops_at_the_edges_and_leaves_no_half_of_a_wide_letter() {
    let art = Sprite::from_text("ab漢d\nefghi", Color::DEFAULT);
    let shown = |sprite: Sprite| Stage::new(6, 2).render(sprite).to_string();
    assert_eq!(shown(art.cropped(2, 0, u32::MAX, 9)), "漢d\nghi\n");
    assert_eq!(shown(art.cropped(1, 0, 2, 1)), "b\n\n");
    assert_eq!(art.cropped(9, 9, 2, 2).size(), Vec2::ZERO);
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

#[test]
fn a_misspelt_event_or_state_can_be_an_error() {
    let file = "version = 1\nsheet.s = { frames = ['a'], clip = { idle = 0, run = 0 } }\n\
                character.c = { sheet = 's', state = { idle.on.go = 'run', run = {} } }";
    let mut hero = flipcell::scenefile::SceneFile::parse(file).unwrap().character("c").unwrap().animator();
    assert!(hero.try_send("og", Time::ZERO).unwrap_err().to_string().contains("go"));
    assert!(hero.try_set_state("rnu", Time::ZERO).unwrap_err().to_string().contains("run"));
    assert!(!hero.send("og", Time::ZERO));
    assert!(hero.try_send("go", Time::ZERO).unwrap());
    assert!(!hero.try_send("go", Time::ZERO).unwrap(), "an event that this state ignores is no mistake");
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
fn the_carry_without_releases_can_be_set() {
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
