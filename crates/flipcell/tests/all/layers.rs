//! The library's imports point one way.

use std::path::{Path, PathBuf};

/// A module may import only from those on earlier lines.
const LAYERS: [&[&str]; 22] = [
    &["error"],
    &["encoding", "options"],
    &["geom"],
    &["time"],
    &["color"],
    &["rng"],
    &["limits"],
    &["frame"],
    &["shape"],
    &["sprite"],
    &["sound"],
    &["scene"],
    &["animation"],
    &["effect"],
    &["map"],
    &["render"],
    &["encode"],
    &["game"],
    &["driver"],
    &["browser"],
    &["term", "page", "import", "export", "save", "widget"],
    &["scenefile"],
];
/// The layers from here on do I/O or need a cargo feature.
const FIRST_EDGE: usize = 19;
/// `Shape::fill` and `Shape::outline` make scenes, and a trait's methods cannot be written in another module.
const EXCEPTIONS: [(&str, &str); 1] = [("shape/mod.rs", "scene")];
/// The core's one feature. All its code is compiled either way, and the linker drops what this leaves unreached.
const PIXELS_SWITCH: &str = "const HAS_PIXELS: bool = cfg!(feature = \"pixels\");";

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

fn first_name(path: &str) -> &str {
    path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

/// What is wrong with a file, given by its path below `src`.
fn faults(file: &str, source: &str) -> Vec<String> {
    let own = first_name(file);
    let Some(own_layer) = layer(own) else { return vec![format!("{file}: {own} has no layer")] };
    // This many `super`s reach the root as surely as `crate` does.
    let depth = file.split('/').count() - usize::from(file.ends_with("/mod.rs"));
    let roots = ["crate::".to_owned(), "super::".repeat(depth)];
    let mut found = Vec::new();
    for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
        // An exported macro is expanded in other crates, which can name only what the root exports.
        let line = line.replace("$crate::", "");
        // In a file's own test module, `super` is the file.
        let line = line.replace("    use super::", "");
        for target in roots.iter().flat_map(|root| line.split(root.as_str()).skip(1)).map(first_name) {
            let is_allowed = target == own || EXCEPTIONS.contains(&(file, target));
            match layer(target) {
                None => found.push(format!("{file}: imports through the root: {}", line.trim())),
                Some(other) if other >= own_layer && !is_allowed => found.push(format!("{file}: imports {target}")),
                Some(_) => {}
            }
        }
        // Attributes for clap change nothing that the core does.
        let is_switch = line.contains("feature =") && !line.contains("cfg_attr(feature = \"clap\"");
        if own_layer < FIRST_EDGE && is_switch && line != PIXELS_SWITCH {
            found.push(format!("{file}: the core depends on a feature: {}", line.trim()));
        }
    }
    found
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|ending| ending == "rs")).collect()
}

#[test]
fn each_module_imports_only_from_those_before_it() {
    let files = sources(Path::new("src"));
    assert!(files.len() > 100);
    let mut found = Vec::new();
    for path in files.iter().filter(|path| !path.ends_with("src/lib.rs")) {
        let name = path.strip_prefix("src").unwrap().to_str().unwrap().replace('\\', "/");
        found.extend(faults(&name, &std::fs::read_to_string(path).unwrap()));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn every_way_of_pointing_wrongly_is_seen() {
    assert_eq!(faults("scene/text.rs", "use crate::frame::Frame;\nuse super::Scene;\n/// [`crate::game`]"), [""; 0]);
    for (file, line) in [
        ("scene/text.rs", "use crate::render::Canvas;"),
        ("scene/text.rs", "    let canvas = super::super::render::Canvas::new();"),
        ("scene/mod.rs", "use super::game::Game;"),
        ("scene/text.rs", "use crate::Frame;"),
        ("scene/text.rs", "use crate::{frame::Frame, game::Game};"),
        ("export/gif.rs", "use crate::import::open;"),
        ("game/session.rs", "    #[cfg(feature = \"term\")]"),
        ("physics.rs", ""),
    ] {
        assert_eq!(faults(file, line).len(), 1, "{file}: {line}");
    }
}
