//! Tetris: fit the falling pieces into full lines. The arrows move and turn, Space drops, and Esc pauses.
//!
//! Run it with `cargo run -p flipcell --example tetris`. It shows a buffer of pixels as a game's state, and panels.

use flipcell::game::Menu;
use flipcell::map::Square;
use flipcell::prelude::*;

// The well is measured in squares. A square is two units each way, which is two columns and one row.
const WIDTH: i32 = 10;
const HEIGHT: i32 = 20;
const SQUARE: f64 = 2.0;
const WELL_COLS: i32 = 2 * WIDTH + 2;
const SIDE_COLS: i32 = 16;

/// The seconds that a piece takes to fall one square at first, and the share of that which is left at each new level.
const FIRST_FALL: f64 = 0.8;
const FALL_PER_LEVEL: f64 = 0.8;
const LINES_PER_LEVEL: u32 = 10;
/// How long a piece that has landed can still be slid and turned.
const LOCK_DELAY: Time = millis(450);
/// Presses of Space that are closer than this are a held key, which must not drop piece after piece.
const KEY_REPEAT: Time = millis(120);
/// How long full lines flash before they go.
const FLASH: Time = millis(220);
/// The score for clearing so many lines at once, at the first level.
const LINE_SCORES: [u32; 5] = [0, 100, 300, 500, 800];
/// Where a piece that cannot turn in its place is tried next, in order.
const KICKS: [(i32, i32); 6] = [(0, 0), (-1, 0), (1, 0), (0, -1), (-2, 0), (2, 0)];

const BACKGROUND: Color = Color::hex(0x12101f);
const FRAME: Color = Color::hex(0x6c64a8);
const INK: Color = Color::hex(0xf0ecf8);
const GOLD: Color = Color::hex(0xffcc33);

const PIECES: [Piece; 7] = [
    Piece::new(0x3dd6f5, 4, [(0, 1), (1, 1), (2, 1), (3, 1)]),
    Piece::new(0xffd93d, 2, [(0, 0), (1, 0), (0, 1), (1, 1)]),
    Piece::new(0xb86bff, 3, [(1, 0), (0, 1), (1, 1), (2, 1)]),
    Piece::new(0x5ce07a, 3, [(1, 0), (2, 0), (0, 1), (1, 1)]),
    Piece::new(0xff5468, 3, [(0, 0), (1, 0), (1, 1), (2, 1)]),
    Piece::new(0x4d7dff, 3, [(0, 0), (0, 1), (1, 1), (2, 1)]),
    Piece::new(0xff9a3d, 3, [(2, 0), (0, 1), (1, 1), (2, 1)]),
];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Piece {
    color: Color,
    /// The side of the square box that it turns in.
    side: i32,
    /// The column and row of each of its squares in that box.
    shape: [(i32, i32); 4],
    /// Where the top left corner of its box is.
    corner: Square,
}

impl Piece {
    /// A piece at the top of the well.
    const fn new(color: u32, side: i32, shape: [(i32, i32); 4]) -> Self {
        Self { color: Color::hex(color), side, shape, corner: Square::new((WIDTH - side) / 2, 0) }
    }

    fn squares(self) -> [Square; 4] {
        self.shape.map(|place| self.corner + place.into())
    }

    fn moved(self, step: Square) -> Self {
        Self { corner: self.corner + step, ..self }
    }

    /// A quarter turn clockwise, within its box.
    fn turned(self) -> Self {
        Self { shape: self.shape.map(|(x, y)| (self.side - 1 - y, x)), ..self }
    }

    fn render(self) -> Scene {
        group(self.squares().map(|square| rect(1.0, 1.0).at(square).fill(self.color))).scale(SQUARE)
    }
}

/// Deals all seven pieces in a random order, again and again, so that none is ever long in coming.
struct Bag {
    pieces: Vec<Piece>,
    rng: Rng,
}

impl Bag {
    fn deal(&mut self) -> Piece {
        if self.pieces.is_empty() {
            self.pieces.extend(PIECES);
            self.rng.shuffle(&mut self.pieces);
        }
        self.pieces.remove(0)
    }
}

/// One game, from an empty well to a full one.
struct Round {
    /// What has landed, at a pixel a square. It is both the state and the picture.
    well: PixelBuffer,
    bag: Bag,
    piece: Piece,
    next: Piece,
    /// How long the piece has been in its row or, while lines flash, how long they have.
    waited: Time,
    /// How long the piece has been lying on something.
    rested: Time,
    last_space: Option<Time>,
    lines: u32,
    score: u32,
    is_over: bool,
}

impl Round {
    fn new(seed: u64) -> Self {
        let mut bag = Bag { pieces: Vec::new(), rng: Rng::new(seed) };
        Self {
            well: PixelBuffer::new(WIDTH, HEIGHT),
            piece: bag.deal(),
            next: bag.deal(),
            bag,
            waited: Time::ZERO,
            rested: Time::ZERO,
            last_space: None,
            lines: 0,
            score: 0,
            is_over: false,
        }
    }

    fn level(&self) -> u32 {
        1 + self.lines / LINES_PER_LEVEL
    }

