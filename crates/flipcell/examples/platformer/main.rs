//! Fox Run: a platformer on a Tiled map. The manual's page on the game kit builds it step by step.

use flipcell::game::{Body, Camera, Menu, Mover, Save, SaveStatus, Screens, TextField};
use flipcell::{Result, import, map::TileMap, prelude::*, save::SaveFile, scenefile::SceneFile};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/platformer");
const VIEW: Vec2 = vec2(240.0, 144.0);
const GRAVITY: f64 = 620.0;
const JUMP_SPEED: f64 = 255.0;
const RUN_SPEED: f64 = 85.0;
const SLIME_SPEED: f64 = 20.0;

struct Run {
    hero: Mover,
    slimes: Vec<Mover>,
    coins: Vec<Bounds>,
    camera: Camera,
    score: u32,
}

impl Run {
    fn new(map: &TileMap) -> Self {
        let all = |class| map.objects().iter().filter(move |thing| thing.class() == class).map(|thing| thing.bounds());
        let hero = Mover::new(all("hero").next().unwrap_or_default());
        let mut camera = Camera::new().with_size(VIEW).with_bounds(map.bounds());
        camera.center_on(hero.feet(), 1.0);
        Self { hero, slimes: all("slime").map(Mover::new).collect(), coins: all("coin").collect(), camera, score: 0 }
    }

    /// Takes one step, and says how the run has ended, if it has.
    fn tick(&mut self, map: &TileMap, tick: &Tick) -> Option<(&'static str, Sound)> {
        self.hero.velocity.x = RUN_SPEED * tick.input().axis("left", "right");
        self.hero.velocity.y += GRAVITY * tick.dt();
        if tick.input().held("jump") && self.hero.is_on_floor() {
            self.hero.velocity.y = -JUMP_SPEED;
            tick.play(Sound::jump());
        }
        let left_edge = Body::rect((-8, 0), (16, 1000));
        self.hero.slide(&(map, left_edge), tick.dt());
        self.camera.center_on(self.hero.feet(), 0.15);

        for slime in &mut self.slimes {
            let heading = if slime.wall() == 0.0 { slime.velocity.x.signum() } else { -slime.wall() };
            let has_floor_ahead = !map.is_open(map.square_at(slime.feet() + vec2(7.0 * heading, 1.0)));
            slime.velocity.x = SLIME_SPEED * if has_floor_ahead { heading } else { -heading };
            slime.slide(map, tick.dt());
        }
        let hero = self.hero.body;
        for _ in self.coins.extract_if(.., |coin| coin.overlaps(hero.bounds())) {
            self.score += 1;
            tick.play(Sound::coin());
        }
        for _ in self.slimes.extract_if(.., |slime| slime.body.touches(&hero)) {
            let is_falling = self.hero.velocity.y > 0.0;
            if !is_falling {
                return Some(("A slime got you", Sound::lose()));
            }
            self.hero.velocity.y = -JUMP_SPEED * 0.7;
            self.score += 3;
            tick.play(Sound::hit());
        }
        let is_in = |class| map.tiles_at(hero.center()).any(|tile| tile.class() == class);
        if is_in("spikes") || hero.center().y > map.bounds().max.y {
            return Some(("Ouch", Sound::lose()));
        }
        (hero.center().x > map.bounds().max.x - 32.0).then(|| ("You made it!", Sound::win()))
    }
}

enum Screen {
    Playing,
    Menu(Menu),
    Naming(TextField),
}

struct FoxRun {
    map: TileMap,
    fox: Animator,
    slime: Clip<Sprite>,
    coin: Clip<Sprite>,
    screens: Screens<Screen>,
    run: Run,
    best: (u32, String),
}

fn menu(title: impl Into<String>, first_item: &'static str) -> Screen {
    Screen::Menu(Menu::new(title, [first_item, "Quit"]))
}

