//! A line with escape sequences, as each host wants it. Whatever text is in it stays text.

use flipcell::{Cell, Color, Frame, Style, limits};

use crate::args::StatusFormat;

const TMUX_STYLES: [(Style, &str); 6] = [
    (Style::BOLD, "bold"),
    (Style::DIM, "dim"),
    (Style::ITALIC, "italics"),
    (Style::UNDERLINE, "underscore"),
    (Style::REVERSE, "reverse"),
    (Style::STRIKE, "strikethrough"),
];
/// Goes back to the style of the status bar itself.
const TMUX_RESET: &str = "#[default]";

pub fn convert(line: &str, format: StatusFormat) -> String {
    match format {
        StatusFormat::Ansi => line.to_owned(),
        // Readline does not count what is between these two characters.
        StatusFormat::Bash => with_escapes_between(line, "\x01", "\x02"),
        StatusFormat::Zsh => with_escapes_between(&line.replace('%', "%%"), "%{", "%}"),
        StatusFormat::Tmux => for_tmux(line),
    }
}

/// Its only escape sequences are for colours and styles, and so end in `m`.
fn with_escapes_between(line: &str, before: &str, after: &str) -> String {
    let mut pieces = line.split('\x1b');
    let mut marked = pieces.next().unwrap_or_default().to_owned();
    for (codes, text) in pieces.filter_map(|piece| piece.split_once('m')) {
        marked += &format!("{before}\x1b{codes}m{after}{text}");
    }
    marked
}

fn for_tmux(line: &str) -> String {
    let mut styled = String::new();
    let mut last_style = TMUX_RESET.to_owned();
    for cell in Frame::from_ansi(line, limits::STAGE.cols).cells().filter(|cell| cell.width() > 0) {
        let style = tmux_style(cell);
        if style != last_style {
            styled += &style;
            last_style = style;
        }
        match cell.text(&mut [0; 4]) {
            // tmux reads a command's output twice: for formats, and then for styles. Each turns ## into #, except that
            // the first leaves those before a style alone. So a style is put after each.
            "#" => styled += &format!("##{last_style}"),
            text => styled += text,
        }
    }
    if last_style != TMUX_RESET {
        styled += TMUX_RESET;
    }
    styled
}

fn tmux_style(cell: Cell) -> String {
    let mut words = vec!["default".to_owned()];
    for (key, color) in [("fg", cell.fg()), ("bg", cell.bg())] {
        match color.palette_index() {
            Some(index) => words.push(format!("{key}=colour{index}")),
            None if color != Color::DEFAULT => words.push(format!("{key}={color}")),
            None => {}
        }
    }
    let styles = TMUX_STYLES.iter().filter(|&&(style, _)| cell.style().contains(style));
    words.extend(styles.map(|&(_, name)| name.to_owned()));
    format!("#[{}]", words.join(","))
}
