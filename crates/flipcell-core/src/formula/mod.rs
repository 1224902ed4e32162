//! Formulas: arithmetic on time, place and variables, with no loops and no state.
//!
//! A formula is a list of steps, each of which uses only earlier ones. So its cost is its length, whatever its inputs.

mod builder;
mod field;
mod functions;
mod names;
mod noise;
mod parser;
mod seamless;
mod tokens;

use std::ops::Range;
use std::sync::Arc;

use crate::error::Error;
pub use field::Field;
pub(crate) use field::RowEvaluator;
use functions::{Function, MOST_ARGUMENTS};
pub use names::{CONSTANTS, unknown_name};
pub use seamless::Seam;

/// A number that a formula is given.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    /// In seconds.
    Time,
    /// The stage's, in units.
    Width,
    Height,
    /// The point that is being painted.
    X,
    Y,
    /// The number of a copy, from 0. The `level` is 1 for the outermost copies, 2 for copies within those, and so on.
    CopyIndex {
        level: usize,
    },
    CopyCount {
        level: usize,
    },
    Variable(Arc<str>),
}

/// Where a step is in its formula.
type StepIndex = u16;

#[derive(Clone, Debug)]
enum Step {
    Number(f64),
    Input(Input),
    /// Only as many of the arguments count as the function takes.
    Call {
        function: &'static Function,
        arguments: [StepIndex; MOST_ARGUMENTS],
    },
}

impl Step {
    fn arguments(&self) -> &[StepIndex] {
        match self {
            Self::Call { function, arguments } => &arguments[..function.argument_count],
            Self::Number(_) | Self::Input(_) => &[],
        }
    }
}

/// A formula that has been read and checked. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Formula {
    /// The last gives the result.
    steps: Arc<[Step]>,
}

/// What is wrong with a formula, and which of its bytes are at fault.
#[derive(Debug)]
pub struct FormulaError {
    pub span: Range<usize>,
    pub error: Error,
}

/// A name in a formula.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub text: &'a str,
    /// It is written as `{name}`, which is always a variable.
    pub is_in_braces: bool,
}

impl Formula {
    /// Reads a formula, with or without its leading `=`. `resolve` says what each name stands for.
    pub fn parse(text: &str, resolve: &mut dyn FnMut(Name<'_>) -> Result<Self, Error>) -> Result<Self, FormulaError> {
        parser::parse(text, resolve)
    }

    pub fn number(number: f64) -> Self {
        Self { steps: Arc::new([Step::Number(number)]) }
    }

    pub fn input(input: Input) -> Self {
        Self { steps: Arc::new([Step::Input(input)]) }
    }

    /// The inputs that its result depends on.
    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.steps.iter().filter_map(|step| if let Step::Input(input) = step { Some(input) } else { None })
    }

    pub fn reads(&self, input: &Input) -> bool {
        self.inputs().any(|own| own == input)
    }

    pub fn reads_position(&self) -> bool {
        self.reads(&Input::X) || self.reads(&Input::Y)
    }

    /// Whether it reads something that only a playing show knows: a variable, the window's size, or which copy it is in.
    pub fn is_live(&self) -> bool {
        self.inputs().any(|input| !matches!(input, Input::Time | Input::X | Input::Y))
    }

    /// How many numbers are worked out for one result.
    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// Its result, which is always finite.
    pub fn evaluate(&self, value_of: impl Fn(&Input) -> f64) -> f64 {
        self.evaluate_steps(&value_of).pop().unwrap_or_default()
    }

    /// The value of each step.
    fn evaluate_steps(&self, value_of: &dyn Fn(&Input) -> f64) -> Vec<f64> {
        let mut values = Vec::with_capacity(self.steps.len());
        for step in self.steps.iter() {
            let value = match step {
                Step::Number(number) => *number,
                Step::Input(input) => value_of(input),
                Step::Call { function, .. } => function.call(step.arguments(), |index| values[index]),
            };
            values.push(value);
        }
        values
    }
}
