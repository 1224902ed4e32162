//! The `flipcell` program.

mod args;
mod banner;
mod check;
mod doctor;
mod events;
mod export;
mod extract;
mod fx;
mod games;
mod info;
mod input;
mod man;
mod outputs;
mod play;
mod progress;
#[cfg(unix)]
mod signals;
mod source;
mod spin;
mod starter;
mod status;
mod stopping;
mod watch;
mod web;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use flipcell::Result;
use flipcell::term::Terminal;

use args::{Cli, Command};

fn main() -> ExitCode {
    #[cfg(unix)]
    let as_leader = spin::leader::run_if_asked();
    #[cfg(windows)]
    let as_leader = None;
    match as_leader.unwrap_or_else(|| run(arguments().command)) {
        Ok(status) => status,
        Err(error) => {
            complain(&format!("flipcell: {error}"));
            ExitCode::FAILURE
        }
    }
}

fn arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        // The complaint quotes what was typed, so it is made again from words that cannot drive the terminal.
        let words = std::env::args_os().map(|word| as_text(word.as_ref()));
        Cli::try_parse_from(words).err().unwrap_or(error).exit()
    })
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Play(args) => play::run(&args)?,
        Command::Export(args) => export::run(&args)?,
        Command::Info(args) => info::run(&args)?,
        Command::Extract(args) => extract::run(&args)?,
        Command::Check { files } => return Ok(check::run(&files)),
        Command::New(args) => starter::write(&args)?,
        Command::Fx(args) => fx::run(&args)?,
        Command::Spin(args) => return spin::run(&args),
        Command::Status(args) => status::run(&args)?,
        Command::Jetpack(args) => games::jetpack(&args)?,
        Command::Dungeon(args) => games::dungeon(&args)?,
        Command::Web(args) => web::run(&args)?,
        Command::Demo { list: true, .. } => print(&flipcell_demos::list())?,
        Command::Demo { list: false, display } => {
            flipcell_demos::play_tour(&Terminal::detect().with_options(&display)?)?;
            print(flipcell_demos::NEXT_STEPS)?;
        }
        Command::Doctor { display } => doctor::run(&Terminal::detect().with_options(&display)?)?,
        Command::Schema => print(flipcell::scenefile::SCHEMA)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "flipcell", &mut script);
            print(&String::from_utf8_lossy(&script))?;
        }
        Command::Man { output: Some(folder), force } => man::write_pages(&folder, force)?,
        Command::Man { output: None, .. } => print_bytes(&man::page(Cli::command())?)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Writes to standard output. A reader that has gone away, as `head` does, is no error.
fn print(text: &str) -> Result<()> {
    print_bytes(text.as_bytes())
}

fn print_bytes(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout();
    let written = stdout.write_all(bytes).and_then(|()| stdout.flush());
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Writes a line to standard error, which may be a terminal that has gone.
fn complain(line: &str) {
    let lines: Vec<String> = line.lines().map(|line| as_text(line.as_ref())).collect();
    _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

/// A name without control characters, which must not be able to drive the terminal.
fn as_text(name: &Path) -> String {
    name.to_string_lossy().replace(char::is_control, "\u{fffd}")
}

/// An error in what the user gave.
fn invalid(message: impl Into<String>) -> flipcell::Error {
    flipcell::Error::new(flipcell::ErrorKind::Invalid, message)
}
