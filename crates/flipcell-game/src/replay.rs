//! Replay files: a seed and the inputs, one line each, so that a file cut anywhere still plays.

use std::fmt;
use std::str::FromStr;

use flipcell_core::encoding;
use flipcell_core::error::{Error, ErrorKind, Result};
use flipcell_core::geom::Size;
use flipcell_core::scene::Stage;
use flipcell_core::time::Time;

use super::event::parse_char;
use super::{Event, Key, Save, TICK};

const MAGIC: &str = "flipcell-replay";
/// What begins the one line that a header may have after its seed.
const SAVE: &str = "save ";
/// In version 1 a game never heard of a loss of focus, and menus took every key and no clicks. It still plays that way.
const FIRST_VERSION: u32 = 1;
const VERSION: u32 = 2;
/// A checksum is written in full, in hexadecimal.
const SUM_DIGITS: usize = 16;
/// A day, which bounds the time that checking one can take.
pub(super) const LAST_TICK: u64 = 24 * 60 * 60 * 60;

/// Everything needed to run a game again, exactly: its name, the version of its rules, its seed, any save
/// that it started from, and its input.
///
/// It parses from and prints as the text of a replay file. See [`Session::record`](super::Session::record).
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    version: u32,
    game: String,
    rules: u32,
    seed: u64,
    pub(super) save: Option<Save>,
    /// In order of tick.
    pub(super) lines: Vec<ReplayLine>,
}

/// One line of a replay, after its header.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ReplayLine {
    /// Counted from 1.
    pub tick: u64,
    pub entry: ReplayEntry,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ReplayEntry {
    /// Given to the tick.
    Input(Event),
    /// The checksum after the tick.
    Sum(u64),
    /// The tick was the last.
    End,
}

impl Replay {
    /// A replay with no input yet. The name is one word, so spaces in it become hyphens.
    pub fn new(game: &str, rules: u32, seed: u64) -> Self {
        let game = game.split_whitespace().collect::<Vec<_>>().join("-");
        Self { version: VERSION, game, rules, seed, save: None, lines: Vec::new() }
    }

    /// Whether a file that starts with these bytes is a replay.
    pub fn is_replay(start: &[u8]) -> bool {
        encoding::decode(start).text.starts_with(MAGIC)
    }

    pub(super) fn is_first_version(&self) -> bool {
        self.version == FIRST_VERSION
    }

    /// The game's name.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The version of the game's rules. A game that changes them adds a version, and keeps the old ones playable.
    pub fn rules(&self) -> u32 {
        self.rules
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The smallest window that holds every one that it was played in.
    pub fn size(&self) -> Size {
        let sizes = self.lines.iter().filter_map(|line| match line.entry {
            ReplayEntry::Input(Event::Resize(size)) => Some(size),
            _ => None,
        });
        sizes.reduce(|a, b| Size::new(a.cols.max(b.cols), a.rows.max(b.rows))).unwrap_or(Stage::CLASSIC)
    }

    /// How long it runs.
    pub fn duration(&self) -> Time {
        TICK * self.lines.last().map_or(0, |line| line.tick)
    }
}

impl fmt::Display for ReplayLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tick = self.tick;
        match self.entry {
            ReplayEntry::Input(Event::Press(key)) => writeln!(f, "{tick} press {key}"),
            ReplayEntry::Input(Event::Release(key)) => writeln!(f, "{tick} release {key}"),
            ReplayEntry::Input(Event::MouseAt(col, row)) => writeln!(f, "{tick} mouse {col} {row}"),
            ReplayEntry::Input(Event::MouseFromCenter(right, down)) => writeln!(f, "{tick} center {right} {down}"),
            ReplayEntry::Input(Event::TouchScreen(is_touched)) => writeln!(f, "{tick} touch {is_touched}"),
            ReplayEntry::Input(Event::Resize(size)) => writeln!(f, "{tick} size {} {}", size.cols, size.rows),
            ReplayEntry::Input(Event::Releases(reported)) => writeln!(f, "{tick} releases {reported}"),
            ReplayEntry::Input(Event::FocusLost) => writeln!(f, "{tick} blur"),
            ReplayEntry::Input(Event::Typed(character)) => writeln!(f, "{tick} type {}", Key::Char(character)),
            ReplayEntry::Sum(sum) => writeln!(f, "{tick} sum {sum:0SUM_DIGITS$x}"),
            ReplayEntry::End => writeln!(f, "{tick} end"),
        }
    }
}

