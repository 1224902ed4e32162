//! A game that is written in the host's language, and the names of its keys and actions.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

use flipcell::game::{Action, Checksum, Control, Game, Key, Save, Session, Tick, View};
use flipcell::{Error, Scene, Size, Stage};

use crate::callback::{Callback, has_failed};
use crate::object::Shared;
use crate::value::list;
use crate::{Failure, FromValue, IntoValue, Result, Value};

pub(crate) const HOW_TO_REPEAT: &str = "A game repeats only if it takes its random numbers from tick.rng and its time \
    from tick.time, keeps its state in its own fields and not in globals, and changes nothing in render";

/// The host's functions for a game, and what it has declared.
#[derive(Clone)]
pub struct HostGame {
    pub(crate) lent_tick: Shared<LentTick>,
    pub(crate) tick: Callback,
    pub(crate) render: Callback,
    pub(crate) restore: Callback,
    pub(crate) checksum: Callback,
    pub(crate) layout: Layout,
    pub(crate) controls: Controls,
    pub(crate) wants_capitals: bool,
}

/// What a game may change from one tick to the next. The library asks often, so each tick returns it.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    stage: Stage,
    least_size: Size,
}

impl FromValue for Layout {
    fn from_value(value: &Value) -> Result<Self> {
        let (stage, least_size): (Value, Value) = FromValue::from_value(value)?;
        let stage = Option::from_value(&stage).map_err(|failure| failure.at("Game", "stage"))?;
        let least_size = Option::from_value(&least_size).map_err(|failure| failure.at("Game", "least_size"))?;
        Ok(Self { stage: stage.unwrap_or(Stage::window()), least_size: least_size.unwrap_or_default() })
    }
}

/// Where the library's tick is while the host's function runs.
#[derive(Default)]
pub(crate) struct LentTick {
    pub tick: Option<Tick>,
    pub controls: Controls,
}

impl Shared<LentTick> {
    pub fn with<T>(&self, use_tick: impl FnOnce(&Tick) -> T) -> Result<T> {
        let too_late = || Failure::invalid("a tick and its input last only until the game's tick returns");
        self.lock()?.tick.as_ref().map(use_tick).ok_or_else(too_late)
    }

    pub fn control(&self, name: &str) -> Result<Control> {
        self.lock()?.controls.named(name)
    }
}

impl Game for HostGame {
    fn tick(&mut self, tick: &mut Tick) {
        let arguments = vec![tick.time().into_value(), tick.size().into_value()];
        if let Ok(mut lent) = self.lent_tick.lock() {
            lent.tick = Some(std::mem::replace(tick, Tick::placeholder()));
        }
        self.layout = self.tick.call_for("Game.tick", arguments).unwrap_or(self.layout);
        if let Some(returned) = self.lent_tick.lock().ok().and_then(|mut lent| lent.tick.take()) {
            *tick = returned;
        }
        if has_failed() {
            tick.quit();
        }
    }

    fn render(&self, view: &View) -> Scene {
        let save_status = format!("{:?}", view.save_status()).to_lowercase();
        let theme = view.theme().to_string();
        let facts = list![
            view.time(),
            view.size(),
            theme,
            view.meter().fps,
            save_status,
            view.is_muted(),
            view.is_touch_screen()
        ];
        self.render.call_for("Game.render", vec![facts]).unwrap_or_default()
    }

    fn stage(&self) -> Stage {
        self.layout.stage
    }

    fn least_size(&self) -> Size {
        self.layout.least_size
    }

    fn actions(&self) -> Vec<Action> {
        self.controls.actions.clone()
    }

    fn wants_mouse(&self) -> bool {
        self.controls.wants_mouse
    }

    fn wants_capitals(&self) -> bool {
        self.wants_capitals
    }

    fn restore(&mut self, save: &Save) -> flipcell::Result<()> {
        let layout = self.restore.call_for("Game.restore", vec![save.clone().into_value()]);
        self.layout = layout.ok_or_else(|| Error::invalid("the game could not use its save"))?;
        Ok(())
    }

    fn checksum(&self, sum: &mut Checksum) {
        for number in self.checksum.call_for::<Vec<f64>>("Game.checksum", Vec::new()).unwrap_or_default() {
            // The last bits of a sine differ between machines and languages. Adding zero drops the sign of a zero.
            sum.float(f64::from(number as f32 + 0.0));
        }
    }
}

