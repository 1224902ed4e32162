//! `flipcell status`, and the pets in the program.

use flipcell::{Color, Sprite};

use crate::desk::Desk;

const STATES: &str = ".state/flipcell/status";
const PLAIN_TERMINAL: &str = "unset CI ACCESSIBLE NO_COLOR FLIPCELL_MOTION COLORTERM; export TERM=xterm-256color";
/// Shows its variables, and nothing else.
const LABEL: &str = "version = 1\nstage.size = [40, 1]\nvars = { a = 'none', b = 'none' }\n\
                     draw = [{ text = '{a} {b}', color = '#ff0000', cell = [0, 0] }]";

fn desk_with_label() -> Desk {
    let desk = Desk::new();
    desk.write("label.toml", LABEL);
    desk
}

fn status(desk: &Desk, arguments: &str) -> String {
    desk.ok(&format!("{PLAIN_TERMINAL}; flipcell status {arguments}"))
}

/// The cat in one row, once its clip has come to rest.
fn settled_cat(desk: &Desk, arguments: &str) -> String {
    desk.ok(&format!("FLIPCELL_MOTION=off flipcell status pet:cat --rows 1 --color none {arguments}"))
}

#[test]
fn an_event_is_kept_for_the_next_run() {
    let desk = Desk::new();
    assert_eq!(status(&desk, "pet:cat --send failure --quiet"), "");
    assert_eq!(settled_cat(&desk, ""), "(=TnT=)\n");
}

#[test]
fn the_clock_goes_on_between_runs() {
    let desk = Desk::new();
    assert_eq!(status(&desk, "pet:cat --rows 1 --color none --send failure"), "(=>n<=)!\n");
    assert_eq!(status(&desk, "pet:cat --quiet; sleep 1; flipcell status pet:cat --rows 1 --color none"), "(=TnT=)\n");
}

#[test]
fn each_id_has_its_own_state_in_the_folder_whatever_is_in_its_name() {
    let desk = Desk::new();
    status(&desk, "pet:cat --id ../../a --send failure");
    status(&desk, "pet:cat --id a --send success");
    assert_eq!(settled_cat(&desk, "--id ../../a"), "(=TnT=)\n");
    assert_eq!(settled_cat(&desk, "--id a"), "(=^w^=)*\n");
    assert_eq!(desk.ok(&format!("find . -name '*.json' | grep -c ^./{STATES}/")), "2\n");
}

#[test]
fn it_keeps_its_colours_on_a_pipe() {
    assert_eq!(status(&desk_with_label(), "label.toml"), "\x1b[38;5;196mnone none\x1b[0m\n");
}

#[test]
fn a_host_that_trims_each_line_does_not_tear_the_picture() {
    let picture = status(&Desk::new(), "pet:ghost --send failure");
    assert!(picture.lines().all(|line| !line.is_empty() && line.trim() == line), "{picture}");
}

#[test]
fn no_color_is_obeyed_in_every_format() {
    let desk = desk_with_label();
    for format in ["ansi", "tmux", "bash", "zsh"] {
        assert_eq!(desk.ok(&format!("NO_COLOR=1 flipcell status label.toml --format {format}")), "none none\n");
    }
}

#[test]
fn a_prompt_is_told_what_takes_no_room() {
    let desk = desk_with_label();
    assert_eq!(status(&desk, "label.toml --format bash"), "\x01\x1b[38;5;196m\x02none none\x01\x1b[0m\x02\n");
    assert_eq!(status(&desk, "label.toml --format zsh --set a=5%"), "%{\x1b[38;5;196m%}5%% none%{\x1b[0m%}\n");
}

#[test]
fn tmux_is_given_its_own_styles() {
    let line = status(&desk_with_label(), "label.toml --format tmux --set b=");
    assert_eq!(line, "#[default,fg=#ff0000]none#[default]\n");
}

#[test]
fn no_change_is_lost_among_many_runs_at_once() {
    let desk = Desk::new();
    let names: Vec<String> = (0..16).map(|index| format!("v{index}")).collect();
    let vars: String = names.iter().map(|name| format!("vars.{name} = 0\n")).collect();
    let text: String = names.iter().map(|name| format!("{{{name}}}")).collect();
    desk.write(
        "s.toml",
        format!("version = 1\nstage.size = [16, 1]\n{vars}draw = [{{ text = '{text}', cell = [0, 0] }}]"),
    );
    let runs = names.iter().map(|name| format!("flipcell status s.toml --set {name}=1 & flipcell status s.toml & "));
    desk.ok(&(runs.collect::<String>() + "wait"));
    assert_eq!(status(&desk, "s.toml --color none"), "1".repeat(16) + "\n");
}

#[test]
fn states_that_have_long_gone_unused_are_removed() {
    let desk = Desk::new();
    desk.ok(&format!("flipcell status pet:cat --id old; touch -t 202001010000 {STATES}/old*"));
    desk.ok("flipcell status pet:cat --id new");
    assert_eq!(desk.ok(&format!("ls {STATES} | cut -d- -f1")), "lock\nnew\n");
}

