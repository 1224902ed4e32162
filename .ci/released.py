"""Runs a release's manual and examples, unchanged, against today's library, and opens its files: `released.py COMMIT`.

The manual's JavaScript and Python need the packages, so `snippets.py` collects those.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

FOLDER = Path("target/released").resolve()
PROGRAM = Path("target/debug/flipcell")
EXAMPLES = "crates/flipcell/examples"
GAMES = "crates/flipcell-games"
UNPACKED = ["README.md", "docs", EXAMPLES, GAMES, "crates/flipcell-cli/demos", "crates/flipcell/tests/stored"]
# The manual's paths lead from a crate's folder, so the package stands where the release's library did.
PACKAGE = FOLDER / "crates/flipcell"
SECONDS_TO_PLAY = 2
SECONDS_TO_END = 60
INTERRUPTED = 130

MANIFEST = """\
[workspace]

[package]
name = "released"
edition = "2024"

[dependencies]
indicatif = {{ version = "0.18", default-features = false }}
ratatui = {{ version = "0.30", default-features = false, features = ["crossterm"] }}
serde = {{ version = "1", features = ["derive"] }}
tokio = {{ version = "1", features = ["macros", "rt", "signal", "time"] }}
tracing = {{ version = "0.1", default-features = false, features = ["std"] }}
tracing-subscriber = {{ version = "0.3", default-features = false, features = ["ansi", "fmt"] }}

[dependencies.flipcell]
path = {library}
features = ["speaker", "save", "import", "export", "scenefile", "ratatui", "indicatif"]

[profile.dev]
debug = false
incremental = false
"""


def unpack(release: str) -> None:
    shutil.rmtree(FOLDER / "crates", ignore_errors=True)
    FOLDER.mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", release, *UNPACKED])
    subprocess.run(["tar", "-x", "-C", FOLDER], input=archive, check=True)


def write_package() -> None:
    library = json.dumps(str(Path("crates/flipcell").resolve()))
    (PACKAGE / "Cargo.toml").write_text(MANIFEST.format(library=library))
    shutil.copy("Cargo.lock", PACKAGE)

    pages = [FOLDER / "README.md", *sorted(FOLDER.glob("docs/*.md"))]
    modules = [
        f"#[doc = include_str!({json.dumps(str(page))})]\npub mod {page.stem.lower().replace('-', '_')} {{}}\n"
        for page in pages
        if "```rust" in page.read_text()
    ]
    (PACKAGE / "src").mkdir()
    (PACKAGE / "src/lib.rs").write_text("".join(modules))


def cargo(*arguments: str) -> None:
    subprocess.run(["cargo", *arguments, "--target-dir", FOLDER / "target"], cwd=PACKAGE, check=True)


def run_example(name: str) -> None:
    """Plays it in a terminal for a moment, then presses Ctrl+C, and q for one that reads keys itself."""
    keys = rf"sleep {SECONDS_TO_PLAY}; printf '\3q'"
    example = f"stty cols 100 rows 40; exec {FOLDER}/target/debug/examples/{name}"
    environment = f"TERM=xterm-256color CI= XDG_DATA_HOME={FOLDER}/crates/data"
    line = f"({keys}) | {environment} script -qec '{example}' /dev/null"
    outcome = subprocess.run(line, shell=True, cwd=PACKAGE, capture_output=True, timeout=SECONDS_TO_END)
    if outcome.returncode not in (0, INTERRUPTED):
        sys.exit(f"the example {name} ended with {outcome.returncode}: {outcome.stdout[-1000:]!r}")


def open_stored_files() -> None:
    scene_files = [path for path in (FOLDER / "crates").rglob("*.toml") if path.name != "Cargo.toml"]
    subprocess.run([PROGRAM, "check", *scene_files], check=True)
    for replay in (FOLDER / GAMES).rglob("*.replay"):
        subprocess.run([PROGRAM, "info", replay], check=True)


def main() -> None:
    unpack(sys.argv[1])
    write_package()
    cargo("test", "--doc")
    cargo("build", "--examples")
    for path in (FOLDER / EXAMPLES).iterdir():
        if path.suffix == ".rs" or path.is_dir():
            run_example(path.stem)
    open_stored_files()


if __name__ == "__main__":
    main()
