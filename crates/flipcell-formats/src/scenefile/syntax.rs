//! Puts the TOML parser's complaints in words that say the way out.

use std::ops::Range;

/// The TOML parser's own limit.
const MOST_BRACKETS: u32 = 80;

/// A colour whose `#` starts a comment, because it lacks quotes: where it is in the line.
pub fn bare_color(line: &str) -> Option<Range<usize>> {
    /// As in `#fc3`.
    const FEWEST_DIGITS: usize = 3;
    let starts_a_value = |&at: &usize| line[..at].trim_end().ends_with(['=', ',', '[']);
    let hash = line.match_indices('#').map(|(at, _)| at).find(starts_a_value)?;
    let digits = line[hash + 1..].bytes().take_while(u8::is_ascii_hexdigit).count();
    (digits >= FEWEST_DIGITS).then_some(hash..hash + 1 + digits)
}

/// What to say of a line about which the parser has this complaint.
pub fn explain(line: &str, complaint: &str) -> String {
    if complaint.contains("recurs") {
        return format!(
            "this is nested over the limit of {MOST_BRACKETS} brackets or dots, and a group takes two; \
             make the inner ones a [part.name], and use that"
        );
    }
    slip(line).unwrap_or(plainer(complaint)).into()
}

/// The cause of a line's failing to parse, if it is one that comes from pasting or saving, and is hard to see.
fn slip(line: &str) -> Option<&'static str> {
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

/// The parser's commonest complaints, with the way out.
fn plainer(complaint: &str) -> &str {
    if complaint.contains("must be quoted") {
        "this needs quotes, as in \"3s\" or \"red\""
    } else if complaint.contains("invalid date") {
        "this needs quotes, as in \"6-13\""
    } else if complaint.contains("escape") {
        "a backslash starts an escape; use 'single quotes', or / in a path"
    } else {
        complaint
    }
}
