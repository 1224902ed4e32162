//! What doc tests cannot see in the manual: its fragments of code, and its links.

use std::fs::{read_dir, read_to_string};
use std::path::{Path, PathBuf};

use serde_json::Value;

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

#[test]
fn every_key_of_a_scene_file_is_in_the_reference() {
    let reference = [include_str!("../../../docs/scene-files.md"), include_str!("../../../docs/effects.md")].concat();
    let words: Vec<&str> = reference.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let schema = serde_json::from_str(include_str!("../../flipcell-formats/src/scenefile/schema.json")).unwrap();
    let keys = keys_in(&schema);
    assert!(keys.len() > 100);
    assert_eq!(Vec::from_iter(keys.into_iter().filter(|key| !words.contains(key))), [""; 0]);
}

fn keys_in(schema: &Value) -> Vec<&str> {
    match schema {
        Value::Array(choices) => choices.iter().flat_map(keys_in).collect(),
        Value::Object(parts) => {
            let own = parts.get("properties").and_then(Value::as_object).into_iter().flat_map(|table| table.keys());
            own.map(String::as_str).chain(parts.values().flat_map(keys_in)).collect()
        }
        _ => Vec::new(),
    }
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
