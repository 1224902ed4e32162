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
fn every_preset_animates_between_the_two_ends_of_its_role() {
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
fn every_preset_ends_without_a_jump() {
    let whole = stage().render(subject());
    for (name, effect) in presets() {
        let nearly = stage().render(Animation::from(subject()).effect(effect).at(secs(0.9999)));
        let moved = nearly.to_string().chars().zip(whole.to_string().chars()).filter(|(a, b)| a != b).count();
        assert!(moved <= 1, "{name}\n{nearly}");
    }
}

#[test]
fn every_preset_gives_the_same_frames_on_a_reused_canvas_in_any_order() {
    for (name, effect) in presets() {
        let expected = film(effect.clone());
        let animation = Animation::from(subject()).effect(effect).lasting(secs(1.0));
        let mut canvas = Canvas::new();
        for step in (0..=40).chain((0..40).rev()) {
            assert_eq!(canvas.render(&animation.at(millis(step * 25)), &stage()), &expected[step as usize], "{name}");
        }
    }
}

#[test]
fn every_preset_can_be_reversed() {
    for (name, effect) in presets() {
        let animation = Animation::from(subject()).effect(effect).lasting(secs(1.0));
        let expected = stage().render(animation.at(millis(750)));
        assert_eq!(stage().render(animation.reverse().at(millis(250))), expected, "{name}");
    }
}

#[test]
fn no_two_presets_look_alike() {
    let mut seen = Vec::new();
    for (name, effect) in presets() {
        let animation = Animation::from(subject()).effect(effect);
        let frames = [250, 500].map(|ms| stage().render(animation.at(millis(ms))));
        assert!(!seen.contains(&frames), "{name}");
        seen.push(frames);
    }
    assert!(seen.len() >= 20);
}

#[test]
fn another_seed_or_colour_changes_an_effect() {
    let burn = || Effect::named("burn").unwrap().with_duration(secs(1.0));
    assert_ne!(film(burn()), film(burn().seed(1)));
    assert_ne!(film(burn()), film(burn().colors([Color::hex(0x0000ff)])));
}

fn line_at(animation: &Animation<Scene>, seconds: f64) -> String {
    Stage::new(8, 1).render(animation.at(secs(seconds))).to_string().trim_end().into()
}

fn word() -> Animation<Scene> {
    Animation::from(text("abcd"))
}

fn dots() -> Effect {
    Effect::new(secs(1.0)).layer(Layer::cells(Pattern::sweep(), 0.25).change(Change::glyphs(".")))
}

#[test]
fn a_custom_effect_takes_any_direction_or_role() {
    assert_eq!(line_at(&word().effect(dots()), 0.6), "ab.");
    assert_eq!(line_at(&word().effect(dots().direction(Direction::Left)), 0.6), " .cd");
    assert_eq!(line_at(&word().effect(dots().with_role(Role::Out)), 0.6), "  .d");
    assert_eq!(line_at(&word().effect(dots().with_role(Role::Loop)), 1.6), "ab.d");
}

#[test]
fn overlapping_effects_both_apply() {
    let aside = Change::from_fn(|piece, _, _| piece.shift((4, 0)));
    let moved = Effect::new(secs(1.0)).layer(Layer::cells(Pattern::together(), 1.0).change(aside));
    assert_eq!(line_at(&word().effect(moved).effect(dots()), 0.6), "    ab.");
}

#[test]
fn an_effect_that_changes_nothing_leaves_pixels_as_they_were() {
    let idle = Effect::new(secs(1.0)).with_role(Role::Loop);
    let stripes = Sprite::from_fn(24, 14, |_, y| Color::rgb(0, 0, y as u8 * 10));
    for stage in [stage(), stage().with_mode(Mode::Quadrant)] {
        let under_effect = Animation::from(subject()).effect(idle.clone()).at(secs(0.5));
        assert_eq!(stage.render(group![&stripes, under_effect]), stage.render(group![&stripes, subject()]));
    }
}

#[test]
fn an_effect_on_a_huge_or_nan_shape_does_not_panic() {
    for shape in [rect(1e12, 1e12), rect(f64::NAN, 1.0), rect(1e9, 1.0)] {
        let shining = Animation::from(shape.fill(Color::RED)).effect(Effect::named("shine").unwrap());
        assert_eq!(stage().render(shining.at(secs(0.5)).shifted((-5e8, 0))).size(), Size::new(24, 7));
    }
}

#[test]
fn effects_nest_to_any_depth() {
    let wrap = |scene: Scene, _| group([Animation::from(scene).effect(Effect::named("shine").unwrap()).at(secs(1.9))]);
    assert_eq!(Stage::new(2, 1).render((0..5000).fold(Scene::from(text("ok")), wrap)).to_string(), "ok\n");
}

const IN_THEN_OUT: &str = "[{ name = 'typewriter', duration = 1 }, { name = 'wipe', role = 'out', start = 2 }]";

fn file_with(effect: &str) -> flipcell::Result<SceneFile> {
    SceneFile::parse(&format!("version = 1\nstage.size = [8, 1]\ndraw = [{{ text = 'abcd', effect = {effect} }}]"))
}

#[test]
fn a_scene_files_effects_play_one_after_another() {
    let file = file_with(IN_THEN_OUT).unwrap();
    assert!(file.warnings().is_empty());
    assert_eq!([0.0, 0.3, 1.5, 3.19].map(|time| line_at(&file.show().animation(), time)), ["", "a█", "abcd", ""]);
}

#[test]
fn a_scene_files_still_shows_the_text_after_its_entrance() {
    for effect in [IN_THEN_OUT, "'wipe'"] {
        let show = file_with(effect).unwrap().show();
        assert_eq!(line_at(&show.animation(), show.still().as_secs()), "abcd", "{effect}");
    }
}

#[test]
fn a_scene_file_pauses_after_its_only_effect() {
    let show = file_with("'wipe'").unwrap().show();
    assert!(show.animation().duration() > show.still() + secs(1.0));
}

#[test]
fn a_misspelt_effect_gets_a_suggestion() {
    assert!(file_with("'shien'").unwrap_err().to_string().contains("shine"));
}

fn buffer() -> Buffer {
    Buffer::with_lines(["日b".red().bold(), "cd ".on_blue()])
}

fn filtered(effect: &Effect, seconds: f64) -> Buffer {
    let mut buffer = buffer();
    Filter::new(effect, secs(seconds)).render(buffer.area, &mut buffer);
    buffer
}

#[test]
fn a_filter_fades_a_ratatui_buffer_from_blank_to_unchanged() {
    let fade = Effect::named("fade").unwrap();
    assert_eq!(filtered(&fade, 0.0), Buffer::with_lines(["   ", "   "]));
    assert_eq!(filtered(&fade, 9.0), buffer());
}

#[test]
fn a_running_filter_keeps_the_cells_that_it_does_not_change() {
    let passed = filtered(&Effect::new(secs(1.0)), 0.5);
    assert_eq!([(0, 0), (2, 0), (1, 1)].map(|place| passed[place].symbol().to_owned()), ["日", "b", "d"]);
    assert_eq!([passed[(0, 0)].fg, passed[(2, 1)].bg], [1, 4].map(ratatui::style::Color::Indexed));
}

fn fonts() -> [Font; 3] {
    [Font::block(), Font::pixel(), Font::standard()]
}

#[test]
fn the_pixel_font_draws_with_half_blocks() {
    assert_eq!(Font::pixel().render("Hi!"), "█ █ ▀█▀ █\n█▀█  █  ▀\n▀ ▀ ▀▀▀ ▀\n");
}

#[test]
fn the_built_in_fonts_lack_only_letters_outside_ascii() {
    let ascii: String = (' '..='~').collect();
    for font in fonts() {
        assert_eq!(font.lacking(&ascii), "");
        assert_eq!(font.lacking("aж日ж"), "ж日");
    }
}

#[test]
fn an_accent_that_is_a_character_of_its_own_joins_its_letter() {
    for font in fonts() {
        assert_eq!(font.render("Cafe\u{301}"), font.render("Café"));
        assert_eq!(font.lacking("Cafe\u{301}"), font.lacking("Café"));
    }
}

#[test]
fn a_name_with_no_letter_in_common_gets_no_suggestion() {
    let message = Effect::named("ｚｚｚｚ").unwrap_err().to_string();
    assert!(!message.contains("did you mean"), "{message}");
}

#[test]
fn a_letter_that_a_font_lacks_is_kept_as_it_is() {
    for font in fonts() {
        assert!(font.render("aж日b").contains("ж日"));
    }
}

#[test]
fn no_two_letters_of_a_font_look_alike() {
    for font in fonts() {
        let letters: std::collections::BTreeSet<String> =
            ('A'..='Z').chain('1'..='9').map(|c| font.render(&c.to_string())).collect();
        assert_eq!(letters.len(), 35);
    }
}

fn waving_blocks(wave: Effect) -> Frame {
    let title = text("█".repeat(16)).color(Color::hex(0xffcc33));
    Stage::new(16, 3).render(Animation::from(title).effect(wave).at(secs(1.0)))
}

#[test]
fn with_a_strength_block_letters_move_by_half_rows() {
    let wave = Effect::named("wave").unwrap().strength(1.0);
    assert_eq!(waving_blocks(wave.keep_colors()).to_string(), "█████▄▄  ▄▄█████\n     ▀▀██▀▀\n\n");
}

#[test]
fn without_a_strength_an_effect_moves_whole_cells() {
    assert_eq!(waving_blocks(Effect::named("wave").unwrap()).to_string(), "██████    ██████\n      ████\n\n");
}

#[test]
fn a_loop_of_no_strength_changes_nothing() {
    let untouched = stage().render(subject());
    for (name, effect) in presets().filter(|(_, effect)| effect.role() == Role::Loop) {
        assert!(film(effect.strength(0.0)).iter().all(|frame| *frame == untouched), "{name}");
    }
}

#[test]
fn an_effect_can_leave_colours_alone() {
    let file = "version = 1\nstage.size = [9, 2]\n\
                draw = [{ text = 'wwwwwwwww', color = 'gold', effect = { name = 'wave', keep_colors = true } }]";
    let frame = SceneFile::parse(file).unwrap().show().frame(secs(1.0), flipcell::Theme::Dark);
    assert_eq!(frame.get(4, 1).map(|cell| (cell.char(), cell.fg())), Some(('w', Color::hex(0xffd700))));
}

#[test]
fn block_letters_in_the_text_colour_stay_readable_under_an_effect() {
    let title = Animation::from(text("██")).effect(Effect::named("wave").unwrap().strength(0.1).keep_colors());
    let frame = Stage::new(2, 1).with_background(Color::hex(0xffffff)).render(title.at(secs(1.0)));
    assert_eq!(frame.get(0, 0).unwrap().bg(), Color::hex(0x202124));
}
