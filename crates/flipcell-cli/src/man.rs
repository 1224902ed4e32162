//! `flipcell man`.

use std::path::Path;

use clap::{Command, CommandFactory};
use clap_mangen::Man;
use flipcell::Result;

use crate::args::Cli;
use crate::outputs::Outputs;

pub fn page(command: Command) -> Result<Vec<u8>> {
    let mut page = Vec::new();
    Man::new(command).render(&mut page)?;
    Ok(page)
}

/// Writes a page for the program, and one for each of its commands.
pub fn write_pages(folder: &Path, is_forced: bool) -> Result<()> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let mut commands: Vec<Command> = program.get_subcommands().cloned().collect();
    commands.push(program);
    let names: Vec<String> = commands.iter().map(|command| Man::new(command.clone()).get_filename()).collect();
    let contents = |index: usize| page(commands[index].clone());
    Outputs { folder, names: &names, contents, is_forced }.write(|| true)
}
