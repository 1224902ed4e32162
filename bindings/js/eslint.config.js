// Run from the root of the repository, so that the pages and the checks are in reach.

import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ["bindings/**/*.ts", "site/playground/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: {
      parserOptions: { project: ["tsconfig.json", "../../site/tsconfig.json"], tsconfigRootDir: import.meta.dirname },
    },
  },
  // The benchmark's driver is not checked against its peer's types, which are installed only to run it.
  { files: ["bench/**/*.ts"], extends: [typescript.configs.recommended] },
);
