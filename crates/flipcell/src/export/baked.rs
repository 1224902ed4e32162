//! Baked frames, version 1. The manual's page on other languages describes the format.

use std::io::Write;

use super::film::{Beat, Film, FrameSource, Pass, SampledFrame};
use super::options::ExportOptions;
use super::source::ExportSource;
use crate::animation::chart::{Chart, Entry, Move};
use crate::color::{ColorDepth, Theme};
use crate::driver::Settings;
use crate::encoding::json_string;
use crate::error::Result;
use crate::frame::Frame;
use crate::geom::Size;
use crate::time::Time;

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
    let start = json_string(chart.as_ref().map_or(ONLY_STATE, |chart| chart.start));
    let Size { cols, rows } = film.size;
    writeln!(
        out,
        r#"{{"flipcell": "frames", "version": 1, "cols": {cols}, "rows": {rows}, "start": {start}, "states": {{"#
    )?;
    if let Some(chart) = &chart {
        write_states(chart, options, film, out)?;
    } else {
        write_state(ONLY_STATE, "", film, out)?;
    }
    writeln!(out, "\n}}}}")?;
    if chart.is_none() && options.is_whole() && show.is_some_and(|show| !show.events().is_empty()) {
        warn("it takes no events; for a character's states, export that alone, as it is");
    }
    Ok(())
}

fn write_states(chart: &Chart<'_>, options: &ExportOptions, whole: &Film<'_>, out: &mut dyn Write) -> Result<()> {
    // A loop would keep a state from ever leading on.
    let options = ExportOptions { looped: false, ..options.clone() };
    for (index, state) in chart.states.iter().enumerate() {
        let source = ExportSource::Show(Box::new(state.show.clone()));
        let mut report = |share: f64| whole.report_share((index as f64 + share) / chart.states.len() as f64).is_ok();
        let is_still = false;
        let is_picture = false;
        let film = options.film(&source, is_still, is_picture, &mut report)?;
        if index > 0 {
            writeln!(out, ",")?;
        }
        write_state(state.name, &rules_of(state), &film, out)?;
    }
    Ok(())
}

/// The keys that say where a state leads, each followed by a comma.
fn rules_of(state: &Entry<'_>) -> String {
    let flag = |name: &str, is_on: bool| if is_on { format!(r#", "{name}": true"#) } else { String::new() };
    let moves = state.moves.iter().map(|Move { event, to, waits, restarts }| {
        let flags = flag("wait", *waits) + &flag("restart", *restarts);
        format!(r#"{}: {{"to": {}{flags}}}"#, json_string(event), json_string(to))
    });
    let then = state.then.map(|next| format!(r#", "then": {}"#, json_string(next))).unwrap_or_default();
    format!(r#""on": {{{}}}{then}{}, "#, Vec::from_iter(moves).join(", "), flag("return", state.returns))
}

fn write_state(name: &str, rules: &str, film: &Film<'_>, out: &mut dyn Write) -> Result<()> {
    write!(out, r#"{}: {{"plays": {}, {rules}"frames": ["#, json_string(name), film.plays.unwrap_or(0))?;
    let settings = Settings::new([("", ""); 0]).with_color(film.depth);
    let mut report = |share| film.report_share(share).is_ok();
    let mut separator = "";
    in_both_themes(film, &mut report).each(Beat::MILLISECONDS, Pass::ONLY, |both, delay| {
        let lines: Vec<String> = settings.lines_of(both).iter().map(|line| json_string(line)).collect();
        let (dark, light) = lines.split_at(lines.len() / 2);
        write!(out, "{separator}\n  {{\"ms\": {delay}, \"lines\": [{}]", dark.join(", "))?;
        if light != dark {
            write!(out, r#", "light": [{}]"#, light.join(", "))?;
        }
        separator = ",";
        Ok(write!(out, "}}")?)
    })?;
    Ok(write!(out, "\n]}}")?)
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