impl ReplayLine {
    fn parse(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let entry = match words.get(1..)? {
            ["press", key] => ReplayEntry::Input(Event::Press(key.parse().ok()?)),
            ["release", key] => ReplayEntry::Input(Event::Release(key.parse().ok()?)),
            ["mouse", col, row] => ReplayEntry::Input(Event::MouseAt(col.parse().ok()?, row.parse().ok()?)),
            ["center", right, down] => {
                ReplayEntry::Input(Event::MouseFromCenter(right.parse().ok()?, down.parse().ok()?))
            }
            ["touch", is_touched] => ReplayEntry::Input(Event::TouchScreen(is_touched.parse().ok()?)),
            ["size", cols, rows] => {
                ReplayEntry::Input(Event::Resize(Size::new(cols.parse().ok()?, rows.parse().ok()?)))
            }
            ["releases", reported] => ReplayEntry::Input(Event::Releases(reported.parse().ok()?)),
            ["type", character] => ReplayEntry::Input(Event::Typed(parse_char(character)?)),
            ["blur"] => ReplayEntry::Input(Event::FocusLost),
            ["sum", sum] if sum.len() == SUM_DIGITS => ReplayEntry::Sum(u64::from_str_radix(sum, 16).ok()?),
            ["end"] => ReplayEntry::End,
            _ => return None,
        };
        let tick = words[0].parse().ok()?;
        Some(Self { tick, entry })
    }
}

pub(super) fn save_line(save: &Save) -> String {
    format!("{SAVE}{save}\n")
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{MAGIC} {}\ngame {}\nrules {}\nseed {}", self.version, self.game, self.rules, self.seed)?;
        if let Some(save) = &self.save {
            f.write_str(&save_line(save))?;
        }
        self.lines.iter().try_for_each(|line| line.fmt(f))
    }
}

impl FromStr for Replay {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // What follows the last newline may have been cut anywhere, so it is not believed.
        let whole = encoding::without_mark(text).rsplit_once('\n').map_or("", |(whole, _)| whole);
        let mut lines = whole.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
        let damaged = |number: usize, line: &str| {
            Error::invalid(format!(
                "line {number} of the replay is damaged: {line:.60?}; cut the file before that line"
            ))
        };
        let mut field = |name: &str| {
            let value = lines.next().and_then(|(line, _)| line.trim().strip_prefix(name)).map(str::trim);
            value.ok_or_else(|| {
                Error::invalid(format!("not a whole replay: its {name:?} line is missing; record it again"))
            })
        };
        let number = |text: &str| {
            text.parse::<u64>().map_err(|_| Error::invalid(format!("{text:?} in the replay's header is not a number")))
        };
        let version = number(field(MAGIC)?)?;
        if !(u64::from(FIRST_VERSION)..=u64::from(VERSION)).contains(&version) {
            let message =
                format!("the replay has format version {version}, and this flipcell reads up to {VERSION}; upgrade it");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let game = field("game")?;
        let rules = number(field("rules")?)?;
        let seed = number(field("seed")?)?;
        let mut replay = Self::new(game, rules.try_into().unwrap_or(u32::MAX), seed);
        replay.version = version as u32;
        for (line, number) in lines {
            if let Some(save) = line.trim().strip_prefix(SAVE).filter(|_| replay.lines.is_empty()) {
                replay.save = Some(Save(save.into()));
                continue;
            }
            let is_in_order = |next: &ReplayLine| replay.lines.last().is_none_or(|last| last.tick <= next.tick);
            let next = ReplayLine::parse(line).filter(is_in_order).ok_or_else(|| damaged(number, line))?;
            if next.tick > LAST_TICK {
                let message =
                    format!("line {number} of the replay is past the limit of 24 hours; cut the file before it");
                return Err(Error::new(ErrorKind::Limit, message));
            }
            replay.lines.push(next);
        }
        Ok(replay)
    }
}
