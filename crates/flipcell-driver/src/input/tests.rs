use flipcell_core::scene::Scene;
use flipcell_game::{Game, Session, Tick, View};
use proptest::prelude::*;

use super::*;

fn decode<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Vec<Incoming> {
    let mut decoder = Decoder::default();
    let mut out = Vec::new();
    for piece in pieces {
        decoder.feed(piece, Time::ZERO, &mut out);
    }
    decoder.expire(Time::MAX, &mut out);
    out
}

fn read(text: &str) -> String {
    let whole = decode([text.as_bytes()]);
    assert_eq!(decode(text.as_bytes().chunks(1)), whole, "split");
    describe(&whole)
}

/// The same, for pieces that come a tenth of a second apart.
fn read_slowly(pieces: &[&str]) -> String {
    let mut decoder = Decoder::default();
    let mut out = Vec::new();
    for (tenths, piece) in (0..).zip(pieces) {
        decoder.feed(piece.as_bytes(), millis(tenths * 100), &mut out);
    }
    describe(&out)
}

fn describe(whole: &[Incoming]) -> String {
    let name = |incoming: &Incoming| match incoming {
        Incoming::Event(Event::Press(key)) => format!("+{key}"),
        Incoming::Event(Event::Release(key)) => format!("-{key}"),
        Incoming::Event(event) => format!("{event:?}"),
        Incoming::Reply(Reply::Background(color)) => format!("Background({color})"),
        Incoming::Reply(reply) => format!("{reply:?}"),
    };
    let is_text = |incoming: &&Incoming| matches!(incoming, Incoming::Event(Event::Typed(_)));
    whole.iter().filter(|incoming| !is_text(incoming)).map(name).collect::<Vec<_>>().join(" ")
}

fn typed(text: &str) -> String {
    struct Typist(String);
    impl Game for Typist {
        fn tick(&mut self, tick: &mut Tick) {
            self.0 += &tick.input().typed();
        }

        fn render(&self, _: &View) -> Scene {
            Scene::EMPTY
        }
    }
    let mut session = Session::from(Typist(String::new()));
    for incoming in decode([text.as_bytes()]) {
        if let Incoming::Event(event) = incoming {
            session.push(event);
        }
    }
    session.step();
    session.game().0.clone()
}

#[test]
fn text_arrives_as_it_was_typed_in_every_encoding() {
    assert_eq!(typed("Ann McGee!\r\x01Éİ"), "Ann McGee!Éİ");
    // kitty: Shift, the release, a Cyrillic layout, a composed letter, an input method, Ctrl, and Shift alone.
    let with_text =
        "\x1b[97:65;2;65u\x1b[97:65;2:3u\x1b[1094::119;;1094u\x1b[101;;233u\x1b[0;;20320:22909u\x1b[97;5u\x1b[57441;2u";
    assert_eq!(typed(with_text), "Aцé你好");
    // The same without its text: Shift, Caps Lock, both, a sign, and the keypad.
    assert_eq!(typed("\x1b[97:65;2u\x1b[98;65u\x1b[99:67;66u\x1b[49:33;2u\x1b[57400u"), "ABc!1");
    assert_eq!(typed("\x1b[65;30;65;1;16;1_\x1b[65;30;65;0;16;1_\x1b[87;17;1094;1;0;1_"), "Aц");
}

#[test]
fn legacy_keys() {
    assert_eq!(read("aÉ\r\x1b[A\x1bOB\x1b[5~\x03\x1b"), "+a +é +enter +up +down +pageup +ctrl-c +esc");
}

#[test]
fn esc_before_a_mouse_report_and_unfinished_sequences() {
    assert_eq!(read("\x1b\x1b[<35;1;1M"), "+esc MouseAt(0, 0)");
    assert_eq!(read("\x1b[1;"), "");
    assert_eq!(read("\x1b]11;rgb\x03"), "+ctrl-c");
}

#[test]
fn replies_are_never_keys() {
    let replies =
        "\x1b[?0u\x1b[?2026;2$y\x1b[?2026;4$y\x1b]11;rgb:ffff/ffff/eeee\x07\x1b_Gi=1;OK\x1b\\\x1b[?62;cq\x1b[3;4R";
    assert_eq!(read(replies), "KittyKeys Synchronized Background(#ffffee) Fence +q Ack");
}

#[test]
fn a_release_matches_its_press_whatever_the_modifiers() {
    assert_eq!(read("\x1b[47:63;2u\x1b[47;1:3u"), "+? -? Releases(true)");
    assert_eq!(read("\x1b[99;5u\x1b[99;1:3u"), "+ctrl-c -ctrl-c Releases(true)");
    assert_eq!(read("\x1b[1094::119u"), "+w");
}

const WIN32_A_DOWN: &str = "\x1b[65;30;97;1;0;1_";
const WIN32_A_UP: &str = "\x1b[65;30;97;0;0;1_";

#[test]
fn win32_keys_have_releases() {
    assert_eq!(read_slowly(&[WIN32_A_DOWN, WIN32_A_UP, "\x1b[38;0;0;1;0;1_"]), "+a -a Releases(true) +up");
}

