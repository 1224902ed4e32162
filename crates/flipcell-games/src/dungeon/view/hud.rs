//! The status line, and the line that says what has happened or what to do.

use flipcell::prelude::*;

use super::layout::Layout;
use crate::device::{Advice, is_narrow};
use crate::dungeon::Dungeon;
use crate::dungeon::art::BLOOD;
use crate::dungeon::bestiary::Creature;
use crate::dungeon::crawl::{Crawl, DEPTHS, HER};
use crate::dungeon::swing::Swing;
use crate::menus::mute_hint;
use crate::panels::{GOLD, bar, footer, hearts};

const HEARTS: i32 = 10;
/// Where the hearts start: in the gap that the status line leaves for them.
const HEARTS_COLUMN: u16 = 14;
/// With this little health, she is reminded of her potions.
const LOW_HEALTH: i32 = 14;

const DRINK: Advice =
    Advice { keys: "She is badly hurt. e drinks a potion.", buttons: "She is badly hurt. Tap Drink for a potion." };
const FIGHT: Advice = Advice {
    keys: "Walk into a monster to strike it. Space waits for it.",
    buttons: "Walk into a monster to strike it, or tap Wait.",
};
const WATCH: Advice = Advice {
    keys: "Watch the chest. If it peeks, f strikes it. If not, walk into it.",
    buttons: "Watch the chest. If it peeks, tap Strike. If not, walk into it.",
};
const MAP: Advice = Advice { keys: "m shows the map.", buttons: "Tap Map to see the way." };

pub fn status(game: &Dungeon, view: &View) -> Scene {
    let Crawl { potions, gold, depth, .. } = game.crawl;
    let health = game.presenter.actors[HER].health;
    let most = game.crawl.princess().stats.health;
    let gap = " ".repeat(HEARTS as usize);
    let key = if game.presenter.is_locked(&game.crawl) { "" } else { "Key" };
    if is_narrow(view.size()) {
        return bar(&format!("Health {health}  Potions {potions}  Gold {gold}  Floor {depth}/{DEPTHS}"), key, 0, view);
    }
    let line =
        format!("Health {health:>2}/{most} {gap}  Potions {potions}  Gold {gold:<3}  Floor {depth}/{DEPTHS}  {key}");
    let full = (health * HEARTS + most - 1) / most;
    let hearts = hearts(full as usize, HEARTS as usize, BLOOD).at(cell(HEARTS_COLUMN, 0));
    group([bar(&line, &mute_hint(view), 0, view), hearts])
}

pub fn message(game: &Dungeon, layout: &Layout, view: &View) -> Scene {
    let foe = nearest_foe(game)
        .map_or_else(String::new, |(foe, health)| format!("{} {health}/{}", foe.kind.name(), foe.stats.health));
    if let Some(advice) = urgent_advice(game) {
        return footer(text(advice).bold().color(GOLD), &foe, view);
    }
    let room = usize::from(view.size().cols).saturating_sub(foe.len() + 4);
    let messages = game.presenter.log.this_turn();
    let all_messages = messages.join(" ");
    let words = match messages.last() {
        Some(_) if all_messages.len() <= room => all_messages,
        Some(&latest) => latest.into(),
        None => guidance(game, layout, view),
    };
    footer(text(words), &foe, view)
}

/// The nearest monster that is awake and in sight, and the health that it is seen to have.
fn nearest_foe(game: &Dungeon) -> Option<(&Creature, i32)> {
    let Dungeon { crawl, presenter, .. } = game;
    let others = crawl.creatures.iter().zip(&presenter.actors).skip(HER + 1);
    let foes = others.filter(|(foe, actor)| actor.health > 0 && foe.interest > 0 && crawl.sees(foe));
    let distance = |foe: &Creature| (foe.middle() - crawl.princess().middle()).length();
    foes.min_by(|a, b| distance(a.0).total_cmp(&distance(b.0))).map(|(foe, actor)| (foe, actor.health))
}

fn urgent_advice(game: &Dungeon) -> Option<String> {
    let crawl = &game.crawl;
    if crawl.is_over() {
        return None;
    }
    let her = crawl.princess().tile;
    if let Some(foe) = crawl.threat() {
        let way = match foe.aim?.swing {
            Swing::Slap => "away",
            Swing::Thrust => "aside",
            Swing::Sweep | Swing::Ring => "back",
        };
        return Some(format!("The {} winds up. Step {way}, off the red!", foe.kind.name()));
    }
    let mut near = her.neighbors().into_iter().filter_map(|tile| crawl.occupant(tile));
    let dazed = near.find(|&index| crawl.creatures[index].is_dazed)?;
    Some(format!("The {} is dazed. Strike now, for double!", crawl.creatures[dazed].kind.name()))
}

/// What is said when the turn has no messages.
fn guidance(game: &Dungeon, layout: &Layout, view: &View) -> String {
    let crawl = &game.crawl;
    let place = layout.look.floors[crawl.depth as usize - 1].name;
    if crawl.is_over() || game.shop.is_some() {
        String::new()
    } else if crawl.princess().health <= LOW_HEALTH && crawl.potions > 0 {
        DRINK.in_view(view).into()
    } else if nearest_foe(game).is_some() {
        FIGHT.in_view(view).into()
    } else if crawl.at_hand().is_some() {
        WATCH.in_view(view).into()
    } else if !game.presenter.is_locked(crawl) {
        format!("{place}. She has the key: find the stairs. {}", MAP.in_view(view))
    } else if crawl.depth == DEPTHS {
        format!("{place}. The great Mimic sits on the way out.")
    } else {
        format!("{place}. Find the Mimic that has swallowed the key.")
    }
}
