"""Holds the public API of the crates and of both packages against the listings on record."""

import difflib
import html
import os
import re
import subprocess
import sys
from pathlib import Path

import python_api

DECLARATION = re.compile(r'<(pre) class="rust item-decl">(.*?)</\1>|<(h[34]) class="code-header">(.*?)</\3>', re.S)


def plain(markup: str) -> str:
    markup = re.sub(r"<summary.*?</summary>", "", markup, flags=re.S).replace("<div", " <div")
    return " ".join(html.unescape(re.sub(r"<[^>]+>|ⓘ", "", markup)).split())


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


def rust_listing() -> list[str]:
    """It is read from the built documentation."""
    lines = set()
    for path in Path("target/doc").glob("flipcell*/**/*.*.html"):
        name = "::".join([*path.parent.parts[2:], path.name.split(".")[1]])
        lines |= {f"{name}: {line}" for line in declarations(path.read_text())}
    return list(lines)


def javascript_listing() -> list[str]:
    return subprocess.check_output(["node", "bindings/js/list-api.js"], encoding="utf-8").splitlines()


def changes_to(path: Path, listing: list[str]) -> str:
    lines = [f"{line}\n" for line in sorted(listing)]
    if "BLESS" in os.environ:
        path.write_text("".join(lines))
    return "".join(difflib.unified_diff(path.read_text().splitlines(keepends=True), lines, str(path), n=0))


def main() -> None:
    changes = changes_to(Path("crates/flipcell/tests/stored/api.txt"), rust_listing())
    changes += changes_to(Path("bindings/js/api.txt"), javascript_listing())
    changes += changes_to(Path("bindings/python/api.txt"), python_api.listing())
    if changes:
        sys.exit(f"{changes}\nThe public API has changed. Lines may be added, with BLESS=1, but never removed.")


if __name__ == "__main__":
    main()
