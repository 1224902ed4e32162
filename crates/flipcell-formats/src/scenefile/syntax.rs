//! Puts the TOML parser's complaints in words that say the way out.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::document::Document;

/// The TOML parser's own limit.
const MOST_BRACKETS: usize = 80;

/// A colour whose `#` starts a comment, because it lacks quotes: where it is in the line.
pub fn bare_color(line: &str) -> Option<Range<usize>> {
    /// As in `#fc3`.
    const FEWEST_DIGITS: usize = 3;
    let starts_a_value = |&at: &usize| line[..at].trim_end().ends_with(['=', ',', '[']);
    let hash = line.match_indices('#').map(|(at, _)| at).find(starts_a_value)?;
    let digits = line[hash + 1..].bytes().take_while(u8::is_ascii_hexdigit).count();
    (digits >= FEWEST_DIGITS).then_some(hash..hash + 1 + digits)
}

/// Where the bracket is that has been left open at this byte, if the text as a whole lacks one that closes.
///
/// The parser takes all that follows for a part of it, and so finds mistakes there that are none.
pub fn unclosed_bracket(document: Document<'_>, offset: usize) -> Option<usize> {
    let text = document.text;
    let mut open = Vec::new();
    let mut innermost = None;
    let mut unclosed = 0;
    let mut has_open_string = false;
    for token in Source::new(text).lex() {
        let start = token.span().start();
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                open.push(start);
                unclosed += 1;
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                open.pop();
                unclosed -= 1;
            }
            TokenKind::BasicString | TokenKind::LiteralString if start < offset => {
                let string = &text[start..token.span().end()];
                has_open_string |= string.len() < 2 || !string.ends_with(&string[..1]);
            }
            _ => {}
        }
        if start < offset {
            innermost = open.last().copied();
        }
    }
    // A colour's `#`, a curly quote or a string that never ends hides the brackets after it, and is then the real cause.
    let hides_brackets = |line: &str| bare_color(line).is_some() || pasting_mistake(line).is_some();
    let has_other_cause = |bracket: usize| [bracket, offset].into_iter().any(|at| hides_brackets(document.line(at)));
    innermost.filter(|&bracket| {
        unclosed > 0 && !has_other_cause(bracket) && !has_open_string && !is_too_deep(&text[..=bracket], "")
    })
}

/// The cause of a failure to parse at this byte, with the way out, if it is a common one.
///
/// The parser's errors have no kinds, so this looks at the text, and at the parser's `complaint`.
pub fn explain(document: Document<'_>, offset: usize, complaint: &str) -> Option<String> {
    let line = document.line(offset);
    let (before, after) = document.split_line(offset);
    if let Some(cause) = pasting_mistake(line) {
        Some(cause.into())
    } else if is_too_deep(&document.text[..document.line_start(offset) + before.len()], line) {
        Some(format!(
            "this is nested over the limit of {MOST_BRACKETS} brackets or dots, and a group takes two; \
             make the inner ones a [part.name], and use that"
        ))
    } else if is_in_escape(before) {
        Some("a backslash starts an escape; use 'single quotes', or / in a path".into())
    } else if line.trim() == "[draw]" {
        Some("each thing that is drawn has two pairs of brackets; write [[draw]]".into())
    } else if complaint == "duplicate key" {
        Some(advice_on_duplicate(line).into())
    } else {
        habit_from_another_language(line)
            .or_else(|| heading_with_spaces(line))
            .or_else(|| mistyped_numbers(line))
            .or_else(|| bare_value(before, after).map(|value| advice_on_bare_value(&value)))
    }
}

fn advice_on_duplicate(line: &str) -> &'static str {
    if line.trim_start().starts_with('[') {
        "this is in the file already; move its keys to the first one"
    } else {
        "this key has a value already; remove one, or start the next thing with its own heading, such as [[draw]]"
    }
}

