// Starts flipcell's mascot or ora's spinner, and idles. Prints how long that held the program up, in milliseconds.

const starters = {
  flipcell: async () => (await import("flipcell")).Inline.start("pet.toml", { message: "Working" }),
  ora: async () => (await import("ora")).default("Working").start(),
};

// This also opens the stream, which any program that prints pays for.
process.stdout.write("go\n");
const start = performance.now();
const spinner = await starters[process.argv[2]]();
const blocked = performance.now() - start;

let last = performance.now();
let longestStall = 0;
const watch = setInterval(() => {
  longestStall = Math.max(longestStall, performance.now() - last);
  last = performance.now();
}, 1);
setTimeout(() => {
  clearInterval(watch);
  const text = `blocked ${blocked} ${longestStall} ms`;
  if (spinner.setMessage) spinner.setMessage(text);
  else spinner.text = text;
}, 300);
setTimeout(() => {}, 60_000);
