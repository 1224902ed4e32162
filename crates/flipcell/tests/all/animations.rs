use flipcell::ClipEvent;
use flipcell::prelude::*;
use proptest::prelude::*;

/// The first `count` frames, which must be the same by time as by hand.
fn shown(clip: &Clip<char>, count: u64) -> String {
    let by_time: String = (0..count).filter_map(|tenth| clip.at(millis(100) * tenth)).collect();
    let mut cursor = clip.cursor();
    let mut by_hand = String::new();
    for _ in 0..count {
        by_hand.extend(cursor.frame());
        cursor.step();
    }
    assert_eq!(by_time, by_hand);
    by_time
}

fn abc() -> Clip<char> {
    Clip::new("abc".chars())
}

#[test]
fn a_clip_shows_its_frames_in_the_order_of_its_playback() {
    assert_eq!(shown(&abc(), 4), "abca");
    assert_eq!(shown(&abc().once(), 4), "abcc");
    assert_eq!(shown(&abc().playback(Playback::REVERSE), 4), "cbac");
    assert_eq!(shown(&abc().playback(Playback::PING_PONG), 7), "abcbabc");
    assert_eq!(shown(&abc().playback(Playback::PING_PONG.reversed()), 7), "cbabcba");
    assert_eq!(shown(&abc().playback(Playback::PING_PONG.times(2)), 7), "abcbaaa");
    assert_eq!(shown(&abc().playback(Playback::LOOP.times(2)), 8), "abcabccc");
}

#[test]
fn a_stepping_function_chooses_each_next_frame() {
    assert_eq!(shown(&abc().stepping(|frame| Some([2, 2, 1][frame])), 6), "acbcbc");
}

#[test]
fn joined_clips_reverse_as_one() {
    assert_eq!(shown(&abc().once().then(Clip::new("xy".chars()).once()).reverse(), 6), "yxcbaa");
}

#[test]
fn a_faster_clip_reaches_its_frames_sooner() {
    assert_eq!(abc().speed(2.0).at(millis(100)), Some(&'c'));
}

#[test]
fn a_long_step_loses_no_event() {
    let clip = Clip::new(0..4).marker(2, "step").playback(Playback::LOOP.times(3));
    let name = |(time, event): (Time, ClipEvent)| format!("{} {event:?}", time.as_millis());
    let events: Vec<String> = clip.events(Time::ZERO..secs(9.0)).map(name).collect();
    assert_eq!(
        events.join(", "),
        r#"200 Marker("step"), 400 Looped, 600 Marker("step"), 800 Looped, 1000 Marker("step"), 1200 Finished"#
    );
}

#[test]
fn a_loop_of_zero_length_does_not_hang() {
    let instant = abc().playback(Playback::PING_PONG).delays([Time::ZERO]);
    assert_eq!(instant.events(Time::ZERO..Time::MAX).count(), 1);
    assert_eq!(instant.next_change(secs(1.0)), None);
}

#[test]
fn an_empty_clip_has_no_frame() {
    assert_eq!(Clip::<char>::new([]).at(secs(1.0)), None);
}

fn random_delays(seed: u64) -> Vec<Time> {
    let clip = abc().random_delays(millis(50), millis(90)).seed(seed);
    clip.steps().map(|(_, delay)| delay).collect()
}

#[test]
fn random_delays_stay_in_their_range() {
    assert!(random_delays(1).iter().all(|delay| (millis(50)..=millis(90)).contains(delay)));
}

#[test]
fn random_delays_depend_only_on_the_seed() {
    assert_eq!(random_delays(1), random_delays(1));
    assert_ne!(random_delays(1), random_delays(2));
}

#[test]
fn a_range_of_frames_includes_both_ends_in_either_direction() {
    let run = |from, to, length| {
        let numbers = Animation::frames(from, to, millis(length), |number| number);
        [0, 100, 299, 300, 900].map(|ms| numbers.at(millis(ms)))
    };
    assert_eq!(run(1, 3, 300), [1, 2, 3, 3, 3]);
    assert_eq!(run(3, 1, 300), [3, 2, 1, 1, 1]);
    assert_eq!(run(7, 7, 300), [7; 5]);
    assert_eq!(run(1, 3, 0), [3; 5]);
}

