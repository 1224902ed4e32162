//! What the dragon does, act by act.

pub struct Script {
    pub entrance: Act,
    /// The acts that it goes round, for each number of wounds.
    pub phases: [&'static [Act]; 5],
    /// What a wound makes it do at once, before the next phase. Without one, it carries on.
    pub recoil: Option<Act>,
    /// How fast it changes height.
    pub climb_speed: f64,
    pub snowball_speed: f64,
    /// How many seconds it shudders when it is beaten, before it shatters.
    pub dying_seconds: f64,
}

#[derive(Clone, Copy)]
pub struct Act {
    pub seconds: f64,
    pub height: Height,
    pub guard: Guard,
    /// What it does as the act ends. If it holds its height until then, that is shown beforehand.
    pub attack: Option<Attack>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Height {
    OfHero,
    Held,
    /// High if the hero is low as the act begins, and otherwise low.
    AwayFromHero,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guard {
    /// It has no armour at all.
    Bare,
    /// Bullets glance off a shell of ice.
    Iced,
    /// The shell is down, and it is out of breath.
    Open,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attack {
    Snowball,
    Fan,
    Icicles,
    Breath,
}

const fn chase_and_spit(seconds: f64) -> Act {
    Act { seconds, height: Height::OfHero, guard: Guard::Bare, attack: Some(Attack::Snowball) }
}

/// It grows angrier as it is hurt, and each wound shortens the wait.
const fn after_wounds(wounds: f64) -> Act {
    chase_and_spit(1.7 - 0.15 * wounds)
}

pub static FIRST: Script = Script {
    entrance: chase_and_spit(3.0),
    phases: [
        &[after_wounds(0.0)],
        &[after_wounds(1.0)],
        &[after_wounds(2.0)],
        &[after_wounds(3.0)],
        &[after_wounds(4.0)],
    ],
    recoil: None,
    climb_speed: 13.0,
    snowball_speed: 38.0,
    dying_seconds: 0.0,
};

const fn chase(seconds: f64) -> Act {
    Act { seconds, height: Height::OfHero, guard: Guard::Iced, attack: None }
}

const fn hold(seconds: f64) -> Act {
    Act { height: Height::Held, ..chase(seconds) }
}

const fn wind_up(attack: Attack, seconds: f64) -> Act {
    Act { attack: Some(attack), ..hold(seconds) }
}

const fn rest_unguarded(seconds: f64) -> Act {
    Act { seconds, height: Height::Held, guard: Guard::Open, attack: None }
}

const SNOWBALL: Act = wind_up(Attack::Snowball, 0.5);
const FAN: Act = wind_up(Attack::Fan, 0.7);
const ICICLES: Act = wind_up(Attack::Icicles, 0.6);
const BREATH: Act = wind_up(Attack::Breath, 0.9);
/// It stays where it is for as long as its breath lasts.
const EXHALE: Act = hold(1.0);
const RETREAT: Act = Act { height: Height::AwayFromHero, ..chase(1.0) };

/// Each phase brings one new attack, and ends with a chance to hurt it.
pub static SECOND: Script = Script {
    entrance: chase(2.2),
    phases: [
        &[chase(0.8), SNOWBALL, chase(0.8), SNOWBALL, RETREAT, rest_unguarded(3.0)],
        &[chase(0.8), FAN, chase(1.0), SNOWBALL, chase(0.8), FAN, RETREAT, rest_unguarded(2.8)],
        &[chase(0.6), ICICLES, chase(1.4), SNOWBALL, chase(0.6), ICICLES, chase(0.8), RETREAT, rest_unguarded(2.6)],
        &[chase(1.0), BREATH, EXHALE, chase(0.8), FAN, chase(1.0), BREATH, EXHALE, RETREAT, rest_unguarded(2.4)],
        &[
            chase(0.8),
            BREATH,
            EXHALE,
            ICICLES,
            chase(0.8),
            FAN,
            chase(0.8),
            BREATH,
            EXHALE,
            RETREAT,
            rest_unguarded(2.2),
        ],
    ],
    recoil: Some(hold(0.8)),
    climb_speed: 22.0,
    snowball_speed: 46.0,
    dying_seconds: 1.6,
};
