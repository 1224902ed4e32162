//! The entities.

use flipcell::game::{Body, Entity, Turn};
use flipcell::prelude::*;

use super::art::{ART, FIRE, ICE};

/// The width of the world that the rules know about. A wider window only shows more of what is coming.
pub const FIELD: f64 = 80.0;
/// The sky and the floor.
pub const TOP: f64 = 4.0;
pub const BOTTOM: f64 = 44.0;
/// From the hero's centre to his feet.
const STATURE: f64 = 4.0;
const GRAVITY: f64 = 90.0;
const THRUST: f64 = 150.0;
const FASTEST_CLIMB: f64 = 30.0;
const FASTEST_FALL: f64 = 38.0;
const SIDEWAYS: f64 = 28.0;
pub const BEAM_RADIUS: f64 = 1.0;
const MAGNET_REACH: f64 = 24.0;
/// Units a second at the magnet, falling to half at the edge of its reach. The hero can always outfly it.
const MAGNET_PULL: f64 = 20.0;
const DRAGON_CLIMB: f64 = 13.0;
const BETWEEN_SNOWBALLS: f64 = 1.7;

/// What every entity can see during a tick.
#[derive(Default)]
pub struct Shared {
    pub now: Time,
    pub dt: f64,
    /// The left edge of the field, and how far it has just moved.
    pub left: f64,
    pub scrolled: f64,
    pub steer: Vec2,
    pub hero: Vec2,
    /// The magnets' pull, which the hero takes on his next turn.
    pub pull: Vec2,
}

pub struct Hero {
    pub at: Vec2,
    pub fall: f64,
    pub animator: Animator,
}

pub struct Dragon {
    pub at: Vec2,
    pub health: u32,
    pub reload: f64,
    pub animator: Animator,
}

/// A bullet or a snowball.
#[derive(Clone, Copy)]
pub struct Shot {
    pub at: Vec2,
    pub speed: f64,
    pub is_hostile: bool,
}

pub enum Thing {
    Hero(Hero),
    Coin(Vec2),
    Beam(Vec2, Vec2),
    Magnet(Vec2),
    Shot(Shot),
    Dragon(Dragon),
}

impl Hero {
    pub fn new() -> Self {
        Self { at: vec2(16.0, BOTTOM - STATURE), fall: 0.0, animator: ART.hero.animator() }
    }

    fn tick(&mut self, shared: &mut Shared) {
        let Shared { dt, steer, left, .. } = *shared;
        let push = if steer.y < 0.0 { -THRUST } else { GRAVITY * (1.0 + steer.y) };
        self.fall = (self.fall + push * dt).clamp(-FASTEST_CLIMB, FASTEST_FALL);
        let free = self.at + (vec2(steer.x * SIDEWAYS, self.fall) + std::mem::take(&mut shared.pull)) * dt;
        let (highest, lowest) = (TOP + STATURE, BOTTOM - STATURE);
        self.at = vec2((free.x + shared.scrolled).clamp(left + 4.0, left + FIELD - 4.0), free.y.clamp(highest, lowest));
        if self.at.y != free.y {
            self.fall = 0.0;
        }
        shared.hero = self.at;
        if self.animator.state(shared.now) != "hurt" {
            self.animator.send(
                if steer.y < 0.0 {
                    "thrust"
                } else if self.at.y == lowest {
                    "land"
                } else {
                    "drop"
                },
                shared.now,
            );
        }
    }
}

impl Dragon {
    pub const HEALTH: u32 = 5;

    pub fn new(left: f64) -> Self {
        Self { at: vec2(left + FIELD + 30.0, 16.0), health: Self::HEALTH, reload: 3.0, animator: ART.dragon.animator() }
    }

