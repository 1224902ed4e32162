"""The laziest program with a mascot leaves the same scrollback as without it, in each language and real terminal."""

import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from desk import ROOT, Desk
from terminals import Kitty, Tmux, XtermJs

HOSTS = ROOT / "target/hosts"
XtermJs.script = HOSTS / "xterm.mjs"
PROGRAMS = {"rust": f"{ROOT}/target/debug/lazy", "python": "python/bin/python lazy.py", "node": "node lazy.mjs"}
SIZES = [(60, 24), (60, 16), (100, 30), (70, 26), (90, 28), (80, 24)]
ANSWERS = [("Steady?", "\r"), ("Name:", "Ada\r"), ("Password:", "secret\r"), ("doomed", "y\r")]
PICTURE = "▀▄█ "


def lines_of(terminal):
    return [line.rstrip() for line in terminal.text().rstrip().splitlines()]


def is_picture(line):
    return line != "" and line.replace("Working", "").strip(PICTURE) == ""


class Beside(Desk):
    maxDiff = None

    def wait_until(self, terminal, is_so):
        deadline = time.monotonic() + 30
        while not is_so(lines := lines_of(terminal)):
            self.assertLess(time.monotonic(), deadline, "it shows:\n" + "\n".join(lines[-40:]))
            time.sleep(0.1)
        return lines

    def wait_for(self, terminal, words):
        return self.wait_until(terminal, lambda lines: any(words in line for line in lines))

    def scrollback(self, kind, command):
        with ExitStack() as stack:
            home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            terminal = kind(stack, home, f"cd {HOSTS}; seq 30; {command}; echo ENDED; exec sleep 600")
            self.wait_for(terminal, "resize now")
            if "mascot" in command:
                self.wait_until(terminal, lambda lines: is_picture(lines[-1]))
            for size in SIZES:
                time.sleep(0.55)
                # When kitty shrinks it moves the cursor into the picture, and a line that is on its way lands there.
                if kind is Kitty:
                    (home / "hold").touch()
                    time.sleep(0.4)
                terminal.resize(*size)
                time.sleep(0.5 if kind is Kitty else 0)
                (home / "hold").unlink(missing_ok=True)
            for question, answer in ANSWERS:
                self.wait_for(terminal, question)
                time.sleep(0.4)
                terminal.type(answer)
            page = [f"page line {number}" for number in range(1, 24)] + [":"]
            self.wait_until(terminal, lambda lines: lines[-24:] == page)
            time.sleep(0.7)
            self.assertEqual(lines_of(terminal)[-24:], page)
            terminal.type("q")
            return self.wait_for(terminal, "ENDED")

    def assert_harmless(self, language):
        for kind in [Tmux, Kitty, XtermJs]:
            with self.subTest(kind.__name__):
                *expected, end = self.scrollback(kind, PROGRAMS[language])
                found = self.scrollback(kind, PROGRAMS[language] + " mascot")
                self.assertEqual(found[: len(expected)], expected)
                *picture, found_end = found[len(expected) :]
                self.assertTrue(picture and all(map(is_picture, picture)) and found_end == end, picture)

    def test_a_mascot_leaves_the_scrollback_unchanged_in_rust(self):
        self.assert_harmless("rust")

    def test_a_mascot_leaves_the_scrollback_unchanged_in_python(self):
        self.assert_harmless("python")

    def test_a_mascot_leaves_the_scrollback_unchanged_in_node(self):
        self.assert_harmless("node")
