//! Animations, whose values may be anything of the host's.

use std::mem::discriminant;

use flipcell::effect::{Effect, EffectOptions};
use flipcell::{Animation, Ease, Keyframes, Scene, Time, parallel, secs};

use crate::callback::Callback;
use crate::convert::items_of;
use crate::function::functions;
use crate::picture::{Blendable, as_scenes};
use crate::{Failure, FromValue, IntoValue, Options, Result, Value};

type Any = Animation<Value>;

functions! {
    "Animation.new"(duration: Time, value_at: Callback) => {
        Animation::new(duration, move |time| result_of(&value_at, vec![time.into_value()]))
    },
    "Animation.frames"(first: i32, last: i32, duration: Time, frame: Callback) => {
        Animation::frames(first, last, duration, move |number| result_of(&frame, vec![number.into_value()]))
    },
    "Animation.var"(name: String) => Animation::var(name).map(IntoValue::into_value),
    "Animation.sequence"(parts: Vec<Any>) => {
        let mut parts = parts.into_iter();
        let first = parts.next().unwrap_or_else(|| Animation::still(Scene::EMPTY.into_value()));
        first.then_all(parts)
    },
    "Animation.parallel"(parts: Vec<Any>) => parallel(parts.into_iter().map(as_scenes)).map(IntoValue::into_value),
    "tween"(start: Blendable, end: Blendable, duration: Time) => {
        let ease = Ease::Linear;
        keyframes(&[Key { time: Time::ZERO, value: start, ease }, Key { time: duration, value: end, ease }])?
    },
    "keyframes"(keys: Vec<Key>) => keyframes(&keys)?,

    // A host's collector cannot see into the library, so an animation there reaches the host's functions only weakly.
    // This one keeps them alive, for a show that may outlast the host's own object.
    "Animation.keeping"(animation: Any, functions: Value) => animation.map(move |value| {
        let _alive = &functions;
        value
    }),

    // A time before the start is the start, since a game finds one by subtracting.
    "Animation.at"(animation: Any, time: f64) => animation.at(secs(time)),
    "Animation.duration"(animation: Any) => animation.duration(),
    "Animation.is_endless"(animation: Any) => animation.is_endless(),
    "Animation.map"(animation: Any, change: Callback) => animation.map(move |value| result_of(&change, vec![value])),
    "Animation.zip"(animation: Any, other: Any, combine: Callback) => {
        animation.zip(other, move |first, second| result_of(&combine, vec![first, second]))
    },
    "Animation.ease"(animation: Any, ease: Ease) => animation.ease(ease),
    "Animation.delay"(animation: Any, seconds: Time) => animation.delay(seconds),
    "Animation.lasting"(animation: Any, duration: Time) => animation.lasting(duration),
    "Animation.stretch"(animation: Any, duration: Time) => animation.stretch(duration),
    "Animation.speed"(animation: Any, factor: f64) => animation.speed(factor),
    "Animation.reverse"(animation: Any) => animation.reverse(),
    "Animation.ping_pong"(animation: Any) => animation.ping_pong(),
    "Animation.repeat"(animation: Any, times: u32) => animation.repeat(times),
    "Animation.looped"(animation: Any) => animation.looped(),
    "Animation.marker"(animation: Any, time: Time, name: String) => animation.marker(time, &name),
    "Animation.effect"(animation: Any, name: String, options: Options<EffectOptions>) => {
        let effect = Effect::named(&name)?.with_options(&options.0);
        as_scenes(animation).effect(effect).map(IntoValue::into_value)
    },
}

fn result_of(function: &Callback, arguments: Vec<Value>) -> Value {
    function.call(arguments).unwrap_or(Value::Nothing)
}

struct Key {
    time: Time,
    value: Blendable,
    ease: Ease,
}

impl FromValue for Key {
    fn from_value(key: &Value) -> Result<Self> {
        let (time, value, ease) = match items_of(key) {
            [time, value] => (time, value, Ease::Linear),
            [time, value, ease] => (time, value, Ease::from_value(ease)?),
            _ => return Err(Failure::mismatch("a list of keys, each a time, a value and perhaps an ease", key)),
        };
        Ok(Self { time: Time::from_value(time)?, value: Blendable::from_value(value)?, ease })
    }
}

fn keyframes(keys: &[Key]) -> Result<Any> {
    let Some((first, rest)) = keys.split_first() else {
        return Err(Failure::invalid("there are no keys; give one or more"));
    };
    let mut keyframes = Keyframes::new(first.time, first.value);
    for key in rest {
        if discriminant(&key.value) != discriminant(&first.value) {
            return Err(Failure::invalid(
                "these values cannot be blended; give all numbers, all points or all colours",
            ));
        }
        keyframes = keyframes.key(key.time, key.value, key.ease);
    }
    Ok(Animation::from(keyframes).map(IntoValue::into_value))
}
