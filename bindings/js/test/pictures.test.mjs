// Shapes, text, sprites and grids, as small pictures.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as fc from "flipcell";

const { circle, dot, group, rect, Sprite, text } = fc;
const frameOf = (picture, cols, rows) => new fc.Show(group([picture]), { size: [cols, rows] }).frame();
const drawn = (picture, cols, rows) => String(frameOf(picture, cols, rows));

class Cross extends fc.Shape {
  contains(point) {
    return Math.min(Math.abs(point.x), Math.abs(point.y)) < 1;
  }

  bounds() {
    return new fc.Bounds([-3, -3], [3, 3]);
  }
}

test("each shape is drawn", () => {
  for (const [shape, picture] of [
    [rect(3, 2).at(1, 0), " ███\n\n"],
    [circle(2).at({ x: 2, y: 2 }), "▄██▄\n▀██▀\n"],
    [fc.ellipse(2, 1).at([2, 1]), "████\n\n"],
    [fc.line([0.5, 0.5], [3.5, 0.5]), "▀▀▀▀\n\n"],
    [dot().at(1, 1).shifted(1, 0), "  ▄\n\n"],
    [fc.triangle([0, 0], [4.5, 0], [0, 4.5]), "███▀\n█▀\n"],
    [rect(4, 4).hollow(1), "█▀▀█\n█▄▄█\n"],
    [rect(4, 2).minus(rect(2, 2)), "  ██\n\n"],
    [rect(3, 2).intersect(rect(4, 2).at(2, 0)), "  █\n\n"],
    [rect(3, 2).xor(rect(2, 2).at(2, 0)), "██ █\n\n"],
    [rect(1, 2).union(rect(1, 2).at(3, 2)), "█\n   █\n"],
    [fc.combine(new Set([rect(1, 1), rect(1, 1).at(2, 0)])).at(1, 0), " ▀ ▀\n\n"],
    [rect(4, 1).rotate(90).at(1, 0), "█\n█\n"],
  ]) {
    assert.equal(drawn(shape.fill(), 4, 2), picture);
  }
});

test("a shape of one's own is placed and painted", () => {
  assert.equal(drawn(new Cross().at(3, 3).fill(), 6, 3), "  ██\n██████\n  ██\n");
});

test("each change of a scene is drawn", () => {
  const corner = Sprite.fromArt("xx\nx.", { x: "default" });
  for (const [scene, picture] of [
    [corner.flipX(), "▀█\n"],
    [corner.flipY().shifted(1, 0), " █▄\n"],
    [corner.scale(2, 1), "██▀▀\n"],
    [corner.mask(rect(1, 2)), "█\n"],
    [corner.opacity(0), "\n"],
    [corner.cropped(1, 0, 1, 2), "▀\n"],
    [corner.withPivot(1, 0).at(3, 0), "  █▀\n"],
    [text("a").pinned("right"), "   a\n"],
    [group([null, false, "ab", [text("c").at(fc.cell(3, 0))]]), "ab c\n"],
  ]) {
    assert.equal(drawn(scene, 4, 1), picture);
  }
});

test("an opacity from 0 to 1, as in CSS, is refused and not taken for clear", () => {
  assert.throws(() => rect(1, 2).fill([255, 0, 0, 0.5]), /whole numbers from 0 to 255.*got \(255, 0, 0, 0.5\)/);
});

test("a colour may be written in many ways", () => {
  const paints = [fc.Paint.fromFunction(() => "red"), fc.Paint.radial([0, 0], 9, ["red", [1, "red"]])];
  for (const color of [
    "red",
    "#f00",
    [255, 0, 0],
    fc.hsv(0),
    fc.mix("red", "blue", 0),
    fc.faded("red", 1),
    ...paints,
  ]) {
    assert.match(frameOf(rect(1, 2).fill(color), 1, 1).ansi, /2;255;0;0/);
  }
});

test("a scene nests to any depth", () => {
  let scene = text("deep");
  for (let level = 0; level < 50_000; level++) scene = group([scene]);
  assert.equal(drawn(scene, 4, 1), "deep\n");
});

test("a scene stays as it was when what it was made of changes", () => {
  const place = new fc.Vec2(1, 0);
  const pixels = new Uint8Array([255, 255]);
  const members = [Sprite.fromPixels(pixels, 1, 2).at(place)];
  const scene = group(members);
  place.x = 2;
  pixels.fill(0);
  members.pop();
  // It is kept in the engine once it has been drawn often.
  for (let use = 0; use < 30; use++) assert.equal(drawn(scene, 3, 1), " █\n");
});

test("spans wrap together", () => {
  const message = text("The ").plus(text("red dragon").color("red").bold()).plus(" bites").wrapped(12);
  assert.deepEqual([message.width, drawn(message, 12, 2)], [12, "The red\ndragon bites\n"]);
});

test("a panel holds a log", () => {
  const log = new fc.Log();
  log.push("You wake.");
  log.push("A rat bites.");
  const box = fc.panel(14, 3, { title: "Log", content: log.render(12, 1) });
  assert.equal(drawn(box, 14, 3), "╭─ Log ──────╮\n│A rat bites.│\n╰────────────╯\n");
});

