"""A mascot beside Rich's own text, which gets an event after a moment."""

import time

from flipcell.rich import Mascot
from rich.live import Live
from rich.table import Table

mascot = Mascot("pet.toml")
row = Table.grid(padding=1)
row.add_row(mascot, "beside")
with Live(row, refresh_per_second=20):
    time.sleep(0.3)
    mascot.send("success")
