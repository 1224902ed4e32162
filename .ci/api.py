"""Holds the public API, as the built documentation shows it, against the listing on record."""

import difflib
import html
import os
import re
import sys
from pathlib import Path

LISTING = Path("crates/flipcell/tests/stored/api.txt")
DECLARATION = re.compile(r'<(pre) class="rust item-decl">(.*?)</\1>|<(h[34]) class="code-header">(.*?)</\3>', re.S)


def plain(markup: str) -> str:
    markup = re.sub(r"<summary.*?</summary>", "", markup, flags=re.S).replace("<div", " <div")
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", markup)).split())


def declarations(page: str) -> list[str]:
    """An item, its own methods, the traits that it implements, and whether it is Send and Sync."""
    own, _, rest = page.partition('<h2 id="trait-implementations"')
    own, _, automatic = own.partition('<h2 id="synthetic-implementations"')
    rest = (rest + automatic).partition('<h2 id="blanket-implementations"')[0]
    found = [[plain(match[2] or match[4]) for match in DECLARATION.finditer(part)] for part in (own, rest)]
    traits = [
        line for line in found[1] if line.startswith("impl") and not re.search(r"Freeze|Unpin|Unwind|Structural", line)
    ]
    # The variants of an enum and the methods of a trait follow one by one, so that each can be added as a line.
    return [re.sub(r"^(.*?(?:enum|trait) [^{]*) \{.*", r"\1", line) for line in found[0] + traits]


def listing() -> list[str]:
    lines = set()
    for path in Path("target/doc").glob("flipcell*/**/*.*.html"):
        name = "::".join([*path.parent.parts[2:], path.name.split(".")[1]])
        lines |= {f"{name}: {line}\n" for line in declarations(path.read_text())}
    return sorted(lines)


def main() -> None:
    lines = listing()
    if "BLESS" in os.environ:
        LISTING.write_text("".join(lines))
    changes = "".join(difflib.unified_diff(LISTING.read_text().splitlines(keepends=True), lines, n=0))
    if changes:
        sys.exit(f"{changes}\nThe public API has changed. Lines may be added, with BLESS=1, but never removed.")


if __name__ == "__main__":
    main()
