//! The full-screen driver, on a made-up clock, with an emulator for its terminal.

use std::collections::VecDeque;

use flipcell::driver::{Motion, ScreenDriver};
use flipcell::game::Player;
use flipcell::prelude::*;
use flipcell_testkit::Emulator;

use crate::xterm;

#[derive(Default)]
struct Typist {
    typed: String,
    is_busy: bool,
}

impl Game for Typist {
    fn tick(&mut self, tick: &mut Tick) {
        self.typed.extend(tick.input().keys().iter().map(|key| format!(" {key}")));
        if tick.input().pressed('q') {
            tick.quit();
        }
    }

    fn render(&self, view: &View) -> Scene {
        let clock = if self.is_busy { format!("\n{} {}", view.time(), view.meter()) } else { String::new() };
        text(format!("{} {}{}{clock}", view.size(), view.theme(), self.typed)).into()
    }

    fn next_change(&self, now: Time) -> Option<Time> {
        self.is_busy.then_some(now)
    }
}

/// A host whose clock jumps to whatever happens next.
struct Bench<G> {
    driver: ScreenDriver<G>,
    terminal: Emulator,
    now: Time,
    /// How long the terminal's answers take, if it gives any.
    round_trip: Option<Time>,
    answers: VecDeque<(Time, String)>,
    written: Vec<(Time, Vec<u8>)>,
    wakes: u32,
}

impl<G: Game> Bench<G> {
    fn new(driver: ScreenDriver<G>) -> Self {
        Self {
            driver,
            terminal: Emulator::new(40, 5),
            now: Time::ZERO,
            round_trip: Some(millis(2)),
            answers: VecDeque::new(),
            written: Vec::new(),
            wakes: 0,
        }
    }

    fn of(game: G) -> Self {
        Self::new(ScreenDriver::new(game, &xterm(), (40, 5)))
    }

    fn run_for(&mut self, duration: Time) {
        let end = self.now + duration;
        loop {
            let next_answer = self.answers.front().map(|&(due, _)| due);
            let next = self.driver.next_wake().into_iter().chain(next_answer).min();
            let Some(next) = next.filter(|&next| next <= end) else { break };
            self.now = self.now.max(next);
            self.wakes += 1;
            assert!(self.wakes < 100_000, "it is spinning");
            if next_answer == Some(next) {
                self.driver.feed(self.answers.pop_front().unwrap().1.as_bytes(), self.now);
            }
            self.write();
        }
        self.now = end;
    }

    fn write(&mut self) {
        let mut bytes = Vec::new();
        self.driver.output(self.now, &mut bytes);
        let answer = self.terminal.feed(&bytes);
        if let Some(trip) = self.round_trip.filter(|_| !answer.is_empty()) {
            self.answers.push_back((self.now + trip, answer));
        }
        if !bytes.is_empty() {
            self.written.push((self.now, bytes));
        }
    }

    fn type_in(&mut self, keys: &str, then: Time) {
        self.driver.feed(keys.as_bytes(), self.now);
        self.run_for(then);
    }
}

#[test]
fn two_drivers_run_independently() {
    let mut first = Bench::of(Typist::default());
    let mut second = Bench::of(Typist::default());
    first.type_in("a", millis(50));
    second.type_in("\x1b[B\x1b]11;rgb:ffff/ffff/ffff\x07", millis(50));
    assert_eq!(first.terminal.screen(), "40x5 dark a");
    assert_eq!(second.terminal.screen(), "40x5 light down");
    first.type_in("q", millis(50));
    assert!(first.driver.has_left() && !second.driver.is_over());
}

#[test]
fn key_releases_are_turned_on_where_the_terminal_has_them() {
    let mut bench = Bench::of(Typist::default());
    bench.run_for(millis(50));
    assert!(bench.terminal.reports_releases() && bench.driver.report().kitty_keys);
}

#[test]
fn quitting_or_ctrl_c_leaves_the_terminal_clean() {
    for key in ["q", "\x03"] {
        let mut bench = Bench::of(Typist::default());
        bench.run_for(millis(50));
        bench.type_in(key, millis(50));
        assert!(bench.driver.has_left() && bench.terminal.is_clean(), "{key:?}");
    }
}

#[test]
fn finishing_returns_the_game() {
    let mut bench = Bench::of(Typist::default());
    bench.type_in("a", millis(50));
    bench.type_in("q", millis(50));
    assert_eq!(bench.driver.finish().unwrap().typed, " a q");
}

#[test]
fn the_first_frame_is_drawn_at_once() {
    let mut bench = Bench::of(Typist::default());
    bench.run_for(Time::ZERO);
    assert_eq!(bench.terminal.screen(), "40x5 dark");
}

#[test]
fn an_idle_game_never_wakes() {
    let mut bench = Bench::of(Typist::default());
    bench.run_for(secs(1.0));
    assert_eq!(bench.driver.next_wake(), None);
}

#[test]
fn a_lone_esc_is_held_for_fifty_milliseconds() {
    let mut bench = Bench::of(Typist::default());
    bench.run_for(secs(1.0));
    bench.type_in("\x1b", millis(49));
    bench.type_in("[A", millis(100));
    bench.type_in("\x1b", millis(70));
    assert_eq!(bench.terminal.screen(), "40x5 dark up esc");
}

