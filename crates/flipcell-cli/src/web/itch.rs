//! What would keep a game that works here from working on itch.io. The limits are from its page on HTML5 games.

use std::collections::BTreeMap;

const MOST_FILES: usize = 1000;
const LONGEST_NAME: usize = 240;
const MEGABYTE: u64 = 1_000_000;
const MOST_BYTES_IN_FILE: u64 = 200 * MEGABYTE;
const MOST_BYTES: u64 = 500 * MEGABYTE;

pub struct OutputFile<'a> {
    pub name: &'a str,
    pub bytes: u64,
}

pub fn warnings(files: &[OutputFile<'_>]) -> Vec<String> {
    let mut warnings = Vec::new();
    if files.len() > MOST_FILES {
        warnings
            .push(format!("itch.io takes {MOST_FILES} files, and there are {}; put frames into sheets", files.len()));
    }
    if files.iter().map(|file| file.bytes).sum::<u64>() > MOST_BYTES {
        warnings.push(format!("itch.io takes {} MB in all; use smaller assets", MOST_BYTES / MEGABYTE));
    }
    let mut by_lower_case = BTreeMap::new();
    for OutputFile { name, bytes } in files {
        if *bytes > MOST_BYTES_IN_FILE {
            warnings.push(format!(
                "{name}: itch.io takes no file over {} MB; make it smaller",
                MOST_BYTES_IN_FILE / MEGABYTE
            ));
        }
        if name.chars().count() > LONGEST_NAME {
            warnings.push(format!("{name}: itch.io takes no path over {LONGEST_NAME} characters; shorten it"));
        }
        if let Some(other) = by_lower_case.insert(name.to_lowercase(), name) {
            warnings
                .push(format!("{name} and {other} differ only in case, and are one file on some systems; rename one"));
        }
    }
    warnings
}

#[cfg(test)]
mod tests {
    use super::*;

    fn warnings_of(names: &[String], bytes: u64) -> String {
        warnings(&Vec::from_iter(names.iter().map(|name| OutputFile { name, bytes }))).join("\n")
    }

    fn numbered(count: usize) -> Vec<String> {
        (0..count).map(|number| format!("assets/{number}.png")).collect()
    }

    #[test]
    fn a_game_at_the_limits_gets_no_warning() {
        assert_eq!(warnings_of(&numbered(1000), 500_000), "");
    }

    #[test]
    fn each_limit_that_is_passed_is_named() {
        assert!(warnings_of(&numbered(1001), 1).contains("there are 1001"));
        assert!(warnings_of(&numbered(1000), 500_001).contains("500 MB in all"));
        assert!(warnings_of(&numbered(1), 200_000_001).contains("assets/0.png: itch.io takes no file over 200 MB"));
        assert!(warnings_of(&["a".repeat(241)], 1).contains("over 240 characters"));
        assert!(warnings_of(&["Hero.png".into(), "hero.png".into()], 1).contains("differ only in case"));
    }
}
