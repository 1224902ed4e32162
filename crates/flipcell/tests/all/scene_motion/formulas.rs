//! What formulas give, and what is said about their mistakes.

use flipcell::ErrorKind;
use flipcell::prelude::*;
use proptest::prelude::*;

use super::{mistake, parse, picture, row, show, value};

fn assert_values(cases: &[(&str, f64)]) {
    for &(formula, expected) in cases {
        let found = value(formula, 2.0);
        assert!((found - expected).abs() < 1e-12, "{formula} gives {found}");
    }
}

#[test]
fn operators_bind_as_in_mathematics() {
    assert_values(&[
        ("1 + t * 3", 7.0),
        ("(1 + t) * 3", 9.0),
        ("10 - t - 3", 5.0),
        ("12 / t / 3", 2.0),
        ("-t ^ 2", -4.0),
        ("t ^ 3 ^ 2", 512.0),
        ("t ** -1", 0.5),
        ("3 * -t + 1", -5.0),
        ("1e1 + .5", 10.5),
        ("3 × t − 1", 5.0),
    ]);
}

#[test]
fn a_remainder_has_the_sign_of_its_divisor() {
    assert_values(&[("-t % 5", 3.0), ("7 % -t", -1.0), ("-1e-20 * t % 1", 0.0), ("fract(-t / 8)", 0.75)]);
}

#[test]
fn comparisons_and_choices_use_one_and_zero() {
    assert_values(&[
        ("(t < 3) + (t <= 2) + (t > 2) + (t >= 3) + (t == 2) + (t != 2)", 3.0),
        ("t > 1 and t < 2 or t == 2", 1.0),
        ("not t > 5", 1.0),
        ("t > 1 && !t", 0.0),
        ("t < 1 ? 10 : t < 3 ? 20 : 30", 20.0),
        ("if(t - 2, 5, 6)", 6.0),
    ]);
}

#[test]
fn the_usual_functions_are_there() {
    assert_values(&[
        ("floor(-t / 3) + 10 * ceil(t / 3) + 100 * round(t * 1.25)", 309.0),
        ("sin(pi / t) + cos(tau)", 2.0),
        ("degrees(atan2(t, t))", 45.0),
        ("min(t, 5) + max(t, 5, 9) + abs(-t) + sign(-t)", 12.0),
        ("clamp(t, 3, 4) + mix(10, 20, t / 4)", 18.0),
        ("sqrt(t * 8) + hypot(3, t * 2) + log(exp(t))", 11.0),
        ("smoothstep(0, 4, t)", 0.5),
        ("ease_in_quad(t / 4) + out_cubic(t)", 1.25),
    ]);
}

#[test]
fn what_has_no_answer_is_zero() {
    assert_values(&[
        ("1 / (t - 2)", 0.0),
        ("5 + t % 0", 5.0),
        ("sqrt(-t)", 0.0),
        ("log(0 * t)", 0.0),
        ("10 ^ 999", 0.0),
    ]);
}

#[test]
fn a_formula_reads_the_stage_and_its_variables() {
    assert_values(&[("width", 80.0), ("height", 48.0), ("{wind-speed} * t + on", 7.0)]);
}

#[test]
fn random_numbers_and_noise_never_change() {
    let found =
        ["random(t)", "random(t, 1)", "noise(t / 3)", "noise(t / 3, 0.2, 7.7)"].map(|formula| value(formula, 2.0));
    assert_eq!(found.map(|number| (number * 1e6).round()), [745_869.0, 254_734.0, 228_659.0, 247_080.0]);
}

#[test]
fn noise_is_smooth_and_fills_most_of_zero_to_one() {
    let animation = show("draw = [{ dot = true, at = ['= noise(t, t / 3)', 0] }]").animation();
    let values = Vec::from_iter((0..20_000).map(|step| animation.at(millis(10 * step)).bounds().min.x));
    assert!(values.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.02));
    assert!(values.iter().all(|value| (0.0..=1.0).contains(value)));
    assert!(values.iter().any(|&value| value < 0.15) && values.iter().any(|&value| value > 0.85));
}

#[test]
fn a_name_can_be_given_to_a_formula() {
    let file = "stage.size = [9, 1]\nlet.step = '= floor(t)'\n[[draw]]\nlet.col = '= 2 * step'\ngroup = [{ text = 'o', cell = ['= col', 0] }]";
    assert_eq!(picture(&show(file), 2.5), "    o");
}

#[test]
fn the_value_of_a_key_may_be_a_formula() {
    assert_eq!(picture(&row("text = 'o'\ncell = { keys = [[0, [0, 0]], [2, ['= width - 4', 0]]] }"), 1.0), "    o");
}

#[test]
fn a_formula_moves_through_keys() {
    assert_eq!(picture(&row("text = 'o'\ncell = [{ by = '= -t', keys = [[-2, 8], [0, 0]] }, 0]"), 0.5), "  o");
}

#[test]
fn a_formula_shows_and_hides() {
    let blinking = row("text = 'o'\nif = '= t % 2 < 1'");
    assert_eq!([0.5, 1.5, 2.5].map(|time| picture(&blinking, time)), ["o", "", "o"]);
    assert_eq!(blinking.animation().next_change(secs(1.5)), Some(secs(1.5)));
}

