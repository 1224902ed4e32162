//! Baked frames, version 1. The manual's page on other languages describes the format.

use std::io::Write;

use flipcell_core::animation::chart::{Chart, Entry, Move};
use flipcell_core::color::{ColorDepth, Theme};
use flipcell_core::encode::Encoder;
use flipcell_core::error::Result;
use flipcell_core::frame::Frame;
use flipcell_core::geom::Size;
use flipcell_core::time::Time;
use serde_json::{Map, Value, json};

use super::film::{Beat, Film, FrameSource, Pass, SampledFrame};
use super::options::ExportOptions;
use super::source::ExportSource;

/// The name of the one state of what is no character.
const ONLY_STATE: &str = "main";

pub fn write(
    source: &ExportSource<'_>,
    options: &ExportOptions,
    film: &Film<'_>,
    warn: &mut dyn FnMut(&str),
    out: &mut dyn Write,
) -> Result<()> {
    let show = if let ExportSource::Show(show) = source { Some(show) } else { None };
    let chart = show.filter(|_| options.is_whole()).and_then(|show| show.chart());
    let start = chart.as_ref().map_or(ONLY_STATE, |chart| chart.start);
    let states = match &chart {
        Some(chart) => bake_states(chart, options, film)?,
        None => Map::from_iter([(ONLY_STATE.to_owned(), bake_state(Map::new(), film)?)]),
    };
    let Size { cols, rows } = film.size;
    let baked =
        json!({"flipcell": "frames", "version": 1, "cols": cols, "rows": rows, "start": start, "states": states});
    writeln!(out, "{baked:#}")?;
    if chart.is_none() && options.is_whole() && show.is_some_and(|show| !show.events().is_empty()) {
        warn("it takes no events; for a character's states, export that alone, as it is");
    }
    Ok(())
}

fn bake_states(chart: &Chart<'_>, options: &ExportOptions, whole: &Film<'_>) -> Result<Map<String, Value>> {
    let mut states = Map::new();
    // A loop would keep a state from ever leading on.
    let options = ExportOptions { looped: false, ..options.clone() };
    for (index, state) in chart.states.iter().enumerate() {
        let source = ExportSource::Show(Box::new(state.show.clone()));
        let mut report = |share: f64| whole.report_share((index as f64 + share) / chart.states.len() as f64).is_ok();
        let is_still = false;
        let is_picture = false;
        let film = options.film(&source, is_still, is_picture, &mut report)?;
        states.insert(state.name.to_owned(), bake_state(rules_of(state), &film)?);
    }
    Ok(states)
}

/// The keys that say where a state leads.
fn rules_of(state: &Entry<'_>) -> Map<String, Value> {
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

fn bake_state(rules: Map<String, Value>, film: &Film<'_>) -> Result<Value> {
    let mut encoder = Encoder::new().with_color(film.depth);
    let mut report = |share| film.report_share(share).is_ok();
    let mut frames = Vec::new();
    in_both_themes(film, &mut report).each(Beat::MILLISECONDS, Pass::ONLY, |both, delay| {
        let lines = encoder.lines(both);
        let (dark, light) = lines.split_at(lines.len() / 2);
        let mut frame = json!({"ms": delay, "lines": dark});
        if light != dark {
            frame["light"] = light.into();
        }
        frames.push(frame);
        Ok(())
    })?;
    let mut state = Map::from_iter([("plays".to_owned(), film.plays.unwrap_or(0).into())]);
    state.extend(rules);
    state.insert("frames".to_owned(), frames.into());
    Ok(state.into())
}

/// A film whose frames have the dark theme's above the light one's, so that the two are cut at the same moments.
fn in_both_themes<'a>(film: &'a Film<'_>, progress: &'a mut dyn FnMut(f64) -> bool) -> Film<'a> {
    let size = Size::new(film.size.cols, film.size.rows * 2);
    let frame_source = move |_| -> Box<dyn FrameSource> {
        let frame_sources = [Theme::Dark, Theme::Light].map(|theme| (film.frame_source)(theme.into()));
        Box::new(Stacked { frame_sources, frame: Frame::unlimited(size) })
    };
    let Film { start, period, last_moment, .. } = *film;
    Film {
        start,
        period,
        last_moment,
        depth: ColorDepth::TrueColor,
        ..Film::new(size, film.duration, 1.0, progress, frame_source)
    }
}

struct Stacked<'a> {
    frame_sources: [Box<dyn FrameSource + 'a>; 2],
    frame: Frame,
}

impl FrameSource for Stacked<'_> {
    fn frame_at(&mut self, time: Time) -> Result<SampledFrame<'_>> {
        let mut next_change = Time::MAX;
        self.frame.cells.clear();
        for frame_source in &mut self.frame_sources {
            let shot = frame_source.frame_at(time)?;
            self.frame.cells.extend_from_slice(&shot.frame.cells);
            next_change = next_change.min(shot.next_change);
        }
        Ok(SampledFrame { frame: &self.frame, next_change })
    }
}
