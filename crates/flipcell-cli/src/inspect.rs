//! `flipcell info`, `extract` and `check`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use flipcell::import::Importer;
use flipcell::scenefile::SceneFile;
use flipcell::{Clip, Error, Result, Sheet, Show, Stage, Time, limits};
use serde_json::{Value, json};

use crate::args::{Extract, Info};
use crate::{complain, invalid, print, source};

pub fn info(args: &Info) -> Result<()> {
    let show = args.source.open()?;
    let facts = show.sheet().map_or_else(|| scene_facts(&show), |sheet| sheet_facts(sheet, &show));
    print(&if args.json { format!("{facts}\n") } else { describe(&facts) })
}

fn scene_facts(show: &Show) -> Value {
    let (size, (plays, pass)) = (show.stage().size().unwrap_or(Stage::CLASSIC), show.plays());
    let length = pass.duration().as_millis();
    json!({
        "kind": "scene", "width": size.cols, "height": size.rows, "duration_ms": length, "durations_ms": [length],
        "plays": plays, "clips": {},
    })
}

fn sheet_facts(sheet: &Sheet, show: &Show) -> Value {
    let (frames, delays) = (sheet.frames(), sheet.delays());
    let clip = |clip: &Clip<usize>| {
        let shown: Vec<usize> = clip.steps().map(|(&frame, _)| frame).take(limits::FRAMES as usize).collect();
        json!({ "frames": shown, "loops": clip.is_endless(), "duration_ms": clip.duration().as_millis() })
    };
    let mut facts = json!({
        "kind": if frames.iter().any(|frame| frame.is_text()) { "text" } else { "pixels" },
        "width": frames.iter().map(|frame| frame.width()).max(),
        "height": frames.iter().map(|frame| frame.height()).max(),
        "duration_ms": delays.iter().copied().sum::<Time>().as_millis(),
        "durations_ms": delays.iter().map(|delay| delay.as_millis()).collect::<Vec<_>>(),
        "plays": sheet.playback().passes(),
        "clips": sheet.clips().map(|(name, own)| (name, clip(own))).collect::<Value>(),
    });
    if let Some(character) = show.character() {
        (facts["states"], facts["events"]) = (character.states().collect(), character.events().into());
    }
    facts
}

fn describe(facts: &Value) -> String {
    let seconds = |of: &Value| format!("{}s", of["duration_ms"].as_f64().unwrap_or(0.0) / 1000.0);
    let count = |list: &Value| list.as_array().map_or(0, Vec::len);
    let mut text = format!(
        "size    {}x{} {}\n",
        facts["width"],
        facts["height"],
        if facts["kind"] == "pixels" { "pixels" } else { "cells" }
    );
    if facts["kind"] != "scene" {
        text += &format!("frames  {}\n", count(&facts["durations_ms"]));
    }
    let plays = facts["plays"]
        .as_u64()
        .map_or("for ever".into(), |plays| if plays == 1 { "once".into() } else { format!("{plays} times") });
    text += &format!("length  {}\nplays   {plays}\n", seconds(facts));
    for (name, clip) in facts["clips"].as_object().into_iter().flatten() {
        let (name, end) = (name.escape_debug().to_string(), if clip["loops"] == true { "loops" } else { "ends" });
        text += &format!("clip    {name:<12} {} frames, {}, {end}\n", count(&clip["frames"]), seconds(clip));
    }
    for (key, names) in ["states", "events"].into_iter().filter_map(|key| Some((key, facts[key].as_array()?))) {
        let names: Vec<String> =
            names.iter().filter_map(Value::as_str).map(|name| name.escape_debug().to_string()).collect();
        text += &format!("{key}  {}\n", names.join(", "));
    }
    text
}

pub fn extract(args: &Extract) -> Result<()> {
    let show = args.source.open()?;
    let no_frames = || invalid("a scene has no frames of its own; use export instead").in_file(&args.source.file);
    let sheet = show.sheet().ok_or_else(no_frames)?;
    let clip = args.source.clip.as_ref().map_or_else(|| Ok(sheet.all()), |name| sheet.clip(name))?;
    let digits = (clip.frames().len() - 1).to_string().len().max(4);
    let path = |number: usize| {
        args.output.join(format!("{number:0digits$}.{}", if clip.frames()[number].is_text() { "txt" } else { "png" }))
    };

    let input = &args.source.file;
    if source::is_same_file(input, &args.output)
        || (0..clip.frames().len()).any(|number| source::is_same_file(input, &path(number)))
    {
        return Err(invalid("the frames would overwrite the input; choose another folder").in_file(&args.output));
    }
    std::fs::create_dir_all(&args.output).map_err(|error| Error::from(error).in_file(&args.output))?;
    let stale = args.output.join(format!("{:0digits$}", clip.frames().len()));
    if let Some(stale) = ["png", "txt"].map(|ending| stale.with_extension(ending)).iter().find(|path| path.exists()) {
        complain(&format!(
            "flipcell: {} and any after it were there already, and are not from this file",
            stale.display()
        ));
    }
    clip.frames().iter().enumerate().try_for_each(|(number, frame)| flipcell::export::save_sprite(frame, path(number)))
}

pub fn check(files: &[PathBuf]) -> ExitCode {
    let warnings = |path: &Path| match source::is_scene(path) {
        true => SceneFile::open(path).map(|file| file.warnings().to_vec()),
        false => source::open(path, &Importer::new()).map(|_| Vec::new()),
    };
    let mut status = ExitCode::SUCCESS;
    for path in files {
        match warnings(path) {
            Ok(warnings) => {
                warnings.iter().for_each(|warning| complain(warning));
                _ = print(&format!("{}: ok\n", path.display()));
            }
            Err(error) => {
                complain(&error.to_string());
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}
