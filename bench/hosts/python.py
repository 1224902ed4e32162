"""Starts flipcell's mascot or Rich's spinner, and idles. Prints how long that held the program up, in milliseconds."""

import sys
import time

print("go", flush=True)
start = time.perf_counter()
if sys.argv[1] == "flipcell":
    import flipcell

    say = flipcell.Inline("pet.toml", "Working").set_message
else:
    from rich.console import Console

    status = Console().status("Working")
    status.start()
    say = status.update
blocked = (time.perf_counter() - start) * 1000

time.sleep(0.3)
say(f"blocked {blocked} ms")
time.sleep(60)
