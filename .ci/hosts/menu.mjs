// A menu that is taller than the window.

import { select } from "@clack/prompts";
import { Inline } from "flipcell";

await Inline.start("pet:cat", { message: "Working" }).ready;
await select({ message: "Pick", options: Array.from({ length: 30 }, (_, number) => ({ value: `item ${number}` })) });
