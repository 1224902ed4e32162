//! Effects, and the fonts that they are often on.

use flipcell::effect::{Change, Direction, Effect, Layer, Pattern, Role};
use flipcell::import::Font;
use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;
use flipcell::widget::Filter;
use flipcell::{Canvas, Frame};
use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::widgets::Widget;

fn subject() -> Scene {
    let heart = Sprite::from_art(".r.r.\nrrrrr\n.rrr.\n..r..", &[('r', Color::hex(0xff4060))]).unwrap();
    let words = text("日本·é·ok\nsecond·line").color(Color::GREEN).bold();
    group![heart.at((1, 3)), words.at(cell(8, 2)), text("boxed").background(Color::BLUE).at(cell(8, 4))]
}

fn stage() -> Stage {
    Stage::new(24, 7)
}

fn presets() -> impl Iterator<Item = (&'static str, Effect)> {
    Effect::presets().map(|(name, _)| (name, Effect::named(name).unwrap().with_duration(secs(1.0))))
}

fn film(effect: Effect) -> Vec<Frame> {
    let animation = Animation::from(subject()).effect(effect);
    (0..=40).map(|step| stage().render(animation.at(millis(step * 25)))).collect()
}

#[test]
fn each_starts_and_ends_as_its_role_says_and_does_something_between() {
    let whole = stage().render(subject());
    let nothing = stage().render(Scene::EMPTY);
    for (name, effect) in presets() {
        for (role, first, last) in
            [(Role::In, &nothing, &whole), (Role::Out, &whole, &nothing), (Role::Loop, &whole, &whole)]
        {
            for direction in [Direction::Right, Direction::Left, Direction::Up, Direction::Down] {
                let frames = film(effect.clone().with_role(role).direction(direction));
                assert_eq!((&frames[0], &frames[40]), (first, last), "{name} {role}");
                let between = frames.iter().filter(|&frame| frame != first && frame != last).count();
                assert!(
                    between > 8 || (name == "glitch" && role != Role::Loop && between > 0),
                    "{name} {role} {direction}"
                );
            }
        }
    }
}

#[test]
fn each_comes_to_rest_without_a_jump() {
    let whole = stage().render(subject());
    for (name, effect) in presets() {
        let nearly = stage().render(Animation::from(subject()).effect(effect).at(secs(0.9999)));
        let moved = nearly.to_string().chars().zip(whole.to_string().chars()).filter(|(a, b)| a != b).count();
        assert!(moved <= 1, "{name}\n{nearly}");
    }
}

#[test]
fn each_gives_the_same_frame_sought_played_or_reversed_and_no_two_are_alike() {
    let mut films: Vec<Vec<Frame>> = Vec::new();
    for (name, effect) in presets() {
        let sought = film(effect.clone());
        let animation = Animation::from(subject()).effect(effect).lasting(secs(1.0));
        let mut canvas = Canvas::new();
        for step in (0..=40).chain((0..40).rev()) {
            assert_eq!(canvas.render(&animation.at(millis(step * 25)), &stage()), &sought[step as usize], "{name}");
        }
        assert_eq!(stage().render(animation.reverse().at(millis(250))), sought[30], "{name}");
        assert!(films.iter().all(|other| other[10] != sought[10] || other[20] != sought[20]), "{name}");
        films.push(sought);
    }
    assert!(films.len() >= 20);
}

#[test]
fn seeds_and_colours_matter() {
    let burn = || Effect::named("burn").unwrap().with_duration(secs(1.0));
    assert_ne!(film(burn()), film(burn().seed(1)));
    assert_ne!(film(burn()), film(burn().colors([Color::hex(0x0000ff)])));
}

fn line_at(animation: &Animation<Scene>, seconds: f64) -> String {
    Stage::new(8, 1).render(animation.at(secs(seconds))).to_string().trim_end().into()
}

#[test]
fn ones_own_goes_either_way_and_those_that_overlap_add_up() {
    let word = || Animation::from(text("abcd"));
    let dots = || Effect::new(secs(1.0)).layer(Layer::cells(Pattern::sweep(), 0.25).change(Change::glyphs(".")));
    assert_eq!(line_at(&word().effect(dots()), 0.6), "ab.");
    assert_eq!(line_at(&word().effect(dots().direction(Direction::Left)), 0.6), " .cd");
    assert_eq!(line_at(&word().effect(dots().with_role(Role::Out)), 0.6), "  .d");
    assert_eq!(line_at(&word().effect(dots().with_role(Role::Loop)), 1.6), "ab.d");

    let aside = Change::from_fn(|piece, _, _| piece.shift((4, 0)));
    let moved = Effect::new(secs(1.0)).layer(Layer::cells(Pattern::together(), 1.0).change(aside));
    assert_eq!(line_at(&word().effect(moved).effect(dots()), 0.6), "    ab.");
}

