//! The game runtime: fixed steps, input, entities, replays, and the one loop body that runs them.
//!
//! State records what happened and when, and only [`Game::tick`] changes it. Appearance is a pure function of
//! state and time. A [`Session`] runs a game without any I/O, so the terminal, exports and tests all drive one.

mod broad_phase;
mod camera;
mod clock;
mod collide;
mod event;
mod input;
mod instance;
mod movement;
mod particles;
mod player;
mod recorder;
mod replay;
mod save;
mod screens;
mod session;
mod world;

use std::cell::{Cell, RefCell};

use flipcell_core::color::Theme;
use flipcell_core::error::Result;
use flipcell_core::geom::Size;
use flipcell_core::scene::{Medium, Scene, Stage};
use flipcell_core::sound::{Cue, Sound};
use flipcell_core::time::Time;

pub use camera::Camera;
pub use clock::{Clock, Cooldown};
pub use collide::{Body, Hit};
pub use event::{Event, Key};
pub use input::{Action, Control, Input};
pub use movement::{Mover, Solid, Solids};
pub use particles::{Burst, Particles};
pub use player::{Command, Player};
pub use replay::Replay;
pub use save::{Save, SaveStatus, SaveStore, SaveWriter};
pub use screens::{Menu, Screens, TextField};
pub use session::Session;
pub use world::{AnyEntity, Contact, Entity, Id, Turn, World};

#[doc(hidden)]
pub const TICKS_PER_SECOND: f64 = 60.0;
/// The length of one tick: a sixtieth of a second.
pub const TICK: Time = Time::per_second(TICKS_PER_SECOND);

/// Anything that reacts to input and draws itself. Only `tick` and `render` are needed.
///
/// ```
/// use flipcell::prelude::*;
///
/// struct Counter(u32);
///
/// impl Game for Counter {
///     fn tick(&mut self, tick: &mut Tick) {
///         self.0 += u32::from(tick.input().pressed(Key::Space));
///     }
///
///     fn render(&self, _: &View) -> Scene {
///         text(format!("{} taps", self.0)).into()
///     }
/// }
///
/// let mut session = Session::new(Counter(0), (8, 1));
/// session.tap(Key::Space);
/// session.step();
/// assert_eq!(session.frame().to_string(), "1 taps\n");
/// ```
pub trait Game {
    /// Takes one step. It is called 60 times for each second, even when drawing falls behind.
    fn tick(&mut self, tick: &mut Tick);

    /// The picture of the current state.
    fn render(&self, view: &View) -> Scene;

    /// Where it is drawn. By default that is the whole window. One with a size is centred, and shrinks if it must.
    fn stage(&self) -> Stage {
        Stage::window()
    }

    /// The smallest window that it can be played in. In a smaller one it gets no ticks, and a message shows instead.
    fn least_size(&self) -> Size {
        Size::default()
    }

    /// When its picture or state may next change without input. `None` sleeps until there is some.
    ///
    /// By default that is the next tick, as it is for any time up to `now`. Ticks slept through still run.
    fn next_change(&self, now: Time) -> Option<Time> {
        Some(now)
    }

    /// Its named actions. They are asked for once.
    fn actions(&self) -> Vec<Action> {
        Vec::new()
    }

    /// Whether the terminal should report the mouse, which stops it from selecting text. Asked once.
    ///
    /// A [`Menu`] takes clicks without this.
    fn wants_mouse(&self) -> bool {
        false
    }

    /// Whether `Q` is another key than `q`, as in a roguelike. Asked once.
    ///
    /// By default a letter has no case, so that Caps Lock cannot stop a game: it arrives as `'q'`, and asking about
    /// `'Q'` means the same.
    fn wants_capitals(&self) -> bool {
        false
    }

    /// Takes back what a tick of an earlier run has saved. It is called before the first tick, if there is a save.
    ///
    /// # Errors
    /// If it cannot use the save, which then stays as it is.
    fn restore(&mut self, _save: &Save) -> Result<()> {
        Ok(())
    }

    /// Adds the state of its rules, and nothing cosmetic, so that a replay can tell when it has diverged.
    fn checksum(&self, _sum: &mut Checksum) {}
}

/// What one tick may know: only things that a replay records.
#[derive(Debug)]
pub struct Tick {
    time: Time,
    size: Size,
    input: Input,
    /// This and the rest can be set while the input is borrowed.
    quit: Cell<bool>,
    toggles_mute: Cell<bool>,
    cues: RefCell<Vec<Cue>>,
    pub(crate) save: RefCell<Option<Result<Save>>>,
}

