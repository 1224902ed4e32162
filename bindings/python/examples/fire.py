"""A fire, worked out pixel by pixel. Space puts it out and lights it again, and q quits."""

import math
import random

import flipcell
from flipcell import Scene, Sprite, Stage, Tick, View, keyframes

WIDTH = 80
HEIGHT = 48
ABOVE_HEARTH = WIDTH * (HEIGHT - 1)
HOTTEST = 63
# How much heat a spark may lose as it rises one pixel.
COOLING = [0, 0, 0, 0, 1, 1, 2, 7]
DRIFT = [-1, 0, 0, 0, 1]
TICKS_PER_STEP = 2

GLOW = keyframes([(0, "#07060d"), (10, "#3a0c14"), (24, "#c2261a"), (40, "#ff8a1e"), (54, "#ffd95a"), (63, "#fffbe6")])
PALETTE = [GLOW.at(heat) for heat in range(HOTTEST + 1)]


class Fire(flipcell.Game):
    stage = Stage(WIDTH, HEIGHT // 2, background=PALETTE[0], scale="fit")

    def __init__(self) -> None:
        # One byte for each pixel, row by row. It is also the pixel's index in the palette.
        self.heat = bytearray(WIDTH * HEIGHT)
        self.is_lit = True
        self.ticks = 0
        # It is quicker than `tick.rng` for thousands of numbers at once, and with a seed it repeats as well.
        self.random = random.Random(1)

    def tick(self, tick: Tick) -> None:
        if tick.input.pressed("q"):
            tick.quit()
        if tick.input.pressed("space"):
            self.is_lit = not self.is_lit
        self.ticks += 1
        if self.ticks % TICKS_PER_STEP == 0:
            self.feed(tick.time)
            self.rise()

    def feed(self, time: float) -> None:
        """Heats the bottom row, which is hottest in the middle and in patches that wander."""
        for x in range(WIDTH):
            middle = math.sin(math.pi * x / WIDTH) ** 0.5
            patch = 0.8 + 0.2 * math.sin(x / 2.5 + 2 * math.sin(time + x / 9))
            self.heat[ABOVE_HEARTH + x] = round(HOTTEST * middle * patch) if self.is_lit else 0

    def rise(self) -> None:
        """Each pixel takes the mean heat of two below it, less a little."""
        coolings = self.random.choices(COOLING, k=ABOVE_HEARTH)
        drifts = self.random.choices(DRIFT, k=ABOVE_HEARTH)
        for index in range(ABOVE_HEARTH):
            below = index + WIDTH
            beside = min(below + drifts[index], len(self.heat) - 1)
            self.heat[index] = max(0, (self.heat[below] + self.heat[beside] + 1) // 2 - coolings[index])

    def render(self, view: View) -> Scene:
        return Sprite.from_pixels(self.heat, WIDTH, HEIGHT, palette=PALETTE)


if __name__ == "__main__":
    flipcell.run(Fire())
