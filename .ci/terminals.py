"""Real terminals of 80x24 that run a shell line, and can be typed in, resized and read."""

import fcntl
import json
import os
import struct
import subprocess
import termios
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any, Protocol


class Terminal(Protocol):
    def type(self, keys: str) -> None: ...

    def resize(self, cols: int, rows: int) -> None: ...

    def text(self) -> str:
        """The scrollback and the screen, with wrapped rows joined."""


def variables(home: Path) -> dict[str, str]:
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", "SHELL": "/bin/sh"}


def start(stack: ExitStack, words: list[str], **options: Any) -> subprocess.Popen[bytes]:
    process = stack.enter_context(subprocess.Popen(words, **options))
    stack.callback(process.terminate)
    return process


def pipe(stream: IO[bytes] | None) -> IO[bytes]:
    assert stream is not None
    return stream


class Tmux:
    def __init__(self, stack: ExitStack, home: Path, line: str) -> None:
        self._home = home
        self._run("new-session", "-d", "-x", "80", "-y", "24", line)
        stack.callback(self._run, "kill-server")

    def _run(self, *words: str) -> str:
        program = ["tmux", "-u", "-S", str(self._home / "socket"), "-f", "/dev/null"]
        return subprocess.check_output([*program, *words], text=True, env=variables(self._home))

    def type(self, keys: str) -> None:
        self._run("send-keys", "-l", keys)

    def resize(self, cols: int, rows: int) -> None:
        self._run("resize-window", "-x", str(cols), "-y", str(rows))

    def text(self) -> str:
        return self._run("capture-pane", "-p", "-J", "-S", "-")


class Kitty:
    def __init__(self, stack: ExitStack, home: Path, line: str) -> None:
        screen = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1200x900x24"]
        server = start(stack, screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.display = ":" + pipe(server.stdout).readline().decode().strip()
        self._socket = f"unix:{home / 'socket'}"
        settings = ["allow_remote_control=yes", "remember_window_size=no"]
        settings += ["initial_window_width=80c", "initial_window_height=24c"]
        options = [word for setting in settings for word in ("-o", setting)]
        words = ["kitty", "--config", "NONE", "--listen-on", self._socket, *options, "sh", "-c", line]
        start(stack, words, env={**variables(home), "DISPLAY": self.display}, stderr=subprocess.DEVNULL)

    def _run(self, *words: str) -> str:
        # It fails until the window has opened.
        return subprocess.run(["kitty", "@", "--to", self._socket, *words], text=True, capture_output=True).stdout

    def type(self, keys: str) -> None:
        self._run("send-text", keys)

    def resize(self, cols: int, rows: int) -> None:
        self._run("resize-os-window", "--unit", "cells", "--width", str(cols), "--height", str(rows))

    def text(self) -> str:
        return self._run("get-text", "--extent", "all")


class XtermJs:
    """`script` is xterm.mjs, in a folder that has the package."""

    script: Path

    def __init__(self, stack: ExitStack, home: Path, line: str) -> None:
        self._emulator = start(stack, ["node", str(self.script)], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._turn = threading.Lock()
        self._master, slave = os.openpty()
        self.resize(80, 24)
        stack.callback(os.close, self._master)
        shell = ["setsid", "--ctty", "sh", "-c", line]
        start(stack, shell, stdin=slave, stdout=slave, stderr=slave, env={**variables(home), "TERM": "xterm-256color"})
        os.close(slave)
        threading.Thread(target=self._copy_output, daemon=True).start()

    def _ask(self, **request: object) -> Any:
        with self._turn:
            pipe(self._emulator.stdin).write(json.dumps(request).encode() + b"\n")
            pipe(self._emulator.stdin).flush()
            return json.loads(pipe(self._emulator.stdout).readline())

    def _copy_output(self) -> None:
        with suppress(OSError, ValueError):
            while output := os.read(self._master, 65536):
                self._ask(write=output.hex())

    def type(self, keys: str) -> None:
        os.write(self._master, keys.encode())

    def resize(self, cols: int, rows: int) -> None:
        self._ask(resize=[cols, rows])
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, cols, 0, 0))

    def text(self) -> str:
        return str(self._ask(read=True))
