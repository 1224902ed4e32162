//! `flipcell fx`.

use std::path::Path;

use flipcell::effect::{Effect, Role};
use flipcell::export::Export;
use flipcell::import::{Font, decode_text};
use flipcell::term::{Inline, Terminal};
use flipcell::{Animation, Color, Error, Frame, Result, Scale, Scene, Show, Size, Sprite, Stage, Theme, Time, millis};

use crate::args::Fx;
use crate::input::Input;
use crate::writing::{FilesRead, ReadLog};
use crate::{complain, export, invalid, play, print, print_bytes};

/// In a loop, how long a thing stays once it has come in, or before it goes out.
const REST: Time = millis(1500);

pub fn run(args: &Fx) -> Result<()> {
    let Some(effect) = args.effect.clone().filter(|_| !args.list) else {
        return print(&Effect::presets().map(|(name, about)| format!("{name:<12}{about}\n")).collect::<String>());
    };
    let effect = with_options(effect, args);
    let terminal = args.display.terminal();
    let input = Input::new(&args.file)?;
    let (log, importer) = ReadLog::start();
    if !input.is_plain_text() {
        if args.font.is_some() {
            return Err(invalid("--font is for text in UTF-8, which this is not").in_file(&input.path));
        }
        let show = input.show(importer)?;
        let show = staged(show.animation(), show.stage(), effect, args.looped);
        return match &args.output {
            Some(output) => save(show, output, args, &log.finish(&args.file)),
            None if terminal.is_terminal() => {
                play::play_inline(show, terminal);
                Ok(())
            }
            None => terminal.print(&show),
        };
    }

    let mut bytes = input.bytes()?;
    if let Some(font) = &args.font {
        bytes = title(&decode_text(&bytes), font)?.into_bytes();
    }
    if let Some(output) = &args.output {
        let text = Show::from_text(&decode_text(&bytes), Color::DEFAULT)?;
        return save(
            staged(text.animation(), text.stage(), effect, args.looped),
            output,
            args,
            &log.finish(&args.file),
        );
    }
    let stays = effect.role() != Role::Out || !terminal.animates();
    if terminal.animates() {
        play_on_text(&decode_text(&bytes), effect, args.looped, terminal);
    }
    // The text itself takes the picture's place, so that nothing of it can differ.
    if stays { print_bytes(&bytes) } else { Ok(()) }
}

fn with_options(mut effect: Effect, args: &Fx) -> Effect {
    if let Some(duration) = args.duration {
        effect = effect.with_duration(duration);
    }
    if let Some(role) = args.role {
        effect = effect.with_role(role);
    }
    if let Some(direction) = args.direction {
        effect = effect.direction(direction);
    }
    effect.colors(args.colors.iter().copied()).seed(args.seed)
}

fn title(text: &str, font: &Path) -> Result<String> {
    let font = match font.to_str().and_then(Font::named) {
        Some(own) => own,
        None => {
            let bytes = std::fs::read(font).map_err(|error| {
                invalid(format!("{}. A font is standard, block, pixel or a FIGlet file", Error::from(error)))
            });
            bytes.and_then(|bytes| Font::from_bytes(&bytes)).map_err(|error| error.in_file(font))?
        }
    };
    // Large letters have no colours, and the escapes for those must not be drawn.
    let plain = Show::from_text(text, Color::DEFAULT)?.frame(Time::ZERO, Theme::Dark).to_string();
    let lacking = font.lacking(&plain);
    if !lacking.is_empty() {
        complain(&format!("flipcell: warning: this font has no letters for {lacking:?}, which stay small"));
    }
    Ok(font.render(&plain))
}

fn show_of(frame: &Frame, size: Size, effect: Effect, is_looped: bool) -> Show {
    let stage = Stage::new(size.cols, size.rows).with_scale(Scale::Exact(1.0));
    staged(Sprite::from_frame(frame).into(), stage, effect, is_looped)
}

/// One pass of the effect, or those without end. Its still shows the picture untouched.
fn staged(picture: Animation<Scene>, stage: Stage, effect: Effect, is_looped: bool) -> Show {
    /// How long a file shows the moment in which it has come to rest.
    const LAST_FRAME: Time = millis(100);
    let role = effect.role();
    let rest = if is_looped && role != Role::Loop { REST } else { Time::ZERO };
    let length = picture.duration().max(effect.duration() + rest);
    let (effect, still, last) = match role {
        Role::Out => (effect.delay(rest), Time::ZERO, Scene::EMPTY),
        _ => (effect, length - rest, picture.at(length)),
    };
    let pass = picture.effect(effect).lasting(length);
    let whole = if is_looped { pass.looped() } else { pass.then(Animation::still(last).lasting(LAST_FRAME)) };
    Show::new(whole, stage).with_still(still)
}

fn save(show: Show, output: &Path, args: &Fx, read: &FilesRead) -> Result<()> {
    let mut export = export::on_backdrop(Export::new(show), args.background).cell_size(args.cell.cols, args.cell.rows);
    if let Some(at) = args.at {
        export = export.at(at);
    }
    if let Some(fps) = args.fps {
        export = export.fps(fps);
    }
    if let Some(depth) = args.display.color {
        export = export.color(depth);
    }
    export::save(export, output, read)
}

/// Plays on as much of the text as the window holds, and leaves nothing.
fn play_on_text(text: &str, effect: Effect, is_looped: bool, terminal: Terminal) {
    let window = terminal.size();
    let most_rows = (window.rows - 1).max(1);
    let first_lines: String = text.split_inclusive('\n').take(most_rows.into()).collect();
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
    let inline = Inline::builder(show).terminal(terminal).rows(size.rows).asks(true).start();
    if is_looped {
        play::wait_for_hang_up();
    }
    inline.wait();
    inline.clear();
}