/// What a game may ask its input about.
#[derive(Clone, Default)]
pub(crate) struct Controls {
    pub actions: Vec<Action>,
    pub wants_mouse: bool,
}

impl Controls {
    pub fn new(actions: Vec<Action>, wants_mouse: bool) -> Result<Self> {
        let controls = Self { actions, wants_mouse };
        for action in &controls.actions {
            for &key in &action.keys {
                controls.check_mouse(key)?;
            }
            if let Some(unknown) = action.ended_by.iter().find(|&&name| !controls.names().any(|known| known == name)) {
                return Err(Error::unknown("action", unknown, controls.names()).into());
            }
        }
        Ok(controls)
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.actions.iter().map(|action| action.name)
    }

    /// An action outranks a key of the same name.
    fn named(&self, name: &str) -> Result<Control> {
        if let Some(action) = self.names().find(|&known| known == name) {
            return Ok(Control::Action(action));
        }
        let key =
            key_named(name)?.ok_or_else(|| Error::unknown("key or action", name, self.names().chain(Key::names())))?;
        self.check_mouse(key)?;
        Ok(Control::Key(key))
    }

    fn check_mouse(&self, key: Key) -> Result<()> {
        if key.is_button() || key.is_wheel() {
            self.check_has_mouse(format_args!("{key} can never be pressed"))?;
        }
        Ok(())
    }

    pub fn check_has_mouse(&self, consequence: impl Display) -> Result<()> {
        if !self.wants_mouse {
            let advice = "set wants_mouse (in JavaScript, wantsMouse) in the game's class";
            return Err(Failure::invalid(format!("{consequence}, since the game has no mouse; {advice}")));
        }
        Ok(())
    }
}

/// A key by its own name, in any case, or by one that browsers and other libraries give it.
fn key_named(name: &str) -> Result<Option<Key>> {
    let key = name.parse::<char>().map(Key::from).ok().or_else(|| {
        let plain = name.to_ascii_lowercase().replace(['_', '+'], "-");
        match plain.trim_start_matches("arrow") {
            "escape" => Some(Key::Esc),
            "return" => Some(Key::Enter),
            usual => usual.parse().ok(),
        }
    });
    match key.and_then(Key::why_impossible) {
        Some(reason) => Err(Failure::invalid(format!("{name:?} can never be pressed: {reason}"))),
        None => Ok(key),
    }
}

impl FromValue for Key {
    fn from_value(value: &Value) -> Result<Self> {
        let Value::Text(name) = value else {
            return Err(Failure::mismatch("a key's name, such as \"a\" or \"space\"", value));
        };
        Ok(key_named(name)?.ok_or_else(|| Error::unknown("key", name, Self::names()))?)
    }
}

/// The library takes an action's name for the life of the program, so each distinct one is kept once.
pub(crate) fn action_name(name: String) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = names.get(name.as_str()).copied().unwrap_or_else(|| name.leak());
    names.insert(kept);
    kept
}

/// It is empty once a terminal or a page has taken the session.
pub(crate) type SessionSlot = Option<Session<HostGame>>;

/// Takes a session out of its object, to be played.
pub fn take_session(value: &Value) -> Result<Session<HostGame>> {
    Shared::<SessionSlot>::from_value(value)?.take()
}

impl Shared<SessionSlot> {
    pub fn take(&self) -> Result<Session<HostGame>> {
        self.lock()?.take().ok_or_else(ended)
    }

    pub fn with<T>(&self, use_session: impl FnOnce(&mut Session<HostGame>) -> T) -> Result<T> {
        self.lock()?.as_mut().map(use_session).ok_or_else(ended)
    }
}

fn ended() -> Failure {
    Failure::invalid("this session has ended; start another")
}

/// Says why a session has stopped, if something has gone wrong with it.
pub(crate) fn check_session(session: &Session<HostGame>) -> Result<()> {
    match session.fault() {
        Some(error) if session.is_replay() => Err(Error::new(error.kind(), format!("{error}. {HOW_TO_REPEAT}")).into()),
        Some(error) => Err(error.into()),
        None => Ok(()),
    }
}
