//! What a show is told while it plays: the values of its variables, and events for its characters.
//!
//! That is state, kept beside the animation. Every part of the animation is handed it when it is sampled.

use std::collections::BTreeMap;

use super::marks::marks;
use super::now::{Now, Surroundings};
use super::snapshot::NamedPose;
use super::timing::Hold;
use super::value::{Value, ValueKind};
use super::{Animation, Animator, Character, Clip, Room, Sheet};
use crate::error::{Error, Result};
use crate::scene::Scene;
use crate::time::Time;

#[derive(Clone, Debug, Default)]
pub struct ShowInputs {
    pub vars: BTreeMap<String, Var>,
    pub actors: Vec<Actor>,
}

#[derive(Clone, Debug)]
pub struct Var {
    pub value: Value,
    pub kind: ValueKind,
}

/// A character in a show. It follows its script, until an event or a variable first moves it.
#[derive(Clone, Debug)]
pub struct Actor {
    start: Animator,
    /// In order of time.
    script: Vec<(Time, String)>,
    /// The state that the variables ask for.
    follows: Option<Animation<String>>,
    /// It runs on the show's own time.
    pub(super) animator: Option<Animator>,
    /// Its script starts again with each pass of the show.
    pub is_repeated: bool,
}

impl Actor {
    pub fn scripted(start: Animator, mut script: Vec<(Time, String)>) -> Self {
        script.sort_by_key(|&(time, _)| time);
        Self { start, script, follows: None, animator: None, is_repeated: true }
    }

    /// The actor of a show that is nothing but this character.
    pub fn alone(character: &Character) -> Self {
        Self { is_repeated: false, ..Self::scripted(character.animator(), Vec::new()) }
    }

    pub fn following(start: Animator, state: Animation<String>) -> Self {
        Self { animator: Some(start.clone()), start, script: Vec::new(), follows: Some(state), is_repeated: false }
    }

    pub fn character(&self) -> &Character {
        self.start.character()
    }

    /// Leaves its script, and is in this state from the show's start.
    pub fn start_in(&mut self, state: &str) {
        let mut animator = self.start.clone();
        animator.set_state(state, Time::ZERO);
        self.animator = Some(animator);
    }

    /// Leaves its script for a pose, if its character has that state.
    pub(super) fn restore(&mut self, pose: &NamedPose) {
        self.animator = self.start.clone().in_pose(pose).or(self.animator.take());
    }

    /// Gives it other art, with the same frames.
    pub fn set_art(&mut self, sheet: Sheet) {
        if let Ok(character) = self.character().with_art(sheet) {
            self.start = character.animator();
        }
    }

    /// Its picture, when it has this number among the show's actors.
    pub fn animation(&self, number: usize) -> Animation<Scene> {
        let events = self.script.iter().map(|(time, event)| (*time, event.as_str()));
        let scripted = self.start.clone().script(events);
        let timing = scripted.clone();
        // The art is this actor's own, since each theme has its own copy of the animation.
        let art = self.start.clone();
        let value = move |time, now: Now<'_>| match now.animator(number) {
            Some(animator) => art.render_frame(animator.frame(now.clock)),
            None => scripted.at(time),
        };
        let like = timing.timing.clone();
        let hold = move |time, now: Now<'_>| now.animator(number).map_or_else(|| timing.hold(time), |_| Hold::ALWAYS);
        let marks = like.marks.clone().map(|scripted| {
            marks(move |window, now, heard| match now.animator(number) {
                Some(_) => _ = heard.actors.insert(number),
                None => scripted(window, now, heard),
            })
        });
        Animation::from_live_parts(like.duration, value, hold).like(&like).live(true).marked(marks)
    }

    /// Its animator or, while it follows its script, one that shows the same at `clock`.
    pub fn animator_at(&self, clock: Time, position_in_pass: Time) -> Animator {
        if let Some(animator) = &self.animator {
            return animator.clone();
        }
        let position = if self.is_repeated { position_in_pass } else { clock };
        let pass_start = clock - position;
        let mut animator = self.start.clone().starting_at(pass_start);
        for (time, event) in self.script.iter().take_while(|&&(time, _)| time <= position) {
            animator.send(event, pass_start + *time);
        }
        animator
    }
}

impl ShowInputs {
    pub fn is_empty(&self) -> bool {
        self.vars.is_empty() && self.actors.is_empty()
    }

