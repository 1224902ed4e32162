//! Where a clip's frames fall in time. Repeats are counted, never written out.

use super::Playback;
use crate::time::Time;

/// A list of frames with a playback rule. A clip is one or more, end to end.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub frames: Vec<usize>,
    pub playback: Playback,
}

/// One showing of one frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub frame: usize,
    pub start: Time,
    pub end: Time,
    part: usize,
    /// Steps of its part before it.
    number: u64,
}

/// A part laid out in time.
#[derive(Debug)]
struct Run {
    /// The frames of one cycle, each with the time of its end within the cycle.
    cycle: Vec<(usize, Time)>,
    /// How many steps it takes, unless it is endless.
    steps: Option<u64>,
    start: Time,
}

#[derive(Debug)]
pub(super) struct Timeline {
    runs: Vec<Run>,
}

impl Run {
    fn new(Part { frames, playback }: &Part, delays: &[Time], start: Time) -> Self {
        let mut order = frames.clone();
        if playback.is_backwards(0) {
            order.reverse();
        }
        // Turning round shows no frame twice, so each pass after the first is one frame shorter.
        let shared = u64::from(playback.passes_per_cycle() == 2 && order.len() > 1);
        if shared == 1 {
            order.extend(order.clone()[1..frames.len() - 1].iter().rev());
        }
        let steps = playback.passes().map(|passes| u64::from(passes) * (frames.len() as u64 - shared) + shared);
        let ends = order.iter().scan(Time::ZERO, |end, &frame| {
            *end += delays[frame];
            Some((frame, *end))
        });
        let cycle: Vec<(usize, Time)> = ends.collect();
        // A loop that takes no time plays once, so that nothing can spin on it.
        let instant = cycle[cycle.len() - 1].1 == Time::ZERO;
        Self {
            steps: if instant { Some(steps.unwrap_or(u64::MAX).min(cycle.len() as u64)) } else { steps },
            cycle,
            start,
        }
    }

    fn len(&self) -> u64 {
        self.cycle.len() as u64
    }

    fn period(&self) -> Time {
        self.cycle[self.cycle.len() - 1].1
    }

    /// When the first `count` steps are over.
    fn after(&self, count: u64) -> Time {
        let rest = (count % self.len()).checked_sub(1).map_or(Time::ZERO, |last| self.cycle[last as usize].1);
        self.start + self.period() * (count / self.len()) + rest
    }
}

impl Timeline {
    pub fn new(parts: &[Part], delays: &[Time]) -> Self {
        let (mut runs, mut start) = (Vec::new(), Time::ZERO);
        for part in parts.iter().filter(|part| !part.frames.is_empty()) {
            let run = Run::new(part, delays, start);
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
        self.runs.last().map_or(Time::ZERO, |run| run.after(run.steps.unwrap_or(run.len())))
    }

    fn step(&self, part: usize, number: u64) -> Step {
        let run = &self.runs[part];
        let frame = run.cycle[(number % run.len()) as usize].0;
        Step { frame, start: run.after(number), end: run.after(number + 1), part, number }
    }

    pub fn first(&self) -> Option<Step> {
        (!self.runs.is_empty()).then(|| self.step(0, 0))
    }

    pub fn next(&self, step: Step) -> Option<Step> {
        if self.runs[step.part].steps.is_none_or(|steps| step.number + 1 < steps) {
            return Some(self.step(step.part, step.number + 1));
        }
        (step.part + 1 < self.runs.len()).then(|| self.step(step.part + 1, 0))
    }

    /// The step showing at `time`. After the end that is the last.
    pub fn at(&self, time: Time) -> Option<Step> {
        let part = self.runs.partition_point(|run| run.start <= time).checked_sub(1)?;
        let (run, elapsed) = (&self.runs[part], time - self.runs[part].start);
        let within = run.cycle.partition_point(|&(_, end)| end <= elapsed % run.period()) as u64;
        let number = elapsed.count(run.period()).saturating_mul(run.len()).saturating_add(within);
        Some(self.step(part, number.min(run.steps.unwrap_or(u64::MAX - 1) - 1)))
    }

    /// Whether `step` begins a cycle other than its part's first.
    pub fn comes_round(&self, step: Step) -> bool {
        let run = &self.runs[step.part];
        // The frame on which a ping-pong comes to rest begins nothing.
        let is_rest = run.steps == Some(step.number + 1) && run.len() > 1;
        step.number > 0 && step.number.is_multiple_of(run.len()) && !is_rest
    }

    /// The first end of a cycle or of the whole that is not before `time`, nor at the very start.
    pub fn cycle_end(&self, time: Time) -> Time {
        let Some(step) = self.at(time - Time::INSTANT) else { return time };
        let run = &self.runs[step.part];
        let count = (step.number / run.len() + 1) * run.len();
        let rests_next = run.steps == Some(count + 1) && run.len() > 1;
        run.after(count.min(run.steps.unwrap_or(u64::MAX)) + u64::from(rests_next)).max(time)
    }
}
