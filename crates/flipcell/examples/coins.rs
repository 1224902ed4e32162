//! A whole game: catch the falling coins.

use flipcell::prelude::*;

const PADDLE_SPEED: f64 = 45.0;
const FALL_SPEED: f64 = 16.0;
/// How far from the paddle's centre a coin is still caught.
const REACH: f64 = 6.5;

struct Coins {
    paddle: f64,
    coins: Vec<Vec2>,
    score: u32,
    rng: Rng,
}

impl Game for Coins {
    fn stage(&self) -> Stage {
        Stage::new(60, 20).with_background(Color::hex(0x15112b))
    }

    fn actions(&self) -> Vec<Action> {
        vec![
            Action::latch("left", [Key::Left, 'a'.into()]).ended_by("right"),
            Action::latch("right", [Key::Right, 'd'.into()]).ended_by("left"),
        ]
    }

    fn tick(&mut self, tick: &mut Tick) {
        let steering = tick.input().axis("left", "right");
        self.paddle = (self.paddle + PADDLE_SPEED * steering * tick.dt()).clamp(5.0, 55.0);

        // About one new coin a second.
        if self.rng.chance(tick.dt()) {
            self.coins.push(vec2(self.rng.float(3.0..57.0), 0.0));
        }
        for coin in &mut self.coins {
            coin.y += FALL_SPEED * tick.dt();
        }
        for landed in self.coins.extract_if(.., |coin| coin.y >= 37.0) {
            if (landed.x - self.paddle).abs() < REACH {
                self.score += 1;
            }
        }

        if tick.input().pressed('q') {
            tick.quit();
        }
    }

    fn render(&self, _: &View) -> Scene {
        let coins = self.coins.iter().map(|&coin| circle(1.5).at(coin).fill(Color::hex(0xffcc33)));
        let paddle = rect(10.0, 2.0).at((self.paddle - 5.0, 38.0)).fill(Color::CYAN);
        let score = text(format!("Score {}", self.score)).color(Color::WHITE).at((1, 0));
        group([group(coins), paddle, score])
    }
}

fn main() -> flipcell::Result<()> {
    let game = flipcell::run(Coins { paddle: 30.0, coins: Vec::new(), score: 0, rng: Rng::new(1) })?;
    println!("You caught {} coins.", game.score);
    Ok(())
}
