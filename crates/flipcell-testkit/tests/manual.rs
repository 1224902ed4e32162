//! What doc tests cannot see in the manual: its fragments of code, and its links.

use std::fs::{read_dir, read_to_string};
use std::path::PathBuf;

fn pages() -> Vec<(PathBuf, String)> {
    let paths = ["../..", "../../docs", "../../bench"].into_iter().flat_map(|folder| read_dir(folder).unwrap());
    let paths =
        paths.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    paths.map(|path| (path.clone(), read_to_string(path).unwrap())).collect()
}

#[test]
fn the_guides_fragments_are_those_of_the_fifty_line_game() {
    let squeezed = |code: &str| code.split_whitespace().collect::<String>();
    let (guide, game) = (include_str!("../../../docs/games.md"), include_str!("../../flipcell/examples/coins.rs"));
    let fragments: Vec<&str> = guide.split("```rs\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(fragments.len() > 3 && game.lines().count() <= 50);
    fragments.iter().for_each(|fragment| assert!(squeezed(game).contains(&squeezed(fragment)), "{fragment}"));
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |line: &str| {
        let words = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    assert!(pages().len() > 10);
    for (path, text) in pages() {
        for link in
            text.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|&link| link != "hello.gif")
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                read_to_string(&target).unwrap().lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{link} in {}", path.display());
        }
    }
}
