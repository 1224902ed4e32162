// The testkit's `same_game`, in JavaScript. In a page it puts the frames of its session in the body.

import * as fc from "flipcell";

const LEVEL =
  "....................\n....................\n.........##.........\n.@..................\n####################";
const STEPS_PER_TURN = 12;
const STEP = 1 / 64;

class SameGame extends fc.Game {
  stage = new fc.Stage(40, 10, { background: "#101828" });
  actions = [fc.Action.hold("left", ["left", "a"]), fc.Action.hold("right", ["right", "d"])];
  particles = new fc.Particles(3);
  rng = new fc.Rng(7);
  coin = new fc.Vec2(16, 13);
  coins = 0;
  turns = 0;

  constructor() {
    super();
    const brick = fc.Sprite.fromArt("aaab\naaab\nbbbb\nabaa", { a: "peru", b: "#402010" });
    this.map = fc.TileMap.fromText(LEVEL, [4, 4], { "#": new fc.Tile(brick, { solid: true }) });
    const frames = ["oo\noo\no.", "oo\noo\n.o"].map((art) => fc.Sprite.fromArt(art, { o: "aqua" }).withPivot(1, 3));
    const sheet = new fc.Sheet(frames, { clips: { idle: [0], walk: new fc.Clip([0, 1], { fps: 7 }) } });
    this.animator = new fc.Character(sheet, ["idle", "walk"], { on: { go: "walk", stop: "idle" } }).animator();
    this.hero = new fc.Mover(this.map.object("@").bounds);
    this.camera = new fc.Camera([40, 20], { bounds: this.map.bounds() });
  }

  get now() {
    return this.turns * STEPS_PER_TURN * STEP;
  }

  takeTurn(steering, jumps) {
    this.turns += 1;
    this.animator.send(steering ? "go" : "stop", this.now);
    if (jumps && this.hero.isOnFloor) this.hero.velocity.y = -40;
    for (let step = 0; step < STEPS_PER_TURN; step++) {
      this.hero.velocity.x = 30 * steering;
      this.hero.velocity.y += 120 * STEP;
      this.hero.slide(this.map, STEP);
      this.camera.centerOn(this.hero.feet, 0.25);
    }
    if (this.hero.body.touches(fc.Body.circle(this.coin, 2))) {
      this.coins += 1;
      this.particles.emit(new fc.Burst(20, ["white", "#ff4060"]), this.coin, this.now);
      this.coin = new fc.Vec2(this.rng.float(30, 70), this.rng.int(3, 12));
    }
  }

  tick(tick) {
    const { input } = tick;
    if (this.menu) {
      if (this.menu.update(input)) this.menu = undefined;
    } else if (input.pressed("p")) {
      this.menu = new fc.Menu("Paused", ["Go on", "Stay"]);
    } else if (input.pressed("q")) {
      tick.quit();
    } else if (input.keys.length > 0) {
      this.takeTurn(input.pressed("right") - input.pressed("left"), input.pressed("space"));
    }
  }

  render() {
    const { now } = this;
    const sky = fc.rect(40, 20).fill(fc.Paint.linear([0, 0], [0, 20], ["#101828", "#4060a0"]));
    const coin = fc
      .star(5, 2.5, 1)
      .rotate(this.turns * 10)
      .at(this.coin)
      .fill("gold");
    const world = [
      this.map.render(now),
      coin,
      this.animator.render(now).at(this.hero.feet),
      this.particles.render(now),
    ];
    const status = fc.text(`${this.coins} coins`).color("gold").bold().plus(` turn ${this.turns}`);
    return [sky, this.camera.view(world, now), status.pinned("top-left"), this.menu?.render()];
  }
}

if (globalThis.process?.argv.includes("play")) {
  await fc.run(new SameGame());
} else {
  const session = new fc.Session(new SameGame(), { size: [44, 12] });
  let frames = "";
  for (const key of ["d", "d", "right", "space", "d", "p", "down", "enter", "d", "a"]) {
    session.hold(key, 0.1);
    session.runFor(1);
    frames += session.frame() + session.frame().ansi;
  }
  if (globalThis.process) process.stdout.write(frames);
  else document.body.textContent = frames;
}
