//! Plays a file inline, and takes its further arguments as steps. `.ci/hosts` has the same in JavaScript and Python.

use std::fmt;
use std::io::Write;
use std::process::Command;
use std::time::Duration;

use flipcell::effect::Effect;
use flipcell::import::Importer;
use flipcell::term::Inline;

/// The code for red, from a thread that a busy system holds up in the middle of printing.
struct Stalling;

impl fmt::Display for Stalling {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        std::thread::sleep(Duration::from_millis(50));
        formatter.write_str("31")
    }
}

fn shell(line: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", line]);
    command
}

fn main() -> flipcell::Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let has = |option: &str| arguments.iter().any(|argument| argument == option);
    let mut show = Importer::new().open_show(&arguments[0])?;
    if has("--effect") {
        show = show.with_effect(Effect::named("wipe")?);
    }
    let inline = Inline::builder(show).asks(has("--asks")).start();
    for step in arguments[1..].iter().filter(|step| !step.starts_with("--")) {
        let (word, rest) = step.split_once(' ').unwrap_or((step, ""));
        match word {
            "send" => _ = inline.send(rest),
            "set" => rest.split_once(' ').map_or(Ok(()), |(name, value)| inline.set(name, value))?,
            "message" => inline.set_message(rest),
            "footer" => inline.set_footer(rest),
            "print" | "log" => inline.println(rest),
            "console" => println!("{rest}"),
            "red" => eprintln!("\x1b[{Stalling}m{rest}\x1b[0m"),
            "lock" => std::mem::forget(std::io::stderr().lock()),
            "child" => _ = shell(rest).status()?,
            #[cfg(unix)]
            "exec" => return Err(std::os::unix::process::CommandExt::exec(&mut shell(rest)).into()),
            "second" => Inline::start(Importer::new().open_show(rest)?).finish(),
            "write" => inline.writer().write_all(rest.as_bytes())?,
            "sleep" => std::thread::sleep(Duration::from_secs_f64(rest.parse().unwrap_or(0.0))),
            "shell" => _ = inline.suspend(|| shell(rest).status())?,
            "wait" => inline.wait(),
            "exit" => std::process::exit(3),
            "clear" => {
                inline.clear();
                return Ok(());
            }
            _ => panic!("{step}"),
        }
    }
    Ok(())
}
