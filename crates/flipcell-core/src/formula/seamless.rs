//! Makes a formula come back to its start at the end of a loop.
//!
//! Whatever repeats, such as `sin(2 * t)` or `9 * t % height`, is sped up or slowed down just enough to go round a whole
//! number of times. Noise is made to repeat in the same way.

use std::f64::consts::{PI, TAU};

use super::builder::Builder;
use super::functions::{NEGATE, REPEATING_NOISE, WHOLE_PERIODS};
use super::{Formula, Input, Step, StepIndex};
use crate::error::Result;
use crate::time::Time;

/// What becomes of a value in one pass of the loop.
#[derive(Clone, Copy, PartialEq)]
enum Drift {
    /// It does not depend on the time.
    Constant,
    /// It comes back to where it was.
    Repeats,
    /// It has grown by the value of this step, whenever the pass began.
    GrowsBy(StepIndex),
    Unknown,
}

/// A step of the new formula.
#[derive(Clone, Copy)]
struct Term {
    step: StepIndex,
    drift: Drift,
}

struct Rewriter {
    builder: Builder,
    /// How long a pass is, in seconds.
    duration: StepIndex,
    /// How many passes have gone by.
    passes: StepIndex,
    seam: Option<Seam>,
}

pub struct Seamless {
    pub formula: Formula,
    pub seam: Option<Seam>,
}

/// Why a formula jumps at the end of a pass all the same.
#[derive(Clone, Copy, Debug)]
pub enum Seam {
    /// It grows with the time, and never wraps round.
    OnlyGrows,
    /// Something that repeats is given a number that does not grow evenly, such as `t * t`.
    CannotBeFitted,
}

impl Formula {
    /// The formula that is most like this one, and repeats after `duration`. If its results look the same after a
    /// `period`, as angles do, one that only grows is wrapped round.
    pub fn seamless(&self, duration: Time, period: Option<f64>) -> Result<Seamless> {
        let mut builder = Builder::default();
        let duration = builder.number(duration.as_secs())?;
        let time = builder.add(Step::Input(Input::Time))?;
        let passes = builder.call("/", &[time, duration])?;
        let mut rewriter = Rewriter { builder, duration, passes, seam: None };

        let mut terms: Vec<Term> = Vec::new();
        for step in self.steps.iter() {
            let arguments: Vec<Term> = step.arguments().iter().map(|&index| terms[usize::from(index)]).collect();
            terms.push(rewriter.rewrite(step, &arguments)?);
        }
        let mut result = terms[terms.len() - 1];
        match (result.drift, period) {
            (Drift::GrowsBy(_), Some(period)) => {
                let period = rewriter.builder.number(period)?;
                rewriter.fit_to_period(&mut result, period)?;
                result.step = rewriter.builder.call("%", &[result.step, period])?;
            }
            (Drift::GrowsBy(_), None) => rewriter.seam = Some(Seam::OnlyGrows),
            _ => {}
        }
        Ok(Seamless { formula: rewriter.builder.finish(result.step), seam: rewriter.seam })
    }
}

impl Rewriter {
    fn rewrite(&mut self, step: &Step, arguments: &[Term]) -> Result<Term> {
        let name = match step {
            Step::Call { function, .. } => function.name,
            Step::Input(Input::Time) => {
                return Ok(Term { step: self.builder.add(step.clone())?, drift: Drift::GrowsBy(self.duration) });
            }
            _ => return Ok(Term { step: self.builder.add(step.clone())?, drift: Drift::Constant }),
        };

        let mut arguments = arguments.to_vec();
        let period = match name {
            "sin" | "cos" => Some(self.builder.number(TAU)?),
            "tan" => Some(self.builder.number(PI)?),
            "fract" => Some(self.builder.number(1.0)?),
            // This never comes back, but must keep in step with a `fract` of the same number.
            "floor" if matches!(arguments[0].drift, Drift::GrowsBy(_)) => {
                let one = self.builder.number(1.0)?;
                self.fit_to_period(&mut arguments[0], one)?;
                return Ok(Term { step: self.builder.call(name, &[arguments[0].step])?, drift: Drift::Unknown });
            }
            "%" if arguments[1].drift == Drift::Constant => Some(arguments[1].step),
            "noise" => return self.repeating_noise(arguments),
            _ => None,
        };
        if let Some(period) = period {
            self.fit_to_period(&mut arguments[0], period)?;
        }
        let steps: Vec<StepIndex> = arguments.iter().map(|argument| argument.step).collect();
        Ok(Term { step: self.builder.call(name, &steps)?, drift: self.drift_of(name, &arguments)? })
    }

    /// Makes a growing term grow by a whole number of periods, and gives that amount. Any other gives 0.
    fn fit_to_period(&mut self, term: &mut Term, period: StepIndex) -> Result<StepIndex> {
        if term.drift == Drift::Unknown {
            self.seam = Some(Seam::CannotBeFitted);
        }
        let Drift::GrowsBy(growth) = term.drift else { return self.builder.number(0.0) };
        let whole = self.builder.call(WHOLE_PERIODS, &[growth, period])?;
        let shortfall = self.builder.call("-", &[whole, growth])?;
        let correction = self.builder.call("*", &[shortfall, self.passes])?;
        *term = Term { step: self.builder.call("+", &[term.step, correction])?, drift: Drift::Repeats };
        Ok(whole)
    }

    fn repeating_noise(&mut self, mut coordinates: Vec<Term>) -> Result<Term> {
        let one = self.builder.number(1.0)?;
        let mut periods = Vec::new();
        for coordinate in &mut coordinates {
            periods.push(self.fit_to_period(coordinate, one)?);
        }
        let steps: Vec<StepIndex> = coordinates.iter().map(|coordinate| coordinate.step).chain(periods).collect();
        Ok(Term { step: self.builder.call(REPEATING_NOISE, &steps)?, drift: self.drift_of("noise", &coordinates)? })
    }

    fn drift_of(&mut self, name: &str, arguments: &[Term]) -> Result<Drift> {
        use Drift::{Constant, GrowsBy, Repeats, Unknown};

        let drifts: Vec<Drift> = arguments.iter().map(|argument| argument.drift).collect();
        let growth = match (name, &drifts[..]) {
            _ if drifts.iter().all(|&drift| drift == Constant) => return Ok(Constant),
            _ if drifts.iter().all(|&drift| drift == Constant || drift == Repeats) => return Ok(Repeats),
            // It jumps all the time, so one more jump is no seam.
            ("random", _) => return Ok(Repeats),
            ("+" | "-", &[GrowsBy(first), GrowsBy(second)]) => self.builder.call(name, &[first, second])?,
            ("+" | "-", &[GrowsBy(growth), Constant | Repeats]) | ("+", &[Constant | Repeats, GrowsBy(growth)]) => {
                growth
            }
            ("-", &[Constant | Repeats, GrowsBy(growth)]) | (NEGATE, &[GrowsBy(growth)]) => {
                self.builder.call(NEGATE, &[growth])?
            }
            ("*" | "/", &[GrowsBy(growth), Constant]) => self.builder.call(name, &[growth, arguments[1].step])?,
            ("*", &[Constant, GrowsBy(growth)]) => self.builder.call(name, &[arguments[0].step, growth])?,
            ("radians" | "degrees", &[GrowsBy(growth)]) => self.builder.call(name, &[growth])?,
            _ => return Ok(Unknown),
        };
        Ok(GrowsBy(growth))
    }
}
