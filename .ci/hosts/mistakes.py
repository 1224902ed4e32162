"""A game with a learner's mistake, which the key x sets off: `mistakes.py MISTAKE [REPLAY]`."""

import signal
import sys

import flipcell
from flipcell import Animation, Inline, Replay, Show, text

mistake = sys.argv[1]
# A shell starts a background job with Ctrl-C ignored, and Python would leave it so.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Learner(flipcell.Game):
    save_name = "mistakes" if mistake.startswith("save") else None

    def __init__(self):
        self.is_set_off = False
        self.ticks = 0
        self.runs = 0
        self.total = 0.0

    def restore(self, save):
        self.runs = save.read(1)["runs"]

    def tick(self, tick):
        self.ticks += 1
        if self.ticks == 1:
            print("printed first")
            print("warned next", file=sys.stderr)
        for _ in tick.input.keys:
            self.total = (self.total + tick.rng.float()) % 1
        if tick.input.pressed("x"):
            self.set_off(tick)
        if tick.input.pressed("q"):
            tick.quit()

    def set_off(self, tick):
        self.is_set_off = True
        if mistake == "tick":
            raise ValueError("a slip in tick")
        if mistake == "input":
            input("Name? ")
        if mistake in ["save", "save-and-exit", "nameless"]:
            self.runs += 1
            tick.save(1, {"runs": self.runs})
        if mistake.endswith("exit"):
            sys.exit(3)
        while mistake == "loop":
            pass

    def render(self, view):
        if self.is_set_off and mistake == "render":
            raise ValueError("a slip in render")
        return text(f"playing in {view.size.cols}x{view.size.rows}") if self.ticks else []


def frame_at(time):
    if time > 1:
        raise ValueError("a slip in a frame")
    if mistake == "inline":
        print(end="", flush=True)
    return text("playing")


show = Show(Animation(2, frame_at), size=(10, 1))
game = Learner()
if mistake == "show":
    show.play()
elif mistake == "inline":
    with Inline(show) as mascot:
        mascot.wait()
elif mistake == "record":
    flipcell.run(game, record=sys.argv[2])
elif mistake == "replay":
    flipcell.run(game, replay=Replay.open(sys.argv[2]))
else:
    try:
        flipcell.run(game)
    except KeyboardInterrupt:
        if mistake != "handled":
            raise
        print("it was interrupted")
print(f"the game is over, in run {game.runs}\ntotal {game.total}")