    /// What an animation gives at its start, in this state.
    pub fn first_value<T: 'static>(&self, animation: &Animation<T>) -> T {
        animation.sample(Time::ZERO, Surroundings::new(self, Room::default()).at(Time::ZERO))
    }

    fn wanted_states(&self) -> Vec<Option<String>> {
        // A state follows a variable, and never the stage's size.
        let surroundings = Surroundings::new(self, Room::default());
        let now = surroundings.at(Time::ZERO);
        self.actors.iter().map(|actor| Some(actor.follows.as_ref()?.sample(Time::ZERO, now))).collect()
    }

    pub fn set(&mut self, name: &str, value: Value, clock: Time) -> Result<()> {
        let states_before = self.wanted_states();
        let Some(var) = self.vars.get_mut(name) else {
            return Err(Error::unknown("variable", name, self.vars.keys().map(String::as_str)));
        };
        var.value = var.kind.admit(value).map_err(|error| Error::invalid(format!("variable {name:?}: {error}")))?;

        // Only a change counts, so that a one-shot is not played again at each step of a number.
        let changes = self.wanted_states().into_iter().zip(states_before);
        for (actor, (state, before)) in self.actors.iter_mut().zip(changes) {
            if state != before
                && let Some(state) = state
                && let Some(animator) = &mut actor.animator
            {
                animator.set_state(&state, clock);
                animator.forget_history();
            }
        }
        Ok(())
    }

    /// Sends an event to every actor. `position` is where in its pass the show is at `clock`.
    pub fn send(&mut self, event: &str, clock: Time, position: Time) {
        for actor in &mut self.actors {
            let mut animator = actor.animator_at(clock, position);
            if animator.send(event, clock) {
                animator.forget_history();
                actor.animator = Some(animator);
            }
        }
    }

    /// Changes the clip of each state of each actor. Scripted pictures are not changed: the show's timeline does that.
    pub fn edit_clips(&mut self, edit: impl Fn(Clip<usize>) -> Clip<usize>) {
        for actor in &mut self.actors {
            actor.start.edit_clips(&edit);
            if let Some(animator) = &mut actor.animator {
                animator.edit_clips(&edit);
            }
        }
    }

    /// Keeps the actors in step with a timeline that has been made `factor` times as fast.
    pub fn speed_up(&mut self, factor: f64) {
        self.edit_clips(|clip| clip.speed(factor));
        for (time, _) in self.actors.iter_mut().flat_map(|actor| &mut actor.script) {
            *time = time.scaled(1.0 / factor);
        }
    }

    /// Notes that the timeline now has more than one pass.
    pub fn note_repetition(&mut self) {
        for actor in &mut self.actors {
            actor.is_repeated = true;
        }
    }

    pub fn events(&self) -> impl Iterator<Item = &str> {
        self.actors.iter().flat_map(|actor| actor.character().events())
    }

    /// The actors that have left their scripts.
    pub fn animators(&self) -> impl Iterator<Item = &Animator> {
        self.actors.iter().filter_map(|actor| actor.animator.as_ref())
    }

    /// The animation as it looks in this state, in this room.
    pub fn bind(&self, animation: Animation<Scene>, room: Room) -> Animation<Scene> {
        let like = animation.timing.clone();
        let value = {
            let live = self.clone();
            let animation = animation.clone();
            move |clock| animation.sample(clock, Surroundings::new(&live, room).at(clock))
        };
        let marks = like.marks.clone().map(|inner| {
            let live = self.clone();
            marks(move |window, _, heard| {
                let surroundings = Surroundings::new(&live, room);
                let now = surroundings.at(window.start);
                inner(window.clone(), now, heard);
                for animator in std::mem::take(&mut heard.actors).into_iter().filter_map(|actor| now.animator(actor)) {
                    animator.find_markers(window.clone(), heard);
                }
            })
        });
        let live = self.clone();
        let hold = move |clock| {
            let own = animation.hold_in(clock, Surroundings::new(&live, room).at(clock));
            live.animators().map(|animator| animator.hold(clock)).fold(own, Hold::within)
        };
        Animation::from_parts(like.duration, value, hold).like(&like).live(false).marked(marks)
    }
}

impl Animation<Value> {
    /// The value of a variable of the [`Show`](super::Show) that it becomes part of. Anywhere else it is empty text.
    ///
    /// ```
    /// use flipcell::prelude::*;
    ///
    /// let bar = Animation::var("done").map(|done| rect(10.0 * done.number(), 2.0).fill(Color::DEFAULT));
    /// let mut show = Show::new(bar, Stage::new(10, 1)).with_var("done", 0.0);
    /// show.set("done", 0.4)?;
    /// assert_eq!(show.stage().render(show.animation().at(Time::ZERO)).to_string(), "████\n");
    /// # Ok::<(), flipcell::Error>(())
    /// ```
    pub fn var(name: impl Into<String>) -> Self {
        let name = name.into();
        let value = move |_, now: Now<'_>| now.variable(&name).cloned().unwrap_or("".into());
        Self::from_live_parts(Time::ZERO, value, |_, _| Hold::ALWAYS).framed(true).live(true)
    }
}

impl Animation<Scene> {
    /// Shows it only while a condition holds. While it is hidden it wakes nobody.
    #[doc(hidden)]
    pub fn shown_while(self, condition: Animation<bool>) -> Self {
        let mut like = self.timing.clone();
        like.endless |= condition.is_endless();
        like.framed &= condition.is_framed();
        let value = {
            let condition = condition.clone();
            move |time, now: Now<'_>| if condition.sample(time, now) { self.sample(time, now) } else { Scene::EMPTY }
        };
        let marks = like.marks.clone().map(|inner| {
            let condition = condition.clone();
            marks(move |window, now, heard| {
                if condition.sample(window.start, now) {
                    inner(window, now, heard);
                }
            })
        });
        let inner = like.hold.clone();
        let hold = move |time, now: Now<'_>| {
            let while_shown = if condition.sample(time, now) { inner(time, now) } else { Hold::ALWAYS };
            while_shown.within(condition.hold_in(time, now))
        };
        Self::from_live_parts(like.duration, value, hold).like(&like).live(true).marked(marks)
    }
}
