//! `flipcell new`.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;

use flipcell::{Error, Result};

use crate::args::{New, Starter};
use crate::input::is_named_toml;
use crate::stopping::until_stopped;
use crate::{as_text, banner, invalid, print};

/// A first game in one language.
struct GameStarter {
    ending: &'static str,
    text: &'static str,
    /// What installs the package.
    installer: &'static str,
    /// What runs the file.
    program: &'static str,
}

const GAMES: [GameStarter; 2] = [
    GameStarter { ending: "py", text: include_str!("../starters/new-game.py"), installer: "pip", program: "python3" },
    GameStarter { ending: "mjs", text: include_str!("../starters/new-game.mjs"), installer: "npm", program: "node" },
];

pub fn write(args: &New) -> Result<()> {
    let ending = args.file.as_deref().and_then(Path::extension).unwrap_or_default();
    let game = GAMES.iter().find(|game| ending.eq_ignore_ascii_case(game.ending));
    let banner_flag = [("logo", args.logo.is_some()), ("title", args.title.is_some()), ("from", args.from.is_some())]
        .into_iter()
        .find(|flag| flag.1);
    match (game.zip(args.file.as_ref()), args.kind, banner_flag) {
        (Some(_), Some(_), _) => Err(Error::unused_option("kind", "this file is a game")),
        (Some(_), _, Some((flag, _))) => Err(Error::unused_option(flag, "this file is a game")),
        (Some((game, path)), None, None) => write_game(path, game),
        (None, Some(Starter::Character), Some((flag, _))) => Err(Error::unused_option(flag, "it is for a banner")),
        (None, _, _) => write_scene(args),
    }
}

fn write_game(path: &Path, game: &GameStarter) -> Result<()> {
    let GameStarter { ending, text, installer, program } = *game;
    if ending == "py" && path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("flipcell")) {
        return Err(invalid("Python would import this in place of the package; choose another name").in_file(path));
    }
    until_stopped(|_| create(path, text)).map_err(|error| error.in_file(path))?;
    let name = as_text(path);
    print(&format!(
        "Wrote {name}. Install flipcell's package with {installer}, and play it:\n  {program} {}\n",
        quoted(&name)
    ))
}

fn write_scene(args: &New) -> Result<()> {
    let (usual_name, usual_text) = match (&args.from, args.kind.unwrap_or(Starter::Banner)) {
        (Some(name), _) => (name.rsplit(':').next().unwrap_or(name), flipcell_demos::scene_file(name)?),
        (None, Starter::Banner) => ("banner.toml", include_str!("../starters/new-banner.toml")),
        (None, Starter::Character) => ("character.toml", include_str!("../starters/new-character.toml")),
    };
    let mut path = args.file.clone().unwrap_or_else(|| usual_name.into());
    if path.extension().is_none() {
        path.set_extension("toml");
    }
    if !is_named_toml(&path) {
        return Err(
            invalid("a scene file is TOML; end its name with .toml or, for a game, with .py or .mjs").in_file(&path)
        );
    }
    let is_own_banner = args.logo.is_some() || args.title.is_some();
    let text = if is_own_banner { banner::scene_file(args, &path)? } else { usual_text.to_owned() };
    until_stopped(|_| create(&path, &text)).map_err(|error| error.in_file(&path))?;
    let name = as_text(&path);
    if is_own_banner {
        return print(&format!("Wrote {name}. Play it:\n  flipcell play {} --inline\n", quoted(&name)));
    }
    print(&format!("Wrote {name}. Watch it as you edit it:\n  flipcell play {} --watch\n", quoted(&name)))
}

fn create(path: &Path, text: &str) -> Result<()> {
    match File::create_new(path) {
        Ok(mut file) => file.write_all(text.as_bytes()).map_err(|error| {
            _ = std::fs::remove_file(path);
            error.into()
        }),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            Err(invalid("it exists already; choose another name"))
        }
        Err(error) => Err(Error::from(error)),
    }
}

/// The name as it would be typed in a shell.
fn quoted(name: &str) -> String {
    if name.contains([' ', '\'', '&', '(', ';']) { format!("\"{name}\"") } else { name.to_owned() }
}
