//! Works out from events what is held. Where a terminal reports no releases, that is a guess from the repeats.

use flipcell_core::geom::cell;
use flipcell_core::scene::Viewport;
use flipcell_core::time::{Time, millis};

use super::{Action, Control, FromCenter, Input, Repeat, Stroke};
use crate::{Event, Key};

/// Without releases, how long a press holds: just over the longest usual wait for the first repeat.
pub(super) const UNTIL_FIRST_REPEAT: Time = millis(700);
/// Without releases, how long a repeat holds. Presses closer than this are taken for repeats.
const BETWEEN_REPEATS: Time = millis(120);

/// A key or an action that is down.
#[derive(Clone, Debug)]
pub(super) struct Held {
    control: Control,
    /// When it is taken to be up, unless a release comes first.
    until: Time,
    last_press: Time,
    repeating: bool,
}

impl Held {
    /// Whether another press at `now` is taken for a repeat.
    fn is_repeated_at(&self, now: Time) -> bool {
        now - self.last_press < BETWEEN_REPEATS
    }
}

impl Input {
    pub(super) fn is_down(&self, control: Control) -> bool {
        self.held.iter().any(|held| held.control == control)
    }

    /// When a key will next be taken to be up.
    pub(crate) fn next_timeout(&self) -> Option<Time> {
        self.held.iter().map(|held| held.until).filter(|&until| until < Time::MAX).min()
    }

    /// Forgets what belonged to the last tick alone.
    pub(crate) fn begin_tick(&mut self, now: Time) {
        self.note_leftovers();
        self.now = now;
        self.is_returning = self.has_lost_focus || (self.is_returning && self.strokes.is_empty());
        self.has_mouse_moved = false;
        self.has_lost_focus = false;
        self.pressed.clear();
        self.released.clear();
        self.keys.clear();
        self.strokes.clear();
        self.is_press_typed = false;
    }

    /// Lets go of whatever has timed out.
    pub(crate) fn expire(&mut self) {
        let now = self.now;
        self.let_go(|held| held.until <= now);
    }

    /// Takes in an event. The viewport says where the stage is in the window.
    pub(crate) fn apply(&mut self, event: Event, viewport: &Viewport) {
        match event {
            Event::Press(key) => self.press(key, self.now),
            Event::Release(key) => {
                // Shift may have been let go first.
                self.release(key.without_case());
                self.release(key.without_case().capital());
            }
            Event::Typed(character) => {
                self.strokes.push(Stroke { typed: Key::Char(character), key: None, repeat: Repeat::No });
                self.is_press_typed = true;
            }
            Event::MouseAt(col, row) => {
                let middle_of_cell = cell(f64::from(col) + 0.5, f64::from(row) + 0.5);
                self.mouse = Some(viewport.point_on_stage(middle_of_cell));
                self.mouse_from_center = Some(FromCenter::of_cell(col, row, viewport.view_center()));
                self.has_mouse_moved = true;
            }
            Event::MouseFromCenter(right, down) => self.mouse_from_center = Some(FromCenter { right, down }),
            Event::TouchScreen(is_touch_screen) => self.is_touch_screen = is_touch_screen,
            Event::Releases(true) => self.stop_guessing(),
            Event::Releases(false) => {
                self.has_releases = false;
                self.let_go(|_| true);
            }
            Event::FocusLost => {
                self.has_lost_focus = true;
                self.let_go(|_| true);
            }
            Event::Resize(_) => {}
        }
    }

    /// From here on, what is held stays held until its release.
    fn stop_guessing(&mut self) {
        self.has_releases = true;
        // A latch set before the first release is known would otherwise never end.
        let down = self.actions_where(|action| self.has_key_down(action));
        self.let_go(|held| held.control.is_action() && !down.contains(&held.control));
        for held in &mut self.held {
            held.until = Time::MAX;
        }
    }

