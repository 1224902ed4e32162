"""Catch the coins. The arrows steer, and q quits."""

import flipcell
from flipcell import Action, Scene, Sprite, Stage, Tick, Vec2, View, group, rect, text

# A cell is one unit wide and two tall, so 60x20 cells are 60x40 units. Speeds are in units a second.
PADDLE_SPEED = 45
FALL_SPEED = 16
PADDLE_TOP = 38

COIN_ART = """
    .yy.
    ywyo
    yyyo
    .oo.
"""
COIN = Sprite.from_art(COIN_ART, {"y": "gold", "w": "white", "o": "orange"}).with_pivot(2, 2)


class Coins(flipcell.Game):
    stage = Stage(60, 20, background="#15112b")
    actions = [Action.impulse("left", ["left", "a"], 0.15), Action.impulse("right", ["right", "d"], 0.15)]

    def __init__(self) -> None:
        self.paddle = 30.0
        self.coins: list[Vec2] = []
        self.score = 0

    def tick(self, tick: Tick) -> None:
        """Changes the game, 60 times a second."""
        if tick.input.pressed("q"):
            tick.quit()
        self.paddle += PADDLE_SPEED * tick.input.axis("left", "right") * tick.dt
        self.paddle = max(5, min(self.paddle, 55))

        if tick.rng.chance(tick.dt):  # About once a second.
            self.coins.append(Vec2(tick.rng.float(3, 57), 0))
        for coin in self.coins:
            coin.y += FALL_SPEED * tick.dt
            if coin.y >= PADDLE_TOP and abs(coin.x - self.paddle) < 6:
                self.score += 1
                tick.play("coin")
        self.coins = [coin for coin in self.coins if coin.y < PADDLE_TOP]

    def render(self, view: View) -> Scene:
        """Draws the game. Later things are on top."""
        coins = [COIN.at(coin) for coin in self.coins]
        paddle = rect(10, 2).at(self.paddle - 5, PADDLE_TOP).fill("turquoise")
        score = text(f"Score {self.score}   ← → steer   q quits").color("white").at(1, 0)
        return group([coins, paddle, score])


if __name__ == "__main__":
    game = flipcell.run(Coins())
    print(f"You caught {game.score} coins.")
