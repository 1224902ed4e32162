//! The stage, and the show that a file makes on it.

use super::fields::{Fields, Node};
use super::loader::{Loader, Names};
use super::values::{PLAYBACK, playback};
use crate::animation::{Animation, Playback, Show, parallel};
use crate::geom::{Bounds, Size, Vec2};
use crate::limits;
use crate::scene::{Scale, Scene, Stage};
use crate::time::{Time, millis};

type Drawn<'a> = Vec<(Node<'a>, Animation<Scene>)>;

impl<'a> Loader<'a> {
    pub fn show(&self, root: Fields<'a>, drawn: Drawn<'a>) -> Show {
        let keys = ["size", "duration", "background", "mode", "ink", "scale", "still"];
        let fields = root.read("stage", |stage| stage.fields(&[&keys, PLAYBACK]));
        let get = |key: &str| fields.and_then(|fields| fields.get(key));
        let alone = first(root, "character", &self.characters).map(Show::from);
        let alone = alone.or_else(|| first(root, "sheet", &self.sheets).map(Show::from)).filter(|_| drawn.is_empty());
        if alone.is_some() {
            for node in ["size", "duration", "playback", "repeat"].into_iter().filter_map(get) {
                node.report.warn(node.span(), "this has no effect, since nothing is drawn; add a [[draw]]");
            }
        } else if drawn.is_empty() {
            root.node.report.warn(0..0, "there is nothing to show; add a [[draw]], a sheet or a character");
        }
        let (size, duration) = (get("size").and_then(size), get("duration").and_then(Node::time));
        let rule = fields.and_then(playback).unwrap_or(Playback::LOOP);
        let show = alone.unwrap_or_else(|| show_of(drawn, size.unwrap_or(Stage::CLASSIC), duration, rule));

        let mut stage = show.stage();
        stage = get("background").and_then(|color| self.color(color)).into_iter().fold(stage, Stage::with_background);
        stage = get("mode").and_then(Node::parsed).into_iter().fold(stage, Stage::with_mode);
        stage = get("scale").and_then(scale).into_iter().fold(stage, Stage::with_scale);
        let ink = |node: Node<'a>| node.string()?.parse().ok().or_else(|| node.error("the ink must be one character"));
        stage = get("ink").and_then(ink).into_iter().fold(stage, Stage::with_ink);
        get("still").and_then(Node::time).into_iter().fold(show.with_stage(stage), Show::with_still)
    }
}

fn size(node: Node<'_>) -> Option<Size> {
    let [cols, rows] = node.pair("columns and rows, as in [80, 24]", Node::whole)?;
    let cells = node.check(limits::check_stage(cols.into(), rows.into()))?;
    (cells.area() > 0).then_some(cells).or_else(|| node.error("a stage needs at least one column and one row"))
}

fn scale(node: Node<'_>) -> Option<Scale> {
    if node.as_str().is_some() { node.parsed() } else { node.within(0.01..=100.0).map(Scale::Exact) }
}

/// The one that comes first in the file.
fn first<T: Clone>(root: Fields<'_>, key: &str, names: &Names<'_, T>) -> Option<T> {
    names.get(root.entries(key).first()?.0)?.clone()
}

fn show_of(drawn: Drawn<'_>, size: Size, duration: Option<Time>, rule: Playback) -> Show {
    let whole = parallel(drawn.iter().map(|(_, animation)| animation.clone()));
    let duration = duration.unwrap_or(whole.duration());
    // A loop starts again at its end, so that moment is never seen.
    let last = if rule.passes().is_some() { duration } else { duration - Time::INSTANT };
    for (node, _) in drawn.iter().filter(|(_, animation)| !is_ever_on_stage(animation, size.units(), last)) {
        let stage = format!("{} by {} units and lasts {duration}", size.cols, size.units().y);
        node.report.warn(node.span(), format!("this is never on stage, which is {stage}"));
    }
    Show::new(whole.lasting(duration), Stage::new(size.cols, size.rows)).with_playback(rule)
}

fn is_ever_on_stage(animation: &Animation<Scene>, extent: Vec2, last: Time) -> bool {
    /// After this many looks it is given the benefit of the doubt.
    const LOOKS: usize = 1000;
    let step = (last / 60).clamp(Time::INSTANT, millis(100));
    let next = |&time: &Time| animation.next_change(time).map(|next| if next > time { next } else { time + step });
    let (stage, times) = (Bounds::new(Vec2::ZERO, extent).grown(-1e-6), std::iter::successors(Some(Time::ZERO), next));
    times
        .take_while(|&time| time <= last)
        .enumerate()
        .any(|(looks, time)| looks == LOOKS || animation.at(time).bounds().overlaps(stage))
}
