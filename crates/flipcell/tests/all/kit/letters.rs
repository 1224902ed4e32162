//! Spans, panels, logs, grids, buffers and paths.

use std::collections::{BTreeMap, BTreeSet};

use flipcell::map::{Square, diagonal_distances, diagonal_path};
use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;
use flipcell::{Frame, Rng, Style, Text};
use proptest::prelude::*;

fn picture(scene: impl Into<Scene>, cols: u16, rows: u16) -> String {
    Stage::new(cols, rows).render(scene).to_string()
}

/// The frame's text, with what is red in capitals.
fn red_in_capitals(frame: &Frame) -> String {
    let Size { cols, rows } = frame.size();
    let letter = |col, row| {
        let cell = frame.get(col, row).unwrap();
        if cell.fg() == Color::RED { cell.to_string().to_uppercase() } else { cell.to_string() }
    };
    let line = |row| (0..cols).map(|col| letter(col, row)).collect::<String>().trim_end().to_owned() + "\n";
    (0..rows).map(line).collect()
}

fn marked(scene: impl Into<Scene>, cols: u16, rows: u16) -> String {
    red_in_capitals(&Stage::new(cols, rows).render(scene))
}

fn red(words: &str) -> Text {
    text(words).color(Color::RED)
}

#[test]
fn spans_wrap_at_words_and_keep_their_colours() {
    let message = text("the ") + red("old red drag") + "on bites";
    assert_eq!(marked(message.wrapped(8), 8, 3), "the OLD\nRED\nDRAGon\n");
}

#[test]
fn a_colour_does_not_spread_to_what_is_added() {
    assert_eq!(marked(red("a") + "b" + red("c") + "d", 4, 1), "AbCd\n");
}

#[test]
fn the_colour_of_the_whole_is_for_spans_that_have_none() {
    assert_eq!(marked((text("a") + text("b").color(Color::BLUE) + text("c").bold()).color(Color::RED), 3, 1), "AbC\n");
}

#[test]
fn a_span_has_its_own_background_and_style() {
    let frame = Stage::new(2, 1).render(text("a") + text("b").background(Color::BLUE).bold());
    let looks = [0, 1].map(|col| frame.get(col, 0).map(|cell| (cell.bg(), cell.style())));
    assert_eq!(looks, [Some((Color::DEFAULT, Style::PLAIN)), Some((Color::BLUE, Style::BOLD))]);
}

#[test]
fn spans_stay_on_their_letters_through_padding_and_shortening() {
    let lines = text("漢a\r\n") + red("bb") + "\tc\nd";
    assert_eq!(marked(lines.wrapped(9).shortened(2).padded(1, 0), 7, 2), " 漢a\n BB …\n");
}

#[test]
fn escape_sequences_in_text_are_wrapped_as_the_text_that_they_show() {
    assert_eq!(picture(text("\x1b[31mab cd").wrapped(8), 8, 2), "\u{fffd}[31mab\ncd\n");
}

fn scene_file(draw: &str) -> flipcell::Result<SceneFile> {
    SceneFile::parse(&format!("version = 1\nstage.size = [10, 2]\nvars.who = \"orc\"\n[[draw]]\n{draw}"))
}

#[test]
fn a_scene_file_has_spans_with_variables() {
    let file =
        scene_file("text = [\"the \", { text = \"red {who}\", color = \"ansi-red\" }, \" bites\"]\nwrap = 9").unwrap();
    let frame = file.show().stage().render(file.show().animation().at(Time::ZERO));
    assert_eq!(red_in_capitals(&frame), "the RED\nORC bites\n");
}

#[test]
fn a_mistake_in_a_span_says_what_to_write() {
    for (draw, advice) in [
        ("text = [{ text = \"a\", colour = \"red\" }]", "did you mean \"color\""),
        ("text = [{ color = \"red\" }]", "this needs text"),
        ("text = [3]", "a span such as"),
        ("text = [\"a\"]\nfont = \"block\"", "cannot have spans"),
    ] {
        let message = scene_file(draw).unwrap_err().to_string();
        assert!(message.contains(advice), "{message}");
    }
}

#[test]
fn a_long_title_is_shortened_within_its_panel() {
    assert_eq!(picture(panel(12, 2).title("Inventory"), 14, 2), "╭─ Inven… ─╮\n╰──────────╯\n");
}

#[test]
fn a_panel_hides_the_text_beneath_it() {
    assert_eq!(picture(group![text("xxxxx\nxxxxx\nxxxxx"), panel(4, 3)], 5, 3), "╭──╮x\n│  │x\n╰──╯x\n");
}

