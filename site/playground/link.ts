// A link that holds a whole scene. That comes after the `#`, so no server ever sees it.

import { fromBase64, fromJson, toBase64, toJson, type Work } from "./work.js";

const START = "#scene=";
/** A short link could otherwise unpack to more than a browser can hold. */
const MOST_BYTES = 16 << 20;

export async function linkTo(work: Work): Promise<string> {
  const packed = new Blob([toJson(work)]).stream().pipeThrough(new CompressionStream("deflate"));
  const base64 = toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
  const inUrlLetters = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.origin + location.pathname + START + inUrlLetters;
}

export function holdsScene(hash: string): boolean {
  return hash.startsWith(START);
}

export async function workIn(hash: string): Promise<Work> {
  let bytes = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      bytes += chunk.length;
      if (bytes > MOST_BYTES) output.error();
      else output.enqueue(chunk);
    },
  });
  let json: string;
  try {
    // A link that is copied out of a sentence may bring its full stop or its bracket along.
    const [inUrlLetters = ""] = hash.slice(START.length).split(/[^\w-]/, 1);
    const packed = fromBase64(inUrlLetters.replaceAll("-", "+").replaceAll("_", "/"));
    const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    json = await new Response(unpacked.pipeThrough(limit)).text();
  } catch {
    throw new Error(bytes > MOST_BYTES ? "it holds more than 16 MB" : "it has been cut short; ask for it again");
  }
  return fromJson(json);
}
