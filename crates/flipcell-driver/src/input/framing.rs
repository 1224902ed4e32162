//! Cuts a terminal's input into whole sequences and characters, as ECMA-48 and UTF-8 delimit them.

pub const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
/// Nothing that we ask for is longer. Past this, a sequence is dropped as noise.
const LONGEST_SEQUENCE: usize = 4096;
/// ESC and the byte that says what kind of sequence it is.
const INTRODUCER: usize = 2;
/// `ESC [ M`, and a byte each for the button, the column and the row.
const X10_MOUSE: usize = 6;
/// `ESC [ [` and a letter.
const LINUX_FUNCTION_KEY: usize = 4;

/// The length of the whole sequence or character that `bytes` starts with, if all of it is there.
pub fn length(bytes: &[u8]) -> Option<usize> {
    let bytes = &bytes[..bytes.len().min(LONGEST_SEQUENCE)];
    let exactly = |length: usize| (bytes.len() >= length).then_some(length);
    let length = match *bytes {
        [] | [ESC] => None,
        // No sequence goes on like that, so this was the Esc key.
        [ESC, ..0x20 | 0x80.., ..] => Some(1),
        [ESC, b'[', b'M', ..] => exactly(X10_MOUSE),
        [ESC, b'[', b'[', ..] => exactly(LINUX_FUNCTION_KEY),
        [ESC, b'[' | b'O', ..] => control_sequence_length(bytes),
        [ESC, b']' | b'P' | b'_' | b'^', ..] => string_length(bytes),
        // A key with Alt held.
        [ESC, ..] => Some(2),
        _ => character_length(bytes),
    };
    length.or(exactly(LONGEST_SEQUENCE))
}

fn control_sequence_length(bytes: &[u8]) -> Option<usize> {
    let is_parameter = |byte: &u8| (0x20..0x40).contains(byte);
    let end = INTRODUCER + bytes[INTRODUCER..].iter().position(|byte| !is_parameter(byte))?;
    // A control character cuts a sequence short, and is not part of it.
    Some(if bytes[end] < b' ' { end } else { end + 1 })
}

fn string_length(bytes: &[u8]) -> Option<usize> {
    let end = INTRODUCER + bytes[INTRODUCER..].iter().position(|&byte| byte < b' ')?;
    match bytes[end..] {
        [BELL, ..] => Some(end + 1),
        [ESC, b'\\', ..] => Some(end + 2),
        [ESC] => None,
        _ => Some(end),
    }
}

/// A character that is cut short by another counts as whole, so that it is dropped alone.
fn character_length(bytes: &[u8]) -> Option<usize> {
    let is_continuation = |byte: &&u8| byte.leading_ones() == 1;
    let wanted = (bytes[0].leading_ones() as usize).clamp(1, 4);
    let present = 1 + bytes[1..].iter().take(wanted - 1).take_while(is_continuation).count();
    (present == wanted || present < bytes.len()).then_some(present)
}
