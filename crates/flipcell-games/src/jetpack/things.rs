//! Everything that a level holds, as one kind of entity.

use flipcell::game::{Body, Entity, Turn};
use flipcell::prelude::*;

use super::art::{AMBER, ART, FROST, ORANGE, YELLOW};
use super::dragon::Dragon;
use super::field::Shared;
use super::hero::Hero;

/// A thing is removed once its middle is this far left of the field, and a shot also this far right.
const GONE_BEHIND: f64 = 30.0;
const GONE_AHEAD: f64 = 4.0;

/// A little larger than a coin looks.
const COIN_RADIUS: f64 = 2.4;
const SHOT_RADIUS: f64 = 1.5;
const BEAM_RADIUS: f64 = 1.0;
const MAGNET_REACH: f64 = 24.0;
/// Units a second at the magnet, falling to half at the edge of its reach. The hero can always outfly it.
const MAGNET_PULL: f64 = 20.0;

pub enum Thing {
    Hero(Hero),
    Coin(Vec2),
    Beam(Beam),
    Magnet(Vec2),
    Shot(Shot),
    Dragon(Dragon),
}

/// A line of fire between two posts. `to` is never left of `from`.
#[derive(Clone, Copy)]
pub struct Beam {
    pub from: Vec2,
    pub to: Vec2,
}

/// A bullet or a snowball.
#[derive(Clone, Copy)]
pub struct Shot {
    pub at: Vec2,
    /// To the right, on top of the speed of the field.
    pub speed: f64,
    pub is_hostile: bool,
}

impl Thing {
    pub fn position(&self) -> Vec2 {
        match self {
            Self::Hero(hero) => hero.at,
            Self::Dragon(dragon) => dragon.at,
            Self::Shot(shot) => shot.at,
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
            Self::Magnet(at) => pull_hero(*at, shared),
            Self::Shot(shot) => {
                shot.at.x += shot.speed * shared.dt + shared.scrolled;
                is_gone |= shot.at.x > shared.right() + GONE_AHEAD;
            }
            Self::Dragon(dragon) => {
                if let Some(snowball) = dragon.tick(shared) {
                    turn.spawn(Self::Shot(snowball));
                }
            }
            Self::Coin(_) | Self::Beam(_) => {}
        }
        if is_gone {
            turn.remove(turn.id());
        }
    }

    fn body(&self) -> Option<Body> {
        match self {
            Self::Hero(hero) => Some(hero.body()),
            Self::Coin(at) => Some(Body::circle(*at, COIN_RADIUS)),
            Self::Beam(beam) => Some(Body::capsule(beam.from, beam.to, BEAM_RADIUS)),
            Self::Shot(shot) => Some(Body::circle(shot.at, SHOT_RADIUS)),
            Self::Dragon(dragon) => dragon.body(),
            Self::Magnet(_) => None,
        }
    }

    fn layer(&self) -> i32 {
        match self {
            Self::Hero(_) | Self::Shot(_) => 1,
            _ => 0,
        }
    }

    fn render(&self, now: Time) -> Scene {
        let picture: Scene = match self {
            Self::Hero(hero) => hero.animator.render(now),
            Self::Dragon(dragon) => dragon.animator.render(now),
            Self::Coin(_) => ART.coin.at(now).into(),
            Self::Shot(shot) if shot.is_hostile => ART.snowball.at(now).into(),
            Self::Shot(_) => ART.bullet.at(now).into(),
            Self::Magnet(_) => draw_magnet(now),
            Self::Beam(beam) => return beam.draw(now),
        };
        picture.at(self.position().round())
    }
}

impl Beam {
    pub fn middle(self) -> Vec2 {
        (self.from + self.to) / 2.0
    }

    /// It is drawn from the same numbers as its body, so it hurts exactly where it is seen.
    fn draw(self, now: Time) -> Scene {
        const STRIPES: [Color; 4] = [YELLOW, AMBER, ORANGE, AMBER];
        const STRIPE_WIDTH: u64 = 2;
        const MILLIS_PER_STRIPE: u64 = 90;
        const STEEL: Color = Color::hex(0xd8dcea);

        let moved = now.as_millis() / MILLIS_PER_STRIPE;
        let flames = Paint::from_fn(move |point| {
            let stripe = (point.x + point.y) as u64 / STRIPE_WIDTH + moved;
            STRIPES[stripe as usize % STRIPES.len()]
        });
        let post = |end: Vec2| circle(1.6).at(end).fill(STEEL);
        group([line(self.from, self.to, 2.0 * BEAM_RADIUS).fill(flames), post(self.from), post(self.to)])
    }
}

fn pull_hero(magnet: Vec2, shared: &mut Shared) {
    let way = magnet - shared.hero;
    if way.length() < MAGNET_REACH {
        let strength = 1.0 - way.length() / MAGNET_REACH / 2.0;
        shared.pull += way.normalized() * MAGNET_PULL * strength;
    }
}

/// A magnet, in a ring that keeps closing in on it.
fn draw_magnet(now: Time) -> Scene {
    const PERIOD: Time = millis(900);
    let openness = 1.0 - (now % PERIOD).share_of(PERIOD);
    let ring = circle(4.0 + 9.0 * openness).outline(FROST.faded(0.3));
    group([ring, ART.magnet.at(now).into()])
}
