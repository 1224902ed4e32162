//! `flipcell demo`: one animation that passes through what flipcell can do.

use flipcell::effect::{Effect, Role};
use flipcell::game::{Event, Game, Session};
use flipcell::import::Font;
use flipcell::prelude::*;
use flipcell::term::Terminal;
use flipcell::{Result, Size};
use flipcell_games::{Dungeon, Jetpack};

use crate::open;

const GOLD: Color = Color::hex(0xffcc33);
const PINK: Color = Color::hex(0xff5c8a);
const PAPER: Color = Color::hex(0xf0ecf8);
const MINT: Color = Color::hex(0x5dffd2);
const NIGHT: Color = Color::hex(0x15112b);

const SCREEN: Size = Stage::CLASSIC;
const CAPTION_ROW: u16 = SCREEN.rows - 1;

const RECORDING_FPS: u64 = 20;
const FRAMES_PER_BEAT: usize = 3;

/// What to print after the tour.
pub const NEXT_STEPS: &str = "\
Try next:
  flipcell spin demo:mimic -- sleep 3
  echo hello | flipcell fx burn --font block
  flipcell jetpack
  flipcell dungeon
  flipcell new
  flipcell demo --list
";

/// Plays the tour or, where nothing can move, prints a banner.
///
/// # Errors
/// If the terminal cannot be written to.
pub fn play_tour(terminal: &Terminal) -> Result<()> {
    if terminal.animates() { terminal.play(tour(terminal)?) } else { terminal.print(&open("banner")?) }
}

fn tour(terminal: &Terminal) -> Result<Show> {
    let showcase = open("showcase")?.animation().lasting(secs(6.0));
    let jetpack = recording_of(Jetpack::new(3), "\n w   w  w q  w   w w  w    q   w  w w");
    let dungeon = recording_of(Dungeon::new(3), "\n   w a   a a s a a a a a a a a a a a ");
    let stops = [
        captioned(mascot()?, "A mascot beside your work: flipcell spin demo:mimic -- make"),
        captioned(effects()?, "Effects on any text: flipcell fx --list"),
        captioned(jetpack, "Games: flipcell jetpack"),
        captioned(dungeon, "Games: flipcell dungeon"),
        captioned(showcase, "Shapes, gradients, sprites and text: flipcell new"),
        captioned(modes(terminal), "One picture in each mode that this terminal is known to draw"),
    ];
    Ok(Show::new(sequence(stops), Stage::new(SCREEN.cols, SCREEN.rows).with_background(NIGHT)))
}

fn captioned(animation: Animation<Scene>, caption: &str) -> Animation<Scene> {
    // `q` quits too, but it is also what fires in Jetpack, whose hint says so just above.
    let line = format!(" {caption:<68} Esc quits");
    let bar = text(line).color(GOLD).background(NIGHT).at(cell(0, CAPTION_ROW));
    animation.map(move |scene| group([scene, bar.clone()]))
}

/// What `spin` looks like: the log of a build grows above the Mimic, which bites when that is done.
fn mascot() -> Result<Animation<Scene>> {
    const PARTS: [&str; 16] = [
        "hinge",
        "lid",
        "lock",
        "planks",
        "nails",
        "varnish",
        "trim",
        "coins",
        "gems",
        "gums",
        "teeth",
        "more_teeth",
        "tongue",
        "eyes",
        "appetite",
        "patience",
    ];
    const LOG_ROWS: usize = 13;
    const EACH_PART: Time = millis(220);
    const MESSAGE_COL: u16 = 20;
    /// From the log's last row to the Mimic's feet, and to its message.
    const FEET_ROW: usize = 9;
    const MESSAGE_ROW: usize = 5;

    let done = EACH_PART * PARTS.len() as u64;
    let performance = match open("mimic")?.character() {
        Some(character) => character.animator().script([(Time::ZERO, "start"), (done, "success")]),
        None => Scene::EMPTY.into(),
    };
    Ok(Animation::new(done + secs(1.8), move |time| {
        let mut lines = vec![text("$ flipcell spin demo:mimic -- make").color(PAPER).bold().into()];
        let built = time.as_secs() / EACH_PART.as_secs();
        for part in PARTS.iter().take(built as usize) {
            lines.push(group([text("cc").color(MINT).into(), text(format!("{part}.c")).color(PAPER).at(cell(3, 0))]));
        }
        let shown = &lines[lines.len().saturating_sub(LOG_ROWS)..];
        let log = group((1..).zip(shown).map(|(row, line): (u16, &Scene)| line.clone().at(cell(2, row))));
        let message = text(if time < done { "Building…" } else { "Done" }).color(GOLD);
        let mimic = performance.at(time).at(cell(10, shown.len() + FEET_ROW));
        group([log, mimic, message.at(cell(MESSAGE_COL, shown.len() + MESSAGE_ROW))])
    }))
}

