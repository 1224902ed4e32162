//! A small roguelike: go down three floors, and slay the dragon. `q` quaffs a potion, and `Q` quits.
//!
//! Run it with `cargo run -p flipcell --example roguelike`. It shows a grid of cells, spans, a log, sight and paths.

mod level;

use std::collections::BTreeSet;

use flipcell::Text;
use flipcell::game::Menu;
use flipcell::map::{Square, diagonal_path, field_of_view};
use flipcell::prelude::*;
use level::{DRAGON, HEIGHT, LAST_DEPTH, Level, Monster, WIDTH};

const SCREEN: Size = Size::new(80, 23);
const SIGHT: u32 = 7;
const FULL_HEALTH: i32 = 24;
const POTION_HEALS: i32 = 12;
/// The hero grows stronger after each so many kills.
const KILLS_PER_STRENGTH: i32 = 5;

const BACKGROUND: Color = Color::hex(0x0e0c16);
const FRAME: Color = Color::hex(0x5a5484);
const INK: Color = Color::hex(0xd9d4e8);
/// What has been seen, but is out of sight now.
const REMEMBERED: Color = Color::hex(0x413b60);
const TORCH: Color = Color::hex(0xffc070);
const GOLD: Color = Color::hex(0xffdd55);
const BLOOD: Color = Color::hex(0xff5468);
const POTION: Color = Color::hex(0xff7ad9);

/// One descent, from the entrance to the dragon or to death.
struct Run {
    level: Level,
    depth: i32,
    hero: Square,
    health: i32,
    potions: u32,
    kills: i32,
    in_sight: BTreeSet<Square>,
    /// The map as the hero remembers it. Each turn writes on it, and nothing is ever rubbed out.
    memory: CellGrid,
    log: Log,
    rng: Rng,
}

