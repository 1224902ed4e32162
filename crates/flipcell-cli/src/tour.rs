//! `flipcell demo`: one animation that passes through what flipcell can do.

use flipcell::game::{Event, Game, Session};
use flipcell::prelude::*;
use flipcell::term::Terminal;
use flipcell::{Result, Size};
use flipcell_games::{Dungeon, Jetpack};

use crate::{demos, print};

const GOLD: Color = Color::hex(0xffcc33);
const PINK: Color = Color::hex(0xff5c8a);
const PAPER: Color = Color::hex(0xf0ecf8);
const NIGHT: Color = Color::hex(0x15112b);

const SCREEN: Size = Stage::CLASSIC;
const CAPTION_ROW: u16 = SCREEN.rows - 1;

const FILM_FPS: u64 = 20;
const FRAMES_PER_BEAT: usize = 3;

const NEXT_STEPS: &str = "\
Try next:
  flipcell jetpack
  flipcell dungeon
  flipcell play demo:mimic
  flipcell new
  flipcell demo --list
";

pub fn run(terminal: &Terminal) -> Result<()> {
    if terminal.animates() {
        terminal.play(tour()?)?;
    } else {
        terminal.print(&demos::open("banner")?)?;
    }
    print(NEXT_STEPS)
}

fn tour() -> Result<Show> {
    let showcase = demos::open("showcase")?.animation().lasting(secs(6.0));
    let jetpack = film(Jetpack::latest(3), "\n w   w  w q  w   w w  w    q   w  w w");
    let dungeon = film(Dungeon::latest(3), "\n d d s a a w d d d d d d d d d d d d ");
    let stops = [
        captioned(showcase, "Shapes, gradients, sprites and text"),
        captioned(modes(), "One picture in six modes: the last three need a recent terminal"),
        captioned(mimic()?, "Characters with states: flipcell play demo:mimic"),
        captioned(jetpack, "Games: flipcell jetpack"),
        captioned(dungeon, "Games: flipcell dungeon"),
    ];
    Ok(Show::new(sequence(stops), Stage::new(SCREEN.cols, SCREEN.rows).with_background(NIGHT)))
}

fn captioned(animation: Animation<Scene>, caption: &str) -> Animation<Scene> {
    let line = format!(" {caption:<71} q quits");
    let bar = text(line).color(GOLD).background(NIGHT).at(cell(0, CAPTION_ROW));
    animation.map(move |scene| group([scene, bar.clone()]))
}

/// The Mimic, put through its states.
fn mimic() -> Result<Animation<Scene>> {
    let events =
        [(secs(0.6), "wake"), (secs(2.2), "attack"), (secs(3.0), "walk"), (secs(3.6), "hurt"), (secs(4.6), "die")];
    let performance = match demos::open("mimic")?.character() {
        Some(character) => character.animator().script(events),
        None => Scene::EMPTY.into(),
    };
    Ok(performance.map(|scene| scene.scale(2.0).at((40, 38))).lasting(secs(6.0)))
}

/// A turning star in every mode, on a grid of panels.
fn modes() -> Animation<Scene> {
    const PANEL: Size = Size::new(24, 10);
    const PANELS_PER_ROW: u16 = 3;
    const GAP: Size = Size::new(2, 1);
    const DEGREES_PER_SECOND: f64 = 40.0;

    Animation::new(secs(5.0), |time| {
        let paint = Paint::linear((-8, -8), (8, 8), [(0.0, PINK), (1.0, GOLD)]);
        let picture = star(5, 8.5, 3.6).fill(paint).rotate(time.as_secs() * DEGREES_PER_SECOND).at((12, 9));
        let mut panels = Vec::new();
        for (index, &mode) in (0..).zip(Mode::ALL) {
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
fn film(game: impl Game, keys: &str) -> Animation<Scene> {
    let frame_time = secs(1.0) / FILM_FPS;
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
    Animation::from(Clip::new(frames).fps(FILM_FPS as f64)).lasting(length)
}
