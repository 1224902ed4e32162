"""xterm.js with its image addon, which is VS Code's terminal, shows the expected pixels and takes keys."""

import shutil
import time
from contextlib import ExitStack

from desk import ROOT, Desk
from playwright.sync_api import sync_playwright
from test_pixels import coloured_part, is_blank, on_black, specks
from web_terminal import WebTerminal

PACKAGES = ROOT / "target/hosts/node_modules"
TEXT = "Array.from({ length: 24 }, (_, row) => terminal.buffer.active.getLine(row).translateToString()).join('')"


class XtermJs(Desk):
    def open_terminal(self, line):
        browser = self.enterContext(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))
        stack = self.enterContext(ExitStack())
        self.terminal = WebTerminal(stack, browser, PACKAGES, "xterm.js", self.folder, line + "; echo $?; sleep 600")

    def wait_until(self, is_so):
        deadline = time.monotonic() + 60
        while not is_so():
            self.assertLess(time.monotonic(), deadline, self.terminal.page.evaluate(TEXT))
            self.terminal.run_for(0.2)

    def wait_for_picture(self, is_right):
        self.wait_until(lambda: is_right(coloured_part(self.terminal.screenshot())))

    def wait_for_text(self, text):
        self.wait_until(lambda: text in self.terminal.page.evaluate(TEXT))

    def play_animation(self):
        """Gives its last frame, as it should be shown."""
        frames = [specks(0, 400, 260)]
        for step in range(1, 5):
            frames.append(frames[0].copy())
            frames[-1].paste(specks(step, 12, 12), (step * 50, step * 30))
        frames[0].save(self.folder / "a.png", save_all=True, append_images=frames[1:], duration=[200] * 4 + [60000])
        self.open_terminal("flipcell play a.png")
        return on_black(frames[-1])

    def test_an_animation_is_shown_in_exact_pixels(self):
        expected = self.play_animation()
        self.wait_for_picture(lambda shown: shown == expected)

    def test_quitting_leaves_no_image(self):
        self.play_animation()
        self.wait_for_picture(lambda shown: not is_blank(shown))
        self.terminal.press("q")
        self.wait_for_picture(is_blank)

    def test_a_game_takes_keys(self):
        self.open_terminal("flipcell jetpack")
        self.wait_for_text("Play")
        self.terminal.press("Enter")
        self.wait_for_text("Score")
