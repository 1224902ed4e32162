//! Clips, sheets, characters and their animators.
//!
//! A host keeps the frames of a clip itself, so that they can be anything. Here a clip is of their numbers.

use flipcell::{
    Animator, Character, CharacterBuilder, Clip, ClipEvent, Facing, Playback, Sheet, Sprite, State, Time, Transition,
    secs,
};

use crate::convert::Entries;
use crate::function::functions;
use crate::object::Shared;
use crate::options::IfGiven;
use crate::{Failure, FromValue, IntoValue, Result, Value};

type Timing = Clip<usize>;
/// Each marker's name, and the index of its frame.
type Markers = Entries<String, usize>;
type Transitions = Entries<String, Transition>;

functions! {
    "Clip.new"(count: usize; fps: f64, delays: Vec<Time>, playback: Playback, markers: Markers) => {
        if count == 0 {
            return Err(Failure::invalid("a clip has no frames; give it one or more"));
        }
        let clip = Clip::new(0..count)
            .if_given(fps, Clip::fps)
            .if_given(delays, Clip::delays)
            .if_given(playback, Clip::playback);
        markers.unwrap_or_default().0.into_iter().fold(clip, |clip, (name, index)| clip.marker(index, &name))
    },
    "Clip.at"(clip: Timing, time: f64) => clip.at(secs(time)).copied(),
    "Clip.duration"(clip: Timing) => clip.duration(),
    "Clip.once"(clip: Timing) => clip.once(),
    "Clip.reverse"(clip: Timing) => clip.reverse(),
    "Clip.speed"(clip: Timing, factor: f64) => clip.speed(factor),
    "Clip.animation"(clip: Timing) => clip.animate(|index| index.copied().into_value()),

    "Sheet.new"(frames: Vec<Sprite>; fps: f64, clips: Entries<String, SheetClip>) => {
        let mut sheet = Sheet::new(frames).if_given(fps, |sheet, fps| sheet.with_delays([Time::per_second(fps)]));
        for (name, SheetClip { numbers, timing }) in clips.unwrap_or_default().0 {
            let timed = |timing: Timing| timing.map(|&index| numbers.get(index).copied().unwrap_or(usize::MAX));
            let clip = timing.map_or_else(|| sheet.select(numbers.iter().copied()), timed);
            sheet = sheet.with_clip(&name, clip)?;
        }
        sheet
    },
    "Sheet.frames"(sheet: Sheet) => sheet.frames().to_vec(),
    "Sheet.clips"(sheet: Sheet) => Vec::from_iter(sheet.clips().map(|(name, _)| name.to_owned())),
    "Sheet.clip"(sheet: Sheet, name: Option<String>) => {
        let clip = name.map_or_else(|| Ok(sheet.all()), |name| sheet.pick(&name))?;
        let mut indices = 0..;
        (clip.frames().to_vec(), clip.map(|_| indices.next().unwrap_or(0_usize)))
    },

    "Transition.new"(to: String; at_cycle_end: bool, keep_phase: bool, restart: bool, priority: i32) => {
        Transition::to(&to)
            .if_set(at_cycle_end, Transition::at_cycle_end)
            .if_set(keep_phase, Transition::keep_phase)
            .if_set(restart, Transition::restart)
            .if_given(priority, Transition::priority)
    },
    "State.new"(
        name: String;
        clip: String, once: bool, still: bool, reverse: bool, speed: f64, markers: Markers,
        on: Transitions, then: String, then_return: bool, is_final: bool
    ) => {
        let state = State::new(&name)
            .if_given(clip, |state, clip| state.clip(&clip))
            .if_set(once, State::once)
            .if_set(still, State::still)
            .if_set(reverse, State::reverse)
            .if_given(speed, State::speed)
            .if_given(then, |state, next| state.then(&next))
            .if_set(then_return, State::then_return)
            .if_set(is_final, State::final_state);
        let state = markers.unwrap_or_default().0.into_iter().fold(state, |state, (name, index)| state.marker(index, &name));
        on.unwrap_or_default().0.into_iter().fold(state, |state, (event, transition)| state.on(&event, transition))
    },
    "Character.new"(sheet: Sheet, states: Vec<State>; on: Transitions, start: String, facing: Facing) => {
        let builder = states.into_iter().fold(Character::builder(sheet), CharacterBuilder::state);
        let transitions = on.unwrap_or_default().0.into_iter();
        transitions
            .fold(builder, |builder, (event, transition)| builder.on(&event, transition))
            .if_given(start, |builder, state| builder.start(&state))
            .if_given(facing, CharacterBuilder::facing)
            .build()?
    },
    "Character.states"(character: Character) => Vec::from_iter(character.states().map(String::from)),
    "Character.events"(character: Character) => Vec::from_iter(character.events().into_iter().map(String::from)),
    "Character.animator"(character: Character; seed: u64, start: Time) => {
        Shared::new(character.animator().if_given(seed, Animator::seed).if_given(start, Animator::starting_at))
    },
    "Character.script"(character: Character, events: Vec<(Time, String)>) => {
        let mut trial = character.animator();
        for (time, event) in &events {
            trial.try_send(event, *time)?;
        }
        let events = events.iter().map(|(time, event)| (*time, event.as_str()));
        character.animator().script(events).map(IntoValue::into_value)
    },

    "Animator.send"(animator: Shared<Animator>, event: String, now: Time) => animator.lock()?.try_send(&event, now)?,
    "Animator.set_state"(animator: Shared<Animator>, state: String, now: Time) => {
        animator.lock()?.try_set_state(&state, now)?
    },
    "Animator.state"(animator: Shared<Animator>, now: Time) => animator.lock()?.state(now).to_owned(),
    "Animator.markers"(animator: Shared<Animator>, now: Time) => {
        let name_of = |event| if let ClipEvent::Marker(name) = event { Some(name.to_string()) } else { None };
        Vec::from_iter(animator.lock()?.events(now).into_iter().filter_map(name_of))
    },
    "Animator.face"(animator: Shared<Animator>, facing: Facing) => animator.lock()?.face(facing),
    "Animator.render"(animator: Shared<Animator>, now: Time) => animator.lock()?.render(now),
}

/// A sheet's clip, which the host gives as frame numbers and perhaps the timing of a clip of those.
struct SheetClip {
    numbers: Vec<usize>,
    timing: Option<Timing>,
}

impl FromValue for SheetClip {
    fn from_value(value: &Value) -> Result<Self> {
        let (numbers, timing) = FromValue::from_value(value)?;
        Ok(Self { numbers, timing })
    }
}

impl FromValue for State {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Text(name) => Ok(Self::new(name)),
            other => other.object().cloned().ok_or_else(|| Failure::mismatch("a State, or a clip's name", other)),
        }
    }
}

impl FromValue for Transition {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Text(name) => Ok(Self::to(name)),
            other => other.object().cloned().ok_or_else(|| Failure::mismatch("a Transition, or a state's name", other)),
        }
    }
}