    fn is_taken(&self, square: Square) -> bool {
        self.well.get(square.x, square.y) != Color::TRANSPARENT
    }

    /// A piece may stick out of the top of the well, but out of no other side.
    fn fits(&self, piece: Piece) -> bool {
        let is_free = |square: Square| (0..WIDTH).contains(&square.x) && square.y < HEIGHT && !self.is_taken(square);
        piece.squares().into_iter().all(is_free)
    }

    /// Makes this the falling piece, if it fits. It says whether it did.
    fn try_piece(&mut self, piece: Piece) -> bool {
        let fits = self.fits(piece);
        if fits {
            self.piece = piece;
        }
        fits
    }

    /// Where the piece would land.
    fn dropped(&self) -> Piece {
        let mut piece = self.piece;
        while self.fits(piece.moved(Square::DOWN)) {
            piece = piece.moved(Square::DOWN);
        }
        piece
    }

    fn full_rows(&self) -> Vec<i32> {
        (0..HEIGHT).filter(|&y| (0..WIDTH).all(|x| self.is_taken(Square::new(x, y)))).collect()
    }

    fn tick(&mut self, tick: &Tick) {
        self.waited += secs(tick.dt());
        let wants_drop = self.wants_drop(tick);
        if !self.full_rows().is_empty() {
            if self.waited >= FLASH {
                self.clear_rows();
            }
            return;
        }
        for &key in tick.input().keys() {
            self.steer(key);
        }
        if wants_drop {
            self.piece = self.dropped();
            return self.lock(tick);
        }

        let has_landed = self.dropped() == self.piece;
        self.rested = if has_landed { self.rested + secs(tick.dt()) } else { Time::ZERO };
        let fall_time = secs(FIRST_FALL * FALL_PER_LEVEL.powi(self.level() as i32 - 1));
        if self.rested >= LOCK_DELAY {
            self.lock(tick);
        } else if self.waited >= fall_time {
            self.fall();
        }
    }

    /// Many terminals report no key releases, and there every repeat of a held key is a press.
    fn wants_drop(&mut self, tick: &Tick) -> bool {
        if !tick.input().pressed(Key::Space) {
            return false;
        }
        let last_space = self.last_space.replace(tick.time());
        last_space.is_none_or(|last| tick.time() - last > KEY_REPEAT)
    }

    fn steer(&mut self, key: Key) {
        match key {
            Key::Left => _ = self.try_piece(self.piece.moved(Square::LEFT)),
            Key::Right => _ = self.try_piece(self.piece.moved(Square::RIGHT)),
            Key::Down => self.fall(),
            Key::Up => {
                let turned = self.piece.turned();
                let mut places = KICKS.into_iter().map(|kick| turned.moved(kick.into()));
                self.piece = places.find(|&piece| self.fits(piece)).unwrap_or(self.piece);
            }
            _ => {}
        }
    }

    fn fall(&mut self) {
        if self.try_piece(self.piece.moved(Square::DOWN)) {
            self.waited = Time::ZERO;
        }
    }

    /// Makes the piece a part of the well.
    fn lock(&mut self, tick: &Tick) {
        for square in self.piece.squares() {
            self.well.set(square.x, square.y, self.piece.color);
        }
        if self.full_rows().is_empty() {
            tick.play(Sound::thud());
            self.take_next_piece();
        } else {
            tick.play(Sound::powerup());
            self.waited = Time::ZERO;
        }
    }

    fn clear_rows(&mut self) {
        let full_rows = self.full_rows();
        for &row in &full_rows {
            // Above the top row there is nothing, so that one comes out empty.
            for y in (0..=row).rev() {
                for x in 0..WIDTH {
                    self.well.set(x, y, self.well.get(x, y - 1));
                }
            }
        }
        self.score += LINE_SCORES[full_rows.len()] * self.level();
        self.lines += full_rows.len() as u32;
        self.take_next_piece();
    }

    fn take_next_piece(&mut self) {
        self.piece = std::mem::replace(&mut self.next, self.bag.deal());
        self.waited = Time::ZERO;
        self.rested = Time::ZERO;
        self.is_over = !self.fits(self.piece);
    }

    fn render_well(&self) -> Scene {
        let dot = |square: Square| text("·").color(FRAME.mix(BACKGROUND, 0.5)).at(Vec2::from(square) * SQUARE);
        let dots = Square::ZERO.block_to(Square::new(WIDTH - 1, HEIGHT - 1)).map(dot);
        let landed = self.well.at((0, 0)).scale(SQUARE);
        let full_rows = self.full_rows();
        let flashes = full_rows.iter().map(|&row| rect(SQUARE * f64::from(WIDTH), SQUARE).at(cell(0, row)).fill(INK));
        // The ghost shows where the piece would land.
        let ghost = Piece { color: self.piece.color.mix(BACKGROUND, 0.75), ..self.dropped() };
        let falling = full_rows.is_empty().then(|| group![ghost.render(), self.piece.render()]);
        group![dots, landed, falling, flashes]
    }

