// A small side-scroller: hold Space or Up to fly, take the coins and miss the beams. Esc pauses.
//
// It runs in Node and Bun as it is, and in a page through `index.html`.

import {
  Action,
  Body,
  Burst,
  Camera,
  Clip,
  Game,
  group,
  line,
  Menu,
  Mover,
  Paint,
  Particles,
  rect,
  run,
  Sprite,
  Stage,
  text,
  Vec2,
} from "flipcell";

/** @typedef {import("flipcell").Tick} Tick */
/** @typedef {{ start: Vec2, end: Vec2 }} Beam */

// Lengths are in units, and speeds in units a second.
const WIDTH = 80;
const HEIGHT = 48;
const FLOOR = 44;
const HERO_FROM_LEFT = 14;
const RUN_SPEED = 34;
const GRAVITY = 110;
const THRUST = 230;
const FASTEST_CLIMB = 45;
const BETWEEN_BEAMS = 46;
const BEAM_HALF_LENGTH = 8;
const COINS_IN_A_ROW = 4;
const SAVE_VERSION = 1;
/** Further than anyone will fly. */
const FAR = 1e7;

const INKS = {
  h: "#f4f0ff",
  v: "#37e2ff",
  s: "#ff7043",
  p: "#8a93b8",
  b: "#3d3560",
  d: "#241845",
  y: "#ffcc33",
  o: "#d98b1f",
};
const TORSO = "..hhh.\n..hvv.\n.phhh.\nppsss.\nppssss\n";
/** @type {(legs: string) => Sprite} */
const heroWith = (legs) => Sprite.fromArt(TORSO + legs, INKS).withPivot(3, 7);
const RUNNING = new Clip([heroWith("..s.s.\n.h...h"), heroWith("...s..\n...hh.")], { fps: 9 });
const FLYING = heroWith("..ss..\n.hh...");
const COIN = new Clip(
  [".y.\nyoy\n.y.", ".y.\n.o.\n.y."].map((art) => Sprite.fromArt(art, INKS).withPivot(1.5, 1.5)),
  { fps: 5 },
);
const SKY = rect(WIDTH, HEIGHT).fill(Paint.linear([0, 0], [0, FLOOR], ["#120e2e", "#38205e", "#b0486b"]));

/** @type {(heights: number[], color: string) => Sprite} */
function skylineOf(heights, color) {
  const rows = Array.from({ length: FLOOR }, (_, y) =>
    heights.map((height) => (FLOOR - y <= height ? "#" : ".").repeat(6)).join(""),
  );
  return Sprite.fromArt(rows.join("\n"), { "#": color });
}
const FAR_TOWERS = skylineOf([16, 24, 19, 28, 14, 21, 26, 17, 12], "#44265f");
const NEAR_TOWERS = skylineOf([8, 8, 13, 0, 6, 15, 15, 0, 10, 5, 0], "#241845");
const PAVING = Sprite.fromArt("pppppppppppp\nbbbbbbbbbbbd\nbbbbbbbbbbbd\nbbbbbdbbbbbb", INKS);

const EXHAUST = new Burst(2, ["white", "#ffcc33", "#ff5a2a"], { direction: [80, 110], speed: [15, 35], life: 0.25 });
const GLINT = new Burst(8, ["white", "#ffcc33"], { life: 0.3 });
const BLAST = new Burst(60, ["white", "#37e2ff", "#5a3dff"], { speed: [10, 50], gravity: 60, life: 0.9 });
const FLOOR_AND_CEILING = [Body.rect([0, FLOOR + 5], [FAR, 10]), Body.rect([0, -5], [FAR, 10])];

class Jetpack extends Game {
  stage = new Stage(WIDTH, HEIGHT / 2, { background: "#120e2e" });
  actions = [Action.impulse("fly", ["space", "up"], 0.2)];
  saveName = "flipcell-small-jetpack";

  best = 0;
  flight = new Flight();
  /** @type {Menu<string> | undefined} */
  menu = new Menu("Jetpack\nHold Space to fly.", ["Play", "Quit"]);

  /** @param {import("flipcell").Save} save */
  restore(save) {
    this.best = Number(save.read(SAVE_VERSION));
  }

  /** @param {Tick} tick */
  tick(tick) {
    if (this.menu) {
      const item = this.menu.update(tick.input);
      if (item === "Quit") tick.quit();
      if (item === "Play") this.flight = new Flight();
      if (item) this.menu = undefined;
    } else if (tick.input.pressed("esc") || tick.input.lostFocus) {
      this.menu = new Menu("Paused", ["Go on", "Quit"]);
    } else {
      this.flight.tick(tick);
      if (this.flight.hasCrashed) this.end(tick);
    }
  }

