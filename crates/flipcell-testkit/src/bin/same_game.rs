//! A game that uses most of the kit, which `.ci/hosts` has in Python and JavaScript too: `same_game session|play`.
//!
//! Its world moves only in turns, and has its own clock, so that a terminal's timing cannot change its frames.

use flipcell::game::{Body, Burst, Camera, Menu, Mover, Particles};
use flipcell::map::{Tile, TileMap};
use flipcell::prelude::*;
use flipcell::{Encoder, Result};

const LEVEL: &str =
    "....................\n....................\n.........##.........\n.@..................\n####################";
const STEPS_PER_TURN: u32 = 12;
const STEP: f64 = 1.0 / 64.0;

struct SameGame {
    map: TileMap,
    hero: Mover,
    animator: Animator,
    camera: Camera,
    particles: Particles,
    rng: Rng,
    coin: Vec2,
    coins: u32,
    turns: u32,
    menu: Option<Menu>,
}

impl SameGame {
    fn new() -> Result<Self> {
        let brick = Sprite::from_art("aaab\naaab\nbbbb\nabaa", &[('a', "peru".parse()?), ('b', "#402010".parse()?)])?;
        let map = TileMap::from_text(LEVEL, (4, 4), &[('#', Tile::new(brick).solid())])?;
        let frame = |art| Ok(Sprite::from_art(art, &[('o', "aqua".parse()?)])?.with_pivot((1, 3)));
        let frames: Result<Vec<Sprite>> = ["oo\noo\no.", "oo\noo\n.o"].into_iter().map(frame).collect();
        let sheet =
            Sheet::new(frames?).with_clip("idle", Clip::new([0]))?.with_clip("walk", Clip::new([0, 1]).fps(7.0))?;
        let character =
            Character::builder(sheet).state("idle").state("walk").on("go", "walk").on("stop", "idle").build()?;
        Ok(Self {
            hero: Mover::new(map.object("@")?.bounds()),
            animator: character.animator(),
            camera: Camera::new().with_size((40, 20)).with_bounds(map.bounds()),
            particles: Particles::new(3),
            rng: Rng::new(7),
            coin: vec2(16.0, 13.0),
            coins: 0,
            turns: 0,
            menu: None,
            map,
        })
    }

    fn now(&self) -> Time {
        secs(f64::from(self.turns * STEPS_PER_TURN) * STEP)
    }

    fn take_turn(&mut self, steering: f64, jumps: bool) {
        self.turns += 1;
        self.animator.send(if steering == 0.0 { "stop" } else { "go" }, self.now());
        if jumps && self.hero.is_on_floor() {
            self.hero.velocity.y = -40.0;
        }
        for _ in 0..STEPS_PER_TURN {
            self.hero.velocity.x = 30.0 * steering;
            self.hero.velocity.y += 120.0 * STEP;
            self.hero.slide(&self.map, STEP);
            self.camera.center_on(self.hero.feet(), 0.25);
        }
        if self.hero.body.touches(&Body::circle(self.coin, 2.0)) {
            self.coins += 1;
            self.particles.emit(Burst::new(20, [Color::hex(0xffffff), Color::hex(0xff4060)]), self.coin, self.now());
            self.coin = vec2(self.rng.float(30.0..70.0), self.rng.int(3..12).into());
        }
    }
}

impl Game for SameGame {
    fn stage(&self) -> Stage {
        Stage::new(40, 10).with_background(Color::hex(0x101828))
    }

    fn actions(&self) -> Vec<Action> {
        vec![Action::hold("left", [Key::Left, Key::Char('a')]), Action::hold("right", [Key::Right, Key::Char('d')])]
    }

    fn tick(&mut self, tick: &mut Tick) {
        let input = tick.input();
        if let Some(menu) = &mut self.menu {
            if menu.update(input).is_some() {
                self.menu = None;
            }
        } else if input.pressed('p') {
            self.menu = Some(Menu::new("Paused", ["Go on", "Stay"]));
        } else if input.pressed('q') {
            tick.quit();
        } else if !input.keys().is_empty() {
            self.take_turn(
                f64::from(input.pressed("right")) - f64::from(input.pressed("left")),
                input.pressed(Key::Space),
            );
        }
    }

    fn render(&self, _: &View) -> Scene {
        let now = self.now();
        let sky = rect(40.0, 20.0).fill(Paint::linear((0, 0), (0, 20), [Color::hex(0x101828), Color::hex(0x4060a0)]));
        let coin = star(5, 2.5, 1.0).rotate(f64::from(self.turns) * 10.0).at(self.coin).fill(Color::hex(0xffd700));
        let world = group![
            self.map.render(now),
            coin,
            self.animator.render(now).at(self.hero.feet()),
            self.particles.render(now)
        ];
        let status =
            text(format!("{} coins", self.coins)).color(Color::hex(0xffd700)).bold() + format!(" turn {}", self.turns);
        group![sky, self.camera.view(world, now), status.pinned(Anchor::TopLeft), self.menu.as_ref().map(Menu::render)]
    }
}

fn main() -> Result<()> {
    if std::env::args().any(|word| word == "play") {
        return flipcell::run(SameGame::new()?).map(drop);
    }
    let mut session = Session::new(SameGame::new()?, (44, 12));
    for key in ["d", "d", "right", "space", "d", "p", "down", "enter", "d", "a"] {
        session.hold(key.parse::<Key>()?, secs(0.1));
        session.run_for(secs(1.0));
        let mut lines = Vec::new();
        Encoder::new().encode_lines(session.frame(), &mut lines);
        print!("{}{}", session.frame(), String::from_utf8_lossy(&lines));
    }
    Ok(())
}
