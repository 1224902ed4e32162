// Sessions, replays, saves and the kit.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as fc from "flipcell";

const { Body, Session } = fc;

class Walker extends fc.Game {
  x = 0;

  tick(tick) {
    this.x += 4 * tick.input.axis("a", "d") * tick.dt;
  }

  render() {
    return fc.rect(1, 2).at(Math.round(this.x), 0).fill("white");
  }
}

/** A session of a game that has only this for a tick. */
const sessionOf = (tick, settings) => new Session({ tick, render: () => [], ...settings });

function makeMap() {
  const wall = new fc.Tile(fc.Sprite.fromArt("x", { x: "white" }), { solid: true, className: "wall" });
  return fc.TileMap.fromText("@#.\n.#.\n...", [1, 1], { "#": wall });
}

test("a held key moves the walker", () => {
  const session = new Session(new Walker(), { size: [8, 1] });
  session.hold("d", 1);
  session.runFor(5);
  assert.deepEqual([String(session.frame()), session.time], ["    █\n", 6]);
});

test("a click is at a point of the stage", () => {
  const heard = [];
  const session = sessionOf(({ input }) => heard.push(input.pressed("mouse-left"), ...input.mouse), {
    wantsMouse: true,
  });
  session.click(3, 2);
  session.step();
  assert.deepEqual(heard, [true, 3.5, 5]);
});

test("sounds are heard by name", () => {
  const session = sessionOf((tick) =>
    tick.play(fc.Sound.tone("saw", 440, 1).followedBy(new fc.Sound("hit")).withName("mine")),
  );
  session.step();
  assert.deepEqual(session.takeSounds(), ["mine"]);
});

test("a save comes back", () => {
  const data = { best: 2 ** 53 - 1, version: [0.1, null, "漢"] };
  const session = sessionOf((tick) => tick.save(2, data), { saveName: "small" });
  session.step();
  assert.deepEqual([session.saved.version, session.saved.read(2)], [2, data]);
});

test("a game that would overwrite its save unread does not start", async () => {
  const forgetful = Object.assign(new Walker(), { saveName: "forgetful" });
  await assert.rejects(fc.run(forgetful), /never reads its save; add the method restore/);
});

test("a replay notices another member of a set", () => {
  const gameWith = (square) => Object.assign(new Walker(), { visited: new Set([0, square]) });
  const session = new Session(gameWith(2));
  session.runFor(1);
  assert.throws(() => new Session(gameWith(3), { replay: session.recording() }).runToEnd(), /diverges/);
});

test("what would not come back is not saved", () => {
  for (const data of [new Map(), new Set(), Infinity, 1n, new Date(), new Uint8Array(), new fc.Vec2()]) {
    assert.throws(() => new fc.Save(1, { data }), /what JSON holds/);
  }
});

test("a menu gives the item that is chosen", () => {
  const menu = new fc.Menu("Size", [1, 2]);
  let chosen;
  const session = sessionOf((tick) => (chosen = menu.update(tick.input)));
  session.runFor(1);
  session.tap("ArrowDown");
  session.tap("Enter");
  session.step();
  assert.equal(chosen, 2);
});

test("a field gives what is typed", () => {
  const field = new fc.TextField("Name", 8);
  let name;
  const session = sessionOf((tick) => (name = field.update(tick.input)));
  session.runFor(1);
  session.typeText("Zoë\n");
  session.step();
  assert.equal(name, "Zoë");
});

test("a mistake in a game says what to write", () => {
  for (const [wrong, message] of [
    [() => sessionOf((tick) => tick.input.pressed("spcae")).step(), /did you mean "space"/],
    [() => sessionOf((tick) => tick.input.mouse).step(), /wantsMouse/],
    [() => sessionOf(async () => {}).step(), /cannot be async/],
    [() => sessionOf(() => {}, { render: () => {} }).frame(), /Game.render: what it returns must be a picture/],
    [() => sessionOf(() => {}, { stage: 2 }), /stage must be an instance of Stage/],
    [() => new Session(Walker), /as in new Walker\(\)/],
    [() => new Session({ update() {} }), /this has no tick/],
  ]) {
    assert.throws(wrong, { name: "FlipcellError", message });
  }
});

test("a replay is filmed", async () => {
  const session = new Session(new Walker(), { size: [8, 1] });
  session.hold("d", 1);
  const still = await new fc.Replay(String(session.recording())).toBytes(Walker, "txt", { at: 0.5 });
  assert.equal(Buffer.from(still).toString(), "  █\n");
});

test("a game with other random numbers is not filmed wrongly", async () => {
  class Drunk extends Walker {
    tick() {
      this.x += Math.random();
    }
  }
  const session = new Session(new Drunk());
  session.runFor(1);
  await assert.rejects(
    session.recording().toBytes(() => new Drunk(), "gif"),
    /diverges.*tick.rng/,
  );
});

test("a ball bounces where it first touches", () => {
  const hit = Body.circle([5, 20], 1).sweep([0, -32], Body.rect([5, 2], [8, 2]));
  assert.deepEqual([hit.share, new fc.Vec2(0, -32).bounced(hit.normal).y], [0.5, 32]);
});

test("a mover lands on a platform", () => {
  const mover = new fc.Mover(new fc.Bounds([0, 0], [2, 2]));
  mover.velocity.y = 100;
  mover.slide([Body.rect([0, 11], [9, 2]).oneWay()], 1);
  assert.deepEqual([mover.isOnFloor, Math.round(mover.feet.y), mover.velocity.y], [true, 10, 0]);
});

test("a picture stays where the camera was", () => {
  const camera = new fc.Camera([2, 2]);
  const seen = camera.view("abc", 0);
  camera.follow([1, 0]);
  const frames = [seen, camera.view("abc", 0)].map((scene) => new fc.Show(scene, { size: [2, 1] }).frame());
  assert.equal(frames.join(""), "ab\nbc\n");
});

test("a path goes around a wall", () => {
  const map = makeMap();
  assert.equal(fc.findPath([0, 0], [2, 1], (square) => map.isOpen(square)).join(" "), "0,1 0,2 1,2 2,2 2,1");
});

test("a tile is removed", () => {
  const map = makeMap();
  assert.deepEqual([map.removeTile("ground", [1, 0]).className, map.isOpen([1, 0])], ["wall", true]);
});

test("Tiled's map opens with its objects", async () => {
  const level = await fc.TileMap.open("level.tmx");
  assert.ok(level.bounds().contains(level.object("hero").bounds.center));
});

test("a seed gives the same numbers in every language", () => {
  const rng = new fc.Rng(1);
  const items = [1, 2, 3, 4];
  rng.shuffle(items);
  assert.deepEqual([items, rng.pick([..."abc"]), rng.int(0, 100)], [[1, 2, 4, 3], "b", 44]);
});

test("a session too needs a name to save", () => {
  assert.throws(() => sessionOf((tick) => tick.save(1, {})).step(), /nowhere to save/);
});

test("a replay notices a mover that goes another way", () => {
  const gameAt = (x) => Object.assign(new Walker(), { hero: new fc.Mover(Body.circle([x, 0], 1)) });
  const session = new Session(gameAt(1));
  session.runFor(2);
  assert.throws(() => new Session(gameAt(2), { replay: session.recording() }).runToEnd(), /repeats only if/);
});
