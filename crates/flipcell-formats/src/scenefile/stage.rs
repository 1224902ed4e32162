//! The stage, and the show that a file makes on it.

use std::ops::RangeInclusive;

use flipcell_core::animation::{Animation, Playback, Show, parallel};
use flipcell_core::geom::{Bounds, Size, Vec2};
use flipcell_core::limits;
use flipcell_core::scene::{Scale, Scene, Stage};
use flipcell_core::time::{Time, millis, secs};

use super::fields::{Fields, Node};
use super::loader::{Loader, Names};
use super::scope::StageFacts;
use super::values::{PLAYBACK, playback};

const SCALES: RangeInclusive<f64> = 0.01..=100.0;
const REST: Time = millis(1500);
/// How long formulas are given after the last `start`, unless nothing waits and something lasts for `SHORTEST_PASS`.
const USUAL_PASS: Time = secs(10.0);
const SHORTEST_PASS: Time = secs(1.0);
const KEYS: &[&str] =
    &["size", "duration", "seamless", "background", "mode", "graphics", "ink", "scale", "still", "mascot"];

/// The keys of `[stage]` that are read first, since formulas depend on them.
#[derive(Clone, Copy)]
pub struct StagePlan<'a> {
    fields: Option<Fields<'a>>,
    stage: Stage,
    duration: Option<Time>,
    playback: Playback,
    /// The key `mascot`, if it is true.
    mascot: Option<Node<'a>>,
    /// A formula in what is drawn reads `t`.
    pub reads_time: bool,
}

impl<'a> StagePlan<'a> {
    pub fn read(root: Fields<'a>) -> Self {
        let fields = root.read("stage", |stage| stage.fields(&[KEYS, PLAYBACK]));
        let get = |key: &str| fields?.get(key);
        let stage = get("size").and_then(sized).unwrap_or(Stage::new(Stage::CLASSIC.cols, Stage::CLASSIC.rows));
        let duration = get("duration").and_then(Node::time);
        let mascot = get("mascot").filter(|node| node.flag() == Some(true));
        for node in PLAYBACK.iter().filter_map(|key| get(key)).filter(|_| mascot.is_some()) {
            node.reject("a mascot plays as its states do; leave this out");
        }
        let playback = fields.and_then(playback).unwrap_or(Playback::LOOP);

        let seamless = get("seamless").filter(|node| node.flag() == Some(true));
        if let Some(node) = seamless.filter(|_| get("duration").is_none() || duration == Some(Time::ZERO)) {
            node.reject("a seamless loop needs a length; add one, such as duration = \"10s\"");
        }
        let extent = stage.size().map(Size::units);
        root.node.scope.stage.set(StageFacts { extent, duration, is_seamless: seamless.is_some() });
        Self { fields, stage, duration, playback, mascot, reads_time: false }
    }

    /// The show, now that it has its actors.
    pub fn finished(&self, show: Show) -> Show {
        let Some(node) = self.mascot else { return show };
        // A character that has a mistake is left out too.
        if show.live.actors.is_empty() && node.report.count() == 0 {
            node.reject("a mascot needs a character; draw one, or leave this out");
        }
        show.into_mascot()
    }

    /// The stage's size, unless it is the window.
    pub fn size(&self) -> Option<Size> {
        self.stage.size()
    }
}

/// One `[[draw]]`.
pub struct DrawItem<'a> {
    pub node: Node<'a>,
    pub animation: Animation<Scene>,
    /// It is for the size that `[stage]` gives, and not for a layout's.
    pub is_of_own_stage: bool,
}

