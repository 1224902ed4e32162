//! Fox Run: a platformer on a Tiled map, with a camera, menus, sound and a saved best score.
//!
//! Run it with `cargo run -p flipcell --example platformer --all-features`. `docs/kit.md` builds it step by step.

use flipcell::game::{Body, Camera, Input, Menu, Mover, Save, SaveStatus, Screens, TextField};
use flipcell::map::TileMap;
use flipcell::prelude::*;
use flipcell::save::SaveFile;
use flipcell::scenefile::SceneFile;
use flipcell::{Graphics, Result, Scale, import};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/platformer");

// Lengths are in units, which are the pixels of the art. Speeds are in units a second.
const VIEW_SIZE: Vec2 = vec2(240.0, 144.0);
const GRAVITY: f64 = 620.0;
const RUN_SPEED: f64 = 85.0;
const JUMP_SPEED: f64 = 255.0;
/// How fast the hero leaves a slime that he has landed on.
const BOUNCE_SPEED: f64 = JUMP_SPEED * 0.7;
const SLIME_SPEED: f64 = 20.0;
/// How far in front of its feet a slime looks for floor.
const SLIME_LOOK_AHEAD: f64 = 7.0;
/// The run is won within this distance of the map's right edge.
const GOAL_WIDTH: f64 = 32.0;
/// The share of the way to the hero that the camera moves in each tick.
const CAMERA_CATCH_UP: f64 = 0.15;

const COIN_SCORE: u32 = 1;
const SLIME_SCORE: u32 = 3;
const NAME_COLUMNS: u16 = 16;

// These matter only where the terminal reports no key releases.
/// How long one tap of an arrow runs for.
const STEP_TIME: Time = millis(250);
/// How long running carries on after another key has ended the arrow's repeats: enough for one jump.
const CARRY_TIME: Time = millis(850);
/// How long one tap of a jump key counts as held.
const JUMP_TAP_TIME: Time = millis(120);

/// What is saved: the best score, and the name of the player who made it.
type SavedBest = (u32, String);
/// A change to `SavedBest` needs a new version, so that older files can be told apart.
const SAVE_VERSION: u32 = 1;

/// How a run has ended.
struct Ending {
    message: &'static str,
    sound: Sound,
}

/// One attempt at the level.
struct Run {
    hero: Mover,
    slimes: Vec<Mover>,
    coins: Vec<Bounds>,
    camera: Camera,
    score: u32,
}

impl Run {
    fn new(map: &TileMap) -> Self {
        let hero_box = boxes_of_class(map, "hero").next().unwrap_or_default();
        let hero = Mover::new(hero_box);
        let slimes = boxes_of_class(map, "slime").map(Mover::new).collect();
        let coins = boxes_of_class(map, "coin").collect();

        let mut camera = Camera::new().with_size(VIEW_SIZE).with_bounds(map.bounds());
        // It goes the whole way at once, so that the run starts with the hero in view.
        camera.center_on(hero.feet(), 1.0);
        Self { hero, slimes, coins, camera, score: 0 }
    }

    /// Takes one step, and says how the run has ended, if it has.
    fn tick(&mut self, map: &TileMap, tick: &Tick) -> Option<Ending> {
        self.move_hero(map, tick);
        self.camera.center_on(self.hero.feet(), CAMERA_CATCH_UP);
        for slime in &mut self.slimes {
            move_slime(slime, map, tick);
        }
        self.collect_coins(tick);
        if let Some(ending) = self.meet_slimes(tick) {
            return Some(ending);
        }
        ending_at(self.hero.body.center(), map)
    }

    fn move_hero(&mut self, map: &TileMap, tick: &Tick) {
        self.hero.velocity.x = RUN_SPEED * tick.input().axis("left", "right");
        self.hero.velocity.y += GRAVITY * tick.dt();
        if tick.input().held("jump") && self.hero.is_on_floor() {
            self.hero.velocity.y = -JUMP_SPEED;
            tick.play(Sound::jump());
        }
        // An unseen wall keeps him from running off the left of the map.
        let left_wall = Body::rect((-8, 0), (16, 1000));
        self.hero.slide(&(map, left_wall), tick.dt());
    }

    fn collect_coins(&mut self, tick: &Tick) {
        let hero_box = self.hero.body.bounds();
        for _coin in self.coins.extract_if(.., |coin| coin.overlaps(hero_box)) {
            self.score += COIN_SCORE;
            tick.play(Sound::coin());
        }
    }

    /// Landing on a slime squashes it. Touching it in any other way ends the run.
    fn meet_slimes(&mut self, tick: &Tick) -> Option<Ending> {
        let hero_body = self.hero.body;
        for _slime in self.slimes.extract_if(.., |slime| slime.body.touches(&hero_body)) {
            let is_falling = self.hero.velocity.y > 0.0;
            if !is_falling {
                return Some(Ending { message: "A slime got you", sound: Sound::lose() });
            }
            self.hero.velocity.y = -BOUNCE_SPEED;
            self.score += SLIME_SCORE;
            tick.play(Sound::hit());
        }
        None
    }
}

