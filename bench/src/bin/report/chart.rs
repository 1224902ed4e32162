//! The chart of docs/performance.md, as a scene file.

use crate::encoder::Ratios;

/// In cells.
const LONGEST_BAR: f64 = 26.0;
const HEADING_ROW: usize = 1;

pub fn scene(ratios: &[Ratios]) -> String {
    let mut draw = String::new();
    for (index, workload) in ratios.iter().enumerate() {
        draw += &label(workload.name, 2.0, row_of(index));
    }
    let faster: Vec<f64> = ratios.iter().map(|workload| workload.faster).collect();
    let fewer: Vec<f64> = ratios.iter().map(|workload| workload.fewer).collect();
    draw += &column("Faster than the fastest peer", 12.0, "#ffcc33", &faster);
    draw += &column("Fewer bytes than the smallest", 46.0, "#5dc8ff", &fewer);
    let rows = row_of(ratios.len());
    format!("# Written by the benchmark's report.\nversion = 1\nstage.size = [80, {rows}]\ndraw = [\n{draw}]\n")
}

/// A heading, and below it a labelled bar for each value. They are ratios, so their scale is logarithmic.
fn column(heading: &str, left: f64, color: &str, values: &[f64]) -> String {
    let most = values.iter().copied().fold(2.0, f64::max);
    let mut draw = label(heading, left, HEADING_ROW);
    for (index, value) in values.iter().enumerate() {
        let row = row_of(index);
        let length = (value.log(most) * LONGEST_BAR).round().max(1.0);
        draw += &format!("  {{ rect = [{length}, 2], cell = [{left}, {row}], fill = \"{color}\" }},\n");
        draw += &label(&format!("{value:.1}x"), left + length + 1.0, row);
    }
    draw
}

/// Each bar has an empty row above it.
fn row_of(index: usize) -> usize {
    HEADING_ROW + 2 * (index + 1)
}

fn label(text: &str, col: f64, row: usize) -> String {
    format!("  {{ text = \"{text}\", cell = [{col}, {row}] }},\n")
}
