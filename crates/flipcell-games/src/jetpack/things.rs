//! Everything that a course holds, as one kind of entity.

use flipcell::game::{Body, Entity, Turn};
use flipcell::prelude::*;

use super::art::{ART, FROST};
use super::beam::Beam;
use super::dragon::Dragon;
use super::field::Shared;
use super::hero::Hero;
use super::missile::{Approach, Missile};
use super::shot::Shot;

/// A thing is removed once its middle is this far left of the field.
const GONE_BEHIND: f64 = 30.0;
/// A little larger than a coin looks.
const COIN_RADIUS: f64 = 2.4;
const MAGNET_REACH: f64 = 24.0;

#[derive(Clone)]
pub enum Thing {
    Hero(Hero),
    Coin(Vec2),
    Beam(Beam),
    Magnet(Vec2),
    Missile(Missile),
    Shot(Shot),
    Dragon(Dragon),
}

impl Thing {
    pub fn position(&self) -> Vec2 {
        match self {
            Self::Hero(hero) => hero.at,
            Self::Dragon(dragon) => dragon.at,
            Self::Shot(shot) => shot.at,
            Self::Missile(missile) => missile.at,
            Self::Coin(at) | Self::Magnet(at) => *at,
            Self::Beam(beam) => beam.middle(),
        }
    }
}

impl Entity<Shared, Thing> for Thing {
    fn tick(&mut self, turn: &mut Turn<'_, Shared, Thing>) {
        let shared = turn.shared();
        let mut is_gone = self.position().x < shared.left - GONE_BEHIND;
        match self {
            Self::Hero(hero) => hero.tick(shared),
            Self::Beam(beam) => beam.tick(shared),
            Self::Magnet(at) => shared.pull += pull(*at, shared.hero, shared.magnet_pull),
            Self::Missile(missile) => missile.tick(shared),
            Self::Shot(shot) => {
                shot.tick(shared);
                is_gone |= shot.has_left(shared);
            }
            Self::Dragon(dragon) => {
                for shot in dragon.tick(shared) {
                    turn.spawn(Self::Shot(shot));
                }
            }
            Self::Coin(_) => {}
        }
        if is_gone {
            turn.remove(turn.id());
        }
    }

    fn body(&self) -> Option<Body> {
        match self {
            Self::Hero(hero) => Some(hero.body()),
            Self::Coin(at) => Some(Body::circle(*at, COIN_RADIUS)),
            Self::Beam(beam) => Some(beam.body()),
            Self::Missile(missile) => missile.body(),
            Self::Shot(shot) => shot.body(),
            Self::Dragon(dragon) => dragon.body(),
            Self::Magnet(_) => None,
        }
    }

    fn layer(&self) -> i32 {
        match self {
            Self::Hero(_) | Self::Shot(_) | Self::Missile(_) => 1,
            _ => 0,
        }
    }

    fn render(&self, now: Time) -> Scene {
        let picture: Scene = match self {
            Self::Hero(hero) => hero.animator.render(now),
            Self::Dragon(dragon) => dragon.draw(now),
            Self::Coin(_) => ART.coin.at(now).into(),
            Self::Shot(shot) => shot.draw(now),
            Self::Missile(missile) if missile.approach == Approach::Far => Scene::EMPTY,
            Self::Missile(_) => ART.missile.at(now).into(),
            Self::Magnet(_) => draw_magnet(now),
            Self::Beam(beam) => return beam.draw(now),
        };
        picture.at(self.position().round())
    }
}

/// The velocity that a magnet of this strength adds to the hero's.
pub fn pull(magnet: Vec2, hero: Vec2, strength: f64) -> Vec2 {
    let way = magnet - hero;
    if way.length() >= MAGNET_REACH {
        return Vec2::ZERO;
    }
    way.normalized() * strength * (1.0 - way.length() / MAGNET_REACH / 2.0)
}

/// A magnet, in a ring that keeps closing in on it.
fn draw_magnet(now: Time) -> Scene {
    const PERIOD: Time = millis(900);
    let openness = 1.0 - (now % PERIOD).share_of(PERIOD);
    let ring = circle(4.0 + 9.0 * openness).outline(FROST.faded(0.3));
    group([ring, ART.magnet.at(now).into()])
}
