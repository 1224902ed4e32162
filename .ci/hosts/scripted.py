"""Plays a file inline, and takes its further arguments as steps, as the test kit's `scripted.rs` does."""

import logging
import multiprocessing
import os
import subprocess
import sys
import time

import flipcell

file, *steps = sys.argv[1:]
show = flipcell.open(file)
if "--early-logging" in steps:
    logging.basicConfig(format="%(message)s")


def shell(line):
    with inline.suspend():
        subprocess.run(line, shell=True, check=True)


def fork(text):
    """One child is ended by a signal, and another leaves through all of Python's own tidying."""
    child = multiprocessing.get_context("fork").Process(target=time.sleep, args=(60,))
    child.start()
    time.sleep(0.2)
    child.terminate()
    child.join()
    if os.fork() == 0:
        sys.exit()
    os.wait()
    print(text, child.exitcode)


def sleep(seconds):
    """Python notices a signal that comes just as `time.sleep` starts only when that ends, so this takes short naps."""
    end = time.monotonic() + float(seconds)
    while (left := end - time.monotonic()) > 0:
        time.sleep(min(left, 1))


def throw(text):
    raise ValueError(text)


with flipcell.Inline(show.with_effect("wipe") if "--effect" in steps else show, asks="--asks" in steps) as inline:
    logging.basicConfig(format="%(message)s", handlers=[inline.handler()])
    actions = {
        "send": inline.send,
        "set": lambda rest: inline.set(*rest.split(" ", 1)),
        "message": inline.set_message,
        "footer": inline.set_footer,
        "print": inline.print,
        "console": print,
        "log": logging.warning,
        "write": lambda text: inline.print(text, end=""),
        "sleep": sleep,
        "shell": shell,
        "wait": lambda _: inline.wait(),
        "exit": lambda _: sys.exit(3),
        "kill": lambda _: os.kill(os.getpid(), 9),
        "clear": lambda _: inline.clear(),
        # One call, which keeps the interpreter's lock all the while.
        "toil": lambda _: sum(range(10**12)),
        "ask": lambda prompt: print("got", input(prompt)),
        "fork": fork,
        "throw": throw,
    }
    for step in steps:
        if not step.startswith("--"):
            word, _, rest = step.partition(" ")
            actions[word](rest)
