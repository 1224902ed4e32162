//! Snake: eat the apples, and do not bite a wall or yourself. The arrows or wasd steer, and Esc pauses.
//!
//! Run it with `cargo run -p flipcell --example snake`. It shows a game on a grid, a panel, and menus.

use std::collections::VecDeque;

use flipcell::game::{Input, Menu};
use flipcell::map::Square;
use flipcell::prelude::*;

// The board is measured in squares. A square is two units each way, which is two columns and one row.
const WIDTH: i32 = 22;
const HEIGHT: i32 = 18;
const SQUARE: f64 = 2.0;

// Speeds are in squares a second.
const FIRST_SPEED: f64 = 7.0;
const SPEED_PER_APPLE: f64 = 0.25;
const TOP_SPEED: f64 = 18.0;
/// Two quick keys make a U-turn, so turns wait in line.
const MOST_WAITING_TURNS: usize = 2;

const BACKGROUND: Color = Color::hex(0x101a14);
const GRASS: Color = Color::hex(0x16241b);
const FENCE: Color = Color::hex(0x5c8a68);
const HEAD: Color = Color::hex(0xd8ff7a);
const NECK: Color = Color::hex(0x7ee05a);
const TAIL: Color = Color::hex(0x1f9e7a);
const APPLE: Color = Color::hex(0xff4d5e);

/// One life of the snake. It knows nothing of keys or pictures.
struct Board {
    /// The head comes first.
    snake: VecDeque<Square>,
    heading: Square,
    turns: VecDeque<Square>,
    /// There is none once the snake fills the board.
    apple: Option<Square>,
    score: u32,
    is_over: bool,
}

impl Board {
    fn new() -> Self {
        let row = HEIGHT / 2;
        Self {
            snake: [5, 4, 3].map(|x| Square::new(x, row)).into(),
            heading: Square::RIGHT,
            turns: VecDeque::new(),
            apple: Some(Square::new(WIDTH - 6, row)),
            score: 0,
            is_over: false,
        }
    }

    /// A snake cannot turn straight back on itself.
    fn turn(&mut self, heading: Square) {
        let last = self.turns.back().copied().unwrap_or(self.heading);
        let is_sideways = heading != last && heading + last != Square::ZERO;
        if is_sideways && self.turns.len() < MOST_WAITING_TURNS {
            self.turns.push_back(heading);
        }
    }

    /// Moves one square, and says whether that reached the apple.
    fn step(&mut self, rng: &mut Rng) -> bool {
        self.heading = self.turns.pop_front().unwrap_or(self.heading);
        let head = self.snake[0] + self.heading;

        // The tip of the tail moves out of the way in time.
        let bites_itself = self.snake.iter().rev().skip(1).any(|&square| square == head);
        let is_on_board = (0..WIDTH).contains(&head.x) && (0..HEIGHT).contains(&head.y);
        if bites_itself || !is_on_board {
            self.is_over = true;
            return false;
        }

        self.snake.push_front(head);
        if self.apple != Some(head) {
            self.snake.pop_back();
            return false;
        }
        self.score += 1;
        let free: Vec<Square> = all_squares().filter(|square| !self.snake.contains(square)).collect();
        self.apple = rng.pick(&free).copied();
        self.is_over = self.apple.is_none();
        true
    }

    fn speed(&self) -> f64 {
        (FIRST_SPEED + SPEED_PER_APPLE * f64::from(self.score)).min(TOP_SPEED)
    }

    fn render(&self) -> Scene {
        let block = |square: Square, color: Color| rect(SQUARE, SQUARE).at(Vec2::from(square) * SQUARE).fill(color);
        let grass = all_squares().filter(|square| (square.x + square.y) % 2 == 0).map(|square| block(square, GRASS));
        let apple = self.apple.map(|square| block(square, APPLE));
        let length = self.snake.len() as f64;
        let body =
            (0..).zip(&self.snake).map(|(index, &square)| block(square, NECK.mix(TAIL, f64::from(index) / length)));
        let face = text(if self.is_over { "xx" } else { "••" }).color(BACKGROUND).background(HEAD);
        group![grass, apple, body, face.at(Vec2::from(self.snake[0]) * SQUARE)]
    }
}

fn all_squares() -> impl Iterator<Item = Square> {
    Square::ZERO.block_to(Square::new(WIDTH - 1, HEIGHT - 1))
}

fn heading_for(key: Key) -> Option<Square> {
    match key {
        Key::Up | Key::Char('w') => Some(Square::UP),
        Key::Down | Key::Char('s') => Some(Square::DOWN),
        Key::Left | Key::Char('a') => Some(Square::LEFT),
        Key::Right | Key::Char('d') => Some(Square::RIGHT),
        _ => None,
    }
}

