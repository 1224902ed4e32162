"""Animations, games, mascots and banners for the terminal, with exact exports.

There are three steps, each built on the last. A picture is a `Scene`, a picture in time is an `Animation`, and a picture
that answers to keys is a `Game`. Positions are in units: a cell is one unit wide and two tall, and y points down.
Times are in seconds.

A mascot needs none of those. `Inline` plays one under your program's output:

    with flipcell.Inline("pet:cat", "Working…") as pet:
        do_the_work()
        pet.send("success")

`open` reads a file as a `Show`, and `text` makes a banner. A show can be played, or exported:

    flipcell.text("hello", font="block").with_effect("burn").export("hello.gif")
"""

from ._error import Error
from ._inline import Inline
from ._show import Frame, Show
from ._show import open as open

# `open` is left out, so that `from flipcell import *` does not replace Python's own.
__all__ = [
    "Action",
    "Animation",
    "Animator",
    "Body",
    "Bounds",
    "Burst",
    "Camera",
    "Cell",
    "CellGrid",
    "Character",
    "Clip",
    "Color",
    "Cooldown",
    "Error",
    "Font",
    "Frame",
    "Game",
    "Hit",
    "Inline",
    "Input",
    "Log",
    "MapObject",
    "Menu",
    "Mover",
    "Paint",
    "Particles",
    "PathShape",
    "Picture",
    "PixelBuffer",
    "Point",
    "Replay",
    "Rng",
    "Save",
    "Scene",
    "Session",
    "Shape",
    "Sheet",
    "Show",
    "Size",
    "Sound",
    "Sprite",
    "Stage",
    "State",
    "Text",
    "TextField",
    "Tick",
    "Tile",
    "TileMap",
    "Transition",
    "Vec2",
    "View",
    "Widget",
    "cell",
    "circle",
    "combine",
    "dot",
    "ellipse",
    "faded",
    "field_of_view",
    "find_path",
    "group",
    "hsv",
    "keyframes",
    "line",
    "mix",
    "panel",
    "path",
    "polygon",
    "rect",
    "run",
    "star",
    "text",
    "triangle",
    "tween",
]

# A program that only plays a mascot should not wait for the rest, so each of these is imported when it is first used.
_LATE_NAMES = {
    "_animation": ["Animation", "keyframes", "tween"],
    "_camera": ["Camera"],
    "_characters": ["Animator", "Character", "Clip", "Sheet", "State", "Transition"],
    "_collisions": ["Body", "Hit", "Mover"],
    "_color": ["Color", "faded", "hsv", "mix"],
    "_cooldown": ["Cooldown"],
    "_game": ["Action", "Game", "Input", "Stage", "Tick", "View"],
    "_geometry": ["Bounds", "Point", "Size", "Vec2", "cell"],
    "_grids": ["Cell", "CellGrid", "PixelBuffer"],
    "_maps": ["MapObject", "Tile", "TileMap", "field_of_view", "find_path"],
    "_menus": ["Menu", "TextField"],
    "_particles": ["Burst", "Particles"],
    "_rng": ["Rng"],
    "_save": ["Save"],
    "_scene": ["Paint", "Picture", "Scene", "group"],
    "_session": ["Replay", "Session", "run"],
    "_shapes": [
        "PathShape",
        "Shape",
        "circle",
        "combine",
        "dot",
        "ellipse",
        "line",
        "path",
        "polygon",
        "rect",
        "star",
        "triangle",
    ],
    "_sound": ["Sound"],
    "_sprite": ["Sprite"],
    "_text": ["Font", "Log", "Text", "panel", "text"],
    "_widget": ["Widget"],
}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._animation import Animation, keyframes, tween
    from ._camera import Camera
    from ._characters import Animator, Character, Clip, Sheet, State, Transition
    from ._collisions import Body, Hit, Mover
    from ._color import Color, faded, hsv, mix
    from ._cooldown import Cooldown
    from ._game import Action, Game, Input, Stage, Tick, View
    from ._geometry import Bounds, Point, Size, Vec2, cell
    from ._grids import Cell, CellGrid, PixelBuffer
    from ._maps import MapObject, Tile, TileMap, field_of_view, find_path
    from ._menus import Menu, TextField
    from ._particles import Burst, Particles
    from ._rng import Rng
    from ._save import Save
    from ._scene import Paint, Picture, Scene, group
    from ._session import Replay, Session, run
    from ._shapes import PathShape, Shape, circle, combine, dot, ellipse, line, path, polygon, rect, star, triangle
    from ._sound import Sound
    from ._sprite import Sprite
    from ._text import Font, Log, Text, panel, text
    from ._widget import Widget
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for module, names in _LATE_NAMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f".{module}", __name__), name)
                return globals()[name]
        raise AttributeError(f"module 'flipcell' has no attribute {name!r}", name=name, obj=import_module(__name__))

    def __dir__() -> list[str]:
        return [*__all__, "open"]
