// A game with a learner's mistake, which the key x sets off: `mistakes.mjs MISTAKE [REPLAY]`.

import { Animation, Game, Inline, Replay, run, Show, text } from "flipcell";

const [mistake, replayFile] = process.argv.slice(2);
// Bun quotes the lines around an exception, and the tests must not find their words there.
const slip = (place) => new Error(["a slip in", place].join(" "));

class Learner extends Game {
  saveName = mistake.startsWith("save") ? "mistakes" : undefined;
  isSetOff = false;
  ticks = 0;
  runs = 0;
  total = 0;

  restore(save) {
    this.runs = save.read(1).runs;
  }

  tick(tick) {
    this.ticks += 1;
    if (this.ticks === 1) {
      console.log("printed first");
      console.error("warned next");
    }
    tick.input.keys.forEach(() => (this.total = (this.total + tick.rng.float()) % 1));
    if (tick.input.pressed("x")) this.setOff(tick);
    if (tick.input.pressed("q")) tick.quit();
  }

  setOff(tick) {
    this.isSetOff = true;
    if (mistake === "tick") throw slip("tick");
    if (mistake.startsWith("save") || mistake === "nameless") tick.save(1, { runs: (this.runs += 1) });
    if (mistake.endsWith("exit")) process.exit(3);
    if (mistake === "timer") {
      setTimeout(() => {
        throw slip("a timer");
      });
    }
    while (mistake === "loop") this.ticks += 1;
  }

  render(view) {
    if (this.isSetOff && mistake === "render") throw slip("render");
    return this.ticks > 0 ? text(`playing in ${view.size.cols}x${view.size.rows}`) : [];
  }
}

function frameAt(time) {
  if (time > 1) throw slip("a frame");
  if (mistake === "inline") process.stdout.write("");
  return text("playing");
}

const show = new Show(new Animation(2, frameAt), { size: [10, 1] });
const game = new Learner();
if (mistake === "handled") process.on("SIGINT", () => console.log("it was interrupted"));
if (mistake === "show") await show.play();
else if (mistake === "inline") await Inline.start(show).wait();
else if (mistake === "record") await run(game, { record: replayFile });
else if (mistake === "replay") await run(game, { replay: await Replay.open(replayFile) });
else await run(game);
console.log(`the game is over, in run ${game.runs}\ntotal ${game.total}`);
