//! The camera, and stages that take the window's size.

use flipcell::export::{Export, Format};
use flipcell::game::{Event, Player};
use flipcell::prelude::*;
use flipcell::widget::Picture;
use ratatui::buffer::Buffer;
use ratatui::widgets::Widget;

use super::{parse, picture, show};

const PAN: &str = "stage.size = [12, 3]\ncamera.pan = { keys = [[0, [0, 0]], [8, [8, 0]]] }\n";
const RULER: &str =
    "stage.size = 'window'\ndraw = [{ text = '|', copies = '= width / 2', cell = ['= 2 * i', '= height / 2 - 1'] }]";

#[test]
fn a_pan_moves_each_layer_by_its_parallax() {
    let layers = "draw = [{ text = 'a', cell = [6, 0], parallax = 0 }, { text = 'b', cell = [6, 1], parallax = 0.5 }, \
                  { text = 'c', cell = [6, 2] }]";
    assert_eq!(picture(&show(&format!("{PAN}{layers}")), 4.0), "      a\n    b\n  c");
}

#[test]
fn each_copy_may_have_its_own_parallax() {
    let layers = "draw = [{ text = 'o', copies = 3, cell = [6, '= i'], parallax = '= i / 2' }]";
    assert_eq!(picture(&show(&format!("{PAN}{layers}")), 4.0), "      o\n    o\n  o");
}

#[test]
fn a_late_start_does_not_hold_the_camera_back() {
    assert_eq!(picture(&show(&format!("{PAN}draw = [{{ text = 'o', cell = [6, 0], start = 3 }}]")), 4.0), "  o");
}

#[test]
fn a_zoom_is_about_the_middle_of_the_stage() {
    let file = "stage.size = [8, 2]\ncamera.zoom = 2\ndraw = [{ rect = [2, 2], at = [3, 1] }]";
    assert_eq!(picture(&show(file), 0.0), "  ████\n  ████");
}

#[test]
fn what_is_pinned_ignores_the_camera() {
    let file = format!("{PAN}draw = [{{ text = '99', pinned = 'bottom-right', cell = [-1, 0] }}]");
    assert_eq!(picture(&show(&file), 4.0), "\n\n         99");
}

#[test]
fn parallax_without_a_camera_gets_a_warning() {
    assert!(parse("draw = [{ text = 'o', parallax = 0.5 }]").unwrap().warnings()[0].contains("no [camera]"));
}

#[test]
fn a_player_follows_the_windows_size() {
    let mut session = Session::new(Player::new(show(RULER)), (6, 1));
    assert_eq!(session.frame().to_string(), "| | |\n");
    session.push(Event::Resize(Size::new(10, 2)));
    assert_eq!(session.frame().to_string(), "\n| | | | |\n");
}

#[test]
fn a_player_wakes_for_what_moves_only_in_a_wide_window() {
    let file = "stage.size = 'window'\ndraw = [{ text = 'o', if = '= width > 100', cell = ['= t', 0] }]";
    let mut session = Session::new(Player::new(show(file)), (120, 4));
    session.step();
    assert!(session.next_wake().is_some());
}

#[test]
fn an_export_takes_the_size_that_it_is_given() {
    assert_eq!(crate::exported(Export::new(show(RULER)).size((8, 1)), Format::Text), b"| | | |\n");
}

#[test]
fn a_ratatui_widget_takes_its_areas_size() {
    let mut buffer = Buffer::with_lines(["......"]);
    Picture::of_show(&show(RULER), Time::ZERO).render(buffer.area, &mut buffer);
    assert_eq!(buffer, Buffer::with_lines(["|.|.|."]));
}
