use flipcell::import::Importer;
use flipcell::prelude::*;
use flipcell::scenefile::SceneFile;
use flipcell::{Canvas, Theme};

const STORED: &str = include_str!("../stored/scene-v1.toml");

fn twin(gold: Color) -> Animation<Scene> {
    let bite = rect(6.0, 4.0).minus(circle(2.0).at((6, 2))).fill(gold);
    let path = Animation::from(Keyframes::new(Time::ZERO, Vec2::ZERO).key(secs(2.0), vec2(16.0, 0.0), Ease::InQuad));
    let sheet = Sheet::new(["(o)", "(-)", "(x)"].map(|art| Sprite::from_text(art, Color::DEFAULT)));
    let sheet = sheet.with_clip("watch", Clip::new(0..2).fps(2.0)).unwrap().with_clip("dead", Clip::new([2])).unwrap();
    let eye = Character::builder(sheet)
        .state(State::new("watch").on("poke", Transition::to("dead").at_cycle_end()))
        .state("dead");
    let shine = Paint::radial((0, 0), 3.0, [(0.0, Color::hex(0xffffff)), (1.0, gold)]);
    parallel([
        path.playback(Playback::PING_PONG).map(move |at| bite.clone().at(at)),
        star(4, 3.0, 1.0).at((4, 8)).fill(shine).into(),
        eye.build().unwrap().animator().script([(secs(1.2), "poke")]).map(|eye| eye.at((10, 8))),
        tween(0.0, 1.0, secs(1.0)).map(|share| text("hello").reveal(share).at(cell(17, 5))),
    ])
}

#[test]
fn the_stored_sample_equals_the_same_scene_built_in_rust() {
    let stage = Stage::new(24, 6).with_background(Color::hex(0x001122));
    for text in [STORED.into(), format!("\u{feff}{}", STORED.replace('\n', "\r\n"))] {
        let file = SceneFile::parse(&text).unwrap();
        assert_eq!((file.warnings(), file.show().animation().duration()), (&[][..], secs(4.0)));
        for (theme, gold) in [(Theme::Dark, 0xffcc33), (Theme::Light, 0x8b4513)] {
            let twin = twin(Color::hex(gold));
            let mut canvas = Canvas::new();
            canvas.set_theme(theme);
            // Backwards, to show that timed events stay seekable.
            for time in (0..40).rev().map(|tenth| millis(100 * tenth)) {
                let expected = canvas.render(&twin.at(time), &stage).clone();
                assert_eq!(
                    canvas.render(&file.show().animation().at(time), &file.show().stage()),
                    &expected,
                    "at {time}"
                );
            }
        }
    }
}

fn mistakes(text: &str) -> String {
    SceneFile::parse(text).unwrap_err().to_string()
}

#[test]
fn every_mistake_comes_in_one_pass_with_its_place() {
    let text = "version = 1\n[stage]\nbackground = #ffcc33\n[[draw]]\ncircle = 3\nfil = 'red'\n[[draw]]\nshape = 'mon'\n\
                rotate = { keys = [[0, 1]], ease = 'out-bonce' }\n[shape.moon]\ncircle = -1\n";
    let report = mistakes(text);
    let headings: Vec<&str> =
        report.lines().filter(|line| line.starts_with("scene:")).map(|line| line.split(';').next().unwrap()).collect();
    assert_eq!(
        headings,
        [
            "scene:3:14: # starts a comment",
            r#"scene:6:1: unknown key "fil" (did you mean "fill"?)"#,
            r#"scene:8:9: unknown shape "mon" (did you mean "moon"?)"#,
            r#"scene:9:36: unknown easing "out-bonce" (did you mean "out-bounce"?)"#,
            "scene:11:10: -1 is outside the limit of 0 to 1000000",
        ]
    );
    assert!(report.contains("6 | fil = 'red'\n  | ^^^\n"));
}

#[test]
fn a_value_without_quotes_is_shown_with_them() {
    for (line, quoted) in [
        ("stage.duration = 3s", "3s"),
        ("stage.background = dark blue # the sky", "dark blue"),
        ("sheet.a.frames = 6-13", "6-13"),
        ("draw = [{ circle = 1, fill = red }]", "red"),
        ("stage.colors = ['red', gold]", "gold"),
    ] {
        let report = mistakes(&format!("version = 1\n{line}"));
        assert!(report.contains(&format!("this needs quotes, as in \"{quoted}\"")), "{report}");
    }
}

