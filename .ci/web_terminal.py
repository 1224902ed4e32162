"""A terminal of 80x24 in a page of Chromium, which runs a shell line: xterm.js, as in VS Code, or Ghostty's emulator."""

import fcntl
import io
import os
import select
import struct
import termios
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Literal

from PIL import Image
from playwright.sync_api import Browser, Route
from terminals import start, variables

COLS = 80
ROWS = 24
# Nothing listens there. The page's requests are answered from the folder of packages.
ADDRESS = "http://localhost/"
SETUP = {
    "xterm.js": """
        <link rel="stylesheet" href="@xterm/xterm/css/xterm.css">
        <script type="module">
          import { Terminal } from "./@xterm/xterm/lib/xterm.mjs";
          import { ImageAddon } from "./@xterm/addon-image/lib/addon-image.mjs";
          start(new Terminal(options), new ImageAddon());
        </script>""",
    "ghostty": """
        <script type="module">
          import { init, Terminal } from "./ghostty-web/dist/ghostty-web.js";
          await init();
          start(new Terminal(options));
        </script>""",
}
PAGE = """<!doctype html><meta charset="utf-8"><body style="margin: 0; background: black"><div id="terminal"></div>
<script>
  const options = { cols: 80, rows: 24, fontFamily: "DejaVu Sans Mono", fontSize: 13.3, theme: { background: "#000000" } };
  let typed = "";
  function start(terminal, addon) {
    terminal.open(document.getElementById("terminal"));
    if (addon) terminal.loadAddon(addon);
    terminal.onData((text) => (typed += text));
    terminal.focus();
    window.terminal = terminal;
    window.exchange = async (hex) => {
      const bytes = Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
      if (bytes.length > 0) await new Promise((resolve) => terminal.write(bytes, resolve));
      const text = typed;
      typed = "";
      return text;
    };
  }
</script>"""


class WebTerminal:
    """`packages` is a node_modules that has the emulator. Nothing happens but within `run_for`."""

    def __init__(
        self,
        stack: ExitStack,
        browser: Browser,
        packages: Path,
        kind: Literal["xterm.js", "ghostty"],
        home: Path,
        line: str,
    ) -> None:
        def serve(route: Route) -> None:
            name = route.request.url.removeprefix(ADDRESS)
            if not name:
                route.fulfill(body=PAGE + SETUP[kind], content_type="text/html")
            elif name.endswith("js"):
                route.fulfill(path=packages / name, content_type="text/javascript")
            else:
                route.fulfill(path=packages / name)

        self.page = browser.new_page(viewport={"width": 800, "height": 600})
        stack.callback(self.page.close)
        self.page.route("**", serve)
        self.page.goto(ADDRESS)
        self.page.wait_for_function("window.exchange !== undefined")

        self._master, slave = os.openpty()
        stack.callback(os.close, self._master)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLS, 0, 0))
        own = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        own |= {"TERM_PROGRAM": "vscode"} if kind == "xterm.js" else {"TERM": "xterm-ghostty"}
        shell = ["setsid", "--ctty", "sh", "-c", line]
        start(stack, shell, stdin=slave, stdout=slave, stderr=slave, cwd=home, env=variables(home) | own)
        os.close(slave)

    def run_for(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            output = b""
            # Reading fails once the line has ended.
            with suppress(OSError):
                while select.select([self._master], [], [], 0.002)[0] and len(output) < 1 << 16:
                    output += os.read(self._master, 1 << 16)
            if typed := self.page.evaluate("(hex) => exchange(hex)", output.hex()):
                os.write(self._master, typed.encode())

    def press(self, key: str) -> None:
        self.page.keyboard.press(key)

    def screenshot(self) -> Image.Image:
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
