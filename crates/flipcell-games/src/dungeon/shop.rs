//! The pedlar on the stairs. Gold that is spent is lost to the score.

use std::fmt;

use flipcell::game::Menu;

use super::Crawl;
use super::crawl::{HER, Happening};

/// A blow does half of her strength.
const WHETSTONE_STRENGTH: i32 = 2;
const MAIL_HEALTH: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ware {
    Potion,
    Whetstone,
    Mail,
}

impl Ware {
    pub fn price(self) -> i32 {
        match self {
            Self::Potion => 25,
            Self::Whetstone => 45,
            Self::Mail => 35,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Potion => "A potion",
            Self::Whetstone => "A whetstone",
            Self::Mail => "A shirt of mail",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    Buy(Ware),
    Leave,
}

impl fmt::Display for Offer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Buy(ware) = self else { return f.write_str("Go on") };
        let effect = match ware {
            Ware::Potion => "to drink later".into(),
            Ware::Whetstone => format!("+{} damage", WHETSTONE_STRENGTH / 2),
            Ware::Mail => format!("+{MAIL_HEALTH} health"),
        };
        write!(f, "{:<16}{effect:<15}{} gold", ware.name(), ware.price())
    }
}

/// Leaving comes first, so that a hasty Enter spends nothing.
pub fn menu(wares: &[Ware]) -> Option<Menu<Offer>> {
    let offers = [Offer::Leave].into_iter().chain(wares.iter().copied().map(Offer::Buy));
    (!wares.is_empty())
        .then(|| Menu::new("A pedlar calls to her from the stairs\nGold that you keep adds to your score", offers))
}

impl Crawl {
    pub fn buy(&mut self, ware: Ware) -> Happening {
        if self.gold < ware.price() {
            return Happening::Refused("She has too little gold for that.");
        }
        self.gold -= ware.price();
        let her = &mut self.creatures[HER];
        match ware {
            Ware::Potion => self.potions += 1,
            Ware::Whetstone => her.stats.strength += WHETSTONE_STRENGTH,
            Ware::Mail => {
                her.stats.health += MAIL_HEALTH;
                her.health += MAIL_HEALTH;
            }
        }
        Happening::Bought(ware)
    }
}
