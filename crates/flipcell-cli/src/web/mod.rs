//! `flipcell web`.

mod build;
mod itch;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use flipcell::{Error, Result};
use serde_json::json;

use crate::outputs::Outputs;
use crate::{args, as_text, complain, invalid};

const INDEX: &str = "index.html";

pub fn run(args: &args::Web) -> Result<()> {
    let project = project_of(&args.project)?;
    let output = &args.output;
    let assets = args.assets.clone().or_else(|| Some(project.join("assets")).filter(|usual| usual.is_dir()));
    let names = assets.as_ref().map(|assets| asset_names(assets, output)).transpose()?.unwrap_or_default();
    let built = build::build(args, &project).map_err(|error| error.in_file(&args.project))?;

    // Each file's name in the output, and where it is copied from. The page comes last, and is made here.
    let mut copies = vec![("game.wasm".to_owned(), built.program.clone())];
    for script in files_in(&built.page)?.iter().filter(|name| *name != INDEX) {
        copies.push((format!("flipcell/{script}"), built.page.join(script)));
    }
    if let Some(assets) = &assets {
        copies.extend(names.iter().map(|name| (format!("assets/{name}"), assets.join(name))));
    }
    let page = fill_in(&fs::read_to_string(built.page.join(INDEX))?, args, &built.name, &names);
    let contents = |index: usize| match copies.get(index) {
        Some((_, source)) => fs::read(source).map_err(|error| Error::from(error).in_file(source)),
        None => Ok(page.clone().into_bytes()),
    };
    let all_names: Vec<String> = copies.iter().map(|(name, _)| name.clone()).chain([INDEX.into()]).collect();
    Outputs { folder: output, names: &all_names, contents, is_forced: args.force }.write(|| true)?;
    tell_of_assets(assets.as_deref(), &names, output);
    let size_of = |name: &str| output.join(name).metadata().map_or(0, |found| found.len());
    let files = Vec::from_iter(all_names.iter().map(|name| itch::OutputFile { name, bytes: size_of(name) }));
    for warning in itch::warnings(&files) {
        complain(&format!("flipcell: warning: {warning}"));
    }
    complain(&format!("Serve {} with any web server, or zip what is in it for itch.io.", as_text(output)));
    Ok(())
}

/// Only running the game would show which files it needs, so the user is told which it has.
fn tell_of_assets(folder: Option<&Path>, names: &[String], output: &Path) {
    match folder {
        Some(folder) => complain(&format!("Files packed from {}: {}.", as_text(folder), names.len())),
        None => complain("There is no folder called assets, so the game has no files. --assets names another."),
    }
    // They are not removed, since they may be the user's own.
    let copies = output.join("assets");
    let present = files_in(&copies).unwrap_or_default();
    let wanted = BTreeSet::from_iter(names);
    if let Some(stale) = present.iter().find(|name| !wanted.contains(name)) {
        let stale = as_text(&copies.join(stale));
        complain(&format!("flipcell: {stale}: warning: this is not among the assets; remove it before you publish"));
    }
}

/// The project's folder, given that or its manifest.
fn project_of(named: &Path) -> Result<PathBuf> {
    let manifest = if named.ends_with("Cargo.toml") { named.into() } else { named.join("Cargo.toml") };
    match std::path::absolute(&manifest)?.parent() {
        Some(folder) if manifest.is_file() => Ok(folder.into()),
        _ => Err(invalid("there is no Cargo.toml here; name the folder of a Rust game").in_file(named)),
    }
}

fn asset_names(assets: &Path, output: &Path) -> Result<Vec<String>> {
    let folder = assets.canonicalize().map_err(|error| Error::from(error).in_file(assets))?;
    if folder.join("Cargo.toml").exists() {
        let message = "this is the whole project, all of which would be published; give the game's files a folder";
        return Err(invalid(message).in_file(assets));
    }
    // Either would copy files onto themselves, or take in the last build.
    let nearest = std::path::absolute(output)?.ancestors().find_map(|above| above.canonicalize().ok());
    let is_within = nearest.is_some_and(|nearest| nearest.starts_with(&folder));
    if is_within || output.join("assets").canonicalize().is_ok_and(|copies| folder.starts_with(copies)) {
        return Err(invalid("the assets would be written over; choose a folder apart from them").in_file(output));
    }
    files_in(assets)
}

/// The paths of the files below a folder, in order and with slashes. Hidden ones are left out.
fn files_in(folder: &Path) -> Result<Vec<String>> {
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    if !folder.is_dir() {
        return Err(invalid("this is not a folder; name the one that holds the game's files").in_file(folder));
    }
    let mut names = Vec::new();
    for entry in walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        let entry = entry.map_err(|error| invalid(error.to_string()))?;
        if entry.file_type().is_file() {
            let below = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            names.push(Vec::from_iter(below.iter().map(|part| part.to_string_lossy())).join("/"));
        }
    }
    Ok(names)
}

fn fill_in(template: &str, args: &args::Web, name: &str, assets: &[String]) -> String {
    let buttons = args.button.iter().map(|button| json!({"key": button.key.to_string(), "label": button.label}));
    let contents = json!({"assets": assets, "buttons": Vec::from_iter(buttons)}).to_string().replace('<', "\\u003c");
    let title = args.title.as_deref().unwrap_or(name).replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    // Neither is searched for the other's place.
    Vec::from_iter(template.split("{contents}").map(|part| part.replace("{title}", &title))).join(&contents)
}
