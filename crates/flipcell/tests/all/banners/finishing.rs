use flipcell::driver::{Motion, WidgetDriver};
use flipcell::export::{Export, Format};
use flipcell::prelude::*;

use super::{show, still};
use crate::inline::Bench;
use crate::{exported, xterm};

const TYPED: &str = r#"
stage = { size = [5, 1], duration = "2s" }
draw = { text = "hello", reveal = { keys = [["0s", 0], ["1s", 1]] } }
"#;

/// How long a wait takes that begins after a while, and what is on the screen a moment after that.
fn waited(show: Show, before: Time) -> (Time, String) {
    let mut bench = Bench::of(show, &xterm(), (20, 5));
    bench.run_for(before);
    bench.driver.begin_wait();
    let time = bench.driver.settles(bench.now) - bench.now;
    bench.run_for(time + millis(300));
    bench.driver.finish(bench.now);
    (time, bench.run_for(millis(50)))
}

#[test]
fn a_wait_sees_one_pass_of_a_loop_through_and_leaves_its_still() {
    assert_eq!(waited(show(TYPED), Time::ZERO), (millis(2050), "hello".into()));
}

#[test]
fn a_late_wait_sees_out_the_pass_that_is_under_way() {
    assert_eq!(waited(show(TYPED), secs(2.5)), (millis(1550), "hello".into()));
}

#[test]
fn a_wait_leaves_a_still_that_has_been_chosen() {
    assert_eq!(waited(show(TYPED).with_still(millis(400)), Time::ZERO).1, "he");
}

#[test]
fn the_still_of_a_loop_is_its_pause() {
    assert_eq!(still(show(TYPED), 20), "hello");
}

#[test]
fn the_still_waits_for_typing_even_if_something_never_rests() {
    let restless = TYPED.replace("draw = {", "draw = [{ rect = [5, 2], fill = 'red', opacity = '= 0.9 + t / 99' }, {");
    assert_eq!(still(show(&format!("{}]", restless.trim_end())), 20), "hello");
}

#[test]
fn the_still_is_not_an_empty_end() {
    let leaving = tween(0.0, 9.0, secs(1.0)).map(|x| text("hi").at((x, 0.0)));
    assert_eq!(still(Show::new(leaving, Stage::new(4, 1)), 20), "hi");
}

#[test]
fn no_glint_is_on_a_still() {
    let plain = "stage.size = [9, 1]\n[[draw]]\ntext = 'gleaming'\ncolor = '#808080'\n";
    let glinting = show(&format!("{plain}effect = ['wipe', {{ name = 'shine', start = '0.5s' }}]"));
    let as_ansi = |show: Show| exported(Export::new(show), Format::Ansi);
    assert_eq!(as_ansi(glinting.clone()), as_ansi(show(plain)));

    let as_widget = |show: Show| WidgetDriver::new(show, &xterm().with_motion(Motion::Off)).lines(20, Time::ZERO);
    assert_eq!(as_widget(glinting), as_widget(show(plain)));
}

#[test]
fn a_title_that_is_typed_until_the_very_end_is_left_whole() {
    let beside_a_sprite = TYPED.replace("draw = {", "sheet.a.frames = ' '\ndraw = [{ sprite = 'a' }, {");
    let banner = show(&format!("{}]", beside_a_sprite.replace("duration = \"2s\"", "playback = 'once'").trim_end()));
    assert_eq!(still(&banner, 20), "hello");
    assert_eq!(waited(banner, Time::ZERO).1, "hello");
}