impl Run {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let level = Level::new(1, &mut rng);
        let mut run = Self {
            hero: level.start,
            level,
            depth: 1,
            health: FULL_HEALTH,
            potions: 1,
            kills: 0,
            in_sight: BTreeSet::new(),
            memory: CellGrid::new(WIDTH, HEIGHT),
            log: Log::new(),
            rng,
        };
        run.log.push(
            text("A ") + name_of(&DRAGON) + " sleeps two floors below. Find the stairs, " + text(">").color(GOLD) + ".",
        );
        run.look();
        run
    }

    fn strength(&self) -> i32 {
        4 + self.kills / KILLS_PER_STRENGTH
    }

    /// How the run has ended, if it has.
    fn ending(&self) -> Option<&'static str> {
        let has_dragon = self.level.monsters.iter().any(|monster| monster.name == DRAGON.name);
        if self.health <= 0 {
            Some("You have died")
        } else {
            (self.depth == LAST_DEPTH && !has_dragon).then_some("The dragon is slain!")
        }
    }

    /// The hero walks or strikes, and then the monsters answer. A step of zero waits.
    fn step(&mut self, step: Square) {
        let target = self.hero + step;
        if let Some(index) = self.level.monster_at(target) {
            self.strike(index);
        } else if Some(target) == self.level.stairs {
            return self.descend();
        } else if self.level.floor.contains(&target) {
            self.hero = target;
            for _ in self.level.potions.extract_if(.., |&mut place| place == target) {
                self.potions += 1;
                self.log.push(text("You pick up a ") + text("potion").color(POTION) + ".");
            }
        } else {
            // Walking into a wall takes no turn.
            return;
        }
        self.look();
        self.move_monsters();
    }

    fn strike(&mut self, index: usize) {
        let damage = self.rng.int(2..self.strength() + 1);
        let monster = &mut self.level.monsters[index];
        monster.health -= damage;
        if monster.health > 0 {
            return self.log.push(text("You hit the ") + name_of(monster) + format!(" for {damage}."));
        }
        self.log.push(text("You slay the ") + name_of(monster) + ".");
        self.level.monsters.remove(index);
        self.kills += 1;
        if self.kills % KILLS_PER_STRENGTH == 0 {
            self.log.push(text("You feel stronger.").color(GOLD));
        }
    }

    fn quaff(&mut self) {
        if self.potions == 0 {
            return self.log.push("You have no potion.");
        }
        self.potions -= 1;
        self.health = (self.health + POTION_HEALS).min(FULL_HEALTH);
        self.log.push(text("You quaff a ") + text("potion").color(POTION) + ", and feel better.");
        self.move_monsters();
    }

    fn descend(&mut self) {
        self.depth += 1;
        self.level = Level::new(self.depth, &mut self.rng);
        self.hero = self.level.start;
        self.health = FULL_HEALTH;
        self.memory.clear();
        self.log.push(text(format!("You rest on the stairs, and reach floor {}.", self.depth)).color(GOLD));
        self.look();
    }

    /// Each monster in sight takes a step towards the hero, around the others, or strikes if that step would reach him.
    fn move_monsters(&mut self) {
        for index in 0..self.level.monsters.len() {
            let monster = self.level.monsters[index];
            if !self.in_sight.contains(&monster.place) {
                continue;
            }
            let is_open = |square| self.level.floor.contains(&square) && self.level.monster_at(square).is_none();
            let Some(steps) = diagonal_path(monster.place, self.hero, is_open) else { continue };
            if steps.len() > 1 {
                self.level.monsters[index].place = steps[0];
                continue;
            }
            let damage = self.rng.int(0..monster.strength + 1);
            self.health -= damage;
            let outcome = if damage == 0 {
                text(" misses.")
            } else {
                text(" hits you for ") + text(damage.to_string()).color(BLOOD) + "."
            };
            self.log.push(text("The ") + name_of(&monster) + outcome);
        }
    }

    fn look(&mut self) {
        self.in_sight = field_of_view(self.hero, SIGHT, |square| self.level.floor.contains(&square));
        for &square in &self.in_sight {
            let (letter, color) = self.ground_at(square);
            let is_landmark = letter == '>' || letter == '!';
            self.memory.set(square.x, square.y, letter, if is_landmark { color } else { REMEMBERED });
        }
    }

    /// What a square looks like by the hero's torch, which fades with distance.
    fn ground_at(&self, square: Square) -> (char, Color) {
        let distance = Vec2::from(square).distance(self.hero);
        let lit = TORCH.mix(FRAME, distance / f64::from(SIGHT + 1));
        if Some(square) == self.level.stairs {
            ('>', GOLD)
        } else if self.level.potions.contains(&square) {
            ('!', POTION)
        } else if self.level.floor.contains(&square) {
            ('.', lit)
        } else {
            ('#', lit)
        }
    }

    /// What is in sight now, over what is remembered.
    fn render_map(&self) -> CellGrid {
        let mut map = self.memory.clone();
        for &square in &self.in_sight {
            let (letter, color) = self.ground_at(square);
            map.set(square.x, square.y, letter, color);
        }
        for monster in self.level.monsters.iter().filter(|monster| self.in_sight.contains(&monster.place)) {
            map.print(monster.place.x, monster.place.y, text(monster.letter).color(monster.color).bold());
        }
        map.print(self.hero.x, self.hero.y, text("@").color(Color::hex(0xffffff)).bold());
        map
    }

    fn render_status(&self) -> Text {
        const BAR_COLS: i32 = 16;
        let health = self.health.max(0);
        let full = (health * BAR_COLS + FULL_HEALTH - 1) / FULL_HEALTH;
        let bar = |cols: i32, color: Color| text("█".repeat(cols as usize)).color(color);
        let figure = |name: &str, value: String| text(format!("{name:<9}")) + text(format!("{value:>7}\n")).color(GOLD);

        let mut status = figure("Health", format!("{health}/{FULL_HEALTH}"));
        status += bar(full, BLOOD) + bar(BAR_COLS - full, REMEMBERED) + "\n\n";
        status += figure("Strength", self.strength().to_string());
        status += figure("Potions", self.potions.to_string());
        status +=
            text("\n\ny k u  or arrows\nh @ l  move and\nb j n  fight\n\n.      waits\nq      quaffs\nQ      quits")
                .color(FRAME.mix(INK, 0.4));
        status.color(INK)
    }

    fn render(&self) -> Scene {
        let map_cols = WIDTH + 2;
        let map_rows = HEIGHT + 2;
        let framed = |title: String, cols: i32, rows: i32| panel(cols, rows).color(FRAME).title(text(title).color(INK));

        let map = framed(format!("Floor {}", self.depth), map_cols, map_rows).content(self.render_map());
        let status = framed("You".into(), i32::from(SCREEN.cols) - map_cols, map_rows);
        let log = framed("Log".into(), SCREEN.cols.into(), i32::from(SCREEN.rows) - map_rows);
        let messages = self.log.render(log.inner_size()).color(INK);
        group![
            map,
            status.content(self.render_status().at(cell(1, 0))).at(cell(map_cols, 0)),
            log.content(messages).at(cell(0, map_rows)),
        ]
    }
}

