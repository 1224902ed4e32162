//! Cuts a formula into numbers, names and signs.

use std::ops::Range;

use super::{FormulaError, Name};
use crate::error::Error;

/// Each way to write a sign, with the usual one. One that begins with another comes before that.
const SIGNS: &[(&str, &str)] = &[
    ("**", "^"),
    ("<=", "<="),
    (">=", ">="),
    ("==", "=="),
    ("!=", "!="),
    ("&&", "&&"),
    ("||", "||"),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("/", "/"),
    ("%", "%"),
    ("^", "^"),
    ("<", "<"),
    (">", ">"),
    ("!", "!"),
    ("?", "?"),
    (":", ":"),
    ("(", "("),
    (")", ")"),
    (",", ","),
    // Word processors and web pages put these in.
    ("−", "-"),
    ("–", "-"),
    ("×", "*"),
    ("÷", "/"),
];

#[derive(Clone, Copy, Debug)]
pub(super) enum TokenKind<'a> {
    Number(f64),
    Name(Name<'a>),
    Sign(&'static str),
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub kind: TokenKind<'a>,
    pub span: Range<usize>,
}

/// The first token at or after this byte.
pub(super) fn token_at(text: &str, offset: usize) -> Result<Token<'_>, FormulaError> {
    let rest = text[offset..].trim_start();
    let start = text.len() - rest.len();
    let Some(first) = rest.chars().next() else { return Ok(Token { kind: TokenKind::End, span: start..start }) };

    let (kind, length) = if first.is_ascii_digit() || first == '.' {
        number(rest)
    } else if is_name_character(first) {
        let length = rest.find(|letter| !is_name_character(letter)).unwrap_or(rest.len());
        (Ok(word(&rest[..length])), length)
    } else if let Some((name, _)) = rest.strip_prefix('{').and_then(|inside| inside.split_once('}')) {
        (Ok(TokenKind::Name(Name { text: name, is_in_braces: true })), name.len() + "{}".len())
    } else if let Some((written, sign)) = SIGNS.iter().find(|(written, _)| rest.starts_with(written)) {
        (Ok(TokenKind::Sign(sign)), written.len())
    } else if first == '=' {
        (Err(Error::invalid("a formula has only one =, at its start; to compare, write ==")), first.len_utf8())
    } else {
        (Err(Error::invalid(format!("{first:?} has no meaning in a formula; remove it"))), first.len_utf8())
    };
    let span = start..start + length;
    match kind {
        Ok(kind) => Ok(Token { kind, span }),
        Err(error) => Err(FormulaError { span, error }),
    }
}

fn is_name_character(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn word(text: &str) -> TokenKind<'_> {
    match text {
        "and" => TokenKind::Sign("&&"),
        "or" => TokenKind::Sign("||"),
        "not" => TokenKind::Sign("not"),
        _ => TokenKind::Name(Name { text, is_in_braces: false }),
    }
}

/// The number that the text starts with, and its length.
fn number(text: &str) -> (Result<TokenKind<'_>, Error>, usize) {
    let digits_in = |text: &str| text.bytes().take_while(|&byte| byte.is_ascii_digit() || byte == b'.').count();
    let mut length = digits_in(text);
    if let Some(exponent) = text[length..].strip_prefix(['e', 'E']) {
        let digits = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        if digits_in(digits) > 0 {
            length = text.len() - digits.len() + digits_in(digits);
        }
    }
    let written = &text[..length];
    let number = written.parse().ok().filter(|number: &f64| number.is_finite());
    let mistake = || Error::invalid(format!("{written:?} is not a number; write one such as 3 or 0.5"));
    (number.map(TokenKind::Number).ok_or_else(mistake), length)
}
