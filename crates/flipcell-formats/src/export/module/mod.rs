//! A JavaScript module that holds a banner's frames, for each of its widths and themes, and a player for them.
//!
//! Nothing else reads its data, so the two only need to agree with each other. `player.js` describes the data.

mod packing;
mod tables;

use std::io::Write;

use flipcell_core::animation::Show;
use flipcell_core::color::{ColorDepth, Theme};
use flipcell_core::error::Result;
use flipcell_core::frame::downgrade::Downgrader;
use flipcell_core::frame::{Frame, Mode};
use flipcell_core::geom::Size;
use flipcell_core::time::Time;
use serde_json::{Value, json};

use super::options::ExportOptions;
use super::sequence::{ExportPass, FrameSequence, TimeBase};
use super::source::ExportSource;
use super::themes::in_themes;
use packing::{Packer, deflated};
use tables::Tables;

/// The player knows from this line that its own file has been run as a program.
const FIRST_LINE: &str = "// A banner, written by flipcell export.";
const PLAYER: &str = include_str!("player.js");
const VERSION: u32 = 1;
/// Fewer than other exports have, since a module is shipped with a program.
const USUAL_FPS: f64 = 24.0;
/// The player has them in the same order.
const THEMES: [Option<Theme>; 3] = [Some(Theme::Dark), None, Some(Theme::Light)];
/// Layouts are looked for in windows up to this wide.
const WIDEST_WINDOW: u16 = 400;
/// A show is also drawn for those of these windows that are narrower than all its layouts.
const NARROW_WINDOWS: [u16; 4] = [80, 60, 40, 24];

pub fn write(
    source: &ExportSource<'_>,
    options: &ExportOptions,
    whole: &FrameSequence<'_>,
    warn: &mut dyn FnMut(&str),
    out: &mut dyn Write,
) -> Result<()> {
    let sizes = match source {
        ExportSource::Show(show) if options.size.is_none() && options.scale.is_none() => sizes_of(show, whole.size),
        _ => vec![whole.window],
    };
    let mut tables = Tables::default();
    let mut layouts = Vec::new();
    for (index, &size) in sizes.iter().enumerate() {
        let options = ExportOptions { size: Some(size), ..options.clone() };
        let mut report = |share: f64| whole.report_share((index as f64 + share) / sizes.len() as f64).is_ok();
        layouts.push(bake_layout(source, &options, &mut tables, &mut report)?);
    }
    let banner =
        json!({"version": VERSION, "glyphs": tables.glyphs_json(), "colors": tables.colors_json(), "layouts": layouts});
    writeln!(out, "{FIRST_LINE}\n//\n//   import play from \"./banner.mjs\";\n//   await play();\n")?;
    writeln!(out, "const FIRST_LINE = {};\nconst BANNER = {banner};\n\n{PLAYER}", Value::from(FIRST_LINE))?;
    if matches!(source, ExportSource::Show(show) if !show.events().is_empty()) {
        warn("a module takes no events; for a character's states, write baked frames (.json)");
    }
    Ok(())
}

/// The sizes that a show has in windows of different widths, from the largest down. `own` is its size in an export.
fn sizes_of(show: &Show, own: Size) -> Vec<Size> {
    let size_in = |window: Size| show.stage_in(window).size_in(window).min(window);
    let mut sizes = vec![own];
    // A window of one row finds a layout that a taller one would hide.
    for window in (1..=WIDEST_WINDOW).flat_map(|cols| [Size::new(cols, u16::MAX), Size::new(cols, 1)]) {
        let layout = show.stage_in(window);
        if layout.size() != show.stage().size() && layout.size().is_some_and(|size| window.holds(size)) {
            sizes.push(size_in(window));
        }
    }
    let narrowest = sizes.iter().map(|size| size.cols).min().unwrap_or(own.cols);
    let narrow_windows = NARROW_WINDOWS.into_iter().filter(|&cols| cols < narrowest);
    sizes.extend(narrow_windows.map(|cols| size_in(Size::new(cols, own.rows))));
    sizes.sort_by_key(|size| std::cmp::Reverse((size.area(), size.cols)));
    sizes.dedup();
    sizes
}

fn bake_layout(
    source: &ExportSource<'_>,
    options: &ExportOptions,
    tables: &mut Tables,
    report: &mut dyn FnMut(f64) -> bool,
) -> Result<Value> {
    let is_picture = false;
    let mut downgrader = Downgrader::new(options.depth(), true);
    let still = downgrader.apply(&still_in_themes(source, options)?).clone();
    // Where there is no colour or no Unicode, the player has only these stills.
    let in_ascii = ExportOptions { mode: Some(Mode::Ascii), ..options.clone() };
    let plain = lines_of(&still, true);
    let ascii = lines_of(&still_in_themes(source, &in_ascii)?, false);

    let mut always = |_| true;
    let mut sequence = options.sequence(source, false, is_picture, &mut always)?;
    if options.fps.is_none() {
        sequence.period = sequence.period.map(|period| period.max(Time::per_second(USUAL_FPS)));
    }
    let mut packer = Packer::new(&still, THEMES.len(), tables);
    let mut delays = Vec::new();
    in_themes(&sequence, &THEMES, report).each(TimeBase::MILLISECONDS, ExportPass::ONLY, |frame, delay| {
        packer.add(downgrader.apply(frame));
        delays.push(delay);
        Ok(())
    })?;
    let Size { cols, rows } = sequence.size;
    let stills = deflated(json!({"plain": plain, "ascii": ascii}).to_string().as_bytes())?;
    Ok(json!({"cols": cols, "rows": rows, "delays": delays, "planes": packer.finish()?, "stills": stills}))
}

fn still_in_themes(source: &ExportSource<'_>, options: &ExportOptions) -> Result<Frame> {
    let [mut goes_on, mut always] = [|_| true; 2];
    let is_still = true;
    let is_picture = false;
    let sequence = options.sequence(source, is_still, is_picture, &mut goes_on)?;
    in_themes(&sequence, &THEMES, &mut always).still()
}

/// The lines of the first theme's picture, without colour.
fn lines_of(themes: &Frame, has_unicode: bool) -> Vec<String> {
    let rows = usize::from(themes.size().rows) / THEMES.len();
    Downgrader::new(ColorDepth::None, has_unicode)
        .apply(themes)
        .to_string()
        .lines()
        .take(rows)
        .map(String::from)
        .collect()
}