#[test]
fn pixels_go_back_as_pixels_over_what_is_behind_them() {
    let idle = Effect::new(secs(1.0)).with_role(Role::Loop);
    let stripes = Sprite::from_fn(24, 14, |_, y| Color::rgb(0, 0, y as u8 * 10));
    for stage in [stage(), stage().with_mode(Mode::Quadrant)] {
        let under_effect = Animation::from(subject()).effect(idle.clone()).at(secs(0.5));
        assert_eq!(stage.render(group![&stripes, under_effect]), stage.render(group![&stripes, subject()]));
    }
}

#[test]
fn huge_absurd_and_deeply_nested_scenes_are_drawn() {
    let shine = || Effect::named("shine").unwrap();
    for shape in [rect(1e12, 1e12), rect(f64::NAN, 1.0), rect(1e9, 1.0)] {
        stage().render(Animation::from(shape.fill(Color::RED)).effect(shine()).at(secs(0.5)).shifted((-5e8, 0)));
    }
    let wrap = |scene: Scene, _| group([Animation::from(scene).effect(shine()).at(secs(1.9))]);
    assert_eq!(Stage::new(2, 1).render((0..5000).fold(Scene::from(text("ok")), wrap)).to_string(), "ok\n");
}

#[test]
fn in_a_scene_file_they_follow_each_other_and_the_still_is_what_came_in() {
    let file = r#"version = 1
        stage.size = [8, 1]
        draw = [{ text = "abcd", effect = [{ name = "typewriter", duration = 1 }, { name = "wipe", role = "out", start = 2 }] }]"#;
    let file = SceneFile::parse(file).unwrap();
    let show = file.show();
    assert!(file.warnings().is_empty());
    assert_eq!([0.0, 0.3, 1.5, 3.19].map(|time| line_at(&show.animation(), time)), ["", "a█", "abcd", ""]);
    assert_eq!(line_at(&show.animation(), show.still().as_secs()), "abcd");

    let lone = SceneFile::parse("version = 1\ndraw = [{ text = 'abcd', effect = 'wipe' }]").unwrap().show();
    assert_eq!(line_at(&lone.animation(), lone.still().as_secs()), "abcd");
    assert!(lone.animation().duration() > lone.still() + secs(1.0));
    assert!(
        SceneFile::parse("version = 1\ndraw = [{ text = 'a', effect = 'shien' }]")
            .unwrap_err()
            .to_string()
            .contains("shine")
    );
}

#[test]
fn a_ratatui_buffer_keeps_its_letters_and_colours_and_at_rest_is_untouched() {
    let original = Buffer::with_lines(["日b".red().bold(), "cd ".on_blue()]);
    let filtered = |effect: &Effect, seconds| {
        let mut buffer = original.clone();
        Filter::new(effect, secs(seconds)).render(buffer.area, &mut buffer);
        buffer
    };
    let fade = Effect::named("fade").unwrap();
    assert_eq!(filtered(&fade, 0.0), Buffer::with_lines(["   ", "   "]));
    assert_eq!(filtered(&fade, 9.0), original);
    let passed = filtered(&Effect::new(secs(1.0)), 0.5);
    assert_eq!([(0, 0), (2, 0), (1, 1)].map(|place| passed[place].symbol().to_owned()), ["日", "b", "d"]);
    assert_eq!(
        (passed[(0, 0)].fg, passed[(2, 1)].bg),
        (ratatui::style::Color::Indexed(1), ratatui::style::Color::Indexed(4))
    );
}

#[test]
fn the_drawn_fonts_have_all_of_ascii_and_no_font_drops_a_letter() {
    assert_eq!(Font::pixel().render("Hi!"), "█ █ ▀█▀ █\n█▀█  █  ▀\n▀ ▀ ▀▀▀ ▀\n");
    let ascii: String = (' '..='~').collect();
    for font in [Font::block(), Font::pixel(), Font::standard()] {
        assert_eq!(font.lacking(&ascii), "");
        assert_eq!(font.lacking("aж日ж"), "ж日");
        assert!(font.render("aж日b").contains("ж日"));
        let letters: std::collections::BTreeSet<String> =
            ('A'..='Z').chain('1'..='9').map(|c| font.render(&c.to_string())).collect();
        assert_eq!(letters.len(), 35);
    }
}
