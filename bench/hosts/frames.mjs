// Draws frames at 200x60 and 60 a second, and writes their cost to `result.txt`: `frames.mjs WAY`.
//
// A way is a library, which draws the balls, or `sprites` or `pixels`. The last frame then stays, to be compared.

import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const COLS = 200;
const ROWS = 60;
const WIDTH = COLS;
const HEIGHT = 2 * ROWS;
const WARMING_FRAMES = 120;
const FRAMES = 300;
const LAST_FRAME = WARMING_FRAMES + FRAMES;
const BALLS = 40;
const RADIUS = 6;
/** Colours are of the 256, which every peer has. */
const SKY = [17, 18, 19, 20, 26, 32, 38, 44];
const BAND = HEIGHT / SKY.length;
const SPRITES = 2000;
const BUFFERS = 16;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const balls = (frame) =>
  times(BALLS, (index) => ({
    x: RADIUS + Math.abs(((index * 47 + frame * (1 + (index % 2))) % 376) - 188),
    y: RADIUS + Math.abs(((index * 29 + frame) % 216) - 108),
    color: 190 + index,
  }));

/** Each row of cells as runs of two colours, for the peers, which have no shapes. */
function runs(frame) {
  const pixels = times(HEIGHT, (y) => new Uint8Array(WIDTH).fill(SKY[Math.floor(y / BAND)]));
  for (const { x, y, color } of balls(frame)) {
    for (let dy = -RADIUS; dy < RADIUS; dy++) {
      const half = Math.round(Math.sqrt(RADIUS ** 2 - (dy + 0.5) ** 2));
      pixels[y + dy].fill(color, x - half, x + half);
    }
  }
  return times(ROWS, (row) => {
    const found = [];
    for (let x = 0; x < WIDTH; x++) {
      const top = pixels[2 * row][x];
      const bottom = pixels[2 * row + 1][x];
      const last = found.at(-1);
      if (last?.top === top && last.bottom === bottom) last.length += 1;
      else found.push({ x, top, bottom, length: 1 });
    }
    return found;
  });
}

const meter = {
  frame: 0,
  nextFrame() {
    if (this.frame === WARMING_FRAMES) Object.assign(this, { cpu: process.cpuUsage(), clock: performance.now() });
    if (this.frame === LAST_FRAME) {
      const { user, system } = process.cpuUsage(this.cpu);
      const seconds = (performance.now() - this.clock) / 1000;
      writeFileSync("result.txt", `${(user + system) / 1000 / FRAMES} ${FRAMES / seconds}\n`);
    }
    this.frame += 1;
    return Math.min(this.frame, LAST_FRAME);
  },
};

async function paced(draw) {
  while (meter.frame <= LAST_FRAME) {
    const start = performance.now();
    draw(meter.nextFrame());
    await sleep(Math.max(0, start + 1000 / 60 - performance.now()));
  }
  await sleep(60_000);
}

async function withTerminalKit() {
  const { terminal, ScreenBuffer } = (await import("terminal-kit")).default;
  terminal.fullscreen(true);
  const screen = new ScreenBuffer({ dst: terminal, width: COLS, height: ROWS });
  await paced((frame) => {
    for (const [y, row] of runs(frame).entries()) {
      for (const { x, top, bottom, length } of row) {
        screen.put({ x, y, attr: { color: top, bgColor: bottom } }, "▀".repeat(length));
      }
    }
    screen.draw({ delta: true });
  });
}

async function withInk() {
  process.env.NODE_ENV = "production";
  const { Box, render, Text } = await import("ink");
  const { createElement } = await import("react");
  // One string for each row is far cheaper than a component for each run.
  const painted = ({ top, bottom, length }) => `\x1b[38;5;${top}m\x1b[48;5;${bottom}m${"▀".repeat(length)}`;
  const rowOf = (row, key) => createElement(Text, { key }, `${row.map(painted).join("")}\x1b[0m`);
  const picture = (frame) => createElement(Box, { flexDirection: "column" }, runs(frame).map(rowOf));
  const app = render(picture(0), { maxFps: 1000 });
  await paced((frame) => app.rerender(picture(frame)));
}

async function withFlipcell(makeGame) {
  const flipcell = await import("flipcell");
  const { picture, tick = () => {} } = makeGame(flipcell);
  await flipcell.run({ tick, render: () => picture(meter.nextFrame()) });
}

function ballsGame({ circle, group, rect }) {
  const sky = group(
    SKY.map((color, index) =>
      rect(WIDTH, BAND)
        .at(0, index * BAND)
        .fill(`ansi-${color}`),
    ),
  );
  const ball = new Map(balls(0).map(({ color }) => [color, circle(RADIUS).fill(`ansi-${color}`)]));
  return { picture: (frame) => [sky, balls(frame).map(({ x, y, color }) => ball.get(color).at(x, y))] };
}

function spritesGame({ hsv, Rng, Sprite }) {
  const rng = new Rng(1);
  const bugs = times(SPRITES, () => ({
    x: rng.float(0, WIDTH),
    y: rng.float(0, HEIGHT),
    speedX: rng.float(-30, 30),
    speedY: rng.float(-30, 30),
    sprite: Sprite.fromArt(".bb.\nbwwb\nbbbb\nb..b", { b: hsv(rng.float(0, 360)), w: "white" }),
  }));
  const tick = ({ dt }) => {
    for (const bug of bugs) {
      bug.x = (bug.x + bug.speedX * dt + WIDTH) % WIDTH;
      bug.y = (bug.y + bug.speedY * dt + HEIGHT) % HEIGHT;
    }
  };
  return { tick, picture: () => bugs.map((bug) => bug.sprite.at(bug.x, bug.y)) };
}

function pixelsGame({ Sprite }) {
  const pixel = (number, x, y) => [x + 7 * number, 2 * y + 5 * number, x * y, 255];
  const buffers = times(
    BUFFERS,
    (number) => new Uint8Array(times(HEIGHT, (y) => times(WIDTH, (x) => pixel(number, x, y))).flat(2)),
  );
  return { picture: (frame) => Sprite.fromPixels(buffers[frame % BUFFERS], WIDTH, HEIGHT) };
}

const WAYS = {
  flipcell: () => withFlipcell(ballsGame),
  "terminal-kit": withTerminalKit,
  Ink: withInk,
  sprites: () => withFlipcell(spritesGame),
  pixels: () => withFlipcell(pixelsGame),
};
await WAYS[process.argv[2]]();
