"""Builds a release's games and examples, unchanged, against today's library, and opens its files: `released.py COMMIT`."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

FOLDER = Path("target/released").resolve()
PROGRAM = Path("target/debug/flipcell")
GAMES = "crates/flipcell-games"
EXAMPLES = "crates/flipcell/examples"
DEMOS = "crates/flipcell-cli/demos"
STORED = "crates/flipcell/tests/stored"

# The games' own manifest is kept. It finds the library through this workspace.
WORKSPACE = """\
[workspace]
members = ["{games}"]

[workspace.package]
version = "0.0.0"
edition = "2024"
rust-version = "1.90"
license = "MIT OR Apache-2.0"
readme = "README.md"

[workspace.dependencies]
flipcell = {{ path = {library}, default-features = false }}

[workspace.lints]

[package]
name = "released-examples"
edition = "2024"

[dependencies]
flipcell = {{ workspace = true, features = ["term", "import", "scenefile", "ratatui"] }}
ratatui = {{ version = "0.30", default-features = false, features = ["crossterm"] }}
"""


def unpack(release: str) -> None:
    shutil.rmtree(FOLDER / "crates", ignore_errors=True)
    (FOLDER / "examples").unlink(missing_ok=True)
    FOLDER.mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", release, GAMES, EXAMPLES, DEMOS, STORED])
    subprocess.run(["tar", "-x", "-C", FOLDER], input=archive, check=True)
    (FOLDER / "examples").symlink_to(EXAMPLES)
    library = json.dumps(str(Path("crates/flipcell").resolve()))
    (FOLDER / "Cargo.toml").write_text(WORKSPACE.format(games=GAMES, library=library))
    shutil.copy("Cargo.lock", FOLDER)


def main() -> None:
    unpack(sys.argv[1])
    subprocess.run(["cargo", "check", "--workspace", "--all-targets"], cwd=FOLDER, check=True)

    scene_files = [path for path in (FOLDER / "crates").rglob("*.toml") if path.name != "Cargo.toml"]
    subprocess.run([PROGRAM, "check", *scene_files], check=True)
    for replay in (FOLDER / GAMES).rglob("*.replay"):
        subprocess.run([PROGRAM, "info", replay], check=True)


if __name__ == "__main__":
    main()