#[test]
fn one_missing_bracket_is_one_mistake() {
    let text = "version = 1\n[stage]\nsize = [9, 2]\n[[draw]]\ncircle = 1\nfill = 'red' # [sic\n\
                at = [1, { keys = [['0s', 3], ['1s', 7]], ease = 'in-quad' }]\n[[draw]]\ntext = ']'\n";
    SceneFile::parse(text).unwrap();
    let closers = text.match_indices([']', '}']).map(|(at, _)| at);
    for at in closers.filter(|&at| !text[at..].starts_with("]'")) {
        let error = SceneFile::parse(&format!("{}{}", &text[..at], &text[at + 1..])).unwrap_err();
        let [mistake] = error.diagnostics() else { panic!("{error}") };
        assert_eq!(mistake.line(), text[..=at].lines().count(), "{error}");
        assert!(mistake.message().contains("is never closed"), "{error}");
    }
}

#[test]
fn other_syntax_errors_are_not_blamed_on_quotes() {
    for lines in ["stage.size = [8 2]", "[my stage]", "a = { b = 1, b = 2 }", "a = 'b' c", "a = ", "a = [1, 2"] {
        let report = mistakes(&format!("version = 1\n{lines}"));
        assert!(!report.contains("needs quotes"), "{report}");
    }
}

#[test]
fn habits_from_other_languages_are_answered_with_what_to_write() {
    for (lines, advice) in [
        ("opacity = .5", "write this number as 0.5"),
        ("at = [-.5, 2]", "write this number as -0.5"),
        ("rotate = 5.", "write this number as 5"),
        ("rotate = 090", "write this number as 90"),
        ("scale = 200%", "a plain number, 2"),
        ("flip_x = True", "write true, in small letters"),
        ("at = (1, 2)", "square brackets, as in [3, 4]"),
        ("fill: 'red'", "write = between a key and its value"),
        ("// the sun", "a comment starts with #"),
        ("circle = 2", "start the next thing with its own heading"),
        ("[stage]\n[stage]", "move its keys to the first one"),
        ("[sheet.my snail]", "write [sheet.my_snail]"),
        ("[stage]\nplayback = true", "ping-pong"),
    ] {
        let report = mistakes(&format!("version = 1\n[[draw]]\ncircle = 1\n{lines}\n"));
        assert!(report.contains(advice), "{report}");
    }
}

#[test]
fn a_key_in_the_wrong_table_is_pointed_to_the_right_one() {
    let start = "version = 1\n[sheet.a]\nframes = ['a']\nclip.idle = [0]\n";
    for (lines, advice) in [
        ("flip = 'x'", "it goes in the [[draw]]"),
        ("[camera]\nscale = 2", "did you mean \"zoom\""),
        (
            "[character.a]\nsheet = 'a'\nstate.idle = {}\n[[draw]]\ncharacter = 'a'\nclip = 'idle'",
            "did you mean \"state\"",
        ),
    ] {
        let report = mistakes(&format!("{start}{lines}"));
        assert!(report.contains(advice), "{report}");
    }
}

#[test]
fn a_pet_without_its_prefix_is_pointed_to() {
    let error = flipcell::import::Importer::new().open_show("cat").unwrap_err();
    assert_eq!(error.to_string(), "cat: no file of this name can be read; for the built-in pet, write pet:cat");
}

#[test]
fn mistakes_from_pasting_or_saving_are_explained() {
    for (text, cause) in [
        ("", "nothing in this file"),
        ("version =\u{a0}1", "not an ordinary one"),
        ("version = 1\rstage.size = [1, 1]", "CR alone"),
        ("version = 1\nsheet.a.src = \"C:\\pictures\\a.png\"", "a backslash starts an escape"),
        ("version = 1\nsheet.a.src = \"C:\\Users\\a.png\"", "a backslash starts an escape"),
        (&format!("version = 1\na = {}", "[".repeat(100)), "nested over the limit"),
        (&format!("version = 1\n{}a = 1", "a.".repeat(100)), "nested over the limit"),
        ("```toml\nversion = 1", "Markdown"),
        ("version = 1\nstage.mode = “half”", "curly quotes"),
        ("version = 1\ndraw = [{ circle = 1, color = 'red' }]", "did you mean \"fill\""),
    ] {
        assert!(mistakes(text).contains(cause), "{}", mistakes(text));
    }
}

#[test]
fn a_cycle_of_shapes_or_colours_is_refused() {
    let shapes = "version = 1\nshape.a = { union = ['b'] }\nshape.b = { xor = ['a'] }";
    assert!(mistakes(shapes).contains("uses itself, which is a cycle"));
    assert!(mistakes("version = 1\npalette = { x = 'y', y = 'x' }").contains("cycle"));
}

