use flipcell::export::{Export, Format};
use flipcell::prelude::*;

use super::{inline, parse, show, still, widget_lines};
use crate::inline::Bench;
use crate::{exported, xterm};

const THREE: &str = r#"
stage = { size = [20, 1], scale = 1 }
draw = { text = "usual" }
layout = [{ size = [6, 1], draw = { text = "narrow" } }, { size = [40, 2], draw = { text = "wide" } }]
"#;

fn as_text(export: Export<'_>) -> String {
    String::from_utf8(exported(export, Format::Text)).unwrap().trim().to_owned()
}

#[test]
fn the_largest_layout_that_fits_is_used() {
    let shown = [80, 40, 39, 20, 19, 3].map(|cols| inline(show(THREE), cols));
    assert_eq!(shown, ["wide", "wide", "usual", "usual", "narrow", "nar"]);
}

#[test]
fn a_still_and_a_widget_have_the_same_layouts() {
    assert_eq!(still(show(THREE), 10), "narrow");
    assert_eq!(widget_lines(show(THREE), 10), ["narrow"]);
}

#[test]
fn a_layout_that_is_too_tall_is_passed_over() {
    assert_eq!(Bench::of(show(THREE), &xterm().with_rows(1), (80, 24)).run_for(millis(50)), "usual");
}

#[test]
fn the_layout_changes_with_the_window() {
    let mut bench = Bench::of(show(THREE), &xterm(), (30, 5));
    bench.run_for(millis(50));
    bench.terminal.resize(10, 5);
    bench.driver.resize((10, 5), bench.now);
    assert_eq!(bench.run_for(millis(50)), "narrow");
}

#[test]
fn an_export_has_the_stages_own_layout_unless_it_has_a_size() {
    assert_eq!(as_text(Export::new(show(THREE))), "usual");
    assert_eq!(as_text(Export::new(show(THREE)).scale(flipcell::Scale::Exact(3.0))), "usual");
    assert_eq!(as_text(Export::new(show(THREE)).size((50, 4))), "wide");
}

#[test]
fn a_layout_with_no_drawing_has_the_files_for_its_own_size_and_names() {
    let bar = show(
        r#"
        stage = { size = [8, 1], mode = "ascii" }
        let = { margin = 2, length = "= width - margin" }
        part.bar = { rect = ["= length", 2] }
        draw = { use = "bar" }
        layout = [{ size = [4, 1], let.margin = 1 }]
        "#,
    );
    assert_eq!([inline(&bar, 10), inline(&bar, 5)], ["######", "###"]);
}

#[test]
fn a_variable_reaches_every_layout() {
    let mut named = show(&format!("vars.name = 'a'{}", THREE.replace("narrow", "{name}")));
    named.set("name", "Zed").unwrap();
    assert_eq!(inline(named, 10), "Zed");
}

#[test]
fn a_part_that_only_one_layout_uses_is_no_cause_for_a_warning() {
    let file = parse(&format!("part.p.text = 'p'{}", THREE.replace("text = \"narrow\"", "use = 'p'"))).unwrap();
    assert_eq!(file.warnings(), [""; 0]);
}

#[test]
fn two_layouts_cannot_have_one_size() {
    assert!(parse(&THREE.replace("[6, 1]", "[20, 1]")).unwrap_err().to_string().contains("has this size already"));
}
