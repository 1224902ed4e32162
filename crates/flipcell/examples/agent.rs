//! What a coding agent shows: a banner, a streamed reply, logs, three bars, and an owl that talks. Try Ctrl-C.

use std::io::Write;
use std::time::Duration;

use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;
use flipcell::term::Inline;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use tokio::time::sleep;

const REPLY: &str = "The test fails because `parse_port` trims the line after it has looked for the colon, so a \
    trailing space ends up in the number. I will trim first, add a case for it, and run the three checks.\n";
const CHECKS: [&str; 3] = ["build", "lint", "test"];
const STEPS: u64 = 40;
const BEAT: Duration = Duration::from_millis(45);

fn banner() -> Show {
    let length = secs(0.6);
    let violet = Paint::linear((0, 0), (20, 0), [(0.0, Color::hex(0x8b6cf0)), (1.0, Color::hex(0xe0559c))]);
    let title = text("✦ hoot, a coding agent").bold().color(violet);
    let typed = tween(0.0, 1.0, length).map(move |share| Scene::from(title.clone().reveal(share)));
    Show::new(typed, Stage::new(24, 1)).with_still(length)
}

async fn reply(owl: &Inline) -> flipcell::Result<()> {
    owl.set("say", "Let me look at that failing test.")?;
    tracing::info!(file = "src/config.rs", "reading");
    sleep(20 * BEAT).await;

    owl.set("mood", "talk")?;
    for word in REPLY.split_inclusive(' ') {
        owl.writer().write_all(word.as_bytes())?;
        if word == "colon, " {
            tracing::info!("this waited for the end of the line");
        }
        sleep(BEAT).await;
    }
    Ok(())
}

async fn check(owl: &Inline) -> flipcell::Result<()> {
    owl.set("mood", "think")?;
    owl.set("say", "Running the checks. The tests take the longest.")?;
    let all = MultiProgress::with_draw_target(owl.draw_target());
    let style = ProgressStyle::with_template("{msg:>12} {bar:24.magenta/dim} {pos}/{len}").expect("it is well formed");
    let style = style.progress_chars("━━─");
    let bars = CHECKS.map(|name| all.add(ProgressBar::new(STEPS).with_style(style.clone()).with_message(name)));
    for step in 1..=STEPS {
        for (bar, pace) in bars.iter().zip([3, 2, 1]) {
            bar.set_position((step * pace).min(STEPS));
        }
        if step % 10 == 0 {
            tracing::info!(passed = step, "tests");
        }
        sleep(BEAT).await;
    }
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> flipcell::Result<()> {
    Inline::start(banner()).wait();
    let owl = Inline::builder(SceneFile::parse(include_str!("agent.toml"))?).asks(true).start();
    let log = owl.logger();
    tracing_subscriber::fmt().without_time().with_writer(move || log.clone()).init();

    let work = async {
        reply(&owl).await?;
        check(&owl).await
    };
    tokio::select! {
        outcome = work => {
            outcome?;
            owl.set("mood", "happy")?;
            owl.set("say", "All green!")
        }
        _ = tokio::signal::ctrl_c() => {
            owl.set("mood", "talk")?;
            owl.set("say", "Saving the session first…")?;
            tracing::warn!("interrupted");
            sleep(20 * BEAT).await;
            tracing::info!("session saved");
            owl.set("mood", "sleep")?;
            owl.set("say", "Good night.")
        }
    }
}