#[test]
fn a_newer_version_is_refused_without_listing_its_unknown_keys() {
    let report = mistakes("version = 2\nnew = 1");
    assert!(report.contains("version 2") && !report.contains("unknown key"), "{report}");
}

/// A file of so many parts, each of which uses the one before so many times.
fn chain(first: &str, count: usize, uses: usize) -> String {
    let part =
        |i: usize| format!("part.p{} = {{ group = [{}] }}\n", i + 1, format!("{{ use = 'p{i}' }},").repeat(uses));
    let parts: String = (0..count).map(part).collect();
    format!("version = 1\ndraw = [{{ use = 'p{count}' }}]\npart.p0 = {{ {first} }}\n{parts}")
}

#[test]
fn a_file_over_a_limit_is_refused_with_that_limit() {
    assert!(mistakes("version = 1\nstage.size = [9999, 1]").contains("limit of 2,000"));
    assert!(mistakes(&chain("dot = true", 12, 9)).contains("limit of 1,000,000"));
    assert!(mistakes(&chain("dot = true", 5000, 1)).contains("limit of 64"));
    assert!(mistakes(&format!("draw = {}", "[".repeat(9000))).contains("limit of 80 brackets"));
}

#[test]
fn a_state_that_a_variable_reaches_is_not_called_unreachable() {
    let show = flipcell::import::Importer::new().open_show("examples/agent.toml").unwrap();
    assert_eq!(show.origin().warnings(), []);
}

fn warnings(text: &str) -> String {
    SceneFile::parse(text).unwrap().warnings().concat()
}

