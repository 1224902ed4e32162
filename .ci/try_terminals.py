"""Plays both games, a docked mascot and real pixels in terminals that `.ci/run` leaves out, and the site in Firefox.

It judges nothing. Look at the sheets of screenshots that it writes to target/terminals. Name terminals to try only those.
It needs the program on the path, the site in target/site, Chromium, Playwright for Python, and:

    apt-get install xvfb xdotool openbox xfce4-terminal dbus-x11 alacritty screen foot sway grim wtype firefox-esr
    micromamba create -p DIR -c conda-forge zellij    # and DIR/bin on the path
    npm install --prefix target/terminals ghostty-web @xterm/xterm @xterm/addon-image
"""

import functools
import http.server
import io
import os
import pwd
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from desk import ROOT
from PIL import Image, ImageGrab
from playwright.sync_api import sync_playwright
from terminals import pipe, variables
from web_terminal import WebTerminal

OUTPUT = ROOT / "target/terminals"
WIDTH = 800
HEIGHT = 600
SECONDS_TO_START = 3.0
SECONDS_PER_KEY = 0.3
LOG = "sh -c 'for i in $(seq 35); do echo line $i; sleep 0.04; done; sleep 60'"
X_KEYS = {"Enter": "Return"}


class Trial(NamedTuple):
    line: str
    keys: tuple[str, ...] = ()


GAME_KEYS = ("Enter", "w", "w", "a", "a", "s", "w")
TRIALS = [
    Trial("flipcell jetpack --seed 3", GAME_KEYS),
    Trial("flipcell dungeon --seed 3", GAME_KEYS),
    Trial(f"flipcell spin demo:mimic -m Building -- {LOG}"),
    Trial("flipcell play demo:showcase --graphics on"),
    Trial(f"flipcell spin demo:mimic --graphics on -m Building -- {LOG}"),
    Trial("flipcell doctor; sleep 60"),
]


class Window(Protocol):
    def run_for(self, seconds: float) -> None: ...

    def press(self, key: str) -> None: ...

    def screenshot(self) -> Image.Image: ...


def launch(stack: ExitStack, words: list[str], **options: Any) -> subprocess.Popen[bytes]:
    """Starts a program, which is ended with all of its group."""
    process = stack.enter_context(subprocess.Popen(words, stderr=subprocess.DEVNULL, start_new_session=True, **options))

    def end() -> None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)

    stack.callback(end)
    return process


class XWindow:
    def __init__(self, stack: ExitStack, home: Path, words: list[str]) -> None:
        screen = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
        self._display = ":" + pipe(launch(stack, screen, stdout=subprocess.PIPE).stdout).readline().decode().strip()
        self._variables = variables(home) | {
            "DISPLAY": self._display,
            "LIBGL_ALWAYS_SOFTWARE": "1",
            "NO_AT_BRIDGE": "1",
        }
        # GTK takes no keys without a window manager.
        launch(stack, ["openbox"], env=self._variables, stdout=subprocess.DEVNULL)
        launch(stack, words, env=self._variables, cwd=home, stdout=subprocess.DEVNULL)

    def run_for(self, seconds: float) -> None:
        time.sleep(seconds)

    def press(self, key: str) -> None:
        subprocess.run(["xdotool", "key", X_KEYS.get(key, key)], env=self._variables, check=True)

    def screenshot(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self._display)


class WaylandWindow:
    def __init__(self, stack: ExitStack, home: Path, words: list[str]) -> None:
        config = home / "sway.conf"
        config.write_text(f"output * resolution {WIDTH}x{HEIGHT}\ndefault_border none\nexec {shlex.join(words)}\n")
        self._variables = variables(home) | {"XDG_RUNTIME_DIR": str(home)}
        headless = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1"}
        # sway does not run as root.
        user = "nobody" if os.geteuid() == 0 else None
        if user:
            shutil.chown(home, user)
        group = pwd.getpwnam(user).pw_gid if user else None
        launch(
            stack, ["sway", "--config", str(config)], env=self._variables | headless, cwd=home, user=user, group=group
        )
        self._variables["WAYLAND_DISPLAY"] = "wayland-1"

    def run_for(self, seconds: float) -> None:
        time.sleep(seconds)

    def press(self, key: str) -> None:
        # Each run brings a new keyboard, which the window needs a moment to notice.
        subprocess.run(["wtype", "-s", "100", "-k", X_KEYS.get(key, key)], env=self._variables, check=True)

    def screenshot(self) -> Image.Image:
        return Image.open(io.BytesIO(subprocess.check_output(["grim", "-"], env=self._variables)))


