"""A tool that gains a pet in three lines. Its third step waits for the file `go`, and fails."""

import subprocess

import click
import flipcell
from tqdm import tqdm

STEPS = ["echo one", "echo two", "until [ -f go ]; do sleep 0.1; done; false", "echo four"]


@click.command()
def main():
    with flipcell.Inline("pet:cat") as pet:
        for step in pet.track(tqdm(STEPS)):
            subprocess.run(["sh", "-c", f"sleep 0.3; {step}"], check=True)


main()
