//! Text art and recordings of terminals.

use flipcell::import::{self, Importer};
use flipcell::prelude::*;

use super::{cells, gzipped};

fn art(importer: Importer, bytes: impl Into<Vec<u8>>) -> Sheet {
    importer.with_file("a.ans", bytes.into()).open("a.ans").unwrap()
}

fn texts(sheet: &Sheet) -> Vec<String> {
    (0..sheet.frames().len()).map(|frame| cells(sheet, frame).to_string().trim_end().into()).collect()
}

fn sauce(data_type: u8, font: &str) -> Vec<u8> {
    let mut record = [0; 128];
    record[..7].copy_from_slice(b"SAUCE00");
    record[94] = data_type;
    record[106..106 + font.len()].copy_from_slice(font.as_bytes());
    [&[0x1a][..], &record].concat()
}

#[test]
fn wide_art_keeps_its_width_unless_told_otherwise() {
    let wide = ("█".repeat(120) + "\n").repeat(3);
    let size = |importer| art(importer, wide.clone()).frames()[0].size();
    assert_eq!(size(Importer::new()), vec2(120.0, 6.0));
    assert_eq!(size(Importer::new().with_width(60)), vec2(60.0, 12.0));
}

#[test]
fn art_on_one_long_line_is_wrapped_with_a_warning() {
    let one_long_line = art(Importer::new(), "█".repeat(800));
    assert_eq!(one_long_line.frames()[0].height(), 10);
    assert!(one_long_line.warnings()[0].contains("--width"));
}

#[test]
fn art_may_use_the_repeat_and_erase_sequences() {
    assert_eq!(texts(&art(Importer::new(), "#\x1b[4b|\nabcdef\x1b[4D\x1b[K!")), ["#####|\nab!"]);
}

#[test]
fn art_may_have_thousands_of_rows() {
    assert_eq!(texts(&art(Importer::new(), "x\n".repeat(5000)))[0].lines().count(), 5000);
}

#[test]
fn pablodraws_true_colours_are_read() {
    let cell = cells(&art(Importer::new(), &b"\x1b[1;255;128;0t\x1b[0;1;2;3t\xb1"[..]), 0).get(0, 0).unwrap();
    assert_eq!((cell.fg(), cell.bg()), (Color::hex(0xff8000), Color::hex(0x010203)));
}

#[test]
fn the_font_in_sauce_chooses_the_code_page() {
    for (font, expected) in [("IBM VGA", "»╪"), ("Amiga Topaz 2+", "¯Ø"), ("IBM VGA 866", "п╪")] {
        assert_eq!(texts(&art(Importer::new(), [&b"\xaf\xd8"[..], &sauce(1, font)].concat())), [expected]);
    }
}

#[test]
fn binary_text_is_refused_by_name() {
    let binary = import::from_bytes(&[&b"a\x07"[..], &sauce(5, "")].concat()).unwrap_err();
    assert!(binary.to_string().contains("BinaryText"));
}

#[test]
fn an_animation_that_homes_or_clears_plays_as_frames() {
    for between in ["\x1b[H", "\x1b[2J", "\x1b[2J\x1b[1;1H"] {
        let movie: String = ["one", "two", "six"].map(|word| format!("{between}{word}\n..")).concat();
        assert_eq!(texts(&art(Importer::new(), movie)), ["one\n..", "two\n..", "six\n.."], "{between:?}");
    }
}

#[test]
fn old_durdraw_files_number_their_colours_differently() {
    let inks = |version: u8, [first, second]: [u8; 2]| {
        let movie = serde_json::json!({"DurMovie": {"formatVersion": version, "sizeX": 2, "sizeY": 1,
            "frames": [{"contents": ["ab"], "colorMap": [[[first, 0]], [[second, 0]]]}]}});
        let frame = cells(&import::from_bytes(&gzipped(movie.to_string().as_bytes())).unwrap(), 0);
        [0, 1].map(|col| frame.get(col, 0).unwrap().fg())
    };
    assert_eq!(inks(6, [7, 4]), [0xaa0000, 0x0000aa].map(Color::hex));
    assert_eq!(inks(5, [9, 200]), [Color::hex(0xff5555), Color::palette(200)]);
}

#[test]
fn frames_need_no_file_ending() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["frame10", "frame9"] {
        std::fs::write(folder.path().join(name), name).unwrap();
    }
    assert_eq!(texts(&import::open(folder.path()).unwrap()), ["frame9", "frame10"]);
}

