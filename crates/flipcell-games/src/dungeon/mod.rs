//! The Mimic's dungeon: a turn-based crawl.
//!
//! A key resolves a whole turn at once, in `crawl` and `monsters`. What the turn did is then acted out by `presenter`,
//! which the next key may cut short, so no key ever waits for an animation.

mod actor;
mod art;
mod bestiary;
mod classic;
mod crawl;
mod levels;
mod log;
mod loot;
mod map;
mod monsters;
mod moves;
mod presenter;
mod rules;
mod shop;
mod sounds;
mod swing;
#[cfg(test)]
mod tests;
mod view;

use std::fmt;

use flipcell::game::{Checksum, Menu, Save};
use flipcell::map::Square;
use flipcell::prelude::*;
use flipcell::save::SaveFile;

use crate::device::{Advice, Device};
use crate::menus::{MenuText, Menus, NextStep};
use crate::scores::{KeptRun, Scores};
use crate::{Outcome, Summary, unknown_rules};
use crawl::{Crawl, Deed, Happening};
use moves::{MOST_KEPT_MOVES, Move};
use presenter::Presenter;
use rules::Rules;
use shop::Offer;

static MENU_TEXT: MenuText = MenuText {
    motto: "Not every chest is a chest",
    help: Advice {
        keys: "\
Arrows, wasd   Move. Walk into a thing to open or fight it
Space          Wait a turn
f              Strike what is next to her
e              Drink a potion, which heals up to 15
m              Show or hide the map

A blow falls where the floor is red. If it misses, the
monster is dazed for a turn, and takes double damage.

Watch each chest: a Mimic peeks. Strike those, and open
the others, since striking a real chest ruins its loot.",
        buttons: "\
Arrows  Move, open and fight
Wait    Let a turn pass
Strike  Hit what is next to her
Drink   A potion heals up to 15

Step off the red, and a miss dazes the
monster: it then takes double damage.
Strike a chest that peeks: it is a Mimic.
Open the others, or their loot is ruined.",
    },
};

/// How long the end of a run is watched before a menu covers it.
const AFTER_END: Time = secs(1.6);

/// Lead the Princess down through the dungeon. Not every chest is a chest.
pub struct Dungeon {
    seed: u64,
    crawl: Crawl,
    presenter: Presenter,
    /// Whether the first rules' title screen is gone.
    has_started: bool,
    shows_map: bool,
    /// The first rules have none; see [`classic`].
    menus: Option<Menus>,
    shop: Option<Menu<Offer>>,
    /// A letter for each move of the run so far. Before the third rules, no run was kept.
    moves: Option<String>,
    ended_at: Option<Time>,
    scores: Scores,
}

impl Dungeon {
    /// Its name in replay files.
    pub const NAME: &str = "dungeon";
    /// The version of the rules of [`new`](Dungeon::new).
    pub const LATEST_RULES: u32 = 3;

    /// The game at its title screen. The seed decides the levels.
    pub fn new(seed: u64) -> Self {
        let menus = Menus::new(&MENU_TEXT).offering_kept_run();
        Self { moves: Some(String::new()), ..Self::of(&rules::SECOND, Some(menus), seed) }
    }

    fn under_first_rules(seed: u64) -> Self {
        Self::of(&rules::FIRST, None, seed)
    }

    /// The game under any version of its rules, such as a [replay's](flipcell::game::Replay::rules).
    ///
    /// # Errors
    /// If there is no such version.
    pub fn under_rules(version: u32, seed: u64) -> flipcell::Result<Self> {
        match version {
            1 => Ok(Self::under_first_rules(seed)),
            2 => Ok(Self::of(&rules::SECOND, Some(Menus::new(&MENU_TEXT)), seed)),
            // These differ from the second only in their menus: a run can be continued, and Esc leaves the pedlar.
            3 => Ok(Self::new(seed)),
            _ => Err(unknown_rules(Self::NAME, version)),
        }
    }

    fn of(rules: &'static Rules, menus: Option<Menus>, seed: u64) -> Self {
        let crawl = Crawl::new(rules, seed);
        Self {
            seed,
            presenter: Presenter::new(&crawl, seed, Time::ZERO),
            crawl,
            has_started: false,
            shows_map: false,
            menus,
            shop: None,
            moves: None,
            ended_at: None,
            scores: Scores::default(),
        }
    }

    /// The user's file of its ten best scores and its run in progress, for [`Session::with_save_file`].
    ///
    /// # Errors
    /// If the user has no folder for data.
    pub fn save_file() -> flipcell::Result<SaveFile> {
        Scores::file(Self::NAME)
    }

    /// How its latest run has gone. Under the first rules, the score is her gold.
    pub fn summary(&self) -> Summary {
        Summary { seed: self.seed, score: self.crawl.score(), outcome: self.crawl.outcome }
    }

    fn start(&mut self, seed: u64, now: Time) {
        self.seed = seed;
        self.crawl = Crawl::new(self.crawl.rules, seed);
        self.presenter = Presenter::new(&self.crawl, seed, now);
        self.shop = None;
        self.ended_at = None;
        if let Some(moves) = &mut self.moves {
            moves.clear();
        }
    }

    /// Plays the run that has been kept again, unseen, up to where it was left.
    fn continue_kept_run(&mut self, now: Time) {
        let Some(run) = self.scores.run().cloned() else { return };
        self.start(run.seed, now);
        for kept_move in run.moves.chars().filter_map(Move::of_letter) {
            self.apply(kept_move, now);
        }
        self.presenter = Presenter::new(&self.crawl, run.seed, now);
    }

    fn device(&self) -> Device {
        self.menus.as_ref().map(Menus::device).unwrap_or_default()
    }