#[test]
fn a_single_dot_shows_in_a_panel() {
    let frame = Stage::new(4, 3).with_mode(Mode::Braille).render(panel(4, 3).content(rect(0.5, 0.5).fill(Color::RED)));
    assert_eq!(frame.to_string(), "╭──╮\n│⠁ │\n╰──╯\n");
}

fn log_of(messages: &[&str]) -> Log {
    let mut log = Log::new();
    messages.iter().for_each(|&message| log.push(message));
    log
}

#[test]
fn a_log_shows_the_end_of_a_message_that_does_not_all_fit() {
    assert_eq!(picture(log_of(&["old", "one two three", "new"]).render((5, 3)), 5, 4), "two\nthree\nnew\n\n");
}

#[test]
fn a_log_keeps_its_blank_lines() {
    assert_eq!(picture(log_of(&["a", "b", "", "c"]).render((5, 3)), 5, 3), "b\n\nc\n");
}

#[test]
fn a_grid_ignores_what_lies_outside_it() {
    let mut grid = CellGrid::new(3, 1);
    grid.print(-2, 0, text("abc") + red("def"));
    grid.set(-0.5, 0, 'x', Color::RED);
    grid.set(1, f64::NAN, 'x', Color::RED);
    assert_eq!(marked(&grid, 5, 1), "cDE\n");
}

#[test]
fn the_blank_cells_of_a_grid_are_see_through() {
    let mut grid = CellGrid::new(4, 1);
    grid.set(1, 0, '漢', Color::DEFAULT);
    assert_eq!(picture(group![text("abcd"), &grid], 4, 1), "a漢d\n");
}

#[test]
fn a_scene_keeps_a_buffer_as_it_was() {
    let mut pixels = PixelBuffer::new(2, 2);
    pixels.set(0, 0, Color::RED);
    let before = Scene::from(&pixels);
    pixels.set(1, 1, Color::RED);
    assert_eq!([picture(before, 2, 1), picture(&pixels, 2, 1)], ["▀\n", "▀▄\n"]);
}

#[test]
fn a_buffer_that_is_drawn_smaller_shows_its_changes() {
    let mut pixels = PixelBuffer::new(4, 4);
    assert_eq!(picture(pixels.at((0, 0)).scale(0.5), 2, 1), "\n");
    for square in Square::ZERO.block_to(Square::new(1, 1)) {
        pixels.set(square.x, square.y, Color::hex(0xff0000));
    }
    assert_eq!(picture(pixels.at((0, 0)).scale(0.5), 2, 1), "▀\n");
}

#[test]
fn a_diagonal_step_does_not_squeeze_between_two_walls() {
    assert_eq!(diagonal_path((0, 0), (1, 1), |square| square.x == square.y), None);
}

#[test]
fn a_diagonal_path_does_not_zigzag() {
    assert_eq!(diagonal_path((0, 0), (3, 0), |_| true).unwrap(), [(1, 0), (2, 0), (3, 0)].map(Square::from));
}

#[test]
fn a_shuffle_gives_every_order_about_as_often() {
    let mut rng = Rng::new(1);
    let mut counts = BTreeMap::new();
    for _ in 0..6000 {
        let mut items = [1, 2, 3];
        rng.shuffle(&mut items);
        *counts.entry(items).or_insert(0) += 1;
    }
    assert!(counts.len() == 6 && counts.values().all(|count| (900..1100).contains(count)), "{counts:?}");
}

#[test]
fn a_vector_turns_clockwise() {
    assert_eq!(vec2(3.0, 1.0).rotated(90.0), vec2(-1.0, 3.0));
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn wrapping_spans_is_wrapping_their_letters(parts in prop::collection::vec("[ab \n-]{0,6}", 0..6), cols in 1..9_u16) {
        let is_red = |index: usize| index % 2 == 1;
        let spans: Text = parts.iter().enumerate().map(|(index, part)| if is_red(index) { red(part) } else { text(part) }).collect();
        let cased = parts.iter().enumerate().map(|(index, part)| if is_red(index) { part.to_uppercase() } else { part.clone() });
        let plain = text(cased.collect::<String>());
        prop_assert_eq!(marked(spans.wrapped(cols), 9, 30), picture(plain.wrapped(cols), 9, 30));
    }

    #[test]
    fn a_diagonal_path_is_as_long_as_the_distance(walls in prop::collection::btree_set((0..8, 0..8), 0..30)) {
        let walls: BTreeSet<Square> = walls.into_iter().map(Square::from).collect();
        let is_open = |square: Square| (0..8).contains(&square.x) && (0..8).contains(&square.y) && !walls.contains(&square);
        let steps = diagonal_path((0, 0), (7, 7), is_open).map(|steps| steps.len() as u32);
        prop_assert_eq!(steps, diagonal_distances((0, 0), is_open).get(&Square::new(7, 7)).copied());
    }
}
