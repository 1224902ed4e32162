//! Lives, score, progress and the dragon's health, and what the game has to say.

use std::sync::LazyLock;

use flipcell::import::Font;
use flipcell::prelude::*;

use super::Layout;
use crate::device::is_narrow;
use crate::jetpack::art::{ART, FROST, SNOW};
use crate::jetpack::dragon::Dragon;
use crate::jetpack::dragon::script::Guard;
use crate::jetpack::field::{BOTTOM, HOME, TOP};
use crate::jetpack::run::{LIVES, Run};
use crate::menus::mute_hint;
use crate::panels::{EMPTY_GAUGE, GOLD, NAVY, OFF_WHITE, bar, hearts};

const HEART: Color = Color::hex(0xff4060);
/// Where the hearts start: in the gap that the status line leaves for them.
const HEARTS_COLUMN: u16 = 9;
/// The rows of the large panel, which shows where there are that many between the status line and the sky.
const PANEL_ROWS: u16 = 3;
const NOTICE_PADDING: u16 = 2;
/// A place's name shows for this many units of flight.
const NAME_SHOWS: f64 = 50.0;
const AWARD_SHOWS: Time = millis(800);

static DIGITS: LazyLock<Font> = LazyLock::new(Font::pixel);

pub fn draw(run: &Run, layout: &Layout, view: &View) -> Scene {
    let cols = f64::from(view.size().cols);
    let sky_row = layout.row(TOP);
    let gauges = if sky_row > PANEL_ROWS && !is_narrow(view.size()) {
        large_gauges(run, cols).at(cell(0, sky_row - PANEL_ROWS))
    } else {
        group([rect(cols, 2.0).fill(NAVY), gauge(run, vec2(cols - 2.0, 1.0)).at((1, 0))]).at(cell(0, 1))
    };
    let notice = notice(run, view).map(|words| {
        let Size { cols, rows } = view.size();
        let words = text(words).wrapped(cols - 2 * NOTICE_PADDING).centered().padded(NOTICE_PADDING, 0);
        let row = (layout.row(BOTTOM) + 1).min(rows - words.height() as u16);
        words.bold().color(GOLD).background(NAVY).at(cell(cols / 2, row))
    });
    group([award(run, layout), alarm(run, layout), gauges, status(run, view), notice.into()])
}

fn status(run: &Run, view: &View) -> Scene {
    let Run { score, lives, .. } = run;
    let time = run.time_left().as_secs().ceil();
    let facts = format!("Score {score:<4} Shield {:<7} Time {time:<3}", shield_status(run));
    let hearts = hearts(*lives as usize, LIVES as usize, HEART);
    if is_narrow(view.size()) {
        return group([bar(&format!("     {facts}"), &mute_hint(view), 0, view), hearts.at(cell(1, 0))]);
    }
    let right = format!("{}  {}", mute_hint(view), view.meter());
    group([bar(&format!("Lives {lives}       {facts}"), &right, 0, view), hearts.at(cell(HEARTS_COLUMN, 0))])
}

pub fn shield_status(run: &Run) -> String {
    let real = run.clock.real();
    let seconds = |time: Time| time.as_secs().ceil();
    if run.shield.is_active(real) {
        format!("on {}s", seconds(run.shield.active_left(real)))
    } else if run.shield.ready_in(real) > Time::ZERO {
        format!("in {}s", seconds(run.shield.ready_in(real)))
    } else {
        "ready".into()
    }
}

/// Large hearts, the gauge and the score, side by side.
fn large_gauges(run: &Run, cols: f64) -> Scene {
    const SIDE: f64 = 28.0;
    let heart = |life: u32| ART.hearts[usize::from(life >= run.lives)].at((1.0 + 8.0 * f64::from(life), 0.0));
    let digits = text(DIGITS.render(&run.score.to_string())).see_through().color(GOLD);
    let left = cols - 1.0 - f64::from(digits.width());
    let gauge = gauge(run, vec2(cols - 2.0 * SIDE, 2.0)).at((SIDE, 2.0));
    group([group((0..LIVES).map(heart)), gauge, digits.at((left, 0.0))])
}

