"""Writes each snippet of JavaScript and Python in the manual to a file of its own, in the folder that is named."""

import re
import sys
from pathlib import Path

ENDINGS = {"js": "mjs", "jsx": "jsx", "python": "py"}


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir()
    pages = [Path("README.md"), *Path("docs").glob("*.md"), *Path("bindings").glob("*/README.md")]
    blocks = [block for page in pages for block in re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.S | re.M)]
    for number, (language, code) in enumerate(blocks):
        if language in ENDINGS:
            (folder / f"snippet_{number}.{ENDINGS[language]}").write_text(code)


if __name__ == "__main__":
    main()
