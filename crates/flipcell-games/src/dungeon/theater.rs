//! Acts out what the rules have already decided.

use std::collections::VecDeque;

use flipcell::game::{Burst, Particles};
use flipcell::prelude::*;

use super::actor::Actor;
use super::art::{ART, BLOOD};
use super::rules::{Blow, HER, Happening, Loot, Rules};
use crate::panels::{GOLD, PAPER};

/// How many messages are shown.
pub const MESSAGES: usize = 2;
/// How long a dead monster, and an opened chest, take to vanish.
const BODY_FADES: Time = millis(350);
const CHEST_FADES: Time = millis(250);

pub struct Theater {
    /// One for each of the rules' creatures, in the same order.
    pub actors: Vec<Actor>,
    /// Blows not yet shown, in order.
    blows: VecDeque<Blow>,
    /// Whether the attack has begun for the first of those.
    is_swinging: bool,
    pub messages: VecDeque<String>,
    /// Numbers and loot that float up and vanish.
    pub floaters: Vec<Animation<Scene>>,
    pub particles: Particles,
    rng: Rng,
}

impl Theater {
    pub fn new(rules: &Rules, seed: u64, now: Time) -> Self {
        // The bits are flipped so that its draws are not those of the rules.
        let mut rng = Rng::new(!seed);
        let actors = rules.creatures.iter().map(|creature| Actor::new(creature, rng.bits(), now)).collect();
        let messages = VecDeque::from([format!("Level {}. Find the stairs.", rules.depth)]);
        Self {
            actors,
            blows: VecDeque::new(),
            is_swinging: false,
            messages,
            floaters: Vec::new(),
            particles: Particles::new(seed),
            rng,
        }
    }

    /// Whether everything that has happened has been shown.
    pub fn is_caught_up(&self) -> bool {
        self.blows.is_empty()
    }

    /// Starts on a new turn. Blows of the last one that are still to be shown land at once.
    pub fn perform(&mut self, happenings: Vec<Happening>, rules: &Rules, now: Time) {
        if happenings.iter().any(|happening| matches!(happening, Happening::Descended)) {
            *self = Self::new(rules, self.rng.bits(), now);
            return;
        }
        while !self.is_caught_up() {
            self.land(rules, now);
        }
        for happening in happenings {
            match happening {
                Happening::Moved(index) => self.actors[index].walk(rules.creatures[index].tile, now),
                Happening::Woke(index) => self.cue(index, "wake", "The chest is a Mimic!", now),
                Happening::Hid(index) => self.cue(index, "hide", "The Mimic loses interest.", now),
                Happening::Struck(blow) => self.blows.push_back(blow),
                Happening::Opened(index, loot) => self.open(index, loot, now),
                Happening::Descended => {}
            }
        }
        self.face_princess(rules);
    }

    fn face_princess(&mut self, rules: &Rules) {
        let others = self.actors.iter_mut().zip(&rules.creatures).skip(HER + 1);
        for (actor, creature) in others {
            if creature.looks_like_chest() {
                // Every chest faces the same way, so a Mimic that hides must too.
                actor.animator.face(Facing::Right);
            } else if creature.is_alive() {
                actor.turn(f64::from(rules.princess().tile.x - creature.tile.x));
            }
        }
    }

    /// Begins the next attack when its actor is free, and lands it on its marker, or if it is interrupted.
    pub fn tick(&mut self, rules: &Rules, now: Time) {
        let Some(&blow) = self.blows.front() else { return };
        let target = self.actors[blow.target].position.at(now);
        let attacker = &mut self.actors[blow.by];
        // Events are taken even before the swing, so that an earlier attack's marker cannot land this one.
        let has_hit = attacker.animator.events(now).iter().any(|event| event.is_marker("hit"));
        if self.is_swinging {
            if has_hit || attacker.animator.state(now) != "attack" {
                self.land(rules, now);
            }
        } else if !attacker.is_busy(now) {
            attacker.attack(rules.creatures[blow.by].tile, target, now);
            self.is_swinging = true;
        }
    }

    /// Shows what the first blow that is waiting did.
    fn land(&mut self, rules: &Rules, now: Time) {
        let Some(blow) = self.blows.pop_front() else { return };
        self.is_swinging = false;

        let victim = &mut self.actors[blow.target];
        victim.health -= blow.damage;
        let is_fatal = victim.health <= 0;
        victim.animator.send(if is_fatal { "die" } else { "hurt" }, now);
        // The Mimic has frames of its own for being hurt, and it and the Princess have frames for dying.
        if !rules.creatures[blow.target].kind.lurks() {
            victim.flash(now);
            if is_fatal && blow.target != HER {
                victim.fade_out(BODY_FADES, now);
            }
        }

        let feet = victim.position.at(now);
        let drops = if is_fatal { 14 } else { 5 };
        let spray = Burst::new(drops, [PAPER, BLOOD]).gravity(60.0).life(millis(350));
        self.particles.emit(spray, feet - vec2(0.0, 4.0), now);

        let color = if blow.target == HER { BLOOD } else { PAPER };
        let number = text(format!("-{}", blow.damage)).bold().color(color).centered();
        self.float(number.into(), feet, now);
        self.report(blow, is_fatal, rules);
    }

    fn report(&mut self, blow: Blow, is_fatal: bool, rules: &Rules) {
        let attacker = rules.creatures[blow.by].kind.stats();
        let victim = rules.creatures[blow.target].kind.stats();
        let verb = self.rng.pick(attacker.verbs).unwrap_or(&"hits");
        let mut message = format!("The {} {verb} the {} for {}.", attacker.name, victim.name, blow.damage);
        if is_fatal {
            message += &format!(" The {} falls.", victim.name);
        }
        self.say(message);
    }

    fn open(&mut self, chest: usize, loot: Loot, now: Time) {
        let (sprite, message) = match loot {
            Loot::Gold(gold) => (&ART.gold, format!("The chest holds {gold} gold.")),
            Loot::Healing(health) => {
                self.actors[HER].health += health;
                (&ART.potion, format!("The chest holds a potion. It heals {health}."))
            }
        };
        let foot = self.actors[chest].position.at(now);
        self.actors[chest].fade_out(CHEST_FADES, now);
        let glitter = Burst::new(14, [PAPER, GOLD]).direction(200.0..340.0).gravity(50.0);
        self.particles.emit(glitter, foot - vec2(0.0, 5.0), now);
        self.float(sprite.into(), foot + vec2(0.0, 8.0), now);
        self.say(message);
    }

    fn cue(&mut self, index: usize, event: &str, message: &str, now: Time) {
        self.actors[index].animator.send(event, now);
        self.say(message.into());
    }

    /// Shows something rising over the head of whoever stands at `feet`.
    fn float(&mut self, scene: Scene, feet: Vec2, now: Time) {
        let path = tween(feet - vec2(0.0, 10.0), feet - vec2(0.0, 16.0), millis(600)).ease(Ease::OutQuad);
        let rising = path.map(move |at| scene.clone().at(at.round()));
        self.floaters.retain(|floater| floater.duration() > now);
        self.floaters.push(rising.then(Scene::EMPTY.into()).delay(now));
    }

    fn say(&mut self, message: String) {
        self.messages.push_back(message);
        if self.messages.len() > MESSAGES {
            self.messages.pop_front();
        }
    }
}
