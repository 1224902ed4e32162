"""An ordinary program that prints and prompts in every way. Given "mascot", it has one more line."""

import ctypes
import getpass
import multiprocessing
import os
import readline  # noqa: F401
import subprocess
import sys
import time

import click
import flipcell
from loguru import logger
from tqdm import tqdm

logger.remove()
logger.add(sys.stderr, format="<green>{level}</green> {message}")

if "mascot" in sys.argv:
    mascot = flipcell.Inline("pet.toml", "Working")


def work(number):
    print("worker", number, flush=True)


print("resize now")
with multiprocessing.get_context("fork").Pool(1) as pool, open("/dev/tty", "w", buffering=1) as tty:
    for number in range(25):
        for write in [
            lambda number: print("print", number),
            lambda number: logger.info(f"loguru {number}"),
            lambda number: os.write(1, f"descriptor {number}\n".encode()),
            lambda number: ctypes.CDLL(None).puts(f"C {number}".encode()),
            lambda number: tty.write(f"tty {number}\n"),
            lambda number: pool.apply(work, [number]),
            lambda number: subprocess.run(["sh", "-c", f"printf 'fatal: ' >&2; sleep .02; echo {number} >&2"]),
        ]:
            write(number)
            time.sleep(0.02)
            while os.path.exists(os.path.expanduser("~/hold")):
                time.sleep(0.02)
input("Steady? ")

for step in tqdm(range(12), bar_format="{bar} {n}/{total}", mininterval=0):
    time.sleep(0.08)
    if step == 5:
        tqdm.write("by the bar")
for _ in range(12):
    print("0123456789" * 2, end="", flush=True)
    time.sleep(0.15)
print()

print("got", click.prompt("Name"))
print("got", len(getpass.getpass()))
subprocess.run(["sh", "ask.sh"], check=True)
for number in range(8):
    print("after the pager", number)
time.sleep(1)
