//! `flipcell fx`.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::Path;

use flipcell::effect::{Direction, Effect, Role};
use flipcell::export::{Export, ExportOptions};
use flipcell::import::{Font, Importer, decode_text, has_signature};
use flipcell::term::{Inline, Placement, Terminal};
use flipcell::{
    Animation, Color, Error, Frame, Result, Scale, Scene, Show, Size, Sprite, Stage, Text, Theme, Time, limits, millis,
};

use crate::args::Fx;
use crate::input::{InputFile, is_stdin, on_disk};
use crate::{complain, export, invalid, play, print, print_bytes, source};

/// In a loop, how long a thing stays once it has come in, or before it goes out.
const REST: Time = millis(1500);
const MOST_LINES_PER_ROW: usize = 8;

pub fn run(args: &Fx) -> Result<()> {
    let Some(effect) = args.effect.clone().filter(|_| !args.list) else {
        return print(&Effect::presets().map(|(name, about)| format!("{name:<12}{about}\n")).collect::<String>());
    };
    refuse_unused(&effect, args)?;
    let effect = effect.with_options(&args.options);
    let terminal = Terminal::detect().with_options(&args.display)?;
    if args.output.is_none() && args.font.is_none() && !terminal.animates() && is_stdin(&args.file) && is_text_piped()?
    {
        return pass_through();
    }
    let input = InputFile::new(&args.file)?;
    if !input.is_plain_text() {
        if args.font.is_some() {
            return Err(invalid("--font is for text in UTF-8, which this is not").in_file(&input.path));
        }
        let show = input.show(Importer::new())?;
        source::warn_of_all(&show);
        // Its animation is for a window of the usual size, so its stage must not follow the real one.
        let stage = show.stage().with_extent(show.stage().extent_in(Stage::CLASSIC));
        let show = staged(Show::new(show.animation(), stage), effect, args.looped).with_origin(show.origin());
        return match &args.output {
            Some(output) => save(show, output, args),
            None if terminal.is_terminal() => {
                play::play_inline(show, terminal);
                Ok(())
            }
            None => terminal.print(&show),
        };
    }

    let mut bytes = input.bytes()?;
    let title = args.font.as_ref().map(|font| title(&decode_text(&bytes), &Font::open(font)?)).transpose()?;
    if let Some(output) = &args.output {
        let text = match title {
            Some(title) => limits::check_stage(title.width().into(), title.as_str().lines().count() as u64)
                .map(|_| title.into())?,
            None => Show::from_text(&decode_text(&bytes), Color::DEFAULT)?,
        };
        return save(staged(text, effect, args.looped), output, args);
    }
    if let Some(title) = title {
        // Rows may scroll, so only the width counts.
        let fitted = title.fitted(Size::new(terminal.size().cols, u16::MAX));
        bytes = String::from_iter(fitted.as_str().lines().flat_map(|row| [row.trim_end(), "\n"])).into_bytes();
    }
    let stays = effect.role() != Role::Out || !terminal.animates();
    if terminal.animates() {
        play_on_text(&decode_text(&bytes), effect, args.looped, terminal);
    }
    // The text itself takes the picture's place, so that nothing of it can differ.
    if stays { print_bytes(&bytes) } else { Ok(()) }
}

/// Whether something is piped in, and does not begin as a picture does. It waits for the first bytes, and takes none.
fn is_text_piped() -> Result<bool> {
    Ok(!io::stdin().is_terminal() && !has_signature(io::stdin().lock().fill_buf()?))
}

/// Copies the input as it comes, until it ends or the reader has gone.
fn pass_through() -> Result<()> {
    let mut input = io::stdin().lock();
    let mut output = io::stdout();
    loop {
        let bytes = input.fill_buf()?;
        let count = bytes.len();
        match output.write_all(bytes).and_then(|()| output.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
            Ok(()) if count > 0 => input.consume(count),
            _ => return Ok(()),
        }
    }
}

