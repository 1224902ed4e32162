"""Real tmux shows the expected frame after many shifts and scrolls, and keeps every line beside an inline picture."""

import json
import os
import random
import re
import subprocess
import time

from desk import Desk

# A picture that moves sideways, up and diagonally, under a fixed bar and beside a panel, and then rests.
SCENE = """
version = 1
stage = { size = [80, 24], duration = 600, background = "#123" }
sheet.view.src = "view.png"
draw = [
  { sprite = "view", at = { keys = [[0, [0, 0]], [1, [-30, 0]], [1.5, [-30, -40]], [2, [-9, -2]], [2.5, [-20, -2]]] } },
  { text = "漢字 in tmux", color = "white", background = "navy", at = { keys = [[0, [60, 20]], [1, [30, 20]]] } },
  { rect = [80, 2], fill = "gold" },
  { rect = [9, 48], at = [71, 0], fill = "teal" },
]
"""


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


class InTmux(Desk):
    def tmux(self, *words):
        return subprocess.check_output(
            ["tmux", "-u", "-S", self.folder / "socket", "-f", "/dev/null", *words], text=True
        )

    def setUp(self):
        super().setUp()
        self.tmux("start-server", ";", "set", "-g", "exit-empty", "off")
        self.addCleanup(self.tmux, "kill-server")

    def start(self, command, cols=80):
        settings = "export LC_ALL=C.UTF-8 COLORTERM=truecolor FLIPCELL_MOTION=full"
        self.tmux("new-session", "-d", "-x", str(cols), "-y", "24", f"{settings}; {command}; sleep 600")

    def assert_comes_to_show(self, read, expected):
        deadline = time.monotonic() + 30
        while read() != expected and time.monotonic() < deadline:
            time.sleep(0.1)
        self.assertEqual(read(), expected)


class Tmux(InTmux):
    def test_a_scene_that_scrolls_is_shown_exactly_until_it_is_quit(self):
        scene, log = self.folder / "scene.toml", self.folder / "log"
        scene.write_text(SCENE)
        self.export("demo:showcase", "view.png", "--cell", "2x4")
        expected = looks(self.export(scene, "last.ans", "--at", "3s").read_text())
        self.start(f"read go; flipcell play {scene}; echo after")
        self.tmux("pipe-pane", f"cat >{log}")
        self.tmux("send-keys", "before", "Enter")

        self.assert_comes_to_show(lambda: looks(self.tmux("capture-pane", "-p", "-e", "-N")), expected)
        self.tmux("send-keys", "q")
        self.assert_comes_to_show(lambda: self.tmux("capture-pane", "-p").split(), ["before", "after"])
        for name, sequence in [("delete", rb"\x1b\[\d*P"), ("insert", rb"\x1b\[\d*@"), ("scroll", rb"\x1b\[\d+;\d+r")]:
            self.assertTrue(re.search(sequence, log.read_bytes()), f"it never asked tmux to {name}")

    def lines(self):
        """All that was printed, with wrapped rows joined."""
        return [line.rstrip() for line in self.tmux("capture-pane", "-p", "-J", "-S", "-").splitlines()]

    def test_no_line_is_lost_or_dirtied_beside_an_inline_picture_under_resizes(self):
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        self.start(f"seq 30; flipcell play demo:mimic --clip walk --inline --events {pipe}; echo over")
        expected = "".join(f"{number}\n" for number in range(1, 31))
        dice = random.Random(1)
        with pipe.open("w", buffering=1) as events:
            for step in range(150):
                kind = dice.choice(["line", "piece", "piece", "piece", "message", "resize"])
                if kind == "resize":
                    self.tmux("resize-window", "-x", str(dice.randint(30, 90)), "-y", str(dice.randint(10, 30)))
                elif kind == "message":
                    print(json.dumps({"message": "\n".join(["@@@"] * dice.randint(0, 3))}), file=events)
                else:
                    text = f"{step}" + "x" * dice.randint(0, 40) + ("\n" if kind == "line" else "-")
                    print(json.dumps({"write": text}), file=events)
                    expected += text
                time.sleep(dice.choice([0.01, 0.02, 0.1]))
            print("print end", file=events)
        expected += "end\nover"
        self.assert_comes_to_show(lambda: [line for line in self.lines() if line.strip("▀▄█@ ")], expected.split())
