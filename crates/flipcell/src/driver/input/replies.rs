//! A terminal's answers to what the drivers ask it.

use crate::color::Color;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reply {
    /// Every earlier question that is going to be answered has been.
    Fence,
    /// A frame has arrived.
    Ack,
    /// It has the kitty keyboard protocol.
    KittyKeys,
    /// It has synchronized output.
    Synchronized,
    /// It has win32-input-mode.
    Win32Keys,
    Background(Color),
    /// The colour of its text.
    Foreground(Color),
}

impl Reply {
    /// The reply that a whole sequence is, if it is one that we asked for.
    pub(super) fn parse(sequence: &str) -> Option<Self> {
        if let Some(color) = sequence.strip_prefix("\x1b]11;") {
            return parse_color(color).map(Self::Background);
        }
        if let Some(color) = sequence.strip_prefix("\x1b]10;") {
            return parse_color(color).map(Self::Foreground);
        }
        // A mode is reported as 1 if it is on and 2 if it is off. The other numbers say that it cannot be changed.
        match sequence.strip_prefix("\x1b[")?.as_bytes() {
            b"?2026;1$y" | b"?2026;2$y" => Some(Self::Synchronized),
            b"?9001;1$y" | b"?9001;2$y" => Some(Self::Win32Keys),
            [b'?', .., b'c'] => Some(Self::Fence),
            [b'?', .., b'u'] => Some(Self::KittyKeys),
            [b'0'..=b'9', .., b'R'] => Some(Self::Ack),
            _ => None,
        }
    }
}

/// `rgb:rrrr/gggg/bbbb`, with two to four digits a channel. Some terminals say `rgba`, and add a fourth.
fn parse_color(text: &str) -> Option<Color> {
    let (_, channels) = text.strip_prefix("rgb")?.split_once(':')?;
    let mut channels = channels.split('/').map(|digits| u8::from_str_radix(digits.get(..2)?, 16).ok());
    let red = channels.next()??;
    let green = channels.next()??;
    let blue = channels.next()??;
    Some(Color::rgb(red, green, blue))
}
