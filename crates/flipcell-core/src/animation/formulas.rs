//! Formulas as animations.

use std::sync::Arc;

use super::now::Now;
use super::timing::Hold;
use super::{Animation, Value};
use crate::formula::{Field, Formula, Input};
use crate::time::Time;

impl Formula {
    /// Its result at each moment, for a place that is within `depth` levels of copies.
    ///
    /// It has no duration. If it reads the time it is endless, and if not it lets a player sleep.
    pub fn animation(&self, depth: usize) -> Animation<f64> {
        self.animated(move |formula, time, now| formula.evaluate(|input| value_of(input, time, now, depth)))
    }

    /// The same, for a formula that may read x and y.
    pub fn field_animation(&self, depth: usize) -> Animation<Field> {
        self.animated(move |formula, time, now| formula.field(|input| value_of(input, time, now, depth)))
    }

    fn animated<T: 'static>(&self, sample: impl Fn(&Self, Time, Now<'_>) -> T + Send + Sync + 'static) -> Animation<T> {
        let moves = self.reads(&Input::Time);
        let formula = self.clone();
        let value = move |time, now: Now<'_>| sample(&formula, time, now);
        let hold = move |time, _: Now<'_>| if moves { Hold::none(time) } else { Hold::ALWAYS };
        Animation::from_live_parts(Time::ZERO, value, hold).endless(moves).framed(!moves).live(self.is_live())
    }
}

impl<T: 'static> Animation<T> {
    /// Repeats it for ever, while the time that its formulas read runs on.
    #[doc(hidden)]
    pub fn looped_with_running_time(self) -> Self {
        let length = self.duration();
        let Self { value, mut timing } = self.looped();
        let hold = timing.hold;
        timing.hold = Arc::new(move |time, now| hold(time, running_on(now, time, length)));
        Self { value: Arc::new(move |time, now| value(time, running_on(now, time, length))), timing }
    }
}

fn running_on(now: Now<'_>, time: Time, pass_length: Time) -> Now<'_> {
    Now { earlier_passes: time - time % pass_length, ..now }
}

fn value_of(input: &Input, time: Time, now: Now<'_>, depth: usize) -> f64 {
    match input {
        Input::Time => (now.earlier_passes + time).as_secs(),
        Input::Width => now.surroundings.room.extent.x,
        Input::Height => now.surroundings.room.extent.y,
        // What is not copied is the only copy of itself.
        Input::CopyIndex { level } => now.enclosing_copy(depth - level).map_or(0.0, |copy| copy.index as f64),
        Input::CopyCount { level } => now.enclosing_copy(depth - level).map_or(1.0, |copy| copy.count as f64),
        Input::Variable(name) => now.variable(name).map_or(0.0, Value::number),
        // A field fills these in.
        Input::X | Input::Y => 0.0,
    }
}
