//! Draws the dragon so that it can be read: its guard, and the attack that is coming.

use flipcell::prelude::*;

use super::script::{Attack, Guard};
use super::{Dragon, FAN_DEGREES, MOUTH};
use crate::jetpack::art::{ART, FROST, SNOW};
use crate::jetpack::field::FIELD;

const FLUSH: Color = Color::hex(0xff5c8a);
const BEAT: Time = millis(300);
/// The shell flickers back this many seconds before it is whole.
const SHELL_RETURNS: f64 = 0.5;

impl Dragon {
    /// Its picture, around the origin.
    pub fn draw(&self, now: Time) -> Scene {
        let body = self.animator.render(now);
        let is_on_beat = now % BEAT < BEAT / 2;
        let shell = || ellipse(15.0, 11.5).outline(FROST.faded(0.7));
        match self.act.guard {
            _ if self.is_dead() => body,
            Guard::Bare => body,
            Guard::Iced => {
                group([self.draw_attack_warning(), ellipse(15.0, 11.5).fill(FROST.faded(0.14)), shell(), body])
            }
            Guard::Open => {
                let heart = ART.hearts[0].at((-8, -1)).tint(SNOW.faded(if is_on_beat { 0.5 } else { 0.0 }));
                let returning = (self.act_left < SHELL_RETURNS && is_on_beat).then(shell);
                group([body.tint(FLUSH.faded(0.3)), heart, returning.into()])
            }
        }
    }

    /// A glow that swells in its mouth, and the paths that the attack will take.
    fn draw_attack_warning(&self) -> Scene {
        let Some(attack) = self.tell() else { return Scene::EMPTY };
        let progress = 1.0 - self.act_left / self.act.seconds;
        let dashes = |degrees: f64| {
            let way = Vec2::from_degrees(degrees);
            let dash = |number: u8| line(way * f64::from(number * 6), way * f64::from(number * 6 + 2), 0.0);
            group((1..=(progress * 9.0) as u8).map(|number| dash(number).fill(FROST.faded(0.7))))
        };
        let paths = match attack {
            Attack::Snowball => dashes(180.0),
            Attack::Fan => group(FAN_DEGREES.map(dashes)),
            Attack::Icicles => Scene::EMPTY,
            Attack::Breath => rect(FIELD, 6.0).at((-FIELD, -3.0)).fill(FROST.faded(0.15 + 0.25 * progress)),
        };
        group([paths, circle(1.0 + 2.2 * progress).at((-1, 0)).fill(SNOW)]).at(MOUTH)
    }
}
