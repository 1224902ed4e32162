"""Writes each snippet of JavaScript and Python to a file of its own: `snippets.py FOLDER COMMIT`.

They come from today's manual, and from that of the release with this commit.
"""

import re
import subprocess
import sys
from pathlib import Path

ENDINGS = {"js": "mjs", "jsx": "jsx", "python": "py"}
PAGE = re.compile(r"README\.md|docs/[^/]+\.md|bindings/[^/]+/README\.md")
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.S | re.M)


def git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], encoding="utf-8")


def pages_among(listing: str) -> list[str]:
    return [path for path in listing.splitlines() if PAGE.fullmatch(path)]


def main() -> None:
    folder = Path(sys.argv[1])
    release = sys.argv[2]
    texts = [Path(page).read_text() for page in pages_among(git("ls-files"))]
    texts += [git("show", f"{release}:{page}") for page in pages_among(git("ls-tree", "-r", "--name-only", release))]
    blocks = sorted({block for text in texts for block in BLOCK.findall(text)})
    folder.mkdir()
    for number, (language, code) in enumerate(blocks):
        if language in ENDINGS:
            (folder / f"snippet_{number}.{ENDINGS[language]}").write_text(code)


if __name__ == "__main__":
    main()
