//! What both games have around a run: the title menu, the pause, the end, the scores and the key that mutes.

use std::fmt;

use flipcell::game::{Menu, Screens};
use flipcell::prelude::*;

use crate::Summary;
use crate::panels::NIGHT;
use crate::scores::Scores;

const MUTE: char = 'v';
/// A seed that nobody chose is below this, so that it is short enough to pass on.
const SEED_LIMIT: u64 = 1_000_000;

/// What a game says of itself.
pub struct Blurb {
    pub motto: &'static str,
    pub help: &'static str,
}

/// What the game is to do in this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    /// Nothing: a menu has the keys.
    Wait,
    /// Begin a run with this seed.
    Start(u64),
    /// Take a step of the run.
    Play,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Play,
    Help,
    Scores,
    Back,
    GoOn,
    Again,
    Another,
    Title,
    Quit,
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Play => "Play",
            Self::Help => "How to play",
            Self::Scores => "High scores",
            Self::Back => "Back",
            Self::GoOn => "Go on",
            Self::Again => "Play again",
            Self::Another => "Play another seed",
            Self::Title => "Title screen",
            Self::Quit => "Quit",
        })
    }
}

enum Screen {
    Title(Menu<Choice>),
    /// The help or the scores, in place of the title's menu.
    Page(Menu<Choice>),
    Playing,
    Paused(Menu<Choice>),
    Ended(Menu<Choice>),
}

pub struct Lobby {
    blurb: &'static Blurb,
    screens: Screens<Screen>,
    is_muted: bool,
}

impl Lobby {
    pub fn new(blurb: &'static Blurb) -> Self {
        Self { blurb, screens: Screens::new(title(blurb, 0)).with_curtain(NIGHT), is_muted: false }
    }

    /// Puts the score to beat on the title screen.
    pub fn announce(&mut self, best: u32) {
        self.show(title(self.blurb, best));
    }

    /// Takes one tick's keys. `seed` is that of the latest run.
    pub fn tick(&mut self, tick: &Tick, seed: u64, scores: &Scores) -> Call {
        let input = tick.input();
        if input.pressed(MUTE) {
            self.is_muted = !self.is_muted;
            tick.hush();
        }
        let wants_out = input.pressed(Key::Esc);
        let wants_pause = wants_out || input.pressed('p');
        let choice = match self.screens.top_mut() {
            Screen::Playing if wants_pause => {
                self.show(Screen::Paused(Menu::new(
                    "Paused",
                    [Choice::GoOn, Choice::Help, Choice::Title, Choice::Quit],
                )));
                return Call::Wait;
            }
            Screen::Playing => return Call::Play,
            Screen::Paused(_) if wants_pause => Some(Choice::GoOn),
            Screen::Page(_) if wants_out => Some(Choice::Back),
            Screen::Title(_) | Screen::Ended(_) if wants_out => Some(Choice::Quit),
            Screen::Title(menu) | Screen::Page(menu) | Screen::Paused(menu) | Screen::Ended(menu) => {
                let before = menu.selected().copied();
                let choice = menu.update(input);
                if choice.is_some() || menu.selected().copied() != before {
                    self.play(tick, Sound::blip().volume(0.5));
                }
                choice
            }
        };
        choice.map_or(Call::Wait, |choice| self.obey(choice, tick, seed, scores))
    }

    fn obey(&mut self, choice: Choice, tick: &Tick, seed: u64, scores: &Scores) -> Call {
        match choice {
            Choice::Play | Choice::Again => return self.start(seed, tick),
            Choice::Another => return self.start(Rng::new(seed).bits() % SEED_LIMIT, tick),
            Choice::Help if self.is_paused() => self.show(Screen::Paused(page(choice, self.blurb.help, Choice::GoOn))),
            Choice::Help => self.show(Screen::Page(page(choice, self.blurb.help, Choice::Back))),
            Choice::Scores => self.show(Screen::Page(page(choice, &scores.table(), Choice::Back))),
            Choice::Back => self.announce(scores.best()),
            Choice::GoOn => self.show(Screen::Playing),
            Choice::Title => self.screens.replace(title(self.blurb, scores.best()), tick.time()),
            Choice::Quit => tick.quit(),
        }
        Call::Wait
    }

    fn start(&mut self, seed: u64, tick: &Tick) -> Call {
        tick.hush();
        if matches!(self.screens.top(), Screen::Title(_)) {
            self.screens.replace(Screen::Playing, tick.time());
        } else {
            // The run that has ended is gone at once, so there is nothing for a curtain to close on.
            self.screens.pop(tick.time());
        }
        Call::Start(seed)
    }

    /// Changes the top screen without a transition, which would make a key seem slow.
    fn show(&mut self, screen: Screen) {
        *self.screens.top_mut() = screen;
    }

    /// Lays the last menu over a run that is over, unless it is there already.
    pub fn end(&mut self, heading: &str, run: Summary, best: u32, now: Time) {
        if self.is_playing() {
            let facts = format!("Score {}    Best {best}    Seed {}", run.score, run.seed);
            let menu =
                Menu::new(format!("{heading}\n{facts}"), [Choice::Again, Choice::Another, Choice::Title, Choice::Quit]);
            self.screens.push(Screen::Ended(menu), now);
        }
    }

    pub fn play(&self, tick: &Tick, sound: impl Into<Sound>) {
        if !self.is_muted {
            tick.play(sound);
        }
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.screens.top(), Screen::Playing)
    }

    pub fn is_at_title(&self) -> bool {
        matches!(self.screens.top(), Screen::Title(_) | Screen::Page(_))
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.screens.top(), Screen::Paused(_))
    }

    pub fn is_changing(&self, now: Time) -> bool {
        self.screens.is_changing(now)
    }

    /// The key that mutes, and what it would do now.
    pub fn mute_hint(&self) -> String {
        format!("{MUTE} {}", if self.is_muted { "unmutes" } else { "mutes" })
    }

    /// Draws its menus over the game's own pictures: the one behind the title, and the run.
    pub fn render(&self, now: Time, backdrop: impl Fn() -> Scene, run: impl Fn() -> Scene) -> Scene {
        self.screens.render(now, |screen| match screen {
            Screen::Title(menu) | Screen::Page(menu) => group([backdrop(), menu.render()]),
            Screen::Playing => run(),
            Screen::Paused(menu) => group([run(), menu.render()]),
            Screen::Ended(menu) => menu.render(),
        })
    }
}

/// A menu centres its lines, so these are padded to keep their columns.
fn page(heading: Choice, body: &str, way_out: Choice) -> Menu<Choice> {
    let width = body.lines().map(str::len).max().unwrap_or(0);
    let lines: Vec<String> = body.lines().map(|line| format!("{line:width$}")).collect();
    Menu::new(format!("{heading}\n\n{}", lines.join("\n")), [way_out])
}

fn title(blurb: &Blurb, best: u32) -> Screen {
    let heading = if best == 0 { blurb.motto.into() } else { format!("{}\nBest {best}", blurb.motto) };
    Screen::Title(Menu::new(heading, [Choice::Play, Choice::Help, Choice::Scores, Choice::Quit]))
}