/// The boxes of the objects that were given this class in the map's editor.
fn boxes_of_class(map: &TileMap, class: &str) -> impl Iterator<Item = Bounds> {
    let objects = map.objects().iter().filter(move |object| object.class() == class);
    objects.map(|object| object.bounds())
}

/// A slime walks on until it meets a wall or the end of its floor, and then turns round.
fn move_slime(slime: &mut Mover, map: &TileMap, tick: &Tick) {
    // A direction is -1 for left and 1 for right. `wall` gives the side that it touches, or 0.
    let is_at_wall = slime.wall() != 0.0;
    let direction = if is_at_wall { -slime.wall() } else { slime.velocity.x.signum() };

    let point_ahead = slime.feet() + vec2(SLIME_LOOK_AHEAD * direction, 1.0);
    let has_floor_ahead = !map.is_open(map.square_at(point_ahead));
    let safe_direction = if has_floor_ahead { direction } else { -direction };

    slime.velocity.x = SLIME_SPEED * safe_direction;
    slime.slide(map, tick.dt());
}

/// How the run ends for a hero whose centre is at this point, if it does.
fn ending_at(point: Vec2, map: &TileMap) -> Option<Ending> {
    let is_on_spikes = map.tiles_at(point).any(|tile| tile.class() == "spikes");
    let has_fallen_out = point.y > map.bounds().max.y;
    let has_reached_goal = point.x > map.bounds().max.x - GOAL_WIDTH;
    if is_on_spikes || has_fallen_out {
        Some(Ending { message: "Ouch", sound: Sound::lose() })
    } else if has_reached_goal {
        Some(Ending { message: "You made it!", sound: Sound::win() })
    } else {
        None
    }
}

/// Screens are kept in a stack. The top one takes the keys.
enum Screen {
    Playing,
    Menu(Menu),
    Paused(Menu),
    NameEntry(TextField),
}

/// Every menu has two items: this one, and Quit.
fn menu_screen(title: impl Into<String>, first_item: &'static str) -> Screen {
    Screen::Menu(Menu::new(title, [first_item, "Quit"]))
}

/// The keys that pause also go on again.
fn has_pause_key(input: &Input) -> bool {
    input.pressed(Key::Esc) || input.pressed('p')
}

fn render_screen(screen: &Screen) -> Scene {
    match screen {
        // The level is drawn under every screen, so this one adds nothing.
        Screen::Playing => Scene::EMPTY,
        Screen::Menu(menu) | Screen::Paused(menu) => menu.render(),
        Screen::NameEntry(field) => field.render(),
    }
}

/// The whole game: its art, its screens, and the latest run.
struct FoxRun {
    map: TileMap,
    fox: Animator,
    slime: Clip<Sprite>,
    coin: Clip<Sprite>,
    screens: Screens<Screen>,
    run: Run,
    best_score: u32,
    best_name: String,
}

impl FoxRun {
    fn play(&mut self, tick: &Tick) {
        let wants_pause = has_pause_key(tick.input()) || tick.input().lost_focus();
        if let Some(ending) = self.run.tick(&self.map, tick) {
            self.end_run(ending, tick);
        } else if wants_pause {
            self.screens.push(Screen::Paused(Menu::new("Paused", ["Go on", "Quit"])), tick.time());
        }
        self.animate_fox(tick.time());
    }

    fn end_run(&mut self, ending: Ending, tick: &Tick) {
        tick.play(ending.sound);
        let title = format!("{}\nYou scored {}", ending.message, self.run.score);
        let screen = if self.run.score > self.best_score {
            let question = format!("{title}, a new best. Your name?");
            Screen::NameEntry(TextField::new(question, NAME_COLUMNS))
        } else {
            menu_screen(title, "Play")
        };
        self.screens.push(screen, tick.time());
    }

    /// Makes the fox's picture follow what the hero's body is doing.
    fn animate_fox(&mut self, now: Time) {
        let hero = &self.run.hero;
        let is_moving = hero.velocity.x != 0.0;
        let state = if !hero.is_on_floor() {
            "jump"
        } else if is_moving {
            "run"
        } else {
            "idle"
        };
        self.fox.set_state(state, now);

        // At rest, he goes on facing the way that he last ran.
        if is_moving {
            let facing = if hero.velocity.x < 0.0 { Facing::Left } else { Facing::Right };
            self.fox.face(facing);
        }
    }

    fn choose(&mut self, item: &str, tick: &Tick) {
        match item {
            "Play" => {
                self.run = Run::new(&self.map);
                self.screens.replace(Screen::Playing, tick.time());
            }
            "Go on" => {
                self.screens.pop(tick.time());
            }
            _ => tick.quit(),
        }
    }

    fn save_best(&mut self, name: String, tick: &Tick) {
        self.best_score = self.run.score;
        self.best_name = name;
        let best: SavedBest = (self.best_score, self.best_name.clone());
        tick.save(SAVE_VERSION, &best);
        *self.screens.top_mut() = menu_screen("Well done!", "Play");
    }

