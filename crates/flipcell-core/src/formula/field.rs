//! A formula of x and y, which is worked out a row at a time.

use std::sync::Arc;

use super::functions::MOST_ARGUMENTS;
use super::{Formula, Input, Name, Step, unknown_name};
use crate::error::{Error, Result};
use crate::geom::Vec2;

/// A number for every point: a formula that has been given all its inputs but x and y. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Field {
    formula: Formula,
    /// For each of the formula's steps.
    steps: Arc<[FieldStep]>,
}

#[derive(Clone, Copy, Debug)]
struct FieldStep {
    /// Its value everywhere, if it reads neither x nor y.
    value: f64,
    reads_x: bool,
    reads_y: bool,
}

impl Formula {
    pub fn field(&self, value_of: impl Fn(&Input) -> f64) -> Field {
        let mut steps: Vec<FieldStep> = Vec::with_capacity(self.steps.len());
        for (step, value) in self.steps.iter().zip(self.evaluate_steps(&value_of)) {
            let arguments = || step.arguments().iter().map(|&index| steps[usize::from(index)]);
            let reads_x = matches!(step, Step::Input(Input::X)) || arguments().any(|argument| argument.reads_x);
            let reads_y = matches!(step, Step::Input(Input::Y)) || arguments().any(|argument| argument.reads_y);
            steps.push(FieldStep { value, reads_x, reads_y });
        }
        Field { formula: self.clone(), steps: steps.into() }
    }
}

impl Field {
    /// Reads a formula whose names are x, y and those of `values`.
    pub(crate) fn parse(text: &str, values: &[(&str, f64)]) -> Result<Self> {
        if let Some((name, _)) = values.iter().find(|(name, _)| ["x", "y"].contains(name)) {
            return Err(Error::invalid(format!("{name} is the point that is painted; give this value another name")));
        }
        let value_named = |wanted: &str| values.iter().find(|(name, _)| *name == wanted).map(|&(_, value)| value);
        let mut resolve = |Name { text: name, .. }: Name<'_>| match (name, value_named(name)) {
            ("x", _) => Ok(Formula::input(Input::X)),
            ("y", _) => Ok(Formula::input(Input::Y)),
            (_, Some(value)) => Ok(Formula::number(if value.is_finite() { value } else { 0.0 })),
            ("t" | "width" | "height" | "i" | "n", None) => {
                Err(Error::invalid(format!("{name} has no value here; pass one along with the formula")))
            }
            (_, None) => {
                let known: Vec<&str> = values.iter().map(|&(name, _)| name).chain(["x", "y"]).collect();
                Err(unknown_name(name, &known))
            }
        };
        let formula = Formula::parse(text, &mut resolve).map_err(|failure| {
            let column = text[..failure.span.start].chars().count() + 1;
            Error::new(failure.error.kind(), format!("in the formula, at character {column}: {}", failure.error))
        })?;
        Ok(formula.field(|_| 0.0))
    }

    fn result(&self) -> FieldStep {
        self.steps[self.steps.len() - 1]
    }

    pub(crate) fn reads_x(&self) -> bool {
        self.result().reads_x
    }

    pub(crate) fn reads_y(&self) -> bool {
        self.result().reads_y
    }

    pub fn at(&self, point: Vec2) -> f64 {
        if !self.reads_x() && !self.reads_y() {
            return self.result().value;
        }
        RowEvaluator::default().evaluate(self, &[point])[0]
    }
}

/// Works a field out for rows of points. Whatever a row has in common with the last is kept, so in an upright
/// rectangle `sin(x) * cos(y)` takes one sine for each column and one cosine for each row.
#[derive(Clone, Debug, Default)]
pub(crate) struct RowEvaluator {
    /// The field of the last row, and that row's x at each point.
    field: Option<Field>,
    xs: Vec<f64>,
    /// A row of values for each step.
    rows: Vec<f64>,
}

impl RowEvaluator {
    /// The field's value at each point. There is at least one.
    pub fn evaluate(&mut self, field: &Field, points: &[Vec2]) -> &[f64] {
        let width = points.len();
        let xs = points.iter().map(|point| point.x);
        let is_same_field = self.field.as_ref().is_some_and(|last| Arc::ptr_eq(&last.steps, &field.steps));
        let has_same_xs = is_same_field && xs.clone().eq(self.xs.iter().copied());
        if !has_same_xs {
            self.field = Some(field.clone());
            self.xs.clear();
            self.xs.extend(xs);
            self.rows.resize(field.steps.len() * width, 0.0);
        }
        let is_level = points.iter().all(|point| point.y == points[0].y);

        for (index, (step, known)) in field.formula.steps.iter().zip(field.steps.iter()).enumerate() {
            if has_same_xs && !known.reads_y {
                continue;
            }
            let (earlier, rest) = self.rows.split_at_mut(index * width);
            let row = &mut rest[..width];
            match step {
                Step::Input(Input::X) => row.copy_from_slice(&self.xs),
                Step::Input(Input::Y) => row.iter_mut().zip(points).for_each(|(y, point)| *y = point.y),
                Step::Call { function, arguments } if known.reads_x || (known.reads_y && !is_level) => {
                    let rows: [&[f64]; MOST_ARGUMENTS] = arguments.map(|index| &earlier[usize::from(index) * width..]);
                    (function.of_rows)(row, &rows);
                }
                Step::Call { function, .. } if known.reads_y => {
                    row.fill(function.call(step.arguments(), |index| earlier[index * width]));
                }
                _ => row.fill(known.value),
            }
        }
        &self.rows[self.rows.len() - width..]
    }
}
