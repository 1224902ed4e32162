// `embed.mjs` writes this module.

/** One of the engine's files, compressed with Brotli and in Base64, if a bundler has brought it along. */
export function readEmbedded(name: string): string | undefined;
