//! Baked frames, version 1. The manual's page on other languages describes the format.

use std::io::Write;

use flipcell_core::animation::chart::{Chart, ChartState, Move};
use flipcell_core::color::Theme;
use flipcell_core::encode::Encoder;
use flipcell_core::error::Result;
use flipcell_core::geom::Size;
use serde_json::{Map, Value, json};

use super::options::ExportOptions;
use super::sequence::{ExportPass, FrameSequence, TimeBase};
use super::source::ExportSource;
use super::themes::in_themes;

/// The name of the one state of what is no character.
const ONLY_STATE: &str = "main";
const THEMES: [Option<Theme>; 2] = [Some(Theme::Dark), Some(Theme::Light)];

pub fn write(
    source: &ExportSource<'_>,
    options: &ExportOptions,
    sequence: &FrameSequence<'_>,
    warn: &mut dyn FnMut(&str),
    out: &mut dyn Write,
) -> Result<()> {
    let show = if let ExportSource::Show(show) = source { Some(show) } else { None };
    let chart = show.filter(|_| options.is_whole()).and_then(|show| show.chart());
    let start = chart.as_ref().map_or(ONLY_STATE, |chart| chart.start);
    let states = match &chart {
        Some(chart) => bake_states(chart, options, sequence)?,
        None => Map::from_iter([(ONLY_STATE.to_owned(), bake_state(Map::new(), sequence)?)]),
    };
    let Size { cols, rows } = sequence.size;
    let baked =
        json!({"flipcell": "frames", "version": 1, "cols": cols, "rows": rows, "start": start, "states": states});
    writeln!(out, "{baked:#}")?;
    if chart.is_none() && options.is_whole() && show.is_some_and(|show| !show.events().is_empty()) {
        warn("it takes no events; for a character's states, export that alone, as it is");
    }
    Ok(())
}

fn bake_states(chart: &Chart<'_>, options: &ExportOptions, whole: &FrameSequence<'_>) -> Result<Map<String, Value>> {
    let mut states = Map::new();
    // A loop would keep a state from ever leading on.
    let options = ExportOptions { looped: false, ..options.clone() };
    for (index, state) in chart.states.iter().enumerate() {
        let source = ExportSource::Show(Box::new(state.show.clone()));
        let mut report = |share: f64| whole.report_share((index as f64 + share) / chart.states.len() as f64).is_ok();
        let is_still = false;
        let is_picture = false;
        let sequence = options.sequence(&source, is_still, is_picture, &mut report)?;
        states.insert(state.name.to_owned(), bake_state(rules_of(state), &sequence)?);
    }
    Ok(states)
}

/// The keys that say where a state leads.
fn rules_of(state: &ChartState<'_>) -> Map<String, Value> {
    let mut moves = Map::new();
    for &Move { event, to, waits, restarts } in &state.moves {
        let mut rule = json!({"to": to});
        if waits {
            rule["wait"] = true.into();
        }
        if restarts {
            rule["restart"] = true.into();
        }
        moves.insert(event.to_owned(), rule);
    }
    let mut rules = Map::from_iter([("on".to_owned(), moves.into())]);
    if let Some(next) = state.then {
        rules.insert("then".to_owned(), next.into());
    }
    if state.returns {
        rules.insert("return".to_owned(), true.into());
    }
    rules
}

fn bake_state(rules: Map<String, Value>, sequence: &FrameSequence<'_>) -> Result<Value> {
    let mut encoder = Encoder::new().with_color(sequence.depth);
    let mut report = |share| sequence.report_share(share).is_ok();
    let mut frames = Vec::new();
    in_themes(sequence, &THEMES, &mut report).each(TimeBase::MILLISECONDS, ExportPass::ONLY, |both, delay| {
        let lines = encoder.lines(both);
        let (dark, light) = lines.split_at(lines.len() / 2);
        let mut frame = json!({"ms": delay, "lines": dark});
        if light != dark {
            frame["light"] = light.into();
        }
        frames.push(frame);
        Ok(())
    })?;
    let mut state = Map::from_iter([("plays".to_owned(), sequence.plays.unwrap_or(0).into())]);
    state.extend(rules);
    state.insert("frames".to_owned(), frames.into());
    Ok(state.into())
}
