from __future__ import annotations

from . import _native
from ._show import as_variable, show_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._show import Showable
    from ._types import Depth, Mode, Motion, Source, Theme, Value

_MOST_COLUMNS = 2000


class Widget:
    """A show for another library to lay out and print. It starts when it is made, and never touches the terminal.

    Ask for its `lines` after each `send` or `set`, and again when `seconds_until_change` have passed.

        pet = Widget("pet:cat", rows=1)
        pet.send("success")
        print(*pet.lines())

    Args:
        source: A show, a file to open, or a built-in such as "pet:cat".
        theme: Draws for this theme, whatever the terminal's is.
        rows: Lets the picture take up to this many rows. In 1, a pet has its one-line form.
        mode: The characters that draw pixels, such as "braille". Giving one turns real pixels off.
        color: Draws with this many colours, whatever the terminal has.
        motion: Moves less, or not at all, whatever `FLIPCELL_MOTION` says.
    """

    __module__ = "flipcell"

    def __init__(
        self,
        source: Showable | Source,
        *,
        theme: Theme | None = None,
        rows: int | None = None,
        mode: Mode | None = None,
        color: Depth | None = None,
        motion: Motion | None = None,
    ) -> None:
        display: dict[str, object] = dict(theme=theme, rows=rows, mode=mode, color=color, motion=motion)
        self._native = _native.Widget(show_of(source), display)

    def send(self, event: str) -> bool:
        """Sends an event to the show's characters. Returns false if none knows it."""
        return self._native.send(event)

    def set(self, name: str, value: Value) -> None:
        """Sets a variable."""
        self._native.set(name, as_variable(value))

    def set_theme(self, theme: Theme) -> None:
        """Changes the theme that it is drawn for."""
        self._native.set_theme(theme)

    def lines(self, most_cols: int = 80) -> list[str]:
        """Its picture for now, in at most so many columns. The only escape sequences are for colours and styles."""
        return self._native.lines(max(1, min(most_cols, _MOST_COLUMNS)))

    @property
    def cols(self) -> int:
        """The columns that its last lines were given. Each line ends with its last glyph, and so may be shorter."""
        return self._native.cols()

    def seconds_until_change(self) -> float | None:
        """How long until the picture may change by itself, or `None` if it is at rest."""
        return self._native.seconds_until_change()
