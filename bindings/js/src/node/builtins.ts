// Node's own modules, each loaded when it is first needed. An `import` of one loads all that it could ever need.

import { createRequire } from "node:module";

interface Builtins {
  "node:child_process": typeof import("node:child_process");
  "node:console": typeof import("node:console");
  "node:fs": typeof import("node:fs");
  "node:module": typeof import("node:module");
  "node:os": typeof import("node:os");
  "node:path": typeof import("node:path");
  "node:stream": typeof import("node:stream");
  "node:tty": typeof import("node:tty");
  "node:url": typeof import("node:url");
  "node:worker_threads": typeof import("node:worker_threads");
  "node:zlib": typeof import("node:zlib");
}

// Any path will do for these, and a CommonJS bundle has no `import.meta`.
const load = createRequire(process.execPath);

export function builtin<Name extends keyof Builtins>(name: Name): Builtins[Name] {
  return load(name) as Builtins[Name];
}