fn menu(title: impl Into<String>, first_item: &'static str) -> Option<Menu> {
    Some(Menu::new(title, [first_item, "Quit"]).with_colors(Color::hex(0xe8f5e9), NECK, BACKGROUND))
}

struct Snake {
    board: Board,
    /// The snake moves only while there is none.
    menu: Option<Menu>,
    is_paused: bool,
    /// How far it is towards its next step, from 0 to 1.
    progress: f64,
    best: u32,
    rng: Rng,
}

impl Snake {
    fn new(seed: u64) -> Self {
        Self {
            board: Board::new(),
            menu: menu("SNAKE\nArrows steer, Esc pauses", "Play"),
            is_paused: false,
            progress: 0.0,
            best: 0,
            rng: Rng::new(seed),
        }
    }

    fn play(&mut self, tick: &Tick) {
        if wants_pause(tick.input()) {
            self.menu = menu("Paused", "Go on");
            self.is_paused = true;
            return;
        }
        // `keys` has every press in order, so none is lost between two steps.
        for heading in tick.input().keys().iter().filter_map(|&key| heading_for(key)) {
            self.board.turn(heading);
        }

        self.progress += self.board.speed() * tick.dt();
        if self.progress < 1.0 {
            return;
        }
        self.progress -= 1.0;
        if self.board.step(&mut self.rng) {
            self.best = self.best.max(self.board.score);
            tick.play(Sound::coin());
        }
        if self.board.is_over {
            tick.play(Sound::lose());
            self.menu = menu(format!("Game over\nApples: {}", self.board.score), "Play");
        }
    }

    fn close_menu(&mut self) {
        if !self.is_paused {
            self.board = Board::new();
        }
        self.menu = None;
        self.is_paused = false;
        self.progress = 0.0;
    }
}

fn wants_pause(input: &Input) -> bool {
    input.pressed(Key::Esc) || input.lost_focus()
}

impl Game for Snake {
    fn stage(&self) -> Stage {
        // The border takes a cell on each side.
        Stage::new(2 * WIDTH as u16 + 2, HEIGHT as u16 + 2).with_background(BACKGROUND)
    }

    /// Letters cannot shrink, so in a smaller window the game waits.
    fn least_size(&self) -> Size {
        self.stage().size().unwrap_or_default()
    }

    fn tick(&mut self, tick: &mut Tick) {
        let Some(menu) = &mut self.menu else { return self.play(tick) };
        match menu.update(tick.input()) {
            Some("Quit") => tick.quit(),
            Some(_) => self.close_menu(),
            None if menu.is_cancelled() && self.is_paused => self.close_menu(),
            None => {}
        }
    }

    fn render(&self, _: &View) -> Scene {
        let score = text(self.board.score.to_string()).color(APPLE).bold();
        let title = text("Apples ") + score + format!("  Best {}", self.best);
        let field = panel(2 * WIDTH + 2, HEIGHT + 2).color(FENCE).title(title).content(self.board.render());
        group![field, self.menu.as_ref().map(Menu::render)]
    }
}

fn main() -> flipcell::Result<()> {
    flipcell::run(Snake::new(flipcell::term::random_seed()))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use flipcell::game::Event;

    use super::*;

    fn started() -> Session<Snake> {
        let mut session = Session::from(Snake::new(1));
        session.tap(Key::Enter);
        session.step();
        session
    }

    #[test]
    fn an_apple_makes_the_snake_longer() {
        let mut session = started();
        session.run_for(secs(1.7));
        assert_eq!(session.game().board.snake.len(), 4);
        assert!(session.frame().to_string().contains("Apples 1  Best 1"));
    }

    #[test]
    fn the_wall_ends_the_game() {
        let mut session = started();
        session.run_for(secs(3.0));
        assert!(session.frame().to_string().contains("Game over"));
    }

    #[test]
    fn two_quick_keys_make_a_u_turn() {
        let mut session = started();
        session.tap(Key::Up);
        session.tap(Key::Left);
        session.run_for(millis(300));
        assert_eq!(session.game().board.snake[0], Square::new(4, HEIGHT / 2 - 1));
    }

    #[test]
    fn the_snake_cannot_turn_back_on_itself() {
        let mut session = started();
        session.tap(Key::Left);
        session.run_for(millis(300));
        assert_eq!(session.game().board.snake[0], Square::new(7, HEIGHT / 2));
    }

    #[test]
    fn losing_the_focus_pauses_until_esc() {
        let mut session = started();
        session.push(Event::FocusLost);
        session.run_for(secs(9.0));
        session.tap(Key::Esc);
        session.run_for(millis(200));
        assert_eq!(session.game().board.snake[0], Square::new(6, HEIGHT / 2));
    }
}
