//! What a game declares, and what its ticks can use.

use flipcell::game::{Action, Cooldown, Input, Key, Tick};
use flipcell::sound::Sound;
use flipcell::{Rng, Time};

use crate::callback::Callback;
use crate::function::functions;
use crate::game::{Controls, HostGame, Layout, LentTick, action_name};
use crate::object::Shared;
use crate::options::IfGiven;
use crate::{Result, Value};

type Lent = Shared<LentTick>;

functions! {
    "Game.new"(
        tick: Callback, render: Callback, restore: Callback, checksum: Callback,
        layout: Layout, actions: Vec<Action>, wants_mouse: bool, wants_capitals: bool
    ) => {
        let controls = Controls::new(actions, wants_mouse)?;
        let lent_tick = Shared::new(LentTick { tick: None, controls: controls.clone() });
        (lent_tick.clone(), HostGame { lent_tick, tick, render, restore, checksum, layout, controls, wants_capitals })
    },

    "copy"(value: Value) => value.copy()?,

    "Action.hold"(name: String, keys: Vec<Key>; ended_by: Vec<String>, carry: Time) => {
        with_rules(Action::hold(action_name(name), keys), ended_by, carry)
    },
    "Action.impulse"(name: String, keys: Vec<Key>, length: Time; ended_by: Vec<String>, carry: Time) => {
        with_rules(Action::impulse(action_name(name), keys, length), ended_by, carry)
    },
    "Action.latch"(name: String, keys: Vec<Key>; ended_by: Vec<String>, carry: Time) => {
        with_rules(Action::latch(action_name(name), keys), ended_by, carry)
    },

    "Tick.quit"(tick: Lent) => tick.with(Tick::quit)?,
    "Tick.play"(tick: Lent, sound: Sound) => tick.with(|tick| tick.play(sound))?,
    "Tick.stop"(tick: Lent, name: String) => tick.with(|tick| tick.stop(&name))?,
    "Tick.hush"(tick: Lent) => tick.with(Tick::hush)?,
    "Tick.toggle_mute"(tick: Lent) => tick.with(Tick::toggle_mute)?,

    "Input.pressed"(tick: Lent, name: String) => {
        let control = tick.control(&name)?;
        ask(&tick, |input| input.pressed(control))?
    },
    "Input.held"(tick: Lent, name: String) => {
        let control = tick.control(&name)?;
        ask(&tick, |input| input.held(control))?
    },
    "Input.released"(tick: Lent, name: String) => {
        let control = tick.control(&name)?;
        ask(&tick, |input| input.released(control))?
    },
    "Input.axis"(tick: Lent, negative: String, positive: String) => {
        let negative = tick.control(&negative)?;
        let positive = tick.control(&positive)?;
        ask(&tick, |input| input.axis(negative, positive))?
    },
    "Input.keys"(tick: Lent) => ask(&tick, |input| Vec::from_iter(input.keys().iter().map(ToString::to_string)))?,
    "Input.typed"(tick: Lent) => ask(&tick, Input::typed)?,
    "Input.mouse"(tick: Lent) => {
        // Without the mouse this would be nothing for ever, which is hard to notice.
        tick.lock()?.controls.check_has_mouse("the mouse's position is never known")?;
        ask(&tick, Input::mouse)?
    },
    "Input.lost_focus"(tick: Lent) => ask(&tick, Input::lost_focus)?,
    "Input.has_releases"(tick: Lent) => ask(&tick, Input::has_releases)?,

    "Rng.new"(seed: u64) => Shared::new(Rng::new(seed)),
    "Rng.float"(rng: Shared<Rng>, low: f64, high: f64) => rng.lock()?.float(low..high),
    "Rng.int"(rng: Shared<Rng>, low: i32, high: i32) => rng.lock()?.int(low..high),
    "Rng.chance"(rng: Shared<Rng>, probability: f64) => rng.lock()?.chance(probability),
    // The items stay in the host, which is told the index of one, or their new order.
    "Rng.pick"(rng: Shared<Rng>, count: u64) => match count {
        0 => return Err(crate::Failure::invalid("there is nothing to pick from; give one item or more")),
        count => rng.lock()?.below(count),
    },
    "Rng.shuffle"(rng: Shared<Rng>, count: usize) => {
        let mut order = Vec::from_iter(0..count);
        rng.lock()?.shuffle(&mut order);
        order
    },

    "Cooldown.new"(recharge: Time; active_for: Time) => {
        Shared::new(Cooldown::new(recharge).if_given(active_for, Cooldown::active_for))
    },
    "Cooldown.trigger"(cooldown: Shared<Cooldown>, now: Time) => cooldown.lock()?.trigger(now),
    "Cooldown.is_active"(cooldown: Shared<Cooldown>, now: Time) => cooldown.lock()?.is_active(now),
    "Cooldown.ready_in"(cooldown: Shared<Cooldown>, now: Time) => cooldown.lock()?.ready_in(now),
}

fn with_rules(action: Action, ended_by: Option<Vec<String>>, carry: Option<Time>) -> Action {
    ended_by.into_iter().flatten().map(action_name).fold(action, Action::ended_by).if_given(carry, Action::carry)
}

fn ask<T>(tick: &Lent, question: impl FnOnce(&Input) -> T) -> Result<T> {
    tick.with(|tick| question(tick.input()))
}
