//! What one whole sequence says about a key, in xterm's, kitty's and Windows's encodings.

use flipcell_game::Key;

use super::layouts;

/// A key going down, repeating or coming up.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyReport {
    /// The terminal's number for the key itself, whatever the modifiers, if it gives one.
    pub code: Option<u32>,
    /// `None` for a key that games are not told about, such as Shift.
    pub key: Option<Key>,
    pub is_down: bool,
    /// What it types, if that is known.
    pub text: Vec<char>,
}

impl KeyReport {
    pub fn press(key: Key) -> Self {
        Self { code: None, key: Some(key), is_down: true, text: Vec::new() }
    }

    /// A character, or a control character, that has come by itself.
    pub fn of_character(character: char) -> Self {
        Self { text: vec![character], ..Self::press(typed(in_latin(character, None))) }
    }
}

/// The key that types a character, or a control character, by itself.
fn typed(character: char) -> Key {
    match character {
        '\r' | '\n' => Key::Enter,
        '\t' => Key::Tab,
        '\x1b' => Key::Esc,
        '\x7f' => Key::Backspace,
        '\0' => Key::Ctrl(' '),
        '\x01'..='\x1a' => Key::Ctrl(char::from(character as u8 - 0x01 + b'a')),
        '\x1c'..='\x1f' => Key::Ctrl(char::from(character as u8 - 0x1c + b'4')),
        _ => Key::Char(character).without_case(),
    }
}

/// The key that the last letter of a sequence names.
pub fn lettered(letter: u8) -> Option<Key> {
    Some(match letter {
        b'A' => Key::Up,
        b'B' => Key::Down,
        b'C' => Key::Right,
        b'D' => Key::Left,
        b'F' => Key::End,
        b'H' => Key::Home,
        b'P'..=b'S' => Key::F(letter - b'P' + 1),
        b'Z' => Key::BackTab,
        _ => return None,
    })
}

/// The key of `CSI number ~`. The gaps are those between the groups of keys on a VT220.
fn numbered(number: u32) -> Option<Key> {
    let number = u8::try_from(number).ok()?;
    Some(match number {
        1 | 7 => Key::Home,
        2 => Key::Insert,
        3 => Key::Delete,
        4 | 8 => Key::End,
        5 => Key::PageUp,
        6 => Key::PageDown,
        11..=15 => Key::F(number - 10),
        17..=21 => Key::F(number - 11),
        23..=26 => Key::F(number - 12),
        28..=29 => Key::F(number - 13),
        31..=34 => Key::F(number - 14),
        _ => return None,
    })
}

/// The numbers of a control sequence: `;` parts its fields, and `:` the parts of a field.
#[derive(Clone, Copy)]
pub struct Parameters<'a>(pub &'a str);

impl Parameters<'_> {
    pub fn field(self, field: usize) -> Option<u32> {
        self.part(field, 0)
    }

    fn part(self, field: usize, part: usize) -> Option<u32> {
        self.0.split(';').nth(field)?.split(':').nth(part)?.parse().ok()
    }

    /// The second field is `modifiers:kind`, where the modifiers are one more than their bits.
    fn has_modifier(self, bit: u32) -> bool {
        self.field(1).is_some_and(|modifiers| modifiers.saturating_sub(1) & bit != 0)
    }

    /// The third field is the characters that are typed.
    fn text(self) -> Vec<char> {
        let field = self.0.split(';').nth(2).unwrap_or_default();
        field.split(':').filter_map(|number| char::from_u32(number.parse().ok()?)).collect()
    }

    fn is_down(self) -> bool {
        const RELEASE: u32 = 3;
        self.part(1, 1) != Some(RELEASE)
    }
}

const SHIFT: u32 = 1;
const CTRL: u32 = 4;
const CAPS_LOCK: u32 = 64;

/// `CSI number;modifiers:kind ~`, or the same ending in a letter.
pub fn functional(parameters: Parameters<'_>, last: u8) -> KeyReport {
    let key = if last == b'~' { parameters.field(0).and_then(numbered) } else { lettered(last) };
    KeyReport { code: None, key, is_down: parameters.is_down(), text: Vec::new() }
}

/// kitty's `CSI code:shifted:base;modifiers:kind;text u`.
pub fn kitty(parameters: Parameters<'_>) -> KeyReport {
    let code = parameters.field(0);
    let is_shifted = parameters.has_modifier(SHIFT);
    let shifted = parameters.part(0, 1).filter(|_| is_shifted);
    let base = parameters.part(0, 2).and_then(char::from_u32);
    let mut text = parameters.text();
    // Text from an input method comes with no key.
    let own = shifted.or(code.filter(|&code| code != 0)).or(text.first().map(|&character| character.into()));
    let key = own.and_then(kitty_key).map(|key| match key {
        Key::Tab if is_shifted => Key::BackTab,
        Key::Char(character) if parameters.has_modifier(CTRL) => Key::Ctrl(in_latin(character, base)),
        Key::Char(character) => Key::Char(in_latin(character, base)),
        other => other,
    });
    // Some terminals have the protocol without its text.
    if text.is_empty()
        && let Some(Key::Char(character)) = own.and_then(kitty_key)
        && !parameters.has_modifier(CTRL)
    {
        let is_capital = is_shifted != parameters.has_modifier(CAPS_LOCK);
        text = if is_capital { character.to_uppercase().collect() } else { vec![character] };
    }
    KeyReport { code, key, is_down: parameters.is_down(), text }
}

