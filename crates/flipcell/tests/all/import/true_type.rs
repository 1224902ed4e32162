use flipcell::import::{Font, Importer};
use flipcell::prelude::*;
use flipcell::{Canvas, Theme};

fn font() -> Font {
    Font::from_bytes(notosans::BOLD_TTF).unwrap()
}

fn title(keys: &str) -> flipcell::Result<Show> {
    let scene = format!("version = 1\nstage.size = [20, 3]\n[[draw]]\nfont = 'brand.ttf'\n{keys}");
    Importer::new()
        .with_file("brand.ttf", notosans::BOLD_TTF)
        .with_file("a.toml", scene.into_bytes())
        .open_show("a.toml")
}

fn drawn(keys: &str) -> String {
    title(keys).unwrap().frame(Time::ZERO, Theme::Dark).to_string()
}

#[test]
fn a_true_type_font_writes_in_blocks() {
    assert_eq!(
        font().render("Hi"),
        "\n           ▄▖\n██    ██  ▝▀▘\n██    ██  ▐█▌\n████████  ▐█▌\n██    ██  ▐█▌\n██    ██  ▐█▌\n\n\n"
    );
}

#[test]
fn its_text_is_shaped() {
    assert_eq!(font().render("e\u{301}"), font().render("é"));
}

#[test]
fn markup_in_its_text_is_only_text() {
    assert_ne!(font().render("<a>&lt;").trim(), font().render("<").trim());
}

#[test]
fn it_knows_which_letters_it_lacks() {
    assert_eq!(font().lacking("aЖ 漢"), "漢");
}

#[test]
fn a_font_that_is_cut_short_is_refused() {
    assert!(Font::from_bytes(&notosans::BOLD_TTF[..200]).unwrap_err().to_string().contains("cut short"));
}

#[test]
fn a_title_fits_a_height() {
    assert_eq!(drawn("text = 'HI'\nheight = 6"), "█  ▐█ ▜█▘\n███▜█ ▐█\n█  ▐█ ▟█▖\n");
}

#[test]
fn a_title_fits_a_width_about_its_position() {
    let bounds =
        title("text = 'HI'\nwidth = 12\nalign = 'center'\nat = [10, 0]").unwrap().animation().at(Time::ZERO).bounds();
    assert_eq!([bounds.min.x, bounds.max.x].map(f64::round), [4.0, 16.0]);
}

#[test]
fn a_title_is_typed_letter_by_letter_in_its_place() {
    assert_eq!(drawn("text = 'HH'\nheight = 6\nreveal = 0.5"), "█▌ ▐█\n███▜█\n█▌ ▐█\n");
}

#[test]
fn a_title_takes_a_gradient_in_real_pixels() {
    let show =
        title("text = '_'\nwidth = 20\ncolor = { linear = [[9, 0], [11, 0]], stops = ['#f00', '#00f'] }").unwrap();
    let raster =
        Canvas::new().rasterize(&show.animation().at(Time::ZERO), &show.stage(), Size::new(20, 3), 8, 16).clone();
    assert_eq!([raster.pixel(20, 8), raster.pixel(140, 8)], [Color::hex(0xff0000), Color::hex(0x0000ff)]);
}

#[test]
fn a_title_that_is_too_narrow_to_read_takes_a_smaller_font() {
    assert_eq!(drawn("text = 'Acme'\nwidth = 20").trim_end(), Font::pixel().render("Acme").trim_end());
}

#[test]
fn a_title_breaks_at_words_before_it_changes_its_font() {
    let height_of = |words: &str| {
        let show = title(&format!("text = '{words}'\nwidth = 13")).unwrap();
        show.animation().at(Time::ZERO).bounds().size().y
    };
    assert!(height_of("HH HH") > 2.0 * height_of("HH"));
}
