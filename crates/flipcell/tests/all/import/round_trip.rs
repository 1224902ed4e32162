//! What flipcell writes and can read comes back the same.

use flipcell::export::{Background, Export, Format};
use flipcell::import::Importer;
use flipcell::prelude::*;

use super::cells;

fn again(export: Export<'_>, format: Format, name: &str) -> Sheet {
    let sheet = Importer::new().with_file(name, crate::exported(export, format)).open(name).unwrap();
    assert_eq!(sheet.warnings(), [""; 0]);
    sheet
}

#[test]
fn pictures_survive_a_round_trip() {
    let mut rng = Rng::new(3);
    let inks = [Color::TRANSPARENT, Color::hex(0x123456), Color::hex(0xfedcba), Color::hex(0)];
    let mut frame = |ms| (Sprite::from_fn(9, 6, |_, _| *rng.pick(&inks).unwrap()), millis(ms));
    let sheet = Sheet::timed([frame(30), frame(250), frame(100)]);
    let export = || Export::new(sheet.clone()).cell_size(1, 2).background(Background::Transparent);
    for format in [Format::Gif, Format::Apng] {
        let copy = again(export(), format, "copy");
        assert!(copy.frames() == sheet.frames(), "{format:?}");
        assert_eq!((copy.delays(), copy.playback()), (sheet.delays(), sheet.playback()));
    }
    assert!(again(export(), Format::Png, "copy").frames() == &sheet.frames()[..1]);
}

#[test]
fn text_of_any_width_survives_a_round_trip() {
    for cols in [12, 80, 81, 200] {
        let stage = Stage::new(cols, 4).with_background(Color::hex(0x102030));
        let moving = Animation::new(secs(1.0), move |time| {
            let step = (time.as_secs() * 4.0).min(3.0) as i32;
            let edge = text("|").color(Color::hex(0x00ff88)).at(cell(i32::from(cols) - 1, 3));
            group([text("é日本 ok").color(Color::RED).bold().at(cell(step, 1)), edge])
        });
        let export = || Export::new(Show::new(moving.clone(), stage).with_still(Time::ZERO)).fps(4.0);
        let expected = |quarter: u64| stage.render(moving.at(millis(250) * quarter));

        assert_eq!(cells(&again(export(), Format::Ansi, "a.ans"), 0), expected(0), "{cols}");
        let plain = again(export(), Format::Text, "a.txt");
        assert_eq!(cells(&plain, 0).to_string(), expected(0).to_string(), "{cols}");
        let cast = again(export(), Format::Cast, "a.cast");
        assert_eq!(cast.delays(), [millis(250); 4], "{cols}");
        for quarter in 0..4 {
            assert_eq!(cells(&cast, quarter), expected(quarter as u64), "{cols}, {quarter}");
        }
    }
}
