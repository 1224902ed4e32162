//! An ordinary program that prints and prompts in every way. Given "mascot", it has one more line.

use std::fs::File;
use std::io::Write;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use dialoguer::{Input, Password};
use flipcell::import::Importer;
use flipcell::term::Inline;
use indicatif::ProgressBar;

const BEAT: Duration = Duration::from_millis(30);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let show = Importer::new().open_show("pet.toml")?;
    let _mascot = std::env::args().any(|word| word == "mascot").then(|| Inline::start(show));

    println!("resize now");
    let mut tty = File::options().write(true).open("/dev/tty")?;
    for number in 0..25 {
        println!("println {number}");
        sleep(BEAT);
        eprintln!("\x1b[{}meprintln\x1b[0m {number}", 31 + number % 6);
        sleep(BEAT);
        writeln!(tty, "tty {number}")?;
        sleep(BEAT);
        Command::new("sh").arg("-c").arg(format!("printf 'fatal: ' >&2; sleep .03; echo {number} >&2")).status()?;
        sleep(BEAT);
        while std::env::home_dir().is_some_and(|home| home.join("hold").exists()) {
            sleep(BEAT);
        }
    }
    print!("Steady? ");
    std::io::stdout().flush()?;
    std::io::stdin().read_line(&mut String::new())?;

    let bar = ProgressBar::new(12);
    for step in 0..12 {
        bar.inc(1);
        sleep(3 * BEAT);
        if step == 5 {
            bar.println("by the bar");
        }
    }
    bar.finish();
    println!("after the bar");

    let name: String = Input::new().with_prompt("Name").interact_text()?;
    println!("got {name}");
    println!("got {}", Password::new().with_prompt("Password").interact()?.len());
    Command::new("sh").arg("ask.sh").status()?;
    for number in 0..8 {
        println!("after the pager {number}");
    }
    sleep(Duration::from_secs(1));
    Ok(())
}
