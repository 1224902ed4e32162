use super::*;

fn pairs(variables: &str) -> impl Iterator<Item = (&str, &str)> {
    variables.split(' ').filter_map(|pair| pair.split_once('='))
}

fn detect(variables: &str) -> Settings {
    Settings::new(pairs(variables))
}

#[test]
fn colour_depth_follows_the_environment() {
    for (variables, depth) in [
        ("TERM=xterm-256color COLORTERM=truecolor", ColorDepth::TrueColor),
        ("TERM=xterm-kitty", ColorDepth::TrueColor),
        ("TERM=xterm-256color", ColorDepth::Ansi256),
        ("TERM=xterm XTERM_VERSION=XTerm(379)", ColorDepth::TrueColor),
        ("TERM=xterm TERM_PROGRAM=mintty", ColorDepth::TrueColor),
        ("TERM=xterm-256color TERM_PROGRAM=Apple_Terminal TERM_PROGRAM_VERSION=455.1", ColorDepth::Ansi256),
        ("TERM=xterm-256color TERM_PROGRAM=Apple_Terminal TERM_PROGRAM_VERSION=466", ColorDepth::TrueColor),
        ("OS=Windows_NT", ColorDepth::TrueColor),
        ("TERM=screen COLORTERM=truecolor STY=1.pts-0", ColorDepth::Ansi256),
        ("TERM=screen STY=1.pts-0", ColorDepth::Ansi16),
        ("TERM=linux", ColorDepth::Ansi16),
        ("TERM=dumb COLORTERM=truecolor", ColorDepth::None),
        ("TERM=xterm-kitty NO_COLOR=1", ColorDepth::None),
        ("TERM=xterm-kitty NO_COLOR=", ColorDepth::TrueColor),
        ("TERM=xterm-kitty CLICOLOR=0", ColorDepth::None),
        ("TERM=xterm-kitty FORCE_COLOR=0", ColorDepth::None),
        ("TERM=xterm NO_COLOR=1 FLIPCELL_COLOR=256", ColorDepth::Ansi256),
    ] {
        assert_eq!(detect(variables).color(), depth, "{variables}");
    }
}

#[test]
fn colour_can_be_forced_into_a_pipe_but_not_past_no_color() {
    for (variables, depth) in [
        ("TERM=xterm-kitty", ColorDepth::None),
        ("TERM=xterm-kitty CLICOLOR=1 CLICOLOR_FORCE=0", ColorDepth::None),
        ("TERM=xterm-kitty FORCE_COLOR=1", ColorDepth::TrueColor),
        ("TERM=dumb FORCE_COLOR=true", ColorDepth::Ansi16),
        ("FORCE_COLOR=2", ColorDepth::Ansi256),
        ("FORCE_COLOR=3", ColorDepth::TrueColor),
        ("TERM=xterm-256color CLICOLOR=0 CLICOLOR_FORCE=1", ColorDepth::Ansi256),
        ("FORCE_COLOR=3 CLICOLOR_FORCE=1 NO_COLOR=1", ColorDepth::None),
    ] {
        let settings = Settings::piped(pairs(variables));
        assert_eq!(settings.color(), depth, "{variables}");
        assert!(!settings.animates());
    }
}

#[test]
fn only_the_c_locale_and_other_named_charsets_mean_ascii() {
    for locale in ["", "en_IN", "C.UTF-8", "de_DE.utf8", "sr_RS.UTF-8@latin", "sr_RS@latin", "UTF-8"] {
        let settings = detect(&format!("LANG={locale} FLIPCELL_MODE=braille"));
        assert_eq!((settings.has_unicode(), settings.mode()), (true, Some(Mode::Braille)), "{locale}");
    }
    for locale in ["C", "POSIX", "en_US.ISO-8859-1", "ja_JP.eucJP"] {
        let settings = detect(&format!("LC_ALL={locale} LANG=en_GB.UTF-8 FLIPCELL_MODE=braille"));
        assert_eq!((settings.has_unicode(), settings.mode()), (false, Some(Mode::Ascii)), "{locale}");
    }
}

#[test]
fn wishes_outrank_guesses() {
    assert_eq!(detect("COLORFGBG=0;15").theme(), Theme::Light);
    assert_eq!(detect("COLORFGBG=0;15 FLIPCELL_THEME=dark").theme(), Theme::Dark);
    assert!(!detect("CI=true").animates());
    assert!(detect("CI=true FLIPCELL_MOTION=full").animates());
    assert!(!detect("TERM=vt100").shifts());
    assert!(!detect("FLIPCELL_SHIFTS=on FLIPCELL_SHIFTS=off").shifts());
}

#[test]
fn octants_are_used_only_where_the_terminal_draws_them() {
    for (variables, can_draw) in [
        ("TERM=xterm-ghostty TERM_PROGRAM_VERSION=1.1.1", true),
        ("TERM=xterm-ghostty TERM_PROGRAM_VERSION=1.1.0", false),
        ("TERM=xterm-256color VTE_VERSION=7800", true),
        ("TERM=xterm-256color VTE_VERSION=7006", false),
        ("TERM=tmux-256color VTE_VERSION=7800", false),
        ("TERM=xterm-256color", false),
    ] {
        assert_eq!(detect(variables).can_draw(Mode::Octant), can_draw, "{variables}");
    }
}
