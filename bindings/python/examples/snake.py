"""Snake, with a menu, sounds, sparks and a best score that is kept. The arrows steer, and Esc pauses."""

import flipcell
from flipcell import Burst, Menu, Particles, Save, Scene, Stage, Tick, View, group, mix, panel, rect, text

Square = tuple[int, int]

# A square of the board is two units each way, which is two columns and one row.
SQUARE = 2
ACROSS = 28
DOWN = 18
SECONDS_PER_STEP = 0.11
SAVE_VERSION = 1
DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
CRUMBS = Burst(14, ["white", "#ff5370", "#5a1a2a"], speed=(6, 20), life=0.4)


class Snake(flipcell.Game):
    stage = Stage(ACROSS * SQUARE + 2, DOWN + 2, background="#10151c")
    save_name = "flipcell-snake"

    def __init__(self) -> None:
        self.best = 0
        self.particles = Particles()
        self.menu: Menu[str] | None = Menu("Snake", ["Play", "Quit"])
        self.start()

    def start(self) -> None:
        # The head is last.
        self.body = [(4, 9), (5, 9), (6, 9)]
        self.heading = DIRECTIONS["right"]
        # Quick turns wait for their steps, so that none is lost.
        self.turns: list[Square] = []
        self.apple = (18, 9)
        self.score = 0
        self.waited = 0.0

    def restore(self, save: Save) -> None:
        self.best = save.read(SAVE_VERSION)["best"]

    def tick(self, tick: Tick) -> None:
        if self.menu:
            self.choose(self.menu.update(tick.input), tick)
            return
        if tick.input.pressed("esc") or tick.input.lost_focus:
            self.menu = Menu("Paused", ["Go on", "Quit"])
        for key in tick.input.keys:
            if key in DIRECTIONS:
                self.turn(DIRECTIONS[key])
        self.waited += tick.dt
        if self.waited >= SECONDS_PER_STEP:
            self.waited -= SECONDS_PER_STEP
            self.step(tick)

    def choose(self, item: str | None, tick: Tick) -> None:
        if item == "Quit":
            tick.quit()
        if item == "Play":
            self.start()
        if item:
            self.menu = None

    def turn(self, heading: Square) -> None:
        last_x, last_y = self.turns[-1] if self.turns else self.heading
        if heading not in [(last_x, last_y), (-last_x, -last_y)]:
            self.turns.append(heading)

    def step(self, tick: Tick) -> None:
        if self.turns:
            self.heading = self.turns.pop(0)
        x = self.body[-1][0] + self.heading[0]
        y = self.body[-1][1] + self.heading[1]
        # The tail moves out of the way.
        if not (0 <= x < ACROSS and 0 <= y < DOWN) or (x, y) in self.body[1:]:
            self.end("Game over", tick)
            return
        self.body.append((x, y))
        if (x, y) == self.apple:
            self.eat(tick)
        else:
            del self.body[0]

    def eat(self, tick: Tick) -> None:
        self.score += 1
        tick.play("coin")
        self.particles.emit(CRUMBS, (self.apple[0] * SQUARE + 1, self.apple[1] * SQUARE + 1), tick.time)
        taken = set(self.body)
        free = [(x, y) for x in range(ACROSS) for y in range(DOWN) if (x, y) not in taken]
        if free:
            self.apple = tick.rng.pick(free)
        else:
            self.end("You win", tick)

    def end(self, heading: str, tick: Tick) -> None:
        tick.play("lose")
        self.best = max(self.best, self.score)
        tick.save(SAVE_VERSION, {"best": self.best})
        self.menu = Menu(f"{heading}\nYou scored {self.score}.", ["Play", "Quit"])

    def render(self, view: View) -> Scene:
        length = len(self.body)
        snake = [block(part, mix("#1f7a5a", "#9dff8a", index / length)) for index, part in enumerate(self.body, 1)]
        board = group([block(self.apple, "#ff5370"), snake, self.particles.render(view.time)])
        title = text(f"Score {self.score}", color="white").bold() + text(f"  Best {self.best}", color="gray")
        frame = panel(ACROSS * SQUARE + 2, DOWN + 2, title=title, color="#3d5166", content=board)
        return group([frame, self.menu.render() if self.menu else None])


def block(square: Square, color: str) -> Scene:
    x, y = square
    return rect(SQUARE, SQUARE).at(x * SQUARE, y * SQUARE).fill(color)


if __name__ == "__main__":
    flipcell.run(Snake())
