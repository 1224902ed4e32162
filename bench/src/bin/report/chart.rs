//! The chart of docs/performance.md, as a scene file.

/// A workload, with how many times faster and how many times smaller flipcell is.
pub type Ratios<'a> = (&'a str, f64, f64);

pub fn scene(ratios: &[Ratios<'_>]) -> String {
    let label = |text: &str, col: f64, row: usize| format!("  {{ text = \"{text}\", cell = [{col}, {row}] }},\n");
    let column = |heading: &str, left: f64, color: &str, value: fn(&Ratios<'_>) -> f64| {
        let most = ratios.iter().map(value).fold(1.0, f64::max);
        let bar = |(value, row): (f64, usize)| {
            let length = (value / most * 26.0).round().max(1.0);
            format!("  {{ rect = [{length}, 2], cell = [{left}, {row}], fill = \"{color}\" }},\n")
                + &label(&format!("{value:.1}x"), left + length + 1.0, row)
        };
        label(heading, left, 1) + &ratios.iter().map(value).zip((3..).step_by(2)).map(bar).collect::<String>()
    };
    let names: String = ratios.iter().zip((3..).step_by(2)).map(|(ratio, row)| label(ratio.0, 2.0, row)).collect();
    let faster = column("Faster than the fastest peer", 12.0, "#ffcc33", |ratio| ratio.1);
    let smaller = column("Fewer bytes than the smallest", 46.0, "#5dc8ff", |ratio| ratio.2);
    format!(
        "# Written by the benchmark's report.\nversion = 1\nstage.size = [80, 17]\ndraw = [\n{names}{faster}{smaller}]\n"
    )
}