def in_alacritty(stack: ExitStack, home: Path, *words: str) -> Window:
    size = ["-o", "window.dimensions.columns=84", "-o", "window.dimensions.lines=28", "-o", "font.size=8"]
    return XWindow(stack, home, ["alacritty", *size, "-e", *words])


def in_zellij(stack: ExitStack, home: Path, script: str) -> Window:
    config = home / "config.kdl"
    config.write_text(
        f'default_shell "{script}"\nshow_startup_tips false\nshow_release_notes false\non_force_close "quit"\n'
    )
    return in_alacritty(stack, home, "zellij", "--config", str(config))


def in_screen(stack: ExitStack, home: Path, script: str) -> Window:
    (home / ".screenrc").write_text("autodetach off\n")
    return in_alacritty(stack, home, "screen", "-U", script)


def in_page(kind: Literal["xterm.js", "ghostty"], stack: ExitStack, home: Path, script: str) -> Window:
    browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))
    return WebTerminal(stack, browser, OUTPUT / "node_modules", kind, home, f"exec {script}")


TERMINALS: dict[str, Callable[[ExitStack, Path, str], Window]] = {
    "vte": lambda stack, home, script: XWindow(
        stack, home, ["dbus-run-session", "xfce4-terminal", "--disable-server", "--font=Monospace 11", "-x", script]
    ),
    "alacritty": in_alacritty,
    "foot": lambda stack, home, script: WaylandWindow(stack, home, ["foot", "--font=monospace:pixelsize=15", script]),
    "zellij": in_zellij,
    "screen": in_screen,
    "ghostty": functools.partial(in_page, "ghostty"),
    "xterm.js": functools.partial(in_page, "xterm.js"),
}


def play(window: Window, keys: tuple[str, ...]) -> Image.Image:
    window.run_for(SECONDS_TO_START)
    for key in keys:
        window.press(key)
        window.run_for(SECONDS_PER_KEY)
    return window.screenshot()


def new_home(stack: ExitStack) -> Path:
    return Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))


def try_terminal(name: str, trial: Trial) -> Image.Image:
    with ExitStack() as stack:
        home = new_home(stack)
        script = home / "trial"
        script.write_text(f"#!/bin/sh\n{trial.line}\n")
        script.chmod(0o755)
        return play(TERMINALS[name](stack, home, str(script)), trial.keys)


def try_firefox(page: str, keys: tuple[str, ...]) -> Image.Image:
    with ExitStack() as stack:
        handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=ROOT / "target/site")
        server = stack.enter_context(http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever).start()
        stack.callback(server.shutdown)
        home = new_home(stack)
        # It is to show nothing but the page, and to ask nothing of any other host.
        quiet = [
            "datareporting.policy.dataSubmissionEnabled",
            "browser.aboutwelcome.enabled",
            "browser.preonboarding.enabled",
        ]
        settings = {name: "false" for name in quiet} | {"network.dns.disabled": "true"}
        (home / "user.js").write_text("".join(f'user_pref("{name}", {value});\n' for name, value in settings.items()))
        size = ["--width", str(WIDTH), "--height", str(HEIGHT)]
        address = f"http://127.0.0.1:{server.server_port}/{page}"
        window = XWindow(stack, home, ["firefox-esr", "--profile", str(home), *size, address])
        window.run_for(2 * SECONDS_TO_START)
        return play(window, keys)


def save_sheet(name: str, screenshots: list[Image.Image]) -> None:
    per_row = 2
    sheet = Image.new("RGB", (WIDTH * per_row, HEIGHT * -(-len(screenshots) // per_row)))
    for index, screenshot in enumerate(screenshots):
        sheet.paste(screenshot, (index % per_row * WIDTH, index // per_row * HEIGHT))
    sheet.save(OUTPUT / f"{name}.png")
    print(OUTPUT / f"{name}.png")


def main() -> None:
    OUTPUT.mkdir(exist_ok=True)
    for name in sys.argv[1:] or [*TERMINALS, "firefox"]:
        if name == "firefox":
            still = [
                "index.html",
                "playground.html",
                "manual/docs/gallery.html",
                "api/rust/flipcell/",
                "api/python/",
                "api/javascript/",
            ]
            pages = dict.fromkeys(still, ()) | dict.fromkeys(["jetpack/", "dungeon/", "platformer/"], GAME_KEYS)
            save_sheet(name, [try_firefox(page, keys) for page, keys in pages.items()])
        else:
            save_sheet(name, [try_terminal(name, trial) for trial in TRIALS])


if __name__ == "__main__":
    main()