/// On a layout without Latin letters, the key in the place of W still steers.
fn in_latin(character: char, on_us_layout: Option<char>) -> char {
    const LAST_OF_LATIN_1: char = '\u{ff}';
    if character <= LAST_OF_LATIN_1 {
        return character;
    }
    on_us_layout.or_else(|| layouts::on_us_layout(character)).unwrap_or(character)
}

/// The numbers are from "Functional key definitions" in kitty's keyboard protocol.
fn kitty_key(code: u32) -> Option<Key> {
    Some(match code {
        57376..=57398 => Key::F((code - 57376) as u8 + 13),
        // The keypad.
        57399..=57408 => Key::Char(char::from_digit(code - 57399, 10)?),
        57409 => Key::Char('.'),
        57410 => Key::Char('/'),
        57411 => Key::Char('*'),
        57412 => Key::Char('-'),
        57413 => Key::Char('+'),
        57414 => Key::Enter,
        57415 => Key::Char('='),
        57416 => Key::Char(','),
        57417 => Key::Left,
        57418 => Key::Right,
        57419 => Key::Up,
        57420 => Key::Down,
        57421 => Key::PageUp,
        57422 => Key::PageDown,
        57423 => Key::Home,
        57424 => Key::End,
        57425 => Key::Insert,
        57426 => Key::Delete,
        // The rest of the private use area is modifiers, locks and media keys.
        57344..=63743 => return None,
        _ => typed(char::from_u32(code)?),
    })
}

/// win32-input-mode's `CSI virtual key;scan code;character;down;modifiers;repeats _`.
pub struct Win32Record {
    pub virtual_key: u32,
    /// A unit of UTF-16, which may be half a character.
    unit: u16,
    pub character: Option<char>,
    pub is_down: bool,
    is_shifted: bool,
}

impl Win32Record {
    pub fn new(parameters: Parameters<'_>) -> Self {
        const SHIFT_PRESSED: u32 = 0x10;
        let field = |index: usize| parameters.field(index).unwrap_or(0);
        Self {
            virtual_key: field(0),
            unit: field(2) as u16,
            character: char::from_u32(field(2)).filter(|&character| character != '\0'),
            is_down: field(3) == 1,
            is_shifted: field(4) & SHIFT_PRESSED != 0,
        }
    }

    /// Joins the two records of a character such as an emoji. `first_half` is kept from one to the next.
    pub fn join_halves(&mut self, first_half: &mut Option<u16>) {
        const FIRST_HALVES: std::ops::Range<u16> = 0xd800..0xdc00;
        if self.is_down && FIRST_HALVES.contains(&self.unit) {
            *first_half = Some(self.unit);
        } else if self.is_down
            && let Some(first) = first_half.take()
        {
            self.character = char::decode_utf16([first, self.unit]).find_map(Result::ok);
        }
    }

    pub fn stroke(&self) -> KeyReport {
        let by_character = || self.character.map(|character| typed(in_latin(character, self.on_us_layout())));
        let key = self.named().or_else(by_character);
        KeyReport { code: Some(self.virtual_key), key, is_down: self.is_down, text: Vec::from_iter(self.character) }
    }

    /// The numbers, here and below, are Windows's virtual-key codes.
    fn named(&self) -> Option<Key> {
        Some(match self.virtual_key {
            0x08 => Key::Backspace,
            0x09 if self.is_shifted => Key::BackTab,
            0x21 => Key::PageUp,
            0x22 => Key::PageDown,
            0x23 => Key::End,
            0x24 => Key::Home,
            0x25 => Key::Left,
            0x26 => Key::Up,
            0x27 => Key::Right,
            0x28 => Key::Down,
            0x2d => Key::Insert,
            0x2e => Key::Delete,
            0x70..=0x7b => Key::F((self.virtual_key - 0x70) as u8 + 1),
            _ => return None,
        })
    }

    fn on_us_layout(&self) -> Option<char> {
        Some(match self.virtual_key {
            // Those of digits and letters are their ASCII codes.
            0x30..=0x39 | 0x41..=0x5a => char::from_u32(self.virtual_key)?,
            0xba => ';',
            0xbc => ',',
            0xbe => '.',
            0xc0 => '`',
            0xdb => '[',
            0xdd => ']',
            0xde => '\'',
            _ => return None,
        })
    }
}