/// An effect is made of closures, so only trying it shows which of its settings it has a use for.
fn refuse_unused(effect: &Effect, args: &Fx) -> Result<()> {
    const MOMENTS: u64 = 24;
    let sample = Show::from_text(&"flipcell flipcell\n".repeat(6), Color::DEFAULT)?;
    let frames = |effect: Effect| {
        let step = effect.duration() / MOMENTS;
        let show = sample.clone().with_effect(effect);
        (1..MOMENTS).map(move |moment| show.frame(step * moment, Theme::Dark))
    };
    let settings = [
        (
            "direction",
            args.options.direction.is_some(),
            [Direction::Right, Direction::Up].map(|way| effect.clone().direction(way)),
        ),
        (
            "colors",
            !args.options.colors.is_empty(),
            [0xff0000, 0x0000ff].map(|hex| effect.clone().colors([Color::hex(hex)])),
        ),
        ("keep-colors", args.options.keep_colors, [effect.clone(), effect.clone().keep_colors()]),
        ("seed", args.options.seed.is_some(), [0, 1].map(|seed| effect.clone().seed(seed))),
    ];
    for (flag, is_given, [one, other]) in settings {
        if is_given && frames(one).eq(frames(other)) {
            return Err(Error::unused_option(flag, "this effect has no such setting"));
        }
    }
    Ok(())
}

fn title(text: &str, font: &Font) -> Result<Text> {
    // Large letters have no colours, and the escapes for those must not be drawn.
    let plain = Show::from_text(text, Color::DEFAULT)?.frame(Time::ZERO, Theme::Dark).to_string();
    let lacking = font.lacking(&plain);
    if !lacking.is_empty() {
        complain(&format!("flipcell: warning: this font has no letters for {lacking:?}, which stay small"));
    }
    Ok(font.text(&plain))
}

fn show_of(frame: &Frame, size: Size, effect: Effect, is_looped: bool) -> Show {
    let stage = Stage::new(size.cols, size.rows).with_scale(Scale::Exact(1.0));
    staged(Show::new(Sprite::from_frame(frame), stage), effect, is_looped)
}

/// One pass of the effect, or those without end. Its still shows the picture untouched.
fn staged(show: Show, effect: Effect, is_looped: bool) -> Show {
    /// How long a file shows the moment in which it has come to rest.
    const LAST_FRAME: Time = millis(100);
    let role = effect.role();
    let rest = if is_looped && role != Role::Loop { REST } else { Time::ZERO };
    let length = show.animation().duration().max(effect.duration() + rest);
    let (effect, still) = if role == Role::Out { (effect.delay(rest), Time::ZERO) } else { (effect, length - rest) };
    let with_effect = |picture: Animation<Scene>| {
        let last = if role == Role::Out { Scene::EMPTY.into() } else { picture.clone().frozen_at(length) };
        let pass = picture.effect(effect).lasting(length);
        if is_looped { pass.looped() } else { pass.then(last.lasting(LAST_FRAME)) }
    };
    show.altered(with_effect).with_still(still)
}

fn save(show: Show, output: &Path, args: &Fx) -> Result<()> {
    let options = ExportOptions {
        at: args.at,
        fps: args.fps,
        cell: args.cell,
        background: args.background,
        mode: args.display.mode,
        graphics: args.display.graphics,
        dither: args.display.dither,
        color: args.display.color,
        root: args.root.clone(),
        force: args.force,
        ..ExportOptions::default()
    };
    let mut export = Export::new(show).options(options).made_from(on_disk(&args.file));
    if let Some(font) = &args.font {
        export = export.made_from(font);
    }
    export::save(export, output)
}

/// Plays on as much of the text as the window holds, and leaves nothing.
fn play_on_text(text: &str, effect: Effect, is_looped: bool, terminal: Terminal) {
    let window = terminal.size();
    let most_rows = (window.rows - 1).max(1);
    // Lines from beyond the window's height may move up beside the first, as neofetch's do.
    let first_lines: String = text.split_inclusive('\n').take(usize::from(most_rows) * MOST_LINES_PER_ROW).collect();
    let frame = Frame::from_ansi(&first_lines, window.cols);
    if frame.size().cols == 0 {
        return;
    }
    // What is in view is the whole picture, so that the effect spends none of its time on the rest.
    let rows = frame.size().rows.min(most_rows);
    let frame = Stage::new(frame.size().cols, rows).render(Sprite::from_frame(&frame));
    // A spare row gives what dips somewhere to go.
    let size = Size::new(frame.size().cols, (rows + 1).min(most_rows));
    let show = show_of(&frame, size, effect, is_looped);
    let inline =
        Inline::builder(show).terminal(terminal).placement(Placement::AtCursor).rows(size.rows).asks(true).start();
    if is_looped {
        play::wait_for_hang_up();
    }
    inline.wait();
    inline.clear();
}
