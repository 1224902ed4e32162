//! Has cargo build a game for the browser.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use flipcell::{Error, Result};
use serde_json::Value;

use crate::{args, invalid};

const TARGET: &str = "wasm32-unknown-unknown";

pub struct Built {
    pub name: String,
    pub program: PathBuf,
    /// The page that comes with the game's own version of the library, and so speaks its language.
    pub page: PathBuf,
}

pub fn build(args: &args::Web, project: &Path) -> Result<Built> {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(project).stderr(Stdio::inherit());
    cargo.args(["build", "--release", "--target", TARGET, "--message-format", "json-render-diagnostics"]);
    cargo.args(["--config", "profile.release.strip=true"]);
    for (flag, value) in [("--bin", &args.bin), ("--example", &args.example), ("--features", &args.features)] {
        if let Some(value) = value {
            cargo.args([flag, value]);
        }
    }
    let output = cargo.output().map_err(|error| invalid(format!("cargo cannot be run ({error}); install Rust")))?;
    if !output.status.success() {
        let message = format!("cargo could not build it; if the target is missing, run: rustup target add {TARGET}");
        return Err(invalid(message));
    }
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter().map_while(std::result::Result::ok);
    find_built(&Vec::from_iter(messages))
}

fn find_built(messages: &[Value]) -> Result<Built, Error> {
    let name_of = |message: &Value| message["target"]["name"].as_str().unwrap_or_default().to_owned();
    let path_of = |path: &Value| PathBuf::from(path.as_str().unwrap_or_default());
    let programs = Vec::from_iter(messages.iter().filter(|message| message["executable"].is_string()));
    let program = match programs[..] {
        [only] => only,
        [] => return Err(invalid("it has no program; add src/main.rs, or name an example with --example")),
        _ => {
            let mut names = Vec::from_iter(programs.into_iter().map(name_of));
            names.sort();
            return Err(invalid(format!("it has several programs; choose with --bin from {}", names.join(", "))));
        }
    };
    let library = messages.iter().find(|message| name_of(message) == "flipcell_web");
    let library =
        library.ok_or_else(|| invalid("it does not use flipcell with the feature term; run: cargo add flipcell"))?;
    let page = path_of(&library["manifest_path"]).with_file_name("page");
    Ok(Built { name: name_of(program), program: path_of(&program["executable"]), page })
}