#[test]
fn an_unreachable_state_gets_a_warning() {
    let text = STORED.replace("state.dead =", "state.lost = { clip = 'dead' }\nstate.dead =");
    assert!(warnings(&text).contains(r#"state "lost" is unreachable"#));
}

#[test]
fn a_thing_that_is_never_on_stage_gets_a_warning() {
    assert!(warnings(&STORED.replace("[17, 5]", "[17, 6]")).contains("never on stage"));
}

#[test]
fn a_name_may_be_used_before_it_is_defined() {
    let text = "version = 1\npalette = { accent = 'gold', gold = '#f00' }\nstage.background = 'accent'\n\
                sheet.s = { frames = ['a', 'b'], clip.wake = { frames = 0, then = 'idle' }, clip.idle = 1 }";
    let file = SceneFile::parse(text).unwrap();
    assert_eq!(file.show().stage().background(Theme::Dark), Color::hex(0xff0000));
    assert_eq!(file.sheet("s").unwrap().clip("wake").unwrap().steps().count(), 2);
}

#[test]
fn a_file_that_would_not_show_something_gets_a_warning() {
    for rest in [
        "",
        "draw = [{ text = 'a', from = 1 }]",
        "draw = [{ text = 'a', opacity = 0 }]",
        "draw = [{ sequence = [{ text = 'a' }, { text = 'b' }] }]",
        "stage.size = [9, 9]\nsheet.s.frames = 'a'",
    ] {
        assert_eq!(SceneFile::parse(&format!("version = 1\n{rest}")).unwrap().warnings().len(), 1, "{rest}");
    }
}

#[test]
fn a_thing_that_shows_only_briefly_gets_no_warning() {
    assert_eq!(warnings("version = 1\nstage.duration = 60\ndraw = [{ text = 'a', from = 0.2, until = 0.3 }]"), "");
}

#[test]
fn a_character_file_and_its_assets_can_be_embedded() {
    let text = "version = 1\nsheet.s = { src = '../art/f.txt', clip.idle = '1-0' }\ncharacter.c = { sheet = 's', state.idle = {} }";
    let importer = Importer::new().with_file("scenes/c.toml", text.as_bytes()).with_file("art/f.txt", &b"a\x0cb"[..]);
    let show = SceneFile::open_with(&importer, "scenes/c.toml").unwrap().show();
    assert_eq!(show.stage().render(show.animation().at(Time::ZERO)).to_string(), "b\n");
    assert!(show.character().is_some() && show.sheet().is_some());
}

/// Where each diagnostic starts and ends, as `file:line:column-line:column`.
fn places(diagnostics: &[flipcell::Diagnostic]) -> Vec<String> {
    let place = |it: &flipcell::Diagnostic| {
        format!("{}:{}:{}-{}:{}", it.file().display(), it.line(), it.column(), it.end_line(), it.end_column())
    };
    diagnostics.iter().map(place).collect()
}

#[test]
fn mistakes_come_as_data_with_columns_in_characters() {
    let text = "version = 1\ndraw = [{ text = 'é', colr = 'red' }, { circle = [\n1] }]\n";
    let error = SceneFile::parse(text).unwrap_err();
    assert_eq!(places(error.diagnostics()), ["scene:2:23-2:27", "scene:2:50-3:3"]);
    let first = &error.diagnostics()[0];
    assert_eq!(first.message(), r#"unknown key "colr" (did you mean "color"?)"#);
    assert!(!first.is_warning());
    assert!(error.to_string().starts_with(&format!("scene:2:23: {}\n", first.message())));
}

#[test]
fn warnings_come_as_data() {
    let file = SceneFile::parse("version = 1\ndraw = { circle = 3 }\nshape.moon = { circle = 1 }\n").unwrap();
    assert_eq!(places(file.diagnostics()), ["scene:3:14-3:28"]);
    assert!(file.diagnostics()[0].is_warning());
    assert!(file.warnings()[0].contains(file.diagnostics()[0].message()));
}

#[test]
fn a_byte_that_is_not_utf_8_has_a_place() {
    let importer = Importer::new().with_file("old.toml", &b"version = 1\n# caf\xe9\n"[..]);
    let error = SceneFile::open_with(&importer, "old.toml").unwrap_err();
    assert_eq!(error.to_string(), "old.toml: line 2 is not UTF-8; save the file as UTF-8");
    assert_eq!(places(error.diagnostics()), ["old.toml:2:6-2:7"]);
}

#[test]
fn a_missing_asset_is_the_source_of_the_error() {
    for text in ["sheet.hero.src = 'gone.png'", "draw = { text = 'hi', font = 'gone.flf' }"] {
        let error = SceneFile::parse(text).unwrap_err();
        let source = std::error::Error::source(&error).unwrap();
        assert_eq!(source.downcast_ref::<std::io::Error>().unwrap().kind(), std::io::ErrorKind::NotFound);
    }
}

#[test]
fn too_much_text_in_reused_parts_is_refused() {
    let letters = "x".repeat(2000);
    for text in [format!("text = '{letters}', font = 'standard'"), format!("text = \"{letters}{}\"", "\\n".repeat(99))]
    {
        assert!(mistakes(&chain(&text, 12, 2)).contains("cells of text and corners"));
    }
}

#[test]
fn letters_that_a_font_lacks_get_a_warning() {
    assert!(warnings("version = 1\ndraw = [{ text = 'a да', font = 'standard' }]").contains("no letters for"));
}

#[test]
fn frames_without_a_delay_get_a_warning() {
    let text =
        "version = 1\nsheet.s = { src = 's.txt', clip.z = { frames = '0-1', delay = 0 } }\ndraw = [{ sprite = 's' }]";
    let importer = Importer::new().with_file("s.txt", &b"a\x0cb"[..]).with_file("a.toml", text.as_bytes());
    let file = SceneFile::open_with(&importer, "a.toml").unwrap();
    assert!(file.warnings()[0].contains("no delay"), "{:?}", file.warnings());
}

#[test]
fn suggestions_are_computed_only_for_the_mistakes_that_are_reported() {
    let work = |count: usize| {
        let parts: String = (0..count).map(|number| format!("part.thing{number}.dot = true\n")).collect();
        let uses: String = (0..count).map(|number| format!("{{ use = 'thnig{number}' }},")).collect();
        let file = format!("version = 1\n{parts}draw = [{uses}]");
        allocation_counter::measure(|| assert_eq!(SceneFile::parse(&file).unwrap_err().diagnostics().len(), 100))
    };
    assert!(work(1200).count_total < 5 * work(300).count_total);
}

#[test]
fn a_newcomers_slips_are_told_the_way_out() {
    for (lines, advice) in [
        ("[stage]\nsize = 96x54", "[96, 54]"),
        ("[sheet.a]\nframes = ['a']\nfps = 7,5", "7.5"),
        ("[sheet.a]\nsrc = 'a.png'\nframes = 4", "grid = "),
        ("[[draw]]\ntext = 'a'\n[draw]\ntext = 'b'", "[[draw]]"),
        ("[[draw]]\ntext = 'a'\ngrid = '4x4'", "beside the src"),
        ("[[draw]]\ntext = 'a'\nz = 1", "in order"),
        ("[[draw]]\ntext = 'a'\nflip = true", "\"xy\""),
    ] {
        let error = SceneFile::parse(&format!("version = 1\n{lines}")).unwrap_err();
        assert!(error.diagnostics()[0].message().contains(advice), "{error}");
    }
}
