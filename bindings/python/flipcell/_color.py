from typing import TypeAlias

from ._native import call

Color: TypeAlias = str | tuple[int, int, int] | tuple[int, int, int, int]
"""A CSS name such as "gold", "#fc3", "#ffcc33" or "#ffcc3380", or a red, green, blue and perhaps opacity, each a
whole number from 0 to 255.

"default" is the terminal's own text colour, and "ansi-red" and the like follow the user's theme.
"""


def hsv(hue: float, saturation: float = 1.0, value: float = 1.0) -> str:
    """The colour of a hue in degrees, and a saturation and a value from 0 to 1."""
    return call("hsv", hue, saturation, value)


def mix(first: Color, second: Color, share: float = 0.5) -> str:
    """The colour that is `share` of the way from the first to the second."""
    return call("mix", first, second, share)


def faded(color: Color, opacity: float) -> str:
    """The same colour with its opacity multiplied by a number from 0 to 1."""
    return call("faded", color, opacity)
