//! Draws the creatures, their health, and the numbers and loot that rise from them.

use flipcell::map::Square;
use flipcell::prelude::*;

use super::ground::DANGER;
use super::layout::Layout;
use crate::dungeon::Dungeon;
use crate::dungeon::actor::Actor;
use crate::dungeon::art::{ART, BLOOD, DARK, TILE};
use crate::dungeon::bestiary::{Creature, Kind};
use crate::dungeon::crawl::{Crawl, HER};
use crate::dungeon::loot::Loot;
use crate::dungeon::presenter::{POPUP_DURATION, Popup, PopupKind};
use crate::panels::{GOLD, NAVY, OFF_WHITE};

/// What moves by itself here changes only at multiples of this.
pub const BEAT: Time = millis(125);
/// A Mimic that hides lifts its lid for a few beats in each so many.
const PEEK_EVERY: u64 = 24;
const PEEK_BEATS: u64 = 3;
/// Among the Mimic's frames: its eye under the lid, and rearing back to bite.
const PEEKING: usize = 3;
const REARING: usize = 32;
const HEALING: Color = Color::hex(0x58d060);
const LOST_HEALTH: Color = Color::hex(0x501828);

pub fn draw(game: &Dungeon, layout: &Layout, now: Time) -> Scene {
    let Dungeon { crawl, presenter, .. } = game;
    let beat = now.as_millis() / BEAT.as_millis();
    let mut bodies = Vec::new();
    let mut overlays = Vec::new();
    for index in presenter.in_sight(crawl, now) {
        let actor = &presenter.actors[index];
        let creature = &crawl.creatures[index];
        let feet = layout.point(actor.position.at(now));
        let figure = layout.look.figure(creature.kind);
        // No two Mimics peek in step.
        let frame = frame(actor, creature, beat + 7 * index as u64, now);
        let picture = Scene::from(&figure.frames[frame]);
        let picture = if actor.animator.facing() == Facing::Left { picture.flip_x() } else { picture };
        // The wreck of a Mimic can be walked over, and must not look like a foe.
        let is_wreck = index != HER && actor.health <= 0 && actor.animator.next_change(now).is_none();
        let picture = if is_wreck { group([picture]).opacity(0.35) } else { picture };
        let picture = if index == HER { outlined(picture) } else { picture };
        bodies.push(actor.with_flash_and_fade(group([picture]), now).scale(figure.zoom).at(feet));

        if index != HER && actor.health > 0 && creature.interest > 0 {
            let width = layout.look.tile * f64::from(creature.kind.side()) - 2.0;
            let corner = feet - vec2(width / 2.0, if has_creature_above(crawl, index) { -1.0 } else { figure.height });
            overlays.push(health_bar(actor, creature, width, beat).at(corner));
        }
    }
    if crawl.threat().is_some() {
        overlays.push(brackets(layout.look.tile).at(layout.corner_of(crawl.princess().tile)));
    }
    let particles = group([presenter.particles.render(now)]).scale(layout.look.tile / TILE);
    group([group(bodies), group(overlays), particles])
}

/// A dark edge, which parts her from whatever she fights.
fn outlined(picture: Scene) -> Scene {
    let shadow = |side: Square| picture.clone().tint(DARK).opacity(0.6).shifted(Vec2::from(side));
    group([group(Square::ZERO.neighbors().map(shadow)), picture])
}

/// The corners of a marked tile, which show even when she hides the rest of it.
fn brackets(tile: f64) -> Scene {
    let last = tile as u32 + 1;
    let arm = tile as u32 / 3;
    let from_edge = |along: u32| along.min(last - along);
    let corners = Sprite::from_fn(last + 1, last + 1, |x, y| {
        let is_ink = from_edge(x).min(from_edge(y)) == 0 && from_edge(x).max(from_edge(y)) <= arm;
        if is_ink { DANGER } else { Color::TRANSPARENT }
    });
    group([corners.at((-1, -1))])
}

/// Whether what is drawn over a creature's head would cover another, and so goes under its feet.
fn has_creature_above(crawl: &Crawl, index: usize) -> bool {
    let mut above = crawl.creatures[index].tiles().filter_map(|tile| crawl.occupant(tile + Square::UP));
    above.any(|other| other != index)
}

fn frame(actor: &Actor, creature: &Creature, beat: u64, now: Time) -> usize {
    let is_mimic = matches!(creature.kind, Kind::Mimic | Kind::GreatMimic);
    match actor.animator.state(now) {
        "hidden" if is_mimic && beat % PEEK_EVERY < PEEK_BEATS => PEEKING,
        "idle" if is_mimic && creature.aim.is_some() => REARING,
        _ => actor.animator.frame(now),
    }
}

/// A bar of health, and over it the stars of a daze.
fn health_bar(actor: &Actor, creature: &Creature, width: f64, beat: u64) -> Scene {
    let left = (width * f64::from(actor.health) / f64::from(creature.stats.health)).ceil();
    let color = if creature.is_dazed { GOLD } else { HEALING };
    let mut parts = vec![rect(width, 1.0).fill(LOST_HEALTH), rect(left, 1.0).fill(color)];
    if creature.is_dazed {
        let stars = (0..width as u64).filter(|x| (x + beat).is_multiple_of(3));
        parts.extend(stars.map(|x| rect(1.0, 1.0).at((x as f64, -1.0 - (x % 2) as f64)).fill(OFF_WHITE)));
    }
    group(parts)
}

/// These are placed in the window, since text is not zoomed.
pub fn popups(game: &Dungeon, layout: &Layout, now: Time) -> Scene {
    let label = |words: String, ink, paper| Scene::from(text(words).bold().centered().color(ink).background(paper));
    let tile = layout.look.tile;
    let draw = |popup: &Popup| {
        let rise = Ease::OutQuad.apply((now - popup.since).share_of(POPUP_DURATION)) * tile / 3.0;
        let over = |height: f64| layout.point(popup.feet) - vec2(0.0, (height + rise).round());
        let number = |picture: Scene, height| picture.at(layout.in_window(over(height)));
        let prize = |sprite: &Sprite| layout.place(sprite.at(over(0.0)));
        match popup.kind {
            PopupKind::Damage(blow) => {
                let head = layout.look.figure(game.crawl.creatures[blow.target].kind).height;
                let height = if has_creature_above(&game.crawl, blow.target) { -2.0 - 2.0 * rise } else { head + 2.0 };
                let (ink, paper) = match blow.target {
                    HER => (OFF_WHITE, BLOOD.mix(DARK, 0.3)),
                    _ if blow.is_double => (NAVY, GOLD),
                    _ => (NAVY, OFF_WHITE),
                };
                number(label(format!(" -{} ", blow.damage), ink, paper), height)
            }
            PopupKind::Loot(Loot::Healing(health)) => number(label(format!(" +{health} "), NAVY, HEALING), tile + 2.0),
            PopupKind::Loot(Loot::Gold(_)) => prize(&ART.gold),
            PopupKind::Loot(Loot::Potion) => prize(&ART.potion),
            PopupKind::Loot(Loot::Key) => prize(&layout.look.key),
            PopupKind::Swipe(_) => Scene::EMPTY,
        }
    };
    group(game.presenter.popups(now).map(draw))
}
