use flipcell::Theme;
use flipcell::import::{Font, Importer};
use flipcell::prelude::*;

use super::{inline, show, still};

fn in_font(font: Font, lines: &str) -> String {
    font.render(lines).trim_end().to_owned()
}

#[test]
fn large_text_breaks_at_words_then_takes_a_smaller_font_then_plain_letters() {
    let shown = [150, 90, 50, 12].map(|cols| inline(Font::block().text("Deployment finished"), cols));
    assert_eq!(shown[0], in_font(Font::block(), "Deployment finished"));
    assert_eq!(shown[1], in_font(Font::block(), "Deployment\nfinished"));
    assert_eq!(shown[2], in_font(Font::pixel(), "Deployment\nfinished"));
    assert_eq!(shown[3], "Deployment\nfinished");
}

#[test]
fn fitted_text_is_never_wider_than_its_room() {
    for font in [Font::block(), Font::standard(), Font::from_bytes(notosans::BOLD_TTF).unwrap()] {
        for cols in (1..120).step_by(7) {
            let fitted = font.text("We ship it, 100%").fitted(Size::new(cols, 99));
            assert!((1..=cols.into()).contains(&fitted.width()), "{cols}");
        }
    }
}

#[test]
fn a_banner_with_an_effect_fits_too() {
    let banner =
        Show::from(Font::block().text("All done")).with_effect(flipcell::effect::Effect::named("burn").unwrap());
    assert_eq!(still(banner, 8), "All done");
}

#[test]
fn a_gradient_spans_whatever_width_the_text_takes() {
    let title = Font::block().text("abc").gradient([Color::hex(0xff0000), Color::hex(0x0000ff)]);
    let frame = Stage::new(3, 1).render(title.fitted(Size::new(3, 1)));
    assert_eq!([0, 2].map(|col| frame.get(col, 0).unwrap().fg()), [Color::hex(0xff0000), Color::hex(0x0000ff)]);
}

#[test]
fn one_line_of_plain_text_wraps_but_art_does_not() {
    assert_eq!(inline(text("one two"), 4), "one\ntwo");
    assert_eq!(inline(text("/\\ /\\\n\\/ \\/"), 4), "/\\ /\n\\/ \\");
}

#[test]
fn a_title_in_a_scene_fits_what_is_seen_of_its_stage() {
    let title = show("stage = { size = [60, 6], scale = 1 }\ndraw = { text = 'Hello', font = 'block' }");
    assert_eq!(inline(&title, 80), in_font(Font::block(), "Hello"));
    assert_eq!(inline(&title, 30), in_font(Font::pixel(), "Hello"));
    assert_eq!(inline(&title, 10), "Hello");
}

#[test]
fn a_title_that_moves_may_pass_the_edge() {
    let marquee = "stage.size = [8, 6]\ndraw = { text = 'Hello', font = 'block', at = ['= -t', 0] }";
    assert!(show(marquee).frame(Time::ZERO, Theme::Dark).to_string().contains('█'));
}

#[test]
fn a_title_in_a_figlet_font_fits_a_width() {
    let title = show("draw = { text = 'Hi there', font = 'block', width = 8 }");
    assert_eq!(title.frame(Time::ZERO, Theme::Dark).to_string().trim_end(), "Hi there");
}

#[test]
fn trailing_spaces_do_not_move_text_frames_off_centre() {
    let centred = |frames: &str| {
        show(&format!("stage.size = [6, 1]\nsheet.a.frames = {frames}\ndraw = {{ sprite = 'a', pinned = 'center' }}"))
    };
    assert_eq!(centred("['ab   ', 'cd ']").frame(Time::ZERO, Theme::Dark).to_string(), "  ab\n");

    let files = Importer::new().with_file("a.txt", &b"ab    \n\x0c\ncd \n"[..]);
    assert_eq!(files.open_show("a.txt").unwrap().stage().size(), Some(Size::new(2, 1)));
}

#[test]
fn trailing_spaces_that_balance_an_indent_are_kept() {
    let folder = Importer::new().with_file("a/1.txt", &b"   a      \n"[..]).with_file("a/2.txt", &b"  abc     \n"[..]);
    assert_eq!(folder.open_show("a").unwrap().stage().size(), Some(Size::new(7, 1)));
}
