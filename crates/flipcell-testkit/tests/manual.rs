//! What doc tests cannot see in the manual: its fragments of code, and its links.

use std::fs::{read_dir, read_to_string};
use std::path::{Path, PathBuf};

/// The tutorial links to this picture, which its reader makes.
const MADE_BY_THE_READER: &str = "hello.gif";

fn pages() -> Vec<PathBuf> {
    let mut pages = Vec::new();
    for folder in ["../..", "../../docs", "../../bench"] {
        for entry in read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|ending| ending == "md") {
                pages.push(path);
            }
        }
    }
    pages
}

/// Each piece of `text` that lies between an `opening` and the next `closing`.
fn between<'a>(text: &'a str, opening: &str, closing: &str) -> Vec<&'a str> {
    text.split(opening).skip(1).filter_map(|rest| rest.split(closing).next()).collect()
}

fn without_spaces(code: &str) -> String {
    code.split_whitespace().collect()
}

/// The name by which a link reaches a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
    words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
}

fn has_heading(page: &Path, name: &str) -> bool {
    let text = read_to_string(page).unwrap();
    text.lines().any(|line| line.starts_with('#') && anchor(line) == name)
}

#[test]
fn the_guides_quote_their_games_exactly() {
    assert_describes(include_str!("../../../docs/games.md"), include_str!("../../flipcell/examples/coins.rs"));
    assert_describes(include_str!("../../../docs/kit.md"), include_str!("../../flipcell/examples/platformer/main.rs"));
}

#[test]
fn the_tutorial_has_the_winter_scene_exactly() {
    let scene = include_str!("../../flipcell-demos/scenes/winter.toml");
    assert!(include_str!("../../../docs/tutorial.md").contains(scene));
}

fn assert_describes(guide: &str, game: &str) {
    let fragments = between(guide, "```rs\n", "```");
    assert!(fragments.len() > 3);
    for fragment in fragments {
        assert!(without_spaces(game).contains(&without_spaces(fragment)), "{fragment}");
    }
}

#[test]
fn no_link_is_broken() {
    let pages = pages();
    assert!(pages.len() > 10);
    for page in pages {
        let text = read_to_string(&page).unwrap();
        for link in between(&text, "](", ")") {
            if link == MADE_BY_THE_READER {
                continue;
            }
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "no file for {link} in {}", page.display());
            assert!(heading.is_empty() || has_heading(&target, heading), "no heading for {link} in {}", page.display());
        }
    }
}