fn name_of(monster: &Monster) -> Text {
    text(monster.name).color(monster.color).bold()
}

fn step_for(key: Key) -> Option<Square> {
    let step = match key {
        Key::Left | Key::Char('h') => (-1, 0),
        Key::Right | Key::Char('l') => (1, 0),
        Key::Up | Key::Char('k') => (0, -1),
        Key::Down | Key::Char('j') => (0, 1),
        Key::Char('y') => (-1, -1),
        Key::Char('u') => (1, -1),
        Key::Char('b') => (-1, 1),
        Key::Char('n') => (1, 1),
        Key::Char('.') | Key::Space => (0, 0),
        _ => return None,
    };
    Some(step.into())
}

struct Roguelike {
    run: Run,
    menu: Option<Menu>,
}

impl Roguelike {
    fn new(seed: u64) -> Self {
        Self { run: Run::new(seed), menu: None }
    }

    fn play(&mut self, tick: &Tick) {
        for &key in tick.input().keys() {
            match key {
                Key::Char('Q') => self.menu = Some(Menu::new("Leave the cave?", ["Stay", "Quit"])),
                Key::Char('q') => self.run.quaff(),
                _ => {
                    if let Some(step) = step_for(key) {
                        self.run.step(step);
                    }
                }
            }
            if let Some(ending) = self.run.ending() {
                let title = format!("{ending}\nFloor {}, with {} slain", self.run.depth, self.run.kills);
                self.menu = Some(Menu::new(title, ["Play again", "Quit"]));
            }
            if self.menu.is_some() {
                break;
            }
        }
    }
}

impl Game for Roguelike {
    fn stage(&self) -> Stage {
        Stage::new(SCREEN.cols, SCREEN.rows).with_background(BACKGROUND)
    }

    /// Letters cannot shrink, so in a smaller window the game waits.
    fn least_size(&self) -> Size {
        SCREEN
    }

    /// Without this, `Q` would be the same key as `q`.
    fn wants_capitals(&self) -> bool {
        true
    }

    /// Nothing moves between keys, so the game costs no CPU while the player thinks.
    fn next_change(&self, _: Time) -> Option<Time> {
        None
    }

    fn tick(&mut self, tick: &mut Tick) {
        let Some(menu) = &mut self.menu else { return self.play(tick) };
        match menu.update(tick.input()) {
            Some("Quit") => tick.quit(),
            Some("Play again") => *self = Self::new(self.run.rng.bits()),
            Some(_) => self.menu = None,
            None if menu.is_cancelled() && self.run.ending().is_none() => self.menu = None,
            None => {}
        }
    }

    fn render(&self, _: &View) -> Scene {
        group![self.run.render(), self.menu.as_ref().map(Menu::render)]
    }
}

fn main() -> flipcell::Result<()> {
    flipcell::run(Roguelike::new(flipcell::term::random_seed()))?;
    Ok(())
}

#[cfg(test)]
mod tests;
