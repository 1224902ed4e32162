"""Draws frames at 200x60 and 60 a second, and writes their cost to `result.txt`: `frames.py WAY`.

A way is a library, which draws the balls, or `sprites` or `pixels`. `plasma` is asciimatics's own. The last frame
then stays, to be compared.
"""

import itertools
import math
import sys
import time
from pathlib import Path

COLS = 200
ROWS = 60
WIDTH = COLS
HEIGHT = 2 * ROWS
WARMING_FRAMES = 120
FRAMES = 300
LAST_FRAME = WARMING_FRAMES + FRAMES
BALLS = 40
RADIUS = 6
# Colours are of the 256, which every peer has.
SKY = [17, 18, 19, 20, 26, 32, 38, 44]
BAND = HEIGHT // len(SKY)
SPRITES = 2000
BUFFERS = 16


def balls(frame):
    for index in range(BALLS):
        x = RADIUS + abs((index * 47 + frame * (1 + index % 2)) % 376 - 188)
        y = RADIUS + abs((index * 29 + frame) % 216 - 108)
        yield x, y, 190 + index


# For each row of a ball, half its width.
SPANS = [(dy, round(math.sqrt(RADIUS**2 - (dy + 0.5) ** 2))) for dy in range(-RADIUS, RADIUS)]


def runs(frame):
    """Each row of cells as runs of a top colour, a bottom colour and a length, for the peers, which have no shapes."""
    pixels = [[SKY[y // BAND]] * WIDTH for y in range(HEIGHT)]
    for x, y, color in balls(frame):
        for dy, half in SPANS:
            pixels[y + dy][x - half : x + half] = [color] * (2 * half)
    for top, bottom in zip(pixels[::2], pixels[1::2], strict=True):
        yield [(*colors, len(list(run))) for colors, run in itertools.groupby(zip(top, bottom, strict=True))]


class Meter:
    frame = 0

    def next_frame(self):
        if self.frame == WARMING_FRAMES:
            self.cpu = time.process_time()
            self.clock = time.perf_counter()
        if self.frame == LAST_FRAME:
            milliseconds = (time.process_time() - self.cpu) * 1000 / FRAMES
            Path("result.txt").write_text(f"{milliseconds} {FRAMES / (time.perf_counter() - self.clock)}\n")
        self.frame += 1
        return min(self.frame, LAST_FRAME)


def paced(draw):
    meter = Meter()
    while meter.frame <= LAST_FRAME:
        start = time.perf_counter()
        draw(meter.next_frame())
        time.sleep(max(0, start + 1 / 60 - time.perf_counter()))
    time.sleep(60)


def with_blessed():
    import blessed

    terminal = blessed.Terminal()
    ink = [str(terminal.color(color)) for color in range(256)]
    paper = [str(terminal.on_color(color)) for color in range(256)]
    starts = [str(terminal.move_xy(0, row)) for row in range(ROWS)]

    def draw(frame):
        rows = ("".join(ink[top] + paper[bottom] + "▀" * length for top, bottom, length in row) for row in runs(frame))
        print("".join(start + row for start, row in zip(starts, rows, strict=True)), end="", flush=True)

    with terminal.fullscreen(), terminal.hidden_cursor():
        paced(draw)


def with_asciimatics():
    from asciimatics.screen import Screen

    screen = Screen.open(unicode_aware=True)

    def draw(frame):
        for y, row in enumerate(runs(frame)):
            x = 0
            for top, bottom, length in row:
                screen.print_at("▀" * length, x, y, colour=top, bg=bottom)
                x += length
        screen.refresh()

    paced(draw)


def asciimatics_plasma():
    from asciimatics.effects import Print
    from asciimatics.renderers import Plasma
    from asciimatics.screen import Screen

    screen = Screen.open()
    plasma = Print(screen, Plasma(ROWS, COLS, screen.colours), 0, speed=1, transparent=False)

    def draw(frame):
        plasma.update(frame)
        screen.refresh()

    paced(draw)


def with_rich():
    from functools import cache

    from rich.live import Live
    from rich.segment import Segment, Segments
    from rich.style import Style

    @cache
    def style(top, bottom):
        return Style(color=f"color({top})", bgcolor=f"color({bottom})")

    def segments(frame):
        for row in runs(frame):
            yield from (Segment("▀" * length, style(top, bottom)) for top, bottom, length in row)
            yield Segment.line()

    with Live(screen=True, auto_refresh=False) as live:
        paced(lambda frame: live.update(Segments(segments(frame)), refresh=True))


def with_flipcell(picture, step=lambda tick: None):
    import flipcell

    meter = Meter()

    class Frames(flipcell.Game):
        def tick(self, tick):
            step(tick)

        def render(self, view):
            return picture(meter.next_frame())

    flipcell.run(Frames())


def flipcell_balls():
    from flipcell import circle, group, rect

    sky = group(rect(WIDTH, BAND).at(0, index * BAND).fill(f"ansi-{color}") for index, color in enumerate(SKY))
    ball = {color: circle(RADIUS).fill(f"ansi-{color}") for _, _, color in balls(0)}
    with_flipcell(lambda frame: [sky, [ball[color].at(x, y) for x, y, color in balls(frame)]])


def flipcell_sprites():
    from flipcell import Rng, Sprite, hsv

    class Bug:
        def __init__(self, rng):
            self.x = rng.float(0, WIDTH)
            self.y = rng.float(0, HEIGHT)
            self.speed_x = rng.float(-30, 30)
            self.speed_y = rng.float(-30, 30)
            self.sprite = Sprite.from_art(".bb.\nbwwb\nbbbb\nb..b", {"b": hsv(rng.float(0, 360)), "w": "white"})

    rng = Rng(1)
    bugs = [Bug(rng) for _ in range(SPRITES)]

    def step(tick):
        for bug in bugs:
            bug.x = (bug.x + bug.speed_x * tick.dt) % WIDTH
            bug.y = (bug.y + bug.speed_y * tick.dt) % HEIGHT

    with_flipcell(lambda _: [bug.sprite.at(bug.x, bug.y) for bug in bugs], step)


def flipcell_pixels():
    from flipcell import Sprite

    def buffer(number):
        places = itertools.product(range(HEIGHT), range(WIDTH))
        return b"".join(
            bytes([(x + 7 * number) % 256, (2 * y + 5 * number) % 256, x * y % 256, 255]) for y, x in places
        )

    buffers = [buffer(number) for number in range(BUFFERS)]
    with_flipcell(lambda frame: Sprite.from_pixels(buffers[frame % BUFFERS], WIDTH, HEIGHT))


WAYS = {
    "flipcell": flipcell_balls,
    "blessed": with_blessed,
    "asciimatics": with_asciimatics,
    "Rich": with_rich,
    "plasma": asciimatics_plasma,
    "sprites": flipcell_sprites,
    "pixels": flipcell_pixels,
}
WAYS[sys.argv[1]]()
