//! A whole game: catch the falling coins.

use flipcell::prelude::*;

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
        self.paddle = (self.paddle + 45.0 * tick.input().axis("left", "right") * tick.dt()).clamp(5.0, 55.0);
        if self.rng.chance(tick.dt()) {
            self.coins.push(vec2(self.rng.float(3.0..57.0), 0.0));
        }
        self.coins.iter_mut().for_each(|coin| coin.y += 16.0 * tick.dt());
        let landed = self.coins.extract_if(.., |coin| coin.y >= 37.0);
        self.score += landed.filter(|coin| (coin.x - self.paddle).abs() < 6.5).count() as u32;
        if tick.input().pressed('q') {
            tick.quit();
        }
    }

    fn render(&self, _: &View) -> Scene {
        group([
            group(self.coins.iter().map(|&coin| circle(1.5).at(coin).fill(Color::hex(0xffcc33)))),
            rect(10.0, 2.0).at((self.paddle - 5.0, 38.0)).fill(Color::CYAN),
            text(format!("Score {}", self.score)).color(Color::WHITE).at((1, 0)),
        ])
    }
}

fn main() -> flipcell::Result<()> {
    let game = flipcell::run(Coins { paddle: 30.0, coins: Vec::new(), score: 0, rng: Rng::new(1) })?;
    println!("You caught {} coins.", game.score);
    Ok(())
}
