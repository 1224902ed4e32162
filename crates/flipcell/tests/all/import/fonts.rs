use flipcell::import::{self, Font};

use super::gzipped;

fn font_with_signature(signature: &str) -> flipcell::Result<import::Font> {
    import::Font::from_bytes(format!("{signature} 2 1 4 -1 0\n{}", "aÿb@\ncÿd@@\n".repeat(102)).as_bytes())
}

#[test]
fn a_figlet_font_may_mark_hard_blanks_with_any_character() {
    assert_eq!(font_with_signature("flf2aÿ").unwrap().render("x"), "a b\nc d\n");
}

#[test]
fn a_figlet_font_with_a_damaged_header_is_refused() {
    assert!(font_with_signature("flf2a$1²").is_err());
}

#[test]
fn a_font_may_be_latin_1_or_start_with_a_byte_order_mark() {
    let font = format!("flf2a$ 1 1 2 0 0\n{}", "é@\n".repeat(102));
    let latin_1: Vec<u8> = font.chars().map(|c| c as u8).collect();
    for bytes in [latin_1, format!("\u{feff}{font}").into_bytes()] {
        assert_eq!(import::Font::from_bytes(&bytes).unwrap().render("a"), "é\n");
    }
}

/// A font one row tall, whose space and next letters are these.
fn one_row(header: &str, letters: &[&str]) -> String {
    format!("{header}\n$@@\n{}", String::from_iter(letters.iter().map(|letter| format!("{letter}@@\n"))))
}

fn render(font: impl AsRef<[u8]>, text: &str) -> String {
    Font::from_bytes(font.as_ref()).unwrap().render(text).trim_end().to_owned()
}

#[test]
fn a_font_reads_the_same_however_it_is_saved() {
    let clean = one_row("flf2a$ 1 1 4 -1 0", &["(!)"]);
    for saved in [
        clean.replace("flf2", "tlf2").into_bytes(),
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        clean.replace("@@", "#  ").into_bytes(),
        format!("{clean}\n\n").into_bytes(),
        gzipped(clean.as_bytes()),
    ] {
        assert_eq!(render(&saved, "! !"), "(!) (!)", "{saved:?}");
    }
}

#[test]
fn letters_meet_by_the_rules_that_the_header_names() {
    for (layout, left, right, expected) in [
        (0, "a ", " b", "a  b"),
        (64, "a ", " b", "ab"),
        (128, "ab", "cd", "acd"),
        (128 + 1, "a|", "|b", "a|b"),
        (128 + 1, "a|", "/b", "a|/b"),
        (128 + 2, "a_", "(b", "a(b"),
        (128 + 4, "a{", "|b", "a{b"),
        (128 + 8, "a]", "[b", "a|b"),
        (128 + 16, "a\\", "/b", "aYb"),
        (128 + 1, "a$", "$b", "a  b"),
        (128 + 32, "a$", "$b", "a b"),
    ] {
        let font = one_row(&format!("flf2a$ 1 1 4 0 0 0 {layout}"), &[left, right]);
        assert_eq!(render(font, "!\""), expected, "{layout}");
    }
}

#[test]
fn a_font_may_run_from_right_to_left() {
    assert_eq!(render(one_row("flf2a$ 1 1 4 0 0 1", &["ab", "cd"]), "!\""), "cdab");
}

#[test]
fn further_letters_have_numbers_in_any_base() {
    let font = one_row("flf2a$ 1 1 4 -1 0", &["x"; 101]) + "0x416 ZHE\nzh@\n-2\nno@\n0351\ne@\n8364 EURO\neu@\n";
    assert_eq!(render(font, "Жé€"), "zheeu");
}

#[test]
fn a_file_of_another_kind_is_named_and_not_called_damaged() {
    for (bytes, name) in [(&b"wOF2\0\x01"[..], "WOFF"), (b"flc2a\n", "control file"), (b"hello", "flf2a")] {
        let error = Font::from_bytes(bytes).unwrap_err().to_string();
        assert!(error.contains(name) && !error.contains("damaged"), "{error}");
    }
}
