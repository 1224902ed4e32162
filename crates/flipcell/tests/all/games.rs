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

fn with_releases() -> Session<Probe> {
    let mut session = Session::from(Probe::default());
    session.push(Event::Releases(true));
    session
}

#[test]
fn a_tap_within_one_tick_is_held_for_that_tick() {
    let session = &mut with_releases();
    let tap = after(session, &[press('i'), Event::Release('i'.into())], 0);
    assert!(tap.pressed("hop") && tap.held("hop") && tap.released("hop"));
    assert!(!after(session, &[], 0).held("hop"));
}

#[test]
fn with_releases_a_held_key_never_times_out() {
    assert!(after(&mut with_releases(), &[press('h')], 5000).held("hold"));
}

#[test]
fn with_releases_a_repeat_is_not_a_press() {
    let session = &mut with_releases();
    after(session, &[press('h')], 5000);
    assert!(!after(session, &[press('h')], 0).pressed("hold"));
}

#[test]
fn losing_focus_releases_held_keys() {
    let session = &mut with_releases();
    after(session, &[press('h')], 0);
    let blurred = after(session, &[Event::FocusLost], 0);
    assert!(blurred.released('h') && !blurred.held("hold"));
}

#[test]
fn without_releases_an_impulse_lasts_its_duration() {
    let session = &mut Session::from(Probe::default());
    assert!(after(session, &[press('i')], 150).held("hop"));
    assert!(!after(session, &[], 100).held("hop"));
}

#[test]
fn without_releases_a_latch_lasts_until_another_action_ends_it() {
    let session = &mut Session::from(Probe::default());
    assert!(after(session, &[press('l')], 9000).held("go"));
    assert!(!after(session, &[press('h')], 660).held("go"));
}

#[test]
fn without_releases_a_hold_lasts_only_while_its_own_key_may_be_repeating() {
    let session = &mut Session::from(Probe::default());
    let waiting = after(session, &[press('h')], 660);
    assert!(waiting.held("hold") && !waiting.has_releases());
    for _ in 0..9 {
        assert!(after(session, &[press('h')], 40).held("hold"));
    }
    assert!(after(session, &[press('x')], 500).held("hold"), "another key does not end a hold");
    let ends = (0..40).any(|_| !after(session, &[press('x')], 40).held("hold"));
    assert!(ends, "but its repeats do not keep one");
}

#[test]
fn catching_up_is_capped_unless_the_game_was_idle() {
    for (sleeps, ticks) in [(false, 16), (true, 600)] {
        let mut session = Session::from(Probe { sleeps, ..Probe::default() });
        session.advance(secs(10.0));
        assert_eq!(session.game().ticks, ticks);
        assert_eq!(session.next_wake().is_none(), sleeps);
    }
}

fn play(mut session: Session<Probe>) -> Session<Probe> {
    for col in 1..9 {
        after(&mut session, &[press('h'), Event::MouseAt(col, 2), press(' ')], u64::from(col) * 70);
    }
    session
}

/// The text of a replay file, and the game as its recording ended.
fn recorded() -> (String, Probe) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let session = Session::from(Probe::default()).record_to(&Replay::new("probe", 1, 9), file.reopen().unwrap());
    let game = play(session).finish().unwrap();
    (std::fs::read_to_string(file.path()).unwrap(), game)
}

fn rerun(text: &str) -> flipcell::Result<Probe> {
    let mut session = Session::replay(Probe::default(), &text.parse()?);
    session.run_to_end();
    session.finish()
}

#[test]
fn the_recording_in_memory_equals_the_file() {
    let session = play(Session::from(Probe::default()).record_to(&Replay::new("probe", 1, 9), std::io::sink()));
    assert_eq!(session.recording().unwrap().to_string(), recorded().0);
}

#[test]
fn a_replay_repeats_the_game_exactly() {
    let (text, original) = recorded();
    let replayed = rerun(&text).unwrap();
    assert_eq!(replayed.ticks, original.ticks);
    assert_eq!(replayed.presses, original.presses);
}

#[test]
fn a_truncated_replay_plays_as_far_as_it_goes() {
    let (text, original) = recorded();
    for cut in 60..text.len() {
        assert!(rerun(&text[..cut]).unwrap().presses <= original.presses, "cut at {cut}");
    }
}

#[test]
fn a_replay_that_diverges_says_when() {
    let altered = recorded().0.replacen("press h", "press j", 1);
    assert!(rerun(&altered).unwrap_err().to_string().contains("diverges at 0.5s"));
}

#[test]
fn a_replay_of_a_newer_version_is_refused() {
    let newer = recorded().0.replacen("replay 2", "replay 3", 1);
    assert!(rerun(&newer).unwrap_err().to_string().contains("version 3"));
}

#[test]
fn a_replay_is_shown_in_a_window_that_holds_all_of_it() {
    let replay: Replay =
        "flipcell-replay 1\ngame probe\nrules 1\nseed 1\n1 size 70 30\n9 size 90 24\n".parse().unwrap();
    assert_eq!(Session::replay(Probe::default(), &replay).frame().size(), Size::new(90, 30));
}

/// It shows 0 to 9, for a second each.
fn digit_player() -> Session<Player> {
    let digits = Animation::frames(0, 9, secs(10.0), |n| Scene::from(text(n.to_string())));
    Session::new(Player::new(Show::new(digits, Stage::new(1, 1))), (1, 3))
}

