//! Acts out what the rules have already decided.

use std::collections::VecDeque;

use flipcell::game::{Burst, Particles};
use flipcell::map::Square;
use flipcell::prelude::*;

use super::actor::Actor;
use super::art::BLOOD;
use super::crawl::{Blow, Crawl, HER, Happening};
use super::log::MessageLog;
use super::loot::Loot;
use crate::panels::{GOLD, OFF_WHITE};

/// How long a dead monster, and an opened chest, take to vanish.
const BODY_FADES: Time = millis(350);
const CHEST_FADES: Time = millis(250);
/// How long a popup shows.
pub const POPUP_DURATION: Time = millis(600);

/// Something that shows for a moment.
pub enum PopupKind {
    Damage(Blow),
    Loot(Loot),
    /// A blow has fallen on these tiles.
    Swipe(Vec<Square>),
}

pub struct Popup {
    pub kind: PopupKind,
    /// Of the creature that it is about.
    pub feet: Vec2,
    pub since: Time,
}

pub struct Presenter {
    /// One for each of the crawl's creatures, in the same order.
    pub actors: Vec<Actor>,
    /// Blows not yet shown, in order.
    blows: VecDeque<Blow>,
    /// Whether the attack has begun for the first of those.
    is_swinging: bool,
    pub log: MessageLog,
    popups: Vec<Popup>,
    pub particles: Particles,
    rng: Rng,
}

impl Presenter {
    pub fn new(crawl: &Crawl, seed: u64, now: Time) -> Self {
        // The bits are flipped so that its draws are not those of the rules.
        let mut rng = Rng::new(!seed);
        Self {
            actors: crawl.creatures.iter().map(|creature| Actor::new(creature, rng.bits(), now)).collect(),
            blows: VecDeque::new(),
            is_swinging: false,
            log: MessageLog::new(crawl),
            popups: Vec::new(),
            particles: Particles::new(seed),
            rng,
        }
    }

    /// Whether everything that has happened has been shown.
    pub fn is_caught_up(&self) -> bool {
        self.blows.is_empty()
    }

    /// Whether the stairs seem locked, which they do until the blow that frees the key has been seen.
    pub fn is_locked(&self, crawl: &Crawl) -> bool {
        crawl.is_locked() || self.blows.iter().any(|blow| blow.spoils == Some(Loot::Key))
    }

    pub fn popups(&self, now: Time) -> impl Iterator<Item = &Popup> {
        self.popups.iter().filter(move |popup| now < popup.since + POPUP_DURATION)
    }

    /// Starts on a new turn. Blows of the last one that are still to be shown land at once.
    pub fn perform(&mut self, happenings: Vec<Happening>, crawl: &Crawl, now: Time) {
        if happenings.iter().any(|happening| matches!(happening, Happening::Descended)) {
            *self = Self::new(crawl, self.rng.bits(), now);
            self.log.add_happening(&Happening::Descended, crawl);
            return;
        }
        while !self.is_caught_up() {
            self.land(crawl, now);
        }
        self.log.begin_turn();
        for happening in happenings {
            self.log.add_happening(&happening, crawl);
            self.act(happening, crawl, now);
        }
        self.face_princess(crawl);
    }

    fn act(&mut self, happening: Happening, crawl: &Crawl, now: Time) {
        let her_feet = self.actors[HER].position.at(now);
        if let Happening::Woke(index) | Happening::Opened(index, _) | Happening::Smashed(index) = happening {
            self.actors[HER].turn(crawl.creatures[index].middle().x - crawl.princess().middle().x);
        }
        match happening {
            Happening::Moved(index) => self.actors[index].walk(&crawl.creatures[index], now),
            Happening::Woke(index) => _ = self.actors[index].animator.send("wake", now),
            Happening::Hid(index) => {
                self.actors[index].animator.send("hide", now);
                self.actors[index].health = crawl.creatures[index].health;
            }
            Happening::Struck(blow) => self.blows.push_back(blow),
            Happening::Fell(tiles) => self.show(PopupKind::Swipe(tiles), her_feet, now),
            Happening::Missed(index) => self.actors[index].stumble(&crawl.creatures[index], now),
            Happening::Opened(index, loot) => {
                let foot = self.vanish(index, GOLD, now);
                self.gain(loot, foot, now);
            }
            Happening::Smashed(index) => {
                const SPLINTERS: Color = Color::hex(0xa5622d);
                let foot = self.vanish(index, SPLINTERS, now);
                self.actors[HER].attack(crawl.princess(), foot, now);
            }
            Happening::Drank(health) => self.gain(Loot::Healing(health), her_feet, now),
            Happening::Bought(_) => self.actors[HER].health = crawl.princess().health,
            Happening::WoundUp(_) | Happening::Refused(_) | Happening::Descended => {}
        }
    }