    /// Follows the hero's height, and gives the snowball that it throws, if it does.
    fn tick(&mut self, shared: &Shared) -> Option<Shot> {
        let toward = |gap: f64, speed: f64| gap.clamp(-speed * shared.dt, speed * shared.dt);
        let height = if self.health == 0 { BOTTOM } else { shared.hero.y + 2.0 };
        self.at.x += shared.scrolled;
        self.at += vec2(
            toward(shared.left + FIELD - 13.0 - self.at.x, 20.0),
            toward(height.min(BOTTOM - 7.0) - self.at.y, DRAGON_CLIMB),
        );
        self.reload -= shared.dt;
        (self.reload <= 0.0 && self.health > 0).then(|| {
            // It grows angrier as it is hurt.
            self.reload = BETWEEN_SNOWBALLS - 0.15 * f64::from(Self::HEALTH - self.health);
            self.animator.send("spit", shared.now);
            Shot { at: self.at + vec2(-12.0, -1.0), speed: -38.0, is_hostile: true }
        })
    }
}

impl Thing {
    pub fn position(&self) -> Vec2 {
        match self {
            Self::Hero(Hero { at, .. }) | Self::Dragon(Dragon { at, .. }) | Self::Shot(Shot { at, .. }) => *at,
            Self::Coin(at) | Self::Magnet(at) => *at,
            Self::Beam(from, to) => (*from + *to) / 2.0,
        }
    }
}

impl Entity<Shared, Thing> for Thing {
    fn tick(&mut self, turn: &mut Turn<'_, Shared, Thing>) {
        let shared = turn.shared();
        let mut is_gone = self.position().x < shared.left - 30.0;
        match self {
            Self::Hero(hero) => hero.tick(shared),
            Self::Magnet(at) => {
                let way = *at - shared.hero;
                if way.length() < MAGNET_REACH {
                    shared.pull += way.normalized() * MAGNET_PULL * (1.0 - way.length() / MAGNET_REACH / 2.0);
                }
            }
            Self::Shot(shot) => {
                shot.at.x += shot.speed * shared.dt + shared.scrolled;
                is_gone |= shot.at.x > shared.left + FIELD + 4.0;
            }
            Self::Dragon(dragon) => _ = dragon.tick(shared).map(|snowball| turn.spawn(Self::Shot(snowball))),
            Self::Coin(_) | Self::Beam(..) => {}
        }
        if is_gone {
            turn.remove(turn.id());
        }
    }

    fn body(&self) -> Option<Body> {
        match self {
            // The hero is a little smaller than he looks, and coins a little larger.
            Self::Hero(hero) => Some(Body::rect(hero.at, (4, 6))),
            Self::Coin(at) => Some(Body::circle(*at, 2.4)),
            Self::Beam(from, to) => Some(Body::capsule(*from, *to, BEAM_RADIUS)),
            Self::Shot(shot) => Some(Body::circle(shot.at, 1.5)),
            Self::Dragon(dragon) => (dragon.health > 0).then(|| Body::rect(dragon.at, (18, 12))),
            Self::Magnet(_) => None,
        }
    }

    fn layer(&self) -> i32 {
        i32::from(matches!(self, Self::Hero(_) | Self::Shot(_)))
    }

    fn render(&self, now: Time) -> Scene {
        let picture: Scene = match self {
            Self::Hero(Hero { animator, .. }) | Self::Dragon(Dragon { animator, .. }) => animator.render(now),
            Self::Coin(_) => ART.coin.at(now).into(),
            Self::Shot(shot) => if shot.is_hostile { &ART.snowball } else { &ART.bullet }.at(now).into(),
            Self::Magnet(_) => {
                let closing = 1.0 - (now % millis(900)).share_of(millis(900));
                group([circle(4.0 + 9.0 * closing).outline(ICE[1].faded(0.3)), ART.magnet.at(now).into()])
            }
            Self::Beam(from, to) => return beam(*from, *to, now),
        };
        picture.at(self.position().round())
    }
}

/// A beam is drawn from the same numbers as its body, so it hurts exactly where it is seen.
fn beam(from: Vec2, to: Vec2, now: Time) -> Scene {
    let flicker = now.as_millis() / 90;
    let flames =
        Paint::from_fn(move |point| FIRE[[0, 1, 2, 1][((point.x + point.y) as u64 / 2 + flicker) as usize % 4]]);
    let post = |end: Vec2| circle(1.6).at(end).fill(Color::hex(0xd8dcea));
    group([line(from, to, 2.0 * BEAM_RADIUS).fill(flames), post(from), post(to)])
}
