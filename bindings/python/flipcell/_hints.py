"""Methods that learners look for on the wrong class. The error says where each is."""

_OF_TEXT = ["color", "background", "bold", "style", "centered", "right_aligned", "wrapped", "padded", "boxed", "reveal"]
_COLLIDING = "only a Body collides, as in Body.circle(center, 2).touches(Body.rect(center, size))"
_BEFORE_PLACING = 'only text has this, and only before it is placed, as in text("hi").centered().at(x, y)'

ANIMATION_HINTS = dict.fromkeys(
    ["play", "export", "with_effect"], "only a Show has this, as in Show(picture, size=(40, 10))"
)
RNG_HINTS = {
    "randint": "write int(low, high), which leaves high out",
    "random": "write float(0, 1)",
    "uniform": "write float(low, high)",
    "choice": "write pick(items)",
}
SCENE_HINTS = {
    **dict.fromkeys(_OF_TEXT, _BEFORE_PLACING),
    **ANIMATION_HINTS,
    "touches": _COLLIDING,
    "fill": 'only a shape has this; for text, write text("hi").color("gold")',
}
SHAPE_HINTS = {"color": 'a shape is painted by fill or outline, as in circle(3).fill("gold")', "touches": _COLLIDING}


class _Hint:
    """An attribute that is missing, unless an instance has set its own."""

    def __init__(self, message: str) -> None:
        self.message = message

    def __get__(self, instance: object, owner: type) -> None:
        raise AttributeError(self.message)


def add_hints(kind: type, hints: dict[str, str]) -> None:
    for name, hint in hints.items():
        setattr(kind, name, _Hint(f"{name}: {hint}"))
