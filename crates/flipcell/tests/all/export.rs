use flipcell::export::{Background, Export, Format};
use flipcell::import;
use flipcell::prelude::*;
use flipcell_testkit::Emulator;

use crate::exported;

fn read(export: Export<'_>, format: Format) -> Sheet {
    import::from_bytes(&exported(export, format)).unwrap()
}

fn slide() -> Show {
    let ball = Animation::new(millis(1234), |t| {
        group([rect(2.0, 3.0).at((t.as_secs() * 50.0, 1)).fill(Color::RED), text("<b>&\x1b").into()])
    });
    Show::new(ball, Stage::new(64, 2))
}

/// A sheet of four frames that plays three times, read back from a GIF and an APNG. Two frames are equal.
fn copies_of_a_sheet() -> [Sheet; 2] {
    let frame = |hex, ms| (Sprite::from_fn(2, 2, |_, _| Color::hex(hex)), millis(ms));
    let sheet = Sheet::timed([frame(1, 70), frame(2, 30), frame(2, 100), frame(3, 700_000)])
        .with_playback(Playback::LOOP.times(3));
    [Format::Gif, Format::Apng].map(|format| read(Export::new(sheet.clone()), format))
}

#[test]
fn equal_frames_merge_into_one() {
    for copy in copies_of_a_sheet() {
        assert_eq!(copy.delays()[..2], [millis(70), millis(130)]);
        assert_eq!(copy.frames()[1].pixel(0, 0), Color::hex(2));
    }
}

#[test]
fn a_delay_longer_than_the_format_allows_keeps_its_length() {
    for copy in copies_of_a_sheet() {
        assert_eq!(copy.delays().iter().copied().sum::<Time>(), millis(700_200));
    }
}

#[test]
fn a_sheet_keeps_its_number_of_plays() {
    assert_eq!(copies_of_a_sheet().map(|copy| copy.playback().passes()), [Some(3); 2]);
}

#[test]
fn a_gif_keeps_its_timing_at_any_frame_rate() {
    for fps in [0.5, 7.0, 30.0, 60.0, 144.0] {
        let delays = read(Export::new(slide()).fps(fps).cell_size(1, 2), Format::Gif).delays().to_vec();
        assert_eq!(delays.iter().copied().sum::<Time>(), millis(1230), "{fps}");
        assert!(
            fps < 30.0 || delays.iter().all(|&delay| delay < millis(100)),
            "no delay is so short that it is stretched"
        );
    }
}

#[test]
fn every_frame_equals_the_still_of_its_moment_on_every_background() {
    for background in [Background::Dark, Background::Light, Background::Transparent] {
        let export = || Export::new(slide()).fps(10.0).background(background);
        for movie in [Format::Gif, Format::Apng].map(|format| read(export(), format)) {
            for tenth in [0, 1, 7] {
                assert!(
                    movie.frames()[tenth] == read(export().at(millis(100) * tenth as u64), Format::Png).frames()[0],
                    "{background} {tenth}"
                );
            }
        }
    }
}

fn gradient() -> Export<'static> {
    let paint = Paint::from_fn(|p| Color::rgb((p.x * 6.0) as u8, (p.y * 6.0) as u8, 90));
    Export::new(Show::new(rect(40.0, 40.0).fill(paint), Stage::new(40, 20))).cell_size(1, 2)
}

#[test]
fn a_gif_of_many_colours_has_the_same_bytes_each_time() {
    assert_eq!(exported(gradient(), Format::Gif), exported(gradient(), Format::Gif));
}

#[test]
fn a_gif_of_many_colours_stays_close_to_them() {
    let pixel = read(gradient(), Format::Gif).frames()[0].pixel(30, 10).to_rgba();
    assert!(pixel.iter().zip([183, 63, 90, 255]).all(|(a, b)| a.abs_diff(b) < 14), "{pixel:?}");
}

#[test]
fn a_large_image_shrinks_to_80x24_unless_told_otherwise() {
    let export = || Export::new(Sheet::new([Sprite::from_fn(320, 96, |_, _| Color::RED)])).cell_size(1, 2);
    let size = |export| read(export, Format::Png).frames()[0].size();
    assert_eq!(
        [size(export()), size(export().size((10, 10))), size(export().scale("1".parse().unwrap()))],
        [vec2(80.0, 24.0), vec2(10.0, 20.0), vec2(320.0, 96.0)]
    );
}

#[test]
fn text_is_escaped_in_svg_and_html() {
    for format in [Format::Svg, Format::Html] {
        let page = String::from_utf8(exported(Export::new(slide()), format)).unwrap();
        assert!(page.contains("&lt;b&gt;&amp;\u{fffd}") && !page.contains(['\x1b']) && !page.contains("<b>"));
    }
}

#[test]
fn an_asciicast_replays_in_an_emulator() {
    let cast = String::from_utf8(exported(Export::new(slide()), Format::Cast)).unwrap();
    let mut terminal = Emulator::new(64, 2);
    let lines: Vec<serde_json::Value> = cast.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    lines[1..].iter().for_each(|event| _ = terminal.feed(event[2].as_str().unwrap().as_bytes()));
    assert_eq!(terminal.difference(&slide().stage().render(slide().animation().at(secs(9.0)))), None);
    assert!(lines[0]["version"] == 2 && lines[lines.len() - 1][0] == 1.234 && terminal.is_clean());
}

#[test]
fn a_combining_accent_is_drawn() {
    let [composed, combining, bare] =
        ["é", "e\u{301}", "e"].map(|word| exported(Export::new(Show::new(text(word), Stage::new(1, 1))), Format::Png));
    assert!(composed == combining && composed != bare);
}