    fn render(&self) -> Scene {
        let well = panel(WELL_COLS, HEIGHT + 2).color(FRAME).content(self.render_well());
        let side = |title: &str, rows: i32| panel(SIDE_COLS, rows).color(FRAME).title(text(title).color(INK));

        let next = Piece { corner: Square::ZERO, ..self.next }.render().at(cell(SIDE_COLS / 2 - 1 - self.next.side, 1));
        let figure =
            |name: &str, value: u32| text(format!(" {name}")) + text(format!("{value:>7}\n")).color(GOLD).bold();
        let figures = figure("Score", self.score) + figure("Lines", self.lines) + figure("Level", self.level());
        let keys = text(" ← →    move\n ↑      turn\n ↓      lower\n Space  drop\n Esc    pause");
        group![
            well,
            side("Next", 6).content(next).at(cell(WELL_COLS, 0)),
            side("", 5).content(figures.color(INK)).at(cell(WELL_COLS, 6)),
            side("Keys", 7).content(keys.color(FRAME.mix(INK, 0.4))).at(cell(WELL_COLS, 11)),
        ]
    }
}

struct Tetris {
    round: Round,
    /// The pieces fall only while there is none.
    menu: Option<Menu>,
    is_paused: bool,
    rng: Rng,
}

impl Tetris {
    fn new(seed: u64) -> Self {
        let menu = Some(Menu::new("TETRIS", ["Play", "Quit"]));
        Self { round: Round::new(seed), menu, is_paused: false, rng: Rng::new(seed) }
    }

    fn play(&mut self, tick: &Tick) {
        if tick.input().pressed(Key::Esc) || tick.input().lost_focus() {
            self.menu = Some(Menu::new("Paused", ["Go on", "Quit"]));
            self.is_paused = true;
            return;
        }
        self.round.tick(tick);
        if self.round.is_over {
            tick.play(Sound::lose());
            self.menu = Some(Menu::new(format!("Game over\nScore {}", self.round.score), ["Play again", "Quit"]));
        }
    }

    fn close_menu(&mut self) {
        if self.round.is_over {
            self.round = Round::new(self.rng.bits());
        }
        self.menu = None;
        self.is_paused = false;
    }
}

impl Game for Tetris {
    fn stage(&self) -> Stage {
        Stage::new((WELL_COLS + SIDE_COLS) as u16, HEIGHT as u16 + 2).with_background(BACKGROUND)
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
        group![self.round.render(), self.menu.as_ref().map(Menu::render)]
    }
}

fn main() -> flipcell::Result<()> {
    flipcell::run(Tetris::new(flipcell::term::random_seed()))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A game whose first piece is the long one.
    fn started() -> Session<Tetris> {
        let mut session = Session::from(Tetris::new(1));
        session.tap(Key::Enter);
        session.step();
        session.game_mut().round.piece = PIECES[0];
        session
    }

    fn press(session: &mut Session<Tetris>, keys: impl IntoIterator<Item = Key>) {
        for key in keys {
            session.tap(key);
            session.step();
        }
    }

    /// The bottom two rows of the well.
    fn floor(session: &Session<Tetris>) -> [String; 2] {
        let letter = |x, y| if session.game().round.is_taken(Square::new(x, y)) { '#' } else { '.' };
        [HEIGHT - 2, HEIGHT - 1].map(|y| (0..WIDTH).map(|x| letter(x, y)).collect())
    }

    #[test]
    fn a_piece_that_is_left_alone_lands() {
        let mut session = started();
        session.run_for(secs(16.0));
        assert_eq!(floor(&session), ["..........", "...####..."]);
    }

    #[test]
    fn a_piece_turns_away_from_a_wall() {
        let mut session = started();
        press(&mut session, [Key::Up]);
        press(&mut session, [Key::Left; 9]);
        press(&mut session, [Key::Up, Key::Space]);
        assert_eq!(floor(&session), ["..........", "####......"]);
    }

    #[test]
    fn a_full_line_goes_and_what_is_above_it_falls() {
        let mut session = started();
        for (x, y) in [(0, 19), (1, 19), (2, 19), (7, 19), (8, 19), (9, 19), (9, 18)] {
            session.game_mut().round.well.set(x, y, GOLD);
        }
        press(&mut session, [Key::Space]);
        session.run_for(millis(300));
        assert_eq!(floor(&session), ["..........", ".........#"]);
        assert!(session.frame().to_string().contains("Score    100"));
    }

    #[test]
    fn seven_pieces_in_a_row_are_all_different() {
        let mut bag = Bag { pieces: Vec::new(), rng: Rng::new(5) };
        let dealt = [(); 7].map(|()| bag.deal());
        assert!(PIECES.iter().all(|piece| dealt.contains(piece)));
    }

    #[test]
    fn holding_space_drops_one_piece() {
        let mut session = started();
        press(&mut session, [Key::Space; 20]);
        assert_eq!(floor(&session), ["..........", "...####..."]);
    }

    #[test]
    fn a_full_well_ends_the_game() {
        let mut session = started();
        for _ in 0..20 {
            session.tap(Key::Space);
            session.run_for(millis(200));
        }
        assert!(session.frame().to_string().contains("Game over"));
    }
}
