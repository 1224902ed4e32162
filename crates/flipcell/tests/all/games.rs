use flipcell::game::*;
use flipcell::prelude::*;
use proptest::prelude::*;

/// A game that only notes what it is given.
#[derive(Default, Debug)]
struct Probe {
    ticks: u64,
    /// The sum of the ticks at which `h` was pressed.
    presses: u64,
    sleeps: bool,
    input: Input,
}

impl Game for Probe {
    fn actions(&self) -> Vec<Action> {
        vec![
            Action::hold("hold", ['h']),
            Action::impulse("hop", ['i'], millis(200)),
            Action::latch("go", ['l']).ended_by("hold"),
        ]
    }

    fn tick(&mut self, tick: &mut Tick) {
        self.ticks += 1;
        if tick.input().pressed('h') {
            self.presses += self.ticks;
        }
        self.input = tick.input().clone();
    }

    fn render(&self, _: &View) -> Scene {
        Scene::EMPTY
    }

    fn next_change(&self, now: Time) -> Option<Time> {
        (!self.sleeps).then_some(now)
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.int(self.presses);
    }
}

/// Pushes events, runs for a while or at least one tick, and gives the input that the last tick saw.
fn after(session: &mut Session<Probe>, events: &[Event], milliseconds: u64) -> Input {
    for &event in events {
        session.push(event);
    }
    session.run_for(millis(milliseconds).max(TICK));
    session.game().input.clone()
}

fn press(c: char) -> Event {
    Event::Press(c.into())
}

#[test]
fn with_releases_a_key_is_pressed_once_never_times_out_and_no_tap_is_lost() {
    let session = &mut Session::from(Probe::default());
    let tap = after(session, &[Event::Releases(true), press('i'), Event::Release('i'.into())], 0);
    assert!(tap.pressed("hop") && tap.held("hop") && tap.released("hop"));
    assert!(!after(session, &[], 0).held("hop"));
    assert!(after(session, &[press('h')], 5000).held("hold"));
    assert!(!after(session, &[press('h')], 0).pressed("hold"), "a repeat is not a press");
    let blurred = after(session, &[Event::FocusLost], 0);
    assert!(blurred.released('h') && !blurred.held("hold"));
}

#[test]
fn without_releases_actions_hold_latch_or_give_an_impulse() {
    let session = &mut Session::from(Probe::default());
    assert!(after(session, &[press('i')], 150).held("hop"));
    assert!(!after(session, &[], 100).held("hop"));
    assert!(after(session, &[press('l')], 9000).held("go"));
    let waiting = after(session, &[press('h')], 660);
    assert!(waiting.held("hold") && !waiting.held("go") && !waiting.has_releases());
    for _ in 0..9 {
        assert!(after(session, &[press('h')], 40).held("hold"));
    }
    assert!(after(session, &[press('x')], 500).held("hold"), "another key does not end a hold");
    let ends = (0..40).any(|_| !after(session, &[press('x')], 40).held("hold"));
    assert!(ends, "but its repeats do not keep one");
}

#[test]
fn catching_up_is_capped_but_sleep_is_not() {
    for (sleeps, ticks) in [(false, 16), (true, 600)] {
        let mut session = Session::from(Probe { sleeps, ..Probe::default() });
        session.advance(secs(10.0));
        assert_eq!(session.game().ticks, ticks);
        assert_eq!(session.next_wake().is_none(), sleeps);
    }
}

#[test]
fn a_replay_is_exact_plays_as_far_as_it_goes_and_notices_divergence() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut session = Session::from(Probe::default()).record_to(&Replay::new("probe", 1, 9), file.reopen().unwrap());
    for col in 1..9 {
        after(&mut session, &[press('h'), Event::MouseAt(col, 2), press(' ')], u64::from(col) * 70);
    }
    let kept = session.recording().unwrap();
    let original = session.finish().unwrap();
    let text = std::fs::read_to_string(file.path()).unwrap();
    assert_eq!(kept.to_string(), text);
    let rerun = |text: &str| {
        let mut session = Session::replay(Probe::default(), &text.parse()?);
        session.run_to_end();
        session.finish()
    };
    let whole = rerun(&text).unwrap();
    assert_eq!(whole.ticks, original.ticks);
    assert_eq!(whole.presses, original.presses);
    for cut in 60..text.len() {
        assert!(rerun(&text[..cut]).unwrap().presses <= original.presses, "cut at {cut}");
    }
    assert!(rerun(&text.replacen("press h", "press j", 1)).unwrap_err().to_string().contains("diverges at 0.5s"));
    assert!(rerun(&text.replacen("replay 1", "replay 2", 1)).unwrap_err().to_string().contains("version 2"));
}

#[test]
fn a_replay_is_shown_in_a_window_that_holds_all_of_it() {
    let replay: Replay =
        "flipcell-replay 1\ngame probe\nrules 1\nseed 1\n1 size 70 30\n9 size 90 24\n".parse().unwrap();
    assert_eq!(Session::replay(Probe::default(), &replay).frame().size(), Size::new(90, 30));
}

