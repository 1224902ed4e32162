"""Gives every page in a folder of the site a link to the front page: `link_home.py SITE FOLDER`.

Five generators write those pages, and this is simpler than a template for each.
"""

import sys
from pathlib import Path

STYLE = (
    "position: fixed; right: 8px; bottom: 8px; z-index: 1000; padding: 3px 10px; border-radius: 8px;"
    "background: #14161f; color: #ffc857; font: 13px/1.5 ui-monospace, monospace; text-decoration: none"
)
GAMES = {"jetpack", "dungeon", "platformer"}


def main() -> None:
    site = Path(sys.argv[1])
    for page in (site / sys.argv[2]).rglob("*.html"):
        parts = page.relative_to(site).parts
        home = "../" * (len(parts) - 1) + "index.html"
        text = page.read_text(encoding="utf-8")
        if parts[0] in GAMES:
            # A game and its buttons have the whole window, so the link joins its title.
            text = text.replace("<h1>", f'<h1><a href="{home}" style="color: #ffc857">flipcell</a> / ', 1)
        else:
            before, end, after = text.rpartition("</body>")
            link = f'<a href="{home}" target="_top" style="{STYLE}">flipcell home</a>'
            text = before + link + end + after if end else text
        page.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