/// The way flown, in the colours of its places, or else the dragon's health.
fn gauge(run: &Run, size: Vec2) -> Scene {
    let span = |from: f64, to: f64, color: Color| {
        let left = (from * size.x).round();
        rect((to * size.x).round() - left, size.y).at((left, 0.0)).fill(color)
    };
    if let Some(dragon) = run.dragon() {
        let share = 1.0 / f64::from(Dragon::HEALTH);
        let full = if dragon.act.guard == Guard::Open { HEART } else { FROST };
        return group((0..Dragon::HEALTH).map(|part| {
            let from = share * f64::from(part);
            span(from, from + share - 1.0 / size.x, if part < dragon.health { full } else { EMPTY_GAUGE })
        }));
    }
    let course = &run.course;
    let flown = (run.shared.left / course.length).min(1.0);
    let ends = course.borders.iter().map(|border| (border - HOME) / course.length).chain([1.0]);
    let mut parts = Vec::new();
    let mut from = 0.0;
    for (place, to) in ART.places.iter().zip(ends) {
        parts.push(span(from, to, place.accent.mix(NAVY, 0.7)));
        parts.push(span(from, flown.clamp(from, to), place.accent));
        from = to;
    }
    let marker = rect(size.y, 2.0 * size.y).at(((flown * size.x).round(), -(size.y / 2.0).floor()));
    parts.push(marker.fill(SNOW));
    group(parts)
}

/// The line under the action: the most pressing of what there is to say.
fn notice(run: &Run, view: &View) -> Option<String> {
    if run.is_over() {
        return None;
    }
    if let Some(dragon) = run.dragon() {
        let advice = if dragon.act.guard == Guard::Open { "Shoot its heart!" } else { "Dodge until its shell opens" };
        return Some(format!("Boss health {}/{}   {advice}", dragon.health, Dragon::HEALTH));
    }
    let left = run.shared.left;
    let place = run.course.place_at(left + HOME);
    let has_just_come = place != run.course.place_at(left + HOME - NAME_SHOWS);
    let hint = run.course.hints.iter().find(|hint| (hint.from..hint.to).contains(&left));
    if run.is_earning_boost_bonus {
        let seconds = run.boost.active_left(run.clock.real()).as_secs().ceil();
        Some(format!("Boost: stay unhurt for {seconds} s to win {} points", run.rules.boost_bonus))
    } else if let Some(hint) = hint {
        let words = hint.words.in_view(view);
        Some(if has_just_come { format!("{}.  {words}", ART.places[place].name) } else { words.into() })
    } else {
        (has_just_come || left < NAME_SHOWS).then(|| ART.places[place].name.into())
    }
}

fn award(run: &Run, layout: &Layout) -> Scene {
    let Some(award) = run.award else { return Scene::EMPTY };
    let age = run.clock.real() - award.when;
    if age >= AWARD_SHOWS {
        return Scene::EMPTY;
    }
    let row = layout.row(award.at.y - 4.0 - 4.0 * age.share_of(AWARD_SHOWS));
    let words = text(format!(" +{} ", award.points)).bold().centered().color(NAVY).background(GOLD);
    words.at(cell((award.at.x * layout.zoom).round(), row))
}

/// The warning that the dragon is coming.
fn alarm(run: &Run, layout: &Layout) -> Scene {
    const FLASH: Time = millis(550);
    const BAND: f64 = 12.0;
    if !run.is_dragon_near() || run.is_over() {
        return Scene::EMPTY;
    }
    let glow = 1.0 - (run.clock.real() % FLASH).share_of(FLASH);
    let band = rect(layout.room.x, BAND).at((0.0, 10.0)).fill(HEART.faded(0.25 + 0.35 * glow));
    let word = crate::logo::logo("DRAGON").tint(OFF_WHITE.faded(glow)).at(((layout.room.x / 2.0).floor(), 11.0));
    layout.place(group([band, word]))
}