    /// The whole level, in the map's own coordinates.
    fn render_world(&self, now: Time) -> Scene {
        let tiles = self.map.render(now);
        let coins = self.run.coins.iter().map(|coin| Scene::from(self.coin.at(now)).at(coin.center()));
        let slimes = self.run.slimes.iter().map(|slime| Scene::from(self.slime.at(now)).at(slime.feet()));
        let fox = self.fox.render(now).at(self.run.hero.feet());
        group![tiles, coins, slimes, fox]
    }

    fn render_status_line(&self, view: &View) -> Scene {
        let warning = if view.save_status() == SaveStatus::Failed { "(not saved) " } else { "" };
        let status = format!(" Score {}   Best {} {} {warning}", self.run.score, self.best_score, self.best_name);
        text(status).color(Color::WHITE).background(Color::BLACK).pinned(Anchor::TopLeft)
    }

    /// While a menu is open, a line says what to press. A touch screen has buttons in place of keys.
    fn render_hint(&self, view: &View) -> Option<Scene> {
        let hint = match (self.screens.top(), view.is_touch_screen()) {
            (Screen::Playing, _) | (Screen::NameEntry(_), false) => return None,
            (Screen::NameEntry(_), true) => " Tap the box to type, and then Enter ",
            (_, true) => " Arrows run, Jump jumps, Esc pauses ",
            (_, false) => " Arrows run, Space jumps, Esc pauses ",
        };
        Some(text(hint).color(Color::WHITE).background(Color::BLACK).pinned(Anchor::Bottom))
    }
}

/// Without key releases, a tap is one step, and running carries on through one jump.
fn run_action(name: &'static str, key: Key) -> Action {
    Action::impulse(name, [key], STEP_TIME).carry(CARRY_TIME)
}

impl Game for FoxRun {
    fn stage(&self) -> Stage {
        Stage::window().with_extent(VIEW_SIZE).with_scale(Scale::Fit).with_graphics(Graphics::On)
    }

    fn actions(&self) -> Vec<Action> {
        vec![
            run_action("left", Key::Left).ended_by("right"),
            run_action("right", Key::Right).ended_by("left"),
            Action::impulse("jump", [Key::Space, Key::Up], JUMP_TAP_TIME),
        ]
    }

    fn restore(&mut self, save: &Save) -> Result<()> {
        (self.best_score, self.best_name) = save.read::<SavedBest>(SAVE_VERSION)?;
        Ok(())
    }

    fn tick(&mut self, tick: &mut Tick) {
        match self.screens.top_mut() {
            Screen::Playing => self.play(tick),
            Screen::Paused(_) if has_pause_key(tick.input()) => self.choose("Go on", tick),
            Screen::Menu(menu) | Screen::Paused(menu) => {
                if let Some(item) = menu.update(tick.input()) {
                    self.choose(item, tick);
                }
            }
            Screen::NameEntry(field) => {
                if let Some(name) = field.update(tick.input()) {
                    self.save_best(name, tick);
                } else if field.is_cancelled() {
                    self.save_best(String::new(), tick);
                }
            }
        }
    }

    fn render(&self, view: &View) -> Scene {
        let now = view.time();
        let sky = rect(VIEW_SIZE.x, VIEW_SIZE.y).fill(self.map.background());
        let world = self.run.camera.view(self.render_world(now), now);
        let status_line = self.render_status_line(view);
        let screens = self.screens.render(now, render_screen);
        group![sky, world, status_line, self.render_hint(view), screens]
    }
}

/// Loads the level and the art, and gives the game at its title screen.
pub(crate) fn open(folder: &str) -> Result<impl Game + use<>> {
    let map = import::open_map(format!("{folder}/level.tmx"))?;
    let art = SceneFile::open(format!("{folder}/art.toml"))?;
    let title_screen = menu_screen("FOX RUN", "Play");
    Ok(FoxRun {
        fox: art.character("hero")?.animator(),
        slime: art.sheet("slime")?.all(),
        coin: art.sheet("coin")?.clip("spin")?,
        screens: Screens::new(title_screen),
        run: Run::new(&map),
        best_score: 0,
        best_name: String::new(),
        map,
    })
}

fn saved_score(save: &Save) -> Result<u32> {
    let (score, _name) = save.read::<SavedBest>(SAVE_VERSION)?;
    Ok(score)
}

/// Another copy of the game may have saved a better score since this one started.
fn keep_higher_score(stored: &Save, new: &Save) -> Result<Save> {
    let higher = if saved_score(stored)? > saved_score(new)? { stored } else { new };
    Ok(higher.clone())
}

fn main() -> Result<()> {
    let game = open(FOLDER)?;
    let save_file = SaveFile::of_user("fox-run", "best")?
        .with_merge(keep_higher_score)
        // Trouble with the file is logged, and does not stop the game.
        .forgiving(flipcell::term::log);
    let session = Session::from(game).with_save_file(save_file)?;
    flipcell::run(session)?;
    Ok(())
}