  /** @param {Tick} tick */
  end(tick) {
    this.best = Math.max(this.best, this.flight.score);
    tick.save(SAVE_VERSION, this.best);
    this.menu = new Menu(`Zapped!\nYou took ${this.flight.score} coins.`, ["Play", "Quit"]);
  }

  /** @param {import("flipcell").View} view */
  render(view) {
    const score = text(` ${this.flight.score} coins `, { color: "gold" }).bold();
    const status = score.plus(text(` best ${this.best}`, { color: "#b8b0d8" })).pinned("top-left");
    return group([SKY, this.flight.render(view.time), status, this.menu?.render()]);
  }
}

/** One go, from the start to the crash. */
class Flight {
  hero = new Mover(Body.rect([HERO_FROM_LEFT, FLOOR - 3.5], [4, 7]));
  camera = new Camera([WIDTH, HEIGHT]);
  particles = new Particles();
  /** @type {Beam[]} */
  beams = [];
  /** @type {Vec2[]} */
  coins = [];
  builtUpTo = WIDTH;
  score = 0;
  hasCrashed = false;

  /** @param {Tick} tick */
  tick(tick) {
    this.fly(tick);
    const left = this.hero.feet.x - HERO_FROM_LEFT;
    this.camera.follow([left, 0]);
    if (this.builtUpTo < left + WIDTH + BEAM_HALF_LENGTH) this.build(tick.rng);
    this.beams = this.beams.filter((beam) => Math.max(beam.start.x, beam.end.x) > left - 2);
    this.coins = this.coins.filter((coin) => coin.x > left - 2);
    this.collide(tick);
  }

  /** @param {Tick} tick */
  fly(tick) {
    const { hero } = this;
    const isFlying = tick.input.held("fly");
    hero.velocity.x = RUN_SPEED;
    hero.velocity.y = Math.max(hero.velocity.y + (GRAVITY - (isFlying ? THRUST : 0)) * tick.dt, -FASTEST_CLIMB);
    hero.slide(FLOOR_AND_CEILING, tick.dt);
    if (isFlying) this.particles.emit(EXHAUST, hero.feet.plus([-2, -2]), tick.time);
  }

  /**
   * Adds a beam, and a row of coins after it.
   * @param {import("flipcell").Rng} rng
   */
  build(rng) {
    const middle = new Vec2(this.builtUpTo, rng.float(BEAM_HALF_LENGTH + 1, FLOOR - BEAM_HALF_LENGTH - 1));
    const arm = Vec2.fromDegrees(rng.pick([45, 90, 90, 135])).times(BEAM_HALF_LENGTH);
    this.beams.push({ start: middle.minus(arm), end: middle.plus(arm) });
    const height = rng.int(5, FLOOR - 4);
    for (let index = 0; index < COINS_IN_A_ROW; index++) this.coins.push(new Vec2(middle.x + 15 + 5 * index, height));
    this.builtUpTo += BETWEEN_BEAMS;
  }

  /** @param {Tick} tick */
  collide(tick) {
    const { body } = this.hero;
    const taken = this.coins.find((coin) => body.touches(Body.circle(coin, 2)));
    if (taken) {
      this.coins = this.coins.filter((coin) => coin !== taken);
      this.score += 1;
      this.particles.emit(GLINT, taken, tick.time);
      tick.play("coin");
    }
    if (this.beams.some(({ start, end }) => body.touches(Body.capsule(start, end, 0.5)))) {
      this.hasCrashed = true;
      this.particles.emit(BLAST, body.center, tick.time);
      this.camera.shake(3, tick.time);
      tick.play("explosion");
    }
  }

  /** @param {number} now */
  render(now) {
    const { camera, hero } = this;
    const glow = Math.floor(now * 12) % 2 === 0 ? "#37e2ff" : "#5a8dff";
    const beams = this.beams.map(({ start, end }) => [line(start, end, 3).fill(glow), line(start, end).fill("white")]);
    const coins = this.coins.map((coin) => COIN.at(now).at(coin));
    const pilot = !this.hasCrashed && (hero.isOnFloor ? RUNNING.at(now) : FLYING).at(hero.feet);
    return group([
      camera.backdrop(FAR_TOWERS, 0, 0.15, now),
      camera.backdrop(NEAR_TOWERS, 0, 0.4, now),
      camera.backdrop(PAVING, FLOOR, 1, now),
      camera.view([beams, coins, this.particles.render(now), pilot], now),
    ]);
  }
}

await run(new Jetpack());
