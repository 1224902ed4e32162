//! The chart of docs/performance.md, drawn by flipcell.

use flipcell::export::{Export, Format};
use flipcell::prelude::*;

/// Each workload with how many times faster and how many times smaller flipcell is, as an SVG.
pub fn draw(ratios: &[(&str, f64, f64)]) -> Vec<u8> {
    let column = |heading: &str, left: u16, color: Color, values: Vec<f64>| {
        let most = values.iter().copied().fold(1.0, f64::max);
        let bars = values.iter().zip(0_u16..).map(|(value, row)| {
            let length = (value / most * 26.0).round().max(1.0);
            group([rect(length, 2.0).fill(color), text(format!("{value:.1}x")).at((length + 1.0, 0.0))]).at(cell(0, 2 + 2 * row))
        });
        group([text(heading).bold().into(), group(bars)]).at(cell(left, 1))
    };
    let names = ratios.iter().zip(0_u16..).map(|(ratio, row)| text(ratio.0).at(cell(2, 3 + 2 * row)));
    let chart = group([
        group(names),
        column("Faster than the fastest peer", 12, Color::hex(0xffcc33), ratios.iter().map(|ratio| ratio.1).collect()),
        column("Fewer bytes than the smallest", 46, Color::hex(0x5dc8ff), ratios.iter().map(|ratio| ratio.2).collect()),
    ]);
    let mut svg = Vec::new();
    Export::new(Show::new(chart, Stage::new(80, 17))).write(Format::Svg, &mut svg).unwrap();
    svg
}