#[test]
fn the_player_pauses_steps_reverses_sleeps_and_ends() {
    let digits = Animation::frames(0, 9, secs(10.0), |n| Scene::from(text(n.to_string())));
    let mut session = Session::new(Player::new(Show::new(digits, Stage::new(1, 1))), (1, 3));
    assert_eq!(session.next_wake(), Some(secs(1.0)));
    // Each has a key, the seconds to wait after it, and the digit that then shows.
    let steps = [
        (Key::Right, 0.5, '1'),
        (Key::SPACE, 5.0, '1'),
        (Key::Right, 0.1, '2'),
        (Key::Right, 0.1, '3'),
        (Key::Left, 0.1, '2'),
        ('+'.into(), 0.1, '2'),
        (Key::SPACE, 2.1, '6'),
        ('r'.into(), 1.0, '4'),
        ('x'.into(), 3.0, '0'),
    ];
    for (index, (key, seconds, digit)) in steps.into_iter().enumerate() {
        session.tap(key);
        session.run_for(secs(seconds));
        assert_eq!(session.frame().get(0, 1).unwrap().char(), digit, "step {index}");
    }
    assert!(session.is_over());
}

enum Obstacle {
    Fixed(Body),
    Bullet { at: Vec2, per_tick: Vec2 },
}

impl Entity<(), Obstacle> for Obstacle {
    fn tick(&mut self, _: &mut Turn<'_, (), Obstacle>) {
        if let Self::Bullet { at, per_tick } = self {
            *at += *per_tick;
        }
    }

    fn render(&self, _: Time) -> Scene {
        Scene::EMPTY
    }

    fn body(&self) -> Option<Body> {
        match *self {
            Self::Fixed(body) => Some(body),
            Self::Bullet { at, .. } => Some(Body::circle(at, 0.1)),
        }
    }
}

#[test]
fn a_fast_bullet_never_tunnels_and_a_diagonal_beam_hurts_only_where_it_is() {
    let beam = Body::capsule((0, 0), (20, 20), 0.1);
    let bullet_at = |x| Obstacle::Bullet { at: vec2(x, 10.0), per_tick: vec2(1000.0, 0.0) };
    let mut world = World::new();
    let beam_id = world.spawn(Obstacle::Fixed(beam));
    let bullet_id = world.spawn(bullet_at(-490.0));
    world.tick(&mut ());
    let contact = world.contacts()[0];
    assert_eq!([contact.a, contact.b], [beam_id, bullet_id]);
    assert!((contact.share - 0.5).abs() < 0.001);
    assert!((contact.normal - Vec2::from_degrees(-45.0)).length() < 1e-6);

    *world.get_mut(bullet_id).unwrap() = bullet_at(-2.0);
    assert_eq!(world.contacts(), [], "being put somewhere is no motion");
    assert!(!beam.touches(&Body::rect((16, 4), (6, 6))));
    assert!(beam.touches(&Body::rect((12, 8), (6, 6))));
}

#[test]
fn a_hit_faces_the_right_way_for_boxes_that_meet_or_overlap() {
    let normal = |center: (f64, f64), motion: (f64, f64)| {
        Body::rect(center, (2, 2)).sweep(motion, &Body::rect((0, 0), (10, 2))).map(|hit| hit.normal)
    };
    assert_eq!(normal((3.0, -9.0), (0.0, 20.0)), Some(vec2(0.0, -1.0)));
    assert_eq!(normal((9.0, 0.5), (-9.0, 0.0)), Some(vec2(1.0, 0.0)));
    assert_eq!(normal((3.0, 1.5), (0.0, 0.0)), Some(vec2(0.0, 1.0)));
    assert_eq!(vec2(1.0, 2.0).bounced(vec2(0.0, 1.0)), vec2(1.0, 2.0), "what is leaving does not bounce back in");
    assert_eq!(Stage::new(5, 1).render(Body::rect((2, 1), (2, 2)).fill(Color::DEFAULT)).to_string(), " ██\n");
}

#[test]
#[should_panic(expected = "did you mean \"hold\"")]
#[cfg(debug_assertions)]
fn a_misspelt_action_is_named() {
    after(&mut Session::from(Probe::default()), &[], 0).held("hodl");
}

#[test]
fn a_camera_moves_far_things_less_and_particles_end() {
    let mut camera = Camera::new();
    camera.follow((8, 0), 0.5);
    let near = camera.view(text("n").at((5, 0)), Time::ZERO);
    let far = camera.parallax(text("f").at((5, 0)), 0.5, Time::ZERO);
    assert_eq!(Stage::new(6, 1).render(group([near, far])).to_string(), " n f\n");
    let mut particles = Particles::new(1);
    particles.emit(Burst::new(9, [Color::RED]), (5, 5), Time::ZERO);
    assert!(particles.render(millis(200)).bounds().size().x > 1.0);
    assert_eq!(particles.render(secs(1.0)).bounds(), Bounds::EMPTY);
}

fn any_body() -> impl Strategy<Value = Body> {
    let numbers = (0..3, -40.0..40.0_f64, -40.0..40.0_f64, 0.1..8.0_f64, -30.0..30.0_f64);
    numbers.prop_map(|(kind, x, y, small, large)| match kind {
        0 => Body::circle((x, y), small),
        1 => Body::rect((x, y), (small, large)),
        _ => Body::capsule((x, y), (x + large, y + small * large), 0.5),
    })
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn the_broad_phase_finds_exactly_the_pairs_that_touch(bodies in prop::collection::vec(any_body(), 0..60)) {
        let mut world = World::new();
        let ids: Vec<Id> = bodies.iter().map(|&body| world.spawn(Obstacle::Fixed(body))).collect();
        let mut expected = Vec::new();
        for a in 0..ids.len() {
            for b in a + 1..ids.len() {
                if bodies[a].touches(&bodies[b]) {
                    expected.push((ids[a], ids[b]));
                }
            }
        }
        let found: Vec<_> = world.contacts().iter().map(|contact| (contact.a, contact.b)).collect();
        prop_assert_eq!(found, expected);
    }
}