    fn face_princess(&mut self, crawl: &Crawl) {
        let others = self.actors.iter_mut().zip(&crawl.creatures).skip(HER + 1);
        for (actor, creature) in others {
            if creature.looks_like_chest() {
                // Every chest faces the same way, so a Mimic that hides must too.
                actor.animator.face(Facing::Right);
            } else if creature.is_alive() {
                actor.turn(crawl.princess().middle().x - creature.middle().x);
            }
        }
    }

    /// Begins the next attack when its actor is free, and lands it on its marker, or if it is interrupted.
    pub fn tick(&mut self, crawl: &Crawl, now: Time) {
        let Some(&blow) = self.blows.front() else { return };
        let target = self.actors[blow.target].position.at(now);
        let attacker = &mut self.actors[blow.by];
        // Events are taken even before the swing, so that an earlier attack's marker cannot land this one.
        let has_hit = attacker.animator.events(now).iter().any(|event| event.is_marker("hit"));
        if self.is_swinging {
            if has_hit || attacker.animator.state(now) != "attack" {
                self.land(crawl, now);
            }
        } else if !attacker.is_busy(now) {
            attacker.attack(&crawl.creatures[blow.by], target, now);
            self.is_swinging = true;
        }
    }

    /// Shows what the first blow that is waiting did.
    fn land(&mut self, crawl: &Crawl, now: Time) {
        let Some(blow) = self.blows.pop_front() else { return };
        self.is_swinging = false;

        let victim = &mut self.actors[blow.target];
        victim.health -= blow.damage;
        let is_fatal = victim.health <= 0;
        victim.animator.send(if is_fatal { "die" } else { "hurt" }, now);
        // The Mimic has frames of its own for being hurt, and it and the Princess have frames for dying.
        if !crawl.creatures[blow.target].kind.lurks() {
            victim.flash(now);
            if is_fatal && blow.target != HER {
                victim.fade_out(BODY_FADES, now);
            }
        }

        let feet = victim.position.at(now);
        let drops = if is_fatal { 14 } else { 5 };
        let spray = Burst::new(drops, [OFF_WHITE, BLOOD]).gravity(60.0).life(millis(350));
        self.particles.emit(spray, feet - vec2(0.0, 4.0), now);
        self.show(PopupKind::Damage(blow), feet, now);
        self.log.add_blow(blow, is_fatal, crawl, &mut self.rng);
        if let Some(spoils) = blow.spoils {
            self.gain(spoils, feet, now);
        }
    }

    /// Takes a chest away in a burst of this colour, and gives where it stood.
    fn vanish(&mut self, chest: usize, color: Color, now: Time) -> Vec2 {
        let foot = self.actors[chest].position.at(now);
        self.actors[chest].fade_out(CHEST_FADES, now);
        let glitter = Burst::new(14, [OFF_WHITE, color]).direction(200.0..340.0).gravity(50.0);
        self.particles.emit(glitter, foot - vec2(0.0, 5.0), now);
        foot
    }

    fn gain(&mut self, loot: Loot, feet: Vec2, now: Time) {
        if let Loot::Healing(health) = loot {
            self.actors[HER].health += health;
        }
        self.show(PopupKind::Loot(loot), feet, now);
    }

    fn show(&mut self, kind: PopupKind, feet: Vec2, now: Time) {
        self.popups.retain(|popup| now < popup.since + POPUP_DURATION);
        self.popups.push(Popup { kind, feet, since: now });
    }

    /// When anything that she can see next moves. Between turns that is only a few times a second.
    pub fn next_change(&self, crawl: &Crawl, now: Time) -> Option<Time> {
        if !self.is_caught_up() || !self.particles.is_over(now) || self.popups(now).next().is_some() {
            return Some(now);
        }
        self.in_sight(crawl, now).into_iter().filter_map(|index| self.actors[index].next_change(now)).min()
    }

    /// The creatures that she can see, in the order in which they are drawn.
    pub fn in_sight(&self, crawl: &Crawl, now: Time) -> Vec<usize> {
        let mut seen: Vec<usize> =
            (0..self.actors.len()).filter(|&index| crawl.sees(&crawl.creatures[index])).collect();
        // The dead lie beneath, and nearer creatures overlap further ones. The Princess is never hidden.
        seen.sort_by_key(|&index| {
            let actor = &self.actors[index];
            (index == HER, actor.health > 0, actor.position.at(now).y as i32)
        });
        seen
    }
}
