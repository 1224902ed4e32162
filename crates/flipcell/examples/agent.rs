//! What a coding agent shows: a banner, a streamed reply, logs, three bars, and an owl that talks.
//!
//! Run it with `cargo run -p flipcell --example agent`, and try Ctrl-C.

use std::io::Write;
use std::time::Duration;

use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;
use flipcell::term::Inline;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use tokio::time::sleep;

const BANNER_DURATION: Time = secs(0.6);
const VIOLET: Color = Color::hex(0x8b6cf0);
const PINK: Color = Color::hex(0xe0559c);

const REPLY: &str = "The test fails because `parse_port` trims the line after it has looked for the colon, so a \
    trailing space ends up in the number. I will trim first, add a case for it, and run the three checks.\n";

const CHECKS: [&str; 3] = ["build", "lint", "test"];
/// How far the bar of each check moves in one step.
const CHECK_SPEEDS: [u64; 3] = [3, 2, 1];
const STEPS: u64 = 40;
const STEPS_PER_LOG_LINE: u64 = 10;

// These pauses stand in for the real work.
const READING_TIME: Duration = Duration::from_millis(900);
const TIME_PER_WORD: Duration = Duration::from_millis(45);
const TIME_PER_STEP: Duration = Duration::from_millis(45);
const SAVING_TIME: Duration = Duration::from_millis(900);

/// A title that is typed out, letter by letter.
fn banner() -> Show {
    let gradient = Paint::linear((0, 0), (20, 0), [(0.0, VIOLET), (1.0, PINK)]);
    let title = text("✦ hoot, a coding agent").bold().color(gradient);
    let progress = tween(0.0, 1.0, BANNER_DURATION);
    let typing = progress.map(move |share| Scene::from(title.clone().reveal(share)));
    // Where nothing may move, the last moment is the one to show.
    Show::new(typing, Stage::new(24, 1)).with_still(BANNER_DURATION)
}

/// The owl's scene file has two variables, `mood` and `say`, which the rest of the program sets.
fn start_owl() -> flipcell::Result<Inline> {
    let scene_file = SceneFile::parse(include_str!("agent.toml"))?;
    // `asks` lets it question the terminal about itself before it starts.
    Ok(Inline::builder(scene_file).asks(true).start())
}

/// Sends the lines of `tracing` through the owl's logger, so that none lands in the middle of the reply.
fn start_logging(owl: &Inline) {
    let logger = owl.logger();
    tracing_subscriber::fmt().without_time().with_writer(move || logger.clone()).init();
}

async fn read_file(owl: &Inline) -> flipcell::Result<()> {
    owl.set("say", "Let me look at that failing test.")?;
    tracing::info!(file = "src/config.rs", "reading");
    sleep(READING_TIME).await;
    Ok(())
}

async fn stream_reply(owl: &Inline) -> flipcell::Result<()> {
    owl.set("mood", "talk")?;
    for word in REPLY.split_inclusive(' ') {
        owl.writer().write_all(word.as_bytes())?;
        // This is logged in the middle of a line, to show that the logger holds it back.
        if word == "colon, " {
            tracing::info!("this waited for the end of the line");
        }
        sleep(TIME_PER_WORD).await;
    }
    Ok(())
}

fn progress_bar(name: &'static str) -> ProgressBar {
    let template = "{msg:>12} {bar:24.magenta/dim} {pos}/{len}";
    let style = ProgressStyle::with_template(template).expect("the template is well formed").progress_chars("━━─");
    ProgressBar::new(STEPS).with_style(style).with_message(name)
}

async fn run_checks(owl: &Inline) -> flipcell::Result<()> {
    owl.set("mood", "think")?;
    owl.set("say", "Running the checks. The tests take the longest.")?;

    // With this target, indicatif's bars are drawn under the owl rather than over it.
    let all_bars = MultiProgress::with_draw_target(owl.draw_target());
    let bars = CHECKS.map(|name| all_bars.add(progress_bar(name)));
    for step in 1..=STEPS {
        for (bar, speed) in bars.iter().zip(CHECK_SPEEDS) {
            bar.set_position((step * speed).min(STEPS));
        }
        if step.is_multiple_of(STEPS_PER_LOG_LINE) {
            tracing::info!(passed = step, "tests");
        }
        sleep(TIME_PER_STEP).await;
    }
    Ok(())
}

async fn work(owl: &Inline) -> flipcell::Result<()> {
    read_file(owl).await?;
    stream_reply(owl).await?;
    run_checks(owl).await?;
    owl.set("mood", "happy")?;
    owl.set("say", "All green!")
}

/// The program has its own handler for Ctrl-C, so the owl plays on while it winds down.
async fn shut_down(owl: &Inline) -> flipcell::Result<()> {
    owl.set("mood", "talk")?;
    owl.set("say", "Saving the session first…")?;
    tracing::warn!("interrupted");
    sleep(SAVING_TIME).await;
    tracing::info!("session saved");
    owl.set("mood", "sleep")?;
    owl.set("say", "Good night.")
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> flipcell::Result<()> {
    Inline::start(banner()).wait();
    let owl = start_owl()?;
    start_logging(&owl);

    tokio::select! {
        outcome = work(&owl) => outcome,
        _ = tokio::signal::ctrl_c() => shut_down(&owl).await,
    }
}