/// A title that comes and goes by several effects, each with its name.
fn effects() -> Result<Animation<Scene>> {
    const TURNS: [(&str, Role); 3] = [("fireworks", Role::In), ("burn", Role::Out), ("decrypt", Role::In)];
    const EACH: Time = secs(2.0);
    const REST: Time = millis(400);

    let letters = text(Font::block().render("flipcell"));
    let width = f64::from(letters.width());
    let left = ((f64::from(SCREEN.cols) - width) / 2.0).floor();
    let title = letters.color(Paint::linear((0.0, 0.0), (width, 0.0), [(0.0, GOLD), (1.0, PINK)])).at(cell(left, 8));
    let mut turns = Vec::new();
    for (name, role) in TURNS {
        let effect = Effect::named(name)?.with_role(role).with_duration(EACH);
        let label = text(name).color(PAPER).centered().at(cell(SCREEN.cols / 2, 16));
        let turn = Animation::from(title.clone()).effect(effect).lasting(EACH + REST);
        turns.push(turn.map(move |scene| group([label.clone(), scene])));
    }
    Ok(sequence(turns))
}

/// A turning star in each mode that the terminal can draw, on a grid of panels.
fn modes(terminal: &Terminal) -> Animation<Scene> {
    const PANEL: Size = Size::new(24, 10);
    const PANELS_PER_ROW: u16 = 3;
    const GAP: Size = Size::new(2, 1);
    const DEGREES_PER_SECOND: f64 = 40.0;

    let modes = Vec::from_iter(Mode::ALL.iter().copied().filter(|&mode| terminal.can_draw(mode)));
    Animation::new(secs(5.0), move |time| {
        let paint = Paint::linear((-8, -8), (8, 8), [(0.0, PINK), (1.0, GOLD)]);
        let picture = star(5, 8.5, 3.6).fill(paint).rotate(time.as_secs() * DEGREES_PER_SECOND).at((12, 9));
        let mut panels = Vec::new();
        for (index, &mode) in (0..).zip(&modes) {
            let name = text(mode.to_string()).color(PAPER).centered().at(cell(PANEL.cols / 2, PANEL.rows - 1));
            let stage = Stage::new(PANEL.cols, PANEL.rows).with_mode(mode).with_background(NIGHT);
            let frame = stage.render(group([picture.clone(), name]));
            let col = GAP.cols + index % PANELS_PER_ROW * (PANEL.cols + GAP.cols);
            let row = GAP.rows + index / PANELS_PER_ROW * (PANEL.rows + GAP.rows);
            panels.push(Sprite::from_frame(&frame).at(cell(col, row)));
        }
        group(panels)
    })
}

/// A few seconds of a real game, played by one character of `keys` at each beat. A space is a rest.
fn recording_of(game: impl Game, keys: &str) -> Animation<Scene> {
    let frame_time = secs(1.0) / RECORDING_FPS;
    let mut session = Session::new(game, (SCREEN.cols, CAPTION_ROW));
    let mut frames = Vec::new();
    for key in keys.chars() {
        match key {
            ' ' => {}
            '\n' => session.push(Event::Press(Key::Enter)),
            _ => session.push(Event::Press(key.into())),
        }
        for _ in 0..FRAMES_PER_BEAT {
            session.run_for(frame_time);
            frames.push(Sprite::from_frame(session.frame()));
        }
    }
    let length = frame_time * frames.len() as u64;
    Animation::from(Clip::new(frames).fps(RECORDING_FPS as f64)).lasting(length)
}