impl<'a> Loader<'a> {
    pub fn show(&self, root: Fields<'a>, plan: StagePlan<'a>, drawn: &[DrawItem<'a>]) -> Show {
        let fields = plan.fields;
        let get = |key: &str| fields?.get(key);
        let show = if !drawn.is_empty() {
            // What an effect has brought in is given a while to be read, and is what a still shows.
            let longest = drawn.iter().map(|drawn| drawn.animation.duration()).max();
            let rested = self.entrances_end.filter(|&end| Some(end) == longest).map(|end| end + REST);
            self.show_of(drawn, plan, rested)
                .with_entrance(self.reveals_end.max(self.entrances_end.unwrap_or_default()))
        } else if let Some(show) = self.first_character_or_sheet(root) {
            for node in ["size", "duration", "playback", "repeat"].into_iter().filter_map(get) {
                node.warn("this has no effect, since nothing is drawn; add a [[draw]]");
            }
            show
        } else {
            root.node.warn("there is nothing to show; add a [[draw]], a sheet or a character");
            self.show_of(drawn, plan, None)
        };
        match fields {
            Some(fields) => self.staged(show, fields),
            None => show,
        }
    }

    /// `rested` is the duration that an effect asks for.
    fn show_of(&self, drawn: &[DrawItem<'_>], plan: StagePlan<'_>, rested: Option<Time>) -> Show {
        let whole = parallel(drawn.iter().map(|drawn| drawn.animation.clone()));
        let duration = plan.duration.or(rested).unwrap_or(whole.duration());
        if plan.mascot.is_some() {
            // Nothing starts it again, so each thing goes on or comes to rest as it does by itself.
            return Show::new(whole, plan.stage);
        }
        if !plan.reads_time || plan.duration.is_some() {
            self.warn_of_unseen(drawn, plan, duration);
            return Show::new(whole.lasting(duration), plan.stage).with_playback(plan.playback);
        }
        // A wait is no measure of how long the formulas after it need.
        let is_long_enough = duration >= SHORTEST_PASS && self.latest_start == Time::ZERO;
        let length = if is_long_enough { duration } else { duration.max(self.latest_start + USUAL_PASS) };
        if plan.playback != Playback::LOOP {
            return Show::new(whole.lasting(length), plan.stage).with_playback(plan.playback);
        }
        // No length has been chosen for the formulas to fit, so they run on while the rest loops, and never jump.
        let endless = if duration == Time::ZERO { whole } else { whole.lasting(duration).looped_with_running_time() };
        Show::new(endless.with_duration(length), plan.stage)
    }

    fn warn_of_unseen(&self, drawn: &[DrawItem<'_>], plan: StagePlan<'_>, duration: Time) {
        let Some(size) = plan.stage.size() else { return };
        // A loop starts again at its end, so that moment is never seen.
        let last = if plan.playback.passes().is_some() { duration } else { duration - Time::INSTANT };
        let has_layouts = drawn.iter().any(|item| !item.is_of_own_stage);
        for DrawItem { node, animation, .. } in drawn.iter().filter(|item| item.is_of_own_stage) {
            let is_heard = animation.has_marks() && node.peek("sprite").or(node.peek("character")).is_none();
            // A variable may bring it on stage. An event cannot, since characters do not move by themselves.
            let is_moved_live = animation.is_live() && (node.vars.any_used() || self.scope.is_decided_in_play.get());
            let is_pinned = node.peek("pinned").is_some();
            let is_for_other_layouts = has_layouts && ["if", "unless"].iter().any(|key| node.peek(key).is_some());
            let is_excused = is_heard || is_moved_live || is_pinned || is_for_other_layouts;
            if !is_excused
                && !is_ever_on_stage(&Show::new(animation.clone(), plan.stage).animation(), size.units(), last)
            {
                let stage = format!("{} by {} units and lasts {duration}", size.cols, size.units().y);
                node.warn(format!("this is never on stage, which is {stage}"));
            }
        }
    }

    fn first_character_or_sheet(&self, root: Fields<'a>) -> Option<Show> {
        match first(root, "character", &self.characters) {
            Some(character) => Some(character.into()),
            None => first(root, "sheet", &self.sheets).map(Show::from),
        }
    }

    /// Applies the stage's keys that any show takes, drawn or not.
    fn staged(&self, mut show: Show, fields: Fields<'a>) -> Show {
        let mut stage = show.stage();
        if let Some(background) = fields.read("background", |color| self.color(color)) {
            stage = stage.with_background(background);
        }
        if let Some(mode) = fields.read("mode", Node::parsed) {
            stage = stage.with_mode(mode);
        }
        if let Some(graphics) = fields.read("graphics", Node::parsed) {
            stage = stage.with_graphics(graphics);
        }
        if let Some(scale) = fields.read("scale", scale) {
            stage = stage.with_scale(scale);
        }
        if let Some(ink) = fields.read("ink", ink) {
            stage = stage.with_ink(ink);
        }
        show = show.with_stage(stage);
        if let Some(still) = fields.read("still", Node::time) {
            show = show.with_still(still);
        }
        show
    }
}

fn ink(node: Node<'_>) -> Option<char> {
    node.string()?.parse().ok().or_else(|| node.error("the ink must be one character"))
}

fn sized(node: Node<'_>) -> Option<Stage> {
    if node.is_word() {
        let is_window = node.as_str().is_some_and(|word| word.eq_ignore_ascii_case("window"));
        return is_window
            .then(Stage::window)
            .or_else(|| node.error("expected columns and rows, as in [80, 24], or \"window\""));
    }
    cells(node).map(|size| Stage::new(size.cols, size.rows))
}

/// The size of a stage.
pub fn cells(node: Node<'_>) -> Option<Size> {
    let [cols, rows] = node.pair("columns and rows, as in [80, 24]", Node::whole)?;
    let cells = node.check(limits::check_stage(cols.into(), rows.into()))?;
    if cells.area() == 0 {
        return node.error("a stage needs at least one column and one row");
    }
    Some(cells)
}

fn scale(node: Node<'_>) -> Option<Scale> {
    if node.is_word() { node.parsed() } else { node.within(SCALES).map(Scale::Exact) }
}

/// The one that comes first in the file.
fn first<T: Clone>(root: Fields<'_>, key: &str, names: &Names<'_, T>) -> Option<T> {
    let &(name, _) = root.entries(key).first()?;
    names.get(name)?.clone()
}

fn is_ever_on_stage(animation: &Animation<Scene>, extent: Vec2, last: Time) -> bool {
    /// After this many looks it is given the benefit of the doubt.
    const LOOKS: usize = 1000;
    /// What moves all the time is looked at this often in all, but at least every `LONGEST_STEP`.
    const STEPS: u64 = 60;
    const LONGEST_STEP: Time = millis(100);
    /// What only touches the edge is not on stage.
    const EDGE: f64 = 1e-6;

    let step = (last / STEPS).clamp(Time::INSTANT, LONGEST_STEP);
    let stage = Bounds::new(Vec2::ZERO, extent).grown(-EDGE);
    let mut time = Time::ZERO;
    for _ in 0..LOOKS {
        if animation.at(time).bounds().overlaps(stage) {
            return true;
        }
        let Some(change) = animation.next_change(time) else {
            return false;
        };
        time = if change > time { change } else { time + step };
        if time > last {
            return false;
        }
    }
    true
}
