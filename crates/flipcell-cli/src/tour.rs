//! `flipcell demo`: one animation that passes through what flipcell can do.

use flipcell::Result;
use flipcell::game::{Event, Game, Session};
use flipcell::prelude::*;
use flipcell::term::Terminal;
use flipcell_games::{Dungeon, Jetpack};

use crate::{demos, print};

const GOLD: Color = Color::hex(0xffcc33);
const NIGHT: Color = Color::hex(0x15112b);
const FILM_FPS: u64 = 20;

pub fn run(terminal: &Terminal) -> Result<()> {
    if terminal.animates() {
        terminal.play(tour()?)?;
    } else {
        terminal.print(&demos::open("banner")?)?;
    }
    print(
        "Try next:\n  flipcell jetpack\n  flipcell dungeon\n  flipcell play demo:mimic\n  flipcell new\n  flipcell demo --list\n",
    )
}

fn tour() -> Result<Show> {
    let mimic = demos::open("mimic")?.character().map(Character::animator);
    let events = [(0.6, "wake"), (2.2, "attack"), (3.0, "walk"), (3.6, "hurt"), (4.6, "die")]
        .map(|(at, event)| (secs(at), event));
    let mimic =
        mimic.map_or(Scene::EMPTY.into(), |mimic| mimic.script(events)).map(|scene| scene.scale(2.0).at((40, 38)));
    let stops = [
        (demos::open("showcase")?.animation().lasting(secs(6.0)), "Shapes, gradients, sprites and text"),
        (modes(), "One picture in six modes: the last three need a recent terminal"),
        (mimic.lasting(secs(6.0)), "Characters with states: flipcell play demo:mimic"),
        (film(Jetpack::new(3), "\n w   w  w q  w   w w  w    q   w  w w"), "Games: flipcell jetpack"),
        (film(Dungeon::new(3), "\n d d s a a w d d d d d d d d d d d d "), "Games: flipcell dungeon"),
    ];
    let captioned = |(animation, caption): (Animation<Scene>, &str)| {
        let caption = text(format!(" {caption:<71} q quits")).color(GOLD).background(NIGHT).at(cell(0, 23));
        animation.map(move |scene| group([scene, caption.clone()]))
    };
    Ok(Show::new(sequence(stops.map(captioned)), Stage::new(80, 24).with_background(NIGHT)))
}

fn modes() -> Animation<Scene> {
    Animation::new(secs(5.0), |time| {
        let paint = Paint::linear((-8, -8), (8, 8), [(0.0, Color::hex(0xff5c8a)), (1.0, GOLD)]);
        let picture = group([star(5, 8.5, 3.6).fill(paint).rotate(time.as_secs() * 40.0).at((12, 9))]);
        group(Mode::ALL.iter().zip(0..).map(|(&mode, index)| {
            let sample =
                group([picture.clone(), text(mode.to_string()).color(Color::hex(0xf0ecf8)).centered().at(cell(12, 9))]);
            let frame = Stage::new(24, 10).with_mode(mode).with_background(NIGHT).render(sample);
            Sprite::from_frame(&frame).at(cell(2 + index % 3 * 26, 1 + index / 3 * 11))
        }))
    })
}

/// A few seconds of a real game, played by one character of `keys` at each beat. A space is a rest.
fn film(game: impl Game, keys: &str) -> Animation<Scene> {
    let (mut session, mut frames) = (Session::new(game, (80, 23)), Vec::new());
    for key in keys.chars() {
        if key != ' ' {
            session.push(Event::Press(if key == '\n' { Key::Enter } else { key.into() }));
        }
        for _ in 0..3 {
            session.run_for(secs(1.0) / FILM_FPS);
            frames.push(Sprite::from_frame(session.frame()));
        }
    }
    let length = secs(1.0) / FILM_FPS * frames.len() as u64;
    Animation::from(Clip::new(frames).fps(FILM_FPS as f64)).lasting(length)
}