#[test]
fn each_combinator_retimes_its_animation() {
    let up = || tween(0.0, 4.0, secs(1.0));
    // Each has its duration, a time, and its value then.
    let cases = [
        (up().then(up()), 2.0, 1.25, 1.0),
        (up().delay(secs(1.0)), 2.0, 1.5, 2.0),
        (up().stretch(secs(4.0)), 4.0, 1.0, 1.0),
        (up().reverse(), 1.0, 0.0, 4.0),
        (up().ping_pong(), 2.0, 9.0, 0.0),
        (up().repeat(3), 3.0, 9.0, 4.0),
        (up().looped(), 1.0, 9.25, 1.0),
        (up().zip(up().speed(0.5), |a, b| a + b), 2.0, 1.0, 6.0),
    ];
    for (index, (animation, duration, time, value)) in cases.into_iter().enumerate() {
        assert_eq!(animation.duration(), secs(duration), "case {index}");
        assert_eq!(animation.at(secs(time)), value, "case {index}");
    }
}

#[test]
fn a_tween_mixes_colours() {
    assert_eq!(tween(Color::hex(0), Color::hex(0xff8000), secs(1.0)).at(secs(0.5)), Color::hex(0x804000));
}

#[test]
fn every_ease_runs_from_0_to_1_without_a_jump() {
    let families = ["sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce"];
    let mut eases = vec![Ease::Spring(0.0), Ease::Spring(1.0), Ease::Bezier(0.4, 0.0, 0.2, 1.0)];
    for family in families {
        for end in ["in", "out", "in-out"] {
            eases.push(format!("{end}-{family}").parse().unwrap());
        }
    }
    for ease in eases {
        assert_eq!(ease.apply(0.0), 0.0, "{ease:?}");
        assert_eq!(ease.apply(1.0), 1.0, "{ease:?}");
        let values: Vec<f64> = (0..=2000).map(|i| ease.apply(f64::from(i) / 2000.0)).collect();
        assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.04), "{ease:?}");
    }
}

#[test]
fn a_stepped_ease_rounds_down_to_a_step() {
    assert_eq!(Ease::Steps(4).apply(0.6), 0.5);
}

#[test]
fn a_back_ease_overshoots() {
    assert!(tween(0.0, 1.0, secs(1.0)).ease(Ease::OutBack).at(secs(0.6)) > 1.0);
}

fn any_animation() -> impl Strategy<Value = Animation<f64>> {
    let frames = (1..5, 1..400u64).prop_map(|(to, ms)| Animation::frames(0, to, millis(ms), f64::from));
    let leaf = prop_oneof![frames, (0..300u64).prop_map(|ms| tween(0.0, 1.0, millis(ms)))];
    leaf.prop_recursive(4, 8, 2, |inner| {
        (inner.clone(), inner, 0..9, 0..500u64).prop_map(|(a, b, how, ms)| match how {
            0 => a.then(b),
            1 => a.zip(b, |a, b| a + 10.0 * b),
            2 => a.delay(millis(ms)),
            3 => a.stretch(millis(ms)),
            4 => a.reverse(),
            5 => a.ping_pong(),
            6 => a.lasting(millis(ms)),
            7 => a.repeat(2),
            _ => a.looped(),
        })
    })
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn an_animation_is_constant_until_its_next_change(animation in any_animation(), from in 0..1500u64) {
        let until = animation.next_change(millis(from)).unwrap_or(secs(9.0));
        prop_assert!(until >= millis(from));
        for time in (from..).step_by(7).map(millis).take_while(|&time| time < until) {
            prop_assert_eq!(animation.at(time), animation.at(millis(from)), "at {}", time);
        }
    }

    #[test]
    fn adjacent_time_ranges_give_each_event_once(
        step in 1..700u64,
        passes in 1..5u32,
        delays in prop::collection::vec(0..90u64, 3),
    ) {
        let clip = abc().delays(delays.into_iter().map(millis)).marker(0, "a").marker(1, "b");
        let clip = clip.playback(Playback::PING_PONG.times(passes));
        let mut pieces = Vec::new();
        for start in (0..2000).step_by(step as usize) {
            pieces.extend(clip.events(millis(start)..millis(start + step)));
        }
        let whole: Vec<_> = clip.events(Time::ZERO..secs(9.0)).collect();
        prop_assert_eq!(pieces, whole);
    }
}
