// What the import `flipcell` is in a page. It waits for the engine, so that a game for Node runs there unchanged.

import { ready } from "./index.js";

export * from "./index.js";

if (typeof location !== "undefined") await ready();