impl FoxRun {
    fn play(&mut self, tick: &Tick) {
        let now = tick.time();
        if let Some((ending, sound)) = self.run.tick(&self.map, tick) {
            tick.play(sound);
            let title = format!("{ending}\nYou scored {}", self.run.score);
            let naming = Screen::Naming(TextField::new(format!("{title}, a new best. Your name?"), 16));
            self.screens.push(if self.run.score > self.best.0 { naming } else { menu(title, "Play") }, now);
        } else if tick.input().pressed(Key::Esc) || tick.input().pressed('p') {
            self.screens.push(menu("Paused", "Go on"), now);
        }
        let hero = &self.run.hero;
        let on_foot = if hero.velocity.x == 0.0 { "idle" } else { "run" };
        self.fox.set_state(if hero.is_on_floor() { on_foot } else { "jump" }, now);
        if hero.velocity.x != 0.0 {
            self.fox.face(if hero.velocity.x < 0.0 { Facing::Left } else { Facing::Right });
        }
    }
}

impl Game for FoxRun {
    fn stage(&self) -> Stage {
        let stage = Stage::window().with_extent(VIEW).with_scale(flipcell::Scale::Fit);
        stage.with_graphics(flipcell::Graphics::On)
    }

    fn actions(&self) -> Vec<Action> {
        // Without key releases, a tap is one step, and running carries on through one jump.
        let run = |name, key, other| Action::impulse(name, [key], millis(250)).carry(millis(850)).ended_by(other);
        let jump = Action::impulse("jump", [Key::SPACE, Key::Up], millis(120));
        vec![run("left", Key::Left, "right"), run("right", Key::Right, "left"), jump]
    }

    fn restore(&mut self, save: &Save) -> Result<()> {
        self.best = save.read(1)?;
        Ok(())
    }

    fn tick(&mut self, tick: &mut Tick) {
        match self.screens.top_mut() {
            Screen::Playing => self.play(tick),
            Screen::Menu(menu) => match menu.update(tick.input()) {
                Some("Play") => {
                    self.run = Run::new(&self.map);
                    self.screens.replace(Screen::Playing, tick.time());
                }
                Some("Go on") => _ = self.screens.pop(tick.time()),
                Some(_) => tick.quit(),
                None => {}
            },
            Screen::Naming(field) => {
                if let Some(name) = field.update(tick.input()) {
                    self.best = (self.run.score, name);
                    tick.save(1, &self.best);
                    *self.screens.top_mut() = menu("Well done!", "Play");
                }
            }
        }
    }

    fn render(&self, view: &View) -> Scene {
        let now = view.time();
        let run = &self.run;
        let sky = rect(VIEW.x, VIEW.y).fill(self.map.background());
        let coins = run.coins.iter().map(|coin| Scene::from(self.coin.at(now)).at(coin.center()));
        let slimes = run.slimes.iter().map(|slime| Scene::from(self.slime.at(now)).at(slime.feet()));
        let world = group![self.map.render(now), group(coins), group(slimes), self.fox.render(now).at(run.hero.feet())];
        let (best, holder) = &self.best;
        let trouble = if view.save_status() == SaveStatus::Failed { "(not saved) " } else { "" };
        let hud = text(format!(" Score {}   Best {best} {holder} {trouble}", run.score)).color(Color::WHITE);
        let screens = self.screens.render(now, |screen| match screen {
            Screen::Playing => Scene::EMPTY,
            Screen::Menu(menu) => menu.render(),
            Screen::Naming(field) => field.render(),
        });
        group![sky, run.camera.view(world, now), hud.background(Color::BLACK).pinned(Anchor::TopLeft), screens]
    }
}

pub(crate) fn open(folder: &str) -> Result<impl Game + use<>> {
    let map = import::open_map(format!("{folder}/level.tmx"))?;
    let art = SceneFile::open(format!("{folder}/art.toml"))?;
    Ok(FoxRun {
        fox: art.character("hero")?.animator(),
        slime: art.sheet("slime")?.all(),
        coin: art.sheet("coin")?.clip("spin")?,
        screens: Screens::new(menu("FOX RUN\nArrows run, Space jumps, Esc pauses", "Play")),
        run: Run::new(&map),
        best: (0, String::new()),
        map,
    })
}

/// Another copy of the game may have saved a better score since this one started.
fn higher(stored: &Save, new: &Save) -> Result<Save> {
    let score = |save: &Save| save.read::<(u32, String)>(1).map(|best| best.0);
    Ok(if score(stored)? > score(new)? { stored.clone() } else { new.clone() })
}

fn main() -> Result<()> {
    let game = open(FOLDER)?;
    let best = SaveFile::of_user("fox-run", "best")?.with_merge(higher).forgiving(flipcell::term::log);
    flipcell::run(Session::from(game).with_save_file(best)?)?;
    Ok(())
}
