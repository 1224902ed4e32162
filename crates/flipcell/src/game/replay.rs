//! Replay files: a seed and the inputs, one line each, so that a file cut anywhere still plays.

use std::fmt;
use std::str::FromStr;

use super::{Event, TICK};
use crate::error::{Error, ErrorKind, Result};
use crate::geom::Size;
use crate::scene::Stage;
use crate::time::Time;

const MAGIC: &str = "flipcell-replay";
const VERSION: u32 = 1;
/// A day. Anything later is damage, and would take as long to find out.
pub(super) const LAST_TICK: u64 = 24 * 60 * 60 * 60;

/// Everything needed to run a game again, exactly: its name, the version of its rules, its seed and its input.
///
/// It parses from and prints as the text of a replay file. See [`Session::record`](super::Session::record).
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    game: String,
    rules: u32,
    seed: u64,
    /// In order of tick.
    pub(super) entries: Vec<(u64, Entry)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Entry {
    /// Given to the tick.
    Input(Event),
    /// The checksum after the tick.
    Sum(u64),
    /// The tick was the last.
    End,
}

impl Replay {
    /// A replay with no input yet.
    pub fn new(game: &str, rules: u32, seed: u64) -> Self {
        Self { game: game.split_whitespace().collect::<Vec<_>>().join("-"), rules, seed, entries: Vec::new() }
    }

    /// Whether a file that starts with these bytes is a replay.
    pub fn is_replay(start: &[u8]) -> bool {
        start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).starts_with(MAGIC.as_bytes())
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
        let size =
            |(_, entry): &(u64, Entry)| if let Entry::Input(Event::Resize(size)) = entry { Some(*size) } else { None };
        self.entries
            .iter()
            .filter_map(size)
            .reduce(|a, b| Size::new(a.cols.max(b.cols), a.rows.max(b.rows)))
            .unwrap_or(Stage::CLASSIC)
    }

    /// How long it runs.
    pub fn duration(&self) -> Time {
        TICK * self.entries.last().map_or(0, |&(tick, _)| tick)
    }
}

impl Entry {
    pub fn line(self, tick: u64) -> String {
        match self {
            Self::Input(Event::Press(key)) => format!("{tick} press {key}\n"),
            Self::Input(Event::Release(key)) => format!("{tick} release {key}\n"),
            Self::Input(Event::MouseAt(col, row)) => format!("{tick} mouse {col} {row}\n"),
            Self::Input(Event::Resize(size)) => format!("{tick} size {} {}\n", size.cols, size.rows),
            Self::Input(Event::Releases(reported)) => format!("{tick} releases {reported}\n"),
            Self::Input(Event::FocusLost) => format!("{tick} blur\n"),
            Self::Sum(sum) => format!("{tick} sum {sum:016x}\n"),
            Self::End => format!("{tick} end\n"),
        }
    }

    fn parse(line: &str) -> Option<(u64, Self)> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let entry = match words.get(1..)? {
            ["press", key] => Self::Input(Event::Press(key.parse().ok()?)),
            ["release", key] => Self::Input(Event::Release(key.parse().ok()?)),
            ["mouse", col, row] => Self::Input(Event::MouseAt(col.parse().ok()?, row.parse().ok()?)),
            ["size", cols, rows] => Self::Input(Event::Resize(Size::new(cols.parse().ok()?, rows.parse().ok()?))),
            ["releases", reported] => Self::Input(Event::Releases(reported.parse().ok()?)),
            ["blur"] => Self::Input(Event::FocusLost),
            ["sum", sum] if sum.len() == 16 => Self::Sum(u64::from_str_radix(sum, 16).ok()?),
            ["end"] => Self::End,
            _ => return None,
        };
        Some((words[0].parse().ok().filter(|&tick| tick <= LAST_TICK)?, entry))
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{MAGIC} {VERSION}\ngame {}\nrules {}\nseed {}", self.game, self.rules, self.seed)?;
        self.entries.iter().try_for_each(|&(tick, entry)| f.write_str(&entry.line(tick)))
    }
}

impl FromStr for Replay {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // What follows the last newline may have been cut anywhere, so it is not believed.
        let whole = text.trim_start_matches('\u{feff}').rsplit_once('\n').map_or("", |(whole, _)| whole);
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
        if version != u64::from(VERSION) {
            let message =
                format!("the replay has format version {version}, and this flipcell reads {VERSION}; upgrade it");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let (game, rules, seed) = (field("game")?, number(field("rules")?)?, number(field("seed")?)?);
        let mut replay = Self::new(game, rules.try_into().unwrap_or(u32::MAX), seed);
        for (line, number) in lines {
            let in_order = |entry: &(u64, Entry)| replay.entries.last().is_none_or(|last| last.0 <= entry.0);
            replay.entries.push(Entry::parse(line).filter(in_order).ok_or_else(|| damaged(number, line))?);
        }
        Ok(replay)
    }
}
