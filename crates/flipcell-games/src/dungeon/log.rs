//! The messages and the sounds for what happens.

use std::collections::VecDeque;

use flipcell::prelude::*;

use super::crawl::{Blow, Crawl, Happening};
use super::loot::Loot;
use super::sounds::SOUNDS;

/// How many messages are kept.
pub const MESSAGES: usize = 2;

pub struct MessageLog {
    pub messages: VecDeque<String>,
    /// How many messages this turn has had.
    count_this_turn: usize,
    /// What is still to be played.
    pub sounds: Vec<&'static Sound>,
}

impl MessageLog {
    pub fn new(crawl: &Crawl) -> Self {
        let messages = VecDeque::from([format!("Level {}. Find the stairs.", crawl.depth)]);
        Self { messages, count_this_turn: 0, sounds: Vec::new() }
    }

    pub fn begin_turn(&mut self) {
        self.count_this_turn = 0;
    }

    /// The messages of this turn, oldest first.
    pub fn this_turn(&self) -> Vec<&str> {
        self.messages
            .iter()
            .skip(self.messages.len().saturating_sub(self.count_this_turn))
            .map(String::as_str)
            .collect()
    }

    /// Adds anything but a blow, which is added when it is seen to land.
    pub fn add_happening(&mut self, happening: &Happening, crawl: &Crawl) {
        let kind = |index: usize| crawl.creatures[index].kind;
        let (message, sound) = match *happening {
            Happening::Woke(index) => {
                (format!("The chest is a {}!", kind(index).name()), &SOUNDS.voice(kind(index)).cry)
            }
            Happening::Hid(index) => (format!("The {} loses interest.", kind(index).name()), &SOUNDS.lid),
            Happening::Opened(_, loot) => (format!("The chest holds {}.", describe(loot)), sound_of(loot)),
            Happening::Smashed(_) => ("It was only a chest, and what it held is ruined.".into(), &SOUNDS.smash),
            Happening::Drank(health) => (format!("The potion heals {health}."), &SOUNDS.drink),
            Happening::Bought(ware) => (format!("{} is hers.", ware.name()), &SOUNDS.gold),
            Happening::Refused(reason) => (reason.into(), &SOUNDS.refusal),
            Happening::Missed(index) => (format!("The {} misses, and is dazed.", kind(index).name()), &SOUNDS.miss),
            // This has no message, since it is shown for as long as it is true.
            Happening::WoundUp(index) => return self.sounds.push(&SOUNDS.voice(kind(index)).cry),
            Happening::Descended => return self.sounds.push(&SOUNDS.stairs),
            Happening::Moved(_) | Happening::Struck(_) | Happening::Fell(_) => return,
        };
        self.add_message(message);
        self.sounds.push(sound);
    }

    pub fn add_blow(&mut self, blow: Blow, is_fatal: bool, crawl: &Crawl, rng: &mut Rng) {
        let attacker = crawl.creatures[blow.by].kind;
        let victim = crawl.creatures[blow.target].kind;
        let verb = rng.pick(attacker.verbs()).unwrap_or(&"hits");
        let mut message = format!("The {} {verb} the {} for {}.", attacker.name(), victim.name(), blow.damage);
        if is_fatal {
            message += &format!(" The {} falls.", victim.name());
        }
        self.add_message(message);
        let voice = SOUNDS.voice(victim);
        self.sounds.push(if is_fatal { &voice.death } else { &voice.hurt });
        if let Some(spoils) = blow.spoils {
            self.add_message(format!("The {} had {} inside.", victim.name(), describe(spoils)));
            self.sounds.push(sound_of(spoils));
        }
    }

    fn add_message(&mut self, message: String) {
        self.count_this_turn += 1;
        self.messages.push_back(message);
        if self.messages.len() > MESSAGES {
            self.messages.pop_front();
        }
    }
}

fn describe(loot: Loot) -> String {
    match loot {
        Loot::Gold(gold) => format!("{gold} gold"),
        Loot::Healing(health) => format!("a potion. It heals {health}"),
        Loot::Potion => "a potion".into(),
        Loot::Key => "the key".into(),
    }
}

fn sound_of(loot: Loot) -> &'static Sound {
    match loot {
        Loot::Gold(_) => &SOUNDS.gold,
        Loot::Healing(_) | Loot::Potion => &SOUNDS.drink,
        Loot::Key => &SOUNDS.key,
    }
}
