//! `flipcell info`. The facts are gathered as JSON, and the plain text is made from that, so the two agree.

use flipcell::game::Replay;
use flipcell::{Clip, Result, Sheet, Show, Sprite, Stage, Time, Warning, limits};
use serde_json::{Value, json};

use crate::args::Info;
use crate::{as_text, games, print, source};

pub fn run(args: &Info) -> Result<()> {
    let input = args.source.input()?;
    args.source.refuse(&["clip", "speed", "reverse", "once", "loop", "scale"], "info describes the file as it is")?;
    if args.source.options.grid.is_none() {
        args.source.refuse(&["transparent"], "it changes nothing that info tells, unless there is a grid")?;
    }
    if input.is_replay() {
        args.source.refuse_for_replay()?;
        let path = input.path.clone();
        let facts = replay_facts(&input.replay()?).map_err(|error| error.in_file(path))?;
        return print(&if args.json { format!("{facts}\n") } else { describe_replay(&facts) });
    }
    let show = args.source.show_of(input)?;
    let mut facts = match show.sheet() {
        Some(sheet) => sheet_facts(sheet, &show),
        None => scene_facts(&show),
    };
    if show.character().is_some() || !show.events().is_empty() {
        facts["events"] = show.events().into();
    }
    let warnings = show.origin().warnings();
    source::warn_of(&warnings);
    if !warnings.is_empty() {
        facts["warnings"] = warnings.iter().map(Warning::message).collect();
    }
    let files = show.origin().files();
    let named_files: Vec<_> = files.iter().filter(|&file| *file != args.source.file).collect();
    if !named_files.is_empty() {
        facts["files"] = named_files.iter().map(|file| file.to_string_lossy()).collect();
    }
    if show.vars().next().is_some() {
        facts["vars"] = show.vars().map(|(name, value)| (name, var_facts(value))).collect();
    }
    if args.json { print(&format!("{facts}\n")) } else { print(&describe(&facts)) }
}

/// A recording may hold several runs. The seed, the score and the outcome are those of the last.
fn replay_facts(replay: &Replay) -> Result<Value> {
    let summary = games::summarize(replay)?;
    Ok(json!({
        "kind": "replay",
        "game": replay.game(),
        "rules": replay.rules(),
        "seed": summary.seed,
        "score": summary.score,
        "outcome": summary.outcome.to_string(),
        "duration_ms": replay.duration().as_millis(),
    }))
}

fn describe_replay(facts: &Value) -> String {
    let line = |key: &str| {
        let value = facts[key].as_str().map_or_else(|| facts[key].to_string(), escaped);
        format!("{key:<8}{value}\n")
    };
    let lines = ["game", "rules", "seed", "score", "outcome"].map(line).concat();
    format!("{lines}length  {}\n", seconds(&facts["duration_ms"]))
}

fn scene_facts(show: &Show) -> Value {
    let size = show.stage().size().unwrap_or(Stage::CLASSIC);
    let (plays, pass) = show.plays();
    let length = pass.duration().as_millis();
    json!({
        "kind": "scene",
        "width": size.cols,
        "height": size.rows,
        "fills_window": show.stage().size().is_none(),
        "duration_ms": length,
        "durations_ms": [length],
        "plays": plays,
        "clips": {},
    })
}

fn sheet_facts(sheet: &Sheet, show: &Show) -> Value {
    let frames = sheet.frames();
    let delays = sheet.delays();
    let mut facts = json!({
        "kind": if frames.iter().any(Sprite::is_text) { "text" } else { "pixels" },
        "width": frames.iter().map(Sprite::width).max(),
        "height": frames.iter().map(Sprite::height).max(),
        "duration_ms": delays.iter().copied().sum::<Time>().as_millis(),
        "durations_ms": delays.iter().map(|delay| delay.as_millis()).collect::<Vec<_>>(),
        "plays": sheet.playback().passes(),
        "clips": sheet.clips().map(|(name, clip)| (name, clip_facts(clip))).collect::<Value>(),
    });
    if let Some(character) = show.character() {
        facts["states"] = character.states().collect();
    }
    facts
}

fn var_facts(value: &flipcell::Value) -> Value {
    match value {
        flipcell::Value::Flag(flag) => json!(flag),
        flipcell::Value::Number(_) => value.to_string().parse().unwrap_or_default(),
        _ => json!(value.to_string()),
    }
}

fn clip_facts(clip: &Clip<usize>) -> Value {
    let frames: Vec<usize> = clip.steps().map(|(&frame, _)| frame).take(limits::FRAMES as usize).collect();
    json!({ "frames": frames, "loops": clip.is_endless(), "duration_ms": clip.duration().as_millis() })
}

/// The facts as plain text. Names come from the file, so any control characters in them are escaped.
fn describe(facts: &Value) -> String {
    let unit = if facts["kind"] == "pixels" { "pixels" } else { "cells" };
    let window = if facts["fills_window"] == true { "the window's, or else " } else { "" };
    let mut text = format!("size    {window}{}x{} {unit}\n", facts["width"], facts["height"]);
    if facts["kind"] != "scene" {
        text += &format!("frames  {}\n", count(&facts["durations_ms"]));
    }
    text += &format!("length  {}\n", seconds(&facts["duration_ms"]));
    text += &match facts["plays"].as_u64() {
        None => "plays   for ever\n".to_owned(),
        Some(1) => "plays   once\n".to_owned(),
        Some(plays) => format!("plays   {plays} times\n"),
    };
    if let Some(clips) = facts["clips"].as_object() {
        for (name, clip) in clips {
            text += &describe_clip(name, clip);
        }
    }
    for key in ["states", "events"] {
        if let Some(names) = facts[key].as_array() {
            let names: Vec<String> = names.iter().filter_map(Value::as_str).map(escaped).collect();
            text += &format!("{key}  {}\n", names.join(", "));
        }
    }
    for file in facts["files"].as_array().into_iter().flatten().filter_map(Value::as_str) {
        text += &format!("file    {}\n", as_text(file.as_ref()));
    }
    for (name, value) in facts["vars"].as_object().into_iter().flatten() {
        let value = value.as_str().map_or_else(|| value.to_string(), |text| format!("{text:?}"));
        text += &format!("var     {name} = {value}\n");
    }
    text
}

fn describe_clip(name: &str, clip: &Value) -> String {
    let name = escaped(name);
    let frames = count(&clip["frames"]);
    let length = seconds(&clip["duration_ms"]);
    let ending = if clip["loops"] == true { "loops" } else { "ends" };
    format!("clip    {name:<12} {frames} frames, {length}, {ending}\n")
}

fn escaped(name: &str) -> String {
    name.escape_debug().to_string()
}

fn count(list: &Value) -> usize {
    list.as_array().map_or(0, Vec::len)
}

fn seconds(milliseconds: &Value) -> String {
    format!("{}s", milliseconds.as_f64().unwrap_or(0.0) / 1000.0)
}
