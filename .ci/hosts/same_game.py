"""The testkit's `same_game`, in Python."""

import sys

import flipcell as fc

LEVEL = "....................\n....................\n.........##.........\n.@..................\n####################"
STEPS_PER_TURN = 12
STEP = 1 / 64


class SameGame(fc.Game):
    stage = fc.Stage(40, 10, background="#101828")
    actions = [fc.Action.hold("left", ["left", "a"]), fc.Action.hold("right", ["right", "d"])]

    def __init__(self):
        brick = fc.Sprite.from_art("aaab\naaab\nbbbb\nabaa", {"a": "peru", "b": "#402010"})
        self.map = fc.TileMap.from_text(LEVEL, (4, 4), {"#": fc.Tile(brick, solid=True)})
        frames = [fc.Sprite.from_art(art, {"o": "aqua"}).with_pivot(1, 3) for art in ["oo\noo\no.", "oo\noo\n.o"]]
        sheet = fc.Sheet(frames, clips={"idle": [0], "walk": fc.Clip([0, 1], fps=7)})
        self.animator = fc.Character(sheet, ["idle", "walk"], on={"go": "walk", "stop": "idle"}).animator()
        self.hero = fc.Mover(self.map.object("@").bounds)
        self.camera = fc.Camera((40, 20), bounds=self.map.bounds())
        self.particles = fc.Particles(3)
        self.rng = fc.Rng(7)
        self.coin = fc.Vec2(16, 13)
        self.coins = 0
        self.turns = 0
        self.menu = None

    def now(self):
        return self.turns * STEPS_PER_TURN * STEP

    def take_turn(self, steering, jumps):
        self.turns += 1
        self.animator.send("go" if steering else "stop", self.now())
        if jumps and self.hero.is_on_floor:
            self.hero.velocity.y = -40
        for _ in range(STEPS_PER_TURN):
            self.hero.velocity.x = 30 * steering
            self.hero.velocity.y += 120 * STEP
            self.hero.slide(self.map, STEP)
            self.camera.center_on(self.hero.feet, 0.25)
        if self.hero.body.touches(fc.Body.circle(self.coin, 2)):
            self.coins += 1
            self.particles.emit(fc.Burst(20, ["white", "#ff4060"]), self.coin, self.now())
            self.coin = fc.Vec2(self.rng.float(30, 70), self.rng.int(3, 12))

    def tick(self, tick):
        if self.menu:
            if self.menu.update(tick.input):
                self.menu = None
        elif tick.input.pressed("p"):
            self.menu = fc.Menu("Paused", ["Go on", "Stay"])
        elif tick.input.pressed("q"):
            tick.quit()
        elif tick.input.keys:
            self.take_turn(tick.input.pressed("right") - tick.input.pressed("left"), tick.input.pressed("space"))

    def render(self, view):
        now = self.now()
        sky = fc.rect(40, 20).fill(fc.Paint.linear((0, 0), (0, 20), ["#101828", "#4060a0"]))
        coin = fc.star(5, 2.5, 1).rotate(self.turns * 10).at(self.coin).fill("gold")
        world = [self.map.render(now), coin, self.animator.render(now).at(self.hero.feet), self.particles.render(now)]
        status = fc.text(f"{self.coins} coins").color("gold").bold() + f" turn {self.turns}"
        return [sky, self.camera.view(world, now), status.pinned("top-left"), self.menu and self.menu.render()]


if "play" in sys.argv:
    fc.run(SameGame())
else:
    session = fc.Session(SameGame(), size=(44, 12))
    for key in ["d", "d", "right", "space", "d", "p", "down", "enter", "d", "a"]:
        session.hold(key, 0.1)
        session.run_for(1)
        print(session.frame(), session.frame().ansi, sep="", end="")