    fn press(&mut self, given: Key, now: Time) {
        let is_typed_already = std::mem::take(&mut self.is_press_typed) && matches!(given, Key::Char(_));
        let typed = is_typed_already.then(|| self.strokes.pop()).flatten().map_or(given, |stroke| stroke.typed);
        let is_capital = matches!(typed, Key::Char(character) if character.is_uppercase());
        let key = self.in_games_case(if is_capital { given.capital() } else { given });
        if self.wants_capitals {
            // Shift has changed under a key that is held, which has become another key.
            let other_case = if is_capital { key.without_case() } else { key.capital() };
            if other_case != key && self.is_down(Control::Key(other_case)) {
                self.release(other_case);
            }
        }
        self.keys.push(key);
        self.strokes.push(Stroke { typed, key: Some(given.without_case()), repeat: self.repeat_of(key, now) });
        if !self.reports_release_of(key) {
            self.end_actions_ended_by(key);
            self.carry_interrupted_actions(key, now);
        }
        for index in 0..self.actions.len() {
            let Action { name, ref keys, lasts, .. } = self.actions[index];
            if keys.contains(&key) {
                self.hold_down(Control::Action(name), lasts, key, now);
            }
        }
        self.hold_down(Control::Key(key), None, key, now);
    }

    fn repeat_of(&self, key: Key, now: Time) -> Repeat {
        match self.held.iter().find(|held| held.control == Control::Key(key)) {
            None => Repeat::No,
            Some(held) if self.reports_release_of(key) || held.is_repeated_at(now) => Repeat::Yes,
            Some(_) => Repeat::Maybe,
        }
    }

    pub(super) fn reports_release_of(&self, key: Key) -> bool {
        self.has_releases || key.is_button()
    }

    fn end_actions_ended_by(&mut self, key: Key) {
        let pressed = self.actions_where(|action| action.keys.contains(&key));
        let is_pressed = |&name: &&'static str| pressed.contains(&Control::Action(name));
        let ended = self.actions_where(|action| action.ended_by.iter().any(is_pressed));
        self.let_go(|held| ended.contains(&held.control));
    }

    /// A fresh press silences the repeats of other keys, so their actions are given the benefit of the doubt.
    fn carry_interrupted_actions(&mut self, key: Key, now: Time) {
        let is_repeat = self.held.iter().any(|held| held.control == Control::Key(key) && held.is_repeated_at(now));
        if is_repeat {
            return;
        }
        for held in &mut self.held {
            let action = self.actions.iter().find(|action| held.control == Control::Action(action.name));
            if let Some(action) = action.filter(|_| held.repeating) {
                held.until = held.until.max(now + action.carry);
            }
        }
    }

    /// Holds a control because `key` was pressed. `lasts` replaces the guess at how long.
    fn hold_down(&mut self, control: Control, lasts: Option<Time>, key: Key, now: Time) {
        let index = self.held.iter().position(|held| held.control == control);
        let old = index.map(|index| self.held.remove(index));
        let repeating = old.as_ref().is_some_and(|old| old.is_repeated_at(now));
        let is_exact = self.reports_release_of(key);
        let until = if key.is_wheel() {
            now
        } else if is_exact {
            Time::MAX
        } else {
            let guess = if repeating { BETWEEN_REPEATS } else { UNTIL_FIRST_REPEAT };
            now + lasts.unwrap_or(guess)
        };
        self.held.push(Held { control, until, last_press: now, repeating });

        let is_known_repeat = is_exact && old.is_some();
        if !is_known_repeat {
            self.pressed.push(control);
        }
    }

    fn release(&mut self, key: Key) {
        self.let_go(|held| held.control == Control::Key(key));
        let up = self.actions_where(|action| action.keys.contains(&key) && !self.has_key_down(action));
        self.let_go(|held| up.contains(&held.control));
    }

    fn has_key_down(&self, action: &Action) -> bool {
        action.keys.iter().any(|&key| self.is_down(Control::Key(key)))
    }

    fn actions_where(&self, chosen: impl Fn(&Action) -> bool) -> Vec<Control> {
        self.actions.iter().filter(|action| chosen(action)).map(|action| Control::Action(action.name)).collect()
    }

    fn let_go(&mut self, chosen: impl Fn(&Held) -> bool) {
        for held in self.held.extract_if(.., |held| chosen(held)) {
            self.released.push(held.control);
        }
    }
}