#[test]
fn a_number_that_cannot_move_may_be_a_formula_too() {
    let file = show(
        "stage = { size = ['= 3 * 4', 1], duration = '= 6 / 4' }\ndraw = [{ text = 'o', until = '= duration / 3' }]",
    );
    assert_eq!((file.stage().size(), file.animation().duration()), (Some(Size::new(12, 1)), secs(1.5)));
    assert_eq!([0.4, 0.6].map(|time| picture(&file, time)), ["o", ""]);
}

#[test]
fn what_does_not_read_the_time_sleeps() {
    let stars = show("stage.size = 'window'\ndraw = [{ dot = true, copies = 9, at = ['= width * random(i)', 0] }]");
    assert_eq!(stars.animation().next_change(Time::ZERO), None);
}

#[test]
fn text_that_begins_with_an_equals_sign_stays_text() {
    assert_eq!(picture(&show("vars.bar = '= 1'\ndraw = [{ text = '= t {bar}' }]"), 0.0), "= t = 1");
}

#[test]
fn a_mistake_is_pointed_at_and_explained() {
    for (formula, at_fault, advice) in [
        ("widht / 2", "widht", r#"did you mean "width""#),
        ("2 * sine(t)", "sine", r#"did you mean "sin""#),
        ("t + time", "time", r#"did you mean "t""#),
        ("t * sped", "sped", r#"did you mean "speed""#),
        ("wind-speed", "wind", "write {wind-speed}"),
        ("2 pi", "pi", "to multiply, write *"),
        ("3 * (t + 1", "(", "never closed"),
        ("t +", "+", "ends here"),
        ("1 + * 2", "*", "missing before this"),
        ("0,5", ",", "with a dot"),
        ("0 < t <= 5", "<=", "cannot be chained"),
        ("t ? 1", "?", "no : after it"),
        ("clamp(t, 1)", "clamp", "takes 3 numbers"),
        ("random()", "random", "write random(i)"),
        ("1 + i", "i", "add a key such as copies"),
        ("name + 1", "name", "holds text"),
        ("1 + height", "height", "write {height} for the variable"),
    ] {
        let line = format!("circle = '= {formula}'");
        let error =
            mistake(&format!("vars = {{ speed = 1, wind-speed = 1, name = 'a', height = 2 }}\n[[draw]]\n{line}"));
        let [found] = error.diagnostics() else { panic!("{error}") };
        assert_eq!(&line[found.column() - 1..found.end_column() - 1], at_fault, "{error}");
        assert!(found.message().contains(advice), "{error}");
    }
}

#[test]
fn a_mistake_is_found_on_its_own_line_of_a_long_formula() {
    let error = mistake("[[draw]]\r\ncircle = \"\"\"\r\n  = t +\r\n  \\u0074 + sin(tt)\"\"\"");
    assert_eq!(error.diagnostics().iter().map(|found| (found.line(), found.column())).collect::<Vec<_>>(), [(5, 16)]);
}

#[test]
fn a_formula_in_the_wrong_place_is_explained() {
    for (keys, advice) in [
        ("circle = 'sin(t)'", "start it with ="),
        ("circle = '= x'", "only for a paint"),
        ("circle = 1\nfill = '= t'", "for a colour, write"),
        ("circle = 1\nuntil = '= t'", "settled when the file is read"),
        ("circle = 1\ncount = 5", r#"did you mean "copies""#),
    ] {
        let error = mistake(&format!("[[draw]]\n{keys}"));
        assert!(error.to_string().contains(advice), "{error}");
    }
}

#[test]
fn a_formula_that_is_too_long_or_too_deep_is_refused() {
    for formula in ["t + ".repeat(100_000) + "1", "(".repeat(100_000), "-".repeat(100_000)] {
        assert_eq!(mistake(&format!("draw = [{{ circle = '= {formula}' }}]")).kind(), ErrorKind::Limit);
    }
}

#[test]
fn names_that_double_each_other_do_not_explode() {
    let names: String = (1..50).map(|level| format!("let.a{level} = '= a{0} + a{0}'\n", level - 1)).collect();
    let file = format!("let.a0 = '= t'\n{names}draw = [{{ text = 'o', cell = ['= a49 / 2 ^ 49', 0] }}]");
    assert_eq!(picture(&show(&file), 3.0), "   o");
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn any_formula_is_a_mistake_or_draws(formula in r"(t|x|0|1e300|-|\+|\*|/|%|\^|\(|\)|,|<|\?|:|é|\{|noise\(|tan\(|random\(| ){1,12}") {
        let file = format!("stage = {{ size = [4, 2], duration = 1, seamless = true }}\n\
                            draw = [{{ rect = [4, 4], fill = {{ by = '= {formula}', stops = ['red', 'blue'] }} }}]");
        match parse(&file) {
            Ok(file) => prop_assert_eq!(file.show().frame(secs(0.5), flipcell::Theme::Dark).get(0, 0).unwrap().bg().to_rgba()[3], 255),
            Err(error) => prop_assert_eq!(error.diagnostics().len(), 1),
        }
    }
}