#[test]
fn a_cancelled_export_leaves_the_folder_unchanged() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.gif");
    std::fs::write(&path, "old").unwrap();
    assert!(Export::new(slide()).progress(|share| share < 0.8).save(&path).is_err());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_failure_to_write_is_the_source_of_the_error_in_every_format() {
    use Format::{Ansi, Apng, Cast, Gif, Html, Png, Svg, Text};
    for format in [Gif, Apng, Png, Svg, Html, Cast, Ansi, Text] {
        let show = Show::new(Animation::still(Scene::from(text("hello"))), Stage::new(8, 1));
        let mut too_small = [0; 2];
        let error = Export::new(show).write(format, &mut too_small[..]).unwrap_err();
        let source = std::error::Error::source(&error).and_then(|source| source.downcast_ref::<std::io::Error>());
        assert_eq!(source.map(std::io::Error::kind), Some(std::io::ErrorKind::WriteZero), "{format}");
    }
}

#[test]
fn no_frame_of_an_apng_or_a_webp_is_so_short_that_browsers_slow_it() {
    for format in [Format::Apng, Format::WebP] {
        let delays = read(Export::new(slide()).fps(144.0).cell_size(1, 2), format).delays().to_vec();
        assert_eq!(delays.iter().copied().sum::<Time>(), millis(1234));
        assert!(delays.iter().all(|&delay| delay > millis(10) && delay < millis(100)), "{delays:?}");
    }
}

#[test]
fn a_webp_equals_the_apng_even_in_cells_of_odd_sizes() {
    for background in [Background::Light, Background::Transparent] {
        let export = || Export::new(slide()).fps(10.0).cell_size(3, 5).background(background);
        assert!(read(export(), Format::WebP).frames() == read(export(), Format::Apng).frames());
    }
}

/// A PNG of the glyph, and the export's warnings.
fn picture(glyph: &str) -> (Vec<u8>, Vec<String>) {
    let mut warnings = Vec::new();
    let export = Export::new(Show::new(Scene::from(text(glyph)), Stage::new(2, 1)));
    (exported(export.warnings(|warning| warnings.push(warning.to_owned())), Format::Png), warnings)
}

#[test]
fn east_asian_letters_symbols_and_emoji_are_drawn() {
    let mut seen = vec![picture("\u{e0b0}").0, picture("*").0];
    for glyph in ["あ", "中", "한", "ж", "★", "✔", "→", "🚀", "❤\u{fe0f}"] {
        let (bytes, warnings) = picture(glyph);
        assert!(warnings.is_empty() && !seen.contains(&bytes), "{glyph}");
        seen.push(bytes);
    }
}

#[test]
fn a_glyph_that_cannot_be_drawn_gets_a_warning() {
    for glyph in ["\u{e0a0}", "🇯🇵"] {
        assert!(picture(glyph).1[0].contains(glyph));
    }
}

fn pixels_on_yellow(scene: impl Into<Scene>) -> [Color; 2] {
    let show = Show::new(scene.into(), Stage::new(2, 1));
    let picture =
        read(Export::new(show).background(Background::Color(Color::hex(0xffee88))).cell_size(1, 2), Format::Png);
    [0, 1].map(|x| picture.frames()[0].pixel(x, 0))
}

#[test]
fn translucent_pixels_blend_with_a_custom_background() {
    let veil = rect(1.0, 2.0).fill(Color::rgba(0, 0, 0, 128));
    assert_eq!(pixels_on_yellow(veil), [0x7f7744, 0xffee88].map(Color::hex));
}

#[test]
fn a_light_custom_background_gets_dark_text() {
    assert!(pixels_on_yellow(text("█"))[0].to_rgba()[0] < 80);
}

#[test]
fn powerlines_separators_fill_their_cells() {
    let show = Show::from_text("\u{e0b0}\u{e0b2}\u{e0b1}", Color::hex(0xffffff)).unwrap();
    let bytes = exported(Export::new(show).cell_size(4, 8), Format::Png);
    let sheet = flipcell::import::from_bytes(&bytes).unwrap();
    let is_ink = |x, y| sheet.frames()[0].pixel(x, y) == Color::hex(0xffffff);
    let rows = Vec::from_iter((0..8).map(|y| String::from_iter((0..12).map(|x| if is_ink(x, y) { '#' } else { '.' }))));
    let upper_half = ["#......##...", "##....##.#..", "###..###..#.", "########...#"];
    assert_eq!(rows[..4], upper_half);
    assert!(rows.iter().eq(rows.iter().rev()));
}

struct Stopwatch;

impl Game for Stopwatch {
    fn tick(&mut self, _: &mut Tick) {}

    fn render(&self, view: &View) -> Scene {
        text(format!("{:.1}", view.time().as_secs())).into()
    }
}

fn stopwatch_at_two_seconds() -> Session<Stopwatch> {
    let mut session = Session::new(Stopwatch, (3, 1));
    session.run_for(secs(2.0));
    session
}

#[test]
fn a_session_that_has_run_is_filmed_from_where_it_is() {
    let film = read(Export::of_session(stopwatch_at_two_seconds, secs(3.0)), Format::Gif);
    assert_eq!(film.delays().iter().fold(Time::ZERO, |sum, &delay| sum + delay), secs(1.0));
}

#[test]
fn what_a_session_has_passed_is_refused_and_not_frozen() {
    let export = || Export::of_session(stopwatch_at_two_seconds, secs(2.0));
    for passed in [export(), export().at(secs(0.5))] {
        let error = passed.write(Format::Gif, &mut Vec::new()).unwrap_err();
        assert!(error.to_string().contains("export a Session::replay"), "{error}");
    }
}
