//! What happens when two things touch.

use flipcell::game::Id;

use super::art::{self, FIRE, ICE};
use super::run::{End, Run};
use super::shot::{Shot, ShotKind};
use super::sounds::SOUNDS;
use super::things::Thing;

const COIN_SCORE: u32 = 1;
const BEAM_SCORE: u32 = 5;

impl Run {
    /// What `actor` does to `other`.
    pub fn collide(&mut self, actor: Id, other: Id) {
        // An earlier collision in this tick may have removed either.
        let Some(first) = self.world.get(actor) else { return };
        let Some(second) = self.world.get(other) else { return };
        let at = second.position();
        let now = self.shared.now;
        match (first, second) {
            (Thing::Hero(_), Thing::Coin(_)) => {
                self.world.remove(other);
                self.score += COIN_SCORE;
                self.particles.emit(art::sparkle(), at, now);
                self.sounds.push(&SOUNDS.coin);
            }
            (Thing::Hero(_), Thing::Beam(_)) if !self.harmless_beams.contains(&other) => {
                // A beam that he was safe from as he entered it stays harmless, too.
                self.harmless_beams.push(other);
                self.hurt_hero();
            }
            (Thing::Hero(_), Thing::Dragon(_)) => self.hurt_hero(),
            (Thing::Hero(_), Thing::Missile(_)) => {
                self.world.remove(other);
                self.particles.emit(art::blast(24, &FIRE), at, now);
                self.sounds.push(&SOUNDS.blast);
                self.hurt_hero();
            }
            (Thing::Hero(_), Thing::Shot(shot)) if shot.is_hostile() => {
                self.world.remove(other);
                self.particles.emit(art::blast(10, &ICE), at, now);
                self.hurt_hero();
            }
            (Thing::Shot(Shot { kind: ShotKind::Bullet, .. }), &Thing::Beam(beam)) => {
                self.world.remove(actor);
                self.world.remove(other);
                self.award(BEAM_SCORE, at);
                self.sounds.push(&SOUNDS.blast);
                for place in [beam.from, at, beam.to] {
                    self.particles.emit(art::blast(10, &FIRE), place, now);
                }
            }
            (Thing::Shot(Shot { kind: ShotKind::Bullet, .. }), Thing::Dragon(dragon)) if dragon.can_be_hurt() => {
                self.world.remove(actor);
                self.hurt_dragon(other);
            }
            (&Thing::Shot(Shot { kind: ShotKind::Bullet, at, .. }), Thing::Dragon(_) | Thing::Missile(_)) => {
                self.world.remove(actor);
                self.particles.emit(art::sparkle(), at, now);
                self.sounds.push(&SOUNDS.clink);
            }
            _ => {}
        }
    }

    fn hurt_hero(&mut self) {
        let real = self.clock.real();
        let now = self.shared.now;
        if self.shield.is_active(real) || !self.safety.trigger(real) {
            return;
        }
        self.lives -= 1;
        self.is_earning_boost_bonus = false;
        self.sounds.push(&SOUNDS.hurt);
        self.camera.shake(2.5, now);
        self.particles.emit(art::blast(18, &FIRE), self.shared.hero, now);
        if let Some(Thing::Hero(hero)) = self.world.get_mut(self.hero) {
            hero.animator.send(if self.lives == 0 { "die" } else { "hurt" }, now);
        }
        if self.lives == 0 {
            self.end(End::OutOfLives);
        }
    }

    fn hurt_dragon(&mut self, id: Id) {
        let now = self.shared.now;
        let Some(Thing::Dragon(dragon)) = self.world.get_mut(id) else { return };
        dragon.wound(&self.shared);
        let at = dragon.at;
        if dragon.is_dead() {
            self.award(self.rules.wound_bonus + self.lives * self.rules.life_bonus, at);
            self.particles.emit(art::blast(90, &ICE), at, now);
            self.camera.shake(3.0, now);
            self.end(End::Won);
        } else {
            self.award(self.rules.wound_bonus, at);
            self.particles.emit(art::blast(16, &ICE), at, now);
            self.camera.shake(1.0, now);
            self.sounds.push(&SOUNDS.roar);
        }
    }
}
