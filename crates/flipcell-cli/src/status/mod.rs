//! `flipcell status`.

mod folder;
mod formats;
mod pack_cache;
mod state;

use std::time::SystemTime;

use flipcell::driver::{DisplayOptions, Settings, WidgetDriver};
use flipcell::{ColorDepth, Error, Result, Show, Time};

use crate::args::{Assignment, Source, Status, StatusFormat};
use crate::{invalid, print};
use state::{State, StateFile};

/// A prompt sends these whatever the file is, and must not complain after each command of one that lacks some.
const USUAL_EVENTS: [&str; 5] = ["start", "wait", "success", "failure", "idle"];
const RESET: &str = "\x1b[0m";

pub fn run(args: &Status) -> Result<()> {
    let settings = settings(args)?;
    // Variables are set below, where they are also kept.
    let source = Source { set: Vec::new(), ..args.source.clone() };
    let show = match pack_cache::open(&source, args.rows) {
        Some(pack) => source.adjust(pack)?,
        None => source.show_of(source.input()?)?,
    };
    let is_known = |event: &str| USUAL_EVENTS.contains(&event) || show.events().contains(&event);
    if let Some(unknown) = args.send.iter().find(|event| !is_known(event)) {
        return Err(Error::unknown("event", unknown, show.events()).in_file(&source.file));
    }

    let file = StateFile::of(&args.id);
    let mut widget = if args.send.is_empty() && args.source.set.is_empty() {
        resume(show, &settings, &file.map_or_else(|_| State::default(), |file| file.read_or_start()))
    } else {
        file?.update(|state| change(show, &settings, state, args))?
    };
    if args.quiet {
        return Ok(());
    }
    let mut lines = widget.lines(0, Time::ZERO);
    // A pet's last row is for its progress, and a status line has none to spare.
    while lines.len() > 1 && lines.last().is_some_and(String::is_empty) {
        lines.pop();
    }
    // Some hosts trim each line, which would tear the picture. They leave an indent alone if a reset comes before it.
    if lines.len() > 1 && settings.color() != ColorDepth::None {
        lines.iter_mut().for_each(|line| line.insert_str(0, RESET));
    }
    print(&lines.iter().map(|line| formats::convert(line, args.format) + "\n").collect::<String>())
}

/// Its output is nearly always a pipe, and ends up on a terminal all the same.
fn settings(args: &Status) -> Result<Settings> {
    let is_tmux = args.format == StatusFormat::Tmux;
    if is_tmux && args.rows.is_some_and(|rows| rows > 1) {
        return Err(Error::unused_option("rows", "tmux shows only one line of a command's output"));
    }
    let variables = std::env::vars_os();
    let mut variables: Vec<(String, String)> =
        variables.filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok())).collect();
    if std::env::var_os("TERM").is_none_or(|term| term.is_empty() || term == "dumb") {
        variables.push(("TERM".into(), "xterm-256color".into()));
    }
    let detected = Settings::new(variables);
    // tmux reduces colours to what each of its clients has.
    let tmux_color = (is_tmux && detected.color() != ColorDepth::None).then_some(ColorDepth::TrueColor);
    detected.with_options(&DisplayOptions {
        rows: args.rows.or(is_tmux.then_some(1)),
        mode: args.mode,
        color: args.color.or(tmux_color),
        theme: args.theme,
        ..DisplayOptions::default()
    })
}

/// The show as it is now, if it has played on since its state was saved.
fn resume(mut show: Show, settings: &Settings, state: &State) -> WidgetDriver {
    for (name, value) in &state.vars {
        // The file may have been edited since, or be another.
        _ = show.set(name, value.as_str());
    }
    let mut widget = WidgetDriver::new(show, settings);
    widget.restore(&state.snapshot_at(SystemTime::now()), Time::ZERO);
    widget
}

fn change(show: Show, settings: &Settings, state: &mut State, args: &Status) -> Result<WidgetDriver> {
    let mut widget = resume(show, settings, state);
    for Assignment { name, value } in &args.source.set {
        let outcome = widget.set(name, value.as_str(), Time::ZERO);
        outcome.map_err(|error| invalid(format!("--set: {error}")).in_file(&args.source.file))?;
        state.vars.insert(name.clone(), value.clone());
    }
    for event in &args.send {
        widget.send(event, Time::ZERO);
    }
    state.set_snapshot(widget.snapshot(Time::ZERO), SystemTime::now());
    Ok(widget)
}
