"""Gives every page in a folder of the site a link to the front page: `link_home.py SITE FOLDER`.

Five generators write those pages, and this is simpler than a template for each.
"""

import sys
from pathlib import Path

STYLE = (
    "position: fixed; right: 8px; bottom: 8px; z-index: 1000; padding: 3px 10px; border-radius: 8px;"
    "background: #14161f; color: #ffc857; font: 13px/1.5 ui-monospace, monospace; text-decoration: none"
)
# A game has the whole window, and on a phone its buttons are at the bottom.
GAME_STYLE = STYLE.replace("bottom: 8px", "top: 8px") + "; opacity: 0.8"
GAMES = {"jetpack", "dungeon", "platformer"}


def main() -> None:
    site = Path(sys.argv[1])
    for page in (site / sys.argv[2]).rglob("*.html"):
        parts = page.relative_to(site).parts
        style = GAME_STYLE if parts[0] in GAMES else STYLE
        link = f'<a href="{"../" * (len(parts) - 1)}index.html" target="_top" style="{style}">flipcell home</a>'
        before, end, after = page.read_text(encoding="utf-8").rpartition("</body>")
        if end:
            page.write_text(before + link + end + after, encoding="utf-8")


if __name__ == "__main__":
    main()
