//! Acts out what the rules have already decided.

use std::collections::VecDeque;

use flipcell::game::{Burst, Particles};
use flipcell::prelude::*;

use super::bestiary::{ART, KINDS};
use super::map::Tile;
use super::rules::{Blow, HER, Happening, Loot, Rules};
use crate::{GOLD, PAPER};

pub const TILE: f64 = 8.0;
pub const MESSAGES: usize = 2;
const BLOOD: Color = Color::hex(0xff5566);

/// Where on a tile a creature's feet are.
pub fn feet((x, y): Tile) -> Vec2 {
    vec2(f64::from(x) + 0.5, f64::from(y) + 1.0) * TILE
}

/// One creature as it appears, which may lag behind what it is.
pub struct Actor {
    pub animator: Animator,
    pub position: Animation<Vec2>,
    pub health: i32,
    /// A flash on being hit, or a fade on dying.
    pub tint: Animation<Color>,
    pub opacity: Animation<f64>,
}

pub struct Theater {
    pub actors: Vec<Actor>,
    /// Blows not yet shown, in order, and whether the first one's attack has begun.
    blows: VecDeque<Blow>,
    is_swinging: bool,
    pub messages: VecDeque<String>,
    /// Numbers and loot that float up and vanish.
    pub floaters: Vec<Animation<Scene>>,
    pub particles: Particles,
    rng: Rng,
}

impl Theater {
    pub fn new(rules: &Rules, seed: u64, now: Time) -> Self {
        let mut rng = Rng::new(!seed);
        let actor = |creature: &super::rules::Creature| Actor {
            animator: ART.characters[creature.kind].animator().seed(rng.bits()).starting_at(now),
            position: Animation::still(feet(creature.tile)),
            health: creature.health,
            tint: Animation::still(Color::TRANSPARENT),
            opacity: Animation::still(1.0),
        };
        let actors = rules.creatures.iter().map(actor).collect();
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
            return *self = Self::new(rules, self.rng.bits(), now);
        }
        while !self.is_caught_up() {
            self.land(rules, now);
        }
        for happening in happenings {
            match happening {
                Happening::Moved(index) => self.walk(index, rules.creatures[index].tile, now),
                Happening::Woke(index) => self.cue(index, "wake", "The chest is a Mimic!", now),
                Happening::Hid(index) => self.cue(index, "hide", "The Mimic loses interest.", now),
                Happening::Struck(blow) => self.blows.push_back(blow),
                Happening::Opened(index, loot) => self.open(index, loot, now),
                Happening::Descended => {}
            }
        }
        let her = rules.creatures[HER].tile;
        for (actor, creature) in
            self.actors.iter_mut().zip(&rules.creatures).skip(1).filter(|(_, creature)| creature.health > 0)
        {
            // Every chest faces the same way, so a Mimic that hides must too.
            turn(actor, if creature.looks_like_chest() { 1.0 } else { (her.0 - creature.tile.0).into() });
        }
    }

    /// Begins the next attack when its actor is free, and lands it on its marker, or if it is interrupted.
    pub fn tick(&mut self, rules: &Rules, now: Time) {
        let Some(&Blow { by, target, .. }) = self.blows.front() else { return };
        let (toward, actor) = (self.actors[target].position.at(now), &mut self.actors[by]);
        let has_hit = actor.animator.events(now).iter().any(|event| event.is_marker("hit"));
        if self.is_swinging && (has_hit || actor.animator.state(now) != "attack") {
            self.land(rules, now);
        } else if !self.is_swinging && !matches!(actor.animator.state(now), "hurt" | "walk" | "waking") {
            actor.animator.send("attack", now);
            let home = feet(rules.creatures[by].tile);
            let lunge = tween(home, home + (toward - home) * 0.3, (actor.animator.cycle_end(now) - now) / 2);
            actor.position = lunge.ease(Ease::InCubic).ping_pong().delay(now);
            turn(actor, toward.x - home.x);
            self.is_swinging = true;
        }
    }

    fn land(&mut self, rules: &Rules, now: Time) {
        let Some(Blow { by, target, damage }) = self.blows.pop_front() else { return };
        self.is_swinging = false;
        let ([attacker, victim], actor) =
            ([by, target].map(|index| &KINDS[rules.creatures[index].kind]), &mut self.actors[target]);
        actor.health -= damage;
        let (at, is_dead) = (actor.position.at(now), actor.health <= 0);
        actor.animator.send(if is_dead { "die" } else { "hurt" }, now);
        let flash = tween(BLOOD, Color::TRANSPARENT, millis(220));
        actor.tint = if victim.lurks { actor.tint.clone() } else { flash.delay(now) };
        if is_dead && target != HER && !victim.lurks {
            actor.opacity = tween(1.0, 0.0, millis(350)).delay(now);
        }
        self.particles.emit(
            Burst::new(if is_dead { 14 } else { 5 }, [PAPER, BLOOD]).gravity(60.0).life(millis(350)),
            at - vec2(0.0, 4.0),
            now,
        );
        self.float(
            text(format!("-{damage}")).bold().color(if target == HER { BLOOD } else { PAPER }).centered().into(),
            at,
            now,
        );
        let verb = self.rng.pick(attacker.verbs).unwrap_or(&"hits");
        let end = if is_dead { format!(" The {} falls.", victim.name) } else { String::new() };
        self.say(format!("The {} {verb} the {} for {damage}.{end}", attacker.name, victim.name));
    }

    /// The glide lasts exactly as long as the walk, so that one never shows without the other.
    fn walk(&mut self, index: usize, to: Tile, now: Time) {
        let actor = &mut self.actors[index];
        let from = actor.position.at(now);
        actor.animator.send("walk", now);
        actor.position = tween(from, feet(to), actor.animator.cycle_end(now) - now).delay(now);
        turn(actor, feet(to).x - from.x);
    }

    fn open(&mut self, chest: usize, loot: Loot, now: Time) {
        let (sprite, message) = match loot {
            Loot::Gold(gold) => (&ART.gold, format!("The chest holds {gold} gold.")),
            Loot::Healing(health) => {
                self.actors[HER].health += health;
                (&ART.potion, format!("The chest holds a potion. It heals {health}."))
            }
        };
        let at = self.actors[chest].position.at(now);
        self.actors[chest].opacity = tween(1.0, 0.0, millis(250)).delay(now);
        self.particles.emit(
            Burst::new(14, [PAPER, GOLD]).direction(200.0..340.0).gravity(50.0),
            at - vec2(0.0, 5.0),
            now,
        );
        self.float(sprite.into(), at + vec2(0.0, 8.0), now);
        self.say(message);
    }

    fn cue(&mut self, index: usize, event: &str, message: &str, now: Time) {
        self.actors[index].animator.send(event, now);
        self.say(message.into());
    }

    fn float(&mut self, scene: Scene, from: Vec2, now: Time) {
        let rise = tween(from - vec2(0.0, 10.0), from - vec2(0.0, 16.0), millis(600)).ease(Ease::OutQuad);
        self.floaters.retain(|floater| floater.duration() > now);
        self.floaters.push(rise.map(move |at| scene.clone().at(at.round())).then(Scene::EMPTY.into()).delay(now));
    }

    fn say(&mut self, message: String) {
        self.messages.push_back(message);
        self.messages.drain(..self.messages.len().saturating_sub(MESSAGES));
    }
}

fn turn(actor: &mut Actor, toward: f64) {
    if toward.abs() > 0.5 {
        actor.animator.face(if toward < 0.0 { Facing::Left } else { Facing::Right });
    }
}