    fn play(&mut self, tick: &Tick) {
        if let Some(menu) = &mut self.shop {
            let chosen = menu.update(tick.input());
            if let Some(offer) = chosen.or(menu.is_cancelled().then_some(Offer::Leave)) {
                self.make_move(Move::Shop(offer), tick);
            }
            return;
        }
        for &key in tick.input().keys() {
            match key {
                Key::Char('m') | Key::Tab => self.shows_map = !self.shows_map,
                Key::Char('e') => self.act(Deed::Drink, tick),
                Key::Char('f') => self.act(Deed::Strike, tick),
                _ => {
                    if let Some(step) = step_for(key) {
                        self.act(Deed::Step(step), tick);
                    }
                }
            }
        }
    }

    fn act(&mut self, deed: Deed, tick: &Tick) {
        self.make_move(Move::Turn(deed), tick);
    }

    /// Makes a move, shows it, and saves the run.
    fn make_move(&mut self, chosen: Move, tick: &Tick) {
        let Some(happenings) = self.apply(chosen, tick.time()) else { return };
        if chosen == Move::Shop(Offer::Leave) {
            self.presenter.log.begin_turn();
        } else {
            self.presenter.perform(happenings, &self.crawl, tick.time());
        }
        if let Some(moves) = &self.moves {
            let moves = if self.crawl.is_over() { String::new() } else { moves.clone() };
            self.scores.keep_run(KeptRun { rules: Self::LATEST_RULES, seed: self.seed, moves }, tick);
        }
        if self.crawl.is_over() {
            self.scores.add(self.crawl.score(), self.seed, tick);
        }
    }

    /// Changes the run by a move, and gives what happened, unless the move cannot be made now.
    fn apply(&mut self, chosen: Move, now: Time) -> Option<Vec<Happening>> {
        if self.crawl.is_over() || self.shop.is_some() != matches!(chosen, Move::Shop(_)) {
            return None;
        }
        let depth = self.crawl.depth;
        let happenings = match chosen {
            Move::Turn(deed) => self.crawl.take_turn(deed),
            Move::Shop(Offer::Buy(ware)) => vec![self.crawl.buy(ware)],
            Move::Shop(Offer::Leave) => {
                self.shop = None;
                Vec::new()
            }
        };
        if self.crawl.depth > depth {
            self.shop = shop::menu(self.crawl.rules.wares);
        }
        if self.crawl.is_over() {
            self.ended_at = Some(now);
        }
        if let Some(moves) = self.moves.as_mut().filter(|moves| moves.len() < MOST_KEPT_MOVES) {
            moves.extend(chosen.letter());
        }
        Some(happenings)
    }

    /// Plays what there is to hear, and brings up the last menu once the end has been seen.
    fn follow_up(&mut self, tick: &Tick) {
        let sounds = std::mem::take(&mut self.presenter.log.sounds);
        let summary = self.summary();
        let Some(menus) = &mut self.menus else { return };
        for sound in sounds {
            tick.play(sound);
        }
        if menus.is_playing() && self.ended_at.is_some_and(|when| tick.time() >= when + AFTER_END) {
            let (heading, tune) = match self.crawl.outcome {
                Outcome::Won => ("You win! The last stairs lead to daylight", Sound::win()),
                _ => ("The Princess has died", Sound::lose()),
            };
            tick.play(tune);
            menus.end(heading, summary, self.scores.best(), tick.time());
        }
    }
}

fn step_for(key: Key) -> Option<Square> {
    match key {
        Key::Up | Key::Char('w') => Some(Square::UP),
        Key::Down | Key::Char('s') => Some(Square::DOWN),
        Key::Left | Key::Char('a') => Some(Square::LEFT),
        Key::Right | Key::Char('d') => Some(Square::RIGHT),
        Key::Space | Key::Char('.') => Some(Square::ZERO),
        _ => None,
    }
}

impl Game for Dungeon {
    fn tick(&mut self, tick: &mut Tick) {
        let is_esc_for_shop = self.shop.is_some() && self.moves.is_some() && tick.input().pressed(Key::Esc);
        let step = self.menus.as_mut().map(|menus| {
            if is_esc_for_shop && menus.is_playing() {
                NextStep::Play
            } else {
                menus.tick(tick, self.seed, &self.scores)
            }
        });
        match step {
            Some(NextStep::Start(seed)) => self.start(seed, tick.time()),
            Some(NextStep::Continue) => self.continue_kept_run(tick.time()),
            Some(NextStep::Play) => self.play(tick),
            Some(NextStep::Wait) => {}
            None => {
                for &key in tick.input().keys() {
                    classic::on_key(self, key, tick);
                }
            }
        }
        self.presenter.tick(&self.crawl, tick.time());
        self.follow_up(tick);
    }

    fn render(&self, view: &View) -> Scene {
        match &self.menus {
            Some(menus) => view::draw(self, menus, view),
            None => classic::draw(self, view),
        }
    }

    fn restore(&mut self, save: &Save) -> flipcell::Result<()> {
        let scores = Scores::read(save)?;
        scores.run().map(moves::check).transpose()?;
        self.scores = scores;
        if let Some(menus) = &mut self.menus {
            menus.show_title(&self.scores);
        }
        Ok(())
    }

    fn least_size(&self) -> Size {
        self.device().least_size()
    }

    fn stage(&self) -> Stage {
        self.device().stage().with_background(art::DARK)
    }

    fn next_change(&self, now: Time) -> Option<Time> {
        match &self.menus {
            Some(menus) if menus.is_changing(now) => Some(now),
            Some(menus) => view::next_change(self, menus, now),
            None => classic::next_change(self, now),
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        self.crawl.checksum(sum);
    }
}

impl fmt::Debug for Dungeon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dungeon").field("seed", &self.seed).field("depth", &self.crawl.depth).finish_non_exhaustive()
    }
}
