// Catch the coins. The arrows steer, and q quits.

import { Action, Game, group, rect, run, Sprite, Stage, text, Vec2 } from "flipcell";

// A cell is one unit wide and two tall, so 60x20 cells are 60x40 units. Speeds are in units a second.
const PADDLE_SPEED = 45;
const FALL_SPEED = 16;
const PADDLE_TOP = 38;

const COIN_ART = `
  .yy.
  ywyo
  yyyo
  .oo.
`;
const COIN = Sprite.fromArt(COIN_ART, { y: "gold", w: "white", o: "orange" }).withPivot(2, 2);

class Coins extends Game {
  stage = new Stage(60, 20, { background: "#15112b" });
  actions = [Action.impulse("left", ["left", "a"], 0.15), Action.impulse("right", ["right", "d"], 0.15)];
  paddle = 30;
  /** @type {Vec2[]} */
  coins = [];
  score = 0;

  /**
   * Changes the game, 60 times a second.
   * @param {import("flipcell").Tick} tick
   */
  tick(tick) {
    if (tick.input.pressed("q")) tick.quit();
    this.paddle += PADDLE_SPEED * tick.input.axis("left", "right") * tick.dt;
    this.paddle = Math.max(5, Math.min(this.paddle, 55));

    // About once a second.
    if (tick.rng.chance(tick.dt)) this.coins.push(new Vec2(tick.rng.float(3, 57), 0));
    for (const coin of this.coins) {
      coin.y += FALL_SPEED * tick.dt;
      if (coin.y >= PADDLE_TOP && Math.abs(coin.x - this.paddle) < 6) {
        this.score += 1;
        tick.play("coin");
      }
    }
    this.coins = this.coins.filter((coin) => coin.y < PADDLE_TOP);
  }

  /** Draws the game. Later things are on top. */
  render() {
    const coins = this.coins.map((coin) => COIN.at(coin));
    const paddle = rect(10, 2).at(this.paddle - 5, PADDLE_TOP);
    const score = text(`Score ${this.score}   ← → steer   q quits`).color("white");
    return group([coins, paddle.fill("turquoise"), score.at(1, 0)]);
  }
}

const game = await run(new Coins());
console.log(`You caught ${game.score} coins.`);
