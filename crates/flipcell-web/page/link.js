// All that crosses between JavaScript and flipcell's WebAssembly. The other end is `src/page/link.rs`.

/**
 * The functions that Rust may call, by name. The bytes that they are given last only for the call.
 * @typedef {Record<string, (text: string, bytes: Uint8Array) => unknown>} Answers
 */

const NO_ANSWER = -1;

/**
 * The imports of a module. Text and bytes that a function returns are its answer, and anything else is none.
 * @param {Answers} answers
 * @param {() => WebAssembly.Instance} instance
 * @returns {WebAssembly.Imports}
 */
export function importsFor(answers, instance) {
  // A mark at the start of a user's text is theirs.
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const encoder = new TextEncoder();
  /** @type {Uint8Array} */
  let waiting = new Uint8Array();

  /** @type {(address: number, length: number) => Uint8Array} */
  const view = (address, length) => {
    const memory = /** @type {WebAssembly.Memory} */ (instance().exports.memory);
    // Addresses come with a sign.
    return new Uint8Array(memory.buffer, address >>> 0, length >>> 0);
  };

  /** @type {(name: number, nameLength: number, text: number, textLength: number, bytes: number, length: number) => number} */
  const ask = (name, nameLength, text, textLength, bytes, length) => {
    const respond = answers[decoder.decode(view(name, nameLength))];
    const given = respond?.(decoder.decode(view(text, textLength)), view(bytes, length));
    const answer = typeof given === "string" ? encoder.encode(given) : given;
    if (!(answer instanceof Uint8Array)) return NO_ANSWER;
    waiting = answer;
    return answer.length;
  };

  /** @type {(address: number) => void} */
  const receive = (address) => {
    view(address, waiting.length).set(waiting);
    waiting = new Uint8Array();
  };

  return { flipcell: { ask, receive } };
}
