//! What the player can do, and how a run in progress is written down as a letter for each.

use flipcell::map::Square;
use flipcell::{Error, ErrorKind, Result};

use super::Dungeon;
use super::crawl::Deed;
use super::shop::{Offer, Ware};
use crate::scores::KeptRun;

/// A run is kept up to this many moves, which bounds the time that it takes to continue one.
pub const MOST_KEPT_MOVES: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Turn(Deed),
    Shop(Offer),
}

/// Saves hold these letters, so they never change.
const LETTERS: [(char, Move); 11] = [
    ('w', Move::Turn(Deed::Step(Square::UP))),
    ('a', Move::Turn(Deed::Step(Square::LEFT))),
    ('s', Move::Turn(Deed::Step(Square::DOWN))),
    ('d', Move::Turn(Deed::Step(Square::RIGHT))),
    ('.', Move::Turn(Deed::Step(Square::ZERO))),
    ('f', Move::Turn(Deed::Strike)),
    ('e', Move::Turn(Deed::Drink)),
    ('P', Move::Shop(Offer::Buy(Ware::Potion))),
    ('W', Move::Shop(Offer::Buy(Ware::Whetstone))),
    ('M', Move::Shop(Offer::Buy(Ware::Mail))),
    ('>', Move::Shop(Offer::Leave)),
];

impl Move {
    pub fn letter(self) -> Option<char> {
        LETTERS.iter().find(|(_, known)| *known == self).map(|&(letter, _)| letter)
    }

    pub fn of_letter(letter: char) -> Option<Self> {
        LETTERS.iter().find(|(known, _)| *known == letter).map(|&(_, found)| found)
    }
}

/// Refuses a run that this version cannot play again.
pub fn check(run: &KeptRun) -> Result<()> {
    if run.rules != Dungeon::LATEST_RULES {
        let message = format!("the saved run has rules version {}, which is unknown; upgrade flipcell", run.rules);
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    if run.moves.len() > MOST_KEPT_MOVES || run.moves.chars().any(|letter| Move::of_letter(letter).is_none()) {
        return Err(Error::new(ErrorKind::Invalid, "the saved run is damaged; move the file away to start afresh"));
    }
    Ok(())
}