impl Tick {
    fn first(size: Size, input: Input) -> Self {
        Self {
            time: Time::ZERO,
            size,
            input,
            quit: Cell::default(),
            toggles_mute: Cell::default(),
            cues: RefCell::default(),
            save: RefCell::default(),
        }
    }

    /// What stands in the place of a tick that has been lent to a game in another language.
    #[doc(hidden)]
    pub fn placeholder() -> Self {
        Self::first(Size::default(), Input::default())
    }

    /// The time since the session began.
    pub fn time(&self) -> Time {
        self.time
    }

    /// The length of a tick in seconds, for multiplying speeds by.
    pub fn dt(&self) -> f64 {
        TICK.as_secs()
    }

    /// The window's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The keys, the mouse and the actions.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// Asks for a sound. Whether anyone hears it is no part of the game.
    pub fn play(&self, sound: impl Into<Sound>) {
        self.cue(Cue::play(self.time, sound));
    }

    /// Stops every sound of this [name](Sound::name).
    pub fn stop(&self, name: &str) {
        self.cue(Cue::stop(self.time, name));
    }

    /// Stops every sound.
    pub fn hush(&self) {
        self.cue(Cue::hush(self.time));
    }

    /// Turns all sound off, or on again. In a web page this is the page's own switch, which is remembered.
    ///
    /// A tick cannot ask which it is, since a replay would not get the same answer. [`View::is_muted`] tells.
    pub fn toggle_mute(&self) {
        self.toggles_mute.set(!self.toggles_mute.get());
    }

    fn cue(&self, cue: Cue) {
        self.cues.borrow_mut().push(cue);
    }

    /// Ends the session after this tick.
    pub fn quit(&self) {
        self.quit.set(true);
    }
}

/// What drawing may know.
#[derive(Clone, Copy, Debug)]
pub struct View {
    time: Time,
    size: Size,
    theme: Theme,
    meter: Meter,
    save_status: SaveStatus,
    is_muted: bool,
    is_touch_screen: bool,
    medium: Medium,
}

impl View {
    /// The exact time since the session began, which may lie between ticks.
    pub fn time(&self) -> Time {
        self.time
    }

    /// The window's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The terminal's theme.
    pub fn theme(&self) -> Theme {
        self.theme
    }

    /// How the latest save is getting on, so that a game says "Saved" only when it is.
    ///
    /// A tick cannot ask, since a replay would not get the same answer.
    pub fn save_status(&self) -> SaveStatus {
        self.save_status
    }

    /// Whether sound has been turned off, by [`Tick::toggle_mute`] or by a web page's button.
    pub fn is_muted(&self) -> bool {
        self.is_muted
    }

    /// Whether the game is played by buttons on a touch screen, as in a page on a phone. Hints can then name those.
    pub fn is_touch_screen(&self) -> bool {
        self.is_touch_screen
    }

    /// How drawing is keeping up.
    pub fn meter(&self) -> Meter {
        self.meter
    }
}

/// Actual against target frames a second, over the last second. Off a terminal, the two are equal.
///
/// It prints as `59/60 fps`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Meter {
    /// Frames drawn each second.
    pub fps: f64,
    /// Frames wanted each second.
    pub target_fps: f64,
    /// The mean time to draw and encode one.
    pub frame_time: Time,
    /// The mean bytes sent for one.
    pub bytes: usize,
}

impl Meter {
    #[doc(hidden)]
    pub fn on_target(fps: f64) -> Self {
        Self { fps, target_fps: fps, frame_time: Time::ZERO, bytes: 0 }
    }
}

impl std::fmt::Display for Meter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.0}/{:.0} fps", self.fps, self.target_fps)
    }
}

/// A hash (64-bit FNV-1a) that is the same on every machine and in every release, which [`std::hash`] is not.
#[derive(Clone, Debug)]
pub struct Checksum(u64);

impl Checksum {
    const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const FNV_PRIME: u64 = 0x100_0000_01b3;

    fn of(game: &impl Game) -> u64 {
        let mut sum = Self(Self::FNV_OFFSET_BASIS);
        game.checksum(&mut sum);
        sum.0
    }

    /// Adds a `bool` or an integer. Its type does not matter, only its value.
    pub fn int(&mut self, value: impl TryInto<i128>) {
        self.bytes(&value.try_into().unwrap_or(i128::MAX).to_le_bytes());
    }

    /// Adds a float.
    pub fn float(&mut self, value: f64) {
        self.bytes(&value.to_le_bytes());
    }

    /// Adds bytes, such as those of a name.
    pub fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(Self::FNV_PRIME);
        }
    }
}
