//! Reads a formula's text into steps.

use std::ops::Range;

use super::builder::Builder;
use super::functions::{EASE, Function, NEGATE};
use super::names::{CONSTANTS, unknown_function};
use super::tokens::{Token, TokenKind, token_at};
use super::{Formula, FormulaError, Name, StepIndex};
use crate::animation::Ease;
use crate::error::Error;
use crate::limits;

type Parsed<T = StepIndex> = Result<T, FormulaError>;
type Resolve<'a> = &'a mut dyn FnMut(Name<'_>) -> Result<Formula, Error>;

/// How tightly an operator holds what is beside it, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Anything,
    Choice,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Power,
}

fn precedence_of(sign: &str) -> Option<Precedence> {
    match sign {
        "?" => Some(Precedence::Choice),
        "||" => Some(Precedence::Or),
        "&&" => Some(Precedence::And),
        "<" | "<=" | ">" | ">=" | "==" | "!=" => Some(Precedence::Comparison),
        "+" | "-" => Some(Precedence::Sum),
        "*" | "/" | "%" => Some(Precedence::Product),
        "^" => Some(Precedence::Power),
        _ => None,
    }
}

struct Parser<'a, 'r> {
    text: &'a str,
    resolve: Resolve<'r>,
    builder: Builder,
    next: Token<'a>,
    /// Where the token before `next` is.
    previous: Range<usize>,
    depth: u64,
    tokens_taken: u64,
}

pub(super) fn parse(text: &str, resolve: Resolve<'_>) -> Parsed<Formula> {
    let body = text.trim_start().strip_prefix('=').unwrap_or(text);
    let start = text.len() - body.len();
    let next = token_at(text, start)?;
    let builder = Builder::default();
    let mut parser = Parser { text, resolve, builder, next, previous: 0..start, depth: 0, tokens_taken: 0 };

    let result = parser.expression(Precedence::Anything)?;
    match parser.next.kind {
        TokenKind::End => Ok(parser.builder.finish(result)),
        TokenKind::Sign(")") => Err(mistake(parser.next.span, "this ) closes nothing; remove it, or add a (")),
        TokenKind::Sign(",") => {
            Err(mistake(parser.next.span, "a formula gives one number; write fractions with a dot, as in 0.5"))
        }
        _ => Err(parser.missing_operator()),
    }
}

fn mistake(span: Range<usize>, message: impl Into<String>) -> FormulaError {
    FormulaError { span, error: Error::invalid(message) }
}

fn located<T>(span: &Range<usize>, result: Result<T, Error>) -> Parsed<T> {
    result.map_err(|error| FormulaError { span: span.clone(), error })
}

