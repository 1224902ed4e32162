// A donut that tumbles in the light, drawn in letters. Space pauses, and q quits.

import { Animation, CellGrid, mix, Show } from "flipcell";

const COLS = 60;
const ROWS = 24;
const SECONDS_PER_TUMBLE = 12;
/** From the middle of the hole to the middle of the dough, and from there to its surface. */
const RING_RADIUS = 2;
const DOUGH_RADIUS = 0.95;
const EYE_DISTANCE = 9;
/** How many units of the stage one of those is, at the donut's centre. */
const ZOOM = 7;
const STEPS_AROUND_RING = 220;
const STEPS_AROUND_DOUGH = 70;
const TURN = 2 * Math.PI;
/** From the darkest to the brightest. */
const LETTERS = [..."·:-=+*o%#@"];

/** @type {(dark: string, light: string) => string[]} */
const shadesOf = (dark, light) => LETTERS.map((_, index) => mix(dark, light, index / (LETTERS.length - 1)));
const DOUGH = shadesOf("#7a4a24", "#ffd9a0");
const ICING = shadesOf("#8f2a63", "#ffc2e6");

/** @typedef {[x: number, y: number, z: number]} Point3 */

/**
 * Gives what tips a point forwards by one angle, and then rolls it by another.
 * @type {(tip: number, roll: number) => (point: Point3) => Point3}
 */
const turnerOf = (tip, roll) => {
  const tipSine = Math.sin(tip);
  const tipCosine = Math.cos(tip);
  const rollSine = Math.sin(roll);
  const rollCosine = Math.cos(roll);
  return ([x, y, z]) => {
    const tipped = y * tipCosine - z * tipSine;
    return [x * rollCosine - tipped * rollSine, x * rollSine + tipped * rollCosine, y * tipSine + z * tipCosine];
  };
};

/** Points all over its surface, each with the way that the surface faces there. */
const SURFACE = Array.from({ length: STEPS_AROUND_RING * STEPS_AROUND_DOUGH }, (_, index) => {
  const ring = (TURN * Math.floor(index / STEPS_AROUND_DOUGH)) / STEPS_AROUND_RING;
  const dough = (TURN * (index % STEPS_AROUND_DOUGH)) / STEPS_AROUND_DOUGH;
  const reach = RING_RADIUS + DOUGH_RADIUS * Math.cos(dough);
  /** @type {Point3} */
  const place = [reach * Math.cos(ring), reach * Math.sin(ring), DOUGH_RADIUS * Math.sin(dough)];
  /** @type {Point3} */
  const facing = [Math.cos(dough) * Math.cos(ring), Math.cos(dough) * Math.sin(ring), Math.sin(dough)];
  // The icing covers one side, and has a wavy edge.
  return { place, facing, shades: Math.sin(dough) < 0.15 * Math.sin(9 * ring) ? ICING : DOUGH };
});

/** @param {number} time */
function donutAt(time) {
  const angle = (TURN * time) / SECONDS_PER_TUMBLE;
  const turn = turnerOf(2 * angle - 0.7, angle);
  const grid = new CellGrid(COLS, ROWS);
  const nearest = new Float64Array(COLS * ROWS).fill(Infinity);
  for (const { place, facing, shades } of SURFACE) {
    const [x, y, z] = turn(place);
    const scale = (ZOOM * EYE_DISTANCE) / (EYE_DISTANCE + z);
    const col = Math.floor(COLS / 2 + x * scale);
    // A cell is twice as tall as it is wide.
    const row = Math.floor(ROWS / 2 + (y * scale) / 2);
    if (z >= nearest[row * COLS + col]) continue;
    nearest[row * COLS + col] = z;

    // The light comes from above and behind the eye.
    const [, down, away] = turn(facing);
    const light = Math.max(0, (-down - away) / Math.SQRT2);
    const level = Math.round(light * (LETTERS.length - 1));
    grid.set(col, row, LETTERS[level], shades[level]);
  }
  return grid;
}

await new Show(new Animation(SECONDS_PER_TUMBLE, donutAt).looped(), { size: [COLS, ROWS] }).play();