/// The way out of `// a comment`, `text: "a"` or `at = (3, 4)`.
fn habit_from_another_language(line: &str) -> Option<String> {
    let (key, value) = line.split_once('=').unwrap_or((line, ""));
    let is_name = |word: &str| word.trim().chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    let advice = if line.trim_start().starts_with("//") {
        "a comment starts with #"
    } else if key.split_once(':').is_some_and(|(name, _)| is_name(name)) {
        "write = between a key and its value, in place of the colon"
    } else if value.trim_start().starts_with('(') && value.contains(',') {
        "a list has square brackets, as in [3, 4]"
    } else {
        return None;
    };
    Some(advice.into())
}

fn heading_with_spaces(line: &str) -> Option<String> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']')?.trim();
    let is_bare = !name.contains(['[', ',', '"', '\'']);
    let joined = Vec::from_iter(name.split_whitespace()).join("_");
    (is_bare && name.contains('.') && joined != name).then(|| format!("a name has no spaces; write [{joined}]"))
}

/// Quotes would turn a number or a flag into text, which is not what was meant.
fn advice_on_bare_value(value: &str) -> String {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    let lowercase = value.to_lowercase();
    if let Some(number) = number(value) {
        format!("write this number as {number}")
    } else if let Some(percent) = value.strip_suffix('%').and_then(number) {
        format!("write this as a plain number, {}", percent / 100.0)
    } else if lowercase.parse::<bool>().is_ok() {
        format!("write {lowercase}, in small letters")
    } else {
        format!("this needs quotes, as in \"{value}\"")
    }
}

/// The way out of `fps = 7,5`, `at = 3, 4` or `size = 96x54`.
fn mistyped_numbers(line: &str) -> Option<String> {
    let (key, value) = line.split('#').next()?.split_once('=')?;
    let separator = if key.trim() == "size" { ['x', ','] } else { [','; 2] };
    let (first, second) = value.split_once(separator)?;
    let [first, second] = [first, second].map(str::trim);
    let are_numbers = [first, second].iter().all(|number| number.parse::<i32>().is_ok());
    are_numbers.then(|| format!("write two numbers as [{first}, {second}], and a fraction with a dot, as in 7.5"))
}

fn is_too_deep(text_before: &str, line: &str) -> bool {
    let opened = text_before.matches(['[', '{']).count();
    let closed = text_before.matches([']', '}']).count();
    let key = line.split('=').next().unwrap_or(line);
    opened >= closed + MOST_BRACKETS || key.matches('.').count() >= MOST_BRACKETS
}

fn is_in_escape(before: &str) -> bool {
    let digits = |letter: char| letter.is_ascii_hexdigit();
    before.ends_with('\\') || ["\\u", "\\U", "\\x"].iter().any(|start| before.trim_end_matches(digits).ends_with(start))
}

/// The value that lies across the two halves of a line, if it has no quotes and TOML has no such value.
fn bare_value(before: &str, after: &str) -> Option<String> {
    const PUNCTUATION: [char; 9] = ['=', ',', '[', ']', '{', '}', '"', '\'', '#'];
    let start = before.rfind(PUNCTUATION)?;
    let end = after.find(PUNCTUATION).unwrap_or(after.len());
    let value = [&before[start + 1..], &after[..end]].concat().trim().to_owned();
    let is_heading = before.trim_start().starts_with('[') && !before.contains(',');
    let is_value = before[start..].starts_with(['=', ',', '[']) && !after[end..].starts_with(['=', '"', '\'']);
    let is_numbers = value.split_whitespace().all(|word| toml::de::DeValue::parse(word).is_ok());
    (is_value && !is_heading && !is_numbers).then_some(value)
}

/// The cause of a line's failing to parse, if it is one that comes from pasting or saving, and is hard to see.
fn pasting_mistake(line: &str) -> Option<&'static str> {
    /// No-break, zero-width, narrow no-break and ideographic.
    const ODD_SPACES: [char; 4] = ['\u{a0}', '\u{200b}', '\u{202f}', '\u{3000}'];
    if line.starts_with("```") {
        Some("this is a fence from Markdown; remove the line")
    } else if line.contains('\r') {
        Some("the lines end with CR alone; save the file with LF or CRLF")
    } else if line.contains(['“', '”', '‘', '’']) {
        Some("this line has curly quotes; use straight ones")
    } else if line.contains(ODD_SPACES) {
        Some("this line has a space that is not an ordinary one; type it again")
    } else {
        None
    }
}
