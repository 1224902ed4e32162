//! Where a clip's frames fall in time. Repeats are counted, never written out.

use super::Playback;
use crate::time::Time;

/// A list of frames with a playback rule. A clip is one or more, end to end.
#[derive(Clone, Debug)]
pub(super) struct ClipPart {
    pub frames: Vec<usize>,
    pub playback: Playback,
}

/// One showing of one frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShownFrame {
    pub frame: usize,
    pub start: Time,
    pub end: Time,
    /// The index of its run.
    run: usize,
    /// Steps of its run before it.
    number: u64,
}

/// A frame's place in a cycle.
#[derive(Debug)]
struct CyclePosition {
    frame: usize,
    /// When it ends, from the start of the cycle.
    end: Time,
}

/// A part laid out in time.
#[derive(Debug)]
struct TimedPart {
    /// It is never empty.
    cycle: Vec<CyclePosition>,
    /// How many steps it takes, unless it is endless.
    steps: Option<u64>,
    start: Time,
}

#[derive(Debug)]
pub(super) struct Timeline {
    runs: Vec<TimedPart>,
}

impl ClipPart {
    /// Whether it turns round on a frame. That frame is not shown twice, so two passes share it.
    fn turns(&self) -> bool {
        self.playback.alternates() && self.frames.len() > 1
    }

    /// The frames of one cycle, in the order in which they show.
    fn cycle(&self) -> Vec<usize> {
        let mut order = self.frames.clone();
        if self.playback.is_backwards(0) {
            order.reverse();
        }
        if self.turns() {
            let between_ends = order[1..order.len() - 1].to_vec();
            order.extend(between_ends.into_iter().rev());
        }
        order
    }

    /// How many steps it takes, unless it is endless.
    fn steps(&self) -> Option<u64> {
        let passes = u64::from(self.playback.passes()?);
        let shared = if self.turns() { passes - 1 } else { 0 };
        Some(passes * self.frames.len() as u64 - shared)
    }
}

impl TimedPart {
    fn new(part: &ClipPart, delays: &[Time], start: Time) -> Self {
        let mut cycle = Vec::new();
        let mut end = Time::ZERO;
        for frame in part.cycle() {
            end += delays[frame];
            cycle.push(CyclePosition { frame, end });
        }
        let mut steps = part.steps();
        if end == Time::ZERO {
            // A loop that takes no time plays once, so that nothing can spin on it.
            steps = Some(steps.unwrap_or(u64::MAX).min(cycle.len() as u64));
        }
        Self { cycle, steps, start }
    }

    fn steps_per_cycle(&self) -> u64 {
        self.cycle.len() as u64
    }

    /// How long one cycle takes.
    fn period(&self) -> Time {
        self.cycle[self.cycle.len() - 1].end
    }

    /// When the first `count` steps are over.
    fn after(&self, count: u64) -> Time {
        let whole_cycles = count / self.steps_per_cycle();
        let rest = match count % self.steps_per_cycle() {
            0 => Time::ZERO,
            steps => self.cycle[steps as usize - 1].end,
        };
        self.start + self.period() * whole_cycles + rest
    }

    /// The number of the step that shows at `time`. After the end that is the last.
    fn number_at(&self, time: Time) -> u64 {
        let elapsed = time - self.start;
        let whole_cycles = elapsed.count(self.period());
        let rest = elapsed % self.period();
        let ended = self.cycle.partition_point(|beat| beat.end <= rest) as u64;
        let number = whole_cycles.saturating_mul(self.steps_per_cycle()).saturating_add(ended);
        // Even an endless run stops counting in time for the step after to have a number.
        let last = self.steps.unwrap_or(u64::MAX - 1) - 1;
        number.min(last)
    }

    /// Whether the step of this number, which would begin a cycle, is only where a ping-pong comes to rest.
    fn rests_on(&self, number: u64) -> bool {
        self.steps == Some(number + 1) && self.steps_per_cycle() > 1
    }
}

impl Timeline {
    pub fn new(parts: &[ClipPart], delays: &[Time]) -> Self {
        let mut runs = Vec::new();
        let mut start = Time::ZERO;
        for part in parts.iter().filter(|part| !part.frames.is_empty()) {
            let run = TimedPart::new(part, delays, start);
            start = run.steps.map_or(Time::MAX, |steps| run.after(steps));
            runs.push(run);
        }
        Self { runs }
    }

    pub fn is_endless(&self) -> bool {
        self.runs.last().is_some_and(|run| run.steps.is_none())
    }

    /// When it ends or, if it is endless, when its loop first comes round.
    pub fn duration(&self) -> Time {
        let Some(run) = self.runs.last() else { return Time::ZERO };
        run.after(run.steps.unwrap_or(run.steps_per_cycle()))
    }

    fn step(&self, index: usize, number: u64) -> ShownFrame {
        let run = &self.runs[index];
        let beat = &run.cycle[(number % run.steps_per_cycle()) as usize];
        ShownFrame { frame: beat.frame, start: run.after(number), end: run.after(number + 1), run: index, number }
    }

    pub fn first(&self) -> Option<ShownFrame> {
        (!self.runs.is_empty()).then(|| self.step(0, 0))
    }

    pub fn next(&self, step: ShownFrame) -> Option<ShownFrame> {
        if self.runs[step.run].steps.is_none_or(|steps| step.number + 1 < steps) {
            Some(self.step(step.run, step.number + 1))
        } else if step.run + 1 < self.runs.len() {
            Some(self.step(step.run + 1, 0))
        } else {
            None
        }
    }

    /// `first` and every step after it.
    pub fn steps_from(&self, first: Option<ShownFrame>) -> impl Iterator<Item = ShownFrame> {
        std::iter::successors(first, |&step| self.next(step))
    }

    /// The step showing at `time`. After the end that is the last.
    pub fn at(&self, time: Time) -> Option<ShownFrame> {
        let started = self.runs.partition_point(|run| run.start <= time);
        let index = started.checked_sub(1)?;
        Some(self.step(index, self.runs[index].number_at(time)))
    }

    /// Whether `step` begins a cycle other than its part's first.
    pub fn comes_round(&self, step: ShownFrame) -> bool {
        let run = &self.runs[step.run];
        step.number > 0 && step.number.is_multiple_of(run.steps_per_cycle()) && !run.rests_on(step.number)
    }

    /// The first end of a cycle or of the whole that is not before `time`, nor at the very start.
    pub fn cycle_end(&self, time: Time) -> Time {
        let Some(step) = self.at(time - Time::INSTANT) else { return time };
        let run = &self.runs[step.run];
        let cycles = step.number / run.steps_per_cycle() + 1;
        let mut count = cycles * run.steps_per_cycle();
        if run.rests_on(count) {
            count += 1;
        }
        if let Some(steps) = run.steps {
            count = count.min(steps);
        }
        run.after(count).max(time)
    }
}