/// Taps each key and waits so many seconds. Gives the digit that shows after each.
fn digits_after(session: &mut Session<Player>, steps: &[(Key, f64)]) -> String {
    let step = |&(key, seconds): &(Key, f64)| {
        session.tap(key);
        session.run_for(secs(seconds));
        session.frame().get(0, 1).unwrap().char()
    };
    steps.iter().map(step).collect()
}

#[test]
fn the_player_sleeps_until_its_next_frame() {
    assert_eq!(digit_player().next_wake(), Some(secs(1.0)));
}

#[test]
fn space_pauses_or_resumes_the_player() {
    let steps = [(Key::Right, 0.5), (Key::Space, 5.0), (Key::Space, 1.0)];
    assert_eq!(digits_after(&mut digit_player(), &steps), "112");
}

#[test]
fn arrows_step_a_paused_player_by_frames() {
    let steps = [(Key::Right, 0.5), (Key::Space, 0.1), (Key::Right, 0.1), (Key::Right, 0.1), (Key::Left, 0.1)];
    assert_eq!(digits_after(&mut digit_player(), &steps), "11232");
}

#[test]
fn plus_doubles_the_players_speed() {
    assert_eq!(digits_after(&mut digit_player(), &[('+'.into(), 2.2)]), "4");
}

#[test]
fn r_plays_backwards_until_the_player_ends_at_the_start() {
    let mut session = digit_player();
    session.run_for(secs(6.5));
    assert_eq!(digits_after(&mut session, &[('r'.into(), 2.0), ('x'.into(), 6.0)]), "40");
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

fn beam() -> Body {
    Body::capsule((0, 0), (20, 20), 0.1)
}

fn bullet_at(x: f64) -> Obstacle {
    Obstacle::Bullet { at: vec2(x, 10.0), per_tick: vec2(1000.0, 0.0) }
}

#[test]
fn a_fast_bullet_never_tunnels() {
    let mut world = World::new();
    let beam_id = world.spawn(Obstacle::Fixed(beam()));
    let bullet_id = world.spawn(bullet_at(-490.0));
    world.tick(&mut ());
    let contact = world.contacts()[0];
    assert_eq!([contact.a, contact.b], [beam_id, bullet_id]);
    assert!((contact.share - 0.5).abs() < 0.001);
    assert!((contact.normal - Vec2::from_degrees(-45.0)).length() < 1e-6);
}

#[test]
fn a_teleported_entity_hits_nothing_on_the_way() {
    let mut world = World::new();
    world.spawn(Obstacle::Fixed(beam()));
    let bullet_id = world.spawn(bullet_at(-490.0));
    world.tick(&mut ());
    *world.get_mut(bullet_id).unwrap() = bullet_at(-2.0);
    assert_eq!(world.contacts(), []);
}

#[test]
fn a_diagonal_capsule_touches_by_its_shape_not_its_bounds() {
    assert!(!beam().touches(&Body::rect((16, 4), (6, 6))));
    assert!(beam().touches(&Body::rect((12, 8), (6, 6))));
}

#[test]
fn a_hits_normal_points_out_of_the_box_that_was_hit() {
    let normal = |center: (f64, f64), motion: (f64, f64)| {
        Body::rect(center, (2, 2)).sweep(motion, &Body::rect((0, 0), (10, 2))).map(|hit| hit.normal)
    };
    assert_eq!(normal((3.0, -9.0), (0.0, 20.0)), Some(vec2(0.0, -1.0)));
    assert_eq!(normal((9.0, 0.5), (-9.0, 0.0)), Some(vec2(1.0, 0.0)));
    assert_eq!(normal((3.0, 1.5), (0.0, 0.0)), Some(vec2(0.0, 1.0)));
}

#[test]
fn a_velocity_away_from_a_surface_does_not_bounce() {
    assert_eq!(vec2(1.0, 2.0).bounced(vec2(0.0, 1.0)), vec2(1.0, 2.0));
}

#[test]
fn a_body_can_be_drawn_as_a_shape() {
    assert_eq!(Stage::new(5, 1).render(Body::rect((2, 1), (2, 2)).fill(Color::DEFAULT)).to_string(), " ██\n");
}

#[test]
#[should_panic(expected = "did you mean \"hold\"")]
#[cfg(debug_assertions)]
fn a_misspelt_action_panics_with_a_suggestion() {
    after(&mut Session::from(Probe::default()), &[], 0).held("hodl");
}

#[test]
fn parallax_moves_far_things_less() {
    let mut camera = Camera::new();
    camera.follow((8, 0), 0.5);
    let near = camera.view(text("n").at((5, 0)), Time::ZERO);
    let far = camera.parallax(text("f").at((5, 0)), 0.5, Time::ZERO);
    assert_eq!(Stage::new(6, 1).render(group([near, far])).to_string(), " n f\n");
}

#[test]
fn particles_spread_out_then_disappear() {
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

#[test]
fn a_box_whose_edges_fall_on_samples_is_drawn_at_its_own_size() {
    let brick = flipcell::game::Body::rect((3, 1), (5, 2)).fill(Color::DEFAULT);
    assert_eq!(Stage::new(8, 1).render(brick).to_string(), "█████\n");
}
