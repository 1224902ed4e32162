// The scenes to start from. They are part of the script, so that choosing one never waits and never fails.

import character from "../../crates/flipcell-cli/starters/new-character.toml";
import aquarium from "../../crates/flipcell-demos/scenes/aquarium.toml";
import fire from "../../crates/flipcell-demos/scenes/backdrops/fire.toml";
import synthwave from "../../crates/flipcell-demos/scenes/backdrops/synthwave.toml";
import banner from "../../crates/flipcell-demos/scenes/banner.toml";
import orbit from "../../crates/flipcell-demos/scenes/orbit.toml";
import showcase from "../../crates/flipcell-demos/scenes/showcase.toml";
import winter from "../../crates/flipcell-demos/scenes/winter.toml";
import cat from "../../crates/flipcell-formats/src/scenefile/pets/cat.toml";
import mimic from "../../crates/flipcell-games/assets/mimic.toml";
import hello from "./hello.toml";

export const FIRST_EXAMPLE = hello;

export const EXAMPLES: ReadonlyMap<string, string> = new Map([
  ["Hello", hello],
  ["Blank", "version = 1\n\n[stage]\nsize = [64, 18]   # columns and rows; a row is 2 pixels tall\n"],
  ["A character", character],
  ["Cat", cat],
  ["Winter", winter],
  ["Fire", fire],
  ["Synthwave", synthwave],
  ["Aquarium", aquarium],
  ["Orbit", orbit],
  ["Banner", banner],
  ["Showcase", showcase],
  ["Mimic", mimic],
]);