impl<'a> Parser<'a, '_> {
    fn take(&mut self) -> Parsed<Token<'a>> {
        self.tokens_taken += 1;
        let what = "numbers, names and signs in one formula";
        located(&self.next.span, limits::check_or(self.tokens_taken, limits::FORMULA_STEPS, what, "make it shorter"))?;
        let following = token_at(self.text, self.next.span.end)?;
        self.previous = self.next.span.clone();
        Ok(std::mem::replace(&mut self.next, following))
    }

    fn is_at(&self, wanted: &str) -> bool {
        matches!(self.next.kind, TokenKind::Sign(sign) if sign == wanted)
    }

    fn call(&mut self, span: &Range<usize>, name: &str, arguments: &[StepIndex]) -> Parsed {
        located(span, self.builder.call(name, arguments))
    }

    /// Reads on for as long as the operators hold more tightly than `limit`.
    fn expression(&mut self, limit: Precedence) -> Parsed {
        self.depth += 1;
        located(&self.next.span, limits::check(self.depth, limits::SCENE_DEPTH, "levels of nesting"))?;
        let mut left = self.operand()?;
        let mut last_precedence = Precedence::Anything;
        while let TokenKind::Sign(sign) = self.next.kind
            && let Some(precedence) = precedence_of(sign).filter(|&precedence| precedence > limit)
        {
            let span = self.take()?.span;
            left = match precedence {
                Precedence::Choice => self.choice(left, span)?,
                Precedence::Comparison if last_precedence == precedence => {
                    return Err(mistake(span, "comparisons cannot be chained; write a < b and b < c"));
                }
                // Powers group from the right.
                Precedence::Power => {
                    let exponent = self.expression(Precedence::Product)?;
                    self.call(&span, "pow", &[left, exponent])?
                }
                _ => {
                    let right = self.expression(precedence)?;
                    self.call(&span, sign, &[left, right])?
                }
            };
            last_precedence = precedence;
        }
        self.depth -= 1;
        Ok(left)
    }

    /// What follows the `?` of `condition ? yes : no`.
    fn choice(&mut self, condition: StepIndex, span: Range<usize>) -> Parsed {
        let yes = self.expression(Precedence::Anything)?;
        if !self.is_at(":") {
            return Err(mistake(span, "this ? has no : after it; write a choice as t < 1 ? 5 : 9"));
        }
        self.take()?;
        let no = self.expression(Precedence::Anything)?;
        self.call(&span, "if", &[condition, yes, no])
    }

    fn operand(&mut self) -> Parsed {
        if let TokenKind::End = self.next.kind {
            return Err(mistake(self.previous.clone(), "the formula ends here; add a number or a name after this"));
        }
        let Token { kind, span } = self.take()?;
        let (function, limit) = match kind {
            TokenKind::Number(number) => return located(&span, self.builder.number(number)),
            TokenKind::Name(name) if self.is_at("(") && !name.is_in_braces => return self.function(name.text, span),
            TokenKind::Name(name) => return self.name(name, &span),
            TokenKind::Sign("(") => {
                let inside = self.expression(Precedence::Anything)?;
                self.close_bracket(span)?;
                return Ok(inside);
            }
            TokenKind::Sign("+") => return self.expression(Precedence::Product),
            TokenKind::Sign("-") => (NEGATE, Precedence::Product),
            TokenKind::Sign("!") => ("!", Precedence::Product),
            TokenKind::Sign("not") => ("!", Precedence::And),
            TokenKind::Sign(_) | TokenKind::End => {
                return Err(mistake(span, "a number or a name is missing before this; add one"));
            }
        };
        let operand = self.expression(limit)?;
        self.call(&span, function, &[operand])
    }

    fn name(&mut self, name: Name<'_>, span: &Range<usize>) -> Parsed {
        let constant = CONSTANTS.iter().find(|&&(known, _)| known == name.text && !name.is_in_braces);
        let meaning = match constant {
            Some(&(_, number)) => Formula::number(number),
            None => located(span, (self.resolve)(name))?,
        };
        located(span, self.builder.include(&meaning))
    }

    fn function(&mut self, name: &str, span: Range<usize>) -> Parsed {
        let ease = name.parse::<Ease>().ok();
        let ease_number = Ease::NAMED.iter().position(|&(_, known)| Some(known) == ease);
        if ease_number.is_none() && !Function::names().any(|known| known == name) {
            return Err(FormulaError { span, error: unknown_function(name) });
        }

        let opening = self.take()?.span;
        let mut arguments = Vec::new();
        if !self.is_at(")") {
            arguments.push(self.expression(Precedence::Anything)?);
        }
        while self.is_at(",") {
            self.take()?;
            arguments.push(self.expression(Precedence::Anything)?);
        }
        self.close_bracket(opening)?;

        match (ease_number, &arguments[..]) {
            (None, _) => self.call(&span, name, &arguments),
            (Some(number), &[progress]) => {
                let number = located(&span, self.builder.number(number as f64))?;
                self.call(&span, EASE, &[number, progress])
            }
            (Some(_), _) => Err(mistake(span, format!("{name} takes 1 number, which is the progress from 0 to 1"))),
        }
    }

    fn close_bracket(&mut self, opening: Range<usize>) -> Parsed<()> {
        match self.next.kind {
            TokenKind::Sign(")") => self.take().map(drop),
            TokenKind::End => Err(mistake(opening, "this ( is never closed; add a )")),
            _ => Err(self.missing_operator()),
        }
    }

    fn missing_operator(&self) -> FormulaError {
        mistake(self.next.span.clone(), "an operator is missing before this; to multiply, write *, as in 2 * t")
    }
}
