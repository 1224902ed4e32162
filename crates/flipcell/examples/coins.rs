//! A whole game: catch the falling coins. The arrows, or a and d, steer, and q quits.
//!
//! Run it with `cargo run -p flipcell --example coins`. `docs/games.md` builds it step by step.

use flipcell::prelude::*;

// Speeds are in units a second.
const PADDLE_SPEED: f64 = 45.0;
const FALL_SPEED: f64 = 16.0;
/// How far from the paddle's centre a coin is still caught.
const REACH: f64 = 6.5;

/// A cell is one unit wide and two tall, so the stage's 60x20 cells are 60x40 units.
const STAGE_WIDTH: f64 = 60.0;
const PADDLE_WIDTH: f64 = 10.0;
const PADDLE_HEIGHT: f64 = 2.0;
const PADDLE_TOP: f64 = 38.0;
const COIN_RADIUS: f64 = 1.5;
/// No coin falls nearer than this to a side.
const COIN_MARGIN: f64 = 3.0;
/// A coin whose centre is this far down has been caught or missed.
const LANDING_Y: f64 = 37.0;

const BACKGROUND: Color = Color::hex(0x15112b);
const GOLD: Color = Color::hex(0xffcc33);

/// The same seed drops the same coins in every game.
const SEED: u64 = 1;

struct Coins {
    /// The x of the paddle's centre.
    paddle: f64,
    coins: Vec<Vec2>,
    score: u32,
    rng: Rng,
}

impl Coins {
    fn new() -> Self {
        Self { paddle: STAGE_WIDTH / 2.0, coins: Vec::new(), score: 0, rng: Rng::new(SEED) }
    }

    fn steer_paddle(&mut self, tick: &Tick) {
        let steering = tick.input().axis("left", "right");
        let moved = self.paddle + PADDLE_SPEED * steering * tick.dt();
        let half_width = PADDLE_WIDTH / 2.0;
        self.paddle = moved.clamp(half_width, STAGE_WIDTH - half_width);
    }

    fn drop_coins(&mut self, tick: &Tick) {
        // `dt` is the tick's length in seconds, so this makes about one new coin a second.
        if self.rng.chance(tick.dt()) {
            let x = self.rng.float(COIN_MARGIN..STAGE_WIDTH - COIN_MARGIN);
            self.coins.push(vec2(x, 0.0));
        }
        for coin in &mut self.coins {
            coin.y += FALL_SPEED * tick.dt();
        }
    }

    fn catch_coins(&mut self) {
        for landed in self.coins.extract_if(.., |coin| coin.y >= LANDING_Y) {
            if (landed.x - self.paddle).abs() < REACH {
                self.score += 1;
            }
        }
    }
}

impl Game for Coins {
    fn stage(&self) -> Stage {
        Stage::new(60, 20).with_background(BACKGROUND)
    }

    // Many terminals report no key releases. There, a latch stays held until the other one ends it.
    fn actions(&self) -> Vec<Action> {
        vec![
            Action::latch("left", [Key::Left, Key::Char('a')]).ended_by("right"),
            Action::latch("right", [Key::Right, Key::Char('d')]).ended_by("left"),
        ]
    }

    fn tick(&mut self, tick: &mut Tick) {
        self.steer_paddle(tick);
        self.drop_coins(tick);
        self.catch_coins();
        if tick.input().pressed('q') {
            tick.quit();
        }
    }

    fn render(&self, _: &View) -> Scene {
        let coins = self.coins.iter().map(|&coin| circle(COIN_RADIUS).at(coin).fill(GOLD));
        let paddle_corner = vec2(self.paddle - PADDLE_WIDTH / 2.0, PADDLE_TOP);
        let paddle = rect(PADDLE_WIDTH, PADDLE_HEIGHT).at(paddle_corner).fill(Color::CYAN);
        let score = text(format!("Score {}", self.score)).color(Color::WHITE).at((1, 0));
        group![coins, paddle, score]
    }
}

fn main() -> flipcell::Result<()> {
    let game = flipcell::run(Coins::new())?;
    println!("You caught {} coins.", game.score);
    Ok(())
}
