use flipcell::game::*;
use flipcell::prelude::*;
use proptest::prelude::*;

#[derive(Default, Debug)]
struct Probe {
    ticks: u64,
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
        self.presses += u64::from(tick.input().pressed('h')) * self.ticks;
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

fn after(session: &mut Session<Probe>, events: &[Event], milliseconds: u64) -> Input {
    events.iter().for_each(|&event| session.push(event));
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
    assert!(tap.pressed("hop") && tap.held("hop") && tap.released("hop") && !after(session, &[], 0).held("hop"));
    assert!(after(session, &[press('h')], 5000).held("hold") && !after(session, &[press('h')], 0).pressed("hold"));
    let blurred = after(session, &[Event::FocusLost], 0);
    assert!(blurred.released('h') && !blurred.held("hold"));
}

#[test]
fn without_releases_actions_hold_latch_or_give_an_impulse() {
    let session = &mut Session::from(Probe::default());
    assert!(after(session, &[press('i')], 150).held("hop") && !after(session, &[], 100).held("hop"));
    assert!(after(session, &[press('l')], 9000).held("go"));
    let waiting = after(session, &[press('h')], 660);
    assert!(waiting.held("hold") && !waiting.held("go") && !waiting.has_releases());
    assert!((0..9).all(|_| after(session, &[press('h')], 40).held("hold")));
    assert!(after(session, &[press('x')], 500).held("hold"), "another key does not end a hold");
    assert!(
        (0..40).map(|_| after(session, &[press('x')], 40).held("hold")).any(|held| !held),
        "but its repeats do not keep one"
    );
}

#[test]
fn catching_up_is_capped_but_sleep_is_not() {
    for (sleeps, ticks) in [(false, 16), (true, 600)] {
        let mut session = Session::from(Probe { sleeps, ..Probe::default() });
        session.advance(secs(10.0));
        assert_eq!((session.game().ticks, session.next_wake().is_none()), (ticks, sleeps));
    }
}

#[test]
fn a_replay_is_exact_plays_as_far_as_it_goes_and_notices_divergence() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut session = Session::from(Probe::default()).record_to(&Replay::new("probe", 1, 9), file.reopen().unwrap());
    (1..9).for_each(|i| _ = after(&mut session, &[press('h'), Event::MouseAt(i, 2), press(' ')], u64::from(i) * 70));
    let kept = session.recording().unwrap();
    let (original, text) = (session.finish().unwrap(), std::fs::read_to_string(file.path()).unwrap());
    assert_eq!(kept.to_string(), text);
    let rerun = |text: &str| {
        let mut session = Session::replay(Probe::default(), &text.parse()?);
        session.run_to_end();
        session.finish()
    };
    assert_eq!(rerun(&text).map(|game| (game.ticks, game.presses)), Ok((original.ticks, original.presses)));
    assert!((60..text.len()).all(|cut| rerun(&text[..cut]).is_ok_and(|game| game.presses <= original.presses)));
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
    let mut shown = |key: Key, seconds: f64| {
        session.tap(key);
        session.run_for(secs(seconds));
        (session.frame().get(0, 1).unwrap().char(), session.is_over())
    };
    let keys = [
        (Key::Right, 0.5),
        (Key::SPACE, 5.0),
        (Key::Right, 0.1),
        (Key::Right, 0.1),
        (Key::Left, 0.1),
        ('+'.into(), 0.1),
        (Key::SPACE, 2.1),
        ('r'.into(), 1.0),
    ];
    assert_eq!(keys.map(|(key, seconds)| shown(key, seconds).0), ['1', '1', '2', '3', '2', '2', '6', '4']);
    assert_eq!(shown('x'.into(), 3.0), ('0', true));
}

struct Mover(Body, Vec2, Vec2);

impl Entity<(), Mover> for Mover {
    fn tick(&mut self, _: &mut Turn<'_, (), Mover>) {
        self.1 += self.2;
    }

    fn render(&self, _: Time) -> Scene {
        Scene::EMPTY
    }

    fn body(&self) -> Option<Body> {
        Some(if self.2 == Vec2::ZERO { self.0 } else { Body::circle(self.1, 0.1) })
    }
}

#[test]
fn a_fast_bullet_never_tunnels_and_a_diagonal_beam_hurts_only_where_it_is() {
    let (mut world, beam) = (World::new(), Body::capsule((0, 0), (20, 20), 0.1));
    let ids = [Vec2::ZERO, vec2(1000.0, 0.0)].map(|speed| world.spawn(Mover(beam, vec2(-490.0, 10.0), speed)));
    world.tick(&mut ());
    let contact = world.contacts()[0];
    assert!([contact.a, contact.b] == ids && (contact.share - 0.5).abs() < 0.001);
    assert!((contact.normal - Vec2::from_degrees(-45.0)).length() < 1e-6);
    world.get_mut(ids[1]).unwrap().1 = vec2(-2.0, 10.0);
    assert_eq!(world.contacts(), [], "being put somewhere is no motion");
    assert!(!beam.touches(&Body::rect((16, 4), (6, 6))) && beam.touches(&Body::rect((12, 8), (6, 6))));
}

#[test]
fn a_hit_faces_the_right_way_for_boxes_that_meet_or_overlap() {
    let normal = |center: (f64, f64), motion: (f64, f64)| {
        Body::rect(center, (2, 2)).sweep(motion, &Body::rect((0, 0), (10, 2))).map(|hit| hit.normal)
    };
    assert_eq!(
        [normal((3.0, -9.0), (0.0, 20.0)), normal((9.0, 0.5), (-9.0, 0.0)), normal((3.0, 1.5), (0.0, 0.0))],
        [(0, -1), (1, 0), (0, 1)].map(|way| Some(way.into()))
    );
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
    let scene =
        group([camera.view(text("n").at((5, 0)), Time::ZERO), camera.parallax(text("f").at((5, 0)), 0.5, Time::ZERO)]);
    assert_eq!(Stage::new(6, 1).render(scene).to_string(), " n f\n");
    let mut particles = Particles::new(1);
    particles.emit(Burst::new(9, [Color::RED]), (5, 5), Time::ZERO);
    assert!(
        particles.render(millis(200)).bounds().size().x > 1.0 && particles.render(secs(1.0)).bounds() == Bounds::EMPTY
    );
}

fn any_body() -> impl Strategy<Value = Body> {
    (0..3usize, -40.0..40.0, -40.0..40.0, 0.1..8.0, -30.0..30.0).prop_map(
        |(kind, x, y, a, b): (usize, f64, f64, f64, f64)| {
            [Body::circle((x, y), a), Body::rect((x, y), (a, b)), Body::capsule((x, y), (x + b, y + a * b), 0.5)][kind]
        },
    )
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn the_broad_phase_finds_exactly_the_pairs_that_touch(bodies in prop::collection::vec(any_body(), 0..60)) {
        let mut world = World::new();
        let ids: Vec<Id> = bodies.iter().map(|&body| world.spawn(Mover(body, Vec2::ZERO, Vec2::ZERO))).collect();
        let pairs = (0..ids.len()).flat_map(|a| (a + 1..ids.len()).map(move |b| (a, b)));
        let expected: Vec<_> = pairs.filter(|&(a, b)| bodies[a].touches(&bodies[b])).map(|(a, b)| (ids[a], ids[b])).collect();
        prop_assert_eq!(world.contacts().iter().map(|contact| (contact.a, contact.b)).collect::<Vec<_>>(), expected);
    }
}
