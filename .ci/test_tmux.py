"""The screen in real tmux is the expected frame, after many frames of shifts and scrolls."""

import re
import subprocess
import time

from desk import ROOT, Desk

REPLAYS = ROOT / "crates/flipcell-games/tests/stored"


def looks(screen):
    """Each row's coloured cells, in one spelling for those that look alike."""
    rows, fg, bg = [[]], None, None
    for codes, glyph in re.findall(r"\x1b\[([\d;]*)m|(.)", screen.rstrip("\n"), re.S):
        if glyph == "\n":
            rows.append([])
        elif glyph:
            rows[-1].append({" ": (" ", None, bg), "▄": ("▀", bg, fg)}.get(glyph, (glyph, fg, bg)))
        for code in re.findall(r"[34]8;2;\d+;\d+;\d+|\d+", codes):
            fg = None if code in ("0", "39") else code[5:] if code.startswith("38") else fg
            bg = None if code in ("0", "49") else code[5:] if code.startswith("48") else bg
    return rows


class Tmux(Desk):
    def tmux(self, *words):
        return subprocess.check_output(["tmux", "-u", "-S", self.folder / "socket", "-f", "/dev/null", *words], text=True)

    def start(self, command):
        settings = "export LC_ALL=C.UTF-8 COLORTERM=truecolor FLIPCELL_MOTION=full"
        self.tmux("new-session", "-d", "-x", "80", "-y", "24", f"{settings}; {command}; sleep 600")
        self.addCleanup(self.tmux, "kill-server")

    def assert_comes_to_show(self, read, expected):
        deadline = time.monotonic() + 30
        while read() != expected and time.monotonic() < deadline:
            time.sleep(0.1)
        self.assertEqual(read(), expected)

    def check_game(self, game, start, end):
        source = REPLAYS / f"{game}-v1.replay"
        cast = self.export(source, "run.cast", "--from", str(start), "--to", str(end + 0.01), "--fps", "20")
        expected = looks(self.export(source, "last.ans", "--at", str(end)).read_text())
        self.assertTrue(re.search(r"\\u001b\[\d*P", cast.read_text()), "it shifts")
        self.start(f"asciinema play --speed 10 {cast}")
        self.assert_comes_to_show(lambda: looks(self.tmux("capture-pane", "-p", "-e", "-N")), expected)

    def test_jetpack_scrolling_sideways(self):
        self.check_game("jetpack", 10, 16)

    def test_the_dungeon_scrolling_every_way(self):
        self.check_game("dungeon", 1, 12)

    def test_playing_shows_the_frame_and_gives_the_screen_back(self):
        scene = self.folder / "scene.toml"
        scene.write_text(
            "version = 1\nstage = { size = [80, 24], background = '#123' }\n"
            "draw = [{ star = [5, 20, 9], at = [40, 24], fill = { radial = 20, stops = ['gold', 'red'] } },"
            "{ text = '漢字 in tmux', cell = [34, 11], color = 'white' }]"
        )
        self.start(f"echo before; flipcell play {scene}; echo after")
        expected = looks(self.export(scene, "still.ans").read_text())
        self.assert_comes_to_show(lambda: looks(self.tmux("capture-pane", "-p", "-e", "-N")), expected)
        self.tmux("send-keys", "q")
        self.assert_comes_to_show(lambda: self.tmux("capture-pane", "-p").split(), ["before", "after"])