#[test]
fn there_are_never_more_than_200_states() {
    let desk = Desk::new();
    desk.ok(&format!(
        "mkdir -p {STATES}; for id in $(seq 300); do : >{STATES}/$id.json; done; flipcell status pet:cat"
    ));
    assert_eq!(desk.ok(&format!("ls {STATES} | grep -c json")), "200\n");
}

#[test]
fn a_damaged_state_starts_again() {
    let desk = Desk::new();
    desk.ok(&format!("flipcell status pet:cat --send failure; for file in {STATES}/*.json; do echo '{{' >$file; done"));
    assert_eq!(settled_cat(&desk, ""), "(=o.o=)\n");
}

#[test]
fn a_state_of_version_1_is_read() {
    let desk = Desk::new();
    let pose = r#"{"state":"failure","entered":0.0,"phase":0.0,"interrupted":"idle","waiting":null}"#;
    let stored =
        format!(r#"{{"version":1,"saved_at":1.7e9,"position":0.0,"poses":[{pose},{pose}],"vars":{{"progress":"1"}}}}"#);
    desk.ok(&format!("mkdir -p {STATES}"));
    desk.write(&format!("{STATES}/default-e35e00df.json"), stored);
    assert_eq!(status(&desk, "pet:cat --rows 1 --color none"), "(=TnT=)   ━━━━━\n");
}

#[test]
fn a_picture_is_shown_where_no_state_can_be_kept_but_an_event_is_refused() {
    let desk = Desk::new();
    desk.write(".state", "a file");
    assert_eq!(settled_cat(&desk, ""), "(=o.o=)\n");
    desk.complains("flipcell status pet:cat --send start", 1, &[STATES]);
}

#[test]
fn a_file_with_no_events_takes_the_usual_ones_quietly() {
    assert_eq!(status(&desk_with_label(), "label.toml --send start --send failure --quiet"), "");
}

#[test]
fn a_mistake_in_a_copy_of_a_pet_is_the_only_one_reported() {
    let desk = Desk::new();
    desk.ok("flipcell new mine.toml --from pet:cat");
    for (edit, message) in [("s/idle = {},/& sleep = {},/", "unknown clip"), ("s/^line = ./&'x',/", "15")] {
        let report = desk.run(&format!("sed \"{edit}\" mine.toml >bad.toml; flipcell check bad.toml")).stderr;
        assert!(report.contains(message) && report.matches("bad.toml:").count() == 1, "{report}");
    }
}

#[test]
fn a_variable_that_a_pets_bare_frames_cannot_show_is_refused() {
    Desk::new().complains("flipcell export pet:cat --clip 3-5 --set accent=teal -o a.gif", 1, &["--set", "accent"]);
}

#[test]
fn a_mistake_is_named_and_changes_nothing() {
    let desk = Desk::new();
    for (flags, message) in [
        ("--send failure --send fial", "unknown event \"fial\""),
        ("--send failure --set progress=half", "is not a number"),
        ("--send failure --format tmux --rows 2", "only one line"),
    ] {
        desk.complains(&format!("flipcell status pet:cat {flags}"), 1, &[message]);
    }
    assert_eq!(settled_cat(&desk, ""), "(=o.o=)\n");
}

fn write_pack(desk: &Desk, color: Color) {
    // Half of the usual size.
    let [width, height] = [96 * 8, 104 * 9];
    let mut png = Vec::new();
    flipcell::export::write_sprite(&Sprite::from_fn(width, height, |_, _| color), &mut png).unwrap();
    desk.ok("mkdir -p pack; [ -f pack/pet.json ] || echo {} >pack/pet.json");
    desk.write("pack/spritesheet.png", png);
}

#[test]
fn a_pet_pack_is_read_again_when_its_sheet_changes() {
    let desk = Desk::new();
    write_pack(&desk, Color::rgb(255, 0, 0));
    let first = status(&desk, "pack --rows 4 --color truecolor --send start");
    assert!(first.contains("255;0;0") && first.lines().count() == 4, "{first}");
    assert_eq!(desk.ok("ls .cache/flipcell/packs | grep -c pack"), "1\n");
    assert_eq!(status(&desk, "pack --rows 4 --color truecolor"), first);

    write_pack(&desk, Color::rgb(0, 0, 255));
    assert_eq!(status(&desk, "pack --rows 4 --color truecolor"), first.replace("255;0;0", "0;0;255"));
}

#[test]
fn a_copy_of_each_pet_is_the_same_pet() {
    let desk = Desk::new();
    let names = desk.ok("flipcell demo --list | grep ^pet: | cut -d' ' -f1");
    assert!(names.lines().count() >= 5);
    for name in names.lines() {
        desk.ok(&format!("rm -f mine.toml; flipcell new mine.toml --from {name}; flipcell check mine.toml"));
        let frame = |source: &str| desk.ok(&format!("flipcell export {source} -o a.ans; cat a.ans"));
        assert_eq!(frame("mine.toml"), frame(name));
    }
}
