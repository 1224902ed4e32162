from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from ._engine import EngineObject, open_file
from ._geometry import Bounds, Point, Vec2, bounds_from
from ._native import call
from ._scene import Scene
from ._sprite import Sprite
from ._types import Source, Value

Square: TypeAlias = tuple[int, int]


class Tile(EngineObject):
    """One kind of tile. Where it has no options, its sprite will do.

    Args:
        solid: It stops a `Mover`.
        one_way: It is a platform, which stops only what falls on it.
        class_name: What sort of thing it is, for your game to ask.
    """

    def __init__(self, sprite: Sprite, *, solid: bool = False, one_way: bool = False, class_name: str = "") -> None:
        self._make("Tile.new", sprite, dict(solid=solid, one_way=one_way, class_name=class_name))

    @property
    def class_name(self) -> str:
        """What sort of thing it is: its class in Tiled, or in LDtk the name of its IntGrid value or its first tag."""
        return call("Tile.class_name", self)

    @property
    def properties(self) -> dict[str, Value]:
        """The properties that the editor has given it."""
        return _properties_from("Tile.properties", self)

    def sprite(self, now: float = 0.0) -> Sprite:
        """Its art at a time."""
        return call("Tile.sprite", self, now)


@dataclass(frozen=True)
class MapObject:
    """An object of Tiled, or an entity of LDtk. A map neither draws it nor collides with it."""

    name: str
    class_name: str
    layer: str
    bounds: Bounds
    points: tuple[Vec2, ...]
    """The corners of a polygon or a line."""
    tile: Tile | None
    """The tile that it looks like, if it has one."""
    properties: dict[str, Value]


class TileMap(EngineObject):
    """Layers of tiles, and objects. One pixel of its art is one unit. A square is a column and a row of it."""

    @staticmethod
    def open(source: Source, *, level: str | int | None = None) -> TileMap:
        """Opens a map of Tiled, or a level of LDtk, which by default is the first. Tiles of the class `solid` are solid."""
        opened: TileMap = open_file("TileMap.open", source, {"level": None if level is None else str(level)})
        return opened

    @staticmethod
    def from_text(text: str, tile_size: Point, tiles: Mapping[str, Tile | Sprite]) -> TileMap:
        """A map that is written with a character for each square, on one layer called "ground".

        Dots and spaces are empty. A letter, a digit or `@` that has no tile becomes an object of that name.
        """
        return call("TileMap.from_text", text, tile_size, tiles)

    @property
    def tile_size(self) -> Vec2:
        """The width and height of a square, in units."""
        return call("TileMap.tile_size", self)

    @property
    def background(self) -> str:
        """The colour that its file gives it, for a `Stage`."""
        return call("TileMap.background", self)

    @property
    def layers(self) -> tuple[str, ...]:
        """The names of its layers, from the bottom up."""
        return call("TileMap.layers", self)

    @property
    def properties(self) -> dict[str, Value]:
        """The properties that the editor has given it."""
        return _properties_from("TileMap.properties", self)

    @property
    def objects(self) -> list[MapObject]:
        """All its objects."""
        objects: tuple[tuple[Any, ...], ...] = call("TileMap.objects", self)
        return [_object_of(parts) for parts in objects]

    def object(self, name: str) -> MapObject:
        """The first object with this name, or else of this class."""
        return _object_of(call("TileMap.object", self, name))

    def bounds(self) -> Bounds:
        """The box around its squares."""
        return bounds_from("TileMap.bounds", self)

    def square_at(self, point: Point) -> Square:
        """The square that a point is in."""
        return call("TileMap.square_at", self, point)

    def bounds_of(self, square: Square) -> Bounds:
        """The box that a square takes."""
        return bounds_from("TileMap.bounds_of", self, square)

    def is_open(self, square: Square) -> bool:
        """Whether a square is on the map, and has no solid tile."""
        return call("TileMap.is_open", self, square)

    def tiles_at(self, point: Point) -> tuple[Tile, ...]:
        """The tiles at a point, on any layer, from the top down."""
        return call("TileMap.tiles_at", self, point)

    def set_tile(self, layer: str, square: Square, tile: Tile | Sprite) -> None:
        """Puts a tile in a square. A layer that it does not have is added on top."""
        call("TileMap.set_tile", self, layer, square, tile)

    def remove_tile(self, layer: str, square: Square) -> Tile | None:
        """Empties a square, and gives the tile that was there."""
        return call("TileMap.remove_tile", self, layer, square)

    def with_solid(self, name: str) -> TileMap:
        """A copy in which the layer of this name, and the tiles of this class, are solid."""
        return call("TileMap.with_solid", self, name)

    def with_one_way(self, name: str) -> TileMap:
        """A copy in which the layer of this name, and the tiles of this class, are platforms."""
        return call("TileMap.with_one_way", self, name)

    def render(self, now: float = 0.0, *, layers: Sequence[str] | None = None) -> Scene:
        """Its picture, or that of some of its layers. Only the tiles that are in view cost anything."""
        return call("TileMap.render", self, now, {"layers": layers})


def find_path(
    start: Square, end: Square, is_open: Callable[[Square], bool], *, diagonal: bool = False
) -> list[Square] | None:
    """The steps of a shortest walk on any grid, if there is one. `is_open` may be a map's."""
    steps: tuple[Square, ...] | None = call(
        "find_path", start, end, lambda square: bool(is_open(square)), {"diagonal": diagonal}
    )
    return None if steps is None else list(steps)


def field_of_view(eye: Square, reach: int, is_clear: Callable[[Square], bool]) -> set[Square]:
    """The squares in sight of one, within so many steps of it, and the walls around those."""
    return set(call("field_of_view", eye, reach, lambda square: bool(is_clear(square))))


def _properties_from(function: str, owner: EngineObject) -> dict[str, Value]:
    pairs: tuple[tuple[str, Value], ...] = call(function, owner)
    return dict(pairs)


def _object_of(parts: tuple[Any, ...]) -> MapObject:
    name, class_name, layer, corners, points, tile, properties = parts
    return MapObject(name, class_name, layer, Bounds(*corners), points, tile, dict(properties))
