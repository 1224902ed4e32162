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
    """An attribute that is missing, unless an instance has its own, or another of its base classes has one."""

    def __init__(self, kind: type, name: str, hint: str) -> None:
        self.kind = kind
        self.name = name
        self.hint = hint

    def __get__(self, instance: object, owner: type) -> object:
        # Text is a scene and also a show, and so has what a scene only hints at.
        later_bases = super(self.kind, owner if instance is None else instance)
        if hasattr(later_bases, self.name):
            return getattr(later_bases, self.name)
        raise AttributeError(f"{self.name}: {self.hint}")


def add_hints(kind: type, hints: dict[str, str]) -> None:
    for name, hint in hints.items():
        setattr(kind, name, _Hint(kind, name, hint))
