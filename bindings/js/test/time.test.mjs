// Animations, clips, characters, shows and their exports.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";

import * as fc from "flipcell";

const { Animation, Clip, Show, State, text, tween } = fc;
const folder = mkdtempSync(`${tmpdir()}/flipcell-`);
after(() => rmSync(folder, { recursive: true }));

function makeCharacter() {
  const frames = ["i", "1", "2", "x"].map((letter) => fc.Sprite.fromText(letter));
  const sheet = new fc.Sheet(frames, { fps: 2, clips: { idle: [0], walk: [1, 2], dead: new Clip([3]) } });
  const walk = new State("walk", {
    markers: { step: 1 },
    on: { stop: new fc.Transition("idle", { atCycleEnd: true }) },
  });
  const states = [new State("idle", { on: { go: "walk" } }), walk, new State("dead", { isFinal: true })];
  return new fc.Character(sheet, states, { on: { hit: "dead" } });
}

test("each change of time gives its value", () => {
  const rise = tween(0, 8, 2);
  for (const [animation, time, value] of [
    [rise, -1, 0],
    [rise.ease("in-quad"), 1, 2],
    [rise.delay(1), 2, 4],
    [rise.stretch(4), 1, 2],
    [rise.speed(2), 0.5, 4],
    [rise.lasting(1), 9, 4],
    [rise.reverse(), 0.5, 6],
    [rise.pingPong(), 3.5, 2],
    [rise.repeat(2), 3, 4],
    [rise.looped(), 21, 4],
    [rise.followedBy(rise.reverse()), 2.5, 6],
    [rise.zip(rise, (a, b) => a + b), 1, 8],
    [
      fc.keyframes([
        [1, 0],
        [2, 8, "in-quad"],
      ]),
      1.5,
      2,
    ],
  ]) {
    assert.equal(Number(animation.at(time).toFixed(5)), value);
  }
});

test("an animation is no promise", async () => {
  const rise = tween([0, 0], [2, 4], 1);
  assert.deepEqual([...(await Promise.resolve(rise)).at(0.5)], [1, 2]);
});

test("a value comes back as the very same thing", () => {
  const things = [{ a: 1 }, new Map()];
  assert.equal(
    Animation.frames(0, 1, 1, (index) => things[index])
      .map((thing) => thing)
      .at(1),
    things[1],
  );
});

test("an effect brings a picture in", () => {
  const show = new Show(text("hi").effect("wipe", { duration: 1 }), { size: [2, 1] });
  assert.deepEqual([String(show.frame(0)), String(show.frame(1))], ["\n", "hi\n"]);
});

test("a variable is read by an animation", () => {
  const show = new Show(Animation.var("name").map(text), { size: [2, 1] }).withVar("name", "a");
  assert.equal(String(show.withVars({ name: "b" }).frame()), "b\n");
});

test("a clip is of anything", () => {
  const clip = new Clip("abc", { fps: 1, playback: "ping-pong" });
  assert.equal([0, 1, 2, 3, 4].map((time) => clip.at(time)).join(""), "abcba");
});

test("events move an animator", () => {
  const animator = makeCharacter().animator();
  animator.send("go", 1);
  assert.deepEqual(animator.markers(1.6), ["step"]);
  animator.send("stop", 1.6);
  assert.deepEqual([animator.state(1.9), animator.state(2)], ["walk", "idle"]);
});

test("a script is an animation", () => {
  const show = new Show(
    makeCharacter().script([
      [1, "go"],
      [2, "hit"],
    ]),
    { size: [1, 1] },
  );
  assert.equal([0, 1, 1.5, 2].map((time) => show.frame(time)).join(""), "i\n1\n2\nx\n");
});

test("a character opens from a scene file", async () => {
  assert.ok((await fc.Character.open("pet.toml")).events.includes("success"));
});

test("an image is cut into a sheet", async () => {
  const clip = (await fc.Sheet.open("tiles.png", { grid: [8, 8] })).clip("2-1");
  assert.deepEqual([clip.frames.length, clip.at(0).width], [2, 8]);
});

test("an exception in the last frame leaves the old file, and is the user's own", async () => {
  const own = new RangeError("mine");
  const frame = (number) => {
    if (number === 3) throw own;
    return text(number);
  };
  writeFileSync(`${folder}/old.gif`, "old");
  await assert.rejects(
    new Show(Animation.frames(0, 3, 1, frame)).export(`${folder}/old.gif`),
    (error) => error === own,
  );
  assert.equal(readFileSync(`${folder}/old.gif`, "utf8"), "old");
});

test("an export does not overwrite its input", async () => {
  copyFileSync("hills.png", `${folder}/hills.png`);
  await assert.rejects((await fc.open(`${folder}/hills.png`)).export(`${folder}/./hills.png`), /would be overwritten/);
});

test("an export does not carry off text from outside its scene's folder", async () => {
  const scenes = mkdtempSync(`${folder}/scenes-`);
  writeFileSync(`${folder}/secret.txt`, "secret");
  writeFileSync(`${scenes}/a.toml`, 'version = 1\nsheet.s.src = "../secret.txt"\ndraw = [{ sprite = "s" }]');
  const show = await fc.open(`${scenes}/a.toml`);
  await assert.rejects(show.toBytes("txt"), /hidden or outside the folder/);
  assert.match(Buffer.from(await show.toBytes("txt", { root: folder })).toString(), /secret/);
});

test("an export that cannot be written says why, and leaves nothing", async () => {
  const empty = mkdtempSync(`${folder}/empty-`);
  const show = await text("hi");
  await assert.rejects(show.export(`${empty}/gone/a.png`), /no such folder/);
  await assert.rejects(show.export(`${empty}/a.mp4`), /cannot write video/);
  await assert.rejects(show.export(`${empty}/a.png`, { fsp: 3 }), /did you mean "fps"/);
  assert.deepEqual(readdirSync(empty), []);
});

/** What a script prints. It runs in Node, with `collect`, which frees all that can be freed. */
function printedBy(script) {
  const start = `
    import { Clip, Show, text, tween } from "flipcell";
    async function collect() {
      for (let turn = 0; turn < 3; turn++) {
        await new Promise((resolve) => setTimeout(resolve));
        gc();
      }
    }`;
  return execFileSync("node", ["--expose-gc", "--input-type=module", "-e", start + script], { encoding: "utf8" });
}

test("an animation's functions live as long as a show needs them, and no longer", () => {
  const printed = printedBy(`
    class Enemy {
      name = "imp";
      look = tween(0, 1, 1).map(() => text(this.name)).looped();
    }
    const [forgotten, show] = (() => [new WeakRef(new Enemy()), new Show(new Enemy().look, { size: [3, 1] })])();
    await collect();
    process.stdout.write(forgotten.deref() + " " + show.frame(0.5));`);
  assert.equal(printed, "undefined imp\n");
});

test("a show keeps the frames of its clip", () => {
  const printed = printedBy(`
    const show = new Show(new Clip([text("a"), text("b")]), { size: [1, 1] });
    await collect();
    process.stdout.write(String(show.frame(0.15)));`);
  assert.equal(printed, "b\n");
});

test("an animation that is built on itself without end is refused", () => {
  let path = tween(0, 1, 1);
  const extend = () => {
    for (let link = 0; link < 100_000; link++) path = path.followedBy(tween(0, 1, 1));
  };
  assert.throws(extend, /Animation.sequence/);
  assert.equal(path.at(0.5), 0.5);
});