test("text that is awaited is a show that keeps its escapes", async () => {
  assert.equal(String((await text("\x1b[31mhi")).withEffect("wipe").frame(60)), "hi\n");
});

test("text in a scene cannot drive the terminal", () => {
  assert.equal(drawn(text("\x1b[2J"), 4, 1), "\ufffd[2J\n");
});

test("every kind of buffer gives the same sprite", () => {
  for (const sprite of [
    Sprite.fromPixels(new Uint8ClampedArray([255, 0, 0, 255, 0, 0, 255, 255]), 2, 1),
    Sprite.fromPixels(new Float32Array([300, 0, 0, -1, 0, 254.9]), 2, 1),
    Sprite.fromPixels(Buffer.from([9, 1, 0]).subarray(1), 2, 1, { palette: ["blue", "red"] }),
    Sprite.fromPixels([255, 0, 0, 0, 0, 255], 2, 1),
  ]) {
    assert.deepEqual([sprite.width, sprite.pixel(0, 0), sprite.pixel(1, 0)], [2, "#ff0000", "#0000ff"]);
  }
});

test("a grid is drawn as it was when it was placed", () => {
  const grid = new fc.CellGrid(5, 1);
  grid.fill(".");
  for (const col of [0, 1]) grid.set(col, 0, "@", "gold");
  const before = grid.at(0, 0);
  grid.print(2, 0, "orc");
  assert.deepEqual([drawn(before, 5, 1), drawn(grid, 5, 1)], ["@@...\n", "@@orc\n"]);
  assert.deepEqual(grid.get(1, 0), { char: "@", color: "#ffd700", background: "default" });
});

test("a buffer gives back the colour that it was given", () => {
  const sand = new fc.PixelBuffer(3, 2);
  sand.set(0, 0, "white");
  sand.set(2.5, 1, sand.get(0, 0));
  sand.set(-1, 0, "white");
  assert.deepEqual([sand.get(2, 1), sand.get(1, 1), drawn(sand, 3, 1)], ["white", "transparent", "▀ ▄\n"]);
});

test("a wrong argument says what was expected, on its own line", () => {
  for (const [wrong, message] of [
    [() => rect("3", 2), /rect: width must be a number, but got the text "3"/],
    [() => fc.ellipse(1, NaN), /radiusY must be a number, but got NaN/],
    [() => dot().at(3), /position must be a number, but got nothing/],
    [() => dot().at(undefined + 1, 2), /but got NaN/],
    [() => group([circle(3)]), /call fill or outline on a shape/],
    [() => group(text("a"), text("b")), /one array/],
    [() => dot().fill("glod"), /did you mean "gold"/],
    [() => text("a", { colour: "red" }), /did you mean "color"/],
    [() => group([Promise.resolve()]), /has not been awaited/],
    [() => new fc.Shape().fill(), /needs the methods contains/],
    [() => Sprite.fromPixels([1, 2, 3, 4, 5], 2, 1), /6 of RGB or 8 of RGBA, not 5/],
    [() => new fc.CellGrid(2, 2).set(0, 0, "ab"), /must be one character/],
    [() => new fc.Show(dot().fill(), { size: [9000, 2] }), /limit/],
  ]) {
    assert.throws(wrong, { name: "FlipcellError", message, stack: /pictures\.test\.mjs/ });
  }
});

test("a picture that is shared at every level is made once", () => {
  let doubled = rect(1, 2).fill();
  for (let level = 0; level < 22; level++) doubled = group([doubled, doubled.shifted(1, 0)]);
  assert.equal(doubled.bounds().max.x, 23);
});

test("pictures stay right when there are more than the engine keeps", () => {
  const rows = Array.from({ length: 5000 }, (_, number) => text(String(number).padEnd(120)));
  for (let pass = 0; pass < 3; pass++) {
    rows.forEach((row, number) => assert.equal(drawn(row, 4, 1).trim(), String(number)));
  }
});

test("a picture that was part of a failed call can be drawn afterwards", () => {
  const row = text("a".padEnd(120));
  const sprite = Sprite.fromArt("x", { x: "red" });
  Sprite.fromPixels([0], 1, 1);
  const wrong = Sprite.fromPixels([0], 2, 2);
  assert.throws(() => drawn([wrong, row, row, sprite], 1, 1), /2x2 pixels need/);
  assert.equal(drawn(row, 1, 1), "a\n");
});

test("a wrong colour in a grid is told of on its own line", () => {
  const grid = new fc.CellGrid(2, 1);
  grid.set(0, 0, "a", [1, 2, 3]);
  assert.throws(() => grid.set(1, 0, "a", [1, 2]), /must be a colour/);
});

test("a canvas's way to give a position is refused", () => {
  assert.throws(() => rect(1, 2, 3, 4), /rect\(width, height\)\.at\(x, y\)/);
});

test("text that has been placed says when to style it", () => {
  assert.throws(() => text("hi").at(1, 1).centered(), /before it is placed/);
});