const VERSION_2: &str = r#"{"version": 2, "width": 4, "height": 2}
[0, "o", "\u001b[?25la"]
[0.5, "i", "typed"]
[1, "o", "bcde"]
[11, "o", "\r\nf"]
"#;
const VERSION_3: &str = r#"{"version": 3, "term": {"cols": 4, "rows": 2}}
# a comment
[0, "o", "\u001b[?25la"]
[1, "o", "bcde"]
[10, "o", "\r\nf"]
"#;

#[test]
fn asciicasts_of_both_versions_play() {
    for cast in [VERSION_2, VERSION_3] {
        let sheet = import::from_bytes(cast.as_bytes()).unwrap();
        assert_eq!(texts(&sheet), ["a", "abcd\ne", "e\nf"]);
        assert_eq!(sheet.delays()[..2], [secs(1.0), secs(10.0)]);
    }
}

#[test]
fn an_idle_limit_caps_an_asciicasts_pauses() {
    for cast in [VERSION_2, VERSION_3] {
        let brisk = Importer::new().with_idle_limit(secs(2.0)).read(cast.as_bytes()).unwrap();
        assert_eq!(brisk.delays()[..2], [secs(1.0), secs(2.0)]);
    }
}

#[test]
fn an_asciicast_may_have_any_line_ends() {
    for line_end in ["\r", "\r\n"] {
        let sheet = import::from_bytes(VERSION_2.replace('\n', line_end).as_bytes()).unwrap();
        assert_eq!(texts(&sheet), ["a", "abcd\ne", "e\nf"]);
    }
}

#[test]
fn a_truncated_asciicast_gets_a_warning() {
    let cut = import::from_bytes(&VERSION_2.as_bytes()[..VERSION_2.len() - 4]).unwrap();
    assert!(cut.warnings()[0].contains("cut short"));
}

#[test]
fn a_long_line_of_figlet_is_spaced_like_a_short_one() {
    let font = import::Font::standard();
    let short = font.render(&"AV".repeat(3));
    let long = font.render(&"AV".repeat(300));
    let step = short.lines().next().unwrap().len() - font.render(&"AV".repeat(2)).lines().next().unwrap().len();
    for (short, long) in short.lines().zip(long.lines()).filter(|(short, _)| !short.trim().is_empty()) {
        assert_eq!(long, [&short[..step], &short[step..2 * step].repeat(297), &short[step..]].concat());
    }
}

/// A recording of 8x1 cells with no cursor, in which each event is a time and some output.
fn recording<'a>(events: impl IntoIterator<Item = (f64, &'a str)>) -> Sheet {
    let mut cast = r#"{"version": 2, "width": 8, "height": 1}"#.to_owned();
    for (seconds, output) in [(0.0, "\x1b[?25l")].into_iter().chain(events) {
        cast += &format!("\n{}", serde_json::json!([seconds, "o", output]));
    }
    import::from_bytes(cast.as_bytes()).unwrap()
}

#[test]
fn an_asciicast_follows_a_window_that_grows() {
    let grown = format!("{VERSION_2}[12, \"r\", \"6x2\"]\n[13, \"o\", \"ghijk\"]");
    let sheet = import::from_bytes(grown.as_bytes()).unwrap();
    assert!(texts(&sheet).last().unwrap().ends_with("fghijk"));
    assert!(sheet.warnings().is_empty());
}

#[test]
fn an_asciicast_hides_concealed_text_wherever_it_is_split() {
    let sheet = recording([(0.0, "a\x1b["), (0.0, "1;8mb漢"), (0.0, "\x1b[0mc\x1b[38;5;8md")]);
    assert_eq!(texts(&sheet), ["a   cd"]);
}

#[test]
fn a_synchronized_update_is_one_frame() {
    let sheet = recording([
        (0.0, "old"),
        (1.0, "\x1b[?2026h\r\x1b[K"),
        (1.1, "ne"),
        (1.2, "w\x1b[?2026l\x1b[?2026h\rx"),
        (1.5, "\x1b[?2026l"),
    ]);
    assert_eq!(texts(&sheet), ["old", "new", "xew"]);
}

#[test]
fn a_synchronized_update_that_never_ends_is_shown_all_the_same() {
    assert_eq!(texts(&recording([(0.0, "\x1b[?2026ha"), (2.0, "b"), (3.0, "c")])), ["", "ab", "abc"]);
}

#[test]
fn a_recording_of_hours_opens_with_every_update() {
    let sheet = recording((0..120_000).map(|tenth| (f64::from(tenth) / 10.0, ["\r-", "\r|"][tenth as usize % 2])));
    assert_eq!(sheet.frames().len(), 120_000);
}