#[test]
fn a_release_that_windows_makes_up_for_git_bash_is_not_believed() {
    let tap = [WIN32_A_DOWN, WIN32_A_UP].concat();
    assert_eq!(read_slowly(&[&tap, &tap, "\x1b[A"]), "+a +a +up");
}

#[test]
fn a_quick_tap_has_its_release_once_a_real_one_has_come() {
    let tap = [WIN32_A_DOWN, WIN32_A_UP].concat();
    assert_eq!(read_slowly(&[WIN32_A_DOWN, WIN32_A_UP, &tap]), "+a -a Releases(true) +a -a");
}

#[test]
fn win32_emoji_come_in_two_halves() {
    for virtual_key in [0, 231] {
        let half = |unit: u16| format!("\x1b[{virtual_key};0;{unit};1;0;1_\x1b[{virtual_key};0;{unit};0;0;1_");
        assert_eq!(typed(&String::from_iter("🦀".encode_utf16().map(half))), "🦀");
    }
}

#[test]
fn cyrillic_and_greek_letters_steer_though_the_terminal_names_no_base_key() {
    assert_eq!(read("\x1b[1089;5u\x1b[1094uфΣ\x1b[968;5u"), "+ctrl-c +w +a +s +ctrl-c");
    assert_eq!(typed("\x1b[1094uфΣ"), "цфΣ");
}

#[test]
fn win32_records_may_wrap_other_sequences() {
    let wrapped: String = "\x1b[<0;3;2M".bytes().map(|byte| format!("\x1b[0;0;{byte};1;0;1_")).collect();
    assert_eq!(read(&wrapped), "MouseAt(2, 1) +mouse-left");
}

#[test]
fn win32_letters_steer_on_a_cyrillic_layout() {
    assert_eq!(read_slowly(&["\x1b[87;17;1094;1;0;1_", "\x1b[87;17;1094;0;0;1_"]), "+w -w Releases(true)");
    assert_eq!(read("\x1b[188;51;1073;1;0;1_\x1b[50;3;233;1;0;1_"), "+, +é");
}

#[test]
fn buttons_wheels_and_drags_in_both_encodings() {
    let decimal = "\x1b[<2;300;4M\x1b[<34;301;4M\x1b[<2;301;4m\x1b[<69;1;1M";
    let expected =
        "MouseAt(299, 3) +mouse-right MouseAt(300, 3) MouseAt(300, 3) -mouse-right MouseAt(0, 0) +wheel-down";
    assert_eq!(read(decimal), expected);
    assert_eq!(read("\x1b[M #\"\x1b[M##\""), "MouseAt(2, 1) +mouse-left MouseAt(2, 1) -mouse-left");
}

/// The press or release that termina finds in a sequence, written as [`read`] writes it.
fn according_to_termina(sequence: &str) -> String {
    use termina::event::{KeyCode, KeyEventKind, Modifiers};

    let mut parser = termina::Parser::default();
    parser.parse(sequence.as_bytes(), false);
    let Some(termina::Event::Key(event)) = parser.pop() else { return String::new() };
    let name = match event.code {
        KeyCode::Char(c) if event.modifiers.contains(Modifiers::CONTROL) => Key::Ctrl(c).to_string(),
        KeyCode::Char(c) => Key::from(c).without_case().to_string(),
        KeyCode::Function(number) => format!("f{number}"),
        KeyCode::Escape => "esc".into(),
        other => format!("{other:?}").to_lowercase(),
    };
    match (name.parse::<Key>(), event.kind) {
        (Err(_), _) => String::new(),
        (Ok(key), KeyEventKind::Release) => format!("-{key} Releases(true)"),
        (Ok(key), _) => format!("+{key}"),
    }
}

#[test]
fn another_library_reads_every_key_the_same() {
    let mut sequences: Vec<String> = ('\0'..='ÿ').filter(|&c| c != '\n').map(String::from).collect();
    sequences.extend("ABCDFHPQRS".chars().map(|letter| format!("\x1bO{letter}")));
    sequences.extend("ABCDE".chars().map(|letter| format!("\x1b[[{letter}")));
    sequences.extend(["\x1bx", "\x1b[Z", "\x1b[A", "\x1b[3~"].map(String::from));
    for modifiers in ["1", "2", "3:2", "5", "6:3", "65:3"] {
        sequences.extend("ABCDFHPQS".chars().map(|letter| format!("\x1b[1;{modifiers}{letter}")));
        sequences.extend((1..=26).map(|number| format!("\x1b[{number};{modifiers}~")));
        let codes = [9, 13, 27, 32, 49, 97, 127, 233].into_iter().chain(57358..=57363).chain(57376..=57454);
        sequences.extend(codes.map(|code| format!("\x1b[{code};{modifiers}u")));
    }
    for sequence in sequences {
        assert_eq!(read(&sequence), according_to_termina(&sequence), "{sequence:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_read_the_same_wherever_they_are_split(
        bytes in prop::collection::vec(prop_oneof![
            4 => prop::sample::select(&b"\x1b\x1b\x1b[[[]OP<?>;;:0123MmuRc~_A\\\x07"[..]),
            1 => any::<u8>(),
        ], 0..400),
        size in 1..9usize,
    ) {
        prop_assert_eq!(decode(bytes.chunks(size)), decode([&bytes[..]]));
    }
}