#[test]
fn the_undo_cleans_up_after_any_output() {
    for moment in [0, 1, 3, 100] {
        let mut bench = Bench::of(Typist::default());
        bench.terminal.feed(b"$ game\r\n");
        bench.run_for(millis(moment));
        assert!(!bench.terminal.is_clean());
        bench.terminal.feed(bench.driver.undo().bytes());
        assert!(bench.terminal.is_clean() && bench.terminal.screen() == "$ game", "{moment}");
    }
}

#[test]
fn a_terminal_with_only_one_screen_is_left_blank() {
    let mut bench = Bench::of(Typist::default());
    bench.type_in("abcq", secs(1.0));
    let bytes = String::from_utf8(bench.written.into_iter().flat_map(|(_, bytes)| bytes).collect()).unwrap();
    let mut plain = Emulator::new(40, 5);
    plain.feed((bytes.replace("\x1b[?1049h", "").replace("\x1b[?1049l", "") + "$").as_bytes());
    assert_eq!(plain.screen(), "$");
}

#[test]
fn leaving_discards_input_until_the_last_reply_or_for_one_second() {
    for (round_trip, leaving) in [(Some(millis(300)), millis(300)), (None, secs(1.0))] {
        let mut bench = Bench::of(Typist::default());
        bench.round_trip = round_trip;
        bench.run_for(secs(2.0));
        bench.driver.leave();
        bench.type_in("late", leaving - millis(1));
        assert!(!bench.driver.has_left() && bench.terminal.is_clean());
        bench.run_for(millis(1));
        assert!(bench.driver.has_left());
        assert_eq!(bench.driver.finish().unwrap().typed, "");
    }
}

#[test]
fn a_suspended_game_resumes_in_a_window_of_another_size() {
    let mut bench = Bench::of(Typist::default());
    bench.type_in("a\x1b]11;rgb:ffff/ffff/ffff\x07\x1a", millis(50));
    assert!(bench.driver.wants_suspend());
    bench.driver.leave();
    bench.run_for(millis(50));
    assert!(bench.driver.has_left() && bench.terminal.is_clean());

    bench.terminal.resize(30, 4);
    bench.driver.resume();
    bench.driver.resize((30, 4), bench.now);
    bench.run_for(millis(50));
    assert_eq!(bench.terminal.screen(), "30x4 light a");
    assert!(bench.terminal.reports_releases() && !bench.driver.wants_suspend());
}

fn busy_for_two_seconds() -> Bench<Typist> {
    let mut bench = Bench::of(Typist { is_busy: true, ..Typist::default() });
    bench.run_for(secs(2.0));
    bench
}

#[test]
fn a_busy_game_is_drawn_at_60_fps() {
    assert_eq!(busy_for_two_seconds().terminal.screen(), "40x5 dark\n2s 60/60 fps");
}

#[test]
fn a_terminal_that_stops_replying_pauses_only_the_drawing() {
    let mut bench = busy_for_two_seconds();
    bench.round_trip = None;
    bench.written.clear();
    bench.run_for(secs(2.0));
    assert!((1..10).contains(&bench.written.len()), "{} frames", bench.written.len());
    assert_eq!(bench.driver.session().time(), secs(4.0));
}

fn counting_with_reduced_motion() -> Bench<Player> {
    let count = tween(0.0, 10.0, secs(10.0)).map(|seconds: f64| Scene::from(text(format!("{seconds:.1}"))));
    let settings = xterm().with_motion(Motion::Reduced);
    let mut bench = Bench::new(ScreenDriver::play(Show::new(count, Stage::window()), &settings, (40, 5)));
    bench.run_for(millis(3100));
    bench
}

#[test]
fn reduced_motion_draws_twice_a_second() {
    let bench = counting_with_reduced_motion();
    let frames = bench.written.iter().filter(|(_, bytes)| bytes.ends_with(b"\x1b[6n"));
    let times: Vec<u64> = frames.map(|(time, _)| time.as_millis()).collect();
    assert_eq!(times, [0, 500, 1000, 1500, 2000, 2500, 3000]);
    assert!(bench.terminal.screen() == "3.0" && bench.wakes < 25, "{} wakes", bench.wakes);
}

#[test]
fn reduced_motion_handles_keys_at_once() {
    let mut bench = counting_with_reduced_motion();
    bench.type_in("q", millis(30));
    assert!(bench.driver.has_left());
}

#[test]
fn the_startup_queries_are_written_before_the_first_frame() {
    let mut bench = Bench::of(Typist::default());
    bench.round_trip = Some(millis(120));
    bench.run_for(millis(1));
    let [(_, questions), (when, frame)] = &bench.written[..] else { panic!("{:?}", bench.written) };
    assert!(questions.ends_with(b"\x1b[c"));
    assert!(*when == Time::ZERO && String::from_utf8_lossy(frame).contains("40x5"));
}

#[test]
fn on_windows_ctrl_z_does_not_ask_to_suspend() {
    let settings = flipcell::driver::Settings::new([("OS", "Windows_NT")]);
    let mut driver = ScreenDriver::new(Typist::default(), &settings, (40, 5));
    driver.feed(b"\x1a", Time::ZERO);
    assert!(!driver.wants_suspend());
}
