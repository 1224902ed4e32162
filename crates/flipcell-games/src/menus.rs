//! What both games have around a run: the title menu, the pause, the end, the scores and the key that mutes.

use std::fmt;

use flipcell::game::{Menu, Screens};
use flipcell::prelude::*;

use crate::Summary;
use crate::device::{Advice, Device};
use crate::panels::NAVY;
use crate::scores::Scores;

const MUTE: char = 'v';
/// A seed that nobody chose is below this, so that it is short enough to pass on.
const SEED_LIMIT: u64 = 1_000_000;

/// The words that a game gives to its title screen and its help.
pub struct MenuText {
    pub motto: &'static str,
    pub help: Advice,
}

/// What the game is to do in this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextStep {
    /// Nothing: a menu has the keys.
    Wait,
    /// Begin a run with this seed.
    Start(u64),
    /// Go on with the run that has been kept.
    Continue,
    /// Take a step of the run.
    Play,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Play,
    Continue,
    NewGame,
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
            Self::Continue => "Continue",
            Self::NewGame => "New game",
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

pub struct Menus {
    text: &'static MenuText,
    screens: Screens<Screen>,
    device: Device,
    /// Whether the title offers to continue a run that has been kept.
    offers_kept_run: bool,
}

impl Menus {
    pub fn new(text: &'static MenuText) -> Self {
        let screens = Screens::new(title(text, 0, false)).with_curtain(NAVY);
        Self { text, screens, device: Device::Keyboard, offers_kept_run: false }
    }

    /// The menus of a game that keeps its run in progress.
    pub fn offering_kept_run(self) -> Self {
        Self { offers_kept_run: true, ..self }
    }

    pub fn device(&self) -> Device {
        self.device
    }

    /// Shows the title screen, with the score to beat.
    pub fn show_title(&mut self, scores: &Scores) {
        self.show(self.title(scores));
    }

    fn title(&self, scores: &Scores) -> Screen {
        title(self.text, scores.best(), self.offers_kept_run && scores.run().is_some())
    }

    /// Takes one tick's keys. `seed` is that of the latest run.
    pub fn tick(&mut self, tick: &Tick, seed: u64, scores: &Scores) -> NextStep {
        let input = tick.input();
        self.device = Device::new(input.is_touch_screen());
        if input.pressed(MUTE) {
            tick.toggle_mute();
        }
        let wants_back = input.pressed(Key::Esc);
        let wants_pause = wants_back || input.pressed('p');
        let choice = match self.screens.top_mut() {
            Screen::Playing if wants_pause || input.lost_focus() => {
                self.show(Screen::Paused(Menu::new(
                    "Paused",
                    [Choice::GoOn, Choice::Help, Choice::Title, Choice::Quit],
                )));
                return NextStep::Wait;
            }
            Screen::Playing => return NextStep::Play,
            Screen::Paused(_) if wants_pause => Some(Choice::GoOn),
            Screen::Page(_) if wants_back => Some(Choice::Back),
            Screen::Title(menu) | Screen::Page(menu) | Screen::Paused(menu) | Screen::Ended(menu) => {
                let before = menu.selected().copied();
                let choice = menu.update(input);
                if choice.is_some() || menu.selected().copied() != before {
                    tick.play(Sound::blip().volume(0.5));
                }
                choice
            }
        };
        choice.map_or(NextStep::Wait, |choice| self.apply_choice(choice, tick, seed, scores))
    }

    fn apply_choice(&mut self, choice: Choice, tick: &Tick, seed: u64, scores: &Scores) -> NextStep {
        let help = self.text.help.on(self.device);
        match choice {
            Choice::Play | Choice::NewGame | Choice::Again => return self.start(NextStep::Start(seed), tick),
            Choice::Another => return self.start(NextStep::Start(Rng::new(seed).bits() % SEED_LIMIT), tick),
            Choice::Continue => return self.start(NextStep::Continue, tick),
            Choice::Help if self.is_paused() => self.show(Screen::Paused(page(choice, help, Choice::GoOn))),
            Choice::Help => self.show(Screen::Page(page(choice, help, Choice::Back))),
            Choice::Scores => self.show(Screen::Page(page(choice, &scores.table(), Choice::Back))),
            Choice::Back => self.show_title(scores),
            Choice::GoOn => self.show(Screen::Playing),
            Choice::Title => self.screens.replace(self.title(scores), tick.time()),
            Choice::Quit => tick.quit(),
        }
        NextStep::Wait
    }

    fn start(&mut self, step: NextStep, tick: &Tick) -> NextStep {
        tick.hush();
        if matches!(self.screens.top(), Screen::Title(_)) {
            self.screens.replace(Screen::Playing, tick.time());
        } else {
            // The run that has ended is gone at once, so there is nothing for a curtain to close on.
            self.screens.pop(tick.time());
        }
        step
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

/// The key that mutes, and what it would do now. A touch screen has the page's own button instead.
pub fn mute_hint(view: &View) -> String {
    match (view.is_touch_screen(), view.is_muted()) {
        (true, true) => "Muted".into(),
        (true, false) => String::new(),
        (false, true) => format!("{MUTE} unmutes"),
        (false, false) => format!("{MUTE} mutes"),
    }
}

/// A menu centres its lines, so these are padded to keep their columns.
fn page(heading: Choice, body: &str, exit_item: Choice) -> Menu<Choice> {
    let width = body.lines().map(str::len).max().unwrap_or(0);
    let lines: Vec<String> = body.lines().map(|line| format!("{line:width$}")).collect();
    Menu::new(format!("{heading}\n\n{}", lines.join("\n")), [exit_item])
}

fn title(text: &MenuText, best: u32, has_kept_run: bool) -> Screen {
    let heading = if best == 0 { text.motto.into() } else { format!("{}\nBest {best}", text.motto) };
    let starts: &[Choice] = if has_kept_run { &[Choice::Continue, Choice::NewGame] } else { &[Choice::Play] };
    Screen::Title(Menu::new(heading, [starts, &[Choice::Help, Choice::Scores, Choice::Quit]].concat()))
}
