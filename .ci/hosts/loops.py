"""Goes through a tracked loop in the way that its argument names."""

import asyncio
import sys

import flipcell

way = sys.argv[1]


async def numbers():
    for number in range(5):
        yield number


async def go_through(pet):
    async for _ in pet.track(numbers(), total=5):
        pass


with flipcell.Inline("pet:cat", rows=1) as pet:
    if way == "async":
        asyncio.run(go_through(pet))
    else:
        for number in pet.track(range(5)):
            if way == "nested":
                list(pet.track("abc"))
            if number == 2 and way == "exit":
                sys.exit(1)
            if number == 2 and way != "whole":
                break
