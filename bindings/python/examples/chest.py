"""A chest that wakes, walks and dies. The game only sends it events, and never knows which frame it is on."""

import flipcell
from flipcell import Action, Character, Clip, Scene, Sheet, Sprite, Stage, State, Tick, View, group, rect, text

INKS = {"w": "#a3622d", "d": "#6b3a1c", "g": "#ffcc33", "m": "#3a0d1e", "t": "#fff6e0", "e": "#7dfcff", "r": "#ff5370"}

LID = """
    ..gwwwwwwwwg..
    .wgwwwwwwwwgw.
    .dgddddddddgd."""
LID_WITH_EYES = """
    ..gwwwwwwwwg..
    .wgweewweewgw.
    .dgddddddddgd."""
LID_DAZED = """
    ..gwwwwwwwwg..
    .wgwmmwwmmwgw.
    .dgddddddddgd."""
CRACK = """
    .mtmtmtmtmtmm."""
JAWS = """
    .mtmtmtmtmtmm.
    .mmmmmmmmmmmm.
    .mmtmrrrrtmtm."""
TONGUE = """
    .mtmtmtmtmrrrr"""
BOX = """
    .gggggggggggg.
    .wgwwwggwwwgw.
    .wgwwwwwwwwgw.
    .dgddddddddgd."""
LEGS_APART = """
    ..d........d..
    .dd........dd."""
LEGS_TOGETHER = """
    ....d....d....
    ....dd...dd..."""


def stacked(*parts: str) -> Sprite:
    """A frame whose position is between its feet."""
    sprite = Sprite.from_art("".join(parts), INKS)
    return sprite.with_pivot(sprite.width / 2, sprite.height)


FRAMES = [
    stacked(LID, BOX),
    stacked(LID_WITH_EYES, BOX),
    stacked(LID_WITH_EYES, CRACK, BOX),
    stacked(LID_WITH_EYES, JAWS, BOX, LEGS_APART),
    stacked(LID_WITH_EYES, CRACK, BOX, LEGS_TOGETHER),
    stacked(LID_DAZED, JAWS, BOX),
    stacked(LID_DAZED, TONGUE, BOX),
]
CLIPS = {
    "asleep": Clip([0]),
    "waking": Clip([1, 0, 1, 2, 3], delays=[0.3, 0.1, 0.3, 0.15, 0.3]),
    "idle": Clip([4, 3], fps=2),
    "walk": Clip([3, 4], fps=8),
    "dead": Clip([3, 5, 6], fps=6),
}
STATES = [
    State("asleep", on={"poke": "waking"}),
    State("waking", then="idle"),
    State("idle", on={"go": "walk"}),
    State("walk", on={"stop": "idle"}),
    State("dead", once=True, is_final=True),
]
CHEST = Character(Sheet(FRAMES, clips=CLIPS), STATES, on={"hit": "dead"})

WALK_SPEED = 18
FLOOR = 20


class Cellar(flipcell.Game):
    stage = Stage(60, 12, background="#15112b")
    actions = [Action.impulse("left", ["left"], 0.5), Action.impulse("right", ["right"], 0.5)]

    def __init__(self) -> None:
        self.chest = CHEST.animator()
        self.x = 30.0

    def tick(self, tick: Tick) -> None:
        if tick.input.pressed("q"):
            tick.quit()
        if tick.input.pressed("space"):
            self.chest.send("poke", tick.time)
        if tick.input.pressed("x") and self.chest.send("hit", tick.time):
            tick.play("hit")
        steering = tick.input.axis("left", "right")
        self.chest.send("go" if steering else "stop", tick.time)
        if self.chest.state(tick.time) == "walk":
            self.chest.face("left" if steering < 0 else "right")
            self.x = max(7, min(self.x + WALK_SPEED * steering * tick.dt, 53))

    def render(self, view: View) -> Scene:
        floor = rect(60, 4).at(0, FLOOR).fill("#2c2547")
        chest = self.chest.render(view.time).at(self.x, FLOOR)
        state = text(self.chest.state(view.time), color="gold").bold().at(1, 0)
        keys = text("Space wakes it   ← → walk   x hits it   q quits", color="#b8b0d8").centered().at(30, FLOOR + 2)
        return group([floor, chest, state, keys])


if __name__ == "__main__":
    flipcell.run(Cellar())
