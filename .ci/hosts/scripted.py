"""Plays a file inline, and takes its further arguments as steps, as the test kit's `scripted.rs` does."""

import logging
import multiprocessing
import os
import signal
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


def fork_many(count):
    """Each child prints, and an alarm ends it if that hangs. The pauses vary, so that some are made during a frame."""
    children = []
    for number in range(int(count)):
        inline.set_message(str(number))
        time.sleep(0.006 + number % 20 * 0.0002)
        child = os.fork()
        if child == 0:
            signal.alarm(10)
            print(end="\r", flush=True)
            os._exit(0)
        children.append(child)
    statuses = [os.waitpid(child, 0)[1] for child in children]
    print(statuses.count(0), "printed")


def sleep(seconds):
    """Python notices a signal that comes just as `time.sleep` starts only when that ends, so this takes short naps."""
    end = time.monotonic() + float(seconds)
    while (left := end - time.monotonic()) > 0:
        time.sleep(min(left, 1))


def throw(text):
    raise ValueError(text)


if "--effect" in steps:
    show = show.with_effect("wipe")
with flipcell.Inline(show, asks="--asks" in steps, stderr="--stderr" in steps) as inline:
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
        "fork-many": fork_many,
        "throw": throw,
    }
    for step in steps:
        if not step.startswith("--"):
            word, _, rest = step.partition(" ")
            actions[word](rest)
